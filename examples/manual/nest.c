double a[100][100];
void f(int n) {
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            a[i][j] = a[j][i] + a[i][j - 1];
}
