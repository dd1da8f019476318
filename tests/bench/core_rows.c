/* What every job pays for: reading, checking, showing and writing Duktape. */
#include "rows.h"

#include <sty/memory.h>

#define PIPELINE "suif run duktape.suif -p strip-annotes,instrument-loops -o timed.suif"
#define OPTIMIZE "suif run lowered.suif -p to-cfg,to-ssa,sccp,dce -o timed.suif"
#define LOWER "suif run duktape.suif -p lower-c -o timed.suif"

/* On a shared host, it takes more tries to find two cores undisturbed at once. */
enum { THREADED_ROUNDS = 41 };

#define PROCEDURE "duk_hobject_getprop"
#define REWRITE_BITCODE "opt-19 duktape.bc -o out.bc"

/* Each name that Duktape defines starts with duk_. */
#define MAKE_COPIES \
    PREPROCESS, "sed -n -e s/duk_/duk@_/g -e wcopy@.i duktape.i", "suif run copy@.i -o copy@.suif"
#define TEN_COPIES(kind)                                                                     \
    "copy0." kind " copy1." kind " copy2." kind " copy3." kind " copy4." kind " copy5." kind \
    " copy6." kind " copy7." kind " copy8." kind " copy9." kind
#define LINK_TEN "suif link " TEN_COPIES("i") " -o ten.suif"
#define LINK_ONE "suif link copy0.i -o one.suif"

static const char *const jobs_on_copies[] = {
    "verify",
    "run -p instrument-loops -o out.suif",
    "dump -o out.sir",
    NULL,
};

static const row rows[] = {
    {
        .work = "core: preprocessed Duktape to .suif",
        /* glibc's headers, as expanded for gcc, use types that the other two lack. */
        .preparation = {PREPROCESS, "clang-19 -E " DUKTAPE " -o clang.i",
                        "tcc -E " DUKTAPE " -o tcc.i"},
        .ours = {.name = "suif run", .command = MAKE_SUIF},
        .peers =
            {
                {"gcc -fsyntax-only", "gcc -fsyntax-only duktape.i", .target = 0.4},
                {"clang-19 -fsyntax-only", .command = "clang-19 -w -fsyntax-only clang.i"},
                {"tcc -c", .command = "tcc -w -c tcc.i -o tcc.o"},
            },
    },
    {
        .work = "core: verify all of Duktape",
        .preparation = {PREPROCESS, MAKE_SUIF, MAKE_BITCODE},
        .ours = {.name = "suif verify", .command = "suif verify duktape.suif"},
        .peers = {{"opt-19 -disable-output", "opt-19 -disable-output duktape.bc", .target = 0.2,
                   .memory_target = 0.4}},
    },
    {
        .work = "core: read Duktape, visit everything, write",
        .preparation = {PREPROCESS, MAKE_SUIF, MAKE_BITCODE,
                        "mlir-translate-19 --import-llvm duktape.bc -o duktape.mlir",
                        "mlir-opt-19 --emit-bytecode duktape.mlir -o duktape.mlirbc"},
        .ours = {.name = "-p instrument-loops",
                 .command = "suif run duktape.suif -p instrument-loops -o out.suif"},
        .peers = {{"opt-19", REWRITE_BITCODE, .target = 0.25},
                  {"mlir-opt-19", .command = "mlir-opt-19 --mlir-disable-threading --emit-bytecode "
                                             "duktape.mlirbc -o out.mlirbc"}},
    },
    {
        .work = "core: show one procedure of Duktape",
        .preparation = {PREPROCESS, MAKE_SUIF, MAKE_BITCODE},
        .ours = {.name = "suif dump --only", .command = "suif dump duktape.suif --only " PROCEDURE},
        .peers = {{"llvm-extract-19", "llvm-extract-19 -S --func=" PROCEDURE " duktape.bc",
                   .target = 0.25}},
    },
    {
        .work = "core: change one procedure of Duktape, file to file",
        .preparation = {PREPROCESS, MAKE_SUIF, MAKE_BITCODE},
        .ours = {.name = "suif run --only",
                 .command =
                     "suif run duktape.suif --only " PROCEDURE " -p single-return -o out.suif"},
        .peers = {{"opt-19", REWRITE_BITCODE, .target = 0.05}},
    },
    {
        .work = "core: Duktape to text",
        .preparation = {PREPROCESS, MAKE_SUIF, MAKE_BITCODE},
        .ours = {.name = "suif dump", .command = "suif dump duktape.suif -o out.sir"},
        .peers = {{"llvm-dis-19", "llvm-dis-19 duktape.bc -o out.ll", .target = 0.3}},
    },
    {
        .work = "core: the size of Duktape as an IR file",
        .preparation = {PREPROCESS},
        .ours = {.name = ".suif", .command = MAKE_SUIF, .product = "duktape.suif"},
        .peers = {{"clang-19 -O0 bitcode", MAKE_BITCODE, "duktape.bc", .target = 0.6}},
    },
    {
        .work = "core: two passes over Duktape on two threads, in wall time",
        .uses_wall_time = true,
        .rounds = THREADED_ROUNDS,
        .preparation = {PREPROCESS, MAKE_SUIF},
        .ours = {.name = "-j 2", .command = PIPELINE " -j 2"},
        .peers = {{"-j 1", PIPELINE " -j 1", .target = 0.65}},
    },
    {
        .work = "core: optimizing lowered Duktape on two threads, in wall time",
        .uses_wall_time = true,
        .rounds = THREADED_ROUNDS,
        .preparation = {PREPROCESS, "suif run duktape.i -p lower-c -o lowered.suif"},
        .ours = {.name = "-j 2", .command = OPTIMIZE " -j 2"},
        .peers = {{"-j 1", OPTIMIZE " -j 1", .target = 0.65}},
    },
    {
        .work = "core: lowering Duktape, which adds shared types, on two threads, in wall time",
        .uses_wall_time = true,
        .preparation = {PREPROCESS, MAKE_SUIF},
        .ours = {.name = "-j 2", .command = LOWER " -j 2"},
        .peers = {{.name = "-j 1", .command = LOWER " -j 1"}},
    },
    {
        .work = "core: ten renamed copies of Duktape, read and linked",
        .copies = 10,
        .preparation = {MAKE_COPIES},
        .ours = {.name = "ten copies", .command = LINK_TEN},
        .peers = {{"one", LINK_ONE, .target = 12, .memory_target = 12}},
    },
    {
        .work = "core: jobs on ten renamed copies of Duktape, linked",
        .rounds = 3,
        .copies = 10,
        .preparation = {MAKE_COPIES, "suif link " TEN_COPIES("suif") " -o ten.suif", LINK_ONE},
        .variants = jobs_on_copies,
        .ours = {.name = "ten copies", .command = "suif {} ten.suif"},
        .peers = {{"one", "suif {} one.suif", .target = 12, .memory_target = 12}},
    },
};

const subject bench_core = {rows, STY_COUNT(rows)};
