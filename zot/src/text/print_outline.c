/* The tree and bricks styles: an object or a brick a line, indented by ownership. */
#include "printer.h"

/* An object whose fields are being listed. */
typedef struct frame {
    const zot_object *object;
    const text_style *style;
    unsigned field;
    const zot_object *next_child; /* in the field before `field` */
} frame;

static void put_key(sty_ion *out, const text_field *field)
{
    text_put_name(out, field->name);
    sty_put(out, ": ");
}

static void put_summary(text_printer *printer, const zot_object *object, const text_style *style)
{
    sty_ion *out = printer->out;
    const char *separator = " (";
    for (unsigned i = 0; i < style->field_count; i++) {
        const text_field *field = &style->fields[i];
        if (field->about.kind == ZOT_OWN || field == style->file || field == style->line ||
            field == style->column || text_has_default(object, field))
            continue;
        sty_put(out, separator);
        separator = ", ";
        put_key(out, field);
        text_put_field(printer, object, field);
    }
    if (*separator == ',')
        sty_put_char(out, ')');
    if (!style->file)
        return;
    const char *file = ZOT_FIELD(const char *, object, style->file->about.offset);
    uint32_t line = ZOT_FIELD(uint32_t, object, style->line->about.offset);
    uint32_t column = ZOT_FIELD(uint32_t, object, style->column->about.offset);
    if (!file && !line && !column)
        return;
    sty_put(out, "  @");
    if (file) {
        text_put_quoted(out, file, sty_length(file), '"');
        sty_put_char(out, ':');
    }
    sty_put_number(out, line);
    sty_put_char(out, ':');
    sty_put_number(out, column);
}

static frame begin_object(text_printer *printer, const zot_object *object, bool every_brick)
{
    const text_style *style = text_style_of(&printer->names.styles, object);
    const text_name *name = text_own_name(printer, object, style);
    if (style->is_scope)
        text_enter(printer, object);
    sty_put(printer->out,
            every_brick ? zot_class_of(object)->tag : zot_shown_name(zot_class_of(object)));
    if (name) {
        sty_put_char(printer->out, ' ');
        sty_put(printer->out, name->spelling);
    }
    if (!every_brick)
        put_summary(printer, object, style);
    zot_put_remark(object, printer->out);
    sty_put_char(printer->out, '\n');
    return (frame){.object = object, .style = style};
}

/* A field with no children in it. */
static void put_bricks(text_printer *printer, const zot_object *object, const text_field *field)
{
    put_key(printer->out, field);
    sty_put(printer->out, zot_kind_name(field->about.kind));
    sty_put_char(printer->out, ' ');
    if (field->about.kind == ZOT_OWN)
        sty_put(printer->out, field->about.is_list ? "[]" : "none");
    else
        text_put_field(printer, object, field);
    sty_put_char(printer->out, '\n');
}

void text_print_outline(text_printer *printer, bool every_brick)
{
    STY_VECTOR(frame) stack = {0};
    STY_PUSH(&stack, begin_object(printer, printer->root, every_brick));
    while (stack.count > 0 && !printer->has_failed) {
        frame *top = &STY_LAST(&stack);
        if (top->next_child) {
            const zot_object *child = top->next_child;
            top->next_child = child->next;
            text_indent(printer->out, stack.count);
            put_key(printer->out, &top->style->fields[top->field - 1]);
            sty_put(printer->out, every_brick ? "own " : "");
            STY_PUSH(&stack, begin_object(printer, child, every_brick));
        } else if (top->field < top->style->field_count) {
            const text_field *field = &top->style->fields[top->field++];
            if (field->about.kind == ZOT_OWN)
                top->next_child = text_child(top->object, field);
            if (every_brick && !top->next_child) {
                text_indent(printer->out, stack.count);
                put_bricks(printer, top->object, field);
            }
        } else {
            if (top->style->is_scope)
                text_leave(printer, top->object);
            stack.count--;
        }
    }
    STY_RELEASE(&stack);
}
