/* The values of tracked variables, by forward substitution along the chains. */
#include "builder.h"

/* A version has a name for each loop from which it is seen to change. */
typedef struct model_name {
    const suif_part *loop;
    const suif_sym *sym;
    struct model_name *next;
} model_name;

uint32_t model_access_at(const model_builder *b, const zot_object *where, bool is_write)
{
    uint32_t access = suif_access_at(b->flow, where, is_write ? SUIF_WRITE : SUIF_READ);
    return access != SUIF_NONE && b->references[access] ? access : SUIF_NONE;
}

bool model_is_written(const model_builder *b, uint32_t variable, uint32_t first, uint32_t end)
{
    const suif_number_vector *writes = &b->writes[variable];
    size_t low = 0, high = writes->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (b->references[writes->items[middle]]->order.first < first)
            low = middle + 1;
        else
            high = middle;
    }
    return low < writes->count && b->references[writes->items[low]]->order.first < end;
}

bool model_find_assignment(const model_builder *b, uint32_t write, model_assignment *assignment)
{
    zot_object *code = b->flow->accesses[write].where;
    bool is_later = suif_access_at(b->flow, code, SUIF_WRITE) != write;
    *assignment = (model_assignment){0};
    for (const model_dialect *const *each = model_dialects; *each; each++)
        if ((*each)->find_assignment(code, is_later, assignment))
            return true;
    return false;
}

/* For a merge of constants, such as a flag. */
static void find_limits(const model_builder *b, const suif_version *merge, suif_unknown *unknown)
{
    int64_t least = INT64_MAX, most = INT64_MIN, value;
    for (uint32_t i = 0; i < merge->inputs.count; i++) {
        uint32_t input = merge->inputs.items[i];
        if (input == SUIF_NONE)
            continue;
        if (b->chains->versions[input].kind != SUIF_WRITTEN ||
            !suif_sym_is_integer(b->versions[input].value, &value))
            return;
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    if (least <= most) {
        unknown->least = model_integer(b, least);
        unknown->most = model_integer(b, most);
    }
}

static const suif_sym *name_of(model_builder *b, uint32_t number, const suif_part *reader)
{
    const suif_version *version = &b->chains->versions[number];
    const suif_part *loop = version->kind == SUIF_AT_ENTRY ? NULL : reader->loop;
    while (loop && !model_is_written(b, version->variable, model_node_of(loop)->order.first,
                                     model_node_of(loop)->order.end))
        loop = loop->loop;
    model_name **names = &b->versions[number].names;
    for (const model_name *name = *names; name; name = name->next)
        if (name->loop == loop)
            return name->sym;
    zot_object *variable = b->flow->variables[version->variable];
    suif_unknown unknown = {.text = pyg_sto_name(variable), .source = variable, .loop = loop};
    model_origin origin = {.kind = MODEL_VARIABLE,
                           .width = model_width_of(pyg_symbol_type(variable)),
                           .is_at_entry = version->kind == SUIF_AT_ENTRY};
    if (version->kind == SUIF_MERGED)
        find_limits(b, version, &unknown);
    model_name *name = MODEL_NEW(b, model_name, 1);
    *name = (model_name){loop, model_new_name(b, unknown, origin), *names};
    *names = name;
    return name->sym;
}

static const suif_sym *assigned_value(model_builder *b, uint32_t write)
{
    const suif_access *access = &b->flow->accesses[write];
    model_assignment assignment;
    if (access->kind != SUIF_WRITE || !model_find_assignment(b, write, &assignment))
        return NULL;
    const zot_object *type = pyg_symbol_type(b->flow->variables[access->variable]);
    model_operand right = {model_integer(b, 1), NULL};
    if (assignment.value)
        right = model_operand_of(b, assignment.value);
    if (!assignment.operation)
        return type ? model_convert(b, access->where, right.value, right.type, type) : right.value;
    const suif_sym *old = model_value_of_access(b, model_access_at(b, access->where, false));
    model_operand left = {model_convert(b, access->where, old, type, assignment.type),
                          assignment.type};
    const suif_sym *result =
        model_operate(b, access->where, assignment.operation, left, right, assignment.type);
    return model_convert(b, access->where, result, assignment.type, type);
}

/* What says nothing but that some instruction gave it is better named after the variable. */
static bool is_anonymous(const model_builder *b, const suif_sym *value)
{
    const model_origin *origin = model_origin_of(b->study, suif_sym_atom(value));
    return origin && origin->kind == MODEL_RESULT;
}

static const suif_sym *written_value(model_builder *b, uint32_t number)
{
    model_version *known = &b->versions[number];
    if (known->progress == MODEL_NOT_BEGUN && b->depth < 200) {
        known->progress = MODEL_UNDER_WAY;
        b->depth++;
        known->value = assigned_value(b, b->chains->versions[number].access);
        b->depth--;
        if (known->value && is_anonymous(b, known->value))
            known->value = NULL;
        known->progress = MODEL_DONE;
    }
    return known->value;
}

static bool is_out_of_reach(void *reader, const suif_atom *atom)
{
    const suif_part *loop = atom->unknown ? atom->unknown->loop : NULL;
    return loop && (loop == reader || !model_holds(loop, reader));
}

const suif_sym *model_value_of_version(model_builder *b, uint32_t number, const suif_part *reader)
{
    const suif_version *version = &b->chains->versions[number];
    const suif_sym *value = NULL;
    if (version->kind == SUIF_WRITTEN)
        value = written_value(b, number);
    else if (version->kind == SUIF_MERGED && b->headed[version->block])
        value = model_induction_value(b, b->headed[version->block], number, reader);
    if (value && !suif_sym_any(value, is_out_of_reach, (void *)reader))
        return value;
    return name_of(b, number, reader);
}

const suif_sym *model_value_of_access(model_builder *b, uint32_t access)
{
    if (access == SUIF_NONE || b->is_obscure || b->chains->version_of[access] == SUIF_NONE)
        return NULL;
    const suif_part *reader = &b->references[access]->part;
    model_facts_at(b, reader); /* This counts the loops around it. */
    return model_value_of_version(b, b->chains->version_of[access], reader);
}
