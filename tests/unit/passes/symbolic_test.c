/* The algebra and its prover: known examples, and random ones that are checked by evaluation. */
#include "unit.h"

#include <passes/symbolic.h>
#include <stdlib.h>
#include <sty/memory.h>

static suif_algebra *algebra;
static const suif_sym *names[26];
static const char *cursor;

static int set_up(void **state __attribute__((unused)))
{
    algebra = suif_algebra_new();
    for (size_t i = 0; i < STY_COUNT(names); i++) {
        char text[] = {(char)('a' + i), 0};
        const suif_unknown *unknown = suif_add_unknown(algebra, &(suif_unknown){.text = text});
        names[i] = suif_sym_apply(algebra, unknown, NULL, 0);
    }
    return 0;
}

static int tear_down(void **state __attribute__((unused)))
{
    suif_algebra_free(algebra);
    return 0;
}

/* Binary operators, a character each: `_` floor, `v` minimum, `^` maximum, `{` at most, `#` not
 * equal. */
static const suif_sym *apply(char operation, const suif_sym *a, const suif_sym *b)
{
    static const char spellings[] = "  /%_v^  &|";
    const suif_sym *gap = suif_sym_subtract(algebra, b, a);
    switch (operation) {
    case '+': return suif_sym_add(algebra, a, b);
    case '-': return suif_sym_subtract(algebra, a, b);
    case '*': return suif_sym_multiply(algebra, a, b);
    case '{': return suif_sym_operate(algebra, SUIF_ATOM_NOT_NEGATIVE, gap, NULL);
    case '<': return suif_sym_not(algebra, apply('{', b, a));
    case '=': return suif_sym_operate(algebra, SUIF_ATOM_ZERO, gap, NULL);
    case '#': return suif_sym_not(algebra, apply('=', a, b));
    default:
        return suif_sym_operate(algebra, (suif_atom_kind)(strchr(spellings, operation) - spellings),
                                a, b);
    }
}

static const suif_sym *parse_level(size_t level)
{
    static const char *const levels[] = {"|", "&", "<{=#", "v^", "+-", "*/%_"};
    if (level < STY_COUNT(levels)) {
        const suif_sym *left = parse_level(level + 1);
        while (*cursor && strchr(levels[level], *cursor)) {
            char operation = *cursor++;
            left = apply(operation, left, parse_level(level + 1));
        }
        return left;
    }
    if (*cursor >= 'a' && *cursor <= 'z')
        return names[*cursor++ - 'a'];
    if (*cursor == '(') {
        cursor++;
        const suif_sym *inner = parse_level(0);
        assert_int_equal(*cursor++, ')');
        return inner;
    }
    return suif_sym_integer(algebra, strtoll(cursor, (char **)&cursor, 10));
}

static const suif_sym *parse(const char *text)
{
    cursor = text;
    const suif_sym *sym = parse_level(0);
    assert_string_equal(cursor, "");
    return sym;
}

static void assert_prints(const suif_sym *sym, const char *expected)
{
    sty_ion out = {0};
    suif_print_sym(sym, &out);
    assert_string_equal(sty_ion_text(&out), expected);
    sty_ion_release(&out);
}

static const suif_facts *given(const char *text)
{
    return suif_assume(algebra, NULL, parse(text));
}

static bool is_loop_index(void *data __attribute__((unused)), const suif_atom *atom)
{
    return atom == suif_sym_atom(names['i' - 'a']) || atom == suif_sym_atom(names['j' - 'a']);
}

TEST(simplifies_as_in_figure_3_of_the_cetus_paper)
{
    assert_prints(parse("1+2*a+4-a"), "a + 5");
    assert_prints(parse("a*(b+c)"), "a*b + a*c");
    assert_prints(parse("(a*2)/(8*c)"), "a / (4*c)");
    assert_ptr_equal(parse("1-a<b+2"), parse("0<1+a+b"));
    assert_prints(parse("1-a<b+2"), "a + b >= 0");
    assert_prints(parse("a&0&b"), "0");
}

TEST(keeps_one_normal_form)
{
    static const char *const cases[][2] = {
        {"(i*i+i)/2", "(i*i + i) / 2"},
        {"i*(i+1)*(i+2)%6", "0"},
        {"(i*i+1)/2", "(i*i + 1) / 2"},
        {"(4*i+j+5)_4", "i + floordiv(j + 1, 4) + 1"},
        {"2*i+1=4*j", "0"},
        {"i{j&j{i", "i == j"},
        {"(i#j)=0", "i == j"},
        {"n+1vn", "n"},
        {"0^n", "max(n, 0)"},
        {"n-i", "n - i"},
        {"0-i%3", "-(i % 3)"},
        {"i/0", "?"},
        {"9223372036854775807+1", "?"},
        {"4294967296*i*4294967296", "?"},
        {"-9223372036854775808/-1", "?"},
    };
    for (size_t i = 0; i < STY_COUNT(cases); i++)
        assert_prints(parse(cases[i][0]), cases[i][1]);
}

TEST(splits_and_sums)
{
    const suif_sym *slope, *rest, *i = parse("i");
    assert_true(suif_sym_split(algebra, parse("i*n+2*i+j"), i, &slope, &rest));
    assert_prints(slope, "n + 2");
    assert_prints(rest, "j");
    assert_false(suif_sym_split(algebra, parse("i*i"), i, &slope, &rest));
    assert_false(suif_sym_split(algebra, parse("i+i/2"), i, &slope, &rest));
    assert_prints(suif_sym_sum(algebra, i, i, parse("1"), parse("n")), "(n*n + n) / 2");
    assert_null(suif_sym_sum(algebra, parse("i/2"), i, parse("1"), parse("n")));
}

TEST(proves_what_loops_need)
{
    static const char *const cases[][2] = {
        {"0{j&j<n&0{l&l<n&0{i&i<k&k<n", "i*n+j<k*n+l"},
        {"0{j&j<n&0{l&l<n&0{a&a<m&0{b&b<m&i<k", "(i*m+a)*n+j<(k*m+b)*n+l"},
        {"0{j&j<m", "0{m-1-j&m-1-j{m-1"},
        {"j{i", "(i*i+i)/2+j<((i+1)*(i+1)+i+1)/2"},
        {"0{j&j{i&0{l&i<k", "(i*i+i)/2+j<(k*k+k)/2+l"},
        {"1", "-31{x%32&x%32{31"},
        {"0{x", "0{x%32&x%32{31"},
        {"1", "x/32*32+x%32=x"},
        {"1{n", "n^0=n"},
        {"0{x&0<n", "0{x%n&x%n<n&x/n{x"},
        {"0{i&i<n/2", "i<n-1-i"},
        {"i<nvm", "i<n&i<m"},
        {"a{x&b{x", "a^b{x"},
        {"1", "(avb)+(a^b)=a+b"},
        {"0{x&x#0", "1{x"},
        {"x<0|9<x", "x#5"},
        {"i<j&j<k&k<i", "0"},
        {"i=2*j&k=2*l+1", "i#k"},
        {"1", "0{x*x"},
        {"0{a&a{10&b=a-5&c=-5", "c{a+b"},
    };
    int failures = 0;
    for (size_t i = 0; i < STY_COUNT(cases); i++)
        if (!suif_proves(algebra, given(cases[i][0]), parse(cases[i][1]))) {
            print_error("not shown: %s from %s\n", cases[i][1], cases[i][0]);
            failures++;
        }
    assert_int_equal(failures, 0);
    assert_false(suif_proves(algebra, NULL, parse("0{x%32")));
    assert_false(suif_proves(algebra, given("0{j&j{n&0{l&i<k"), parse("i*n+j<k*n+l")));
    assert_false(suif_proves(algebra, given("x{4611686018427387904"), parse("4*x{0")));
}

TEST(finds_limits)
{
    static const char *const cases[][4] = {
        {"0{i&i<n&0{j&j<m", "i*m+j", "0", "m*n - 1"},
        {"0{i&i<n&0{j&j{i", "i-j", "0", "n - 1"},
        {"0{i&i<n&i<m", "i", "0", "min(m - 1, n - 1)"},
        {"0{i&i<n", "i/2", "0", "floordiv(n + 1, 2) - 1"},
        {"-3{i&i{5&-2{j&j{4", "i*j", "-12", "20"},
        {"0{i", "n-i", "?", "n"},
    };
    for (size_t i = 0; i < STY_COUNT(cases); i++) {
        suif_limits limits =
            suif_limits_of(algebra, given(cases[i][0]), parse(cases[i][1]), is_loop_index, NULL);
        assert_prints(limits.least, cases[i][2]);
        assert_prints(limits.most, cases[i][3]);
    }
    /* The example of range analysis in the Cetus paper, which misprints the upper limit as 5. */
    suif_limits sum = suif_limits_of(algebra, given("0{a&a{10&b=a-5"), parse("a+b"), NULL, NULL);
    assert_prints(sum.least, "-5");
    assert_prints(sum.most, "15");
}

/* Random expressions in i, j and k, with their values at each point of a small cube. */
enum { SIDE = 7, POINTS = SIDE * SIDE * SIDE, FIRST_NAME = 'i' - 'a' };

typedef struct sample {
    const suif_sym *sym;
    int64_t values[POINTS];
} sample;

static int64_t coordinate(int point, uint32_t axis)
{
    return (axis == 0 ? point : axis == 1 ? point / SIDE : point / SIDE / SIDE) % SIDE - SIDE / 2;
}

static int64_t compute(char operation, int64_t a, int64_t b)
{
    static const char operations[] = "+-*/%_v^{<=#&|";
    int64_t d = b ? b : 1;
    int64_t results[] = {
        a + b,         a - b,         a * b,  a / d, a % d,  a / d - (a % d && (a < 0) != (d < 0)),
        a < b ? a : b, a < b ? b : a, a <= b, a < b, a == b, a != b,
        a && b,        a || b};
    return results[strchr(operations, operation) - operations];
}

static int64_t evaluate(const suif_sym *sym, int point)
{
    int64_t sum = 0;
    for (uint32_t i = 0; i < sym->term_count; i++) {
        int64_t product = sym->terms[i].coefficient;
        for (uint32_t k = 0; k < sym->terms[i].degree; k++) {
            const suif_atom *atom = sym->terms[i].factors[k];
            if (atom->unknown) {
                product *= coordinate(point, atom->number - FIRST_NAME);
                continue;
            }
            int64_t b = evaluate(atom->operands[atom->operand_count - 1], point);
            int64_t a = atom->operand_count == 2 ? evaluate(atom->operands[0], point) : 0;
            product *= compute("  /%_v^{=&|"[atom->kind], a, b);
        }
        sum += product;
    }
    assert_true(sum % sym->denominator == 0);
    return sum / sym->denominator;
}

static void draw(uint64_t *seed, sample *out, int depth, const char *operations)
{
    if (!operations && (depth <= 0 || random_below(seed, 5) == 0)) {
        uint32_t axis = (uint32_t)random_below(seed, 5);
        int64_t constant = (int64_t)random_below(seed, 9) - 3;
        out->sym = axis < 3 ? names[FIRST_NAME + axis] : suif_sym_integer(algebra, constant);
        for (int point = 0; point < POINTS; point++)
            out->values[point] = axis < 3 ? coordinate(point, axis) : constant;
        return;
    }
    bool is_truth = operations != NULL;
    operations = is_truth ? operations : "++++----****//%%__vv^^{=#&|";
    char operation = operations[random_below(seed, strlen(operations))];
    const char *inner = is_truth && strchr("&|", operation) ? "{<=#" : NULL;
    sample right;
    draw(seed, out, depth - 1, inner);
    draw(seed, &right, depth - 1, inner);
    for (int point = 0; point < POINTS; point++)
        if (right.values[point] == 0 && strchr("/%_", operation))
            operation = '+';
    out->sym = apply(operation, out->sym, right.sym);
    for (int point = 0; point < POINTS; point++)
        out->values[point] = compute(operation, out->values[point], right.values[point]);
}

TEST(operations_agree_with_evaluation)
{
    uint64_t seed = 1;
    const suif_sym *i = parse("i"), *j = parse("j");
    for (int round = 0; round < 1500; round++) {
        sample drawn;
        draw(&seed, &drawn, 3, NULL);
        assert_non_null(drawn.sym);
        const suif_sym *merged = suif_sym_substitute(algebra, drawn.sym, i, j);
        const suif_sym *sum = suif_sym_sum(algebra, drawn.sym, i, parse("-3"), j), *slope, *rest;
        for (int point = 0; point < POINTS; point++) {
            int row = point - point % SIDE, diagonal = row + point / SIDE % SIDE;
            assert_int_equal(evaluate(drawn.sym, point), drawn.values[point]);
            assert_int_equal(evaluate(merged, point), drawn.values[diagonal]);
            int64_t total = 0;
            for (int k = row; k <= diagonal; k++)
                total += drawn.values[k];
            assert_true(!sum || evaluate(sum, point) == total);
        }
        if (suif_sym_split(algebra, drawn.sym, i, &slope, &rest))
            assert_ptr_equal(apply('+', apply('*', slope, i), rest), drawn.sym);
    }
}

TEST(proofs_and_limits_agree_with_evaluation)
{
    uint64_t seed = 2;
    int proved = 0, limited = 0;
    for (int round = 0; round < 2500; round++) {
        const suif_facts *facts = round % 2 ? given("-3{i&i{3&-3{j&j{3&-3{k&k{3") : NULL;
        bool is_excluded[POINTS] = {0};
        sample drawn, claim;
        for (int count = 0; count < 3; count++) {
            draw(&seed, &drawn, 1 + (int)random_below(&seed, 3), "{{{<<<=#&|");
            facts = suif_assume(algebra, facts, drawn.sym);
            for (int point = 0; point < POINTS; point++)
                is_excluded[point] |= !drawn.values[point];
        }
        draw(&seed, &claim, 3, "{{{<<<=#&|");
        draw(&seed, &drawn, 3, NULL);
        bool is_proved = suif_proves(algebra, facts, claim.sym), is_possible = false;
        suif_limits limits =
            suif_limits_of(algebra, facts, drawn.sym, round % 4 < 2 ? is_loop_index : NULL, NULL);
        assert_false(suif_sym_any(limits.least, is_loop_index, NULL));
        for (int point = 0; point < POINTS; point++) {
            if (is_excluded[point])
                continue;
            is_possible = true;
            assert_true(!is_proved || claim.values[point]);
            assert_true(!limits.least || evaluate(limits.least, point) <= drawn.values[point]);
            assert_true(!limits.most || evaluate(limits.most, point) >= drawn.values[point]);
        }
        proved += is_possible && is_proved && suif_sym_atom(claim.sym);
        limited += is_possible && limits.least && limits.least != limits.most;
    }
    assert_true(proved > 100 && limited > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simplifies_as_in_figure_3_of_the_cetus_paper),
        cmocka_unit_test(keeps_one_normal_form),
        cmocka_unit_test(splits_and_sums),
        cmocka_unit_test(proves_what_loops_need),
        cmocka_unit_test(finds_limits),
        cmocka_unit_test(operations_agree_with_evaluation),
        cmocka_unit_test(proofs_and_limits_agree_with_evaluation),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
