/* File sets and what hangs from them. */
#include <pyg/program.h>
#include <zot/walk.h>

zot_object *pyg_make_file_set(zot_context *context)
{
    return pyg_new_file_set(context, pyg_new_table(context), pyg_new_table(context));
}

zot_object *pyg_add_file(zot_object *file_set, const char *name, const char *language)
{
    zot_context *context = zot_context_of(file_set);
    zot_object *file = pyg_new_file_block(context, name, pyg_new_table(context),
                                          pyg_new_definition_block(context));
    pyg_file_block_set_language(file, language ? language : "");
    pyg_file_set_append_files(file_set, file);
    return file;
}

static zot_object *first_of_class(zot_object *first, const zot_class *cls)
{
    while (first && !zot_is(first, cls))
        first = zot_next(first);
    return first;
}

zot_object *pyg_find_information(const zot_object *file_set, const zot_class *cls)
{
    return first_of_class(pyg_file_set_information(file_set), cls);
}

zot_object *pyg_find_annote(const zot_object *object, const zot_class *cls)
{
    return pyg_is_azot(object) ? first_of_class(pyg_azot_annotes(object), cls) : NULL;
}

static void collect_within(const zot_object *holder, zot_objects *into)
{
    ZOT_EACH_CHILD (block, holder)
        ZOT_EACH_IN_LIST (item,
                          pyg_is_definition_block(block) ? pyg_definition_block_items(block) : NULL)
            if (pyg_is_definition(item))
                STY_PUSH(into, item);
            else
                collect_within(item, into);
}

void pyg_collect_definitions(const zot_object *file_set, zot_objects *into)
{
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        collect_within(file, into);
}

/* An object that lets its file change has passed every check that its line and column need. */
void pyg_set_position(zot_object *object, sty_position where)
{
    bool is_szot = pyg_is_szot(object);
    if (!(is_szot ? pyg_szot_set_file_interned(object, where.file)
                  : pyg_sto_set_file_interned(object, where.file)))
        return;
    unsigned line = is_szot ? PYG_SZOT_LINE_FIELD : PYG_STO_LINE_FIELD;
    unsigned column = is_szot ? PYG_SZOT_COLUMN_FIELD : PYG_STO_COLUMN_FIELD;
    ZOT_FIELD(uint32_t, object, zot_field_at(object, line)->offset) = where.line;
    ZOT_FIELD(uint32_t, object, zot_field_at(object, column)->offset) = where.column;
}

static zot_object *entry_for(const zot_object *block, const zot_class *cls)
{
    ZOT_EACH_IN_LIST (entry, block ? pyg_property_information_entries(block) : NULL)
        if (strcmp(pyg_class_properties_class_tag(entry), cls->tag) == 0)
            return entry;
    return NULL;
}

static bool entry_has(const zot_object *entry, const char *property)
{
    for (size_t i = 0; entry && i < pyg_class_properties_properties_count(entry); i++)
        if (strcmp(pyg_class_properties_properties_at(entry, i), property) == 0)
            return true;
    return false;
}

static bool class_has(const zot_object *block, const zot_class *cls, const char *property)
{
    return zot_class_has_property(cls, property) || entry_has(entry_for(block, cls), property);
}

bool pyg_has_property(const zot_object *file_set, const zot_object *object, const char *property)
{
    const zot_object *block =
        file_set ? pyg_find_information(file_set, &pyg_property_information_class) : NULL;
    const zot_class *cls = zot_class_of(object);
    while (!class_has(block, cls, property)) {
        if (!cls->parent || !class_has(block, cls, "behaves_as_base"))
            return false;
        cls = cls->parent;
    }
    return true;
}

void pyg_give_property(zot_object *file_set, const zot_class *cls, const char *property)
{
    zot_context *context = zot_context_of(file_set);
    zot_object *block = pyg_find_information(file_set, &pyg_property_information_class);
    if (!block) {
        block = pyg_new_property_information(context);
        pyg_file_set_append_information(file_set, block);
    }
    zot_object *entry = entry_for(block, cls);
    if (!entry) {
        entry = pyg_new_class_properties(context, cls->tag);
        pyg_property_information_append_entries(block, entry);
    }
    if (!entry_has(entry, property))
        pyg_class_properties_append_properties(entry, property);
}
