/* Reading and writing at static addresses. */
#include "engine.h"

typedef STY_VECTOR(sp_cell) cells;

sp_place sp_place_at(sp_value pointer, zot_object *type)
{
    return (sp_place){pointer.object, 8 * pointer.offset, suif_type_size(type), type,
                      NULL,           pointer.bound};
}

static bool overlaps(const sp_part *part, sp_place place)
{
    return part->offset < place.offset + place.size && place.offset < part->offset + part->size;
}

/* The next part of a local that the place touches. */
static sp_part *next_part(sp_place place, sp_part *after)
{
    sp_variable *variable = place.object->variable;
    size_t i = after ? (size_t)(after - variable->parts.items) + 1 : 0;
    for (; variable && i < variable->parts.count; i++)
        if (overlaps(&variable->parts.items[i], place))
            return &variable->parts.items[i];
    return NULL;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): `part` is a name to declare.
#define EACH_PART(part, place) for (sp_part *part = NULL; (part = next_part(place, part));)

static sp_place within(sp_place place, int64_t offset, int64_t size)
{
    int64_t end =
        place.offset + place.size < offset + size ? place.offset + place.size : offset + size;
    place.offset = place.offset > offset ? place.offset : offset;
    place.size = end - place.offset;
    return place;
}

static bool is_inside(sp_place place, int64_t offset, int64_t size)
{
    return place.offset >= offset && place.offset + place.size <= offset + size;
}

static bool is_in_bounds(sp_place place)
{
    return is_inside(place, 0, sp_whole(place.object).size);
}

static void give_up(sp_engine *e, sp_place place)
{
    EACH_PART(part, place)
    if (sp_is_tracked(e, place.object, part))
        sp_generalize(e, part, sp_text(e, "it is used as another type at line %u", sp_line(e->at)));
}

static bool has_cells(const sp_engine *e, sp_place place)
{
    EACH_PART(part, place)
    {
        const sp_entry *entry = sp_entry_of(e, place.object, part);
        size_t at = entry ? sp_cell_at(entry->store, place.offset) : 0;
        if (entry && at < entry->store->count &&
            entry->store->cells[at].offset < place.offset + place.size)
            return true;
    }
    return false;
}

static const sp_store *constant_store(sp_engine *e, sp_object *object)
{
    const sp_store *store = sp_contents(e, object);
    if (store && !object->is_read) {
        object->is_read = true;
        e->data_read += store->count;
    }
    return store;
}

bool sp_peek(sp_engine *e, sp_place place, sp_value *value)
{
    if (place.size <= 0)
        return false;
    const sp_part *part = place.object->variable ? next_part(place, NULL) : NULL;
    const sp_entry *entry = part ? sp_entry_of(e, place.object, part) : NULL;
    const sp_store *store = entry ? entry->store : constant_store(e, place.object);
    return store && sp_read_cells(e, store, place, value);
}

sp_value sp_read(sp_engine *e, sp_place place)
{
    sp_value value;
    if (suif_type_is_scalar(place.type) && sp_peek(e, place, &value))
        return value;
    const zot_object *bare = suif_bare_type(place.type);
    if ((suif_is_group_type(bare) || suif_is_array_type(bare)) && !sp_is_observed(place.type) &&
        place.size > 0)
        return (sp_value){.kind = SP_AGGREGATE,
                          .type = place.type,
                          .offset = place.offset / 8,
                          .object = place.object,
                          .bound = place.bound};
    if (has_cells(e, place))
        give_up(e, place);
    /* What follows may never run, and might go on reading further out for ever. */
    if (sp_contents(e, place.object) && !is_in_bounds(place))
        e->path.has_strayed = true;
    return sp_dynamic(sp_lift_read(e, place));
}

static void note_assignment(sp_engine *e, sp_part *part, const zot_object *code)
{
    if (part->reason)
        return;
    const zot_object *call = zot_walk_first(code, &suif_call_class), *source = NULL;
    ZOT_EACH (read, code, &suif_load_variable_class)
        if (!source && pyg_sto_line(suif_load_variable_symbol(read)))
            source = suif_load_variable_symbol(read);
    unsigned line = sp_line(e->at);
    if (e->path.has_strayed)
        part->reason =
            sp_text(e, "it is assigned at line %u, after a read outside constant data", line);
    else if (call && sp_callee(call))
        part->reason = sp_text(e, "it is assigned the result of '%s' at line %u",
                               pyg_sto_name(sp_callee(call)), line);
    else if (source)
        part->reason =
            sp_text(e, "it is assigned from dynamic '%s' at line %u", pyg_sto_name(source), line);
    else
        part->reason = sp_text(e, "it is assigned a dynamic value at line %u", line);
}

static void set_cells(sp_engine *e, sp_place place, sp_value value)
{
    EACH_PART(part, place)
    {
        sp_place piece = within(place, part->offset, part->size);
        if (sp_is_tracked(e, place.object, part))
            sp_set_cell(e, place.object, part, (sp_cell){piece.offset, piece.size, value});
    }
}

void sp_forget(sp_engine *e, sp_place place)
{
    set_cells(e, place, (sp_value){0});
}

static void note_write(sp_engine *e, sp_object *object)
{
    if (object->is_given)
        sp_make_writable(e, object);
}

static void write_code(sp_engine *e, sp_place place, zot_object *code)
{
    EACH_PART(part, place)
    note_assignment(e, part, code);
    note_write(e, place.object);
    sp_emit(e, sp_lift_write(e, place, code));
    sp_forget(e, place);
}

static bool is_all_tracked(const sp_engine *e, sp_place place)
{
    EACH_PART(part, place)
    if (!sp_is_tracked(e, place.object, part))
        return false;
    return place.object->variable && is_in_bounds(place);
}

/* Appends the static cells of the place, and returns how many bits they cover. -1 if a scalar lies
 * across its edge. */
static int64_t collect_from(const sp_store *store, sp_place place, cells *into)
{
    int64_t covered = 0;
    for (size_t i = sp_cell_at(store, place.offset);
         i < store->count && store->cells[i].offset < place.offset + place.size; i++) {
        sp_cell cell = store->cells[i];
        sp_place piece = within(place, cell.offset, cell.size);
        if (cell.value.kind == SP_DYNAMIC)
            continue;
        if (piece.size != cell.size && cell.value.kind != SP_FILL)
            return -1;
        STY_PUSH(into, (sp_cell){piece.offset, piece.size, cell.value});
        covered += piece.size;
    }
    return covered;
}

typedef enum knowledge { TANGLED, PARTLY_KNOWN, ALL_KNOWN } knowledge;

/* A value with a type, unlike bytes, is known without its padding. */
static knowledge collect(sp_engine *e, sp_place place, cells *into)
{
    const sp_store *constant = constant_store(e, place.object);
    if (constant) {
        int64_t covered = collect_from(constant, place, into);
        return covered < 0 ? TANGLED : covered < place.size ? PARTLY_KNOWN : ALL_KNOWN;
    }
    knowledge known = place.object->variable && is_in_bounds(place) ? ALL_KNOWN : PARTLY_KNOWN;
    EACH_PART(part, place)
    {
        const sp_entry *entry = sp_entry_of(e, place.object, part);
        sp_place piece = within(place, part->offset, part->size);
        size_t first = into->count;
        if (entry && collect_from(entry->store, piece, into) < 0)
            return TANGLED;
        sp_place needed =
            within(piece, part->offset, part->size - (place.type ? part->padding : 0));
        for (size_t i = first; i < into->count; i++)
            if (into->items[i].offset <= needed.offset)
                needed = within(needed, into->items[i].offset + into->items[i].size, piece.size);
        if (needed.size > 0)
            known = PARTLY_KNOWN;
    }
    return known;
}

static sp_place place_of_cell(sp_object *object, sp_cell cell)
{
    return (sp_place){
        .object = object, .offset = cell.offset, .size = cell.size, .type = cell.value.type};
}

static bool can_emit(sp_object *object, sp_cell cell)
{
    if (cell.offset % 8 || cell.size % 8)
        return false;
    return cell.value.kind == SP_FILL ||
           (cell.size == suif_type_size(cell.value.type) &&
            (cell.size == 8 || sp_is_declared_so(place_of_cell(object, cell))));
}

static void emit_cell(sp_engine *e, sp_object *object, sp_cell cell)
{
    sp_place place = place_of_cell(object, cell);
    if (cell.value.is_stored)
        return;
    sp_emit(e, cell.value.kind == SP_FILL ? sp_lift_fill(e, place, (uint8_t)cell.value.offset)
                                          : sp_lift_write(e, place, sp_lift(e, cell.value)));
}

static bool fits_one_part(sp_place place)
{
    const sp_part *part = next_part(place, NULL);
    return part && is_inside(place, part->offset, part->size);
}

/* Moves the cells to where they are going, and says whether each can be a cell there. */
static bool shift(cells *moved, sp_place to, sp_place from)
{
    bool fits = true;
    for (size_t i = 0; i < moved->count; i++) {
        sp_cell *cell = &moved->items[i];
        cell->offset += to.offset - from.offset;
        cell->value.is_stored = false;
        fits &= cell->value.kind == SP_FILL || fits_one_part(place_of_cell(to.object, *cell));
    }
    return fits;
}

bool sp_copy_bytes(sp_engine *e, sp_place to, sp_place from)
{
    cells moved = {0};
    bool is_static =
        is_all_tracked(e, to) && collect(e, from, &moved) == ALL_KNOWN && shift(&moved, to, from);
    if (is_static) {
        sp_forget(e, to);
        for (size_t i = 0; i < moved.count; i++)
            set_cells(e, place_of_cell(to.object, moved.items[i]), moved.items[i].value);
        e->attempt.idle_steps += moved.count;
    }
    STY_RELEASE(&moved);
    return is_static;
}

/* The residual copy brings what is dynamic. Cells follow it, or are written out before it. */
static void copy_aggregate(sp_engine *e, sp_place to, sp_value value)
{
    sp_place from = sp_place_at(value, value.type);
    if (sp_copy_bytes(e, to, from))
        return;
    cells moved = {0};
    bool can_move = to.object->variable && is_in_bounds(to) &&
                    collect(e, from, &moved) != TANGLED && shift(&moved, to, from);
    for (size_t i = 0; can_move && i < moved.count; i++) {
        sp_place piece = place_of_cell(to.object, moved.items[i]);
        sp_place source = piece;
        source.object = from.object;
        source.offset -= to.offset - from.offset;
        if (!is_all_tracked(e, piece))
            sp_write_back(e, source);
    }
    zot_object *code = can_move ? sp_lift_read(e, from) : sp_lift(e, value);
    note_write(e, to.object);
    sp_emit(e, sp_lift_write(e, to, code));
    sp_forget(e, to);
    for (size_t i = 0; can_move && i < moved.count; i++)
        set_cells(e, place_of_cell(to.object, moved.items[i]), moved.items[i].value);
    STY_RELEASE(&moved);
}

void sp_write(sp_engine *e, sp_place place, sp_value value)
{
    if (value.kind == SP_AGGREGATE && suif_type_size(value.type) == place.size) {
        copy_aggregate(e, place, value);
        return;
    }
    value = sp_convert(e, value, place.type);
    sp_part *part = next_part(place, NULL);
    bool can_be_cell = sp_is_static(value) && part && is_inside(place, part->offset, part->size);
    if (!can_be_cell || !sp_is_tracked(e, place.object, part)) {
        write_code(e, place, sp_lift(e, value));
        return;
    }
    if (place.bit_field)
        value.integer = sty_int_wrap(zot_lexicon(e->context), value.integer, (unsigned)place.size,
                                     suif_type_is_signed(place.type));
    sp_set_cell(e, place.object, part, (sp_cell){place.offset, place.size, value});
}

bool sp_fill_bytes(sp_engine *e, sp_place place, uint8_t byte)
{
    if (!place.object->variable || !is_in_bounds(place))
        return false;
    if (!is_all_tracked(e, place))
        sp_emit(e, sp_lift_fill(e, place, byte));
    set_cells(e, place, (sp_value){.kind = SP_FILL, .offset = byte});
    return true;
}

static void emit_cells(sp_engine *e, sp_object *object, sp_part *part, const cells *all)
{
    for (size_t i = 0; i < all->count && !part->is_dynamic; i++)
        if (can_emit(object, all->items[i]))
            emit_cell(e, object, all->items[i]);
        else
            sp_generalize(e, part, sp_text(e, "dynamic code reads it at line %u", sp_line(e->at)));
}

void sp_write_back(sp_engine *e, sp_place place)
{
    EACH_PART(part, place)
    {
        const sp_entry *entry = sp_entry_of(e, place.object, part);
        cells all = {0};
        if (entry && collect_from(entry->store, place, &all) < 0)
            give_up(e, place);
        emit_cells(e, place.object, part, &all);
        STY_RELEASE(&all);
    }
}

static void let_part_escape(sp_engine *e, sp_object *object, sp_part *part)
{
    if (!sp_is_tracked(e, object, part))
        return;
    const sp_entry *entry = sp_entry_of(e, object, part);
    cells all = {0};
    if (entry)
        collect_from(entry->store, sp_whole(object), &all);
    sp_set_escaped(e, object, part);
    if (!part->reason && part->variable->is_addressed)
        part->reason = sp_text(e, "its address escapes at line %u", sp_line(e->at));
    for (size_t i = 0; i < all.count; i++)
        sp_let_escape(e, all.items[i].value);
    emit_cells(e, object, part, &all);
    STY_RELEASE(&all);
}

void sp_let_escape(sp_engine *e, sp_value pointer)
{
    sp_variable *variable = pointer.kind == SP_POINTER ? pointer.object->variable : NULL;
    if (variable)
        sp_arrive(e);
    for (size_t i = 0; variable && i < variable->parts.count; i++)
        if (!pointer.bound || pointer.bound == &variable->parts.items[i])
            let_part_escape(e, pointer.object, &variable->parts.items[i]);
}

void sp_become_generic(sp_engine *e)
{
    sp_state *state = &e->path.state;
    sp_arrive(e);
    if (!e->path.step)
        return;
    sp_prune(e, e->path.frame, &e->path.step->live);
    e->path.is_generic = true;
    for (size_t i = 0; i < state->count; i++) {
        cells all = {0};
        sp_entry entry = state->items[i];
        collect_from(entry.store, sp_whole(entry.object), &all);
        emit_cells(e, entry.object, entry.part, &all);
        STY_RELEASE(&all);
    }
    state->count = 0;
    e->path.may_merge = true;
}
