int calc(int), printf(const char *, ...);
int main(void)
{
    printf("%d", calc(8));
}
