/* OpenMP directives, as `#pragma omp` lines. */
#include "../openmp_operators.h"
#include "expressions.h"
#include "names.h"
#include "text.h"

enum { SPLICE_WIDTH = 2 };

static const char *name_in(const zot_object *object, unsigned field, unsigned value)
{
    return zot_field_at(object, field)->values[value];
}

static void print_bound(cp_printer *p, const zot_object *bound)
{
    if (bound)
        cp_print_expression(p, cp_as_number(bound), CP_BELOW(CP_OR));
}

static void print_item(cp_printer *p, const zot_object *item)
{
    cp_put(p, cp_use(p, suif_omp_item_variable(item)));
    if (!suif_omp_item_first(item) && !suif_omp_item_count(item))
        return;
    cp_char(p, '[');
    print_bound(p, suif_omp_item_first(item));
    cp_char(p, ':');
    print_bound(p, suif_omp_item_count(item));
    cp_char(p, ']');
}

static void print_clause(cp_printer *p, const zot_object *clause)
{
    suif_omp_clause_kind_kind kind = suif_omp_clause_kind(clause);
    suif_omp_clause_choice_kind choice = suif_omp_clause_choice(clause);
    zot_object *value = suif_omp_clause_value(clause), *items = suif_omp_clause_items(clause);
    cp_put(p, name_in(clause, SUIF_OMP_CLAUSE_KIND_FIELD, kind));
    if (!value && !items && choice == SUIF_OMP_CLAUSE_CHOICE_UNSET)
        return;
    cp_char(p, '(');
    if (kind == SUIF_OMP_CLAUSE_KIND_REDUCTION) {
        const char *sign = c_reduction_operator(suif_omp_clause_operator(clause));
        if (sign)
            sty_print(p->out, "%s:", sign);
        else
            cp_refuse(p, clause, "C has no such reduction");
    }
    ZOT_EACH_IN_LIST (item, items) {
        cp_put(p, item == items ? "" : ", ");
        print_item(p, item);
    }
    if (choice != SUIF_OMP_CLAUSE_CHOICE_UNSET) {
        cp_put(p, name_in(clause, SUIF_OMP_CLAUSE_CHOICE_FIELD, choice));
        cp_put(p, value ? ", " : "");
    }
    if (value)
        cp_print_expression(p, kind == SUIF_OMP_CLAUSE_KIND_IF ? cp_as_condition(value) : value,
                            CP_BELOW(CP_CONDITIONAL));
    cp_char(p, ')');
}

void cp_print_directive_text(cp_printer *p, const zot_object *directive)
{
    const char *name = suif_omp_directive_name(directive);
    size_t count = suif_omp_directive_variables_count(directive);
    cp_put(p, "#pragma omp ");
    for (const char *c =
             name_in(directive, SUIF_OMP_DIRECTIVE_KIND_FIELD, suif_omp_directive_kind(directive));
         *c; c++)
        cp_char(p, (char)(*c == '_' ? ' ' : *c));
    if (name && (!*name || strpbrk(name, "\\()/\r\n")))
        cp_refuse(p, directive, "its name is no identifier");
    if (name)
        sty_print(p->out, "(%s)", name);
    for (size_t i = 0; i < count; i++) {
        cp_put(p, i == 0 ? "(" : ", ");
        cp_put(p, cp_use(p, suif_omp_directive_variables_at(directive, i)));
    }
    cp_put(p, count > 0 ? ")" : "");
    ZOT_EACH_IN_LIST (clause, suif_omp_directive_clauses(directive)) {
        cp_char(p, ' ');
        print_clause(p, clause);
    }
}

void cp_continue_directive(sty_ion *out, const char *text, size_t margin)
{
    sty_ion line = {0}, lines = {0};
    /* It is wrapped further to the right, which leaves room for the backslashes. */
    sty_put_spaces(&line, margin + SPLICE_WIDTH);
    sty_put(&line, text);
    cp_wrap(&lines, sty_ion_text(&line), line.size);
    for (const char *at = sty_ion_text(&lines); *at;) {
        bool is_first = at == lines.bytes;
        at += strspn(at, " ");
        size_t size = strcspn(at, "\n");
        sty_put_spaces(out, is_first ? 0 : CP_INDENT_WIDTH);
        sty_put_bytes(out, at, size);
        sty_put(out, at[size] ? " \\\n" : "\n");
        at += size + (at[size] != '\0');
    }
    sty_ion_release(&line);
    sty_ion_release(&lines);
}

void cp_print_directive(cp_printer *p, const zot_object *directive)
{
    size_t start = p->out->size;
    bool marks_lines = p->plan->marks_lines;
    p->plan->marks_lines = false;
    cp_print_directive_text(p, directive);
    p->plan->marks_lines = marks_lines;
    cp_unpark(p, start);
    sty_ion text = {0};
    cp_join_lines(p->out->bytes + start, p->out->size - start, &text);
    p->out->size = start;
    p->code_end = p->head_end = p->beside_end = 0;
    /* One with a statement expression is read back as a pragma, which is not wrapped. */
    if (marks_lines || strchr(sty_ion_text(&text), '{'))
        sty_print(p->out, "%s\n", sty_ion_text(&text));
    else
        cp_continue_directive(p->out, sty_ion_text(&text), 0);
    sty_ion_release(&text);
}

bool cp_has_directive(const zot_object *statement)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(statement))
        if (suif_omp_is_directive(annote))
            return true;
    return false;
}
