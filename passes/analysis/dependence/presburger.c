/* The exact test: a system as a set of isl's, with a dimension for each unknown.
 *
 * Each question has a context of its own, so that its count of operations does not depend on the
 * questions before it. An error, or running out of operations, makes every later result NULL. */
#include "question.h"

#include <ctype.h>
#include <isl/aff.h>
#include <isl/ctx.h>
#include <isl/id.h>
#include <isl/ilp.h>
#include <isl/local_space.h>
#include <isl/map.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>
#include <stdlib.h>

/* A question that runs out of operations is charged as many ordinary ones. */
enum { MOST_OPERATIONS = 200000, MOST_UNKNOWNS = 64, COST_OF_FAILURE = 50 };

/* The set's dimensions are the results, and then the unknowns. */
typedef struct translation {
    isl_ctx *context;
    isl_local_space *space;
    const suif_monomial *unknowns[MOST_UNKNOWNS];
    uint32_t result_count, unknown_count;
} translation;

static bool is_unknown(const suif_monomial *term)
{
    return term->degree > 1 || (term->degree == 1 && dependence_is_leaf(term->factors[0]));
}

static uint32_t find_unknown(const translation *t, const suif_monomial *term)
{
    uint32_t at = 0;
    while (at < t->unknown_count && !dependence_is_same_product(t->unknowns[at], term))
        at++;
    return at;
}

/* False if there are too many. */
static bool collect_unknowns(translation *t, const suif_sym *sym)
{
    for (const suif_monomial *term = sym->terms; term < sym->terms + sym->term_count; term++) {
        if (is_unknown(term) && find_unknown(t, term) == t->unknown_count) {
            if (t->unknown_count == MOST_UNKNOWNS)
                return false;
            t->unknowns[t->unknown_count++] = term;
        } else if (term->degree == 1 && !is_unknown(term)) {
            for (uint32_t i = 0; i < term->factors[0]->operand_count; i++)
                if (!collect_unknowns(t, term->factors[0]->operands[i]))
                    return false;
        }
    }
    return true;
}

static isl_val *number(const translation *t, int64_t value)
{
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    isl_val *it = isl_val_int_from_chunks(t->context, 1, sizeof magnitude, &magnitude);
    return value < 0 ? isl_val_neg(it) : it;
}

static isl_pw_aff *value_of(const translation *t, const suif_sym *sym);
static isl_set *where_true(const translation *t, const suif_sym *truth);

static isl_set *where_atom_holds(const translation *t, const suif_atom *atom)
{
    if (atom->kind == SUIF_ATOM_NOT_NEGATIVE)
        return isl_pw_aff_nonneg_set(value_of(t, atom->operands[0]));
    if (atom->kind == SUIF_ATOM_ZERO)
        return isl_pw_aff_zero_set(value_of(t, atom->operands[0]));
    isl_set *set = where_true(t, atom->operands[0]);
    for (uint32_t i = 1; i < atom->operand_count; i++)
        set = (atom->kind == SUIF_ATOM_AND ? isl_set_intersect
                                           : isl_set_union)(set, where_true(t, atom->operands[i]));
    return set;
}

static isl_set *where_true(const translation *t, const suif_sym *truth)
{
    const suif_atom *atom = suif_sym_atom(truth);
    return atom && atom->kind >= SUIF_ATOM_NOT_NEGATIVE
               ? where_atom_holds(t, atom)
               : isl_pw_aff_non_zero_set(value_of(t, truth));
}

static isl_pw_aff *value_of_atom(const translation *t, const suif_atom *atom)
{
    if (atom->kind >= SUIF_ATOM_NOT_NEGATIVE)
        return isl_set_indicator_function(where_atom_holds(t, atom));
    isl_pw_aff *value = value_of(t, atom->operands[0]);
    for (uint32_t i = 1; i < atom->operand_count; i++) {
        isl_pw_aff *other = value_of(t, atom->operands[i]);
        switch (atom->kind) {
        case SUIF_ATOM_QUOTIENT: value = isl_pw_aff_tdiv_q(value, other); break;
        case SUIF_ATOM_REMAINDER: value = isl_pw_aff_tdiv_r(value, other); break;
        case SUIF_ATOM_FLOOR: value = isl_pw_aff_floor(isl_pw_aff_div(value, other)); break;
        case SUIF_ATOM_MINIMUM: value = isl_pw_aff_min(value, other); break;
        default: value = isl_pw_aff_max(value, other); break;
        }
    }
    return value;
}

static isl_pw_aff *value_of(const translation *t, const suif_sym *sym)
{
    const suif_monomial *end = sym->terms + sym->term_count;
    isl_aff *linear = isl_aff_zero_on_domain(isl_local_space_copy(t->space));
    for (const suif_monomial *term = sym->terms; term < end; term++)
        if (term->degree == 0)
            linear = isl_aff_set_constant_val(linear, number(t, term->coefficient));
        else if (is_unknown(term))
            linear = isl_aff_set_coefficient_val(linear, isl_dim_in,
                                                 (int)(t->result_count + find_unknown(t, term)),
                                                 number(t, term->coefficient));
    isl_pw_aff *sum = isl_pw_aff_from_aff(linear);
    for (const suif_monomial *term = sym->terms; term < end && sum; term++)
        if (term->degree == 1 && !is_unknown(term))
            sum = isl_pw_aff_add(sum, isl_pw_aff_scale_val(value_of_atom(t, term->factors[0]),
                                                           number(t, term->coefficient)));
    if (sym->denominator == 1)
        return sum;
    return isl_pw_aff_floor(isl_pw_aff_scale_down_val(sum, number(t, sym->denominator)));
}

static isl_set *where_met(const translation *t, const dependence_constraint *it)
{
    switch (it->relation) {
    case DEPENDENCE_IS_ZERO: return isl_pw_aff_zero_set(value_of(t, it->sym));
    case DEPENDENCE_IS_NOT_NEGATIVE: return isl_pw_aff_nonneg_set(value_of(t, it->sym));
    default: return where_true(t, it->sym);
    }
}

/* The solutions, each with its values of `results`; or NULL. Call `finish` in either case. */
static isl_set *start(translation *t, const dependence_system *system,
                      const suif_sym *const *results, uint32_t count)
{
    *t = (translation){.result_count = count};
    for (uint32_t i = 0; i < count; i++)
        if (!results[i] || !collect_unknowns(t, results[i]))
            return NULL;
    for (size_t i = 0; i < system->constraints.count; i++)
        if (!collect_unknowns(t, system->constraints.items[i].sym))
            return NULL;
    if (!(t->context = isl_ctx_alloc()))
        return NULL;
    isl_options_set_on_error(t->context, ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(t->context, MOST_OPERATIONS);
    isl_space *space = isl_space_set_alloc(t->context, 0, count + t->unknown_count);
    t->space = isl_local_space_from_space(isl_space_copy(space));
    isl_set *set = isl_set_universe(space);
    for (size_t i = system->constraints.count; i-- > 0 && set;)
        set = isl_set_intersect(set, where_met(t, &system->constraints.items[i]));
    for (uint32_t i = 0; i < count && set; i++) {
        isl_pw_aff *result =
            isl_pw_aff_var_on_domain(isl_local_space_copy(t->space), isl_dim_set, i);
        set = isl_set_intersect(set, isl_pw_aff_eq_set(result, value_of(t, results[i])));
    }
    return set;
}

/* Takes the set. Returns whether all that was computed can be trusted. */
static bool finish(translation *t, isl_set *set)
{
    bool is_sound = set && isl_ctx_last_error(t->context) == isl_error_none;
    isl_set_free(set);
    isl_local_space_free(t->space);
    isl_ctx_free(t->context);
    return is_sound;
}

/* Takes the set. */
static bool has_points(isl_set *set)
{
    bool has_some = isl_set_is_empty(set) != isl_bool_true;
    isl_set_free(set);
    return has_some;
}

/* The values of the first dimension of a set that is not empty. */
static suif_separation separation_of(isl_set *set)
{
    suif_separation it = {0};
    if (has_points(isl_set_lower_bound_si(isl_set_copy(set), isl_dim_set, 0, 1)))
        it.directions |= SUIF_EARLIER;
    if (has_points(isl_set_fix_si(isl_set_copy(set), isl_dim_set, 0, 0)))
        it.directions |= SUIF_SAME;
    if (has_points(isl_set_upper_bound_si(isl_set_copy(set), isl_dim_set, 0, -1)))
        it.directions |= SUIF_LATER;
    it.has_distance = it.directions == SUIF_SAME;
    if (it.directions == SUIF_EARLIER || it.directions == SUIF_LATER) {
        isl_val *least = isl_set_dim_min_val(isl_set_copy(set), 0);
        isl_val *most = isl_set_dim_max_val(isl_set_copy(set), 0);
        it.has_distance =
            isl_val_is_int(least) == isl_bool_true && isl_val_eq(least, most) == isl_bool_true &&
            isl_val_cmp_si(least, INT32_MIN) > 0 && isl_val_cmp_si(least, INT32_MAX) < 0;
        it.distance = it.has_distance ? isl_val_get_num_si(least) : 0;
        isl_val_free(least);
        isl_val_free(most);
    }
    return it;
}

dependence_outcome dependence_ask_isl(dependence_memory *memory, const dependence_system *system,
                                      const suif_sym *distance, suif_separation *separation)
{
    if (memory->budget <= 0)
        return DEPENDENCE_UNDECIDED;
    translation t;
    isl_set *set = start(&t, system, &distance, distance ? 1 : 0);
    isl_bool is_empty = isl_set_is_empty(set);
    suif_separation found = {0};
    if (distance && is_empty == isl_bool_false)
        found = separation_of(set);
    if (!finish(&t, set) || is_empty == isl_bool_error) {
        memory->budget -= COST_OF_FAILURE;
        return DEPENDENCE_UNDECIDED;
    }
    memory->budget--;
    if (is_empty == isl_bool_true)
        return DEPENDENCE_NO_SOLUTION;
    if (distance)
        *separation = found;
    return DEPENDENCE_SOLVED;
}

/* An identifier after the expression's text. isl adds primes to tell equal ones apart. */
static isl_id *name_of(const translation *t, const suif_sym *sym)
{
    sty_ion text = {0};
    suif_print_sym(sym, &text);
    for (size_t i = 0; i < text.size; i++)
        if (!isalpha((unsigned char)text.bytes[i]) &&
            (i == 0 || !isdigit((unsigned char)text.bytes[i])))
            text.bytes[i] = '_';
    isl_id *id = isl_id_alloc(t->context, sty_ion_text(&text), (void *)sym);
    sty_ion_release(&text);
    return id;
}

bool dependence_print_with_isl(sty_ion *out, const dependence_system *system, const suif_part *loop,
                               const suif_sym *const *tuples, uint32_t source_count,
                               uint32_t sink_count)
{
    const dependence_memory *memory = dependence_memory_of(loop->model);
    translation t;
    isl_set *set = start(&t, system, tuples, source_count + sink_count);
    for (uint32_t i = t.unknown_count; i-- > 0 && set;) {
        const suif_sym *sym = suif_sym_of_atom(memory->algebra, t.unknowns[i]->factors[0]);
        uint32_t at = t.result_count + i;
        if (t.unknowns[i]->degree > 1 || sym == memory->gap || suif_varies_in(sym, loop)) {
            set = isl_set_project_out(set, isl_dim_set, at, 1);
        } else {
            set = isl_set_set_dim_id(set, isl_dim_set, at, name_of(&t, sym));
            set = isl_set_move_dims(set, isl_dim_param, 0, isl_dim_set, at, 1);
        }
    }
    isl_map *map = isl_map_from_range(isl_set_copy(set));
    map = isl_map_move_dims(map, isl_dim_in, 0, isl_dim_out, 0, source_count);
    map = isl_map_coalesce(isl_map_remove_redundancies(isl_map_detect_equalities(map)));
    char *text = map ? isl_map_to_str(map) : NULL;
    isl_map_free(map);
    bool is_printed = finish(&t, set) && text;
    if (is_printed)
        sty_put(out, text);
    free(text);
    return is_printed;
}
