/* The Fortran front end, and the tools that are built on the IR. */
#include "rows.h"

#include <sty/memory.h>

/* Each exits with 0 only if its answer is right. */
static const char sieve[] = "static char composite[1000000];\n"
                            "int main(void) { int count = 0;\n"
                            "  for (int i = 2; i < 1000000; i++) if (!composite[i]) { count++;\n"
                            "    for (int k = i + i; k < 1000000; k += i) composite[k] = 1; }\n"
                            "  return count != 78498; }\n";
static const char matrix_product[] =
    "enum { N = 120 }; static double a[N][N], b[N][N], c[N][N];\n"
    "int main(void) {\n"
    "  for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) { a[i][j] = i; b[i][j] = j; }\n"
    "  for (int i = 0; i < N; i++) for (int j = 0; j < N; j++)\n"
    "    for (int k = 0; k < N; k++) c[i][j] += a[i][k] * b[k][j];\n"
    "  return c[7][9] != 7 * 9 * N; }\n";

#define INTERPRETER_ROW(text)                                                              \
    .rounds = 3, .source = (text),                                                         \
    .preparation = {"suif run source.c -o source.suif",                                    \
                    "clang-19 -O0 -ffp-contract=off -c -emit-llvm source.c -o source.bc"}, \
    .ours = {.name = "suif exec", .command = "suif exec source.suif"},                     \
    .peers = {{"lli-19 -force-interpreter", "lli-19 -force-interpreter source.bc", .target = 0.2}}

#define FORTRAN_ROW(text, file)                                                   \
    .rounds = 5, .source = (text), .source_name = (file), .copies = 400,          \
    .ours = {.name = "suif run", .command = "suif run " file " -o fortran.suif"}, \
    .peers = {{"gfortran -fsyntax-only", "gfortran -fsyntax-only -w " file, .target = 0.5}}

/* Reads x, y and z, divides z by 7 x * y times, and writes the sum of quotients and remainders. */
#define BF_DIVISIONS                                                                       \
    ",>,>,<<[>[->>+>+<<<]>>>[-<<<+>>>]<[<[->>+>>+<<<<]>>[-<<+>>]>>>+++++++<[->-[>+>>]>[+[" \
    "-<+>]>+>>]<<<<<]>[-]>[-<<<+>>>]>[-<<<<+>>>>]<<<<<<-]<<<-]>>>>>.>"
#define TWICE(text) text text
#define BF_LONG TWICE(TWICE(TWICE(BF_DIVISIONS))) TWICE(TWICE(BF_DIVISIONS)) TWICE(BF_DIVISIONS)
_Static_assert(sizeof BF_LONG > 2000, "the long program has 2,000 characters");

/* The arguments are x, y and z. Without SPECIALIZED, the program comes after them. */
static const char bf_runner[] =
    "#include \"" EXAMPLES "/staging/input/bf.c\"\n"
    "#include <stdlib.h>\n"
    "void run_specialized(void);\n"
    "int main(int argc, char **argv) { int x = atoi(argv[1]), y = atoi(argv[2]);\n"
    "  int z = atoi(argv[3]); FILE *input = fopen(\"input\", \"w\");\n"
    "  fprintf(input, \"%c%c%c\", x, y, z); fclose(input);\n"
    "  if (!freopen(\"input\", \"r\", stdin) || !freopen(\"output\", \"w+\", stdout)) return 1;\n"
    "#ifdef SPECIALIZED\n"
    "  run_specialized();\n"
    "#else\n"
    "  run(argv[4]);\n"
    "#endif\n"
    "  rewind(stdout); return getc(stdout) != x * y * (z / 7 + z % 7) % 256; }\n";

#define SPECIALIZE_BF(program)                                                                  \
    "suif run source.c -DSPECIALIZED -p specialize --set specialize.function=run -o special.c " \
    "--set specialize.program=" program

static const row rows[] = {
    {
        .work = "front end: Fortran 77 to .suif, 400 copies of a band solver",
        FORTRAN_ROW(bench_fixed_form, "solver.f"),
    },
    {
        .work = "front end: Fortran 95 to .suif, 400 copies of a particle code",
        FORTRAN_ROW(bench_free_form, "particles.f90"),
    },
    {
        .work = "diff: Duktape against itself",
        .preparation = {PREPROCESS, MAKE_SUIF, MAKE_BITCODE},
        .ours = {.name = "suif diff", .command = "suif diff duktape.suif duktape.suif"},
        .peers = {{"opt-19 -disable-output, which reads one copy",
                   .command = "opt-19 -disable-output duktape.bc"}},
    },
    {
        .work = "compiler: Duktape at -O2, through the IR and not",
        .rounds = 2,
        .ours = {.name = "suif cc -O2", .command = "suif cc -O2 -c " DUKTAPE " -o through.o"},
        .peers = {{"cc -O2", "cc -O2 -c " DUKTAPE " -o plain.o", .target = 1.1}},
    },
    {
        .work = "optimizer: Duktape through lowering, SSA, sccp and dce",
        .preparation = {PREPROCESS, MAKE_SUIF,
                        "clang-19 -w -O0 -Xclang -disable-O0-optnone -c -emit-llvm " DUKTAPE
                        " -o open.bc"},
        .ours = {.name = "suif run",
                 .command = "suif run duktape.suif -p lower-c,to-cfg,to-ssa,sccp,dce -o out.suif"},
        .peers = {{"opt-19 mem2reg,sccp,dce", "opt-19 -passes=mem2reg,sccp,dce open.bc -o out.bc",
                   .target = 1.0}},
    },
    {
        .work = "parallelizer: all of Duktape",
        .rounds = 3,
        .ours = {.name = "suif run -p parallelize",
                 .command = "suif run " DUKTAPE " -p parallelize -o parallel.c"},
        .peers = {{"gcc -fsyntax-only", "gcc -fsyntax-only " DUKTAPE, .target = 10}},
    },
    {.work = "interpreter: a sieve", INTERPRETER_ROW(sieve)},
    {.work = "interpreter: a matrix product", INTERPRETER_ROW(matrix_product)},
    {
        .work = "staging: a BF program that divides, specialized and interpreted",
        .rounds = 5,
        .source = bf_runner,
        .preparation = {SPECIALIZE_BF(BF_DIVISIONS), "gcc -O2 -w special.c -o special",
                        "gcc -O2 -w source.c -o interpreter"},
        .ours = {.name = "specialized", .command = "./special 201 151 250"},
        .peers = {{"interpreted", "./interpreter 201 151 250 " BF_DIVISIONS, .target = 0.05}},
    },
    {
        .work = "staging: specializing BF for 2,000 characters, C to C",
        .rounds = 5,
        .source = bf_runner,
        .time_limit = 300,
        .ours = {.name = "suif run -p specialize", .command = SPECIALIZE_BF(BF_LONG)},
        .peers = {{"gcc -O2 on the result", "gcc -O2 -w -c special.c -o special.o", .target = 1.0}},
    },
    {
        .work = "reducing a csmith program to an exclusive or",
        .rounds = 3,
        .source = "#!/bin/sh\nexec grep -qE '\\^| = xor ' \"$1\"\n",
        .source_name = "look.sh",
        .copies = 1,
        .preparation = {"chmod +x look.sh", "csmith --seed 2 -o random.c",
                        "clang-19 -w -S -emit-llvm -I/usr/include/csmith random.c -o random.ll"},
        .ours = {.name = "suif reduce",
                 .command = "suif reduce random.c -I/usr/include/csmith --test look.sh -o small.c"},
        .peers = {{"llvm-reduce-19",
                   .command = "llvm-reduce-19 --test=./look.sh random.ll -o small.ll"}},
    },
};

const subject bench_tools = {rows, STY_COUNT(rows)};
