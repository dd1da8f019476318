/* `sizeof`, `_Alignof` and `offsetof`. They stay in the IR as questions, not as their answers. */
#include "declarations.h"
#include "expressions.h"

/* As in gcc, void and functions have size 1. */
static bool check_subject(cr_reader *r, cr_query query, const zot_object *type, sty_position at)
{
    unsigned exempt = CR_IS_VOID | CR_IS_FUNCTION | (query == CR_SIZEOF ? 0 : CR_IS_ARRAY);
    return suif_type_is_complete(type) || (cr_category_of(type) & exempt) ||
           cr_error(r, at, "'%s' is incomplete, so it has no %s", cr_describe(r, type),
                    query == CR_SIZEOF ? "size" : "alignment");
}

zot_object *cr_query_type(cr_reader *r, cr_query query, zot_object *type, sty_position at)
{
    if (!type || !check_subject(r, query, type, at))
        return NULL;
    zot_object *size = r->types[SUIF_TYPE_SIZE];
    if (query == CR_SIZEOF)
        return cr_made(r, suif_new_size_of(r->context, size, type));
    if (query == CR_ALIGNOF)
        return cr_made(r, suif_new_alignment_of(r->context, size, type));
    zot_object *builtin = suif_c_new_builtin(r->context, size, "__alignof__");
    suif_c_builtin_append_arguments(builtin, cr_type_argument(r, type));
    return cr_made(r, builtin);
}

zot_object *cr_query_expression(cr_reader *r, cr_query query, zot_object *operand, sty_position at)
{
    operand = cr_undecayed(r, cr_typed(r, operand));
    if (!operand || !check_subject(r, query, cr_type_of(operand), at))
        return NULL;
    if (cr_is_bit_field(operand))
        return cr_error(r, at, "a bit-field has no size or alignment in bytes");
    suif_c_expression_query_query_kind kind = query == CR_SIZEOF
                                                  ? SUIF_C_EXPRESSION_QUERY_QUERY_SIZE
                                                  : SUIF_C_EXPRESSION_QUERY_QUERY_ALIGNMENT;
    return cr_made(
        r, suif_c_new_expression_query(r->context, r->types[SUIF_TYPE_SIZE], kind, operand));
}

static zot_object *add_step(cr_reader *r, cr_path path)
{
    zot_object *step = suif_c_new_offsetof_step(r->context);
    suif_c_offsetof_append_steps(path.instruction, step);
    return step;
}

cr_path cr_offsetof_member(cr_reader *r, cr_path path, const cr_name *name, sty_position at)
{
    while (path.type) {
        zot_object *field = cr_member_step(r, suif_bare_type(path.type), name, at);
        if (field && suif_field_bit_width(field) >= 0)
            field = cr_error(r, at, "a bit-field has no offset in bytes");
        if (!field)
            return (cr_path){0};
        suif_c_offsetof_step_set_field(add_step(r, path), field);
        path.type = pyg_symbol_type(field);
        if (pyg_sto_name(field) == name->text)
            break;
    }
    return path;
}

cr_path cr_begin_offsetof(cr_reader *r, zot_object *type, const cr_name *name, sty_position at)
{
    if (!type)
        return (cr_path){0};
    zot_object *offset =
        cr_made(r, suif_c_new_offsetof(r->context, r->types[SUIF_TYPE_SIZE], type));
    return cr_offsetof_member(r, (cr_path){offset, type}, name, at);
}

cr_path cr_offsetof_element(cr_reader *r, cr_path path, zot_object *index, sty_position at)
{
    if (!path.type || !index)
        return (cr_path){0};
    if (cr_category_of(path.type) != CR_IS_ARRAY || !cr_is(index, CR_IS_INTEGER)) {
        cr_error(r, at, "'offsetof' can index only an array, and only by an integer");
        return (cr_path){0};
    }
    suif_c_offsetof_step_set_index(add_step(r, path), index);
    return (cr_path){path.instruction, suif_type_element(path.type)};
}
