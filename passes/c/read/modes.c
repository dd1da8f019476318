/* The attributes that replace a type by another: `mode` and `vector_size`. */
#include "declarations.h"
#include "expressions.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_MODE_ELEMENTS = 128 };

zot_object *cr_integer_type(const cr_reader *r, int64_t bits, bool is_signed)
{
    static const suif_c_type_name order[] = {SUIF_TYPE_INT,       SUIF_TYPE_SIGNED_CHAR,
                                             SUIF_TYPE_SHORT,     SUIF_TYPE_LONG,
                                             SUIF_TYPE_LONG_LONG, SUIF_TYPE_INT128};
    for (size_t i = 0; i < STY_COUNT(order); i++) {
        zot_object *type = r->types[order[i] + !is_signed];
        if (type && suif_type_size(type) == bits)
            return type;
    }
    return NULL;
}

/* The width of an integer mode, or 0. */
static int64_t integer_mode(const cr_reader *r, cr_text mode)
{
    static const char *const doubling[] = {"QI byte", "HI", "SI", "DI", "TI"};
    for (size_t i = 0; i < STY_COUNT(doubling); i++)
        if (cr_is_among(mode.bytes, mode.size, doubling[i]))
            return 8 << i;
    if (cr_is_among(mode.bytes, mode.size,
                    "word pointer unwind_word libgcc_cmp_return libgcc_shift_count"))
        return suif_type_size(r->types[SUIF_TYPE_SIZE]);
    return 0;
}

/* The floating type that the first letter of a mode such as `DF` or `DC` stands for, or NULL. */
static zot_object *real_mode(cr_reader *r, char letter)
{
    zot_object *widest = r->types[SUIF_TYPE_LONG_DOUBLE];
    switch (letter) {
    case 'H': return suif_c_extended_float(r->file_set, "_Float16");
    case 'S': return r->types[SUIF_TYPE_FLOAT];
    case 'D': return r->types[SUIF_TYPE_DOUBLE];
    case 'X': return suif_float_type_format(widest) == SUIF_FLOAT_TYPE_FORMAT_X87 ? widest : NULL;
    case 'T':
        if (suif_float_type_format(widest) == SUIF_FLOAT_TYPE_FORMAT_BINARY128)
            return widest;
        return suif_c_extended_float(r->file_set, "_Float128");
    default: return NULL;
    }
}

static zot_object *type_in_mode(cr_reader *r, zot_object *type, cr_text mode)
{
    zot_object *real = mode.size == 2 ? real_mode(r, mode.bytes[0]) : NULL;
    switch (cr_category_of(type)) {
    case CR_IS_INTEGER: return cr_integer_type(r, integer_mode(r, mode), suif_type_is_signed(type));
    case CR_IS_POINTER: return integer_mode(r, mode) == suif_type_size(type) ? type : NULL;
    case CR_IS_REAL: return real && mode.bytes[1] == 'F' ? real : NULL;
    case CR_IS_COMPLEX:
        return real && mode.bytes[1] == 'C' ? suif_complex_of(r->file_set, real) : NULL;
    default: return NULL;
    }
}

zot_object *cr_apply_mode(cr_reader *r, zot_object *type, const cr_attribute *list)
{
    const cr_attribute *attribute = cr_find_attribute(list, CR_MODE);
    if (!type || !attribute)
        return type;
    const char *mode = suif_c_word_text(suif_c_attribute_arguments(attribute->annote));
    zot_object *changed = type_in_mode(r, type, cr_without_underscores(mode));
    if (!changed)
        return cr_error(r, attribute->at, "the mode '%s' is not supported for '%s'", mode,
                        cr_describe(r, type));
    return cr_qualify(r, changed, suif_qualifiers(type), attribute->at);
}

zot_object *cr_vector_of(cr_reader *r, zot_object *element, int64_t count)
{
    return suif_intern_type(r->file_set,
                            suif_c_new_vector_type(r->context, element, (uint32_t)count));
}

/* A mode beside `vector_size` is that of the elements, and the vector type then stands for both. */
static zot_object *element_in_mode(cr_reader *r, zot_object *type, cr_attribute *list)
{
    type = cr_apply_mode(r, type, list);
    for (; list; list = list->next)
        if (list->kind == CR_MODE) {
            cr_drop(r, list->annote);
            *list = (cr_attribute){.at = list->at, .next = list->next};
        }
    return type;
}

/* Turns a mode such as `V4SI` into `SI`, followed by the `vector_size` that it implies. */
static void split_vector_mode(cr_reader *r, zot_object *type, cr_attribute *attribute)
{
    zot_object *word = suif_c_attribute_arguments(attribute->annote);
    cr_text mode = cr_without_underscores(suif_c_word_text(word));
    if (mode.bytes[0] != 'V' || !isdigit((unsigned char)mode.bytes[1]))
        return;
    char *rest = NULL;
    long count = strtol(mode.bytes + 1, &rest, 10);
    cr_text scalar = {rest, mode.size - (size_t)(rest - mode.bytes)};
    const zot_object *element = type_in_mode(r, type, scalar);
    if (!element || count < 1 || count > MAX_MODE_ELEMENTS || (count & (count - 1)))
        return;
    suif_c_word_set_text_interned(word, sty_intern_bytes(r->lexicon, scalar.bytes, scalar.size));
    cr_attribute *size = CR_NEW(r, cr_attribute);
    *size = (cr_attribute){NULL, CR_VECTOR_SIZE, count * suif_type_size(element), attribute->at,
                           attribute->next};
    attribute->next = size;
}

zot_object *cr_apply_vector_size(cr_reader *r, zot_object *type, cr_attribute *list)
{
    for (cr_attribute *each = type ? list : NULL; each; each = each->next)
        if (each->kind == CR_MODE)
            split_vector_mode(r, type, each);
    const cr_attribute *attribute = cr_find_attribute(list, CR_VECTOR_SIZE);
    if (!attribute)
        return type;
    if (!(type = element_in_mode(r, type, list)))
        return NULL;
    int64_t bits = suif_type_size(type);
    if (!(cr_category_of(type) & (CR_IS_INTEGER | CR_IS_REAL)) || bits < 8 ||
        attribute->bits % bits)
        return cr_error(r, attribute->at, "no vector of %lld bytes can be made of '%s'",
                        (long long)attribute->bits / 8, cr_describe(r, type));
    zot_object *vector = cr_vector_of(r, suif_unqualified(type), attribute->bits / bits);
    return cr_qualify(r, vector, suif_qualifiers(type), attribute->at);
}
