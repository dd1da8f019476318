/* Computing ahead of time. <passes/meaning.h> says what an operation gives; this file says when
 * that may take the operation's place. */
#include "optimize.h"

#include <math.h>
#include <passes/meaning.h>
#include <suif/c_classes.h>
#include <suif/types.h>

static bool is_real(const suif_value *value)
{
    return suif_is_float_type(value->type);
}

/* A cast to a type with a variable bound evaluates that bound. */
static bool is_foldable_type(opt_job *job, const zot_object *type)
{
    type = suif_bare_type(type);
    switch (type ? zot_id(type) : 0) {
    case SUIF_INTEGER_TYPE:
    case SUIF_ENUMERATED_TYPE:
    case SUIF_BOOLEAN_TYPE: return true;
    case SUIF_POINTER_TYPE: return !suif_type_is_variably_modified(type);
    case SUIF_FLOAT_TYPE: return opt_reals_are_plain(job);
    default: return false;
    }
}

bool opt_value_of(opt_job *job, const zot_object *instruction, suif_value *value)
{
    return zot_id(instruction) == SUIF_CONSTANT &&
           is_foldable_type(job, pyg_instruction_type(instruction)) &&
           suif_value_of_constant(instruction, value) && isfinite(value->real);
}

static bool overflows(sty_int_operator op, sty_int a, sty_int b, const zot_object *type)
{
    sty_int exact;
    return !sty_int_compute(zot_lexicon(zot_context_of(type)), op, a, b, &exact) ||
           !sty_int_fits(exact, (unsigned)pyg_data_type_bit_size(type), true);
}

/* Whether the operation overflows a signed type, which C leaves undefined and some machines trap.
 */
static bool is_undefined(unsigned operation, const suif_value *operands)
{
    const zot_object *type = operands[0].type;
    if (!suif_is_integer_type(type) || !suif_type_is_signed(type))
        return false;
    sty_int first = operands[0].integer;
    switch (operation) {
    case SUIF_ADD:
        return !suif_is_pointer_type(operands[1].type) &&
               overflows(STY_ADD, first, operands[1].integer, type);
    case SUIF_SUBTRACT: return overflows(STY_SUBTRACT, first, operands[1].integer, type);
    case SUIF_MULTIPLY: return overflows(STY_MULTIPLY, first, operands[1].integer, type);
    case SUIF_DIVIDE:
    case SUIF_REMAINDER: return overflows(STY_DIVIDE, first, operands[1].integer, type);
    case SUIF_LEFT_SHIFT: return overflows(STY_SHIFT_LEFT, first, operands[1].integer, type);
    case SUIF_NEGATE:
    case SUIF_ABSOLUTE_VALUE: return overflows(STY_SUBTRACT, sty_int_small(0), first, type);
    default: return false;
    }
}

static bool compute(const opt_job *job, const zot_object *instruction, const suif_value *operands,
                    size_t count, suif_value *result)
{
    if (zot_id(instruction) == SUIF_C_PLUS) {
        *result = operands[0];
        return suif_value_convert(result, pyg_instruction_type(instruction));
    }
    return !(count && is_undefined(zot_id(instruction), operands)) &&
           suif_compute(suif_run_session(job->run), instruction, operands, count, result);
}

bool opt_evaluate(opt_job *job, const zot_object *instruction, const suif_value *operands,
                  size_t count, suif_value *result)
{
    suif_value value;
    if ((pyg_instruction_destinations_count(instruction) > 1 && zot_id(instruction) != SUIF_COPY) ||
        !is_foldable_type(job, pyg_instruction_type(instruction)) ||
        !compute(job, instruction, operands, count, &value) || !isfinite(value.real))
        return false;
    *result = value;
    return true;
}

bool opt_same_value(const suif_value *a, const suif_value *b)
{
    return sty_int_equal(a->integer, b->integer) && a->real == b->real &&
           !signbit(a->real) == !signbit(b->real);
}

/* The first of ever longer spellings that reads back as the value. */
static void spell_real(sty_ion *text, const suif_value *value)
{
    enum { LEAST_DIGITS = 6, MOST_DIGITS = 40 };
    for (int digits = LEAST_DIGITS; digits <= MOST_DIGITS; digits++) {
        text->size = 0;
        sty_print(text, "%.*Lg", digits, value->real);
        char *local_point = memchr(text->bytes, ',', text->size);
        if (local_point)
            *local_point = '.';
        suif_value read;
        if (suif_value_of_text(value->type, sty_ion_text(text), &read) &&
            opt_same_value(&read, value))
            break;
    }
    if (!strpbrk(sty_ion_text(text), ".e"))
        sty_put(text, ".0");
}

zot_object *opt_make_constant(const zot_object *model, const suif_value *value)
{
    zot_object *constant =
        suif_new_constant(zot_context_of(model), suif_unqualified(pyg_instruction_type(model)));
    if (is_real(value)) {
        sty_ion text = {0};
        spell_real(&text, value);
        suif_constant_set_text(constant, sty_ion_text(&text));
        sty_ion_release(&text);
    } else {
        suif_constant_set_value(constant, value->integer);
    }
    opt_copy_position(model, constant);
    return constant;
}
