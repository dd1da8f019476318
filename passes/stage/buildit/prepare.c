/* Brings the copy to lowered statements. BuildIt declares nothing but automatic variables, so all
 * else that a procedure declares goes to its file. */
#include "buildit.h"

#include <passes/forms.h>
#include <suif/openmp.h>

static bool starts_with_word(const char *text, const char *word)
{
    text += strspn(text, " \t");
    return strncmp(text, word, strlen(word)) == 0 && strchr(" \t", text[strlen(word)]);
}

/* Other pragmas are hints, or have had their effect on types. */
static void check_pragma(bi_writer *w, const zot_object *pragma)
{
    const char *text = pyg_pragma_text(pragma);
    if (starts_with_word(text, "omp"))
        bi_refuse(w, zot_owner(pragma), "an OpenMP directive");
    else if (starts_with_word(text, "acc"))
        bi_refuse(w, zot_owner(pragma), "an OpenACC directive");
    else if (starts_with_word(text, "STDC"))
        bi_refuse(w, zot_owner(pragma), "a STDC pragma in a function");
}

static void check(bi_writer *w, const zot_object *procedure)
{
    ZOT_EACH (part, procedure, NULL) {
        if (part != procedure && pyg_is_procedure(part))
            bi_refuse(w, part, "a nested function");
        else if (suif_is_group_type(part) && suif_type_has_variable_size(part))
            bi_refuse(w, part, "a structure of variable size");
        else if (suif_c_is_asm(part))
            bi_refuse(w, part, "inline assembly");
        else if (suif_omp_is_directive(part) && zot_owner(part) != procedure)
            bi_refuse(w, zot_owner(part), "an OpenMP directive");
        else if (pyg_is_pragma(part) && zot_owner(part) != procedure)
            check_pragma(w, part);
    }
}

static bool lower(bi_writer *w, zot_object *procedure)
{
    bi_note_spellings(procedure);
    if (!suif_lower_c(w->run, procedure))
        return false;
    bool has_other_forms = zot_walk_first(procedure, &suif_for_class) ||
                           zot_walk_first(procedure, &pyg_cfg_class) ||
                           zot_walk_first(procedure, &pyg_instruction_list_class);
    return !has_other_forms ||
           (suif_to_cfg(w->run, procedure) && suif_to_statements(w->run, procedure));
}

static void move_static(bi_writer *w, zot_object *definition, zot_object *procedure,
                        zot_object *table)
{
    zot_object *variable = pyg_definition_symbol(definition);
    pyg_enter(table, zot_detach(variable));
    zot_insert_before(procedure, zot_detach(definition));
    if (!*pyg_sto_name(variable) && !bi_string_of(variable)) {
        pyg_sto_set_name(variable, bi_fresh_name(w, "", "text", ""));
        pyg_sto_set_origin(variable, PYG_STO_ORIGIN_USER);
    }
}

static void move_to_file(bi_writer *w, zot_object *procedure)
{
    zot_object *file_table = pyg_file_block_symbols(suif_file_of(procedure));
    zot_objects tables = {0};
    zot_collect(procedure, &pyg_table_class, ZOT_FLAT, &tables);
    for (size_t i = 0; i < tables.count; i++) {
        ZOT_EACH_IN_LIST (type, pyg_table_types(tables.items[i]))
            if (!suif_type_is_variably_modified(type))
                pyg_enter(file_table, zot_detach(type));
        ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(tables.items[i]))
            if (suif_is_enumerator(symbol))
                pyg_enter(file_table, zot_detach(symbol));
    }
    STY_RELEASE(&tables);
    const zot_object *definitions = pyg_procedure_definitions(procedure);
    ZOT_EACH_IN_LIST (item, definitions ? pyg_definition_block_items(definitions) : NULL)
        if (pyg_is_variable_definition(item))
            move_static(w, item, procedure, file_table);
}

void bi_prepare(bi_writer *w)
{
    zot_objects definitions = {0};
    pyg_collect_definitions(w->file_set, &definitions);
    bi_survey_names(w);
    for (size_t i = 0; i < definitions.count && !w->has_failed; i++) {
        zot_object *procedure = definitions.items[i];
        if (!pyg_is_procedure(procedure) || pyg_definition_is_system(procedure))
            continue;
        check(w, procedure);
        w->has_failed = w->has_failed || !lower(w, procedure);
        if (w->has_failed)
            break;
        bi_simplify(w, procedure, false);
        move_to_file(w, procedure);
    }
    STY_RELEASE(&definitions);
}
