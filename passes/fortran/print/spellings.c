/* Classes from outside that say how they are written in Fortran, by a pattern with `$field` holes.
 * The printer cannot see into a pattern, so an operation that fills a hole is put in parentheses.
 */
#include "printer.h"

#include <zot/hooks.h>

static void end_open_line(fp_printer *p)
{
    if (p->line.size > 0)
        fp_end_line(p);
}

static void print_link(fp_printer *p, const zot_object *holder, const zot_object *target)
{
    if (pyg_is_instruction(target)) {
        fp_print_expression(p, target, FP_PRIMARY);
    } else if (pyg_is_cfo(target)) {
        end_open_line(p);
        fp_print_block(p, target);
    } else if (pyg_is_statement(target)) {
        end_open_line(p);
        fp_print_statement(p, target);
    } else if (pyg_is_type(target)) {
        fp_print_type(p, target, holder);
    } else if (pyg_is_label(target)) {
        fp_put_label(p, target);
    } else if (pyg_is_symbol(target)) {
        fp_put_name(p, target, holder);
    } else {
        fp_refuse(p, holder, "its spelling names a field whose value has no form in Fortran");
    }
}

static void fill_hole(fp_printer *p, const zot_object *object, unsigned index)
{
    const zot_field *field = zot_field_at(object, index);
    size_t count = zot_count(object, index);
    bool holds_code = field->kind == ZOT_OWN && field->cls &&
                      (zot_class_extends(field->cls, &pyg_cfo_class) ||
                       zot_class_extends(field->cls, &pyg_statement_class));
    if (count == 0 && !field->is_list && !holds_code)
        fp_refuse(p, object, "its spelling names a field that is absent");
    for (size_t i = 0; i < count; i++) {
        zot_brick value = zot_get(object, index, i);
        fp_put(p, i > 0 && !holds_code ? ", " : "");
        switch ((zot_kind)field->kind) {
        case ZOT_BOOLEAN: fp_put(p, sty_int_to_i64(value.integer) ? ".true." : ".false."); break;
        case ZOT_ENUM: fp_put(p, field->values[sty_int_to_i64(value.integer)]); break;
        case ZOT_STRING:
        case ZOT_BITS:
            fp_print_string(p, value.string, SUIF_F_STRING_FORM_APOSTROPHES, FP_PRIMARY, object);
            break;
        case ZOT_REF:
        case ZOT_OWN: print_link(p, object, value.object); break;
        default:
            fp_print_integer(p, value.integer,
                             suif_c_type(p->file_set, sty_int_fits(value.integer, 32, true)
                                                          ? SUIF_TYPE_INT
                                                          : SUIF_TYPE_LONG_LONG),
                             FP_PRIMARY);
        }
    }
}

/* Lines of the pattern become statements. Its strings are kept as they are. */
static void put_text(fp_printer *p, const char *text)
{
    while (*text) {
        const char *close = *text == '\'' || *text == '"' ? strchr(text + 1, *text) : NULL;
        size_t start = p->line.size;
        if (close) {
            sty_put_bytes(&p->line, text, (size_t)(close + 1 - text));
            fp_mark_literal(p, start);
            text = close;
        } else if (*text == '\n') {
            end_open_line(p);
        } else if (*text != ' ' || start > 0) {
            fp_put(p, (char[]){*text, '\0'});
        }
        text++;
    }
}

void fp_spell(fp_printer *p, const zot_object *object)
{
    sty_ion pattern = {0}, text = {0};
    if (!zot_put_spelling(object, "fortran", &pattern))
        fp_refuse_class(p, object);
    const char *rest = sty_ion_text(&pattern);
    for (int field = 0; field >= 0; text.size = 0) {
        field = zot_next_in_pattern(zot_class_of(object), &rest, &text);
        put_text(p, sty_ion_text(&text));
        if (field >= 0)
            fill_hole(p, object, (unsigned)field);
        else if (field == ZOT_NO_SUCH_FIELD)
            fp_refuse(p, object, "its spelling names a field that it lacks");
    }
    sty_ion_release(&pattern);
    sty_ion_release(&text);
}
