/* The constraints of calls. One of a library routine is spelled out where it stands, by the roles
 * of its arguments; any other is left for the solver, which finds its callees. */
#include "builder.h"

#include <analysis/dialect.h>
#include <suif/types.h>

void pt_note_site(pt_builder *b, const zot_object *where, size_t first_effect)
{
    pt_site *site = sty_pool_alloc(&b->program->pool, sizeof *site);
    *site = (pt_site){b->procedure, first_effect, b->procedure->effects.count, NULL};
    sty_map_put(&b->program->sites, where, site);
}

static pt_node *new_nodes(pt_builder *b, size_t count)
{
    return sty_pool_alloc_zeroed(&b->program->pool, (count + 1) * sizeof(pt_node));
}

static suif_numbers visit_arguments(pt_builder *b, zot_object *first)
{
    uint32_t count = 0;
    ZOT_EACH_IN_LIST (argument, first)
        count++;
    pt_node *values = new_nodes(b, count), *next = values;
    ZOT_EACH_IN_LIST (argument, first)
        *next++ = pt_visit(b, argument);
    return (suif_numbers){values, count};
}

pt_node pt_call(pt_builder *b, const zot_object *where, pt_node callee, suif_numbers arguments)
{
    pt_procedure *procedure = b->procedure;
    pt_node result = pt_new_node(b);
    uint32_t number = (uint32_t)procedure->calls.count;
    STY_PUSH(&procedure->calls, arguments);
    STY_PUSH(&procedure->constraints, (pt_constraint){PT_CALL, result, callee, number, {0}});
    pt_add_effect(b, where, PT_CALLS, number);
    return result;
}

void pt_add_implied_call(pt_builder *b, const zot_object *where, const zot_object *symbol,
                         pt_node argument)
{
    pt_node *arguments = new_nodes(b, 1);
    *arguments = argument;
    pt_call(b, where, pt_address_of_symbol(b, symbol), (suif_numbers){arguments, 1});
}

static void update(pt_builder *b, const zot_object *where, pt_node address)
{
    pt_add_effect(b, where, PT_READS, address);
    pt_add_effect(b, where, PT_WRITES, address);
}

pt_node pt_add_opaque(pt_builder *b, const zot_object *where, pt_node value, unsigned conduct)
{
    size_t first_effect = b->procedure->effects.count;
    pt_node outside = pt_address_of_object(b, PT_OUTSIDE);
    pt_escape(b, value);
    update(b, where, outside);
    pt_add_effect(b, where, PT_BEHAVES, conduct | PT_CALLS_BACK);
    pt_note_site(b, where, first_effect);
    return outside;
}

pt_node pt_add_list_use(pt_builder *b, const zot_object *where, pt_node list)
{
    size_t first_effect = b->procedure->effects.count;
    pt_node outside = pt_address_of_object(b, PT_OUTSIDE);
    update(b, where, list);
    pt_store(b, list, -1, outside);
    pt_note_site(b, where, first_effect);
    return outside;
}

/* Whether a format of `printf` may have a `%n`. */
static bool may_store_count(const zot_object *format)
{
    const char *text = NULL;
    for (const pt_dialect *const *each = pt_dialects; *each && !text; each++)
        if ((*each)->text_at)
            text = (*each)->text_at(format);
    if (!text)
        return true;
    while ((text = strchr(text, '%'))) {
        text += 1 + strspn(text + 1, "0123456789$#-+ '.*IhlLqjzZtwf");
        if (*text == 'n')
            return true;
        text += *text == '%';
    }
    return false;
}

/* One call of a routine. All that it reads is pooled, and may end up in all that it writes. */
typedef struct routine_call {
    const zot_object *where;
    suif_numbers values;
    pt_node data;
    pt_node compared; /* what a callback is given */
    bool stores_count;
} routine_call;

static void read_behind(pt_builder *b, routine_call *c, pt_node address)
{
    pt_add_effect(b, c->where, PT_READS, address);
    pt_copy(b, c->data, pt_load(b, address, -1));
}

static void write_behind(pt_builder *b, const routine_call *c, pt_node address, pt_node value)
{
    pt_add_effect(b, c->where, PT_WRITES, address);
    pt_store(b, address, -1, value);
}

static void call_back(pt_builder *b, const routine_call *c, pt_node callback)
{
    pt_node *arguments = new_nodes(b, 2);
    arguments[0] = arguments[1] = c->compared;
    pt_call(b, c->where, callback, (suif_numbers){arguments, 2});
}

static void play_role(pt_builder *b, routine_call *c, char role, const zot_object *argument,
                      pt_node value)
{
    bool is_pointer = suif_is_pointer_type(suif_bare_type(pyg_instruction_type(argument)));
    switch (role) {
    case 'v': pt_copy(b, c->data, value); break;
    case 'f': c->stores_count = may_store_count(argument); /* fall through */
    case 'r': read_behind(b, c, value); break;
    case 'u': read_behind(b, c, value); /* fall through */
    case 'w': write_behind(b, c, value, c->data); break;
    case 's': update(b, c->where, value); break;
    case 'e': write_behind(b, c, value, pt_mix(b, c->values.items[0], PT_NOTHING)); break;
    case 'n': write_behind(b, c, value, pt_address_of_new(b, PT_HEAP, c->where)); break;
    case 'c': call_back(b, c, value); break;
    case 'x': pt_escape(b, value); break;
    case 'p':
        pt_copy(b, c->data, value);
        if (is_pointer)
            read_behind(b, c, value);
        if (is_pointer && c->stores_count)
            write_behind(b, c, value, PT_NOTHING);
        break;
    case 'a':
        pt_escape(b, value);
        if (is_pointer) {
            read_behind(b, c, value);
            write_behind(b, c, value, pt_address_of_object(b, PT_OUTSIDE));
        }
        break;
    default: break;
    }
}

static pt_node give_result(pt_builder *b, const routine_call *c, pt_result result)
{
    switch (result) {
    case PT_GIVES_FIRST: return pt_mix(b, c->values.items[0], PT_NOTHING);
    case PT_GIVES_SECOND: return pt_mix(b, c->values.items[c->values.count > 0], PT_NOTHING);
    case PT_GIVES_STACK: return pt_address_of_new(b, PT_AUTOMATIC, c->where);
    case PT_GIVES_OUTSIDE: return pt_address_of_object(b, PT_OUTSIDE);
    case PT_GIVES_TABLE: return pt_address_of_object(b, PT_TABLES);
    case PT_GIVES_COUNT: return PT_NOTHING;
    case PT_GIVES_MOVED:
    case PT_GIVES_NEW: {
        pt_node block = pt_address_of_new(b, PT_HEAP, c->where);
        pt_store(b, block, -1, c->data);
        return result == PT_GIVES_NEW ? block : pt_join(b, block, c->values.items[0]);
    }
    default: return pt_mix(b, c->data, PT_NOTHING);
    }
}

pt_node pt_add_routine(pt_builder *b, const zot_object *where, const pt_routine *routine,
                       zot_object *arguments)
{
    routine_call c = {.where = where, .values = visit_arguments(b, arguments)};
    size_t first_effect = b->procedure->effects.count;
    const char *role = routine->roles;
    c.data = pt_new_node(b);
    if (strchr(role, 'c'))
        c.compared = pt_mix(b, c.values.items[0], c.values.items[c.values.count > 0]);
    for (; strchr("<>!", *role); role++) {
        if (*role == '!')
            update(b, where, pt_address_of_object(b, PT_OUTSIDE));
        else if (*role == '>')
            pt_store(b, pt_address_of_object(b, PT_CHANNEL), -1, c.data);
        else
            pt_copy(b, c.data, pt_load(b, pt_address_of_object(b, PT_CHANNEL), -1));
    }
    const pt_node *value = c.values.items;
    ZOT_EACH_IN_LIST (argument, arguments) {
        play_role(b, &c, *role, argument, *value++);
        role += role[1] != '\0';
    }
    pt_add_effect(b, where, PT_BEHAVES, routine->conduct);
    pt_note_site(b, where, first_effect);
    b->program->library_conduct |= routine->conduct;
    return give_result(b, &c, routine->result);
}

pt_node pt_add_call(pt_builder *b, const zot_object *instruction)
{
    const zot_object *named = analysis_named_procedure(suif_call_callee(instruction));
    const pt_routine *routine = named ? pt_routine_of(b->program, named) : NULL;
    if (routine)
        return pt_add_routine(b, instruction, routine, suif_call_arguments(instruction));
    pt_node callee = pt_visit(b, suif_call_callee(instruction));
    suif_numbers arguments = visit_arguments(b, suif_call_arguments(instruction));
    size_t first_effect = b->procedure->effects.count;
    pt_node result = pt_call(b, instruction, callee, arguments);
    pt_note_site(b, instruction, first_effect);
    return result;
}
