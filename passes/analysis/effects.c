/* Effects. Standard classes are answered by a switch, as their properties are fixed and this is
 * asked of every instruction. A dialect answers for its own, and properties for all others. */
#include <analysis/dialect.h>
#include <ctype.h>
#include <suif/openmp.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/walk.h>

enum {
    ANY_MEMORY = SUIF_READS_MEMORY | SUIF_WRITES_MEMORY | SUIF_MAY_TRAP,
    UNPROMISED = ANY_MEMORY | SUIF_IS_OBSERVED
};

const analysis_dialect *const analysis_dialects[] = {&analysis_c, &analysis_fortran, NULL};

static bool has_observed_field(const zot_object *group)
{
    const zot_object *previous = NULL;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group))) {
        if (pyg_symbol_type(field) != previous && analysis_is_observed(pyg_symbol_type(field)))
            return true;
        previous = pyg_symbol_type(field);
    }
    return false;
}

bool analysis_is_observed(const zot_object *type)
{
    while (type) {
        switch (zot_id(type)) {
        case PYG_QUALIFIED_TYPE:
            if (pyg_qualified_type_is_volatile(type) || pyg_qualified_type_is_atomic(type))
                return true;
            type = pyg_qualified_type_base(type);
            break;
        case SUIF_NAMED_TYPE: type = suif_named_type_base(type); break;
        case SUIF_ARRAY_TYPE: type = suif_array_type_element(type); break;
        case SUIF_GROUP_TYPE: return has_observed_field(type);
        default: return false;
        }
    }
    return false;
}

static unsigned if_observed(const zot_object *type)
{
    return analysis_is_observed(type) ? SUIF_IS_OBSERVED : 0;
}

static const zot_object *target_of(const zot_object *address)
{
    return suif_type_element(pyg_instruction_type(address));
}

/* A part of something volatile is volatile, whether or not its own type says so. */
static unsigned if_target_is_observed(const zot_object *address)
{
    if (analysis_is_observed(target_of(address)))
        return SUIF_IS_OBSERVED;
    while (suif_is_field_access(address) || suif_is_array_reference(address)) {
        address = suif_is_field_access(address) ? suif_field_access_address(address)
                                                : suif_array_reference_address(address);
        if (target_of(address) &&
            suif_qualifiers(target_of(address)) & (SUIF_VOLATILE | SUIF_ATOMIC))
            return SUIF_IS_OBSERVED;
    }
    return 0;
}

unsigned suif_type_effects(const zot_object *file_set, const zot_object *type)
{
    unsigned effects = 0;
    for (; type && suif_type_is_variably_modified(type); type = suif_inner_type(type))
        effects |= suif_is_group_type(type) ? UNPROMISED : suif_effects(file_set, type);
    return effects;
}

/* A bound may name its own type, so this does not ask for the effects of types in turn. */
static bool is_plain_bound(const zot_object *bound)
{
    ZOT_EACH (part, bound, &pyg_instruction_class) {
        bool is_pure =
            zot_id(part) && zot_class_has_property(zot_class_of(part), "no_side_effects");
        if (!is_pure || pyg_instruction_destinations_count(part) > 0 ||
            analysis_is_observed(pyg_instruction_type(part)) ||
            (suif_is_load_variable(part) &&
             analysis_is_observed(pyg_symbol_type(suif_load_variable_symbol(part)))))
            return false;
    }
    return true;
}

unsigned analysis_written_type_effects(const zot_object *type)
{
    unsigned effects = 0;
    for (; type && suif_type_is_variably_modified(type); type = suif_inner_type(type))
        effects |= is_plain_bound(type) ? SUIF_READS_MEMORY | SUIF_MAY_TRAP
                                        : UNPROMISED | SUIF_WRITES_VARIABLES;
    return effects;
}

static unsigned division_effects(const zot_object *division)
{
    const zot_object *divisor = suif_binary_right(division);
    if (suif_is_float_type(suif_bare_type(pyg_instruction_type(division))))
        return 0;
    if (zot_id(divisor) != SUIF_CONSTANT || suif_constant_bits(divisor) ||
        suif_constant_text(divisor))
        return SUIF_MAY_TRAP;
    sty_int value = suif_constant_value(divisor);
    bool may_trap =
        sty_int_equal(value, sty_int_small(0)) || sty_int_equal(value, sty_int_small(-1));
    return may_trap ? SUIF_MAY_TRAP : 0;
}

static void note_named(void *data, zot_object *target)
{
    unsigned *effects = data;
    if (pyg_is_label(target) || pyg_is_cfg_node(target))
        *effects |= SUIF_JUMPS;
    else if ((pyg_is_variable(target) && !suif_is_field(target)) || pyg_is_register(target))
        *effects |= SUIF_WRITES_VARIABLES;
}

/* Whether it names a variable other than as a destination. */
static bool names_variable(const zot_object *code)
{
    unsigned named = 0;
    for (unsigned i = 0; i < zot_field_count(code); i++) {
        if (zot_field_at(code, i)->kind != ZOT_REF ||
            (pyg_is_instruction(code) && i == PYG_INSTRUCTION_DESTINATIONS_FIELD))
            continue;
        for (size_t k = 0; k < zot_count(code, i); k++)
            note_named(&named, zot_get(code, i, k).object);
    }
    return named & SUIF_WRITES_VARIABLES;
}

static unsigned promised_effects(const zot_object *file_set, const zot_object *code)
{
    if (pyg_is_annote(code) || pyg_is_sto(code))
        return 0;
    if (!pyg_has_property(file_set, code, "no_side_effects")) {
        unsigned effects = UNPROMISED | (pyg_is_instruction(code) ? 0 : SUIF_JUMPS);
        zot_each_reference(code, note_named, &effects);
        return effects | (suif_is_return(code) || suif_is_jump_indirect(code) ? SUIF_JUMPS : 0);
    }
    unsigned effects = SUIF_MAY_TRAP;
    if (pyg_has_property(file_set, code, "reads_memory") || names_variable(code))
        effects |= SUIF_READS_MEMORY;
    if ((effects & SUIF_READS_MEMORY) && pyg_is_instruction(code))
        effects |= if_observed(pyg_instruction_type(code));
    return effects;
}

static unsigned other_effects(const zot_object *file_set, const zot_object *code)
{
    if (zot_id(code) == 0)
        return promised_effects(file_set, code);
    if (suif_is_binary(code) || suif_is_unary(code))
        return 0;
    unsigned effects = 0;
    for (const analysis_dialect *const *each = analysis_dialects; *each; each++)
        if ((*each)->find_effects(code, &effects))
            return effects;
    bool may_act = pyg_is_instruction(code) || pyg_is_statement(code);
    return may_act ? promised_effects(file_set, code) : 0;
}

static unsigned loop_effects(const zot_object *loop)
{
    unsigned effects =
        suif_loop_break_label(loop) || suif_loop_continue_label(loop) ? SUIF_JUMPS : 0;
    if (zot_id(loop) == SUIF_FOR)
        effects |= SUIF_WRITES_VARIABLES | if_observed(pyg_symbol_type(suif_for_index(loop)));
    return effects;
}

unsigned analysis_class_effects(const zot_object *file_set, const zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_LOAD_VARIABLE:
        return if_observed(pyg_symbol_type(suif_load_variable_symbol(code))) |
               if_observed(pyg_instruction_type(code));
    case SUIF_LOAD:
        return SUIF_READS_MEMORY | SUIF_MAY_TRAP | if_observed(pyg_instruction_type(code)) |
               if_target_is_observed(suif_load_address(code));
    case SUIF_STORE:
        return SUIF_WRITES_MEMORY | SUIF_MAY_TRAP | if_target_is_observed(suif_store_address(code));
    case SUIF_CALL: return SUIF_CALLS | ANY_MEMORY;
    case SUIF_VA_START:
    case SUIF_VA_ARG:
    case SUIF_VA_COPY:
    case SUIF_VA_END: return ANY_MEMORY;
    case SUIF_DIVIDE:
    case SUIF_REMAINDER: return division_effects(code);
    case SUIF_EXTRACT_ELEMENTS:
    case SUIF_SET_ELEMENTS: return SUIF_MAY_TRAP;
    case SUIF_CONVERT:
        return suif_convert_is_implicit(code)
                   ? 0
                   : analysis_written_type_effects(pyg_instruction_type(code));
    case SUIF_SIZE_OF: return analysis_written_type_effects(suif_type_query_subject(code));
    case SUIF_WHILE:
    case SUIF_DO_WHILE:
    case SUIF_FOR: return loop_effects(code);
    case SUIF_RETURN:
    case SUIF_LABEL_LOCATION:
    case SUIF_JUMP:
    case SUIF_JUMP_INDIRECT:
    case SUIF_BRANCH:
    case SUIF_MULTI_WAY_BRANCH:
    case SUIF_JUMP_CFGN:
    case SUIF_BRANCH_CFGN:
    case SUIF_MULTI_WAY_BRANCH_CFGN:
    case SUIF_JUMP_INDIRECT_CFGN:
    case SUIF_NO_EXIT_CFGN: return SUIF_JUMPS;
    case SUIF_CONSTANT:
    case SUIF_LOAD_ADDRESS:
    case SUIF_COPY:
    case SUIF_SELECT:
    case SUIF_SC_AND:
    case SUIF_SC_OR:
    case SUIF_SC_SELECT:
    case SUIF_FIELD_ACCESS:
    case SUIF_ARRAY_REFERENCE:
    case SUIF_SELECT_FIELDS:
    case SUIF_SET_FIELDS:
    case SUIF_ALIGNMENT_OF:
    case SUIF_OFFSET_OF:
    case SUIF_PHI:
    case SUIF_MARK:
    case SUIF_EVAL:
    case SUIF_IF:
    case SUIF_SCOPE: return 0;
    default: return other_effects(file_set, code);
    }
}

unsigned suif_own_effects(const zot_object *file_set, const zot_object *code)
{
    unsigned effects = analysis_class_effects(file_set, code);
    size_t count = pyg_is_instruction(code) ? pyg_instruction_destinations_count(code) : 0;
    for (size_t i = 0; i < count; i++)
        effects |= SUIF_WRITES_VARIABLES |
                   if_observed(pyg_symbol_type(pyg_instruction_destinations_at(code, i)));
    return effects;
}

bool analysis_is_unevaluated(const zot_object *part)
{
    for (const analysis_dialect *const *each = analysis_dialects; *each; each++)
        if ((*each)->is_unevaluated(part))
            return true;
    return false;
}

unsigned suif_effects(const zot_object *file_set, const zot_object *code)
{
    unsigned effects = 0;
    for (const zot_object *part = code; part;) {
        bool is_aside = pyg_is_annote(part) && !suif_omp_is_directive(part);
        if (part != code &&
            (is_aside || pyg_is_definition(part) || analysis_is_unevaluated(part))) {
            part = zot_walk_skip(code, NULL, part);
            continue;
        }
        effects |= suif_own_effects(file_set, part);
        part = zot_walk_next(code, NULL, part);
    }
    return effects;
}

const zot_object *analysis_declared_type(const zot_object *object)
{
    const zot_object *type = NULL;
    for (const analysis_dialect *const *each = analysis_dialects; *each && !type; each++)
        if ((*each)->declared_type)
            type = (*each)->declared_type(object);
    return type;
}

bool analysis_is_thread_directive(const char *text)
{
    text += strspn(text, " \t");
    if (*text == '$')
        return true;
    return (strncmp(text, "omp", 3) == 0 || strncmp(text, "acc", 3) == 0) &&
           !isalnum((unsigned char)text[3]) && text[3] != '_';
}

const zot_object *suif_find_directive(const zot_object *procedure)
{
    ZOT_EACH (annote, procedure, &pyg_annote_class)
        if (suif_omp_is_directive(annote) ||
            (pyg_is_pragma(annote) && analysis_is_thread_directive(pyg_pragma_text(annote))))
            return annote;
    return NULL;
}

const char *suif_spare_directives(const zot_object *procedure)
{
    return suif_find_directive(procedure) ? "it has an OpenMP or OpenACC directive" : NULL;
}
