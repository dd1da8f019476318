/* The parts of statements whose words or order the grammar does not check. */
#include "grammar.h"
#include "keywords.h"

static bool is_word(const fs_node *node, const char *word)
{
    return node->text && strcmp(node->text, word) == 0;
}

/* Takes the first node off a list. */
static fs_node *pop(fs_node **list)
{
    fs_node *first = *list;
    *list = first->next;
    first->next = NULL;
    return first;
}

fs_node *fs_named(fs_node *node, fs_node *name)
{
    if (name && name->kind == FS_HOLE) {
        node->number = name->number;
        node->d = name;
    } else if (name) {
        node->text = name->text;
        node->spelling = name->spelling;
    }
    return node;
}

bool fs_expect_word(fs_parser *p, const fs_node *name, const char *word)
{
    if (is_word(name, word))
        return true;
    if (is_word(name, "bind"))
        fs_refuse(p, name->at, "BIND", "2003");
    fs_error(p, name->at, "expected '%s' in place of '%s'", word, name->text);
    return false;
}

fs_node *fs_heading(fs_parser *p, fs_node *prefixes, fs_node *heading, fs_node *name,
                    fs_node *dummies, fs_node *result)
{
    fs_with(fs_named(heading, name), dummies, NULL, result);
    while (prefixes) {
        fs_node *prefix = pop(&prefixes);
        if (prefix->kind == FS_TYPE ? heading->b != NULL : (heading->number & prefix->number) != 0)
            fs_error(p, prefix->at, "the heading has such a prefix already");
        if (prefix->kind == FS_TYPE)
            heading->b = prefix;
        else
            heading->number |= prefix->number;
    }
    const fs_node *of_result = heading->b ? heading->b : result;
    if (heading->kind == FS_SUBROUTINE && of_result)
        fs_error(p, of_result->at, "a subroutine has no type and no result");
    return heading;
}

fs_node *fs_use_only(fs_parser *p, fs_node *use, const fs_node *only, fs_node *names)
{
    fs_expect_word(p, only, "only");
    return fs_numbered(fs_with(use, names, NULL, NULL), 1);
}

fs_node *fs_use_with_nature(fs_parser *p, fs_node *use, const fs_node *nature, fs_node *module)
{
    if (!is_word(nature, "non_intrinsic"))
        fs_expect_word(p, nature, "intrinsic");
    return fs_named(use, module);
}

fs_node *fs_implicit_rule(fs_parser *p, fs_node *type, const fs_node *ranges)
{
    fs_node *rule = fs_with(fs_new(p, FS_SET, type->at), type, NULL, NULL);
    p->scratch.size = 0;
    for (; ranges; ranges = ranges->next) {
        const char *first = ranges->a->text, *last = ranges->b->text;
        if (first[1] || last[1] || *first > *last)
            fs_error(p, ranges->at, "expected a letter, or two in alphabetical order");
        for (char letter = *first; letter <= *last; letter++)
            sty_put_char(&p->scratch, letter);
    }
    rule->text = sty_intern(p->lexicon, sty_ion_text(&p->scratch));
    return rule;
}

static void refuse_if_sized(fs_parser *p, const fs_node *type)
{
    if (is_word(type, "doubleprecision") || is_word(type, "doublecomplex") || is_word(type, "byte"))
        fs_error(p, type->at, "this type takes no kind or size");
}

fs_node *fs_starred_type(fs_parser *p, fs_node *type, fs_node *length)
{
    refuse_if_sized(p, type);
    if (!is_word(type, "character") && length->kind != FS_INTEGER)
        fs_error(p, length->at, "expected a size in bytes");
    return fs_numbered(fs_with(type, NULL, length, NULL), 1);
}

fs_node *fs_selected_type(fs_parser *p, fs_node *type, fs_node *selectors)
{
    refuse_if_sized(p, type);
    if (is_word(type, "type")) {
        if (selectors->kind == FS_STAR)
            fs_refuse(p, selectors->at, "TYPE(*)", "2018");
        else if (selectors->kind == FS_APPLY)
            fs_refuse(p, selectors->at, "a type with parameters", "2003");
        else if (selectors->next || (selectors->kind != FS_NAME && selectors->kind != FS_HOLE))
            fs_error(p, selectors->at, "expected the name of a type");
        return fs_with(type, selectors, NULL, NULL);
    }
    bool has_length = is_word(type, "character");
    while (selectors) {
        fs_node *each = pop(&selectors), *value = each->kind == FS_KEYWORD ? each->a : each;
        bool is_length = has_length && (each == value ? !type->b : is_word(each, "len"));
        fs_node **part = is_length ? &type->b : &type->a;
        if (*part || value->kind == FS_LABEL ||
            (!is_length && (value->kind == FS_STAR || (each != value && !is_word(each, "kind")))))
            fs_error(p, each->at, "expected one kind%s", has_length ? " and one length" : "");
        *part = value;
    }
    return type;
}

fs_node *fs_intent(fs_parser *p, fs_node *attribute, const fs_node *first, const fs_node *second)
{
    bool is_in = first->kind == FS_NAME && is_word(first, "in");
    if (second ? is_in && is_word(second, "out") && !second->next : is_word(first, "inout"))
        return fs_numbered(attribute, SUIF_F_DECLARATION_ATTRIBUTES_INTENT_INOUT);
    if (second || !(is_in || is_word(first, "out")))
        fs_error(p, first->at, "expected IN, OUT or INOUT");
    return fs_numbered(attribute, is_in ? SUIF_F_DECLARATION_ATTRIBUTES_INTENT_IN
                                        : SUIF_F_DECLARATION_ATTRIBUTES_INTENT_OUT);
}

static const fs_keyword *find_attribute(fs_parser *p, const fs_node *name)
{
    size_t size = 0;
    const fs_keyword *keyword = fs_find_keyword(name->text, false, &size);
    if (keyword && !name->text[size]) {
        if (keyword->kind == FS_ATTRIBUTE && keyword->token != TOKEN_PREFIX &&
            !is_word(name, "sequence"))
            return keyword;
        if (!keyword->token)
            fs_refuse_keyword(p, name->at, keyword);
    }
    fs_error(p, name->at, "'%s' is not an attribute", name->text);
    return NULL;
}

bool fs_accept_attribute(fs_parser *p, const fs_node *name)
{
    return find_attribute(p, name) != NULL;
}

fs_node *fs_attribute(fs_parser *p, const fs_node *name, fs_node *list)
{
    fs_node *attribute = fs_new(p, FS_ATTRIBUTE, name->at);
    const fs_keyword *keyword = find_attribute(p, name);
    if (!keyword)
        return attribute;
    bool is_intent = keyword->token == TOKEN_INTENT;
    if ((is_intent || is_word(name, "dimension")) != (list != NULL))
        fs_error(p, name->at, "'%s' %s list in parentheses", name->text,
                 list ? "takes no" : "needs a");
    else if (is_intent)
        return fs_intent(p, attribute, list, list->next);
    return fs_numbered(fs_with(attribute, list, NULL, NULL), keyword->number);
}

fs_node *fs_bare_attribute(fs_parser *p, fs_node *attribute)
{
    switch (attribute->number) {
    case SUIF_F_DECLARATION_ATTRIBUTES_SAVE:
    case SUIF_F_DECLARATION_ATTRIBUTES_PUBLIC:
    case SUIF_F_DECLARATION_ATTRIBUTES_PRIVATE:
    case SUIF_F_DECLARATION_ATTRIBUTES_SEQUENCE: break;
    default: fs_report_unexpected(p, (const char *[]){"a name"}, 1);
    }
    return fs_with(fs_new(p, FS_DECLARATION, attribute->at), NULL, attribute, NULL);
}

fs_node *fs_set(fs_parser *p, fs_node *name, fs_node *member)
{
    p->last_member = member;
    return fs_named(fs_with(fs_new(p, FS_SET, name->at), member, NULL, NULL), name);
}

fs_list fs_add_member(fs_parser *p, fs_list sets, fs_node *member)
{
    p->last_member->next = member;
    p->last_member = member;
    return sets;
}

fs_node *fs_short_action(fs_node *action, fs_node *specifier, fs_node *items)
{
    action->is_short = true;
    return fs_with(action, specifier, items, NULL);
}

fs_node *fs_allocation(fs_parser *p, fs_node *action, fs_node *arguments)
{
    fs_list specifiers = {0}, items = {0};
    while (arguments) {
        fs_node *each = pop(&arguments);
        if (each->kind != FS_KEYWORD) {
            items = fs_append(items, each);
            continue;
        }
        if (is_word(each, "source"))
            fs_refuse(p, each->at, "SOURCE= in ALLOCATE", "2003");
        else if (is_word(each, "mold"))
            fs_refuse(p, each->at, "MOLD= in ALLOCATE", "2008");
        specifiers = fs_append(specifiers, each);
    }
    return fs_with(action, specifiers.first, items.first, NULL);
}

fs_node *fs_prepend_item(fs_node *item, fs_node *implied_do, sty_position at)
{
    item->next = implied_do->a;
    implied_do->a = item;
    implied_do->at = at;
    return implied_do;
}
