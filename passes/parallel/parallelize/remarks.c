/* Telling the user what became of a loop. Code is put into words only if someone will read them. */
#include "syntax.h"

#include <passes/remark.h>
#include <passes/snippet.h>

enum { QUOTED_BYTES = 60, DETAIL_LIMIT = 12 };

__attribute__((format(printf, 2, 0))) static const char *
format_list(par_plan *plan, const char *format, va_list arguments)
{
    sty_ion text = {0};
    sty_vprint(&text, format, arguments);
    char *kept = sty_pool_alloc(&plan->pool, text.size + 1);
    memcpy(kept, sty_ion_text(&text), text.size + 1);
    sty_ion_release(&text);
    return kept;
}

const char *par_format(par_plan *plan, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(plan, format, arguments);
    va_end(arguments);
    return text;
}

bool par_refuse(par_plan *plan, const char *cause, const char *help, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    plan->reason = format_list(plan, format, arguments);
    va_end(arguments);
    plan->cause = cause;
    plan->help = help;
    return false;
}

par_culprit par_blame(const suif_part *part)
{
    par_culprit culprit = {part->code, NULL};
    for (const suif_part *at = part->parent; at && at->kind != SUIF_PART_STATEMENT; at = at->parent)
        if (at->kind == SUIF_PART_CALL)
            culprit.call = at->code;
    par_assignment assignment;
    if (part->kind == SUIF_PART_REFERENCE && par_match_assignment(part->code, &assignment) &&
        assignment.lvalue)
        culprit.code = assignment.lvalue;
    return culprit;
}

static const char *text_of(par_plan *plan, const zot_object *code)
{
    char *text = suif_source_text(plan->job->run, code, QUOTED_BYTES);
    const char *kept = par_format(plan, "%s", text);
    sty_free(text);
    return kept;
}

static const char *place_of(par_plan *plan, const zot_object *code)
{
    sty_position at = zot_position(code);
    return at.file && at.file != zot_position(plan->loop->code).file
               ? par_format(plan, "%s:%u", at.file, at.line)
               : par_format(plan, "line %u", at.line);
}

const char *par_cite(par_plan *plan, par_culprit culprit)
{
    if (!suif_wants_remarks(plan->job->run))
        return "";
    plan->culprits[plan->culprits[0].code ? 1 : 0] = culprit;
    const char *text = text_of(plan, culprit.code), *place = place_of(plan, culprit.code);
    if (!culprit.call || culprit.call == culprit.code)
        return par_format(plan, "'%s' (%s)", text, place);
    return par_format(plan, "'%s' (%s, through the call '%s' at %s)", text, place,
                      text_of(plan, culprit.call), place_of(plan, culprit.call));
}

void par_remark_refusal(par_plan *plan, const char *verdict)
{
    static const char *const keys[][2] = {{"first", "first_line"}, {"second", "second_line"}};
    suif_detail details[DETAIL_LIMIT] = {{"cause", .text = plan->cause},
                                         {"help", .text = plan->help}};
    size_t count = 2;
    const zot_object *call = NULL;
    for (size_t i = 0; i < STY_COUNT(keys) && plan->culprits[i].code; i++) {
        const zot_object *code = plan->culprits[i].code;
        details[count++] = (suif_detail){keys[i][0], .text = text_of(plan, code)};
        details[count++] = (suif_detail){keys[i][1], .number = zot_position(code).line};
        call = call ? call : plan->culprits[i].call;
    }
    if (call) {
        details[count++] = (suif_detail){"call", .text = text_of(plan, call)};
        details[count] = (suif_detail){"call_line", .number = zot_position(call).line};
    }
    suif_remark_with(plan->job->run, plan->loop->code, verdict, details, "%s; %s", plan->reason,
                     plan->help);
}

typedef enum role { PRIVATE, FIRST_VALUE, LAST_VALUE, REDUCTION, INDUCTION, ROLE_COUNT } role;

static bool has_role(const par_copy *copy, role wanted)
{
    switch (wanted) {
    case FIRST_VALUE: return copy->needs_first_value;
    case LAST_VALUE: return copy->needs_last_value;
    case REDUCTION: return copy->reduction;
    case INDUCTION: return copy->gain;
    default: return !copy->reduction && !copy->gain;
    }
}

void par_remark_success(par_plan *plan)
{
    static const char *const keys[] = {"private", "firstprivate", "lastprivate", "reduction",
                                       "induction"};
    if (!suif_wants_remarks(plan->job->run))
        return;
    suif_detail details[DETAIL_LIMIT] = {{"overlap_tests", .number = plan->overlap_tests}};
    size_t count = 1;
    sty_ion text = {0};
    sty_put(&text, plan->overlap_tests
                       ? "it runs in parallel if a test shows that its arrays do not overlap"
                       : "its iterations are independent");
    if (plan->tests_work)
        sty_put(&text, "; it stays serial when it has little to do");
    for (role each = PRIVATE; each < ROLE_COUNT; each++) {
        const char **names = (const char **)sty_pool_alloc_zeroed(
            &plan->pool, (plan->copies.count + 1) * sizeof *names);
        size_t named = 0;
        for (size_t i = 0; i < plan->copies.count; i++) {
            if (!has_role(&plan->copies.items[i], each))
                continue;
            names[named] = pyg_sto_name(plan->copies.items[i].variable);
            if (named == 0)
                sty_print(&text, "; %s:", keys[each]);
            sty_print(&text, "%s %s", named ? "," : "", names[named]);
            named++;
        }
        if (named > 0)
            details[count++] = (suif_detail){keys[each], .texts = names};
    }
    suif_remark_with(plan->job->run, plan->loop->code, plan->overlap_tests ? "guarded" : "parallel",
                     details, "%s", sty_ion_text(&text));
    sty_ion_release(&text);
}
