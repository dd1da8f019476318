/* What each input says of its external symbols: where it declares and uses them, what it calls them
 * in assembly, and how firmly it defines them. */
#include "linker.h"

#include <pyg/origin.h>
#include <suif/fortran_classes.h>
#include <suif/shapes.h>

typedef struct survey {
    const zot_object *externals;
    sty_map views;
    sty_map weak_names; /* by `#pragma weak`, in the file under way */
} survey;

static bool carries(const zot_object *holder, const char *name)
{
    ZOT_EACH_IN_LIST (annote, holder ? pyg_azot_annotes(holder) : NULL)
        if (suif_is_attribute_named(annote, name))
            return true;
    return false;
}

static bool has_attribute(const link_view *view, const char *name)
{
    for (size_t i = 0; i < view->declarators.count; i++)
        if (carries(view->declarators.items[i], name) ||
            carries(zot_owner(view->declarators.items[i]), name))
            return true;
    return carries(pyg_definition_of(view->symbol), name);
}

static link_strength strength_of_inline(const link_view *view, const zot_object *specifiers)
{
    bool is_extern = suif_c_specifiers_storage(specifiers) == SUIF_C_SPECIFIERS_STORAGE_EXTERN;
    bool is_gnu =
        suif_c_specifiers_has_gnu89_inline(specifiers) || has_attribute(view, "gnu_inline");
    if (is_gnu != is_extern)
        return LINK_STRONG;
    for (size_t i = 0; i < view->declarators.count; i++) {
        const zot_object *declaration = zot_owner(view->declarators.items[i]);
        bool says_inline = suif_c_declaration_is_inline(declaration);
        bool says_extern =
            suif_c_declaration_storage(declaration) == SUIF_C_DECLARATION_STORAGE_EXTERN;
        if (pyg_is_definition_block(zot_owner(declaration)) &&
            (is_gnu ? says_inline && !says_extern : !says_inline || says_extern))
            return LINK_STRONG;
    }
    return LINK_INLINE_ONLY;
}

static link_strength strength_of(const link_view *view)
{
    const zot_object *definition = pyg_definition_of(view->symbol);
    if (!definition && !has_attribute(view, "ifunc") &&
        !(has_attribute(view, "alias") && !has_attribute(view, "weakref")))
        return LINK_DECLARED;
    if (view->has_weak_pragma || has_attribute(view, "weak"))
        return LINK_WEAK;
    if (pyg_is_variable_definition(definition))
        return pyg_variable_definition_initializer(definition) ? LINK_STRONG : LINK_TENTATIVE;
    const zot_object *specifiers =
        definition ? pyg_find_annote(definition, &suif_c_specifiers_class) : NULL;
    return specifiers && suif_c_specifiers_is_inline(specifiers)
               ? strength_of_inline(view, specifiers)
               : LINK_STRONG;
}

static link_view *view_of(const survey *s, const zot_object *symbol)
{
    return zot_owner(symbol) == s->externals ? sty_map_get(&s->views, symbol) : NULL;
}

static void note_pragma(survey *s, const zot_object *pragma)
{
    const char *text = pyg_pragma_text(pragma);
    text += strspn(text, " \t");
    if (strncmp(text, "weak ", 5) != 0)
        return;
    text += 5 + strspn(text + 5, " \t");
    sty_lexicon *lexicon = zot_lexicon(zot_context_of(pragma));
    sty_map_enter(&s->weak_names, sty_intern_bytes(lexicon, text, strcspn(text, " \t=")), NULL);
}

static void note_declarator(const survey *s, zot_object *declarator)
{
    link_view *view = view_of(s, suif_c_declarator_subject(declarator));
    if (!view)
        return;
    STY_PUSH(&view->declarators, declarator);
    if (!view->label)
        view->label = suif_c_declarator_asm_name(declarator);
}

typedef struct use {
    const survey *survey;
    zot_object *instruction;
} use;

static void note_use(void *data, zot_object *target)
{
    const use *now = data;
    link_view *view = view_of(now->survey, target);
    if (!view)
        return;
    if (suif_c_is_symbol_name(now->instruction) && suif_c_symbol_name_is_quoted(now->instruction))
        view->alias = now->instruction;
    if (view->uses.count == 0 || STY_LAST(&view->uses) != now->instruction)
        STY_PUSH(&view->uses, now->instruction);
}

static void note_object(survey *s, zot_object *object)
{
    if (pyg_is_instruction(object))
        zot_each_reference(object, note_use, &(use){s, object});
    else if (suif_c_is_declarator(object))
        note_declarator(s, object);
    else if (pyg_is_pragma(object))
        note_pragma(s, object);
}

static void note_mentions(survey *s, const zot_objects *mentions)
{
    enum { AHEAD = 8 };
    for (size_t i = 0; i < mentions->count; i++) {
        if (i + AHEAD < mentions->count)
            __builtin_prefetch(mentions->items[i + AHEAD]);
        note_object(s, mentions->items[i]);
    }
}

static void note_file(survey *s, const zot_object *file, const zot_objects *mentions)
{
    const zot_object *definitions = pyg_file_block_definitions(file);
    ZOT_EACH_CHILD (part, file) {
        if (part == definitions)
            note_mentions(s, mentions);
        else
            ZOT_EACH (object, part, NULL)
                note_object(s, object);
    }
    if (s->weak_names.count == 0)
        return;
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(definitions)) {
        link_view *view = pyg_is_definition(item) ? view_of(s, pyg_definition_symbol(item)) : NULL;
        if (view && sty_map_find(&s->weak_names, pyg_sto_name(view->symbol)))
            view->has_weak_pragma = true;
    }
    sty_map_clear(&s->weak_names);
}

link_views link_survey(const zot_object *file_set, const link_mentions *mentions)
{
    survey s = {.externals = pyg_file_set_externals(file_set)};
    link_views views = {0};
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(s.externals))
        if ((pyg_is_variable(symbol) || pyg_is_procedure_symbol(symbol)) &&
            !suif_f_is_external(symbol) && !suif_f_is_common(symbol))
            STY_PUSH(&views, (link_view){.symbol = symbol});
    for (size_t i = 0; i < views.count; i++)
        sty_map_put(&s.views, views.items[i].symbol, &views.items[i]);
    const zot_objects *in_file = mentions->items;
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        note_file(&s, file, in_file++);
    for (link_view *view = views.items; view < views.items + views.count; view++) {
        view->strength = strength_of(view);
        view->is_overload = has_attribute(view, "overloadable");
    }
    sty_map_release(&s.views);
    sty_map_release(&s.weak_names);
    return views;
}

void link_release_views(link_views *views)
{
    for (size_t i = 0; i < views->count; i++) {
        STY_RELEASE(&views->items[i].declarators);
        STY_RELEASE(&views->items[i].uses);
    }
    STY_RELEASE(views);
}
