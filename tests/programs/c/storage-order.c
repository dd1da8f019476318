/* A member that is stored in the other byte order cannot be reached through a plain pointer. */
#include <stdio.h>
#include <string.h>

struct __attribute__((scalar_storage_order("big-endian"))) marked {
    int n;
    short pair[2];
};

#pragma scalar_storage_order big-endian
struct under_pragma {
    int n;
    short pair[2];
};
#pragma scalar_storage_order default

struct plain {
    int n;
    short pair[2];
};

static void show(const void *object)
{
    unsigned char bytes[8];
    memcpy(bytes, object, sizeof bytes);
    for (int i = 0; i < 8; i++)
        printf("%d%c", bytes[i], i < 7 ? ' ' : '\n');
}

int main(void)
{
    struct marked a = {1, {2, 3}};
    struct under_pragma b = {4, {5, 6}};
    struct plain c = {7, {8, 9}};
    for (int i = 0; i < 2; i++) {
        a.pair[i] += b.n;
        b.pair[i] += a.n;
        c.pair[i] += a.pair[i];
    }
    show((void *)&a);
    show((void *)&b);
    show(&c);
    struct under_pragma table[6] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    printf("%d\n", table[1].pair[1]);
    return 0;
}
