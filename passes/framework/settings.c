/* The options of passes. A value is checked when it is set, and kept as the text that was typed. */
#include "pipeline.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <sty/spelling.h>

static const char truths[] = "true True TRUE yes Yes on On 1",
                  falsehoods[] = "false False FALSE no No off Off 0";

static const suif_option *find_option(const suif_pass *pass, const char *key)
{
    for (const suif_option *option = pass->options; option && option->name; option++)
        if (strcmp(option->name, key) == 0)
            return option;
    return NULL;
}

static bool parse_integer(const char *text, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return errno == 0 && end != text && *end == '\0';
}

static bool report_choice(const suif_session *session, const char *owner, const suif_option *option,
                          const char *value, sty_position where)
{
    sty_guess guess = {.wanted = value};
    sty_ion choices = {0};
    FRAMEWORK_EACH_NAME (choice, session, option->choices) {
        sty_print(&choices, "%s%s", choices.size > 0 ? ", " : "", choice);
        sty_guess_consider(&guess, choice);
    }
    sty_error(session->doc, where, "option '%s.%s' takes one of %s, not '%s'%s", owner,
              option->name, sty_ion_text(&choices), value, sty_guess_hint(&guess));
    sty_ion_release(&choices);
    return false;
}

static bool check_value(const suif_session *session, const char *owner, const suif_option *option,
                        const char *value, sty_position where)
{
    int64_t number = 0;
    switch (option->type) {
    case SUIF_OPTION_BOOLEAN:
        return STY_WANT(session->doc,
                        framework_lists(truths, value) || framework_lists(falsehoods, value), where,
                        "option '%s.%s' takes true or false, not '%s'", owner, option->name, value);
    case SUIF_OPTION_INTEGER:
        return STY_WANT(session->doc, parse_integer(value, &number), where,
                        "option '%s.%s' takes an integer of at most 64 bits, not '%s'", owner,
                        option->name, value);
    case SUIF_OPTION_CHOICE:
        return framework_lists(option->choices, value) ||
               report_choice(session, owner, option, value, where);
    case SUIF_OPTION_STRING: break;
    }
    return true;
}

bool framework_check_defaults(const suif_session *session, const suif_pass *pass)
{
    for (const suif_option *option = pass->options; option && option->name; option++)
        if (option->default_value &&
            !check_value(session, pass->name, option, option->default_value, STY_NOWHERE))
            return false;
    return true;
}

bool framework_check_setting(const suif_session *session, const suif_pass *pass,
                             framework_setting setting, sty_position key, sty_position value)
{
    const suif_option *option = find_option(pass, setting.key);
    if (option)
        return check_value(session, pass->name, option, setting.value, value);
    sty_guess guess = {.wanted = setting.key};
    for (option = pass->options; option && option->name; option++)
        sty_guess_consider(&guess, option->name);
    return STY_WANT(session->doc, pass->takes_any_option, key, "'%s' has no option '%s'%s",
                    pass->name, setting.key, sty_guess_hint(&guess));
}

/* One --set on its way to the passes that it names. */
typedef struct delivery {
    suif_pipeline *pipeline;
    const char *owner;
    framework_setting setting;
    sty_guess nearest_owner, nearest_key;
    const suif_pass *named, *taker;
    bool is_used;
} delivery;

static void give_to(delivery *post, suif_run *run, const suif_pass *pass)
{
    if (run->pass != pass)
        return;
    STY_PUSH(&run->settings, post->setting);
    post->is_used = true;
}

static bool offer(delivery *post, const suif_pass *pass)
{
    suif_pipeline *pipeline = post->pipeline;
    bool has_format = pass->kind != SUIF_TRANSFORM;
    sty_guess_consider(&post->nearest_owner, has_format ? pass->format : pass->name);
    if (strcmp(pass->name, post->owner) != 0 &&
        !(has_format && strcasecmp(pass->format, post->owner) == 0))
        return true;
    post->named = pass;
    for (const suif_option *option = pass->options; option && option->name; option++)
        sty_guess_consider(&post->nearest_key, option->name);
    const suif_option *option = find_option(pass, post->setting.key);
    if (!option && !pass->takes_any_option)
        return true;
    post->taker = pass;
    give_to(post, &pipeline->front, pass);
    give_to(post, &pipeline->back, pass);
    for (size_t i = 0; i < pipeline->other_fronts.count; i++)
        give_to(post, &pipeline->other_fronts.items[i], pass);
    for (size_t i = 0; i < pipeline->other_backs.count; i++)
        give_to(post, &pipeline->other_backs.items[i], pass);
    for (size_t i = 0; i < pipeline->runs.count; i++)
        give_to(post, &pipeline->runs.items[i], pass);
    for (size_t i = 0; i < pipeline->suppliers.count; i++)
        give_to(post, &pipeline->suppliers.items[i], pass);
    return !option ||
           check_value(pipeline->session, post->owner, option, post->setting.value, STY_NOWHERE);
}

static bool confirm(delivery *post)
{
    sty_therapist *doc = post->pipeline->doc;
    const char *owner = post->owner, *key = post->setting.key;
    STY_NEED(doc, post->named, STY_NOWHERE, "--set names an unknown pass '%s'%s", owner,
             sty_guess_hint(&post->nearest_owner));
    STY_NEED(doc, post->taker, STY_NOWHERE, "'%s' has no option '%s'%s", owner, key,
             sty_guess_hint(&post->nearest_key));
    if (post->is_used)
        return true;
    STY_NEED(doc, post->taker->kind != SUIF_TRANSFORM, STY_NOWHERE,
             "--set names pass '%s', which is not run; add -p %s", owner, owner);
    sty_warning(doc, STY_NOWHERE, "option '%s.%s' has no effect, as nothing is %s as %s", owner,
                key, post->taker->kind == SUIF_FRONT_END ? "read" : "written", post->taker->format);
    return true;
}

bool framework_apply_setting(suif_pipeline *pipeline, const char *setting)
{
    const suif_session *session = pipeline->session;
    const char *dot = setting + strcspn(setting, ".=");
    const char *equals = strchr(dot, '=');
    STY_NEED(pipeline->doc, dot > setting && *dot == '.' && equals && equals > dot + 1, STY_NOWHERE,
             "--set takes PASS.KEY=VALUE, not '%s'", setting);
    sty_lexicon *lexicon = zot_lexicon(session->context);
    delivery post = {
        .pipeline = pipeline,
        .owner = sty_intern_bytes(lexicon, setting, (size_t)(dot - setting)),
        .setting = {sty_intern_bytes(lexicon, dot + 1, (size_t)(equals - dot - 1)), equals + 1},
    };
    post.nearest_owner.wanted = post.owner;
    post.nearest_key.wanted = post.setting.key;
    for (size_t i = 0; i < session->passes.count; i++)
        if (!offer(&post, session->passes.items[i]))
            return false;
    return confirm(&post);
}

const char *suif_option_string(const suif_run *run, const char *name)
{
    for (size_t i = run->settings.count; i-- > 0;)
        if (strcmp(run->settings.items[i].key, name) == 0)
            return run->settings.items[i].value;
    const suif_option *option = find_option(run->pass, name);
    if (!option && !run->pass->takes_any_option)
        sty_error(run->pipeline->doc, STY_NOWHERE,
                  "pass '%s' asks for an option '%s' that it does not declare", run->pass->name,
                  name);
    return option ? option->default_value : NULL;
}

const char *suif_option_key(const suif_run *run, size_t index)
{
    return index < run->settings.count ? run->settings.items[index].key : NULL;
}

bool suif_option_boolean(const suif_run *run, const char *name)
{
    const char *text = suif_option_string(run, name);
    return text && framework_lists(truths, text);
}

int64_t suif_option_integer(const suif_run *run, const char *name)
{
    const char *text = suif_option_string(run, name);
    int64_t value = 0;
    return text && parse_integer(text, &value) ? value : 0;
}
