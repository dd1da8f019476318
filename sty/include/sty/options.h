/* The option parser reads a command line against a table, one item at a time and in order.
 *
 *     static const sty_option table[] = {
 *         STY_OPTION(OUTPUT, "-o", "--output", "FILE", "where the result goes"),
 *         STY_OPTION(VERBOSE, "--verbose", NULL, NULL, "say more"),
 *     };
 *     sty_option_parser parser = sty_options_start(doc, table, STY_COUNT(table), argv + 1);
 *     for (int id; (id = sty_next_option(&parser)) != STY_OPTIONS_END;)
 *         switch (id) { case OUTPUT: output = parser.value; break; ... }
 *
 * An option's spelling says where its value may stand:
 *
 *     "-I"                   -Ifoo    -I foo
 *     "--set", "-include"    --set=v  --set v
 *     "-std="                -std=c11
 */
#ifndef STY_OPTIONS_H
#define STY_OPTIONS_H

#include <sty/ion.h>
#include <sty/therapist.h>

#pragma GCC visibility push(default)

typedef struct sty_option {
    int id;            /* the caller's own number, not negative */
    const char *name;  /* with its dashes */
    const char *alias; /* another spelling, or NULL */
    const char *value; /* what help calls the value, or NULL if it takes none */
    const char *help;
    void *reserved[2]; /* for later members: leave it zero */
} sty_option;

/* An initializer that stays complete when the struct gains members. */
#define STY_OPTION(its_id, its_name, its_alias, its_value, its_help)                    \
    {                                                                                   \
        .id = (its_id), .name = (its_name), .alias = (its_alias), .value = (its_value), \
        .help = (its_help)                                                              \
    }

enum {
    STY_OPTIONS_END = -1,
    STY_POSITIONAL = -2, /* a word with no dash, "-" itself, or anything after "--" */
    STY_BAD_OPTION = -3  /* already reported */
};

typedef struct sty_option_parser {
    sty_therapist *doc;
    char *const *rest;        /* the arguments not yet read, ended by NULL */
    const sty_option *option; /* the option just read, or NULL */
    const char *value;        /* its value or the positional argument, or NULL */
    bool after_dashes;        /* "--" has been read */
    /* The rest is private. */
    const sty_option *table;
    size_t count;
} sty_option_parser;

/* Borrows everything. `arguments` ends in NULL, and does not hold the program's name. */
sty_option_parser sty_options_start(sty_therapist *doc, const sty_option *table, size_t count,
                                    char *const *arguments);
/* The id of the next option, or one of the three values above. */
int sty_next_option(sty_option_parser *parser);
/* Prints an indented line for each option, with the help texts aligned and wrapped. */
void sty_print_options(sty_ion *out, const sty_option *table, size_t count);

#pragma GCC visibility pop
#endif
