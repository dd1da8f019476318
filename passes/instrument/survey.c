/* One descent through a procedure, which carries along the loop, the switch and the OpenMP
 * construct that it is in. It changes nothing. */
#include "survey.h"
#include "instrument.h"

#include <passes/language.h>
#include <passes/marks.h>
#include <passes/remark.h>
#include <suif/c_classes.h>
#include <suif/constant.h>
#include <suif/fortran.h>
#include <zot/walk.h>

static const place nowhere = {NONE, NONE, NONE, false, NULL};

static void visit(survey *all, zot_object *object, place at);

/* Most objects are instructions that neither change the place nor make a site. */
static bool is_plain(const zot_object *object)
{
    switch (zot_id(object)) {
    case SUIF_CALL:
    case SUIF_C_BUILTIN:
    case SUIF_RETURN:
    case SUIF_LABEL_LOCATION:
    case SUIF_JUMP:
    case SUIF_F_BRANCH:
    case SUIF_F_LABEL_ARGUMENT: return false;
    default: return pyg_is_instruction(object);
    }
}

static void visit_children(survey *all, const zot_object *object, place at)
{
    for (zot_object *part = zot_first_child(object); part;) {
        if (is_plain(part)) {
            STY_PUSH(&all->others, part);
            part = zot_walk_next(object, NULL, part);
        } else {
            visit(all, part, at);
            part = zot_walk_skip(object, NULL, part);
        }
    }
}

static size_t add_site(survey *all, site_kind kind, zot_object *statement, place at)
{
    STY_PUSH(&all->sites, (site){kind, statement, at, NULL});
    return all->sites.count - 1;
}

static place open_region(survey *all, zot_object *root)
{
    STY_PUSH(&all->regions, (region){.root = root});
    place inside = nowhere;
    inside.region = all->regions.count - 1;
    return inside;
}

static bool can_insert_at(const zot_object *statement, place at)
{
    return at.region != NONE && statement && pyg_is_statement_list(zot_owner(statement));
}

static void visit_procedure(survey *all, zot_object *procedure)
{
    zot_object *body = pyg_procedure_body(procedure);
    place outside = nowhere;
    outside.obstacle = "it is outside the statements of its procedure";
    place inside = pyg_is_statement_list(body) ? open_region(all, procedure) : outside;
    if (all->is_fortran && !inside.obstacle)
        inside.obstacle = instrument_fortran_obstacle(procedure);
    ZOT_EACH_CHILD (child, procedure)
        visit(all, child, child == body ? inside : outside);
}

static bool has_foreign_entry(const zot_object *loop)
{
    ZOT_EACH (item, loop, &suif_c_case_class) {
        const zot_object *owner = item;
        while (owner != loop && !suif_c_is_switch(owner))
            owner = zot_owner(owner);
        if (owner == loop)
            return true;
    }
    return zot_walk_first(loop, &suif_label_location_class);
}

static bool names_format(const zot_object *object)
{
    const zot_object *owner = zot_owner(object);
    return suif_f_is_specifier(owner) && strcmp(suif_f_specifier_keyword(owner), "fmt") == 0;
}

typedef struct label_check {
    sty_map placed;
    bool has_other;
} label_check;

static void check_label(void *data, zot_object *target)
{
    label_check *check = data;
    check->has_other |= pyg_is_label(target) && !sty_map_find(&check->placed, target);
}

static bool may_jump_out(const zot_object *loop)
{
    label_check check = {0};
    ZOT_EACH (part, loop, NULL) {
        const zot_object *labels[] = {suif_is_loop(part) ? suif_loop_break_label(part) : NULL,
                                      suif_is_loop(part) ? suif_loop_continue_label(part) : NULL,
                                      suif_is_label_location(part) ? suif_label_location_label(part)
                                                                   : NULL};
        for (size_t i = 0; i < STY_COUNT(labels); i++)
            if (labels[i])
                sty_map_enter(&check.placed, labels[i], NULL);
    }
    ZOT_EACH (part, loop, NULL)
        if (!names_format(part))
            zot_each_reference(part, check_label, &check);
    sty_map_release(&check.placed);
    return check.has_other;
}

static const char *find_obstacle(const survey *all, const zot_object *loop, place at,
                                 instrument_directive directive)
{
    if (at.obstacle)
        return at.obstacle;
    if (zot_id(loop) == 0)
        return "the meaning of its class is unknown";
    if (!pyg_is_statement_list(zot_owner(loop)) || !pyg_is_statement_list(suif_loop_body(loop)))
        return "it is not made of statement lists";
    if (directive == INSTRUMENT_PARALLEL || directive == INSTRUMENT_RIGID)
        return "its OpenMP or OpenACC directive leaves no room for calls";
    if (at.region == NONE && all->is_fortran)
        return may_jump_out(loop) ? "it is in an OpenMP construct, and a jump leaves it" : NULL;
    if (at.region == NONE && has_foreign_entry(loop))
        return "it is in an OpenMP construct, and holds a label";
    return NULL;
}

/* The place within a statement that has this directive. */
static place under(instrument_directive directive, place at)
{
    if (directive == INSTRUMENT_SERIAL || at.obstacle)
        return at;
    place inside = nowhere;
    if (directive == INSTRUMENT_RIGID)
        inside.obstacle = "an OpenMP or OpenACC directive around it leaves no room for calls";
    return inside;
}

/* `do ... while (0)` is how macros write a block. Timing them all would swamp the real loops. */
static bool never_repeats(const zot_object *loop)
{
    sty_int value = {0};
    return zot_id(loop) == SUIF_DO_WHILE &&
           suif_evaluate_integer(suif_do_while_condition(loop), &value) &&
           sty_int_equal(value, sty_int_small(0));
}

static void visit_loop(survey *all, zot_object *loop, place at)
{
    instrument_directive directive = instrument_directive_of(loop);
    bool is_marked = suif_is_marked(loop);
    if (!is_marked || (never_repeats(loop) && !all->takes_do_once)) {
        suif_remark(all->run, loop, "ignored", "this loop %s",
                    is_marked ? "cannot repeat" : "is outside the marked code");
        visit_children(all, loop, under(directive, at));
        return;
    }
    const char *obstacle = find_obstacle(all, loop, at, directive);
    if (obstacle) {
        suif_skip(all->run, loop, "this loop is not instrumented: %s", obstacle);
    } else {
        if (at.region == NONE)
            at = open_region(all, loop);
        at.loop = add_site(all, LOOP, loop, at);
    }
    visit_children(all, loop, under(directive, at));
}

static bool returns_twice(const zot_object *call)
{
    static const char *const names[] = {"setjmp", "sigsetjmp", "builtin_setjmp"};
    const char *name = "";
    if (suif_c_is_builtin(call))
        name = suif_c_builtin_name(call);
    else if (suif_is_load_address(suif_call_callee(call)))
        name = pyg_sto_name(suif_load_address_symbol(suif_call_callee(call)));
    while (*name == '_')
        name++;
    for (size_t i = 0; i < STY_COUNT(names); i++)
        if (*name == *names[i] && strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static void note_call(survey *all, const zot_object *call, place at)
{
    zot_object *statement =
        !all->is_fortran && returns_twice(call) ? zot_enclosing(call, &pyg_statement_class) : NULL;
    if (!can_insert_at(statement, at) || statement == all->last_setjmp)
        return;
    all->last_setjmp = statement;
    add_site(all, SETJMP, statement, at);
}

static void note_label(survey *all, const zot_object *location, place at)
{
    zot_object *statement = zot_owner(location);
    if (suif_is_eval(statement) && can_insert_at(statement, at)) {
        size_t index = add_site(all, LABEL, statement, at);
        sty_map_enter(&all->label_sites, suif_label_location_label(location), NULL)->number = index;
    }
}

static void note_reference(void *data, zot_object *target)
{
    survey *all = data;
    if (pyg_is_label(target))
        STY_PUSH(&all->jumps, (jump){target, nowhere});
}

static void visit_switch(survey *all, zot_object *statement, place at)
{
    visit(all, suif_c_switch_value(statement), at);
    at.switch_loop = at.loop;
    at.in_setjmp_switch = all->last_setjmp == statement;
    visit(all, suif_c_switch_body(statement), at);
}

static void visit(survey *all, zot_object *object, place at)
{
    if (pyg_is_procedure(object)) {
        visit_procedure(all, object);
        return;
    }
    if (suif_is_loop(object)) {
        visit_loop(all, object, at);
        return;
    }
    if ((pyg_is_statement(object) || pyg_is_cfo(object)) && pyg_azot_annotes(object))
        at = under(instrument_directive_of(object), at);
    switch (zot_id(object)) {
    case SUIF_C_SWITCH: visit_switch(all, object, at); return;
    case SUIF_C_CASE:
        if (can_insert_at(object, at) && (at.loop != at.switch_loop || at.in_setjmp_switch))
            add_site(all, CASE, object, at);
        break;
    case SUIF_CALL:
    case SUIF_C_BUILTIN: note_call(all, object, at); break;
    case SUIF_RETURN:
        if (at.loop != NONE && can_insert_at(zot_owner(object), at))
            add_site(all, RETURN, zot_owner(object), at);
        break;
    case SUIF_LABEL_LOCATION: note_label(all, object, at); break;
    case SUIF_JUMP: STY_PUSH(&all->jumps, (jump){suif_jump_target(object), at}); break;
    case SUIF_F_BRANCH:
        for (size_t i = 0; i < suif_f_branch_labels_count(object); i++)
            STY_PUSH(&all->jumps, (jump){suif_f_branch_labels_at(object, i), at});
        break;
    case SUIF_F_LABEL_ARGUMENT:
        /* The jump to a label that ASSIGN has stored may be anywhere. */
        STY_PUSH(&all->jumps, (jump){suif_f_label_argument_label(object),
                                     suif_f_is_action(zot_owner(object)) ? nowhere : at});
        break;
    case SUIF_C_LOCAL_LABELS: break;
    default: STY_PUSH(&all->others, object);
    }
    visit_children(all, object, at);
}

static void find_landings(survey *all)
{
    for (size_t i = 0; all->label_sites.count > 0 && i < all->others.count; i++)
        zot_each_reference(all->others.items[i], note_reference, all);
    for (size_t i = 0; i < all->jumps.count; i++) {
        place from = all->jumps.items[i].from;
        const sty_map_entry *entry = sty_map_find(&all->label_sites, all->jumps.items[i].label);
        const site *to = entry ? &all->sites.items[entry->number] : NULL;
        if (to && (to->at.region != from.region || to->at.loop != from.loop))
            sty_map_enter(&all->landings, to->statement, NULL);
    }
}

/* Labels and cases matter only where there is a loop. */
static bool has_work(const survey *all)
{
    for (size_t i = 0; i < all->sites.count; i++)
        if (all->sites.items[i].kind == LOOP || all->sites.items[i].kind == SETJMP)
            return true;
    return false;
}

bool instrument_needs_survey(const suif_run *run, const zot_objects *parts)
{
    if (suif_wants_remarks(run) || suif_option_boolean(run, "do-once"))
        return true;
    for (size_t i = 0; i < parts->count; i++) {
        const zot_object *part = parts->items[i];
        bool is_call = zot_id(part) == SUIF_CALL || zot_id(part) == SUIF_C_BUILTIN;
        if (is_call ? returns_twice(part) : suif_is_loop(part) && !never_repeats(part))
            return true;
    }
    return false;
}

bool instrument_survey(survey *all, suif_run *run, zot_object *procedure)
{
    *all = (survey){.run = run, .procedure = procedure};
    all->is_fortran = suif_is_in_fortran(procedure);
    all->takes_do_once = suif_option_boolean(run, "do-once");
    visit_procedure(all, procedure);
    if (!has_work(all))
        return false;
    find_landings(all);
    return true;
}

void instrument_remark(const survey *all, const zot_object *loop, const char *procedure)
{
    suif_remark_with(all->run, loop, "instrumented", SUIF_DETAILS({"procedure", .text = procedure}),
                     "this loop in '%s' is counted and timed", procedure);
}

void instrument_release_survey(survey *all)
{
    STY_RELEASE(&all->regions);
    STY_RELEASE(&all->sites);
    STY_RELEASE(&all->jumps);
    STY_RELEASE(&all->others);
    sty_map_release(&all->label_sites);
    sty_map_release(&all->landings);
}
