/* What the analyses need to know of a language's own classes. A new language is one more of these,
 * in a file of its own and in the list of effects.c. Each function declines other classes. */
#ifndef ANALYSIS_DIALECT_H
#define ANALYSIS_DIALECT_H

#include <passes/effects.h>

typedef struct flow_builder flow_builder;

typedef struct analysis_dialect {
    /* Sets the object's own effects, less those of its destinations. */
    bool (*find_effects)(const zot_object *code, unsigned *effects);
    /* Whether the owner of this part never evaluates it. */
    bool (*is_unevaluated)(const zot_object *part);
    /* Adds the code, or an annotation that affects meaning, to a flow: see builder.h. Code that is
     * declined has its parts evaluated in order. */
    bool (*add_flow)(flow_builder *builder, zot_object *code);
    /* The rest may be NULL. This adds the symbols and the body of a procedure of the language. */
    bool (*add_procedure)(flow_builder *builder);
    /* The variable whose address the object takes, or NULL. */
    zot_object *(*addressed_variable)(const zot_object *code);
    /* The type that a declaration or parameter is written with, or NULL. */
    const zot_object *(*declared_type)(const zot_object *object);
} analysis_dialect;

extern const analysis_dialect analysis_c, analysis_fortran;
/* Ended by NULL. */
extern const analysis_dialect *const analysis_dialects[];

/* Whether storage of the type, or a part of it, is volatile or atomic. NULL is not. */
bool analysis_is_observed(const zot_object *type);
/* The effects of the bounds that run when a cast or the like names the type. */
unsigned analysis_written_type_effects(const zot_object *type);
bool analysis_is_unevaluated(const zot_object *part);
/* As the `declared_type` of whichever dialect knows the object. */
const zot_object *analysis_declared_type(const zot_object *object);
/* Whether the text of a pragma is for OpenMP or OpenACC, or is compiled only with them. */
bool analysis_is_thread_directive(const char *text);
/* As suif_own_effects, less those of destinations. */
unsigned analysis_class_effects(const zot_object *file_set, const zot_object *code);

/* callees.c */

/* The procedure symbol that an address plainly is, or NULL. */
zot_object *analysis_named_procedure(const zot_object *address);
bool analysis_returns_twice(const zot_object *caller, const zot_object *symbol);

/* c_effects.c */

const zot_object *analysis_c_declared_type(const zot_object *object);
bool analysis_c_find_effects(const zot_object *code, unsigned *effects);
bool analysis_c_is_unevaluated(const zot_object *part);

/* What `_Generic` or `__builtin_choose_expr` stands for; otherwise the instruction itself. */
zot_object *analysis_c_chosen(const zot_object *instruction);
/* The lvalue of which this one is a part with no pointer between them, or NULL. */
zot_object *analysis_c_whole(const zot_object *lvalue);
/* The variable that the lvalue is, or is a part of; or NULL. */
zot_object *analysis_c_variable(const zot_object *lvalue);

#endif
