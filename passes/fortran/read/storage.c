/* Where variables lie: COMMON and EQUIVALENCE, laid out as gfortran does, and static storage. */
#include "entities.h"

/* The bytes of gfortran's descriptor of an array pointer. */
enum { DESCRIPTOR_SIZE = 40, DIMENSION_SIZE = 24 };
/* Offsets beyond this are refused, so that their sums cannot overflow. */
static const int64_t MAX_OFFSET = INT64_C(1) << 44;

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare.
#define FR_EACH_IN_RING(member, first)          \
    for (fr_entity *member = (first); (member); \
         (member) = (member)->ring == (first) ? NULL : (member)->ring)
// NOLINTEND(bugprone-macro-parentheses)

const fs_node *fr_root_name(const fs_node *designator)
{
    while (designator->kind == FS_APPLY || designator->kind == FS_SELECT)
        designator = designator->a;
    return designator->kind == FS_NAME ? designator : NULL;
}

static zot_object *bytes_type(fr_reader *r, int64_t count)
{
    return suif_array_of(r->file_set, suif_c_type(r->file_set, SUIF_TYPE_UNSIGNED_CHAR), count);
}

zot_object *fr_common_block(fr_reader *r, const fs_node *name)
{
    zot_object *externals = pyg_file_set_externals(r->file_set);
    zot_object *known = pyg_lookup_in(externals, name->text, &suif_f_common_class);
    return known ? known
                 : fr_enter(externals, suif_f_new_common(r->context, bytes_type(r, -1)), name);
}

static int64_t size_of(const zot_object *type)
{
    if (suif_f_is_pointer_type(type) && suif_f_rank_of(type))
        return DESCRIPTOR_SIZE + DIMENSION_SIZE * (int64_t)suif_f_rank_of(type);
    int64_t bits = suif_type_size(type);
    return bits < 0 || bits / 8 > MAX_OFFSET ? -1 : bits / 8;
}

static fr_entity *entity_of(fr_reader *r, const zot_object *variable, sty_position at)
{
    fr_entity *entity = sty_map_get(&r->scope->unit->entities, pyg_sto_name(variable));
    if (entity && entity->symbol == variable && size_of(entity->type) >= 0)
        return entity;
    return fr_error(r, at, "'%s' shares storage, so it needs a constant size",
                    pyg_sto_name(variable));
}

static bool step(fr_reader *r, const zot_object *index, int64_t lower, int64_t size,
                 int64_t *offset)
{
    int64_t value;
    return fr_evaluate(r, index, &value) && !__builtin_sub_overflow(value, lower, &value) &&
           !__builtin_mul_overflow(value, size, &value) && value <= MAX_OFFSET &&
           value >= -MAX_OFFSET && (*offset += value, true);
}

static bool add_subscripts(fr_reader *r, const zot_object *element, int64_t *offset)
{
    const zot_object *type = pyg_instruction_type(suif_f_element_base(element));
    unsigned number = 0;
    ZOT_EACH_IN_LIST (subscript, suif_f_element_subscripts(element)) {
        const zot_object *array = suif_f_dimension(type, number++);
        if (!array || !step(r, subscript, suif_array_type_lower_bound(array),
                            size_of(suif_array_type_element(array)), offset))
            return false;
    }
    return true;
}

/* The variable of which a designator is a part, and the part's offset in it. */
static fr_entity *locate(fr_reader *r, const zot_object *designator, int64_t *offset)
{
    sty_position at = zot_position(designator);
    bool is_known = true;
    *offset = 0;
    if (suif_f_is_substring(designator)) {
        const zot_object *first = suif_f_substring_first(designator);
        is_known = !first || step(r, first, 1, 1, offset);
        designator = suif_f_substring_base(designator);
    }
    if (suif_f_is_element(designator)) {
        is_known &= add_subscripts(r, designator, offset);
        designator = suif_f_element_base(designator);
    }
    if (!is_known || !suif_is_load_variable(designator))
        return fr_error(r, at,
                        "EQUIVALENCE needs a variable, or an element or substring at a constant "
                        "place");
    return entity_of(r, suif_load_variable_symbol(designator), at);
}

/* Moves the ring of `entity` so that the entity has that offset, and joins it to that of `other`.
 */
static bool join(fr_entity *entity, int64_t offset, fr_entity *other)
{
    FR_EACH_IN_RING (member, entity)
        if (member == other)
            return entity->offset == offset;
    int64_t shift = offset - entity->offset;
    FR_EACH_IN_RING (member, entity)
        member->offset += shift;
    fr_entity *next = entity->ring;
    entity->ring = other->ring;
    other->ring = next;
    return true;
}

static void join_set(fr_reader *r, const zot_object *equivalence)
{
    fr_entity *first = NULL;
    int64_t place = 0;
    ZOT_EACH_IN_LIST (designator, suif_f_equivalence_designators(equivalence)) {
        int64_t offset;
        fr_entity *entity = locate(r, designator, &offset);
        if (entity && !first) {
            first = entity;
            place = entity->offset + offset;
        } else if (entity && !join(entity, place - offset, first)) {
            fr_error(r, zot_position(designator), "EQUIVALENCE puts '%s' in two places",
                     entity->name);
        }
    }
}

static void place_ring(fr_entity *entity, zot_object *storage, int64_t shift)
{
    FR_EACH_IN_RING (member, entity) {
        member->offset += shift;
        member->is_placed = true;
        zot_object *attributes = suif_f_give_attributes(member->symbol);
        suif_f_attributes_set_storage(attributes, storage);
        suif_f_attributes_set_offset(attributes, member->offset);
    }
}

/* How far a ring must move, beyond `shift`, for its members to be aligned. */
static int64_t padding_for(fr_entity *entity, int64_t shift)
{
    int64_t padding = 0;
    FR_EACH_IN_RING (member, entity) {
        int64_t alignment = suif_type_alignment(member->type) / 8;
        int64_t excess = alignment > 0 ? (member->offset + shift + padding) & (alignment - 1) : 0;
        padding += excess ? alignment - excess : 0;
    }
    return padding;
}

static void place_in_common(fr_reader *r, fr_entity *entity, zot_object *block, int64_t *end)
{
    sty_position at = entity->mention->at;
    if (!entity->is_placed) {
        int64_t shift = *end - entity->offset;
        place_ring(entity, block, shift + padding_for(entity, shift));
        FR_EACH_IN_RING (member, entity)
            if (member->offset < 0)
                fr_error(r, at, "EQUIVALENCE puts '%s' before the start of COMMON %s", member->name,
                         pyg_sto_name(block));
    } else if (entity->offset != *end ||
               suif_f_attributes_storage(suif_f_attributes_of(entity->symbol)) != block) {
        fr_error(r, at, "COMMON and EQUIVALENCE put '%s' in two places", entity->name);
    }
    *end = entity->offset + size_of(entity->type);
}

/* A later statement for a block goes on after the last variable that an earlier one lists. */
static int64_t end_of_block(const fr_reader *r, const zot_object *common)
{
    const zot_object *earlier = zot_owner(common) == r->scope->body
                                    ? zot_previous(common)
                                    : zot_last(pyg_statement_list_statements(r->scope->body));
    for (; earlier; earlier = zot_previous(earlier)) {
        if (!suif_f_is_common_statement(earlier) ||
            suif_f_common_statement_block(earlier) != suif_f_common_statement_block(common))
            continue;
        const zot_object *last = zot_last(suif_f_common_statement_declarators(earlier));
        const zot_object *variable = last ? suif_f_declarator_subject(last) : NULL;
        if (suif_f_attributes_of(variable))
            return suif_f_attributes_offset(suif_f_attributes_of(variable)) +
                   size_of(pyg_symbol_type(variable));
    }
    return 0;
}

static void lay_out_common(fr_reader *r, const zot_object *common)
{
    int64_t end = end_of_block(r, common);
    ZOT_EACH_IN_LIST (declarator, suif_f_common_statement_declarators(common)) {
        fr_entity *entity =
            entity_of(r, suif_f_declarator_subject(declarator), zot_position(declarator));
        if (entity)
            place_in_common(r, entity, suif_f_common_statement_block(common), &end);
    }
}

static void lay_out_ring(fr_reader *r, fr_entity *entity)
{
    int64_t start = entity->offset, end = start;
    FR_EACH_IN_RING (member, entity) {
        int64_t after = member->offset + size_of(member->type);
        start = member->offset < start ? member->offset : start;
        end = after > end ? after : end;
    }
    zot_object *storage = pyg_new_variable(r->context, bytes_type(r, end - start));
    pyg_sto_set_origin(storage, PYG_STO_ORIGIN_BUILTIN);
    place_ring(entity, pyg_enter(r->scope->unit->table, fr_placed(storage, entity->mention)),
               -start);
}

void fr_lay_out_storage(fr_reader *r, const zot_object *first)
{
    for (const zot_object *statement = first; statement; statement = zot_next(statement))
        if (suif_f_is_equivalence(statement))
            join_set(r, statement);
    for (const zot_object *statement = first; statement; statement = zot_next(statement))
        if (suif_f_is_common_statement(statement))
            lay_out_common(r, statement);
    for (fr_entity *entity = fr_unit_at(r)->entities; entity; entity = entity->next)
        if (entity->ring != entity && !entity->is_placed)
            lay_out_ring(r, entity);
}

static void save_targets(fr_reader *r, const fs_node *first)
{
    FR_EACH_NODE (target, first) {
        const fs_node *name = fr_root_name(target);
        fr_entity *entity = name ? sty_map_get(&r->scope->entities, name->text) : NULL;
        if (entity)
            entity->attributes |= FR_ATTRIBUTE(SAVE);
        if (target->kind == FS_IMPLIED_DO)
            save_targets(r, target->a);
    }
}

static void define(fr_reader *r, zot_object *variable)
{
    if (!variable || pyg_variable_definition(variable) || suif_f_is_common(variable))
        return;
    zot_object *definition = pyg_new_variable_definition(r->context, variable);
    pyg_set_position(definition, zot_position(variable));
    pyg_variable_definition_set_initializer(
        definition, suif_new_undefined_value(r->context, pyg_symbol_type(variable)));
    pyg_variable_set_definition(variable, definition);
    pyg_definition_block_append_items(fr_definitions_of(fr_unit_at(r)), definition);
}

/* A bare SAVE leaves out automatic arrays and strings. */
static bool is_static(const fr_unit *unit, const fr_entity *entity)
{
    if (entity->kind != FR_VARIABLE || entity->is_dummy || entity->is_result)
        return false;
    return entity->value || entity->is_in_common || entity->attributes & FR_ATTRIBUTE(SAVE) ||
           suif_f_is_module(unit->scope.owner) ||
           (unit->scope.saves_all && suif_type_size(entity->type) >= 0);
}

void fr_define_statics(fr_reader *r)
{
    fr_unit *unit = fr_unit_at(r);
    for (const fs_node *at = unit->first; unit->has_data && at != unit->end; at = at->next)
        FR_EACH_NODE (set, at->kind == FS_DATA ? at->a : NULL)
            save_targets(r, set->a);
    for (fr_entity *entity = unit->entities; entity; entity = entity->next) {
        if (!is_static(unit, entity) ||
            (entity->is_placed && pyg_variable_definition(entity->symbol)))
            continue;
        FR_EACH_IN_RING (member, entity)
            define(r, member->symbol);
        if (entity->is_placed)
            define(r, suif_f_attributes_storage(suif_f_attributes_of(entity->symbol)));
    }
}
