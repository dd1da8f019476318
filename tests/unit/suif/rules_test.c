/* What the builders make is sound, each fault is reported, and cloning renews labels. */
#include <suif/fortran.h>
#include <zot/clone.h>
#include <zot/verify.h>
#include <zot/walk.h>

#include "world.h"

#define NUMBER(type, value) suif_make_integer(C_TYPE(type), value)
#define BINARY(name, left, right) suif_make_binary(w->file_set, &suif_##name##_class, left, right)

static void expect_fault(world *w, const char *message)
{
    assert_false(zot_verify(w->file_set));
    assert_contains(capture_text(&w->heard), message);
    capture_clear(&w->heard);
}

static void expect_bad_code(world *w, zot_object *procedure, zot_object *code, const char *message)
{
    zot_object *statement = world_append(procedure, code);
    expect_fault(w, message);
    zot_discard(statement);
    assert_true(zot_verify(w->file_set));
}

static zot_object *add_label(zot_object *procedure, const char *name)
{
    zot_object *label = pyg_new_label(zot_context_of(procedure), NULL);
    pyg_sto_set_name(label, name);
    return pyg_enter(pyg_table_at(procedure), label);
}

WORLD_TEST(built_programs_verify)
{
    zot_object *f = world_procedure(w, "f"), *n = pyg_procedure_parameters_at(f, 0);
    zot_object *sum = suif_add_global(w->file, "sum", C_TYPE(DOUBLE), false);
    zot_object *i = suif_add_local(f, "i", C_TYPE(LONG)), *first = C_TYPE(LONG);
    zot_object *show = suif_add_declaration(w->file_set, "show",
                                            suif_procedure_of(w->file_set, NULL, &first, 1, true));
    zot_object *arguments[] = {NUMBER(CHAR, 1), suif_make_real(C_TYPE(FLOAT), "1.5"),
                               NUMBER(CHAR, 2)};
    zot_object *call = suif_make_call(w->file_set, show, arguments, 3);
    world_append(f, suif_make_for(i, NUMBER(INT, 0), suif_make_read(n),
                                  suif_make_assign(
                                      sum, BINARY(add, suif_make_read(sum), suif_make_read(i)))));
    world_append(f, suif_make_while(suif_make_read(n), suif_make_assign(n, NUMBER(LONG, 0))));
    world_append(f, suif_make_if(BINARY(less, suif_make_read(n), suif_make_read(sum)),
                                 suif_make_eval(call), NULL));
    world_append(f, suif_make_return(f, suif_make_read(sum)));
    assert_true(zot_verify(w->file_set));
    assert_ptr_equal(pyg_instruction_type(suif_call_arguments_at(call, 1)), C_TYPE(DOUBLE));
    assert_ptr_equal(pyg_instruction_type(suif_call_arguments_at(call, 2)), C_TYPE(INT));
    assert_null(world_procedure(w, "f"));
    assert_contains(capture_text(&w->heard), "'f' is defined already");
    capture_clear(&w->heard);
}

WORLD_TEST(operands_must_fit)
{
    zot_context *context = w->context;
    zot_object *f = world_procedure(w, "f"), *type = C_TYPE(INT), *group = world_group(w, "s");
    zot_object *whole = suif_add_local(f, "whole", group);
    zot_object *other = world_field(world_group(w, "t"), "x", type, -1);
    expect_bad_code(w, f, suif_new_add(context, type, NUMBER(INT, 1), NUMBER(UNSIGNED, 1)),
                    "add has an operand of the wrong type");
    expect_bad_code(w, f, suif_new_less(context, type, NUMBER(INT, 1), NUMBER(LONG, 1)),
                    "compares values of different types");
    expect_bad_code(w, f, suif_new_constant(context, NULL), "has no type");
    expect_bad_code(w, f, suif_new_load(context, type, NUMBER(INT, 1)), "wrong type");
    expect_bad_code(w, f, suif_make_call(w->file_set, pyg_definition_symbol(f), NULL, 0),
                    "wrong number of arguments");
    expect_bad_code(w, f, suif_make_if(suif_make_read(whole), suif_new_eval(context), NULL),
                    "needs a scalar condition");
    expect_bad_code(w, f, suif_c_new_assign(context, type, NUMBER(INT, 1), NUMBER(INT, 1)),
                    "needs an lvalue");
    expect_bad_code(w, f, suif_c_new_member(context, type, suif_make_read(whole), other),
                    "names a field that its base lacks");
    zot_object *phi = suif_new_phi(context, type);
    suif_phi_append_values(phi, NUMBER(INT, 1));
    expect_bad_code(w, f, phi, "parallel lists");
}

WORLD_TEST(control_stays_in_its_procedure)
{
    zot_context *context = w->context;
    zot_object *f = world_procedure(w, "f"), *g = world_procedure(w, "g"),
               *label = add_label(g, "out");
    world_append(g, suif_new_jump(context, NULL, label));
    world_append(g, suif_new_label_location(context, NULL, label));
    world_append(f, suif_make_while(NUMBER(INT, 1), suif_c_new_break(context)));
    expect_bad_code(w, f, suif_new_jump(context, NULL, label), "no enclosing procedure places");
    expect_bad_code(w, g, suif_new_label_location(context, NULL, label), "'out' is placed twice");
    expect_bad_code(w, f, suif_c_new_break(context), "is not in a loop or switch");
    expect_bad_code(w, f, suif_c_new_case(context), "is not in a switch");
    expect_bad_code(w, f, suif_make_read(pyg_procedure_parameters_at(g, 0)), "local of another");
    zot_object *result = suif_new_return(context, NULL);
    suif_return_append_values(result, NUMBER(LONG, 1));
    expect_bad_code(w, f, result, "has a value of the wrong type");
}

WORLD_TEST(types_have_no_cycles)
{
    zot_object *name = world_typedef(w->file, "T", C_TYPE(INT)), *f = world_procedure(w, "f");
    world_append(f, BINARY(add, suif_make_integer(name, 1), NUMBER(INT, 1)));
    zot_object *loops[] = {
        name, suif_qualify(w->file_set, name, SUIF_CONST), suif_pointer_to(w->file_set, name),
        suif_pointer_to(w->file_set, suif_procedure_of(w->file_set, NULL, &name, 1, false))};
    for (size_t i = 0; i < STY_COUNT(loops); i++) {
        suif_named_type_set_base(name, loops[i]);
        expect_fault(w, "is made from itself");
    }
    suif_named_type_set_base(name, C_TYPE(INT));
    zot_object *outer = world_group(w, "outer"), *inner = world_group(w, "inner");
    world_field(outer, "next", suif_pointer_to(w->file_set, outer), -1);
    world_field(outer, "parts", suif_array_of(w->file_set, inner, 2), -1);
    assert_true(zot_verify(w->file_set));
    world_field(inner, "whole", outer, -1);
    expect_fault(w, "'outer' contains itself");
}

WORLD_TEST(symbols_and_blocks_are_whole)
{
    zot_object *f = world_procedure(w, "f"), *group = world_group(w, "s");
    zot_object *stray = suif_add_local(group, "x", C_TYPE(INT));
    expect_fault(w, "'x' is in a group but is no field");
    zot_discard(stray);
    stray = world_field(group, "wide", C_TYPE(CHAR), 9);
    expect_fault(w, "'wide' has a width that its type cannot hold");
    zot_discard(stray);
    pyg_enter(pyg_table_at(w->file), zot_detach(pyg_procedure_parameters_at(f, 0)));
    expect_fault(w, "has a parameter that is not in its table");
    pyg_procedure_symbol_set_definition(pyg_definition_symbol(f), NULL);
    expect_fault(w, "'f' is not the definition of its symbol");
    zot_remove(pyg_find_information(w->file_set, &suif_c_information_class),
               SUIF_C_INFORMATION_TYPES_FIELD, 0);
    expect_fault(w, "lacks some of C's types");
}

WORLD_TEST(a_program_describes_its_target)
{
    zot_discard(pyg_find_information(w->file_set, &suif_c_information_class));
    expect_fault(w, "needs a c_information_block");
}

WORLD_TEST(graphs_are_closed)
{
    zot_object *f = world_procedure(w, "f"), *graph = pyg_new_cfg(w->context);
    zot_object *node = suif_new_jump_cfgn(w->context, pyg_new_instruction_list(w->context));
    pyg_cfg_append_nodes(graph, node);
    pyg_procedure_set_body(f, graph);
    expect_fault(w, "lacks a successor");
    pyg_cfg_set_exit(graph, node);
    expect_fault(w, "does not start at one of its nodes");
    pyg_cfg_set_start(graph, node);
    assert_true(zot_verify(w->file_set));
}

WORLD_TEST(cloned_code_gets_its_own_labels)
{
    zot_object *f = world_procedure(w, "f"), *again = add_label(f, "again"),
               *done = add_label(f, "done");
    zot_object *body = pyg_new_instruction_list(w->context);
    pyg_instruction_list_append_instructions(body,
                                             suif_new_label_location(w->context, NULL, again));
    pyg_instruction_list_append_instructions(body, suif_new_jump(w->context, NULL, done));
    zot_object *loop = world_append(f, suif_make_while(NUMBER(INT, 1), body));
    suif_loop_set_break_label(loop, done);

    zot_object *copy = world_append(f, zot_clone(loop, NULL));
    assert_string_equal(pyg_sto_name(suif_loop_break_label(copy)), "done1");
    assert_ptr_equal(suif_jump_target(zot_walk_first(copy, &suif_jump_class)),
                     suif_loop_break_label(copy));
    assert_true(zot_verify(w->file_set));
    assert_ptr_equal(suif_jump_target(zot_walk_first(zot_clone(body, NULL), &suif_jump_class)),
                     done);

    sty_map chosen = {0};
    zot_object *mine = add_label(f, "mine");
    sty_map_put(&chosen, done, mine);
    assert_ptr_equal(suif_loop_break_label(zot_clone(loop, &chosen)), mine);
    sty_map_release(&chosen);

    size_t count = pyg_table_symbols_count(pyg_table_at(f));
    assert_int_equal(pyg_table_symbols_count(pyg_table_at(zot_clone(f, NULL))), count);
    assert_int_equal(pyg_table_symbols_count(pyg_table_at(f)), count);
}

WORLD_TEST(a_cloned_do_has_its_own_terminal_and_format)
{
    zot_object *f = world_procedure(w, "f"), *last = add_label(f, "10"), *form = add_label(f, "20");
    zot_object *body = pyg_new_statement_list(w->context);
    pyg_statement_list_append_statements(body, suif_f_new_format(w->context, form));
    pyg_statement_list_append_statements(
        body, suif_make_eval(suif_new_label_location(w->context, NULL, last)));
    zot_object *loop = world_append(f, suif_f_new_while(w->context, body, NUMBER(INT, 1)));
    suif_f_while_set_terminal(loop, last);

    zot_object *copy = world_append(f, zot_clone(loop, NULL));
    assert_ptr_equal(suif_f_while_terminal(copy),
                     suif_label_location_label(zot_walk_first(copy, &suif_label_location_class)));
    assert_ptr_not_equal(suif_f_while_terminal(copy), last);
    assert_ptr_not_equal(suif_f_format_label(zot_walk_first(copy, &suif_f_format_class)), form);
    assert_true(zot_verify(w->file_set));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_programs_verify),
        cmocka_unit_test(operands_must_fit),
        cmocka_unit_test(control_stays_in_its_procedure),
        cmocka_unit_test(types_have_no_cycles),
        cmocka_unit_test(symbols_and_blocks_are_whole),
        cmocka_unit_test(a_program_describes_its_target),
        cmocka_unit_test(graphs_are_closed),
        cmocka_unit_test(cloned_code_gets_its_own_labels),
        cmocka_unit_test(a_cloned_do_has_its_own_terminal_and_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
