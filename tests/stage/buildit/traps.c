/* Names that C++ or BuildIt has a use for, and what BuildIt gets wrong when it is left to itself.
 */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef int bool;
enum operator{ private, public = 7 };
struct class
{
    int new, addr, block_var, class;
    struct class *this;
    union {
        float real;
        unsigned word;
    } template;
    unsigned narrow : 3;
    unsigned long wide : 40;
    signed char small;
};
int var0 = 3, var1 = 4, arg0 = 5, dyn_var = 6, std = 7, program = 8, label0 = 9;
static const int table[2][2] = {{1, 2}, {3, 4}};

static int delete (int literal, int arg1)
{
    static int cast_to = 10;
    int var2 = literal + var0;
    return cast_to++ + var2 + var1 + arg0 + arg1;
}

static int namespace(void)
{
    static int cast_to = 100;
    return cast_to++;
}

static void say(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}

static void count_and_leave(int n)
{
    if (n == 3)
        exit(0);
    say("%d\n", n);
}

static void *pick(void *a, void *b, double which)
{
    return which ? a : b;
}

int main(void)
{
    struct class class = {1, 2, 3, 4, &class, {1.0f}, 7, 0xffffffffff, -3};
    int v[3] = {0}, i = 0, assert = 1, *nothing = 0;
    int (*print)(const char *, ...) = printf;
    const int(*row)[2] = table;
    bool true = 2;
    _Bool false = 0.5;
    char c = 126;
    div_t parts = div(7, 2);
    v[i++] += 5;
    v[0] %= 3;
    c++;
    errno = 0;
    class.this->narrow++;
    print("%d %d %d %d %g\n", v[0], i, -(-i), +c, 0.1 + 0.2 - 0.3);
    say("%d %d %x %d %d\n", class.this->class + class.addr + class.block_var, class.new,
        class.template.word, class.narrow - 1, class.small);
    say("%d %d %d %d\n", true, false, -1 < 1u, nothing && *nothing);
    say("%d %d %d\n", row[1][1] + public, parts.rem + errno, (int)sizeof(struct class));
    say("%s %s %zu\n", "a\0b" + 2,
        "?\?/ \x01"
        "2 )c\"",
        sizeof(-2147483647 - 1));
    say("%d\n", delete (dyn_var, std + program + label0 + assert));
    say("%d %d\n", namespace(), (int)(pick(v + 2, v, 0.5) - (void *)v));
    {
        int i = var0;
        {
            int var0 = i + 1; /* ends in a backslash \ */
            say("%d\n", var0);
        }
    }
    for (int n = 1; n < 30000; n++) {
        long grown[n];
        grown[n - 1] = n;
        var1 += grown[n - 1] % 3;
    }
    say("%d %ld\n", var1, (long)(class.wide + 2));
    for (;;)
        count_and_leave(i++);
}
