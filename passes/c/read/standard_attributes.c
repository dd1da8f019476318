/* Attributes in `[[ ]]`. Each becomes the `__attribute__` that means the same, and those that gcc
 * ignores are dropped. */
#include "tokens.h"

static const struct {
    const char *standard, *gnu;
} counterparts[] = {
    {"deprecated", "deprecated"},
    {"fallthrough", "fallthrough"},
    {"maybe_unused", "unused"},
    {"nodiscard", "warn_unused_result"},
};

cr_attribute *cr_standard_attribute(cr_reader *r, const cr_name *name, zot_object *message,
                                    sty_position at)
{
    cr_text bare = name ? cr_without_underscores(name->text) : (cr_text){"", 0};
    for (size_t i = 0; i < STY_COUNT(counterparts); i++) {
        if (!cr_is_among(bare.bytes, bare.size, counterparts[i].standard))
            continue;
        const cr_name *gnu = cr_name_of(r, sty_intern(r->lexicon, counterparts[i].gnu));
        cr_attribute *attribute = cr_begin_attribute(r, gnu, at);
        if (message && strcmp(gnu->text, "deprecated") == 0)
            suif_c_attribute_append_arguments(attribute->annote, message);
        else
            cr_drop(r, message);
        return attribute;
    }
    cr_drop(r, message);
    return NULL;
}

zot_object *cr_skip_arguments(cr_reader *r, sty_position at)
{
    CR_YYSTYPE value;
    sty_position ignored;
    size_t strings = 0, others = 0;
    for (int depth = r->brackets; r->errors <= CR_MAX_ERRORS;) {
        int token = cr_yylex(&value, &ignored, r);
        if (token == TOKEN_END || r->brackets < depth)
            break;
        if (token == TOKEN_STRING)
            cr_string_piece(r, value.text, strings++ == 0);
        else
            others++;
    }
    return strings > 0 && others == 0 ? cr_string(r, at) : NULL;
}

static void drop_attributes(cr_reader *r, const cr_attribute *list)
{
    for (; list; list = list->next)
        cr_drop(r, list->annote);
}

void cr_lead_with(cr_reader *r, cr_attribute *list)
{
    int next = *r->next_token;
    bool starts_specifiers =
        next == TOKEN_TYPEDEF_NAME || (next >= TOKEN_STORAGE && next <= TOKEN_ATTRIBUTE);
    bool is_empty_statement = next == ';' && r->scope->kind == CR_BLOCK && !r->group;
    bool is_implicit_int = next != ';' && r->scope->kind == CR_FILE && !r->group;
    if (starts_specifiers || is_empty_statement || is_implicit_int)
        r->leading = list;
    else
        drop_attributes(r, list);
}

cr_attribute *cr_take_leading(cr_reader *r)
{
    cr_attribute *list = r->leading;
    r->leading = NULL;
    return list;
}

cr_declarator *cr_with_standard(cr_reader *r, cr_declarator *declarator, cr_attribute *list)
{
    /* Here they belong to a type inside the declarator, where no `__attribute__` can stand. */
    bool is_inner = declarator->steps && declarator->steps != declarator->outermost;
    if (is_inner && cr_find_attribute(list, CR_ALIGNED))
        cr_error(r, list->at, "aligning an inner array or function in '[[ ]]' is not supported");
    declarator->attributes = cr_join_attributes(declarator->attributes, list);
    return declarator;
}

cr_specifiers *cr_attribute_specified(cr_reader *r, cr_specifiers *list, cr_attribute *attributes)
{
    /* gcc lays out a struct, union or enum before it sees what follows the body. */
    bool is_typedef = list->storage == SUIF_C_DECLARATION_STORAGE_TYPEDEF;
    if (list->tag && !cr_find_attribute(attributes, CR_ALIGNED)) {
        drop_attributes(r, attributes);
    } else if (list->tag && !is_typedef) {
        cr_error(r, attributes->at,
                 "aligning a tagged type after its name in '[[ ]]' is not supported");
    } else if (is_typedef) {
        list->type = cr_apply_vector_size(r, list->type, attributes);
        list->attributes = cr_join_attributes(list->attributes, attributes);
    } else {
        list->type = cr_attributed_type(r, list->type, attributes);
    }
    return list;
}
