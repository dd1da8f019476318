/* What Fortran's rules say of variables, arguments and operands, for every analysis.
 *
 * A dummy argument that is written overlaps no other name. So a plain scalar one is taken for a
 * local, which the call copies in and out. Any other stands for the caller's storage. */
#ifndef ANALYSIS_FORTRAN_H
#define ANALYSIS_FORTRAN_H

#include <passes/flow.h>
#include <sty/map.h>
#include <suif/fortran.h>

/* fortran_variables.c */

/* Whether the object stands in a Fortran file. */
bool analysis_is_fortran(const zot_object *object);
bool analysis_f_is_imported(const zot_object *object);
/* A scalar number, logical or dummy procedure that nothing but its name can reach. */
bool analysis_f_is_plain(const zot_object *variable);
/* A dummy argument that is not plain. */
bool analysis_f_is_reference(const zot_object *variable);
/* A dummy argument or a function's result, which the caller sees afterwards. */
bool analysis_f_is_returned(const zot_object *variable);
bool analysis_f_is_optional(const zot_object *variable);
bool analysis_f_is_target(const zot_object *variable);
/* The index of a FORALL or of a constructor, which has no storage. */
bool analysis_f_is_bound_index(const zot_object *variable);
/* Whether the array may have more elements than it is declared with, as `A(1)` in old code. */
bool analysis_f_is_open_ended(const zot_object *variable);
/* The COMMON block or EQUIVALENCE that it lies in, or NULL. */
zot_object *analysis_f_storage_of(const zot_object *variable);
bool analysis_f_is_allocatable(const zot_object *type);
bool analysis_f_is_pointer(const zot_object *type);
bool analysis_f_has_assumed_shape(const zot_object *type);
/* Whether the instruction names data in a variable. A dummy procedure is a value. */
bool analysis_f_names_data(const zot_object *instruction);
/* The outermost procedures of the files and of their own modules. */
void analysis_collect_procedures(const zot_object *file_set, zot_objects *into);

/* fortran_arguments.c */

typedef enum analysis_use {
    ANALYSIS_READS = 1,
    ANALYSIS_MAY_WRITE = 2,
    ANALYSIS_DEFINES = 4 /* all of it, for certain */
} analysis_use;

/* The dummy of the callee, or of its interface, that takes the argument; or NULL. */
zot_object *analysis_f_dummy_for(const zot_object *argument);
/* The argument that the call gives to a dummy of the procedure, or NULL if it is absent. */
zot_object *analysis_argument_for(const zot_object *call, const zot_object *procedure,
                                  const zot_object *dummy);
/* Whether the call is of a PURE procedure that has only an interface, and can reach no more of an
 * argument than the call names. It then counts as an operation on its arguments. */
bool analysis_f_is_pure_by_interface(const zot_object *call);
/* Whether a scalar dummy is larger than its argument, and so covers what lies after it. */
bool analysis_f_overruns_argument(const zot_object *call);
bool analysis_f_is_contiguous(const zot_object *designator);
/* What the call itself does to an argument that names data, apart from what the callee does through
 * its address. `callees` remembers what their bodies show; if it is NULL, no body is looked at. */
unsigned analysis_f_use_of_argument(sty_map *callees, const zot_object *argument);

/* fortran_operands.c */

/* Is told what an instruction or an action does, in order. */
typedef struct analysis_f_visitor {
    void *data;
    sty_map *callees;
    void (*evaluate)(void *data, zot_object *code);
    /* One use of a designator, whose subscripts have been evaluated, or of a variable's symbol. */
    void (*touch)(void *data, zot_object *what, zot_object *where, analysis_use use);
    /* A call, input or output, or whatever else is more than its operands show. */
    void (*act)(void *data, zot_object *code);
} analysis_f_visitor;

/* False, having done nothing, for code of other classes. */
bool analysis_f_visit_operands(const analysis_f_visitor *visitor, zot_object *code);
/* The pointer or allocatable of an item of ALLOCATE, DEALLOCATE or NULLIFY. */
zot_object *analysis_f_allocated_by(const zot_object *item);
/* Whether it is one of those three. */
bool analysis_f_is_allocation(const zot_object *code);
/* Adds the labels that a call, an action or a branch may jump to. Whether it may also go on. */
bool analysis_f_find_jumps(const zot_object *code, zot_objects *labels);
bool analysis_f_find_effects(const zot_object *code, unsigned *effects);
bool analysis_f_is_unevaluated(const zot_object *part);

/* flow.c: as suif_make_flow, for a pass that may look at the bodies of callees. */
const suif_flow *analysis_make_flow(zot_object *procedure, sty_pool *pool, sty_map *callees);

#endif
