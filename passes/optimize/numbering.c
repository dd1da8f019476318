/* Value numbering. An instruction's key is its class, its fields, its operands' numbers and the
 * versions of what it reads; a lexicon turns equal keys into one number. Blocks are visited down
 * the dominator tree, so the latest original of a value is the only one that can serve. */
#include "cse.h"

#include <passes/chains.h>
#include <passes/effects.h>
#include <sty/map.h>
#include <suif/c_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

/* What may be done with an instruction, given where it stands. */
typedef enum freedom {
    UNTOUCHED,   /* its owner may want it as it is written */
    CONDITIONAL, /* it may not run, so it can only be a repetition */
    CERTAIN
} freedom;

typedef struct value {
    const zot_object *type; /* bare */
    uint32_t original;      /* or SUIF_NONE */
} value;

typedef struct result {
    uint32_t value;
    bool is_pure, is_constant;
} result;

typedef struct numbering {
    opt_job *job;
    const suif_flow *flow;
    const suif_chains *chains;
    opt_repetitions found;
    sty_lexicon *keys;
    STY_VECTOR(uint64_t) words; /* the keys in the making, each after that of its owner */
    STY_VECTOR(value) values;
    sty_map value_of_key, value_of_root;
    sty_map visited;          /* code with statements or jumps in it has several steps */
    uint32_t *version_values; /* one more than the value that each version was given, or 0 */
    /* The step at hand. `anchor` is NULL if what comes next cannot be computed ahead of it. */
    uint32_t step, next_access, end_of_accesses;
    zot_object *anchor;
} numbering;

static uint32_t new_value(numbering *n, const zot_object *type)
{
    STY_PUSH(&n->values, (value){type, SUIF_NONE});
    return (uint32_t)n->values.count - 1;
}

static uint32_t value_of_words(numbering *n, size_t first, const zot_object *type)
{
    const char *key = sty_intern_bytes(n->keys, &n->words.items[first],
                                       (n->words.count - first) * sizeof *n->words.items);
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&n->value_of_key, key, &is_new);
    if (is_new)
        entry->number = new_value(n, type);
    return (uint32_t)entry->number;
}

static bool is_beside_the_value(const zot_object *instruction, unsigned field)
{
    return zot_field_at(instruction, field)->is_position || field == PYG_AZOT_ANNOTES_FIELD ||
           field == PYG_INSTRUCTION_TYPE_FIELD || field == PYG_INSTRUCTION_DESTINATIONS_FIELD ||
           (zot_id(instruction) == SUIF_CONVERT && field == SUIF_CONVERT_IS_IMPLICIT_FIELD) ||
           (zot_id(instruction) == SUIF_CONSTANT && field == SUIF_CONSTANT_SPELLING_FIELD);
}

static void add_fields(numbering *n, const zot_object *instruction)
{
    STY_PUSH(&n->words, (uintptr_t)instruction->shape);
    for (unsigned i = 0; i < zot_field_count(instruction); i++) {
        if (is_beside_the_value(instruction, i))
            continue;
        zot_kind kind = zot_field_at(instruction, i)->kind;
        size_t count = zot_count(instruction, i);
        STY_PUSH(&n->words, count);
        for (size_t k = 0; k < count && kind != ZOT_OWN; k++) {
            zot_brick brick = zot_get(instruction, i, k);
            STY_PUSH(&n->words, kind == ZOT_REF       ? (uintptr_t)brick.object
                                : kind <= ZOT_INTEGER ? (uint64_t)brick.integer.word
                                                      : (uintptr_t)brick.string);
        }
    }
}

/* Passes the instruction's accesses, and adds the versions that it reads. Returns the last of them,
 * or SUIF_NONE. */
static uint32_t add_reads(numbering *n, const zot_object *instruction)
{
    uint32_t version = SUIF_NONE;
    for (; n->next_access < n->end_of_accesses &&
           n->flow->accesses[n->next_access].where == instruction;
         n->next_access++)
        if (n->flow->accesses[n->next_access].kind == SUIF_READ) {
            version = n->chains->version_of[n->next_access];
            STY_PUSH(&n->words, version);
        }
    return version;
}

static freedom freedom_of(const zot_object *operand, freedom of_owner)
{
    const zot_object *owner = zot_owner(operand);
    bool is_conditional = false;
    switch (zot_id(owner)) {
    case 0:
    case SUIF_C_BUILTIN: return UNTOUCHED;
    case SUIF_SC_AND:
    case SUIF_SC_OR: is_conditional = operand != suif_short_circuit_left(owner); break;
    case SUIF_SC_SELECT: is_conditional = operand != suif_sc_select_condition(owner); break;
    default: break;
    }
    return is_conditional && of_owner == CERTAIN ? CONDITIONAL : of_owner;
}

/* A path to a part of an object says more to a C compiler than its address: that it is packed, or
 * a bit-field, or within a union. */
static bool is_path(const zot_object *instruction)
{
    unsigned id = zot_id(instruction), owner = zot_id(zot_owner(instruction));
    return (id == SUIF_FIELD_ACCESS || id == SUIF_ARRAY_REFERENCE) &&
           (owner == SUIF_LOAD || owner == SUIF_FIELD_ACCESS || owner == SUIF_ARRAY_REFERENCE ||
            (owner == SUIF_STORE && instruction == suif_store_address(zot_owner(instruction))));
}

/* The sizes of the two lists when an instruction was entered. */
typedef struct extent {
    size_t originals, repetitions;
} extent;

static void note_occurrence(numbering *n, zot_object *instruction, uint32_t number, freedom scope,
                            extent before)
{
    opt_repetitions *found = &n->found;
    uint32_t original = n->values.items[number].original;
    if (original != SUIF_NONE &&
        suif_dominates(n->flow, n->flow->steps[found->originals.items[original].step].block,
                       n->flow->steps[n->step].block)) {
        while (found->originals.count > before.originals)
            n->values.items[STY_POP(&found->originals).value].original = SUIF_NONE;
        found->repetitions.count = before.repetitions;
        STY_PUSH(&found->repetitions, (opt_repetition){instruction, original, n->step});
    } else if (scope == CERTAIN && n->anchor) {
        n->values.items[number].original = (uint32_t)found->originals.count;
        STY_PUSH(&found->originals,
                 (opt_original){
                     .code = instruction, .anchor = n->anchor, .value = number, .step = n->step});
    }
}

static result number(numbering *n, zot_object *instruction, freedom scope);

/* Adds the operands' numbers to the key, in a fixed order if theirs makes no difference. */
static result add_operands(numbering *n, zot_object *instruction, freedom scope)
{
    result all = {.is_pure = true, .is_constant = zot_id(instruction) != 0};
    size_t first = n->words.count;
    ZOT_EACH_CHILD (part, instruction) {
        if (pyg_is_annote(part))
            continue;
        result operand =
            pyg_is_instruction(part) ? number(n, part, freedom_of(part, scope)) : (result){0};
        all = (result){operand.value, all.is_pure && operand.is_pure,
                       all.is_constant && operand.is_constant};
        STY_PUSH(&n->words, operand.value);
    }
    uint64_t *words = n->words.items;
    if (n->words.count == first + 2 && words[first] > words[first + 1] &&
        pyg_has_property(n->job->file_set, instruction, "commutative")) {
        words[first + 1] = words[first];
        words[first] = all.value;
    }
    return all;
}

/* The number that the instruction has from a copy or an assignment, or SUIF_NONE. */
static uint32_t inherited_value(const numbering *n, const zot_object *instruction, result operand,
                                uint32_t version)
{
    uint32_t number = SUIF_NONE;
    if (zot_id(instruction) == SUIF_COPY)
        number = operand.value;
    else if (zot_id(instruction) == SUIF_LOAD_VARIABLE)
        number = n->version_values[version] - 1;
    return number != SUIF_NONE &&
                   n->values.items[number].type == suif_bare_type(pyg_instruction_type(instruction))
               ? number
               : SUIF_NONE;
}

static result number(numbering *n, zot_object *instruction, freedom scope)
{
    extent before = {n->found.originals.count, n->found.repetitions.count};
    size_t first = n->words.count, destinations = pyg_instruction_destinations_count(instruction);
    const zot_object *type = suif_bare_type(pyg_instruction_type(instruction));
    result own = add_operands(n, instruction, scope);
    uint32_t version = add_reads(n, instruction);
    unsigned id = zot_id(instruction), effects = suif_own_effects(n->job->file_set, instruction);
    if (destinations == 1 && opt_is_root(instruction))
        effects &= ~(unsigned)SUIF_WRITES_VARIABLES;
    bool reads = id == SUIF_LOAD_VARIABLE || (effects & SUIF_READS_MEMORY);
    own.is_pure &= !(effects & SUIF_SIDE_EFFECTS) && id != SUIF_PHI &&
                   (!reads || version != SUIF_NONE) && !opt_is_rooted(n->job, instruction);
    if (!own.is_pure) {
        n->words.count = first;
        n->anchor = NULL;
        return (result){.value = new_value(n, type)};
    }
    own.is_constant &= version == SUIF_NONE;
    own.value = inherited_value(n, instruction, own, version);
    if (own.value == SUIF_NONE) {
        add_fields(n, instruction);
        STY_PUSH(&n->words, (uintptr_t)type);
        own.value = value_of_words(n, first, type);
    }
    n->words.count = first;
    bool is_free = id == SUIF_COPY || (id == SUIF_LOAD_VARIABLE &&
                                       n->chains->versions[version].variable != SUIF_MEMORY);
    if (scope != UNTOUCHED && !is_free && !own.is_constant && !is_path(instruction) &&
        opt_holding_type(n->job, instruction))
        note_occurrence(n, instruction, own.value, scope, before);
    return own;
}

static zot_object *anchor_of(zot_object *code)
{
    zot_object *owner = zot_owner(code);
    if (opt_is_list(owner))
        return code;
    if (zot_id(owner) == SUIF_IF)
        return opt_is_list(zot_owner(owner)) ? owner : NULL;
    return pyg_is_cfg_node(owner) && opt_is_list(pyg_cfg_node_body(owner)) ? owner : NULL;
}

static void number_root(numbering *n, zot_object *root)
{
    if (zot_id(root) == SUIF_PHI)
        n->anchor = NULL;
    uint32_t value_number = zot_id(root) == SUIF_PHI ? SUIF_NONE : number(n, root, CERTAIN).value;
    if (value_number != SUIF_NONE && pyg_instruction_destinations_count(root) == 1)
        sty_map_enter(&n->value_of_root, root, NULL)->number = value_number;
}

static void number_step(numbering *n, uint32_t step_number)
{
    const suif_step *step = &n->flow->steps[step_number];
    zot_object *code = step->code;
    bool is_new;
    sty_map_enter(&n->visited, code, &is_new);
    if (!is_new)
        return;
    n->step = step_number;
    n->next_access = step->first_access;
    n->end_of_accesses = step->first_access + step->access_count;
    n->anchor = anchor_of(code);
    sty_map_clear(&n->value_of_root);
    if (zot_id(code) == SUIF_EVAL) {
        ZOT_EACH_IN_LIST (root, suif_eval_instructions(code))
            number_root(n, root);
    } else if (pyg_is_instruction(code) &&
               (opt_is_list(zot_owner(code)) || opt_condition_of(zot_owner(code)) == code)) {
        number_root(n, code);
    }
    for (uint32_t i = step->first_access; i < n->end_of_accesses; i++) {
        const suif_access *access = &n->flow->accesses[i];
        const sty_map_entry *root =
            access->kind == SUIF_WRITE ? sty_map_find(&n->value_of_root, access->where) : NULL;
        if (root && n->flow->variables[access->variable] ==
                        pyg_instruction_destinations_at(access->where, 0))
            n->version_values[n->chains->version_of[i]] = (uint32_t)root->number + 1;
    }
}

opt_repetitions opt_find_repetitions(opt_job *job, const suif_flow *flow)
{
    numbering n = {
        .job = job, .flow = flow, .chains = suif_chains_of(flow), .keys = sty_lexicon_new()};
    n.version_values = sty_alloc_zeroed(n.chains->version_count, sizeof *n.version_values);
    STY_VECTOR(uint32_t) pending = {0};
    STY_PUSH(&pending, 0);
    while (pending.count) {
        uint32_t block = STY_POP(&pending);
        for (uint32_t i = 0; i < flow->blocks[block].step_count; i++)
            number_step(&n, flow->blocks[block].first_step + i);
        suif_numbers dominated = suif_dominated(flow, block);
        for (uint32_t i = dominated.count; i-- > 0;)
            STY_PUSH(&pending, dominated.items[i]);
    }
    STY_RELEASE(&pending);
    STY_RELEASE(&n.words);
    STY_RELEASE(&n.values);
    sty_map_release(&n.value_of_key);
    sty_map_release(&n.value_of_root);
    sty_map_release(&n.visited);
    sty_lexicon_free(n.keys);
    sty_free(n.version_values);
    return n.found;
}
