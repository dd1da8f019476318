/* One symbol table. Its indexes are a cache that is made on first need, and that catches up with
 * appended entries when it is next asked, so neither opening a file nor entering a name hashes. */
#include <pyg/scope.h>
#include <pyg/type_index.h>
#include <zot/sweep.h>

enum { LONGEST_SCAN = 24 };

typedef struct namesake {
    zot_object *sto;
    size_t earlier; /* one more than the index of the previous entry of that name, or 0 */
} namesake;

typedef struct name_index {
    sty_map latest; /* from a name to one more than the index of its last entry */
    STY_VECTOR(namesake) entries;
} name_index;

typedef struct table_index {
    name_index symbol_names, type_names;
    pyg_type_index types;
} table_index;

static void release_names(name_index *names)
{
    sty_map_release(&names->latest);
    STY_RELEASE(&names->entries);
}

static void release_index(void *data)
{
    table_index *index = data;
    release_names(&index->symbol_names);
    release_names(&index->type_names);
    sty_map_release(&index->types.by_part);
    sty_map_release(&index->types.by_hash);
    sty_free(index);
}

static const zot_cache_kind index_kind = {release_index};

static table_index *index_of(const zot_object *table)
{
    table_index *index = zot_cache_get(table, &index_kind);
    if (!index) {
        index = sty_alloc_zeroed(1, sizeof *index);
        zot_cache_put(table, &index_kind, index);
    }
    return index;
}

pyg_type_index *pyg_type_index_of(const zot_object *table)
{
    return &index_of(table)->types;
}

const pyg_type_index *pyg_peek_type_index(const zot_object *table)
{
    const table_index *index = zot_cache_peek(table, &index_kind);
    return index ? &index->types : NULL;
}

zot_object *pyg_enter(zot_object *table, zot_object *sto)
{
    if (!sto)
        return NULL;
    table_index *index = zot_cache_take(table, &index_kind);
    bool entered = pyg_is_type(sto) ? pyg_table_append_types(table, sto)
                                    : pyg_table_append_symbols(table, sto);
    if (index)
        zot_cache_put(table, &index_kind, index);
    return entered ? sto : NULL;
}

static void catch_up(name_index *names, zot_object *first)
{
    zot_object *sto = names->entries.count ? zot_next(STY_LAST(&names->entries).sto) : first;
    for (; sto; sto = zot_next(sto)) {
        sty_map_entry *latest = sty_map_enter(&names->latest, pyg_sto_name(sto), NULL);
        STY_PUSH(&names->entries, (namesake){sto, latest->number});
        latest->number = names->entries.count;
    }
}

static zot_object *find_indexed(const name_index *names, const char *name, const zot_class *cls)
{
    const sty_map_entry *latest = sty_map_find(&names->latest, name);
    for (size_t at = latest ? latest->number : 0; at; at = names->entries.items[at - 1].earlier)
        if (zot_is(names->entries.items[at - 1].sto, cls))
            return names->entries.items[at - 1].sto;
    return NULL;
}

/* For a worker, an index of the start of the list that it need not build; or NULL. */
static const name_index *peek_names(const zot_object *table, const zot_object *first)
{
    const table_index *index = zot_cache_peek(table, &index_kind);
    if (!index)
        return NULL;
    const name_index *names = pyg_is_type(first) ? &index->type_names : &index->symbol_names;
    return names->entries.count ? names : NULL;
}

/* Searches the table's list of symbols or of types, which starts at `first`. */
static zot_object *find_in_list(const zot_object *table, zot_object *first, const char *name,
                                const zot_class *cls)
{
    table_index *index = first ? zot_cache_get(table, &index_kind) : NULL;
    if (!index || !(pyg_is_type(first) ? index->type_names : index->symbol_names).entries.count) {
        const name_index *shared = first ? peek_names(table, first) : NULL;
        zot_object *sto = zot_last(first);
        for (int scanned = 0; sto && scanned < LONGEST_SCAN; scanned++, sto = zot_previous(sto)) {
            if (shared && sto == STY_LAST(&shared->entries).sto)
                return find_indexed(shared, name, cls);
            if (pyg_sto_name(sto) == name && zot_is(sto, cls))
                return sto;
        }
        if (!sto)
            return NULL;
        index = index_of(table);
    }
    name_index *names = pyg_is_type(first) ? &index->type_names : &index->symbol_names;
    catch_up(names, first);
    return find_indexed(names, name, cls);
}

zot_object *pyg_lookup_in(const zot_object *table, const char *name, const zot_class *cls)
{
    name = sty_lexicon_find(zot_lexicon(zot_context_of(table)), name, strlen(name));
    if (!name)
        return NULL;
    if (!cls)
        cls = &pyg_sto_class;
    zot_object *found = NULL;
    if (!zot_class_extends(cls, &pyg_type_class))
        found = find_in_list(table, pyg_table_symbols(table), name, cls);
    if (!found && !zot_class_extends(cls, &pyg_symbol_class))
        found = find_in_list(table, pyg_table_types(table), name, cls);
    return found;
}
