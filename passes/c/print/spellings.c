/* Classes from outside that say how they are written in C, by a pattern with `$field` holes. The
 * printer cannot see into a pattern, so it and what fills it are always bracketed. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "statements.h"
#include "text.h"

#include <zot/hooks.h>

static void print_block(cp_printer *p, const zot_object *code)
{
    cp_open_block(p, NULL);
    if (pyg_is_cfo(code))
        cp_print_contents(p, code);
    else if (code)
        cp_print_statement(p, code);
    cp_close_block(p);
}

static bool is_code(const zot_class *cls)
{
    return zot_class_extends(cls, &pyg_cfo_class) || zot_class_extends(cls, &pyg_statement_class);
}

static void print_link(cp_printer *p, const zot_object *holder, const zot_field *field,
                       const zot_object *target)
{
    if (field->kind == ZOT_OWN && pyg_is_instruction(target) && cp_is_expression(target)) {
        cp_char(p, '(');
        cp_print_expression(p, target, CP_ANYTHING);
        cp_char(p, ')');
    } else if (field->kind == ZOT_OWN && is_code(zot_class_of(target))) {
        print_block(p, target);
    } else if (pyg_is_type(target)) {
        cp_print_type(p, target);
    } else if (pyg_is_label(target)) {
        cp_put(p, cp_use_label(p, target));
    } else if (pyg_is_variable(target) || pyg_is_procedure_symbol(target)) {
        cp_put(p, cp_use(p, target));
    } else {
        cp_refuse(p, holder, "its spelling names a field whose value has no form in C");
    }
}

static void print_value(cp_printer *p, const zot_object *object, const zot_field *field,
                        zot_brick value)
{
    switch ((zot_kind)field->kind) {
    case ZOT_ENUM: cp_put(p, field->values[sty_int_to_i64(value.integer)]); break;
    case ZOT_STRING:
    case ZOT_BITS: cp_print_quoted(p, value.string); break;
    case ZOT_REF:
    case ZOT_OWN: print_link(p, object, field, value.object); break;
    default: cp_print_number(p, value.integer, CP_BELOW(CP_UNARY));
    }
}

static void fill_hole(cp_printer *p, const zot_object *object, unsigned index)
{
    const zot_field *field = zot_field_at(object, index);
    bool holds_code = field->kind == ZOT_OWN && is_code(field->cls);
    size_t count = zot_count(object, index);
    if (holds_code && (field->is_list || count == 0)) {
        cp_open_block(p, NULL);
        ZOT_EACH_IN_LIST (item, zot_get(object, index, 0).object) {
            cp_start_line(p);
            print_block(p, item);
            cp_end_line(p);
        }
        cp_close_block(p);
        return;
    }
    if (count == 0 && !field->is_list)
        cp_refuse(p, object, "its spelling names a field that is absent");
    for (size_t i = 0; i < count; i++) {
        cp_put(p, i > 0 ? ", " : "");
        print_value(p, object, field, zot_get(object, index, i));
    }
}

/* Lines of the pattern become lines at the printer's indentation. */
static void put_lines(cp_printer *p, const sty_ion *text, bool is_last)
{
    for (size_t i = 0; i < text->size; i++) {
        if (text->bytes[i] != '\n') {
            cp_char(p, text->bytes[i]);
        } else if (!is_last || i + 1 < text->size) {
            cp_end_line(p);
            cp_start_line(p);
        }
    }
}

static void print_pattern(cp_printer *p, const zot_object *object)
{
    sty_ion pattern = {0}, text = {0};
    if (!zot_put_spelling(object, "c", &pattern))
        cp_refuse_class(p, object);
    const char *rest = sty_ion_text(&pattern);
    for (int field = 0; field >= 0; text.size = 0) {
        field = zot_next_in_pattern(zot_class_of(object), &rest, &text);
        put_lines(p, &text, field < 0);
        if (field >= 0)
            fill_hole(p, object, (unsigned)field);
        else if (field == ZOT_NO_SUCH_FIELD)
            cp_refuse(p, object, "its spelling names a field that it lacks");
    }
    sty_ion_release(&pattern);
    sty_ion_release(&text);
}

void cp_spell_statement(cp_printer *p, const zot_object *statement)
{
    cp_start_line(p);
    cp_open_block(p, suif_is_scope(statement) ? suif_scope_symbols(statement) : NULL);
    bool has_items = p->scope->table != NULL;
    if (has_items)
        cp_begin_item(p);
    cp_start_line(p);
    print_pattern(p, statement);
    cp_end_line(p);
    if (has_items)
        cp_end_item(p);
    cp_close_block(p);
    cp_end_line(p);
}

void cp_spell_expression(cp_printer *p, const zot_object *e)
{
    const zot_object *type = pyg_instruction_type(e);
    bool is_cast = type && suif_type_is_arithmetic(type);
    if (is_cast) {
        cp_char(p, '(');
        cp_print_cast_prefix(p, type);
    }
    cp_char(p, '(');
    print_pattern(p, e);
    cp_put(p, is_cast ? "))" : ")");
}

void cp_spell_type(cp_printer *p, const zot_object *type)
{
    cp_word(p, "__typeof__(");
    print_pattern(p, type);
    cp_char(p, ')');
}
