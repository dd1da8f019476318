// Packing can change between a struct and one inside it, and inside a function.
#include <stdio.h>
#pragma pack(push, 1)
struct tight { char c; struct { char d; long e; }; };
#pragma pack(push, 4)
typedef struct { char c; long v; } middling;
#pragma pack(pop)
size_t in_expression(void) { return sizeof(struct { char c; int v; }); }
#pragma pack(pop)
struct loose { char c; struct tight t; long v; };
int main(void)
{
#pragma pack(2)
    struct { char c; long v; } local;
#pragma pack()
    printf("%zu %zu %zu ", sizeof(struct tight), sizeof(middling), in_expression());
    printf("%zu %zu\n", sizeof(struct loose), sizeof local);
    return 0;
}
