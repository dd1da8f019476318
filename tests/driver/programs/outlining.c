#include <alloca.h>
#include <setjmp.h>
#include <stdio.h>

static int sum(const int *values, int n)
{
    int i, total = 0;
    for (i = 0; i < n; i++) /* expect: outlined */
        total += values[i];
    return total;
}

static double find(register int wanted, const int *values)
{
    register int i = 0;
    while (1) { /* expect: outlined */
        if (values[i] == wanted)
            return i / 2.0;
        if (values[i] < 0)
            goto missing;
        if (++i > 4)
            break;
    }
    return 100 + i;
missing:
    return -i;
}

static void local_types(void)
{
    typedef struct node { struct node *next; enum { RED = 3, BLUE } colour; } node;
    node last = {0, BLUE}, first = {&last, RED};
    static int calls;
    volatile int seen = 0;
    int table[2 + 1] = {0}, kept = 7, *alias = &kept;
    for (node *at = &first; at; at = at->next) { /* expect: outlined */
        static int rounds = 10;
        table[at->colour - RED] = ++rounds + ++calls + (int)sizeof table;
        *alias += ++seen, kept *= 2;
        last.colour = BLUE;
    }
    printf("%d %d %d %d %d\n", table[0], table[1], calls, seen, kept);
    for (int k = 0; k < 1; k++) /* expect: outlined */
        puts(__func__);
}

static void variable_sizes(int rows, int columns, double grid[rows][columns])
{
    int line[columns++];
    for (int r = 0; r < rows; r++) /* expect: outlined */
        for (int c = 0; c < columns - 1; c++)
            grid[r][c] = line[c] = r * 10 + c + (int)sizeof line;
    printf("%g %d\n", grid[1][2], line[1]);
}

static void again(void)
{
    int carried = 0, turns = 0, maybe = 5;
top:
    for (int i = 0; i < 2; i++) { /* expect: outlined */
        printf("%d ", carried++);
        if (turns == 9)
            maybe = 0;
    }
    if (++turns < 2)
        goto top;
    printf("%d\n", maybe);
}

static void kept(int n)
{
    char *block = 0;
    for (int i = 0; i < 2; i++) /* expect: kept */
        *(block = alloca(1)) = 'a';
    switch (n % 2) {
    case 0:
        do { /* expect: kept */
            putchar(*block);
        case 1:
            putchar('b');
        } while ((n -= 2) > 0);
    }
}

static void jumps(void)
{
    static jmp_buf back;
    if (setjmp(back))
        return;
    for (;;) /* expect: kept */
        longjmp(back, 1);
}

int main(void)
{
    int values[] = {4, 5, 6, 7, 8, 9}, ended[] = {1, 2, -1};
    double grid[2][3];
    printf("%d %g %g %g\n", sum(values, 6), find(7, values), find(0, values), find(0, ended));
    local_types();
    local_types();
    variable_sizes(2, 3, grid);
    again();
    kept(5);
    jumps();
    return 0;
}
