/* The bodies of structs and unions, and finding their members. */
#include "comments.h"
#include "declarations.h"
#include "expressions.h"

#include <sty/spelling.h>

/* Past this many fields, a lookup uses the index of the table. */
enum { SHORT_SEARCH = 128 };

struct cr_group {
    zot_object *type;
    cr_attribute *attributes;
    sty_position at;
    cr_group *outer;
};

static zot_object *first_field(const zot_object *group)
{
    return pyg_table_symbols(suif_group_type_members(group));
}

/* The group whose members show through the field, or NULL. */
static const zot_object *transparent_group(const zot_object *field)
{
    if (*pyg_sto_name(field))
        return NULL;
    const zot_object *type = suif_bare_type(pyg_symbol_type(field));
    return suif_is_group_type(type) ? type : NULL;
}

void cr_open_group(cr_reader *r, const cr_name *keyword, cr_attribute *attributes, cr_name *name,
                   sty_position at)
{
    cr_group *group = CR_NEW(r, cr_group);
    *group = (cr_group){cr_define_tag(r, keyword->meaning, name, at), attributes, at, r->group};
    cr_remember(r, suif_group_type_members(group->type));
    r->group = group;
    cr_open_comments(r, group->type);
}

static bool is_flexible(const zot_object *type)
{
    type = suif_bare_type(type);
    return suif_is_array_type(type) && suif_array_type_shape(type) == SUIF_ARRAY_TYPE_SHAPE_UNKNOWN;
}

static bool check_member(cr_reader *r, const cr_specifiers *list, const zot_object *type,
                         sty_position at)
{
    const zot_object *last = zot_last(first_field(r->group->type));
    if (list->storage || list->is_thread_local || list->is_inline || list->is_auto_type)
        return cr_error(r, list->at, "a member cannot have a storage class");
    if (last && is_flexible(pyg_symbol_type(last)))
        return cr_error(r, zot_position(last), "a flexible array must be the last member");
    if (is_flexible(type))
        return !suif_group_type_is_union(r->group->type) ||
               cr_error(r, at, "a union cannot have a flexible array");
    if (cr_category_of(type) == CR_IS_FUNCTION || !suif_type_is_complete(type))
        return cr_error(r, at, "a member cannot have the type '%s', which has no size",
                        cr_describe(r, type));
    return r->scope->kind != CR_FILE || !suif_type_is_variably_modified(type) ||
           cr_error(r, at, "the size of an array must be constant outside a function");
}

static bool read_width(cr_reader *r, const zot_object *width, const zot_object *type, bool is_named,
                       sty_position at, int64_t *bits)
{
    sty_int value;
    if (cr_category_of(type) != CR_IS_INTEGER)
        return cr_error(r, at, "a bit-field must have an integer type");
    if (!cr_integer_constant(r, width, "the width of a bit-field", at, &value))
        return false;
    *bits = sty_int_to_i64(value);
    int64_t most = suif_is_boolean_type(suif_bare_type(type)) ? 1 : suif_type_size(type);
    return (*bits >= is_named && *bits <= most) ||
           cr_error(r, at, "the width of this bit-field must be from %d to %lld", is_named,
                    (long long)most);
}

static zot_object *new_field(cr_reader *r, const cr_specifiers *list, zot_object *type,
                             zot_object *width)
{
    if (width && cr_is_plain_number(width)) {
        cr_drop(r, width);
        width = NULL;
    }
    if (!width && !list->declared && !list->defines_tag)
        return suif_new_field(r->context, type);
    zot_object *field = suif_c_new_field(r->context, type);
    suif_c_field_set_width_expression(field, width);
    suif_c_field_set_defines_tag(field, list->defines_tag && !list->declared);
    suif_c_field_set_shares_specifier(field, list->declared > 0);
    return field;
}

cr_specifiers *cr_add_member(cr_reader *r, cr_specifiers *list, cr_declarator *declarator,
                             zot_object *width, sty_position at)
{
    const cr_name *name = declarator ? declarator->name : NULL;
    const cr_attribute *own = declarator ? declarator->attributes : NULL;
    zot_object *type = cr_declared_type(r, cr_written_type(r, list, declarator), list, declarator);
    int64_t bits = -1;
    if (!type || !check_member(r, list, type, at) ||
        (width && !read_width(r, width, type, name != NULL, at, &bits))) {
        if (name)
            declarator->name->is_excused = true;
        return list;
    }
    zot_object *field =
        cr_named(r, new_field(r, list, type, width), name, name ? declarator->at : at);
    suif_field_set_bit_width(field, bits);
    if (list->attributes || own) {
        suif_field_set_is_packed(field, cr_find_attribute(list->attributes, CR_PACKED) ||
                                            cr_find_attribute(own, CR_PACKED));
        pyg_variable_set_min_alignment(field, cr_asked_alignment(list->attributes, own));
        cr_attach_attributes(r, field, list->attributes);
        cr_attach_attributes(r, field, own);
    }
    pyg_enter(suif_group_type_members(r->group->type), field);
    cr_comment_item(r, field);
    list->declared++;
    return list;
}

void cr_add_anonymous_member(cr_reader *r, cr_specifiers *list)
{
    /* Anything else declares no member. */
    if (list->defines_tag && suif_is_group_type(list->tag) && !*pyg_sto_name(list->tag))
        cr_add_member(r, list, NULL, NULL, list->at);
}

static void check_names(cr_reader *r, const zot_object *group)
{
    ZOT_EACH_IN_LIST (field, first_field(group)) {
        const char *name = pyg_sto_name(field);
        if (transparent_group(field))
            check_names(r, transparent_group(field));
        if (!*name)
            continue;
        sty_map_entry *entry = sty_map_enter(&r->member_names, name, NULL);
        if (entry->pointer)
            cr_clash(r, zot_position(field), name, "the name of two members", entry->pointer);
        entry->pointer = field;
    }
}

/* Passes learn a group's byte order from its attribute, so the pragma gives it one. */
static void note_storage_order(cr_reader *r, zot_object *type)
{
    if (!r->stores_big_endian || suif_c_storage_order(type))
        return;
    zot_object *attribute = suif_c_new_attribute(r->context, "scalar_storage_order");
    suif_c_attribute_append_arguments(attribute, cr_plain_string(r, "big-endian"));
    pyg_azot_append_annotes(type, attribute);
}

cr_piece cr_close_group(cr_reader *r, cr_attribute *attributes)
{
    cr_group *group = r->group;
    zot_object *type = group->type;
    r->group = group->outer;
    cr_close_comments(r, type);
    check_names(r, type);
    sty_map_clear(&r->member_names);
    attributes = cr_join_attributes(group->attributes, attributes);
    cr_attach_attributes(r, type, attributes);
    note_storage_order(r, type);
    if (cr_find_attribute(attributes, CR_TRANSPARENT_UNION))
        sty_map_put(&r->transparent_unions, type, type);
    suif_group_type_set_is_packed(type, cr_find_attribute(attributes, CR_PACKED) != NULL);
    suif_group_type_set_min_alignment(type, cr_asked_alignment(attributes, NULL));
    suif_group_type_set_max_field_alignment(type, r->pack);
    suif_group_type_set_is_complete(type, true);
    if (!suif_lay_out(r->file_set, type))
        cr_error(r, group->at, "'%s' is too large", cr_describe(r, type));
    return (cr_piece){CR_TAG_BODY, .type = type};
}

static zot_object *find_step(const zot_object *group, const char *name)
{
    zot_object *field = first_field(group);
    for (int tried = 0; field && tried < SHORT_SEARCH; tried++, field = zot_next(field))
        if (pyg_sto_name(field) == name)
            return field;
    if (field && (field = pyg_lookup_in(suif_group_type_members(group), name, &suif_field_class)))
        return field;
    for (field = first_field(group); field; field = zot_next(field))
        if (transparent_group(field) && find_step(transparent_group(field), name))
            return field;
    return NULL;
}

zot_object *cr_member_step(cr_reader *r, const zot_object *group, const cr_name *name,
                           sty_position at)
{
    if (!suif_is_group_type(group))
        return cr_error(r, at, "'%s' is not a struct or a union, so it has no member '%s'",
                        cr_describe(r, group), name->text);
    zot_object *field = find_step(group, name->text);
    if (!suif_group_type_is_complete(group))
        return name->is_excused ? NULL
                                : cr_error(r, at, "'%s' is incomplete, so it has no member '%s'",
                                           cr_describe(r, group), name->text);
    if (field || name->is_excused)
        return field;
    sty_guess guess = {.wanted = name->text};
    ZOT_EACH_IN_LIST (candidate, first_field(group))
        sty_guess_consider(&guess, pyg_sto_name(candidate));
    return cr_error(r, at, "'%s' has no member '%s'%s", cr_describe(r, group), name->text,
                    sty_guess_hint(&guess));
}
