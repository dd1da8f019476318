/* suif's own options, from SUIF_PASSES, SUIF_KEEP_IR and the command line. */
#include "cc.h"

#include <passes/plugin.h>
#include <stdlib.h>

static bool take_passes(cc_job *job, const char *value)
{
    if (*value)
        STY_PUSH(&job->recipe.passes, value);
    return true;
}

static bool take_pipeline(cc_job *job, const char *value)
{
    const char *name = suif_load_pipeline_file(job->session, value);
    return name && take_passes(job, name);
}

static bool take_setting(cc_job *job, const char *value)
{
    STY_PUSH(&job->recipe.settings, value);
    return true;
}

static bool take_folder(cc_job *job, const char *value)
{
    job->recipe.keep_folder = *value ? value : NULL;
    return true;
}

static bool take_warnings(cc_job *job, const char *value)
{
    job->recipe.wants_all_warnings = strcmp(value, "all") == 0;
    return STY_WANT(job->doc, job->recipe.wants_all_warnings || strcmp(value, "parser") == 0,
                    STY_NOWHERE, "--warnings takes 'parser' or 'all', not '%s'", value);
}

static bool take_option(cc_job *job, const suif_compiler_argument *option)
{
    suif_plan *plan = &job->recipe.plan;
    const struct {
        const char *name;
        bool (*take)(cc_job *job, const char *value);
        bool *flag;
    } table[] = {
        {"--passes", take_passes, NULL},      {"--pipeline", take_pipeline, NULL},
        {"--set", take_setting, NULL},        {"--keep-ir", take_folder, NULL},
        {"--warnings", take_warnings, NULL},  {"--explain", NULL, &plan->explains},
        {"--auto", NULL, &plan->adds_passes}, {"--verify-each", NULL, &plan->verifies_each},
    };
    for (size_t i = 0; i < STY_COUNT(table); i++) {
        if (strcmp(table[i].name, option->name) != 0)
            continue;
        if (table[i].flag) {
            *table[i].flag = true;
            return true;
        }
        return STY_WANT(job->doc, option->value, STY_NOWHERE, "option '%s' needs a value",
                        option->name) &&
               table[i].take(job, option->value);
    }
    return true;
}

static suif_compiler_argument own_option(const char *name, const char *value)
{
    return (suif_compiler_argument){SUIF_ARGUMENT_OWN, {name, value}, name, value, NULL};
}

/* No pass has a dot or a slash in its name. */
static bool read_environment(cc_job *job)
{
    suif_compiler_arguments *options = &job->recipe.options;
    const char *passes = getenv("SUIF_PASSES"), *folder = getenv("SUIF_KEEP_IR");
    suif_compiler_words words = {0};
    suif_split_compiler_words(job->lexicon, passes ? passes : "", &words);
    STY_PUSH(&words, NULL);
    bool is_read = suif_read_compiler_arguments(job->doc, job->lexicon, NULL, words.items, options);
    STY_RELEASE(&words);
    for (size_t i = 0; i < options->count; i++) {
        suif_compiler_argument *each = &options->items[i];
        if (each->role == SUIF_ARGUMENT_INPUT)
            *each = own_option(strpbrk(each->value, "./") ? "--pipeline" : "--passes", each->value);
        STY_NEED(job->doc, each->role == SUIF_ARGUMENT_OWN, STY_NOWHERE,
                 "SUIF_PASSES takes passes, pipeline files and the options in 'suif cc --help', "
                 "not '%s'",
                 each->words[0]);
    }
    if (folder && *folder)
        STY_PUSH(options, own_option("--keep-ir", sty_intern(job->lexicon, folder)));
    return is_read;
}

bool cc_read_recipe(cc_job *job)
{
    if (!read_environment(job))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < job->line.count; i++) {
        suif_compiler_argument each = job->line.items[i];
        if (each.role == SUIF_ARGUMENT_OWN)
            STY_PUSH(&job->recipe.options, each);
        else
            job->line.items[kept++] = each;
    }
    job->line.count = kept;
    return true;
}

/* The printer needs the standard, to know whether `inline` is a keyword. */
static const char *const *standard_of(const cc_job *job)
{
    static const char *const oldest[] = {"-std=c89", NULL};
    const char *const *found = NULL;
    for (size_t i = 0; i < job->line.count; i++) {
        const suif_compiler_argument *each = &job->line.items[i];
        if (strcmp(each->name, "-std=") == 0)
            found = each->words;
        else if (strcmp(each->words[0], "-ansi") == 0)
            found = oldest;
    }
    return found;
}

static bool load_all(const cc_job *job)
{
    for (size_t i = 0; i < job->recipe.options.count; i++) {
        const suif_compiler_argument *each = &job->recipe.options.items[i];
        if (strcmp(each->name, "--load") != 0)
            continue;
        STY_NEED(job->doc, each->value, STY_NOWHERE, "option '--load' needs a value");
        if (!suif_load(job->session, each->value))
            return false;
    }
    return true;
}

int cc_prepare_recipe(cc_job *job)
{
    cc_recipe *recipe = &job->recipe;
    if (!load_all(job))
        return CC_FAILURE;
    recipe->wants_all_warnings = cc_has_prefix(job, "-Werror");
    cc_add(&recipe->settings,
           SUIF_WORDS("read-i.comments=false", "c.headers=expand", "c.lines=true"));
    for (size_t i = 0; i < recipe->options.count; i++)
        if (!take_option(job, &recipe->options.items[i]))
            return CC_MISUSE;
    STY_PUSH(&recipe->passes, NULL);
    STY_PUSH(&recipe->settings, NULL);
    suif_plan *plan = &recipe->plan;
    plan->passes = recipe->passes.items;
    plan->settings = recipe->settings.items;
    plan->preprocessor = standard_of(job);
    plan->input = plan->output = "-";
    plan->from = "i";
    plan->to = "c";
    suif_pipeline *pipeline = suif_pipeline_new(job->session, plan);
    int status = pipeline ? 0 : CC_MISUSE;
    suif_pipeline_free(pipeline);
    return status;
}

void cc_release_recipe(cc_recipe *recipe)
{
    STY_RELEASE(&recipe->options);
    STY_RELEASE(&recipe->passes);
    STY_RELEASE(&recipe->settings);
}
