/* Two groups with no tag may be alike and yet be two types of one file. So across files such a
 * group is known by what it was first declared for: `point` for a typedef or variable of that name,
 * and `struct shape.2` for the type of that group's third field. */
#include "linker.h"

typedef struct user {
    const zot_object *sto;
    size_t place; /* among the fields of a group */
} user;

typedef struct survey {
    sty_lexicon *lexicon;
    sty_map *hints;
    sty_map places; /* from a group to the index of its first user */
    STY_VECTOR(user) users;
} survey;

static const zot_object *innermost(const zot_object *type)
{
    for (;;) {
        if (pyg_is_qualified_type(type))
            type = pyg_qualified_type_base(type);
        else if (suif_is_named_type(type) && !*pyg_sto_name(type))
            type = suif_named_type_base(type);
        else if (suif_is_pointer_type(type) || suif_is_array_type(type))
            type = suif_type_element(type);
        else if (pyg_is_procedure_type(type))
            type = suif_type_result(type);
        else
            return type;
    }
}

static void note_user(survey *s, const zot_object *sto, const zot_object *type, size_t place)
{
    const zot_object *group = innermost(type);
    if (!suif_is_group_type(group) || *pyg_sto_name(group) || sty_map_find(&s->places, group))
        return;
    sty_map_enter(&s->places, group, NULL)->number = s->users.count;
    STY_PUSH(&s->users, (user){sto, place});
}

static void note_types(survey *s, const zot_object *table)
{
    ZOT_EACH_IN_LIST (type, pyg_table_types(table)) {
        size_t place = 0;
        if (suif_is_named_type(type) && *pyg_sto_name(type))
            note_user(s, type, suif_named_type_base(type), 0);
        else if (suif_is_group_type(type))
            ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type)))
                note_user(s, field, pyg_symbol_type(field), place++);
    }
}

static void note_symbols(survey *s, const zot_object *table)
{
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        note_user(s, symbol, pyg_symbol_type(symbol), 0);
}

static void put_hint(survey *s, const zot_object *type, char *text)
{
    sty_map_put(s->hints, type, (void *)sty_intern(s->lexicon, text));
    sty_free(text);
}

static const char *hint_of(survey *s, const zot_object *group)
{
    const sty_map_entry *entry = sty_map_find(&s->places, group);
    if (!entry || sty_map_find(s->hints, group))
        return sty_map_get(s->hints, group);
    user first = s->users.items[entry->number];
    sty_map_enter(s->hints, group, NULL);
    const zot_object *outer = suif_is_field(first.sto) ? zot_owner(zot_owner(first.sto)) : NULL;
    if (!outer)
        put_hint(s, group, sty_copy_text(pyg_sto_name(first.sto)));
    else if (*pyg_sto_name(outer))
        put_hint(s, group, sty_format("struct %s.%zu", pyg_sto_name(outer), first.place));
    else if (hint_of(s, outer))
        put_hint(s, group, sty_format("%s.%zu", hint_of(s, outer), first.place));
    return sty_map_get(s->hints, group);
}

static void note_attributes(survey *s, const zot_object *holder, const zot_object *type)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(holder)) {
        const char *known = sty_map_get(s->hints, type);
        if (suif_c_is_attribute(annote))
            put_hint(s, type,
                     sty_format("%s %s", known ? known : "", suif_c_attribute_name(annote)));
    }
}

static void note_typedefs(survey *s, const zot_object *file)
{
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file))) {
        if (!suif_c_is_declaration(item))
            continue;
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(item)) {
            const zot_object *subject = suif_c_declarator_subject(declarator);
            if (!suif_is_named_type(subject) || sty_map_find(s->hints, subject))
                continue;
            note_attributes(s, item, subject);
            note_attributes(s, declarator, subject);
        }
    }
}

void link_find_hints(const zot_object *file_set, sty_map *hints)
{
    survey s = {.lexicon = zot_lexicon(zot_context_of(file_set)), .hints = hints};
    note_types(&s, pyg_file_set_symbols(file_set));
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        note_types(&s, pyg_file_block_symbols(file));
    note_symbols(&s, pyg_file_set_externals(file_set));
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set)) {
        note_symbols(&s, pyg_file_block_symbols(file));
        note_typedefs(&s, file);
    }
    for (const sty_map_entry *entry = NULL; (entry = sty_map_next(&s.places, entry));)
        hint_of(&s, entry->key);
    sty_map_release(&s.places);
    STY_RELEASE(&s.users);
}
