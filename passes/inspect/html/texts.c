/* Code and types in words, as their language prints them or else in the text form. */
#include "data.h"

#include <passes/snippet.h>
#include <suif/c_classes.h>
#include <zot/clone.h>
#include <zot/print.h>
#include <zot/walk.h>

enum { TEXT_LIMIT = 240, BATCH = 512 };

/* Puts the text form on one line, without its positions, and releases it. */
static void condense(sty_ion *text, sty_ion *line)
{
    for (const char *at = sty_ion_text(text); *at && line->size < TEXT_LIMIT;) {
        at += strspn(at, " \n");
        size_t size = strcspn(at, "\n");
        const char *position = memmem(at, size, "  @", strlen("  @"));
        size_t kept = position ? (size_t)(position - at) : size;
        while (kept > 0 && at[kept - 1] == ' ')
            kept--;
        sty_put(line, line->size > 0 && kept > 0 ? " " : "");
        sty_put_bytes(line, at, kept < TEXT_LIMIT ? kept : TEXT_LIMIT);
        sty_put(line, kept > TEXT_LIMIT ? "..." : "");
        at += size;
    }
    sty_ion_release(text);
}

static void word_plainly(const zot_object *object, sty_ion *line)
{
    sty_ion text = {0};
    zot_print(object, ZOT_TEXT, &text);
    condense(&text, line);
}

/* A printer writes <class> for what its language cannot say. */
static bool has_gap(const char *text, const zot_object *object)
{
    const zot_object *part = strchr(text, '<') && strchr(text, '>') ? object : NULL;
    for (size_t i = 0; part && i < TEXT_LIMIT; i++, part = zot_walk_next(object, NULL, part)) {
        char *gap = sty_format("<%s>", zot_class_of(part)->name);
        bool is_found = strstr(text, gap);
        sty_free(gap);
        if (is_found)
            return true;
    }
    return false;
}

static void word_as_source(const suif_run *run, const char *before, const zot_object *object,
                           sty_ion *line)
{
    char *text = suif_source_text(run, object, TEXT_LIMIT);
    sty_print(line, "%s%s", before, text);
    sty_free(text);
}

static void word(const suif_run *run, const zot_object *object, sty_ion *line)
{
    if (zot_id(object) != 0 && suif_is_phi(object) &&
        pyg_instruction_destinations_count(object) == 1) {
        sty_print(line, "%s = phi(", pyg_sto_name(pyg_instruction_destinations_at(object, 0)));
        ZOT_EACH_IN_LIST (value, suif_phi_values(object))
            if (line->size < TEXT_LIMIT)
                word_as_source(run, zot_previous(value) ? ", " : "", value, line);
        sty_put(line, line->size < TEXT_LIMIT ? ")" : "...");
        return;
    }
    word_as_source(run, "", object, line);
    if (suif_c_is_declarator(object) && suif_c_declarator_initializer(object))
        word_as_source(run, " = ", suif_c_declarator_initializer(object), line);
    if (pyg_is_szot(object) && has_gap(sty_ion_text(line), object)) {
        line->size = 0;
        word_plainly(object, line);
    }
}

/* The versions of a variable in SSA form share its name. So code with phis is worded from a copy,
 * in which a procedure's second `i` is `i#2`, as in the text form. NULL if there are none. */
static zot_object *copy_with_versions(const zot_object *file_set, sty_map *copies)
{
    zot_object *copy =
        zot_walk_first(file_set, &suif_phi_class) ? zot_clone(file_set, copies) : NULL;
    if (!copy)
        return NULL;
    sty_map counts = {0};
    ZOT_EACH (procedure, copy, &pyg_procedure_class) {
        sty_map_clear(&counts);
        ZOT_EACH (symbol, procedure, &pyg_symbol_class) {
            const char *name = pyg_sto_name(symbol);
            size_t count = ++sty_map_enter(&counts, name, NULL)->number;
            char *versioned = sty_format("%s#%zu", name, count);
            if (count > 1 && !suif_is_field(symbol))
                pyg_sto_set_name(symbol, versioned);
            sty_free(versioned);
        }
    }
    sty_map_release(&counts);
    return copy;
}

typedef enum wording { SILENT, HOLDS_CODE, WORDED, PART_OF_WORDED } wording;

/* By object. The largest pieces of code that hold no list of code are worded. The caller frees. */
static uint8_t *choose_wordings(const html_data *data)
{
    uint8_t *wordings = sty_alloc_zeroed(data->objects.count, sizeof *wordings);
    for (size_t i = data->objects.count; i-- > 1;) {
        const zot_object *object = data->objects.items[i];
        if (pyg_is_cfo(object) || pyg_is_definition_block(object) || pyg_is_definition(object))
            wordings[i] = HOLDS_CODE;
        if (wordings[i] == HOLDS_CODE)
            wordings[sty_map_find(&data->indexes, zot_owner(object))->number] = HOLDS_CODE;
    }
    for (size_t i = 1; i < data->objects.count; i++) {
        const zot_object *object = data->objects.items[i];
        if (wordings[sty_map_find(&data->indexes, zot_owner(object))->number] >= WORDED)
            wordings[i] = PART_OF_WORDED;
        else if (wordings[i] == SILENT && pyg_is_szot(object))
            wordings[i] = WORDED;
    }
    return wordings;
}

/* IR that is not sound is safe only in the text form, which is cheap only for many parts at once.
 */
static void encode_plainly(html_data *data, const uint8_t *wordings, sty_ion *out)
{
    const zot_object *parts[BATCH];
    size_t indexes[BATCH];
    sty_ion texts[BATCH], *outs[BATCH], line = {0};
    for (size_t next = 1, last = 0; next < data->objects.count;) {
        size_t count = 0;
        for (; next < data->objects.count && count < BATCH; next++) {
            if (wordings[next] != WORDED)
                continue;
            parts[count] = data->objects.items[next];
            texts[count] = (sty_ion){0};
            outs[count] = &texts[count];
            indexes[count++] = next;
        }
        zot_print_parts(parts, outs, count);
        for (size_t i = 0; i < count; i++) {
            line.size = 0;
            condense(&texts[i], &line);
            html_put_number(out, indexes[i] - last);
            html_put_string(data, out, sty_ion_text(&line));
            last = indexes[i];
        }
    }
    sty_ion_release(&line);
}

/* Types, steps and versions of variables get a text too. */
void html_encode_texts(html_data *data, sty_ion *out)
{
    uint8_t *wordings = choose_wordings(data);
    if (!data->is_sound) {
        encode_plainly(data, wordings, out);
        sty_free(wordings);
        return;
    }
    sty_map copies = {0};
    zot_object *copy = copy_with_versions(data->file_set, &copies);
    sty_ion line = {0};
    for (size_t i = 1, last = 0; i < data->objects.count; i++) {
        const zot_object *original = data->objects.items[i];
        const zot_object *object = copy ? sty_map_get(&copies, original) : original;
        bool is_step = wordings[i] != HOLDS_CODE && sty_map_find(&data->steps, original);
        line.size = 0;
        if (pyg_is_symbol(object) && pyg_sto_name(object) != pyg_sto_name(original))
            sty_put(&line, pyg_sto_name(object));
        else if (wordings[i] == WORDED || is_step || pyg_is_type(object))
            word(data->run, object, &line);
        else
            continue;
        html_put_number(out, i - last);
        html_put_string(data, out, sty_ion_text(&line));
        last = i;
    }
    zot_discard(copy);
    sty_ion_release(&line);
    sty_map_release(&copies);
    sty_free(wordings);
}
