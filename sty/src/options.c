/* A word is the option with the longest spelling that can start it, so `-include` wins over an
 * `-i` that takes a value. */
#include <sty/options.h>

#include <stdio.h>
#include <sty/spelling.h>

enum { HELP_WIDTH = 80, WIDEST_SYNOPSIS = 28, GAP = 2, LONGEST_NAME = 128 };

sty_option_parser sty_options_start(sty_therapist *doc, const sty_option *table, size_t count,
                                    char *const *arguments)
{
    return (sty_option_parser){.doc = doc, .table = table, .count = count, .rest = arguments};
}

static bool ends_in_equals(const char *spelling)
{
    return spelling[strlen(spelling) - 1] == '=';
}

/* Whether the value may follow the spelling with nothing between. */
static bool joins_value(const sty_option *option, const char *spelling)
{
    return option->value && (strlen(spelling) == 2 || ends_in_equals(spelling));
}

static bool starts(const sty_option *option, const char *spelling, const char *word)
{
    size_t size = strlen(spelling);
    return strncmp(word, spelling, size) == 0 &&
           (word[size] == '\0' || word[size] == '=' || joins_value(option, spelling));
}

/* Sets the parser's option and returns the spelling used, or returns NULL. */
static const char *recognize(sty_option_parser *parser, const char *word)
{
    const char *best = NULL;
    for (size_t i = 0; i < parser->count; i++) {
        const sty_option *option = &parser->table[i];
        const char *spellings[] = {option->name, option->alias, NULL};
        for (const char **each = spellings; *each; each++) {
            if (starts(option, *each, word) && (!best || strlen(*each) > strlen(best))) {
                best = *each;
                parser->option = option;
            }
        }
    }
    return best;
}

static int report_unknown(const sty_option_parser *parser, const char *word)
{
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < parser->count; i++) {
        sty_guess_consider(&guess, parser->table[i].name);
        if (parser->table[i].alias)
            sty_guess_consider(&guess, parser->table[i].alias);
    }
    sty_error(parser->doc, STY_NOWHERE, "unknown option '%s'%s", name, sty_guess_hint(&guess));
    return STY_BAD_OPTION;
}

/* `tail` is what follows the spelling in its word. */
static bool read_value(sty_option_parser *parser, const char *spelling, const char *tail)
{
    const sty_option *option = parser->option;
    if (!option->value)
        return STY_WANT(parser->doc, !*tail, STY_NOWHERE, "option '%s' takes no value", spelling);
    if (*tail)
        parser->value = joins_value(option, spelling) ? tail : tail + 1;
    else if (*parser->rest && !ends_in_equals(spelling))
        parser->value = *parser->rest++;
    return STY_WANT(parser->doc, parser->value, STY_NOWHERE, "option '%s' needs a value (%s)",
                    spelling, option->value);
}

int sty_next_option(sty_option_parser *parser)
{
    parser->option = NULL;
    parser->value = NULL;
    if (*parser->rest && !parser->after_dashes && strcmp(*parser->rest, "--") == 0) {
        parser->after_dashes = true;
        parser->rest++;
    }
    if (!*parser->rest)
        return STY_OPTIONS_END;
    const char *word = *parser->rest++;
    if (parser->after_dashes || word[0] != '-' || word[1] == '\0') {
        parser->value = word;
        return STY_POSITIONAL;
    }
    const char *spelling = recognize(parser, word);
    if (!spelling)
        return report_unknown(parser, word);
    return read_value(parser, spelling, word + strlen(spelling)) ? parser->option->id
                                                                 : STY_BAD_OPTION;
}

static void put_synopsis(sty_ion *out, const sty_option *option)
{
    sty_print(out, "  %s", option->name);
    if (option->alias)
        sty_print(out, ", %s", option->alias);
    const char *last = option->alias ? option->alias : option->name;
    if (option->value)
        sty_print(out, "%s%s", ends_in_equals(last) ? "" : " ", option->value);
}

/* Continues a line that has reached `column`, with every line of the text starting at `margin`. */
static void put_wrapped(sty_ion *out, const char *text, size_t column, size_t margin)
{
    for (bool first = true; *text; first = false) {
        size_t size = strcspn(text, " ");
        if (first ? column + GAP > margin : column + 1 + size > HELP_WIDTH) {
            sty_put_char(out, '\n');
            column = 0;
        }
        size_t spaces = column < margin ? margin - column : 1;
        sty_put_spaces(out, spaces);
        sty_put_bytes(out, text, size);
        column += spaces + size;
        text += size + strspn(text + size, " ");
    }
    sty_put_char(out, '\n');
}

void sty_print_options(sty_ion *out, const sty_option *table, size_t count)
{
    sty_ion synopsis = {0};
    size_t widest = 0;
    for (size_t i = 0; i < count; i++) {
        synopsis.size = 0;
        put_synopsis(&synopsis, &table[i]);
        if (synopsis.size > widest && synopsis.size <= WIDEST_SYNOPSIS)
            widest = synopsis.size;
    }
    for (size_t i = 0; i < count; i++) {
        synopsis.size = 0;
        put_synopsis(&synopsis, &table[i]);
        sty_put_bytes(out, synopsis.bytes, synopsis.size);
        put_wrapped(out, table[i].help, synopsis.size, (widest ? widest : WIDEST_SYNOPSIS) + GAP);
    }
    sty_ion_release(&synopsis);
}
