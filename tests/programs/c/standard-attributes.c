// Attributes in [[ ]] mean what gcc makes of them, and those that it ignores mean nothing.
#include <stdio.h>

[[deprecated("old" " one"), nodiscard]] int old(void);
[[gnu::constructor]] static void early(void) { puts("early"); }
static void late [[gnu::destructor]] (void) { puts("late"); }
struct [[gnu::packed]] tight { char c; [[maybe_unused]] int i; };
struct [[packed, vendor::thing(1, [2] {+ ;}), aligned(64)]] loose { char c; int i; };
struct after { char c; int i; } [[gnu::packed]];
struct members { char c; [[gnu::aligned(16)]] char a; char b [[__gnu__::aligned(32)]]; };
enum [[deprecated]] colour { RED [[deprecated]] = 2, GREEN [ [ ] ] };
typedef int [[gnu::vector_size(16)]] four;
typedef int wide [[gnu::mode(DI)]];
[[]];

static void done(int *p) { printf("done %d\n", *p); }
static int pick([[maybe_unused]] int a, int b [[maybe_unused]], int *[[gnu::unused]] const c)
{
    int x = 1;
    switch (a) {
    case 0: x = 5; [[fallthrough]];
    [[likely]] case 1: [[unknown]] x += 2; break;
    default: if (b) [[unlikely]] { x = 9; } else [[likely]] x = *c;
    }
    [[maybe_unused]] end:
    return x;
}

int main(void)
{
    [[gnu::cleanup(done)]] int guard = 4;
    char line[3] [[gnu::aligned(64)]];
    int [[gnu::aligned(32)]] own = 0;
    for ([[maybe_unused]] int i = 0; i < 3; i++)
        printf("%d\n", pick(i, 0, &guard));
    printf("%zu %zu %zu %zu\n", sizeof(struct tight), sizeof(struct loose), sizeof(struct after),
           sizeof(struct members));
    printf("%zu %zu %zu %zu\n", sizeof(four), sizeof(wide), __alignof__(line), __alignof__(own));
    char sized[sizeof(struct tight) + sizeof(struct loose) + sizeof(struct after)];
    _Static_assert(sizeof sized == 21 && sizeof(four) == 16 && sizeof(wide) == 8, "");
    return 0;
}
