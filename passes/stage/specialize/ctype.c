/* The tests of <ctype.h>, which glibc writes as reads of a table that a call gives:
 *
 *     (*__ctype_b_loc())[c] & _ISdigit
 *
 * In a private copy the read is one call, `__ctype_b_loc(c)`, that folds for an ASCII character.
 * Every locale gives those the same classes. */
#include "engine.h"

static const char table_name[] = "__ctype_b_loc";

void sp_gather_class_reads(zot_object *copy)
{
    ZOT_EACH_UPWARD (read, pyg_procedure_body(copy), &suif_c_subscript_class) {
        const zot_object *table = suif_c_subscript_base(read);
        zot_object *call = suif_is_load(table) ? suif_load_address(table) : NULL;
        if (!call || strcmp(sp_library_name(sp_callee(call)), table_name) != 0 ||
            suif_call_arguments(call) || zot_id(zot_owner(read)) != SUIF_CONVERT)
            continue;
        pyg_instruction_set_type(zot_detach(call), suif_unqualified(sp_type(read)));
        suif_call_append_arguments(call, zot_detach(suif_c_subscript_index(read)));
        zot_replace(read, call);
        zot_discard(read);
    }
}

zot_object *sp_spread_class_read(sp_engine *e, zot_object *call)
{
    zot_object *index = suif_call_arguments(call), *type = sp_type(call);
    if (!index || strcmp(sp_library_name(sp_callee(call)), table_name) != 0)
        return call;
    zot_object *result = suif_type_result(pyg_symbol_type(sp_callee(call)));
    zot_object *pointer = suif_type_element(result);
    zot_object *temporary = suif_add_local(e->attempt.procedure, "tmp", result);
    zot_detach(index);
    pyg_instruction_set_type(call, result);
    pyg_instruction_append_destinations(call, temporary);
    sp_emit(e, call);
    zot_object *table = suif_new_load(e->context, pointer, suif_make_read(temporary));
    return suif_new_load(e->context, type, suif_new_add(e->context, pointer, table, index));
}

unsigned sp_classes_of(int c, bool is_big_endian)
{
    bool upper = c >= 'A' && c <= 'Z', lower = c >= 'a' && c <= 'z', digit = c >= '0' && c <= '9';
    bool graph = c > ' ' && c < 0x7F, alnum = upper || lower || digit;
    const bool classes[] = {
        upper,
        lower,
        upper || lower,
        digit,
        digit || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'),
        c == ' ' || (c >= '\t' && c <= '\r'),
        graph || c == ' ',
        graph,
        c == ' ' || c == '\t',
        !graph && c != ' ',
        graph && !alnum,
        alnum,
    };
    unsigned bits = 0;
    for (unsigned i = 0; i < STY_COUNT(classes); i++)
        bits |= (unsigned)classes[i] << (is_big_endian ? i : i ^ 8);
    return bits;
}
