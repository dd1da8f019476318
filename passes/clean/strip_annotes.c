/* strip-annotes: removes annotations, and with them those that they carry.
 *
 * Annotations may refer to one another. One that is referred to is set aside, and all those are
 * deleted together at the end, which fails if what stays in the program still needs one. */
#include <passes/builtin.h>
#include <sty/map.h>
#include <sty/spelling.h>
#include <zot/walk.h>

typedef struct stripper {
    suif_run *run;
    STY_VECTOR(const char *) names; /* interned; empty unless the option is given */
    sty_map found;                  /* those of the names that an annotation had */
    zot_object *set_aside;          /* carries them */
} stripper;

static bool has_class_named(const zot_object *annote, const char *name)
{
    const zot_class *cls = zot_class_of(annote);
    while (cls && strcmp(cls->name, name) != 0)
        cls = cls->parent;
    return cls != NULL;
}

static bool is_wanted(stripper *state, const zot_object *annote)
{
    if (state->names.count == 0)
        return !pyg_has_property(suif_run_file_set(state->run), annote, "affects_meaning");
    for (size_t i = 0; i < state->names.count; i++) {
        const char *name = state->names.items[i];
        if (has_class_named(annote, name) ||
            (pyg_is_generic_annote(annote) && pyg_generic_annote_name(annote) == name)) {
            if (!sty_map_find(&state->found, name)) {
                zot_work_alone();
                sty_map_enter(&state->found, name, NULL);
            }
            return true;
        }
    }
    return false;
}

static bool remove_annote(stripper *state, zot_object *annote)
{
    ZOT_EACH (part, annote, NULL) {
        if (!zot_is_referenced(part))
            continue;
        zot_work_alone();
        if (!state->set_aside)
            state->set_aside = pyg_new_generic_annote(zot_context_of(annote), "");
        return pyg_azot_append_annotes(state->set_aside, zot_detach(annote));
    }
    return zot_delete(annote);
}

/* From a file set, this leaves the definitions to their own calls. An annotation of an immutable
 * type is part of that type, and one that a field of another name owns is part of its owner. */
static bool strip(suif_run *run, zot_object *root)
{
    stripper *state = suif_run_state(run);
    bool is_global = pyg_is_file_set(root);
    for (zot_object *object = root; object;) {
        if (is_global && pyg_is_definition(object)) {
            object = zot_walk_skip(root, &pyg_azot_class, object);
            continue;
        }
        if (!zot_class_of(object)->is_immutable)
            ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object))
                if (is_wanted(state, annote) && !remove_annote(state, annote))
                    return false;
        object = zot_walk_next(root, &pyg_azot_class, object);
    }
    return true;
}

static bool begin(suif_run *run, zot_object *file_set)
{
    stripper *state = suif_run_state(run);
    state->run = run;
    const char *list = suif_option_string(run, "names");
    for (const char *rest = list; rest && *(rest += strspn(rest, ", "));) {
        size_t size = strcspn(rest, ", ");
        STY_PUSH(&state->names,
                 sty_intern_bytes(zot_lexicon(zot_context_of(file_set)), rest, size));
        rest += size;
    }
    return STY_WANT(suif_run_therapist(run), !list || state->names.count > 0, STY_NOWHERE,
                    "option 'strip-annotes.names' names nothing");
}

static void warn_if_unknown(const zot_context *context, const char *name)
{
    sty_guess guess = {.wanted = name};
    const zot_dialect *dialect = NULL;
    for (size_t i = 0; (dialect = zot_dialect_at(context, i)); i++)
        for (const zot_class *const *cls = dialect->classes; *cls; cls++)
            if (zot_class_extends(*cls, &pyg_annote_class) && !(*cls)->is_abstract)
                sty_guess_consider(&guess, (*cls)->name);
    if (!guess.best || strcmp(guess.best, name) != 0)
        sty_warning(zot_therapist(context), STY_NOWHERE, "no annotation is named '%s'%s", name,
                    sty_guess_hint(&guess));
}

/* The globals come last, when no annotation of a body is left to refer to theirs. */
static bool end(suif_run *run, zot_object *file_set)
{
    stripper *state = suif_run_state(run);
    if (!suif_run_is_confined(run) && !strip(run, file_set))
        return false;
    for (size_t i = 0; i < state->names.count; i++)
        if (!sty_map_find(&state->found, state->names.items[i]))
            warn_if_unknown(zot_context_of(file_set), state->names.items[i]);
    return !state->set_aside || zot_delete(state->set_aside);
}

static void release(void *data)
{
    stripper *state = data;
    STY_RELEASE(&state->names);
    sty_map_release(&state->found);
}

static const suif_option options[] = {
    {.name = "names",
     .type = SUIF_OPTION_STRING,
     .help = "Remove just these, whether or not they affect meaning: classes, or names of generic "
             "annotations, separated by commas."},
    {0},
};

static const suif_pass pass = {
    .name = "strip-annotes",
    .help = "Removes comments and all other annotations, but for those that affect meaning.",
    .options = options,
    .preserves = "*",
    .destroys = "no_unused_symbols",
    .begin = begin,
    .procedure = strip,
    .variable = strip,
    .end = end,
    .state_size = sizeof(stripper),
    .release = release,
    .is_thread_safe = true,
};

bool suif_register_strip_annotes(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
