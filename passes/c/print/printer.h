/* The C printer. It prints the program in order, and follows C's scopes as it goes, so it knows
 * what each name would mean to a compiler. A declaration that is lacking is printed on the spot,
 * before the item that is under way. What cannot be mended in text already printed, such as a name
 * that turns out to be taken, becomes a decision, and the printer starts again with it. IR that no
 * pass has edited seldom takes a second attempt. */
#ifndef C_PRINT_PRINTER_H
#define C_PRINT_PRINTER_H

#include <passes/language.h>
#include <sty/map.h>
#include <sty/pool.h>
#include <suif/c_types.h>
#include <suif/constant.h>
#include <suif/openmp.h>

enum { CP_LINE_WIDTH = 100, CP_INDENT_WIDTH = 4, CP_MARK_SIZE = 10 };

/* A declaration or statement of a scope. It is suspended while another is supplied before it. */
typedef struct cp_item {
    bool is_suspended, is_supplied;
} cp_item;

/* A scope of the printed text. */
typedef struct cp_scope {
    struct cp_scope *parent;
    struct cp_scope *function; /* the outermost scope of the procedure, or NULL */
    const zot_object *table;   /* NULL for mere braces */
    sty_ion *text;             /* where its finished items go */
    cp_item *item;             /* the one under way, or NULL where nothing can be supplied */
    size_t item_time;          /* the clock when that item began */
    unsigned depth, indent, pack;
    bool is_closed;
    size_t number;           /* from 1, in the order of opening; 0 for the members of a group */
    struct cp_scope *former; /* the one that was open for the same table before, or NULL */
} cp_scope;

/* While something is supplied further out, the scopes with these numbers are hidden. */
typedef struct cp_hidden {
    size_t first, last;
    const struct cp_hidden *outer; /* what was hidden already; its `last` is no greater */
} cp_hidden;

typedef enum cp_space { CP_ORDINARY, CP_TAG, CP_LABEL, CP_MEMBER, CP_LINKAGE, CP_SPACES } cp_space;

/* One declaration of an entity in the text. */
typedef struct cp_binding {
    struct cp_entity *entity;
    struct cp_binding *shadowed; /* the next one outward with the same name */
    struct cp_binding *earlier;  /* of the same entity */
    cp_scope *scope;
    const cp_item *item;
    size_t last_use;
    bool has_prototype;
} cp_binding;

/* What one attempt knows of a symbol or type. */
typedef struct cp_entity {
    const zot_object *object;
    const char *name;         /* as printed */
    struct cp_name *spelling; /* NULL if the name is empty or made up, and so cannot collide */
    cp_binding *bindings;
    cp_binding *body;             /* where a tag's body stands */
    const zot_object *witness;    /* a variable that shows an array's size; a register's type */
    unsigned witness_depth;       /* how many `*` lead from that variable to the array */
    const zot_object *declarator; /* its first outside procedures, when files are joined */
    const zot_object *view;       /* the type that this file gives an external, if not its own */
    cp_space space;
    bool is_external, was_declared, was_printed, is_supplied, is_defined, is_claimed;
    bool is_in_header;  /* a header that is included declares or names it */
    bool is_hoisted;    /* decided: it is declared before the item where the IR declares it */
    bool is_assignable; /* its members are known to be writable */
    bool is_nameless;   /* decided: a function type's parameters go without their names */
} cp_entity;

/* What is known of the system headers of the text. */
typedef struct cp_headers {
    bool are_included;    /* false if they are expanded */
    const char *obstacle; /* why they are expanded though that was not asked for, or NULL */
    const zot_object *obstacle_place;
    sty_map names, tags;                    /* what they declare or use */
    sty_map shared;                         /* the program's own symbols and types among those */
    sty_map first_records;                  /* by header */
    STY_VECTOR(const zot_object *) openers; /* the first record of each file */
    STY_VECTOR(const char *) settings;      /* of those */
    const zot_object *file_with_state;
    bool has_late_settings; /* in a record that is not the first of its file */
} cp_headers;

typedef enum cp_decision {
    CP_HOISTED,  /* see cp_entity */
    CP_NAMELESS, /* likewise */
    CP_WRITABLE, /* a symbol is declared without its `const` */
    CP_STRICT,   /* a procedure keeps the order of its operands, though it looks like C */
    CP_DECISIONS
} cp_decision;

/* What outlasts an attempt. */
typedef struct cp_plan {
    cp_headers headers;
    sty_map names, decided[CP_DECISIONS]; /* by object */
    zot_objects carriers;
    sty_map carrier_of;          /* by type or register */
    sty_map taken;               /* every name of the program, once one must be made up */
    sty_map declarators;         /* each subject's first, once one must be supplied */
    const zot_object *only_file; /* the file block to print, or NULL for all */
    bool joins_files;            /* several become one text */
    bool mixes_types;            /* one object is reached through different types */
    sty_map labels;              /* when files are joined: the `asm` names of externals */
    sty_map holders;             /* and each name that an external keeps, with that one's label */
    zot_objects *outlined;       /* for an outline: the procedures whose bodies are fenced */
    bool has_names, has_declarators;
    bool puts_fences;   /* around procedures, for a report */
    bool marks_lines;   /* the option `lines` */
    bool avoids_inline; /* `inline` is no keyword in the chosen standard */
} cp_plan;

/* The labels that `break` and `continue` would go to, or NULL. */
typedef struct cp_exits {
    const zot_object *on_break, *on_continue;
} cp_exits;

typedef struct cp_parked {
    const char *bytes;
    size_t size;
} cp_parked;

typedef struct cp_printer {
    zot_object *file_set;
    sty_lexicon *lexicon;
    cp_plan *plan;
    sty_pool pool;
    sty_map entities, names, counters;
    sty_map inlined; /* the names of the external inline definitions so far */

    sty_ion *out;
    STY_VECTOR(sty_ion *) buffers; /* one for each item under way, then spare ones */
    size_t busy_buffers;
    STY_VECTOR(cp_parked) parked;
    sty_ion scratch;
    STY_VECTOR(sty_position) marks;
    STY_VECTOR(const zot_object *) includes; /* the record of each `#include` line so far */
    bool in_header;                          /* the item under way is left to its header */
    STY_VECTOR(const zot_object *) deferred; /* comments that wait for the end of the line */
    /* Sizes that `out` had, or 0: after a line of code, one that opens a body, and a comment
     * beside. */
    size_t code_end, head_end, beside_end, beside_column;
    const zot_object *led_value; /* the last whose leading comments were printed */
    bool wants_blank_line;       /* after the last item of the file */

    cp_scope *scope, *file_scope;
    size_t scope_count;
    sty_map scopes; /* by table, the last opened of those that are open */
    const cp_hidden *hidden;
    size_t clock;
    unsigned indent;
    unsigned pack; /* the `#pragma pack` in force, in bits */
    const zot_object *switch_type;
    cp_exits exits;
    sty_map labels, numbered_lists;
    const zot_object *unsurveyed; /* the outermost procedure, until its labels are counted */
    bool has_c_jumps;             /* then: it has a `break` or `case` of the C dialect */
    bool awaits_statement;        /* the last thing printed is a label */
    const zot_object *as_written; /* the outermost procedure, if it is C as it was written */
    bool has_nested_procedures;   /* known only if it is not */
    sty_map ordered;              /* its instructions whose order C would not keep, to a cp_order */
    const struct suif_flow *flow; /* of the last procedure whose counted loops asked */
    sty_map held;                 /* instructions, to the temporaries that stand for them */
    STY_VECTOR(const zot_object *) holds;
    bool is_writing; /* the storage that is being named is stored to */
    bool in_prototype, in_supply;
    bool in_varying_operation; /* within one that is spelt out, and known to be no constant */

    size_t excerpt_limit; /* 0 unless an excerpt is printed */

    bool must_retry;
    char *refusal; /* the first, which is reported if no attempt follows */
    sty_position refusal_position;
} cp_printer;

/* printer.c */

void cp_refuse(cp_printer *p, const zot_object *where, const char *why);
void cp_refuse_class(cp_printer *p, const zot_object *object);
/* Asks for another attempt, if the decision is new. */
void cp_decide(cp_printer *p, cp_decision decision, const zot_object *object);
static inline bool cp_is_decided(const cp_printer *p, cp_decision decision,
                                 const zot_object *object)
{
    return p->plan->decided[decision].count > 0 &&
           sty_map_find(&p->plan->decided[decision], object);
}

/* spellings.c: for a class that the printer does not know. They refuse one with no spelling. */

void cp_spell_statement(cp_printer *p, const zot_object *statement);
void cp_spell_expression(cp_printer *p, const zot_object *e);
void cp_spell_type(cp_printer *p, const zot_object *type);
void cp_release(cp_printer *p);

/* excerpts.c */

/* The `print` of the language. */
void cp_print_excerpt(const zot_object *object, size_t limit, sty_ion *out);
/* Whether the rest would be cut off. Line ends are half of an excerpt at most. */
static inline bool cp_has_enough(const cp_printer *p)
{
    return p->excerpt_limit && p->out->size / 2 > p->excerpt_limit;
}

/* Appends the text with one space for each line end. */
void cp_join_lines(const char *text, size_t size, sty_ion *out);

/* outline.c */

/* Call before and after a procedure's body. It does nothing unless an outline is printed. */
void cp_fence_body(cp_printer *p, const zot_object *definition, bool is_start);
/* Appends the finished text less the fenced bodies, and gives the IR the names that were chosen. */
bool cp_finish_outline(const cp_plan *plan, const zot_object *file_set, const char *text,
                       sty_ion *out);

/* openmp.c */

void cp_print_directive(cp_printer *p, const zot_object *directive);
/* Leaves the line open, however long it is. */
void cp_print_directive_text(cp_printer *p, const zot_object *directive);
/* Writes a directive's text as lines that would fit after the margin, which it leaves out. */
void cp_continue_directive(sty_ion *out, const char *text, size_t margin);
bool cp_has_directive(const zot_object *statement);

/* insertions.c: the `write_directive` of the language. */

char *cp_write_directive(const zot_object *directive, const char *source, const char *line,
                         sty_ion *out);

/* parking.c */

/* Writes a finished item, or if it is long and deep, a ticket and its last lines. */
void cp_put_or_park(cp_printer *p, const char *bytes, size_t size);
/* Replaces the tickets in the output from `start` on by their text. */
void cp_unpark(cp_printer *p, size_t start);

#endif
