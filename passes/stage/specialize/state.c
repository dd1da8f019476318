/* The cells of a path. A store is copied when a path first changes it after it was frozen. */
#include "engine.h"

#include <suif/value.h>

static size_t slot_of(const sp_object *object, const sp_part *part)
{
    return object->slot + (size_t)(part - object->variable->parts.items);
}

static size_t index_of(const sp_state *state, size_t slot)
{
    size_t low = 0, high = state->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (state->items[middle].slot < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

sp_entry *sp_entry_of(const sp_engine *e, const sp_object *object, const sp_part *part)
{
    const sp_state *state = &e->path.state;
    if (part->is_dynamic)
        return NULL;
    size_t slot = slot_of(object, part), at = index_of(state, slot);
    return at < state->count && state->items[at].slot == slot ? &state->items[at] : NULL;
}

bool sp_is_tracked(const sp_engine *e, const sp_object *object, const sp_part *part)
{
    const sp_entry *entry = sp_entry_of(e, object, part);
    return !part->is_dynamic && !e->path.is_generic && !(entry && entry->store->has_escaped);
}

size_t sp_cell_at(const sp_store *store, int64_t offset)
{
    /* In a string, each byte has a cell. */
    size_t low = 0, high = store->count, guess = (size_t)offset / 8;
    if (guess < high && store->cells[guess].offset == offset)
        return guess;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (store->cells[middle].offset + store->cells[middle].size <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static size_t bytes_for(size_t capacity)
{
    return sizeof(sp_store) + capacity * sizeof(sp_cell);
}

static void release_store(sp_engine *e, sp_store *store)
{
    if (store && !store->is_frozen)
        sty_pool_recycle(&e->attempt.pool, store, bytes_for(store->capacity));
}

/* A store that the path may change, with room for `extra` more cells. */
static sp_store *open_store(sp_engine *e, sp_object *object, sp_part *part, size_t extra)
{
    sp_state *state = &e->path.state;
    size_t slot = slot_of(object, part), at = index_of(state, slot);
    if (at == state->count || state->items[at].slot != slot) {
        STY_RESERVE(state, 1);
        memmove(&state->items[at + 1], &state->items[at], (state->count++ - at) * sizeof(sp_entry));
        state->items[at] = (sp_entry){slot, part, object, NULL};
    }
    sp_store *old = state->items[at].store;
    size_t count = old ? old->count : 0;
    if (old && !old->is_frozen && count + extra <= old->capacity)
        return old;
    size_t capacity = count + extra + (old && !old->is_frozen ? count : 0);
    sp_store *store = sty_pool_alloc(&e->attempt.pool, bytes_for(capacity));
    *store = (sp_store){.count = count, .capacity = capacity};
    if (count)
        memcpy(store->cells, old->cells, count * sizeof(sp_cell));
    e->attempt.steps += 4 * count;
    release_store(e, old);
    return state->items[at].store = store;
}

void sp_set_cell(sp_engine *e, sp_object *object, sp_part *part, sp_cell cell)
{
    const sp_entry *entry = sp_entry_of(e, object, part);
    const sp_store *old = entry ? entry->store : NULL;
    if (old && !old->is_frozen && old->count == 1 && old->cells->offset == cell.offset &&
        old->cells->size == cell.size && cell.value.kind != SP_DYNAMIC) {
        *entry->store->cells = cell;
        return;
    }
    int64_t end = cell.offset + cell.size;
    size_t first = old ? sp_cell_at(old, cell.offset) : 0, last = first, count = 0;
    while (old && last < old->count && old->cells[last].offset < end)
        last++;
    sp_cell fresh[3];
    bool cuts_scalar = false;
    if (first < last && old->cells[first].offset < cell.offset) {
        fresh[count] = old->cells[first];
        fresh[count++].size = cell.offset - old->cells[first].offset;
        cuts_scalar |= old->cells[first].value.kind != SP_FILL;
    }
    if (cell.value.kind != SP_DYNAMIC)
        fresh[count++] = cell;
    const sp_cell *tail = first < last ? &old->cells[last - 1] : NULL;
    if (tail && tail->offset + tail->size > end) {
        fresh[count++] = (sp_cell){end, tail->offset + tail->size - end, tail->value};
        cuts_scalar |= tail->value.kind != SP_FILL;
    }
    if (cuts_scalar)
        sp_generalize(e, part,
                      sp_text(e, "it is written as another type at line %u", sp_line(e->at)));
    if (part->is_dynamic || (count == 0 && first == last))
        return;
    sp_store *store =
        open_store(e, object, part, count > last - first ? count - (last - first) : 0);
    memmove(&store->cells[first + count], &store->cells[last],
            (store->count - last) * sizeof(sp_cell));
    e->attempt.idle_steps += (store->count - last) * (count != last - first) / 256;
    memcpy(&store->cells[first], fresh, count * sizeof(sp_cell));
    store->count = store->count + count - (last - first);
}

void sp_set_escaped(sp_engine *e, sp_object *object, sp_part *part)
{
    sp_store *store = open_store(e, object, part, 0);
    store->count = 0;
    store->has_escaped = true;
}

static bool is_needed(const sp_entry *entry, const sp_frame *frame, const sty_bitset *live)
{
    const sp_variable *variable = entry->part->variable;
    if (entry->part->is_dynamic || (!entry->store->count && !entry->store->has_escaped))
        return false;
    if (variable->is_block || variable->function != frame->function ||
        variable->objects.count <= frame->recursion ||
        variable->objects.items[frame->recursion] != entry->object)
        return true;
    return live && (variable->is_addressed || sty_bitset_has(live, variable->number));
}

void sp_prune(sp_engine *e, const sp_frame *frame, const sty_bitset *live)
{
    sp_state *state = &e->path.state;
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++)
        if (is_needed(&state->items[i], frame, live))
            state->items[kept++] = state->items[i];
        else
            release_store(e, state->items[i].store);
    e->attempt.idle_steps += state->count / 32;
    state->count = kept;
}

void sp_drop_object(sp_engine *e, const sp_object *object)
{
    sp_state *state = &e->path.state;
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++)
        if (state->items[i].object != object)
            state->items[kept++] = state->items[i];
    state->count = kept;
}

bool sp_same_value(sp_value a, sp_value b)
{
    return a.kind == b.kind &&
           (a.kind == SP_DYNAMIC ||
            (a.offset == b.offset && a.object == b.object && a.bound == b.bound));
}

uint64_t sp_hash_value(uint64_t hash, sp_value value)
{
    if (value.kind == SP_DYNAMIC)
        return sp_mix(hash, 0);
    bool is_large = value.kind == SP_INTEGER && !sty_int_is_small(value.integer);
    hash = sp_mix(hash, value.object ? value.object->slot + SP_FILL + 1 : value.kind);
    return sp_mix(hash, is_large ? sty_int_low_bits(value.integer) : (uint64_t)value.offset);
}

void sp_freeze(sp_engine *e, sp_store *store)
{
    if (store->is_frozen)
        return;
    store->is_frozen = true;
    store->hash = store->has_escaped;
    e->attempt.steps += store->count;
    for (size_t i = 0; i < store->count; i++)
        store->hash = sp_hash_value(sp_mix(store->hash, (uint64_t)store->cells[i].offset),
                                    store->cells[i].value);
}

bool sp_same_store(const sp_store *a, const sp_store *b)
{
    if (a == b)
        return true;
    if (a->count != b->count || a->has_escaped != b->has_escaped)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        const sp_cell *x = &a->cells[i], *y = &b->cells[i];
        if (x->offset != y->offset || x->size != y->size || !sp_same_value(x->value, y->value) ||
            x->value.is_stored != y->value.is_stored ||
            (x->value.kind == SP_REAL &&
             !suif_same_type(suif_bare_type(x->value.type), suif_bare_type(y->value.type))))
            return false;
    }
    return true;
}

static bool read_byte(const sp_engine *e, const sp_store *store, int64_t offset, uint64_t *byte)
{
    size_t at = sp_cell_at(store, offset);
    const sp_cell *cell = at < store->count ? &store->cells[at] : NULL;
    if (!cell || cell->offset > offset || cell->offset + cell->size < offset + 8)
        return false;
    *byte = (uint8_t)cell->value.offset;
    if (cell->value.kind == SP_FILL)
        return true;
    if (cell->value.kind != SP_INTEGER || cell->size > 64 || cell->size % 8 || cell->offset % 8)
        return false;
    int64_t shift = offset - cell->offset;
    *byte = (uint8_t)(sty_int_low_bits(cell->value.integer) >>
                      (e->is_big_endian ? cell->size - 8 - shift : shift));
    return true;
}

static bool read_bytes(const sp_engine *e, const sp_store *store, sp_place place, sty_int *number)
{
    uint64_t bits = 0, byte = 0;
    if (place.size > 64 || place.size % 8 || place.offset % 8)
        return false;
    for (int64_t at = 0; at < place.size; at += 8) {
        if (!read_byte(e, store, place.offset + at, &byte))
            return false;
        bits |= byte << (e->is_big_endian ? place.size - 8 - at : at);
    }
    *number = sty_int_from_u64(zot_lexicon(e->context), bits);
    return true;
}

bool sp_read_cells(const sp_engine *e, const sp_store *store, sp_place place, sp_value *value)
{
    size_t at = sp_cell_at(store, place.offset);
    if (at == store->count)
        return false;
    const sp_cell *cell = &store->cells[at];
    bool is_exact = cell->offset == place.offset && cell->size == place.size;
    if (is_exact && cell->value.type == place.type && sp_is_static(cell->value)) {
        *value = cell->value;
        return true;
    }
    const zot_object *bare = suif_bare_type(place.type);
    bool is_zero = cell->value.kind == SP_FILL && !cell->value.offset &&
                   cell->offset <= place.offset &&
                   cell->offset + cell->size >= place.offset + place.size;
    *value = is_exact && !is_zero ? cell->value : (sp_value){.kind = SP_INTEGER};
    value->type = suif_unqualified(place.type);
    suif_value zero;
    if (suif_is_float_type(bare)) {
        value->kind = SP_REAL;
        return is_zero ? suif_value_of_integer(bare, sty_int_small(0), &zero)
                       : is_exact && cell->value.kind == SP_REAL &&
                             suif_bare_type(cell->value.type) == bare;
    }
    if (value->kind == SP_POINTER)
        return suif_is_pointer_type(bare);
    if (!suif_type_is_integral(bare) && !suif_is_pointer_type(bare))
        return false;
    if (!is_zero && !(is_exact && cell->value.kind == SP_INTEGER) &&
        !read_bytes(e, store, place, &value->integer))
        return false;
    value->kind = SP_INTEGER;
    value->integer = sty_int_wrap(zot_lexicon(e->context), value->integer, (unsigned)place.size,
                                  suif_type_is_integral(bare) && suif_type_is_signed(bare));
    return !suif_is_boolean_type(bare) || sty_int_fits(value->integer, 1, false);
}
