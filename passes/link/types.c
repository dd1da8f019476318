/* Finds which types of the global tables are one, and keeps one of each.
 *
 * A type's signature spells its fields, and for each reference the signature of the target. Cycles
 * pass through groups with tags, so a reference to one of those is spelt as its colour instead. At
 * first all groups of one tag have one colour. Each round then colours them by their signatures,
 * until no colour splits. An incomplete group has the colour of the complete ones of its tag for as
 * long as those agree. All is read from descriptors, so types of unknown classes merge too. */
#include "linker.h"

#include <sty/ion.h>

typedef struct node {
    zot_object *type;
    size_t first_part, part_count;
    const char *signature; /* of this round; NULL before it is known */
    const char *colour;    /* only for a group with a tag */
    const char *tag;       /* its first colour */
    bool is_open;          /* its signature is being spelt */
} node;

/* An object that belongs to a type: itself, what it owns, or an enumerator. */
typedef struct part {
    zot_object *object;
    size_t node;
} part;

typedef struct merger {
    zot_object *file_set;
    sty_lexicon *signatures;
    STY_VECTOR(node) nodes;
    STY_VECTOR(part) parts;
    sty_map places; /* from a referenced part to its index */
    sty_map hints;
    sty_map meanings;         /* from a name to its one signature, or to NULL if it has several */
    sty_ion text;             /* a stack of the signatures under way */
    bool reaches_definitions; /* some part lies there, so folding may spoil the mentions */
} merger;

/* Such an annotation does not tell types apart. An immutable type could not take it over. */
static bool is_remark(const zot_object *object)
{
    return pyg_is_annote(object) && zot_owner_field(object) == PYG_AZOT_ANNOTES_FIELD &&
           pyg_is_azot(zot_owner(object)) && !zot_class_of(zot_owner(object))->is_immutable &&
           !zot_class_has_property(zot_class_of(object), "affects_meaning");
}

static void add_parts(merger *m, zot_object *root)
{
    for (zot_object *object = root; object;) {
        if (is_remark(object)) {
            object = zot_walk_skip(root, NULL, object);
            continue;
        }
        if (zot_is_referenced(object))
            sty_map_enter(&m->places, object, NULL)->number = m->parts.count;
        STY_PUSH(&m->parts, (part){object, m->nodes.count});
        object = zot_walk_next(root, NULL, object);
    }
}

static void put_word(merger *m, uintptr_t word)
{
    sty_put_bytes(&m->text, &word, sizeof word);
}

static const char *finish_text(merger *m, size_t start)
{
    const char *text = sty_intern_bytes(m->signatures, m->text.bytes + start, m->text.size - start);
    m->text.size = start;
    return text;
}

static void add_enumerators(merger *m, const zot_object *type)
{
    for (size_t i = 0; i < suif_enumerated_type_constants_count(type); i++) {
        zot_object *enumerator = suif_enumerated_type_constants_at(type, i);
        m->reaches_definitions |= zot_enclosing(enumerator, &pyg_definition_block_class) != NULL;
        add_parts(m, enumerator);
    }
}

static void add_nodes(merger *m, const zot_object *table)
{
    ZOT_EACH_IN_LIST (type, pyg_table_types(table)) {
        node fresh = {.type = type, .first_part = m->parts.count};
        add_parts(m, type);
        if (suif_is_enumerated_type(type))
            add_enumerators(m, type);
        fresh.part_count = m->parts.count - fresh.first_part;
        if (suif_is_group_type(type) && *pyg_sto_name(type)) {
            put_word(m, (uintptr_t)pyg_sto_name(type));
            put_word(m, suif_group_type_is_union(type));
            fresh.tag = fresh.colour = finish_text(m, 0);
        }
        STY_PUSH(&m->nodes, fresh);
    }
}

static const char *signature_of(merger *m, node *it);

static void put_reference(merger *m, const node *from, const zot_object *target)
{
    const sty_map_entry *place = target ? sty_map_find(&m->places, target) : NULL;
    node *to = place ? &m->nodes.items[m->parts.items[place->number].node] : NULL;
    uintptr_t word = (uintptr_t)target;
    if (to && to->tag)
        word = (uintptr_t)to->colour;
    else if (to == from)
        word = 1;
    else if (to && !to->is_open)
        word = (uintptr_t)signature_of(m, to);
    else if (pyg_is_symbol(target) && zot_owner(target) == pyg_file_set_externals(m->file_set))
        word = (uintptr_t)pyg_sto_name(target);
    put_word(m, word);
    put_word(m, to ? place->number - to->first_part : 0);
}

/* Strings and large integers are interned, so equal bricks have equal words. */
static void put_object(merger *m, const node *it, const zot_object *object)
{
    put_word(m, (uintptr_t)object->shape);
    size_t children = 0;
    ZOT_EACH_CHILD (child, object)
        children += !is_remark(child);
    put_word(m, children);
    put_word(m, pyg_is_sto(object) ? 0 : zot_owner_field(object));
    for (unsigned field = 0; field < zot_field_count(object); field++) {
        const zot_field *about = zot_field_at(object, field);
        if (about->is_position || about->kind == ZOT_OWN ||
            (pyg_is_sto(object) && field == PYG_STO_ORIGIN_FIELD))
            continue;
        size_t count = zot_count(object, field);
        if (about->is_list || about->is_optional)
            put_word(m, count);
        for (size_t i = 0; i < count; i++) {
            zot_brick brick = zot_get(object, field, i);
            if (about->kind == ZOT_REF)
                put_reference(m, it, brick.object);
            else if (about->kind == ZOT_STRING || about->kind == ZOT_BITS)
                put_word(m, (uintptr_t)brick.string);
            else
                put_word(m, (uintptr_t)brick.integer.word);
        }
    }
}

/* A type that nothing names, and that is not interned by structure, may be equal only to itself. */
static bool stands_alone(const merger *m, const zot_object *type)
{
    if (*pyg_sto_name(type) || zot_class_of(type)->is_immutable)
        return false;
    return suif_is_group_type(type) ? !sty_map_get(&m->hints, type) : zot_id(type) == 0;
}

static const char *signature_of(merger *m, node *it)
{
    if (it->signature)
        return it->signature;
    size_t start = m->text.size;
    it->is_open = true;
    put_word(m, stands_alone(m, it->type) ? (uintptr_t)it->type : (uintptr_t)it->colour);
    put_word(m, (uintptr_t)sty_map_get(&m->hints, it->type));
    for (size_t i = 0; i < it->part_count; i++)
        put_object(m, it, m->parts.items[it->first_part + i].object);
    it->is_open = false;
    return it->signature = finish_text(m, start);
}

static bool is_incomplete(const node *it)
{
    return it->tag && !suif_group_type_is_complete(it->type);
}

/* Runs a round, and returns the number of colours. */
static size_t recolour(merger *m)
{
    sty_map colours = {0}, agreed = {0}; /* from a tag to its one signature, or else to itself */
    for (size_t i = 0; i < m->nodes.count; i++)
        m->nodes.items[i].signature = NULL;
    for (node *it = m->nodes.items; it < m->nodes.items + m->nodes.count; it++) {
        if (!it->tag || is_incomplete(it))
            continue;
        const char *own = signature_of(m, it), *known = sty_map_get(&agreed, it->tag);
        sty_map_put(&agreed, it->tag, (void *)(!known || known == own ? own : it->tag));
    }
    for (node *it = m->nodes.items; it < m->nodes.items + m->nodes.count; it++) {
        if (!it->tag)
            continue;
        const char *colour = is_incomplete(it) ? sty_map_get(&agreed, it->tag) : it->signature;
        it->colour = colour ? colour : it->tag;
        sty_map_enter(&colours, it->colour, NULL);
    }
    size_t count = colours.count;
    sty_map_release(&colours);
    sty_map_release(&agreed);
    return count;
}

static void settle_colours(merger *m)
{
    sty_map tags = {0};
    for (size_t i = 0; i < m->nodes.count; i++)
        if (m->nodes.items[i].tag)
            sty_map_enter(&tags, m->nodes.items[i].tag, NULL);
    for (size_t before = tags.count, after; (after = recolour(m)) != before;)
        before = after;
    sty_map_release(&tags);
    for (node *it = m->nodes.items; it < m->nodes.items + m->nodes.count; it++)
        it->signature = it->colour;
    for (size_t i = 0; i < m->nodes.count; i++)
        signature_of(m, &m->nodes.items[i]);
}

static const char *name_key(const node *it)
{
    return it->tag ? it->tag : pyg_sto_name(it->type);
}

static void note_meaning(merger *m, const node *it)
{
    bool is_first = false;
    sty_map_entry *meaning = sty_map_enter(&m->meanings, name_key(it), &is_first);
    meaning->pointer = is_first || meaning->pointer == it->signature ? (void *)it->signature : NULL;
}

/* What several files share belongs to the file set, unless a search for its name from another file
 * could then find the wrong thing. */
static void share(const merger *m, const node *kept)
{
    if (*pyg_sto_name(kept->type) && !sty_map_get(&m->meanings, name_key(kept)))
        return;
    zot_object *shared = pyg_file_set_symbols(m->file_set), *home = zot_owner(kept->type);
    for (size_t i = 0; home != shared && i < kept->part_count; i++) {
        zot_object *object = m->parts.items[kept->first_part + i].object;
        if (zot_owner(object) == home)
            pyg_enter(shared, zot_detach(object));
    }
}

/* What folding leaves to do. Remarks can be compared only once their references are redirected. */
typedef struct aftermath {
    sty_map targets;
    zot_objects waste, remarks, heirs;
} aftermath;

static void fold(const merger *m, const node *lost, const node *kept, aftermath *rest)
{
    for (size_t i = 0; i < lost->part_count && i < kept->part_count; i++) {
        zot_object *object = m->parts.items[lost->first_part + i].object;
        zot_object *partner = m->parts.items[kept->first_part + i].object;
        if (i > 0 && is_incomplete(lost))
            break;
        if (zot_is_referenced(object))
            sty_map_put(&rest->targets, object, partner);
        ZOT_EACH_CHILD (child, object) {
            if (!is_remark(child))
                continue;
            STY_PUSH(&rest->remarks, child);
            STY_PUSH(&rest->heirs, partner);
        }
        if (i == 0 || suif_is_enumerator(object))
            STY_PUSH(&rest->waste, object);
    }
    share(m, kept);
}

static bool fold_all(const merger *m, link_mentions *mentions)
{
    sty_map keepers = {0};
    aftermath rest = {0};
    for (node *it = m->nodes.items; it < m->nodes.items + m->nodes.count; it++) {
        const node *known = sty_map_get(&keepers, it->signature);
        if (!known || (is_incomplete(known) && !is_incomplete(it)))
            sty_map_put(&keepers, it->signature, it);
    }
    for (const node *it = m->nodes.items; it < m->nodes.items + m->nodes.count; it++) {
        const node *kept = sty_map_get(&keepers, it->signature);
        if (kept != it)
            fold(m, it, kept, &rest);
    }
    bool is_redirected = link_redirect_types(m->file_set, &rest.targets, mentions);
    for (size_t i = 0; i < rest.remarks.count; i++)
        link_move_annote(rest.remarks.items[i], rest.heirs.items[i]);
    while (rest.waste.count > 0)
        zot_discard(STY_POP(&rest.waste));
    STY_RELEASE(&rest.waste);
    STY_RELEASE(&rest.remarks);
    STY_RELEASE(&rest.heirs);
    sty_map_release(&rest.targets);
    sty_map_release(&keepers);
    return is_redirected;
}

bool link_merge_types(zot_object *file_set, link_mentions *mentions)
{
    merger m = {.file_set = file_set, .signatures = sty_lexicon_new()};
    link_find_hints(file_set, &m.hints);
    add_nodes(&m, pyg_file_set_symbols(file_set));
    add_nodes(&m, pyg_file_set_externals(file_set));
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        add_nodes(&m, pyg_file_block_symbols(file));
    settle_colours(&m);
    for (size_t i = 0; i < m.nodes.count; i++)
        note_meaning(&m, &m.nodes.items[i]);
    bool is_merged = fold_all(&m, mentions);
    if (is_merged && m.reaches_definitions)
        is_merged = link_redirect_types(file_set, &(sty_map){0}, mentions);
    sty_lexicon_free(m.signatures);
    STY_RELEASE(&m.nodes);
    STY_RELEASE(&m.parts);
    sty_map_release(&m.places);
    sty_map_release(&m.hints);
    sty_map_release(&m.meanings);
    sty_ion_release(&m.text);
    return is_merged;
}
