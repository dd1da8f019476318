/* Type specifiers, lengths and shapes. */
#include "printer.h"

enum { DEFAULT_KIND = 4 };

bool fp_is_unsigned(const zot_object *type)
{
    return suif_is_integer_type(suif_bare_type(type)) && !suif_type_is_signed(type);
}

bool fp_is_alike(const zot_object *a, const zot_object *b)
{
    return suif_f_category_of(a) == suif_f_category_of(b) && suif_f_kind_of(a) == suif_f_kind_of(b);
}

static const zot_object *written_form(const zot_object *type)
{
    while (!suif_f_is_written_type(type) &&
           (pyg_is_qualified_type(type) || suif_is_named_type(type)))
        type =
            suif_is_named_type(type) ? suif_named_type_base(type) : pyg_qualified_type_base(type);
    return suif_f_is_written_type(type) ? type : NULL;
}

static void print_bare_length(fp_printer *p, const zot_object *character)
{
    if (suif_f_character_type_length_expression(character))
        fp_print_expression(p, fp_unconverted(suif_f_character_type_length_expression(character)),
                            FP_ANYTHING);
    else if (suif_f_character_type_length(character) < 0)
        fp_put(p, "*");
    else
        fp_put_number(p, suif_f_character_type_length(character));
}

void fp_print_length(fp_printer *p, const zot_object *type)
{
    const zot_object *bare = suif_bare_type(suif_f_scalar_type(type));
    fp_put(p, "*");
    if (!suif_f_is_character_type(bare)) {
        fp_put_number(p, (int64_t)suif_f_kind_of(bare) * (suif_is_complex_type(bare) ? 2 : 1));
        return;
    }
    bool is_number =
        !suif_f_character_type_length_expression(bare) && suif_f_character_type_length(bare) >= 0;
    fp_put(p, is_number ? "" : "(");
    print_bare_length(p, bare);
    fp_put(p, is_number ? "" : ")");
}

static void print_character(fp_printer *p, const zot_object *bare, const zot_object *kind)
{
    bool has_length =
        suif_f_character_type_length_expression(bare) || suif_f_character_type_length(bare) != 1;
    if (!has_length && !kind)
        return;
    if (p->is_fixed && !kind) {
        fp_print_length(p, bare);
        return;
    }
    fp_put(p, has_length ? "(len=" : "(");
    if (has_length)
        print_bare_length(p, bare);
    if (kind) {
        fp_put(p, has_length ? ", kind=" : "kind=");
        fp_print_expression(p, kind, FP_ANYTHING);
    }
    fp_put(p, ")");
}

static bool has_kind(const zot_object *bare)
{
    const zot_object *real = suif_is_complex_type(bare) ? suif_complex_type_element(bare) : bare;
    real = suif_bare_type(real);
    if (suif_is_complex_type(bare) && !suif_is_float_type(real))
        return false;
    if (suif_is_float_type(real))
        return suif_float_type_format(real) >= SUIF_FLOAT_TYPE_FORMAT_BINARY32 &&
               suif_float_type_format(real) <= SUIF_FLOAT_TYPE_FORMAT_BINARY128;
    unsigned kind = suif_f_kind_of(bare);
    return !suif_is_integer_type(bare) ||
           (kind <= 16 && (kind & (kind - 1)) == 0 && pyg_data_type_bit_size(bare) == kind * 8L);
}

static void print_intrinsic_type(fp_printer *p, const zot_object *scalar)
{
    static const char *const names[] = {
        [SUIF_F_INTEGER] = "integer",     [SUIF_F_REAL] = "real",
        [SUIF_F_COMPLEX] = "complex",     [SUIF_F_LOGICAL] = "logical",
        [SUIF_F_CHARACTER] = "character",
    };
    const zot_object *written = written_form(scalar);
    suif_f_category category = suif_f_category_of(scalar);
    suif_f_written_type_form_kind form =
        written ? suif_f_written_type_form(written) : SUIF_F_WRITTEN_TYPE_FORM_KIND;
    const zot_object *kind = written ? suif_f_written_type_kind_expression(written) : NULL;
    if (form == SUIF_F_WRITTEN_TYPE_FORM_DOUBLE || form == SUIF_F_WRITTEN_TYPE_FORM_BYTE) {
        fp_put(p, category == SUIF_F_REAL      ? "double precision"
                  : category == SUIF_F_COMPLEX ? "double complex"
                                               : "byte");
        return;
    }
    fp_put(p, names[category]);
    if (form == SUIF_F_WRITTEN_TYPE_FORM_STAR) {
        fp_print_length(p, scalar);
    } else if (category == SUIF_F_CHARACTER) {
        print_character(p, suif_bare_type(scalar), kind);
    } else if (written || suif_f_kind_of(scalar) != DEFAULT_KIND) {
        fp_put(p, "(");
        if (kind)
            fp_print_expression(p, kind, FP_ANYTHING);
        else
            fp_put_number(p, suif_f_kind_of(scalar));
        fp_put(p, ")");
    }
}

void fp_print_type(fp_printer *p, const zot_object *type, const zot_object *user)
{
    const zot_object *scalar = suif_f_scalar_type(type), *bare = suif_bare_type(scalar);
    suif_f_category category = suif_f_category_of(scalar);
    if (bare && !zot_id(bare)) {
        fp_spell(p, bare);
    } else if (category == SUIF_F_DERIVED) {
        fp_put(p, "type(");
        if (pyg_is_file_set(zot_owner(zot_owner(bare))) ||
            pyg_is_file_block(zot_owner(zot_owner(bare))))
            fp_refuse(p, user, "no unit defines its type");
        fp_put_name(p, bare, user);
        fp_put(p, ")");
    } else if (category != SUIF_F_NO_CATEGORY && has_kind(bare)) {
        print_intrinsic_type(p, scalar);
    } else {
        const char *name = bare ? zot_class_of(bare)->name : "type";
        char *why = sty_format("Fortran has no such %s", name);
        if (p->excerpt_limit)
            sty_print(&p->line, "<%s>", name);
        fp_refuse(p, user, why);
        sty_free(why);
    }
}

static void print_upper_bound(fp_printer *p, const zot_object *array)
{
    const zot_object *count = suif_array_type_count_expression(array);
    const zot_object *lower = suif_array_type_lower_expression(array);
    int64_t offset = suif_array_type_lower_bound(array) - 1;
    bool has_both = suif_f_is_array_type(array);
    if (has_both && suif_f_array_type_upper_expression(array)) {
        fp_print_expression(p, fp_unconverted(suif_f_array_type_upper_expression(array)),
                            FP_ANYTHING);
        return;
    }
    if (suif_array_type_count(array) >= 0 && (has_both || (!count && !lower))) {
        fp_put_number(p, offset + suif_array_type_count(array));
        return;
    }
    if (count)
        fp_print_expression(p, fp_unconverted(count), lower || offset ? FP_SUM : FP_ANYTHING);
    else
        fp_put_number(p, suif_array_type_count(array));
    if (lower) {
        fp_put(p, "+");
        fp_print_expression(p, lower, FP_PRODUCT);
        offset = -1;
    }
    if (offset)
        sty_print(&p->line, "%+lld", (long long)offset);
}

static void print_dimension(fp_printer *p, const zot_object *array)
{
    suif_array_type_shape_kind shape = suif_array_type_shape(array);
    const zot_object *lower = suif_array_type_lower_expression(array);
    bool has_lower =
        shape != SUIF_ARRAY_TYPE_SHAPE_DEFERRED &&
        (lower || suif_f_is_array_type(array) || suif_array_type_lower_bound(array) != 1);
    if (has_lower && lower)
        fp_print_expression(p, fp_unconverted(lower), FP_ANYTHING);
    else if (has_lower)
        fp_put_number(p, suif_array_type_lower_bound(array));
    bool is_open =
        shape == SUIF_ARRAY_TYPE_SHAPE_ASSUMED || shape == SUIF_ARRAY_TYPE_SHAPE_DEFERRED;
    fp_put(p, has_lower || is_open ? ":" : "");
    if (shape == SUIF_ARRAY_TYPE_SHAPE_EXPLICIT)
        print_upper_bound(p, array);
    else if (!is_open)
        fp_put(p, "*");
}

void fp_print_shape(fp_printer *p, const zot_object *type)
{
    bool was_tight = p->is_tight;
    unsigned rank = suif_f_rank_of(type);
    p->is_tight = true;
    for (unsigned i = 0; i < rank; i++) {
        fp_put(p, i == 0 ? "(" : ", ");
        print_dimension(p, suif_f_dimension(type, i));
    }
    fp_put(p, rank > 0 ? ")" : "");
    p->is_tight = was_tight;
}
