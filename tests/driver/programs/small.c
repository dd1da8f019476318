static int unused;

int sum(int n)
{
    int total = 0;
    while (n > 0)
        total += n--;
    do {
        total++;
    } while (0);
    return total;
}

int sign(int n)
{
    if (n < 0)
        return -1;
    return n > 0;
}
