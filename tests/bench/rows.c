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
    {
        .work = "size: Duktape as an IR file",
        .preparation = {PREPROCESS},
        .ours = {.name = ".suif", .command = MAKE_SUIF, .product = "duktape.suif"},
        .peers = {{"clang-19 -O0 bitcode", MAKE_BITCODE, "duktape.bc", .target = 1.0}},
    },
};

const size_t bench_row_count = STY_COUNT(bench_rows);
