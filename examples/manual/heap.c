#include <stdlib.h>
static int *make(void) { return malloc(400); }
static void copy(int *to, int *from) { to[0] = from[1]; }
int main(void)
{
    int *a = make();
    int *b = make();
    copy(a, b);
}
