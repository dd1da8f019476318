/* Printing types, annotations, declarations and procedures. */
#ifndef C_PRINT_DECLARATIONS_H
#define C_PRINT_DECLARATIONS_H

#include "printer.h"

/* types.c and tags.c */

/* What the specifiers of a declaration say of its type. */
typedef struct cp_base {
    const zot_object *type;
    unsigned qualifiers;
} cp_base;

typedef enum cp_base_style {
    CP_MENTION = 0,
    CP_WITH_BODY = 1,      /* the body of its tag stands here, unless it came earlier */
    CP_WITHOUT_VECTOR = 2, /* the caller prints `vector_size` after the declarator */
} cp_base_style;

cp_base cp_base_of(cp_printer *p, const zot_object *type);
void cp_print_base(cp_printer *p, cp_base base, unsigned style);
void cp_print_qualifiers(cp_printer *p, unsigned qualifiers);
void cp_print_vector_size(cp_printer *p, const zot_object *vector);
/* The parts of a declarator before and after its name. */
void cp_declarator_prefix(cp_printer *p, const zot_object *type, bool is_named);
void cp_declarator_suffix(cp_printer *p, const zot_object *type, bool is_named);
void cp_print_declarator(cp_printer *p, const zot_object *type, const char *name);
/* Specifiers and declarator. With an empty name it is a type name. */
void cp_print_typed(cp_printer *p, const zot_object *type, const char *name);
void cp_print_type(cp_printer *p, const zot_object *type);
/* What a function type returns, as written. */
const zot_object *cp_result_of(cp_printer *p, const zot_object *function);
/* Keeps in variables the bounds that are evaluated where the current scope opens. */
void cp_evaluate_bounds(cp_printer *p);
/* Notes that the variable shows the sizes of the variable arrays in its type. */
void cp_note_sizes(cp_printer *p, const zot_object *variable);

bool cp_is_tag(const zot_object *type);
bool cp_is_anonymous_member(cp_printer *p, const zot_object *field);
void cp_print_tag(cp_printer *p, const zot_object *tag, bool with_body);
/* `struct name`, declaring it in the current scope. */
void cp_declare_tag(cp_printer *p, const zot_object *tag);
/* Around a declaration that holds the body of `base`: the `#pragma pack` that it needs, if any.
 * The first returns what the second takes. */
unsigned cp_push_pack(cp_printer *p, cp_base base);
void cp_pop_pack(cp_printer *p, unsigned outer);

/* comments.c and annotes.c */

/* What an object can have between lines of code. */
typedef enum cp_remark {
    CP_BEFORE = 1 << PYG_COMMENT_PLACEMENT_BEFORE,
    CP_BESIDE = 1 << PYG_COMMENT_PLACEMENT_BESIDE,
    CP_AFTER = 1 << PYG_COMMENT_PLACEMENT_AFTER,
    CP_AT_END = 1 << PYG_COMMENT_PLACEMENT_AT_END,
    CP_BLANK_LINE = CP_AT_END << 1,
    CP_PRAGMA = CP_AT_END << 2
} cp_remark;

/* The set of those that it has. */
unsigned cp_remarks_of(const zot_object *object);
/* The comment beside the line that has just opened a body, a group or an enumeration. */
void cp_print_opening(cp_printer *p, const zot_object *object);
/* The comments and pragmas on lines of their own before an object. */
void cp_print_leading(cp_printer *p, const zot_object *object);
/* Ends the object's last line, with the comments beside and after it. */
void cp_finish_line(cp_printer *p, const zot_object *object);
/* The comments that follow an object whose last line has ended. */
void cp_print_trailing(cp_printer *p, const zot_object *object);
/* The comments that end the inside of an object. */
void cp_print_closing(cp_printer *p, const zot_object *object);
/* Keeps every comment of a part of a line, and prints them once that line has ended. */
void cp_defer_comments(cp_printer *p, const zot_object *object);
void cp_print_deferred(cp_printer *p);
/* Whether a line that ends with these bytes would be joined to the next. */
bool cp_ends_in_splice(const char *text, size_t size);
bool cp_is_printed_pragma(const zot_object *annote);
void cp_print_pragma(cp_printer *p, const zot_object *pragma);
/* Whether it has comments or pragmas that are printed. */
bool cp_has_remarks(const zot_object *object);
void cp_print_attributes(cp_printer *p, const zot_object *object);
void cp_print_alignas(cp_printer *p, const zot_object *object);
/* The largest alignment that the object's attributes ask for, in bits; 0 for none or NULL. */
unsigned cp_attribute_alignment(const cp_printer *p, const zot_object *object);
void cp_print_alignment(cp_printer *p, unsigned bits);
/* The attributes of a group or field, made to agree with the facts of its layout. */
void cp_print_layout(cp_printer *p, const zot_object *object, bool is_packed, unsigned alignment);

/* declarations.c and procedures.c. These print whole lines, unless they say otherwise. */

void cp_print_declaration(cp_printer *p, const zot_object *declaration);
/* Whether the declaration can be the first clause of a `for`, and that clause less its `;`. */
bool cp_is_one_declaration(cp_printer *p, const zot_object *declaration);
void cp_print_clause(cp_printer *p, const zot_object *declaration);
/* Declares a subject with what `declarator`, which may be NULL, says of it. */
void cp_print_supplied(cp_printer *p, const zot_object *subject, const zot_object *declarator);
/* `auto`, and the prototype of a nested procedure. */
void cp_print_forward(cp_printer *p, const zot_object *symbol);
void cp_print_variable_definition(cp_printer *p, const zot_object *definition);
void cp_print_function_specifiers(cp_printer *p, bool is_inline, bool is_noreturn);
/* Enters a variable, procedure or typedef in the current scope, as declared with `type`. */
void cp_declare(cp_printer *p, const zot_object *subject, const zot_object *type);
bool cp_has_linkage(const zot_object *subject);

/* The parenthesized list of a function declarator. */
void cp_print_prototype(cp_printer *p, const zot_object *function);
/* The symbol of the procedure that is being printed, or NULL. */
const zot_object *cp_current_procedure(const cp_printer *p);
void cp_print_procedure(cp_printer *p, const zot_object *definition);

#endif
