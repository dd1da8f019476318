/* A program less its bodies. They are printed all the same, between fences, and cut out at the end,
 * so that the rest has every declaration and `#undef` that they need. */
#include "text.h"

static const char fence[] = "/*\034body\034*/";

void cp_fence_body(cp_printer *p, const zot_object *definition, bool is_start)
{
    if (!p->plan->outlined || pyg_definition_is_system(definition) || p->in_header ||
        zot_enclosing(definition, &pyg_procedure_class))
        return;
    cp_put(p, fence);
    if (is_start) {
        cp_char(p, '\n');
        STY_PUSH(p->plan->outlined, (zot_object *)definition);
    }
}

bool cp_finish_outline(const cp_plan *plan, const zot_object *file_set, const char *text,
                       sty_ion *out)
{
    size_t fences = 0;
    for (const char *next; (next = strstr(text, fence)); text = next + strlen(fence)) {
        if (fences++ % 2 == 0)
            sty_put_bytes(out, text, (size_t)(next - text));
        else
            sty_put_char(out, '\0');
    }
    sty_put(out, text);
    for (const sty_map_entry *each = NULL; (each = sty_map_next(&plan->names, each));)
        if (pyg_is_sto(each->key))
            pyg_sto_set_name((zot_object *)each->key, each->pointer);
    return STY_WANT(zot_therapist(zot_context_of(file_set)), fences == 2 * plan->outlined->count,
                    STY_NOWHERE,
                    "a comment or string holds the control characters that mark bodies");
}
