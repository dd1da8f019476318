/* Small programs for tests. */
#include "world.h"

/* clang-format off */
#define COMMON "__CHAR_BIT__", "8", "__BIGGEST_ALIGNMENT__", "16", "__BYTE_ORDER__", "1234"
#define LP64 "__SIZEOF_LONG__", "8", "__SIZEOF_POINTER__", "8", "__SIZEOF_LONG_DOUBLE__", "16", \
    "__SIZE_TYPE__", "long unsigned int", "__PTRDIFF_TYPE__", "long int"

const char *const world_x86_64[] = {
    COMMON, LP64, "__x86_64__", "1", "__LDBL_MANT_DIG__", "64", "__WCHAR_TYPE__", "int", NULL};
const char *const world_aarch64[] = {
    COMMON, LP64, "__aarch64__", "1", "__LDBL_MANT_DIG__", "113", "__CHAR_UNSIGNED__", "1",
    "__WCHAR_TYPE__", "unsigned int", NULL};
const char *const world_i386[] = {
    COMMON, "__i386__", "1", "__SIZEOF_LONG__", "4", "__SIZEOF_POINTER__", "4",
    "__SIZEOF_LONG_DOUBLE__", "12", "__LDBL_MANT_DIG__", "64", "__SIZE_TYPE__", "unsigned int",
    "__PTRDIFF_TYPE__", "int", "__WCHAR_TYPE__", "long int", NULL};
/* clang-format on */

const char *world_look_up(void *data, const char *name)
{
    for (const char *const *macro = data; *macro; macro += 2)
        if (strcmp(*macro, name) == 0)
            return macro[1];
    return NULL;
}

void world_start(world *w, const char *const *macros)
{
    w->doc = sty_therapist_new("test");
    capture_start(&w->heard, w->doc);
    w->context = zot_context_new(w->doc);
    assert_true(suif_register_ir(w->context));
    w->file_set = suif_make_file_set(w->context, macros ? world_look_up : NULL, (void *)macros);
    w->file = pyg_add_file(w->file_set, "a.c", "c");
}

void world_stop(world *w)
{
    assert_string_equal(capture_text(&w->heard), "");
    zot_context_free(w->context);
    capture_stop(&w->heard);
    sty_therapist_free(w->doc);
}

zot_object *world_typedef(zot_object *where, const char *name, zot_object *base)
{
    zot_object *type = suif_new_named_type(zot_context_of(where), base);
    pyg_sto_set_name(type, name);
    return pyg_enter(pyg_table_at(where), type);
}

zot_object *world_group(world *w, const char *name)
{
    zot_object *group = suif_new_group_type(w->context, suif_new_group_table(w->context));
    pyg_sto_set_name(group, name);
    suif_group_type_set_is_complete(group, true);
    return pyg_enter(pyg_table_at(w->file), group);
}

zot_object *world_field(zot_object *group, const char *name, zot_object *type, int64_t width)
{
    zot_object *field = suif_new_field(zot_context_of(group), type);
    pyg_sto_set_name(field, name);
    suif_field_set_bit_width(field, width);
    return pyg_enter(suif_group_type_members(group), field);
}

zot_object *world_procedure(world *w, const char *name)
{
    zot_object *number = C_TYPE(INT);
    return suif_add_procedure(w->file, name,
                              suif_procedure_of(w->file_set, number, &number, 1, false),
                              (const char *const[]){"n"});
}

zot_object *world_append(zot_object *procedure, zot_object *code)
{
    zot_object *statement = pyg_is_instruction(code) ? suif_make_eval(code) : code;
    assert_true(pyg_statement_list_append_statements(pyg_procedure_body(procedure), statement));
    return statement;
}
