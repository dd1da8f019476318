/* Where Fortran lets new code and new names go. A unit has one scope, with its specifications
 * first, and some statements have a short form that holds only so much. */
#include "rewriting.h"
#include "run.h"

#include <ctype.h>
#include <zot/walk.h>

static bool is_body_of_unit(const zot_object *list)
{
    return pyg_is_statement_list(list) &&
           (pyg_is_procedure(zot_owner(list)) || suif_f_is_module(zot_owner(list)));
}

zot_object *framework_end_of_specifications(zot_object *anchor)
{
    zot_object *body = pyg_is_statement_list(anchor) ? anchor : zot_owner(anchor);
    if (!is_body_of_unit(body))
        return NULL;
    const zot_object *executable = suif_f_first_executable(body);
    zot_object *last = NULL;
    bool is_among = anchor == body;
    for (zot_object *each = pyg_statement_list_statements(body); each != executable;
         each = zot_next(each)) {
        is_among |= each == anchor;
        last = each;
    }
    return is_among ? last : NULL;
}

static bool fits_one_line(const zot_object *statement)
{
    const zot_object *only = suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL;
    if (suif_is_eval(statement))
        return !suif_is_label_location(only) && !suif_is_mark(only);
    return suif_f_is_action(statement) || suif_f_is_branch(statement) ||
           (suif_f_is_where(statement) &&
            suif_f_where_form(statement) == SUIF_F_WHERE_FORM_LOGICAL) ||
           (suif_f_is_forall(statement) && !suif_f_forall_is_block(statement));
}

/* Whether the label is on the last statement of the list, or after it. */
static bool ends_with_label(const zot_object *first, const zot_object *label)
{
    const zot_object *last = zot_last(first);
    if (fits_one_line(last))
        last = zot_previous(last);
    const zot_object *only = suif_is_eval(last) ? suif_eval_instructions(last) : NULL;
    return suif_is_label_location(only) && suif_label_location_label(only) == label;
}

void framework_mend_fortran(zot_object *list)
{
    if (!pyg_is_statement_list(list))
        return;
    zot_object *owner = zot_owner(list), *first = pyg_statement_list_statements(list);
    bool is_short = first && !zot_next(first) && fits_one_line(first);
    if (suif_f_is_if(owner) && suif_f_if_form(owner) == SUIF_F_IF_FORM_LOGICAL && !is_short)
        suif_f_if_set_form(owner, SUIF_F_IF_FORM_BLOCK);
    else if (suif_f_is_where(owner) && suif_f_where_form(owner) == SUIF_F_WHERE_FORM_LOGICAL &&
             !is_short)
        suif_f_where_set_form(owner, SUIF_F_WHERE_FORM_BLOCK);
    else if (suif_f_is_forall(owner) && !is_short)
        suif_f_forall_set_is_block(owner, true);
    else if (suif_f_is_do(owner) && !ends_with_label(first, suif_f_do_terminal(owner)))
        suif_f_do_set_terminal(owner, NULL);
    else if (suif_f_is_while(owner) && !ends_with_label(first, suif_f_while_terminal(owner)))
        suif_f_while_set_terminal(owner, NULL);
    if (!suif_is_if(owner) || !first || !zot_next(first))
        return;
    ZOT_EACH_IN_LIST (each, first)
        if (suif_f_is_if(each) && suif_f_if_form(each) == SUIF_F_IF_FORM_ELSE_IF) {
            suif_f_if_set_form(each, SUIF_F_IF_FORM_BLOCK);
            suif_f_if_set_construct(each, NULL);
        }
}

bool framework_declare_in_fortran(suif_run *run, zot_object *where, const char *text)
{
    zot_object *rest = suif_parse_snippet(run, where, SUIF_STATEMENT_SNIPPET, text, NULL);
    bool is_declared =
        rest &&
        STY_WANT(suif_run_therapist(run), !pyg_statement_list_statements(rest), zot_position(where),
                 "pass '%s' gives executable code as a declaration", run->pass->name);
    zot_discard(rest);
    return is_declared;
}

static void take_name(sty_map *taken, const char *name)
{
    if (name)
        sty_map_enter(taken, name, NULL);
}

/* Every name that the code has or could get by USE: a module may pass on those of any other. */
static void take_names(sty_map *taken, const zot_object *root)
{
    ZOT_EACH (object, root, NULL) {
        if (pyg_is_sto(object))
            take_name(taken, pyg_sto_name(object));
        else if (suif_f_is_use_name(object))
            take_name(taken, suif_f_use_name_local(object));
        else if (suif_f_is_intrinsic(object))
            take_name(taken, suif_f_intrinsic_name(object));
        else if (pyg_is_statement(object) && zot_find_field(object, "construct") >= 0)
            take_name(taken,
                      zot_get(object, (unsigned)zot_find_field(object, "construct"), 0).string);
    }
}

static void take_module_names(sty_map *taken, const zot_object *body)
{
    ZOT_EACH_IN_LIST (use, pyg_statement_list_statements(body)) {
        const zot_object *module =
            suif_f_is_use(use) ? suif_f_module_symbol_module(suif_f_use_module(use)) : NULL;
        bool is_new = false;
        if (module)
            sty_map_enter(taken, module, &is_new);
        if (is_new) {
            take_names(taken, suif_f_module_symbols(module));
            take_names(taken, suif_f_module_body(module));
            take_module_names(taken, suif_f_module_body(module));
        }
    }
}

const char *framework_fresh_fortran_name(const zot_object *where, const char *stem)
{
    sty_map taken = {0};
    const zot_object *procedure = suif_site_of(where).procedure;
    if (procedure)
        take_names(&taken, procedure);
    for (const zot_object *host = where; host; host = zot_owner(host)) {
        const zot_object *body = pyg_is_procedure(host)   ? pyg_procedure_body(host)
                                 : suif_f_is_module(host) ? suif_f_module_body(host)
                                                          : NULL;
        if (pyg_is_statement_list(body)) {
            take_names(&taken, body);
            take_module_names(&taken, body);
        }
    }
    const char *name = NULL;
    for (unsigned serial = 0;
         !name || sty_map_find(&taken, name) || pyg_lookup(where, name, &pyg_sto_class); serial++) {
        char *text = serial ? sty_format("%s%u", stem, serial) : sty_copy_text(stem);
        for (char *c = text; *c; c++)
            *c = (char)tolower((unsigned char)*c);
        name = zot_intern_for(where, text);
        sty_free(text);
    }
    sty_map_release(&taken);
    return name;
}
