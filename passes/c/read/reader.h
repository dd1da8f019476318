/* The state of one reading of C, and its names and scopes. Private names start with `cr_`.
 *
 * The grammar's actions build typed IR in one pass. An expression or type that is NULL stands for
 * an error that has been reported: whoever is given one says nothing more, and passes it on. */
#ifndef C_READ_READER_H
#define C_READ_READER_H

#include <sty/map.h>
#include <sty/pool.h>
#include <suif/c_types.h>
#include <suif/constant.h>
#include <suif/program.h>

enum { CR_MAX_NESTING = 4096, CR_MAX_ERRORS = 20 };

typedef struct cr_attribute cr_attribute;
typedef struct cr_binding cr_binding;
typedef struct cr_comments cr_comments;
typedef struct cr_frame cr_frame;
typedef struct cr_group cr_group;
typedef struct cr_includes cr_includes;
typedef struct cr_jump cr_jump;
typedef struct cr_parameter cr_parameter;
typedef struct cr_recent cr_recent;
typedef struct cr_region cr_region;
typedef struct cr_scope cr_scope;
typedef struct cr_snippet cr_snippet;
typedef struct cr_switch cr_switch;

typedef struct cr_link {
    zot_object *object;
    sty_position at;
    struct cr_link *next;
} cr_link;

/* Objects that wait for an owner. */
typedef struct cr_list {
    cr_link *first, *last;
} cr_list;

typedef struct cr_text {
    const char *bytes;
    size_t size;
} cr_text;

/* All that is known of one spelling. Tokens carry it, so no name is ever searched for. */
typedef struct cr_name {
    const char *text; /* interned */
    cr_binding *ordinary, *tag, *label;
    zot_object *linked;   /* the symbol that has this name and linkage */
    cr_link *declarators; /* those of `linked`, the latest first */
    cr_link *overloads;   /* every symbol that `overloadable` has given this name */
    uint16_t token;       /* of a keyword; otherwise 0 */
    uint8_t meaning;      /* which of its token's keywords it is */
    bool is_excused;      /* an earlier error may be why it is not declared */
    bool is_hole;
} cr_name;

struct cr_binding {
    cr_name *name;
    zot_object *subject;     /* a symbol or a type; NULL after an error */
    zot_object *type;        /* of a symbol, as far as this scope knows it */
    cr_parameter *parameter; /* in a prototype, which makes symbols only on demand */
    cr_scope *scope;
    const cr_region *region; /* where a label is placed */
    cr_binding **slot, *hidden, *next;
    bool is_type, is_register;
    bool is_defined; /* a label has been placed, or the body of a tag begun */
    bool is_used;    /* a label is named by something */
    bool is_local;   /* a label is declared by `__label__` */
};

typedef struct cr_function {
    zot_object *definition;
    zot_object *result; /* void if there is none */
    cr_scope *scope;
    cr_jump *jumps;
    bool is_old_style;
    bool is_in_head; /* declarations here are of parameters */
} cr_function;

/* Prototypes and conditions hide names, but put what they declare in the table around them. */
typedef enum cr_scope_kind { CR_FILE, CR_BLOCK, CR_FOR, CR_PROTOTYPE, CR_CONDITION } cr_scope_kind;

struct cr_scope {
    cr_scope_kind kind;
    cr_scope *outer;
    cr_binding *bindings;
    zot_object *table; /* made when it is first needed */
    zot_object *items; /* the definition block of a file, or the statement list of a block */
    cr_list pragmas;   /* they wait for the next item */
    cr_list followers; /* items that go after the one being read */

    /* These are inherited. */
    cr_function *function;
    cr_switch *selection;
    const cr_region *region;
    bool can_break, can_continue;

    /* What recovery from a syntax error goes back to. */
    cr_frame *frame;
    cr_group *group;
    int braces, brackets;
    bool has_begun; /* those are set, as they are not in a body without braces */

    cr_parameter *parameters, *last_parameter;
    uint32_t start; /* of a prototype, as cr_progress counts */
};

typedef struct cr_packing {
    const char *label; /* interned, or NULL */
    unsigned bits;
} cr_packing;

typedef struct cr_reader {
    zot_context *context;
    sty_lexicon *lexicon;
    zot_object *file_set, *file;
    zot_object *types[SUIF_TYPE_COUNT];
    cr_snippet *snippet;   /* NULL when a file is read */
    cr_includes *includes; /* NULL unless includes are recorded */
    zot_object *result;    /* of an expression or type snippet */
    zot_objects *trial;    /* during one, what it has made; a snippet keeps its own list */
    unsigned errors;
    bool has_gnu_keywords, has_c99_keywords, has_gnu89_inline;

    /* The scanner. */
    void *scanner;
    char *cursor;
    cr_recent *recent;     /* names, by a hash of their spelling; or NULL */
    cr_comments *comments; /* NULL unless they are kept */
    int first_token;
    const char *path, *line_start;
    uint32_t line;
    bool is_system;
    bool wants_word;      /* the next name is an attribute's word, whatever it is declared as */
    const char *token;    /* the start of the last one */
    const char *real_end; /* of the last keyword that names a floating type */
    int braces, brackets;
    sty_ion string; /* adjacent string literals */
    unsigned pack;  /* in bits; 0 if there is no limit */
    STY_VECTOR(cr_packing) packs;
    bool stores_big_endian; /* by `#pragma scalar_storage_order` */
    const char *text_start, *text_end;
    /* The latest pragma that was checked for its place, and the tokens around it. */
    const char *pragma_line, *pragma_follows, *pragma_precedes;
    bool is_in_enumeration;

    /* The token that the parser has read ahead. */
    int *next_token;
    void *next_value;
    sty_position *next_at;

    STY_VECTOR(cr_name *) names; /* by sty_serial */
    cr_scope *scope, *file_scope;
    cr_frame *frame; /* the innermost open initializer */
    cr_frame *spare_frames;
    cr_group *group;       /* the innermost open struct or union */
    cr_attribute *leading; /* in `[[ ]]`, before the declaration that comes next */
    sty_map transparent_unions;
    sty_map member_names;
    zot_objects tentatives; /* variables whose type was incomplete where they were defined */
    zot_objects replaced;   /* inline definitions that gave way to others */
    bool has_aliases;       /* some attribute has a string that may name a symbol */
    bool has_early_pragmas; /* some pragma may name what is declared after it */

    /* What the compiler has been asked about its builtins. */
    struct {
        zot_objects types;
        sty_ion definitions; /* of those, in C */
        sty_map answers;     /* by the interned text of a call */
    } probe;

    sty_pool pool;
    char *scratch; /* reused for each item of the file */
    size_t scratch_used;
} cr_reader;

/* reader.c */

/* `standard` is what follows `-std=`, or NULL. The reader starts in the scope of `file`. */
void cr_start(cr_reader *r, zot_object *file, const char *standard);
void cr_release(cr_reader *r);
/* Zeroed memory that lasts until the next item of the file. */
void *cr_scratch(cr_reader *r, size_t size);
#define CR_NEW(r, type) ((type *)cr_scratch(r, sizeof(type)))
cr_list cr_add(cr_reader *r, cr_list list, zot_object *object, sty_position at);
#define CR_EMPTY ((cr_list){NULL, NULL})
/* Every new object that is not interned passes through one of these, which return it. */
zot_object *cr_made(cr_reader *r, zot_object *object);
zot_object *cr_placed(cr_reader *r, zot_object *object, sty_position at);
/* Places an expression, which may be NULL, where its text starts. `first` is NULL, or the operand
 * that it starts with, which then needs no position of its own if it would be the same. */
zot_object *cr_starting(cr_reader *r, zot_object *expression, zot_object *first, sty_position at);
/* As cr_placed, for a symbol or a type. `name` may be NULL. */
zot_object *cr_named(cr_reader *r, zot_object *sto, const cr_name *name, sty_position at);
/* Disposes of an object that turned out not to be needed. NULL is ignored. */
void cr_drop(cr_reader *r, zot_object *object);

/* errors.c */

/* Returns NULL, so that `return cr_error(...)` reports and fails. */
void *cr_error(cr_reader *r, sty_position at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Reports that `name` is `what`, such as "defined twice", and points at the earlier object. */
void *cr_clash(cr_reader *r, sty_position at, const char *name, const char *what,
               const zot_object *earlier);
/* The type, much as C writes it, in scratch memory. */
const char *cr_describe(cr_reader *r, const zot_object *type);
/* Reports the token that was read ahead. `expected` is in words. */
void cr_syntax_error(cr_reader *r, const char *expected, bool allows_type);
/* A token in words, such as "a number". */
const char *cr_token_words(int token);
/* Returns to `scope` and skips the rest of the item. False if there is nothing more to read. */
bool cr_recover(cr_reader *r, cr_scope *scope);

/* scanner.l, words.c and directives.c */

/* Parses `text`, which is changed meanwhile and must be followed by two NULs. */
void cr_parse(cr_reader *r, int first_token, char *text, size_t size);
cr_name *cr_name_of(cr_reader *r, const char *interned);
/* The token for a name or keyword. */
int cr_word(cr_reader *r, cr_text text, cr_name **name);
/* As cr_word, once the name is found. */
int cr_token_of(cr_reader *r, cr_name *word, cr_text text);
/* As cr_word, for a name with `\u` or `\U` in it. */
int cr_escaped_word(cr_reader *r, cr_text text, cr_name **name);
/* Whether a name is now an identifier or a typedef name, as a token. */
int cr_classify(const cr_name *name);
/* Reads the quoted file name of a line marker, and returns it interned. */
const char *cr_take_path(sty_lexicon *lexicon, const char **p);
/* Obeys a line that starts with `#`. Returns a pragma that the program must keep, or NULL. */
zot_object *cr_directive(cr_reader *r, cr_text line, sty_position at);
/* Whether the pragma says something about the statement or declaration after it. */
bool cr_pragma_leads(const zot_object *pragma);

/* stray_pragmas.c */

/* Takes the pragma that was read from `line`, if it stands where the grammar has none. */
bool cr_move_stray_pragma(cr_reader *r, zot_object *pragma, cr_text line, sty_position at);

/* pragmas.c */

/* `text` is interned. */
zot_object *cr_new_pragma(cr_reader *r, const char *text);
/* Makes references of the names in a pragma that stands here. */
void cr_resolve_pragma(cr_reader *r, zot_object *pragma);
/* Does so for the pragmas under `root` that may come before what they name. */
void cr_resolve_early_pragmas(cr_reader *r, zot_object *root);
/* Whether the word follows `.` or `->`. At least two bytes of the pragma must come before it. */
bool cr_is_member(const char *word);
/* The first of `stops` that is outside brackets and belongs to no `?`, or else `end`. */
const char *cr_find_outside(const char *at, const char *end, const char *stops);

/* openmp.c */

/* Reads a pragma that stands here as an OpenMP directive too, if it can. */
void cr_try_directive(cr_reader *r, zot_object *pragma);
/* Gives the pragmas and their comments to the item, each as a directive if it is sound there. */
void cr_attach_pragmas(cr_reader *r, cr_list pragmas, zot_object *item);

/* sources.c */

/* Call when a file that the preprocessor has just made has been parsed. */
void cr_note_sources(cr_reader *r);

/* trials.c */

/* There must have been no error so far. `made` is empty, and lasts until the end. */
void cr_begin_trial(cr_reader *r, zot_objects *made);
void cr_end_trial(cr_reader *r);
/* Reads a text with no braces in the current scope. NULL if the trial has failed. */
zot_object *cr_try_expression(cr_reader *r, cr_text text);

/* scope.c */

cr_scope *cr_open_scope(cr_reader *r, cr_scope_kind kind);
/* The scope that is returned stays readable. */
cr_scope *cr_close_scope(cr_reader *r);
/* Binds one of the three slots of a name in `scope`, or with NULL outside every scope. */
cr_binding *cr_bind(cr_reader *r, cr_scope *scope, cr_name *name, cr_binding **slot,
                    zot_object *subject);
/* The binding if the current scope made it; otherwise NULL. */
cr_binding *cr_bound_here(const cr_reader *r, cr_binding *binding);
/* The table for what is declared here. */
zot_object *cr_table(cr_reader *r);
/* Enters a type that is not interned where it was written, and returns it. */
zot_object *cr_keep_type(cr_reader *r, zot_object *type);
/* The innermost scope that holds items. */
cr_scope *cr_item_scope(const cr_reader *r);

/* snippet.c */

/* Where a snippet keeps its names, since a table by serial would cost the size of the program. */
cr_name **cr_snippet_name(cr_reader *r, const char *interned);
/* Binds a name that is seen for the first time to what it means around the snippet. */
void cr_import_name(cr_reader *r, cr_name *name);
/* Whether the program around a snippet declares the variable `register`. */
bool cr_was_declared_register(const zot_object *symbol);
/* In a snippet, adds those of the file to the declarators of the name's linked symbol. */
void cr_import_declarators(cr_reader *r, cr_name *name);
/* The token for `$1` and its like. It sets `name` or `object`, as that token needs. */
int cr_hole(cr_reader *r, cr_text text, cr_name **name, zot_object **object);
/* In a snippet, makes a label that it never placed stand for the program's of that name. False
 * if there is none. */
bool cr_import_label(cr_reader *r, zot_object *label);
/* Call before changing an object that a failed snippet must leave as it was. */
void cr_remember(cr_reader *r, zot_object *object);

#endif
