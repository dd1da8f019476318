/* The builtins that have prototypes. A signature is the result and then the parameters, a letter
 * each, with `*` after a type for a pointer to it, and `.` at the end for `...`:
 *
 *     v void    b _Bool    c char    i int    l long    q long long    z size_t
 *     k const char         K const void       u unsigned               L unsigned long
 *     Q unsigned long long                    S, W and X unsigned, of 16, 64 and 128 bits
 *     f float   d double   e long double      x intmax_t
 *     r the real type that the name's suffix picks     C its complex type
 *     a a va_list, as a parameter
 */
#include "declarations.h"
#include "expressions.h"

enum { MAX_PARAMETERS = 8 };

typedef struct prototypes {
    const char *signature, *names;
} prototypes;

/* Functions of the C library, which gcc knows without the prefix too. */
static const prototypes library[] = {
    {"v", "abort"},
    {"vi", "exit _exit _Exit"},
    {"vv*", "free"},
    {"v*z", "malloc alloca"},
    {"v*zz", "calloc aligned_alloc"},
    {"v*v*z", "realloc"},
    {"iv**zz", "posix_memalign"},
    {"ii",
     "abs ffs putchar toupper tolower toascii isalnum isalpha isascii isblank iscntrl isdigit "
     "isgraph islower isprint ispunct isspace isupper isxdigit"},
    {"ll", "labs"},
    {"qq", "llabs"},
    {"xx", "imaxabs"},
    {"il", "ffsl"},
    {"iq", "ffsll"},
    {"v*v*K*z", "memcpy memmove mempcpy"},
    {"v*v*iz", "memset"},
    {"v*K*iz", "memchr"},
    {"iK*K*z", "memcmp bcmp"},
    {"vv*z", "bzero"},
    {"vK*v*z", "bcopy"},
    {"zk*", "strlen"},
    {"zk*z", "strnlen"},
    {"zk*k*", "strspn strcspn"},
    {"c*k*", "strdup"},
    {"c*k*z", "strndup"},
    {"c*c*k*", "strcpy stpcpy strcat"},
    {"c*c*k*z", "strncpy stpncpy strncat"},
    {"ik*k*", "strcmp strcasecmp"},
    {"ik*k*z", "strncmp strncasecmp"},
    {"c*k*i", "strchr strrchr index rindex"},
    {"c*k*k*", "strstr strpbrk"},
    {"ik*", "puts"},
    {"ik*.", "printf scanf printf_unlocked"},
    {"ic*k*.", "sprintf"},
    {"ik*k*.", "sscanf"},
    {"ic*zk*.", "snprintf"},
    {"iv*k*.", "fprintf fscanf fprintf_unlocked"},
    {"ik*a", "vprintf vscanf"},
    {"ic*k*a", "vsprintf"},
    {"ik*k*a", "vsscanf"},
    {"ic*zk*a", "vsnprintf"},
    {"iv*k*a", "vfprintf vfscanf"},
    {"iiv*", "fputc putc fputc_unlocked"},
    {"ik*v*", "fputs fputs_unlocked"},
    {"zK*zzv*", "fwrite fwrite_unlocked"},
};

/* Each name stands for a family: `sin`, `sinf`, `sinl`, `sinf128` and so on. */
static const prototypes mathematics[] = {
    {"rr",
     "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs "
     "floor gamma j0 j1 lgamma log log10 log1p log2 logb nearbyint pow10 rint round roundeven "
     "significand sin sinh sqrt tan tanh tgamma trunc y0 y1"},
    {"rrr", "atan2 copysign drem fdim fmax fmin fmod hypot nextafter pow remainder scalb"},
    {"rrrr", "fma"},
    {"rre", "nexttoward"},
    {"rri", "ldexp scalbn"},
    {"rrl", "scalbln"},
    {"rir", "jn yn"},
    {"rri*", "frexp"},
    {"rrr*", "modf"},
    {"rrri*", "remquo"},
    {"vrr*r*", "sincos"},
    {"ir", "ilogb finite"},
    {"lr", "lrint lround"},
    {"qr", "llrint llround"},
    {"rk*", "nan"},
    {"rC", "cabs carg cimag creal"},
    {"CC",
     "cacos cacosh casin casinh catan catanh ccos ccosh cexp clog conj cproj csin csinh csqrt "
     "ctan ctanh"},
    {"CCC", "cpow"},
};

static const prototypes own_mathematics[] = {
    {"r", "huge_val inf"},
    {"rk*", "nans"},
    {"rri", "powi"},
    {"Cr", "cexpi"},
    {"ir", "iceil ifloor irint iround"},
    {"lr", "lceil lfloor"},
    {"qr", "llceil llfloor"},
};

static const prototypes own[] = {
    {"v", "trap unreachable unwind_init cpu_init"},
    {"i", "va_arg_pack va_arg_pack_len flt_rounds"},
    {"lll", "expect"},
    {"llld", "expect_with_probability"},
    {"iu", "clz ctz popcount parity"},
    {"iL", "clzl ctzl popcountl parityl"},
    {"iQ", "clzll ctzll popcountll parityll"},
    {"ii", "clrsb"},
    {"il", "clrsbl"},
    {"iq", "clrsbll"},
    {"if", "isinff isnanf signbitf"},
    {"ie", "isinfl isnanl signbitl"},
    {"SS", "bswap16"},
    {"uu", "bswap32"},
    {"WW", "bswap64"},
    {"XX", "bswap128"},
    {"biii*", "sadd_overflow ssub_overflow smul_overflow"},
    {"blll*", "saddl_overflow ssubl_overflow smull_overflow"},
    {"bqqq*", "saddll_overflow ssubll_overflow smulll_overflow"},
    {"buuu*", "uadd_overflow usub_overflow umul_overflow"},
    {"bLLL*", "uaddl_overflow usubl_overflow umull_overflow"},
    {"bQQQ*", "uaddll_overflow usubll_overflow umulll_overflow"},
    {"zK*i", "object_size dynamic_object_size"},
    {"v*K*z.", "assume_aligned"},
    {"vK*.", "prefetch"},
    {"vv*v*", "__clear_cache"},
    {"v*zz", "alloca_with_align"},
    {"v*u", "return_address frame_address"},
    {"v*v*", "extract_return_addr frob_return_addr"},
    {"v*", "apply_args stack_save thread_pointer dwarf_cfa"},
    {"v*v*v*z", "apply"},
    {"vv*", "return stack_restore"},
    {"iv*", "setjmp"},
    {"vv*i", "longjmp"},
    {"ik*", "cpu_is cpu_supports"},
    {"v*v*K*zz", "__memcpy_chk __memmove_chk __mempcpy_chk"},
    {"v*v*izz", "__memset_chk"},
    {"c*c*k*z", "__strcpy_chk __stpcpy_chk __strcat_chk"},
    {"c*c*k*zz", "__strncpy_chk __stpncpy_chk __strncat_chk"},
    {"iik*.", "__printf_chk"},
    {"iv*ik*.", "__fprintf_chk"},
    {"ic*izk*.", "__sprintf_chk"},
    {"ic*zizk*.", "__snprintf_chk"},
    {"iik*a", "__vprintf_chk"},
    {"iv*ik*a", "__vfprintf_chk"},
    {"ic*izk*a", "__vsprintf_chk"},
    {"ic*zizk*a", "__vsnprintf_chk"},
};

static const struct {
    const char *suffix;
    suif_c_type_name standard;
    const char *extended;
} precisions[] = {
    {"", SUIF_TYPE_DOUBLE, NULL}, {"f", SUIF_TYPE_FLOAT, NULL}, {"l", SUIF_TYPE_LONG_DOUBLE, NULL},
    {"f16", 0, "_Float16"},       {"f32", 0, "_Float32"},       {"f64", 0, "_Float64"},
    {"f128", 0, "_Float128"},     {"f32x", 0, "_Float32x"},     {"f64x", 0, "_Float64x"},
    {"q", 0, "__float128"},       {"d32", 0, "_Decimal32"},     {"d64", 0, "_Decimal64"},
    {"d128", 0, "_Decimal128"},
};

static zot_object *letter_type(cr_reader *r, char letter, zot_object *real)
{
    static const char letters[] = "vbcilqzuLQfde";
    static const suif_c_type_name plain[] = {SUIF_TYPE_VOID,          SUIF_TYPE_BOOL,
                                             SUIF_TYPE_CHAR,          SUIF_TYPE_INT,
                                             SUIF_TYPE_LONG,          SUIF_TYPE_LONG_LONG,
                                             SUIF_TYPE_SIZE,          SUIF_TYPE_UNSIGNED,
                                             SUIF_TYPE_UNSIGNED_LONG, SUIF_TYPE_UNSIGNED_LONG_LONG,
                                             SUIF_TYPE_FLOAT,         SUIF_TYPE_DOUBLE,
                                             SUIF_TYPE_LONG_DOUBLE};
    zot_object *list = r->types[SUIF_TYPE_VA_LIST];
    switch (letter) {
    case 'k': return suif_qualify(r->file_set, r->types[SUIF_TYPE_CHAR], SUIF_CONST);
    case 'K': return suif_qualify(r->file_set, r->types[SUIF_TYPE_VOID], SUIF_CONST);
    case 'S': return cr_integer_type(r, 16, false);
    case 'W': return cr_integer_type(r, 64, false);
    case 'X': return cr_integer_type(r, 128, false);
    case 'x': return cr_integer_type(r, 64, true);
    case 'r': return real;
    case 'C': return suif_complex_of(r->file_set, real);
    case 'a':
        return cr_category_of(list) == CR_IS_ARRAY
                   ? suif_pointer_to(r->file_set, suif_type_element(list))
                   : list;
    default: return r->types[plain[strchr(letters, letter) - letters]];
    }
}

static zot_object *signature_type(cr_reader *r, const char *signature, zot_object *real)
{
    zot_object *types[1 + MAX_PARAMETERS] = {NULL};
    size_t count = 0;
    while (*signature && *signature != '.') {
        zot_object *type = letter_type(r, *signature++, real);
        for (; *signature == '*'; signature++)
            type = suif_pointer_to(r->file_set, type);
        if (!type)
            return NULL;
        types[count++] = type;
    }
    return suif_procedure_of(r->file_set, types[0], types + 1, count - 1, *signature == '.');
}

static const char *find_in(const prototypes *table, size_t count, const char *name, size_t size)
{
    for (size_t i = 0; i < count; i++)
        if (cr_is_among(name, size, table[i].names))
            return table[i].signature;
    return NULL;
}
#define FIND_IN(table, name, size) find_in(table, STY_COUNT(table), name, size)

static zot_object *mathematical_prototype(cr_reader *r, const char *name, bool is_library)
{
    /* Only the standard precisions are sure to be known without the prefix. */
    for (size_t i = 0; i < STY_COUNT(precisions) && !(is_library && precisions[i].extended); i++) {
        size_t size = strlen(name), extra = strlen(precisions[i].suffix);
        if (size <= extra || strcmp(name + size - extra, precisions[i].suffix) != 0)
            continue;
        const char *signature = FIND_IN(mathematics, name, size - extra);
        if (!signature && !is_library)
            signature = FIND_IN(own_mathematics, name, size - extra);
        if (!signature)
            continue;
        zot_object *real = precisions[i].extended
                               ? suif_c_extended_float(r->file_set, precisions[i].extended)
                               : r->types[precisions[i].standard];
        return real ? signature_type(r, signature, real) : NULL;
    }
    return NULL;
}

zot_object *cr_builtin_prototype(cr_reader *r, const char *name, bool is_library)
{
    const char *signature = FIND_IN(library, name, strlen(name));
    if (!signature && !is_library)
        signature = FIND_IN(own, name, strlen(name));
    return signature ? signature_type(r, signature, NULL)
                     : mathematical_prototype(r, name, is_library);
}
