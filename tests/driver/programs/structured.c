/* Control flow that has no jump but break, continue and return. */
int printf(const char *, ...);

static int calls;

static int tick(int value)
{
    calls = calls * 3 % 1009 + value;
    return value;
}

static int search(const int *items, int count, int wanted)
{
    int i = 0;
    // Stop at the first match.
    while (i < count && items[i] != wanted)
        i++;
    if (i == count)
        return -1;
    return i;
}

static int digits(int n)
{
    int count = 0;
    do {
        n = n / 10;
        if (n % 2) {
            if (n % 3)
                continue;
            tick(n);
        }
        count++;
    } while (n > 0);
    return count;
}

static int skipping(int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++) {
        if (i > 2) {
            if (i % 2)
                continue;
            sum += 2;
        }
        if (sum > 20)
            break;
        sum += i;
    }
    return sum;
}

static int choosing(int n)
{
    int sum = 0;
    while (n-- > 0) {
        switch (n % 7) {
        case 0: sum += 1; /* falls through */
        case 1: sum *= 2; break;
        case 2: continue;
        case 3:
        case 4:
            if (sum > 50)
                return sum;
            sum += 3;
            break;
        default: sum--;
        }
        tick(sum);
    }
    return -sum;
}

static int grading(int n)
{
    int grade;
    if (n < 2 || n > 11)
        grade = 1;
    else if (n < 5)
        grade = 2;
    else
        grade = n % 2 ? 3 : 4;
    do {
        if (n > 3) {
            tick(1);
            if (n > 6)
                break;
        }
        grade += 10;
    } while (0);
    return grade;
}

static int nesting(int n)
{
    int sum = 0;
    for (;;) {
        while (n % 4) {
            if (n % 5 == 0 && tick(n) > 5)
                break;
            n++;
        }
        sum += n++;
        if (sum > 40)
            break;
    }
    return sum;
}

int main(void)
{
    int items[] = {3, 1, 4, 1, 5};
    for (int n = 0; n < 14; n++) {
        printf("%d %d %d ", search(items, 5, n), digits(n * 7919), skipping(n));
        printf("%d ", choosing(n * 2));
        printf("%d ", grading(n));
        printf("%d\n", nesting(n));
    }
    printf("%d\n", calls);
    return 0;
}
