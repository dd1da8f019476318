/* What linking does with the information blocks. The command's tests cover the rest. */
#include "world.h"

#include <passes/link.h>
#include <passes/property.h>
#include <zot/verify.h>

static zot_object *other_program(const world *w, const char *const *macros)
{
    zot_object *file_set = suif_make_file_set(w->context, world_look_up, (void *)macros);
    pyg_add_file(file_set, "other.c", "c");
    return file_set;
}

WORLD_TEST(a_guarantee_holds_only_if_every_input_gives_it)
{
    zot_object *inputs[] = {w->file_set, other_program(w, world_x86_64)};
    suif_record_property(inputs[0], "first_only");
    suif_record_property(inputs[0], "shared");
    suif_record_property(inputs[1], "shared");
    suif_record_property(inputs[1], "second_only");
    const zot_object *linked = suif_link(inputs, STY_COUNT(inputs));
    assert_true(zot_verify(linked));
    assert_int_equal(pyg_file_set_files_count(linked), 2);
    assert_true(suif_is_recorded(linked, "shared"));
    assert_false(suif_is_recorded(linked, "first_only"));
    assert_false(suif_is_recorded(linked, "second_only"));
}

WORLD_TEST(semantic_properties_of_all_inputs_are_kept)
{
    zot_object *inputs[] = {w->file_set, other_program(w, world_x86_64)};
    pyg_give_property(inputs[0], &suif_mark_class, "cheap");
    pyg_give_property(inputs[1], &suif_mark_class, "quiet");
    pyg_give_property(inputs[1], &suif_store_class, "slow");
    const zot_object *linked = suif_link(inputs, STY_COUNT(inputs));
    const zot_object *mark = zot_new(w->context, &suif_mark_class);
    assert_true(pyg_has_property(linked, mark, "cheap"));
    assert_true(pyg_has_property(linked, mark, "quiet"));
    assert_false(pyg_has_property(linked, mark, "slow"));
    assert_true(pyg_has_property(linked, zot_new(w->context, &suif_store_class), "slow"));
}

WORLD_TEST(different_targets_are_refused)
{
    zot_object *inputs[] = {w->file_set, other_program(w, world_i386)};
    assert_null(suif_link(inputs, STY_COUNT(inputs)));
    assert_contains(capture_text(&w->heard), "target");
    capture_clear(&w->heard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guarantee_holds_only_if_every_input_gives_it),
        cmocka_unit_test(semantic_properties_of_all_inputs_are_kept),
        cmocka_unit_test(different_targets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
