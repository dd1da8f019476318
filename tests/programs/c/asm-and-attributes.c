// Attributes, asm names and asm statements keep their effects.
#include <stdio.h>
static int started;
__attribute__((constructor(200))) static void start(void) { started = 5; }
int target(int x) { return x + 1; }
int other(int) __attribute__((alias("target")));
extern int say(const char *) __asm__("puts");
typedef int loose __attribute__((aligned(1), may_alias));
typedef unsigned byte __attribute__((mode(QI)));
enum __attribute__((packed)) small { LOW, HIGH __attribute__((unused)) };
struct fields { char c; _Alignas(16) char d; int e __attribute__((packed)); _Alignas(32) struct { char f; }; };
_Alignas(long double) static char buffer[3];
int main(void)
{
    int v __attribute__((aligned(64))) = 3, w;
    __asm__ volatile("" : "=r"(w) : "0"(v) : "memory");
    __asm__ goto("" :::: done);
    switch (w) {
    case 3: w++; __attribute__((fallthrough));
    case 4 ... 9: w *= 2;
    }
done: __attribute__((unused));
    say("said");
    printf("%d %d %d %zu %zu %zu\n", started, other(1), w, _Alignof(loose), sizeof(byte), sizeof(enum small));
    printf("%zu %zu %zu %zu\n", sizeof(struct fields), __builtin_offsetof(struct fields, f), __alignof__(v), __alignof__(buffer));
    return 0;
}
