/* The values that the options give to parameters. */
#include "engine.h"

#include <sty/file.h>
#include <sty/spelling.h>
#include <suif/c_literals.h>
#include <suif/c_types.h>
#include <suif/value.h>

static const char prefix[] = "parameter.";

static bool is_own_option(const char *key)
{
    return strcmp(key, "function") == 0 || strcmp(key, "as") == 0 || strcmp(key, "budget") == 0;
}

static bool complain(const sp_engine *e, const zot_object *parameter, const char *text,
                     const char *problem)
{
    return sty_error(suif_run_therapist(e->run), zot_position(parameter),
                     "the value '%s' for parameter '%s' of '%s' %s", text, pyg_sto_name(parameter),
                     e->subject->name, problem);
}

static bool parse_number(const sp_engine *e, const char *text, suif_value *number)
{
    const zot_object *enumerator = pyg_lookup(e->file, text, &suif_enumerator_class);
    suif_c_number read = {0};
    bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    if (enumerator)
        read.value = suif_enumerator_value(enumerator);
    else if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        read.value = sty_int_small(*text == 't');
    else if (!*text || !strchr("0123456789.'", *text) ||
             !(*text == '\'' ? suif_c_read_character : suif_c_read_number)(e->file_set, text,
                                                                           strlen(text), &read))
        return false;
    if (read.text)
        return suif_is_float_type(suif_bare_type(read.type)) &&
               suif_value_of_text(read.type, read.text, number) &&
               (!is_negative || suif_value_unary(SUIF_NEGATE, number, read.type));
    *number = (suif_value){.integer = read.value};
    return !is_negative || sty_int_compute(zot_lexicon(e->context), STY_SUBTRACT, sty_int_small(0),
                                           read.value, &number->integer);
}

static bool read_number(sp_engine *e, const zot_object *parameter, const char *text,
                        sp_value *value)
{
    const zot_object *type = suif_bare_type(value->type);
    suif_value number, fitted;
    if (!parse_number(e, text, &number))
        return complain(e, parameter, text, "is not a number");
    if (suif_type_is_integral(type)) {
        value->kind = SP_INTEGER;
        value->integer = number.integer;
        if (number.type)
            return complain(e, parameter, text, "is not an integer");
        return (suif_value_of_integer(type, number.integer, &fitted) &&
                sty_int_equal(fitted.integer, number.integer)) ||
               complain(e, parameter, text, "does not fit its type");
    }
    fitted = number;
    bool fits = number.type ? suif_value_convert(&fitted, type)
                            : suif_value_of_integer(type, number.integer, &fitted);
    value->kind = SP_REAL;
    value->real = (double)fitted.real;
    return (fits && value->real == fitted.real && value->real - value->real == 0) ||
           complain(e, parameter, text, "does not fit both its type and a double");
}

/* One array stands for the string wherever dynamic code needs it. */
static sp_object *add_string(sp_engine *e, const zot_object *parameter, const sty_ion *bytes)
{
    zot_object *element = suif_type_element(pyg_symbol_type(parameter)), *copy = e->subject->copy;
    unsigned is_const = suif_qualifiers(element) & SUIF_CONST;
    element = pyg_is_void_type(suif_bare_type(element)) ? suif_c_type(e->file_set, SUIF_TYPE_CHAR)
                                                        : suif_unqualified(element);
    zot_object *type = suif_array_of(e->file_set, suif_qualify(e->file_set, element, is_const),
                                     (int64_t)bytes->size);
    zot_object *symbol =
        suif_add_local(copy, sp_text(e, "%s_%s", e->name, pyg_sto_name(parameter)), type);
    zot_object *definition = pyg_new_variable_definition(e->context, symbol);
    zot_object *block = suif_new_constant_value(e->context, type);
    suif_constant_value_set_bits_interned(
        block, sty_intern_bytes(zot_lexicon(e->context), bytes->bytes, bytes->size));
    pyg_variable_definition_set_initializer(definition, block);
    sp_add_private_definition(e, definition);
    sp_object *object = sp_static_object(e, symbol);
    object->is_given = true;
    return object;
}

void sp_make_writable(sp_engine *e, sp_object *string)
{
    if (string->is_written)
        return;
    string->is_written = e->attempt.is_spoilt = true;
    zot_object *type = pyg_symbol_type(string->symbol);
    type = suif_array_of(e->file_set, suif_unqualified(suif_type_element(type)),
                         suif_array_type_count(type));
    pyg_symbol_set_type(string->symbol, type);
    pyg_value_block_set_type(
        pyg_variable_definition_initializer(pyg_variable_definition(string->symbol)), type);
}

static bool read_string(sp_engine *e, const zot_object *parameter, const char *text,
                        sp_value *value)
{
    sty_ion bytes = {0};
    bool is_read = true;
    if (text[0] != '@' || text[1] == '@')
        sty_print(&bytes, "%s", text + (text[0] == '@'));
    else
        is_read = text[1] ? sty_read_file(suif_run_therapist(e->run), text + 1, &bytes)
                          : complain(e, parameter, text, "names no file; '@@' stands for '@'");
    sty_put_char(&bytes, 0);
    value->kind = SP_POINTER;
    value->object = is_read ? add_string(e, parameter, &bytes) : NULL;
    sty_ion_release(&bytes);
    return is_read;
}

/* Null, or a function or global of the file by its name. */
static bool read_address(sp_engine *e, const zot_object *parameter, const char *text,
                         sp_value *value)
{
    value->kind = SP_INTEGER;
    if (strcmp(text, "0") == 0 || strcmp(text, "NULL") == 0)
        return true;
    zot_object *symbol = pyg_lookup(e->file, text + (*text == '&'), &pyg_symbol_class);
    if (!pyg_is_variable(symbol) && !pyg_is_procedure_symbol(symbol))
        return complain(e, parameter, text, "is neither 0 nor the name of a global or function");
    const zot_object *type = pyg_symbol_type(symbol), *wanted = suif_type_element(value->type);
    while (!suif_c_compatible_unqualified(type, wanted) && suif_is_array_type(suif_bare_type(type)))
        type = suif_type_element(type);
    value->kind = SP_POINTER;
    value->object = sp_static_object(e, symbol);
    return suif_c_compatible_unqualified(type, wanted) ||
           complain(e, parameter, text, "names something of another type");
}

static bool read_value(sp_engine *e, const zot_object *parameter, const char *text, sp_value *value)
{
    *value = (sp_value){.type = suif_unqualified(pyg_symbol_type(parameter))};
    const zot_object *type = suif_bare_type(value->type);
    if (suif_type_is_integral(type) || suif_is_float_type(type))
        return read_number(e, parameter, text, value);
    if (!suif_is_pointer_type(type))
        return complain(e, parameter, text, "cannot be used: it takes no number or pointer");
    const zot_object *target = suif_bare_type(suif_type_element(type));
    bool is_text =
        pyg_is_void_type(target) || (suif_is_integer_type(target) && suif_type_size(target) == 8);
    return (is_text ? read_string : read_address)(e, parameter, text, value);
}

static bool read_setting(sp_engine *e, const char *key)
{
    const zot_object *copy = e->subject->copy;
    const char *name = strncmp(key, prefix, strlen(prefix)) == 0 ? key + strlen(prefix) : key;
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < e->given.count; i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(copy, i);
        if (strcmp(pyg_sto_name(parameter), name) == 0)
            return read_value(e, parameter, suif_option_string(e->run, key), &e->given.items[i]);
        sty_guess_consider(&guess, pyg_sto_name(parameter));
    }
    if (name == key) {
        sty_guess_consider(&guess, "as");
        sty_guess_consider(&guess, "budget");
    }
    return sty_error(suif_run_therapist(e->run), zot_position(e->subject->original),
                     "'%s' has no parameter '%s'%s", e->subject->name, name,
                     sty_guess_hint(&guess));
}

bool sp_read_given(sp_engine *e)
{
    while (e->given.count < pyg_procedure_parameters_count(e->subject->copy))
        STY_PUSH(&e->given, (sp_value){0});
    const char *key;
    for (size_t i = 0; (key = suif_option_key(e->run, i)); i++)
        if (!is_own_option(key) && !read_setting(e, key))
            return false;
    return true;
}
