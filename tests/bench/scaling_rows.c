/* How the cost of passes grows, on generated programs. */
#include "rows.h"

#include <sty/memory.h>

/* With -DBODIES=F100 or F1000, three times that many procedures of 200 statements. */
static const char many_bodies[] =
    "#define TEN(x) x x x x x x x x x x\n"
    "#define F1(n) int f##n(int x) { while (x < n) { TEN(TEN(x += x / n; x ^= x << 3;)) } return "
    "x; }\n"
    "#define F10(n) F1(n##0) F1(n##1) F1(n##2) F1(n##3) F1(n##4) F1(n##5) F1(n##6) F1(n##7) "
    "F1(n##8) F1(n##9)\n"
    "#define F100(n) F10(n##0) F10(n##1) F10(n##2) F10(n##3) F10(n##4) F10(n##5) F10(n##6) "
    "F10(n##7) F10(n##8) F10(n##9)\n"
    "#define F1000(n) F100(n##0) F100(n##1) F100(n##2) F100(n##3) F100(n##4) F100(n##5) F100(n##6) "
    "F100(n##7) F100(n##8) F100(n##9)\n"
    "BODIES(1) BODIES(2) BODIES(3)\n";

/* One procedure of -DBODY=X300 or X3000 pieces, each with locals, a loop, calls and a switch. */
static const char long_procedure[] =
    "#define X1(x) { int a = s + 1, b = 2 * 3, c; for (int i = 0; i < n; i++) a += v[i] * b; "
    "if (a > n && twice(a) > twice(n)) return a; c = a = a ^ b; "
    "switch (c & 3) { case 0: s++; break; case 1: s += c; default: s ^= a + n; } }\n"
    "#define TEN(x) x x x x x x x x x x\n"
    "#define X300 TEN(TEN(X1() X1() X1()))\n"
    "#define X3000 TEN(X300)\n"
    "static int twice(int x) { return 2 * x; }\n"
    "int work(int n, int s, const int *v) { BODY return s; }\n";

/* X500 and X5000 give a macro that many different numbers, all with as many digits. */
#define NUMBERED                                                                                 \
    "#define N10(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) " \
    "f(n##9)\n"                                                                                  \
    "#define N100(f, n) N10(f, n##0) N10(f, n##1) N10(f, n##2) N10(f, n##3) N10(f, n##4) "       \
    "N10(f, n##5) N10(f, n##6) N10(f, n##7) N10(f, n##8) N10(f, n##9)\n"                         \
    "#define N500(f, n) N100(f, n##0) N100(f, n##1) N100(f, n##2) N100(f, n##3) N100(f, n##4)\n" \
    "#define X500(f) N500(f, 10)\n"                                                              \
    "#define X5000(f) N500(f, 10) N500(f, 11) N500(f, 12) N500(f, 13) N500(f, 14) N500(f, 15) "  \
    "N500(f, 16) N500(f, 17) N500(f, 18) N500(f, 19)\n"                                          \
    "static int twice(int x) { return 2 * x; }\n"

/* The calls in its tests make it a deep nest of blocks once it is lowered or normalized. */
static const char else_if_chain[] =
    NUMBERED "#define ARM(k) if (twice(n) == k && s++ > twice(k)) return s + v[k]; else\n"
             "int work(int n, int s, const int *v) { BODY(ARM) return s; }\n";

/* All the variables are live across all the branches. */
static const char many_variables[] = NUMBERED
    "#define DECLARE(k) int a##k = v[k], b##k = s;\n"
    "#define CHANGE(k) if (n > k) a##k += twice(b##k);\n"
    "#define USE(k) s += a##k;\n"
    "int work(int n, int s, const int *v) { BODY(DECLARE) BODY(CHANGE) BODY(USE) return s; }\n";

/* Each pass, on the form that it is for. */
static const char *const passes_on_forms[] = {
    "c.suif -p lower-c",
    "c.suif -p layout",
    "c.suif -p single-return",
    "c.suif -p single-call",
    "c.suif -p single-declarator",
    "c.suif -p single-assignment",
    "c.suif -p normalize-loops",
    "c.suif -p outline-loops",
    "c.suif -p inline",
    "c.suif -p fold",
    "cfg.suif -p to-instructions",
    "cfg.suif -p to-statements",
    "cfg.suif -p flatten",
    "cfg.suif -p flatten,build-trees",
    "low.suif -p to-cfg",
    "cfg.suif -p to-ssa",
    "ssa.suif -p from-ssa",
    "ssa.suif -p sccp",
    "ssa.suif -p copy-prop",
    "ssa.suif -p cse",
    "ssa.suif -p dce",
    "ssa.suif -p simplify-cfg",
    "c.suif -p single-call --to c",
    "low.suif --to c",
    "cfg.suif --to c",
    NULL,
};

#define MAKE_FORMS(name, body)                                       \
    "suif run source.c -DBODY=" body " -o " name "-c.suif",          \
        "suif run " name "-c.suif -p lower-c -o " name "-low.suif",  \
        "suif run " name "-low.suif -p to-cfg -o " name "-cfg.suif", \
        "suif run " name "-cfg.suif -p to-ssa -o " name "-ssa.suif"

#define SCALING_ROW(text, few, many, parts)                                      \
    .rounds = 3, .source = (text),                                               \
    .preparation = {MAKE_FORMS("short", "X" few), MAKE_FORMS("long", "X" many)}, \
    .variants = passes_on_forms,                                                 \
    .ours = {.name = many " " parts, .command = "suif run long-{} -o out.suif"}, \
    .peers = {{few " " parts, "suif run short-{} -o out.suif", .target = 15}}

static const row rows[] = {
    {
        .work = "memory: two passes over ten times as many bodies",
        .source = many_bodies,
        .preparation = {"suif run source.c -DBODIES=F100 -o few.suif",
                        "suif run source.c -DBODIES=F1000 -o many.suif"},
        .ours = {.name = "3000 bodies",
                 .command = "suif run many.suif -p strip-annotes,instrument-loops -o out.suif"},
        .peers = {{"300 bodies", "suif run few.suif -p strip-annotes,instrument-loops -o out.suif",
                   .memory_target = 2}},
    },
    {
        .work = "scaling: each pass on a procedure ten times as long",
        SCALING_ROW(long_procedure, "300", "3000", "pieces"),
    },
    {
        .work = "scaling: each pass on an else-if chain ten times as long",
        SCALING_ROW(else_if_chain, "500", "5000", "arms"),
    },
    {
        .work = "scaling: each pass on ten times as many variables",
        SCALING_ROW(many_variables, "500", "5000", "pairs"),
    },
};

const subject bench_scaling = {rows, STY_COUNT(rows)};
