/* single-declarator:  `static int a, *b;`  becomes  `static int a; static int *b;`  */
#include "hoist.h"
#include "normalize.h"

#include <passes/effects.h>
#include <pyg/program.h>
#include <zot/clone.h>
#include <zot/walk.h>

/* The attributes among the specifiers hold for every declarator. */
void normalize_split_declaration(zot_object *declaration)
{
    zot_object *first = suif_c_declaration_declarators(declaration), *last = declaration;
    ZOT_EACH_IN_LIST (declarator, first ? zot_next(first) : NULL) {
        zot_object *fresh = zot_clone_shallow(declaration);
        suif_c_declaration_set_defines_tag(fresh, false);
        pyg_set_position(fresh, zot_position(declarator));
        ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(declaration))
            if (suif_c_is_attribute(annote))
                pyg_azot_append_annotes(fresh, zot_clone(annote, NULL));
        ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(declarator))
            if (pyg_is_comment(annote))
                pyg_azot_append_annotes(fresh, zot_detach(annote));
        suif_c_declaration_append_declarators(fresh, zot_detach(declarator));
        zot_insert_after(last, fresh);
        last = fresh;
    }
    ZOT_EACH_IN_LIST (annote, last != declaration ? pyg_azot_annotes(declaration) : NULL)
        if (pyg_is_comment(annote) && !normalize_is_above(annote))
            pyg_azot_append_annotes(last, zot_detach(annote));
}

zot_object *normalize_lift_start(zot_object *loop)
{
    zot_context *context = zot_context_of(loop);
    zot_object *table = zot_detach(suif_c_for_symbols(loop));
    zot_object *list = normalize_list_of(context, zot_detach(suif_c_for_start(loop)));
    zot_object *scope = suif_new_scope(context, table ? table : pyg_new_table(context), list);
    pyg_set_position(scope, zot_position(loop));
    normalize_move_annotes(loop, scope, loop);
    zot_replace(loop, scope);
    pyg_statement_list_append_statements(list, loop);
    return list;
}

static void split(suif_run *run, zot_object *object, const zot_object *directive)
{
    if (!normalize_single_declarator.is_broken_by(&normalize_single_declarator, object))
        return;
    if (suif_c_is_field(object)) {
        suif_c_field_set_shares_specifier(object, false);
        return;
    }
    zot_object *owner = zot_owner(object);
    if (directive) {
        suif_skip(run, object, "its procedure has an OpenMP or OpenACC directive");
    } else if (zot_id(owner) == SUIF_C_FOR) {
        normalize_lift_start(owner);
        normalize_split_declaration(object);
    } else if (zot_field_at(owner, zot_owner_field(object))->is_list) {
        normalize_split_declaration(object);
    } else {
        suif_skip(run, object, "the declaration is not in a list of statements");
    }
}

static bool split_locals(suif_run *run, zot_object *definition)
{
    const zot_object *directive =
        pyg_is_procedure(definition) ? suif_find_directive(definition) : NULL;
    zot_objects found = {0};
    ZOT_EACH (object, definition, NULL)
        if (suif_c_is_declaration(object) || suif_c_is_field(object))
            STY_PUSH(&found, object);
    for (size_t i = 0; i < found.count; i++)
        split(run, found.items[i], directive);
    STY_RELEASE(&found);
    return true;
}

static bool split_globals(suif_run *run, zot_object *file_set)
{
    if (suif_run_is_confined(run))
        return true;
    for (zot_object *object = file_set; object;) {
        split(run, object, NULL);
        object =
            (pyg_is_definition(object) ? zot_walk_skip : zot_walk_next)(file_set, NULL, object);
    }
    return true;
}

const suif_pass normalize_single_declarator_pass = {
    .name = "single-declarator",
    .help = "Gives each declared name a declaration of its own.",
    .needs = "no_fortran",
    .preserves = "*",
    .generates = "single_declarator",
    .procedure = split_locals,
    .variable = split_locals,
    .end = split_globals,
};
