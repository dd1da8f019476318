int f(int), total;

void scan(const int *a, int i, int n)
{
    while (i < n && f(a[i++]))
        total += i;
}
