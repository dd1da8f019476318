/* The steps from text to trees. Lines are gathered into the text of one statement; that is
 * classified, since keywords are not reserved, and cut into tokens; and the grammar builds its
 * tree.
 *
 * A statement's text is in lower case. A string is the one character FS_QUOTED. Fixed form has no
 * blanks, and free form has one only where it parts two words. */
#ifndef FORTRAN_PARSER_H
#define FORTRAN_PARSER_H

#include "syntax.h"

#include <passes/compiler_arguments.h>
#include <sty/ion.h>
#include <sys/types.h>

enum { FS_QUOTED = 1, FS_MAX_ERRORS = 20, FS_MAX_NESTING = 4096, FS_MAX_LABEL = 99999 };

typedef struct fs_list {
    fs_node *first, *last;
} fs_list;

typedef struct fs_comments {
    fs_comment *first, *last;
} fs_comments;

/* Where a character of a statement's text comes from. */
typedef struct fs_place {
    sty_position at;
    char written;
    fs_node *string; /* for FS_QUOTED */
} fs_place;

typedef struct fs_token {
    int kind;
    uint32_t start, end;
    fs_node *node;
} fs_token;

typedef struct fs_form {
    bool is_fixed;
    size_t line_length; /* of fixed form; 0 for no limit */
} fs_form;

typedef struct fs_parser {
    sty_therapist *doc;
    sty_lexicon *lexicon;
    sty_pool *pool;
    fs_form form;
    fs_goal goal;
    bool has_holes, is_preprocessed, has_openmp;
    const suif_compiler_arguments *arguments;
    const char *path;
    fs_source *source;
    size_t nested_includes; /* since the last INCLUDE line of the source itself */

    /* A trial ends at its first error, and keeps it here without a report. */
    bool is_trial, has_stopped;
    unsigned errors;
    char *first_error;
    sty_position first_error_at;

    /* The statement in hand */
    sty_ion text, scratch;
    STY_VECTOR(fs_place) places; /* with one for the end */
    STY_VECTOR(fs_token) tokens;
    size_t scanned, supplied, scan_end, next_token;
    bool has_generics, is_faulty;
    void *scanner;
    fs_node *result, *last_member;

    /* The statements so far */
    fs_list statements;
    bool is_in_unit; /* so a heading cannot come next */
    size_t open_interfaces, upper_keywords, lower_keywords;
} fs_parser;

/* One file, as it is read. */
typedef struct fs_lines {
    fs_parser *p;
    const struct fs_lines *includer;
    dev_t device;
    ino_t inode;
    const char *start, *end; /* of the line in hand, less its line break */
    const char *file;
    uint32_t line;
    fs_comments waiting; /* for the next statement */

    /* The statement or directive that is being gathered */
    bool is_open, is_continued, has_semicolon, has_blank;
    fs_comments comments;
    uint32_t label;
    sty_position at, last_at;
    const char *sentinel; /* of a directive */
    char quote;           /* of an open string */
    char closed_quote;    /* the last character, if it closed a string: it may yet be doubled */
    size_t hollerith;     /* how many characters are still to come */
    fs_node *string;
} fs_lines;

static inline bool fs_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool fs_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\r';
}

static inline char fs_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* These two take lower case. */
static inline bool fs_is_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool fs_is_in_word(char c)
{
    return fs_is_letter(c) || fs_is_digit(c) || c == '_' || c == '$';
}

static inline const char *fs_skip_blanks(const char *at, const char *end)
{
    while (at < end && fs_is_blank(*at))
        at++;
    return at;
}

static inline sty_position fs_position(const fs_lines *in, const char *at)
{
    return (sty_position){in->file, in->line, (uint32_t)(at - in->start) + 1};
}

/* errors.c: a statement gets one error at most. */

void fs_error(fs_parser *p, sty_position at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Ends the reading, as what follows would only give more errors. With no `standard`, the feature
 * is some compiler's extension. */
void fs_refuse(fs_parser *p, sty_position at, const char *feature, const char *standard);
/* Reports the token that the parser took last. */
void fs_report_unexpected(fs_parser *p, const char *const *expected, size_t count);

/* source.c */

/* Reads the file that an INCLUDE line of `in` names. */
void fs_include(fs_lines *in, const fs_node *name);
void fs_note_path(fs_parser *p, const char *path);

/* preprocess.c */

bool fs_preprocess(sty_therapist *doc, const suif_compiler_arguments *arguments, const char *path,
                   sty_ion *text);
/* Obeys a line that starts with `#`. */
void fs_read_line_marker(fs_lines *in);

/* lines.c */

void fs_read_lines(fs_lines *in, const char *text, size_t size);

/* sentinels.c */

/* Whether the arguments have `-fopenmp`. */
bool fs_wants_openmp(const suif_compiler_arguments *arguments);
/* If the line is one of conditional compilation, makes it a copy with blanks for its sentinel. */
void fs_uncover_conditional(fs_lines *in);
/* Reads the line as a directive, if the comment mark at `mark` starts one. */
bool fs_read_directive(fs_lines *in, const char *mark);
/* Whether a comment with this text would be a directive on a line of its own, in free form. */
bool fs_looks_like_directive(const char *text, const char *end);

/* gather.c */

/* Adds the comment from `text` to the end of the line; NULL stands for a blank line. */
void fs_add_comment(fs_lines *in, const char *text, bool is_beside);
void fs_join_comments(fs_comments *first, fs_comments *second);
/* Ends the statement before, if any. */
void fs_open_statement(fs_lines *in, sty_position at);
/* The comments since its last line stand within the open statement. */
void fs_continue_statement(fs_lines *in);
/* Adds a part of the line in hand to the statement. */
void fs_gather(fs_lines *in, const char *at, const char *end);
/* Adds the blanks that fill a short card. */
void fs_pad(fs_lines *in, size_t count);
void fs_close_statement(fs_lines *in);

/* classify.c */

/* The tree of the statement in hand, or NULL after an error. */
fs_node *fs_parse_statement(fs_parser *p, bool has_label);

/* scanner.l */

void fs_add_token(fs_parser *p, int kind, size_t start, size_t end, fs_node *node);
/* Adds the tokens of that part of the text. */
void fs_scan(fs_parser *p, size_t start, size_t end);
void fs_release_scanner(fs_parser *p);

/* formats.c */

/* The edits of the list in parentheses that is the rest of the text. */
fs_node *fs_parse_format(fs_parser *p, size_t start);

#endif
