/* The values and types of C's literals, from their text. Nothing is reported: a function that fails
 * leaves a message, which is never freed, in `error`. Texts need no final NUL. */
#ifndef SUIF_C_LITERALS_H
#define SUIF_C_LITERALS_H

#include <suif/c_classes.h>

/* As the fields of a `load_constant_instruction`. */
typedef struct suif_c_number {
    zot_object *type; /* complex for an imaginary number */
    sty_int value;    /* of an integer or a character */
    const char *text; /* interned: a real or imaginary number less its suffix; otherwise NULL */
    const char *error;
} suif_c_number;

/* As the fields of a `c_string_literal`. */
typedef struct suif_c_string_contents {
    const char *value; /* interned; it may hold NULs, so see sty_length */
    suif_c_string_prefix_kind prefix;
    zot_object *element; /* the type of its elements */
    int64_t count;       /* of its elements, with the last zero */
    const char *error;
} suif_c_string_contents;

/* One preprocessing number, such as `0x1Fu`, `1e-3f` or `2.0i`. */
bool suif_c_read_number(zot_object *file_set, const char *text, size_t size, suif_c_number *out);
/* One character constant, with its prefix and quotes. */
bool suif_c_read_character(zot_object *file_set, const char *text, size_t size, suif_c_number *out);
/* One or more string literals, with their prefixes and quotes, and any white space between them.
 * Bytes that are not UTF-8 pass through a narrow string, and are refused in a wide one. */
bool suif_c_read_string(zot_object *file_set, const char *text, size_t size,
                        suif_c_string_contents *out);

#endif
