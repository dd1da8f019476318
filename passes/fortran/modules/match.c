/* Whether two modules show their users the same. The two graphs are followed side by side, from
 * each name and each specification statement, through all that those own or refer to. A procedure
 * leads to its dummies and its result, and never to its code. */
#include "imports.h"

#include <pyg/scope.h>
#include <zot/walk.h>

static bool match(sty_map *partners, const zot_object *a, const zot_object *b);

static const zot_object *skip_remarks(const zot_object *child)
{
    while (fm_is_remark(child))
        child = zot_next_sibling(child);
    return child;
}

static bool match_children(sty_map *partners, const zot_object *a, const zot_object *b)
{
    a = skip_remarks(zot_first_child(a));
    b = skip_remarks(zot_first_child(b));
    for (; a && b; a = skip_remarks(zot_next_sibling(a)), b = skip_remarks(zot_next_sibling(b)))
        if (zot_owner_field(a) != zot_owner_field(b) || !match(partners, a, b))
            return false;
    return a == b;
}

static bool is_compared(const zot_object *object, unsigned field)
{
    const zot_field *about = zot_field_at(object, field);
    return !about->is_position && about->kind != ZOT_OWN &&
           !(pyg_is_variable(object) && field == PYG_VARIABLE_DEFINITION_FIELD) &&
           !(pyg_is_procedure_symbol(object) && field == PYG_PROCEDURE_SYMBOL_DEFINITION_FIELD);
}

/* Strings and large integers are interned, so equal bricks have equal words. */
static bool match_field(sty_map *partners, const zot_object *a, const zot_object *b, unsigned field)
{
    size_t count = zot_count(a, field);
    bool same = count == zot_count(b, field);
    for (size_t i = 0; same && i < count; i++) {
        zot_brick x = zot_get(a, field, i), y = zot_get(b, field, i);
        switch (zot_field_at(a, field)->kind) {
        case ZOT_REF: same = match(partners, x.object, y.object); break;
        case ZOT_STRING:
        case ZOT_BITS: same = x.string == y.string; break;
        default: same = x.integer.word == y.integer.word;
        }
    }
    return same;
}

static bool match_interfaces(sty_map *partners, const zot_object *a, const zot_object *b)
{
    if (!a || !b || suif_f_is_entry(a) || suif_f_is_entry(b))
        return match(partners, a, b);
    bool same = fm_count_dummies(a) == fm_count_dummies(b);
    for (size_t i = 0; same && i < fm_count_dummies(a); i++)
        same = match(partners, fm_dummy_at(a, i), fm_dummy_at(b, i));
    return same && match(partners, suif_f_unit_of(a), suif_f_unit_of(b));
}

/* Its types are reached from what has them, as uses of the scope may have added others. */
static bool match_tables(sty_map *partners, const zot_object *a, const zot_object *b)
{
    a = pyg_table_symbols(a);
    b = pyg_table_symbols(b);
    for (; a && b; a = zot_next(a), b = zot_next(b))
        if (!match(partners, a, b))
            return false;
    return a == b;
}

static bool match(sty_map *partners, const zot_object *a, const zot_object *b)
{
    /* In a link, what the second side refers to may be a copy too. */
    if (b && sty_map_find(partners, b))
        b = sty_map_get(partners, b);
    if (a == b || !a || !b || a->shape != b->shape)
        return a == b;
    if (pyg_is_symbol(a) && pyg_is_external(a))
        return pyg_sto_name(a) == pyg_sto_name(b);
    /* One side may share a plain type that the other holds twice. */
    const zot_object *known = sty_map_get(partners, a);
    bool is_plain_type = pyg_is_type(a) && !suif_is_group_type(a);
    if (known == b || (known && !is_plain_type))
        return known == b;
    if (!known && !fm_is_interned(a) && (!is_plain_type || !pyg_is_global_table(zot_owner(a))))
        sty_map_put(partners, a, (void *)b);
    for (unsigned field = 0; field < zot_field_count(a); field++)
        if (is_compared(a, field) && !match_field(partners, a, b, field))
            return false;
    if (pyg_is_table(a))
        return match_tables(partners, a, b);
    return match_children(partners, a, b) &&
           match_interfaces(partners, fm_interface_of(a), fm_interface_of(b));
}

static bool is_entity(const zot_object *sto)
{
    return *pyg_sto_name(sto) && !fm_is_stand_in(sto);
}

/* With no `partners`, it only checks that the table has each name of the list. */
static bool match_entities(sty_map *partners, const zot_object *first, const zot_object *table,
                           const char **culprit)
{
    for (const zot_object *it = first; it; it = zot_next(it)) {
        if (!is_entity(it))
            continue;
        const zot_object *other = pyg_lookup_in(table, pyg_sto_name(it), zot_class_of(it));
        if (!other || (partners && !match(partners, it, other))) {
            *culprit = pyg_sto_name(it);
            return false;
        }
    }
    return true;
}

bool fm_match(const zot_object *module, const zot_object *other, sty_map *partners,
              const char **culprit)
{
    const zot_object *a = suif_f_module_symbols(module), *b = suif_f_module_symbols(other);
    *culprit = "";
    return match_entities(NULL, pyg_table_types(b), a, culprit) &&
           match_entities(NULL, pyg_table_symbols(b), a, culprit) &&
           match_entities(partners, pyg_table_types(a), b, culprit) &&
           match_entities(partners, pyg_table_symbols(a), b, culprit) &&
           match(partners, suif_f_module_body(module), suif_f_module_body(other));
}
