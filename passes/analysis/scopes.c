/* What scopes do: they declare variables, evaluate the bounds of their types, and clean up.
 *
 * A bound runs where a dialect's declaration first names its type. Those of parameters run on
 * entry. For any other, "once, in the scope" does not say when; so the variables that it reads are
 * left untracked, which is right whenever it runs. */
#include "builder.h"

#include <suif/fortran_classes.h>
#include <suif/openmp.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/walk.h>

static bool has_variable_parts(const zot_object *type)
{
    return (suif_is_array_type(type) || suif_is_named_type(type)) && zot_first_child(type) &&
           (suif_type_is_variably_modified(type) ||
            (suif_is_array_type(type) && suif_array_type_lower_expression(type)));
}

static void claim(flow_builder *b, zot_object *declarer, const zot_object *type)
{
    for (; type; type = suif_inner_type(type))
        if (has_variable_parts(type) && !sty_map_get(&b->declarers, type))
            sty_map_put(&b->declarers, type, declarer);
}

static void find_declarers(flow_builder *b)
{
    b->knows_declarers = true;
    for (size_t i = 0; i < pyg_procedure_parameters_count(b->procedure); i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(b->procedure, i);
        claim(b, b->procedure, pyg_symbol_type(parameter));
        claim(b, b->procedure, analysis_declared_type(parameter));
    }
    ZOT_EACH (object, pyg_procedure_body(b->procedure), &pyg_szot_class)
        claim(b, object, analysis_declared_type(object));
}

static void run_bounds(flow_builder *b, const zot_object *type)
{
    ZOT_EACH_CHILD (bound, type)
        if (pyg_is_instruction(bound))
            flow_run(b, bound);
}

void flow_declare_type(flow_builder *b, zot_object *declarer, const zot_object *type)
{
    for (; b->knows_declarers && type; type = suif_inner_type(type))
        if (sty_map_get(&b->declarers, type) == declarer)
            run_bounds(b, type);
}

void flow_name_type(flow_builder *b, zot_object *where, const zot_object *type)
{
    if (b->has_loose_bounds)
        flow_touch_memory(b, where, analysis_written_type_effects(type));
}

static void enter_type(flow_builder *b, zot_object *type)
{
    if (!b->knows_declarers)
        find_declarers(b);
    const zot_object *declarer = sty_map_get(&b->declarers, type);
    if (!declarer) {
        b->has_loose_bounds = true;
        flow_note_names(b, type);
    }
    if (!declarer || declarer == b->procedure)
        run_bounds(b, type);
}

void flow_visit_table(flow_builder *b, zot_object *table)
{
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table)) {
        if (pyg_is_register(symbol) ||
            (pyg_is_variable(symbol) && !pyg_variable_definition(symbol)))
            flow_variable_of(b, symbol)->is_local = zot_id(symbol) != 0;
        if (zot_id(symbol) == 0)
            flow_note_names(b, symbol);
        flow_visit_annotes(b, symbol);
    }
    ZOT_EACH_IN_LIST (type, pyg_table_types(table)) {
        if (zot_id(type) == 0 || (suif_is_group_type(type) && suif_type_has_variable_size(type)))
            flow_note_names(b, type);
        else if (has_variable_parts(type))
            enter_type(b, type);
    }
}

void flow_clean_up(flow_builder *b, zot_object *where)
{
    if (!b->has_cleanups || b->block == SUIF_NONE)
        return;
    if (!pyg_is_instruction(where))
        flow_begin_step(b, where);
    flow_touch_memory(b, where, SUIF_READS_MEMORY | SUIF_WRITES_MEMORY);
}

/* The variables of clauses are untracked, so all that their expressions do is to memory. */
static void evaluate_clauses(flow_builder *b, zot_object *directive)
{
    unsigned effects = 0;
    ZOT_EACH (part, directive, &pyg_instruction_class)
        effects |=
            SUIF_READS_MEMORY |
            (suif_own_effects(b->file_set, part) & SUIF_SIDE_EFFECTS ? SUIF_WRITES_MEMORY : 0);
    if (effects == 0 || b->block == SUIF_NONE)
        return;
    flow_begin_step(b, directive);
    flow_touch_memory(b, directive, effects);
}

void flow_visit_annotes(flow_builder *b, const zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object)) {
        if (zot_id(annote) == PYG_COMMENT || zot_id(annote) == SUIF_F_UNIT ||
            !pyg_has_property(b->file_set, annote, "affects_meaning"))
            continue;
        for (const analysis_dialect *const *each = analysis_dialects; *each; each++)
            (*each)->add_flow(b, annote);
        flow_note_names(b, annote);
        if (suif_omp_is_directive(annote))
            evaluate_clauses(b, annote);
    }
}

typedef struct naming {
    flow_builder *builder;
    bool takes_address;
} naming;

static void note_name(void *data, zot_object *target)
{
    const naming *by = data;
    if (pyg_is_variable(target) || pyg_is_register(target))
        flow_variable_of(by->builder, target)->has_escaped = true;
    if (by->takes_address)
        flow_take_address(by->builder, target);
    else if (pyg_is_label(target))
        flow_place_of(by->builder, target)->is_nonlocal = true;
}

void flow_note_names(flow_builder *b, const zot_object *root)
{
    ZOT_EACH (object, root, NULL) {
        zot_each_reference(object, note_name, &(naming){b, suif_is_load_address(object)});
        b->has_nested_indirect_jump |= suif_is_jump_indirect(object);
        for (const analysis_dialect *const *each = analysis_dialects; *each; each++)
            if ((*each)->addressed_variable)
                flow_take_address(b, (*each)->addressed_variable(object));
    }
}
