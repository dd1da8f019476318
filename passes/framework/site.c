/* What surrounds a piece of code. Finding out means climbing to its procedure, which in a chain of
 * 10,000 `else if`s is far. So a long climb leaves a trail: each object on the way caches its site,
 * and the next climb ends where it meets the trail. An object can move only by a change to its
 * owner, which releases the owner's cache, and that breaks the trail from there down. */
#include "rewriting.h"

enum { LONG_CLIMB = 48 };

typedef struct step {
    suif_site site;
    struct step *above, *below;
    bool is_stale;
} step;

static void break_trail(step *from)
{
    if (from && from->above)
        from->above->below = NULL;
    while (from) {
        step *below = from->below;
        *from = (step){.is_stale = true};
        from = below;
    }
}

static void release_step(void *data)
{
    break_trail(data);
    sty_free(data);
}

static const zot_cache_kind trail = {release_step};

static step *step_at(const zot_object *object)
{
    step *found = zot_cache_get(object, &trail);
    return found && !found->is_stale ? found : NULL;
}

/* The trail does not fork, so whatever was below `above` goes. */
static step *extend_trail(step *above, const zot_object *object, suif_site site)
{
    step *next = zot_cache_get(object, &trail);
    if (!next)
        zot_cache_put(object, &trail, next = sty_alloc(sizeof *next));
    *next = (step){.site = site, .above = above};
    if (above) {
        break_trail(above->below);
        above->below = next;
    }
    return next;
}

static suif_site enter(suif_site site, zot_object *object)
{
    zot_object *table = pyg_is_table(object) ? object : pyg_table_opened_by(object);
    if (table)
        site.table = table;
    if (pyg_is_procedure(object))
        site.procedure = object;
    else if (suif_is_loop(object))
        site.loop = object;
    else if (suif_c_is_switch(object))
        site.selection = object;
    return site;
}

suif_site suif_site_of(const zot_object *where)
{
    zot_objects path = {0};
    step *last = NULL;
    for (const zot_object *at = where; at && !(last = step_at(at)); at = zot_owner(at)) {
        STY_PUSH(&path, (zot_object *)at);
        if (pyg_is_procedure(at))
            break;
    }
    bool leaves_trail =
        last || (path.count > LONG_CLIMB && pyg_is_procedure(path.items[path.count - 1]));
    suif_site site = last ? last->site : (suif_site){0};
    while (path.count > 0) {
        zot_object *object = STY_POP(&path);
        site = enter(site, object);
        if (leaves_trail)
            last = extend_trail(last, object, site);
    }
    STY_RELEASE(&path);
    return site;
}

zot_object *suif_outer_table(const zot_object *table)
{
    const zot_object *owner = zot_owner(table);
    return pyg_is_statement(owner) ? suif_site_of(zot_owner(owner)).table : pyg_outer_table(table);
}

zot_object *suif_file_of(const zot_object *where)
{
    if (!where || pyg_is_file_block(where))
        return (zot_object *)where;
    /* Asking for the table of a definition would load it. */
    const zot_object *procedure = pyg_is_definition(where) ? NULL : suif_site_of(where).procedure;
    return zot_enclosing(procedure ? procedure : where, &pyg_file_block_class);
}
