/* The life of a reader, and of the objects and scratch memory that it makes. */
#include "snippet.h"

enum { SCRATCH_SIZE = 1 << 18 };

static void choose_standard(cr_reader *r, const char *standard)
{
    if (!standard)
        standard = "gnu17";
    bool is_c89 = strstr(standard, "89") || strstr(standard, "90") || strstr(standard, "199409") ||
                  strcmp(standard, "ansi") == 0;
    r->has_gnu_keywords = strncmp(standard, "gnu", 3) == 0;
    r->has_c99_keywords = !is_c89;
    r->has_gnu89_inline = is_c89;
}

void cr_start(cr_reader *r, zot_object *file, const char *standard)
{
    r->context = zot_context_of(file);
    r->lexicon = zot_lexicon(r->context);
    r->file = file;
    r->file_set = zot_owner(file);
    r->path = pyg_file_block_name(file);
    for (unsigned i = 0; i < SUIF_TYPE_COUNT; i++)
        r->types[i] = suif_c_type(r->file_set, (suif_c_type_name)i);
    choose_standard(r, standard);
    r->scratch = sty_alloc(SCRATCH_SIZE);
    r->scope = r->file_scope = sty_pool_alloc_zeroed(&r->pool, sizeof(cr_scope));
    r->scope->table = pyg_file_block_symbols(file);
    r->scope->items = pyg_file_block_definitions(file);
}

void cr_release(cr_reader *r)
{
    sty_ion_release(&r->string);
    while (r->replaced.count > 0)
        zot_discard(STY_POP(&r->replaced));
    STY_RELEASE(&r->replaced);
    STY_RELEASE(&r->packs);
    STY_RELEASE(&r->names);
    STY_RELEASE(&r->tentatives);
    sty_map_release(&r->transparent_unions);
    sty_map_release(&r->member_names);
    STY_RELEASE(&r->probe.types);
    sty_ion_release(&r->probe.definitions);
    sty_map_release(&r->probe.answers);
    sty_pool_release(&r->pool);
    sty_free(r->scratch);
}

void *cr_scratch(cr_reader *r, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size > SCRATCH_SIZE - r->scratch_used)
        return sty_pool_alloc_zeroed(&r->pool, size);
    void *block = r->scratch + r->scratch_used;
    r->scratch_used += size;
    return memset(block, 0, size);
}

cr_list cr_add(cr_reader *r, cr_list list, zot_object *object, sty_position at)
{
    cr_link *link = CR_NEW(r, cr_link);
    link->object = object;
    link->at = at;
    if (list.last)
        list.last->next = link;
    return (cr_list){list.first ? list.first : link, link};
}

zot_object *cr_made(cr_reader *r, zot_object *object)
{
    if (r->snippet)
        STY_PUSH(&r->snippet->made, object);
    else if (r->trial)
        STY_PUSH(r->trial, object);
    return object;
}

zot_object *cr_placed(cr_reader *r, zot_object *object, sty_position at)
{
    pyg_set_position(object, r->snippet ? r->snippet->at : at);
    return cr_made(r, object);
}

zot_object *cr_starting(cr_reader *r, zot_object *expression, zot_object *first, sty_position at)
{
    if (!expression || r->snippet)
        return expression;
    if (first && pyg_szot_column(first) == at.column && pyg_szot_line(first) == at.line)
        pyg_set_position(first, STY_NOWHERE);
    pyg_set_position(expression, at);
    return expression;
}

zot_object *cr_named(cr_reader *r, zot_object *sto, const cr_name *name, sty_position at)
{
    if (name)
        pyg_sto_set_name_interned(sto, name->text);
    if (r->is_system)
        pyg_sto_set_origin(sto, PYG_STO_ORIGIN_SYSTEM);
    return cr_placed(r, sto, at);
}

void cr_drop(cr_reader *r, zot_object *object)
{
    /* A snippet or trial lists what it made, and frees at its end whatever has no owner. */
    if (r->snippet || r->trial)
        zot_detach(object);
    else
        zot_discard(object);
}
