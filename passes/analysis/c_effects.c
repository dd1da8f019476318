/* The effects of the C dialect's classes, and which of their operands are evaluated. */
#include <analysis/dialect.h>
#include <suif/c_classes.h>
#include <suif/constant.h>
#include <suif/shapes.h>
#include <suif/types.h>

enum { ANYTHING = SUIF_READS_MEMORY | SUIF_WRITES_MEMORY | SUIF_MAY_TRAP | SUIF_IS_OBSERVED };

typedef enum builtin_kind { ACTS, COMPUTES, INSPECTS, CHOOSES } builtin_kind;

static builtin_kind kind_of(const zot_object *builtin)
{
    static const struct {
        const char *name;
        builtin_kind kind;
    } known[] = {{"choose_expr", CHOOSES},     {"constant_p", INSPECTS},
                 {"classify_type", INSPECTS},  {"types_compatible_p", INSPECTS},
                 {"isfinite", COMPUTES},       {"isinf", COMPUTES},
                 {"isinf_sign", COMPUTES},     {"isnan", COMPUTES},
                 {"isnormal", COMPUTES},       {"signbit", COMPUTES},
                 {"isgreater", COMPUTES},      {"isgreaterequal", COMPUTES},
                 {"isless", COMPUTES},         {"islessequal", COMPUTES},
                 {"islessgreater", COMPUTES},  {"isunordered", COMPUTES},
                 {"fpclassify", COMPUTES},     {"complex", COMPUTES},
                 {"add_overflow_p", COMPUTES}, {"sub_overflow_p", COMPUTES},
                 {"mul_overflow_p", COMPUTES}, {"convertvector", COMPUTES},
                 {"shuffle", COMPUTES},        {"shufflevector", COMPUTES}};
    static const char prefix[] = "__builtin_";
    const char *name = suif_c_builtin_name(builtin);
    if (strncmp(name, prefix, sizeof prefix - 1) == 0)
        for (size_t i = 0; i < STY_COUNT(known); i++)
            if (strcmp(name + sizeof prefix - 1, known[i].name) == 0)
                return known[i].kind;
    return ACTS;
}

/* The operand that is chosen, or NULL if the instruction makes no choice. */
static zot_object *choice_of(const zot_object *instruction)
{
    if (zot_id(instruction) == SUIF_C_GENERIC)
        ZOT_EACH_IN_LIST (association, suif_c_generic_associations(instruction))
            if (suif_c_association_is_chosen(association))
                return suif_c_association_value(association);
    if (zot_id(instruction) != SUIF_C_BUILTIN || kind_of(instruction) != CHOOSES)
        return NULL;
    const zot_object *condition = suif_c_builtin_arguments(instruction);
    sty_int value;
    if (!condition || !zot_next(condition) || !suif_evaluate_integer(condition, &value))
        return NULL;
    return sty_int_equal(value, sty_int_small(0)) ? zot_last(condition) : zot_next(condition);
}

zot_object *analysis_c_chosen(const zot_object *instruction)
{
    for (const zot_object *choice; (choice = choice_of(instruction));)
        instruction = choice;
    return (zot_object *)instruction;
}

zot_object *analysis_c_whole(const zot_object *lvalue)
{
    switch (zot_id(lvalue)) {
    case SUIF_C_MEMBER: return suif_c_member_is_arrow(lvalue) ? NULL : suif_c_member_base(lvalue);
    case SUIF_C_SUBSCRIPT: {
        zot_object *base = suif_c_subscript_base(lvalue);
        return suif_c_is_vector_type(suif_bare_type(pyg_instruction_type(base))) ? base : NULL;
    }
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART: return suif_unary_operand(lvalue);
    default: return NULL;
    }
}

static const zot_object *outermost(const zot_object *lvalue)
{
    lvalue = analysis_c_chosen(lvalue);
    for (const zot_object *whole; (whole = analysis_c_whole(lvalue));)
        lvalue = analysis_c_chosen(whole);
    return lvalue;
}

zot_object *analysis_c_variable(const zot_object *lvalue)
{
    lvalue = outermost(lvalue);
    return zot_id(lvalue) == SUIF_LOAD_VARIABLE ? suif_load_variable_symbol(lvalue) : NULL;
}

static unsigned if_observed(const zot_object *lvalue)
{
    return analysis_is_observed(pyg_instruction_type(lvalue)) ? SUIF_IS_OBSERVED : 0;
}

static unsigned assigning(const zot_object *target)
{
    return if_observed(target) | (analysis_c_variable(target) ? SUIF_WRITES_VARIABLES
                                                              : SUIF_WRITES_MEMORY | SUIF_MAY_TRAP);
}

const zot_object *analysis_c_declared_type(const zot_object *object)
{
    if (suif_c_is_parameter(object))
        return suif_c_parameter_written(object);
    if (suif_c_is_declaration(object))
        return suif_c_declaration_specifier(object);
    if (!suif_c_is_declarator(object))
        return NULL;
    const zot_object *subject = suif_c_declarator_subject(object);
    return pyg_is_symbol(subject) ? pyg_symbol_type(subject) : subject;
}

static unsigned declarator_effects(const zot_object *declarator)
{
    const zot_object *subject = suif_c_declarator_subject(declarator);
    unsigned effects = analysis_written_type_effects(analysis_c_declared_type(declarator));
    if (suif_has_attribute(declarator, "cleanup") ||
        suif_has_attribute(zot_owner(declarator), "cleanup"))
        effects |= SUIF_CALLS | ANYTHING;
    if (!suif_c_declarator_initializer(declarator) || !pyg_is_symbol(subject))
        return effects;
    return effects | SUIF_WRITES_VARIABLES |
           (analysis_is_observed(pyg_symbol_type(subject)) ? SUIF_IS_OBSERVED : 0);
}

static unsigned asm_effects(const zot_object *statement)
{
    return ANYTHING | (suif_c_asm_outputs(statement) ? SUIF_WRITES_VARIABLES : 0) |
           (suif_c_asm_labels_count(statement) > 0 ? SUIF_JUMPS : 0);
}

static unsigned builtin_effects(const zot_object *builtin)
{
    if (kind_of(builtin) != ACTS)
        return 0;
    return ANYTHING | (strstr(suif_c_builtin_name(builtin), "_va_") ? SUIF_WRITES_VARIABLES : 0);
}

static unsigned effects_of(const zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_C_ASSIGN: return assigning(suif_c_assign_target(code));
    case SUIF_C_INCREMENT: return assigning(suif_c_increment_target(code));
    case SUIF_C_COMPOUND_ASSIGN:
        return assigning(suif_c_compound_assign_target(code)) | SUIF_MAY_TRAP;
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT:
        return if_observed(code) | (analysis_c_whole(code) ? 0 : SUIF_READS_MEMORY | SUIF_MAY_TRAP);
    case SUIF_C_COMPOUND_LITERAL:
    case SUIF_C_TYPE_ARGUMENT:
        return analysis_written_type_effects(pyg_instruction_type(code)) | if_observed(code);
    case SUIF_C_BUILTIN: return builtin_effects(code);
    case SUIF_C_ASM: return asm_effects(code);
    case SUIF_C_DECLARATOR: return declarator_effects(code);
    case SUIF_C_DECLARATION:
        return analysis_written_type_effects(suif_c_declaration_specifier(code));
    case SUIF_C_FOR:
        return suif_loop_break_label(code) || suif_loop_continue_label(code) ? SUIF_JUMPS : 0;
    case SUIF_C_CASE:
    case SUIF_C_BREAK:
    case SUIF_C_CONTINUE: return SUIF_JUMPS;
    default: return 0;
    }
}

static bool is_c(const zot_object *code)
{
    return zot_id(code) >= SUIF_C_VECTOR_TYPE && zot_id(code) <= SUIF_C_PRAGMA_NAME;
}

bool analysis_c_find_effects(const zot_object *code, unsigned *effects)
{
    if (is_c(code))
        *effects = effects_of(code);
    return is_c(code);
}

bool analysis_c_is_unevaluated(const zot_object *part)
{
    const zot_object *owner = zot_owner(part);
    switch (zot_id(owner)) {
    case SUIF_C_EXPRESSION_QUERY:
        return suif_c_expression_query_query(owner) != SUIF_C_EXPRESSION_QUERY_QUERY_SIZE ||
               !suif_type_has_variable_size(
                   pyg_instruction_type(suif_c_expression_query_operand(owner)));
    case SUIF_C_GENERIC: return !suif_c_is_association(part) || !suif_c_association_is_chosen(part);
    case SUIF_C_BUILTIN:
        return kind_of(owner) == INSPECTS || (choice_of(owner) && choice_of(owner) != part);
    case SUIF_C_STATIC_ASSERT: return true;
    case SUIF_NAMED_TYPE: return !suif_type_is_variably_modified(owner);
    default: return false;
    }
}
