/* What the boxes say of objects and of code. */
#include "dot.h"

#include <passes/snippet.h>
#include <suif/c_classes.h>
#include <suif/fortran.h>

enum { MOST_BRICKS = 8 };

void dot_put_source(dot_writer *w, const zot_object *object, size_t limit)
{
    char *text = suif_source_text(w->run, object, limit);
    size_t size = strlen(text);
    sty_put_bytes(&w->text, text, size - (size > 1 && text[size - 1] == ';'));
    sty_free(text);
}

void dot_put_name(dot_writer *w, const zot_object *object)
{
    if (pyg_is_definition(object))
        object = pyg_definition_symbol(object);
    const char *name = pyg_is_sto(object) ? pyg_sto_name(object) : NULL;
    sty_put(&w->text, name && *name ? name : "(unnamed)");
}

static void put_target(dot_writer *w, zot_zref reference)
{
    const zot_object *target = reference.target;
    if (reference.state != ZOT_LOADED) {
        sty_put(&w->text, reference.state == ZOT_NULL ? "nothing" : "(in another unit)");
    } else if (pyg_is_sto(target) && pyg_sto_name(target) && *pyg_sto_name(target)) {
        dot_put_name(w, target);
    } else if (pyg_is_type(target) && w->fault.size == 0) {
        dot_put_source(w, target, DOT_LONGEST_NAME);
    } else {
        sty_print(&w->text, "(%s)", zot_shown_name(zot_class_of(target)));
    }
}

static void put_bytes(dot_writer *w, const char *bytes, bool is_text)
{
    size_t size = bytes ? sty_length(bytes) : 0;
    size_t most = is_text ? DOT_LONGEST_TEXT : DOT_LONGEST_NAME / 2;
    sty_put(&w->text, is_text ? "\"" : "bits ");
    for (size_t i = 0; i < size && i < most; i++) {
        if (is_text)
            sty_put_char(&w->text, bytes[i]);
        else
            sty_print(&w->text, "%02x", (unsigned char)bytes[i]);
    }
    sty_print(&w->text, "%s%s", size > most ? "..." : "", is_text ? "\"" : "");
}

static void put_brick(dot_writer *w, const zot_object *object, unsigned number, size_t index)
{
    const zot_field *field = zot_field_at(object, number);
    if (field->kind == ZOT_REF) {
        put_target(w, zot_get_zref(object, number, index));
        return;
    }
    zot_brick brick = zot_get(object, number, index);
    switch (field->kind) {
    case ZOT_BOOLEAN: sty_put(&w->text, sty_int_clamp(brick.integer) ? "true" : "false"); break;
    case ZOT_ENUM: sty_put(&w->text, field->values[sty_int_clamp(brick.integer)]); break;
    case ZOT_STRING:
    case ZOT_BITS: put_bytes(w, brick.string, field->kind == ZOT_STRING); break;
    default: sty_int_print(&w->text, brick.integer, 10); break;
    }
}

static bool is_default(const zot_object *object, unsigned number)
{
    const zot_field *field = zot_field_at(object, number);
    if (field->is_list || field->is_required || field->kind == ZOT_REF)
        return false;
    zot_brick brick = zot_get(object, number, 0);
    if (field->kind >= ZOT_STRING)
        return !field->is_optional && !field->default_string && sty_length(brick.string) == 0;
    return sty_int_clamp(brick.integer) == field->default_integer;
}

bool dot_put_field(dot_writer *w, const zot_object *object, unsigned field)
{
    const zot_field *about = zot_field_at(object, field);
    size_t count = about->kind == ZOT_OWN || about->is_position ? 0 : zot_count(object, field);
    if (count == 0 || is_default(object, field))
        return false;
    sty_print(&w->text, "%s = ", about->name);
    for (size_t i = 0; i < count && i < MOST_BRICKS; i++) {
        sty_put(&w->text, i > 0 ? ", " : "");
        put_brick(w, object, field, i);
    }
    if (count > MOST_BRICKS)
        sty_print(&w->text, ", and %zu more", count - MOST_BRICKS);
    return true;
}

static const char *keyword_before(const zot_object *code)
{
    const zot_object *owner = zot_owner(code);
    switch (owner && pyg_is_instruction(code) ? zot_id(owner) : 0) {
    case SUIF_IF:
    case SUIF_BRANCH_CFGN: return "if";
    case SUIF_C_FOR: return code == suif_c_for_condition(owner) ? "while" : NULL;
    case SUIF_WHILE:
    case SUIF_DO_WHILE: return "while";
    case SUIF_C_SWITCH:
    case SUIF_MULTI_WAY_BRANCH_CFGN: return "switch";
    case SUIF_JUMP_INDIRECT_CFGN: return "goto *";
    case SUIF_F_SELECT: return "select case";
    case SUIF_F_WHERE: return "where";
    case SUIF_F_FORALL: return "forall";
    default: return NULL;
    }
}

static void put_unknown(dot_writer *w, const zot_object *code)
{
    sty_put(&w->text, zot_shown_name(zot_class_of(code)));
    for (unsigned i = 0; i < zot_field_count(code); i++) {
        size_t size = w->text.size;
        sty_put(&w->text, ", ");
        if (!dot_put_field(w, code, i))
            w->text.size = size;
    }
}

static void put_range(dot_writer *w, const zot_object *loop)
{
    dot_put_name(w, suif_for_index(loop));
    sty_put(&w->text, " from ");
    dot_put_source(w, suif_for_lower(loop), DOT_LONGEST_NAME);
    sty_put(&w->text, " to ");
    dot_put_source(w, suif_for_upper(loop), DOT_LONGEST_NAME);
}

void dot_put_code(dot_writer *w, const zot_object *code)
{
    const char *keyword = keyword_before(code);
    if (keyword) {
        sty_print(&w->text, "%s (", keyword);
        dot_put_source(w, code, DOT_LONGEST_TEXT);
        sty_put_char(&w->text, ')');
    } else if (zot_id(code) == 0 && !pyg_is_instruction(code)) {
        put_unknown(w, code);
    } else if (suif_is_for(code)) {
        put_range(w, code);
    } else {
        const zot_object *owner = zot_owner(code);
        dot_put_source(w, suif_f_is_branch(owner) && zot_id(owner) ? owner : code,
                       DOT_LONGEST_TEXT);
        if (suif_c_is_declarator(code) && suif_c_declarator_initializer(code)) {
            sty_put(&w->text, " = ");
            dot_put_source(w, suif_c_declarator_initializer(code), DOT_LONGEST_TEXT);
        }
    }
}
