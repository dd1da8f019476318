/* What `./dev bench` measures. To add a benchmark, add a row. */
#include "rows.h"

#include <sty/memory.h>

#define DUKTAPE "/usr/share/duktape/duktape.c"
#define PREPROCESS "gcc -E " DUKTAPE " -o duktape.i"
#define MAKE_SUIF "suif run duktape.i -o duktape.suif"
#define MAKE_BITCODE "clang-19 -w -O0 -c -emit-llvm " DUKTAPE " -o duktape.bc"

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
        .work = "size: Duktape as an IR file",
        .preparation = {PREPROCESS},
        .ours = {.name = ".suif", .command = MAKE_SUIF, .product = "duktape.suif"},
        .peers = {{"clang-19 -O0 bitcode", MAKE_BITCODE, "duktape.bc", .target = 1.0}},
    },
};

const size_t bench_row_count = STY_COUNT(bench_rows);
