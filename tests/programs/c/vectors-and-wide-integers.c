// Vector types, __int128, _Atomic and the extended floating types.
#include <stdio.h>
typedef int quad __attribute__((vector_size(16)));
typedef float loose __attribute__((vector_size(16), aligned(1)));
static quad scale(quad v, char by) { return v * by + 1; }
int main(void)
{
    quad v = scale((quad){ 1, 2, 3, 4 }, 3), mask = v > 7;
    v <<= 1;
    __auto_type big = (unsigned __int128)1 << 100;
    _Atomic int counter = 1;
    _Atomic(long) *none = 0;
    counter += 2;
    _Float32 third = 1.0f32 / 3;
    printf("%d %d %d %zu\n", v[3], mask[1], mask[2], _Alignof(loose));
    printf("%llx %d %zu %.9f\n", (unsigned long long)(big >> 64), counter, sizeof *none, (double)third);
    return 0;
}
