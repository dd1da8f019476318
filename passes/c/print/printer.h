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
/* Whether the loop has a directive that needs it in canonical form. */
bool cp_is_shared_loop(const zot_object *loop);

/* insertions.c: the `write_directive` of the language. */

char *cp_write_directive(const zot_object *directive, const char *source, const char *line,
                         sty_ion *out);

/* parking.c */

/* Writes a finished item, or if it is long and deep, a ticket and its last lines. */
void cp_put_or_park(cp_printer *p, const char *bytes, size_t size);
/* Replaces the tickets in the output from `start` on by their text. */
void cp_unpark(cp_printer *p, size_t start);

/* text.c and wrap.c */

static inline void cp_put(cp_printer *p, const char *text)
{
    sty_put(p->out, text);
}
static inline void cp_char(cp_printer *p, char c)
{
    sty_put_char(p->out, c);
}
/* A space, unless the line is empty or ends in a space, an opening bracket or a `*`. */
void cp_gap(cp_printer *p);
void cp_word(cp_printer *p, const char *text);
void cp_start_line(cp_printer *p);
/* Wraps the line if it is long, and leaves its last part open. */
void cp_wrap_line(cp_printer *p);
void cp_end_line(cp_printer *p);
/* A `;`, and the end of the line. */
void cp_end_statement(cp_printer *p);
void cp_line(cp_printer *p, const char *text);
/* Writes one line of C with no newline, broken where it reads best. */
void cp_wrap(sty_ion *out, const char *line, size_t size);
/* Writes values that are separated by ", " on as many new lines as they fill, each with a comma. */
void cp_wrap_values(sty_ion *out, const char *at, const char *end, size_t margin);
/* Whether a blank line after the text would separate anything. */
bool cp_takes_blank_line(const sty_ion *text);
/* Between these the text goes to a buffer of its own, and then to the end of the scope's. */
void cp_begin_item(cp_printer *p);
void cp_end_item(cp_printer *p);

/* lines.c. The marks do nothing unless the option `lines` is set. */

/* Says where the text that follows came from. */
void cp_mark(cp_printer *p, const zot_object *object);
void cp_mark_position(cp_printer *p, sty_position at);
/* As cp_mark, if the expression has a position of its own. */
void cp_mark_operand(cp_printer *p, const zot_object *e);
/* Replaces the marks in the finished text with the `#line` directives that it needs. */
void cp_resolve_marks(cp_printer *p, sty_ion *text);

/* headers.c and macros.c */

/* Call for each file of the text, and then compare, before the first attempt prints any. */
void cp_survey_headers(cp_printer *p, const zot_object *file);
void cp_compare_settings(cp_printer *p);
void cp_release_headers(cp_headers *headers);
/* Decides against `#include` lines. `why` is a constant. */
void cp_expand_headers(cp_printer *p, const zot_object *where, const char *why);
bool cp_is_header_item(const zot_object *item);
/* Both are false when headers are expanded. */
bool cp_belongs_to_header(const cp_printer *p, const zot_object *sto);
bool cp_is_header_name(const cp_printer *p, const char *name);
void cp_print_include(cp_printer *p, const zot_object *record);
/* Call when the entity gets a name in the file or with linkage, and when it is supplied. */
void cp_check_against_headers(cp_printer *p, cp_entity *entity);
void cp_check_supply(cp_printer *p, const cp_entity *entity);
/* Puts `#define` and `#undef` around the `#include` lines of the finished text. */
void cp_add_macros(cp_printer *p, sty_ion *text);

/* names.c */

void cp_reserve_keywords(cp_printer *p);
cp_scope *cp_open_scope(cp_printer *p, const zot_object *table);
void cp_close_scope(cp_printer *p);
/* A scope for the fields of one group. It does not become the current one. */
cp_scope *cp_member_scope(cp_printer *p);
/* The open scope of the table that holds the symbol or type, or NULL. */
cp_scope *cp_owning_scope(const cp_printer *p, const zot_object *sto);
cp_entity *cp_entity_of(cp_printer *p, const zot_object *object);
bool cp_is_in_sight(const cp_printer *p, const cp_binding *binding);
/* The entity's innermost declaration that comes before this point, or NULL. */
cp_binding *cp_visible(const cp_printer *p, cp_entity *entity);
/* Whether the entity's name means anything at this point. */
bool cp_name_is_bound(const cp_entity *entity);
cp_binding *cp_bind(cp_printer *p, cp_entity *entity, cp_scope *scope);
/* Whether an interned name is an identifier and no keyword. */
bool cp_is_usable_name(cp_printer *p, const char *name);
/* For a name in a prototype that is no symbol. */
void cp_bind_parameter_name(cp_printer *p, const zot_object *function_type, const char *name);
/* Renames whatever would capture a use of the entity at this point. */
void cp_check_use(cp_printer *p, cp_entity *entity);
void cp_rename(cp_printer *p, cp_entity *entity);
/* An interned name that nothing else in the program has. */
const char *cp_fresh_name(cp_printer *p, const char *stem);

/* pragma_scopes.c */

/* Prints the pragmas that must stand before a file which others follow, and appends to `closing`
 * those that must stand after it. */
void cp_confine_pragmas(cp_printer *p, const zot_object *file, sty_ion *closing);

/* files.c */

void cp_plan_joining(const zot_object *file_set, cp_plan *plan);
/* Whether the entity must leave its name to an external of another file. */
bool cp_yields_name(const cp_printer *p, const cp_entity *entity);
/* False for NULL, and for a part of a file block that is not being printed. */
bool cp_is_printed_here(const cp_printer *p, const zot_object *object);
/* Whether an earlier file has said all that the declarator says. */
bool cp_is_repeated(cp_printer *p, const zot_object *declarator);
/* Whether it declares what another file defines with no prototype, which one here could contradict.
 */
bool cp_outdoes_definition(const cp_printer *p, const zot_object *declarator);
/* Whether an earlier file has given this inline definition, which then stands for it. */
bool cp_skips_definition(cp_printer *p, const zot_object *definition);

/* supply.c */

/* The name of a symbol or typedef, which is declared by the time this returns. */
const char *cp_use(cp_printer *p, const zot_object *subject);
const char *cp_use_label(cp_printer *p, const zot_object *label);
void cp_supply_tag(cp_printer *p, const zot_object *tag, bool with_body);
/* Makes sure that the body of a group or enumeration, or of an array's, comes before this point. */
void cp_need_complete(cp_printer *p, const zot_object *type);

/* types.c and tags.c */

/* What the specifiers of a declaration say of its type. */
typedef struct cp_base {
    const zot_object *type;
    unsigned qualifiers;
} cp_base;

typedef enum cp_base_style {
    CP_MENTION = 0,
    CP_WITH_BODY = 1,      /* the body of its tag stands here, unless it came earlier */
    CP_WITHOUT_VECTOR = 2, /* the caller prints `vector_size` after the declarator */
} cp_base_style;

cp_base cp_base_of(cp_printer *p, const zot_object *type);
void cp_print_base(cp_printer *p, cp_base base, unsigned style);
void cp_print_qualifiers(cp_printer *p, unsigned qualifiers);
void cp_print_vector_size(cp_printer *p, const zot_object *vector);
/* The parts of a declarator before and after its name. */
void cp_declarator_prefix(cp_printer *p, const zot_object *type, bool is_named);
void cp_declarator_suffix(cp_printer *p, const zot_object *type, bool is_named);
void cp_print_declarator(cp_printer *p, const zot_object *type, const char *name);
/* Specifiers and declarator. With an empty name it is a type name. */
void cp_print_typed(cp_printer *p, const zot_object *type, const char *name);
void cp_print_type(cp_printer *p, const zot_object *type);
/* What a function type returns, as written. */
const zot_object *cp_result_of(cp_printer *p, const zot_object *function);
/* Keeps in variables the bounds that are evaluated where the current scope opens. */
void cp_evaluate_bounds(cp_printer *p);
/* Notes that the variable shows the sizes of the variable arrays in its type. */
void cp_note_sizes(cp_printer *p, const zot_object *variable);

bool cp_is_tag(const zot_object *type);
bool cp_is_anonymous_member(cp_printer *p, const zot_object *field);
void cp_print_tag(cp_printer *p, const zot_object *tag, bool with_body);
/* `struct name`, declaring it in the current scope. */
void cp_declare_tag(cp_printer *p, const zot_object *tag);
/* Around a declaration that holds the body of `base`: the `#pragma pack` that it needs, if any.
 * The first returns what the second takes. */
unsigned cp_push_pack(cp_printer *p, cp_base base);
void cp_pop_pack(cp_printer *p, unsigned outer);

/* comments.c and annotes.c */

/* What an object can have between lines of code. */
typedef enum cp_remark {
    CP_BEFORE = 1 << PYG_COMMENT_PLACEMENT_BEFORE,
    CP_BESIDE = 1 << PYG_COMMENT_PLACEMENT_BESIDE,
    CP_AFTER = 1 << PYG_COMMENT_PLACEMENT_AFTER,
    CP_AT_END = 1 << PYG_COMMENT_PLACEMENT_AT_END,
    CP_BLANK_LINE = CP_AT_END << 1,
    CP_PRAGMA = CP_AT_END << 2
} cp_remark;

/* The set of those that it has. */
unsigned cp_remarks_of(const zot_object *object);
/* The comment beside the line that has just opened a body, a group or an enumeration. */
void cp_print_opening(cp_printer *p, const zot_object *object);
/* The comments and pragmas on lines of their own before an object. */
void cp_print_leading(cp_printer *p, const zot_object *object);
/* Ends the object's last line, with the comments beside and after it. */
void cp_finish_line(cp_printer *p, const zot_object *object);
/* The comments that follow an object whose last line has ended. */
void cp_print_trailing(cp_printer *p, const zot_object *object);
/* The comments that end the inside of an object. */
void cp_print_closing(cp_printer *p, const zot_object *object);
/* Keeps every comment of a part of a line, and prints them once that line has ended. */
void cp_defer_comments(cp_printer *p, const zot_object *object);
void cp_print_deferred(cp_printer *p);
/* Whether a line that ends with these bytes would be joined to the next. */
bool cp_ends_in_splice(const char *text, size_t size);
bool cp_is_printed_pragma(const zot_object *annote);
void cp_print_pragma(cp_printer *p, const zot_object *pragma);
/* Whether it has comments or pragmas that are printed. */
bool cp_has_remarks(const zot_object *object);
void cp_print_attributes(cp_printer *p, const zot_object *object);
void cp_print_alignas(cp_printer *p, const zot_object *object);
/* The largest alignment that the object's attributes ask for, in bits; 0 for none or NULL. */
unsigned cp_attribute_alignment(const cp_printer *p, const zot_object *object);
void cp_print_alignment(cp_printer *p, unsigned bits);
/* The attributes of a group or field, made to agree with the facts of its layout. */
void cp_print_layout(cp_printer *p, const zot_object *object, bool is_packed, unsigned alignment);

/* declarations.c and procedures.c. These print whole lines, unless they say otherwise. */

void cp_print_declaration(cp_printer *p, const zot_object *declaration);
/* Whether the declaration can be the first clause of a `for`, and that clause less its `;`. */
bool cp_is_one_declaration(cp_printer *p, const zot_object *declaration);
void cp_print_clause(cp_printer *p, const zot_object *declaration);
/* Declares a subject with what `declarator`, which may be NULL, says of it. */
void cp_print_supplied(cp_printer *p, const zot_object *subject, const zot_object *declarator);
/* `auto`, and the prototype of a nested procedure. */
void cp_print_forward(cp_printer *p, const zot_object *symbol);
void cp_print_variable_definition(cp_printer *p, const zot_object *definition);
void cp_print_function_specifiers(cp_printer *p, bool is_inline, bool is_noreturn);
/* Enters a variable, procedure or typedef in the current scope, as declared with `type`. */
void cp_declare(cp_printer *p, const zot_object *subject, const zot_object *type);
bool cp_has_linkage(const zot_object *subject);

/* The parenthesized list of a function declarator. */
void cp_print_prototype(cp_printer *p, const zot_object *function);
/* The symbol of the procedure that is being printed, or NULL. */
const zot_object *cp_current_procedure(const cp_printer *p);
void cp_print_procedure(cp_printer *p, const zot_object *definition);

/* jumps.c and switches.c */

typedef struct cp_case {
    sty_int low, high;
    struct cp_case *next;
} cp_case;

typedef struct cp_label {
    const zot_object *place;   /* the instruction, loop or node where it stands */
    const zot_object *element; /* of a list whose labels are numbered */
    size_t number;
    ptrdiff_t uses; /* those that are printed, or may yet be, by its name */
    cp_case *cases, *last_case;
    bool is_default, is_spare, is_declared;
} cp_label;

/* For a label of the procedure under way. */
cp_label *cp_label_of(cp_printer *p, const zot_object *label);
/* Notes that one use of the label is printed without its name. */
void cp_absorb_use(cp_printer *p, const zot_object *label);
/* Returns those that were in force. */
cp_exits cp_swap_exits(cp_printer *p, const zot_object *on_break, const zot_object *on_continue);
void cp_start_label_line(cp_printer *p);
void cp_print_label(cp_printer *p, const char *name);
/* `case low ... high:`. */
void cp_print_range(cp_printer *p, sty_int low, sty_int high);
void cp_print_location(cp_printer *p, const zot_object *location);
/* A loop's own label, which may be NULL, if it is needed. */
void cp_print_loop_label(cp_printer *p, const zot_object *label);
/* Gives an empty statement to the labels that wait for one. */
void cp_settle_labels(cp_printer *p);
/* `__label__` for those of the procedure that a nested one uses. */
void cp_print_shared_labels(cp_printer *p, const zot_object *procedure);
void cp_print_goto(cp_printer *p, const char *name);
void cp_print_jump(cp_printer *p, const zot_object *label);

/* Leaves the line open. */
void cp_print_switch_head(cp_printer *p, const zot_object *value);
/* Whether it is a block with no symbols, from a multi-way branch to a label that ends it. */
bool cp_is_whole_switch(const zot_object *element);
void cp_print_bare_switch(cp_printer *p, const zot_object *branch);
/* Prints a multi-way branch and some of the elements from there to `stop`. Returns the next. */
const zot_object *cp_print_switch_over(cp_printer *p, const zot_object *element,
                                       const zot_object *stop);

/* statements.c, graphs.c, loops.c and assembly.c. An element is a statement or instruction in a
 * list. */

const zot_object *cp_first_element(const zot_object *cfo);
/* The one instruction of an `eval_statement`, or else the element itself. */
const zot_object *cp_core_of(const zot_object *element);
bool cp_declares(const zot_object *element);
/* These three may end with a label that waits for its statement. */
void cp_print_elements(cp_printer *p, const zot_object *first, const zot_object *stop);
void cp_print_graph(cp_printer *p, const zot_object *cfg);
void cp_print_open_contents(cp_printer *p, const zot_object *cfo);
void cp_print_statement(cp_printer *p, const zot_object *statement);
/* The statements of a cfo, in the current scope. */
void cp_print_contents(cp_printer *p, const zot_object *cfo);
/* Ends the line with `{` and opens a scope; and closes it, leaving the line open after `}`. */
void cp_open_block(cp_printer *p, const zot_object *table);
void cp_close_block(cp_printer *p);
/* The body of an `if`, loop or `switch`, after its head. True if it is in braces, and then the line
 * is left open after them. */
bool cp_print_body(cp_printer *p, const zot_object *body, bool needs_braces);
/* `keyword (condition)`. */
void cp_print_head(cp_printer *p, const char *keyword, const zot_object *condition);
/* Leaves the line open. */
void cp_print_scope(cp_printer *p, const zot_object *scope);
/* Whether the instruction is printed as an expression. */
bool cp_is_expression(const zot_object *instruction);
void cp_print_loop(cp_printer *p, const zot_object *loop);
/* Whether the loop is printed as one C statement that ends with its body. */
bool cp_is_plain_loop(cp_printer *p, const zot_object *loop);
void cp_print_asm(cp_printer *p, const zot_object *statement);

/* expressions.c, operators.c, calls.c, memory.c and temporaries.c */

typedef enum cp_level {
    CP_COMMA,
    CP_ASSIGNMENT,
    CP_COMPOUND_ASSIGNMENT, /* needs no parentheses as a condition */
    CP_CONDITIONAL,
    CP_OR,
    CP_AND,
    CP_BIT_OR,
    CP_BIT_XOR,
    CP_BIT_AND,
    CP_EQUALITY,
    CP_RELATION,
    CP_SHIFT,
    CP_ADDITIVE,
    CP_MULTIPLICATIVE,
    CP_CAST,
    CP_NOT, /* apart from the other unary operators for the sake of warnings */
    CP_UNARY,
    CP_POSTFIX
} cp_level;

/* The set of levels that need parentheses in some place. */
typedef unsigned cp_context;
#define CP_AT(level) (1U << (level))
#define CP_BELOW(level) (CP_AT(level) - 1)
#define CP_ANYTHING 0U
#define CP_ARGUMENT CP_BELOW(CP_ASSIGNMENT)

static inline void cp_open(cp_printer *p, cp_context context, cp_level level)
{
    if (context & CP_AT(level))
        cp_char(p, '(');
}
static inline void cp_close(cp_printer *p, cp_context context, cp_level level)
{
    if (context & CP_AT(level))
        cp_char(p, ')');
}

/* An expression with the instruction's value, and its type but for the integer promotions. */
void cp_print_expression(cp_printer *p, const zot_object *e, cp_context context);
/* Where the result is converted to the instruction's type anyway. */
void cp_print_uncast(cp_printer *p, const zot_object *e, cp_context context);
/* Where the type is all that counts, as under `sizeof`. */
void cp_print_unevaluated(cp_printer *p, const zot_object *e);
/* Where C converts as if by assignment. */
void cp_print_assigned(cp_printer *p, const zot_object *e, const zot_object *type,
                       cp_context context);
/* The first result, assigned to `type`, leaving the destinations unwritten. */
void cp_print_result(cp_printer *p, const zot_object *e, const zot_object *type,
                     cp_context context);
void cp_print_cast(cp_printer *p, const zot_object *type, const zot_object *e, cp_context context);
void cp_print_cast_prefix(cp_printer *p, const zot_object *type);
/* A prefix operator, kept apart from one before it. */
void cp_print_prefix(cp_printer *p, const char *symbol);
/* An integer constant: `written`, which may be NULL, if it still has that value. */
void cp_print_as_written(cp_printer *p, const zot_object *written, sty_int value);

void cp_print_binary(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_unary(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_logical(cp_printer *p, bool is_or, const zot_object *left, const zot_object *right,
                      cp_context context);
/* With no `if_true` it is `?:`. */
void cp_print_conditional(cp_printer *p, const zot_object *e, const zot_object *condition,
                          const zot_object *if_true, const zot_object *if_false,
                          cp_context context);
void cp_print_assignment(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_compound_assignment(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_increment(cp_printer *p, const zot_object *e, cp_context context);
/* The cast that gives an operator the instruction's type, or NULL if C does. */
const zot_object *cp_missing_cast(cp_printer *p, const zot_object *e);
bool cp_gives_truth_value(const zot_object *e);

/* The call itself, which may give a carrier; and its first result. */
void cp_print_bare_call(cp_printer *p, const zot_object *call);
void cp_print_call(cp_printer *p, const zot_object *call);
void cp_print_builtin(cp_printer *p, const zot_object *e);
void cp_print_varargs(cp_printer *p, const zot_object *e);

/* The storage that an address points to. */
void cp_print_pointee(cp_printer *p, const zot_object *address, cp_context context);
/* As cp_print_pointee, for a store. */
void cp_print_target(cp_printer *p, const zot_object *address);
/* `[index]`, less the lower bound of the array type. */
void cp_print_index(cp_printer *p, const zot_object *array, const zot_object *index);
void cp_print_address(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_member(cp_printer *p, const zot_object *e);
void cp_print_subscript(cp_printer *p, const zot_object *e);
void cp_print_offsetof(cp_printer *p, const zot_object *e);
/* The name of a field, which gets one if it has none. */
const char *cp_field_name(cp_printer *p, const zot_object *field);

/* Whether evaluating it twice, or not at all, is harmless and short. */
bool cp_is_repeatable(const zot_object *e);
/* Whether no part of it has a destination. */
bool cp_writes_nothing(const zot_object *e);
/* Prints a line that declares a new variable with the instruction's value. Returns its name. */
const char *cp_print_temporary(cp_printer *p, const zot_object *e, const char *stem);
/* An operation of Standard SUIF that has no operator in C. */
void cp_print_spelt_out(cp_printer *p, const zot_object *e, cp_context context);

/* conversions.c. Each gives what is left of an operand without the implicit conversions that C
 * makes by itself in that place. */

const zot_object *cp_as_assigned(cp_printer *p, const zot_object *e, const zot_object *type);
const zot_object *cp_as_promoted(cp_printer *p, const zot_object *e);
const zot_object *cp_as_variadic(cp_printer *p, const zot_object *e);
const zot_object *cp_as_condition(const zot_object *e);
const zot_object *cp_as_discarded(const zot_object *e);
/* Where only the value counts, and where it moves a pointer. */
const zot_object *cp_as_number(const zot_object *e);
const zot_object *cp_as_index(cp_printer *p, const zot_object *e);
/* One implicit conversion less, whatever it is. */
const zot_object *cp_as_written(const zot_object *e);
/* Operands of the usual arithmetic conversions. False if C would not bring them to `type`. */
bool cp_as_arithmetic(cp_printer *p, const zot_object **left, const zot_object **right,
                      const zot_object *type);
void cp_as_compared_pointers(const zot_object **left, const zot_object **right);
void cp_as_chosen_pointers(const zot_object **left, const zot_object **right,
                           const zot_object *type);
/* Whether both are pointers, and C wants a cast from one to the other. */
bool cp_pointers_differ(const zot_object *a, const zot_object *b);
/* Whether the conversion puts a number in each element of a vector. */
bool cp_is_spread(const zot_object *conversion);
/* Whether two types are one but for names and outer qualifiers. */
bool cp_same_value_type(const zot_object *a, const zot_object *b);
zot_object *cp_promoted_type(cp_printer *p, const zot_object *e);
zot_object *cp_common_type(cp_printer *p, const zot_object *left, const zot_object *right);

/* numbers.c, strings.c and initializers.c */

/* The fields that constant instructions and constant value blocks share. */
typedef struct cp_constant {
    const zot_object *where, *type;
    sty_int value;
    const char *text, *bits, *spelling;
} cp_constant;

/* With `is_converted`, the place gives it its type, and a plain number may do. */
void cp_print_constant(cp_printer *p, cp_constant constant, bool is_converted, cp_context context);
void cp_print_constant_instruction(cp_printer *p, const zot_object *e, bool is_converted,
                                   cp_context context);
/* An integer of any type that holds it. */
void cp_print_number(cp_printer *p, sty_int value, cp_context context);
/* What names the floating type in a builtin, as the `f` of `__builtin_fabsf`. */
const char *cp_builtin_suffix(cp_printer *p, const zot_object *type, const zot_object *where);
void cp_print_string(cp_printer *p, const zot_object *literal);
/* Interned bytes as a narrow string literal. */
void cp_print_quoted(cp_printer *p, const char *bytes);
/* Whether `written`, if it is an array of unknown size, gets the size of `type` from the value. */
bool cp_completes(const zot_object *value, const zot_object *written, const zot_object *type);
void cp_print_initializer(cp_printer *p, const zot_object *value);
/* As cp_print_initializer, with braces around a value that has none. */
void cp_print_braced(cp_printer *p, const zot_object *value);

#include "standard.h"

#endif
