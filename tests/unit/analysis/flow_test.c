/* What the flow of `f` says of its variable `x`, construct by construct.
 *
 * The accesses are spelt in order: W writes, M may write, and R reads, followed by the writes that
 * it sees, counted from 1, and by `e` for the value at entry. */
#include "inspect.h"

#include <passes/chains.h>
#include <passes/effects.h>
#include <sty/ion.h>
#include <zot/walk.h>

static const char *expected, *source;

static const char schema[] =
    "{dialect: extra, version: 1, requires: [suif], classes: [\n"
    " {name: guarded, extends: statement, fields: [{name: part, kind: own, class: cfo}]},\n"
    " {name: leave, extends: statement, fields: [{name: to, kind: ref, class: "
    "code_label_symbol}]},\n"
    " {name: watch, extends: statement, fields: [{name: what, kind: ref, class: symbol}]},\n"
    " {name: twist, extends: unary_arithmetic_instruction, properties: [no_side_effects]}]}";

static zot_object *variable_x(const zot_object *procedure)
{
    ZOT_EACH (symbol, procedure, &pyg_symbol_class)
        if (strcmp(pyg_sto_name(symbol), "x") == 0)
            return symbol;
    return NULL;
}

static unsigned rank_of_write(const suif_flow *flow, uint32_t write)
{
    unsigned rank = 0;
    for (uint32_t i = 0; i <= write; i++)
        rank += flow->accesses[i].variable == flow->accesses[write].variable &&
                flow->accesses[i].kind != SUIF_READ;
    return rank;
}

static void spell_accesses(const suif_flow *flow, uint32_t variable, sty_ion *out)
{
    suif_number_vector writes = {0};
    for (uint32_t i = 0; i < flow->access_count; i++) {
        const suif_access *access = &flow->accesses[i];
        assert_true(suif_access_at(flow, access->where, access->kind) <= i);
        if (access->variable != variable)
            continue;
        sty_print(out, " %c", "RWM"[access->kind]);
        if (access->kind != SUIF_READ)
            continue;
        bool sees_entry = suif_list_writes(flow, i, &writes);
        for (size_t k = 0; k < writes.count; k++)
            sty_print(out, "%u", rank_of_write(flow, writes.items[k]));
        sty_print(out, "%s", sees_entry ? "e" : "");
    }
    STY_RELEASE(&writes);
}

static void compare(sty_ion *found)
{
    const char *text = sty_ion_text(found);
    if (strcmp(text + (*text == ' '), expected) != 0)
        fail_msg("%s\ngives '%s', not '%s'", source, text, expected);
    sty_ion_release(found);
}

/* With no `x`, or one that is not tracked, the accesses are those of memory. */
static bool look_at_x(suif_run *run, zot_object *file_set)
{
    zot_object *f = procedure_named(file_set, "f"), *x = variable_x(f);
    const suif_flow *flow = suif_flow_of(run, f);
    sty_ion found = {0};
    if (flow->has_hidden_edges)
        sty_print(&found, " hidden");
    else if (x && suif_variable_number(flow, x) == SUIF_MEMORY)
        sty_print(&found, suif_is_address_taken(flow, x) ? " taken" : " untracked");
    else
        spell_accesses(flow, suif_variable_number(flow, x), &found);
    compare(&found);
    return true;
}

static void check_with(bool (*look)(suif_run *, zot_object *), const char *body, const char *answer)
{
    char *text =
        sty_format("int g(int), global, setjmp(void *); volatile int port; void drop(int *);"
                   "int again(void) __attribute__((returns_twice));"
                   "int f(int c, int *p) { %s }",
                   body);
    source = body;
    expected = answer;
    inspect("t.i", text, NULL, look);
    sty_free(text);
}

static void in_c(const char *body, const char *accesses)
{
    check_with(look_at_x, body, accesses);
}

static void in_sir(const char *body, const char *accesses)
{
    char *text = sty_format("file_set(symbols: { function unary([int], [int]) }, externals: { proc "
                            "f(definition: f#def): unary }) {"
                            " file(\"a.c\") {} in { procedure(f, [c], symbols: { param c: int; var "
                            "x: int; var y: int; label out }, body: %s) } }",
                            body);
    source = body;
    expected = accesses;
    inspect("t.sir", text, schema, look_at_x);
    sty_free(text);
}

TEST(statements_lead_where_they_do_in_c)
{
    in_c("int x; if (c) x = 1; return x;", "W R1e");
    in_c("int x = 0; if (c) x = 1; else x = 2; return x;", "W W W R23");
    in_c("int x = 0; while (x < c) x++; return x;", "W R12 R12 W R12");
    in_c("int x = 0; do { if (c) continue; x = 1; if (g(0)) break; x = 2; } while (x); return x;",
         "W W W R13 R123");
    in_c("for (int x = 0;; x += 2) if (c) return x;", "W R12 R12 W");
    in_c("int x = 0; switch (c) { case 1: x = 1; default: g(x); x = 2; break; case 2: x = 3; } "
         "return x;",
         "W W R12 W W R34");
    in_c("int x = 0; switch (c) { case 1: x = 1; } return x;", "W W R12");
    in_c("int x = 0; while (c) { switch (c) { case 1: x = 1; continue; } x = 2; } return x;",
         "W W W R123");
    in_c("int x = 0; goto in; x = 1; in: return x;", "W W R1");
    in_c("static void *t[] = {&&a}; int x = 0; goto *(c ? t[0] : &&b); x = 1; a: g(x); x = 2; b: "
         "return x;",
         "W W R1 W R13");
    in_c("int x = 0; asm goto(\"\" :::: out); x = 1; out: return x;", "W W R12");
}

TEST(operands_may_be_skipped_or_never_run)
{
    in_c("int x = 0; c && (x = 1); return x;", "W M R12");
    in_c("int x = 0; c ?: x++; return x;", "W R1 M R12");
    in_c("int x = 0; c && ({ x = 1; if (g(0)) goto out; x = 2; 0; }); g(x); x = 3; out: return x;",
         "W W W R13 W R24");
    in_c("int x = ({ if (c) return 0; 1; }); return x;", "W R1");
    in_c("int x = 0; typeof(x++) y = sizeof(x++) + __builtin_constant_p(x++); return x;", "W R1");
    in_c("int x; _Generic(x++, int: x, long: x++) = 1; __builtin_choose_expr(0, x++, x = 2); "
         "return x;",
         "W W R2");
}

TEST(parts_are_written_without_ending_the_whole)
{
    in_c("struct { int a, b; } x = {0}; x.a = 1; return x.b;", "W M R12");
    in_c("_Complex double x = 0; __real__ x += 1; return x;", "W R1 M R12");
    in_c("int __attribute__((vector_size(16))) x = {0}; x[c] = 1; return x[0];", "W M R12");
    in_c("struct s { int a; } *x = 0; x->a = 1; g(*&x->a);", "W R1 R1");
    in_c("int x = 0; asm(\"\" : \"+r\"(x) : \"r\"(x)); return x;", "W R1 R1 M R12");
}

TEST(bounds_run_at_their_declaration)
{
    in_c("int x = 1; x = 2; int a[x]; x = 3; typeof(a) b; return sizeof a;", "W W R2 W");
    in_c("int x = 1; typedef int row[x++]; row a, b; return x;", "W R1 W R2");
    in_c("int x = 1; return sizeof(int[x]);", "untracked");
    in_c("int x = 1; struct { int a[x]; } s; return sizeof s;", "untracked");
}

TEST(some_variables_are_not_tracked)
{
    in_c("int x; drop(&x);", "taken");
    in_c("struct { int a; } x; drop(&x.a);", "taken");
    in_c("int x[2]; return x[0];", "taken");
    in_c("int x __attribute__((cleanup(drop))) = 0;", "taken");
    in_c("int x = 0; asm(\"\" :: \"m\"(x));", "taken");
    in_c("struct { int a; } x; void inner(void) { drop(&x.a); }", "taken");
    in_c("int x; void inner(void) { x = 1; }", "untracked");
    in_c("static int x; return x;", "untracked");
    in_c("volatile int x; return x;", "untracked");
    in_c("struct { volatile int a; } x; return x.a;", "untracked");
    in_c("int x = 0;\n#pragma omp parallel private(x)\n;", "untracked");
    in_c("int x = 2;\n#pragma omp parallel num_threads(x++)\n;", "untracked");
    in_c("\n#pragma omp parallel num_threads(g(1))\n;", "Re M");
    in_c("int x __attribute__((unused)) = 0; return sizeof &x;", "W");
}

TEST(all_other_storage_is_memory)
{
    in_c("global = 1; return *p;", "M R1e");
    in_c("int *q = &p[1]; return port;", "Re M");
    in_c("p[c]++; g(0);", "Re M R1e M");
    in_c("{ int y __attribute__((cleanup(drop))); } return global;", "Re M R1e");
}

TEST(edges_may_be_hidden)
{
    in_c("return setjmp(p);", "hidden");
    in_c("return again();", "hidden");
    in_c("__label__ out; void inner(void) { goto out; } inner(); out: return 0;", "hidden");
    in_c("void inner(void) { here: goto here; }", "");
}

TEST(standard_suif_has_its_own_order)
{
    in_sir("{ eval(copy(1, destinations: [x]), copy(x, destinations: [y])); return(x) }",
           "Re W R1");
    in_sir("{ counted_for(x, 0, x, 1) { copy(x, destinations: [y]) }; return(x) }",
           "Re W R12 R12 R12 W R12");
    in_sir("cfg(start: a) {\n"
           "  jump_cfgn a(successor: b, body: instructions { copy(1, destinations: [x]) })\n"
           "  branch_cfgn b(c, b, z, body: instructions {\n"
           "    phi(x, x, predecessors: [a, b], destinations: [y]); copy(2, destinations: [x]) })\n"
           "  no_exit_cfgn z(body: instructions { return(y) }) }",
           "W R1 W R2");
}

TEST(the_worst_is_assumed_of_unknown_classes)
{
    in_sir("{ extra::twist(operand: x, destinations: [x]):int; return(x) }", "Re W R1");
    in_sir("{ copy(1, destinations: [x]); extra::guarded(part: { return(x) }); return(x) }",
           "W R1 R1");
    in_sir("{ extra::leave(to: out); copy(1, destinations: [x]); here(out); return(x) }", "W R1e");
    in_sir("{ extra::guarded(part: { copy(1, destinations: [x]) }); return(x) }", "untracked");
    in_sir("{ extra::watch(what: x); return(x) }", "untracked");
}

static bool spell_effects(suif_run *run, zot_object *file_set)
{
    (void)run;
    unsigned effects = suif_effects(file_set, pyg_procedure_body(procedure_named(file_set, "f")));
    static const char letters[] = "rwvcjto"; /* in the order of suif_effect */
    sty_ion found = {0};
    for (unsigned i = 0; letters[i]; i++)
        if (effects & 1U << i)
            sty_print(&found, "%c", letters[i]);
    compare(&found);
    return true;
}

TEST(effects_are_those_of_what_is_evaluated)
{
    check_with(spell_effects, "c / 2 + global + sizeof g(0);", "");
    check_with(spell_effects, "1 / c;", "t");
    check_with(spell_effects, "p[1];", "rt");
    check_with(spell_effects, "*p = 1;", "rwt");
    check_with(spell_effects, "c++;", "v");
    check_with(spell_effects, "g(0);", "rwct");
    check_with(spell_effects, "port;", "o");
    check_with(spell_effects, "return 0;", "j");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(statements_lead_where_they_do_in_c),
        test_in_folder(operands_may_be_skipped_or_never_run),
        test_in_folder(parts_are_written_without_ending_the_whole),
        test_in_folder(bounds_run_at_their_declaration),
        test_in_folder(some_variables_are_not_tracked),
        test_in_folder(all_other_storage_is_memory),
        test_in_folder(edges_may_be_hidden),
        test_in_folder(standard_suif_has_its_own_order),
        test_in_folder(the_worst_is_assumed_of_unknown_classes),
        test_in_folder(effects_are_those_of_what_is_evaluated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
