/* Scopes nest as their owners do, so there are no links between tables to keep up. */
#include <pyg/scope.h>

zot_object *pyg_table_opened_by(const zot_object *object)
{
    if (pyg_is_file_set(object))
        return pyg_file_set_externals(object);
    for (unsigned index = 0; index < zot_field_count(object); index++) {
        const zot_field *field = zot_field_at(object, index);
        if (field->kind != ZOT_OWN || field->is_list ||
            (field->cls && !zot_class_extends(field->cls, &pyg_table_class)))
            continue;
        zot_object *child = zot_get(object, index, 0).object;
        if (pyg_is_table(child))
            return child;
    }
    return NULL;
}

zot_object *pyg_table_at(const zot_object *where)
{
    for (; where; where = zot_owner(where)) {
        zot_object *table = pyg_is_table(where) ? (zot_object *)where : pyg_table_opened_by(where);
        if (table)
            return table;
    }
    return NULL;
}

zot_object *pyg_outer_table(const zot_object *table)
{
    const zot_object *owner = zot_owner(table);
    if (pyg_is_file_set(owner))
        return table == pyg_file_set_externals(owner) ? pyg_file_set_symbols(owner) : NULL;
    return owner ? pyg_table_at(zot_owner(owner)) : NULL;
}

bool pyg_is_global_table(const zot_object *table)
{
    return table && (pyg_is_file_set(zot_owner(table)) || pyg_is_file_block(zot_owner(table)));
}

bool pyg_is_external(const zot_object *symbol)
{
    const zot_object *table = zot_owner(symbol);
    return table && pyg_is_file_set(zot_owner(table)) &&
           zot_owner_field(table) == PYG_FILE_SET_EXTERNALS_FIELD;
}

zot_object *pyg_lookup(const zot_object *where, const char *name, const zot_class *cls)
{
    for (const zot_object *table = pyg_table_at(where); table; table = pyg_outer_table(table)) {
        zot_object *found = pyg_lookup_in(table, name, cls);
        if (found)
            return found;
    }
    return NULL;
}

static bool is_taken(const zot_object *where, sty_ion *name, const char *stem, int64_t number)
{
    name->size = 0;
    sty_put(name, stem);
    if (number)
        sty_put_number(name, number);
    return pyg_lookup(where, sty_ion_text(name), NULL) != NULL;
}

/* Doubling and then halving finds the end of a run of taken numbers in logarithmic time. */
const char *pyg_fresh_name(const zot_object *where, const char *stem)
{
    sty_ion name = {0};
    int64_t taken = 0, vacant = 0;
    while (is_taken(where, &name, stem, vacant)) {
        taken = vacant;
        vacant = vacant ? vacant * 2 : 1;
    }
    while (vacant - taken > 1) {
        int64_t middle = taken + (vacant - taken) / 2;
        *(is_taken(where, &name, stem, middle) ? &taken : &vacant) = middle;
    }
    is_taken(where, &name, stem, vacant);
    const char *fresh = zot_intern_for(where, sty_ion_text(&name));
    sty_ion_release(&name);
    return fresh;
}
