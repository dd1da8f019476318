/* Pragmas and attributes. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "text.h"

#include <suif/shapes.h>

/* Packing is printed from each group's own layout instead. */
bool cp_is_printed_pragma(const zot_object *annote)
{
    if (!pyg_is_pragma(annote))
        return suif_omp_is_directive(annote);
    const char *text = pyg_pragma_text(annote);
    text += strspn(text, " \t");
    return strncmp(text, "pack", 4) != 0 || text[4 + strspn(text + 4, " \t")] != '(';
}

/* Whether the text leaves a comment open, which would swallow the lines after it. */
static bool opens_comment(const char *text)
{
    char quote = '\0';
    for (const char *c = text; *c; c++) {
        if (quote) {
            if (*c == '\\' && c[1])
                c++;
            else if (*c == quote)
                quote = '\0';
        } else if (*c == '"' || *c == '\'') {
            quote = *c;
        } else if (c[0] == '/' && c[1] == '*') {
            c = strstr(c + 2, "*/");
            if (!c++)
                return true;
        }
    }
    return false;
}

/* The text, with the names that its references have now. */
static void print_pragma_text(cp_printer *p, const zot_object *pragma)
{
    const char *text = pyg_pragma_text(pragma);
    size_t done = 0;
    ZOT_EACH_IN_LIST (name, suif_c_is_pragma(pragma) ? suif_c_pragma_names(pragma) : NULL) {
        const zot_object *subject = suif_c_pragma_name_subject(name);
        const char *spelling = suif_c_pragma_name_spelling(name);
        size_t offset = suif_c_pragma_name_offset(name), size = strlen(spelling);
        if (offset < done || offset > sty_length(text) ||
            strncmp(text + offset, spelling, size) != 0) {
            cp_refuse(p, pragma, "its text no longer has the names that it refers to");
            break;
        }
        sty_put_bytes(p->out, text + done, offset - done);
        cp_put(p, suif_c_pragma_name_needs_declaration(name) ? cp_use(p, subject)
                                                             : cp_entity_of(p, subject)->name);
        done = offset + size;
    }
    cp_put(p, text + done);
}

void cp_print_pragma(cp_printer *p, const zot_object *pragma)
{
    const char *text = pyg_pragma_text(pragma);
    size_t size = sty_length(text);
    if (strcspn(text, "\r\n") != size || cp_ends_in_splice(text, size) || opens_comment(text))
        cp_refuse(p, pragma, "its text does not end with its line");
    cp_put(p, "#pragma");
    if (*text && *text != ' ')
        cp_char(p, ' ');
    print_pragma_text(p, pragma);
    cp_char(p, '\n');
}

static bool is_alignas(const zot_object *attribute)
{
    return suif_c_attribute_form(attribute) == SUIF_C_ATTRIBUTE_FORM_ALIGNAS;
}

static unsigned alignment_asked(const cp_printer *p, const zot_object *annote)
{
    if (!suif_c_is_attribute(annote) ||
        !(is_alignas(annote) || suif_is_attribute_named(annote, "aligned")))
        return 0;
    const zot_object *argument = suif_c_attribute_arguments(annote);
    if (!argument) {
        const zot_object *target = pyg_find_information(p->file_set, &suif_target_class);
        return target ? suif_target_max_alignment(target) : 0;
    }
    sty_int bytes = {0};
    return suif_evaluate_integer(argument, &bytes) ? (unsigned)sty_int_low_bits(bytes) * 8 : 0;
}

unsigned cp_attribute_alignment(const cp_printer *p, const zot_object *object)
{
    unsigned largest = 0;
    ZOT_EACH_IN_LIST (annote, object ? pyg_azot_annotes(object) : NULL) {
        unsigned asked = alignment_asked(p, annote);
        largest = asked > largest ? asked : largest;
    }
    return largest;
}

static void print_attribute(cp_printer *p, const zot_object *attribute)
{
    const zot_object *first = suif_c_attribute_arguments(attribute);
    const char *name = is_alignas(attribute) ? "aligned" : suif_c_attribute_name(attribute);
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")])
        cp_refuse(p, attribute, "its name is no identifier");
    cp_put(p, name);
    for (const zot_object *argument = first; argument; argument = zot_next(argument)) {
        cp_put(p, argument == first ? "(" : ", ");
        cp_print_expression(p, cp_as_number(argument), CP_ARGUMENT);
    }
    if (first)
        cp_char(p, ')');
}

/* Adds to one `__attribute__`, which the first call opens. */
static void continue_list(cp_printer *p, bool *is_open)
{
    if (*is_open)
        cp_put(p, ", ");
    else
        cp_word(p, "__attribute__((");
    *is_open = true;
}

void cp_print_attributes(cp_printer *p, const zot_object *object)
{
    bool is_open = false;
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object)) {
        if (suif_c_is_attribute(annote) && !(is_alignas(annote) && suif_c_is_declaration(object))) {
            continue_list(p, &is_open);
            print_attribute(p, annote);
        }
    }
    if (is_open)
        cp_put(p, "))");
}

void cp_print_alignas(cp_printer *p, const zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object)) {
        if (!suif_c_is_attribute(annote) || !is_alignas(annote))
            continue;
        const zot_object *argument = suif_c_attribute_arguments(annote);
        if (!argument)
            continue;
        cp_word(p, "_Alignas(");
        if (zot_id(argument) == SUIF_ALIGNMENT_OF) {
            cp_need_complete(p, suif_type_query_subject(argument));
            cp_print_type(p, suif_type_query_subject(argument));
        } else {
            cp_print_expression(p, cp_as_number(argument), CP_BELOW(CP_CONDITIONAL));
        }
        cp_char(p, ')');
    }
}

void cp_print_alignment(cp_printer *p, unsigned bits)
{
    cp_word(p, "__attribute__((aligned(");
    sty_put_number(p->out, bits / 8);
    cp_put(p, ")))");
}

void cp_print_layout(cp_printer *p, const zot_object *object, bool is_packed, unsigned alignment)
{
    bool is_open = false, says_packed = false, says_alignment = alignment == 0;
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object)) {
        if (!suif_c_is_attribute(annote))
            continue;
        unsigned asked = alignment_asked(p, annote);
        bool packs = suif_is_attribute_named(annote, "packed");
        if (asked > alignment || (packs && !is_packed) || (is_alignas(annote) && asked == 0))
            continue;
        says_packed |= packs;
        says_alignment |= asked == alignment;
        continue_list(p, &is_open);
        print_attribute(p, annote);
    }
    if (is_packed && !says_packed) {
        continue_list(p, &is_open);
        cp_put(p, "packed");
    }
    if (!says_alignment) {
        continue_list(p, &is_open);
        sty_print(p->out, "aligned(%u)", alignment / 8);
    }
    if (is_open)
        cp_put(p, "))");
}
