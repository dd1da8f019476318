/* Follows the includes of a file. Each system header that the program's own text includes gets a
 * `c_include`, before the items that it brings. Where an `#include` line in that place would not
 * bring the same, the file gets no records at all, and so is printed expanded. */
#include "includes.h"

#include "comments.h"
#include "expressions.h"

static void give_up(cr_includes *it, const char *why)
{
    if (!it->obstacle)
        it->obstacle = why;
}

static cr_inclusion *current(const cr_includes *it)
{
    return &it->inclusions.items[it->inclusions.count - 1];
}

/* The size of the folder in which `name` is `path`, with its slash; 0 if there is none. */
static size_t folder_size(const char *path, const char *name)
{
    size_t size = strlen(path), tail = strlen(name);
    return size > tail && path[size - tail - 1] == '/' && strcmp(path + size - tail, name) == 0
               ? size - tail
               : 0;
}

static bool has_header(const cr_paths *paths, const char *name)
{
    for (size_t i = 0; i < paths->count; i++)
        if (folder_size(paths->items[i], name) || strcmp(paths->items[i], name) == 0)
            return true;
    return false;
}

/* Looks at the text between the last directive and this one. */
static void note_text_before(cr_includes *it, cr_text line)
{
    const char *p = line.bytes;
    while (it->text_start && p > it->text_start && (unsigned char)p[-1] <= ' ')
        p--;
    if (it->text_start && p > it->text_start) {
        it->last_token = p[-1];
        if (it->depth > 0)
            current(it)->has_code = true;
    }
    it->text_start = line.bytes + line.size;
}

static zot_object *last_item(const cr_reader *r)
{
    return zot_last(pyg_definition_block_items(r->file_scope->items));
}

static bool is_between_items(const cr_reader *r)
{
    return r->scope == r->file_scope && r->braces + r->brackets == 0 && r->pack == 0 &&
           !r->scope->pragmas.first && strchr(";}", r->includes->last_token);
}

static void add_record(cr_reader *r, sty_position at)
{
    zot_object *record = cr_placed(r, suif_c_new_include(r->context, r->includes->name), at);
    pyg_definition_block_append_items(r->file_scope->items, record);
    r->includes->record = record;
}

static void drop_record(cr_reader *r)
{
    cr_discard_include(r, r->includes->record);
    r->includes->record = NULL;
}

static void add_inclusion(cr_includes *it)
{
    if (it->record && (it->is_next || strchr(it->name, '>')))
        give_up(it, "no plain #include would find the same header");
    size_t changes = it->changes.count, headers = it->headers.count;
    STY_PUSH(&it->inclusions, (cr_inclusion){it->record, changes, changes, headers, false});
    it->record = NULL;
}

static bool names_known_header(const cr_includes *it)
{
    return !it->is_next && has_header(&it->headers, it->name) &&
           !has_header(&it->own_headers, it->name);
}

/* An `#include` that entered no file met a guard, so its header is among those read before. */
static void settle_skipped(cr_reader *r)
{
    cr_includes *it = r->includes;
    if (!it->record)
        return;
    if (names_known_header(it))
        add_inclusion(it);
    else
        drop_record(r);
}

static void note_include(cr_reader *r, const char *p, bool is_next, sty_position at)
{
    cr_includes *it = r->includes;
    size_t size = *p ? strcspn(p + 1, *p == '<' ? ">" : "\"") : 0;
    it->name = sty_intern_bytes(r->lexicon, p + (*p != '\0'), size);
    it->is_next = is_next;
    if (it->depth > 0)
        return;
    add_record(r, at);
    if (names_known_header(it))
        cr_comment_include(r, it->record);
}

static void note_change(cr_reader *r, const char *p, bool defines)
{
    cr_includes *it = r->includes;
    cr_macro_change change = {.name.bytes = p, .path = r->path};
    while (cr_is_word_part(p[change.name.size]))
        change.name.size++;
    if (defines) {
        change.definition = (cr_text){p, (size_t)(it->text_start - p)};
        while (p[change.definition.size - 1] == ' ' && change.definition.size > change.name.size)
            change.definition.size--;
    }
    if (!it->predefined_path)
        it->predefined_path = r->path;
    /* That macro is how `-std=` tells headers what to leave out. */
    change.is_own = it->depth == 0 && (r->path != it->predefined_path ||
                                       cr_is_among(p, change.name.size, "__STRICT_ANSI__"));
    /* That is how the reader hides the `-fopenmp` that it adds. */
    if (defines || *r->path != '<' || !cr_is_among(p, change.name.size, "_OPENMP"))
        STY_PUSH(&it->changes, change);
}

bool cr_note_directive(cr_reader *r, cr_text line, const char *text, sty_position at)
{
    note_text_before(r->includes, line);
    if (*text != 'd' && *text != 'u' && *text != 'i')
        return false;
    size_t size = strcspn(text, " <\"");
    const char *rest = text + size + strspn(text + size, " ");
    bool is_include = *text == 'i';
    if (!cr_is_among(text, size, "define undef include include_next import"))
        return false;
    if (r->includes->obstacle)
        return true;
    settle_skipped(r);
    if (is_include)
        note_include(r, rest, size != strlen("include"), at);
    else
        note_change(r, rest, *text == 'd');
    return true;
}

/* The `-I` folder in which the last `#include` found `path`, or NULL. */
static const char *own_folder(const cr_includes *it, const char *path)
{
    size_t size = it->name ? folder_size(path, it->name) : 0;
    for (const char *const *each = it->arguments; size > 0 && *each; each++) {
        const char *folder = *each + 2;
        if (strncmp(*each, "-I", 2) == 0 && strncmp(folder, path, size - 1) == 0 &&
            !folder[size - 1 + strspn(folder + size - 1, "/")])
            return folder;
    }
    return NULL;
}

/* A header beside one that says `#pragma GCC system_header` is flagged too. */
static bool is_beside(const char *path, const char *name, const char *includer)
{
    const char *slash = strrchr(includer, '/');
    size_t size = slash ? (size_t)(slash + 1 - includer) : 0;
    return (strncmp(path, includer, size) == 0 && strcmp(path + size, name) == 0) ||
           (!slash && strncmp(path, "./", 2) == 0 && strcmp(path + 2, name) == 0);
}

/* For a header that no directive asked for. */
static void name_from_arguments(cr_reader *r, const char *path)
{
    cr_includes *it = r->includes;
    for (const char *const *each = it->arguments; *r->path == '<' && *each; each++) {
        if (strcmp(*each, "-include") == 0 && each[1] && folder_size(path, each[1])) {
            it->name = sty_intern(r->lexicon, each[1]);
            it->is_next = false;
            add_record(r, STY_NOWHERE);
            return;
        }
    }
    if (*r->path != '<' || !folder_size(path, "stdc-predef.h"))
        give_up(it, "a system header was read without an #include");
}

static void enter(cr_reader *r, const char *path, bool is_flagged)
{
    cr_includes *it = r->includes;
    if (it->depth > 0) {
        /* The compiler ignores `-I` of a system folder, such as the one of the outer header. */
        const char *folder = own_folder(it, path);
        const char *outer = it->headers.items[current(it)->first_header];
        if (folder && strncmp(outer, folder, strlen(folder)) != 0 &&
            strncmp(path, "/usr/include/", strlen("/usr/include/")) != 0)
            give_up(it, "a system header includes one of the program's");
    } else if (!is_flagged || (it->record && is_beside(path, it->name, r->path))) {
        drop_record(r);
        STY_PUSH(&it->own_headers, path);
        return;
    } else {
        if (!it->record)
            name_from_arguments(r, path);
        cr_comment_include(r, it->record);
        add_inclusion(it);
        it->starts_between_items = is_between_items(r);
        it->earlier_bindings = r->file_scope->bindings;
        sty_map_clear(&it->used);
    }
    it->depth++;
    STY_PUSH(&it->headers, path);
}

static void note_use(cr_reader *r, zot_object *subject)
{
    zot_object *record = current(r->includes)->record;
    bool is_new = false;
    if (!subject || !record || pyg_sto_origin(subject) == PYG_STO_ORIGIN_SYSTEM ||
        pyg_sto_origin(subject) == PYG_STO_ORIGIN_BUILTIN || !r->includes->starts_between_items)
        return;
    sty_map_enter(&r->includes->used, subject, &is_new);
    if (is_new)
        suif_c_include_append_uses(record, subject);
}

void cr_note_header_word(cr_reader *r, const cr_name *name)
{
    if (r->includes->depth == 0 || r->includes->obstacle)
        return;
    if (name->ordinary && name->ordinary->scope == r->file_scope)
        note_use(r, name->ordinary->subject);
    if (name->tag && name->tag->scope == r->file_scope)
        note_use(r, name->tag->subject);
    note_use(r, name->linked);
}

static void list_name(sty_ion *lists, const zot_object *subject)
{
    if (!subject || pyg_sto_origin(subject) == PYG_STO_ORIGIN_BUILTIN)
        return;
    sty_ion *list = &lists[suif_is_group_type(subject) || suif_is_enumerated_type(subject)];
    if (list->size > 0)
        sty_put_char(list, ' ');
    sty_put(list, pyg_sto_name(subject));
}

static void list_names(cr_reader *r, zot_object *record)
{
    sty_ion lists[2] = {0};
    for (const cr_binding *each = r->file_scope->bindings; each != r->includes->earlier_bindings;
         each = each->next)
        list_name(lists, each->subject);
    for (size_t i = 0; i < suif_c_include_uses_count(record); i++)
        list_name(lists, suif_c_include_uses_at(record, i));
    suif_c_include_set_names(record, sty_ion_text(&lists[0]));
    suif_c_include_set_tags(record, sty_ion_text(&lists[1]));
    sty_ion_release(&lists[0]);
    sty_ion_release(&lists[1]);
}

/* False if the item began in the program's own text. */
static bool claim_item(cr_reader *r, zot_object *item)
{
    if (suif_c_is_declaration(item))
        return suif_c_declaration_is_system(item);
    if (pyg_is_definition(item))
        return pyg_definition_is_system(item);
    if (!suif_c_is_static_assert(item))
        pyg_azot_append_annotes(item, suif_c_new_from_header(r->context));
    return true;
}

static void finish_inclusion(cr_reader *r)
{
    cr_includes *it = r->includes;
    cr_inclusion *inclusion = current(it);
    inclusion->end_change = it->changes.count;
    zot_object *record = inclusion->record;
    bool is_whole = record && it->starts_between_items && is_between_items(r) &&
                    (it->last_token != '}' || !suif_c_is_declaration(last_item(r)));
    for (zot_object *item = record ? zot_next(record) : NULL; item; item = zot_next(item)) {
        inclusion->has_code = true;
        is_whole = claim_item(r, item) && is_whole;
    }
    if ((inclusion->has_code && !is_whole) || (it->starts_between_items && r->pack != 0))
        give_up(it, "a system header is included inside a declaration, or under #pragma pack");
    else if (record)
        list_names(r, record);
}

void cr_note_marker(cr_reader *r, const char *path, const char *flags)
{
    cr_includes *it = r->includes;
    if (it->obstacle)
        return;
    if (strchr(flags, '1') && (*path != '<' || it->depth > 0)) {
        enter(r, path, strchr(flags, '3') != NULL);
    } else if (strchr(flags, '2')) {
        settle_skipped(r);
        if (it->depth > 0 && --it->depth == 0)
            finish_inclusion(r);
    }
    if (!it->obstacle)
        r->is_system = it->depth > 0;
}

const char *cr_finish_includes(cr_reader *r)
{
    cr_includes *it = r->includes;
    settle_skipped(r);
    if (it->depth > 0)
        give_up(it, "the text ends inside a system header");
    if (!it->obstacle && r->errors == 0)
        cr_describe_macros(r);
    for (size_t i = 0; it->obstacle && i < it->inclusions.count; i++)
        cr_discard_include(r, it->inclusions.items[i].record);
    STY_RELEASE(&it->changes);
    STY_RELEASE(&it->inclusions);
    STY_RELEASE(&it->headers);
    STY_RELEASE(&it->own_headers);
    sty_map_release(&it->used);
    return it->obstacle;
}
