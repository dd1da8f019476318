/* The variables of a function, and where they are live.
 *
 * A scalar that serves several purposes in turn, as `i` often does, becomes a variable for each, so
 * that one can be dynamic while the others are not. */
#include "engine.h"

static sp_variable *local(const sp_engine *e, const zot_object *symbol)
{
    return symbol ? sty_map_get(&e->variable_of, symbol) : NULL;
}

static void find_liveness(const sp_engine *e, const sp_function *function)
{
    for (size_t i = 0; i < function->steps.count; i++) {
        sp_step *step = function->steps.items[i];
        sty_bitset_clear(&step->live);
        if (step->code)
            ZOT_EACH (read, step->code, &suif_load_variable_class)
                if (local(e, suif_load_variable_symbol(read)))
                    sty_bitset_add(&step->live, local(e, suif_load_variable_symbol(read))->number);
    }
    sty_bitset after = {0};
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = function->steps.count; i-- > 0;) {
            sp_step *step = function->steps.items[i];
            sty_bitset_clear(&after);
            for (size_t k = 0; k < step->next_count; k++)
                sty_bitset_unite(&after, &step->next[k]->live);
            if (local(e, step->target))
                sty_bitset_remove(&after, local(e, step->target)->number);
            has_grown |= sty_bitset_unite(&step->live, &after);
        }
    }
    sty_bitset_release(&after);
}

typedef struct web {
    size_t parent;
    zot_object *symbol;
} web;

static web *web_at(web *webs, const sp_step *step)
{
    size_t at = step->number;
    while (webs[at].parent != at)
        at = webs[at].parent = webs[webs[at].parent].parent;
    return &webs[at];
}

/* The first web keeps the variable itself. */
static zot_object *symbol_for(sp_engine *e, const sp_variable *variable, web *it, bool *is_taken)
{
    if (!it->symbol && *is_taken) {
        it->symbol = suif_add_local(variable->function->copy, pyg_sto_name(variable->symbol),
                                    pyg_symbol_type(variable->symbol));
        pyg_set_position(it->symbol, zot_position(variable->symbol));
        sp_add_variable(e, variable->function, it->symbol);
    }
    if (!it->symbol)
        it->symbol = variable->symbol;
    *is_taken = true;
    return it->symbol;
}

static void split(sp_engine *e, const sp_variable *variable, web *webs)
{
    sp_step **steps = variable->function->steps.items;
    size_t count = variable->function->steps.count;
    for (size_t i = 0; i < count; i++)
        webs[i] = (web){.parent = i};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < steps[i]->next_count && steps[i]->target != variable->symbol; k++)
            if (sty_bitset_has(&steps[i]->next[k]->live, variable->number))
                web_at(webs, steps[i])->parent = web_at(webs, steps[i]->next[k])->parent;
    bool is_taken = false;
    if (pyg_is_parameter(variable->symbol))
        symbol_for(e, variable, web_at(webs, steps[0]), &is_taken);
    for (size_t i = 0; i < count; i++) {
        sp_step *step = steps[i];
        if (step->code && sty_bitset_has(&step->live, variable->number))
            ZOT_EACH (read, step->code, &suif_load_variable_class)
                if (suif_load_variable_symbol(read) == variable->symbol)
                    suif_load_variable_set_symbol(
                        read, symbol_for(e, variable, web_at(webs, step), &is_taken));
        if (step->target == variable->symbol)
            step->target = symbol_for(e, variable, web_at(webs, step->next[0]), &is_taken);
    }
}

static void add_variables(sp_engine *e, sp_function *function)
{
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(pyg_procedure_symbols(function->copy)))
        if (pyg_is_variable(symbol) && !pyg_variable_definition(symbol))
            sp_add_variable(e, function, symbol);
    for (size_t i = 0; i < function->steps.count; i++)
        if (function->steps.items[i]->code)
            ZOT_EACH (address, function->steps.items[i]->code, &suif_load_address_class)
                if (local(e, suif_load_address_symbol(address)))
                    local(e, suif_load_address_symbol(address))->is_addressed = true;
}

void sp_find_variables(sp_engine *e, sp_function *function)
{
    add_variables(e, function);
    find_liveness(e, function);
    size_t count = function->variables.count;
    size_t *writes = sty_alloc_zeroed(count + 1, sizeof *writes);
    web *webs = sty_alloc_zeroed(function->steps.count, sizeof *webs);
    for (size_t i = 0; i < function->steps.count; i++)
        if (local(e, function->steps.items[i]->target))
            writes[local(e, function->steps.items[i]->target)->number]++;
    for (size_t i = 0; i < count; i++) {
        const sp_variable *variable = function->variables.items[i];
        const zot_object *type = pyg_symbol_type(variable->symbol);
        if (writes[i] + pyg_is_parameter(variable->symbol) > 1 && !variable->is_addressed &&
            suif_type_is_scalar(type) && !sp_is_observed(type))
            split(e, variable, webs);
    }
    sty_free(writes);
    sty_free(webs);
    if (function->variables.count > count)
        find_liveness(e, function);
}
