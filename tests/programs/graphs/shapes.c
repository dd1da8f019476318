int printf(const char *, ...);
enum { RED, GREEN, BLUE };
static int twice(int n) { return n < 2 ? n : twice(n - 1) + twice(n - 2); }
int (*hook)(int) = twice;
int classify(int *a, int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++) {
        if (a[i] < 0 && sum > 3)
            continue;
        switch (a[i]) {
        case RED:
        case GREEN: sum += twice(i); break;
        case 5 ... 9: goto out;
        default: sum--;
        }
    }
    printf("sum \"%d\" \\N <b>&amp; {a|b} ]]> é \xff\n", sum);
out:
    return hook(sum);
    sum = 1;
}
double A[100][100], B[100];
void smooth(int n)
{
    for (int i = 1; i < n; i++) {
        double t = B[i - 1];
        for (int j = 0; j < 99; j++)
            A[i][j] = A[i - 1][j + 1] + t;
        B[i] = A[i][3];
    }
}
int main(void) { smooth(3); return classify(0, 0); }
