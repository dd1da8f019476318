/* Programs of several files. Printed as one, they repeat what their headers declare, and their
 * names meet. Printed apart, each file has only its own definitions. */
#include "printer.h"

#include <zot/walk.h>

/* The compiler calls these of its own accord, for copies and in place of `printf`. */
static const char *const implied[] = {"memcpy",  "memmove", "memset", "memcmp", "puts",   "fputs",
                                      "putchar", "fputc",   "fwrite", "strlen", "strcpy", "calloc"};

void cp_plan_joining(const zot_object *file_set, cp_plan *plan)
{
    const zot_object *externals = pyg_file_set_externals(file_set);
    plan->joins_files = true;
    ZOT_EACH (declarator, file_set, &suif_c_declarator_class) {
        const char *label = suif_c_declarator_asm_name(declarator);
        if (!label || zot_owner(suif_c_declarator_subject(declarator)) != externals)
            continue;
        sty_map_put(&plan->labels, suif_c_declarator_subject(declarator), (void *)label);
    }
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
