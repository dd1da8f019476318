/* Attributes. All are kept as annotations; those listed here also mean something to the reader. */
#include "declarations.h"
#include "expressions.h"

#include <zot/clone.h>
#include <zot/walk.h>

enum { MAX_ALIGNMENT_BYTES = 1 << 28, MAX_VECTOR_BYTES = 1 << 24 };

static const struct {
    const char *name;
    cr_attribute_kind kind;
} known[] = {
    {"access", CR_TAKES_WORD},
    {"alias", CR_TAKES_QUOTED_SYMBOL},
    {"aligned", CR_ALIGNED},
    {"cleanup", CR_TAKES_FUNCTION_NAME},
    {"copy", CR_TAKES_SYMBOL},
    {"ext_vector_type", CR_REFUSED_ATTRIBUTE},
    {"format", CR_TAKES_WORD},
    {"gnu_inline", CR_GNU_INLINE},
    {"ifunc", CR_TAKES_QUOTED_SYMBOL},
    {"malloc", CR_TAKES_SYMBOL},
    {"mode", CR_MODE},
    {"overloadable", CR_OVERLOADABLE},
    {"packed", CR_PACKED},
    {"transparent_union", CR_TRANSPARENT_UNION},
    {"vector_size", CR_VECTOR_SIZE},
    {"weakref", CR_TAKES_QUOTED_SYMBOL},
};

cr_text cr_without_underscores(const char *word)
{
    size_t size = sty_length(word);
    if (size > 4 && memcmp(word, "__", 2) == 0 && memcmp(word + size - 2, "__", 2) == 0)
        return (cr_text){word + 2, size - 4};
    return (cr_text){word, size};
}

static cr_attribute_kind kind_of(const char *name)
{
    cr_text bare = cr_without_underscores(name);
    for (size_t i = 0; i < STY_COUNT(known); i++)
        if (known[i].name[0] == bare.bytes[0] && cr_is_among(bare.bytes, bare.size, known[i].name))
            return known[i].kind;
    return CR_OTHER_ATTRIBUTE;
}

static cr_attribute *new_attribute(cr_reader *r, const char *name, cr_attribute_kind kind,
                                   sty_position at)
{
    cr_attribute *attribute = CR_NEW(r, cr_attribute);
    attribute->annote = cr_made(r, suif_c_new_attribute(r->context, name));
    attribute->kind = kind;
    attribute->at = at;
    return attribute;
}

cr_attribute *cr_begin_attribute(cr_reader *r, const cr_name *name, sty_position at)
{
    return new_attribute(r, name->text, kind_of(name->text), at);
}

cr_attribute *cr_open_attribute(cr_reader *r, const cr_name *name, sty_position at)
{
    cr_attribute *attribute = cr_begin_attribute(r, name, at);
    r->wants_word = attribute->kind == CR_TAKES_WORD || attribute->kind == CR_MODE;
    return attribute;
}

zot_object *cr_attribute_word(cr_reader *r, const cr_name *word)
{
    return cr_made(r, suif_c_new_word(r->context, NULL, word->text));
}

/* The bits in a number of bytes, which must be a power of two or, if allowed, zero. */
static bool read_size(cr_reader *r, cr_attribute *attribute, const char *what, int64_t least,
                      int64_t most)
{
    const zot_object *argument = suif_c_attribute_arguments(attribute->annote);
    sty_int value;
    if (!argument || zot_next(argument))
        return cr_error(r, attribute->at, "'%s' takes one argument",
                        suif_c_attribute_name(attribute->annote));
    if (!cr_integer_constant(r, argument, what, attribute->at, &value))
        return false;
    int64_t bytes = sty_int_to_i64(value);
    if (bytes < least || bytes > most || (bytes & (bytes - 1)))
        return cr_error(r, attribute->at, "%s must be a power of two, up to %lld", what,
                        (long long)most);
    attribute->bits = bytes * 8;
    return true;
}

/* Turns an argument that is the use of a name into the name itself. */
static zot_object *as_symbol_name(cr_reader *r, zot_object *argument)
{
    zot_object *symbol = NULL;
    if (suif_is_load_variable(argument))
        symbol = suif_load_variable_symbol(argument);
    else if (suif_is_load_address(argument) &&
             pyg_is_procedure_symbol(suif_load_address_symbol(argument)))
        symbol = suif_load_address_symbol(argument);
    if (!symbol)
        return argument;
    cr_drop(r, argument);
    return cr_made(r, suif_c_new_symbol_name(r->context, NULL, symbol));
}

static bool check_arguments(cr_reader *r, cr_attribute *attribute)
{
    zot_object *first = suif_c_attribute_arguments(attribute->annote);
    const char *name = suif_c_attribute_name(attribute->annote);
    switch (attribute->kind) {
    case CR_ALIGNED:
        if (first)
            return read_size(r, attribute, "an alignment", 0, MAX_ALIGNMENT_BYTES);
        attribute->bits =
            suif_target_max_alignment(pyg_find_information(r->file_set, &suif_target_class));
        return true;
    case CR_VECTOR_SIZE:
        return read_size(r, attribute, "the size of a vector", 1, MAX_VECTOR_BYTES);
    case CR_MODE:
        return suif_c_is_word(first) || cr_error(r, attribute->at, "'%s' takes a name", name);
    case CR_TAKES_FUNCTION_NAME:
        return (suif_c_is_symbol_name(first) &&
                pyg_is_procedure_symbol(suif_c_symbol_name_symbol(first))) ||
               cr_error(r, attribute->at, "'%s' takes the name of a function", name);
    case CR_TAKES_QUOTED_SYMBOL: r->has_aliases = true; return true;
    case CR_REFUSED_ATTRIBUTE:
        return cr_error(r, attribute->at, "the attribute '%s' is not supported", name);
    default: return true;
    }
}

cr_attribute *cr_finish_attribute(cr_reader *r, cr_attribute *attribute, cr_list arguments)
{
    r->wants_word = false;
    bool takes_name =
        attribute->kind == CR_TAKES_FUNCTION_NAME || attribute->kind == CR_TAKES_SYMBOL;
    for (const cr_link *link = arguments.first; link; link = link->next) {
        if (!link->object)
            return NULL;
        zot_object *argument = takes_name ? as_symbol_name(r, link->object) : link->object;
        suif_c_attribute_append_arguments(attribute->annote, argument);
    }
    if (!check_arguments(r, attribute))
        return NULL;
    if (attribute->kind == CR_VECTOR_SIZE) {
        cr_drop(r, attribute->annote);
        attribute->annote = NULL;
    }
    return attribute;
}

cr_piece cr_alignas(cr_reader *r, zot_object *alignment, sty_position at)
{
    cr_attribute *attribute = new_attribute(r, "_Alignas", CR_ALIGNED, at);
    suif_c_attribute_set_form(attribute->annote, SUIF_C_ATTRIBUTE_FORM_ALIGNAS);
    attribute = cr_finish_attribute(r, attribute, cr_add(r, CR_EMPTY, alignment, at));
    return (cr_piece){CR_ATTRIBUTES, .attributes = attribute};
}

zot_object *cr_has_attribute(cr_reader *r, const cr_name *keyword, zot_object *subject,
                             const cr_attribute *attribute, sty_position at)
{
    if (!subject || r->errors > 0)
        return NULL;
    if (!attribute || !attribute->annote)
        return cr_error(r, at, "'%s' cannot ask about this attribute", keyword->text);
    const char *name = suif_c_attribute_name(attribute->annote);
    zot_object *type = r->types[SUIF_TYPE_INT], *asked = NULL;
    if (suif_c_attribute_arguments(attribute->annote))
        asked = cr_made(r, suif_c_new_builtin(r->context, type, name));
    else
        asked = cr_attribute_word(r, cr_name_of(r, name));
    for (zot_object *argument; (argument = suif_c_attribute_arguments(attribute->annote));)
        suif_c_builtin_append_arguments(asked, zot_detach(argument));
    cr_drop(r, attribute->annote);
    zot_object *call = suif_c_new_builtin(r->context, r->types[SUIF_TYPE_BOOL], keyword->text);
    suif_c_builtin_append_arguments(call, cr_undecayed(r, subject));
    suif_c_builtin_append_arguments(call, asked);
    return cr_placed(r, call, at);
}

cr_attribute *cr_join_attributes(cr_attribute *first, cr_attribute *second)
{
    cr_attribute **end = &first;
    while (*end)
        end = &(*end)->next;
    *end = second;
    return first;
}

const cr_attribute *cr_find_attribute(const cr_attribute *list, cr_attribute_kind kind)
{
    while (list && list->kind != kind)
        list = list->next;
    return list;
}

unsigned cr_asked_alignment(const cr_attribute *first, const cr_attribute *second)
{
    int64_t bits = second ? cr_asked_alignment(second, NULL) : 0;
    for (; first; first = first->next)
        if (first->kind == CR_ALIGNED && first->bits > bits)
            bits = first->bits;
    return (unsigned)bits;
}

void cr_attach_attributes(cr_reader *r, zot_object *object, const cr_attribute *list)
{
    for (; list; list = list->next) {
        zot_object *annote = list->annote;
        if (annote && zot_owner(annote))
            annote = cr_made(r, zot_clone(annote, NULL));
        if (annote)
            pyg_azot_append_annotes(object, annote);
    }
}

zot_object *cr_wrap_type(cr_reader *r, zot_object *type, const cr_attribute *list)
{
    while (list && !list->annote)
        list = list->next;
    if (!type || !list)
        return type;
    zot_object *wrapper = cr_named(r, suif_c_new_attributed_type(r->context, type), NULL, list->at);
    suif_named_type_set_bit_alignment(wrapper, cr_asked_alignment(list, NULL));
    cr_attach_attributes(r, wrapper, list);
    return wrapper;
}

static void resolve_alias(cr_reader *r, zot_object *attribute)
{
    zot_object *argument = suif_c_attribute_arguments(attribute);
    if (!suif_c_is_string(argument) ||
        kind_of(suif_c_attribute_name(attribute)) != CR_TAKES_QUOTED_SYMBOL)
        return;
    zot_object *symbol = cr_name_of(r, suif_c_string_value(argument))->linked;
    if (!symbol)
        return;
    zot_object *reference = cr_made(r, suif_c_new_symbol_name(r->context, NULL, symbol));
    suif_c_symbol_name_set_is_quoted(reference, true);
    zot_replace(argument, reference);
    cr_drop(r, argument);
}

void cr_resolve_aliases(cr_reader *r, zot_object *root)
{
    if (!r->has_aliases)
        return;
    ZOT_EACH (attribute, root, &suif_c_attribute_class)
        resolve_alias(r, attribute);
}
