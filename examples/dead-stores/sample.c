int sum(const int *numbers, int count)
{
    int total = -1;
    if (count > 0)
        total = numbers[0];
    else
        total = 0;
    for (int i = 1; i < count; i++)
        total += numbers[i];
    return total;
}

int next(int n)
{
    return n++;
}
