/* Places as text: `a, s[8..15], heap@12@30`. */

#include "solver.h"

#include <stdlib.h>
#include <sty/bitset.h>
#include <suif/types.h>

/* The line of each call on the way tells apart the blocks of one allocation site. */
static void print_callers(sty_ion *out, const suif_points_to *p, uint32_t context)
{
    for (uint32_t caller; (caller = p->contexts.items[context].caller) != 0; context = caller) {
        const pt_context *from = &p->contexts.items[caller];
        const pt_callee *callee = from->callees.items;
        while (callee->context != context)
            callee++;
        const pt_effect *effect = from->procedure->effects.items;
        while (effect->kind != PT_CALLS || effect->number != callee->call)
            effect++;
        sty_print(out, "@%u", (unsigned)zot_position(effect->where).line);
    }
}

static void print_object(sty_ion *out, const suif_points_to *p, const pt_object *object)
{
    static const char *const names[] = {[PT_OUTSIDE] = "(outside)",
                                        [PT_EVERYTHING] = "(anything)",
                                        [PT_STRINGS] = "(strings)",
                                        [PT_TABLES] = "(library tables)",
                                        [PT_CHANNEL] = "(files)"};
    if (object->kind < PT_STATIC) {
        sty_put(out, names[object->kind]);
    } else if (pyg_is_sto(object->source)) {
        sty_put(out, pyg_sto_name(object->source));
    } else {
        sty_print(out, "%s@%u", object->kind == PT_HEAP ? "heap" : "temporary",
                  (unsigned)zot_position(object->source).line);
        if (object->kind == PT_HEAP)
            print_callers(out, p, object->context);
    }
}

static void print_region(sty_ion *out, const suif_points_to *p, const pt_region *region)
{
    const pt_object *object = &p->program.objects.items[region->object];
    const zot_object *type = pyg_is_symbol(object->source) ? pyg_symbol_type(object->source) : NULL;
    print_object(out, p, object);
    if (region->stride == 1 ||
        (type && region->offset == 0 && suif_type_size(type) == 8 * region->width))
        return;
    sty_print(out, "[%lld..", (long long)region->offset);
    if (region->width < PT_ENDLESS)
        sty_put_number(out, region->offset + region->width - 1);
    if (region->stride)
        sty_print(out, " every %lld", (long long)region->stride);
    sty_put_char(out, ']');
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void suif_print_places(const suif_points_to *p, const suif_places *places, sty_ion *out)
{
    if (!places) {
        sty_put(out, "(nothing)");
        return;
    }
    STY_VECTOR(char *) texts = {0};
    sty_ion text = {0};
    sty_bitset seen = {0};
    for (uint32_t i = 0; i < places->count; i++) {
        if (!sty_bitset_add(&seen, places->touches[i].region))
            continue;
        text.size = 0;
        print_region(&text, p, &p->regions.items[places->touches[i].region]);
        char *copy = sty_copy_text(sty_ion_text(&text));
        STY_PUSH(&texts, copy);
    }
    if (texts.count > 1)
        qsort((void *)texts.items, texts.count, sizeof(char *), compare_texts);
    for (size_t i = 0; i < texts.count; i++)
        if (i == 0 || strcmp(texts.items[i - 1], texts.items[i]) != 0)
            sty_print(out, "%s%s", i ? ", " : "", texts.items[i]);
    for (size_t i = 0; i < texts.count; i++)
        sty_free(texts.items[i]);
    STY_RELEASE(&texts);
    sty_bitset_release(&seen);
    sty_ion_release(&text);
}
