/* Replacing and removing code. A clone of a statement would get new labels and lose its static
 * variables, so the statements that a replacement keeps are moved: the snippet is read with a
 * stand-in for each, and the two change places afterwards. Until the old code is freed, changing
 * them back undoes it all. */
#include "rewriting.h"
#include "run.h"

#include <pyg/annotes.h>
#include <suif/openmp.h>
#include <suif/types.h>
#include <zot/clone.h>

static const char stand_in_note[] = "suif.stand_in";

typedef struct move {
    zot_object *original, *stand_in;
} move;
typedef STY_VECTOR(move) moves;

static void swap(zot_object *a, zot_object *b)
{
    zot_object *spare = zot_clone_shallow(a);
    zot_replace(a, spare);
    zot_replace(b, a);
    zot_replace(spare, b);
    zot_discard(spare);
}

/* Whether the hole is a statement or body of `old` that no other hole holds. */
static bool is_movable(const zot_object *hole, const zot_object *old, const sty_map *holes)
{
    if (!pyg_is_statement(hole) && !pyg_is_cfo(hole))
        return false;
    while (hole && hole != old)
        if ((hole = zot_owner(hole)) && sty_map_find(holes, hole))
            return false;
    return hole;
}

static zot_object *new_stand_in(zot_object *original)
{
    zot_context *context = zot_context_of(original);
    zot_object *stand_in =
        pyg_is_cfo(original) ? pyg_new_statement_list(context) : suif_new_eval(context);
    pyg_set_position(stand_in, zot_position(original));
    pyg_put_brick(pyg_annotate(stand_in, stand_in_note),
                  pyg_new_reference_brick(context, "for", original));
    return stand_in;
}

static zot_object *parse_with_stand_ins(suif_run *run, zot_object *old, const char *text,
                                        zot_object *const *holes)
{
    sty_map given = {0};
    zot_objects used = {0};
    for (size_t i = 0; holes && holes[i]; i++)
        sty_map_enter(&given, holes[i], NULL);
    for (size_t i = 0; holes && holes[i]; i++)
        STY_PUSH(&used, is_movable(holes[i], old, &given) ? new_stand_in(holes[i]) : holes[i]);
    STY_PUSH(&used, NULL);
    zot_object *list = suif_parse_snippet(run, old, SUIF_STATEMENT_SNIPPET, text, used.items);
    STY_RELEASE(&used);
    sty_map_release(&given);
    return list;
}

/* The first use of a statement gets the statement, and any other a clone. */
static moves bring_originals(zot_object *list)
{
    moves done = {0};
    sty_map seen = {0};
    zot_objects notes = {0};
    zot_collect(list, &pyg_generic_annote_class, ZOT_DEPTH_FIRST, &notes);
    for (size_t i = 0; i < notes.count; i++) {
        if (strcmp(pyg_generic_annote_name(notes.items[i]), stand_in_note) != 0)
            continue;
        move next = {pyg_get_object(notes.items[i], "for"), zot_owner(notes.items[i])};
        zot_discard(notes.items[i]);
        bool is_first = false;
        sty_map_enter(&seen, next.original, &is_first);
        zot_object *fresh = is_first ? next.original : zot_clone(next.original, NULL);
        ZOT_EACH_IN_LIST (pragma, pyg_azot_annotes(next.stand_in))
            pyg_azot_append_annotes(fresh, zot_detach(pragma));
        if (is_first) {
            swap(next.stand_in, fresh);
            STY_PUSH(&done, next);
        } else if (zot_replace(next.stand_in, fresh)) {
            zot_discard(next.stand_in);
        }
    }
    STY_RELEASE(&notes);
    sty_map_release(&seen);
    return done;
}

typedef struct label_search {
    sty_map placed;
    const zot_object *found;
} label_search;

static void note_label(void *data, zot_object *target)
{
    label_search *search = data;
    if (sty_map_find(&search->placed, target))
        search->found = target;
}

/* Reports if the procedure needs a label that `gone`, which has left it, places. */
static bool spares_labels(suif_run *run, const zot_object *procedure, const zot_object *gone)
{
    label_search search = {0};
    ZOT_EACH (location, gone, &suif_label_location_class)
        sty_map_enter(&search.placed, suif_label_location_label(location), NULL);
    if (search.placed.count > 0 && procedure)
        ZOT_EACH (user, procedure, NULL)
            if (!suif_c_is_local_labels(user))
                zot_each_reference(user, note_label, &search);
    sty_map_release(&search.placed);
    return STY_WANT(suif_run_therapist(run), !search.found, zot_position(search.found),
                    "pass '%s' cannot remove the label '%s', which is still used", run->pass->name,
                    pyg_sto_name(search.found));
}

/* Frees code that has left the procedure, with its static variables, unless something needs it. */
static bool dispose(suif_run *run, zot_object *procedure, zot_object *gone)
{
    if (!spares_labels(run, procedure, gone))
        return false;
    zot_object *bin = pyg_new_definition_block(suif_run_context(run));
    zot_object *statics = procedure ? pyg_procedure_definitions(procedure) : NULL;
    ZOT_EACH (variable, gone, &pyg_variable_class) {
        zot_object *definition = pyg_variable_definition(variable);
        if (definition && statics && zot_owner(definition) == statics)
            pyg_definition_block_append_items(bin, zot_detach(definition));
    }
    pyg_definition_block_append_items(bin, gone);
    if (zot_delete(bin))
        return true;
    zot_detach(gone);
    ZOT_EACH_IN_LIST (definition, pyg_definition_block_items(bin))
        pyg_definition_block_append_items(statics, zot_detach(definition));
    zot_discard(bin);
    return false;
}

/* Puts `fresh` in the place of `old` and frees that; or changes nothing. */
static bool exchange(suif_run *run, zot_object *old, zot_object *fresh)
{
    zot_object *procedure = suif_site_of(zot_owner(old)).procedure;
    if (!zot_replace(old, fresh))
        return false;
    if (dispose(run, procedure, old))
        return true;
    zot_replace(fresh, old);
    return false;
}

static bool has_directive(const zot_object *statement)
{
    return (pyg_find_annote(statement, &pyg_pragma_class) ||
            pyg_find_annote(statement, &suif_omp_directive_class)) &&
           !(suif_is_eval(statement) && suif_is_mark(suif_eval_instructions(statement)));
}

static bool keeps_value(const zot_object *old, const zot_object *first)
{
    const zot_object *due = framework_value_due(old);
    if (!due || (!first && suif_is_eval(old) && !suif_eval_instructions(old)))
        return true;
    const zot_object *value = framework_last_value(zot_last(first));
    const zot_object *type = value ? suif_bare_type(pyg_instruction_type(value)) : NULL;
    return type && suif_same_type(type, due);
}

static bool check_room(suif_run *run, const zot_object *old, const zot_object *first)
{
    bool is_single = first && !zot_next(first);
    STY_NEED(suif_run_therapist(run), keeps_value(old, first), zot_position(old),
             "pass '%s' leaves a statement expression without a value of its type",
             run->pass->name);
    STY_NEED(suif_run_therapist(run), is_single || !first || !has_directive(old), zot_position(old),
             "pass '%s' replaces a statement that has a pragma by several; put them in braces",
             run->pass->name);
    bool is_clause = !first || (is_single && suif_is_eval(first));
    return STY_WANT(suif_run_therapist(run), is_clause || pyg_is_statement_list(zot_owner(old)),
                    zot_position(old), "pass '%s' puts statements where only an expression fits",
                    run->pass->name);
}

/* The comments and directives of a statement go to what replaces it. */
static void copy_remarks(const zot_object *old, zot_object *heir)
{
    zot_object *own = pyg_azot_annotes(heir);
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(old)) {
        bool directs = pyg_is_pragma(annote) || suif_omp_is_directive(annote);
        if (!pyg_is_comment(annote) && !(directs && has_directive(old)))
            continue;
        if (own)
            zot_insert_before(own, zot_clone(annote, NULL));
        else
            pyg_azot_append_annotes(heir, zot_clone(annote, NULL));
    }
}

/* Takes `list`. It waits in a block while the old code is freed, so that its jumps count. */
static bool put_statements(suif_run *run, zot_object *old, zot_object *list)
{
    zot_context *context = suif_run_context(run);
    zot_object *block = suif_new_scope(context, pyg_new_table(context), list);
    moves done = bring_originals(list);
    for (size_t i = 0; i < done.count; i++)
        old = done.items[i].original == old ? done.items[i].stand_in : old;
    zot_object *first = pyg_statement_list_statements(list);
    bool fits = check_room(run, old, first);
    if (fits && first)
        copy_remarks(old, first);
    bool replaced = fits && exchange(run, old, block);
    while (!replaced && done.count > 0) {
        move last = STY_POP(&done);
        swap(last.stand_in, last.original);
    }
    if (replaced && pyg_is_statement_list(zot_owner(block)))
        framework_splice(block, list, false);
    else if (replaced && first)
        zot_replace(block, zot_detach(first));
    zot_object *home = zot_owner(block);
    zot_discard(block);
    framework_mend_fortran(home);
    STY_RELEASE(&done);
    return replaced;
}

/* A plain number in an initializer is held without an instruction. */
static zot_object *as_instruction(zot_object *block)
{
    zot_context *context = zot_context_of(block);
    zot_object *type = pyg_value_block_type(block);
    zot_object *constant = suif_new_constant(context, suif_unqualified(type));
    suif_constant_set_value(constant, suif_constant_value_value(block));
    suif_constant_set_text_interned(constant, suif_constant_value_text(block));
    suif_constant_set_bits_interned(constant, suif_constant_value_bits(block));
    pyg_set_position(constant, zot_position(block));
    zot_replace(block, suif_new_expression_value(context, type, constant));
    return constant;
}

static bool replace_operand(suif_run *run, zot_object *old, const char *text,
                            zot_object *const *holes)
{
    old = framework_with_conversions(old);
    zot_object *fresh = suif_parse_snippet(run, old, SUIF_OPERAND_SNIPPET, text, holes);
    if (fresh && exchange(run, old, fresh))
        return true;
    zot_discard(fresh);
    return false;
}

static bool replace_number(suif_run *run, zot_object *block, const char *text,
                           zot_object *const *holes)
{
    zot_object *constant = as_instruction(block), *wrapper = zot_owner(constant);
    zot_objects used = {0};
    for (size_t i = 0; holes && holes[i]; i++)
        STY_PUSH(&used, holes[i] == block ? constant : holes[i]);
    STY_PUSH(&used, NULL);
    bool replaced = replace_operand(run, constant, text, used.items);
    if (!replaced)
        zot_replace(wrapper, block);
    zot_discard(replaced ? block : wrapper);
    STY_RELEASE(&used);
    return replaced;
}

/* `return` and jumps are instructions with no value, which stand for their statements. */
static zot_object *whole_statement(zot_object *instruction)
{
    zot_object *owner = zot_owner(instruction);
    bool is_alone = suif_is_eval(owner) && !zot_next(instruction) && !zot_previous(instruction);
    return is_alone && pyg_is_instruction(instruction) ? owner : instruction;
}

static bool refuse(suif_run *run, const char *verb, const zot_object *old)
{
    return sty_error(suif_run_therapist(run), zot_position(old), "pass '%s' cannot %s this %s",
                     run->pass->name, verb, old ? zot_class_of(old)->name : "null object");
}

bool suif_replace(suif_run *run, zot_object *old, const char *text, zot_object *const *holes)
{
    if (!old || !zot_owner(old))
        return refuse(run, "replace", old);
    if (suif_is_constant_value(old))
        return replace_number(run, old, text, holes);
    bool is_fortran_statement = suif_is_eval(zot_owner(old)) && suif_is_in_fortran(old);
    if (pyg_is_instruction(old) && pyg_instruction_type(old) && !is_fortran_statement)
        return replace_operand(run, old, text, holes);
    zot_object *statement = whole_statement(old);
    if (!pyg_is_statement(statement))
        return refuse(run, "replace", old);
    zot_object *list = parse_with_stand_ins(run, statement, text, holes);
    return list && put_statements(run, statement, list);
}

bool suif_remove(suif_run *run, zot_object *old)
{
    zot_object *statement = old ? whole_statement(old) : NULL;
    if (!pyg_is_statement(statement) || !zot_owner(statement))
        return refuse(run, "remove", old);
    return put_statements(run, statement, pyg_new_statement_list(suif_run_context(run)));
}
