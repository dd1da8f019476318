/* System headers as `#include` lines. What a header brought is printed like the rest, so that its
 * names are known, and its text is then thrown away. The header will say what it always said, so
 * whenever the printer would have had to say something else, it starts again and expands. */
#include "declarations.h"
#include "names.h"

void cp_expand_headers(cp_printer *p, const zot_object *where, const char *why)
{
    cp_headers *headers = &p->plan->headers;
    if (!headers->are_included)
        return;
    headers->are_included = false;
    headers->obstacle = why;
    headers->obstacle_place = where;
    p->must_retry = true;
}

bool cp_is_header_item(const zot_object *item)
{
    if (suif_c_is_declaration(item))
        return suif_c_declaration_is_system(item);
    if (pyg_is_definition(item))
        return pyg_definition_is_system(item);
    if (suif_c_is_static_assert(item))
        return suif_c_static_assert_is_system(item);
    return pyg_find_annote(item, &suif_c_from_header_class) != NULL;
}

bool cp_belongs_to_header(const cp_printer *p, const zot_object *sto)
{
    const cp_headers *headers = &p->plan->headers;
    return headers->are_included &&
           (pyg_sto_origin(sto) == PYG_STO_ORIGIN_SYSTEM || sty_map_find(&headers->shared, sto));
}

static void enter_words(cp_printer *p, sty_map *set, const char *words)
{
    while (*words) {
        size_t size = strcspn(words, " ");
        sty_map_enter(set, sty_intern_bytes(p->lexicon, words, size), NULL);
        words += size + (words[size] == ' ');
    }
}

static void survey_record(cp_printer *p, const zot_object *record)
{
    cp_headers *headers = &p->plan->headers;
    enter_words(p, &headers->names, suif_c_include_names(record));
    enter_words(p, &headers->tags, suif_c_include_tags(record));
    for (size_t i = 0; i < suif_c_include_uses_count(record); i++)
        sty_map_enter(&headers->shared, suif_c_include_uses_at(record, i), NULL);

    const char *header = suif_c_include_header(record);
    if (!*header || strcspn(header, ">\r\n") != sty_length(header))
        cp_expand_headers(p, record, "the header's name cannot be written");
    sty_map_entry *first = sty_map_enter(&headers->first_records, header, NULL);
    if (!first->pointer)
        first->pointer = (void *)record;
}

static void note_settings(cp_headers *headers, const zot_object *record, bool is_first_of_file)
{
    if (!is_first_of_file) {
        headers->has_late_settings |= suif_c_include_settings_count(record) > 0;
        return;
    }
    STY_PUSH(&headers->openers, record);
    for (size_t i = 0; i < suif_c_include_settings_count(record); i++) {
        const char *setting = suif_c_include_settings_at(record, i);
        size_t known = 0;
        while (known < headers->settings.count && headers->settings.items[known] != setting)
            known++;
        if (known == headers->settings.count)
            STY_PUSH(&headers->settings, setting);
    }
}

static bool has_setting(const zot_object *record, const char *setting)
{
    for (size_t i = 0; i < suif_c_include_settings_count(record); i++)
        if (suif_c_include_settings_at(record, i) == setting)
            return true;
    const char *idle = suif_c_include_idle_settings(record);
    for (const char *at = idle; *setting && (at = strstr(at, setting)); at++)
        if ((at == idle || at[-1] == '\n') && at[strlen(setting)] == '\n')
            return true;
    return false;
}

/* Files can share their headers if all set the same macros before their first, and none later. */
void cp_compare_settings(cp_printer *p)
{
    const cp_headers *headers = &p->plan->headers;
    if (headers->openers.count < 2)
        return;
    if (headers->has_late_settings)
        cp_expand_headers(p, p->file_set, "one of the files sets a macro between its headers");
    for (size_t i = 0; i < headers->openers.count; i++)
        for (size_t j = 0; j < headers->settings.count; j++)
            if (!has_setting(headers->openers.items[i], headers->settings.items[j]))
                cp_expand_headers(p, headers->openers.items[i],
                                  "the files set different macros for their headers");
}

/* Whether the item defines a static variable that can change. */
static bool has_state(const zot_object *item)
{
    const zot_object *block = pyg_is_procedure(item) ? pyg_procedure_definitions(item) : NULL;
    ZOT_EACH_IN_LIST (local, block ? pyg_definition_block_items(block) : NULL)
        if (has_state(local))
            return true;
    if (!pyg_is_variable_definition(item))
        return false;
    const zot_object *type = pyg_symbol_type(pyg_definition_symbol(item));
    while (suif_is_array_type(suif_bare_type(type)) && !(suif_qualifiers(type) & SUIF_CONST))
        type = suif_type_element(type);
    return !(suif_qualifiers(type) & SUIF_CONST);
}

/* One `#include` would give two files the same variable. */
static void note_state(cp_printer *p, const zot_object *file, const zot_object *item)
{
    cp_headers *headers = &p->plan->headers;
    if (headers->file_with_state && headers->file_with_state != file)
        cp_expand_headers(p, item, "several files have static variables from headers");
    headers->file_with_state = file;
}

void cp_survey_headers(cp_printer *p, const zot_object *file)
{
    bool has_record = false;
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file))) {
        if (zot_id(item) == SUIF_C_INCLUDE) {
            survey_record(p, item);
            note_settings(&p->plan->headers, item, !has_record);
            has_record = true;
        } else if (!cp_is_header_item(item)) {
            continue;
        } else if (!has_record) {
            cp_expand_headers(p, file, "the file has no record of its includes");
        } else if (has_state(item)) {
            note_state(p, file, item);
        } else if (suif_c_is_declaration(item)) {
            /* After linking, a symbol that a header declares may have another file's origin. */
            ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(item))
                if (!cp_belongs_to_header(p, suif_c_declarator_subject(declarator)))
                    sty_map_enter(&p->plan->headers.shared, suif_c_declarator_subject(declarator),
                                  NULL);
        }
    }
}

void cp_release_headers(cp_headers *headers)
{
    sty_map_release(&headers->names);
    sty_map_release(&headers->tags);
    sty_map_release(&headers->shared);
    sty_map_release(&headers->first_records);
    STY_RELEASE(&headers->openers);
    STY_RELEASE(&headers->settings);
}

void cp_print_include(cp_printer *p, const zot_object *record)
{
    const cp_headers *headers = &p->plan->headers;
    const char *header = suif_c_include_header(record);
    cp_print_leading(p, record);
    if (headers->are_included &&
        zot_owner(sty_map_get(&headers->first_records, header)) == zot_owner(record)) {
        STY_PUSH(&p->includes, record);
        sty_print(p->out, "#include <%s>\n", header);
    }
    cp_print_trailing(p, record);
}

bool cp_is_header_name(const cp_printer *p, const char *name)
{
    const cp_headers *headers = &p->plan->headers;
    return headers->are_included &&
           (sty_map_find(&headers->names, name) || sty_map_find(&headers->tags, name));
}

void cp_check_against_headers(cp_printer *p, cp_entity *entity)
{
    const cp_headers *headers = &p->plan->headers;
    const zot_object *object = entity->object;
    if (!headers->are_included || !entity->spelling ||
        pyg_sto_origin(object) == PYG_STO_ORIGIN_BUILTIN)
        return;
    bool is_tag = entity->space == CP_TAG;
    bool is_listed = sty_map_find(is_tag ? &headers->tags : &headers->names, entity->name) != NULL;
    if (entity->is_in_header) {
        /* It may be from another file's header, or a tag that a prototype merely mentions. */
        bool is_exempt =
            is_tag ? !suif_type_is_complete(object) : entity->is_external && !p->in_header;
        if (!is_listed && !is_exempt && p->scope == p->file_scope)
            cp_expand_headers(p, object, "a name is not the one that its header has");
    } else if (is_listed && entity->is_external) {
        cp_expand_headers(p, object, "a header declares another thing of the same name");
    } else if (is_listed) {
        cp_rename(p, entity);
    }
}

void cp_check_supply(cp_printer *p, const cp_entity *entity)
{
    bool is_system = pyg_sto_origin(entity->object) == PYG_STO_ORIGIN_SYSTEM;
    if (p->in_header && !is_system && pyg_sto_origin(entity->object) != PYG_STO_ORIGIN_IMPLICIT)
        cp_expand_headers(p, entity->object, "a header needs a declaration that is missing");
    if (!p->in_header && entity->is_in_header && !entity->is_external)
        cp_expand_headers(p, entity->object, "it is needed before its header");
}
