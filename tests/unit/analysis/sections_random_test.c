/* Sections and privacy of seeded random loop nests, against running the nests element by element.
 */
#include "inspect.h"

#include <passes/sections.h>
#include <sty/ion.h>

enum { NESTS = 250, SIDE = 24, MIDDLE = 10, MAX_NODES = 64, MAX_DEPTH = 3, MAX_N = 4 };

/* `constant + n * of_n + sum of counters[d] * of[d]`. */
typedef struct affine {
    int constant, of_n, of[MAX_DEPTH];
} affine;

typedef enum node_kind { READ, WRITE, CALL, CONTINUE, BREAK, IF, LOOP } node_kind;

typedef struct node {
    node_kind kind;
    affine a, b; /* subscripts, limits, or the sides of `a < b` */
    int step;
    struct node *body, *otherwise, *next;
} node;

typedef struct nest {
    node nodes[MAX_NODES];
    int count;
    uint64_t seed;
    node *body; /* of `for (i0 = 0; i0 < n; i0++)` */
} nest;

static nest nests[NESTS];
static int kills_checked, private_loops, shared_loops;

static int pick(nest *t, int limit)
{
    return (int)random_below(&t->seed, (uint64_t)limit);
}

static affine random_affine(nest *t, int depth, int constant)
{
    affine a = {.constant = constant + pick(t, 2)};
    int choice = pick(t, 8);
    if (choice < 3)
        a.of[depth - 1] = choice == 0 && constant ? -1 : 1;
    else if (choice == 3)
        a.of[pick(t, depth)] = 1;
    else if (choice == 4)
        a.of_n = 1;
    return a;
}

static node *random_list(nest *t, int depth, int room)
{
    static const node_kind kinds[] = {WRITE, WRITE, WRITE, WRITE, WRITE, READ, READ,
                                      CALL,  IF,    IF,    LOOP,  LOOP,  LOOP, LOOP};
    if (room == 0 || t->count == MAX_NODES)
        return NULL;
    node *x = &t->nodes[t->count++];
    x->kind = kinds[pick(t, t->count > 12 ? 8 : 14)];
    if (x->kind == LOOP && depth == MAX_DEPTH)
        x->kind = WRITE;
    if (depth > 1 && pick(t, 12) == 0)
        x->kind = pick(t, 2) ? CONTINUE : BREAK;
    int offset = x->kind >= IF ? 0 : MIDDLE;
    x->a = pick(t, 2) ? (affine){.constant = offset} : random_affine(t, depth, offset);
    x->b = random_affine(t, depth, offset);
    x->step = (int[]){1, 1, 1, -1, 2}[pick(t, 5)];
    if (x->kind >= IF)
        x->body = random_list(t, depth + (x->kind == LOOP), 1 + pick(t, 2));
    if (x->kind == IF)
        x->otherwise = random_list(t, depth, pick(t, 2));
    x->next = random_list(t, depth, room - 1);
    return x;
}

static void print_affine(sty_ion *out, const char *before, affine a)
{
    sty_print(out, "%s%d + %d * n", before, a.constant, a.of_n);
    for (int d = 0; d < MAX_DEPTH; d++)
        if (a.of[d])
            sty_print(out, " + %d * i%d", a.of[d], d);
}

static void print_list(sty_ion *out, const node *x, int depth)
{
    static const char *const texts[][3] = {
        [READ] = {"s += w[", "][", "];\n"},
        [WRITE] = {"w[", "][", "] = 1;\n"},
        [CALL] = {"fill(&w[", "][", "], n);\n"},
        [IF] = {"if (", " < ", ") {\n"},
    };
    for (; x; x = x->next) {
        if (x->kind == CONTINUE || x->kind == BREAK) {
            sty_put(out, x->kind == BREAK ? "break;\n" : "continue;\n");
        } else if (x->kind == LOOP) {
            sty_print(out, "for (int i%d", depth);
            print_affine(out, " = ", x->step < 0 ? x->b : x->a);
            sty_print(out, "; i%d", depth);
            print_affine(out, x->step < 0 ? " >= " : " <= ", x->step < 0 ? x->a : x->b);
            sty_print(out, "; i%d += %d) {\n", depth, x->step);
            print_list(out, x->body, depth + 1);
            sty_put(out, "}\n");
        } else {
            print_affine(out, texts[x->kind][0], x->a);
            print_affine(out, texts[x->kind][1], x->b);
            sty_put(out, texts[x->kind][2]);
        }
        if (x->kind == IF) {
            print_list(out, x->body, depth);
            sty_put(out, "} else {\n");
            print_list(out, x->otherwise, depth);
            sty_put(out, "}\n");
        }
    }
}

typedef struct trace {
    int n, counters[MAX_DEPTH];
    bool used[SIDE * SIDE], exposed[SIDE * SIDE];
    int writer[SIDE * SIDE]; /* the last iteration to write it, counted from 1 */
    bool has_flow, reads_first_value;
} trace;

static int value_of(const trace *t, affine a)
{
    int value = a.constant + a.of_n * t->n;
    for (int d = 0; d < MAX_DEPTH; d++)
        value += a.of[d] * t->counters[d];
    return value;
}

static void touch(trace *t, const node *x, int cell)
{
    for (int k = 0; k < (x->kind == CALL ? t->n : x->kind == WRITE); k++)
        t->writer[cell + k] = t->counters[0] + 1;
    if (x->kind != READ)
        return;
    t->used[cell] = true;
    t->exposed[cell] |= !t->writer[cell];
    t->reads_first_value |= !t->writer[cell];
    t->has_flow |= t->writer[cell] && t->writer[cell] != t->counters[0] + 1;
}

/* Gives the jump that ended the list, or READ. */
static node_kind run_list(trace *t, const node *x, int depth)
{
    for (; x; x = x->next) {
        int a = value_of(t, x->a);
        int b = value_of(t, x->b);
        node_kind end =
            x->kind == IF ? run_list(t, a < b ? x->body : x->otherwise, depth) : x->kind;
        if (end == CONTINUE || end == BREAK)
            return end;
        if (x->kind <= CALL)
            touch(t, x, a * SIDE + b);
        for (int i = x->step < 0 ? b : a; x->kind == LOOP && a <= i && i <= b; i += x->step) {
            t->counters[depth] = i;
            if (run_list(t, x->body, depth + 1) == BREAK)
                break;
        }
    }
    return READ;
}

typedef struct setting {
    suif_algebra *algebra;
    int n;
} setting;

static const suif_sym *give_n(void *data, const suif_sym *atom)
{
    const setting *s = data;
    assert_string_equal(suif_sym_atom(atom)->unknown->text, "n");
    return suif_sym_integer(s->algebra, s->n);
}

static int64_t evaluate(setting *s, const suif_sym *sym)
{
    int64_t value = 0;
    assert_true(suif_sym_is_integer(suif_sym_map(s->algebra, sym, give_n, s), &value));
    return value;
}

static void mark(setting *s, const suif_reference *r, uint32_t d, int64_t byte, bool *cells)
{
    if (d == r->dimension_count) {
        if (byte >= 0 && byte / 4 < (int64_t)SIDE * SIDE)
            cells[byte / 4] = true;
        return;
    }
    const suif_dimension *dimension = &r->dimensions[d];
    bool is_known = dimension->index && dimension->count;
    int64_t first = is_known ? evaluate(s, dimension->index) : 0;
    int64_t count = is_known ? evaluate(s, dimension->count) : (int64_t)4 * SIDE * SIDE;
    for (int64_t i = first; i < first + count; i++)
        mark(s, r, d + 1, byte + i * evaluate(s, dimension->stride), cells);
}

static void check_sections(const suif_part *loop, const trace *t)
{
    const suif_sections *sections = suif_sections_of(loop);
    const suif_section_list lists[] = {sections->used, sections->exposed, sections->defined,
                                       sections->killed};
    bool cells[4][SIDE * SIDE] = {0};
    setting s = {loop->model->algebra, t->n};
    for (int k = 0; k < 4; k++)
        for (uint32_t i = 0; i < lists[k].count; i++) {
            assert_non_null(lists[k].items[i].reference.variable);
            mark(&s, &lists[k].items[i].reference, 0, 0, cells[k]);
        }
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        if ((t->used[cell] && !cells[0][cell]) || (t->exposed[cell] && !cells[1][cell]) ||
            (t->writer[cell] && !cells[2][cell]) || (cells[3][cell] && !t->writer[cell]))
            fail_msg("%s is wrong at [%d][%d] for n = %d",
                     pyg_sto_name(pyg_definition_symbol(loop->model->procedure)), cell / SIDE,
                     cell % SIDE, t->n);
        kills_checked += cells[3][cell];
    }
}

static void check_nest(const nest *source, const suif_model *model)
{
    const suif_part *loop = NULL;
    const zot_object *array = NULL;
    for (uint32_t i = model->part_count; i-- > 0;) {
        const suif_part *part = model->parts[i];
        if (part->kind == SUIF_PART_LOOP)
            loop = part;
        if (part->kind == SUIF_PART_REFERENCE && part->reference.dimension_count > 0)
            array = part->reference.variable;
    }
    suif_privacy privacy = suif_privacy_of(loop, array);
    *(privacy.why_not ? &shared_loops : &private_loops) += 1;
    for (int n = 0; n <= MAX_N; n++) {
        trace t = {.n = n};
        for (t.counters[0] = 0; t.counters[0] < n; t.counters[0]++)
            run_list(&t, source->body, 1);
        check_sections(loop, &t);
        if (privacy.why_not)
            continue;
        assert_false(t.has_flow);
        assert_true(privacy.needs_first_value || !t.reads_first_value);
        /* The odd procedures go on to read the array. */
        for (int cell = 0; (source - nests) % 2 && cell < SIDE * SIDE; cell++)
            assert_true(!t.writer[cell] || (privacy.needs_last_value && t.writer[cell] == n));
    }
}

static bool check_all(suif_run *run, zot_object *file_set)
{
    suif_study *study = suif_study_new(run);
    zot_objects definitions = {0};
    pyg_collect_definitions(file_set, &definitions);
    assert_int_equal(definitions.count, NESTS + 1);
    for (int i = 0; i < NESTS; i++)
        check_nest(&nests[i], suif_model_of(study, definitions.items[i + 1]));
    STY_RELEASE(&definitions);
    suif_study_free(study);
    return true;
}

TEST(sections_and_privacy_agree_with_running_the_nests)
{
    sty_ion text = {0};
    sty_put(&text, "static void fill(int *p, int m) { for (int k = 0; k < m; k++) p[k] = 0; }\n");
    for (int i = 0; i < NESTS; i++) {
        nests[i].seed = (uint64_t)i * 7919 + 1;
        nests[i].body = random_list(&nests[i], 1, 2 + i % 3);
        sty_print(&text, "int f%d(int n, int x) { int s = 0, w[%d][%d];\n", i, SIDE, SIDE);
        sty_put(&text, "w[0][0] = 0; for (int i0 = 0; i0 < n; i0++) {\n");
        print_list(&text, nests[i].body, 1);
        sty_put(&text, i % 2 ? "} return s + w[x][n]; }\n" : "} return s; }\n");
    }
    inspect("t.i", sty_ion_text(&text), NULL, check_all);
    sty_ion_release(&text);
    assert_true(kills_checked > NESTS && private_loops > NESTS / 10 && shared_loops > NESTS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(sections_and_privacy_agree_with_running_the_nests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
