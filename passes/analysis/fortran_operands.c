/* What Fortran's instructions and actions read and write, and in which order. A designator is
 * written as the instruction that would read it, so its owner decides. */
#include <analysis/dialect.h>
#include <analysis/fortran.h>
#include <zot/walk.h>

enum {
    MAY_UPDATE = ANALYSIS_READS | ANALYSIS_MAY_WRITE,
    ANYTHING = SUIF_READS_MEMORY | SUIF_WRITES_MEMORY | SUIF_WRITES_VARIABLES | SUIF_MAY_TRAP
};

static void evaluate(const analysis_f_visitor *v, zot_object *code)
{
    if (code)
        v->evaluate(v->data, code);
}

static void evaluate_parts(const analysis_f_visitor *v, zot_object *code, const zot_object *except)
{
    ZOT_EACH_CHILD (part, code)
        if (part != except && pyg_is_instruction(part))
            evaluate(v, part);
}

/* Evaluates what says where a designator is. An allocatable and its data count as one thing. */
static void locate(const analysis_f_visitor *v, zot_object *designator)
{
    zot_object *whole = suif_f_whole(designator);
    if (whole) {
        locate(v, whole);
        evaluate_parts(v, designator, whole);
    } else if (suif_f_is_dereference(designator)) {
        zot_object *pointer = suif_f_dereference_pointer(designator);
        bool is_own = analysis_f_is_allocatable(pyg_instruction_type(pointer)) &&
                      analysis_f_names_data(pointer);
        (is_own ? locate : evaluate)(v, pointer);
    }
}

static void begin_use(const analysis_f_visitor *v, zot_object *operand, unsigned use)
{
    if (!analysis_f_names_data(operand)) {
        evaluate(v, operand);
        return;
    }
    locate(v, operand);
    if (use & ANALYSIS_READS)
        v->touch(v->data, operand, operand, ANALYSIS_READS);
}

static void end_use(const analysis_f_visitor *v, zot_object *operand, zot_object *where,
                    unsigned use)
{
    if (use & ~(unsigned)ANALYSIS_READS && analysis_f_names_data(operand))
        v->touch(v->data, operand, where, use & ~(unsigned)ANALYSIS_READS);
}

static void make_use(const analysis_f_visitor *v, zot_object *operand, zot_object *where,
                     unsigned use)
{
    begin_use(v, operand, use);
    end_use(v, operand, where, use);
}

/* The allocatable that assigning an array to the target may allocate anew, or NULL. */
static zot_object *reallocated_by(const zot_object *assignment)
{
    const zot_object *target = suif_f_assign_target(assignment);
    zot_object *whole = suif_f_is_dereference(target) ? suif_f_dereference_pointer(target) : NULL;
    return whole && analysis_f_is_allocatable(pyg_instruction_type(whole)) &&
                   suif_f_rank_of(pyg_instruction_type(suif_f_assign_value(assignment))) > 0
               ? whole
               : NULL;
}

static analysis_use assigning(const zot_object *code)
{
    bool is_masked =
        zot_enclosing(code, &suif_f_where_class) || zot_enclosing(code, &suif_f_forall_class);
    return is_masked ? ANALYSIS_MAY_WRITE : ANALYSIS_DEFINES;
}

static void visit_assignment(const analysis_f_visitor *v, zot_object *code)
{
    zot_object *whole = reallocated_by(code), *target = whole ? whole : suif_f_assign_target(code);
    begin_use(v, target, 0);
    evaluate(v, suif_f_assign_value(code));
    end_use(v, target, code, assigning(code));
}

static void visit_association(const analysis_f_visitor *v, zot_object *code)
{
    zot_object *target = suif_f_associate_target(code);
    begin_use(v, target, analysis_f_is_pointer(pyg_instruction_type(target)) ? ANALYSIS_READS : 0);
    make_use(v, suif_f_associate_pointer(code), code, assigning(code));
}

static unsigned use_of_argument(const analysis_f_visitor *v, const zot_object *argument)
{
    return analysis_f_names_data(argument) ? analysis_f_use_of_argument(v->callees, argument) : 0;
}

static void visit_call(const analysis_f_visitor *v, zot_object *call)
{
    evaluate(v, suif_call_callee(call));
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call))
        begin_use(v, argument, use_of_argument(v, argument));
    v->act(v->data, call);
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call))
        end_use(v, argument, call, use_of_argument(v, argument));
}

bool analysis_f_is_allocation(const zot_object *code)
{
    if (!suif_f_is_action(code))
        return false;
    suif_f_action_kind_kind kind = suif_f_action_kind(code);
    return kind == SUIF_F_ACTION_KIND_ALLOCATE || kind == SUIF_F_ACTION_KIND_DEALLOCATE ||
           kind == SUIF_F_ACTION_KIND_NULLIFY;
}

static bool may_reallocate(const zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_F_CALL: return suif_is_eval(zot_owner(code)) || !suif_f_call_is_pure(code);
    case SUIF_F_ASSIGN:
        return reallocated_by(code) ||
               suif_f_category_of(pyg_instruction_type(suif_f_assign_target(code))) ==
                   SUIF_F_DERIVED;
    default: return analysis_f_is_allocation(code);
    }
}

/* Whether the bounds of an allocatable may change in the loops around the code, or its callers'. */
static bool may_see_reallocation(const zot_object *code)
{
    const zot_object *outermost = NULL;
    while ((code = zot_enclosing(code, &suif_loop_class)))
        outermost = code;
    if (!outermost)
        return true;
    ZOT_EACH (part, outermost, NULL)
        if (may_reallocate(part))
            return true;
    return false;
}

/* Whether the intrinsic asks only about the shape or type of this argument, which stays as it is.
 */
static bool is_inspected(const zot_object *argument)
{
    const zot_object *intrinsic = zot_owner(argument);
    if (suif_f_intrinsic_category(intrinsic) != SUIF_F_INTRINSIC_CATEGORY_INQUIRY ||
        argument != suif_f_intrinsic_arguments(intrinsic) ||
        analysis_f_is_pointer(pyg_instruction_type(argument)))
        return false;
    if (suif_f_intrinsic_keywords_count(intrinsic) > 0 &&
        *suif_f_intrinsic_keywords_at(intrinsic, 0) && zot_next(argument))
        return false;
    while (suif_f_whole(argument))
        argument = suif_f_whole(argument);
    if (suif_f_is_dereference(argument))
        argument = suif_f_dereference_pointer(argument);
    return !analysis_f_is_allocatable(pyg_instruction_type(argument)) ||
           !may_see_reallocation(intrinsic);
}

static bool acts(const zot_object *intrinsic)
{
    return suif_f_intrinsic_category(intrinsic) == SUIF_F_INTRINSIC_CATEGORY_SUBROUTINE ||
           suif_f_intrinsic_category(intrinsic) == SUIF_F_INTRINSIC_CATEGORY_IMPURE;
}

static void visit_intrinsic(const analysis_f_visitor *v, zot_object *code)
{
    ZOT_EACH_IN_LIST (argument, suif_f_intrinsic_arguments(code))
        begin_use(v, argument, is_inspected(argument) ? 0 : ANALYSIS_READS);
    if (!acts(code))
        return;
    v->act(v->data, code);
    ZOT_EACH_IN_LIST (argument, suif_f_intrinsic_arguments(code))
        end_use(v, argument, code, ANALYSIS_MAY_WRITE);
}

/* The items of an implied DO are visited once, with an index that may be anything. */
static void visit_item(const analysis_f_visitor *v, zot_object *item, zot_object *where,
                       unsigned use)
{
    if (!suif_f_is_implied_do(item)) {
        make_use(v, item, where, use);
        return;
    }
    zot_object *index = suif_f_implied_do_index(item);
    evaluate(v, suif_f_implied_do_lower(item));
    evaluate(v, suif_f_implied_do_upper(item));
    evaluate(v, suif_f_implied_do_step(item));
    if (!analysis_f_is_bound_index(index))
        v->touch(v->data, index, item, ANALYSIS_DEFINES);
    ZOT_EACH_IN_LIST (each, suif_f_implied_do_items(item))
        visit_item(v, each, where, use);
}

zot_object *analysis_f_allocated_by(const zot_object *item)
{
    if (suif_f_is_element(item))
        item = suif_f_element_base(item);
    return suif_f_is_dereference(item) ? suif_f_dereference_pointer(item) : (zot_object *)item;
}

static void visit_allocated(const analysis_f_visitor *v, zot_object *item, zot_object *action)
{
    if (suif_f_is_element(item))
        evaluate_parts(v, item, suif_f_element_base(item));
    make_use(v, analysis_f_allocated_by(item), action, MAY_UPDATE);
}

static bool allocates_pointer(const zot_object *action)
{
    ZOT_EACH_IN_LIST (item, suif_f_action_items(action))
        if (analysis_f_is_pointer(pyg_instruction_type(analysis_f_allocated_by(item))))
            return suif_f_action_kind(action) != SUIF_F_ACTION_KIND_NULLIFY;
    return false;
}

static void visit_action(const analysis_f_visitor *v, zot_object *action)
{
    suif_f_action_kind_kind kind = suif_f_action_kind(action);
    bool fills = kind == SUIF_F_ACTION_KIND_READ || kind == SUIF_F_ACTION_KIND_ASSIGN;
    analysis_use use = fills ? ANALYSIS_MAY_WRITE : ANALYSIS_READS;
    ZOT_EACH_IN_LIST (specifier, suif_f_action_specifiers(action)) {
        const zot_object *group = suif_f_specifier_group(specifier);
        for (size_t i = 0; group && i < suif_f_namelist_variables_count(group); i++)
            v->touch(v->data, suif_f_namelist_variables_at(group, i), action, use);
        if (suif_f_specifier_value(specifier))
            begin_use(v, suif_f_specifier_value(specifier), ANALYSIS_READS);
    }
    ZOT_EACH_IN_LIST (item, suif_f_action_items(action)) {
        if (analysis_f_is_allocation(action))
            visit_allocated(v, item, action);
        else
            visit_item(v, item, action, use);
    }
    if (analysis_f_is_allocation(action) ? allocates_pointer(action)
                                         : kind != SUIF_F_ACTION_KIND_RETURN)
        v->act(v->data, action);
    ZOT_EACH_IN_LIST (specifier, suif_f_action_specifiers(action))
        if (suif_f_specifier_is_written(specifier) && suif_f_specifier_value(specifier))
            end_use(v, suif_f_specifier_value(specifier), action, ANALYSIS_MAY_WRITE);
}

bool analysis_f_visit_operands(const analysis_f_visitor *v, zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_F_ASSIGN: visit_assignment(v, code); break;
    case SUIF_F_ASSOCIATE: visit_association(v, code); break;
    case SUIF_F_CALL: visit_call(v, code); break;
    case SUIF_F_INTRINSIC: visit_intrinsic(v, code); break;
    case SUIF_F_ACTION: visit_action(v, code); break;
    case SUIF_F_IMPLIED_DO: visit_item(v, code, code, ANALYSIS_READS); break;
    case SUIF_F_DEREFERENCE:
    case SUIF_F_ELEMENT:
    case SUIF_F_COMPONENT:
    case SUIF_F_SUBSTRING:
        if (analysis_f_names_data(code))
            begin_use(v, code, ANALYSIS_READS);
        else
            evaluate_parts(v, code, NULL);
        break;
    default: return false;
    }
    return true;
}

static void add_label(const zot_object *operand, zot_objects *labels)
{
    if (suif_f_is_label_argument(operand))
        STY_PUSH(labels, suif_f_label_argument_label(operand));
}

bool analysis_f_find_jumps(const zot_object *code, zot_objects *labels)
{
    if (suif_f_is_call(code)) {
        ZOT_EACH_IN_LIST (argument, suif_call_arguments(code))
            add_label(argument, labels);
    } else if (suif_f_is_action(code)) {
        ZOT_EACH_IN_LIST (specifier, suif_f_action_specifiers(code))
            if (strcmp(suif_f_specifier_keyword(specifier), "fmt") != 0)
                add_label(suif_f_specifier_value(specifier), labels);
    } else if (suif_f_is_branch(code)) {
        for (size_t i = 0; i < suif_f_branch_labels_count(code); i++)
            STY_PUSH(labels, suif_f_branch_labels_at(code, i));
        /* gfortran does not hold an assigned GO TO to its list. */
        if (suif_f_branch_kind(code) == SUIF_F_BRANCH_KIND_ASSIGNED)
            ZOT_EACH (action, zot_enclosing(code, &pyg_procedure_class), &suif_f_action_class)
                if (suif_f_action_kind(action) == SUIF_F_ACTION_KIND_ASSIGN)
                    add_label(suif_f_action_items(action), labels);
        return suif_f_branch_kind(code) == SUIF_F_BRANCH_KIND_COMPUTED || labels->count == 0;
    }
    return true;
}

static unsigned if_observed(const zot_object *designator)
{
    return analysis_is_observed(pyg_instruction_type(designator)) ? SUIF_IS_OBSERVED : 0;
}

static unsigned writing(const zot_object *target)
{
    return if_observed(target) |
           (suif_is_load_variable(target) ? SUIF_WRITES_VARIABLES
                                          : SUIF_WRITES_MEMORY | SUIF_MAY_TRAP);
}

static unsigned effects_of(const zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_F_ASSIGN: return writing(suif_f_assign_target(code));
    case SUIF_F_ASSOCIATE: return writing(suif_f_associate_pointer(code));
    case SUIF_F_CALL: return SUIF_CALLS | ANYTHING;
    case SUIF_F_INTRINSIC: return acts(code) ? ANYTHING | SUIF_IS_OBSERVED : SUIF_MAY_TRAP;
    case SUIF_F_OPERATION: return SUIF_MAY_TRAP;
    case SUIF_F_DEREFERENCE:
    case SUIF_F_ELEMENT:
    case SUIF_F_COMPONENT:
    case SUIF_F_SUBSTRING: return SUIF_READS_MEMORY | SUIF_MAY_TRAP | if_observed(code);
    case SUIF_F_IMPLIED_DO:
        return analysis_f_is_bound_index(suif_f_implied_do_index(code)) ? 0 : SUIF_WRITES_VARIABLES;
    case SUIF_F_ACTION:
        return suif_f_action_kind(code) == SUIF_F_ACTION_KIND_RETURN ? SUIF_JUMPS
                                                                     : ANYTHING | SUIF_IS_OBSERVED;
    case SUIF_F_GENERAL_DO:
        return SUIF_WRITES_VARIABLES |
               (suif_loop_break_label(code) || suif_loop_continue_label(code) ? SUIF_JUMPS : 0);
    case SUIF_F_LABEL_ARGUMENT:
    case SUIF_F_BRANCH:
    case SUIF_F_ENTRY: return SUIF_JUMPS;
    default: return 0;
    }
}

bool analysis_f_find_effects(const zot_object *code, unsigned *effects)
{
    bool is_own = zot_id(code) >= SUIF_F_CHARACTER_TYPE && zot_id(code) <= SUIF_F_MARK;
    if (is_own)
        *effects = effects_of(code);
    return is_own;
}

bool analysis_f_is_unevaluated(const zot_object *part)
{
    const zot_object *owner = zot_owner(part);
    if (zot_id(owner) < SUIF_F_CHARACTER_TYPE)
        return false;
    if (!suif_f_is_intrinsic(owner))
        return suif_f_is_specification(owner) && !suif_f_is_statement_function(owner);
    const zot_object *name = suif_f_is_dereference(part) ? suif_f_dereference_pointer(part) : part;
    return suif_is_load_variable(name) && !analysis_f_is_pointer(pyg_instruction_type(name)) &&
           is_inspected(part);
}
