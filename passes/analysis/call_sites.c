/* One walk over a file set, for its procedures, its calls, and the addresses that are taken. */
#include "calls.h"

#include <analysis/dialect.h>
#include <analysis/fortran.h>
#include <suif/c_types.h>
#include <suif/shapes.h>
#include <zot/walk.h>

static uint32_t node_for(calls_survey *s, zot_object *symbol)
{
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&s->numbers, symbol, &is_new);
    if (is_new) {
        entry->number = s->nodes.count;
        STY_PUSH(&s->nodes, (calls_node){.symbol = symbol});
    }
    return (uint32_t)entry->number;
}

static calls_node *facts_of(calls_survey *s, zot_object *symbol)
{
    uint32_t node = node_for(s, symbol);
    return &s->nodes.items[node];
}

static void add_direct(calls_survey *s, zot_object *where, uint32_t caller, zot_object *callee)
{
    uint32_t node = node_for(s, callee);
    STY_PUSH(&s->sites, (calls_site){where, caller, node, NULL});
}

static const zot_object *pointee_of(const zot_object *address)
{
    return suif_bare_type(suif_type_element(pyg_instruction_type(address)));
}

static void note_address(calls_survey *s, const zot_object *address, zot_object *symbol)
{
    if (!pyg_is_procedure_symbol(symbol))
        return;
    calls_node *node = facts_of(s, symbol);
    node->is_taken = true;
    for (const zot_object *user = zot_owner(address);
         suif_is_convert(user) || suif_c_is_address_of(user); user = zot_owner(user))
        node->is_disguised |=
            !pointee_of(user) ||
            !suif_c_compatible(pointee_of(user), suif_bare_type(pyg_symbol_type(symbol)));
}

static void apply_attribute(calls_survey *s, zot_object *attribute, zot_object *subject)
{
    if (!pyg_is_procedure_symbol(subject))
        return;
    if (suif_is_attribute_named(attribute, "constructor") ||
        suif_is_attribute_named(attribute, "destructor"))
        facts_of(s, subject)->is_root = true;
    const zot_object *name = suif_c_attribute_arguments(attribute);
    bool resolves = suif_is_attribute_named(attribute, "ifunc");
    if (!suif_c_is_symbol_name(name) || !pyg_is_procedure_symbol(suif_c_symbol_name_symbol(name)) ||
        !(resolves || suif_is_attribute_named(attribute, "alias") ||
          suif_is_attribute_named(attribute, "weakref")))
        return;
    uint32_t caller = node_for(s, subject);
    s->nodes.items[caller].is_alias = true;
    add_direct(s, attribute, caller, suif_c_symbol_name_symbol(name));
    if (resolves)
        STY_PUSH(&s->sites, (calls_site){attribute, caller, SUIF_NONE,
                                         suif_bare_type(pyg_symbol_type(subject))});
}

static void note_attribute(calls_survey *s, zot_object *attribute, uint32_t caller)
{
    zot_object *owner = zot_owner(attribute), *name = suif_c_attribute_arguments(attribute);
    if (suif_is_attribute_named(attribute, "cleanup") && suif_c_is_symbol_name(name) &&
        pyg_is_procedure_symbol(suif_c_symbol_name_symbol(name))) {
        add_direct(s, attribute, caller, suif_c_symbol_name_symbol(name));
    } else if (suif_c_is_declaration(owner)) {
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(owner))
            apply_attribute(s, attribute, suif_c_declarator_subject(declarator));
    } else if (suif_c_is_declarator(owner)) {
        apply_attribute(s, attribute, suif_c_declarator_subject(owner));
    } else {
        apply_attribute(s, attribute,
                        pyg_is_definition(owner) ? pyg_definition_symbol(owner) : owner);
    }
}

typedef struct mention {
    calls_survey *survey;
    zot_object *where;
    uint32_t caller;
} mention;

static void note_mention(void *data, zot_object *target)
{
    const mention *by = data;
    if (!pyg_is_procedure_symbol(target))
        return;
    facts_of(by->survey, target)->is_taken = true;
    add_direct(by->survey, by->where, by->caller, target);
}

/* Returns the callee's address if that is only a name, which does not count as taken. */
static const zot_object *note_call(calls_survey *s, zot_object *call, uint32_t caller)
{
    const zot_object *address = suif_call_callee(call);
    zot_object *callee = analysis_named_procedure(address);
    if (callee)
        add_direct(s, call, caller, callee);
    else
        STY_PUSH(&s->sites, (calls_site){call, caller, SUIF_NONE,
                                         suif_f_is_call(call) ? NULL : pointee_of(address)});
    return callee ? address : NULL;
}

static void note_object(calls_survey *s, zot_object *object, uint32_t caller)
{
    switch (zot_id(object)) {
    case SUIF_LOAD_ADDRESS: note_address(s, object, suif_load_address_symbol(object)); break;
    case SUIF_C_FUNCTION_DESIGNATOR:
        note_address(s, object, suif_c_function_designator_symbol(object));
        break;
    case SUIF_F_ENTRY: {
        uint32_t entry = node_for(s, suif_f_entry_symbol(object));
        s->nodes.items[entry].is_alias = true;
        STY_PUSH(&s->sites, (calls_site){object, entry, caller, NULL});
        break;
    }
    case SUIF_C_ATTRIBUTE: note_attribute(s, object, caller); break;
    case 0:
        if (!pyg_is_definition(object) &&
            (!pyg_is_annote(object) ||
             pyg_has_property(zot_root(object), object, "affects_meaning")))
            zot_each_reference(object, note_mention, &(mention){s, object, caller});
        break;
    default: break;
    }
}

static void scan(calls_survey *s, zot_object *root, uint32_t caller)
{
    const zot_object *called_name = NULL;
    for (zot_object *object = zot_walk_next(root, NULL, root); object;) {
        bool is_skipped = object == called_name || analysis_is_unevaluated(object);
        if (suif_f_is_module(object) && suif_f_module_is_imported(object)) {
            is_skipped = true;
        } else if (pyg_is_procedure(object)) {
            scan(s, object, node_for(s, pyg_definition_symbol(object)));
            is_skipped = true;
        } else if (!is_skipped && suif_is_call(object)) {
            called_name = note_call(s, object, caller);
        } else if (!is_skipped) {
            note_object(s, object, caller);
        }
        object = (is_skipped ? zot_walk_skip : zot_walk_next)(root, NULL, object);
    }
}

calls_survey calls_take_survey(zot_object *file_set)
{
    calls_survey s = {0};
    STY_PUSH(&s.nodes, (calls_node){0});
    scan(&s, file_set, SUIF_OUTSIDE);
    return s;
}
