int mean(int total, int count)
{
    return total / count;
}

int main(void)
{
    return mean(12, 0);
}
