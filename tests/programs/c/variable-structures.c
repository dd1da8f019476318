// gcc lets a structure in a function have members of variable size.
#include <stddef.h>
#include <stdio.h>
static void show(int n)
{
    struct item { char name[n]; long id; short more[n][2]; char last; };
    union both { char bytes[n * 3]; int word; };
    struct __attribute__((packed)) tight { char head[n]; int tail; } t;
    n = 1;
    struct item items[2], copy, *p = items;
    p[1].id = 42;
    p[1].more[2][1] = 7;
    p[1].last = 'z';
    t.tail = 9;
    copy = items[1];
    printf("%zu %zu %zu %zu\n", sizeof copy, sizeof(union both), sizeof t, offsetof(struct item, more[1]));
    printf("%ld %d %c %d %td\n", copy.id, copy.more[2][1], copy.last, t.tail, (char *)&(p + 1)->id - (char *)p);
}
int main(void)
{
    show(3);
    show(9);
}
