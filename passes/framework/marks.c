/* Whether code is marked. Only the procedure that holds it is entered, so no other is loaded. */
#include <passes/marks.h>
#include <pyg/program.h>
#include <suif/fortran_classes.h>
#include <zot/walk.h>

static bool is_in_single(const zot_object *code)
{
    for (; pyg_is_azot(code); code = zot_owner(code)) {
        const zot_object *mark = pyg_find_annote(code, &suif_f_mark_class);
        if (mark && suif_f_mark_kind(mark) == SUIF_F_MARK_KIND_SINGLE)
            return true;
    }
    return false;
}

static bool holds(const zot_object *owner, const zot_object *code)
{
    while (code && code != owner)
        code = zot_owner(code);
    return code != NULL;
}

static bool is_in_region(const zot_object *file, const zot_object *code)
{
    bool is_open = false;
    for (const zot_object *at = pyg_file_block_definitions(file); at && at != code;) {
        if (suif_f_is_mark(at) && suif_f_mark_kind(at) != SUIF_F_MARK_KIND_SINGLE)
            is_open = suif_f_mark_kind(at) == SUIF_F_MARK_KIND_BEGIN;
        bool is_aside = (pyg_is_definition(at) || suif_f_is_module(at)) && !holds(at, code);
        at = (is_aside || pyg_is_instruction(at) ? zot_walk_skip : zot_walk_next)(file, NULL, at);
    }
    return is_open;
}

bool suif_is_marked(const zot_object *code)
{
    const zot_object *file = code ? zot_enclosing(code, &pyg_file_block_class) : NULL;
    const zot_object *source = file ? pyg_find_annote(file, &suif_f_source_class) : NULL;
    if (!source || !suif_f_source_has_marks(source))
        return true;
    while (pyg_is_instruction(code))
        code = zot_owner(code);
    return is_in_single(code) || is_in_region(file, code);
}
