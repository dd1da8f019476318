/* Where the order of operands matters. Standard SUIF goes from left to right, and C leaves it open.
 * A procedure that is still C as it was written has C's freedom, and is not looked at. */
#include "standard.h"

#include <passes/effects.h>
#include <pyg/origin.h>
#include <pyg/program.h>
#include <zot/walk.h>

/* Beside the set of suif_effect. Reading a variable that a call could write is reading memory. */
enum { READS_VARIABLES = SUIF_IS_OBSERVED << 8 };

typedef struct operand {
    const zot_object *user;
    unsigned effects;
} operand;

typedef struct survey {
    sty_map addressed; /* variables */
    STY_VECTOR(operand) operands;
} survey;

static bool is_recorded_as_lowered(const zot_object *file_set)
{
    const zot_object *block = pyg_find_information(file_set, &pyg_dialect_information_class);
    for (size_t i = 0; block && i < pyg_dialect_information_properties_count(block); i++)
        if (strcmp(pyg_dialect_information_properties_at(block, i), "no_c") == 0)
            return true;
    return false;
}

static bool is_as_written(const cp_printer *p, const zot_object *procedure)
{
    if (!pyg_comes_from_c(procedure) || cp_is_decided(p, CP_STRICT, procedure))
        return false;
    bool seems_lowered = is_recorded_as_lowered(p->file_set);
    ZOT_EACH (part, pyg_procedure_body(procedure), NULL) {
        switch (zot_id(part)) {
        case PYG_CFG:
        case PYG_INSTRUCTION_LIST: return false;
        case SUIF_C_ASSIGN:
        case SUIF_C_COMPOUND_ASSIGN:
        case SUIF_C_INCREMENT:
        case SUIF_C_DECAY: return true;
        case SUIF_C_DECLARATOR:
            if (suif_c_declarator_initializer(part))
                return true;
            break;
        case SUIF_STORE: seems_lowered = true; break;
        default:
            seems_lowered |=
                pyg_is_instruction(part) && pyg_instruction_destinations_count(part) > 0;
        }
    }
    return !seems_lowered;
}

static bool is_shared(const cp_printer *p, const survey *state, const zot_object *symbol)
{
    return p->has_nested_procedures || pyg_is_global_table(zot_owner(symbol)) ||
           (pyg_is_variable(symbol) && pyg_variable_definition(symbol)) ||
           sty_map_find(&state->addressed, symbol);
}

static unsigned own_effects(const cp_printer *p, const survey *state, const zot_object *e)
{
    unsigned effects = suif_own_effects(p->file_set, e);
    if (zot_id(e) == SUIF_C_STATEMENT_EXPRESSION)
        effects |= SUIF_SIDE_EFFECTS;
    if (zot_id(e) == SUIF_LOAD_VARIABLE)
        effects |= is_shared(p, state, suif_load_variable_symbol(e))
                       ? READS_VARIABLES | SUIF_READS_MEMORY
                       : READS_VARIABLES;
    return effects;
}

static bool disturbs(unsigned writer, unsigned other)
{
    unsigned exposed = SUIF_SIDE_EFFECTS | SUIF_READS_MEMORY;
    if (writer & SUIF_WRITES_VARIABLES)
        exposed |= READS_VARIABLES;
    return (writer & SUIF_SIDE_EFFECTS) && (other & exposed);
}

/* Whether it evaluates all its operands, and C may do so in any order. */
static bool has_open_order(const zot_object *e)
{
    switch (zot_id(e)) {
    case 0: return false;
    case SUIF_CALL:
    case SUIF_STORE:
    case SUIF_ARRAY_REFERENCE:
    case SUIF_EXTRACT_ELEMENTS:
    case SUIF_SET_ELEMENTS:
    case SUIF_VA_COPY: return true;
    default: return suif_is_binary(e);
    }
}

/* Takes the instruction's operands off the stack, and returns their effects. */
static unsigned take_operands(cp_printer *p, survey *state, const zot_object *e)
{
    unsigned all = 0;
    bool has_conflict = false;
    while (state->operands.count && state->operands.items[state->operands.count - 1].user == e) {
        unsigned one = STY_POP(&state->operands).effects;
        has_conflict |= disturbs(one, all) || disturbs(all, one);
        all |= one;
    }
    if (has_conflict && has_open_order(e))
        sty_map_enter(&p->ordered, e, NULL)->number = CP_HOLDS_OPERANDS;
    /* C does not order an assignment after those within its operands. */
    else if ((all & SUIF_WRITES_VARIABLES) &&
             (zot_id(e) == SUIF_STORE || pyg_instruction_destinations_count(e) > 0))
        sty_map_enter(&p->ordered, e, NULL)->number =
            zot_id(e) == SUIF_STORE ? CP_HOLDS_OPERANDS : CP_HOLDS_RESULT;
    return all;
}

void cp_survey_order(cp_printer *p, const zot_object *procedure)
{
    sty_map_clear(&p->ordered);
    p->has_nested_procedures = false;
    p->as_written = is_as_written(p, procedure) ? procedure : NULL;
    if (p->as_written)
        return;
    survey state = {0};
    ZOT_EACH (part, procedure, NULL) {
        if (suif_is_load_address(part))
            sty_map_enter(&state.addressed, suif_load_address_symbol(part), NULL);
        else if (suif_c_is_address_of(part) && suif_is_load_variable(zot_first_child(part)))
            sty_map_enter(&state.addressed, suif_load_variable_symbol(zot_first_child(part)), NULL);
        p->has_nested_procedures |= part != procedure && pyg_is_procedure(part);
    }
    ZOT_EACH_UPWARD (e, procedure, &pyg_instruction_class) {
        unsigned effects = take_operands(p, &state, e);
        if (pyg_is_instruction(zot_owner(e)))
            STY_PUSH(&state.operands, (operand){zot_owner(e), effects | own_effects(p, &state, e)});
    }
    sty_map_release(&state.addressed);
    STY_RELEASE(&state.operands);
}
