/* Actual arguments, and how they meet the dummies of an explicit interface: by place or keyword,
 * and then by type, kind and rank. The same rules pick a generic's specific procedure. */
#include "../modules/imports.h"
#include "typing.h"

static bool is_open(const fr_reader *r, const zot_object *definition)
{
    for (const fr_scope *scope = r->scope; scope; scope = scope->outer)
        if (scope->owner == definition)
            return true;
    return false;
}

/* An external's interface is explicit only within itself. */
static zot_object *declarer_of(const fr_reader *r, const zot_object *symbol)
{
    if (suif_f_is_interface_symbol(symbol))
        return suif_f_interface_symbol_body(symbol);
    if (!pyg_is_procedure_symbol(symbol))
        return NULL;
    if (!suif_f_is_external(symbol))
        return fm_interface_of(symbol);
    zot_object *definition = pyg_procedure_symbol_definition(symbol);
    return definition && is_open(r, definition) && pyg_definition_symbol(definition) == symbol
               ? definition
               : NULL;
}

fr_interface fr_interface_of(const fr_reader *r, zot_object *symbol)
{
    fr_interface interface = {.declarer = declarer_of(r, symbol), .callee = symbol};
    if (suif_f_is_interface_symbol(symbol))
        interface.callee = suif_f_interface_symbol_subject(symbol);
    bool is_entry = suif_f_is_entry(interface.declarer);
    const zot_object *unit =
        suif_f_unit_of(is_entry ? zot_owner(zot_owner(interface.declarer)) : interface.declarer);
    const zot_object *result = is_entry ? suif_f_entry_result(interface.declarer)
                               : unit   ? suif_f_unit_result(unit)
                                        : NULL;
    const zot_object *type = suif_bare_type(pyg_symbol_type(interface.callee));
    if (suif_is_pointer_type(type))
        type = suif_bare_type(suif_pointer_type_target(type));
    interface.result = result                        ? pyg_symbol_type(result)
                       : pyg_is_procedure_type(type) ? suif_type_result(type)
                                                     : NULL;
    interface.is_elemental = unit && suif_f_unit_is_elemental(unit);
    interface.is_pure = interface.is_elemental || (unit && suif_f_unit_is_pure(unit));
    return interface;
}

zot_object *fr_dummy_at(const fr_interface *interface, size_t place)
{
    return interface->declarer ? fm_dummy_at(interface->declarer, place) : NULL;
}

zot_object *fr_procedure_value(fr_reader *r, zot_object *callee)
{
    zot_object *type = callee ? pyg_symbol_type(callee) : NULL;
    if (!type)
        return NULL;
    return pyg_is_variable(callee)
               ? suif_make_read(callee)
               : suif_new_load_address(r->context, suif_pointer_to(r->file_set, type), callee);
}

/* The specific procedure that has its generic's name. */
static zot_object *namesake_of(fr_reader *r, const fs_node *name)
{
    zot_objects generics = {0};
    zot_object *found = NULL, *specific;
    fr_list_generics(r, fr_name_of(r, name), &generics);
    for (size_t i = 0; i < generics.count && !found; i++)
        for (size_t k = 0; (specific = suif_f_generic_specifics_at(generics.items[i], k)); k++)
            if (pyg_sto_name(specific) == pyg_sto_name(generics.items[i]))
                found = specific;
    STY_RELEASE(&generics);
    return found ? found
                 : fr_error(r, name->at, "the generic '%s' cannot be an argument",
                            fr_name_of(r, name));
}

/* An intrinsic has no symbol until it is declared or passed. */
static zot_object *intrinsic_symbol(fr_reader *r, const fs_node *name)
{
    zot_object *table = r->scope->unit->table;
    zot_object *symbol = pyg_lookup_in(table, name->text, &pyg_procedure_symbol_class);
    if (symbol)
        return symbol;
    symbol = zot_new(r->context, &pyg_procedure_symbol_class);
    pyg_sto_set_name(symbol, name->text);
    pyg_symbol_set_type(symbol, suif_procedure_of(r->file_set, NULL, NULL, 0, false));
    suif_f_attributes_set_is_intrinsic(suif_f_give_attributes(symbol), true);
    return pyg_enter(table, fr_placed(symbol, name));
}

static zot_object *read_named_actual(fr_reader *r, const fs_node *name)
{
    fr_meaning meaning = fr_meaning_of(r, name);
    zot_object *procedure = meaning.entity;
    switch (meaning.kind) {
    case FR_PROCEDURE: break;
    case FR_INTRINSIC: procedure = procedure ? procedure : intrinsic_symbol(r, name); break;
    case FR_GENERIC: procedure = namesake_of(r, name); break;
    default: return fr_placed(fr_named_value(r, name, meaning), name);
    }
    if (suif_f_is_interface_symbol(procedure))
        procedure = suif_f_interface_symbol_subject(procedure);
    return fr_placed(fr_procedure_value(r, procedure), name);
}

static zot_object *read_actual(fr_reader *r, const fs_node *node, const fr_invocation *call)
{
    if (node->kind == FS_NAME || node->kind == FS_HOLE)
        return read_named_actual(r, node);
    if (node->kind == FS_TRIPLET)
        return fr_error(r, node->at, "'%s' is not an array, so ':' cannot stand here", call->name);
    if (node->kind != FS_LABEL || call->is_function)
        return fr_undereferenced(r, node);
    zot_object *label = fr_label(r, node->number, node->at);
    return label ? fr_placed(suif_f_new_label_argument(r->context, fr_void_type(r), label), node)
                 : NULL;
}

bool fr_read_actuals(fr_reader *r, const fs_node *first, fr_invocation *call)
{
    size_t count = 0;
    for (const fs_node *node = first; node; node = node->next)
        count++;
    call->actuals = sty_alloc_zeroed(count + 1, sizeof *call->actuals);
    for (const fs_node *node = first; node; node = node->next) {
        bool has_keyword = node->kind == FS_KEYWORD;
        if (call->has_keywords && !has_keyword)
            return fr_error(r, node->at, "an argument after one with a keyword needs a keyword");
        call->has_keywords = has_keyword;
        zot_object *value = read_actual(r, has_keyword ? node->a : node, call);
        if (!value)
            return false;
        call->actuals[call->count] = (fr_actual){.value = value,
                                                 .keyword = has_keyword ? node->text : NULL,
                                                 .at = node->at,
                                                 .place = (uint32_t)call->count};
        call->count++;
    }
    return true;
}

typedef enum mismatch_kind { NO_MISMATCH, UNWANTED, REPEATED, MISSING, WRONG_TYPE } mismatch_kind;

typedef struct mismatch {
    mismatch_kind kind;
    const fr_actual *actual;
    const zot_object *dummy;
} mismatch;

static bool is_taken(const fr_invocation *call, size_t count, size_t place)
{
    if (!call->has_keywords)
        return place < count;
    for (size_t i = 0; i < count; i++)
        if (call->actuals[i].place == place)
            return true;
    return false;
}

static mismatch place_actuals(fr_invocation *call, const fr_interface *interface)
{
    const zot_object *dummy;
    for (size_t i = 0; i < call->count; i++) {
        fr_actual *actual = &call->actuals[i];
        size_t place = actual->keyword ? 0 : i;
        while ((dummy = fr_dummy_at(interface, place)) && actual->keyword &&
               pyg_sto_name(dummy) != actual->keyword)
            place++;
        if (!dummy || is_taken(call, i, place))
            return (mismatch){dummy ? REPEATED : UNWANTED, actual, dummy};
        actual->place = (uint32_t)place;
    }
    for (size_t place = 0; (dummy = fr_dummy_at(interface, place)); place++) {
        const zot_object *attributes = suif_f_attributes_of(dummy);
        if (!is_taken(call, call->count, place) &&
            !(attributes && suif_f_attributes_is_optional(attributes)))
            return (mismatch){MISSING, NULL, dummy};
    }
    return (mismatch){0};
}

static const zot_object *procedure_type_behind(const zot_object *type)
{
    const zot_object *target = suif_bare_type(suif_type_element(type));
    return pyg_is_procedure_type(target) ? target : NULL;
}

/* How closely an argument must agree with its dummy. Outside a generic, an element may stand for
 * the array that starts there, and an array may have another rank. */
typedef enum strictness { AS_SPECIFIC, SAME_RANK, AS_ELEMENTAL } strictness;

static bool procedures_agree(const zot_object *wanted, const zot_object *given, strictness rule)
{
    if (!wanted || !given)
        return false;
    wanted = suif_type_result(wanted);
    given = suif_type_result(given);
    return rule == AS_SPECIFIC || !wanted || !given || fr_same_type_and_kind(wanted, given);
}

static bool agrees(const zot_object *value, const zot_object *dummy, strictness rule,
                   bool is_elemental)
{
    const zot_object *wanted = pyg_symbol_type(dummy), *given = pyg_instruction_type(value);
    if (!wanted)
        return rule == AS_SPECIFIC;
    if (pyg_is_void_type(wanted) || suif_f_is_label_argument(value))
        return pyg_is_void_type(wanted) && suif_f_is_label_argument(value);
    /* A dummy may prove to be a procedure only when its own unit is read. */
    if (procedure_type_behind(given) && !procedure_type_behind(wanted))
        return rule == AS_SPECIFIC && suif_f_rank_of(wanted) == 0;
    if (procedure_type_behind(wanted))
        return procedures_agree(procedure_type_behind(wanted), procedure_type_behind(given), rule);
    if ((fr_is_null(value) && fr_category(value) == SUIF_F_NO_CATEGORY) ||
        (rule == AS_SPECIFIC && fr_is_hollerith(value)))
        return true;
    if (!fr_same_type_and_kind(wanted, given))
        return false;
    if (rule == SAME_RANK)
        return suif_f_rank_of(wanted) == suif_f_rank_of(given);
    return is_elemental || suif_f_rank_of(wanted) > 0 || suif_f_rank_of(given) == 0;
}

static mismatch find_mismatch(fr_invocation *call, const fr_interface *interface, strictness rule)
{
    mismatch found = place_actuals(call, interface);
    for (size_t i = 0; i < call->count && !found.kind; i++) {
        const zot_object *dummy = fr_dummy_at(interface, call->actuals[i].place);
        if (!agrees(call->actuals[i].value, dummy, rule, interface->is_elemental))
            found = (mismatch){WRONG_TYPE, &call->actuals[i], dummy};
    }
    return found;
}

bool fr_match_actuals(fr_reader *r, fr_invocation *call, const fr_interface *interface)
{
    mismatch found = find_mismatch(call, interface, AS_SPECIFIC);
    const char *dummy = found.dummy ? pyg_sto_name(found.dummy) : "";
    switch (found.kind) {
    case NO_MISMATCH: return true;
    case UNWANTED:
        return found.actual->keyword
                   ? fr_error(r, found.actual->at, "'%s' has no argument '%s'", call->name,
                              found.actual->keyword)
                   : fr_error(r, found.actual->at, "too many arguments for '%s'", call->name);
    case REPEATED:
        return fr_error(r, found.actual->at, "the argument '%s' of '%s' is given twice", dummy,
                        call->name);
    case MISSING:
        return fr_error(r, call->node->at, "the argument '%s' of '%s' is missing", dummy,
                        call->name);
    default:
        return fr_error(r, found.actual->at, "the argument '%s' of '%s' is %s, but is given %s",
                        dummy, call->name, fr_describe_type(r, pyg_symbol_type(found.dummy)),
                        fr_describe(r, found.actual->value));
    }
}

static bool find_specific(fr_reader *r, fr_invocation *call, const zot_object *generic,
                          strictness rule, fr_interface *interface)
{
    zot_object *specific;
    for (size_t i = 0; (specific = suif_f_generic_specifics_at(generic, i)); i++) {
        *interface = fr_interface_of(r, specific);
        if (interface->declarer && (interface->result != NULL) == call->is_function &&
            (rule != AS_ELEMENTAL || interface->is_elemental) &&
            !find_mismatch(call, interface, rule).kind)
            return true;
    }
    return false;
}

zot_object *fr_resolve_generic(fr_reader *r, fr_invocation *call, fr_interface *interface)
{
    zot_objects generics = {0};
    zot_object *found = NULL;
    fr_list_generics(r, call->name, &generics);
    for (strictness rule = SAME_RANK; rule <= AS_ELEMENTAL; rule++)
        for (size_t i = 0; i < generics.count && !found; i++)
            if (find_specific(r, call, generics.items[i], rule, interface))
                found = generics.items[i];
    STY_RELEASE(&generics);
    return found;
}
