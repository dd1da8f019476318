/* Statements, and instructions that stand as statements. */
#include "printer.h"

static bool is_void(const zot_object *e)
{
    return !pyg_instruction_type(e) || pyg_is_void_type(suif_bare_type(pyg_instruction_type(e)));
}

static void print_assignment(fp_printer *p, const zot_object *assignment)
{
    const zot_object *value = suif_f_assign_value(assignment);
    /* As an extension, an assignment converts between logicals and integers too. */
    if (suif_is_convert(value) && suif_convert_is_implicit(value) &&
        !fp_is_unsigned(pyg_instruction_type(suif_unary_operand(value))))
        value = suif_unary_operand(value);
    fp_print_expression(p, suif_f_assign_target(assignment), FP_ANYTHING);
    fp_put(p, " = ");
    fp_print_expression(p, value, FP_ANYTHING);
    fp_end_line(p);
}

static void print_destinations(fp_printer *p, const zot_object *e)
{
    size_t count = pyg_instruction_destinations_count(e);
    if (count > 1 && !suif_is_copy(e))
        fp_refuse(p, e, "it has several results");
    if (count > 1 && !sty_map_get(&p->held, e))
        fp_hold(p, e);
    for (size_t i = 0; i < count; i++) {
        const zot_object *destination = pyg_instruction_destinations_at(e, i);
        const zot_object *value = sty_map_get(&p->held, e) ? e : fp_unconverted(e);
        if (!pyg_is_variable(destination))
            fp_refuse_class(p, destination);
        fp_put_name(p, destination, e);
        fp_put(p, " = ");
        if (value == e)
            fp_print_value(p, e, FP_ANYTHING);
        else
            fp_print_expression(p, value, FP_ANYTHING);
        fp_end_line(p);
    }
}

static void print_control(fp_printer *p, const zot_object *e)
{
    switch (zot_id(e)) {
    case SUIF_MARK: return;
    case SUIF_LABEL_LOCATION: fp_print_location(p, suif_label_location_label(e)); return;
    case SUIF_JUMP: fp_print_jump(p, e, suif_jump_target(e)); return;
    case SUIF_BRANCH:
        fp_put(p, "if (");
        fp_print_condition(p, suif_branch_condition(e), FP_ANYTHING);
        fp_put(p, ") ");
        fp_print_jump(p, e, suif_branch_target(e));
        return;
    case SUIF_MULTI_WAY_BRANCH: fp_print_multi_way(p, e); return;
    case SUIF_RETURN: fp_print_return(p, e); return;
    case SUIF_F_ASSIGN: print_assignment(p, e); return;
    case SUIF_F_ASSOCIATE:
        fp_print_expression(p, suif_f_associate_pointer(e), FP_ANYTHING);
        fp_put(p, " => ");
        fp_print_expression(p, suif_f_associate_target(e), FP_ANYTHING);
        break;
    case SUIF_STORE:
        fp_print_place(p, suif_store_address(e));
        fp_put(p, " = ");
        fp_print_expression(p, fp_unconverted(suif_store_value(e)), FP_ANYTHING);
        break;
    case SUIF_CALL:
    case SUIF_F_CALL:
    case SUIF_F_INTRINSIC: fp_print_call_statement(p, e); break;
    default: fp_spell(p, e);
    }
    fp_end_line(p);
}

void fp_print_instruction(fp_printer *p, const zot_object *instruction)
{
    fp_open_annotes(p, instruction);
    if (!sty_map_get(&p->held, instruction))
        fp_print_prelude(p, instruction);
    if (pyg_instruction_destinations_count(instruction) > 0)
        print_destinations(p, instruction);
    else if (is_void(instruction))
        print_control(p, instruction);
    else if (!sty_map_get(&p->held, instruction))
        fp_hold(p, instruction);
    fp_close_annotes(p, instruction);
}

/* All the values are computed before any destination is written. */
static void print_eval(fp_printer *p, const zot_object *statement)
{
    const zot_object *first = suif_eval_instructions(statement);
    if (!first)
        fp_put_line(p, "continue");
    if (!first || !zot_next(first)) {
        if (first)
            fp_print_instruction(p, first);
        return;
    }
    for (const zot_object *e = first; e; e = zot_next(e)) {
        if (pyg_instruction_destinations_count(e) == 0) {
            fp_print_instruction(p, e);
        } else {
            fp_print_prelude(p, e);
            fp_hold(p, e);
        }
    }
    for (const zot_object *e = first; e; e = zot_next(e))
        if (pyg_instruction_destinations_count(e) > 0)
            fp_print_instruction(p, e);
}

static bool is_simple_instruction(const zot_object *e)
{
    if (pyg_azot_annotes(e) || pyg_instruction_destinations_count(e) > 1)
        return false;
    switch (zot_id(e)) {
    case 0:
    case SUIF_MARK:
    case SUIF_LABEL_LOCATION:
    case SUIF_BRANCH:
    case SUIF_MULTI_WAY_BRANCH: return false;
    case SUIF_RETURN: return !suif_return_values(e);
    default: return true;
    }
}

bool fp_is_simple(const fp_printer *p, const zot_object *statement)
{
    if (!statement || fp_has_directives(statement) || fp_needs_prelude(p, statement))
        return false;
    switch (zot_id(statement)) {
    case SUIF_EVAL:
        return !suif_eval_instructions(statement) ||
               (fp_sole_instruction(statement) &&
                is_simple_instruction(fp_sole_instruction(statement)));
    case SUIF_F_ACTION:
    case SUIF_F_BRANCH: return true;
    case SUIF_F_WHERE:
    case SUIF_F_FORALL: return fp_sole_statement(p, statement) != NULL;
    default: return false;
    }
}

static void print_bare(fp_printer *p, const zot_object *statement)
{
    switch (zot_id(statement)) {
    case SUIF_EVAL: print_eval(p, statement); break;
    case SUIF_IF: fp_print_if(p, statement); break;
    case SUIF_SCOPE:
        fp_print_contents(p, suif_scope_body(statement));
        fp_print_comments(p, suif_scope_body(statement), PYG_COMMENT_PLACEMENT_BESIDE);
        break;
    case SUIF_FOR:
    case SUIF_F_GENERAL_DO:
    case SUIF_WHILE:
    case SUIF_DO_WHILE: fp_print_loop(p, statement); break;
    case SUIF_F_SELECT: fp_print_select(p, statement); break;
    case SUIF_F_WHERE: fp_print_where(p, statement); break;
    case SUIF_F_FORALL: fp_print_forall(p, statement); break;
    case SUIF_F_BRANCH: fp_print_branch(p, statement); break;
    case SUIF_F_ACTION: fp_print_action(p, statement); break;
    case SUIF_F_ENTRY: fp_print_entry(p, statement); break;
    default:
        if (fp_print_specification(p, statement))
            break;
        fp_spell(p, statement);
        if (p->line.size > 0)
            fp_end_line(p);
    }
}

void fp_print_statement(fp_printer *p, const zot_object *statement)
{
    /* A jump cannot go to a specification, nor into what a directive governs. */
    bool bars_jumps = suif_f_is_specification(statement) || suif_f_is_entry(statement);
    if (p->label && (suif_f_is_format(statement) || fp_has_directives(statement) ||
                     (bars_jumps && p->label_is_target)))
        fp_flush_label(p);
    fp_open_annotes(p, statement);
    print_bare(p, statement);
    fp_close_annotes(p, statement);
}

void fp_print_statements(fp_printer *p, const zot_object *first)
{
    bool skips = p->scope && p->scope->strays.count > 0 && first &&
                 !suif_f_is_type_definition(zot_owner(zot_owner(first)));
    for (const zot_object *at = first; at; at = zot_next(at)) {
        if (p->excerpt_limit && p->out->size > p->excerpt_limit)
            return;
        if (!skips || !fp_is_declarative(at))
            fp_print_statement(p, at);
    }
}

void fp_print_contents(fp_printer *p, const zot_object *body)
{
    fp_print_comments(p, body, PYG_COMMENT_PLACEMENT_BEFORE);
    if (zot_id(body) == PYG_STATEMENT_LIST) {
        fp_print_statements(p, pyg_statement_list_statements(body));
    } else if (zot_id(body) == PYG_INSTRUCTION_LIST) {
        ZOT_EACH_IN_LIST (instruction, pyg_instruction_list_instructions(body))
            fp_print_instruction(p, instruction);
    } else {
        fp_refuse_class(p, body);
    }
    fp_print_comments(p, body, PYG_COMMENT_PLACEMENT_AT_END);
    fp_print_comments(p, body, PYG_COMMENT_PLACEMENT_AFTER);
}

void fp_print_block(fp_printer *p, const zot_object *body)
{
    p->depth++;
    fp_print_contents(p, body);
    fp_flush_label(p);
    p->depth--;
    fp_print_comments(p, body, PYG_COMMENT_PLACEMENT_BESIDE);
}
