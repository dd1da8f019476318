/* What the preprocessor throws away: comments, blank lines and columns. A survey, before parsing,
 * lays each preprocessed line beside its original, and says what it finds by offsets in the
 * preprocessed text. */
#ifndef C_READ_ORIGINAL_H
#define C_READ_ORIGINAL_H

#include <sty/ion.h>
#include <sty/lexicon.h>
#include <sty/map.h>
#include <sty/vector.h>
#include <time.h>

/* original.c */

#define CR_NO_CODE UINT32_MAX
#define CR_UNKNOWN_NUMBER UINT32_MAX

typedef struct cr_line {
    uint32_t start, code; /* offsets; the first token's may be CR_NO_CODE */
    uint32_t branch;
    bool is_directive;
} cr_line;

/* A comment with its delimiters, or a blank line, which has no size. */
typedef struct cr_aside {
    uint32_t start, size;
    uint32_t line, last_line;
    bool follows_code; /* on its line */
} cr_aside;

/* The lines between two conditional directives. Branch 0 is the whole file. */
typedef struct cr_branch {
    uint32_t outer;
    uint32_t taken_in; /* the last inclusion that is known to have taken it */
} cr_branch;

typedef struct cr_renumbering {
    uint32_t line, number;
} cr_renumbering;

typedef struct cr_original {
    sty_ion text;
    STY_VECTOR(cr_line) lines; /* by number, so the first is unused */
    STY_VECTOR(cr_aside) asides;
    STY_VECTOR(cr_branch) branches;
    STY_VECTOR(cr_renumbering) renumberings; /* its `#line` directives */
    bool has_comments;
    bool has_markers; /* it was made by a preprocessor */
    bool is_stale;    /* it is not what the preprocessor read */
} cr_original;

/* NULL if there is no such regular file, or it changed after `limit`, which may be NULL. */
cr_original *cr_load_original(const char *path, const struct timespec *limit);
cr_original *cr_copy_original(const char *text, size_t size);
void cr_free_original(cr_original *original);
/* Past the comment that starts here; `at` itself if none does. The text ends with a NUL. */
const char *cr_skip_comment(const char *at, const char *end);
/* Past the literal whose quote is here, or else at the end of its line. */
const char *cr_skip_literal(const char *at, const char *end);
/* How far from the margin an editor shows a comment's start. */
size_t cr_shown_column(const cr_original *original, const cr_aside *comment);
/* Appends a comment's text without delimiters, and without the indentation of its place. */
void cr_put_comment(sty_ion *out, const cr_original *original, const cr_aside *comment);

static inline bool cr_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v';
}

/* columns.c */

typedef struct cr_token {
    const char *bytes;
    uint32_t size;
    uint32_t column; /* in the original line */
    bool is_expanded;
} cr_token;

typedef STY_VECTOR(cr_token) cr_tokens;

/* Appends the tokens from `at` to the end of its line, which starts at `line`. */
void cr_split_line(cr_tokens *tokens, const char *line, const char *at, const char *end);
/* Gives each preprocessed token the column of the written one, or of the macro that made it. False
 * if no macro can explain the difference. */
bool cr_match_line(cr_tokens *preprocessed, const cr_tokens *written);

/* From `offset` to the end of its line, columns count from `column`, or stay at it. */
typedef struct cr_shift {
    uint32_t offset, column;
    const cr_original *original;
    bool stays;
} cr_shift;

/* survey.c */

typedef enum cr_note_kind { CR_BLANK_LINE, CR_OWN_LINE, CR_BESIDE, CR_UNDER } cr_note_kind;

/* An aside of the program. Tokens of system headers do not count in its offsets. */
typedef struct cr_note {
    const cr_original *original;
    const cr_aside *aside;
    uint32_t gap;       /* where the token before it ends */
    uint32_t item_gap;  /* likewise, but not counting a `,` or `;` */
    cr_note_kind kind;  /* CR_UNDER goes on in the column of the comment beside the line above */
    bool precedes_body; /* the next token is `else` or `{` */
    bool follows_head;  /* the token before it is `)` or a keyword */
    uint32_t seen_at;   /* the start of the preprocessed line that showed it to have been passed */
} cr_note;

typedef struct cr_findings {
    STY_VECTOR(cr_note) notes;
    STY_VECTOR(cr_shift) shifts;
    size_t head_count; /* the first notes are about the whole file */
    uint32_t code_end; /* of the last token */
    STY_VECTOR(cr_original *) originals;
} cr_findings;

/* `made` is when a stored text was preprocessed, and NULL for one that is fresh. */
void cr_survey(cr_findings *found, sty_lexicon *lexicon, const char *text, size_t size,
               const struct timespec *made);
void cr_release_findings(cr_findings *found);

#endif
