/* What the grammar collects of declarations, and the actions that give it meaning. Everything here
 * but IR objects is in scratch memory. */
#ifndef C_READ_DECLARATIONS_H
#define C_READ_DECLARATIONS_H

#include "reader.h"

/* The meanings of the keywords that are specifiers. A qualifier's is its suif_qualifier, and a
 * storage class's is its value in a `c_declaration`. */
typedef enum cr_meaning {
    CR_INLINE = 16,
    CR_NORETURN,
    CR_THREAD_LOCAL,
    CR_VOID,
    CR_BOOL,
    CR_CHAR,
    CR_INT,
    CR_INT128,
    CR_FLOAT,
    CR_DOUBLE,
    CR_EXTENDED_FLOAT,
    CR_AUTO_TYPE,
    CR_SHORT,
    CR_LONG,
    CR_SIGNED,
    CR_UNSIGNED,
    CR_COMPLEX
} cr_meaning;

typedef enum cr_attribute_kind {
    CR_OTHER_ATTRIBUTE,
    CR_ALIGNED,
    CR_PACKED,
    CR_MODE,
    CR_VECTOR_SIZE,
    CR_TRANSPARENT_UNION,
    CR_GNU_INLINE,
    CR_OVERLOADABLE,
    CR_TAKES_WORD,
    CR_TAKES_FUNCTION_NAME,
    CR_TAKES_SYMBOL,
    CR_TAKES_QUOTED_SYMBOL,
    CR_REFUSED_ATTRIBUTE
} cr_attribute_kind;

struct cr_attribute {
    zot_object *annote; /* NULL for one that the type stands for */
    cr_attribute_kind kind;
    int64_t bits; /* of an alignment or a vector */
    sty_position at;
    struct cr_attribute *next;
};

/* One specifier or qualifier. */
typedef struct cr_piece {
    enum {
        CR_MODIFIER,
        CR_QUALIFIER,
        CR_TYPE_WORD,
        CR_ATTRIBUTES,
        CR_TYPE,
        CR_TYPEDEF_NAME,
        CR_TAG,
        CR_TAG_BODY
    } kind;
    union {
        cr_name *name;
        cr_attribute *attributes;
        zot_object *type;
    };
} cr_piece;

typedef struct cr_specifiers {
    zot_object *type; /* complete once the specifiers are finished */
    zot_object *tag;  /* the struct, union or enum that they name or define */
    cr_attribute *attributes;
    const cr_name *base; /* the keyword that says most about the type */
    sty_position at;
    suif_c_declaration_storage_kind storage;
    uint8_t qualifiers, longs, sign;
    bool has_type, is_short, is_complex, defines_tag;
    bool is_inline, is_noreturn, is_thread_local, is_auto_type, is_system;

    /* The declaration or member declaration so far. */
    unsigned declared;
    zot_object *declaration;
    zot_object *declarator; /* the latest; NULL after an error */
    cr_binding *binding;    /* the latest; NULL after an error */
} cr_specifiers;

struct cr_parameter {
    cr_name *name;              /* NULL if it has none */
    zot_object *type, *written; /* after and before arrays and functions become pointers */
    zot_object *symbol;
    cr_attribute *attributes;
    sty_position at;
    uint32_t list_start, end; /* as cr_progress counts */
    bool is_register;
    bool is_forward, is_awaited; /* declared before a `;`, and not yet in the list after it */
    cr_parameter *next;
};

/* One step from a type to the next. */
typedef struct cr_derivation {
    enum { CR_POINTER_TO, CR_ARRAY_OF, CR_FUNCTION_OF, CR_ATTRIBUTED } kind;
    sty_position at;
    cr_specifiers *qualifiers; /* after `*` or in brackets; may be NULL */
    cr_attribute *attributes;
    zot_object *count;
    cr_scope *prototype;
    bool is_unspecified, has_varargs, is_old_style;
    bool is_defined; /* these are the parameters of a definition */
    struct cr_derivation *next;
} cr_derivation;

/* NULL is the empty declarator. */
typedef struct cr_declarator {
    cr_name *name; /* NULL if it is abstract */
    sty_position at;
    cr_derivation *steps;     /* in the order that they apply to the specifiers' type */
    cr_derivation *outermost; /* the last of them that is not an attribute */
    cr_attribute *attributes; /* on the declarator as a whole */
    const char *asm_name;
} cr_declarator;

/* specifiers.c. A list of qualifiers is read as specifiers too. */

/* `list` may be NULL, which starts a new one. */
cr_specifiers *cr_specify(cr_reader *r, cr_specifiers *list, cr_piece piece, sty_position at);
/* `list` is NULL if there are none, which means `int`. */
cr_specifiers *cr_finish_specifiers(cr_reader *r, cr_specifiers *list, sty_position at);
/* Adds a set of suif_qualifier, if the type can have them. */
zot_object *cr_qualify(cr_reader *r, zot_object *type, unsigned qualifiers, sty_position at);
cr_piece cr_typeof_expression(cr_reader *r, zot_object *operand, sty_position at);
cr_piece cr_typeof_type(cr_reader *r, zot_object *type, sty_position at);
cr_piece cr_atomic_type(cr_reader *r, zot_object *type, sty_position at);

/* attributes.c */

cr_attribute *cr_begin_attribute(cr_reader *r, const cr_name *name, sty_position at);
/* Tells the scanner whether the first argument is a mere word. */
cr_attribute *cr_open_attribute(cr_reader *r, const cr_name *name, sty_position at);
zot_object *cr_attribute_word(cr_reader *r, const cr_name *word);
cr_attribute *cr_finish_attribute(cr_reader *r, cr_attribute *attribute, cr_list arguments);
cr_piece cr_alignas(cr_reader *r, zot_object *alignment, sty_position at);
/* `__builtin_has_attribute`, which is left for the compiler to answer. */
zot_object *cr_has_attribute(cr_reader *r, const cr_name *keyword, zot_object *subject,
                             const cr_attribute *attribute, sty_position at);
/* Appends `second` to `first`. Either may be NULL. */
cr_attribute *cr_join_attributes(cr_attribute *first, cr_attribute *second);
const cr_attribute *cr_find_attribute(const cr_attribute *list, cr_attribute_kind kind);
/* The largest alignment in bits that either list asks for, or 0. */
unsigned cr_asked_alignment(const cr_attribute *first, const cr_attribute *second);
/* Annotates the object, with copies of those attributes that are on another already. */
void cr_attach_attributes(cr_reader *r, zot_object *object, const cr_attribute *list);
/* The type with the attributes on it. It has no owner yet if it is new. */
zot_object *cr_wrap_type(cr_reader *r, zot_object *type, const cr_attribute *list);
/* Turns the strings of `alias` and its like into references, now that all names are known. */
void cr_resolve_aliases(cr_reader *r, zot_object *root);
/* `__word__` means `word`. The word is interned. */
cr_text cr_without_underscores(const char *word);

/* standard_attributes.c */

/* One without `gnu::`; NULL if gcc ignores it. `name` is NULL under another prefix. It takes
 * `message`, which may be NULL. */
cr_attribute *cr_standard_attribute(cr_reader *r, const cr_name *name, zot_object *message,
                                    sty_position at);
/* Reads up to the `)` that matches the last token. Returns what was between if it was a string. */
zot_object *cr_skip_arguments(cr_reader *r, sty_position at);
/* Keeps the list for the declaration or empty statement that the next token starts. */
void cr_lead_with(cr_reader *r, cr_attribute *list);
cr_attribute *cr_take_leading(cr_reader *r);
/* These add a list that follows a part of a declarator, or finished specifiers. */
cr_declarator *cr_with_standard(cr_reader *r, cr_declarator *declarator, cr_attribute *list);
cr_specifiers *cr_attribute_specified(cr_reader *r, cr_specifiers *list, cr_attribute *attributes);

/* modes.c. Each gives the type that the attribute makes of `type`, or `type` if it is absent. */

zot_object *cr_apply_mode(cr_reader *r, zot_object *type, const cr_attribute *list);
zot_object *cr_apply_vector_size(cr_reader *r, zot_object *type, cr_attribute *list);
/* The standard integer type of that width, or NULL. */
zot_object *cr_integer_type(const cr_reader *r, int64_t bits, bool is_signed);
zot_object *cr_vector_of(cr_reader *r, zot_object *element, int64_t count);

/* declarators.c */

cr_declarator *cr_declarator_of(cr_reader *r, cr_name *name, sty_position at);
cr_declarator *cr_derive(cr_reader *r, cr_declarator *inner, cr_derivation *step);
cr_declarator *cr_pointer(cr_reader *r, cr_specifiers *qualifiers, cr_declarator *inner,
                          sty_position at);
cr_declarator *cr_parenthesized(cr_reader *r, cr_attribute *attributes, cr_declarator *inner);
/* Adds what stands after a whole declarator. `asm_name` may be NULL. */
cr_declarator *cr_with_tail(cr_reader *r, cr_declarator *declarator, const char *asm_name,
                            cr_attribute *attributes);
cr_derivation *cr_brackets(cr_reader *r, cr_specifiers *qualifiers, zot_object *count,
                           sty_position at);
cr_derivation *cr_star_brackets(cr_reader *r, cr_specifiers *qualifiers, sty_position at);
/* The type as attributes within a declarator change it. */
zot_object *cr_attributed_type(cr_reader *r, zot_object *type, cr_attribute *list);
/* The type that is declared, before any `mode` attribute. */
zot_object *cr_written_type(cr_reader *r, const cr_specifiers *list,
                            const cr_declarator *declarator);
/* Applies the `mode` attributes of both to the written type. */
zot_object *cr_declared_type(cr_reader *r, zot_object *written, const cr_specifiers *list,
                             const cr_declarator *declarator);
zot_object *cr_type_name(cr_reader *r, const cr_specifiers *list, const cr_declarator *declarator);
/* The same type, for use outside the blocks whose typedefs it was written with. */
zot_object *cr_without_local_names(cr_reader *r, zot_object *type);

/* parameters.c */

/* Adds one to the prototype that is open. `leading` stood before its specifiers. */
void cr_add_parameter(cr_reader *r, cr_specifiers *list, cr_declarator *declarator,
                      cr_attribute *leading);
/* At a `;`, which makes the parameters so far mere forward declarations. */
void cr_forward_parameters(cr_reader *r);
void cr_add_old_parameter(cr_reader *r, cr_name *name, sty_position at);
/* Gives the parameter what its declaration says. */
void cr_type_parameter(cr_reader *r, cr_parameter *parameter, const cr_specifiers *list,
                       const cr_declarator *declarator);
typedef enum cr_parameter_form { CR_FIXED, CR_VARARGS, CR_OLD_STYLE } cr_parameter_form;
cr_derivation *cr_close_prototype(cr_reader *r, cr_parameter_form form, sty_position at);
/* Makes it on first use, with no owner. NULL after an error. */
zot_object *cr_parameter_symbol(cr_reader *r, cr_parameter *parameter);
zot_object *cr_function_type(cr_reader *r, zot_object *result, const cr_derivation *step);

/* tags.c, groups.c and enumerations.c. `keyword` is `struct`, `union` or `enum`. */

typedef enum cr_tag_kind { CR_STRUCT, CR_UNION, CR_ENUM } cr_tag_kind;
cr_piece cr_use_tag(cr_reader *r, const cr_name *keyword, cr_name *name, sty_position at);
/* The incomplete type that a body is about to complete. `name` may be NULL. */
zot_object *cr_define_tag(cr_reader *r, cr_tag_kind kind, cr_name *name, sty_position at);
/* For `struct s;`, which hides a tag of an outer scope. Returns the type that it declares. */
zot_object *cr_declare_tag(cr_reader *r, zot_object *type, sty_position at);

void cr_open_group(cr_reader *r, const cr_name *keyword, cr_attribute *attributes, cr_name *name,
                   sty_position at);
/* `declarator` and `width` may be NULL. Returns `list`. */
cr_specifiers *cr_add_member(cr_reader *r, cr_specifiers *list, cr_declarator *declarator,
                             zot_object *width, sty_position at);
void cr_add_anonymous_member(cr_reader *r, cr_specifiers *list);
cr_piece cr_close_group(cr_reader *r, cr_attribute *attributes);
/* The field of that name, or the unnamed field that leads to it. NULL, with a report, if the bare
 * type `group` has none. */
zot_object *cr_member_step(cr_reader *r, const zot_object *group, const cr_name *name,
                           sty_position at);

typedef struct cr_enumeration cr_enumeration;
cr_enumeration *cr_open_enumeration(cr_reader *r, cr_attribute *attributes, cr_name *name,
                                    sty_position at);
/* `value` may be NULL. Returns `enumeration`. */
cr_enumeration *cr_add_enumerator(cr_reader *r, cr_enumeration *enumeration,
                                  const cr_declarator *declarator, zot_object *value);
cr_piece cr_close_enumeration(cr_reader *r, cr_enumeration *enumeration, cr_attribute *attributes);

/* declarations.c */

/* Declares one name. `leading` stood before it, after a comma. Returns `list`. */
cr_specifiers *cr_declare(cr_reader *r, cr_specifiers *list, cr_attribute *leading,
                          cr_declarator *declarator);
void cr_begin_initialization(cr_reader *r, cr_specifiers *list, sty_position at);
cr_specifiers *cr_end_initialization(cr_reader *r, cr_specifiers *list);
/* The declaration, or NULL if it declared old-style parameters. */
zot_object *cr_end_declaration(cr_reader *r, cr_specifiers *list);
zot_object *cr_empty_declaration(cr_reader *r, cr_specifiers *list);
/* `message` may be NULL. */
zot_object *cr_static_assert(cr_reader *r, zot_object *condition, zot_object *message,
                             sty_position at);
/* Binds a name without linkage in the current scope. NULL, with a report, if it is taken. */
cr_binding *cr_bind_new(cr_reader *r, cr_name *name, zot_object *subject, sty_position at);

/* linkage.c */

/* Finds or makes the symbol of a name with linkage, and binds it here. NULL on a conflict. */
cr_binding *cr_declare_linked(cr_reader *r, const cr_specifiers *list,
                              const cr_declarator *declarator, zot_object *type, bool is_old_style);
/* Notes a declarator of the name's linked symbol. */
void cr_note_declarator(cr_reader *r, cr_name *name, zot_object *declarator);
/* Gives the name's linked symbol a better type. Its declarators keep the one they had. */
void cr_retype_linked(cr_reader *r, cr_name *name, zot_object *type);
/* Declares a function that is called without a declaration, and binds it here. */
cr_binding *cr_declare_implicitly(cr_reader *r, cr_name *name, sty_position at);
/* Declares a name that is not declared if it is a builtin with a prototype. Otherwise NULL. */
cr_binding *cr_declare_builtin(cr_reader *r, cr_name *name);
/* Reports that the variable has no size, and returns NULL. */
zot_object *cr_refuse_incomplete(cr_reader *r, const zot_object *symbol);
/* At the end of a file, gives a size to the variables that were defined without one. */
void cr_complete_tentatives(cr_reader *r);

/* overloads.c */

/* If the declarator is `overloadable`, makes the overload of that type, or none, the name's linked
 * symbol, and returns true. */
bool cr_find_overload(cr_reader *r, const cr_specifiers *list, const cr_declarator *declarator,
                      const zot_object *type);
/* Counts the name's linked symbol among its overloads. */
void cr_note_overload(cr_reader *r, cr_name *name);
/* Whether the name stands for several functions here. */
bool cr_is_overloaded(const cr_name *name);
zot_object *cr_call_overloaded(cr_reader *r, const cr_name *name, cr_list arguments,
                               sty_position at);
/* The type of `__builtin_tgmath` with these arguments, or NULL. */
zot_object *cr_tgmath_type(cr_reader *r, const zot_object *first);

/* functions.c */

/* False, with a report, if what was read is a declaration that lacks its semicolon. */
bool cr_begin_function(cr_reader *r, cr_specifiers *list, cr_declarator *declarator);
void cr_declare_old_parameter(cr_reader *r, const cr_specifiers *list,
                              const cr_declarator *declarator);
void cr_begin_function_body(cr_reader *r);
/* A body takes the position of its closing brace, where a debugger shows the return. */
void cr_place_body(cr_reader *r, sty_position at);
/* The definition, or for a nested function its statement. */
zot_object *cr_end_function(cr_reader *r);

/* initializers.c. An initializer is read as a stream of braces, designators and values. */

/* A NULL type makes it swallow all, unless `deduces` asks for the type of the value. */
void cr_begin_initializer(cr_reader *r, zot_object *type, bool is_static, bool deduces,
                          sty_position at);
void cr_open_braces(cr_reader *r, sty_position at);
void cr_close_braces(cr_reader *r);
void cr_designate_member(cr_reader *r, const cr_name *name, sty_position at);
/* `last` is NULL unless it is a range. */
void cr_designate_elements(cr_reader *r, zot_object *first, zot_object *last, sty_position at);
void cr_initial_value(cr_reader *r, zot_object *value, sty_position at);
/* Takes a value block from a hole of a snippet. */
void cr_initial_block(cr_reader *r, zot_object *block, sty_position at);
/* The value block, whose type has the size that an array lacked. */
zot_object *cr_end_initializer(cr_reader *r);

#endif
