/* Interpreters in several styles, and functions that would unfold for ever. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct machine {
    const char *next;
    int top, is_running;
    long stack[16], steps;
};

static void push(struct machine *m, long value)
{
    if (m->top == 16)
        abort();
    m->stack[m->top++] = value;
}

static void add(struct machine *m)
{
    m->top--;
    m->stack[m->top - 1] += m->stack[m->top];
}

static void halve(struct machine *m)
{
    m->stack[0] /= 2;
}

static void repeat(struct machine *m)
{
    int distance = *m->next++ - '0';
    if (m->stack[0])
        m->next -= distance;
}

static void halt(struct machine *m)
{
    m->is_running = 0;
}

static void (*handlers[128])(struct machine *) = {
    ['+'] = add, ['h'] = halve, ['r'] = repeat, [0] = halt};

long by_handlers(const char *text, int x)
{
    struct machine m = {.next = text, .is_running = 1};
    push(&m, x);
    while (m.is_running) {
        int op = *m.next++;
        if (++m.steps > 1000)
            return -1;
        if (isdigit(op))
            push(&m, op - '0');
        else
            handlers[op](&m);
    }
    return m.stack[m.top - 1] + m.steps;
}

long by_labels(const char *text, int x)
{
    static void *labels[] = {&&count, &&lower, &&again, &&end};
    const char *next = text;
    long total = 0;
    goto *labels[*next++ - '0'];
count:
    total += 2;
    goto *labels[*next++ - '0'];
lower:
    x--;
    goto *labels[*next++ - '0'];
again:
    next = x > 0 ? text : next;
    goto *labels[*next++ - '0'];
end:
    return total;
}

long by_table(const char *text, int x)
{
    size_t size = strlen(text), depth = 0, open[32], i;
    size_t *partner = malloc(size * sizeof *partner);
    int tape[64] = {x}, head = 0;
    if (!partner)
        return -1;
    for (i = 0; i < size; i++)
        if (text[i] == '[')
            open[depth++] = i;
        else if (text[i] == ']')
            partner[partner[i] = open[--depth]] = i;
    for (i = 0; i < size && head >= 0 && head < 64; i++) {
        head += (text[i] == '>') - (text[i] == '<');
        if (text[i] == '+' || text[i] == '-')
            tape[head] += text[i] == '+' ? 1 : -1;
        else if (text[i] == '[' ? !tape[head] : text[i] == ']' && tape[head])
            i = partner[i];
    }
    free(partner);
    return head;
}

long by_backing_up(const char *text, int x)
{
    const char *subjects[] = {"abc", "axbbc", "abcd", "", "ac"}, *s = subjects[x % 5];
    const char *star = NULL, *back = NULL;
    while (*s) {
        if (*text == '*') {
            star = ++text;
            back = s;
        } else if (*text == *s) {
            text++;
            s++;
        } else if (star) {
            text = star;
            s = ++back;
        } else {
            return 0;
        }
    }
    return !*text;
}

long by_choices(const char *text, int x)
{
    if (!*text)
        return x == 0;
    return (x > 0 && by_choices(text + 1, x - (*text - '0'))) || by_choices(text + 1, x);
}

long sum(int n, const int *numbers)
{
    long total = 0;
    for (int i = 0; i < n; i++)
        total += numbers[i];
    return total;
}

long count_odd(int step, const int *numbers)
{
    long count = 0;
    while (*numbers)
        if (*numbers++ & 1)
            count += step;
    return count;
}

void spin(int n)
{
    for (;;)
        (void)n;
}

void climb(unsigned n)
{
    for (unsigned i = 0;; i += n) {
    }
}

long dive(long n)
{
    return n < 0 ? 0 : 1 + dive(n + 1);
}

long fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
