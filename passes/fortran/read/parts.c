/* Reading a file part by part, each once the modules that it uses are in the file set. A part whose
 * modules cannot be had is left out, as all that it could add is errors about their names. */
#include "library.h"

#include "../modules/imports.h"

typedef struct agenda {
    fr_reader *r;
    fr_library *library;
    const fs_source *source;
    fr_parts parts;
    sty_map own;      /* by name, the parts that are modules */
    sty_map partners; /* from the entities of other file sets to ours */
    sty_map matched;  /* the modules there whose entities have partners */
} agenda;

static bool provide(agenda *plan, const char *name, sty_position at, const zot_object *fallback);

static bool opens_unit(const fs_node *node)
{
    return node->kind == FS_MODULE || node->kind == FS_SUBROUTINE || node->kind == FS_FUNCTION;
}

static bool closes_unit(const fs_node *node)
{
    return node->kind == FS_END && (node->number == FS_END || node->number == FS_MODULE ||
                                    node->number == FS_SUBROUTINE || node->number == FS_FUNCTION);
}

fr_parts fr_split_source(const fs_source *source)
{
    fr_parts parts = {0};
    size_t depth = 0; /* within a module */
    for (fs_node *node = source->statements; node; node = node->next) {
        if (depth == 0 && node->kind == FS_MODULE)
            STY_PUSH(&parts, (fr_part){.first = node, .module = node->text});
        else if (depth == 0 && (parts.count == 0 || STY_LAST(&parts).module))
            STY_PUSH(&parts, (fr_part){.first = node});
        STY_LAST(&parts).last = node;
        if (STY_LAST(&parts).module)
            depth = depth + opens_unit(node) - closes_unit(node);
    }
    return parts;
}

static bool was_reported(const agenda *plan, const char *name)
{
    const sty_map_entry *known = sty_map_find(&plan->library->modules, name);
    return known && !known->pointer;
}

static bool give_up_on(const agenda *plan, const char *name)
{
    if (name)
        sty_map_put(&plan->library->modules, name, NULL);
    return false;
}

static bool read_statements(const agenda *plan, const fr_part *part)
{
    fs_node *rest = part->last->next;
    fs_source source = *plan->source;
    source.statements = part->first;
    source.last_comments = rest ? NULL : source.last_comments;
    size_t errors = sty_error_count(zot_therapist(plan->r->context));
    part->last->next = NULL;
    fr_read_units(plan->r, &source);
    part->last->next = rest;
    return sty_error_count(zot_therapist(plan->r->context)) == errors;
}

static bool read_part(agenda *plan, fr_part *part)
{
    part->is_begun = true;
    bool is_ready = !part->module || !was_reported(plan, part->module);
    STY_PUSH(&plan->library->pending, part->module);
    for (const fs_node *node = part->first; is_ready && node != part->last->next; node = node->next)
        if (node->kind == FS_USE)
            is_ready = provide(plan, node->text, node->at, NULL);
    plan->library->pending.count--;
    return (is_ready && read_statements(plan, part)) || give_up_on(plan, part->module);
}

/* A module that is read early waits twice in a row, for its user and for its own part. */
static bool check_cycle(const agenda *plan, const char *name, sty_position at)
{
    const char *const *pending = plan->library->pending.items;
    size_t count = plan->library->pending.count, start = 0;
    while (start < count && pending[start] != name)
        start++;
    if (start == count)
        return true;
    sty_ion others = {0};
    for (size_t i = start + 1; i < count; i++)
        if (pending[i] != pending[i - 1])
            sty_print(&others, "%s'%s'",
                      others.size == 0                   ? ", through "
                      : pending[i] == pending[count - 1] ? " and "
                                                         : ", ",
                      pending[i]);
    fr_error(plan->r, at, "module '%s' uses itself%s", name, sty_ion_text(&others));
    sty_ion_release(&others);
    return false;
}

static bool report_missing(const agenda *plan, const char *name, sty_position at)
{
    static const char *const intrinsic[] = {"iso_c_binding", "iso_fortran_env", "ieee_arithmetic",
                                            "ieee_exceptions", "ieee_features"};
    for (size_t i = 0; i < STY_COUNT(intrinsic); i++) {
        if (strcmp(name, intrinsic[i]) == 0) {
            char *feature = sty_format("the intrinsic module '%s'", name);
            fr_refuse_later(plan->r, at, feature, "2003");
            sty_free(feature);
            return false;
        }
    }
    sty_ion folders = {0};
    fm_print_folders(plan->r->run, &folders);
    fr_error(plan->r, at, "cannot find module '%s' among the inputs%s%s", name,
             folders.size > 0 ? ", or in a .suif file in "
                              : "; add its source, or give -I a folder with its .suif file",
             sty_ion_text(&folders));
    sty_ion_release(&folders);
    return false;
}

static bool match_dependency(agenda *plan, const zot_object *user, const zot_object *needed,
                             sty_position at)
{
    const char *name = fm_name_of(needed), *culprit = NULL;
    if (!provide(plan, name, at, needed))
        return false;
    if (sty_map_find(&plan->matched, needed))
        return true;
    sty_map_enter(&plan->matched, needed, NULL);
    return fm_match(needed, fm_find_module(plan->r->file_set, name), &plan->partners, &culprit) ||
           fr_error(plan->r, at,
                    "module '%s' was read with another version of module '%s'; read '%s' again",
                    fm_name_of(user), name,
                    pyg_file_block_name(zot_enclosing(user, &pyg_file_block_class)));
}

static bool import(agenda *plan, const zot_object *module, sty_position at)
{
    zot_objects needed = {0};
    fm_list_dependencies(module, &needed);
    bool is_ready = true;
    for (size_t i = 0; is_ready && i < needed.count; i++)
        is_ready = match_dependency(plan, module, needed.items[i], at);
    STY_RELEASE(&needed);
    sty_map_enter(&plan->matched, module, NULL);
    return is_ready && fm_import(plan->r->file, module, &plan->partners);
}

/* `fallback` is the copy that another imported module came with, or NULL. */
static bool provide(agenda *plan, const char *name, sty_position at, const zot_object *fallback)
{
    if (was_reported(plan, name))
        return false;
    if (fm_find_module(plan->r->file_set, name))
        return true;
    if (!check_cycle(plan, name, at))
        return false;
    fr_part *own = sty_map_get(&plan->own, name);
    if (own)
        return !own->is_begun && read_part(plan, own);
    STY_PUSH(&plan->library->pending, name);
    const zot_object *module = NULL;
    bool is_provided = fr_seek_module(plan->r->run, name, &module) &&
                       (module || fallback ? import(plan, module ? module : fallback, at)
                                           : report_missing(plan, name, at));
    plan->library->pending.count--;
    return is_provided || give_up_on(plan, name);
}

bool fr_read_parts(fr_reader *r, const fs_source *source)
{
    if (!source->statements)
        return fr_read_units(r, source);
    agenda plan = {r, fr_library_of(r->run), source, .parts = fr_split_source(source)};
    for (size_t i = plan.parts.count; i-- > 0;)
        if (plan.parts.items[i].module)
            sty_map_put(&plan.own, plan.parts.items[i].module, &plan.parts.items[i]);
    bool are_read = true;
    for (size_t i = 0; i < plan.parts.count; i++) {
        fr_part *part = &plan.parts.items[i];
        are_read &= part->is_begun ? !was_reported(&plan, part->module) : read_part(&plan, part);
    }
    STY_RELEASE(&plan.parts);
    sty_map_release(&plan.own);
    sty_map_release(&plan.partners);
    sty_map_release(&plan.matched);
    return are_read && !r->has_failed;
}
