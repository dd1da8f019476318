/* OpenMP pragmas as directives of the dialect. The text is tried where it stands, since its names
 * mean what they do there. The directive waits as an annotation of the pragma until its statement
 * is read, and takes the pragma's place if it is sound there. In every other case the pragma stays.
 */
#include "../openmp_operators.h"
#include "expressions.h"
#include "includes.h"

#include <passes/openmp_text.h>

/* Takes what comes before `stop`, and that too. False if it is missing. */
static bool take_until(omp_cursor *text, const char *stop, omp_cursor *part)
{
    *part = (omp_cursor){text->at, cr_find_outside(text->at, text->end, stop)};
    text->at = part->end;
    return omp_take(text, *stop);
}

static cr_name *name_of(cr_reader *r, cr_text word)
{
    return cr_name_of(r, sty_intern_bytes(r->lexicon, word.bytes, word.size));
}

static zot_object *take_variable(void *reader, omp_cursor *text)
{
    omp_cursor word = omp_take_name(text);
    cr_text name = {word.at, (size_t)(word.end - word.at)};
    const cr_binding *binding = name.size ? name_of(reader, name)->ordinary : NULL;
    return binding && pyg_is_variable(binding->subject) ? binding->subject : NULL;
}

/* Whether reading the text as an expression would declare nothing. */
static bool declares_nothing(cr_reader *r, omp_cursor text)
{
    for (const char *at = text.at; at < text.end; at++)
        if (strchr("{#\"'\\", *at) || (at[0] == '<' && at[1] == '%'))
            return false;
    bool is_tag = false;
    for (cr_text word; (word = cr_next_word(&text.at, text.end)).bytes;) {
        const cr_name *name = name_of(r, word);
        if (!name->token && !cr_is_member(word.bytes) && !(is_tag ? name->tag : name->ordinary))
            return false;
        is_tag = cr_is_among(word.bytes, word.size, "struct union enum");
    }
    return true;
}

static zot_object *read_value(void *reader, omp_cursor text)
{
    cr_reader *r = reader;
    if (!declares_nothing(r, text))
        return NULL;
    zot_object *value = cr_try_expression(r, (cr_text){text.at, (size_t)(text.end - text.at)});
    return value ? cr_value(r, value, STY_NOWHERE) : NULL;
}

/* `[first:count]`, if it is there. Either part may be left out. */
static bool read_section(void *r, omp_cursor *text, zot_object *item)
{
    if (!omp_take(text, '['))
        return true;
    omp_cursor inside, first;
    if (!take_until(text, "]", &inside) || !take_until(&inside, ":", &first))
        return false;
    if (!omp_is_done(&first))
        suif_omp_item_set_first(item, read_value(r, first));
    if (!omp_is_done(&inside))
        suif_omp_item_set_count(item, read_value(r, inside));
    return omp_is_done(&first) == !suif_omp_item_first(item) &&
           omp_is_done(&inside) == !suif_omp_item_count(item) &&
           !(omp_is_done(&first) && omp_is_done(&inside));
}

static const omp_language language = {.loop_word = "for",
                                      .operator_sign = c_reduction_operator,
                                      .take_variable = take_variable,
                                      .read_value = read_value,
                                      .finish_item = read_section};

void cr_try_directive(cr_reader *r, zot_object *pragma)
{
    const char *whole = pyg_pragma_text(pragma);
    omp_cursor text = {whole, whole + sty_length(whole)};
    if (r->errors > 0 || !omp_take_keyword(&language, &text, "omp"))
        return;
    zot_objects made = {0};
    cr_begin_trial(r, &made);
    zot_object *directive = cr_made(r, zot_new(r->context, &suif_omp_directive_class));
    suif_omp_directive_set_is_in_source(directive, !r->snippet);
    if (omp_read_directive(&language, r, text, directive) && r->errors == 0)
        pyg_azot_append_annotes(pragma, directive);
    cr_end_trial(r);
}

void cr_attach_pragmas(cr_reader *r, cr_list pragmas, zot_object *item)
{
    /* In `parallel` over `taskwait`, the first is not about the item. */
    bool all_lead = true;
    for (const cr_link *link = pragmas.first; link; link = link->next)
        if (link != pragmas.first && suif_is_openmp(link->object) && !cr_pragma_leads(link->object))
            all_lead = suif_is_eval(item) && suif_is_mark(suif_eval_instructions(item));
    for (const cr_link *link = pragmas.first; link; link = link->next) {
        zot_object *directive = pyg_find_annote(link->object, &suif_omp_directive_class);
        bool is_sound = directive && all_lead && !suif_omp_fault(directive, item);
        pyg_azot_append_annotes(item, is_sound ? zot_detach(directive) : link->object);
        cr_drop(r, is_sound ? link->object : directive);
    }
}
