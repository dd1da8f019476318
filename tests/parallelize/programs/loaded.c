/* Limits and pointers that are themselves in memory. Each loop runs once in parallel, and then with
 * a write that reaches what it loads. */
/* forks: 7 */
#include <stdio.h>

struct vector { int count; int *data; };
struct matrix { int rows, columns; int *data; };
int n, total, cells[64], spare[64];
int **slots;

void fill(struct vector *v)
{
    for (int i = 0; i < v->count; i++) /* expect: guarded */
        v->data[i] = 2;
}

void fill_first(struct vector *v, int count)
{
    for (int i = 0; i < count; i++) /* expect: guarded */
        v->data[i] = i;
}

void fill_some(struct vector *v, int count)
{
    for (int i = 0; i < count; i++) /* expect: serial pointer that may change */
        if (i > 100)
            v->data[i] = i;
}

void clear(int *to)
{
    for (int i = 0; i < n; i++) /* expect: guarded */
        to[i] = 0;
}

void add_up(int *to)
{
    for (int i = 0; i < n; i++) { /* expect: guarded reduction: total */
        to[i] = i;
        total += i;
    }
}

void point(int *at, int count)
{
    for (int i = 0; i < count; i++) /* expect: guarded */
        slots[i] = at;
}

void number(struct matrix *m)
{
    for (int i = 0; i < m->rows; i++) /* expect: guarded */
        for (int j = 0; j < m->columns; j++) /* expect: nested */
            m->data[i * m->columns + j] = i + j + 1;
}

void shrink(struct vector *v)
{
    for (int i = 0; i < v->count; i++) { /* expect: serial in its limit */
        v->data[i] = i;
        v->count -= i == 3;
    }
}

void through_own(int *to, int count)
{
    for (int i = 0; i < count; i++) { /* expect: serial */
        int at = 0, *p = &at;
        *p = -i;
        to[at + i] = i;
    }
}

static void show(void)
{
    unsigned hash = 0;
    for (int i = 0; i < 64; i++) /* expect: serial */
        hash = hash * 31 + cells[i];
    printf("%u %d %d\n", hash, n, total);
}

int main(void)
{
    struct vector v = {40, cells};
    fill(&v);
    show();
    v = (struct vector){1000000, NULL};
    v.data = &v.count;
    fill(&v);
    printf("%d\n", v.count);
    v = (struct vector){30, cells};
    fill_first(&v, 20);
    fill_first(NULL, 0);
    fill_some(NULL, 50);
    shrink(&v);
    show();
    n = 10;
    clear(cells + 5);
    add_up(cells + 40);
    n = 1000000;
    clear(&n);
    n = 1000000;
    add_up(&n);
    show();
    struct matrix m = {6, 7, cells};
    number(&m);
    m = (struct matrix){1000, 1, NULL};
    m.data = &m.rows;
    number(&m);
    printf("%d\n", m.rows);
    through_own(cells, 9);
    show();
    int *table[4] = {0}, *other[4] = {0};
    slots = table;
    point(spare, 4);
    slots = (int **)&slots;
    point((int *)other, 4);
    printf("%d %d %d\n", table[3] == spare, other[0] == NULL, other[3] == (int *)other);
    v = (struct vector){1, cells};
    fill(&v);
    return 0;
}
