/* Rewrites of lowered code into what BuildIt has.
 *
 *     x = f(c ? a : b);      if (c) tmp = a; else tmp = b;  x = f(tmp);
 *     goto *p;               a multi-way branch, where a label's address is a small number
 *     int a[n];              void *a = __builtin_alloca(n * sizeof(int));
 */
#include "buildit.h"

#include <suif/shapes.h>
#include <zot/clone.h>

typedef struct simplifier {
    bi_writer *w;
    zot_object *procedure, *int_type;
    bool splits_logic;
} simplifier;

void bi_each_target(const zot_object *instruction, void (*visit)(void *data, zot_object *label),
                    void *data)
{
    if (zot_id(instruction) == SUIF_JUMP) {
        visit(data, suif_jump_target(instruction));
    } else if (zot_id(instruction) == SUIF_BRANCH) {
        visit(data, suif_branch_target(instruction));
    } else if (zot_id(instruction) == SUIF_MULTI_WAY_BRANCH) {
        for (size_t i = 0; i < suif_multi_way_branch_targets_count(instruction); i++)
            visit(data, suif_multi_way_branch_targets_at(instruction, i));
        visit(data, suif_multi_way_branch_otherwise(instruction));
    }
}

typedef struct label_search {
    sty_map placed, *backward;
} label_search;

static void note_if_placed(void *data, zot_object *label)
{
    label_search *search = data;
    if (sty_map_find(&search->placed, label))
        sty_map_enter(search->backward, label, NULL);
}

void bi_find_backward_labels(const zot_object *procedure, sty_map *labels)
{
    label_search search = {.backward = labels};
    ZOT_EACH_UPWARD (part, pyg_procedure_body(procedure), NULL) {
        if (zot_id(part) == SUIF_LABEL_LOCATION)
            sty_map_enter(&search.placed, suif_label_location_label(part), NULL);
        if (suif_is_loop(part) && suif_loop_break_label(part))
            sty_map_enter(&search.placed, suif_loop_break_label(part), NULL);
        bi_each_target(part, note_if_placed, &search);
    }
    sty_map_release(&search.placed);
}

static zot_object *placed_as(zot_object *fresh, const zot_object *model)
{
    pyg_set_position(fresh, zot_position(model));
    return fresh;
}

static void replace(zot_object *old, zot_object *fresh)
{
    for (size_t i = 0; i < pyg_instruction_destinations_count(old); i++)
        pyg_instruction_append_destinations(fresh, pyg_instruction_destinations_at(old, i));
    zot_replace(old, placed_as(fresh, old));
    zot_discard(old);
}

static zot_object *new_label(const simplifier *s, const char *name)
{
    zot_object *label = zot_new(s->w->context, &pyg_label_class);
    pyg_sto_set_name(label, name);
    return pyg_enter(pyg_procedure_symbols(s->procedure), label);
}

static void number_labels(const simplifier *s)
{
    zot_object *number_type = suif_c_type(s->w->file_set, SUIF_TYPE_PTRDIFF);
    zot_objects labels = {0};
    sty_map numbers = {0};
    ZOT_EACH_UPWARD (address, s->procedure, &suif_load_address_class) {
        zot_object *label = suif_load_address_symbol(address);
        if (!pyg_is_label(label))
            continue;
        sty_map_entry *entry = sty_map_enter(&numbers, label, NULL);
        if (!entry->number) {
            STY_PUSH(&labels, label);
            entry->number = labels.count;
        }
        replace(address, suif_make_convert(pyg_instruction_type(address),
                                           suif_make_integer(number_type, (int64_t)entry->number)));
    }
    ZOT_EACH_UPWARD (jump, s->procedure, &suif_jump_indirect_class) {
        if (labels.count == 0)
            break;
        zot_object *value =
            suif_make_convert(number_type, zot_detach(suif_jump_indirect_address(jump)));
        zot_object *branch =
            suif_new_multi_way_branch(s->w->context, NULL, value, STY_LAST(&labels));
        for (size_t i = 1; i < labels.count; i++) {
            suif_multi_way_branch_append_lows(branch, sty_int_small((int64_t)i));
            suif_multi_way_branch_append_highs(branch, sty_int_small((int64_t)i));
            suif_multi_way_branch_append_targets(branch, labels.items[i - 1]);
        }
        replace(jump, branch);
    }
    sty_map_release(&numbers);
    STY_RELEASE(&labels);
}

static bool may_repeat(const simplifier *s, const zot_object *statement)
{
    sty_map backward = {0};
    bi_find_backward_labels(s->procedure, &backward);
    bool repeats = backward.count > 0 || zot_enclosing(statement, &suif_loop_class);
    sty_map_release(&backward);
    return repeats;
}

/* The storage lasts until the function returns. So a declaration that may run again keeps what it
 * has while that is enough, and then at least doubles it. Takes `size`. */
static zot_object *make_allocation(const simplifier *s, zot_object *array, zot_object *size,
                                   bool repeats)
{
    zot_object *file_set = s->w->file_set, *size_type = suif_c_type(file_set, SUIF_TYPE_SIZE);
    zot_object *allocator = suif_add_declaration(
        file_set, "__builtin_alloca",
        suif_procedure_of(file_set, pyg_symbol_type(array), &size_type, 1, false));
    pyg_sto_set_origin(allocator, PYG_STO_ORIGIN_BUILTIN);
    if (!repeats)
        return suif_make_assign(array, suif_make_call(file_set, allocator, &size, 1));
    zot_object *room = suif_add_local(s->procedure, "room", size_type), *all = suif_make_read(room);
    zot_insert_before(pyg_statement_list_statements(pyg_procedure_body(s->procedure)),
                      suif_make_assign(room, suif_make_integer(size_type, 0)));
    zot_object *is_full = suif_make_binary(file_set, &suif_less_equal_class, suif_make_read(room),
                                           zot_clone(size, NULL));
    zot_object *growth =
        suif_make_if(is_full,
                     suif_make_assign(room, suif_make_binary(file_set, &suif_add_class,
                                                             suif_make_read(room), size)),
                     NULL);
    pyg_statement_list_append_statements(
        suif_if_then_part(growth),
        suif_make_assign(array, suif_make_call(file_set, allocator, &all, 1)));
    return growth;
}

static void allocate_array(const simplifier *s, zot_object *declaration, zot_object *array)
{
    zot_object *file_set = s->w->file_set, *type = suif_bare_type(pyg_symbol_type(array));
    const zot_object *target = pyg_find_information(file_set, &suif_target_class);
    if (!suif_is_array_type(type) || !target ||
        suif_variable_alignment(array) > suif_target_max_alignment(target))
        bi_refuse(s->w, declaration, "this variable of variable size");
    if (s->w->has_failed)
        return;
    zot_object *size_type = suif_c_type(file_set, SUIF_TYPE_SIZE);
    zot_object *pointer = suif_pointer_to(file_set, suif_c_type(file_set, SUIF_TYPE_VOID));
    zot_object *size = suif_make_binary(
        file_set, &suif_multiply_class, zot_clone(suif_array_type_count_expression(type), NULL),
        suif_make_integer(size_type, suif_type_size(suif_type_element(type)) / 8));
    pyg_symbol_set_type(array, pointer);
    pyg_variable_set_min_alignment(array, 0);
    ZOT_EACH_UPWARD (address, zot_owner(zot_owner(array)), &suif_load_address_class)
        if (suif_load_address_symbol(address) == array)
            replace(address, suif_make_read(array));
    zot_object *statement = make_allocation(s, array, size, may_repeat(s, declaration));
    zot_replace(declaration, placed_as(statement, declaration));
    zot_discard(declaration);
}

static void remove_declarations(const simplifier *s)
{
    zot_objects declarations = {0};
    zot_collect(s->procedure, &suif_c_declaration_class, ZOT_DEPTH_FIRST, &declarations);
    for (size_t i = 0; i < declarations.count; i++) {
        zot_object *declaration = declarations.items[i];
        const zot_object *declarator = suif_c_declaration_declarators(declaration);
        zot_object *subject = declarator ? suif_c_declarator_subject(declarator) : NULL;
        if (pyg_is_variable(subject) && suif_type_has_variable_size(pyg_symbol_type(subject)))
            allocate_array(s, declaration, subject);
        else if (subject &&
                 !suif_type_is_variably_modified(pyg_is_type(subject) ? subject
                                                                      : pyg_symbol_type(subject)) &&
                 (!pyg_is_variable(subject) || pyg_variable_definition(subject) ||
                  pyg_is_global_table(zot_owner(subject))))
            zot_insert_before(s->procedure, zot_detach(declaration));
        else
            bi_refuse(s->w, declaration, "a local variable with an attribute or an asm name");
    }
    STY_RELEASE(&declarations);
}

static bool is_logic(const zot_object *e)
{
    return zot_id(e) == SUIF_SC_AND || zot_id(e) == SUIF_SC_OR;
}

static bool is_condition(const zot_object *e)
{
    const zot_object *owner = zot_owner(e);
    if (is_logic(owner) || zot_id(owner) == SUIF_LOGICAL_NOT)
        return !bi_destination(owner) && is_condition(owner);
    return zot_id(owner) != SUIF_MULTI_WAY_BRANCH && bi_test_of(owner) == e;
}

/* The outermost part of the tree that has to become statements, or NULL. */
static zot_object *find_choice(const simplifier *s, zot_object *root)
{
    ZOT_EACH (e, root, &pyg_instruction_class) {
        if (zot_id(e) == SUIF_SC_SELECT)
            return e;
        if (is_logic(e) && ((s->splits_logic && !is_condition(e)) ||
                            zot_walk_first(suif_short_circuit_right(e), &suif_sc_select_class)))
            return e;
        const zot_object *owner = zot_owner(e);
        if (zot_id(owner) == SUIF_MULTI_WAY_BRANCH && zot_id(e) != SUIF_LOAD_VARIABLE)
            return e;
        /* What stays a condition is evaluated in part, so nothing can be moved out of it. */
        if (is_logic(e) && s->splits_logic && find_choice(s, suif_short_circuit_right(e)))
            return e;
    }
    return NULL;
}

static zot_object *deliver(zot_object *result, zot_object *value)
{
    zot_detach(value);
    return result ? suif_make_assign(result, value) : suif_make_eval(value);
}

static zot_object *as_statement(const simplifier *s, zot_object *e, zot_object *result)
{
    if (zot_id(e) == SUIF_SC_SELECT) {
        zot_object *condition = suif_sc_select_condition(e), *if_true = suif_sc_select_if_true(e);
        zot_object *otherwise = deliver(result, suif_sc_select_if_false(e));
        return suif_make_if(zot_detach(condition), deliver(result, if_true), otherwise);
    }
    if (!is_logic(e))
        return deliver(result, zot_clone(e, NULL));
    zot_object *left = suif_short_circuit_left(e), *right = suif_short_circuit_right(e);
    zot_object *second =
        suif_make_if(zot_detach(right), deliver(result, suif_make_integer(s->int_type, 1)),
                     deliver(result, suif_make_integer(s->int_type, 0)));
    bool is_or = zot_id(e) == SUIF_SC_OR;
    zot_object *settled = deliver(result, suif_make_integer(s->int_type, is_or));
    return suif_make_if(zot_detach(left), is_or ? settled : second, is_or ? second : settled);
}

/* Moves a loop's test into its body, where statements can precede it. */
static void open_test(const simplifier *s, zot_object *loop)
{
    zot_context *context = s->w->context;
    zot_object *test = bi_test_of(loop), *body = suif_loop_body(loop);
    zot_replace(test, suif_make_integer(s->int_type, 1));
    if (!suif_loop_break_label(loop))
        suif_loop_set_break_label(loop, new_label(s, "done"));
    zot_object *fails = suif_new_logical_not(context, s->int_type, test);
    zot_object *leave = placed_as(
        suif_make_eval(suif_new_branch(context, NULL, fails, suif_loop_break_label(loop))), loop);
    if (zot_id(loop) == SUIF_DO_WHILE && suif_loop_continue_label(loop)) {
        zot_object *next = suif_new_label_location(context, NULL, suif_loop_continue_label(loop));
        suif_loop_set_continue_label(loop, NULL);
        pyg_statement_list_append_statements(body, suif_make_eval(next));
    }
    if (zot_id(loop) == SUIF_WHILE && pyg_statement_list_statements(body))
        zot_insert_before(pyg_statement_list_statements(body), leave);
    else
        pyg_statement_list_append_statements(body, leave);
}

static void simplify_list(const simplifier *s, zot_object *list);

static void simplify_statement(const simplifier *s, zot_object *statement)
{
    for (;;) {
        zot_object *root = suif_only_instruction(statement) ? suif_only_instruction(statement)
                                                            : bi_test_of(statement);
        zot_object *e = root ? find_choice(s, root) : NULL;
        if (!e)
            break;
        if (suif_is_loop(statement)) {
            open_test(s, statement);
            break;
        }
        zot_object *type = suif_unqualified(pyg_instruction_type(e)), *result = NULL;
        if (!pyg_is_void_type(suif_bare_type(type)))
            result = suif_add_local(statement, "tmp", type);
        zot_object *choice = placed_as(as_statement(s, e, result), e);
        zot_insert_before(statement, choice);
        replace(e, result ? suif_make_read(result)
                          : suif_make_convert(type, suif_make_integer(s->int_type, 0)));
        simplify_statement(s, choice);
    }
    ZOT_EACH_CHILD (child, statement)
        if (zot_id(child) == PYG_STATEMENT_LIST)
            simplify_list(s, child);
}

static void simplify_list(const simplifier *s, zot_object *list)
{
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(list))
        simplify_statement(s, statement);
}

void bi_simplify(bi_writer *w, zot_object *procedure, bool splits_logic)
{
    simplifier s = {w, procedure, suif_c_type(w->file_set, SUIF_TYPE_INT), splits_logic};
    ZOT_EACH (code, procedure, &pyg_cfo_class)
        if (zot_id(code) != PYG_STATEMENT_LIST)
            bi_refuse(w, code, NULL);
    if (w->has_failed)
        return;
    number_labels(&s);
    remove_declarations(&s);
    simplify_list(&s, pyg_procedure_body(procedure));
}
