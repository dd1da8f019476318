/* The functions of C's library that are run on static data, and those that move cells. */
#include "engine.h"

typedef struct call {
    sp_engine *e;
    const sp_value *arguments;
    sp_value *result; /* its type is given */
    int64_t limit;    /* the argument that is a count of bytes, if there is one */
} call;

static bool byte_at(const call *c, size_t argument, int64_t index, int *byte)
{
    sp_value pointer = c->arguments[argument], value;
    pointer.offset += index;
    c->e->attempt.idle_steps += index % 8 == 0;
    zot_object *type = suif_c_type(c->e->file_set, SUIF_TYPE_UNSIGNED_CHAR);
    if (!sp_peek(c->e, sp_place_at(pointer, type), &value))
        return false;
    *byte = (int)sty_int_to_i64(value.integer);
    return true;
}

static bool give_number(const call *c, int64_t number)
{
    zot_object *type = c->result->type;
    *c->result = sp_integer(type, number);
    return suif_type_is_integral(type) &&
           sty_int_fits(c->result->integer, (unsigned)suif_type_size(type),
                        suif_type_is_signed(type));
}

/* A place in the first argument, or null for a negative index. */
static bool give_pointer(const call *c, int64_t index)
{
    zot_object *type = c->result->type;
    *c->result = index < 0 ? sp_integer(type, 0) : c->arguments[0];
    c->result->type = type;
    c->result->offset += index < 0 ? 0 : index;
    return true;
}

static bool run_length(const call *c)
{
    int64_t length = 0;
    for (int byte = 1; length < c->limit; length++) {
        if (!byte_at(c, 0, length, &byte))
            return false;
        if (!byte)
            break;
    }
    return give_number(c, length);
}

static bool find(const call *c, bool is_string, bool wants_last)
{
    int wanted = (uint8_t)sty_int_low_bits(c->arguments[1].integer), byte = 1;
    int64_t found = -1;
    for (int64_t i = 0; i < c->limit && (byte || !is_string) && (found < 0 || wants_last); i++) {
        if (!byte_at(c, 0, i, &byte))
            return false;
        if (byte == wanted)
            found = i;
    }
    return give_pointer(c, found);
}

static bool run_strchr(const call *c)
{
    return find(c, true, false);
}

static bool run_strrchr(const call *c)
{
    return find(c, true, true);
}

static bool run_memchr(const call *c)
{
    return find(c, false, false);
}

/* C promises only the sign. */
static bool compare(const call *c, bool is_string)
{
    int a = 1, b = 1;
    for (int64_t i = 0; i < c->limit && a == b && (a || !is_string); i++)
        if (!byte_at(c, 0, i, &a) || !byte_at(c, 1, i, &b))
            return false;
    return give_number(c, (a > b) - (a < b));
}

static bool run_strcmp(const call *c)
{
    return compare(c, true);
}

static bool run_memcmp(const call *c)
{
    return compare(c, false);
}

static bool span(const call *c, bool is_of_members)
{
    bool is_member[UINT8_MAX + 1] = {false};
    int byte = 1;
    for (int64_t i = 0; byte; i++) {
        if (!byte_at(c, 1, i, &byte))
            return false;
        is_member[byte] = true;
    }
    for (int64_t i = 0; byte_at(c, 0, i, &byte); i++)
        if (!byte || is_member[byte] != is_of_members)
            return give_number(c, i);
    return false;
}

static bool run_strspn(const call *c)
{
    return span(c, true);
}

static bool run_strcspn(const call *c)
{
    return span(c, false);
}

static bool run_strstr(const call *c)
{
    for (int64_t start = 0, i = 0;;) {
        int byte, wanted;
        if (!byte_at(c, 1, i, &wanted))
            return false;
        if (!wanted)
            return give_pointer(c, start);
        if (!byte_at(c, 0, start + i, &byte))
            return false;
        if (!byte)
            return give_pointer(c, -1);
        start += byte != wanted;
        i = byte == wanted ? i + 1 : 0;
    }
}

static bool run_abs(const call *c)
{
    int64_t number = sty_int_to_i64(c->arguments[0].integer);
    return sty_int_fits(c->arguments[0].integer, 62, true) &&
           give_number(c, number < 0 ? -number : number);
}

static bool run_isdigit(const call *c)
{
    int64_t number = sty_int_to_i64(c->arguments[0].integer);
    return give_number(c, number >= '0' && number <= '9');
}

static bool run_classes(const call *c)
{
    int number = (int)sty_int_to_i64(c->arguments[0].integer);
    return sty_int_fits(c->arguments[0].integer, 7, false) &&
           give_number(c, sp_classes_of(number, c->e->is_big_endian));
}

/* Anything that could set `errno`, or depend on the locale, is left to the library. */
static bool read_integer(const call *c, int64_t base, int64_t *end)
{
    int64_t at = 0, number = 0;
    int byte = 0;
    while (byte_at(c, 0, at, &byte) && (byte == ' ' || (byte >= '\t' && byte <= '\r')))
        at++;
    bool is_negative = byte == '-';
    at += byte == '-' || byte == '+';
    if ((base != 10 && base != 0) || !byte_at(c, 0, at, &byte) || (byte == '0' && base == 0))
        return false;
    for (*end = at; byte >= '0' && byte <= '9';) {
        number = 10 * number + byte - '0';
        if (*end - at > 16 || !byte_at(c, 0, ++*end, &byte))
            return false;
    }
    return *end > at && give_number(c, is_negative ? -number : number);
}

static bool run_atoi(const call *c)
{
    int64_t end = 0;
    return read_integer(c, 10, &end);
}

static bool run_strtol(const call *c)
{
    sp_value end = c->arguments[0], holder = c->arguments[1];
    zot_object *type = suif_type_element(holder.type);
    int64_t length = 0;
    if (!suif_is_pointer_type(suif_bare_type(type)) ||
        !read_integer(c, sty_int_to_i64(c->arguments[2].integer), &length))
        return false;
    end.offset += length;
    if (holder.kind == SP_POINTER)
        sp_write(c->e, sp_place_at(holder, type), end);
    return true;
}

static sp_place bytes_of(const call *c, size_t argument)
{
    sp_value pointer = c->arguments[argument];
    return (sp_place){.object = pointer.object,
                      .offset = 8 * pointer.offset,
                      .size = 8 * c->limit,
                      .bound = pointer.bound};
}

static bool run_memset(const call *c)
{
    return sp_fill_bytes(c->e, bytes_of(c, 0),
                         (uint8_t)sty_int_low_bits(c->arguments[1].integer)) &&
           give_pointer(c, 0);
}

static bool run_memcpy(const call *c)
{
    return sp_copy_bytes(c->e, bytes_of(c, 0), bytes_of(c, 1)) && give_pointer(c, 0);
}

/* A signature has the result first: `p` is a pointer, `o` one that may be null, `i` an integer, and
 * `n` a count of bytes. */
static const struct known {
    const char *name, *signature;
    bool (*run)(const call *c);
} known[] = {
    {"strlen", "ip", run_length},    {"strnlen", "ipn", run_length},
    {"strchr", "ppi", run_strchr},   {"strrchr", "ppi", run_strrchr},
    {"memchr", "ppin", run_memchr},  {"strcmp", "ipp", run_strcmp},
    {"strncmp", "ippn", run_strcmp}, {"memcmp", "ippn", run_memcmp},
    {"strspn", "ipp", run_strspn},   {"strcspn", "ipp", run_strcspn},
    {"strstr", "ppp", run_strstr},   {"abs", "ii", run_abs},
    {"labs", "ii", run_abs},         {"llabs", "ii", run_abs},
    {"isdigit", "ii", run_isdigit},  {"memset", "ppin", run_memset},
    {"memcpy", "pppn", run_memcpy},  {"memmove", "pppn", run_memcpy},
    {"atoi", "ip", run_atoi},        {"atol", "ip", run_atoi},
    {"strtol", "ipoi", run_strtol},  {"strtoll", "ipoi", run_strtol},
    {"strtoul", "ipoi", run_strtol}, {"__ctype_b_loc", "ii", run_classes},
};

static const struct known *find_known(const char *name)
{
    for (size_t i = 0; *name && i < STY_COUNT(known); i++)
        if (strcmp(name, known[i].name) == 0)
            return &known[i];
    return NULL;
}

bool sp_is_pure_library(const char *name)
{
    const struct known *it = find_known(name);
    return it && it->run != run_memset && it->run != run_memcpy;
}

bool sp_run_library(sp_engine *e, const char *name, const sp_value *arguments, size_t count,
                    sp_value *result)
{
    const struct known *it = find_known(name);
    if (!it || strlen(it->signature) != count + 1 ||
        (it->signature[0] == 'p') != suif_is_pointer_type(suif_bare_type(result->type)))
        return false;
    call c = {e, arguments, result, INT64_MAX};
    for (size_t i = 0; i < count; i++) {
        char kind = it->signature[i + 1];
        if (kind == 'o' && (arguments[i].kind == SP_POINTER ||
                            (arguments[i].kind == SP_INTEGER && !arguments[i].integer.word)))
            continue;
        if (kind == 'o' || arguments[i].kind != (kind == 'p' ? SP_POINTER : SP_INTEGER) ||
            (kind == 'n' && !sty_int_fits(arguments[i].integer, 32, false)))
            return false;
        if (kind == 'n')
            c.limit = sty_int_to_i64(arguments[i].integer);
    }
    return c.limit > 0 && it->run(&c);
}
