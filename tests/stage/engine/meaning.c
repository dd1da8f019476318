/* Each CASE is specialized for k = 3, and must give and print what its original does. */
#include <ctype.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CASE(name) long name(int k, int x)

int shared;

static int say(int number)
{
    printf("[%d]", number);
    return number;
}

/* Never unfolded, as it is variadic. */
static int poke(int amount, ...)
{
    va_list list;
    va_start(list, amount);
    int *place = va_arg(list, int *);
    va_end(list);
    return *place += amount;
}

CASE(effects_in_order)
{
    shared = k;
    say(shared++);
    int sum = say(k) && say(x) ? say(1) : say(2);
    for (int i = 0; i < k; i++)
        sum += say(i + x) > 2 || say(-i);
    return sum + shared;
}

CASE(volatile_is_read)
{
    volatile int seen = k;
    seen += x;
    return seen;
}

CASE(undefined_on_a_dead_path)
{
    static const int table[] = {5, 6, 7};
    if (x > 100)
        return 1 / (k - 3) + table[k + 9] + (1 << 20 * k);
    for (int i = 0; i < x && i < 3 + (x > 50); i++)
        if (table[i] == 2 * k)
            return i;
    return -1;
}

CASE(address_escapes)
{
    int a = k, b = 2 * k, *p = x & 1 ? &a : &b;
    *p += 10;
    int c = k;
    poke(x, &c);
    c++;
    poke(1, &c);
    return a * 10000 + b * 100 + c;
}

static int *kept;

CASE(address_is_kept)
{
    int a = k, *inner = &a, **outer = &inner;
    kept = *outer;
    a = 7;
    *kept += x;
    return a;
}

CASE(dynamic_index)
{
    int table[5] = {k, k + 1};
    table[4] = 9;
    table[x % 5] += 100;
    return table[0] + table[1] * 3 + table[4] * 7 + table[(x + 1) % 5];
}

struct record {
    int before;
    char name[4];
    short after;
};

static int from_member(int unused, ...)
{
    va_list list;
    va_start(list, unused);
    char *name = va_arg(list, char *);
    va_end(list);
    return ((struct record *)(name - offsetof(struct record, name)))->before++;
}

CASE(member_leads_to_whole)
{
    struct record it = {k, "ab", 2};
    int first = from_member(x, it.name);
    return first * 10 + it.before;
}

struct padded {
    char small;
    long large;
};

CASE(padding_is_cleared)
{
    static struct padded other;
    struct padded it;
    memset(&it, 0xFF, sizeof it);
    poke(0, &it);
    struct padded key;
    memset(&key, 0, sizeof key);
    key.small = other.small = (char)k;
    key.large = other.large = x;
    return memcmp(&key, &other, sizeof key) == 0;
}

CASE(bytes_of_other_types)
{
    union {
        float real;
        unsigned bits;
        unsigned char bytes[4];
    } u = {.real = (float)k};
    u.bytes[1] ^= 1;
    unsigned short half;
    memcpy(&half, &"abcdef"[k], sizeof half);
    struct {
        signed low : 3;
        unsigned high : 5;
    } fields = {k + 2, 40 - k}, copy = fields;
    copy.high += (unsigned)x;
    return (long)u.bits + half + fields.low + copy.low * 100 + copy.high;
}

static struct padded swap(struct padded it, int small)
{
    it.large += it.small;
    it.small = (char)small;
    return it;
}

CASE(structures_by_value)
{
    struct padded a = {(char)k, x}, b = swap(a, 1), c = swap(swap(b, x), k);
    a = x & 1 ? b : c;
    return a.small + 10 * a.large + 1000 * b.small + 10000 * c.large;
}

CASE(blocks_of_the_heap)
{
    struct link {
        struct link *next;
        int value;
    } *head = NULL;
    for (int i = 0; i < k; i++) {
        struct link *link = malloc(sizeof *link);
        *link = (struct link){head, i + 1};
        head = link;
    }
    int *zeros = calloc((size_t)k, sizeof *zeros), line[k];
    zeros[1] = line[2] = k;
    zeros = realloc(zeros, 64);
    long sum = zeros[x % k] + line[2] + (long)sizeof line;
    for (struct link *next; head; head = next) {
        next = head->next;
        sum = 10 * sum + head->value;
        free(head);
    }
    free(zeros);
    return sum;
}

static const struct node {
    int value;
    struct node *next;
} first = {1, &(struct node){2, NULL}};

CASE(literal_of_a_constant)
{
    first.next->value = x;
    return poke(k, &first.next->value);
}

static const char *own_name(int k)
{
    static const char name[] = "name";
    return name + k;
}

CASE(constant_keeps_its_address)
{
    return own_name(k) == own_name(x);
}

CASE(test_is_repeated_after_a_write)
{
    shared = x;
    if (!shared)
        return k;
    if (shared == 0)
        return -1;
    shared -= k;
    return shared == 0 ? 1 : 2;
}

CASE(library_on_static_text)
{
    const char *text = "ab -12x" + k - 3;
    char *end = NULL;
    long number = strtol(text + 2, &end, 10), classes = 0;
    for (int c = 0; c < 128; c++)
        classes = (classes * 3 + isalpha(c) + isdigit(c) + isspace(c) + ispunct(c) + isxdigit(c) +
                   isupper(c) + islower(c) + isprint(c) + isgraph(c) + iscntrl(c) + isblank(c) +
                   isalnum(c)) %
                  1000003;
    return number * *end + (long)strlen(text) + (strchr(text, 'x') - text) + classes +
           (strncmp(text, "ac", 2) < 0) + (long)strspn(text, "ba") + !isdigit(x + 45);
}

static long tangle(int *counter, int depth, int x)
{
    int own = depth;
    return x <= 0 ? ++*counter
                  : tangle(&own, depth + 1, x - 1) + tangle(counter, depth, x - 2) + own;
}

CASE(recursion_with_locals)
{
    int counter = k;
    long sum = tangle(&counter, k, x);
    return sum + counter;
}

CASE(goto_by_a_dynamic_label)
{
    static void *const labels[] = {&&even, &&odd};
    goto *labels[(x + k) & 1];
even:
    return 10;
odd:
    return 11;
}

static int printed = 1;

CASE(printf_writes_a_count)
{
    char text[32];
    sprintf(text, "%d%n", 100 * x + k, &printed);
    return printed;
}

static int *same(int *pointer)
{
    return pointer;
}
static int *(*volatile hide)(int *) = same;

CASE(from_a_member_back_to_a_local_type)
{
    struct pair {
        int first[2], second;
    } both = {{k, 1}, 2};
    ((struct pair *)hide(both.first))->second += x;
    return both.second;
}

static int counter;

CASE(a_global_that_is_read_first)
{
    const char *code = "+t-?+";
    long sum = counter;
    if (x == 7)
        return -1;
    for (counter = 0; code[counter]; counter++)
        if (code[counter] == '?' && x-- > 0)
            counter = 0;
        else
            sum += k;
    return sum;
}

static int place;

static void show_place(void)
{
    say(place);
}

CASE(a_global_that_a_local_stands_for)
{
    const char *code = "+t-?+";
    long sum = 0;
    show_place();
    if (x == 7)
        return -1;
    for (place = 0; code[place]; place++)
        switch (code[place]) {
        case '+': sum += k; break;
        case 't': show_place(); break;
        case '-': x--; break;
        default:
            if (x == 4)
                return sum;
            if (x > 0)
                place = -1;
        }
    return sum;
}

static int skipped, pointed, aliased, reentered;
static int *const pointer_to_it = &pointed;
extern int other_name __attribute__((alias("aliased")));

static void skip(void)
{
    skipped++;
}

static int compare_and_count(const void *a, const void *b)
{
    reentered++;
    return *(const int *)a - *(const int *)b;
}

CASE(globals_that_others_write)
{
    int pair[] = {x, 2};
    reentered = k;
    qsort(pair, 2, sizeof *pair, compare_and_count);
    skipped = pointed = aliased = k;
    skip();
    *pointer_to_it += x;
    other_name += x;
    return skipped + 10 * pointed + 100 * aliased + 1000 * reentered;
}
