/* Labels and jumps. A label belongs to its function from its first mention, unless `__label__`
 * gave it to a block; only those are seen from nested functions. */
#include "expressions.h"
#include "statements.h"

static cr_binding *new_label(cr_reader *r, cr_scope *scope, zot_object *table, cr_name *name,
                             sty_position at)
{
    zot_object *label = cr_named(r, pyg_new_label(r->context, NULL), name, at);
    return cr_bind(r, scope, name, &name->label, pyg_enter(table, label));
}

static cr_binding *label_binding(cr_reader *r, cr_name *name, sty_position at)
{
    const cr_function *function = r->scope->function;
    cr_binding *known = name->label;
    if (!function)
        return cr_error(r, at, "there are no labels outside a function");
    if (known && (known->is_local || known->scope == function->scope))
        return known;
    return new_label(r, function->scope, function->scope->table, name, at);
}

zot_object *cr_use_label(cr_reader *r, cr_name *name, sty_position at)
{
    cr_binding *binding = label_binding(r, name, at);
    if (!binding)
        return NULL;
    binding->is_used = true;
    return binding->subject;
}

zot_object *cr_label(cr_reader *r, cr_name *name, const cr_attribute *attributes, sty_position at)
{
    cr_binding *binding = label_binding(r, name, at);
    if (binding && binding->scope && binding->scope->function != r->scope->function)
        binding =
            new_label(r, r->scope->function->scope, r->scope->function->scope->table, name, at);
    if (!binding)
        return NULL;
    if (binding->is_defined)
        return cr_clash(r, at, name->text, "the name of two labels", binding->subject);
    binding->is_defined = true;
    binding->region = r->scope->region;
    if (!r->snippet)
        pyg_set_position(binding->subject, at);
    zot_object *location = cr_made(r, suif_new_label_location(r->context, NULL, binding->subject));
    cr_attach_attributes(r, location, attributes);
    return cr_evaluate(r, location, at);
}

zot_object *cr_goto(cr_reader *r, cr_name *name, sty_position at)
{
    zot_object *label = cr_use_label(r, name, at);
    if (!label)
        return NULL;
    cr_note_jump(r, name->label, at);
    return cr_evaluate(r, cr_made(r, suif_new_jump(r->context, NULL, label)), at);
}

zot_object *cr_computed_goto(cr_reader *r, zot_object *address, sty_position at)
{
    if (!(address = cr_value(r, address, at)))
        return NULL;
    if (!cr_is(address, CR_IS_POINTER))
        address = cr_convert_for(r, address, suif_pointer_to(r->file_set, r->types[SUIF_TYPE_VOID]),
                                 "a computed goto", at);
    if (!address)
        return NULL;
    return cr_evaluate(r, cr_made(r, suif_new_jump_indirect(r->context, NULL, address)), at);
}

zot_object *cr_label_address(cr_reader *r, cr_name *name, sty_position at)
{
    zot_object *label = cr_use_label(r, name, at);
    zot_object *type = suif_pointer_to(r->file_set, r->types[SUIF_TYPE_VOID]);
    return label ? cr_made(r, suif_new_load_address(r->context, type, label)) : NULL;
}

zot_object *cr_local_label(cr_reader *r, zot_object *statement, cr_name *name, sty_position at)
{
    if (!statement)
        statement = cr_placed(r, suif_c_new_local_labels(r->context), at);
    if (cr_bound_here(r, name->label)) {
        cr_clash(r, at, name->text, "the name of two labels", name->label->subject);
        return statement;
    }
    cr_binding *binding = new_label(r, r->scope, cr_table(r), name, at);
    binding->is_local = true;
    suif_c_local_labels_append_labels(statement, binding->subject);
    return statement;
}

void cr_check_labels(cr_reader *r, const cr_scope *scope)
{
    for (const cr_binding *each = scope->bindings; each; each = each->next)
        if (each->is_used && !each->is_defined && !each->name->is_excused &&
            !cr_import_label(r, each->subject))
            cr_error(r, zot_position(each->subject), "there is no label '%s' in this function",
                     each->name->text);
}
