/* C89 with no headers, and with its own uses for names that timing code might want. */
typedef int loop, frame, FILE, time;
struct timespec { char other; };
static int write = 1, atexit = 2, clock = 3, dprintf = 4;
extern int printf(const char *, ...);

int main(void)
{
    loop i;
    frame sum = write + atexit + clock + dprintf;
    for (i = 0; i < 3; i++) { /* 1 3 0 */
        time twice = 2 * i;
        do
            sum += twice;
        while (0);
    }
    printf("%d\n", sum);
    return 0;
}
