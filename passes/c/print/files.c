/* Programs of several files. Printed as one, they repeat what their headers declare, and their
 * names meet. Printed apart, each file has only its own definitions. */
#include "declarations.h"
#include "names.h"

#include <zot/walk.h>

/* The compiler calls these of its own accord, for copies and in place of `printf`. */
static const char *const implied[] = {"memcpy",  "memmove", "memset", "memcmp", "puts",   "fputs",
                                      "putchar", "fputc",   "fwrite", "strlen", "strcpy", "calloc"};

/* Whether a structure of the table may, in C, be one type with another file's, yet be two here. */
static bool has_twin(const zot_object *table, sty_map *tags)
{
    ZOT_EACH_IN_LIST (type, pyg_table_types(table)) {
        if (!suif_is_group_type(type) || !*pyg_sto_name(type))
            continue;
        zot_objects *earlier = sty_map_get(tags, pyg_sto_name(type));
        if (!earlier)
            sty_map_put(tags, pyg_sto_name(type), earlier = sty_alloc_zeroed(1, sizeof *earlier));
        for (size_t i = 0; i < earlier->count; i++)
            if (!suif_type_is_complete(type) || !suif_type_is_complete(earlier->items[i]) ||
                suif_type_size(type) == suif_type_size(earlier->items[i]))
                return true;
        STY_PUSH(earlier, type);
    }
    return false;
}

static bool has_twins(const zot_object *file_set)
{
    sty_map tags = {0};
    bool found = has_twin(pyg_file_set_symbols(file_set), &tags);
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        found = found || has_twin(pyg_file_block_symbols(file), &tags);
    for (const sty_map_entry *each = NULL; (each = sty_map_next(&tags, each));) {
        STY_RELEASE((zot_objects *)each->pointer);
        sty_free(each->pointer);
    }
    sty_map_release(&tags);
    return found;
}

static void note_declarator(cp_plan *plan, const zot_object *declarator)
{
    const zot_object *symbol = suif_c_declarator_subject(declarator);
    const zot_object *written = suif_c_declarator_type(declarator);
    if (suif_c_declarator_asm_name(declarator))
        sty_map_put(&plan->labels, symbol, (void *)suif_c_declarator_asm_name(declarator));
    if (written && !suif_c_compatible_unqualified(written, pyg_symbol_type(symbol)))
        plan->mixes_types = true;
}

void cp_plan_joining(const zot_object *file_set, cp_plan *plan)
{
    const zot_object *externals = pyg_file_set_externals(file_set);
    plan->joins_files = true;
    plan->mixes_types = has_twins(file_set);
    ZOT_EACH (declarator, file_set, &suif_c_declarator_class)
        if (zot_owner(suif_c_declarator_subject(declarator)) == externals)
            note_declarator(plan, declarator);
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(externals)) {
        bool is_first = false;
        sty_map_entry *holder = sty_map_enter(&plan->holders, pyg_sto_name(symbol), &is_first);
        void *label = sty_map_get(&plan->labels, symbol);
        if (is_first || !label)
            holder->pointer = label;
    }
    for (const sty_map_entry *each = NULL; (each = sty_map_next(&plan->labels, each));)
        sty_map_enter(&plan->holders, each->pointer, NULL);
    for (size_t i = 0; i < STY_COUNT(implied); i++)
        sty_map_enter(&plan->holders, zot_intern_for(file_set, implied[i]), NULL);
}

bool cp_yields_name(const cp_printer *p, const cp_entity *entity)
{
    const sty_map_entry *holder = p->plan->joins_files && cp_has_linkage(entity->object)
                                      ? sty_map_find(&p->plan->holders, entity->name)
                                      : NULL;
    return holder && (!entity->is_external ||
                      holder->pointer != sty_map_get(&p->plan->labels, entity->object));
}

bool cp_is_printed_here(const cp_printer *p, const zot_object *object)
{
    const zot_object *file =
        object && p->plan->only_file ? zot_enclosing(object, &pyg_file_block_class) : NULL;
    return object && (!file || file == p->plan->only_file);
}

static bool same_place(const zot_object *a, const zot_object *b)
{
    sty_position x = zot_position(a), y = zot_position(b);
    return x.file && x.file == y.file && x.line == y.line && x.column == y.column;
}

bool cp_is_repeated(cp_printer *p, const zot_object *declarator)
{
    if (!p->plan->joins_files || p->scope != p->file_scope)
        return false;
    const zot_object *subject = suif_c_declarator_subject(declarator);
    cp_entity *entity = cp_entity_of(p, subject);
    if (!entity->declarator)
        entity->declarator = declarator;
    const zot_object *first = entity->declarator;
    if (zot_owner(zot_owner(first)) == zot_owner(zot_owner(declarator)))
        return false;
    return suif_is_named_type(subject) ||
           (!suif_c_declarator_is_definition(declarator) && same_place(first, declarator) &&
            suif_c_declarator_type(first) == suif_c_declarator_type(declarator));
}

bool cp_outdoes_definition(const cp_printer *p, const zot_object *declarator)
{
    const zot_object *symbol = suif_c_declarator_subject(declarator);
    if (!p->plan->joins_files || !pyg_is_procedure_symbol(symbol))
        return false;
    const zot_object *definition = pyg_procedure_symbol_definition(symbol);
    const zot_object *type = suif_bare_type(pyg_symbol_type(symbol));
    return definition && suif_is_basic_procedure_type(type) &&
           !suif_basic_procedure_type_arguments_known(type) &&
           zot_enclosing(definition, &pyg_file_block_class) !=
               zot_enclosing(declarator, &pyg_file_block_class);
}

bool cp_skips_definition(cp_printer *p, const zot_object *definition)
{
    const zot_object *symbol = pyg_definition_symbol(definition);
    const cp_entity *entity = cp_entity_of(p, symbol);
    const zot_object *specifiers = pyg_find_annote(definition, &suif_c_specifiers_class);
    if (!p->plan->joins_files || !entity->is_external || !specifiers ||
        !suif_c_specifiers_is_inline(specifiers))
        return false;
    bool is_first = false;
    sty_map_enter(&p->inlined, entity->name, &is_first);
    if (!is_first)
        cp_declare(p, symbol, pyg_symbol_type(symbol));
    return !is_first;
}
