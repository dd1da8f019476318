/* How each class is written in the text form. The printer and the reader both ask text_choose what
 * a piece of notation means, so the printer never uses one that would be read as something else. */
#ifndef ZOT_TEXT_STYLE_H
#define ZOT_TEXT_STYLE_H

#include "../core.h"

#ifdef __OPTIMIZE__
#define TEXT_INLINE static inline __attribute__((always_inline))
#else
#define TEXT_INLINE static inline
#endif

typedef enum text_shape {
    TEXT_FORM,    /* word label(a, b): type { c } else { d } */
    TEXT_INFIX,   /* a + b */
    TEXT_PREFIX,  /* -a */
    TEXT_POSTFIX, /* a++ */
    TEXT_CHOICE,  /* a ? b : c */
    TEXT_CALL,    /* a(b, c) */
    TEXT_INDEX,   /* a[b, c] */
    TEXT_MEMBER,  /* a.name */
    TEXT_CAST,    /* a as name */
    TEXT_ADDRESS, /* &name */
    TEXT_BLOCK,   /* { a; b } */
    TEXT_ARROW,   /* => a */
    TEXT_LIST,    /* [a, b] */
    TEXT_BARE,    /* name */
    TEXT_NUMBER,  /* 12 */
    TEXT_SPELT,   /* 0xff, 12UL */
    TEXT_REAL,    /* 1.5 */
    TEXT_STRING,  /* "text" */
    TEXT_WRAP,    /* nothing but its one child */
    TEXT_SHAPES
} text_shape;

/* The levels of grammar.y. Binary operators lie between TEXT_CHOICE_LEVEL and TEXT_CAST_LEVEL. */
enum {
    TEXT_ANY_LEVEL = 0,
    TEXT_ASSIGN_LEVEL = 1,
    TEXT_CHOICE_LEVEL = 2,
    TEXT_OR_LEVEL = 5,
    TEXT_AND_LEVEL = 7,
    TEXT_SHIFT_LEVEL = 10,
    TEXT_CAST_LEVEL = 13,
    TEXT_PREFIX_LEVEL = 14,
    TEXT_POSTFIX_LEVEL = 15
};

enum { TEXT_MAX_PARTS = 8, TEXT_MAX_PROBES = 4, TEXT_STYLE_BITS = 9 };

typedef struct text_style text_style;
typedef struct text_rule text_rule;

/* Whether some bits of an object's aligned word are as wanted. It needs no branch on their kind. */
typedef struct text_probe {
    uint64_t cover, wanted;
    size_t offset;
} text_probe;

typedef struct text_field {
    zot_field about;  /* as the text describes it, at the offset that the object has it */
    const char *name; /* interned */
    const text_rule *rule;
    uint8_t index; /* in the object */
    bool is_plain; /* its name needs no quotes */
    /* Set by text_find_shortcuts: */
    bool is_essential; /* as an operand, it is never left out */
    text_probe unset;  /* if this holds, it is left out */
} text_field;

/* Field names to follow from an object. A NULL step passes through all that can be seen through. */
typedef struct text_path {
    unsigned count;
    const char *steps[TEXT_MAX_PARTS];
} text_path;

typedef enum text_piece_kind { TEXT_LITERAL, TEXT_VALUE, TEXT_IF_SET, TEXT_SIZE } text_piece_kind;

/* One part of a template that spells a label. */
typedef struct text_piece {
    text_piece_kind kind;
    const char *text; /* for TEXT_VALUE, what stands for no value */
    text_path path;
    struct text_piece *next;
} text_piece;

/* Where the value of a field that is left out comes from. The first that leads anywhere counts. */
struct text_rule {
    text_rule *next;
    const text_piece *label; /* if not NULL, it spells the value's name, and `path` is unused */
    bool is_member;          /* the path leads to the scope in which the field's name is found */
    text_path path;
    text_path same_as; /* if it has steps, it must lead to the same value */
};

/* What the printer works out once, so as to settle the usual object with few branches. */
typedef struct text_shortcut {
    uint16_t condition_offsets[2];
    uint8_t condition_covers[2], condition_values[2];
    uint16_t needed[3]; /* the offsets of pointers without which the notation is of no use */
    /* Where it was last found to be read back, with no wrapper. */
    const void *slot;
    const text_style *target;
    const text_field **doubtful; /* what `unset` leaves of `rest`, ended by NULL */
    text_probe unset[TEXT_MAX_PROBES];
} text_shortcut;

typedef struct text_notation {
    const text_style *style;
    struct text_notation *next; /* of the same class */
    text_shortcut *shortcut;
    const char *word; /* the class word or operator, or the empty string; interned */
    text_shape shape;
    uint8_t level, operand_count, clause_count, condition_count;
    const text_field *operands[TEXT_MAX_PARTS];
    struct {
        const char *word;
        const text_field *field;
    } clauses[3];
    struct {
        const text_field *field;
        int64_t value;
    } conditions[2];
    const char *target;      /* the class that a bare name must belong to, or NULL; interned */
    const text_field **rest; /* the fields that it has no place for, ended by NULL */
    size_t rank;             /* of two rivals the lower wins */
    struct text_notation *first_rival, *next_rival; /* those of the same shape and word */
} text_notation;

/* What every object asks of its style comes first, to share a cache line. */
struct text_style {
    text_notation *notations;       /* in order of preference */
    const text_field *type, *notes; /* these and the other fields with a role may be NULL */
    uint16_t file_offset, line_offset, column_offset; /* or 0 */
    bool is_scope, has_deferred;
    bool is_labelled; /* it has a `name` or a `label` */
    bool has_remarks; /* of print hooks */
    bool may_wrap;    /* it has a notation of TEXT_WRAP */
    bool has_shortcuts;
    bool is_used;
    bool is_built_in; /* every reader has it, so no header describes it */
    const text_field *name, *through, *file, *line, *column;
    const text_piece *label;
    const text_field *implied; /* the reference from whose name an unwritten label follows */
    text_notation form;        /* by its class name; fits every object */
    const zot_plan *plan;
    text_style *parent;
    const char *class_name; /* interned */
    const char *syntax;
    struct text_clause *clauses; /* `syntax` in tokens, once it has been read */
    text_field *fields;
    unsigned field_count;
};

typedef STY_VECTOR(text_style *) text_style_list;

typedef struct text_styles {
    zot_context *context;
    sty_lexicon *words; /* all that the text form interns, apart from the context's strings */
    const char *no_word, *file_word, *line_word, *column_word;
    sty_pool pool;
    text_style_list all;       /* in the order they were made */
    text_style_list by_serial; /* of the plan; with gaps */
    sty_map claims[TEXT_SHAPES];
    size_t claim_count;
    struct text_recent_style {
        const zot_shape *shape;
        text_style *style;
    } recent[1 << TEXT_STYLE_BITS]; /* by the hash of the shape */
} text_styles;

/* What a piece of notation stands for: an object, perhaps inside one that is not written. */
typedef struct text_choice {
    const text_notation *notation, *wrapper;
} text_choice;

/* style.c */

void text_styles_start(text_styles *styles, zot_context *context);
void text_styles_release(text_styles *styles);
/* Whether the dialect comes with the library. */
bool text_is_built_in(const zot_dialect *dialect);
/* Adds the classes of the built-in dialects that are keys of `wanted`, or of all for NULL. */
void text_add_built_in(text_styles *styles, const sty_map *wanted);
/* Adds a style for objects that a header describes as `stored`, and calls `word`. */
text_style *text_add_described(text_styles *styles, const zot_plan *plan,
                               const zot_stored_class *stored, const uint8_t *indices,
                               const char *word);
/* Adds a style for the plan, after those of its ancestors, under the word `dialect::class`. */
text_style *text_add_style(text_styles *styles, const zot_plan *plan);
/* Lets `word` stand for the class too, unless it is taken. */
void text_add_word(text_styles *styles, const text_style *style, const char *word);

/* A place in a table of `bits` bits. */
static inline size_t text_hash(uintptr_t key, unsigned bits)
{
    return (size_t)((key * UINT64_C(0x9E3779B97F4A7C15)) >> (64 - bits));
}

static inline text_style *text_known_style(const text_styles *styles, const zot_plan *plan)
{
    return plan->serial < styles->by_serial.count ? styles->by_serial.items[plan->serial] : NULL;
}

static inline text_style *text_style_for(text_styles *styles, const zot_plan *plan)
{
    text_style *style = text_known_style(styles, plan);
    return style ? style : text_add_style(styles, plan);
}

static inline text_style *text_style_of(text_styles *styles, const zot_object *object)
{
    struct text_recent_style *known =
        &styles->recent[text_hash((uintptr_t)object->shape, TEXT_STYLE_BITS)];
    if (known->shape != object->shape)
        *known =
            (struct text_recent_style){object->shape, text_style_for(styles, zot_plan_of(object))};
    return known->style;
}

/* A NULL slot takes any class. */
static inline bool text_fits(const text_style *style, const zot_class *slot)
{
    return !slot || style->plan->shape.ancestors[slot->depth] == slot;
}

/* What the notation that `rivals` share means in a field of class `slot`. `target` is the style of
 * what a bare name refers to. Classes that are added later never change an answer. */
text_choice text_choose(const text_styles *styles, const text_notation *rivals,
                        const zot_class *slot, const text_style *target);
/* The values of a field that owns nothing, with references not followed. `only` is scratch. */
const zot_brick *text_bricks(const zot_object *object, const zot_field *field, zot_brick *only,
                             size_t *count);

static inline zot_object *text_child(const zot_object *object, const text_field *field)
{
    return ZOT_FIELD(zot_object *, object, field->about.offset);
}

/* As sty_put_bytes, but a few bytes are copied as two pieces that may overlap, with no call. */
static inline void text_put_short(sty_ion *out, const char *bytes, size_t size)
{
    char *to = sty_ion_room(out, size);
    out->size += size;
    if (size > 16) {
        memcpy(to, bytes, size);
    } else if (size >= 8) {
        memcpy(to, bytes, 8);
        memcpy(to + size - 8, bytes + size - 8, 8);
    } else if (size >= 4) {
        memcpy(to, bytes, 4);
        memcpy(to + size - 4, bytes + size - 4, 4);
    } else if (size > 0) {
        to[0] = bytes[0];
        to[size / 2] = bytes[size / 2];
        to[size - 1] = bytes[size - 1];
    }
}

/* Appends interned text. */
static inline void text_put_word(sty_ion *out, const char *word)
{
    text_put_short(out, word, sty_length(word));
}

/* The name that the object has in the program, or NULL. */
static inline const char *text_given_name(const zot_object *object, const text_style *style)
{
    const char *name =
        style->name ? ZOT_FIELD(const char *, object, style->name->about.offset) : NULL;
    return name && sty_length(name) > 0 ? name : NULL;
}

/* NULL if the class has no field of that interned name. */
static inline text_field *text_find_field(const text_style *style, const char *name)
{
    for (unsigned i = style->field_count; i-- > 0;)
        if (style->fields[i].name == name)
            return &style->fields[i];
    return NULL;
}

/* Whether the text must give the field a value. */
static inline bool text_is_required(const zot_field *field)
{
    return !field->is_list && !field->is_optional && (field->is_required || field->kind >= ZOT_REF);
}

/* hint.c */

/* Applies the `syntax` of the style and what it inherits. Clauses that make no sense are skipped.
 */
void text_read_hints(text_styles *styles, text_style *style);
/* A message about the first clause of its own that would be skipped, or NULL. The caller owns it.
 */
char *text_find_misfit(text_styles *styles, text_style *style);

/* token.c */

/* 0 if it is no binary operator. */
unsigned text_infix_level(const char *operator);
bool text_is_prefix(const char *operator);
bool text_is_postfix(const char *operator);
/* Whether the interned name can be written without quotes. */
bool text_is_plain(const char *name);
/* Whether the interned text is one real number to the scanner. */
bool text_is_real(const char *text);
/* Reads an interned TEXT_NUMBER or TEXT_SPELT. False for anything else, or if it is too wide. */
bool text_number_value(sty_lexicon *lexicon, const char *text, sty_int *value);
/* The size of an interned label without its `#2`. */
size_t text_stem_size(const char *label);
void text_put_quoted(sty_ion *out, const char *bytes, size_t size, char quote);
/* An interned name, in quotes if it needs them. */
void text_put_name(sty_ion *out, const char *name);
/* One value of a field that is neither `ref` nor `own`. */
void text_put_scalar(sty_ion *out, sty_lexicon *words, const zot_field *field, zot_brick brick);

#endif
