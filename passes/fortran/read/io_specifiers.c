/* The specifiers of I/O statements, ALLOCATE and DEALLOCATE. A table says which statements take
 * each, what its value is, and whether they write it. */
#include "statements.h"

#include <stdlib.h>
#include <string.h>

#define IN(name) (1U << SUIF_F_ACTION_KIND_##name)

enum {
    TRANSFER = IN(READ) | IN(WRITE),
    ASKED = IN(INQUIRE),
    CONNECTION = IN(OPEN) | ASKED,
    ANY_FILE =
        TRANSFER | CONNECTION | IN(CLOSE) | IN(BACKSPACE) | IN(ENDFILE) | IN(REWIND) | IN(FLUSH),
    MEMORY = IN(ALLOCATE) | IN(DEALLOCATE)
};

typedef enum value_kind { INTEGER, STRING, LOGICAL, UNIT, FORMAT, GROUP, LABEL } value_kind;

typedef struct specifier_rule {
    const char *keyword;
    value_kind value;
    unsigned takers, writers;
} specifier_rule;

/* In the order of strcmp. */
static const specifier_rule rules[] = {
    {"access", STRING, CONNECTION, ASKED},
    {"action", STRING, CONNECTION, ASKED},
    {"advance", STRING, TRANSFER, 0},
    {"asynchronous", STRING, CONNECTION | TRANSFER, ASKED},
    {"blank", STRING, CONNECTION | IN(READ), ASKED},
    {"convert", STRING, CONNECTION, ASKED},
    {"decimal", STRING, CONNECTION | TRANSFER, ASKED},
    {"delim", STRING, CONNECTION | IN(WRITE), ASKED},
    {"direct", STRING, ASKED, ASKED},
    {"encoding", STRING, CONNECTION, ASKED},
    {"end", LABEL, IN(READ), 0},
    {"eor", LABEL, IN(READ), 0},
    {"err", LABEL, ANY_FILE, 0},
    {"errmsg", STRING, MEMORY, MEMORY},
    {"exist", LOGICAL, ASKED, ASKED},
    {"file", STRING, CONNECTION, 0},
    {"fmt", FORMAT, TRANSFER | IN(PRINT), 0},
    {"form", STRING, CONNECTION, ASKED},
    {"formatted", STRING, ASKED, ASKED},
    {"id", INTEGER, TRANSFER | ASKED, TRANSFER},
    {"iolength", INTEGER, ASKED, ASKED},
    {"iomsg", STRING, ANY_FILE, ANY_FILE},
    {"iostat", INTEGER, ANY_FILE, ANY_FILE},
    {"name", STRING, ASKED, ASKED},
    {"named", LOGICAL, ASKED, ASKED},
    {"newunit", INTEGER, IN(OPEN), IN(OPEN)},
    {"nextrec", INTEGER, ASKED, ASKED},
    {"nml", GROUP, TRANSFER | IN(PRINT), 0},
    {"number", INTEGER, ASKED, ASKED},
    {"opened", LOGICAL, ASKED, ASKED},
    {"pad", STRING, CONNECTION | IN(READ), ASKED},
    {"pending", LOGICAL, ASKED, ASKED},
    {"pos", INTEGER, TRANSFER | ASKED, ASKED},
    {"position", STRING, CONNECTION, ASKED},
    {"read", STRING, ASKED, ASKED},
    {"readwrite", STRING, ASKED, ASKED},
    {"rec", INTEGER, TRANSFER, 0},
    {"recl", INTEGER, CONNECTION, ASKED},
    {"round", STRING, CONNECTION | TRANSFER, ASKED},
    {"sequential", STRING, ASKED, ASKED},
    {"sign", STRING, CONNECTION | IN(WRITE), ASKED},
    {"size", INTEGER, IN(READ) | ASKED, IN(READ) | ASKED},
    {"stat", INTEGER, MEMORY, MEMORY},
    {"status", STRING, IN(OPEN) | IN(CLOSE), 0},
    {"stream", STRING, ASKED, ASKED},
    {"unformatted", STRING, ASKED, ASKED},
    {"unit", UNIT, ANY_FILE, 0},
    {"write", STRING, ASKED, ASKED},
};

_Static_assert(sizeof rules / sizeof *rules <= 64, "a set of specifiers is one word");

static int compare_keyword(const void *keyword, const void *rule)
{
    return strcmp(keyword, ((const specifier_rule *)rule)->keyword);
}

static const specifier_rule *find_rule(const char *keyword)
{
    return bsearch(keyword, rules, sizeof rules / sizeof *rules, sizeof *rules, compare_keyword);
}

static uint64_t bit_of(const specifier_rule *rule)
{
    return UINT64_C(1) << (rule - rules);
}

static zot_object *group_named(fr_reader *r, const fs_node *node)
{
    if (node->kind != FS_NAME)
        return NULL;
    fr_meaning meaning = fr_look_up(r, node->text, node->at);
    return meaning.kind == FR_NAMELIST ? meaning.entity : NULL;
}

static const specifier_rule *rule_of(fr_reader *r, const fs_node *statement, const fs_node *node)
{
    unsigned action = 1U << statement->number;
    const fs_node *first = statement->a;
    const char *keyword = node->text;
    if (node->kind != FS_KEYWORD) {
        if (node != first && (node != first->next || !(action & TRANSFER)))
            return fr_error(r, node->at, "this specifier needs a keyword");
        bool is_format = node != first || (statement->is_short && action & (IN(READ) | IN(PRINT)));
        keyword = is_format ? "fmt" : "unit";
    }
    const specifier_rule *rule = find_rule(keyword);
    if (!rule || !(rule->takers & action))
        return fr_error(r, node->at, "this statement has no specifier '%s'", keyword);
    if (rule->takers == MEMORY && rule->value == STRING)
        return fr_refuse_later(r, node->at, "ERRMSG=", "2003");
    bool is_group =
        rule->value == FORMAT && group_named(r, node->kind == FS_KEYWORD ? node->a : node);
    return is_group ? find_rule("nml") : rule;
}

static zot_object *read_unit(fr_reader *r, const fs_node *node, unsigned action)
{
    zot_object *unit = fr_expression(r, node);
    const zot_object *type = unit ? pyg_instruction_type(unit) : NULL;
    suif_f_category category = suif_f_category_of(type);
    if (!unit || (category == SUIF_F_INTEGER && suif_f_rank_of(type) == 0) ||
        (category == SUIF_F_CHARACTER && action & TRANSFER))
        return unit;
    return fr_error(r, node->at, "a unit must be an integer%s",
                    action & TRANSFER ? " or a character variable" : "");
}

static zot_object *read_value(fr_reader *r, const fs_node *node, value_kind kind, unsigned action)
{
    switch (kind) {
    case UNIT: return read_unit(r, node, action);
    case FORMAT:
        return node->kind == FS_INTEGER || node->kind == FS_LABEL
                   ? fr_label_operand(r, node, FR_LABEL_FORMAT)
                   : fr_expression(r, node);
    case LABEL: return fr_label_operand(r, node, FR_LABEL_CODE);
    case STRING: return fr_scalar(r, node, SUIF_F_CHARACTER);
    case LOGICAL: return fr_scalar(r, node, SUIF_F_LOGICAL);
    default: return fr_scalar(r, node, SUIF_F_INTEGER);
    }
}

static bool fill_specifier(fr_reader *r, const fs_node *node, const specifier_rule *rule,
                           unsigned action, zot_object *specifier)
{
    if (node->kind == FS_STAR)
        return rule->value == FORMAT || (rule->value == UNIT && action & TRANSFER) ||
               fr_error(r, node->at, "the specifier '%s' cannot be '*' here", rule->keyword);
    if (rule->value == GROUP) {
        zot_object *group = group_named(r, node);
        return group ? suif_f_specifier_set_group(specifier, group)
                     : fr_error(r, node->at, "the name of a NAMELIST is needed here") != NULL;
    }
    zot_object *value = read_value(r, node, rule->value, action);
    if (!value)
        return false;
    bool is_written = (rule->writers & action) ||
                      (rule->value == UNIT && action == IN(WRITE) &&
                       suif_f_category_of(pyg_instruction_type(value)) == SUIF_F_CHARACTER);
    if (is_written && !suif_f_is_designator(value))
        return fr_error(r, node->at, "the specifier '%s' needs a variable", rule->keyword);
    suif_f_specifier_set_is_written(specifier, is_written);
    return suif_f_specifier_set_value(specifier, value);
}

/* The specifiers of which the statement needs one, if it needs any. */
static uint64_t needed_by(const fs_node *statement)
{
    unsigned action = 1U << statement->number;
    if (statement->is_short || !(action & ANY_FILE))
        return 0;
    uint64_t unit = bit_of(find_rule("unit"));
    if (action == ASKED)
        return unit | bit_of(find_rule("file")) | bit_of(find_rule("iolength"));
    return action == IN(OPEN) ? unit | bit_of(find_rule("newunit")) : unit;
}

bool fr_read_specifiers(fr_reader *r, const fs_node *statement, zot_object *action)
{
    uint64_t given = 0, needed = needed_by(statement);
    for (const fs_node *node = statement->a; node; node = node->next) {
        const specifier_rule *rule = rule_of(r, statement, node);
        if (!rule)
            return false;
        if (given & bit_of(rule))
            return fr_error(r, node->at, "the specifier '%s' is given twice", rule->keyword);
        given |= bit_of(rule);
        bool is_positional = node->kind != FS_KEYWORD;
        zot_object *specifier = fr_placed(suif_f_new_specifier(r->context, rule->keyword), node);
        suif_f_specifier_set_is_positional(specifier, is_positional);
        suif_f_action_append_specifiers(action, specifier);
        if (!fill_specifier(r, is_positional ? node : node->a, rule, 1U << statement->number,
                            specifier))
            return false;
    }
    return !needed || given & needed || fr_error(r, statement->at, "this statement needs a unit");
}
