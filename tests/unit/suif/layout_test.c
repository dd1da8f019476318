/* Random groups are laid out here and written as C, with assertions that the C compiler checks. */
#include <sty/process.h>

#include "folder.h"
#include "world.h"

enum { GROUP_COUNT = 1500, MOST_FIELDS = 7 };

typedef struct generator {
    world world;
    uint64_t seed;
    zot_objects integers, types; /* each has its name in C for a name */
    sty_ion source, bit_checks;
} generator;

static unsigned pick(generator *g, size_t limit)
{
    return (unsigned)random_below(&g->seed, limit);
}

static zot_object *declare(generator *g, zot_object *type, const char *before, const char *after)
{
    char *name = sty_format("t%zu", g->types.count);
    sty_print(&g->source, "typedef %s %s %s;\n", before, name, after);
    STY_PUSH(&g->types, world_typedef(g->world.file, name, type));
    sty_free(name);
    return STY_LAST(&g->types);
}

static void declare_basics(generator *g, world *w)
{
    bool is_wide = suif_type_size(C_TYPE(SIZE)) == 64;
    for (int name = SUIF_TYPE_BOOL; name <= SUIF_TYPE_VA_LIST; name++) {
        zot_object *type = suif_c_type(w->file_set, (suif_c_type_name)name);
        if (!is_wide && (name == SUIF_TYPE_INT128 || name == SUIF_TYPE_UNSIGNED_INT128))
            continue;
        STY_PUSH(&g->types, type);
        if (suif_type_is_integral(type))
            STY_PUSH(&g->integers, type);
    }
    zot_object *vector = suif_c_new_vector_type(w->context, C_TYPE(FLOAT), 4);
    zot_object *pair =
        declare(g, suif_complex_of(w->file_set, C_TYPE(FLOAT)), "_Complex float", "");
    zot_object *atomic =
        declare(g, suif_qualify(w->file_set, pair, SUIF_ATOMIC), "_Atomic _Complex float", "");
    declare(g, suif_array_of(w->file_set, suif_named_type_base(atomic), 2),
            "_Atomic _Complex float", "[2]");
    declare(g, suif_qualify(w->file_set, C_TYPE(LONG_LONG), SUIF_ATOMIC), "_Atomic long long", "");
    declare(g, suif_complex_of(w->file_set, C_TYPE(DOUBLE)), "_Complex double", "");
    declare(g, suif_intern_type(w->file_set, vector), "float", "__attribute__((vector_size(16)))");
    declare(g, suif_pointer_to(w->file_set, C_TYPE(VOID)), "void *", "");
    declare(g, suif_array_of(w->file_set, C_TYPE(CHAR), 3), "char", "[3]");
    declare(g, suif_array_of(w->file_set, C_TYPE(DOUBLE), 0), "double", "[0]");
    zot_object *low = declare(g, C_TYPE(LONG_LONG), "long long", "__attribute__((aligned(2)))");
    zot_object *high = declare(g, C_TYPE(SHORT), "short", "__attribute__((aligned(8)))");
    suif_named_type_set_bit_alignment(low, 16);
    suif_named_type_set_bit_alignment(high, 64);
    STY_PUSH(&g->integers, low);
    STY_PUSH(&g->integers, high);
}

/* Writes the attributes of a group or field, and returns its alignment or 0. */
static unsigned write_attributes(generator *g, bool *is_packed)
{
    unsigned bytes = pick(g, 8) ? 0 : 1U << pick(g, 6);
    if ((*is_packed = pick(g, 8) == 0))
        sty_put(&g->source, " __attribute__((packed))");
    if (bytes)
        sty_print(&g->source, " __attribute__((aligned(%u)))", bytes);
    return bytes * 8;
}

static void add_field(generator *g, zot_object *group, unsigned index, size_t basics)
{
    bool is_bits = pick(g, 2), is_packed;
    zot_object *type = is_bits ? g->integers.items[pick(g, g->integers.count)]
                               : g->types.items[pick(g, pick(g, 5) ? basics : g->types.count)];
    int64_t most = suif_is_boolean_type(type) ? 1 : suif_type_size(type), width = -1;
    if (is_bits)
        width = pick(g, 4) ? pick(g, (size_t)most + 1) : pick(g, (size_t)most / 8 + 1) * 8;
    char name[] = {(char)(width == 0 || (is_bits && !pick(g, 5)) ? 0 : 'a' + index), 0};
    zot_object *field = world_field(group, name, type, width);
    sty_print(&g->source, " %s %s", pyg_sto_name(type), name);
    if (is_bits)
        sty_print(&g->source, ":%d", (int)width);
    pyg_variable_set_min_alignment(field, write_attributes(g, &is_packed));
    suif_field_set_is_packed(field, is_packed);
    sty_put(&g->source, ";");
}

static void write_checks(generator *g, const zot_object *type)
{
    const char *name = pyg_sto_name(type);
    sty_print(
        &g->source,
        "_Static_assert(sizeof(%s) == %d && __alignof__(%s) == %d && _Alignof(%s) == %d, \"\");\n",
        name, (int)suif_type_size(type) / 8, name, (int)suif_type_alignment(type) / 8, name,
        (int)suif_type_least_alignment(type) / 8);
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(suif_bare_type(type)))) {
        int offset = (int)suif_field_bit_offset(field);
        if (suif_field_bit_width(field) < 0)
            sty_print(&g->source, "_Static_assert(__builtin_offsetof(%s, %s) == %d, \"\");\n", name,
                      pyg_sto_name(field), offset / 8);
        else if (*pyg_sto_name(field))
            sty_print(&g->bit_checks, "BIT(%s, %s, %d)\n", name, pyg_sto_name(field), offset);
    }
}

static void add_group(generator *g, size_t basics)
{
    zot_object *group = world_group(&g->world, "");
    unsigned pack = pick(g, 4) ? 0 : 1U << pick(g, 5), count = pick(g, MOST_FIELDS);
    bool is_union = pick(g, 6) == 0, is_packed;
    sty_print(&g->source, "#pragma pack(%u)\ntypedef %s {", pack, is_union ? "union" : "struct");
    for (unsigned i = 0; i < count; i++)
        add_field(g, group, i, basics);
    if (!is_union && !pick(g, 10)) {
        world_field(group, "y", suif_c_type(g->world.file_set, SUIF_TYPE_CHAR), -1);
        world_field(
            group, "z",
            suif_array_of(g->world.file_set, suif_c_type(g->world.file_set, SUIF_TYPE_DOUBLE), -1),
            -1);
        sty_put(&g->source, " char y; double z[];");
    }
    sty_put(&g->source, " }");
    suif_group_type_set_min_alignment(group, write_attributes(g, &is_packed));
    suif_group_type_set_is_packed(group, is_packed);
    suif_group_type_set_is_union(group, is_union);
    suif_group_type_set_max_field_alignment(group, pack * 8);
    assert_true(suif_lay_out(g->world.file_set, group));
    char *name = sty_format("t%zu", g->types.count);
    sty_print(&g->source, " %s;\n", name);
    STY_PUSH(&g->types, world_typedef(g->world.file, name, group));
    sty_free(name);
    write_checks(g, STY_LAST(&g->types));
}

static void generate(generator *g, const char *const *macros)
{
    *g = (generator){.seed = 1};
    world_start(&g->world, macros);
    declare_basics(g, &g->world);
    size_t basics = g->types.count;
    for (int i = 0; i < GROUP_COUNT; i++)
        add_group(g, basics);
}

static void run(generator *g, const char *const *arguments)
{
    sty_command command = {
        .arguments = arguments, .input = sty_ion_text(&g->source), .input_size = g->source.size};
    assert_int_equal(sty_run_command(g->world.doc, &command), 0);
}

static void release(generator *g)
{
    STY_RELEASE(&g->integers);
    STY_RELEASE(&g->types);
    sty_ion_release(&g->source);
    sty_ion_release(&g->bit_checks);
    world_stop(&g->world);
}

TEST(the_host_agrees_with_gcc)
{
    generator g;
    generate(&g, NULL);
    sty_print(
        &g.source,
        "#pragma pack()\n"
        "#define BIT(type, field, at) {(char *)&(type){.field = 1}, at, #type \".\" #field},\n"
        "static const struct { const char *bytes; int at; const char *name; } bits[] = {%s};\n"
        "int main(void) {\n"
        "    for (unsigned i = 0; i < sizeof bits / sizeof *bits; i++)\n"
        "        if (!(bits[i].bytes[bits[i].at / 8] >> bits[i].at %% 8 & 1))\n"
        "            return __builtin_puts(bits[i].name), 1;\n"
        "}\n",
        sty_ion_text(&g.bit_checks));
    run(&g, (const char *const[]){"gcc", "-w", "-Wno-psabi", "-Wno-packed-bitfield-compat", "-xc",
                                  "-", "-o", "./check", NULL});
    g.source.size = 0;
    run(&g, (const char *const[]){"./check", NULL});
    release(&g);
}

TEST(i386_agrees_with_gcc)
{
#if !defined(__x86_64__) && !defined(__i386__)
    skip();
#endif
    generator g;
    generate(&g, world_i386);
    run(&g,
        (const char *const[]){"gcc", "-m32", "-msse2", "-w", "-Wno-psabi",
                              "-Wno-packed-bitfield-compat", "-fsyntax-only", "-xc", "-", NULL});
    release(&g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_host_agrees_with_gcc),
        cmocka_unit_test(i386_agrees_with_gcc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
