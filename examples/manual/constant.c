int more(void);

int one(void)
{
    int x = 1;
    while (more())
        if (x != 1)
            x = 2;
    return x;
}
