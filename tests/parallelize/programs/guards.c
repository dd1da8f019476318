/* Threads start just when the arrays are apart. */
/* forks: 6 */
#include <stdio.h>
static unsigned store[400];

static void show(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < 400; i++)
        store[i] += (sum = sum * 31 + store[i] + i) % 7;
    printf("%lu\n", sum);
}

void smooth(unsigned *to, const unsigned *from, int n)
{
    for (int i = 1; i < n - 1; i++) /* expect: guarded */
        to[i] = from[i - 1] + from[i + 1];
}

void transpose(unsigned *to, const unsigned *from, int n)
{
    for (int i = 0; i < n; i++) /* expect: guarded */
        for (int j = 0; j < n; j++) /* expect: nested */
            to[i * n + j] = from[j * n + i] + 1;
}

void gather(unsigned *to, const unsigned *from, int n)
{
    for (int i = 0; i < n; i++) /* expect: serial restrict */
        to[i] = from[to[i]];
}

void add_up(unsigned *sum, const unsigned *from, int n)
{
    for (int i = 0; i < n; i++) /* expect: guarded reduction: sum */
        *sum += from[i];
}

void clear(unsigned *to, const unsigned *count)
{
    for (unsigned i = 0; i < *count; i++) /* expect: guarded */
        to[i] = 0;
}

/* There can be no second version of a static variable. */
void scale(unsigned *to, const unsigned *from, int n)
{
    for (int i = 0; i != n; i++) { /* expect: guarded */
        static const unsigned factors[] = {3, 5};
        to[i] = from[i] * factors[i & 1];
    }
}

int main(void)
{
    show();
    smooth(store + 99, store, 100); /* it writes from just past the last that it reads */
    show();
    smooth(store + 98, store, 100);
    show();
    smooth(store, store + 99, 100);
    show();
    smooth(store, store + 98, 100);
    show();
    transpose(store + 100, store, 10);
    show();
    transpose(store + 99, store, 10);
    show();
    store[3] = 9;
    store[4] = 3;
    gather(store + 3, store, 2);
    add_up(store + 100, store, 100);
    add_up(store + 99, store, 100);
    add_up(store, store + 1, 100);
    scale(store + 100, store, 100);
    scale(store + 99, store, 100);
    store[20] = 90;
    clear(store, store + 20);
    show();
    return 0;
}
