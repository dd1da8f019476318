/* From the facts gathered about a name to its symbol. */
#include "entities.h"

#include <zot/walk.h>

void fr_push_link(fr_reader *r, fr_link **list, void *item)
{
    fr_link *link = sty_pool_alloc(r->pool, sizeof *link);
    *link = (fr_link){item, *list};
    *list = link;
}

fr_entity *fr_new_entity(fr_reader *r, sty_map *map, const fs_node *name, fr_meaning_kind kind)
{
    fr_unit *unit = fr_unit_at(r);
    fr_entity *entity = sty_pool_alloc(r->pool, sizeof *entity);
    *entity = (fr_entity){
        .name = name->text, .mention = name, .unit = unit, .kind = kind, .ring = entity};
    sty_map_put(map, name->text, entity);
    *unit->tail = entity;
    unit->tail = &entity->next;
    return entity;
}

fr_entity *fr_declare(fr_reader *r, const fs_node *name)
{
    fr_scope *scope = r->scope->unit;
    if (!name->text)
        return fr_error(r, name->at, "a hole cannot be declared");
    fr_entity *entity = sty_map_get(&scope->entities, name->text);
    if (entity)
        return entity;
    for (const fm_binding *it = sty_map_get(&scope->imports, name->text); it; it = it->next)
        if (!suif_f_is_generic(it->entity))
            return fr_error(r, name->at, "'%s' comes from a module, so it cannot be declared here",
                            name->text);
    return fr_new_entity(r, &scope->entities, name, FR_UNDECIDED);
}

bool fr_decide(fr_reader *r, fr_entity *entity, fr_meaning_kind kind, sty_position at)
{
    static const char *const words[] = {
        [FR_VARIABLE] = "a variable",   [FR_CONSTANT] = "a named constant",
        [FR_PROCEDURE] = "a procedure", [FR_INTRINSIC] = "an intrinsic",
        [FR_GENERIC] = "a generic",     [FR_TYPE] = "a derived type",
        [FR_NAMELIST] = "a namelist"};
    if (entity->kind == kind || entity->kind == FR_FAULTY)
        return entity->kind == kind;
    bool suits_dummy = kind == FR_VARIABLE || kind == FR_PROCEDURE;
    if (entity->kind != FR_UNDECIDED || (entity->is_dummy && !suits_dummy))
        return fr_error(r, at, "'%s' is %s, so it cannot be %s", entity->name,
                        entity->kind == FR_UNDECIDED ? "a dummy argument" : words[entity->kind],
                        words[kind]);
    entity->kind = kind;
    if (entity->progress == FR_COMPLETE)
        entity->progress = FR_GATHERED;
    return true;
}

zot_object *fr_enter(zot_object *table, zot_object *sto, const fs_node *name)
{
    pyg_sto_set_name_interned(sto, name->text);
    if (name->spelling)
        suif_f_attributes_set_spelling(suif_f_give_attributes(sto), name->spelling);
    return pyg_enter(table, fr_placed(sto, name));
}

static void give_attributes(fr_reader *r, const fr_entity *entity)
{
    uint32_t set = entity->attributes;
    suif_f_attributes_intent_kind intent =
        set & FR_ATTRIBUTE(INTENT_IN)      ? SUIF_F_ATTRIBUTES_INTENT_IN
        : set & FR_ATTRIBUTE(INTENT_OUT)   ? SUIF_F_ATTRIBUTES_INTENT_OUT
        : set & FR_ATTRIBUTE(INTENT_INOUT) ? SUIF_F_ATTRIBUTES_INTENT_INOUT
                                           : SUIF_F_ATTRIBUTES_INTENT_UNSPECIFIED;
    bool is_optional = set & FR_ATTRIBUTE(OPTIONAL), is_target = set & FR_ATTRIBUTE(TARGET);
    if (!entity->is_dummy && (intent || is_optional)) {
        fr_error(r, entity->mention->at, "'%s' is not a dummy argument, so it cannot %s",
                 entity->name, intent ? "have an INTENT" : "be OPTIONAL");
    } else if (intent || is_optional || is_target) {
        zot_object *attributes = suif_f_give_attributes(entity->symbol);
        suif_f_attributes_set_intent(attributes, intent);
        suif_f_attributes_set_is_optional(attributes, is_optional);
        suif_f_attributes_set_is_target(attributes, is_target);
    }
}

static void note_origin(const fr_entity *entity)
{
    if (!entity->specifier)
        pyg_sto_set_origin(entity->symbol, PYG_STO_ORIGIN_IMPLICIT);
}

/* A variable or a constant, or a dummy that may yet turn out to be a procedure. */
static void complete_data(fr_reader *r, fr_entity *entity)
{
    if (entity->symbol) {
        pyg_symbol_set_type(entity->symbol, entity->type);
    } else {
        zot_object *symbol = entity->kind == FR_CONSTANT
                                 ? suif_f_new_constant_symbol(r->context, entity->type)
                                 : pyg_new_variable(r->context, entity->type);
        entity->symbol = fr_enter(r->scope->table, symbol, entity->mention);
    }
    note_origin(entity);
    give_attributes(r, entity);
}

static void complete_procedure(fr_reader *r, fr_entity *entity)
{
    if (entity->definer) {
        fr_complete_header(r, entity->definer);
        entity->type = entity->result ? fr_plain_type(r, entity->result->type) : NULL;
    }
    if (entity->is_dummy) {
        pyg_symbol_set_type(entity->symbol,
                            suif_pointer_to(r->file_set, fr_procedure_type(r, entity->type)));
        note_origin(entity);
        give_attributes(r, entity);
        return;
    }
    if (!entity->symbol)
        entity->symbol = fr_external(r, entity->mention);
    bool is_open = suif_f_is_external(entity->symbol) &&
                   !pyg_procedure_symbol_definition(entity->symbol) &&
                   !suif_type_result(pyg_symbol_type(entity->symbol));
    if (is_open && entity->type && suif_f_category_of(entity->type) != SUIF_F_DERIVED)
        pyg_symbol_set_type(entity->symbol, fr_procedure_type(r, entity->type));
}

/* One that is only called needs no symbol. */
static void complete_intrinsic(fr_reader *r, fr_entity *entity)
{
    if (!entity->specifier && !entity->attributes)
        return;
    if (!fr_is_intrinsic(entity->name) && !fr_refuse_later_intrinsic(r, entity->mention))
        fr_error(r, entity->mention->at, "there is no intrinsic named '%s'", entity->name);
    entity->symbol = fr_enter(
        r->scope->table, pyg_new_procedure_symbol(r->context, fr_procedure_type(r, entity->type)),
        entity->mention);
    suif_f_attributes_set_is_intrinsic(suif_f_give_attributes(entity->symbol), true);
}

/* Alone, VOLATILE declares no local: it qualifies the host's variable within this unit. */
static bool qualifies_host_variable(fr_reader *r, const fr_entity *entity)
{
    fr_scope *scope = r->scope;
    if (entity->attributes != FR_ATTRIBUTE(VOLATILE) || entity->specifier || entity->shape ||
        entity->is_dummy || entity->is_result || entity->is_in_common || !scope->outer)
        return false;
    const fm_binding *imported;
    r->scope = scope->outer;
    bool is_known = fr_find_specific(r, entity->name, &imported) || imported;
    r->scope = scope;
    return is_known;
}

/* False if it lacks a type that it needs. */
static bool find_type(fr_reader *r, fr_entity *entity)
{
    bool is_data = entity->kind == FR_VARIABLE || entity->kind == FR_CONSTANT;
    if (!entity->specifier && !is_data && entity->kind != FR_UNDECIDED) {
        entity->type = NULL;
        return true;
    }
    if (qualifies_host_variable(r, entity))
        return fr_refuse_later(r, entity->mention->at, "VOLATILE for a variable of the host",
                               "2003");
    size_t errors = r->error_count;
    if (!entity->type)
        entity->type = fr_declared_type(r, entity);
    if (!entity->type && is_data && !entity->specifier && r->error_count == errors)
        fr_report_untyped(r, entity->mention);
    return entity->type || (!is_data && !entity->specifier);
}

static void complete_by_kind(fr_reader *r, fr_entity *entity)
{
    switch (entity->kind) {
    case FR_UNDECIDED:
        if (entity->is_dummy && entity->type)
            complete_data(r, entity);
        break;
    case FR_VARIABLE:
    case FR_CONSTANT: complete_data(r, entity); break;
    case FR_PROCEDURE: complete_procedure(r, entity); break;
    case FR_INTRINSIC: complete_intrinsic(r, entity); break;
    case FR_TYPE: fr_complete_derived_type(r, entity); break;
    case FR_GENERIC:
        for (const fr_link *link = entity->specifics; link; link = link->next)
            fr_complete(r, link->item);
        break;
    default: break;
    }
}

void fr_complete(fr_reader *r, fr_entity *entity)
{
    if (entity->progress != FR_GATHERED)
        return;
    fr_scope *scope = r->scope;
    r->scope = &entity->unit->scope;
    entity->progress = FR_COMPLETING;
    if (entity->kind != FR_FAULTY && !find_type(r, entity)) {
        entity->kind = FR_FAULTY;
        r->has_failed = true;
    }
    complete_by_kind(r, entity);
    entity->progress = FR_COMPLETE;
    if (entity->kind == FR_CONSTANT)
        fr_read_value(r, entity);
    r->scope = scope;
}

/* What keeps an instruction from being part of a constant, or NULL. */
static const zot_object *obstacle_in(const zot_object *instruction)
{
    for (const zot_object *it = zot_owner(instruction); it; it = zot_owner(it))
        if (suif_f_is_intrinsic(it) &&
            suif_f_intrinsic_category(it) == SUIF_F_INTRINSIC_CATEGORY_INQUIRY)
            return NULL;
    if (suif_f_is_named_constant(instruction)) {
        const zot_object *symbol = suif_f_named_constant_symbol(instruction);
        return suif_f_constant_symbol_value(symbol) ? NULL : symbol;
    }
    if (!suif_is_load_variable(instruction))
        return NULL;
    const zot_object *symbol = suif_load_variable_symbol(instruction);
    bool is_mold = suif_f_is_intrinsic(zot_owner(instruction)) &&
                   suif_f_is_pointer_type(pyg_symbol_type(symbol));
    return is_mold || suif_f_is_implied_do(zot_owner(zot_owner(symbol))) ? NULL : symbol;
}

static bool is_number(suif_f_category category)
{
    return category != SUIF_F_CHARACTER && category != SUIF_F_DERIVED;
}

static bool check_value(fr_reader *r, const fr_entity *entity, zot_object *value)
{
    sty_position at = entity->value->at;
    ZOT_EACH (part, value, &pyg_instruction_class) {
        const zot_object *obstacle = obstacle_in(part);
        if (obstacle)
            return fr_error(r, at, "the value of '%s' must be constant, but '%s' %s", entity->name,
                            pyg_sto_name(obstacle),
                            pyg_is_variable(obstacle) ? "is a variable" : "has no value yet");
    }
    const zot_object *type = pyg_instruction_type(value);
    if (suif_f_is_pointer_type(entity->type))
        return true;
    suif_f_category wanted = suif_f_category_of(entity->type), given = suif_f_category_of(type);
    bool is_hollerith =
        suif_f_is_string(value) && suif_f_string_form(value) == SUIF_F_STRING_FORM_HOLLERITH;
    if (wanted != given && !is_hollerith && !(is_number(wanted) && is_number(given)))
        return fr_error(r, at, "this value does not have the type of '%s'", entity->name);
    if (suif_f_rank_of(type) && suif_f_rank_of(type) != suif_f_rank_of(entity->type))
        return fr_error(r, at, "this value does not have the rank of '%s'", entity->name);
    return true;
}

/* A constant of assumed length has that of its value. */
static void take_length(fr_reader *r, fr_entity *entity, const zot_object *value)
{
    const zot_object *own = suif_bare_type(entity->type);
    const zot_object *given = suif_bare_type(pyg_instruction_type(value));
    if (suif_f_is_character_type(own) && suif_f_is_character_type(given) &&
        suif_f_character_type_length(own) < 0 && !suif_f_character_type_length_expression(own)) {
        entity->type = suif_f_character(r->file_set, suif_f_character_type_length(given));
        pyg_symbol_set_type(entity->symbol, entity->type);
    }
}

void fr_read_value(fr_reader *r, fr_entity *entity)
{
    zot_object *value = entity->value ? fr_undereferenced(r, entity->value) : NULL;
    if (value && suif_f_is_pointer_type(entity->type) && !suif_f_is_intrinsic(value)) {
        zot_discard(value);
        value = fr_refuse_later(r, entity->value->at, "an initial target of a pointer", "2008");
    }
    if (!value || !check_value(r, entity, value)) {
        if (!entity->value)
            fr_error(r, entity->mention->at, "the constant '%s' needs a value", entity->name);
        zot_discard(value);
        entity->kind = FR_FAULTY;
        r->has_failed = true;
        return;
    }
    if (suif_type_is_arithmetic(entity->type) &&
        suif_type_is_arithmetic(pyg_instruction_type(value)))
        value = fr_convert(r, value, entity->type);
    if (!value)
        return;
    if (entity->kind == FR_CONSTANT) {
        take_length(r, entity, value);
        suif_f_constant_symbol_set_value(entity->symbol, value);
    } else {
        suif_f_attributes_set_initializer(suif_f_give_attributes(entity->symbol), value);
    }
}

void fr_finish_entities(fr_reader *r)
{
    fr_unit *unit = fr_unit_at(r);
    for (fr_entity *entity = unit->entities; entity; entity = entity->next) {
        if (entity->kind == FR_UNDECIDED)
            fr_decide(r, entity, FR_VARIABLE, entity->mention->at);
        fr_complete(r, entity);
        bool has_result = entity->kind == FR_PROCEDURE || entity->kind == FR_INTRINSIC;
        for (const fr_link *link = entity->declarators; link && entity->symbol; link = link->next) {
            suif_f_declarator_set_subject(link->item, entity->symbol);
            if (has_result && entity->specifier)
                suif_f_declarator_set_type(link->item, entity->type);
        }
    }
    if (!unit->is_interface)
        fr_define_statics(r);
}
