/* suif dump: a pipeline with no passes, whose back end is for people. */
#include "driver.h"

#include <strings.h>
#include <sty/spelling.h>

static const sty_option options[] = {
    STY_OPTION(OPTION_FORMAT, "--format", NULL, "FORMAT",
               "text (the default), tree, bricks, json, yaml, html, dot, svg or png"),
    STY_OPTION(OPTION_GRAPH, "--graph", NULL, "GRAPH",
               "cfg, dominators, calls, dependences, ownership or classes"),
    STY_OPTION(OPTION_ONLY, "--only", NULL, "NAME", "show just this definition"),
    STY_OPTION(OPTION_OUTPUT, "-o", "--output", "FILE", "write to FILE instead of standard output"),
};

static const char *const formats[] = {"text", "tree", "bricks", "json", "yaml",
                                      "html", "dot",  "svg",    "png",  NULL};
static const char *const drawn_formats[] = {"dot", "svg", "png", NULL};
static const char *const graphs[] = {"cfg",       "dominators", "calls", "dependences",
                                     "ownership", "classes",    NULL};

static bool is_among(const char *word, const char *const *choices)
{
    while (*choices && strcmp(*choices, word) != 0)
        choices++;
    return *choices;
}

static bool check_choice(sty_therapist *doc, const char *option, const char *word,
                         const char *const *choices)
{
    if (is_among(word, choices))
        return true;
    sty_guess guess = {.wanted = word};
    sty_ion list = {0};
    for (size_t i = 0; choices[i]; i++) {
        sty_print(&list, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
        sty_guess_consider(&guess, choices[i]);
    }
    sty_error(doc, STY_NOWHERE, "%s takes %s, not '%s'%s", option, sty_ion_text(&list), word,
              sty_guess_hint(&guess));
    sty_ion_release(&list);
    return false;
}

/* The format that the output's extension names, or NULL. */
static const char *format_by_name(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (const char *const *format = formats; dot && *format; format++)
        if (strcasecmp(dot + 1, *format) == 0)
            return *format;
    static const char *const others[][2] = {{".gv", "dot"}, {".htm", "html"}, {".yml", "yaml"}};
    for (size_t i = 0; dot && i < STY_COUNT(others); i++)
        if (strcasecmp(dot, others[i][0]) == 0)
            return others[i][1];
    return NULL;
}

/* `--format dot` says that a graph is wanted, and the output's name may still ask for a picture. */
static const char *choose_format(const driver_call *call)
{
    const char *named = format_by_name(call->plan.output);
    if (!call->format)
        return named ? named : call->graph ? "dot" : "text";
    bool is_picture = strcmp(call->format, "dot") == 0 && named && is_among(named, drawn_formats);
    return is_picture ? named : call->format;
}

/* A name such as x.pdf would otherwise get DOT, which no viewer of that kind opens. */
static bool check_graph_name(const driver_call *call)
{
    const char *path = call->plan.output, *dot = strrchr(path, '.');
    return STY_WANT(call->doc, call->format || !dot || strchr(dot, '/') || format_by_name(path),
                    STY_NOWHERE,
                    "a graph goes in a .dot, .svg or .png file, not in '%s'; "
                    "--format writes one under any name",
                    path);
}

static bool lists_extension(const char *list, const char *wanted)
{
    while (list && *(list += strspn(list, " ."))) {
        size_t size = strcspn(list, " ");
        if (size == strlen(wanted) && strncasecmp(list, wanted, size) == 0)
            return true;
        list += size;
    }
    return false;
}

/* A name such as x.c or x.suif would otherwise get the text form, perhaps in place of the input. */
static bool check_text_name(const driver_call *call)
{
    const char *path = call->plan.output, *dot = strrchr(path, '.');
    const suif_pass *pass;
    for (size_t i = 0; dot && !call->format && (pass = suif_pass_at(call->session, i)); i++)
        STY_NEED(call->doc,
                 !pass->format || !lists_extension(pass->extensions, dot + 1) ||
                     is_among(pass->format, formats),
                 STY_NOWHERE,
                 "'%s' names a file of the kind %s, which is no dump; use 'suif run' to convert, "
                 "or --format to dump under any name",
                 path, pass->format);
    return true;
}

static bool check_usage(const driver_call *call, const char *format)
{
    if (!check_choice(call->doc, "--format", format, formats))
        return false;
    if (!call->graph)
        return check_text_name(call);
    return check_choice(call->doc, "--graph", call->graph, graphs) && check_graph_name(call) &&
           STY_WANT(call->doc, is_among(format, drawn_formats), STY_NOWHERE,
                    "--graph goes with the format dot, svg or png, not with %s", format);
}

static void set_option(driver_call *call, const char *key, const char *value)
{
    if (value)
        STY_PUSH(&call->settings,
                 driver_keep(call, sty_format("%s.%s=%s", call->plan.to, key, value)));
}

static driver_status dump(driver_call *call)
{
    suif_plan *plan = &call->plan;
    plan->to = choose_format(call);
    if (!plan->output)
        plan->output = "-";
    set_option(call, "only", plan->only);
    set_option(call, "graph", call->graph);
    plan->only = NULL;
    if (!check_usage(call, plan->to) || !driver_plan(call))
        return DRIVER_MISUSE;
    return driver_outcome(suif_pipeline_run(call->pipeline));
}

const driver_command driver_dump = {
    .name = "dump",
    .operand = "FILE...",
    .summary = "show the IR of a program, or of one definition",
    .details =
        "Shows the IR of FILE, which may be of any kind that suif reads. An output name that ends "
        "in a format, such as x.json or x.svg, picks it. Graphviz draws svg and png.",
    .options = options,
    .option_count = STY_COUNT(options),
    .reads_program = true,
    .run = dump,
};
