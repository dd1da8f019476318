/* Other threads do not have the rounding mode that this one sets. */
#include <fenv.h>
#include <stdio.h>

static double thirds[1000];
static int halves[1000];

int main(void)
{
    for (int i = 0; i < 1000; i++) /* expect: parallel */
        halves[i] = i / 2;
    fesetround(FE_UPWARD);
    for (int i = 0; i < 1000; i++) /* expect: serial floating-point environment */
        thirds[i] = halves[i] / 3.0;
    printf("%a %a\n", thirds[994], thirds[998]);
    return 0;
}
