/* Statements, and the instructions that stand as statements. The elements of a statement list and
 * of an instruction list are treated alike. */
#include "statements.h"
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

#include <suif/shapes.h>

const zot_object *cp_first_element(const zot_object *cfo)
{
    switch (zot_id(cfo)) {
    case PYG_STATEMENT_LIST: return pyg_statement_list_statements(cfo);
    case PYG_INSTRUCTION_LIST: return pyg_instruction_list_instructions(cfo);
    default: return NULL;
    }
}

const zot_object *cp_core_of(const zot_object *element)
{
    const zot_object *first = zot_id(element) == SUIF_EVAL ? suif_eval_instructions(element) : NULL;
    return first && !zot_next(first) ? first : element;
}

static bool is_label(const zot_object *element)
{
    unsigned id = zot_id(cp_core_of(element));
    return id == SUIF_LABEL_LOCATION || id == SUIF_C_CASE;
}

bool cp_declares(const zot_object *element)
{
    unsigned id = zot_id(element);
    return id == SUIF_C_DECLARATION || id == SUIF_C_LOCAL_LABELS || id == SUIF_C_NESTED_FUNCTION;
}

/* Whether the element is printed as exactly one of C's statements. */
static bool is_one_statement(cp_printer *p, const zot_object *element)
{
    const zot_object *core = cp_core_of(element);
    switch (zot_id(core)) {
    case SUIF_EVAL: return !suif_eval_instructions(core);
    case SUIF_C_DECLARATION:
    case SUIF_C_STATIC_ASSERT:
    case SUIF_C_LOCAL_LABELS:
    case SUIF_C_NESTED_FUNCTION:
    case SUIF_C_CASE:
    case SUIF_LABEL_LOCATION:
    case SUIF_MARK: return false;
    default: return !suif_is_loop(core) || cp_is_plain_loop(p, core);
    }
}

static bool can_follow_label(cp_printer *p, const zot_object *element)
{
    const zot_object *core = cp_core_of(element);
    return suif_is_loop(element) || is_one_statement(p, core);
}

/* A `;` that does nothing, as macros leave them. A label may need it. */
static bool is_idle(const zot_object *element)
{
    if (!element || zot_id(element) != SUIF_EVAL || suif_eval_instructions(element) ||
        (zot_previous(element) && is_label(zot_previous(element))))
        return false;
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(element))
        if (suif_c_is_attribute(annote) || pyg_is_pragma(annote) || suif_omp_is_directive(annote))
            return false;
    return true;
}

/* A block that a case starts with opens on its line. */
static bool joins_case(const cp_printer *p, const zot_object *element)
{
    return zot_id(element) == SUIF_SCOPE && suif_c_is_case(zot_previous(element)) &&
           p->out->size == p->code_end && !(cp_remarks_of(element) & (CP_BEFORE | CP_PRAGMA));
}

static void print_case_block(cp_printer *p, const zot_object *scope)
{
    p->out->size--;
    p->indent--;
    cp_print_scope(p, scope);
    cp_finish_line(p, scope);
    p->indent++;
}

/* Only the comments of an idle statement are printed, and its blank line if more follows. */
static void print_element(cp_printer *p, const zot_object *element, bool has_more)
{
    if (is_idle(element)) {
        if (has_more || (cp_remarks_of(element) & CP_BEFORE))
            cp_print_leading(p, element);
        cp_print_trailing(p, element);
    } else if (cp_is_whole_switch(element) && !(cp_remarks_of(element) & (CP_PRAGMA | CP_AT_END))) {
        cp_print_leading(p, element);
        cp_print_elements(p, cp_first_element(suif_scope_body(element)), NULL);
        cp_print_trailing(p, element);
    } else if (joins_case(p, element)) {
        print_case_block(p, element);
    } else {
        cp_print_statement(p, element);
    }
}

/* A jump back over a declaration would lose the variable's value. So in lowered code the list is
 * one item, and all that is supplied comes at its top. C as written gets it where it is first
 * needed. */
void cp_print_elements(cp_printer *p, const zot_object *first, const zot_object *stop)
{
    bool has_items = p->scope->table && !p->scope->item;
    bool holds_item = has_items && !p->as_written;
    const zot_object *last = stop ? zot_previous(stop) : zot_last(first);
    while (is_idle(last))
        last = zot_previous(last);
    for (const zot_object *element = first, *next; element != stop; element = next) {
        next = zot_next(element);
        /* Labels and their statement are one item, so that nothing is supplied between them. */
        if (p->awaits_statement && !is_label(element)) {
            bool is_apart = !can_follow_label(p, element);
            if (is_apart)
                cp_settle_labels(p);
            if (is_apart && has_items && !holds_item)
                cp_end_item(p);
            p->awaits_statement = false;
        }
        if (has_items && !p->scope->item)
            cp_begin_item(p);
        if (zot_id(cp_core_of(element)) == SUIF_MULTI_WAY_BRANCH)
            next = cp_print_switch_over(p, element, stop);
        else
            print_element(p, element, last != NULL);
        if (element == last)
            last = NULL;
        if (has_items && !p->awaits_statement && !is_idle(next) && !holds_item)
            cp_end_item(p);
    }
    if (has_items && p->scope->item) {
        cp_settle_labels(p);
        cp_end_item(p);
    }
}

/* A graph is one item, for the same reason. */
static void print_form(cp_printer *p, const zot_object *cfo)
{
    if (zot_id(cfo) == PYG_STATEMENT_LIST || zot_id(cfo) == PYG_INSTRUCTION_LIST) {
        cp_print_elements(p, cp_first_element(cfo), NULL);
    } else if (zot_id(cfo) != PYG_CFG) {
        cp_refuse_class(p, cfo);
    } else if (p->scope->table && !p->scope->item) {
        cp_begin_item(p);
        cp_print_graph(p, cfo);
        cp_settle_labels(p);
        cp_end_item(p);
    } else {
        cp_print_graph(p, cfo);
    }
}

void cp_print_open_contents(cp_printer *p, const zot_object *cfo)
{
    cp_print_leading(p, cfo);
    print_form(p, cfo);
    cp_print_closing(p, cfo);
    cp_print_trailing(p, cfo);
}

void cp_print_contents(cp_printer *p, const zot_object *cfo)
{
    bool was_awaited = p->awaits_statement;
    p->awaits_statement = false;
    cp_print_opening(p, cfo);
    cp_print_leading(p, cfo);
    if (p->scope->table && !p->scope->item && !p->excerpt_limit)
        cp_evaluate_bounds(p);
    print_form(p, cfo);
    cp_settle_labels(p);
    cp_print_closing(p, cfo);
    cp_print_trailing(p, cfo);
    p->awaits_statement = was_awaited;
}

void cp_open_block(cp_printer *p, const zot_object *table)
{
    cp_word(p, "{");
    cp_end_line(p);
    p->indent++;
    cp_open_scope(p, table);
}

void cp_close_block(cp_printer *p)
{
    cp_close_scope(p);
    p->indent--;
    cp_start_line(p);
    cp_char(p, '}');
}

void cp_print_scope(cp_printer *p, const zot_object *scope)
{
    cp_open_block(p, suif_scope_symbols(scope));
    cp_print_contents(p, suif_scope_body(scope));
    cp_print_closing(p, scope);
    cp_close_block(p);
}

/* The one statement of a body that needs no braces of its own, or NULL. */
static const zot_object *sole_statement(cp_printer *p, const zot_object *body)
{
    const zot_object *first = cp_first_element(body);
    if (!first || zot_next(first) || (cp_remarks_of(body) & ~(unsigned)CP_BESIDE))
        return NULL;
    if (pyg_is_statement_list(body) && pyg_statement_list_is_braced(body))
        return NULL;
    if (zot_id(first) == SUIF_SCOPE)
        return cp_has_remarks(first) || cp_has_remarks(body) ? NULL : first;
    return is_one_statement(p, first) ? first : NULL;
}

bool cp_print_body(cp_printer *p, const zot_object *body, bool needs_braces)
{
    const zot_object *sole = sole_statement(p, body);
    if (sole && zot_id(sole) == SUIF_SCOPE) {
        cp_print_scope(p, sole);
        return true;
    }
    if (sole && !needs_braces) {
        cp_end_line(p);
        p->indent++;
        cp_print_opening(p, body);
        cp_print_statement(p, sole);
        p->indent--;
        return false;
    }
    cp_open_block(p, NULL);
    cp_print_contents(p, body);
    cp_close_block(p);
    return true;
}

void cp_print_head(cp_printer *p, const char *keyword, const zot_object *condition)
{
    cp_put(p, keyword);
    cp_put(p, " (");
    cp_print_expression(p, cp_as_condition(condition), CP_AT(CP_ASSIGNMENT));
    cp_char(p, ')');
}

/* Whether an `else` could seem to belong to this `if` or to one that ends its first part. */
static bool has_dangling_else(cp_printer *p, const zot_object *statement)
{
    const zot_object *last = sole_statement(p, suif_if_then_part(statement));
    while (suif_c_is_switch(last) || (suif_is_loop(last) && !suif_is_do_while(last)))
        last =
            sole_statement(p, suif_is_loop(last) ? suif_loop_body(last) : suif_c_switch_body(last));
    if (suif_is_if(last))
        return suif_if_else_part(statement) || suif_if_else_part(last);
    return last && suif_is_branch(cp_core_of(last)) && suif_if_else_part(statement);
}

/* The `if` that makes an `else if` with this one, or NULL. */
static const zot_object *next_in_chain(cp_printer *p, const zot_object *statement)
{
    const zot_object *otherwise = suif_if_else_part(statement);
    const zot_object *next = otherwise ? sole_statement(p, otherwise) : NULL;
    return next && zot_id(next) == SUIF_IF && !cp_has_remarks(otherwise) &&
                   !(cp_remarks_of(next) & CP_PRAGMA)
               ? next
               : NULL;
}

static void print_if(cp_printer *p, const zot_object *statement)
{
    const zot_object *first = statement;
    bool is_line_open = false;
    cp_start_line(p);
    for (;;) {
        cp_mark(p, statement);
        cp_print_head(p, "if", suif_if_condition(statement));
        is_line_open =
            cp_print_body(p, suif_if_then_part(statement), has_dangling_else(p, statement));
        const zot_object *otherwise = suif_if_else_part(statement);
        if (!otherwise || cp_has_enough(p))
            break;
        statement = next_in_chain(p, statement);
        if (statement && (cp_remarks_of(statement) & CP_BEFORE)) {
            if (is_line_open)
                cp_end_line(p);
            is_line_open = false;
            p->head_end = p->out->size;
            cp_print_leading(p, statement);
        }
        if (!is_line_open)
            cp_start_line(p);
        cp_word(p, "else");
        if (!statement) {
            is_line_open = cp_print_body(p, otherwise, false);
            break;
        }
        cp_char(p, ' ');
    }
    if (is_line_open)
        cp_end_line(p);
    for (statement = first; (statement = next_in_chain(p, statement));)
        cp_print_trailing(p, statement);
}

static void print_switch(cp_printer *p, const zot_object *statement)
{
    const zot_object *outer = p->switch_type, *value = suif_c_switch_value(statement);
    cp_print_switch_head(p, value);
    cp_exits exits = cp_swap_exits(p, NULL, p->exits.on_continue);
    p->switch_type = pyg_instruction_type(value);
    if (cp_print_body(p, suif_c_switch_body(statement), false))
        cp_end_line(p);
    p->switch_type = outer;
    p->exits = exits;
}

static void print_case(cp_printer *p, const zot_object *label)
{
    const zot_object *value = suif_c_case_value(label), *last = suif_c_case_last(label);
    cp_start_label_line(p);
    cp_put(p, value ? "case " : "default");
    if (value)
        cp_print_expression(p, cp_as_assigned(p, value, p->switch_type), CP_BELOW(CP_CONDITIONAL));
    if (last) {
        cp_put(p, " ... ");
        cp_print_expression(p, cp_as_assigned(p, last, p->switch_type), CP_BELOW(CP_CONDITIONAL));
    }
    cp_char(p, ':');
    cp_end_line(p);
}

static void print_return(cp_printer *p, const zot_object *instruction)
{
    const zot_object *value = suif_return_values(instruction);
    const zot_object *procedure = cp_current_procedure(p);
    cp_put(p, value ? "return " : "return");
    if (value && zot_next(value))
        cp_refuse(p, instruction, "it has several results, and its procedure has not");
    if (value)
        cp_print_assigned(p, value, procedure ? suif_type_result(pyg_symbol_type(procedure)) : NULL,
                          CP_ANYTHING);
}

bool cp_is_expression(const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_MARK:
    case SUIF_LABEL_LOCATION:
    case SUIF_JUMP:
    case SUIF_JUMP_INDIRECT:
    case SUIF_BRANCH:
    case SUIF_MULTI_WAY_BRANCH:
    case SUIF_RETURN: return false;
    default: return true;
    }
}

/* False if C can return the values as they are. */
static bool print_carried_return(cp_printer *p, const zot_object *instruction)
{
    const zot_object *procedure = cp_current_procedure(p), *first = suif_return_values(instruction);
    const zot_object *carrier =
        procedure && first ? cp_carrier_of_results(p, pyg_symbol_type(procedure)) : NULL;
    if (!carrier)
        return false;
    cp_start_line(p);
    cp_open_block(p, NULL);
    const char *name = cp_print_carrier(p, carrier, first, NULL);
    cp_start_line(p);
    sty_print(p->out, "return %s", name);
    cp_end_statement(p);
    cp_close_block(p);
    cp_end_line(p);
    return true;
}

/* An instruction that takes one line and ends in `;`. */
static void print_simple(cp_printer *p, const zot_object *instruction)
{
    if (zot_id(instruction) == SUIF_RETURN && print_carried_return(p, instruction))
        return;
    cp_start_line(p);
    if (zot_id(instruction) == SUIF_RETURN) {
        print_return(p, instruction);
    } else if (zot_id(instruction) == SUIF_JUMP_INDIRECT) {
        cp_put(p, "goto *");
        cp_print_expression(p, cp_as_written(suif_jump_indirect_address(instruction)),
                            CP_BELOW(CP_CAST));
    } else {
        cp_print_expression(p, cp_as_discarded(instruction), CP_ANYTHING);
    }
    cp_end_statement(p);
}

static void print_instruction(cp_printer *p, const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_MARK: break;
    case SUIF_JUMP: cp_print_jump(p, suif_jump_target(instruction)); break;
    case SUIF_MULTI_WAY_BRANCH: cp_print_bare_switch(p, instruction); break;
    case SUIF_LABEL_LOCATION: cp_print_location(p, instruction); break;
    case SUIF_BRANCH:
        cp_start_line(p);
        cp_print_head(p, "if", suif_branch_condition(instruction));
        cp_end_line(p);
        p->indent++;
        cp_print_jump(p, suif_branch_target(instruction));
        p->indent--;
        break;
    default: print_simple(p, instruction);
    }
}

static void print_eval(cp_printer *p, const zot_object *statement)
{
    const zot_object *first = suif_eval_instructions(statement);
    if (!first) {
        cp_start_line(p);
        cp_print_attributes(p, statement);
        cp_end_statement(p);
    } else if (zot_next(first) && cp_has_directive(statement)) {
        cp_start_line(p);
        cp_open_block(p, NULL);
        cp_print_together(p, first, NULL);
        cp_close_block(p);
        cp_end_line(p);
    } else if (zot_next(first)) {
        cp_print_together(p, first, NULL);
    } else {
        cp_print_statement(p, first);
    }
}

static void print_static_assert(cp_printer *p, const zot_object *statement)
{
    cp_start_line(p);
    cp_put(p, "_Static_assert(");
    cp_print_expression(p, cp_as_condition(suif_c_static_assert_condition(statement)),
                        CP_BELOW(CP_CONDITIONAL));
    if (suif_c_static_assert_message(statement)) {
        cp_put(p, ", ");
        cp_print_string(p, suif_c_static_assert_message(statement));
    }
    cp_put(p, ");");
    cp_end_line(p);
}

static void print_local_labels(cp_printer *p, const zot_object *statement)
{
    size_t count = suif_c_local_labels_labels_count(statement);
    if (count == 0)
        return;
    cp_start_line(p);
    for (size_t i = 0; i < count; i++) {
        cp_entity *label = cp_entity_of(p, suif_c_local_labels_labels_at(statement, i));
        cp_put(p, i == 0 ? "__label__ " : ", ");
        cp_put(p, label->name);
        cp_bind(p, label, p->scope);
    }
    cp_end_statement(p);
}

/* Its spelling may put a loop of its own around what it holds. */
static void print_unknown(cp_printer *p, const zot_object *statement)
{
    cp_exits outer = cp_swap_exits(p, NULL, NULL);
    cp_spell_statement(p, statement);
    p->exits = outer;
}

void cp_print_statement(cp_printer *p, const zot_object *statement)
{
    if (cp_has_enough(p))
        return;
    /* An expression prints its own comments, within the line. */
    if (pyg_is_instruction(statement) && cp_is_expression(statement)) {
        if (cp_takes_steps(p, statement))
            cp_print_together(p, statement, zot_next(statement));
        else
            print_simple(p, statement);
        return;
    }
    /* Nothing may come between such a loop and its directive, so the loop finds the place. */
    if (!suif_is_for(statement) || !suif_is_shared_loop(statement))
        cp_print_leading(p, statement);
    switch (zot_id(statement)) {
    case SUIF_EVAL: print_eval(p, statement); break;
    case SUIF_IF: print_if(p, statement); break;
    case SUIF_WHILE:
    case SUIF_DO_WHILE:
    case SUIF_FOR:
    case SUIF_C_FOR: cp_print_loop(p, statement); break;
    case SUIF_SCOPE:
        cp_start_line(p);
        cp_print_scope(p, statement);
        cp_end_line(p);
        break;
    case SUIF_C_SWITCH: print_switch(p, statement); break;
    case SUIF_C_CASE: print_case(p, statement); break;
    case SUIF_C_BREAK: cp_line(p, "break;"); break;
    case SUIF_C_CONTINUE: cp_line(p, "continue;"); break;
    case SUIF_C_DECLARATION: cp_print_declaration(p, statement); break;
    case SUIF_C_STATIC_ASSERT: print_static_assert(p, statement); break;
    case SUIF_C_LOCAL_LABELS: print_local_labels(p, statement); break;
    case SUIF_C_ASM: cp_print_asm(p, statement); break;
    case SUIF_C_NESTED_FUNCTION:
        cp_print_procedure(p, suif_c_nested_function_definition(statement));
        break;
    default:
        if (pyg_is_instruction(statement))
            print_instruction(p, statement);
        else
            print_unknown(p, statement);
    }
    cp_print_trailing(p, statement);
}
