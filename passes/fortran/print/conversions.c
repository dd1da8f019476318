/* Conversions are left out where Fortran makes the same ones, and are intrinsic functions anywhere
 * else. An unsigned integer is held in the signed one that has its bits. */
#include "printer.h"

#include <suif/constant.h>

enum { DEFAULT_KIND = 4, WIDEST_KIND = 16 };

static bool is_number(const zot_object *type)
{
    suif_f_category category = suif_f_category_of(type);
    return category >= SUIF_F_INTEGER && category <= SUIF_F_COMPLEX && !fp_is_unsigned(type);
}

const zot_object *fp_unconverted(const zot_object *e)
{
    if (!suif_is_convert(e) || !suif_convert_is_implicit(e))
        return e;
    const zot_object *operand = suif_unary_operand(e);
    const zot_object *from = pyg_instruction_type(operand), *to = pyg_instruction_type(e);
    bool is_alike =
        (is_number(from) && is_number(to)) || suif_f_is_string(operand) ||
        (suif_f_category_of(from) == SUIF_F_LOGICAL && suif_f_category_of(to) == SUIF_F_LOGICAL);
    return is_alike ? operand : e;
}

/* Whether an operator on those two types works in `wanted`. */
static bool promotes_to(const zot_object *a, const zot_object *b, const zot_object *wanted)
{
    suif_f_category x = suif_f_category_of(a), y = suif_f_category_of(b);
    unsigned first = x == SUIF_F_INTEGER && y != SUIF_F_INTEGER ? 0 : suif_f_kind_of(a);
    unsigned second = y == SUIF_F_INTEGER && x != SUIF_F_INTEGER ? 0 : suif_f_kind_of(b);
    return (x > y ? x : y) == suif_f_category_of(wanted) &&
           (first > second ? first : second) == suif_f_kind_of(wanted);
}

void fp_drop_promotions(const zot_object **left, const zot_object **right)
{
    const zot_object *a = fp_unconverted(*left), *b = fp_unconverted(*right);
    if ((a == *left && b == *right) ||
        (!suif_f_is_string(a) && !suif_f_is_string(b) &&
         !promotes_to(pyg_instruction_type(a), pyg_instruction_type(b),
                      pyg_instruction_type(*left))))
        return;
    *left = a;
    *right = b;
}

void fp_print_widened(fp_printer *p, const zot_object *e, bool keeps_value)
{
    unsigned kind = suif_f_kind_of(pyg_instruction_type(e));
    sty_int value;
    if (kind >= WIDEST_KIND)
        fp_refuse(p, e, "no integer holds its unsigned value");
    if (suif_evaluate_integer(e, &value) && (keeps_value || sty_int_fits(value, kind * 8, true))) {
        sty_int_print(&p->line, value, 10);
        sty_print(&p->line, "_%u", kind * 2);
        return;
    }
    if (keeps_value)
        fp_open_intrinsic(p, "ibits", e);
    fp_open_intrinsic(p, "int", e);
    fp_print_expression(p, e, FP_ANYTHING);
    sty_print(&p->line, ", %u)", kind * 2);
    if (keeps_value)
        sty_print(&p->line, ", 0, %u)", kind * 8);
}

static void print_converted(fp_printer *p, const zot_object *e)
{
    const zot_object *operand = suif_unary_operand(e), *from = pyg_instruction_type(operand);
    const zot_object *to = pyg_instruction_type(e);
    bool is_integer = suif_f_category_of(to) == SUIF_F_INTEGER;
    if (suif_f_category_of(from) == SUIF_F_LOGICAL) {
        fp_print_truth(p, operand, NULL);
    } else if (fp_is_unsigned(from) && (!is_integer || suif_f_kind_of(to) > suif_f_kind_of(from))) {
        fp_print_widened(p, operand, true);
    } else if (fp_is_unsigned(to) && suif_f_category_of(from) != SUIF_F_INTEGER) {
        fp_open_intrinsic(p, "int", e);
        fp_print_expression(p, operand, FP_ANYTHING);
        sty_print(&p->line, ", %u)", suif_f_kind_of(to) * 2);
    } else {
        fp_print_expression(p, operand, FP_ANYTHING);
    }
}

/* Where any kind of integer will do. */
static bool takes_any_kind(const zot_object *e)
{
    const zot_object *user = zot_owner(e);
    return suif_convert_is_implicit(e) && fp_unconverted(e) != e &&
           (suif_f_is_element(user) || suif_f_is_triplet(user) || suif_f_is_substring(user) ||
            suif_f_is_branch(user) || suif_f_is_case(user) || suif_is_array_reference(user));
}

void fp_print_conversion(fp_printer *p, const zot_object *e, fp_level level)
{
    static const char *const functions[] = {[SUIF_F_INTEGER] = "int",
                                            [SUIF_F_REAL] = "real",
                                            [SUIF_F_COMPLEX] = "cmplx",
                                            [SUIF_F_LOGICAL] = "logical"};
    const zot_object *operand = suif_unary_operand(e), *from = pyg_instruction_type(operand);
    const zot_object *to = pyg_instruction_type(e);
    suif_f_category category = suif_f_category_of(to);
    sty_int value;
    bool is_numeric = suif_type_is_arithmetic(from) && suif_type_is_arithmetic(to);
    if (takes_any_kind(e) || suif_f_is_string(operand) || (is_numeric && fp_is_alike(from, to)) ||
        (p->excerpt_limit && suif_convert_is_implicit(e))) {
        fp_print_expression(p, operand, level);
    } else if (!is_numeric) {
        fp_refuse(p, e, "it is not between numbers");
    } else if (category == SUIF_F_INTEGER && !suif_f_is_named_integer(operand) &&
               suif_evaluate_integer(e, &value)) {
        fp_print_integer(p, value, to, level);
    } else if (category == SUIF_F_INTEGER && suif_f_category_of(from) == SUIF_F_LOGICAL) {
        fp_print_truth(p, operand, to);
    } else {
        fp_open_intrinsic(p, functions[category], e);
        if (category == SUIF_F_LOGICAL)
            fp_print_condition(p, operand, FP_ANYTHING);
        else
            print_converted(p, e);
        /* REAL alone keeps the kind of a complex number. */
        if (suif_f_kind_of(to) != DEFAULT_KIND || suif_f_category_of(from) == SUIF_F_COMPLEX) {
            fp_put(p, category == SUIF_F_COMPLEX ? ", kind=" : ", ");
            fp_put_number(p, suif_f_kind_of(to));
        }
        fp_put(p, ")");
    }
}
