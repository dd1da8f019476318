/* The labels of the edges that leave a block. They follow the order that the flow promises. */
#include <passes/choices.h>
#include <passes/snippet.h>
#include <suif/c_classes.h>
#include <suif/fortran.h>
#include <zot/walk.h>

enum { LONGEST_VALUE = 48 };

typedef struct namer {
    suif_run *run;
    sty_ion *names;
    uint32_t count;
} namer;

static void put_value(namer *n, const zot_object *value)
{
    char *text = suif_source_text(n->run, value, LONGEST_VALUE);
    sty_put(n->names, text);
    sty_free(text);
}

/* Ends a name, whose start may have been put. */
static void add(namer *n, const char *end)
{
    sty_put(n->names, end);
    sty_put_char(n->names, '\0');
    n->count++;
}

static void name_ranges(namer *n, const zot_object *branch)
{
    unsigned lows = (unsigned)zot_find_field(branch, "lows");
    unsigned highs = (unsigned)zot_find_field(branch, "highs");
    for (size_t i = 0; i < zot_count(branch, lows); i++) {
        sty_int low = zot_get(branch, lows, i).integer, high = zot_get(branch, highs, i).integer;
        sty_int_print(n->names, low, 10);
        if (!sty_int_equal(low, high)) {
            sty_put(n->names, " ... ");
            sty_int_print(n->names, high, 10);
        }
        add(n, "");
    }
    add(n, "default");
}

static void name_c_cases(namer *n, const zot_object *statement)
{
    const zot_object *body = suif_c_switch_body(statement);
    for (const zot_object *at = body; at;) {
        if (zot_id(at) == SUIF_C_CASE && suif_c_case_value(at)) {
            put_value(n, suif_c_case_value(at));
            if (suif_c_case_last(at)) {
                sty_put(n->names, " ... ");
                put_value(n, suif_c_case_last(at));
            }
            add(n, "");
        }
        at = suif_c_is_switch(at) || pyg_is_definition(at) ? zot_walk_skip(body, NULL, at)
                                                           : zot_walk_next(body, NULL, at);
    }
    add(n, "default");
}

static void name_fortran_cases(namer *n, const zot_object *select)
{
    ZOT_EACH_IN_LIST (each, suif_f_select_cases(select)) {
        ZOT_EACH_IN_LIST (value, suif_f_case_values(each)) {
            put_value(n, value);
            if (zot_next(value))
                sty_put(n->names, ", ");
            else
                add(n, "");
        }
    }
    add(n, "default");
}

static void name_fortran_branch(namer *n, const zot_object *branch)
{
    if (suif_f_branch_kind(branch) == SUIF_F_BRANCH_KIND_ARITHMETIC) {
        add(n, "< 0");
        add(n, "= 0");
        add(n, "> 0");
    } else if (suif_f_branch_kind(branch) == SUIF_F_BRANCH_KIND_COMPUTED) {
        for (size_t i = 1; i <= suif_f_branch_labels_count(branch); i++) {
            sty_print(n->names, "%zu", i);
            add(n, "");
        }
        add(n, "otherwise");
    }
}

static void name_specifiers(namer *n, const zot_object *action)
{
    ZOT_EACH_IN_LIST (specifier, suif_f_action_specifiers(action))
        if (suif_f_is_label_argument(suif_f_specifier_value(specifier)) &&
            strcmp(suif_f_specifier_keyword(specifier), "fmt") != 0)
            add(n, suif_f_specifier_keyword(specifier));
    add(n, "");
}

/* The first edge of an unknown object leads onward, and the last ones into its parts. */
static void name_parts(namer *n, const suif_block *block)
{
    uint32_t parts = 0;
    ZOT_EACH_CHILD (part, block->decision)
        parts += !pyg_is_annote(part);
    if (suif_c_is_switch(block->decision))
        return;
    add(n, "onward");
    while (n->count + parts < block->successors.count)
        add(n, "may jump");
    ZOT_EACH_CHILD (part, block->decision)
        if (!pyg_is_annote(part))
            add(n, zot_field_at(block->decision, zot_owner_field(part))->name);
}

bool framework_is_two_way(const suif_block *block)
{
    switch (block->decision ? zot_id(block->decision) : 0) {
    case SUIF_IF:
    case SUIF_WHILE:
    case SUIF_DO_WHILE:
    case SUIF_FOR:
    case SUIF_C_FOR:
    case SUIF_F_GENERAL_DO:
    case SUIF_BRANCH:
    case SUIF_BRANCH_CFGN: return block->successors.count == 2;
    default: return false;
    }
}

static void name_choices(namer *n, const suif_block *block)
{
    if (framework_is_two_way(block)) {
        add(n, "true");
        add(n, "false");
        return;
    }
    switch (zot_id(block->decision)) {
    case 0: name_parts(n, block); break;
    case SUIF_MULTI_WAY_BRANCH:
    case SUIF_MULTI_WAY_BRANCH_CFGN: name_ranges(n, block->decision); break;
    case SUIF_C_SWITCH: name_c_cases(n, block->decision); break;
    case SUIF_F_SELECT: name_fortran_cases(n, block->decision); break;
    case SUIF_F_BRANCH: name_fortran_branch(n, block->decision); break;
    case SUIF_F_ACTION: name_specifiers(n, block->decision); break;
    default: break;
    }
}

void framework_name_choices(suif_run *run, const suif_block *block, sty_ion *names)
{
    namer n = {run, names, 0};
    size_t start = names->size;
    if (block->decision)
        name_choices(&n, block);
    /* No label is better than a wrong one. */
    if (n.count != block->successors.count) {
        names->size = start;
        for (uint32_t i = 0; i < block->successors.count; i++)
            add(&n, "");
    }
}
