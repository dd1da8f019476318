/* IF, SELECT CASE, WHERE and FORALL. Each keeps the form that it had, as long as that can hold what
 * it now has. */
#include "printer.h"

void fp_open_construct(fp_printer *p, const char *name)
{
    fp_put(p, name ? name : "");
    fp_put(p, name ? ": " : "");
}

void fp_close_construct(fp_printer *p, const char *words, const char *name)
{
    fp_put(p, words);
    fp_put(p, name ? " " : "");
    fp_put_line(p, name ? name : "");
}

static const zot_object *only_member(const zot_object *body)
{
    const zot_object *first =
        pyg_is_statement_list(body) ? pyg_statement_list_statements(body) : NULL;
    return first && !zot_next(first) ? first : NULL;
}

const zot_object *fp_sole_statement(const fp_printer *p, const zot_object *construct)
{
    const zot_object *body = NULL;
    if (suif_f_is_if(construct) && suif_f_if_form(construct) == SUIF_F_IF_FORM_LOGICAL &&
        !suif_if_else_part(construct))
        body = suif_if_then_part(construct);
    else if (suif_f_is_where(construct) && !suif_f_where_else_part(construct) &&
             suif_f_where_form(construct) == SUIF_F_WHERE_FORM_LOGICAL)
        body = suif_f_where_body(construct);
    else if (suif_f_is_forall(construct) && !suif_f_forall_is_block(construct))
        body = suif_f_forall_body(construct);
    const zot_object *sole = only_member(body);
    return fp_is_simple(p, sole) && !pyg_find_annote(body, &pyg_comment_class) &&
                   (suif_is_if(construct) || suif_is_eval(sole))
               ? sole
               : NULL;
}

/* Ends a heading with its one statement, if it has one. */
static bool print_sole(fp_printer *p, const zot_object *construct)
{
    const zot_object *sole = fp_sole_statement(p, construct);
    fp_put(p, sole ? ") " : ")");
    if (sole)
        fp_print_statement(p, sole);
    return sole != NULL;
}

static void print_end(fp_printer *p, const zot_object *construct, const char *words,
                      const char *name)
{
    p->depth++;
    fp_print_comments(p, construct, PYG_COMMENT_PLACEMENT_AT_END);
    p->depth--;
    fp_close_construct(p, words, name);
}

/* The ELSE IF or masked ELSEWHERE that is all of an else part, or NULL. */
static const zot_object *chained(const fp_printer *p, const zot_object *else_part)
{
    const zot_object *sole = only_member(else_part);
    bool is_chained = suif_f_is_where(sole)
                          ? suif_f_where_form(sole) == SUIF_F_WHERE_FORM_ELSE_IF
                          : suif_f_is_if(sole) && suif_f_if_form(sole) == SUIF_F_IF_FORM_ELSE_IF &&
                                !fp_needs_prelude(p, suif_if_condition(sole));
    return is_chained && !fp_has_directives(sole) ? sole : NULL;
}

static void open_link(fp_printer *p, const zot_object *else_part, const zot_object *link)
{
    p->depth++;
    fp_print_comments(p, else_part, PYG_COMMENT_PLACEMENT_BEFORE);
    fp_open_comments(p, link);
    p->depth--;
}

void fp_print_if(fp_printer *p, const zot_object *statement)
{
    const char *name = suif_f_is_if(statement) ? suif_f_if_construct(statement) : NULL;
    fp_print_prelude(p, statement);
    fp_open_construct(p, name);
    fp_put(p, "if (");
    fp_print_condition(p, suif_if_condition(statement), FP_ANYTHING);
    if (print_sole(p, statement))
        return;
    fp_put_line(p, " then");
    fp_print_block(p, suif_if_then_part(statement));
    const zot_object *rest = suif_if_else_part(statement);
    for (const zot_object *link; suif_is_if(link = chained(p, rest));
         rest = suif_if_else_part(link)) {
        open_link(p, rest, link);
        fp_put(p, "else if (");
        fp_print_condition(p, suif_if_condition(link), FP_ANYTHING);
        fp_close_construct(p, ") then", name);
        fp_print_block(p, suif_if_then_part(link));
    }
    if (rest) {
        fp_close_construct(p, "else", name);
        fp_print_block(p, rest);
    }
    print_end(p, statement, "end if", name);
}

void fp_print_where(fp_printer *p, const zot_object *statement)
{
    const char *name = suif_f_where_construct(statement);
    fp_open_construct(p, name);
    fp_put(p, "where (");
    fp_print_expression(p, suif_f_where_mask(statement), FP_ANYTHING);
    if (print_sole(p, statement))
        return;
    fp_end_line(p);
    fp_print_block(p, suif_f_where_body(statement));
    const zot_object *rest = suif_f_where_else_part(statement);
    for (const zot_object *link; suif_f_is_where(link = chained(p, rest));
         rest = suif_f_where_else_part(link)) {
        open_link(p, rest, link);
        fp_put(p, "elsewhere (");
        fp_print_expression(p, suif_f_where_mask(link), FP_ANYTHING);
        fp_close_construct(p, ")", name);
        fp_print_block(p, suif_f_where_body(link));
    }
    if (rest) {
        fp_close_construct(p, "elsewhere", name);
        fp_print_block(p, rest);
    }
    print_end(p, statement, "end where", name);
}

void fp_print_forall(fp_printer *p, const zot_object *statement)
{
    const zot_object *first = suif_f_forall_ranges(statement);
    fp_open_construct(p, suif_f_forall_construct(statement));
    fp_put(p, "forall (");
    for (const zot_object *range = first; range; range = zot_next(range)) {
        fp_put(p, range == first ? "" : ", ");
        fp_print_range(p, range, ":");
    }
    if (suif_f_forall_mask(statement)) {
        fp_put(p, ", ");
        fp_print_expression(p, suif_f_forall_mask(statement), FP_ANYTHING);
    }
    if (print_sole(p, statement))
        return;
    fp_end_line(p);
    fp_print_block(p, suif_f_forall_body(statement));
    print_end(p, statement, "end forall", suif_f_forall_construct(statement));
}

void fp_print_select(fp_printer *p, const zot_object *statement)
{
    fp_print_prelude(p, statement);
    fp_open_construct(p, suif_f_select_construct(statement));
    fp_put(p, "select case (");
    fp_print_expression(p, suif_f_select_value(statement), FP_ANYTHING);
    fp_put_line(p, ")");
    ZOT_EACH_IN_LIST (each, suif_f_select_cases(statement)) {
        fp_open_comments(p, each);
        fp_put(p, suif_f_case_values(each) ? "case (" : "case default");
        fp_print_list(p, suif_f_case_values(each));
        fp_put_line(p, suif_f_case_values(each) ? ")" : "");
        fp_print_block(p, suif_f_case_body(each));
    }
    print_end(p, statement, "end select", suif_f_select_construct(statement));
}

static void print_case_jump(fp_printer *p, const zot_object *label)
{
    p->depth++;
    fp_put(p, "go to ");
    fp_put_label(p, label);
    fp_end_line(p);
    p->depth--;
}

void fp_print_multi_way(fp_printer *p, const zot_object *instruction)
{
    const zot_object *value = suif_multi_way_branch_value(instruction);
    const zot_object *type = pyg_instruction_type(value);
    if (fp_is_unsigned(type) || suif_f_category_of(type) != SUIF_F_INTEGER)
        fp_refuse(p, instruction, "its value is not a signed integer");
    fp_put(p, "select case (");
    fp_print_expression(p, value, FP_ANYTHING);
    fp_put_line(p, ")");
    for (size_t i = 0; i < suif_multi_way_branch_targets_count(instruction); i++) {
        sty_int low = suif_multi_way_branch_lows_at(instruction, i);
        sty_int high = suif_multi_way_branch_highs_at(instruction, i);
        fp_put(p, "case (");
        fp_print_integer(p, low, type, FP_ANYTHING);
        if (!sty_int_equal(low, high)) {
            fp_put(p, ":");
            fp_print_integer(p, high, type, FP_ANYTHING);
        }
        fp_put_line(p, ")");
        print_case_jump(p, suif_multi_way_branch_targets_at(instruction, i));
    }
    fp_put_line(p, "case default");
    print_case_jump(p, suif_multi_way_branch_otherwise(instruction));
    fp_put_line(p, "end select");
}
