/* Control flow that no structured statement can say, and what conversions must not take apart. */
int printf(const char *, ...);

struct flags {
    unsigned low : 3, high : 5;
};

static int irreducible(int n)
{
    if (n % 2)
        goto odd;
even:
    n += 3;
odd:
    n *= 2;
    if (n < 40)
        goto even;
    return n;
}

static int computed(int n)
{
    static void *const table[] = {&&add, &&twice, &&stop};
    int at = 0;
    goto *table[at++];
add:
    n += 5;
    goto *table[at++];
twice:
    n *= 2;
    goto *table[at++];
stop:
    return n;
}

static int varying(int n)
{
    int sum = 0;
    for (int i = 1; i < 9; i++) {
        int row[i];
        for (int k = 0; k < i; k++)
            row[k] = k + n;
        if (row[i - 1] % 3 == 0)
            continue;
        if (sum > 20)
            break;
        __asm__("" : "+r"(sum));
        sum += (int)sizeof row;
    }
    return sum;
}

static int guarded(const struct flags *flags)
{
    return flags && flags->low + flags->high > 4 ? flags->high * 2 : -1;
}

int main(void)
{
    for (int n = 0; n < 6; n++) {
        struct flags flags = {n, n * 3};
        printf("%d %d %d %d\n", irreducible(n), computed(n), varying(n), guarded(n ? &flags : 0));
    }
    return 0;
}
