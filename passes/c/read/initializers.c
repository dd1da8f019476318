/* Initializers. A frame is an object that is being filled, with a cursor on its next member. The
 * outermost frame has one member, the whole. Frames open at a brace, at a designator's step, and
 * where a value meets an aggregate whose braces were left out. A frame's list joins the frame
 * around it when it closes. */
#include "comments.h"
#include "declarations.h"
#include "expressions.h"

#include <suif/shapes.h>

typedef enum frame_kind { WHOLE, BRACED, ELIDED } frame_kind;

struct cr_frame {
    frame_kind kind;
    cr_frame *outer;
    zot_object *type;  /* NULL in one that swallows what it is given */
    zot_object *block; /* the list so far, or the value of the whole */
    unsigned category; /* of the type; 0 for the whole */
    bool is_static, deduces;

    zot_object *field;        /* the cursor in a group */
    zot_object *element;      /* the type of the members of anything else */
    int64_t index, count;     /* the cursor there, and its end; -1 if there is none */
    int64_t extent;           /* one past the highest element given */
    bool is_designated;       /* the member at the cursor was named */
    zot_object *first, *last; /* by these indices, in an array */
};

enum { AGGREGATE = CR_IS_ARRAY | CR_IS_GROUP | CR_IS_VECTOR };

/* The type of the member at the cursor, or NULL if there is none left. */
static zot_object *member_type(const cr_frame *frame)
{
    if (frame->category == CR_IS_GROUP)
        return frame->field ? pyg_symbol_type(frame->field) : NULL;
    return frame->index == frame->count ? NULL : frame->element;
}

static cr_frame *push(cr_reader *r, frame_kind kind, zot_object *type)
{
    cr_frame *frame = r->spare_frames;
    if (frame)
        r->spare_frames = frame->outer;
    else
        frame = sty_pool_alloc(&r->pool, sizeof *frame);
    *frame = (cr_frame){.kind = kind, .outer = r->frame, .type = type, .element = type, .count = 1};
    return r->frame = frame;
}

static void pop(cr_reader *r)
{
    cr_frame *frame = r->frame;
    r->frame = frame->outer;
    frame->outer = r->spare_frames;
    r->spare_frames = frame;
}

static void open_list(cr_reader *r, frame_kind kind, zot_object *type)
{
    cr_frame *frame = push(r, kind, type);
    frame->is_static = frame->outer->is_static;
    if (!type)
        return;
    const zot_object *bare = suif_bare_type(type);
    frame->category = cr_category_of(bare);
    frame->block = cr_made(r, suif_c_new_initializer_list(r->context, type));
    if (kind == ELIDED)
        suif_c_initializer_list_set_is_elided(frame->block, true);
    if (frame->category == CR_IS_GROUP) {
        frame->field = suif_initialized_field(pyg_table_symbols(suif_group_type_members(bare)));
    } else if (frame->category == CR_IS_ARRAY) {
        frame->element = suif_array_type_element(bare);
        frame->count = suif_array_type_count(bare);
    } else if (frame->category == CR_IS_VECTOR) {
        frame->element = suif_c_vector_type_element(bare);
        frame->count = suif_c_vector_type_count(bare);
    }
}

static zot_object *designation(cr_reader *r, cr_frame *frame, zot_object *value)
{
    zot_object *step = cr_made(r, suif_c_new_designation(r->context, member_type(frame), value));
    suif_c_designation_set_field(step, frame->field);
    suif_c_designation_set_first(step, frame->first);
    suif_c_designation_set_last(step, frame->last);
    return step;
}

/* Gives the member at the cursor its value, which is NULL after an error, and moves on. */
static void place(cr_reader *r, zot_object *value)
{
    cr_frame *frame = r->frame;
    bool is_elided = suif_c_is_initializer_list(value) && suif_c_initializer_list_is_elided(value);
    if (frame->kind != WHOLE && frame->block && !is_elided)
        cr_comment_item(r, value);
    if (frame->kind == WHOLE)
        frame->block = value;
    else if (value && frame->block)
        suif_c_initializer_list_append_items(
            frame->block, frame->is_designated ? designation(r, frame, value) : value);
    frame->is_designated = false;
    frame->first = frame->last = NULL;
    if (frame->field)
        frame->field = suif_group_type_is_union(suif_bare_type(frame->type))
                           ? NULL
                           : suif_initialized_field(zot_next(frame->field));
    else if (frame->index != frame->count && ++frame->index > frame->extent)
        frame->extent = frame->index;
}

/* The type of an array whose size comes from its initializer. */
static zot_object *sized(cr_reader *r, const zot_object *array, int64_t count)
{
    return suif_array_of(r->file_set, cr_element_type(r, array), count);
}

static void close_list(cr_reader *r)
{
    cr_frame *frame = r->frame;
    zot_object *block = frame->block;
    if (block && frame->count < 0 && frame->outer->kind == WHOLE)
        pyg_value_block_set_type(block, sized(r, frame->type, frame->extent));
    pop(r);
    place(r, block);
}

/* Leaves the elided lists that are full, and returns the type of the next member. NULL for a value
 * too many, which gcc drops with a warning. */
static zot_object *next_member(cr_reader *r)
{
    while (r->frame->kind == ELIDED && !member_type(r->frame))
        close_list(r);
    return member_type(r->frame);
}

/* After an error, the rest of the braces is only checked. */
static void give_up(cr_reader *r)
{
    while (r->frame->kind == ELIDED)
        close_list(r);
    r->frame->type = r->frame->element = r->frame->field = r->frame->block = NULL;
    r->frame->category = 0;
}

void cr_begin_initializer(cr_reader *r, zot_object *type, bool is_static, bool deduces,
                          sty_position at)
{
    if (type && suif_type_has_variable_size(type))
        type = cr_error(r, at, "an object of variable size cannot be initialized");
    if (type && !suif_type_is_complete(type) && cr_category_of(type) != CR_IS_ARRAY)
        type =
            cr_error(r, at, "'%s' has no size, so it cannot be initialized", cr_describe(r, type));
    cr_frame *whole = push(r, WHOLE, type);
    whole->is_static = is_static;
    whole->deduces = deduces;
}

zot_object *cr_end_initializer(cr_reader *r)
{
    while (r->frame->kind == ELIDED)
        close_list(r);
    zot_object *block = r->frame->block;
    pop(r);
    return block;
}

void cr_open_braces(cr_reader *r, sty_position at)
{
    if (r->frame->deduces)
        cr_error(r, at, "the initializer of '__auto_type' cannot have braces");
    open_list(r, BRACED, next_member(r));
    cr_open_comments(r, NULL);
}

void cr_close_braces(cr_reader *r)
{
    while (r->frame->kind == ELIDED)
        close_list(r);
    cr_close_comments(r, suif_c_is_initializer_list(r->frame->block) ? r->frame->block : NULL);
    close_list(r);
}

/* The frame that a designator's next step picks from, if it is of the category. */
static cr_frame *designated_frame(cr_reader *r, unsigned category, sty_position at)
{
    if (r->frame->is_designated)
        open_list(r, ELIDED, member_type(r->frame));
    else
        while (r->frame->kind == ELIDED)
            close_list(r);
    if (r->frame->type && r->frame->category == category)
        return r->frame;
    if (r->frame->type)
        cr_error(r, at, "'%s' has no %s to designate", cr_describe(r, r->frame->type),
                 category == CR_IS_GROUP ? "members" : "elements");
    give_up(r);
    return NULL;
}

void cr_designate_member(cr_reader *r, const cr_name *name, sty_position at)
{
    for (cr_frame *frame; (frame = designated_frame(r, CR_IS_GROUP, at));) {
        frame->field = cr_member_step(r, suif_bare_type(frame->type), name, at);
        if (!frame->field) {
            give_up(r);
            return;
        }
        frame->is_designated = true;
        if (pyg_sto_name(frame->field) == name->text)
            return;
    }
}

static bool read_index(cr_reader *r, const cr_frame *frame, const zot_object *index, int64_t least,
                       sty_position at, int64_t *number)
{
    sty_int value;
    if (!cr_integer_constant(r, index, "the index of a designator", at, &value))
        return false;
    int64_t given = sty_int_to_i64(value), bits = suif_type_size(frame->element);
    int64_t end = frame->count >= 0 ? frame->count : INT64_MAX / (bits > 0 ? bits : 1) - 1;
    if (given < least || given >= end)
        return cr_error(r, at, "this index is outside the array, or its range is empty");
    *number = given;
    return true;
}

void cr_designate_elements(cr_reader *r, zot_object *first, zot_object *last, sty_position at)
{
    cr_frame *frame = designated_frame(r, CR_IS_ARRAY, at);
    if (!frame)
        return;
    if (!read_index(r, frame, first, 0, at, &frame->index) ||
        (last && !read_index(r, frame, last, frame->index, at, &frame->index))) {
        give_up(r);
        return;
    }
    frame->is_designated = true;
    frame->first = first;
    frame->last = last;
}

static bool is_string_for(const zot_object *value, const zot_object *type)
{
    return suif_c_is_string(cr_chosen(value)) && cr_category_of(type) == CR_IS_ARRAY &&
           cr_category_of(suif_type_element(type)) == CR_IS_INTEGER;
}

/* Whether the value is for all of the aggregate, rather than for its first member. */
static bool fills(const zot_object *value, const zot_object *type)
{
    switch (cr_category_of(type)) {
    case CR_IS_GROUP: return suif_bare_type(cr_type_of(value)) == suif_bare_type(type);
    case CR_IS_VECTOR: return cr_is(value, CR_IS_VECTOR) || cr_is_untyped(value);
    default:
        return is_string_for(value, type) ||
               (suif_c_is_compound_literal(value) && cr_is(value, CR_IS_ARRAY) &&
                suif_c_compatible(suif_bare_type(suif_type_element(cr_type_of(value))),
                                  suif_bare_type(suif_type_element(type))));
    }
}

static zot_object *array_block(cr_reader *r, zot_object *value, zot_object *type, bool is_whole,
                               sty_position at)
{
    const zot_object *given = suif_bare_type(cr_type_of(value));
    if (suif_type_size(suif_array_type_element(given)) != suif_type_size(suif_type_element(type)))
        return cr_error(r, at, "this string cannot initialize '%s'", cr_describe(r, type));
    if (is_whole && !suif_type_is_complete(type))
        type = sized(r, type, suif_array_type_count(given));
    return cr_made(r, suif_new_expression_value(r->context, type, value));
}

/* Tables of numbers are large, so a literal that needs no conversion takes one object. */
static zot_object *literal_block(cr_reader *r, zot_object *value, zot_object *type)
{
    if (zot_class_of(value) != &suif_constant_class || !cr_is(value, CR_IS_INTEGER) ||
        cr_category_of(type) != CR_IS_INTEGER || !cr_fits(suif_constant_value(value), type))
        return NULL;
    zot_object *block = cr_made(r, suif_new_constant_value(r->context, type));
    if (pyg_szot_line(value))
        pyg_set_position(block, zot_position(value));
    suif_constant_value_set_value(block, suif_constant_value(value));
    if (suif_constant_spelling(value))
        suif_constant_value_set_spelling_interned(block, suif_constant_spelling(value));
    cr_drop(r, value);
    return block;
}

static zot_object *value_block(cr_reader *r, zot_object *value, zot_object *type, sty_position at)
{
    if (cr_category_of(type) == CR_IS_ARRAY)
        return array_block(r, value, type, r->frame->kind == WHOLE, at);
    zot_object *block = literal_block(r, value, type);
    if (block)
        return block;
    value = cr_convert_for(r, value, type, "an initializer", at);
    if (value && r->frame->is_static && !cr_is_static_value(r, value))
        return cr_error(r, at, "the initializer of static storage must be constant");
    return value ? cr_made(r, suif_new_expression_value(r->context, type, value)) : NULL;
}

/* `char s[] = {"abc"}`: the string is the array, and takes the place of the braces. */
static bool replace_braces(cr_reader *r, zot_object *value, sty_position at)
{
    cr_frame *frame = r->frame;
    if (frame->kind != BRACED || frame->category != CR_IS_ARRAY || frame->index != 0 ||
        frame->is_designated || !is_string_for(value, frame->type))
        return false;
    zot_object *block = array_block(r, value, frame->type, frame->outer->kind == WHOLE, at);
    cr_drop(r, frame->block);
    frame->block = block;
    frame->count = 0;
    return true;
}

/* Opens elided lists down to the member that the value is for, and returns its type. NULL
 * after an error, or in an empty member. */
static zot_object *descend(cr_reader *r, const zot_object *value, zot_object *type, sty_position at)
{
    while ((cr_category_of(type) & AGGREGATE) && !fills(value, type)) {
        if (r->frame->kind == WHOLE && cr_category_of(type) == CR_IS_ARRAY)
            return cr_error(r, at, "the initializer of an array needs braces");
        if (r->frame->kind == WHOLE)
            break;
        open_list(r, ELIDED, type);
        if (!(type = member_type(r->frame)))
            return NULL;
    }
    return type;
}

/* gcc spends a value on an empty member. The lists that it opened get braces, to keep their places
 * without it. */
static void waste(cr_reader *r, zot_object *value, const cr_frame *start)
{
    cr_drop(r, value);
    for (const cr_frame *frame = r->frame; frame != start; frame = frame->outer)
        suif_c_initializer_list_set_is_elided(frame->block, false);
}

void cr_initial_value(cr_reader *r, zot_object *value, sty_position at)
{
    if (r->frame->deduces && (value = cr_value(r, value, at)))
        r->frame->element = suif_unqualified(cr_type_of(value));
    zot_object *type = next_member(r);
    if (!type) {
        cr_drop(r, value);
    } else if (!value || !replace_braces(r, value, at)) {
        const cr_frame *start = r->frame;
        type = value ? descend(r, value, type, at) : NULL;
        if (type)
            place(r, value_block(r, value, type, at));
        else if (r->frame != start)
            waste(r, value, start);
        else
            give_up(r);
    }
}

void cr_initial_block(cr_reader *r, zot_object *block, sty_position at)
{
    zot_object *type = next_member(r);
    if (type &&
        !suif_c_compatible(suif_unqualified(type), suif_unqualified(pyg_value_block_type(block))))
        block = cr_error(r, at, "a value of '%s' cannot initialize '%s'",
                         cr_describe(r, pyg_value_block_type(block)), cr_describe(r, type));
    if (type)
        place(r, block);
}
