/* The constraints of the C dialect: its lvalues, and its ways to reach past the language. */
#include "builder.h"

#include <analysis/dialect.h>
#include <ctype.h>
#include <suif/c_classes.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/walk.h>

static pt_place locate(pt_builder *b, const zot_object *lvalue);

/* The member that an array is, or is a row of; or NULL. */
static const zot_object *field_around(const zot_object *array)
{
    while (suif_c_is_subscript(array) && suif_c_is_decay(suif_c_subscript_base(array)))
        array = suif_c_decay_operand(suif_c_subscript_base(array));
    return suif_c_is_member(array) ? suif_c_member_field(array) : NULL;
}

static pt_place locate_element(pt_builder *b, const zot_object *subscript)
{
    const zot_object *base = suif_c_subscript_base(subscript);
    pt_node index = pt_visit(b, suif_c_subscript_index(subscript));
    if (analysis_c_whole(subscript))
        return locate(b, base);
    pt_place place = {.address = pt_visit(b, base), .type = pyg_instruction_type(subscript)};
    const zot_object *array = suif_c_is_decay(base) ? suif_c_decay_operand(base) : NULL;
    if (place.address == PT_NOTHING)
        place.address = pt_mix(b, index, pt_address_of_object(b, PT_OUTSIDE));
    else if (array)
        place.address =
            pt_element_address(b, place.address, pyg_instruction_type(array), field_around(array));
    else
        place.address = pt_moved(b, place.address, pyg_instruction_type(base));
    return place;
}

static pt_place locate_member(pt_builder *b, const zot_object *member)
{
    const zot_object *base = suif_c_member_base(member);
    pt_place group =
        suif_c_member_is_arrow(member) ? (pt_place){.address = pt_visit(b, base)} : locate(b, base);
    if (group.variable)
        return group;
    return (pt_place){.address = pt_field_address(b, group.address, suif_c_member_field(member)),
                      .type = pyg_instruction_type(member)};
}

static pt_place hold(pt_builder *b, const zot_object *instruction, pt_node value)
{
    pt_place place = {.address = pt_address_of_new(b, PT_AUTOMATIC, instruction),
                      .type = pyg_instruction_type(instruction)};
    pt_store(b, place.address, -1, value);
    return place;
}

static pt_place find_place(pt_builder *b, const zot_object *lvalue)
{
    const zot_object *type = pyg_instruction_type(lvalue);
    switch (zot_id(lvalue)) {
    case SUIF_LOAD_VARIABLE: return pt_place_of_variable(b, suif_load_variable_symbol(lvalue));
    case SUIF_LOAD: return (pt_place){NULL, pt_visit(b, suif_load_address(lvalue)), type};
    case SUIF_C_MEMBER: return locate_member(b, lvalue);
    case SUIF_C_SUBSCRIPT: return locate_element(b, lvalue);
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART: return locate(b, suif_unary_operand(lvalue));
    case SUIF_C_STRING: return (pt_place){.address = pt_address_of_object(b, PT_STRINGS)};
    case SUIF_C_FUNCTION_DESIGNATOR:
        return (pt_place){.address =
                              pt_address_of_symbol(b, suif_c_function_designator_symbol(lvalue))};
    case SUIF_C_COMPOUND_LITERAL: return hold(b, lvalue, pt_visit_parts(b, lvalue));
    default: return hold(b, lvalue, pt_visit(b, lvalue));
    }
}

/* A value that is no lvalue is put in an object of its own. */
static pt_place locate(pt_builder *b, const zot_object *lvalue)
{
    const zot_object *chosen = analysis_c_chosen(lvalue);
    pt_place place = find_place(b, chosen);
    pt_note_access(b, chosen, place);
    if (chosen != lvalue)
        pt_note_access(b, lvalue, place);
    return place;
}

/* The flow has the read of a tracked variable's part at the variable's name. */
static pt_node read_lvalue(pt_builder *b, const zot_object *lvalue)
{
    pt_place place = locate(b, lvalue);
    while (place.variable && analysis_c_whole(lvalue))
        lvalue = analysis_c_chosen(analysis_c_whole(lvalue));
    return pt_read(b, lvalue, place);
}

static bool is_plain_lvalue(const zot_object *code)
{
    bool is_in_memory =
        zot_id(code) == SUIF_LOAD || zot_id(code) == SUIF_C_MEMBER ||
        zot_id(code) == SUIF_C_SUBSCRIPT ||
        (zot_id(code) == SUIF_LOAD_VARIABLE && pyg_is_variable(suif_load_variable_symbol(code)));
    return is_in_memory && pyg_instruction_destinations_count(code) == 0;
}

static pt_node copy_group(pt_builder *b, const zot_object *where, pt_place to,
                          const zot_object *operand)
{
    pt_place from = locate(b, operand);
    pt_node value = pt_read(b, operand, from);
    pt_write(b, where, to, from.variable ? value : PT_NOTHING);
    pt_copy_between(b, to.address, from.address, to.type);
    return value;
}

static pt_node assign(pt_builder *b, const zot_object *where, const zot_object *target,
                      const zot_object *operand)
{
    const zot_object *type = pyg_instruction_type(target);
    pt_place place = locate(b, target);
    pt_note_access(b, where, place);
    if (!place.variable && suif_is_group_type(suif_bare_type(type)) && is_plain_lvalue(operand))
        return copy_group(b, where, place, operand);
    pt_node value = pt_visit(b, operand), old = PT_NOTHING;
    if (zot_id(where) != SUIF_C_ASSIGN) {
        old = pt_read(b, where, place);
        value = suif_is_pointer_type(suif_bare_type(type)) ? pt_moved(b, old, type)
                                                           : pt_mix(b, old, value);
    }
    pt_write(b, where, place, value);
    return zot_id(where) == SUIF_C_INCREMENT && suif_c_increment_is_postfix(where) ? old : value;
}

/* Assembly may name any static symbol. */
static void expose_words(pt_builder *b, const zot_object *where, const char *text)
{
    sty_ion word = {0};
    for (const char *at = text;; at++) {
        if (isalnum((unsigned char)*at) || *at == '_' || (unsigned char)*at > 127) {
            sty_put_char(&word, *at);
            continue;
        }
        const zot_object *symbol =
            word.size ? pyg_lookup(where, sty_ion_text(&word), &pyg_symbol_class) : NULL;
        if (pyg_is_variable(symbol) || pyg_is_procedure_symbol(symbol))
            pt_static(b->program, symbol)->is_exposed = true;
        word.size = 0;
        if (!*at)
            break;
    }
    sty_ion_release(&word);
}

static void visit_declarator(pt_builder *b, const zot_object *declarator)
{
    const zot_object *subject = suif_c_declarator_subject(declarator);
    const zot_object *initializer = suif_c_declarator_initializer(declarator);
    const char *asm_name = suif_c_declarator_asm_name(declarator);
    if (asm_name && !suif_c_declaration_is_system(zot_owner(declarator))) {
        pt_static(b->program, subject)->is_foreign = true;
        b->program->has_renamed_symbols = true;
        expose_words(b, declarator, asm_name);
        if (b->flow && pyg_is_variable(subject))
            pt_escape(b, pt_address_of_symbol(b, subject));
    }
    if (!pyg_is_variable(subject))
        return;
    /* Only a declaration shows that lowering has not moved the variable out of an inner block. */
    pt_trust_restrict(b, subject);
    if (!initializer)
        return;
    pt_place place = pt_place_of_variable(b, subject);
    pt_note_access(b, declarator, place);
    pt_write(b, declarator, place, place.variable ? pt_visit(b, initializer) : PT_NOTHING);
    if (!place.variable)
        pt_initialize(b, place.address, initializer);
}

static void visit_asm(pt_builder *b, const zot_object *statement)
{
    pt_node given = PT_NOTHING, outside = pt_address_of_object(b, PT_OUTSIDE);
    expose_words(b, statement, suif_c_asm_text(statement));
    ZOT_EACH_IN_LIST (output, suif_c_asm_outputs(statement)) {
        pt_place place = locate(b, suif_c_asm_operand_value(output));
        pt_escape(b, place.address);
        pt_escape(b, pt_read(b, statement, place));
        pt_write_anytime(b, statement, place, outside);
    }
    ZOT_EACH_IN_LIST (input, suif_c_asm_inputs(statement)) {
        const zot_object *operand = suif_c_asm_operand_value(input);
        given = pt_join(b, given, pt_visit(b, operand));
        const pt_fact *in_memory = sty_map_get(&b->program->accesses, operand);
        if (in_memory)
            pt_escape(b, in_memory->address);
    }
    pt_add_opaque(b, statement, given, SUIF_IS_VOLATILE);
}

/* A list is an array on some targets and a scalar on others, so an argument may be it or point to
 * it. */
static pt_node visit_list_builtin(pt_builder *b, const zot_object *builtin)
{
    bool has_two = strstr(suif_c_builtin_name(builtin), "copy");
    pt_node lists = PT_NOTHING;
    ZOT_EACH_IN_LIST (argument, suif_c_builtin_arguments(builtin)) {
        lists = pt_join(b, lists, pt_visit(b, argument));
        const pt_fact *in_memory = sty_map_get(&b->program->accesses, argument);
        if (in_memory)
            lists = pt_join(b, lists, in_memory->address);
        if (!has_two)
            break;
    }
    return pt_add_list_use(b, builtin, lists);
}

static pt_node visit_builtin(pt_builder *b, const zot_object *builtin)
{
    const char *name = suif_c_builtin_name(builtin);
    if (analysis_class_effects(b->program->file_set, builtin) == 0) {
        pt_node value = pt_visit_parts(b, builtin);
        pt_note_site(b, builtin, b->procedure->effects.count);
        return value;
    }
    if (strstr(name, "_va_"))
        return visit_list_builtin(b, builtin);
    const pt_routine *routine = pt_builtin_routine(name);
    if (routine)
        return pt_add_routine(b, builtin, routine, suif_c_builtin_arguments(builtin));
    return pt_add_opaque(b, builtin, pt_visit_parts(b, builtin), SUIF_IS_UNKNOWN);
}

static bool is_one_of(const zot_object *attribute, const char *const *names)
{
    while (*names && !suif_is_attribute_named(attribute, *names))
        names++;
    return *names;
}

static void apply_attribute(pt_builder *b, const zot_object *attribute, const zot_object *subject)
{
    static const char *const renaming[] = {"alias", "weakref", "ifunc", "weak", NULL};
    static const char *const exposing[] = {"constructor", "destructor", "used",
                                           "section",     "interrupt",  NULL};
    if (!pyg_is_variable(subject) && !pyg_is_procedure_symbol(subject))
        return;
    const zot_object *argument = suif_c_attribute_arguments(attribute);
    const zot_object *named =
        suif_c_is_symbol_name(argument) ? suif_c_symbol_name_symbol(argument) : NULL;
    if (named && suif_is_attribute_named(attribute, "cleanup")) {
        pt_add_implied_call(b, attribute, named, pt_address_of_symbol(b, subject));
    } else if (is_one_of(attribute, renaming)) {
        pt_static(b->program, subject)->is_foreign = true;
        if (named)
            pt_static(b->program, named)->is_exposed = true;
        else if (suif_c_is_string(argument))
            expose_words(b, attribute, suif_c_string_value(argument));
    } else if (is_one_of(attribute, exposing)) {
        pt_static(b->program, subject)->is_exposed = true;
    }
}

static void visit_attribute(pt_builder *b, const zot_object *attribute)
{
    const zot_object *owner = zot_owner(attribute);
    size_t first_effect = b->procedure->effects.count;
    if (suif_c_is_declaration(owner)) {
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(owner))
            apply_attribute(b, attribute, suif_c_declarator_subject(declarator));
    } else if (suif_c_is_declarator(owner)) {
        apply_attribute(b, attribute, suif_c_declarator_subject(owner));
    } else {
        apply_attribute(b, attribute,
                        pyg_is_definition(owner) ? pyg_definition_symbol(owner) : owner);
    }
    if (suif_is_attribute_named(attribute, "cleanup"))
        pt_note_site(b, attribute, first_effect);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void visit_pragma(pt_builder *b, const zot_object *pragma)
{
    const char *text = pyg_pragma_text(pragma);
    bool is_parallel = starts_with(text, "omp") || starts_with(text, "acc");
    bool renames = starts_with(text, "weak") || starts_with(text, "redefine_extname");
    if (is_parallel)
        pt_add_effect(b, zot_owner(pragma), PT_BEHAVES, SUIF_KNOWS_THREAD);
    if (renames) {
        b->program->has_renamed_symbols = true;
        expose_words(b, pragma, text);
    }
    ZOT_EACH_IN_LIST (name, suif_c_is_pragma(pragma) ? suif_c_pragma_names(pragma) : NULL) {
        const zot_object *subject = suif_c_pragma_name_subject(name);
        if (renames)
            pt_static(b->program, subject)->is_foreign = true;
        else if (is_parallel && strstr(text, "threadprivate"))
            pt_static(b->program, subject)->is_per_thread = true;
    }
}

static bool add_expression(pt_builder *b, const zot_object *code, pt_node *value)
{
    switch (zot_id(code)) {
    case SUIF_C_ASSIGN:
        *value = assign(b, code, suif_c_assign_target(code), suif_c_assign_value(code));
        break;
    case SUIF_C_COMPOUND_ASSIGN:
        *value = assign(b, code, suif_c_compound_assign_target(code),
                        suif_c_compound_assign_value(code));
        break;
    case SUIF_C_INCREMENT: *value = assign(b, code, suif_c_increment_target(code), NULL); break;
    case SUIF_C_ADDRESS_OF: *value = locate(b, suif_c_address_of_operand(code)).address; break;
    case SUIF_C_DECAY: *value = locate(b, suif_c_decay_operand(code)).address; break;
    case SUIF_C_FUNCTION_DESIGNATOR: *value = locate(b, code).address; break;
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT:
    case SUIF_C_COMPOUND_LITERAL: *value = read_lvalue(b, code); break;
    case SUIF_C_COMMA:
        pt_visit(b, suif_c_comma_left(code));
        *value = pt_visit(b, suif_c_comma_right(code));
        break;
    case SUIF_C_BUILTIN: *value = visit_builtin(b, code); break;
    default: return false;
    }
    return true;
}

static bool add(pt_builder *b, const zot_object *code, pt_node *value)
{
    switch (zot_id(code)) {
    case SUIF_C_DECLARATOR: visit_declarator(b, code); return true;
    case SUIF_C_ASM: visit_asm(b, code); return true;
    case SUIF_C_ATTRIBUTE: visit_attribute(b, code); return true;
    case PYG_PRAGMA: visit_pragma(b, code); return true;
    default: return add_expression(b, code, value);
    }
}

static const char *text_at(const zot_object *pointer)
{
    while (suif_is_convert(pointer))
        pointer = suif_unary_operand(pointer);
    const zot_object *array = suif_c_is_decay(pointer) ? suif_c_decay_operand(pointer) : NULL;
    return suif_c_is_string(array) ? suif_c_string_value(array) : NULL;
}

const pt_dialect pt_c = {.add = add, .initialize = pt_c_initialize, .text_at = text_at};
