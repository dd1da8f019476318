/* Reads a compiler's command line in two steps: response files are replaced by their words, and
 * then the words are grouped into arguments. */
#include "options.h"

#include <ctype.h>
#include <sty/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_RESPONSE_FILES = 2000 };

typedef struct expansion {
    sty_therapist *doc;
    sty_lexicon *lexicon;
    const char *folder;
    unsigned files;
    suif_compiler_words words;
} expansion;

void suif_split_compiler_words(sty_lexicon *lexicon, const char *text, suif_compiler_words *into)
{
    sty_ion word = {0};
    for (const char *at = text; *at;) {
        if (isspace((unsigned char)*at)) {
            at++;
            continue;
        }
        word.size = 0;
        for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
            if (*at == '\\' && at[1])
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
}

/* False if there is no such file, and the word is then an input like any other. */
static bool read_response_file(const expansion *line, const char *name, suif_compiler_words *into)
{
    char *path = *name == '/' ? sty_copy_text(name)
                              : sty_format("%s/%s", line->folder ? line->folder : ".", name);
    struct stat status;
    sty_ion text = {0};
    bool is_read = stat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
                   access(path, R_OK) == 0 && sty_read_file(line->doc, path, &text);
    if (is_read)
        suif_split_compiler_words(line->lexicon, sty_ion_text(&text), into);
    sty_ion_release(&text);
    sty_free(path);
    return is_read;
}

static bool expand(expansion *line, const char *word)
{
    suif_compiler_words inner = {0};
    if (*word != '@' || !read_response_file(line, word + 1, &inner)) {
        STY_PUSH(&line->words, sty_intern(line->lexicon, word));
        return true;
    }
    bool going =
        STY_WANT(line->doc, ++line->files <= MOST_RESPONSE_FILES, STY_IN_FILE(word + 1),
                 "more than %d response files; does this one include itself?", MOST_RESPONSE_FILES);
    for (size_t i = 0; going && i < inner.count; i++)
        going = expand(line, inner.items[i]);
    STY_RELEASE(&inner);
    return going;
}

static suif_compiler_argument read_input(const char *path, const char *language)
{
    const char *extension = strrchr(path, '.');
    if (!language || strcmp(language, "none") == 0)
        language = !extension                     ? ""
                   : strcmp(extension, ".c") == 0 ? "c"
                   : strcmp(extension, ".i") == 0 ? "cpp-output"
                                                  : "";
    return (suif_compiler_argument){SUIF_ARGUMENT_INPUT, {path}, "", path, language};
}

/* `next` is the word after this one, or NULL. */
static suif_compiler_argument read_option(const char *word, const char *next)
{
    suif_compiler_argument argument = {SUIF_ARGUMENT_COMPILER, {word}, "", NULL, NULL};
    const cc_option *option = cc_find_option(word);
    if (!option)
        return argument;
    argument.role = option->role;
    argument.name = option->usual ? option->usual : option->spelling;
    const char *rest = word + strlen(option->spelling);
    if (*rest || option->shape == CC_JOINED)
        argument.value = rest + (option->shape == CC_LONG);
    else if (option->shape != CC_FLAG)
        argument.value = argument.words[1] = next;
    return argument;
}

/* The preprocessor's own -MD and -MMD take the file as a value, unlike the driver's. */
static void read_preprocessor_list(sty_lexicon *lexicon, const char *list,
                                   suif_compiler_arguments *into)
{
    sty_ion word = {0};
    for (const char *at = list, *end = list; *end; at = end + 1) {
        end = strchrnul(at, ',');
        const cc_option *option = cc_find_option(sty_intern_bytes(lexicon, at, (size_t)(end - at)));
        bool is_known = option && option->role != SUIF_ARGUMENT_COMPILER;
        bool is_for_make = strncmp(at, "-M", 2) == 0;
        if (*end && is_known && strlen(option->spelling) == (size_t)(end - at) &&
            (option->shape == CC_EITHER || (is_for_make && end[-1] == 'D')))
            end = strchrnul(end + 1, ',');
        word.size = 0;
        sty_print(&word, "-Wp,%.*s", (int)(end - at), at);
        const char *kept = sty_intern(lexicon, sty_ion_text(&word));
        suif_argument_role role = is_for_make ? SUIF_ARGUMENT_DEPENDENCY
                                  : is_known && option->role == SUIF_ARGUMENT_LISTING
                                      ? SUIF_ARGUMENT_LISTING
                                      : SUIF_ARGUMENT_PREPROCESSOR;
        STY_PUSH(into, (suif_compiler_argument){role, {kept}, "-Wp,", strchr(kept, ',') + 1, NULL});
    }
    sty_ion_release(&word);
}

static void group(sty_lexicon *lexicon, const suif_compiler_words *words,
                  suif_compiler_arguments *into)
{
    const char *language = NULL;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        suif_compiler_argument argument =
            word[0] != '-' || word[1] == '\0'
                ? read_input(word, language)
                : read_option(word, i + 1 < words->count ? words->items[i + 1] : NULL);
        i += argument.words[1] != NULL;
        if (argument.role == SUIF_ARGUMENT_LANGUAGE)
            language = argument.value;
        if (argument.value && strcmp(argument.name, "-Wp,") == 0)
            read_preprocessor_list(lexicon, argument.value, into);
        else
            STY_PUSH(into, argument);
    }
}

bool suif_read_compiler_arguments(sty_therapist *doc, sty_lexicon *lexicon, const char *folder,
                                  const char *const *words, suif_compiler_arguments *into)
{
    expansion line = {.doc = doc, .lexicon = lexicon, .folder = folder};
    bool going = true;
    for (const char *const *each = words; going && *each; each++)
        going = expand(&line, *each);
    if (going)
        group(lexicon, &line.words, into);
    STY_RELEASE(&line.words);
    return going;
}
