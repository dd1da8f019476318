/* Declaration specifiers, which may come in any order, and the type that they add up to. */
#include "declarations.h"
#include "expressions.h"

static cr_specifiers *new_specifiers(cr_reader *r, sty_position at)
{
    cr_specifiers *list = CR_NEW(r, cr_specifiers);
    list->at = at;
    list->is_system = r->is_system;
    list->attributes = cr_take_leading(r);
    return list;
}

/* Returns false if the word contradicts an earlier one. */
static bool add_type_word(cr_specifiers *list, const cr_name *word)
{
    bool is_new = true;
    switch (word->meaning) {
    case CR_LONG: return ++list->longs <= 2;
    case CR_SHORT:
        is_new = !list->is_short;
        list->is_short = true;
        break;
    case CR_COMPLEX:
        is_new = !list->is_complex;
        list->is_complex = true;
        break;
    case CR_SIGNED:
    case CR_UNSIGNED:
        is_new = !list->sign;
        list->sign = word->meaning;
        break;
    default: is_new = !list->base && !list->has_type; list->base = word;
    }
    return is_new;
}

static void add_modifier(cr_reader *r, cr_specifiers *list, const cr_name *word, sty_position at)
{
    switch (word->meaning) {
    case CR_INLINE: list->is_inline = true; break;
    case CR_NORETURN: list->is_noreturn = true; break;
    case CR_THREAD_LOCAL: list->is_thread_local = true; break;
    default:
        if (list->storage)
            cr_error(r, at, "'%s' is a second storage class", word->text);
        else
            list->storage = word->meaning;
    }
}

static void add_type(cr_reader *r, cr_specifiers *list, zot_object *type, sty_position at)
{
    if (list->has_type || list->base)
        type = cr_error(r, at, "this is a second type in one declaration");
    list->has_type = true;
    list->type = type;
}

cr_specifiers *cr_specify(cr_reader *r, cr_specifiers *list, cr_piece piece, sty_position at)
{
    if (!list)
        list = new_specifiers(r, at);
    switch (piece.kind) {
    case CR_QUALIFIER: list->qualifiers |= piece.name->meaning; break;
    case CR_MODIFIER: add_modifier(r, list, piece.name, at); break;
    case CR_TYPE_WORD:
        if (!add_type_word(list, piece.name)) {
            list->has_type = true;
            list->type =
                cr_error(r, at, "'%s' does not go with the type before it", piece.name->text);
        }
        break;
    case CR_ATTRIBUTES:
        list->attributes = cr_join_attributes(list->attributes, piece.attributes);
        break;
    case CR_TYPEDEF_NAME: add_type(r, list, piece.name->ordinary->subject, at); break;
    case CR_TYPE: add_type(r, list, piece.type, at); break;
    case CR_TAG:
    case CR_TAG_BODY:
        add_type(r, list, piece.type, at);
        list->tag = piece.type;
        list->defines_tag = piece.kind == CR_TAG_BODY;
    }
    return list;
}

/* The type that the keywords name, less `_Complex`. NULL if they name none. */
static zot_object *keyword_type(cr_reader *r, const cr_specifiers *list)
{
    bool is_unsigned = list->sign == CR_UNSIGNED;
    bool is_sized = list->longs || list->is_short, is_plain = !is_sized && !list->sign;
    bool is_bare_complex = list->is_complex && !list->sign && !list->is_short && list->longs < 2;
    switch (list->base                        ? list->base->meaning
            : is_bare_complex && !list->longs ? CR_DOUBLE
                                              : CR_INT) {
    case CR_INT:
        if (list->is_short)
            return list->longs ? NULL : r->types[SUIF_TYPE_SHORT + is_unsigned];
        return r->types[SUIF_TYPE_INT + 2 * list->longs + is_unsigned];
    case CR_CHAR:
        return is_sized ? NULL : r->types[SUIF_TYPE_CHAR + (list->sign != 0) + is_unsigned];
    case CR_INT128: return is_sized ? NULL : r->types[SUIF_TYPE_INT128 + is_unsigned];
    case CR_DOUBLE:
        if (list->sign || list->is_short || list->longs > 1)
            return NULL;
        return r->types[SUIF_TYPE_DOUBLE + list->longs];
    case CR_FLOAT: return is_plain ? r->types[SUIF_TYPE_FLOAT] : NULL;
    case CR_EXTENDED_FLOAT:
        return is_plain ? suif_c_extended_float(r->file_set, list->base->text) : NULL;
    case CR_BOOL: return is_plain && !list->is_complex ? r->types[SUIF_TYPE_BOOL] : NULL;
    case CR_VOID: return is_plain && !list->is_complex ? r->types[SUIF_TYPE_VOID] : NULL;
    default: return is_plain && !list->is_complex ? r->types[SUIF_TYPE_INT] : NULL;
    }
}

static zot_object *specified_type(cr_reader *r, const cr_specifiers *list)
{
    bool has_adjective = list->longs || list->is_short || list->sign || list->is_complex;
    if (list->has_type && (!list->type || !has_adjective))
        return list->type;
    zot_object *type = list->has_type ? NULL : keyword_type(r, list);
    if (!type)
        return cr_error(r, list->at, "these specifiers name no type of the target");
    return list->is_complex ? suif_complex_of(r->file_set, type) : type;
}

zot_object *cr_qualify(cr_reader *r, zot_object *type, unsigned qualifiers, sty_position at)
{
    if (!type || !qualifiers)
        return type;
    unsigned category = cr_category_of(type);
    if ((qualifiers & SUIF_RESTRICT) && !(category & (CR_IS_POINTER | CR_IS_ARRAY)))
        return cr_error(r, at, "only a pointer can be 'restrict'");
    if ((qualifiers & SUIF_ATOMIC) && (category & (CR_IS_ARRAY | CR_IS_FUNCTION)))
        return cr_error(r, at, "an array or a function cannot be '_Atomic'");
    return suif_qualify(r->file_set, type, qualifiers);
}

cr_specifiers *cr_finish_specifiers(cr_reader *r, cr_specifiers *list, sty_position at)
{
    if (!list)
        list = new_specifiers(r, at);
    list->is_auto_type = list->base && list->base->meaning == CR_AUTO_TYPE;
    zot_object *type = cr_apply_vector_size(r, specified_type(r, list), list->attributes);
    list->type = cr_qualify(r, type, list->qualifiers, at);
    return list;
}

cr_piece cr_typeof_type(cr_reader *r, zot_object *type, sty_position at)
{
    if (type)
        type = cr_keep_type(r, cr_named(r, suif_c_new_typeof_type(r->context, type), NULL, at));
    return (cr_piece){CR_TYPE, .type = type};
}

cr_piece cr_typeof_expression(cr_reader *r, zot_object *operand, sty_position at)
{
    operand = cr_undecayed(r, cr_typed(r, operand));
    if (operand && cr_is_bit_field(operand))
        operand = cr_error(r, at, "'typeof' cannot be applied to a bit-field");
    cr_piece piece = cr_typeof_type(r, operand ? cr_type_of(operand) : NULL, at);
    if (operand)
        suif_c_typeof_type_set_operand(piece.type, operand);
    return piece;
}

cr_piece cr_atomic_type(cr_reader *r, zot_object *type, sty_position at)
{
    if (type && suif_qualifiers(type))
        type = cr_error(r, at, "the type in '_Atomic( )' cannot have qualifiers");
    return (cr_piece){CR_TYPE, .type = cr_qualify(r, type, SUIF_ATOMIC, at)};
}
