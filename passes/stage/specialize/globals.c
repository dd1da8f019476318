/* A file-static scalar that the subject sets before it reads it, such as a program counter, is held
 * in a local. It is stored back before each return, and before each call that may read it.
 *
 *     pc = 0; ... trace(); ... return;     own = 0; ... pc = own; trace(); ... pc = own; return;
 */
#include "engine.h"

#include <passes/effects.h>

typedef enum contact { NONE, READS, WRITES } contact;

typedef struct search {
    sp_engine *e;
    zot_object *global;
    sty_map seen; /* procedures */
} search;

/* These neither call the program back nor let another thread go on. */
static bool keeps_to_itself(sp_engine *e, const char *name)
{
    static const char names[] =
        " putchar putc fputc puts fputs printf fprintf sprintf snprintf fwrite fflush perror"
        " getchar getc fgetc ungetc fgets fread scanf fscanf sscanf feof ferror free realloc memset"
        " memcpy memmove strcpy toupper tolower expect __errno_location __ctype_b_loc ";
    return *name && (strstr(names, sp_text(e, " %s ", name)) || sp_is_pure_library(name) ||
                     sp_is_allocator(name));
}

/* An atomic access may hand the variable to another thread. */
static bool is_atomic(const zot_object *type)
{
    for (; type; type = suif_type_element(type))
        if (suif_qualifiers(type) & SUIF_ATOMIC)
            return true;
    return false;
}

static contact contact_of_code(search *s, const zot_object *code, bool is_callee);

static contact contact_of_call(search *s, const zot_object *symbol)
{
    if (sp_never_returns(s->e, symbol))
        return READS;
    if (keeps_to_itself(s->e, sp_library_name(symbol)))
        return NONE;
    const zot_object *definition =
        pyg_is_procedure_symbol(symbol) ? pyg_procedure_symbol_definition(symbol) : NULL;
    if (!definition || sp_has_fact(s->e, symbol, SP_REPLACEABLE))
        return WRITES;
    bool is_new = false;
    sty_map_enter(&s->seen, symbol, &is_new);
    return is_new ? contact_of_code(s, pyg_procedure_body(definition), true) : NONE;
}

static contact contact_of_part(search *s, const zot_object *part, bool is_callee)
{
    if (suif_c_is_attribute(part) || pyg_is_pragma(part) || suif_find_directive(part) ||
        zot_id(part) == SUIF_C_ASM || zot_id(part) == SUIF_C_BUILTIN)
        return WRITES;
    if (!pyg_is_instruction(part))
        return NONE;
    if (!zot_id(part) || is_atomic(sp_type(part)))
        return WRITES;
    for (size_t i = 0; i < pyg_instruction_destinations_count(part); i++) {
        const zot_object *target = pyg_instruction_destinations_at(part, i);
        if (target == s->global || (target && is_atomic(pyg_symbol_type(target))))
            return WRITES;
    }
    if (zot_id(part) == SUIF_CALL)
        return contact_of_call(s, sp_callee(part));
    if (suif_is_load_address(part))
        return suif_load_address_symbol(part) == s->global ? WRITES : NONE;
    const zot_object *read = suif_is_load_variable(part) ? suif_load_variable_symbol(part) : NULL;
    if (read && is_atomic(pyg_symbol_type(read)))
        return WRITES;
    return read != s->global || !is_callee ? NONE : sp_only_reads(part) ? READS : WRITES;
}

static contact contact_of_code(search *s, const zot_object *code, bool is_callee)
{
    contact most = NONE;
    for (const zot_object *part = code; part && most != WRITES;
         part = zot_walk_next(code, NULL, part)) {
        contact found = contact_of_part(s, part, is_callee);
        most = found > most ? found : most;
    }
    return most;
}

/* What code outside the step's own tree may do to the global, during the step or on a return. */
static contact contact_of_step(search *s, const sp_step *step)
{
    sty_map_clear(&s->seen);
    if (step->target && is_atomic(pyg_symbol_type(step->target)))
        return WRITES;
    contact found = contact_of_code(s, step->code, false);
    return found == NONE && step->kind == SP_RETURN ? READS : found;
}

static bool reads(const sp_step *step, const zot_object *global)
{
    if (step->code)
        ZOT_EACH (read, step->code, &suif_load_variable_class)
            if (suif_load_variable_symbol(read) == global)
                return true;
    return false;
}

/* Finds the steps that may run before the global is first set, and those that may run after. */
static void find_phases(const sp_function *function, const zot_object *global, sty_bitset phases[2])
{
    sty_bitset_add(&phases[0], 0);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < 2 * function->steps.count; i++) {
            const sp_step *step = function->steps.items[i / 2];
            sty_bitset *next = &phases[i % 2 || step->target == global];
            for (size_t k = 0; sty_bitset_has(&phases[i % 2], i / 2) && k < step->next_count; k++) {
                has_grown |= !sty_bitset_has(next, step->next[k]->number);
                sty_bitset_add(next, step->next[k]->number);
            }
        }
    }
}

/* False if no local can stand for the global. */
static bool find_stores(search *s, const sp_function *function, sty_bitset *stores)
{
    sty_bitset phases[2] = {0};
    find_phases(function, s->global, phases);
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < function->steps.count; i++) {
        const sp_step *step = function->steps.items[i];
        bool is_before = sty_bitset_has(&phases[0], i);
        contact found = sty_bitset_has(&phases[1], i) ? contact_of_step(s, step) : NONE;
        is_fine = found != WRITES && !(is_before && (found == READS || reads(step, s->global)));
        if (found == READS)
            sty_bitset_add(stores, i);
    }
    sty_bitset_release(&phases[0]);
    sty_bitset_release(&phases[1]);
    return is_fine;
}

static void store_before(sp_engine *e, sp_function *function, sp_step *step, zot_object *global,
                         zot_object *own)
{
    sp_step *moved = sty_pool_alloc(&e->pool, sizeof *moved);
    *moved = *step;
    moved->number = function->steps.count;
    moved->entry_count = 1;
    STY_PUSH(&function->steps, moved);
    step->kind = SP_DO;
    step->code = suif_make_read(own);
    step->target = global;
    step->next = (sp_step **)sty_pool_alloc(&e->pool, sizeof(sp_step *));
    step->next[0] = moved;
    step->next_count = 1;
    pyg_set_position(step->code, zot_position(moved->code ? moved->code : function->original));
    pyg_instruction_list_append_instructions(function->scraps, step->code);
}

static void hold(sp_engine *e, sp_function *function, zot_object *global, const sty_bitset *stores)
{
    zot_object *own = suif_add_local(function->copy, pyg_sto_name(global), pyg_symbol_type(global));
    pyg_set_position(own, zot_position(global));
    for (size_t i = 0, count = function->steps.count; i < count; i++) {
        sp_step *step = function->steps.items[i];
        if (step->target == global)
            step->target = own;
        if (step->code)
            ZOT_EACH (read, step->code, &suif_load_variable_class)
                if (suif_load_variable_symbol(read) == global)
                    suif_load_variable_set_symbol(read, own);
        if (sty_bitset_has(stores, i))
            store_before(e, function, step, global, own);
    }
}

static bool is_candidate(const sp_engine *e, const zot_object *symbol)
{
    const zot_object *type = symbol ? pyg_symbol_type(symbol) : NULL;
    return type && pyg_is_global_table(zot_owner(symbol)) && !pyg_is_external(symbol) &&
           (suif_type_is_integral(type) || sp_is_pointer(type)) && !sp_is_observed(type) &&
           !sp_has_fact(e, symbol, SP_IS_EXPOSED | SP_REPLACEABLE);
}

void sp_hold_globals(sp_engine *e, sp_function *function)
{
    sty_map tried = {0};
    for (size_t i = 0; i < function->steps.count; i++) {
        search s = {.e = e, .global = function->steps.items[i]->target};
        sty_bitset stores = {0};
        bool is_new = false;
        if (is_candidate(e, s.global))
            sty_map_enter(&tried, s.global, &is_new);
        if (is_new && find_stores(&s, function, &stores))
            hold(e, function, s.global, &stores);
        sty_bitset_release(&stores);
        sty_map_release(&s.seen);
    }
    sty_map_release(&tried);
}
