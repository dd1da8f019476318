/* The verify rules of the OpenMP dialect: which clauses a directive takes, what each holds, and
 * what may carry a directive. Readers ask them too, and keep as a pragma what would break one. */
#include "../src/rules.h"

#include <suif/fortran_classes.h>
#include <suif/openmp.h>

#define KIND(name) SUIF_OMP_DIRECTIVE_KIND_##name
#define CLAUSE(name) (1U << SUIF_OMP_CLAUSE_KIND_##name)
#define CHOICE(name) (1U << SUIF_OMP_CLAUSE_CHOICE_##name)

enum {
    OF_PARALLEL = CLAUSE(PRIVATE) | CLAUSE(FIRSTPRIVATE) | CLAUSE(SHARED) | CLAUSE(DEFAULT) |
                  CLAUSE(REDUCTION) | CLAUSE(COPYIN) | CLAUSE(IF) | CLAUSE(NUM_THREADS),
    OF_SECTIONS = CLAUSE(PRIVATE) | CLAUSE(FIRSTPRIVATE) | CLAUSE(LASTPRIVATE) | CLAUSE(REDUCTION),
    OF_LOOP = OF_SECTIONS | CLAUSE(SCHEDULE) | CLAUSE(COLLAPSE) | CLAUSE(ORDERED),
    OF_ATOMIC = CLAUSE(READ) | CLAUSE(WRITE) | CLAUSE(UPDATE) | CLAUSE(CAPTURE),
    WITH_ITEMS = OF_SECTIONS | CLAUSE(SHARED) | CLAUSE(COPYIN) | CLAUSE(COPYPRIVATE),
    WITH_VALUE = CLAUSE(IF) | CLAUSE(NUM_THREADS) | CLAUSE(COLLAPSE),
    SHARINGS = CHOICE(SHARED) | CHOICE(NONE) | CHOICE(PRIVATE),
    CHUNKED = CHOICE(STATIC) | CHOICE(DYNAMIC) | CHOICE(GUIDED),
    SCHEDULES = CHUNKED | CHOICE(AUTO) | CHOICE(RUNTIME)
};

bool suif_is_openmp(const zot_object *object)
{
    if (!pyg_is_pragma(object))
        return suif_omp_is_directive(object);
    const char *text = pyg_pragma_text(object);
    text += strspn(text, " \t");
    return strncmp(text, "omp", 3) == 0 && strchr(" \t", text[3]);
}

bool suif_omp_shares_loop(const zot_object *directive)
{
    return suif_omp_directive_kind(directive) == KIND(FOR) ||
           suif_omp_directive_kind(directive) == KIND(PARALLEL_FOR);
}

zot_object *suif_omp_find_clause(const zot_object *directive, suif_omp_clause_kind_kind kind)
{
    ZOT_EACH_IN_LIST (clause, suif_omp_directive_clauses(directive))
        if (suif_omp_clause_kind(clause) == kind)
            return clause;
    return NULL;
}

static unsigned clauses_of(suif_omp_directive_kind_kind kind)
{
    switch (kind) {
    case KIND(PARALLEL): return OF_PARALLEL;
    case KIND(FOR): return OF_LOOP | CLAUSE(NOWAIT);
    case KIND(PARALLEL_FOR): return OF_PARALLEL | OF_LOOP;
    case KIND(SECTIONS): return OF_SECTIONS | CLAUSE(NOWAIT);
    case KIND(PARALLEL_SECTIONS): return OF_PARALLEL | OF_SECTIONS;
    case KIND(SINGLE):
        return CLAUSE(PRIVATE) | CLAUSE(FIRSTPRIVATE) | CLAUSE(COPYPRIVATE) | CLAUSE(NOWAIT);
    case KIND(ATOMIC): return OF_ATOMIC;
    default: return 0;
    }
}

static bool is_absent_or(const zot_object *value, unsigned kinds)
{
    return !value || rule_gives(value, kinds);
}

static const char *fault_of_item(const zot_object *item, unsigned clause)
{
    const zot_object *first = suif_omp_item_first(item), *count = suif_omp_item_count(item);
    const zot_object *variable = suif_omp_item_variable(item);
    if (!variable || (!first && !count))
        return NULL;
    if (clause != CLAUSE(REDUCTION) ||
        !(rule_kind(pyg_symbol_type(variable)) & (RULE_ARRAY | RULE_POINTER)))
        return "has a section that is not of an array in a reduction";
    return is_absent_or(first, RULE_INTEGER) && is_absent_or(count, RULE_INTEGER)
               ? NULL
               : "has a section whose bounds are not integers";
}

static const char *fault_of_clause(const zot_object *clause)
{
    unsigned kind = 1U << suif_omp_clause_kind(clause);
    unsigned choice = 1U << suif_omp_clause_choice(clause);
    const zot_object *value = suif_omp_clause_value(clause);
    unsigned choices = kind == CLAUSE(DEFAULT)    ? SHARINGS
                       : kind == CLAUSE(SCHEDULE) ? SCHEDULES
                                                  : CHOICE(UNSET);
    if (!(choice & choices))
        return "has a clause with the wrong choice";
    if (!suif_omp_clause_items(clause) != !(kind & WITH_ITEMS))
        return "has a clause that lacks its variables, or takes none";
    if ((suif_omp_clause_operator(clause) != SUIF_OMP_CLAUSE_OPERATOR_NONE) !=
        (kind == CLAUSE(REDUCTION)))
        return "has a reduction with no operator, or an operator with no reduction";
    if (!value != !(kind & WITH_VALUE) && !(choice & CHUNKED))
        return "has a clause that lacks its value, or takes none";
    if (!is_absent_or(value, kind == CLAUSE(IF) ? RULE_SCALAR : RULE_INTEGER))
        return "has a clause whose value has the wrong type";
    const char *fault = NULL;
    ZOT_EACH_IN_LIST (item, suif_omp_clause_items(clause))
        fault = fault ? fault : fault_of_item(item, kind);
    return fault;
}

static const char *fault_of_clauses(const zot_object *directive)
{
    unsigned allowed = clauses_of(suif_omp_directive_kind(directive));
    ZOT_EACH_IN_LIST (clause, suif_omp_directive_clauses(directive)) {
        unsigned kind = 1U << suif_omp_clause_kind(clause);
        if (!(kind & allowed))
            return "has a clause that it does not take, or takes only once";
        allowed &= ~(kind & OF_ATOMIC ? OF_ATOMIC : kind & ~(unsigned)WITH_ITEMS);
        const char *fault = fault_of_clause(clause);
        if (fault)
            return fault;
    }
    return NULL;
}

/* The class of a statement, or of the one instruction that it evaluates. */
static unsigned core_of(const zot_object *carrier)
{
    const zot_object *first = suif_is_eval(carrier) ? suif_eval_instructions(carrier) : NULL;
    return zot_id(first && !zot_next(first) ? first : carrier);
}

static bool is_action(const zot_object *statement)
{
    switch (core_of(statement)) {
    case SUIF_MARK:
    case SUIF_LABEL_LOCATION:
    case SUIF_C_CASE:
    case SUIF_C_DECLARATION:
    case SUIF_C_INCLUDE:
    case SUIF_C_LOCAL_LABELS:
    case SUIF_C_NESTED_FUNCTION:
    case SUIF_C_STATIC_ASSERT: return false;
    default: return !suif_f_is_specification(statement);
    }
}

static const char *fault_of_place(const zot_object *directive, const zot_object *carrier)
{
    if (!pyg_is_statement(carrier))
        return "is not on a statement";
    switch (suif_omp_directive_kind(directive)) {
    case KIND(BARRIER):
    case KIND(FLUSH):
    case KIND(THREADPRIVATE):
        return core_of(carrier) == SUIF_MARK ? NULL : "stands alone, so it must be on a mark";
    case KIND(FOR):
    case KIND(PARALLEL_FOR):
        return suif_is_loop(carrier) && !suif_is_while(carrier) && !suif_is_do_while(carrier)
                   ? NULL
                   : "is not on a 'for' loop";
    default: return is_action(carrier) ? NULL : "is on a declaration, a label or a mark";
    }
}

const char *suif_omp_fault(const zot_object *directive, const zot_object *carrier)
{
    suif_omp_directive_kind_kind kind = suif_omp_directive_kind(directive);
    bool has_variables = suif_omp_directive_variables_count(directive) > 0;
    if (suif_omp_directive_name(directive) && kind != KIND(CRITICAL))
        return "has a name, and is not 'critical'";
    if (has_variables != (kind == KIND(THREADPRIVATE)) && kind != KIND(FLUSH))
        return "lacks its variables, or takes none";
    const char *fault = fault_of_clauses(directive);
    return fault ? fault : fault_of_place(directive, carrier);
}

static bool verify_directive(const zot_object *directive, sty_therapist *doc)
{
    (void)doc;
    const char *fault = suif_omp_fault(directive, zot_owner(directive));
    return PYG_RULE(directive, !fault, fault);
}

void suif_omp_add_rules(zot_context *context)
{
    static const zot_hooks hooks = {.verify = verify_directive};
    zot_add_hooks(context, &suif_omp_directive_class, &hooks);
}
