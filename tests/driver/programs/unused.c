/* Each name says whether gc-symbols must remove it or keep it. */
#include <stdio.h>

#pragma GCC diagnostic ignored "-Wunused"
int kept_external = 1;
int kept_tentative;
extern int dead_extern;
int dead_prototype(int);
typedef int dead_typedef, kept_typedef;
struct dead_struct;
struct dead_struct { struct dead_struct *next; };
enum dead_enum { dead_constant };
static const enum { kept_constant = 7 } dead_of_enum = kept_constant;
static struct kept_tag { int x; } dead_of_tag;
static int dead_first = 1, kept_middle = 2, *dead_last = &dead_first;

static int dead_even(int n);
static int kept_helper(void);
static int dead_odd(int n)
{
    extern int kept_external;
    static int dead_static_local;
    int dead_result = kept_helper();
    return n && dead_even(n - kept_external) + dead_static_local;
}
static int dead_even(int n) { return !n || dead_odd(n - 1); }

static int calls;
static int kept_helper(void) { return ++calls; }
static int kept_by_table(void) { return 3; }
static int (*const kept_table[])(void) = {kept_by_table};

static int kept_used __attribute__((__used__));
static int kept_in_section __attribute__((section("mine"))) = 1;
__attribute__((constructor)) static void kept_constructor(void) { puts("first"); }
static void kept_destructor(void) __attribute__((destructor));
static void kept_destructor(void) { puts("last"); }
int kept_alias(void) __attribute__((alias("kept_target")));
static int kept_target(void) { return 4; }
static void kept_cleanup(int *p) { printf("cleanup %d\n", *p); }
static int kept_by_asm = 5;
__asm__(".set other_name, kept_by_asm");
static int kept_by_label = 6;
extern int kept_relabelled __asm__("kept_by_label");

int main(void)
{
    volatile int port = 0;
    int n = 2, dead_local = n + 1, dead_chained = dead_local;
    int kept_call = kept_helper(), kept_read = port;
    int dead_vla[n], kept_vla[n++];
    typedef int kept_vla_type[++n];
    int kept_guard __attribute__((cleanup(kept_cleanup))) = 8;
    static int dead_counter;
    struct dead_local_struct { int y; };
    struct kept_tag tagged = {kept_constant};
    kept_typedef sum = 0;
#pragma GCC unroll 2
    for (int dead_index = 0; sum < 3;)
        sum += kept_middle;
    printf("%d %d %d %d %d %d %d\n", n, calls, tagged.x, sum, kept_table[0](), kept_alias(),
           kept_relabelled);
    return 0;
}
