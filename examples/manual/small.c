int sign(int n)
{
    if (n < 0)
        return -1;
    return n > 0;
}

int sum(const int *values, int n)
{
    int i, total = 0;
    for (i = 0; i < n; i++)
        total += values[i];
    return total;
}
