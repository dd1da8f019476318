/* Pipeline files: passes in order, with their options. The list may also stand alone.
 *
 *     passes:
 *       - strip-annotes
 *       - name: instrument-loops
 *         options: {do-once: true}
 *       - strip-annotes: {names: [pragma_annote, comment_annote]}
 *
 * Nothing is read deeper than that, and all text is counted, so aliases cannot run away. */
#include "pipeline.h"

#include <sty/spelling.h>
#include <zot/document.h>

enum { MOST_TEXT = 16 << 20, COST_OF_A_NODE = 64 };

typedef struct reader {
    suif_session *session;
    zot_document *document;
    framework_recipe recipe;
    size_t spent;
} reader;

static bool read_text(reader *in, const zot_node *node, const char **text)
{
    if (!zot_node_text(in->document, node, text))
        return false;
    in->spent += COST_OF_A_NODE + sty_length(*text);
    return in->spent <= MOST_TEXT ||
           zot_node_error(in->document, node,
                          "with its aliases expanded, this pipeline is over %d bytes", MOST_TEXT);
}

/* A list stands for its items joined by commas, as --set would have them. */
static bool read_joined(reader *in, const zot_node *list, const char **value)
{
    size_t count = 0;
    sty_ion joined = {0};
    bool read = zot_node_sequence(in->document, list, &count);
    for (size_t i = 0; read && i < count; i++) {
        read = read_text(in, zot_node_item(in->document, list, i), value);
        if (read)
            sty_print(&joined, "%s%s", i > 0 ? "," : "", *value);
    }
    *value = sty_intern(zot_lexicon(in->session->context), sty_ion_text(&joined));
    sty_ion_release(&joined);
    return read;
}

static bool read_option(reader *in, suif_run *step, const zot_node *key, const zot_node *value)
{
    framework_setting setting = {0};
    if (!read_text(in, key, &setting.key))
        return false;
    if (!*setting.key || strchr(setting.key, '='))
        return zot_node_error(in->document, key, "'%s' cannot be the name of an option",
                              setting.key);
    for (size_t i = 0; i < step->settings.count; i++)
        if (step->settings.items[i].key == setting.key)
            return zot_node_error(in->document, key, "the option '%s' is given twice", setting.key);
    if (zot_node_shape_of(value) == ZOT_EMPTY_NODE)
        return zot_node_error(in->document, key, "the option '%s' needs a value", setting.key);
    bool is_list = zot_node_shape_of(value) == ZOT_SEQUENCE_NODE;
    if (!(is_list ? read_joined : read_text)(in, value, &setting.value) ||
        !framework_check_setting(in->session, step->pass, setting,
                                 zot_node_position(in->document, key),
                                 zot_node_position(in->document, value)))
        return false;
    STY_PUSH(&step->settings, setting);
    return true;
}

static bool add_step(reader *in, const zot_node *name_node, const zot_node *options)
{
    const char *name = NULL;
    if (!read_text(in, name_node, &name))
        return false;
    suif_run step = {.where = zot_node_position(in->document, name_node)};
    step.pass = framework_find_transformation(in->session, name, step.where);
    if (!step.pass)
        return false;
    zot_node_shape shape = options ? zot_node_shape_of(options) : ZOT_EMPTY_NODE;
    if (shape != ZOT_EMPTY_NODE && shape != ZOT_MAPPING_NODE)
        return zot_node_error(in->document, options,
                              "the options of '%s' must be a mapping, such as {KEY: VALUE}", name);
    bool read = true;
    const zot_node *key = NULL, *value = NULL;
    for (size_t i = 0; read && zot_node_entry(in->document, options, i, &key, &value); i++)
        read = read_option(in, &step, key, value);
    STY_PUSH(&in->recipe.steps, step);
    return read;
}

/* Whether a mapping has the form {PASS: OPTIONS}. */
static bool is_keyed_by_pass(reader *in, const zot_node *item, const char *first_key)
{
    const zot_node *key = NULL, *value = NULL;
    return !zot_node_entry(in->document, item, 1, &key, &value) &&
           !framework_lists("name pass options", first_key);
}

static bool read_step(reader *in, const zot_node *item)
{
    if (zot_node_shape_of(item) == ZOT_SCALAR_NODE)
        return add_step(in, item, NULL);
    const zot_node *key = NULL, *value = NULL;
    const char *first_key = NULL;
    if (!zot_node_entry(in->document, item, 0, &key, &value))
        return zot_node_error(in->document, item,
                              "expected the name of a pass, or {name: PASS, options: {...}}");
    if (!read_text(in, key, &first_key))
        return false;
    if (is_keyed_by_pass(in, item, first_key))
        return add_step(in, key, value);
    if (suif_find_pass(in->session, first_key) && !framework_lists("name pass options", first_key))
        return zot_node_error(in->document, key,
                              "more keys follow '%s'; indent its options under it, and start each "
                              "pass with '- '",
                              first_key);
    enum { NAME, PASS, OPTIONS, KEYS };
    const zot_node *values[KEYS];
    if (!zot_node_mapping(in->document, item, "a step", SUIF_WORDS("name", "pass", "options"),
                          values))
        return false;
    if (!values[NAME] == !values[PASS])
        return zot_node_error(in->document, item, "a step must have one 'name'");
    return add_step(in, values[NAME] ? values[NAME] : values[PASS], values[OPTIONS]);
}

static bool read_steps(reader *in)
{
    const zot_node *list = zot_document_root(in->document), *root = list;
    if (zot_node_shape_of(root) == ZOT_MAPPING_NODE &&
        !zot_node_mapping(in->document, root, "a pipeline", SUIF_WORDS("passes"), &list))
        return false;
    if (!list || zot_node_shape_of(list) == ZOT_SCALAR_NODE)
        return zot_node_error(in->document, list ? list : root,
                              "expected a list of passes, such as 'passes: [gc-symbols]'");
    size_t count = 0;
    if (zot_node_shape_of(list) != ZOT_EMPTY_NODE && !zot_node_sequence(in->document, list, &count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!read_step(in, zot_node_item(in->document, list, i)))
            return false;
    return true;
}

void framework_release_recipe(framework_recipe *recipe)
{
    for (size_t i = 0; i < recipe->steps.count; i++)
        STY_RELEASE(&recipe->steps.items[i].settings);
    STY_RELEASE(&recipe->steps);
}

const char *suif_load_pipeline_file(suif_session *session, const char *path)
{
    sty_lexicon *lexicon = zot_lexicon(session->context);
    reader in = {.session = session,
                 .document = zot_document_read(session->doc, lexicon, sty_intern(lexicon, path))};
    bool read = in.document && read_steps(&in);
    zot_document_free(in.document);
    if (!read) {
        framework_release_recipe(&in.recipe);
        return NULL;
    }
    /* No pass has a space in its name. */
    in.recipe.name = framework_keep(session, sty_format("pipeline %zu", session->recipes.count));
    STY_PUSH(&session->recipes, in.recipe);
    return in.recipe.name;
}
