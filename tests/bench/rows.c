/* What `./dev bench` measures. To add a benchmark, add a row. */
#include "rows.h"

#include <sty/memory.h>

#define DUKTAPE "/usr/share/duktape/duktape.c"
#define PREPROCESS "gcc -E " DUKTAPE " -o duktape.i"
#define MAKE_SUIF "suif run duktape.i -o duktape.suif"
#define MAKE_BITCODE "clang-19 -w -O0 -c -emit-llvm " DUKTAPE " -o duktape.bc"

#define PIPELINE "suif run duktape.suif -p strip-annotes,instrument-loops -o timed.suif"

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

const row bench_rows[] = {
    {
        .work = "front end: preprocessed Duktape to .suif",
        /* glibc's headers, as expanded for gcc, use types that the other two lack. */
        .preparation = {PREPROCESS, "clang-19 -E " DUKTAPE " -o clang.i",
                        "tcc -E " DUKTAPE " -o tcc.i"},
        .ours = {.name = "suif run", .command = MAKE_SUIF},
        .peers =
            {
                {"gcc -fsyntax-only", "gcc -fsyntax-only duktape.i", .target = 1.0},
                {"clang-19 -fsyntax-only", .command = "clang-19 -w -fsyntax-only clang.i"},
                {"tcc -c", .command = "tcc -w -c tcc.i -o tcc.o"},
            },
    },
    {
        .work = "verify: load and check all of Duktape",
        .preparation = {PREPROCESS, MAKE_SUIF, MAKE_BITCODE},
        .ours = {.name = "suif verify", .command = "suif verify duktape.suif"},
        .peers = {{"opt-19 -disable-output", "opt-19 -disable-output duktape.bc", .target = 0.5,
                   .memory_target = 1.0}},
    },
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
        .work = "threads: two passes over Duktape, in wall time",
        .uses_wall_time = true,
        .preparation = {PREPROCESS, MAKE_SUIF},
        .ours = {.name = "-j 2", .command = PIPELINE " -j 2"},
        .peers = {{"-j 1", PIPELINE " -j 1", .target = 0.65}},
    },
    {
        .work = "compiler: Duktape at -O2, through the IR and not",
        .rounds = 2,
        .ours = {.name = "suif cc -O2", .command = "suif cc -O2 -c " DUKTAPE " -o through.o"},
        .peers = {{"cc -O2", "cc -O2 -c " DUKTAPE " -o plain.o", .target = 1.1}},
    },
    {
        .work = "size: Duktape as an IR file",
        .preparation = {PREPROCESS},
        .ours = {.name = ".suif", .command = MAKE_SUIF, .product = "duktape.suif"},
        .peers = {{"clang-19 -O0 bitcode", MAKE_BITCODE, "duktape.bc", .target = 1.0}},
    },
};

const size_t bench_row_count = STY_COUNT(bench_rows);
