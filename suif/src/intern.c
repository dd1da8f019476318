/* Interning. A table's types are indexed by a hash of their fields, whatever their class. Plain
 * pointers and qualified types, which are asked for most, are also indexed by what they wrap. */
#include <pyg/scope.h>
#include <pyg/type_index.h>
#include <suif/types.h>
#include <zot/walk.h>

#include "target.h"
#include "wrappers.h"

/* With the sets of qualifiers, the ways to wrap a type. Each is a byte of the wrapped object. */
enum { AS_POINTER = 16 };

static const void *wrapper_key(const zot_object *part, unsigned way)
{
    return (const char *)part + way;
}

/* The key of a type that suif_pointer_to or suif_qualify could have made, or NULL. */
static const void *plain_wrapper_key(const zot_object *file_set, const zot_object *type)
{
    if (*pyg_sto_name(type))
        return NULL;
    if (zot_class_of(type) == &suif_pointer_type_class) {
        const zot_object *target = suif_target_of(file_set);
        int64_t size = target ? (int64_t)suif_target_pointer_size(target) : -1;
        return pyg_data_type_bit_size(type) == size
                   ? wrapper_key(suif_pointer_type_target(type), AS_POINTER)
                   : NULL;
    }
    if (zot_class_of(type) != &pyg_qualified_type_class || pyg_qualified_type_others_count(type))
        return NULL;
    return wrapper_key(pyg_qualified_type_base(type), suif_wrapper_qualifiers(type));
}

/* Equal bricks have equal words, since strings and large integers are interned. */
static inline uint64_t brick_word(const zot_object *type, unsigned field, size_t index)
{
    zot_brick brick = zot_get(type, field, index);
    switch (zot_field_at(type, field)->kind) {
    case ZOT_STRING:
    case ZOT_BITS: return (uintptr_t)brick.string;
    case ZOT_REF: return (uintptr_t)brick.object;
    default: return (uint64_t)brick.integer.word;
    }
}

/* How many of the field's bricks tell one type from another. An absent value is a zero brick. */
static inline size_t telling_bricks(const zot_object *type, unsigned index)
{
    const zot_field *field = zot_field_at(type, index);
    if (field->is_position || field->kind == ZOT_OWN)
        return 0;
    return field->is_list ? zot_count(type, index) : 1;
}

static uintptr_t hash_type(const zot_object *type)
{
    uint64_t hash = (uintptr_t)type->shape;
    for (unsigned field = 0; field < zot_field_count(type); field++) {
        size_t count = telling_bricks(type, field);
        for (size_t i = 0; i < count; i++) {
            hash = (hash ^ brick_word(type, field, i)) * 0x9e3779b97f4a7c15U;
            hash ^= hash >> 29;
        }
    }
    return (uintptr_t)hash | 1;
}

static bool equal_fields(const zot_object *a, const zot_object *b)
{
    if (a->shape != b->shape)
        return false;
    for (unsigned field = 0; field < zot_field_count(a); field++) {
        size_t count = telling_bricks(a, field);
        if (count != telling_bricks(b, field))
            return false;
        for (size_t i = 0; i < count; i++)
            if (brick_word(a, field, i) != brick_word(b, field, i))
                return false;
    }
    return true;
}

static bool is_internable(const zot_object *type)
{
    return zot_class_of(type)->is_immutable && !zot_first_child(type);
}

/* The indexed type that equals `type`; or NULL, and `key` is where it would go. */
static zot_object *find_equal(const pyg_type_index *index, const zot_object *type, uintptr_t *key)
{
    for (*key = hash_type(type);; *key += 2) {
        zot_object *known = sty_map_get(&index->by_hash, (const void *)*key);
        if (!known || equal_fields(known, type))
            return known;
    }
}

static void add_to_index(const zot_object *file_set, pyg_type_index *index, zot_object *type,
                         uintptr_t hash_key)
{
    sty_map_put(&index->by_hash, (const void *)hash_key, type);
    const void *key = plain_wrapper_key(file_set, type);
    if (key && !sty_map_find(&index->by_part, key))
        sty_map_put(&index->by_part, key, type);
}

static const pyg_type_index *current_index(const zot_object *file_set, const zot_object *table)
{
    const pyg_type_index *shared = pyg_peek_type_index(table);
    if (shared && shared->last && !zot_next(shared->last))
        return shared;
    pyg_type_index *index = pyg_type_index_of(table);
    ZOT_EACH_IN_LIST (type, index->last ? zot_next(index->last) : pyg_table_types(table)) {
        uintptr_t key;
        if (is_internable(type) && !find_equal(index, type, &key))
            add_to_index(file_set, index, type, key);
        index->last = type;
    }
    return index;
}

static zot_object *local_table_of(const zot_object *part)
{
    zot_object *table = zot_owner(part);
    return pyg_is_table(table) && !pyg_is_global_table(table) ? table : NULL;
}

static bool encloses(const zot_object *outer, const zot_object *table)
{
    while (table && table != outer)
        table = pyg_outer_table(table);
    return table != NULL;
}

/* A table that is not attached yet is still being built, so it lies inside those that are. */
static void prefer_inner_table(void *data, zot_object *part)
{
    zot_object **home = data;
    zot_object *table = local_table_of(part);
    if (!table || encloses(table, *home))
        return;
    if (!*home || pyg_is_file_set(zot_root(*home)) || !pyg_is_file_set(zot_root(table)))
        *home = table;
}

zot_object *suif_intern_type(zot_object *file_set, zot_object *type)
{
    if (!type)
        return NULL;
    suif_lay_out(file_set, type);
    zot_object *home = NULL;
    zot_each_reference(type, prefer_inner_table, (void *)&home);
    if (!home)
        home = pyg_file_set_symbols(file_set);
    if (zot_owner(type) || !is_internable(type))
        return pyg_enter(home, type);
    uintptr_t key;
    zot_object *first = find_equal(current_index(file_set, home), type, &key);
    if (first) {
        zot_discard(type);
        return first;
    }
    if (!pyg_enter(home, type))
        return NULL;
    pyg_type_index *index = pyg_type_index_of(home);
    add_to_index(file_set, index, type, key);
    index->last = type;
    return type;
}

static zot_object *find_wrapper(const zot_object *file_set, const zot_object *part, unsigned way)
{
    const zot_object *home = local_table_of(part);
    if (!home)
        home = pyg_file_set_symbols(file_set);
    return sty_map_get(&current_index(file_set, home)->by_part, wrapper_key(part, way));
}

zot_object *suif_pointer_to(zot_object *file_set, zot_object *target)
{
    if (!target)
        return NULL;
    zot_object *known = find_wrapper(file_set, target, AS_POINTER);
    if (known)
        return known;
    return suif_intern_type(file_set, suif_new_pointer_type(zot_context_of(file_set), target));
}

zot_object *suif_qualify(zot_object *file_set, zot_object *type, unsigned qualifiers)
{
    qualifiers &= SUIF_CONST | SUIF_VOLATILE | SUIF_RESTRICT | SUIF_ATOMIC;
    if (!type || !qualifiers || !(qualifiers & ~suif_qualifiers(type)))
        return type;
    zot_object *base = type;
    size_t others = 0;
    if (zot_class_of(type) == &pyg_qualified_type_class) {
        base = pyg_qualified_type_base(type);
        qualifiers |= suif_wrapper_qualifiers(type);
        others = pyg_qualified_type_others_count(type);
    }
    zot_object *result = others ? NULL : find_wrapper(file_set, base, qualifiers);
    if (result)
        return result;
    result = pyg_new_qualified_type(zot_context_of(file_set), base);
    pyg_qualified_type_set_is_const(result, qualifiers & SUIF_CONST);
    pyg_qualified_type_set_is_volatile(result, qualifiers & SUIF_VOLATILE);
    pyg_qualified_type_set_is_restrict(result, qualifiers & SUIF_RESTRICT);
    pyg_qualified_type_set_is_atomic(result, qualifiers & SUIF_ATOMIC);
    for (size_t i = 0; i < others; i++)
        pyg_qualified_type_append_others(result, pyg_qualified_type_others_at(type, i));
    return suif_intern_type(file_set, result);
}

zot_object *suif_integer_of(zot_object *file_set, unsigned bits, bool is_signed)
{
    for (int name = SUIF_TYPE_SIGNED_CHAR; name <= SUIF_TYPE_UNSIGNED_INT128; name++) {
        zot_object *type = suif_c_type(file_set, (suif_c_type_name)name);
        if (type && pyg_data_type_bit_size(type) == bits &&
            suif_integer_type_is_signed(type) == is_signed)
            return type;
    }
    zot_object *type = suif_new_integer_type(zot_context_of(file_set), is_signed);
    pyg_data_type_set_bit_size(type, bits);
    return suif_intern_type(file_set, type);
}

zot_object *suif_array_of(zot_object *file_set, zot_object *element, int64_t count)
{
    zot_object *type = suif_new_array_type(zot_context_of(file_set), element);
    if (!type)
        return NULL;
    if (count < 0)
        suif_array_type_set_shape(type, SUIF_ARRAY_TYPE_SHAPE_UNKNOWN);
    else
        suif_array_type_set_count(type, count);
    return suif_intern_type(file_set, type);
}

zot_object *suif_complex_of(zot_object *file_set, zot_object *element)
{
    return suif_intern_type(file_set, suif_new_complex_type(zot_context_of(file_set), element));
}

zot_object *suif_procedure_of(zot_object *file_set, zot_object *result,
                              zot_object *const *arguments, size_t count, bool has_varargs)
{
    zot_object *type = suif_new_basic_procedure_type(zot_context_of(file_set));
    suif_basic_procedure_type_set_has_varargs(type, has_varargs);
    bool sound = !result || pyg_is_void_type(suif_bare_type(result)) ||
                 pyg_procedure_type_append_results(type, result);
    for (size_t i = 0; sound && i < count; i++)
        sound = suif_basic_procedure_type_append_arguments(type, arguments[i]);
    if (sound)
        return suif_intern_type(file_set, type);
    zot_discard(type);
    return NULL;
}

zot_object *suif_unrestricted(zot_object *file_set, zot_object *type)
{
    if (!suif_is_pointer_type(suif_bare_type(type)) || !(suif_qualifiers(type) & SUIF_RESTRICT))
        return type;
    return suif_qualify(file_set, suif_unqualified(type), suif_qualifiers(type) & ~SUIF_RESTRICT);
}
