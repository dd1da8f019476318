/* Types in C++. A structure or union is a proxy that has a dyn_var for each member, and tells
 * BuildIt its name in C. Only the real declaration, which the driver prints, has a layout. */
#include "buildit.h"

#include <limits.h>

static const char *const scalar_names[] = {
    [SUIF_TYPE_BOOL] = "bool",
    [SUIF_TYPE_CHAR] = "char",
    [SUIF_TYPE_SIGNED_CHAR] = "signed char",
    [SUIF_TYPE_UNSIGNED_CHAR] = "unsigned char",
    [SUIF_TYPE_SHORT] = "short",
    [SUIF_TYPE_UNSIGNED_SHORT] = "unsigned short",
    [SUIF_TYPE_INT] = "int",
    [SUIF_TYPE_UNSIGNED] = "unsigned",
    [SUIF_TYPE_LONG] = "long",
    [SUIF_TYPE_UNSIGNED_LONG] = "unsigned long",
    [SUIF_TYPE_LONG_LONG] = "long long",
    [SUIF_TYPE_UNSIGNED_LONG_LONG] = "unsigned long long",
    [SUIF_TYPE_FLOAT] = "float",
    [SUIF_TYPE_DOUBLE] = "double",
    [SUIF_TYPE_LONG_DOUBLE] = "long double",
};

static const char *joined(const bi_writer *w, const char *a, const char *b, const char *c)
{
    char *text = sty_format("%s%s%s", a, b, c);
    const char *result = sty_intern(zot_lexicon(w->context), text);
    sty_free(text);
    return result;
}

static const char *scalar_name(const bi_writer *w, const zot_object *type)
{
    if (suif_is_enumerated_type(type))
        type = suif_enumerated_type_underlying(type);
    for (size_t i = 0; type && i < STY_COUNT(scalar_names); i++)
        if (scalar_names[i] && type == suif_c_type(w->file_set, (suif_c_type_name)i))
            return scalar_names[i];
    return NULL;
}

const char *bi_static_type(const bi_writer *w, const zot_object *type)
{
    const zot_object *bare = suif_bare_type(type);
    if (!type || (suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC)))
        return NULL;
    if (!suif_is_pointer_type(bare))
        return scalar_name(w, bare);
    const char *target = bi_static_type(w, suif_type_element(bare));
    return target == scalar_names[SUIF_TYPE_CHAR] ? "const char *" : NULL;
}

zot_object *bi_holder_of(const bi_writer *w, const zot_object *type)
{
    type = suif_bare_type(type);
    if (!type || zot_id(type) != SUIF_INTEGER_TYPE || scalar_name(w, type) ||
        suif_type_size(type) > 64)
        return NULL;
    return suif_integer_of(w->file_set, 64, suif_type_is_signed(type));
}

bool bi_is_unnamed_member(const zot_object *field)
{
    return !*pyg_sto_name(field) && suif_is_group_type(suif_bare_type(pyg_symbol_type(field)));
}

/* The typedef whose base is just that group, or NULL. */
static const zot_object *typedef_of(const zot_object *group)
{
    for (const zot_object *type = zot_next(group); type; type = zot_next(type))
        if (zot_id(type) == SUIF_NAMED_TYPE && *pyg_sto_name(type) &&
            suif_named_type_base(type) == group && !suif_named_type_bit_alignment(type))
            return type;
    return NULL;
}

void bi_tag_groups(bi_writer *w)
{
    sty_map unnamed = {0}, declared = {0};
    ZOT_EACH (part, w->file_set, NULL) {
        if (suif_is_field(part) && bi_is_unnamed_member(part))
            sty_map_enter(&unnamed, suif_bare_type(pyg_symbol_type(part)), NULL);
        else if (suif_c_is_declarator(part))
            sty_map_enter(&declared, suif_c_declarator_subject(part), NULL);
    }
    ZOT_EACH (group, w->file_set, &suif_group_type_class) {
        if (*pyg_sto_name(group) || pyg_sto_origin(group) != PYG_STO_ORIGIN_USER ||
            sty_map_find(&unnamed, group))
            continue;
        const zot_object *name = typedef_of(group);
        if (!name || !sty_map_find(&declared, name))
            pyg_sto_set_name(group,
                             bi_fresh_name(w, "", name ? pyg_sto_name(name) : "unnamed", ""));
    }
    sty_map_release(&unnamed);
    sty_map_release(&declared);
}

/* NULL if C has no way to name it. */
static const char *group_in_c(const bi_writer *w, const zot_object *group)
{
    if (*pyg_sto_name(group))
        return joined(w, suif_group_type_is_union(group) ? "union" : "struct", " ",
                      pyg_sto_name(group));
    if (typedef_of(group))
        return pyg_sto_name(typedef_of(group));
    ZOT_EACH (field, zot_owner(group), &suif_field_class) {
        if (suif_bare_type(pyg_symbol_type(field)) != group)
            continue;
        const char *outer = group_in_c(w, zot_owner(zot_owner(field)));
        if (!outer || !*pyg_sto_name(field))
            return outer;
        return joined(w, joined(w, "__typeof__(((", outer, " *)0)->"), pyg_sto_name(field), ")");
    }
    return NULL;
}

static bool is_first_use(bi_writer *w, const zot_object *type)
{
    bool is_new = false;
    sty_map_enter(&w->declared, type, &is_new);
    return is_new;
}

static const char *group_name(bi_writer *w, const zot_object *group)
{
    if (!is_first_use(w, group))
        return bi_name(w, group);
    const zot_object *named = *pyg_sto_name(group) ? group : typedef_of(group);
    const char *name = bi_name_from(w, group, named ? pyg_sto_name(named) : "unnamed");
    const char *in_c = group_in_c(w, group);
    if (!in_c || suif_type_has_variable_size(group))
        bi_refuse(w, group, in_c ? "a structure of variable size" : "a structure that has no name");
    sty_print(&w->tags, "struct %s;\n", name);
    sty_print(&w->namers, "C_TYPE(program::%s, \"%s\");\n", name, in_c ? in_c : "");
    STY_PUSH(&w->groups, (zot_object *)group);
    return name;
}

/* Those that g++ has, and BuildIt prints once it is told their names. Otherwise NULL. */
static const char *extended_name(const bi_writer *w, const zot_object *type)
{
    if (type == suif_c_type(w->file_set, SUIF_TYPE_INT128))
        return "__int128";
    if (type == suif_c_type(w->file_set, SUIF_TYPE_UNSIGNED_INT128))
        return "unsigned __int128";
    const zot_object *part =
        suif_is_complex_type(type) ? suif_bare_type(suif_type_element(type)) : NULL;
    return part && scalar_name(w, part) ? joined(w, "_Complex ", scalar_name(w, part), "") : NULL;
}

static const char *arithmetic_name(bi_writer *w, const zot_object *type)
{
    if (bi_holder_of(w, type))
        type = bi_holder_of(w, type);
    const char *name = scalar_name(w, type);
    if (name)
        return name == scalar_names[SUIF_TYPE_BOOL] ? "c_bool" : name;
    name = extended_name(w, type);
    if (name && is_first_use(w, type))
        sty_print(&w->namers, "C_TYPE(%s, \"%s\");\n", name, name);
    if (!name)
        bi_refuse(w, type,
                  zot_id(type) == SUIF_C_VECTOR_TYPE ? "a vector"
                  : *pyg_sto_name(type) ? joined(w, "the type ", pyg_sto_name(type), "")
                                        : NULL);
    return name ? name : "int";
}

static const char *declare(bi_writer *w, const zot_object *type, unsigned qualifiers,
                           const char *inner);

static const char *qualifier_words(unsigned qualifiers)
{
    static const char *const words[] = {"", "const ", "volatile ", "const volatile "};
    return words[qualifiers & (SUIF_CONST | SUIF_VOLATILE)];
}

static const char *based(const bi_writer *w, unsigned qualifiers, const char *name,
                         const char *inner)
{
    return joined(w, qualifier_words(qualifiers), name,
                  *inner == '*' || strncmp(inner, "(*", 2) == 0 ? joined(w, " ", inner, "")
                                                                : inner);
}

static const char *declare_named(bi_writer *w, const zot_object *type, unsigned qualifiers,
                                 const char *inner)
{
    const zot_object *base = suif_named_type_base(type);
    const char *name = pyg_sto_name(type);
    if (type == suif_c_type(w->file_set, SUIF_TYPE_VA_LIST))
        return based(w, qualifiers, "c_va_list", inner);
    if (suif_type_is_complete(base) && suif_type_alignment(type) < suif_type_alignment(base))
        bi_refuse(w, type, "a typedef that lowers an alignment");
    if (!*name || *name == '_' || suif_is_group_type(suif_bare_type(type)) ||
        suif_type_is_variably_modified(type))
        return declare(w, base, qualifiers, inner);
    if (is_first_use(w, type)) {
        const char *meaning = bi_spell(w, base);
        sty_print(&w->aliases, "using %s = %s;\n", bi_name(w, type), meaning);
    }
    return based(w, qualifiers, bi_name(w, type), inner);
}

static const char *declare_pointer(bi_writer *w, const zot_object *type, unsigned qualifiers,
                                   const char *inner)
{
    const zot_object *target = suif_type_element(type), *bare = suif_bare_type(target);
    inner = joined(w, "*", qualifier_words(qualifiers), inner);
    /* What `va_list` is an array of has no name, and lowering steps through variable arrays by
     * bytes. */
    if (suif_type_is_variably_modified(target) ||
        (suif_is_group_type(bare) && pyg_sto_origin(bare) == PYG_STO_ORIGIN_BUILTIN))
        return based(w, 0, "void", inner);
    return declare(w, target, 0, inner);
}

static const char *before_suffix(const bi_writer *w, const char *inner)
{
    return *inner == '*' ? joined(w, "(", inner, ")") : inner;
}

static const char *declare_array(bi_writer *w, const zot_object *type, unsigned qualifiers,
                                 const char *inner)
{
    int64_t count = suif_array_type_count(type);
    if (count > INT_MAX || suif_array_type_lower_bound(type) || suif_type_has_variable_size(type))
        bi_refuse(w, type, "an array with these bounds");
    char *suffix = count > 0 ? sty_format("[%d]", (int)count) : sty_format("[]");
    inner = joined(w, before_suffix(w, inner), suffix, "");
    sty_free(suffix);
    const zot_object *element = suif_type_element(type);
    if (suif_is_array_type(suif_bare_type(element)) && suif_type_size(element) == 0)
        bi_refuse(w, type, "an array of empty arrays");
    return declare(w, element, qualifiers, inner);
}

static const char *declare_function(bi_writer *w, const zot_object *type, const char *inner)
{
    size_t count = suif_basic_procedure_type_arguments_known(type)
                       ? suif_basic_procedure_type_arguments_count(type)
                       : 0;
    const char *list = "(";
    for (size_t i = 0; i < count; i++)
        list =
            joined(w, list, i > 0 ? ", " : "",
                   bi_spell(w, suif_unqualified(suif_basic_procedure_type_arguments_at(type, i))));
    bool is_open = count > 0 && suif_basic_procedure_type_has_varargs(type);
    inner = joined(w, before_suffix(w, inner), list, is_open ? ", ...)" : ")");
    const zot_object *result = suif_type_result(type);
    return result ? declare(w, suif_unqualified(result), 0, inner) : based(w, 0, "void", inner);
}

static const char *declare(bi_writer *w, const zot_object *type, unsigned qualifiers,
                           const char *inner)
{
    switch (zot_id(type)) {
    case PYG_QUALIFIED_TYPE:
        if (pyg_qualified_type_is_atomic(type))
            bi_refuse(w, type, "an _Atomic type");
        return declare(w, pyg_qualified_type_base(type), qualifiers | suif_qualifiers(type), inner);
    case SUIF_NAMED_TYPE: return declare_named(w, type, qualifiers, inner);
    case SUIF_POINTER_TYPE: return declare_pointer(w, type, qualifiers, inner);
    case SUIF_ARRAY_TYPE: return declare_array(w, type, qualifiers, inner);
    case SUIF_BASIC_PROCEDURE_TYPE: return declare_function(w, type, inner);
    case SUIF_GROUP_TYPE: return based(w, qualifiers, group_name(w, type), inner);
    case PYG_VOID_TYPE: return based(w, qualifiers, "void", inner);
    default: return based(w, qualifiers, arithmetic_name(w, type), inner);
    }
}

const char *bi_spell(bi_writer *w, const zot_object *type)
{
    return type ? declare(w, type, 0, "") : "void";
}

/* Whether a member that the program does not use can be offered without a refusal. */
static bool is_ordinary(const bi_writer *w, const zot_object *type)
{
    const zot_object *bare = suif_bare_type(type);
    if ((suif_qualifiers(type) & SUIF_ATOMIC) || suif_type_is_variably_modified(type) ||
        suif_type_alignment(type) != suif_type_alignment(bare))
        return false;
    if (suif_is_pointer_type(bare) || (suif_is_array_type(bare) && suif_type_size(bare) > 0))
        return is_ordinary(w, suif_type_element(bare));
    return suif_is_group_type(bare) || pyg_is_void_type(bare) || scalar_name(w, bare);
}

static void write_proxy(bi_writer *w, const zot_object *group, sty_map *written);

static void write_members(bi_writer *w, const zot_object *group, sty_map *written, sty_ion *out)
{
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group))) {
        const zot_object *type = pyg_symbol_type(field);
        bool is_offered = pyg_sto_origin(group) == PYG_STO_ORIGIN_USER && *pyg_sto_name(field) &&
                          is_ordinary(w, type);
        if (bi_is_unnamed_member(field)) {
            write_members(w, suif_bare_type(type), written, out);
        } else if (is_offered || sty_map_find(&w->used_fields, field)) {
            w->at = field;
            const char *spelling = bi_spell(w, type);
            if (suif_is_group_type(suif_bare_type(type)))
                write_proxy(w, suif_bare_type(type), written);
            sty_print(out, "    dyn_var<%s> %s = with_name(\"%s\");\n", spelling, bi_name(w, field),
                      pyg_sto_name(field));
        }
    }
}

static void write_proxy(bi_writer *w, const zot_object *group, sty_map *written)
{
    bool is_new = false;
    sty_map_enter(written, group, &is_new);
    if (!is_new || !sty_map_find(&w->declared, group))
        return;
    sty_ion members = {0};
    write_members(w, group, written, &members);
    sty_print(&w->proxies, "struct %s {%s%s};\n\n", bi_name(w, group), members.size ? "\n" : "",
              sty_ion_text(&members));
    sty_ion_release(&members);
}

void bi_write_proxies(bi_writer *w)
{
    sty_map written = {0};
    for (size_t i = 0; i < w->groups.count; i++)
        write_proxy(w, w->groups.items[i], &written);
    sty_map_release(&written);
}
