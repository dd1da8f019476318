/* The course of one command: hand it on as it is, or translate its C sources first. */
#include "cc.h"
#include "options.h"

#include <passes/compiler.h>

/* Such a line is the compiler's to refuse. */
static bool lacks_last_value(const cc_job *job)
{
    const suif_compiler_argument *last = &STY_LAST(&job->line);
    const cc_option *option = last->value ? NULL : cc_find_option(last->words[0]);
    return option && option->shape != CC_FLAG;
}

static bool makes_code_from_c(const cc_job *job)
{
    bool has_c = false;
    for (size_t i = 0; i < job->line.count; i++) {
        const suif_compiler_argument *each = &job->line.items[i];
        bool makes_code = strcmp(each->name, "-c") == 0 || strcmp(each->name, "-S") == 0;
        if (each->role == SUIF_ARGUMENT_QUERY || (each->role == SUIF_ARGUMENT_STAGE && !makes_code))
            return false;
        has_c |= cc_is_c(each);
    }
    return has_c && !lacks_last_value(job);
}

static int hand_on(cc_job *job)
{
    bool stamps = cc_wants_stamp(job) && !lacks_last_value(job);
    int status = stamps ? cc_prepare_recipe(job) : 0;
    if (status != 0)
        return status;
    suif_compiler_words command = cc_command(job, true);
    cc_add_roles(job, &command, ~0U);
    status = cc_run(job, &command, (cc_surroundings){0});
    return status == 0 && stamps && !cc_write_stamp(job) ? CC_FAILURE : status;
}

/* Makes the input ready for the last step, which draws no warnings, and gives an exit status. */
static int prepare_input(cc_job *job, suif_compiler_argument *input)
{
    if (!cc_is_c(input) && !cc_is_foreign_source(input))
        return 0;
    cc_source source;
    int status = cc_open_source(job, input, &source);
    if (status == 0)
        status = cc_check(job, &source);
    if (status != 0 || !cc_is_c(input))
        return status;
    status = cc_preprocess(job, &source);
    if (status == 0)
        status = cc_translate(job, &source);
    input->value = source.translated;
    input->language = "";
    return status;
}

/* Inputs that have no value are left out. With `needs_preprocessor` false, so is all that only
 * the preprocessor takes: that would keep ccache and distcc from seeing a plain job. */
static int finish(cc_job *job, bool needs_preprocessor)
{
    unsigned dropped = CC_ROLE(LANGUAGE);
    if (!needs_preprocessor)
        dropped |= CC_ROLE(PREPROCESSOR) | CC_ROLE(LISTING) | CC_ROLE(DEPENDENCY);
    suif_compiler_words command = cc_command(job, true);
    STY_PUSH(&command, "-w");
    const char *language = "";
    for (size_t i = 0; i < job->line.count; i++) {
        const suif_compiler_argument *each = &job->line.items[i];
        if (each->role != SUIF_ARGUMENT_INPUT) {
            if (!(dropped >> each->role & 1))
                cc_add(&command, each->words);
        } else if (each->value) {
            if (strcmp(language, each->language) != 0)
                cc_add(&command, SUIF_WORDS("-x", *each->language ? each->language : "none"));
            language = each->language;
            STY_PUSH(&command, each->value);
        }
    }
    return cc_run(job, &command, (cc_surroundings){0});
}

/* As with gcc, a bad source stops the link, but not the objects of the other sources. */
static int compile(cc_job *job)
{
    int failure = cc_prepare_recipe(job);
    if (failure != 0 || !cc_accept_options(job))
        return failure != 0 ? failure : CC_FAILURE;
    bool has_others = false, has_any = false;
    for (size_t i = 0; i < job->line.count; i++) {
        suif_compiler_argument *each = &job->line.items[i];
        if (each->role != SUIF_ARGUMENT_INPUT)
            continue;
        has_others |= !cc_is_c(each);
        int status = prepare_input(job, each);
        has_any |= status == 0;
        if (status != 0)
            each->value = NULL;
        if (failure == 0)
            failure = status;
    }
    bool stands_alone = !cc_links(job) && !cc_find(job, "-o");
    int status = failure == 0 || (has_any && stands_alone) ? finish(job, has_others) : 0;
    return failure != 0 ? failure : status;
}

typedef struct request {
    cc_job job;
    const char *const *arguments;
    int status;
} request;

static void serve(void *data)
{
    request *now = data;
    cc_job *job = &now->job;
    if (!suif_read_compiler_arguments(job->doc, job->lexicon, NULL, now->arguments, &job->line))
        return;
    if (!cc_read_recipe(job))
        now->status = CC_MISUSE;
    else if (cc_find_compiler(job) && cc_open_scratch(job))
        now->status = makes_code_from_c(job) ? compile(job) : hand_on(job);
}

int suif_compile(suif_session *session, const char *const *arguments)
{
    zot_context *context = suif_session_context(session);
    request now = {
        .job = {.session = session, .doc = zot_therapist(context), .lexicon = zot_lexicon(context)},
        .arguments = arguments,
        .status = CC_FAILURE,
    };
    if (!sty_guard(serve, &now))
        sty_error(now.job.doc, STY_NOWHERE, "out of memory");
    cc_close_scratch(&now.job);
    cc_release_recipe(&now.job.recipe);
    STY_RELEASE(&now.job.line);
    STY_RELEASE(&now.job.compiler);
    return now.status;
}
