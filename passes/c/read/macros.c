/* The macros around each system include. A preprocessor does not tell which macros a header
 * tested, so one of the program's counts as wanted once its name is a word of any system header
 * of the file, or of another wanted macro. The directives are then played again, and each record
 * gets the difference between what headers have been shown and what was in force. */
#include "includes.h"

#include "comments.h"

#include <sty/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct cr_macro_state {
    const char *name;
    cr_text definition;            /* in force */
    cr_text shown;                 /* in force in the output */
    const cr_macro_change *latest; /* in the inclusion under way, or else by the program */
    bool is_wanted;
    bool was_undefined;   /* by the program, since it was last shown */
    bool is_shown_absent; /* the output says `#undef` */
};

typedef struct replay {
    cr_reader *reader;
    cr_includes *includes;
    sty_map macros, read_files, recorded; /* by interned name */
    /* A bit for the length of each of the program's macros, by its first and by its last byte. */
    uint64_t by_first[256], by_last[256];
    bool has_own, wants_all;
    STY_VECTOR(const cr_macro_change *) unshown;
    sty_ion text;
} replay;

static bool is_same(cr_text a, cr_text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static void identify(replay *it, cr_macro_change *change)
{
    cr_text word = change->name;
    const char *name = sty_intern_bytes(it->reader->lexicon, word.bytes, word.size);
    sty_map_entry *entry = sty_map_enter(&it->macros, name, NULL);
    if (!entry->pointer)
        entry->pointer = sty_pool_alloc_zeroed(&it->reader->pool, sizeof(cr_macro_state));
    change->macro = entry->pointer;
    change->macro->name = name;
    if (change->is_own && word.size > 0) {
        it->by_first[(unsigned char)word.bytes[0]] |= UINT64_C(1) << word.size % 64;
        it->by_last[(unsigned char)word.bytes[word.size - 1]] |= UINT64_C(1) << word.size % 64;
        it->has_own = true;
    }
}

/* As `LL` is in `n ## LL`. */
static bool is_pasted(const char *start, const char *word)
{
    while (word > start && word[-1] == ' ')
        word--;
    return word - start >= 2 && word[-1] == '#' && word[-2] == '#';
}

/* True if the text names a macro that was not wanted before. */
static bool want_words(replay *it, cr_text text)
{
    bool has_news = false;
    const char *at = text.bytes, *end = at + text.size;
    for (cr_text word; (word = cr_next_word(&at, end)).bytes;) {
        uint64_t lengths = it->by_first[(unsigned char)word.bytes[0]] &
                           it->by_last[(unsigned char)word.bytes[word.size - 1]];
        if (!(lengths >> word.size % 64 & 1) || is_pasted(text.bytes, word.bytes))
            continue;
        const char *name = sty_lexicon_find(it->reader->lexicon, word.bytes, word.size);
        cr_macro_state *macro = name ? sty_map_get(&it->macros, name) : NULL;
        if (macro && !macro->is_wanted)
            macro->is_wanted = has_news = true;
    }
    return has_news;
}

static bool is_first_time(sty_map *seen, const char *key)
{
    bool is_new = false;
    sty_map_enter(seen, key, &is_new);
    return is_new;
}

static bool load(replay *it, const char *path)
{
    struct stat status;
    it->text.size = 0;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, R_OK) == 0 &&
           sty_read_file(zot_therapist(it->reader->context), path, &it->text);
}

static void search_headers(replay *it)
{
    for (size_t i = 0; it->has_own && i < it->includes->headers.count; i++) {
        const char *path = it->includes->headers.items[i];
        if (!is_first_time(&it->read_files, path))
            continue;
        if (load(it, path))
            want_words(it, (cr_text){sty_ion_text(&it->text), it->text.size});
        else
            it->wants_all = true;
    }
}

static bool is_due(const replay *it, const cr_macro_change *change)
{
    return change->macro->latest == change && (change->macro->is_wanted || it->wants_all);
}

static void want_what_macros_name(replay *it)
{
    for (bool has_news = true; has_news;) {
        has_news = false;
        for (size_t i = 0; i < it->unshown.count; i++) {
            const cr_macro_change *change = it->unshown.items[i];
            cr_text text = change->definition;
            if (!text.bytes || !is_due(it, change))
                continue;
            has_news |= want_words(it, text);
            /* Pasting can make any name. */
            it->wants_all |= memmem(text.bytes, text.size, "##", 2) != NULL;
        }
    }
}

static void add_setting(replay *it, zot_object *record, const char *verb, cr_text text)
{
    it->text.size = 0;
    sty_print(&it->text, "%s %.*s", verb, (int)text.size, text.bytes);
    suif_c_include_append_settings(record, sty_ion_text(&it->text));
}

static void show(replay *it, zot_object *record, const cr_macro_change *change)
{
    cr_macro_state *macro = change->macro;
    /* What that pragma brings back is missing from the preprocessor's output. */
    if (is_first_time(&it->read_files, change->path) && load(it, change->path) &&
        strstr(sty_ion_text(&it->text), "pop_macro"))
        it->includes->obstacle = "#pragma pop_macro may change a macro that a header depends on";
    if (!macro->definition.bytes || !is_same(macro->definition, macro->shown)) {
        if (macro->shown.bytes || (macro->was_undefined && !macro->is_shown_absent))
            add_setting(it, record, "undef", change->name);
        if (macro->definition.bytes)
            add_setting(it, record, "define", macro->definition);
    }
    macro->shown = macro->definition;
    macro->is_shown_absent = !macro->definition.bytes;
    macro->was_undefined = false;
}

static void record_settings(replay *it, zot_object *record)
{
    want_what_macros_name(it);
    size_t kept = 0;
    for (size_t i = 0; i < it->unshown.count; i++) {
        const cr_macro_change *change = it->unshown.items[i];
        if (is_due(it, change))
            show(it, record, change);
        else if (change->macro->latest == change)
            it->unshown.items[kept++] = change;
    }
    it->unshown.count = kept;
}

static void record_idle_settings(replay *it, zot_object *record)
{
    it->text.size = 0;
    for (size_t i = 0; i < it->unshown.count; i++) {
        const cr_macro_change *change = it->unshown.items[i];
        cr_text text = change->definition.bytes ? change->definition : change->name;
        sty_print(&it->text, "%s %.*s\n", change->definition.bytes ? "define" : "undef",
                  (int)text.size, text.bytes);
    }
    suif_c_include_set_idle_settings(record, sty_ion_text(&it->text));
}

/* As `#define stdin stdin`. */
static bool stands_for_itself(const cr_macro_change *change)
{
    cr_text name = change->name, all = change->definition;
    return all.size == 2 * name.size + 1 && all.bytes[name.size] == ' ' &&
           is_same(name, (cr_text){all.bytes + name.size + 1, name.size});
}

static void list_macro(const cr_macro_change *change, sty_ion *macros, sty_ion *definitions)
{
    cr_text name = change->name, all = change->definition;
    bool has_effect = all.bytes && !stands_for_itself(change);
    if (!has_effect && !change->macro->definition.bytes)
        return;
    if (macros->size > 0)
        sty_put_char(macros, ' ');
    if (!has_effect)
        sty_put_char(macros, '-');
    sty_put_bytes(macros, name.bytes, name.size + (has_effect && all.bytes[name.size] == '('));
    if (has_effect && *name.bytes >= 'a' && *name.bytes <= 'z') {
        sty_put_bytes(definitions, all.bytes, all.size);
        sty_put_char(definitions, '\n');
    }
}

/* Whether the inclusion leaves any macro other than it found it. */
static bool changes_macros(replay *it, const cr_inclusion *inclusion)
{
    sty_map seen = {0};
    bool differs = false;
    for (size_t i = inclusion->end_change; !differs && i-- > inclusion->first_change;) {
        const cr_macro_change *change = &it->includes->changes.items[i];
        differs = is_first_time(&seen, change->macro->name) &&
                  !is_same(change->definition, change->macro->definition);
    }
    sty_map_release(&seen);
    return differs;
}

static void record_macros(replay *it, const cr_inclusion *inclusion)
{
    const cr_macro_change *first = it->includes->changes.items + inclusion->first_change;
    const cr_macro_change *end = it->includes->changes.items + inclusion->end_change;
    sty_ion macros = {0}, definitions = {0};
    for (const cr_macro_change *change = first; change < end; change++)
        change->macro->latest = change;
    for (const cr_macro_change *change = first; change < end; change++) {
        cr_macro_state *macro = change->macro;
        if (macro->latest != change || is_same(change->definition, macro->definition))
            continue;
        list_macro(change, &macros, &definitions);
        macro->shown = macro->definition = change->definition;
        macro->is_shown_absent = false;
    }
    if (inclusion->record) {
        suif_c_include_set_macros(inclusion->record, sty_ion_text(&macros));
        suif_c_include_set_definitions(inclusion->record, sty_ion_text(&definitions));
    }
    sty_ion_release(&macros);
    sty_ion_release(&definitions);
}

static void play_inclusion(replay *it, cr_inclusion *inclusion)
{
    zot_object *record = inclusion->record;
    if (record && !is_first_time(&it->recorded, suif_c_include_header(record)) &&
        !inclusion->has_code && !changes_macros(it, inclusion)) {
        cr_discard_include(it->reader, record);
        inclusion->record = NULL;
        return;
    }
    if (record)
        record_settings(it, record);
    if (record && it->recorded.count == 1)
        record_idle_settings(it, record);
    record_macros(it, inclusion);
}

static void play_change(replay *it, const cr_macro_change *change)
{
    cr_macro_state *macro = change->macro;
    macro->definition = change->definition;
    if (!change->is_own) {
        macro->shown = change->definition;
        return;
    }
    macro->latest = change;
    macro->was_undefined |= !change->definition.bytes;
    STY_PUSH(&it->unshown, change);
}

void cr_describe_macros(cr_reader *r)
{
    cr_includes *includes = r->includes;
    cr_inclusion *inclusions = includes->inclusions.items;
    size_t count = includes->inclusions.count;
    if (count == 0 || !inclusions[count - 1].record || includes->changes.count == 0)
        return;
    replay it = {.reader = r, .includes = includes};
    for (size_t i = 0; i < inclusions[count - 1].end_change; i++)
        identify(&it, &includes->changes.items[i]);
    search_headers(&it);
    for (size_t i = 0, next = 0; i < count; next = inclusions[i++].end_change) {
        while (next < inclusions[i].first_change)
            play_change(&it, &includes->changes.items[next++]);
        play_inclusion(&it, &inclusions[i]);
    }
    sty_map_release(&it.macros);
    sty_map_release(&it.read_files);
    sty_map_release(&it.recorded);
    STY_RELEASE(&it.unshown);
    sty_ion_release(&it.text);
}
