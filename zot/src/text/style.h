/* How each class is written in the text form. The printer and the reader both ask text_choose what
 * a piece of notation means, so the printer never uses one that would be read as something else. */
#ifndef ZOT_TEXT_STYLE_H
#define ZOT_TEXT_STYLE_H

#include "../core.h"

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

enum { TEXT_MAX_PARTS = 8 };

typedef struct text_style text_style;
typedef struct text_rule text_rule;

typedef struct text_field {
    zot_field about;  /* as the text describes it, at the offset that the object has it */
    const char *name; /* interned */
    const text_rule *rule;
    uint8_t index;         /* in the object */
    bool is_plain;         /* its name needs no quotes */
    int16_t default_byte;  /* of a boolean or enum that is left out if it has this; or else -1 */
    bool defaults_to_null; /* it holds a pointer, and is left out if that is NULL */
} text_field;

/* Field names to follow from an object. A NULL step passes through all that can be seen through. */
typedef struct text_path {
    const char *steps[TEXT_MAX_PARTS];
    unsigned count;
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
    text_path path;
    text_path same_as;       /* if it has steps, it must lead to the same value */
    const text_piece *label; /* if not NULL, it spells the value's name, and `path` is unused */
    bool is_member;          /* the path leads to the scope in which the field's name is found */
    text_rule *next;
};

typedef struct text_notation {
    const text_style *style;
    text_shape shape;
    const char *word; /* the class word or operator, or the empty string; interned */
    unsigned level;
    unsigned operand_count, clause_count, condition_count;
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
    struct text_notation *next;                     /* of the same class */
} text_notation;

struct text_style {
    const zot_plan *plan;
    text_style *parent;
    const char *class_name; /* interned */
    const char *syntax;
    text_field *fields;
    unsigned field_count;
    sty_map fields_by_name;
    const text_field **by_serial; /* of the name; made when a path first comes here */
    size_t serial_count;
    const text_field *name, *type, *through, *notes, *file, *line, *column; /* each may be NULL */
    const text_piece *label;
    const text_field *implied; /* the reference from whose name an unwritten label follows */
    text_notation *notations;  /* in order of preference */
    text_notation form;        /* by its class name; fits every object */
    bool is_built_in;          /* every reader has it, so no header describes it */
    bool is_scope, has_deferred;
    bool has_remarks; /* of print hooks */
    bool may_wrap;    /* it has a notation of TEXT_WRAP */
    bool is_used;
};

typedef STY_VECTOR(text_style *) text_style_list;

typedef struct text_styles {
    zot_context *context;
    sty_lexicon *words; /* all that the text form interns, apart from the context's strings */
    const char *no_word;
    sty_pool pool;
    text_style_list all;       /* in the order they were made */
    text_style_list by_serial; /* of the plan; with gaps */
    sty_map claims[TEXT_SHAPES];
    size_t claim_count;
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
    return text_style_for(styles, zot_plan_of(object));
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

/* The quick test for the commonest kinds of field that are left out. */
static inline bool text_is_unset(const zot_object *object, const text_field *field)
{
    if (field->defaults_to_null)
        return !ZOT_FIELD(void *, object, field->about.offset);
    return ZOT_FIELD(uint8_t, object, field->about.offset) == field->default_byte;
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
