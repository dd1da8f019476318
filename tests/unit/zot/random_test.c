/* No stored form loses anything, with or without the dialect, and nor does a clone: seeded random
 * graphs, over random schemas with random hints and over the IR's own, keep every brick. */
#include "text.h"

#include <suif/program.h>
#include <zot/clone.h>
#include <zot/file.h>
#include <zot/flat.h>

enum { SCHEMAS = 200, PROGRAMS = 40, CLASSES = 7 };

#define ANY_OF(seed, list) ((list)[random_below(seed, STY_COUNT(list))])

static bool one_in(uint64_t *seed, uint64_t count)
{
    return random_below(seed, count) == 0;
}

/* Every class may use any of these, and inherits those that its parent has. Fields that a class
 * lacks make some hints senseless, which must do no harm. */
static const char *const fields[] = {
    "a, kind: own",
    "b, kind: own",
    "c, kind: own, optional: true",
    "l, kind: own, list: true",
    "m, kind: own, class: k1, list: true",
    "d, kind: own, optional: true, deferred: true",
    "r, kind: ref",
    "t, kind: ref, optional: true",
    "q, kind: ref, class: k1, optional: true",
    "refs, kind: ref, list: true",
    "name, kind: string, default: ''",
    "s, kind: string, optional: true",
    "in, kind: string, default: 'x', optional: true",
    "words, kind: string, list: true",
    "x, kind: bits, optional: true",
    "i, kind: integer, default: 1",
    "n, kind: natural",
    "numbers, kind: integer, list: true",
    "f, kind: boolean, default: true",
    "flags, kind: boolean, list: true",
    "e, kind: enum, values: [none, else, other], default: else",
};

static const char *const hints[] = {
    "a + b",
    "a * b when f",
    "a = b",
    "a - b when e = none",
    "a & b",
    "-a",
    "--a",
    "&a",
    "&r",
    "a++",
    "a~",
    "a ? b : c",
    "a(l)",
    "a[b]",
    "a[l]",
    "a . r; r in a | a.t",
    "a as r",
    "a as t",
    "{l}",
    "{m, l}",
    "=> l",
    "[l]",
    "bare r",
    "bare t k1",
    "number i",
    "number i s",
    "real s",
    "string s",
    "wrap a",
    "wrap l",
    "name name",
    "name name",
    "label '{r}*'",
    "scope",
    "type t",
    "through r",
    "label '{t}[{i}]{f?!}'",
    "notes l",
    "notes m",
    "t := a.t | r",
    "t := '{r}*' | 'x'",
    "t := r.t",
    "t := a.t == b.t | r",
    "t := ^.r | ^.t",
    "i := a.i",
    "q := a._",
    "form w(a, l) {c} else {m}",
    "+",
    "form w(r, s)",
    "form w {a} in {b}",
    "form w(t, name) {l}",
};

static char *random_schema(uint64_t *seed)
{
    sty_ion out = {0};
    uint32_t taken[CLASSES] = {0};
    sty_put(&out, "dialect: chance\nclasses:\n  - {name: k0}\n  - {name: k1, extends: k0}\n");
    for (unsigned k = 2; k < CLASSES; k++) {
        unsigned parent = (unsigned)random_below(seed, k);
        sty_print(&out, "  - name: k%u\n    extends: k%u\n    fields: [", k, parent);
        taken[k] = taken[parent];
        for (unsigned i = 0; i < STY_COUNT(fields); i++) {
            if ((taken[k] >> i & 1) || !one_in(seed, strstr(fields[i], "deferred") ? 12 : 3))
                continue;
            taken[k] |= 1U << i;
            sty_print(&out, "{name: %s}, ", fields[i]);
        }
        if (parent < 2 && one_in(seed, 2))
            sty_put(&out, "{name: file, kind: string, optional: true, position: true}, "
                          "{name: line, kind: natural, default: 0, position: true}, "
                          "{name: column, kind: natural, default: 0, position: true}");
        sty_put(&out, "]\n");
    }
    char *text = sty_copy_text(sty_ion_text(&out));
    sty_ion_release(&out);
    return text;
}

/* Behind the back of the schema loader, which refuses senseless hints. A file may hold any. */
static void give_random_hints(zot_context *context, uint64_t *seed)
{
    for (const zot_class *const *cls = zot_dialect_at(context, 0)->classes + 2; *cls; cls++) {
        sty_ion out = {0};
        for (uint64_t count = random_below(seed, 12); count > 0; count--)
            sty_print(&out, "%s;", ANY_OF(seed, hints));
        ((zot_class *)*cls)->syntax = sty_intern(zot_lexicon(context), sty_ion_text(&out));
        sty_ion_release(&out);
    }
}

typedef struct grower {
    zot_context *context;
    uint64_t *seed;
    STY_VECTOR(const zot_class *) classes;
    zot_objects objects;
    size_t budget;
} grower;

static unsigned count_needed_children(const zot_class *cls)
{
    unsigned count = 0;
    for (unsigned i = 0; i < cls->field_count; i++)
        count += cls->fields[i].kind == ZOT_OWN && !cls->fields[i].is_list &&
                 !cls->fields[i].is_optional;
    return count;
}

/* Once the budget is spent, it tends to be one that needs no children. */
static const zot_class *random_class(grower *g, const zot_class *wanted)
{
    const zot_class *best = NULL;
    for (unsigned tries = g->objects.count < g->budget ? 1 : 6; tries > 0;) {
        const zot_class *cls = g->classes.items[random_below(g->seed, g->classes.count)];
        if (wanted && !zot_class_extends(cls, wanted))
            continue;
        if (!best || count_needed_children(cls) < count_needed_children(best))
            best = cls;
        tries--;
    }
    return best;
}

static zot_brick random_scalar(grower *g, const zot_field *field)
{
    static const char *const strings[] = {"",     "x",   "x",  "int",      "add",          "if",
                                          "none", "x#2", "x*", "a b",      "0x1",          "7UL",
                                          "1.5",  "2e9", "1.", "é\"'\\\n", "\xff\xc0\x80", "k2"};
    static const char *const numbers[] = {
        "0", "1", "1", "-1", "7", "-9223372036854775808", "123456789012345678901234567890"};
    sty_lexicon *lexicon = zot_lexicon(g->context);
    zot_brick brick = {0};
    uint64_t limit = field->kind == ZOT_NATURAL ? 3 : field->kind == ZOT_BOOLEAN ? 2 : 0;
    if (field->kind == ZOT_INTEGER) {
        const char *number = ANY_OF(g->seed, numbers);
        assert_true(sty_int_parse(lexicon, number, strlen(number), 10, &brick.integer));
    } else if (field->kind > ZOT_INTEGER) {
        const char *string = ANY_OF(g->seed, strings);
        brick.string = sty_intern_bytes(lexicon, string, strlen(string) + one_in(g->seed, 20));
    } else {
        while (field->kind == ZOT_ENUM && field->values[limit])
            limit++;
        brick.integer = sty_int_small((int64_t)random_below(g->seed, limit));
    }
    return brick;
}

static uint64_t random_count(grower *g, const zot_field *field)
{
    if (field->kind >= ZOT_REF && !field->is_list && !field->is_optional)
        return 1;
    if (field->kind == ZOT_OWN && g->objects.count >= g->budget)
        return 0;
    if (!one_in(g->seed, field->kind == ZOT_OWN && strcmp(field->name, "annotes") != 0 ? 2 : 5))
        return 0;
    return field->is_list ? 1 + random_below(g->seed, 3) : 1;
}

static void put(zot_object *object, unsigned field, zot_brick brick)
{
    assert_true(zot_field_at(object, field)->is_list ? zot_append(object, field, brick)
                                                     : zot_set(object, field, 0, brick));
}

/* Owners are given once all references are in place, since those of immutable objects are fixed. */
typedef struct link {
    zot_object *owner, *child;
    unsigned field;
} link;

static zot_object *random_target(grower *g, const zot_field *field)
{
    size_t start = random_below(g->seed, one_in(g->seed, 2) ? g->objects.count : 8);
    for (size_t i = 0; i < g->objects.count; i++) {
        zot_object *target = g->objects.items[(start + i) % g->objects.count];
        if (!field->cls || zot_is(target, field->cls))
            return target;
    }
    return NULL;
}

/* False if a required reference has nothing to refer to. */
static bool fill_in(grower *g, zot_object *object)
{
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        for (uint64_t count = field->kind == ZOT_OWN ? 0 : random_count(g, field); count-- > 0;) {
            zot_brick brick = field->kind == ZOT_REF
                                  ? (zot_brick){.object = random_target(g, field)}
                                  : random_scalar(g, field);
            if (field->kind != ZOT_REF || brick.object)
                put(object, i, brick);
            else if (!field->is_list && !field->is_optional)
                return false;
        }
    }
    return true;
}

static zot_object *grow(grower *g, const zot_class *root_class)
{
    STY_VECTOR(link) links = {0};
    g->objects.count = 0;
    STY_PUSH(&g->objects, zot_new(g->context, root_class ? root_class : random_class(g, NULL)));
    for (size_t at = 0; at < g->objects.count; at++) {
        zot_object *owner = g->objects.items[at];
        for (unsigned i = 0; i < zot_field_count(owner); i++) {
            const zot_field *field = zot_field_at(owner, i);
            for (uint64_t count = field->kind == ZOT_OWN ? random_count(g, field) : 0;
                 count-- > 0;) {
                zot_object *child = zot_new(g->context, random_class(g, field->cls));
                STY_PUSH(&g->objects, child);
                STY_PUSH(&links, (link){owner, child, i});
            }
        }
    }
    bool ok = true;
    for (size_t i = 0; i < g->objects.count; i++)
        ok &= fill_in(g, g->objects.items[i]);
    while (links.count > 0) {
        link next = STY_POP(&links);
        put(next.owner, next.field, (zot_brick){.object = next.child});
    }
    STY_RELEASE(&links);
    return ok ? g->objects.items[0] : NULL;
}

static zot_object *random_graph(zot_context *context, uint64_t seed, const zot_class *root_class,
                                size_t budget)
{
    grower g = {.context = context, .seed = &seed, .budget = budget};
    const zot_dialect *dialect;
    for (size_t i = 0; (dialect = zot_dialect_at(context, i)); i++)
        for (const zot_class *const *cls = dialect->classes; *cls; cls++)
            if (!(*cls)->is_abstract)
                STY_PUSH(&g.classes, *cls);
    zot_object *root;
    do
        root = grow(&g, root_class);
    while (!root || g.objects.count < 10);
    STY_RELEASE(&g.classes);
    STY_RELEASE(&g.objects);
    return root;
}

static zot_object *through_flat(text_world *world, const zot_object *root, zot_flat_syntax syntax)
{
    sty_ion out = {0};
    assert_true(zot_write_flat(root, syntax, &out));
    write_text_file("flat", sty_ion_text(&out));
    sty_ion_release(&out);
    zot_object *copy = zot_read_flat(world->context, "flat", syntax);
    if (!copy)
        fail_msg("%s", capture_text(&world->heard));
    return copy;
}

static void assert_same(const zot_object *root, const zot_object *copy, const char *bricks)
{
    assert_prints(copy, ZOT_BRICKS, bricks);
    assert_true(zot_equal(root, copy));
}

/* Once its original is gone, a clone that shared anything with it would show that. */
static void check_clone(zot_object *original, const char *bricks)
{
    zot_object *clone = zot_clone(original, NULL);
    assert_non_null(clone);
    assert_same(original, clone, bricks);
    assert_true(zot_delete(original));
    assert_prints(clone, ZOT_BRICKS, bricks);
}

/* Each copy goes to the other context, and comes back in a different form. */
static void check_journeys(text_world *world, text_world *other, zot_object *root,
                           zot_flat_syntax syntax)
{
    char *bricks = printed(root, ZOT_BRICKS);
    zot_object *flat = through_flat(other, root, syntax), *stored = through_binary(other, root);
    assert_same(root, through_binary(world, flat), bricks);
    assert_same(root, through_binary(world, stored), bricks);
    assert_same(root, through_flat(world, stored, syntax), bricks);
    check_clone(stored, bricks);
    check_clone(root, bricks);
    sty_free(bricks);
}

/* `other` is a second context, which may lack the dialect. */
static void check_round_trip(text_world *world, text_world *other, zot_object *root)
{
    char *text = printed(root, ZOT_TEXT), *bricks = printed(root, ZOT_BRICKS);
    zot_object *copy = parse(world, text);
    assert_same(root, copy, bricks);
    assert_prints(copy, ZOT_TEXT, text);

    zot_object *stored = through_binary(other, root);
    assert_prints(stored, ZOT_TEXT, text);
    assert_prints(stored, ZOT_BRICKS, bricks);
    assert_true(zot_load_all(stored));
    assert_prints(stored, ZOT_TEXT, text);
    assert_prints(parse(other, text), ZOT_BRICKS, bricks);
    sty_free(text);
    sty_free(bricks);
}

TEST(random_schemas_read_back_with_or_without_their_dialect)
{
    for (uint64_t round = 1; round <= SCHEMAS; round++) {
        uint64_t seed = round;
        char *schema = random_schema(&seed);
        text_world world, bare;
        text_world_open(&world, schema);
        give_random_hints(world.context, &seed);
        text_world_open(&bare, NULL);
        zot_object *root = random_graph(world.context, seed, NULL, 60);
        check_round_trip(&world, &bare, root);
        check_journeys(&world, &bare, root, round % 4 ? ZOT_JSON : ZOT_YAML);
        text_world_close(&world);
        text_world_close(&bare);
        sty_free(schema);
    }
}

TEST(random_programs_read_back)
{
    for (uint64_t round = 1; round <= PROGRAMS; round++) {
        uint64_t seed = round;
        text_world world, other;
        text_world_open(&world, NULL);
        text_world_open(&other, NULL);
        assert_true(suif_register_ir(world.context) && suif_register_ir(other.context));
        zot_object *root = random_graph(world.context, seed, &pyg_statement_list_class, 300);
        check_round_trip(&world, &other, root);
        text_world_close(&world);
        text_world_close(&other);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(random_schemas_read_back_with_or_without_their_dialect),
        test_in_folder(random_programs_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
