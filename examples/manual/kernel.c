double a[1000], b[1000], c[1000], x[1000][1000];

void shift(int n)
{
    int i;
    for (i = 1; i < n; i++) {
        c[i] = c[i - 1] + a[i - 1];
        a[i] = b[i] + 1;
    }
}

int raise_all(int m, int n)
{
    int i = 0, j;
    for (j = 0; j < m; j++)
        for (i = 0; i < n; i++)
            x[i][j] += 1;
    return i + j;
}
