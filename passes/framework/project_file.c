/* Reads a compile_commands.json. The programs that its commands name are never looked at. */
#include "project.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <sty/encoding.h>
#include <sty/file.h>
#include <sys/stat.h>

typedef struct database {
    const suif_session *session;
    const char *path, *folder;
    sty_ion text;
    size_t number; /* of the entry under way, from 1 */
    sty_map seen;
    framework_sources *sources;
} database;

/* jansson keeps no positions, so the entry is found again in the text, which is sound JSON. */
static sty_position place_of_entry(const database *db)
{
    sty_position at = {db->path, 1, 1};
    size_t depth = 0, number = 1;
    bool in_string = false, is_escaped = false;
    for (const char *c = db->text.bytes; c < db->text.bytes + db->text.size; c++) {
        if (depth == 1 && number == db->number && !isspace((unsigned char)*c))
            break;
        if (!in_string) {
            depth += (size_t)(*c == '[' || *c == '{') - (size_t)(*c == ']' || *c == '}');
            number += depth == 1 && *c == ',';
        }
        in_string ^= *c == '"' && !is_escaped;
        is_escaped = in_string && *c == '\\' && !is_escaped;
        at.line += *c == '\n';
        at.column = *c == '\n' ? 1 : at.column + 1;
    }
    return at;
}

static bool reject(const database *db, const char *fault)
{
    return sty_error(db->session->doc, place_of_entry(db), "entry %zu %s", db->number, fault);
}

/* As a shell would, but nothing is expanded. False if a quote is left open. */
static bool split_command(sty_lexicon *lexicon, const char *at, suif_compiler_words *into)
{
    sty_ion word = {0};
    char quote = 0;
    while (*(at += strspn(at, " \t\r\n"))) {
        for (word.size = 0; *at && (quote || !strchr(" \t\r\n", *at)); at++) {
            if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
                sty_put_char(&word, *++at);
            else if (*at == quote)
                quote = 0;
            else if (!quote && (*at == '"' || *at == '\''))
                quote = *at;
            else
                sty_put_char(&word, *at);
        }
        STY_PUSH(into, sty_intern(lexicon, sty_ion_text(&word)));
    }
    sty_ion_release(&word);
    return !quote;
}

static bool read_words(const database *db, const json_t *entry, suif_compiler_words *into)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    const char *command = json_string_value(json_object_get(entry, "command"));
    if (!arguments && command && !split_command(zot_lexicon(db->session->context), command, into))
        return reject(db, "has a command with a quote that is not closed");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return reject(db, "has an argument that is not a string");
        STY_PUSH(into, word);
    }
    return into->count > 0 || reject(db, "needs a list of \"arguments\" or a \"command\"");
}

static bool is_c(const char *file, const suif_compiler_arguments *line)
{
    const char *language = NULL, *extension = strrchr(file, '.');
    for (size_t i = 0; i < line->count; i++) {
        if (strcmp(line->items[i].words[0], "-cc1") == 0)
            return false;
        if (line->items[i].role == SUIF_ARGUMENT_LANGUAGE && line->items[i].value &&
            strcmp(line->items[i].value, "none") != 0)
            language = line->items[i].value;
    }
    return language ? strcmp(language, "c") == 0 : extension && strcmp(extension, ".c") == 0;
}

static bool is_new(database *db, const char *path)
{
    char *real = realpath(path, NULL);
    bool is_added = false;
    sty_map_enter(&db->seen, sty_intern(zot_lexicon(db->session->context), real ? real : path),
                  &is_added);
    free(real);
    return is_added;
}

static bool accept_options(const database *db, const char *path,
                           const suif_compiler_arguments *line)
{
    suif_compiler_words words = {0};
    for (size_t i = 0; i < line->count; i++)
        STY_PUSH(&words, line->items[i].words[0]);
    bool accepted = suif_accept_compiler_options(db->session->doc, STY_IN_FILE(path), &words);
    STY_RELEASE(&words);
    return accepted;
}

static bool add_source(database *db, const char *folder, const char *file,
                       const suif_compiler_arguments *line)
{
    framework_source source = {.path = framework_path_from(db->session, folder, file)};
    if (!is_c(file, line)) {
        sty_note(db->session->doc, STY_IN_FILE(db->path), "skipping '%s', which is not C", file);
        return true;
    }
    if (strcmp(source.path, "-") == 0)
        source.path = "./-";
    if (!is_new(db, source.path))
        return true;
    /* `__FILE__` is to be what the build would make it. */
    if (*file != '/' && strcmp(folder, ".") != 0 && !strchr(folder, '='))
        STY_PUSH(&source.options,
                 framework_keep(db->session, sty_format("-fmacro-prefix-map=%s/=", folder)));
    framework_keep_safe_options(db->session, folder, line, &source.options);
    STY_PUSH(db->sources, source);
    return accept_options(db, source.path, line);
}

static bool read_entry(database *db, const json_t *entry)
{
    const char *file = json_string_value(json_object_get(entry, "file"));
    const json_t *directory = json_object_get(entry, "directory");
    if (!file || !*file)
        return reject(db, "needs a \"file\"");
    if (directory && !json_is_string(directory))
        return reject(db, "has a \"directory\" that is not a string");
    const char *folder =
        json_string_length(directory) > 0
            ? framework_path_from(db->session, db->folder, json_string_value(directory))
            : db->folder;
    suif_compiler_words words = {0};
    suif_compiler_arguments line = {0};
    bool is_sound = read_words(db, entry, &words);
    STY_PUSH(&words, NULL);
    /* After `ccache` or `suif` the compiler's name passes for an input, and those are ignored. */
    is_sound = is_sound &&
               suif_read_compiler_arguments(db->session->doc, zot_lexicon(db->session->context),
                                            folder, words.items + 1, &line) &&
               add_source(db, folder, file, &line);
    STY_RELEASE(&words);
    STY_RELEASE(&line);
    return is_sound;
}

static bool read_entries(database *db)
{
    sty_therapist *doc = db->session->doc;
    json_error_t error;
    json_t *entries = json_loadb(sty_ion_text(&db->text), db->text.size, 0, &error);
    if (!entries) {
        sty_position at = {db->path, error.line > 0 ? (uint32_t)error.line : 0,
                           error.column > 0 ? (uint32_t)error.column : 0};
        return sty_error(doc, at, "%s", error.text);
    }
    bool is_sound = STY_WANT(doc, json_is_array(entries), STY_IN_FILE(db->path),
                             "a compilation database is a list of entries");
    for (db->number = 1; is_sound && db->number <= json_array_size(entries); db->number++)
        is_sound = read_entry(db, json_array_get(entries, db->number - 1));
    json_decref(entries);
    return is_sound &&
           STY_WANT(doc, db->sources->count > 0, STY_IN_FILE(db->path), "it lists no C file");
}

bool framework_list_sources(const suif_session *session, const char *path, framework_sources *into)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        path = framework_path_from(session, path, "compile_commands.json");
    const char *slash = strrchr(path, '/');
    database db = {
        .session = session,
        .path = sty_input_name(path),
        .folder =
            slash ? sty_intern_bytes(zot_lexicon(session->context), path, (size_t)(slash - path))
                  : ".",
        .sources = into,
    };
    bool is_read = sty_read_file(session->doc, path, &db.text) &&
                   sty_check_encoding(session->doc, path, db.text.bytes, db.text.size) &&
                   read_entries(&db);
    sty_ion_release(&db.text);
    sty_map_release(&db.seen);
    return is_read;
}
