/* The first reading of specifications, which notes what each statement says of each name. */
#include "entities.h"

const fs_node *fr_end_of_block(const fs_node *statement)
{
    fs_kind kind = statement->kind;
    if (kind != FS_INTERFACE && kind != FS_DERIVED_TYPE)
        return statement;
    size_t depth = 0;
    FR_EACH_NODE (at, statement) {
        depth += at->kind == kind;
        if (at->kind == FS_END && at->number == kind && --depth == 0)
            return at;
    }
    return NULL;
}

static fr_meaning_kind kind_by_attribute(uint32_t attribute)
{
    switch (attribute) {
    case SUIF_F_DECLARATION_ATTRIBUTES_PARAMETER: return FR_CONSTANT;
    case SUIF_F_DECLARATION_ATTRIBUTES_EXTERNAL: return FR_PROCEDURE;
    case SUIF_F_DECLARATION_ATTRIBUTES_INTRINSIC: return FR_INTRINSIC;
    case SUIF_F_DECLARATION_ATTRIBUTES_PUBLIC:
    case SUIF_F_DECLARATION_ATTRIBUTES_PRIVATE:
    case SUIF_F_DECLARATION_ATTRIBUTES_OPTIONAL:
    case SUIF_F_DECLARATION_ATTRIBUTES_DIMENSION: return FR_UNDECIDED;
    default: return FR_VARIABLE;
    }
}

/* Records a fact that may be given only once. */
static bool give(fr_reader *r, const fs_node **fact, const fs_node *node, const fs_node *item,
                 const char *what)
{
    if (node && *fact)
        return fr_error(r, item->at, "'%s' has %s already, from line %u", item->text, what,
                        (*fact)->at.line);
    if (node)
        *fact = node;
    return true;
}

static bool check_attributes(fr_reader *r, const fr_entity *entity, sty_position at)
{
    static const struct {
        uint32_t both;
        const char *words;
    } conflicts[] = {
        {FR_ATTRIBUTE(POINTER) | FR_ATTRIBUTE(ALLOCATABLE), "POINTER and ALLOCATABLE"},
        {FR_ATTRIBUTE(POINTER) | FR_ATTRIBUTE(TARGET), "POINTER and TARGET"},
        {FR_ATTRIBUTE(PUBLIC) | FR_ATTRIBUTE(PRIVATE), "PUBLIC and PRIVATE"},
        {FR_ATTRIBUTE(INTENT_IN) | FR_ATTRIBUTE(INTENT_OUT), "INTENT(IN) and INTENT(OUT)"},
        {FR_ATTRIBUTE(INTENT_IN) | FR_ATTRIBUTE(INTENT_INOUT), "INTENT(IN) and INTENT(INOUT)"},
        {FR_ATTRIBUTE(INTENT_OUT) | FR_ATTRIBUTE(INTENT_INOUT), "INTENT(OUT) and INTENT(INOUT)"},
    };
    for (size_t i = 0; i < STY_COUNT(conflicts); i++)
        if ((entity->attributes & conflicts[i].both) == conflicts[i].both)
            return fr_error(r, at, "'%s' cannot be both %s", entity->name, conflicts[i].words);
    bool is_static =
        entity->value || entity->is_in_common || entity->attributes & FR_ATTRIBUTE(SAVE);
    if (is_static && (entity->is_dummy || entity->is_result))
        return fr_error(r, at, "the %s '%s' cannot be saved, initialized or in COMMON",
                        entity->is_dummy ? "dummy argument" : "result", entity->name);
    return true;
}

bool fr_gather_entity(fr_reader *r, fr_entity *entity, const fs_node *statement,
                      const fs_node *item)
{
    if (!entity->mention || entity->definer || entity->kind == FR_TYPE ||
        entity->kind == FR_NAMELIST) {
        bool is_optional = !statement->a && statement->b &&
                           statement->b->number == SUIF_F_DECLARATION_ATTRIBUTES_OPTIONAL;
        if (!entity->mention || !entity->is_dummy || !is_optional)
            return fr_error(r, item->at, "'%s' is declared already", entity->name);
    }
    const fs_node *shape = item->a;
    FR_EACH_NODE (attribute, statement->b) {
        fr_meaning_kind kind = kind_by_attribute(attribute->number);
        entity->attributes |= 1U << attribute->number;
        if (entity->attributes & FR_ATTRIBUTE(EXTERNAL) &&
            entity->attributes & FR_ATTRIBUTE(POINTER))
            return fr_refuse_later(r, item->at, "a pointer to a procedure", "2003");
        if (kind != FR_UNDECIDED && !fr_decide(r, entity, kind, item->at))
            return false;
        shape = shape ? shape : attribute->a;
    }
    if (item->d)
        entity->attributes |= FR_ATTRIBUTE(SAVE);
    if (item->b)
        entity->length = item->b;
    bool is_stored = (item->c && !(entity->attributes & FR_ATTRIBUTE(PARAMETER))) || item->d;
    return give(r, &entity->specifier, statement->a, item, "a type") &&
           give(r, &entity->shape, shape, item, "a shape") &&
           give(r, &entity->value, item->c, item, "a value") &&
           (!is_stored || fr_decide(r, entity, FR_VARIABLE, item->at)) &&
           check_attributes(r, entity, item->at);
}

bool fr_is_access_statement(const fs_node *statement)
{
    return !statement->a && statement->b &&
           (1U << statement->b->number) & (FR_ATTRIBUTE(PUBLIC) | FR_ATTRIBUTE(PRIVATE));
}

static void gather_declaration(fr_reader *r, const fs_node *statement)
{
    if (fr_is_access_statement(statement))
        return;
    if (!statement->c && statement->b && statement->b->number == SUIF_F_DECLARATION_ATTRIBUTES_SAVE)
        r->scope->unit->saves_all = true;
    FR_EACH_NODE (item, statement->c) {
        fr_entity *entity = item->text && *item->text == '/' ? NULL : fr_declare(r, item);
        if (entity)
            fr_gather_entity(r, entity, statement, item);
    }
}

static void gather_implicit(fr_reader *r, const fs_node *statement)
{
    fr_unit *unit = fr_unit_at(r);
    unit->has_no_implicit |= !statement->a;
    FR_EACH_NODE (set, statement->a)
        for (const char *letter = set->text; *letter; letter++) {
            if (*letter < 'a' || *letter > 'z')
                continue;
            if (unit->has_no_implicit || unit->implicit[*letter - 'a']) {
                fr_error(r, set->at, "the letter '%c' has an IMPLICIT rule already", *letter);
                return;
            }
            unit->implicit[*letter - 'a'] = set->a;
        }
}

static fr_entity *declare_variable(fr_reader *r, const fs_node *name)
{
    fr_entity *entity = fr_declare(r, name);
    if (entity && !entity->mention)
        return fr_error(r, name->at, "'%s' is declared already", name->text);
    return entity && fr_decide(r, entity, FR_VARIABLE, name->at) ? entity : NULL;
}

static void gather_common(fr_reader *r, const fs_node *statement)
{
    FR_EACH_NODE (set, statement->a)
        FR_EACH_NODE (item, set->a) {
            fr_entity *entity = declare_variable(r, item);
            if (!entity)
                continue;
            if (entity->is_in_common)
                fr_error(r, item->at, "'%s' is in COMMON already", item->text);
            entity->is_in_common = true;
            if (give(r, &entity->shape, item->a, item, "a shape"))
                check_attributes(r, entity, item->at);
        }
}

static void gather_equivalence(fr_reader *r, const fs_node *statement)
{
    FR_EACH_NODE (set, statement->a)
        FR_EACH_NODE (item, set->a) {
            const fs_node *name = fr_root_name(item);
            const fr_entity *entity = name ? declare_variable(r, name) : NULL;
            if (!name || (entity && entity->is_dummy))
                fr_error(r, item->at, "EQUIVALENCE needs variables that are not dummy arguments");
        }
}

static void gather_namelist(fr_reader *r, const fs_node *statement)
{
    FR_EACH_NODE (set, statement->a) {
        fr_entity *entity = fr_declare(r, set);
        if (entity && fr_decide(r, entity, FR_NAMELIST, set->at) && !entity->symbol)
            entity->symbol =
                fr_enter(r->scope->unit->table, suif_f_new_namelist(r->context, NULL), set);
    }
}

void fr_bind_imports(fr_reader *r)
{
    fm_bindings bindings = {0};
    fm_list_imports(&r->names, r->scope->body, &bindings);
    for (size_t i = 0; i < bindings.count; i++)
        sty_map_put(&r->scope->imports, bindings.items[i]->name, (void *)bindings.items[i]);
    STY_RELEASE(&bindings);
}

/* Like a block, it waits at the end of the body until the second reading reaches it. */
static void gather_use(fr_reader *r, const fs_node *statement)
{
    const zot_object *module = zot_enclosing(r->scope->body, &suif_f_module_class);
    zot_object *use = module && pyg_sto_name(suif_f_module_symbol(module)) == statement->text
                          ? fr_error(r, statement->at, "module '%s' uses itself", statement->text)
                          : fr_read_use(r, statement);
    if (!use) {
        r->has_failed = fr_unit_at(r)->lacks_module = true;
        return;
    }
    if (!zot_owner(use))
        pyg_statement_list_append_statements(r->scope->body, use);
    sty_map_put(&fr_unit_at(r)->made, statement, use);
}

static void gather_statement_function(fr_reader *r, const fs_node *statement)
{
    fr_entity *entity = fr_declare(r, statement->a->a);
    if (!entity)
        return;
    if (entity->symbol || entity->attributes) {
        fr_error(r, statement->at, "'%s' is not an array, and cannot be a statement function",
                 entity->name);
    } else if (fr_decide(r, entity, FR_PROCEDURE, statement->at)) {
        entity->statement = statement;
        entity->symbol = fr_enter(r->scope->table,
                                  pyg_new_procedure_symbol(r->context, fr_procedure_type(r, NULL)),
                                  statement->a->a);
    }
}

static const fs_node *gather_statement(fr_reader *r, const fs_node *statement)
{
    switch (statement->kind) {
    case FS_USE: gather_use(r, statement); break;
    case FS_IMPLICIT: gather_implicit(r, statement); break;
    case FS_DECLARATION: gather_declaration(r, statement); break;
    case FS_COMMON: gather_common(r, statement); break;
    case FS_EQUIVALENCE: gather_equivalence(r, statement); break;
    case FS_NAMELIST: gather_namelist(r, statement); break;
    case FS_DERIVED_TYPE: fr_gather_derived_type(r, statement); break;
    case FS_INTERFACE: fr_gather_interface(r, statement); break;
    case FS_ASSIGNMENT: gather_statement_function(r, statement); break;
    case FS_MODULE_PROCEDURE:
        fr_error(r, statement->at, "MODULE PROCEDURE belongs in a generic interface");
        break;
    default: break;
    }
    return fr_end_of_block(statement)->next;
}

/* These may stand among executable statements too. */
static bool is_neutral(const fs_node *statement)
{
    return statement->kind == FS_DATA || statement->kind == FS_FORMAT ||
           statement->kind == FS_ENTRY || statement->kind == FS_DIRECTIVE;
}

bool fr_is_specification(fr_reader *r, const fs_node *statement)
{
    (void)r;
    return statement->kind >= FS_USE && statement->kind <= FS_FORMAT;
}

/* An array is data, and so is whatever a module leaves open. */
static void settle_kinds(fr_reader *r, const fr_unit *unit)
{
    for (fr_entity *entity = unit->entities; entity; entity = entity->next)
        if ((entity->shape && entity->kind != FR_CONSTANT) ||
            (entity->kind == FR_UNDECIDED && suif_f_is_module(unit->scope.owner)))
            fr_decide(r, entity, FR_VARIABLE, entity->mention->at);
}

void fr_gather_one(fr_reader *r, const fs_node *statement)
{
    gather_statement(r, statement);
    settle_kinds(r, fr_unit_at(r));
}

void fr_gather(fr_reader *r)
{
    fr_unit *unit = fr_unit_at(r);
    bool has_code = pyg_is_procedure(unit->scope.owner) &&
                    (!unit->header || unit->header->kind != FS_BLOCK_DATA);
    bool may_use = true;
    const fs_node *at = unit->executable = unit->first;
    while (at != unit->end && (is_neutral(at) || fr_is_specification(r, at) ||
                               (has_code && fr_is_statement_function(r, at)))) {
        bool is_passed_over = is_neutral(at);
        if (at->kind == FS_USE && !may_use)
            fr_error(r, at->at, "USE must come before the other specifications");
        may_use &= is_passed_over || at->kind == FS_USE;
        at = gather_statement(r, at);
        if (!is_passed_over || !has_code)
            unit->executable = at;
    }
    settle_kinds(r, unit);
}
