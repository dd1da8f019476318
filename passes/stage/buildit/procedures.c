/* A procedure as a C++ function. BuildIt rebuilds control flow with jumps, which a block's
 * variables would not survive, so dynamic variables are declared at the top. Static ones keep their
 * blocks where they can, since paths merge only when all static variables in scope agree. */
#include "buildit.h"

#include <passes/remark.h>
#include <suif/shapes.h>

static bool is_local(const bi_writer *w, const zot_object *variable)
{
    return pyg_is_variable(variable) && !pyg_is_parameter(variable) && !suif_is_field(variable) &&
           !bi_given_for(w, variable) && zot_is_referenced(variable);
}

static void declare_static(bi_writer *w, const zot_object *variable)
{
    bi_start_line(w);
    sty_print(w->out, w->is_helper ? "%s %s = %s;" : "static_var<%s> %s = %s;",
              bi_static_type(w, pyg_symbol_type(variable)), bi_name(w, variable),
              suif_is_pointer_type(suif_bare_type(pyg_symbol_type(variable))) ? "nullptr" : "0");
    bi_finish_line(w, variable);
    if (!w->is_helper && pyg_sto_line(variable))
        suif_remark(w->run, variable, "static", "'%s' is static", pyg_sto_name(variable));
}

void bi_declare_statics(bi_writer *w, const zot_object *scope)
{
    ZOT_EACH_IN_LIST (variable, pyg_table_symbols(suif_scope_symbols(scope)))
        if (is_local(w, variable) && bi_is_static(w, variable))
            declare_static(w, variable);
}

static void declare_dynamic(bi_writer *w, const zot_object *variable)
{
    zot_object *type = pyg_symbol_type(variable), *bare = suif_bare_type(type);
    if (suif_is_array_type(bare) && suif_array_type_count(bare) == 0)
        type = suif_array_of(w->file_set, suif_type_element(bare), 1);
    else if (!suif_is_array_type(bare) && (suif_qualifiers(type) & SUIF_CONST))
        type = suif_qualify(w->file_set, suif_unqualified(type),
                            suif_qualifiers(type) & ~(unsigned)SUIF_CONST);
    bi_start_line(w);
    sty_print(w->out, "dyn_var<%s> %s = local(\"%s\");", bi_spell(w, type), bi_name(w, variable),
              pyg_sto_name(variable));
    bi_finish_line(w, variable);
    while (suif_is_array_type(bare))
        bare = suif_bare_type(suif_type_element(bare));
    if (suif_variable_alignment(variable) > suif_type_alignment(bare)) {
        bi_start_line(w);
        sty_print(w->out, "%s.add_attribute(\"__attribute__((aligned(%d)))\");\n",
                  bi_name(w, variable), (int)(suif_variable_alignment(variable) / 8));
    }
}

typedef struct entry_search {
    sty_map inside;
    bool is_entered;
} entry_search;

static void note_entry(void *data, zot_object *label)
{
    entry_search *search = data;
    search->is_entered |= sty_map_find(&search->inside, label) != NULL;
}

/* C++ lets no jump pass a declaration. */
static bool is_entered_by_jump(const zot_object *procedure, const zot_object *scope)
{
    entry_search search = {0};
    ZOT_EACH (place, scope, &suif_label_location_class)
        sty_map_enter(&search.inside, suif_label_location_label(place), NULL);
    for (const zot_object *part = procedure; part;
         part = (part == scope ? zot_walk_skip : zot_walk_next)(procedure, NULL, part))
        bi_each_target(part, note_entry, &search);
    sty_map_release(&search.inside);
    return search.is_entered;
}

static void declare_locals(bi_writer *w, const zot_object *procedure)
{
    ZOT_EACH (variable, procedure, &pyg_variable_class) {
        if (!is_local(w, variable))
            continue;
        w->at = pyg_sto_line(variable) ? variable : zot_owner(zot_owner(variable));
        const zot_object *scope = zot_owner(zot_owner(variable));
        if (!bi_is_static(w, variable))
            declare_dynamic(w, variable);
        else if (!suif_is_scope(scope) || is_entered_by_jump(procedure, scope))
            declare_static(w, variable);
        else
            sty_map_enter(&w->declared, scope, NULL);
    }
}

static void write_head(bi_writer *w, const zot_object *procedure)
{
    const zot_object *result = suif_type_result(pyg_symbol_type(pyg_definition_symbol(procedure)));
    if (w->is_helper)
        sty_put(w->out, bi_static_type(w, result));
    else if (result)
        sty_print(w->out, "dyn_var<%s>", bi_spell(w, suif_unqualified(result)));
    else
        sty_put(w->out, "void");
    sty_print(w->out, " %s(", bi_body_name(w, procedure, w->is_helper));
    size_t count = pyg_procedure_parameters_count(procedure);
    for (size_t i = 0; i < count; i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(procedure, i),
                         *type = pyg_symbol_type(parameter);
        sty_put(w->out, i > 0 ? ", " : "");
        if (w->is_helper)
            sty_print(w->out, "%s %s", bi_static_type(w, type), bi_name(w, parameter));
        else
            sty_print(w->out, "dyn_var<%s> %s", bi_spell(w, type), bi_name(w, parameter));
    }
    for (size_t i = 0; procedure == w->request.staged && i < w->request.givens.count; i++) {
        const zot_object *given = w->request.givens.items[i].variable;
        sty_print(w->out, "%sstatic_var<%s> %s", count + i > 0 ? ", " : "",
                  bi_static_type(w, pyg_symbol_type(given)), bi_name(w, given));
    }
    sty_put(w->out, procedure == w->request.staged ? ") try {\n" : ") {\n");
}

static void write_dispatch(bi_writer *w)
{
    const bi_request *r = &w->request;
    const zot_object *staged = pyg_definition_symbol(r->staged);
    bool has_result = suif_type_result(pyg_symbol_type(staged));
    for (size_t i = 0; i < r->givens.count; i++) {
        const bi_given *given = &r->givens.items[i];
        sty_put(w->out, i > 0 ? " && " : "    if (");
        if (given->parameter == r->text)
            sty_print(w->out, "holds_text(%s)", bi_name(w, given->parameter));
        else
            sty_print(w->out, "holds(%s, %s)", bi_name(w, given->parameter), given->value_name);
    }
    sty_put(w->out, ") {\n");
    sty_put(w->out, has_result ? "        return " : "        ");
    bi_write_variable(w, staged);
    sty_put_char(w->out, '(');
    const char *separator = "";
    for (size_t i = 0; i < pyg_procedure_parameters_count(r->original); i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(r->original, i);
        if (!bi_given_for(w, parameter)) {
            sty_print(w->out, "%s%s", separator, bi_name(w, parameter));
            separator = ", ";
        }
    }
    sty_put(w->out, has_result ? ");\n    }\n" : ");\n        return;\n    }\n");
}

/* The body of a variant that is one too many: it leaves the rest to the original. */
static void write_fallback(bi_writer *w)
{
    const bi_request *r = &w->request;
    const zot_object *original = pyg_definition_symbol(r->original);
    bool has_result = suif_type_result(pyg_symbol_type(original));
    sty_print(w->out, "    if (is_past_budget) {\n        %s", has_result ? "return " : "");
    bi_write_variable(w, original);
    sty_put_char(w->out, '(');
    for (size_t i = 0, kept = 0; i < pyg_procedure_parameters_count(r->original); i++) {
        const bi_given *given = bi_given_for(w, pyg_procedure_parameters_at(r->original, i));
        sty_put(w->out, i > 0 ? ", " : "");
        if (!given) {
            sty_put(w->out, bi_name(w, pyg_procedure_parameters_at(r->staged, kept++)));
        } else if (given->parameter == r->text) {
            bi_open_cast(w, pyg_symbol_type(r->text));
            sty_print(w->out, "lift_text(%s))", bi_name(w, given->variable));
        } else {
            sty_print(w->out, "lift<%s>(%s)", bi_static_type(w, pyg_symbol_type(given->variable)),
                      bi_name(w, given->variable));
        }
    }
    sty_put(w->out, has_result ? ");\n    }\n" : ");\n        return;\n    }\n");
}

static bool has_variants(bi_writer *w, const zot_object *procedure)
{
    ZOT_EACH (call, procedure, &suif_call_class)
        if (bi_calls_variant(w, call))
            return true;
    return false;
}

static void write_last_return(bi_writer *w)
{
    if (!suif_type_result(pyg_symbol_type(pyg_definition_symbol(w->procedure))))
        return;
    bi_start_line(w);
    bi_write_idle_return(w);
    sty_put(w->out, ";\n");
}

static void write_function(bi_writer *w, const zot_object *procedure)
{
    const zot_object *body = pyg_procedure_body(procedure);
    bi_find_backward_labels(procedure, &w->labels);
    for (sty_map_entry *each = NULL; (each = sty_map_next(&w->labels, each));)
        each->number = 1;
    bi_write_comments(w, procedure, PYG_COMMENT_PLACEMENT_BEFORE);
    write_head(w, procedure);
    w->indent = 1;
    declare_locals(w, procedure);
    if (procedure == w->request.original && bi_can_dispatch(w))
        write_dispatch(w);
    if (procedure == w->request.staged && has_variants(w, procedure)) {
        w->request.variant_stem = bi_fresh_stem(w, bi_procedure_name(procedure));
        write_fallback(w);
    }
    bi_write_list(w, body);
    bi_write_comments(w, procedure, PYG_COMMENT_PLACEMENT_AT_END);
    if (!suif_is_return(suif_only_instruction(zot_last(pyg_statement_list_statements(body)))))
        write_last_return(w);
    if (procedure == w->request.staged) {
        sty_put(w->out, "} catch (const undefined &) {\n    trap();\n");
        write_last_return(w);
    }
    sty_put(w->out, "}\n\n");
}

/* A helper is written on its first call, in the middle of another function. */
void bi_write_procedure(bi_writer *w, const zot_object *procedure, bool is_helper)
{
    sty_ion text = {0}, *out = w->out;
    const zot_object *outer = w->procedure, *at = w->at, *on_break = w->on_break,
                     *on_continue = w->on_continue;
    sty_map labels = w->labels, statics = w->statics, times = w->times;
    unsigned indent = w->indent;
    bool was_helper = w->is_helper;
    w->out = &text;
    w->procedure = w->at = procedure;
    w->on_break = w->on_continue = NULL;
    w->labels = w->times = (sty_map){0};
    w->indent = 0;
    w->is_helper = is_helper;
    if (is_helper) {
        w->statics = (sty_map){0};
        bi_assume_static(w, procedure);
    }
    write_function(w, procedure);
    sty_put_bytes(&w->functions, text.bytes, text.size);
    sty_ion_release(&text);
    sty_map_release(&w->labels);
    sty_map_release(&w->times);
    if (is_helper)
        sty_map_release(&w->statics);
    w->out = out;
    w->procedure = outer;
    w->at = at;
    w->on_break = on_break;
    w->on_continue = on_continue;
    w->labels = labels;
    w->statics = statics;
    w->times = times;
    w->indent = indent;
    w->is_helper = was_helper;
}
