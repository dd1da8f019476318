/* What each name means in the text so far. Every name has a stack of bindings, innermost first. Two
 * entities collide if they share a name in one scope, or if one stands above the other where the
 * other is used. One of them then gets a name that nothing else has. */
#include "names.h"
#include "declarations.h"
#include "standard.h"

#include <limits.h>
#include <zot/walk.h>

typedef struct cp_name {
    cp_binding *stacks[CP_SPACES];
    bool is_usable;
    bool is_gnu_keyword; /* an identifier in some standards, so an external may have it */
} cp_name;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static bool is_identifier(const char *name)
{
    size_t size = sty_length(name);
    for (size_t i = 0; i < size; i++) {
        char c = name[i];
        bool is_extended = c == '$' || (c & 0x80) || (c == '\\' && (name[i + 1] | 0x20) == 'u');
        if (!is_letter(c) && !is_extended && !(i > 0 && is_digit(c)))
            return false;
    }
    return size > 0;
}

static cp_name *name_record(cp_printer *p, const char *name)
{
    bool added = false;
    sty_map_entry *entry = sty_map_enter(&p->names, name, &added);
    if (added) {
        entry->pointer = sty_pool_alloc_zeroed(&p->pool, sizeof(cp_name));
        ((cp_name *)entry->pointer)->is_usable = is_identifier(name);
    }
    return entry->pointer;
}

static void reserve(cp_printer *p, const char *words, bool are_gnu)
{
    while (*words) {
        size_t size = strcspn(words, " ");
        cp_name *record = name_record(p, sty_intern_bytes(p->lexicon, words, size));
        *record = (cp_name){.is_gnu_keyword = are_gnu};
        words += size + (words[size] == ' ');
    }
}

void cp_reserve_keywords(cp_printer *p)
{
    reserve(p,
            "auto break case char const continue default do double else enum extern float for goto "
            "if int long register return short signed sizeof static struct switch typedef union "
            "unsigned void volatile while _Alignas _Alignof _Atomic _Bool _Complex _Generic "
            "_Imaginary _Noreturn _Pragma _Static_assert _Thread_local __alignof __alignof__ __asm "
            "__asm__ __attribute __attribute__ __auto_type __complex __complex__ __const __const__ "
            "__extension__ __func__ __FUNCTION__ __PRETTY_FUNCTION__ __imag __imag__ __inline "
            "__inline__ __int128 __label__ __real __real__ __restrict __restrict__ __signed "
            "__signed__ __thread __typeof __typeof__ __volatile __volatile__",
            false);
    reserve(p, "asm inline restrict typeof", true);
}

const char *cp_fresh_name(cp_printer *p, const char *stem)
{
    if (p->excerpt_limit)
        return sty_intern(p->lexicon, *stem ? stem : "unnamed");
    cp_plan *plan = p->plan;
    if (!plan->has_names) {
        ZOT_EACH (sto, p->file_set, &pyg_sto_class)
            sty_map_enter(&plan->taken, pyg_sto_name(sto), NULL);
        plan->has_names = true;
    }
    sty_ion text = {0};
    for (const char *c = stem; *c; c++)
        if (is_letter(*c) || (text.size > 0 && is_digit(*c)))
            sty_put_char(&text, *c);
    sty_put(&text, text.size > 0 ? "_" : "unnamed_");
    size_t size = text.size;
    sty_map_entry *counter =
        sty_map_enter(&p->counters, sty_intern_bytes(p->lexicon, text.bytes, size), NULL);
    const char *name = NULL;
    do {
        text.size = size;
        sty_put_number(&text, (int64_t)++counter->number);
        name = sty_intern_bytes(p->lexicon, text.bytes, text.size);
    } while (sty_map_find(&plan->taken, name) || cp_is_header_name(p, name));
    sty_ion_release(&text);
    return name;
}

cp_scope *cp_open_scope(cp_printer *p, const zot_object *table)
{
    cp_scope *parent = p->scope;
    p->scope = sty_pool_alloc(&p->pool, sizeof(cp_scope));
    *p->scope = (cp_scope){.parent = parent,
                           .function = parent ? parent->function : NULL,
                           .table = table,
                           .text = p->out,
                           .depth = parent ? parent->depth + 1 : 0,
                           .indent = p->indent,
                           .pack = p->pack,
                           .number = ++p->scope_count};
    if (table) {
        sty_map_entry *entry = sty_map_enter(&p->scopes, table, NULL);
        p->scope->former = entry->pointer;
        entry->pointer = p->scope;
    }
    return p->scope;
}

void cp_close_scope(cp_printer *p)
{
    p->scope->is_closed = true;
    if (p->scope->table)
        sty_map_put(&p->scopes, p->scope->table, p->scope->former);
    p->scope = p->scope->parent;
}

cp_scope *cp_member_scope(cp_printer *p)
{
    cp_scope *scope = sty_pool_alloc(&p->pool, sizeof(cp_scope));
    *scope = (cp_scope){.depth = UINT_MAX};
    return scope;
}

static bool is_hidden(const cp_printer *p, const cp_scope *scope)
{
    for (const cp_hidden *run = p->hidden; run && scope->number <= run->last; run = run->outer)
        if (scope->number >= run->first)
            return true;
    return false;
}

cp_scope *cp_owning_scope(const cp_printer *p, const zot_object *sto)
{
    const zot_object *table = zot_owner(sto);
    if (!table && suif_is_group_type(sto))
        return cp_scope_of_carrier(p, sto);
    if (!pyg_is_table(table))
        return NULL;
    if (pyg_is_global_table(table))
        return p->file_scope;
    cp_scope *scope = sty_map_get(&p->scopes, table);
    while (scope && is_hidden(p, scope))
        scope = scope->former;
    return scope;
}

static void give_fresh_name(cp_printer *p, cp_entity *entity)
{
    if (entity->is_in_header)
        cp_expand_headers(p, entity->object, "what a header declares needs another name");
    entity->name = cp_fresh_name(p, entity->name);
    entity->spelling = NULL;
    sty_map_enter(&p->plan->taken, entity->name, NULL);
    sty_map_put(&p->plan->names, entity->object, (void *)entity->name);
}

void cp_rename(cp_printer *p, cp_entity *entity)
{
    if (p->excerpt_limit)
        return;
    p->must_retry = true;
    if (pyg_is_procedure_type(entity->object)) {
        cp_decide(p, CP_NAMELESS, entity->object);
        entity->spelling = NULL;
    } else {
        give_fresh_name(p, entity);
    }
}

static bool may_be_unnamed(cp_printer *p, const zot_object *object)
{
    if (suif_is_field(object))
        return suif_field_bit_width(object) >= 0 || cp_is_anonymous_member(p, object);
    if (pyg_is_parameter(object))
        return !pyg_is_procedure(zot_owner(object) ? zot_owner(zot_owner(object)) : NULL);
    return pyg_is_type(object) && (!suif_is_named_type(object) || suif_c_is_typeof_type(object));
}

static void choose_name(cp_printer *p, cp_entity *entity)
{
    const zot_object *object = entity->object;
    const char *decided = sty_map_get(&p->plan->names, object);
    entity->name = decided ? decided : pyg_sto_name(object);
    if (decided || p->excerpt_limit)
        return;
    if (sty_length(entity->name) == 0 && may_be_unnamed(p, object))
        return;
    entity->spelling = name_record(p, entity->name);
    if (cp_yields_name(p, entity)) {
        give_fresh_name(p, entity);
        return;
    }
    if (entity->spelling->is_usable)
        return;
    if (!entity->is_external)
        give_fresh_name(p, entity);
    else if (!entity->spelling->is_gnu_keyword)
        cp_refuse(p, object, "it is external, and its name is no identifier");
}

cp_entity *cp_entity_of(cp_printer *p, const zot_object *object)
{
    sty_map_entry *entry = sty_map_enter(&p->entities, object, NULL);
    if (entry->pointer)
        return entry->pointer;
    cp_entity *entity = sty_pool_alloc(&p->pool, sizeof(cp_entity));
    entry->pointer = entity;
    *entity = (cp_entity){
        .object = object,
        .space = cp_is_tag(object)       ? CP_TAG
                 : pyg_is_label(object)  ? CP_LABEL
                 : suif_is_field(object) ? CP_MEMBER
                                         : CP_ORDINARY,
        .is_external =
            zot_owner(object) == pyg_file_set_externals(p->file_set) && cp_has_linkage(object),
        .is_in_header = cp_belongs_to_header(p, object),
        .is_hoisted = cp_is_decided(p, CP_HOISTED, object),
        .is_nameless = cp_is_decided(p, CP_NAMELESS, object),
    };
    choose_name(p, entity);
    return entity;
}

bool cp_is_in_sight(const cp_printer *p, const cp_binding *binding)
{
    return !binding->scope->is_closed && !is_hidden(p, binding->scope) &&
           !(binding->item && binding->item->is_suspended);
}

cp_binding *cp_visible(const cp_printer *p, cp_entity *entity)
{
    for (cp_binding **link = &entity->bindings; *link;) {
        if (cp_is_in_sight(p, *link))
            return *link;
        if ((*link)->scope->is_closed)
            *link = (*link)->earlier;
        else
            link = &(*link)->earlier;
    }
    return NULL;
}

/* The binding at `link`, after dropping those that went out of scope or were renamed. */
static cp_binding *live(cp_binding **link)
{
    while (*link && ((*link)->scope->is_closed || !(*link)->entity->spelling))
        *link = (*link)->shadowed;
    return *link;
}

bool cp_name_is_bound(const cp_entity *entity)
{
    return entity->spelling && live(&entity->spelling->stacks[entity->space]);
}

static bool is_system_global(const cp_entity *entity)
{
    const zot_object *table = zot_owner(entity->object);
    return pyg_sto_origin(entity->object) == PYG_STO_ORIGIN_SYSTEM && pyg_is_table(table) &&
           pyg_is_global_table(table);
}

static bool is_overload(const zot_object *object)
{
    const zot_object *mark =
        pyg_is_procedure_symbol(object) ? pyg_find_annote(object, &suif_c_attribute_class) : NULL;
    return mark && strcmp(suif_c_attribute_name(mark), "overloadable") == 0;
}

/* Whether C takes the two, which have one name, for the same thing, or tells them apart by type. */
static bool are_one(const cp_entity *a, const cp_entity *b)
{
    if (a == b || (a->is_external && b->is_external))
        return true;
    /* Each linked file has its own copy of what a header declares. */
    if (a->is_in_header && b->is_in_header && zot_id(a->object) == zot_id(b->object) &&
        is_system_global(a) && is_system_global(b))
        return true;
    if (is_overload(a->object) && is_overload(b->object))
        return !suif_c_compatible(pyg_symbol_type(a->object), pyg_symbol_type(b->object));
    return suif_is_named_type(a->object) && suif_is_named_type(b->object) &&
           suif_same_type(a->object, b->object) &&
           suif_type_alignment(a->object) == suif_type_alignment(b->object) &&
           !suif_type_is_variably_modified(a->object);
}

static bool has_fixed_name(const cp_entity *entity)
{
    return entity->is_external || entity->is_in_header ||
           pyg_sto_origin(entity->object) == PYG_STO_ORIGIN_BUILTIN;
}

/* What the source declared keeps its name, if the other was supplied. */
static void settle(cp_printer *p, cp_entity *newer, cp_entity *older)
{
    bool spares_newer = has_fixed_name(newer) ||
                        (older->is_supplied && !newer->is_supplied && !has_fixed_name(older));
    cp_rename(p, spares_newer ? older : newer);
}

static cp_binding *new_binding(cp_printer *p, cp_entity *entity, cp_scope *scope)
{
    cp_binding *binding = sty_pool_alloc(&p->pool, sizeof(cp_binding));
    *binding = (cp_binding){.entity = entity, .scope = scope};
    return binding;
}

static void push(cp_printer *p, cp_binding *binding, cp_space space)
{
    cp_entity *entity = binding->entity;
    const cp_scope *scope = binding->scope;
    if (!entity->spelling)
        return;
    cp_binding **link = &entity->spelling->stacks[space];
    while (live(link) && (is_hidden(p, (*link)->scope) || (*link)->scope->depth > scope->depth))
        link = &(*link)->shadowed;
    const cp_binding *below = *link;
    binding->shadowed = *link;
    *link = binding;
    if (!below || are_one(entity, below->entity))
        return;
    /* A supplied declaration comes before uses that are printed already. */
    bool captures = binding->item && binding->item->is_supplied && space != CP_MEMBER &&
                    below->last_use >= scope->item_time;
    if (below->scope == scope || captures)
        settle(p, entity, below->entity);
}

cp_binding *cp_bind(cp_printer *p, cp_entity *entity, cp_scope *scope)
{
    cp_binding *visible = cp_visible(p, entity);
    if (visible && visible->scope == scope)
        return visible;
    if (!entity->was_declared && (scope == p->file_scope || cp_has_linkage(entity->object)))
        cp_check_against_headers(p, entity);
    /* An `extern` in a block would mean a static of that name, however well hidden. */
    if (!entity->was_declared && cp_has_linkage(entity->object))
        push(p, new_binding(p, entity, p->file_scope), CP_LINKAGE);
    cp_binding *binding = new_binding(p, entity, scope);
    binding->item = entity->space == CP_LABEL ? NULL : scope->item;
    binding->has_prototype = visible && visible->has_prototype;
    binding->earlier = entity->bindings;
    entity->bindings = binding;
    entity->was_declared = true;
    push(p, binding, entity->space);
    return binding;
}

bool cp_is_usable_name(cp_printer *p, const char *name)
{
    return name_record(p, name)->is_usable;
}

void cp_bind_parameter_name(cp_printer *p, const zot_object *function_type, const char *name)
{
    cp_name *record = name_record(p, name);
    cp_entity *entity = sty_pool_alloc(&p->pool, sizeof(cp_entity));
    *entity = (cp_entity){.object = function_type, .name = name, .spelling = record};
    push(p, new_binding(p, entity, p->scope), CP_ORDINARY);
}

void cp_check_use(cp_printer *p, cp_entity *entity)
{
    if (p->excerpt_limit)
        return;
    if (!entity->spelling)
        return;
    cp_binding **link = &entity->spelling->stacks[entity->space];
    for (; entity->spelling && live(link); link = &(*link)->shadowed) {
        cp_binding *binding = *link;
        if (!cp_is_in_sight(p, binding))
            continue;
        if (are_one(entity, binding->entity)) {
            binding->last_use = p->clock;
            return;
        }
        if (!binding->entity->is_external &&
            !(binding->entity->is_in_header && !has_fixed_name(entity)))
            cp_rename(p, binding->entity);
        else if (!has_fixed_name(entity))
            cp_rename(p, entity);
    }
}
