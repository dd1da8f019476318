/* A call declares its function, and a missing type is int. */
/* flags: -std=gnu89 */
static count = 2;
twice(x) { return 2 * x; }
main()
{
    register i = later(3, 1.5f);
    printf("%d %d %d\n", i, twice(count), (int)strlen("four"));
    return 0;
}
later(n, d) double d; { return n * d; }
