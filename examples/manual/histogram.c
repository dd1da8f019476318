void count(int n, const int *values, int *bins)
{
    int i, j, sum = 0;
#pragma omp parallel for private(j) reduction(+ : sum, bins[0 : n]) if (n > 100)
    for (i = 0; i < n; i++) {
        j = values[i] % n;
        bins[j]++;
        sum += j;
    }
}
