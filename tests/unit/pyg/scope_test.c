/* Scopes, names, properties and annotations. */
#include <pyg/annotes.h>
#include <stdio.h>
#include <zot/clone.h>
#include <zot/verify.h>

#include "world.h"

WORLD_TEST(inner_names_hide_outer_ones)
{
    zot_object *external = suif_add_global(w->file, "x", C_TYPE(INT), true);
    zot_object *internal = suif_add_global(w->file, "x", C_TYPE(INT), false);
    zot_object *procedure = world_procedure(w, "f");
    zot_object *body = pyg_new_statement_list(w->context);
    zot_object *scope = suif_new_scope(w->context, pyg_new_table(w->context), body);
    world_append(procedure, scope);
    zot_object *local = suif_add_local(body, "x", C_TYPE(INT));
    zot_object *type = world_typedef(procedure, "x", C_TYPE(INT));

    assert_ptr_equal(zot_owner(local), suif_scope_symbols(scope));
    assert_ptr_equal(pyg_lookup(body, "x", &pyg_variable_class), local);
    assert_ptr_equal(pyg_lookup(body, "x", &pyg_type_class), type);
    assert_ptr_equal(pyg_lookup(procedure, "x", &pyg_variable_class), internal);
    assert_ptr_equal(pyg_lookup(w->file_set, "x", &pyg_variable_class), external);
    assert_ptr_equal(pyg_lookup(body, "int", &pyg_type_class), C_TYPE(INT));
    assert_null(pyg_lookup(body, "never seen", NULL));
    assert_true(pyg_is_external(external));
    assert_false(pyg_is_external(internal));
    assert_true(pyg_is_global_table(zot_owner(internal)));
    assert_false(pyg_is_global_table(zot_owner(local)));

    zot_objects definitions = {0};
    pyg_collect_definitions(w->file_set, &definitions);
    assert_int_equal(definitions.count, 3);
    assert_ptr_equal(definitions.items[2], procedure);
    STY_RELEASE(&definitions);
}

WORLD_TEST(the_index_follows_changes)
{
    enum { COUNT = 500 };
    zot_object *table = pyg_table_at(w->file), *symbols[COUNT];
    for (int i = 0; i < COUNT; i++) {
        char name[16];
        snprintf(name, sizeof name, "v%d", i % 250);
        assert_ptr_equal(pyg_lookup_in(table, name, NULL), i < 250 ? NULL : symbols[i - 250]);
        symbols[i] = suif_add_local(table, name, C_TYPE(INT));
    }
    assert_null(pyg_lookup_in(table, "v7", &pyg_label_class));
    assert_ptr_equal(pyg_lookup_in(table, "v7", NULL), symbols[257]);
    assert_true(zot_delete(symbols[257]));
    assert_ptr_equal(pyg_lookup_in(table, "v7", NULL), symbols[7]);
    pyg_sto_set_name(symbols[7], "renamed");
    assert_null(pyg_lookup_in(table, "v7", NULL));
    assert_ptr_equal(pyg_lookup_in(table, "renamed", NULL), symbols[7]);
}

WORLD_TEST(fresh_names_are_new)
{
    zot_object *procedure = world_procedure(w, "f");
    assert_string_equal(pyg_fresh_name(procedure, "t"), "t");
    assert_string_equal(pyg_fresh_name(procedure, "f"), "f1");
    for (int i = 0; i < 100; i++) {
        const char *name = pyg_fresh_name(procedure, "t");
        assert_null(pyg_lookup(procedure, name, NULL));
        suif_add_local(procedure, name, C_TYPE(INT));
    }
    assert_string_equal(pyg_fresh_name(procedure, "t"), "t100");
}

WORLD_TEST(properties_come_from_schemas_and_file_sets)
{
    zot_object *constant = suif_make_integer(C_TYPE(INT), 1);
    zot_object *enumerator = zot_new(w->context, &suif_c_enumerator_constant_class);
    zot_object *mark = suif_new_mark(w->context, NULL);
    assert_true(pyg_has_property(w->file_set, enumerator, "no_side_effects"));
    assert_false(pyg_has_property(w->file_set, constant, "cheap"));
    pyg_give_property(w->file_set, &suif_constant_class, "cheap");
    pyg_give_property(w->file_set, &pyg_instruction_class, "cheap");
    assert_true(pyg_has_property(w->file_set, constant, "cheap"));
    assert_true(pyg_has_property(w->file_set, enumerator, "cheap"));
    assert_false(pyg_has_property(w->file_set, mark, "cheap"));
}

WORLD_TEST(positions_are_inherited)
{
    zot_object *procedure = world_procedure(w, "f");
    pyg_set_position(procedure, (sty_position){zot_intern_for(procedure, "a.c"), 3, 5});
    sty_position where = zot_position(pyg_procedure_body(procedure));
    assert_string_equal(where.file, "a.c");
    assert_int_equal(where.line, 3);
    assert_int_equal(where.column, 5);
}

WORLD_TEST(annotations_carry_annotations)
{
    zot_object *procedure = world_procedure(w, "f");
    zot_object *note = pyg_annotate(pyg_procedure_body(procedure), "profile");
    assert_ptr_equal(pyg_annotate(pyg_procedure_body(procedure), "profile"), note);
    pyg_put_brick(note, pyg_new_integer_brick(w->context, "trips", sty_int_small(1)));
    pyg_put_brick(note, pyg_new_integer_brick(w->context, "trips", sty_int_small(12)));
    zot_object *source = pyg_annotate(note, "source");
    pyg_put_brick(source, pyg_new_string_brick(w->context, "tool", "perf"));
    pyg_put_brick(source, pyg_new_reference_brick(w->context, "about",
                                                  pyg_procedure_parameters_at(procedure, 0)));
    assert_true(zot_verify(w->file_set));

    zot_object *copy = zot_clone(procedure, NULL);
    note = pyg_find_annote(pyg_procedure_body(copy), &pyg_generic_annote_class);
    source = pyg_find_generic_annote(note, "source");
    assert_int_equal(pyg_generic_annote_bricks_count(note), 1);
    assert_int_equal(pyg_get_integer(note, "trips", 0), 12);
    assert_int_equal(pyg_get_integer(source, "tool", -1), -1);
    assert_string_equal(pyg_get_string(source, "tool"), "perf");
    assert_ptr_equal(pyg_get_object(source, "about"), pyg_procedure_parameters_at(copy, 0));
    assert_null(pyg_get_string(pyg_find_generic_annote(note, "absent"), "tool"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inner_names_hide_outer_ones),
        cmocka_unit_test(the_index_follows_changes),
        cmocka_unit_test(fresh_names_are_new),
        cmocka_unit_test(properties_come_from_schemas_and_file_sets),
        cmocka_unit_test(positions_are_inherited),
        cmocka_unit_test(annotations_carry_annotations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
