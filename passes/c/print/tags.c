/* Structures, unions and enumerations. A body is printed once. One with no name is printed where it
 * is first mentioned, and gets a name if it is mentioned again. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

bool cp_is_tag(const zot_object *type)
{
    return suif_is_group_type(type) || suif_is_enumerated_type(type);
}

bool cp_is_anonymous_member(cp_printer *p, const zot_object *field)
{
    const zot_object *type = pyg_symbol_type(field);
    if (*pyg_sto_name(field) || sty_map_find(&p->plan->names, field))
        return false;
    while (pyg_is_qualified_type(type))
        type = pyg_qualified_type_base(type);
    return suif_is_group_type(type) && !*cp_entity_of(p, type)->name;
}

static unsigned pack_for(const cp_printer *p, const zot_object *type)
{
    return suif_is_group_type(type) ? suif_group_type_max_field_alignment(type) : p->pack;
}

unsigned cp_push_pack(cp_printer *p, cp_base base)
{
    unsigned outer = p->pack, wanted = pack_for(p, base.type);
    if (wanted == outer || p->excerpt_limit || cp_entity_of(p, base.type)->body)
        return outer;
    if (wanted == 0)
        cp_put(p, "#pragma pack(push)\n#pragma pack()\n");
    else
        sty_print(p->out, "#pragma pack(push, %u)\n", wanted / 8);
    p->pack = wanted;
    return outer;
}

void cp_pop_pack(cp_printer *p, unsigned outer)
{
    if (p->pack != outer)
        cp_put(p, "#pragma pack(pop)\n");
    p->pack = outer;
}

static void print_keyword(cp_printer *p, const zot_object *tag)
{
    if (suif_is_enumerated_type(tag))
        cp_word(p, "enum");
    else
        cp_word(p, suif_group_type_is_union(tag) ? "union" : "struct");
}

static void print_body(cp_printer *p, cp_entity *entity, cp_scope *members);

static const zot_object *type_of(cp_printer *p, const zot_object *field)
{
    return cp_type_as_declared(p, field, pyg_symbol_type(field));
}

static bool holds_body(cp_printer *p, const zot_object *field, cp_base base)
{
    return cp_is_tag(base.type) && (!*cp_entity_of(p, base.type)->name ||
                                    (suif_c_is_field(field) && suif_c_field_defines_tag(field)));
}

static void print_field_declarator(cp_printer *p, const zot_object *field, cp_scope *members)
{
    cp_entity *entity = cp_entity_of(p, field);
    if (zot_id(field) != SUIF_FIELD)
        cp_refuse_class(p, field);
    cp_need_complete(p, pyg_symbol_type(field));
    cp_print_declarator(p, type_of(p, field), entity->name);
    cp_bind(p, entity, members);
    if (suif_field_bit_width(field) >= 0) {
        cp_word(p, ": ");
        cp_print_as_written(p, suif_c_is_field(field) ? suif_c_field_width_expression(field) : NULL,
                            sty_int_small(suif_field_bit_width(field)));
    }
    cp_print_layout(p, field, suif_field_is_packed(field), pyg_variable_min_alignment(field));
}

static bool shares_specifier(cp_printer *p, const zot_object *field, cp_base base)
{
    if (!suif_c_is_field(field) || !suif_c_field_shares_specifier(field) ||
        (cp_remarks_of(field) & (CP_BEFORE | CP_PRAGMA)) ||
        (cp_remarks_of(zot_previous(field)) & (CP_BESIDE | CP_AFTER | CP_AT_END)))
        return false;
    cp_base own = cp_base_of(p, type_of(p, field));
    return own.type == base.type && own.qualifiers == base.qualifiers;
}

/* Prints one declaration of fields, and returns the first field that it leaves out. */
static const zot_object *print_fields(cp_printer *p, const zot_object *first, cp_scope *members)
{
    cp_base base = cp_base_of(p, type_of(p, first));
    bool with_body = holds_body(p, first, base);
    cp_print_leading(p, first);
    unsigned pack = with_body ? cp_push_pack(p, base) : p->pack;
    cp_start_line(p);
    const zot_object *last = first, *next = zot_next(first);
    if (cp_is_anonymous_member(p, first) && !cp_entity_of(p, base.type)->body) {
        /* Here an attribute would go to the type, and change its size. */
        if (pyg_variable_min_alignment(first) > suif_type_alignment(base.type))
            sty_print(p->out, "_Alignas(%u)", pyg_variable_min_alignment(first) / 8);
        cp_print_qualifiers(p, base.qualifiers);
        print_body(p, cp_entity_of(p, base.type), members);
    } else {
        cp_print_base(p, base, with_body ? CP_WITH_BODY : CP_MENTION);
        print_field_declarator(p, first, members);
        for (; shares_specifier(p, next, base); last = next, next = zot_next(next)) {
            cp_put(p, ", ");
            print_field_declarator(p, next, members);
        }
    }
    cp_char(p, ';');
    cp_finish_line(p, last);
    cp_pop_pack(p, pack);
    return next;
}

static void print_enumerators(cp_printer *p, const zot_object *type)
{
    sty_int expected = sty_int_small(0);
    size_t count = suif_enumerated_type_constants_count(type);
    if (count == 0)
        cp_refuse(p, type, "it has no constants");
    for (size_t i = 0; i < count; i++) {
        const zot_object *enumerator = suif_enumerated_type_constants_at(type, i);
        const zot_object *written = suif_enumerator_expression(enumerator);
        sty_int value = suif_enumerator_value(enumerator);
        cp_entity *entity = cp_entity_of(p, enumerator);
        cp_print_leading(p, enumerator);
        cp_start_line(p);
        cp_put(p, entity->name);
        cp_print_attributes(p, enumerator);
        if (written || !sty_int_equal(value, expected)) {
            cp_put(p, " = ");
            cp_print_as_written(p, written, value);
        }
        cp_bind(p, entity, p->scope);
        if (i + 1 < count)
            cp_char(p, ',');
        cp_finish_line(p, enumerator);
        sty_int_compute(p->lexicon, STY_ADD, value, sty_int_small(1), &expected);
    }
}

/* `members` is the scope of an enclosing group through which the fields show, or NULL. */
static void print_body(cp_printer *p, cp_entity *entity, cp_scope *members)
{
    const zot_object *tag = entity->object;
    if (zot_id(tag) != SUIF_GROUP_TYPE && zot_id(tag) != SUIF_ENUMERATED_TYPE)
        cp_refuse_class(p, tag);
    cp_declare_tag(p, tag);
    entity->body = sty_pool_alloc(&p->pool, sizeof(cp_binding));
    *entity->body = (cp_binding){.entity = entity, .scope = p->scope, .item = p->scope->item};
    cp_put(p, " {");
    cp_end_line(p);
    p->indent++;
    cp_print_opening(p, tag);
    if (suif_is_group_type(tag)) {
        cp_scope *scope = members ? members : cp_member_scope(p);
        const zot_object *field = pyg_table_symbols(suif_group_type_members(tag));
        while (field)
            field = suif_is_field(field) ? print_fields(p, field, scope) : zot_next(field);
        scope->is_closed = !members;
    } else {
        print_enumerators(p, tag);
    }
    cp_print_closing(p, tag);
    p->indent--;
    entity->is_defined = true;
    cp_start_line(p);
    cp_char(p, '}');
    if (suif_is_group_type(tag))
        cp_print_layout(p, tag, suif_group_type_is_packed(tag), suif_group_type_min_alignment(tag));
    else
        cp_print_attributes(p, tag);
}

void cp_declare_tag(cp_printer *p, const zot_object *tag)
{
    cp_entity *entity = cp_entity_of(p, tag);
    if (!*entity->name && !suif_type_is_complete(tag))
        cp_rename(p, entity);
    print_keyword(p, tag);
    if (*entity->name)
        cp_word(p, entity->name);
    cp_bind(p, entity, p->scope);
}

/* A body in another scope than the tag's declaration would make another type. */
static bool body_fits_here(const cp_printer *p, cp_entity *entity)
{
    const cp_binding *declared = cp_visible(p, entity);
    if (entity->body || p->in_prototype || !suif_type_is_complete(entity->object))
        return false;
    if (entity->is_hoisted && !(p->scope->item && p->scope->item->is_supplied))
        return false;
    return pack_for(p, entity->object) == p->pack && (!declared || declared->scope == p->scope);
}

/* The compiler's own structure behind `va_list` has no name that a program can use. */
static bool is_va_list_element(const cp_printer *p, const zot_object *tag)
{
    const zot_object *list = suif_c_type(p->file_set, SUIF_TYPE_VA_LIST);
    return pyg_sto_origin(tag) == PYG_STO_ORIGIN_BUILTIN &&
           suif_bare_type(suif_type_element(list)) == tag;
}

static void print_mention(cp_printer *p, cp_entity *entity, bool needs_body)
{
    const zot_object *tag = entity->object;
    if (!*entity->name)
        cp_rename(p, entity);
    if (needs_body || (suif_is_enumerated_type(tag) && !cp_visible(p, entity)))
        cp_need_complete(p, tag);
    if (!cp_visible(p, entity)) {
        /* The mention itself declares the tag, if it is in the right scope and means no other. */
        if (p->scope->item && cp_owning_scope(p, tag) == p->scope && !entity->was_declared &&
            !cp_name_is_bound(entity))
            cp_bind(p, entity, p->scope);
        else
            cp_supply_tag(p, tag, false);
    }
    cp_check_use(p, entity);
    print_keyword(p, tag);
    cp_word(p, entity->name);
}

void cp_print_tag(cp_printer *p, const zot_object *tag, bool with_body)
{
    cp_entity *entity = cp_entity_of(p, tag);
    if (is_va_list_element(p, tag))
        cp_word(p, "__typeof__(**(__builtin_va_list *)0)");
    else if ((with_body || !*entity->name) && body_fits_here(p, entity))
        print_body(p, entity, NULL);
    else
        print_mention(p, entity, with_body);
}
