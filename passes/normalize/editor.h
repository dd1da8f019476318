/* Writing new statements into a procedure, in the manner of those that it has: declarations, `=`
 * and `break` in C as written, and destinations and jumps in lowered code. */
#ifndef NORMALIZE_EDITOR_H
#define NORMALIZE_EDITOR_H

#include <passes/pass.h>
#include <sty/map.h>
#include <suif/c_classes.h>

typedef struct normalize_editor {
    suif_run *run;
    zot_object *file_set;
    zot_context *context;
    zot_object *outermost;
    zot_object *procedure; /* the one being edited, which may be nested in `outermost` */
    unsigned form;         /* the zot_id of the outermost body, as it was */
    bool is_open, is_lowered, has_nested;
    sty_map names;   /* those in use, each with the last number that was put after it */
    sty_map exposed; /* the variables whose address is taken */
} normalize_editor;

/* Where new statements go: before `anchor`, or else at the end of the list. */
typedef struct normalize_place {
    normalize_editor *editor;
    zot_object *list, *anchor;
    zot_object *table; /* of the variables declared here, if the list is not yet a block */
} normalize_place;

normalize_editor normalize_editor_of(suif_run *run, zot_object *procedure);
/* Comes before the first change. Calling it again does nothing. */
void normalize_open(normalize_editor *editor);
/* Gives a procedure that was changed its form again, and frees the editor. False on an error. */
bool normalize_close(normalize_editor *editor);
/* Whether nothing in the code needs lowering from C. */
bool normalize_is_lowered(const zot_object *code);

/* Puts a statement list that does the same in the place of any `cfo`, and returns it. */
zot_object *normalize_as_statements(zot_object *cfo);
/* A new list that holds the statement, which may be NULL. */
zot_object *normalize_list_of(zot_context *context, zot_object *statement);
/* Moves the statements of a list, from `first` on, into a new scope with the table, at its end. */
void normalize_enclose(zot_object *list, zot_object *first, zot_object *table);
/* The first statement after `__label__` and `#pragma STDC`, which must open their block. */
zot_object *normalize_first_ordinary(const zot_object *body);
/* Makes the list a block if variables were declared in it. */
void normalize_finish(normalize_place *place);
/* Takes a statement, or an instruction for which it makes one. Returns the statement. */
zot_object *normalize_emit(normalize_place *place, zot_object *code);

/* Interned, and unlike any name that the procedure declares or uses. */
const char *normalize_name(normalize_editor *editor, const char *stem);
zot_object *normalize_label(normalize_editor *editor, const char *stem);
/* A declaration of a variable alone. It takes the value, which may be NULL. */
zot_object *normalize_declaration(zot_object *variable, zot_object *value);
/* A variable that can hold any value of the type, declared at the place. */
zot_object *normalize_variable(normalize_place *place, const char *stem, zot_object *type);
/* Takes the value, evaluates it at the place, and returns a read of a variable that holds it. */
zot_object *normalize_save(normalize_place *place, zot_object *value);
/* Whether only code that names the variable can read or change it. */
bool normalize_is_private(const normalize_editor *editor, const zot_object *variable);

/* Whether an instruction whose value is not used can be left out. */
bool normalize_is_idle(const normalize_editor *editor, const zot_object *instruction);

/* These take their operands, and return instructions with no owner. */
zot_object *normalize_convert(zot_object *type, zot_object *value);
zot_object *normalize_assignment(const normalize_editor *editor, zot_object *variable,
                                 zot_object *value);
zot_object *normalize_negation(const normalize_editor *editor, zot_object *condition);

/* As zot_replace, but `old` may be the bound of an array type. */
void normalize_replace(zot_object *old, zot_object *fresh);
/* Gives the first statement what stood above `old`, and the last one its other annotations. */
void normalize_move_annotes(zot_object *old, zot_object *first, zot_object *last);
/* Whether the annotation stands above what carries it, as a comment or a blank line. */
bool normalize_is_above(const zot_object *annote);
/* Whether a block's statements declare something whose scope must end where it does, or that no
 * jump may pass: a variable with a cleanup, or a name of variably modified type. */
bool normalize_is_guarded(const zot_object *list, const zot_object *table);

#endif
