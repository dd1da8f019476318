/* Interning, questions about types, and C's rules for them. */
#include <suif/c_types.h>
#include <zot/clone.h>
#include <zot/file.h>
#include <zot/verify.h>

#include "world.h"

#define POINTER(type) suif_pointer_to(w->file_set, type)
#define ARRAY(type, count) suif_array_of(w->file_set, type, count)
#define CONST(type) suif_qualify(w->file_set, type, SUIF_CONST)
#define COMMON(a, b) suif_c_common_type(w->file_set, a, b)
#define EXTENDED(name) suif_c_extended_float(w->file_set, name)

static zot_object *taking(world *w, zot_object *argument)
{
    return suif_procedure_of(w->file_set, C_TYPE(INT), &argument, 1, false);
}

static zot_object *unprototyped(world *w)
{
    zot_object *type = suif_new_basic_procedure_type(w->context);
    pyg_procedure_type_append_results(type, C_TYPE(INT));
    suif_basic_procedure_type_set_arguments_known(type, false);
    return suif_intern_type(w->file_set, type);
}

WORLD_TEST(equal_types_are_one_object)
{
    zot_object *number = C_TYPE(INT), *pointer = POINTER(number);
    assert_ptr_equal(suif_intern_type(w->file_set, suif_new_pointer_type(w->context, number)),
                     pointer);
    assert_ptr_equal(ARRAY(pointer, 3), ARRAY(pointer, 3));
    assert_ptr_not_equal(ARRAY(pointer, 3), ARRAY(pointer, 4));
    assert_ptr_equal(taking(w, pointer), taking(w, pointer));
    assert_ptr_equal(suif_qualify(w->file_set, CONST(number), SUIF_VOLATILE),
                     suif_qualify(w->file_set, number, SUIF_CONST | SUIF_VOLATILE));
    assert_ptr_equal(suif_integer_of(w->file_set, 16, false), C_TYPE(UNSIGNED_SHORT));
    assert_int_equal(suif_type_size(suif_integer_of(w->file_set, 24, true)), 32);
    assert_true(zot_delete(ARRAY(pointer, 4)));
    assert_int_equal(suif_type_size(ARRAY(pointer, 4)), 256);
    assert_true(zot_verify(w->file_set));
}

WORLD_TEST(interning_survives_a_file)
{
    POINTER(CONST(C_TYPE(CHAR)));
    sty_ion bytes = {0};
    assert_true(zot_write_to(w->file_set, &bytes));
    w->file_set = zot_read_bytes(w->context, "memory", bytes.bytes, bytes.size);
    sty_ion_release(&bytes);
    size_t count = pyg_table_types_count(pyg_file_set_symbols(w->file_set));
    assert_non_null(POINTER(CONST(C_TYPE(CHAR))));
    assert_int_equal(pyg_table_types_count(pyg_file_set_symbols(w->file_set)), count);
}

WORLD_TEST(types_of_local_parts_are_local)
{
    zot_object *procedure = world_procedure(w, "f"), *inner = pyg_new_table(w->context);
    zot_object *outer_name = world_typedef(procedure, "A", C_TYPE(INT));
    zot_object *inner_name = world_typedef(inner, "B", C_TYPE(INT));
    assert_ptr_equal(zot_owner(POINTER(CONST(outer_name))), pyg_procedure_symbols(procedure));
    zot_object *both = suif_procedure_of(w->file_set, inner_name, &outer_name, 1, false);
    assert_ptr_equal(zot_owner(both), inner);
    world_append(procedure, suif_new_scope(w->context, inner, pyg_new_statement_list(w->context)));
    assert_ptr_equal(suif_procedure_of(w->file_set, inner_name, &outer_name, 1, false), both);
    assert_ptr_equal(zot_owner(suif_procedure_of(w->file_set, outer_name, &inner_name, 1, false)),
                     inner);
    assert_ptr_equal(zot_owner(POINTER(world_typedef(w->file, "C", C_TYPE(INT)))),
                     pyg_file_set_symbols(w->file_set));
}

WORLD_TEST(questions_look_through_names)
{
    zot_object *plain = world_typedef(w->file, "T", C_TYPE(INT));
    zot_object *fixed = world_typedef(w->file, "K", CONST(plain));
    assert_ptr_equal(suif_bare_type(fixed), C_TYPE(INT));
    assert_ptr_equal(suif_unqualified(fixed), plain);
    assert_int_equal(suif_qualifiers(ARRAY(fixed, 2)), SUIF_CONST);
    assert_true(suif_same_type(CONST(ARRAY(plain, 2)), ARRAY(fixed, 2)));
    assert_true(suif_same_type(taking(w, plain), taking(w, C_TYPE(INT))));
    assert_false(suif_same_type(POINTER(fixed), POINTER(plain)));
    assert_false(suif_same_type(C_TYPE(CHAR), C_TYPE(SIGNED_CHAR)));
    assert_false(suif_same_type(C_TYPE(LONG), C_TYPE(LONG_LONG)));
    assert_true(suif_type_is_signed(fixed) && suif_type_is_scalar(POINTER(fixed)));
    assert_false(suif_type_is_complete(ARRAY(plain, -1)) || suif_type_is_complete(C_TYPE(VOID)));
}

WORLD_TEST(variable_sizes_stay_open)
{
    zot_object *procedure = world_procedure(w, "f");
    zot_object *array = suif_new_array_type(w->context, C_TYPE(INT));
    suif_array_type_set_count_expression(array,
                                         suif_make_read(pyg_procedure_parameters_at(procedure, 0)));
    assert_true(suif_lay_out(w->file_set, array));
    pyg_enter(pyg_table_at(procedure), array);
    zot_object *group = world_group(w, "s");
    world_field(group, "c", C_TYPE(CHAR), -1);
    zot_object *middle = world_field(group, "a", array, -1),
               *last = world_field(group, "z", C_TYPE(LONG), -1);
    assert_true(suif_lay_out(w->file_set, group));
    assert_int_equal(suif_field_bit_offset(middle), 32);
    assert_int_equal(suif_field_bit_offset(last), -1);
    assert_int_equal(suif_type_size(group), -1);
    assert_int_equal(suif_type_alignment(group), 64);
    assert_true(suif_type_has_variable_size(ARRAY(group, 2)));
    assert_false(suif_type_has_variable_size(POINTER(array)));
    assert_true(suif_type_is_variably_modified(POINTER(array)));
}

WORLD_TEST(huge_types_are_refused)
{
    zot_object *array = suif_new_array_type(w->context, C_TYPE(LONG));
    suif_array_type_set_count(array, INT64_MAX / 16);
    assert_false(suif_lay_out(w->file_set, array));
    zot_object *group = world_group(w, "s"), *half = ARRAY(C_TYPE(CHAR), INT64_MAX / 12);
    world_field(group, "a", half, -1);
    world_field(group, "b", half, -1);
    assert_false(suif_lay_out(w->file_set, group));
}

TEST(targets_differ)
{
    static const struct {
        const char *const *macros;
        int64_t list, long_double, size, padded;
        bool char_is_signed;
    } targets[] = {{world_x86_64, 192, 128, 64, 32, true},
                   {world_i386, 32, 96, 32, 32, true},
                   {world_aarch64, 256, 128, 64, 64, false}};
    for (size_t i = 0; i < STY_COUNT(targets); i++) {
        world here, *w = &here;
        world_start(w, targets[i].macros);
        assert_int_equal(suif_type_size(C_TYPE(VA_LIST)), targets[i].list);
        assert_int_equal(suif_type_size(C_TYPE(LONG_DOUBLE)), targets[i].long_double);
        assert_int_equal(suif_type_size(C_TYPE(SIZE)), targets[i].size);
        assert_int_equal(suif_type_is_signed(C_TYPE(CHAR)), targets[i].char_is_signed);
        zot_object *group = world_group(w, "s");
        world_field(group, "c", C_TYPE(CHAR), -1);
        world_field(group, "", C_TYPE(LONG_LONG), 20);
        suif_lay_out(w->file_set, group);
        assert_int_equal(suif_type_size(group), targets[i].padded);
        assert_true(zot_verify(w->file_set));
        world_stop(w);
    }
}

WORLD_TEST(compatible_types_compose)
{
    zot_object *open = POINTER(ARRAY(C_TYPE(INT), -1)), *three = POINTER(ARRAY(C_TYPE(INT), 3));
    assert_true(suif_c_compatible(open, three));
    assert_false(suif_c_compatible(POINTER(ARRAY(C_TYPE(INT), 4)), three));
    assert_false(suif_c_compatible(CONST(open), open));
    assert_true(suif_c_compatible(taking(w, CONST(open)), taking(w, three)));
    assert_true(suif_c_compatible(unprototyped(w), taking(w, C_TYPE(DOUBLE))));
    assert_false(suif_c_compatible(unprototyped(w), taking(w, C_TYPE(FLOAT))));
    assert_false(suif_c_compatible(taking(w, C_TYPE(SHORT)), unprototyped(w)));
    assert_ptr_equal(suif_c_composite(w->file_set, open, three), three);
    assert_ptr_equal(suif_c_composite(w->file_set, unprototyped(w), taking(w, open)),
                     taking(w, open));
    assert_ptr_equal(
        suif_c_composite(w->file_set,
                         POINTER(suif_procedure_of(w->file_set, open, &three, 1, false)),
                         POINTER(suif_procedure_of(w->file_set, three, &open, 1, false))),
        POINTER(suif_procedure_of(w->file_set, three, &three, 1, false)));

    zot_object *enumeration = suif_new_enumerated_type(w->context, false);
    suif_enumerated_type_set_underlying(enumeration, C_TYPE(UNSIGNED));
    assert_true(suif_c_compatible(C_TYPE(UNSIGNED), enumeration));
    assert_false(suif_c_compatible(enumeration, C_TYPE(INT)));
    assert_false(suif_c_compatible(enumeration, zot_clone(enumeration, NULL)));
    assert_ptr_equal(suif_c_promote(w->file_set, enumeration), C_TYPE(UNSIGNED));
}

static zot_object *promoted_field(world *w, zot_object *type, int64_t width)
{
    zot_object *group = world_group(w, "s"), *field = world_field(group, "f", type, width);
    zot_object *base = suif_make_read(suif_add_global(w->file, "v", group, false));
    return suif_c_promote_operand(w->file_set, suif_c_new_member(w->context, type, base, field));
}

WORLD_TEST(arithmetic_types_convert_as_in_c)
{
    zot_object *size = world_typedef(w->file, "size_t", C_TYPE(SIZE));
    assert_ptr_equal(suif_c_promote(w->file_set, CONST(C_TYPE(UNSIGNED_SHORT))), C_TYPE(INT));
    assert_ptr_equal(suif_c_promote(w->file_set, CONST(size)), size);
    assert_ptr_equal(promoted_field(w, C_TYPE(UNSIGNED), 31), C_TYPE(INT));
    assert_ptr_equal(promoted_field(w, C_TYPE(UNSIGNED_LONG), 32), C_TYPE(UNSIGNED));
    assert_int_equal(pyg_data_type_bit_size(promoted_field(w, C_TYPE(UNSIGNED_LONG), 40)), 40);
    assert_ptr_equal(COMMON(size, size), size);
    assert_ptr_equal(COMMON(C_TYPE(UNSIGNED), C_TYPE(LONG)), C_TYPE(LONG));
    assert_ptr_equal(COMMON(C_TYPE(LONG_LONG), size), C_TYPE(UNSIGNED_LONG_LONG));
    assert_ptr_equal(COMMON(C_TYPE(INT128), C_TYPE(FLOAT)), C_TYPE(FLOAT));
    assert_ptr_equal(COMMON(suif_complex_of(w->file_set, C_TYPE(FLOAT)), C_TYPE(DOUBLE)),
                     suif_complex_of(w->file_set, C_TYPE(DOUBLE)));
    assert_ptr_equal(COMMON(C_TYPE(DOUBLE), EXTENDED("_Float64")), EXTENDED("_Float64"));
    assert_ptr_equal(COMMON(EXTENDED("_Float32x"), C_TYPE(DOUBLE)), C_TYPE(DOUBLE));
    assert_null(COMMON(EXTENDED("_Decimal64"), C_TYPE(DOUBLE)));
    assert_true(suif_same_type(EXTENDED("__float128"), EXTENDED("_Float128")));
    assert_null(EXTENDED("_Float7"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_types_are_one_object),
        cmocka_unit_test(interning_survives_a_file),
        cmocka_unit_test(types_of_local_parts_are_local),
        cmocka_unit_test(questions_look_through_names),
        cmocka_unit_test(variable_sizes_stay_open),
        cmocka_unit_test(huge_types_are_refused),
        cmocka_unit_test(targets_differ),
        cmocka_unit_test(compatible_types_compose),
        cmocka_unit_test(arithmetic_types_convert_as_in_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
