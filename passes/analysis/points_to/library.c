/* What the routines of the C library do. The roles of arguments are:
 *
 *     -  ignored             v  its value is data       x  escapes
 *     r  is read through     w  is written through      u  both
 *     s  is a stream or block, whose bytes go nowhere   a  escapes, and is updated atomically
 *     f  a format            p  is printed by it        c  is called with the first two
 *     e  gets a pointer into the first                  n  gets new storage
 *
 * Before them, `>` sends the data to a file, `<` takes data from one, and `!` touches storage that
 * has escaped. A name that ends in `*` also stands for itself with a suffix such as `f` or `l`. */
#include "constraints.h"

#include <analysis/fortran.h>

enum {
    IO = SUIF_DOES_IO,
    LEAVES = SUIF_MAY_LEAVE,
    THREAD = SUIF_KNOWS_THREAD,
    MATH = PT_SETS_ERRNO,
    ERRNO = SUIF_KNOWS_THREAD | PT_SEES_ERRNO,
    FENV = ERRNO | PT_SEES_ROUNDING
};

/* These names are the library's however the program declares them. */
static const pt_routine reserved[] = {
    {"v", PT_GIVES_DATA, MATH,
     "acos* asin* atan* atan2* cos* sin* tan* acosh* asinh* atanh* cosh* sinh* tanh* exp* exp2* "
     "expm1* ilogb* ldexp* log* log10* log1p* log2* logb* scalbn* scalbln* cbrt* hypot* pow* sqrt* "
     "erf* erfc* tgamma* nearbyint* rint* lrint* llrint* lround* llround* fmod* remainder* "
     "nextafter* nexttoward* fdim* fma* cabs* carg* cacos* casin* catan* ccos* csin* ctan* cacosh* "
     "casinh* catanh* ccosh* csinh* ctanh* cexp* clog* cpow* csqrt*"},
    {"v", PT_GIVES_DATA, 0,
     "fabs* ceil* floor* round* trunc* copysign* fmax* fmin* creal* cimag* conj* cproj* abs labs "
     "llabs imaxabs div ldiv lldiv difftime isalnum isalpha isblank iscntrl isdigit isgraph "
     "islower isprint ispunct isspace isupper isxdigit tolower toupper towlower towupper iswalpha "
     "iswdigit iswspace __fpclassify* __isnan* __isinf* __finite* __signbit*"},
    {"vw", PT_GIVES_DATA, 0, "frexp* modf*"},
    {"vvw", PT_GIVES_DATA, MATH, "remquo*"},
    {"!v", PT_GIVES_DATA, IO | MATH, "lgamma*"},
    {"rr-", PT_GIVES_COUNT, 0, "strcmp strncmp memcmp strcoll strspn strcspn wcscmp wcsncmp"},
    {"r-", PT_GIVES_COUNT, 0, "strlen wcslen nan*"},
    {"r", PT_GIVES_COUNT, MATH, "atoi atol atoll atof"},
    {"re-", PT_GIVES_DATA, MATH,
     "strtol strtoll strtoul strtoull strtod strtof strtold strtoimax strtoumax"},
    {"r-", PT_GIVES_FIRST, 0, "strchr strrchr memchr wcschr"},
    {"rr", PT_GIVES_FIRST, 0, "strstr strpbrk"},
    {"wr-", PT_GIVES_FIRST, 0,
     "memcpy memmove strcpy strncpy wcscpy wmemcpy __memcpy_chk __memmove_chk __strcpy_chk "
     "__strncpy_chk"},
    {"ur-", PT_GIVES_FIRST, 0, "strcat strncat __strcat_chk __strncat_chk"},
    {"wv-", PT_GIVES_FIRST, 0, "memset wmemset __memset_chk"},
    {"wfp", PT_GIVES_COUNT, 0, "sprintf"},
    {"w-fp", PT_GIVES_COUNT, 0, "snprintf"},
    {"rrw", PT_GIVES_COUNT, MATH, "sscanf"},
    {"u--c", PT_GIVES_DATA, 0, "qsort"},
    {"rr--c", PT_GIVES_SECOND, 0, "bsearch"},
    {"-", PT_GIVES_NEW, IO, "malloc calloc aligned_alloc"},
    {"u-", PT_GIVES_MOVED, IO, "realloc"},
    {"s", PT_GIVES_DATA, IO, "free fclose fflush feof ferror clearerr ftell rewind"},
    {"s-", PT_GIVES_DATA, IO, "fseek"},
    {">fp", PT_GIVES_DATA, IO, "printf"},
    {">sfp", PT_GIVES_DATA, IO, "fprintf"},
    {"!>fu", PT_GIVES_COUNT, IO, "vprintf"},
    {"!>sfu", PT_GIVES_COUNT, IO, "vfprintf"},
    {"!wfu", PT_GIVES_COUNT, 0, "vsprintf"},
    {"!w-fu", PT_GIVES_COUNT, 0, "vsnprintf"},
    {"w--fp", PT_GIVES_COUNT, 0, "__sprintf_chk"},
    {"w---fp", PT_GIVES_COUNT, 0, "__snprintf_chk"},
    {">-fp", PT_GIVES_DATA, IO, "__printf_chk"},
    {">s-fp", PT_GIVES_DATA, IO, "__fprintf_chk"},
    {">r", PT_GIVES_DATA, IO, "puts remove rename"},
    {">rs", PT_GIVES_DATA, IO, "fputs"},
    {">vs", PT_GIVES_DATA, IO, "putchar putc fputc ungetc"},
    {">r--s", PT_GIVES_DATA, IO, "fwrite"},
    {"<s", PT_GIVES_DATA, IO, "getchar getc fgetc"},
    {"<rw", PT_GIVES_COUNT, IO, "scanf"},
    {"<srw", PT_GIVES_COUNT, IO, "fscanf"},
    {"<w--s", PT_GIVES_COUNT, IO, "fread"},
    {"<w-s", PT_GIVES_FIRST, IO, "fgets"},
    {"r", PT_GIVES_OUTSIDE, IO, "fopen tmpfile getenv"},
    {"!-r", PT_GIVES_OUTSIDE, IO, "setlocale strerror localeconv"},
    {"!r", PT_GIVES_OUTSIDE, IO, "localtime gmtime ctime asctime"},
    {"!w-r", PT_GIVES_DATA, IO, "strftime"},
    {"!xr", PT_GIVES_OUTSIDE, IO, "strtok"},
    {"-", PT_GIVES_DATA, IO, "rand srand clock"},
    {"w-", PT_GIVES_DATA, IO, "time timespec_get"},
    {"x", PT_GIVES_OUTSIDE, IO, "atexit at_quick_exit signal"},
    {"-", PT_GIVES_DATA, LEAVES | PT_CALLS_BACK, "exit quick_exit abort raise"},
    {"-", PT_GIVES_DATA, LEAVES, "_Exit _exit"},
    {"rr-r", PT_GIVES_DATA, LEAVES | PT_CALLS_BACK, "__assert_fail"},
    {"s-", PT_GIVES_DATA, LEAVES, "setjmp _setjmp __sigsetjmp longjmp _longjmp __longjmp_chk"},
    {"-", PT_GIVES_TABLE, 0, "__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc"},
    {"-", PT_GIVES_OUTSIDE, ERRNO, "__errno_location"},
    {">r", PT_GIVES_DATA, IO | ERRNO, "perror"},
    {"-", PT_GIVES_DATA, FENV, "feclearexcept feraiseexcept fetestexcept fegetround fesetround"},
    {"s-", PT_GIVES_DATA, FENV,
     "fegetenv fesetenv feholdexcept feupdateenv fegetexceptflag fesetexceptflag"},
    {"-", PT_GIVES_DATA, THREAD,
     "omp_get_thread_num omp_get_num_threads omp_get_max_threads omp_get_num_procs "
     "omp_in_parallel omp_set_num_threads omp_set_dynamic omp_get_dynamic omp_set_nested"},
    {"-", PT_GIVES_DATA, IO, "omp_get_wtime omp_get_wtick"},
    {"s", PT_GIVES_DATA, IO | THREAD,
     "omp_init_lock omp_destroy_lock omp_set_lock omp_unset_lock omp_test_lock"},
    {0}};

/* A program may have its own procedures of these names in other files. */
static const pt_routine extensions[] = {
    {"v", PT_GIVES_DATA, MATH, "exp10* j0* j1* jn* y0* y1* yn* drem*"},
    {"v", PT_GIVES_DATA, 0,
     "isnan* isinf* finite* signbit* isascii toascii ffs* htonl htons ntohl ntohs"},
    {"vw", PT_GIVES_DATA, MATH, "sincos* lgamma_r lgammaf_r lgammal_r"},
    {"!v", PT_GIVES_DATA, IO | MATH, "gamma*"},
    {"rr-", PT_GIVES_COUNT, 0, "strcasecmp strncasecmp bcmp"},
    {"r-", PT_GIVES_COUNT, 0, "strnlen"},
    {"r-", PT_GIVES_FIRST, 0, "index rindex memrchr strchrnul"},
    {"wr-", PT_GIVES_FIRST, 0, "mempcpy stpcpy stpncpy"},
    {"rw-", PT_GIVES_DATA, 0, "bcopy"},
    {"w-", PT_GIVES_DATA, 0, "bzero explicit_bzero"},
    {"s", PT_GIVES_DATA, 0, "rand_r"},
    {"-", PT_GIVES_STACK, IO, "alloca"},
    {"-", PT_GIVES_NEW, IO, "memalign valloc"},
    {"r-", PT_GIVES_NEW, IO, "strdup strndup"},
    {"u-", PT_GIVES_MOVED, IO, "reallocarray"},
    {"n-", PT_GIVES_DATA, IO, "posix_memalign"},
    {"-", PT_GIVES_DATA, IO,
     "random srandom drand48 lrand48 mrand48 srand48 sleep usleep getpid close isatty sysconf"},
    {"w", PT_GIVES_DATA, IO, "gettimeofday times"},
    {"-w", PT_GIVES_DATA, IO, "clock_gettime getrusage"},
    {"r-", PT_GIVES_COUNT, IO, "open unlink access"},
    {"<-w-", PT_GIVES_COUNT, IO, "read"},
    {">-r-", PT_GIVES_DATA, IO, "write"},
    {"s-", PT_GIVES_DATA, LEAVES, "sigsetjmp siglongjmp"},
    {"-", PT_GIVES_DATA, FENV, "feenableexcept fedisableexcept"},
    {0}};

/* These follow `__builtin_`. */
static const pt_routine builtins[] = {
    {"v", PT_GIVES_DATA, 0,
     "expect expect_with_probability bswap16 bswap32 bswap64 clz* ctz* clrsb* popcount* parity* "
     "inf* huge_val* powi*"},
    {"-", PT_GIVES_DATA, 0, "prefetch object_size dynamic_object_size"},
    {"-", PT_GIVES_FIRST, 0, "assume_aligned"},
    {"vvw", PT_GIVES_DATA, 0,
     "add_overflow sub_overflow mul_overflow sadd_overflow uadd_overflow smul_overflow "
     "umul_overflow"},
    {"-", PT_GIVES_DATA, LEAVES, "trap unreachable"},
    {0}};

static const pt_routine atomic = {"a", PT_GIVES_OUTSIDE, SUIF_IS_VOLATILE, ""};

static bool is_type_suffix(const char *rest)
{
    static const char *const suffixes[] = {"", "f", "l", "ll", "f32", "f64", "f128"};
    for (size_t i = 0; i < STY_COUNT(suffixes); i++)
        if (strcmp(rest, suffixes[i]) == 0)
            return true;
    return false;
}

static const pt_routine *search(const pt_routine *table, const char *name)
{
    for (; table->names; table++)
        for (const char *word = table->names; *word; word += strspn(word, "* ")) {
            size_t size = strcspn(word, "* ");
            if (strncmp(word, name, size) == 0 &&
                (word[size] == '*' ? is_type_suffix(name + size) : name[size] == '\0'))
                return table;
            word += size;
        }
    return NULL;
}

static const char *after(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static const pt_routine *find(const char *name, bool is_from_system)
{
    const pt_routine *routine = search(reserved, name);
    return routine || !is_from_system ? routine : search(extensions, name);
}

const pt_routine *pt_builtin_routine(const char *name)
{
    if (after(name, "__atomic_") || after(name, "__sync_") || after(name, "__c11_atomic_"))
        return &atomic;
    const char *stem = after(name, "__builtin_");
    const pt_routine *routine = stem ? search(builtins, stem) : NULL;
    return routine || !stem ? routine : find(stem, true);
}

static bool is_defined(const zot_object *symbol)
{
    const zot_object *definition = symbol ? pyg_procedure_symbol_definition(symbol) : NULL;
    return definition && !pyg_definition_is_system(definition);
}

static bool defines(const pt_program *program, const char *name)
{
    return is_defined(pyg_lookup_in(pyg_file_set_externals(program->file_set), name,
                                    &pyg_procedure_symbol_class));
}

static bool allocates(const pt_routine *routine)
{
    return routine->result == PT_GIVES_NEW || routine->result == PT_GIVES_MOVED ||
           strchr(routine->roles, 'n');
}

static const pt_routine *identify(pt_program *program, const zot_object *symbol)
{
    const char *name = pyg_sto_name(symbol), *stem = after(name, "__builtin_");

    if (suif_f_is_external(symbol) || analysis_is_fortran(symbol))
        return NULL;
    if (is_defined(symbol) || pt_static(program, symbol)->is_foreign ||
        (stem && defines(program, stem)))
        return NULL;
    const pt_routine *routine = pt_builtin_routine(name);
    if (!routine)
        routine = find(name, pyg_sto_origin(symbol) == PYG_STO_ORIGIN_SYSTEM ||
                                 pyg_sto_origin(symbol) == PYG_STO_ORIGIN_BUILTIN);
    /* The library takes its storage from the program's own `malloc`, if there is one. */
    return routine && allocates(routine) && defines(program, "malloc") ? NULL : routine;
}

const pt_routine *pt_routine_of(pt_program *program, const zot_object *symbol)
{
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&program->routines, symbol, &is_new);
    if (is_new)
        entry->pointer = (void *)identify(program, symbol);
    return entry->pointer;
}
