/* Merging external symbols. Those with one name in assembly become one symbol: that of the
 * definition that prevails, or else of the declaration that says most. */
#include "linker.h"

#include <pyg/origin.h>
#include <zot/references.h>

typedef struct merger {
    zot_object *file_set;
    sty_therapist *doc;
    link_views views;
    sty_map keepers; /* by key_of */
    sty_map types;   /* from a keeper to the type that it will have */
} merger;

static const char *assembly_name(const link_view *view)
{
    return view->label ? view->label : pyg_sto_name(view->symbol);
}

static sty_position place_of(const link_view *view)
{
    const zot_object *definition = pyg_definition_of(view->symbol);
    return zot_position(definition ? definition : view->symbol);
}

static bool conflict(const merger *m, const link_view *view, const link_view *other,
                     const char *fault)
{
    sty_error(m->doc, place_of(view), "'%s' %s", assembly_name(view), fault);
    sty_note(m->doc, place_of(other), "the other %s of '%s' is here",
             other->strength == LINK_DECLARED ? "declaration" : "definition", assembly_name(other));
    return false;
}

static bool is_assumed(const link_view *view)
{
    return pyg_sto_origin(view->symbol) == PYG_STO_ORIGIN_IMPLICIT &&
           view->declarators.count == 0 && view->strength == LINK_DECLARED;
}

/* How far a declaration is to be believed. */
static int credit_of(const link_view *view)
{
    if (is_assumed(view))
        return 0;
    return 1 + (pyg_sto_origin(view->symbol) == PYG_STO_ORIGIN_SYSTEM) + 2 * (view->uses.count > 0);
}

static bool prevails(const link_view *view, const link_view *other)
{
    if (view->strength != other->strength)
        return view->strength > other->strength;
    if (view->strength == LINK_TENTATIVE)
        return suif_type_size(pyg_symbol_type(view->symbol)) >
               suif_type_size(pyg_symbol_type(other->symbol));
    return view->strength == LINK_DECLARED && credit_of(view) > credit_of(other);
}

/* Names that differ in C, as `fopen` and `fopen64` may, are merged only with a definition. */
static const char *key_of(const merger *m, const link_view *view)
{
    const link_view *keeper = sty_map_get(&m->keepers, assembly_name(view));
    if (assembly_name(view) == pyg_sto_name(view->symbol) || view->strength > LINK_INLINE_ONLY ||
        (keeper && keeper->strength > LINK_INLINE_ONLY))
        return assembly_name(view);
    char *text = sty_format("%s %s", view->label, pyg_sto_name(view->symbol));
    const char *key = zot_intern_for(view->symbol, text);
    sty_free(text);
    return key;
}

static void elect(merger *m, bool among_definitions)
{
    for (link_view *view = m->views.items; view < m->views.items + m->views.count; view++) {
        if ((view->strength > LINK_INLINE_ONLY) != among_definitions || view->is_overload)
            continue;
        const char *key = key_of(m, view);
        const link_view *keeper = sty_map_get(&m->keepers, key);
        if (!keeper || prevails(view, keeper))
            sty_map_put(&m->keepers, key, view);
    }
}

static const char *find_fault(const link_view *view, const link_view *keeper)
{
    const zot_object *a = view->symbol, *b = keeper->symbol;
    if (pyg_is_variable(a) != pyg_is_variable(b))
        return pyg_is_variable(a) ? "is a variable here, but a function in another file"
                                  : "is a function here, but a variable in another file";
    if (view->strength == LINK_STRONG)
        return "is defined twice";
    if (pyg_is_variable(a) && pyg_variable_is_thread_local(a) != pyg_variable_is_thread_local(b))
        return "is thread-local in only one of two files";
    if (view->strength != LINK_DECLARED && view->alias)
        return "has an alias, so the definition in another file cannot replace this one";
    if (is_assumed(view) || link_types_agree(pyg_symbol_type(a), pyg_symbol_type(b)))
        return NULL;
    return "has a type here that cannot agree with its type in another file";
}

/* An unused declaration does no harm, as when a program defines its own `index`. It stays a symbol
 * of its own, with a label, which lets a printer give it another name. */
static void set_aside(const merger *m, link_view *view, const link_view *keeper, const char *fault)
{
    if (pyg_sto_origin(view->symbol) == PYG_STO_ORIGIN_USER && !view->label) {
        sty_warning(m->doc, place_of(view), "'%s' %s", assembly_name(view), fault);
        sty_note(m->doc, place_of(keeper), "that is here");
    }
    for (size_t i = 0; i < view->declarators.count; i++)
        suif_c_declarator_set_asm_name(view->declarators.items[i], assembly_name(view));
}

static void compose(merger *m, const link_view *view)
{
    zot_object *known = sty_map_get(&m->types, view->keeper), *own = pyg_symbol_type(view->symbol);
    if (!known)
        known = pyg_symbol_type(view->keeper->symbol);
    /* A definition's parameters and initializer rely on its own type. */
    if (!pyg_definition_of(view->keeper->symbol) && !is_assumed(view) &&
        suif_c_compatible(known, own))
        known = suif_c_composite(m->file_set, known, own);
    sty_map_put(&m->types, view->keeper, known);
}

static bool assign(merger *m, link_view *view)
{
    link_view *keeper = sty_map_get(&m->keepers, key_of(m, view));
    view->keeper = view;
    /* With no external definition to call, each file needs its own body to inline. */
    if (keeper == view || view->is_overload ||
        (view->strength == LINK_INLINE_ONLY && keeper->strength == LINK_INLINE_ONLY))
        return true;
    const char *fault = find_fault(view, keeper);
    if (fault && (view->strength != LINK_DECLARED || view->uses.count > 0))
        return conflict(m, view, keeper, fault);
    if (fault) {
        set_aside(m, view, keeper, fault);
    } else {
        view->keeper = keeper;
        compose(m, view);
    }
    return true;
}

static void absorb(link_view *view)
{
    const link_view *keeper = view->keeper;
    zot_object *lost = view->symbol, *kept = keeper->symbol;
    if (view->strength != LINK_DECLARED)
        link_withdraw_definition(view);
    if (keeper->strength > LINK_WEAK)
        link_remove_attribute(view, "weak");
    if (pyg_sto_name(lost) != pyg_sto_name(kept))
        for (size_t i = 0; i < view->declarators.count; i++)
            suif_c_declarator_set_asm_name(view->declarators.items[i], keeper->label);
    if (view->strength == LINK_TENTATIVE &&
        pyg_variable_min_alignment(lost) > pyg_variable_min_alignment(kept))
        pyg_variable_set_min_alignment(kept, pyg_variable_min_alignment(lost));
}

static bool redirect_symbols(const merger *m, const link_mentions *mentions)
{
    sty_map targets = {0};
    for (link_view *view = m->views.items; view < m->views.items + m->views.count; view++)
        if (view->keeper != view)
            sty_map_put(&targets, view->symbol, view->keeper->symbol);
    bool is_redirected = link_redirect_symbols(m->file_set, &targets, mentions);
    sty_map_release(&targets);
    return is_redirected;
}

static bool merge_all(merger *m, const link_mentions *mentions)
{
    link_view *end = m->views.items + m->views.count;
    sty_map targets = {0};
    zot_objects waste = {0};
    if (!redirect_symbols(m, mentions))
        return false;
    for (link_view *view = m->views.items; view < end; view++)
        if (sty_map_get(&m->types, view->keeper))
            link_preserve_view(m->file_set, view, sty_map_get(&m->types, view->keeper));
    for (link_view *view = m->views.items; view < end; view++) {
        zot_object *type = sty_map_get(&m->types, view);
        zot_object *definition = pyg_definition_of(view->symbol);
        if (type)
            pyg_symbol_set_type(view->symbol, type);
        if (view->keeper == view)
            continue;
        absorb(view);
        /* Mostly its symbol alone refers to a definition, and then no walk is needed. */
        if (definition && zot_reference_count(definition) > 1)
            sty_map_put(&targets, definition, pyg_definition_of(view->keeper->symbol));
        STY_PUSH(&waste, definition);
        STY_PUSH(&waste, view->symbol);
    }
    bool is_redirected = zot_redirect(m->file_set, &targets);
    for (link_view *view = m->views.items; view < end; view++)
        if (view->keeper != view)
            link_move_annotes(view->symbol, view->keeper->symbol);
    for (size_t i = 0; i < waste.count; i++)
        zot_discard(waste.items[i]);
    STY_RELEASE(&waste);
    sty_map_release(&targets);
    return is_redirected;
}

bool link_merge_symbols(zot_object *file_set, const link_mentions *mentions)
{
    merger m = {.file_set = file_set,
                .doc = zot_therapist(zot_context_of(file_set)),
                .views = link_survey(file_set, mentions)};
    elect(&m, true);
    elect(&m, false);
    bool agree = true;
    for (size_t i = 0; i < m.views.count; i++)
        agree &= assign(&m, &m.views.items[i]);
    agree = agree && merge_all(&m, mentions);
    link_release_views(&m.views);
    sty_map_release(&m.keepers);
    sty_map_release(&m.types);
    return agree;
}
