/* Statement labels, and the statements that only jump. A label may be used before it is placed, so
 * whether each use suits it is checked at the end of the unit. */
#include "statements.h"

#include <stdio.h>
#include <stdlib.h>

enum { LAST_LABEL = 99999, ROLE_SETS = 4 };

typedef struct label_facts {
    zot_object *symbol;
    uint32_t number;
    unsigned role; /* 0 until it is placed */
    /* The first use that takes each set of the roles of code and format; line 0 if there is none.
     */
    sty_position uses[ROLE_SETS];
    unsigned used_sets;
} label_facts;

static label_facts *facts_of(fr_reader *r, uint32_t number, sty_position at)
{
    if (number == 0 || number > LAST_LABEL)
        return fr_error(r, at, "a label must be from 1 to %d", LAST_LABEL);
    fr_scope *unit = r->scope->unit;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the number is only a key.
    sty_map_entry *entry = sty_map_enter(&unit->labels, (void *)((uintptr_t)number * 8), NULL);
    if (entry->pointer)
        return entry->pointer;
    label_facts *facts = entry->pointer = sty_pool_alloc_zeroed(r->pool, sizeof *facts);
    char name[12];
    (void)snprintf(name, sizeof name, "%u", number);
    facts->number = number;
    facts->symbol = pyg_new_label(r->context, NULL);
    pyg_sto_set_name(facts->symbol, name);
    pyg_set_position(facts->symbol, at);
    pyg_enter(unit->table, facts->symbol);
    return facts;
}

zot_object *fr_label_for(fr_reader *r, uint32_t number, sty_position at, unsigned roles)
{
    label_facts *facts = facts_of(r, number, at);
    if (!facts)
        return NULL;
    if (!(facts->used_sets & 1U << roles))
        facts->uses[roles] = at;
    facts->used_sets |= 1U << roles;
    return facts->symbol;
}

zot_object *fr_label(fr_reader *r, uint32_t number, sty_position at)
{
    return fr_label_for(r, number, at, FR_LABEL_CODE);
}

zot_object *fr_define_label(fr_reader *r, const fs_node *statement, fr_label_role role)
{
    label_facts *facts = facts_of(r, statement->label, statement->at);
    if (facts && facts->role)
        return fr_error(r, statement->at, "label %u is on line %u already", statement->label,
                        zot_position(facts->symbol).line);
    if (!facts)
        return NULL;
    facts->role = role;
    return fr_placed(facts->symbol, statement);
}

zot_object *fr_place_label(fr_reader *r, const fs_node *statement, zot_object *list)
{
    zot_object *label = statement->label ? fr_define_label(r, statement, FR_LABEL_CODE) : NULL;
    if (!label)
        return NULL;
    zot_object *place = suif_make_eval(suif_new_label_location(r->context, NULL, label));
    pyg_statement_list_append_statements(list, place);
    return fr_placed(place, statement);
}

static int compare_labels(const void *a, const void *b)
{
    const label_facts *first = a, *second = b;
    return (first->number > second->number) - (first->number < second->number);
}

/* The set of roles of a use that does not suit the label, or 0. */
static unsigned unsuited_use(const label_facts *facts)
{
    for (unsigned roles = 1; roles < ROLE_SETS; roles++)
        if (facts->used_sets & 1U << roles && !(roles & facts->role))
            return roles;
    return 0;
}

bool fr_check_labels(fr_reader *r)
{
    const sty_map *labels = &r->scope->unit->labels;
    STY_VECTOR(label_facts) faulty = {0};
    for (const sty_map_entry *entry = NULL; (entry = sty_map_next(labels, entry));)
        if (unsuited_use(entry->pointer))
            STY_PUSH(&faulty, *(const label_facts *)entry->pointer);
    if (faulty.count == 0)
        return true;
    qsort(faulty.items, faulty.count, sizeof *faulty.items, compare_labels);
    for (size_t i = 0; i < faulty.count; i++) {
        const label_facts *facts = &faulty.items[i];
        unsigned roles = unsuited_use(facts);
        fr_error(r, facts->uses[roles], "label %u is %s", facts->number,
                 !facts->role               ? "on no executable statement or FORMAT of this unit"
                 : roles == FR_LABEL_FORMAT ? "not on a FORMAT"
                                            : "on a statement that cannot be jumped to");
    }
    STY_RELEASE(&faulty);
    return false;
}

zot_object *fr_label_operand(fr_reader *r, const fs_node *node, unsigned roles)
{
    if (node->kind != FS_LABEL && (node->kind != FS_INTEGER || node->a))
        return fr_error(r, node->at, "a label is needed here");
    unsigned long number = node->kind == FS_LABEL ? node->number : strtoul(node->text, NULL, 10);
    zot_object *label =
        fr_label_for(r, number > LAST_LABEL ? 0 : (uint32_t)number, node->at, roles);
    zot_object *none = suif_c_type(r->file_set, SUIF_TYPE_VOID);
    return label ? fr_placed(suif_f_new_label_argument(r->context, none, label), node) : NULL;
}

zot_object *fr_make_jump(fr_reader *r, zot_object *label, const fs_node *statement)
{
    return label ? suif_make_eval(fr_placed(suif_new_jump(r->context, NULL, label), statement))
                 : NULL;
}

static zot_object *read_branch_value(fr_reader *r, const fs_node *node,
                                     suif_f_branch_kind_kind kind)
{
    bool is_arithmetic = kind == SUIF_F_BRANCH_KIND_ARITHMETIC;
    zot_object *value = is_arithmetic ? fr_expression(r, node) : fr_scalar(r, node, SUIF_F_INTEGER);
    const zot_object *type = value ? pyg_instruction_type(value) : NULL;
    suif_f_category category = suif_f_category_of(type);
    if (value && (suif_f_rank_of(type) || (category != SUIF_F_INTEGER && category != SUIF_F_REAL)))
        return fr_error(r, node->at, "an arithmetic IF needs an integer or real scalar");
    if (value && kind == SUIF_F_BRANCH_KIND_ASSIGNED && !suif_f_is_designator(value))
        return fr_error(r, node->at, "an assigned GO TO needs a variable");
    return value;
}

zot_object *fr_read_branch(fr_reader *r, const fs_node *statement)
{
    suif_f_branch_kind_kind kind = (suif_f_branch_kind_kind)statement->number;
    zot_object *value = read_branch_value(r, statement->a, kind);
    zot_object *branch = value ? suif_f_new_branch(r->context, kind, value) : NULL;
    for (const fs_node *node = statement->b; node && branch; node = node->next) {
        zot_object *label = fr_label(r, node->number, node->at);
        if (!label || !suif_f_branch_append_labels(branch, label))
            return NULL;
    }
    return branch;
}
