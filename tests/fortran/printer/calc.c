int calls;
static int half(int n)
{
    calls++;
    n /= 2;
    return n;
}
int calc(int n)
{
    int mod = 0, a[3][4], _odd = 0;
    unsigned hash = 4000000000u;
    for (int i = 0; i < 3; i++)
        for (int j = 3; j >= 0; j--)
            a[i][j] = i * 10 - j * (n - (i - 1));
    do {
        if (n % 3 == 0)
            continue;
        _odd += n > 4;
        hash = hash * 31u + (unsigned)n;
    } while (--n);
    while (mod < 4 && a[2][mod] > 5)
        mod++;
    double mean = (double)a[1][2] / 8 + (n ? 1 / n : 0.25);
    return mod + 10 * _odd + (int)(hash / 7u % 1000u) * 100 + (int)(mean * 8) + half(a[2][0]) +
           calls;
}
