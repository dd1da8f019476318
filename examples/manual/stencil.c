double A[101][101], B[101][101];

void stencil(void)
{
    int c, N, i, j;
    c = 2; N = 100;
    for (i = 1; i < N; i++)
        for (j = 1; j < N; j++)
            B[c*i - i][j] = (A[i-1][j] + A[i+1][j] + A[i][j-1] + A[i][j+1]) / 4;
}
