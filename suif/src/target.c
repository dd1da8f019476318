/* The information blocks of a new file set, from the macros that the target's compiler predefines.
 */
#include <stdlib.h>
#include <suif/program.h>
#include <suif/types.h>

#define QUOTE(text) #text
/* A macro that the host leaves undefined gets its own name for a text. */
#define HOST(name)         \
    {                      \
#name, QUOTE(name) \
    }

static const struct {
    const char *name, *text;
} host_macros[] = {
    HOST(__CHAR_BIT__),
    HOST(__CHAR_UNSIGNED__),
    HOST(__SIZEOF_SHORT__),
    HOST(__SIZEOF_INT__),
    HOST(__SIZEOF_LONG__),
    HOST(__SIZEOF_LONG_LONG__),
    HOST(__SIZEOF_POINTER__),
    HOST(__SIZEOF_LONG_DOUBLE__),
    HOST(__LDBL_MANT_DIG__),
    HOST(__BIGGEST_ALIGNMENT__),
    HOST(__BYTE_ORDER__),
    HOST(__SIZE_TYPE__),
    HOST(__PTRDIFF_TYPE__),
    HOST(__WCHAR_TYPE__),
    HOST(__CHAR16_TYPE__),
    HOST(__CHAR32_TYPE__),
    HOST(__x86_64__),
    HOST(__i386__),
    HOST(__aarch64__),
    HOST(__arm__),
    HOST(__riscv),
    HOST(__powerpc64__),
    HOST(__s390x__),
};

/* SUIF_TYPE_VOID stands for a pointer to it. */
typedef struct va_list_member {
    const char *name;
    suif_c_type_name type;
} va_list_member;

typedef struct architecture {
    const char *macro, *name;
    unsigned max_field_alignment;
    bool unnamed_bit_fields_align;
    /* With a tag, `va_list` is that structure or an array of one. Otherwise it is a pointer. */
    bool va_list_is_array;
    suif_c_type_name va_list_target;
    const char *va_list_tag;
    va_list_member va_list_members[6];
} architecture;

static const architecture architectures[] = {
    {"__x86_64__", "x86_64", .va_list_is_array = true, .va_list_tag = "__va_list_tag",
     .va_list_members = {{"gp_offset", SUIF_TYPE_UNSIGNED},
                         {"fp_offset", SUIF_TYPE_UNSIGNED},
                         {"overflow_arg_area", SUIF_TYPE_VOID},
                         {"reg_save_area", SUIF_TYPE_VOID}}},
    {"__i386__", "i386", .max_field_alignment = 32, .va_list_target = SUIF_TYPE_CHAR},
    {"__aarch64__", "aarch64", .unnamed_bit_fields_align = true, .va_list_tag = "__va_list",
     .va_list_members = {{"__stack", SUIF_TYPE_VOID},
                         {"__gr_top", SUIF_TYPE_VOID},
                         {"__vr_top", SUIF_TYPE_VOID},
                         {"__gr_offs", SUIF_TYPE_INT},
                         {"__vr_offs", SUIF_TYPE_INT}}},
    {"__arm__", "arm", .unnamed_bit_fields_align = true, .va_list_tag = "__va_list",
     .va_list_members = {{"__ap", SUIF_TYPE_VOID}}},
    {"__riscv", "riscv", .va_list_target = SUIF_TYPE_VOID},
    {"__powerpc64__", "powerpc64", .va_list_target = SUIF_TYPE_CHAR},
    {"__s390x__", "s390x", .va_list_is_array = true, .va_list_tag = "__va_list_tag",
     .va_list_members = {{"__gpr", SUIF_TYPE_LONG},
                         {"__fpr", SUIF_TYPE_LONG},
                         {"__overflow_arg_area", SUIF_TYPE_VOID},
                         {"__reg_save_area", SUIF_TYPE_VOID}}},
    {NULL, "", .va_list_target = SUIF_TYPE_VOID},
};

typedef struct description {
    suif_macro_lookup *lookup;
    void *data;
    bool names_machine; /* so a macro that is missing from it is really undefined */
    zot_object *file_set, *c_block;
} description;

static const char *given(const description *target, const char *name)
{
    return target->lookup ? target->lookup(target->data, name) : NULL;
}

static const char *on_host(const char *name)
{
    for (size_t i = 0; i < STY_COUNT(host_macros); i++)
        if (strcmp(host_macros[i].name, name) == 0)
            return strcmp(host_macros[i].text, name) == 0 ? NULL : host_macros[i].text;
    return NULL;
}

static bool is_defined(const description *target, const char *name)
{
    return given(target, name) || (!target->names_machine && on_host(name));
}

static const char *text_of(const description *target, const char *name)
{
    const char *text = given(target, name);
    if (!text)
        text = on_host(name);
    return text ? text : "";
}

static unsigned number_of(const description *target, const char *name)
{
    enum { LARGEST_PLAUSIBLE = 1024 };
    unsigned long number = strtoul(text_of(target, name), NULL, 0);
    if (number == 0 || number > LARGEST_PLAUSIBLE)
        number = on_host(name) ? strtoul(on_host(name), NULL, 0) : 1;
    return (unsigned)number;
}

static unsigned bits_of(const description *target, const char *name)
{
    return number_of(target, name) * number_of(target, "__CHAR_BIT__");
}

static const architecture *find_architecture(description *target)
{
    target->names_machine = given(target, "__CHAR_BIT__") != NULL;
    for (const architecture *each = architectures; each->macro; each++)
        target->names_machine |= given(target, each->macro) != NULL;
    const architecture *found = architectures;
    while (found->macro && !is_defined(target, found->macro))
        found++;
    return found;
}

static zot_object *make_target_block(const description *target, const architecture *machine)
{
    zot_object *block = suif_new_target(zot_context_of(target->file_set));
    const char *order = text_of(target, "__BYTE_ORDER__");
    suif_target_set_is_big_endian(block, strstr(order, "BIG") || strstr(order, "4321"));
    suif_target_set_name(block, machine->name);
    suif_target_set_byte_size(block, number_of(target, "__CHAR_BIT__"));
    suif_target_set_pointer_size(block, bits_of(target, "__SIZEOF_POINTER__"));
    suif_target_set_pointer_alignment(block, bits_of(target, "__SIZEOF_POINTER__"));
    suif_target_set_max_alignment(block, bits_of(target, "__BIGGEST_ALIGNMENT__"));
    suif_target_set_max_field_alignment(block, machine->max_field_alignment);
    suif_target_set_unnamed_bit_fields_align(block, machine->unnamed_bit_fields_align);
    return block;
}

static zot_object *add_builtin(const description *target, zot_object *type, const char *name)
{
    pyg_sto_set_name(type, name);
    pyg_sto_set_origin(type, PYG_STO_ORIGIN_BUILTIN);
    return suif_intern_type(target->file_set, type);
}

static void add_c_type(const description *target, zot_object *type, const char *name)
{
    suif_c_information_append_types(target->c_block, add_builtin(target, type, name));
}

static void add_integer(const description *target, const char *name, unsigned rank, unsigned bits,
                        bool is_signed)
{
    zot_object *type = suif_new_integer_type(zot_context_of(target->file_set), is_signed);
    suif_integer_type_set_rank(type, rank);
    pyg_data_type_set_bit_size(type, bits);
    add_c_type(target, type, name);
}

static void add_integers(const description *target)
{
    static const struct {
        const char *name, *unsigned_name, *size_macro;
    } ranks[] = {{"short", "unsigned short", "__SIZEOF_SHORT__"},
                 {"int", "unsigned int", "__SIZEOF_INT__"},
                 {"long", "unsigned long", "__SIZEOF_LONG__"},
                 {"long long", "unsigned long long", "__SIZEOF_LONG_LONG__"},
                 {"__int128", "unsigned __int128", NULL}};
    unsigned byte = number_of(target, "__CHAR_BIT__");
    add_integer(target, "char", SUIF_RANK_CHAR, byte, !is_defined(target, "__CHAR_UNSIGNED__"));
    add_integer(target, "signed char", SUIF_RANK_CHAR, byte, true);
    add_integer(target, "unsigned char", SUIF_RANK_CHAR, byte, false);
    for (unsigned i = 0; i < STY_COUNT(ranks); i++) {
        unsigned bits = ranks[i].size_macro ? bits_of(target, ranks[i].size_macro) : 128;
        add_integer(target, ranks[i].name, SUIF_RANK_SHORT + i, bits, true);
        add_integer(target, ranks[i].unsigned_name, SUIF_RANK_SHORT + i, bits, false);
    }
}

static void add_float(const description *target, const char *name, unsigned rank,
                      suif_float_type_format_kind format, int64_t bits)
{
    zot_object *type = suif_new_float_type(zot_context_of(target->file_set), format);
    suif_float_type_set_rank(type, rank);
    pyg_data_type_set_bit_size(type, bits);
    add_c_type(target, type, name);
}

static suif_float_type_format_kind long_double_format(const description *target)
{
    switch (number_of(target, "__LDBL_MANT_DIG__")) {
    case 64: return SUIF_FLOAT_TYPE_FORMAT_X87;
    case 106: return SUIF_FLOAT_TYPE_FORMAT_DOUBLE_DOUBLE;
    case 113: return SUIF_FLOAT_TYPE_FORMAT_BINARY128;
    default: return SUIF_FLOAT_TYPE_FORMAT_BINARY64;
    }
}

static zot_object *make_va_list(const description *target, const architecture *machine)
{
    zot_object *file_set = target->file_set;
    zot_context *context = zot_context_of(file_set);
    if (!machine->va_list_tag)
        return suif_pointer_to(file_set, suif_c_type(file_set, machine->va_list_target));
    zot_object *members = suif_new_group_table(context);
    for (const va_list_member *member = machine->va_list_members; member->name; member++) {
        zot_object *type = suif_c_type(file_set, member->type);
        zot_object *field = suif_new_field(
            context, member->type == SUIF_TYPE_VOID ? suif_pointer_to(file_set, type) : type);
        pyg_sto_set_name(field, member->name);
        pyg_sto_set_origin(field, PYG_STO_ORIGIN_BUILTIN);
        pyg_enter(members, field);
    }
    zot_object *group = suif_new_group_type(context, members);
    suif_group_type_set_is_complete(group, true);
    add_builtin(target, group, machine->va_list_tag);
    return machine->va_list_is_array ? suif_array_of(file_set, group, 1) : group;
}

/* The integer type of a spelling such as `long unsigned int`. */
static suif_c_type_name integer_spelt(const char *text)
{
    const char *first_long = strstr(text, "long");
    int name = SUIF_TYPE_INT;
    if (first_long)
        name = strstr(first_long + 1, "long") ? SUIF_TYPE_LONG_LONG : SUIF_TYPE_LONG;
    else if (strstr(text, "short"))
        name = SUIF_TYPE_SHORT;
    else if (strstr(text, "char"))
        name = SUIF_TYPE_SIGNED_CHAR;
    return (suif_c_type_name)(strstr(text, "unsigned") ? name + 1 : name);
}

static void add_c_types(const description *target, const architecture *machine)
{
    static const char *const aliases[] = {"__SIZE_TYPE__", "__PTRDIFF_TYPE__", "__WCHAR_TYPE__",
                                          "__CHAR16_TYPE__", "__CHAR32_TYPE__"};
    zot_context *context = zot_context_of(target->file_set);
    add_c_type(target, pyg_new_void_type(context), "void");
    add_c_type(target, suif_new_boolean_type(context), "_Bool");
    add_integers(target);
    add_float(target, "float", SUIF_RANK_FLOAT, SUIF_FLOAT_TYPE_FORMAT_BINARY32, 32);
    add_float(target, "double", SUIF_RANK_DOUBLE, SUIF_FLOAT_TYPE_FORMAT_BINARY64, 64);
    add_float(target, "long double", SUIF_RANK_LONG_DOUBLE, long_double_format(target),
              bits_of(target, "__SIZEOF_LONG_DOUBLE__"));
    add_c_type(target, suif_new_named_type(context, make_va_list(target, machine)),
               "__builtin_va_list");
    for (size_t i = 0; i < STY_COUNT(aliases); i++)
        suif_c_information_append_types(
            target->c_block,
            suif_c_type(target->file_set, integer_spelt(text_of(target, aliases[i]))));
}

zot_object *suif_make_file_set(zot_context *context, suif_macro_lookup *lookup, void *data)
{
    zot_object *file_set = pyg_make_file_set(context);
    description target = {lookup, data, false, file_set, suif_new_c_information(context)};
    const architecture *machine = find_architecture(&target);
    /* The blocks that are asked for most come first. */
    pyg_file_set_append_information(file_set, target.c_block);
    pyg_file_set_append_information(file_set, make_target_block(&target, machine));
    pyg_file_set_append_information(file_set, pyg_new_dialect_information(context));
    pyg_file_set_append_information(file_set, pyg_new_property_information(context));
    add_c_types(&target, machine);
    return file_set;
}
