/* The types that declarations give: a specifier, then a length, a shape and POINTER. A type that
 * holds an expression, or tells how it was written, belongs to the unit's table. */
#include "entities.h"

#include <zot/clone.h>
#include <zot/walk.h>

enum { MAX_RANK = 7 };

/* A bound or a length. */
typedef struct bound {
    zot_object *expression;
    int64_t value;
    bool is_constant, is_plain; /* the second: the value says all */
} bound;

static bool is_plain_number(const fs_node *node)
{
    if (node->kind == FS_OPERATION && node->number == SUIF_F_OPERATION_OPERATOR_SUBTRACT &&
        !node->b)
        node = node->a;
    return node->kind == FS_INTEGER && !node->a;
}

static bool read_bound(fr_reader *r, const fs_node *node, bound *read)
{
    fr_unit *unit = fr_unit_at(r);
    unit->open_bounds++;
    *read = (bound){.expression = fr_scalar(r, node, SUIF_F_INTEGER)};
    unit->open_bounds--;
    read->is_constant = read->expression && fr_evaluate(r, read->expression, &read->value);
    read->is_plain = read->is_constant && is_plain_number(node);
    return read->expression != NULL;
}

/* The expression if it is needed; otherwise it is discarded. */
static zot_object *keep_if(bool is_needed, const bound *read)
{
    if (is_needed)
        return read->expression;
    zot_discard(read->expression);
    return NULL;
}

static zot_object *settle_type(fr_reader *r, zot_object *type)
{
    if (!zot_first_child(type))
        return suif_intern_type(r->file_set, type);
    suif_lay_out(r->file_set, type);
    return pyg_enter(r->scope->unit->table, type);
}

static zot_object *read_character(fr_reader *r, const fs_node *length)
{
    if (!length || length->kind == FS_STAR)
        return suif_f_character(r->file_set, length ? -1 : 1);
    if (length->kind == FS_TRIPLET)
        return fr_refuse_later(r, length->at, "a deferred length", "2003");
    bound read;
    if (!read_bound(r, length, &read))
        return NULL;
    zot_object *expression = keep_if(!read.is_plain || read.value < 0, &read);
    int64_t count = !read.is_constant ? -1 : read.value < 0 ? 0 : read.value;
    zot_object *plain = suif_f_character(r->file_set, count);
    if (!expression)
        return plain;
    zot_object *type = zot_clone_shallow(plain);
    suif_f_character_type_set_length_expression(type, expression);
    return settle_type(r, type);
}

static bool read_kind(fr_reader *r, const fs_node *node, bound *kind)
{
    if (!read_bound(r, node, kind))
        return false;
    if (kind->is_constant)
        return true;
    zot_discard(kind->expression);
    return fr_error(r, node->at, "a kind must be a constant that suif can work out");
}

static zot_object *read_character_specifier(fr_reader *r, const fs_node *node)
{
    bound kind = {.value = 1};
    if (node->a && !read_kind(r, node->a, &kind))
        return NULL;
    zot_discard(kind.expression);
    if (kind.value == 4)
        return fr_refuse_later(r, node->at, "CHARACTER of kind 4", "2003");
    if (kind.value != 1)
        return fr_error(r, node->at, "CHARACTER has no kind %lld", (long long)kind.value);
    return read_character(r, node->b);
}

static zot_object *written(fr_reader *r, zot_object *base, suif_f_written_type_form_kind form,
                           const fs_node *node)
{
    return pyg_enter(r->scope->unit->table,
                     fr_placed(suif_f_new_written_type(r->context, base, form), node));
}

static zot_object *read_number_specifier(fr_reader *r, const fs_node *node,
                                         suif_f_category category)
{
    const fs_node *size = node->a ? node->a : node->b;
    if (!size)
        return suif_f_type(r->file_set, category, 0);
    bound kind;
    if (!read_kind(r, size, &kind))
        return NULL;
    zot_object *expression = keep_if(node->a != NULL, &kind);
    int64_t parts = !node->a && category == SUIF_F_COMPLEX ? 2 : 1;
    zot_object *base = kind.value > 0 && kind.value <= 32 && kind.value % parts == 0
                           ? suif_f_type(r->file_set, category, (unsigned)(kind.value / parts))
                           : NULL;
    if (!base) {
        zot_discard(expression);
        return fr_error(r, size->at, "%s has no %s %lld", node->text, node->a ? "kind" : "size",
                        (long long)kind.value);
    }
    zot_object *type = written(
        r, base, node->a ? SUIF_F_WRITTEN_TYPE_FORM_KIND : SUIF_F_WRITTEN_TYPE_FORM_STAR, node);
    suif_f_written_type_set_kind_expression(type, expression);
    return type;
}

/* A pointer component may name a type that is still to come, so that one is not completed. */
static zot_object *read_derived_specifier(fr_reader *r, const fs_node *name)
{
    const fm_binding *imported;
    fr_entity *entity = fr_find_specific(r, name->text, &imported);
    if (entity && entity->kind == FR_TYPE && entity->unit->is_in_pointer)
        return entity->symbol;
    fr_meaning meaning = fr_look_up(r, name->text, name->at);
    if (meaning.kind == FR_GENERIC && (entity || imported))
        return fr_refuse_later(r, name->at, "a generic with the name of a type", "2003");
    if (meaning.kind == FR_FAULTY)
        return NULL;
    if (meaning.kind != FR_TYPE)
        return fr_error(r, name->at, "'%s' is not the name of a derived type", name->text);
    if (entity && entity->progress == FR_COMPLETING)
        return fr_error(r, name->at, "the type '%s' would contain itself", name->text);
    return meaning.entity;
}

static zot_object *read_specifier(fr_reader *r, const fs_node *node)
{
    static const struct {
        const char *word;
        suif_f_category category;
        unsigned kind; /* if the word fixes it */
    } words[] = {{"integer", SUIF_F_INTEGER, 0},       {"real", SUIF_F_REAL, 0},
                 {"doubleprecision", SUIF_F_REAL, 8},  {"logical", SUIF_F_LOGICAL, 0},
                 {"character", SUIF_F_CHARACTER, 0},   {"complex", SUIF_F_COMPLEX, 0},
                 {"doublecomplex", SUIF_F_COMPLEX, 8}, {"byte", SUIF_F_INTEGER, 1}};
    for (size_t i = 0; i < STY_COUNT(words); i++) {
        if (strcmp(node->text, words[i].word) != 0)
            continue;
        if (words[i].category == SUIF_F_CHARACTER)
            return read_character_specifier(r, node);
        if (!words[i].kind)
            return read_number_specifier(r, node, words[i].category);
        return written(r, suif_f_type(r->file_set, words[i].category, words[i].kind),
                       words[i].kind == 1 ? SUIF_F_WRITTEN_TYPE_FORM_BYTE
                                          : SUIF_F_WRITTEN_TYPE_FORM_DOUBLE,
                       node);
    }
    return read_derived_specifier(r, node->a);
}

/* All the entities of a declaration share the result, and any report. */
zot_object *fr_read_type(fr_reader *r, const fs_node *type)
{
    sty_map *made = &fr_unit_at(r)->made;
    const sty_map_entry *known = sty_map_find(made, type);
    if (known)
        return known->pointer || r->has_failed
                   ? known->pointer
                   : fr_error(r, type->at, "this type depends on a name that it declares");
    sty_map_put(made, type, NULL);
    zot_object *read = read_specifier(r, type);
    sty_map_put(made, type, read);
    r->has_failed |= !read;
    return read;
}

zot_object *fr_implicit_type(fr_reader *r, const char *name)
{
    if (*name < 'a' || *name > 'z')
        return NULL;
    int letter = *name - 'a';
    for (fr_scope *scope = r->scope->unit; scope; scope = scope->outer) {
        const fr_unit *unit = (fr_unit *)scope->unit;
        if (unit->implicit[letter]) {
            fr_scope *here = r->scope;
            r->scope = scope;
            scope->implicit[letter] = fr_read_type(r, unit->implicit[letter]);
            r->scope = here;
        }
        if (scope->implicit[letter] || unit->implicit[letter] || unit->has_no_implicit)
            return scope->implicit[letter];
        if (unit->is_interface)
            break;
    }
    return suif_f_type(r->file_set, *name >= 'i' && *name <= 'n' ? SUIF_F_INTEGER : SUIF_F_REAL, 0);
}

static bool is_indirect(const fr_entity *entity)
{
    return entity->attributes & (FR_ATTRIBUTE(POINTER) | FR_ATTRIBUTE(ALLOCATABLE));
}

/* Why the entity cannot have a dimension with that upper bound, or NULL. */
static const char *fault_of(const fr_entity *entity, const fs_node *dimension, const fs_node *upper)
{
    if (is_indirect(entity))
        return upper || dimension->a ? "is a pointer or allocatable, so its bounds must be ':'"
                                     : NULL;
    if (dimension->kind == FS_TRIPLET && dimension->c)
        return "cannot have a stride among its bounds";
    if (upper && upper->kind != FS_STAR)
        return NULL;
    if (!entity->is_dummy)
        return "is no dummy argument, pointer or allocatable, so it needs explicit bounds";
    return upper && dimension->next ? "may have '*' only as its last bound" : NULL;
}

static void count_from_one(zot_object *array, const bound *upper)
{
    if (upper->is_constant)
        suif_array_type_set_count(array, upper->value < 0 ? 0 : upper->value);
    suif_array_type_set_count_expression(array,
                                         keep_if(!upper->is_plain || upper->value < 0, upper));
}

static void count_between(fr_reader *r, zot_object *array, const bound *lower, const bound *upper)
{
    int64_t span = -1;
    if (lower->is_constant && upper->is_constant &&
        !__builtin_sub_overflow(upper->value, lower->value, &span) && span < INT64_MAX) {
        suif_array_type_set_count(array, span < 0 ? 0 : span + 1);
    } else {
        zot_object *one = suif_make_integer(suif_f_type(r->file_set, SUIF_F_INTEGER, 0), 1);
        zot_object *distance =
            suif_make_binary(r->file_set, &suif_subtract_class, zot_clone(upper->expression, NULL),
                             zot_clone(lower->expression, NULL));
        suif_array_type_set_count_expression(
            array, suif_make_binary(r->file_set, &suif_add_class, distance, one));
    }
    suif_f_array_type_set_upper_expression(
        array, keep_if(!upper->is_plain || suif_array_type_count(array) <= 0, upper));
}

static zot_object *read_dimension(fr_reader *r, const fr_entity *entity, const fs_node *dimension,
                                  zot_object *element)
{
    bool is_pair = dimension->kind == FS_TRIPLET;
    const fs_node *first = is_pair ? dimension->a : NULL,
                  *last = is_pair ? dimension->b : dimension;
    const char *fault = fault_of(entity, dimension, last);
    if (fault)
        return fr_error(r, dimension->at, "'%s' %s", entity->name, fault);
    bound lower = {.value = 1, .is_constant = true, .is_plain = true}, upper = {0};
    if ((first && !read_bound(r, first, &lower)) ||
        (last && last->kind != FS_STAR && !read_bound(r, last, &upper))) {
        zot_discard(lower.expression);
        return NULL;
    }
    zot_object *array = first ? suif_f_new_array_type(r->context, element)
                              : suif_new_array_type(r->context, element);
    if (!upper.expression)
        suif_array_type_set_shape(array, last                  ? SUIF_ARRAY_TYPE_SHAPE_UNKNOWN
                                         : is_indirect(entity) ? SUIF_ARRAY_TYPE_SHAPE_DEFERRED
                                                               : SUIF_ARRAY_TYPE_SHAPE_ASSUMED);
    else if (first)
        count_between(r, array, &lower, &upper);
    else
        count_from_one(array, &upper);
    suif_array_type_set_lower_bound(array, lower.is_constant ? lower.value : 0);
    suif_array_type_set_lower_expression(array, keep_if(!lower.is_plain, &lower));
    suif_array_type_set_rank(array, suif_f_rank_of(element) + 1);
    suif_array_type_set_is_column_major(array, true);
    return settle_type(r, array);
}

zot_object *fr_declared_type(fr_reader *r, fr_entity *entity)
{
    zot_object *type =
        entity->specifier ? fr_read_type(r, entity->specifier) : fr_implicit_type(r, entity->name);
    if (type && entity->length)
        type = suif_f_category_of(type) == SUIF_F_CHARACTER
                   ? read_character(r, entity->length)
                   : fr_error(r, entity->length->at, "only CHARACTER has a length");
    if (type && entity->attributes & FR_ATTRIBUTE(VOLATILE))
        type = suif_qualify(r->file_set, type, SUIF_VOLATILE);
    for (const fs_node *dimension = entity->shape; type && dimension; dimension = dimension->next) {
        if (suif_f_rank_of(type) == MAX_RANK)
            return fr_refuse_later(r, dimension->at, "a rank above 7", "2008");
        const fs_node *upper = dimension->kind == FS_TRIPLET ? dimension->b : dimension;
        if (upper && upper->kind == FS_STAR && entity->kind == FR_CONSTANT)
            return fr_refuse_later(r, dimension->at, "a constant of implied shape", "2008");
        type = read_dimension(r, entity, dimension, type);
    }
    if (type && is_indirect(entity))
        type = suif_f_pointer_to(r->file_set, type, entity->attributes & FR_ATTRIBUTE(ALLOCATABLE));
    return type;
}
