/* The name space of `struct`, `union` and `enum`. */
#include "declarations.h"

static cr_tag_kind kind_of(const zot_object *type)
{
    if (!suif_is_group_type(type))
        return CR_ENUM;
    return suif_group_type_is_union(type) ? CR_UNION : CR_STRUCT;
}

static zot_object *new_tag(cr_reader *r, cr_tag_kind kind, cr_name *name, sty_position at)
{
    zot_object *type;
    if (kind == CR_ENUM) {
        type = suif_new_enumerated_type(r->context, false);
    } else {
        type = suif_new_group_type(r->context, suif_new_group_table(r->context));
        suif_group_type_set_is_union(type, kind == CR_UNION);
    }
    pyg_enter(cr_table(r), cr_named(r, type, name, at));
    if (name)
        cr_bind(r, r->scope, name, &name->tag, type);
    return type;
}

static bool check_kind(cr_reader *r, cr_tag_kind kind, const cr_name *name, sty_position at)
{
    static const char *const complaints[] = {
        "the tag of a struct already", "the tag of a union already", "the tag of an enum already"};
    cr_tag_kind known = kind_of(name->tag->subject);
    return known == kind || cr_clash(r, at, name->text, complaints[known], name->tag->subject);
}

cr_piece cr_use_tag(cr_reader *r, const cr_name *keyword, cr_name *name, sty_position at)
{
    cr_piece piece = {CR_TAG, .type = NULL};
    if (!name->tag)
        piece.type = new_tag(r, keyword->meaning, name, at);
    else if (check_kind(r, keyword->meaning, name, at))
        piece.type = name->tag->subject;
    return piece;
}

zot_object *cr_define_tag(cr_reader *r, cr_tag_kind kind, cr_name *name, sty_position at)
{
    cr_binding *known = name ? cr_bound_here(r, name->tag) : NULL;
    zot_object *type = NULL;
    if (known && (known->is_defined || suif_type_is_complete(known->subject)))
        cr_clash(r, at, name->text, "defined twice", known->subject);
    else if (known && check_kind(r, kind, name, at))
        type = known->subject;
    if (type)
        cr_remember(r, type);
    else
        type = new_tag(r, kind, name, at);
    if (name)
        name->tag->is_defined = true;
    return type;
}

zot_object *cr_declare_tag(cr_reader *r, zot_object *type, sty_position at)
{
    cr_name *name = cr_name_of(r, pyg_sto_name(type));
    if (kind_of(type) == CR_ENUM || cr_bound_here(r, name->tag))
        return type;
    return new_tag(r, kind_of(type), name, at);
}
