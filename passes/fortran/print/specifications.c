/* Specification statements. They say where and how a thing was declared, and its symbol says what.
 */
#include "printer.h"

#define ATTRIBUTE(name) SUIF_F_DECLARATION_ATTRIBUTES_##name

static void print_use(fp_printer *p, const zot_object *use)
{
    const zot_object *first = suif_f_use_names(use);
    fp_put(p, "use ");
    fp_put_name(p, suif_f_use_module(use), use);
    fp_put(p, suif_f_use_is_only(use) ? ", only:" : first ? "," : "");
    for (const zot_object *each = first; each; each = zot_next(each)) {
        const zot_object *subject = suif_f_use_name_subject(each);
        const char *remote = suif_f_use_name_remote(each), *local = suif_f_use_name_local(each);
        const char *renamed = sty_map_get(&p->plan->renamed, subject);
        remote = remote ? remote : renamed ? renamed : pyg_sto_name(subject);
        fp_put(p, each == first ? " " : ", ");
        if (local) {
            fp_put(p, local);
            fp_put(p, " => ");
        }
        if (!local && p->scope && sty_map_get(&p->scope->names, subject) == remote)
            fp_put_name(p, subject, use);
        else
            fp_put(p, remote);
    }
}

static void print_letters(fp_printer *p, const char *letters)
{
    for (const char *first = letters, *last; *first; first = last + 1) {
        for (last = first; last[1] == *last + 1;)
            last++;
        fp_put(p, first == letters ? " (" : ", ");
        fp_put(p, (char[]){*first, (char)(last > first ? '-' : '\0'), *last, '\0'});
    }
    fp_put(p, ")");
}

static void print_implicit(fp_printer *p, const zot_object *statement)
{
    const zot_object *first = suif_f_implicit_rules(statement);
    fp_put(p, first ? "implicit " : "implicit none");
    for (const zot_object *rule = first; rule; rule = zot_next(rule)) {
        fp_put(p, rule == first ? "" : ", ");
        fp_print_type(p, suif_f_implicit_rule_type(rule), statement);
        print_letters(p, suif_f_implicit_rule_letters(rule));
    }
}

static const zot_object *declared_type(const zot_object *declarator)
{
    const zot_object *subject = suif_f_declarator_subject(declarator);
    const zot_object *type = suif_f_declarator_type(declarator);
    type = type || !pyg_is_symbol(subject) ? type : pyg_symbol_type(subject);
    const zot_object *procedure = suif_bare_type(type);
    if (suif_is_pointer_type(procedure))
        procedure = suif_bare_type(suif_pointer_type_target(procedure));
    return pyg_is_procedure_type(procedure) ? suif_type_result(procedure) : type;
}

static const zot_object *value_of(const zot_object *subject)
{
    const zot_object *attributes = suif_f_attributes_of(subject);
    return suif_f_is_constant_symbol(subject) ? suif_f_constant_symbol_value(subject)
           : attributes                       ? suif_f_attributes_initializer(attributes)
                                              : NULL;
}

static void print_declarators(fp_printer *p, const zot_object *first)
{
    for (const zot_object *declarator = first; declarator; declarator = zot_next(declarator)) {
        const zot_object *subject = suif_f_declarator_subject(declarator);
        const zot_object *type = declared_type(declarator);
        fp_put(p, declarator == first ? "" : ", ");
        fp_put_name(p, subject, declarator);
        if (suif_f_declarator_has_shape(declarator))
            fp_print_shape(p, type);
        if (suif_f_declarator_has_length(declarator) && type)
            fp_print_length(p, type);
        if (suif_f_declarator_has_value(declarator) && value_of(subject)) {
            fp_put(p, suif_f_is_pointer_type(suif_bare_type(type)) ? " => " : " = ");
            fp_print_expression(p, fp_unconverted(value_of(subject)), FP_ANYTHING);
        }
    }
}

static void print_attribute(fp_printer *p, const zot_object *declaration, size_t index)
{
    suif_f_declaration_attributes_kind it = suif_f_declaration_attributes_at(declaration, index);
    const zot_object *shaped = suif_f_declaration_declarators(declaration);
    switch (it) {
    case ATTRIBUTE(INTENT_IN): fp_put(p, "intent(in)"); break;
    case ATTRIBUTE(INTENT_OUT): fp_put(p, "intent(out)"); break;
    case ATTRIBUTE(INTENT_INOUT): fp_put(p, "intent(inout)"); break;
    case ATTRIBUTE(DIMENSION):
        while (shaped && suif_f_declarator_has_shape(shaped))
            shaped = zot_next(shaped);
        if (suif_f_declaration_specifier(declaration) && !shaped)
            p->line.size -= strlen(", ");
        else
            fp_put(p, "dimension");
        if (shaped)
            fp_print_shape(p, declared_type(shaped));
        break;
    default: fp_put_choice(p, declaration, SUIF_F_DECLARATION_ATTRIBUTES_FIELD, it);
    }
}

static void print_declaration(fp_printer *p, const zot_object *declaration)
{
    const zot_object *type = suif_f_declaration_specifier(declaration);
    const zot_object *first = suif_f_declaration_declarators(declaration);
    size_t count = suif_f_declaration_attributes_count(declaration);
    bool has_colons = suif_f_declaration_has_colons(declaration) || (type && count > 0);
    bool is_parameter = !type && count > 0 &&
                        suif_f_declaration_attributes_at(declaration, 0) == ATTRIBUTE(PARAMETER);
    if (type)
        fp_print_type(p, type, declaration);
    for (size_t i = 0; i < count; i++) {
        fp_put(p, type || i > 0 ? ", " : "");
        print_attribute(p, declaration, i);
    }
    for (const zot_object *declarator = first; declarator; declarator = zot_next(declarator))
        has_colons |= suif_f_declarator_has_value(declarator);
    fp_put(p, is_parameter ? " (" : !first ? "" : has_colons ? " :: " : " ");
    print_declarators(p, first);
    fp_put(p, is_parameter ? ")" : "");
}

static void print_data(fp_printer *p, const zot_object *data)
{
    fp_put(p, "data ");
    fp_print_list(p, suif_f_data_targets(data));
    fp_put(p, " /");
    p->wants_literals = true;
    fp_print_list(p, suif_f_data_values(data));
    p->wants_literals = false;
    fp_put(p, "/");
}

static void print_names(fp_printer *p, const zot_object *holder, unsigned field)
{
    for (size_t i = 0; i < zot_count(holder, field); i++) {
        fp_put(p, i > 0 ? ", " : "");
        fp_put_name(p, zot_get(holder, field, i).object, holder);
    }
}

static void print_type_definition(fp_printer *p, const zot_object *definition)
{
    const zot_object *group = suif_f_type_definition_group(definition);
    const zot_object *attributes = suif_f_attributes_of(group);
    fp_put(p, "type");
    if (suif_f_type_definition_has_access(definition) && attributes)
        fp_put(p, suif_f_attributes_access(attributes) == SUIF_F_ATTRIBUTES_ACCESS_PRIVATE
                      ? ", private ::"
                      : ", public ::");
    fp_put(p, " ");
    fp_put_name(p, group, definition);
    fp_end_line(p);
    fp_print_block(p, suif_f_type_definition_body(definition));
    fp_print_comments(p, definition, PYG_COMMENT_PLACEMENT_AT_END);
    fp_put(p, "end type ");
    fp_put_name(p, group, definition);
}

static void print_interface(fp_printer *p, const zot_object *interface)
{
    const zot_object *generic = suif_f_interface_generic(interface);
    fp_put(p, generic ? "interface " : "interface");
    if (generic)
        fp_put_name(p, generic, interface);
    fp_end_line(p);
    p->depth++;
    ZOT_EACH_IN_LIST (item, suif_f_interface_items(interface)) {
        if (suif_f_is_interface_body(item)) {
            fp_print_unit(p, item);
        } else if (suif_f_is_module_procedures(item)) {
            fp_open_comments(p, item);
            fp_put(p, "module procedure ");
            print_names(p, item, SUIF_F_MODULE_PROCEDURES_PROCEDURES_FIELD);
            fp_end_line(p);
        } else {
            fp_print_statement(p, item);
        }
    }
    fp_print_comments(p, interface, PYG_COMMENT_PLACEMENT_AT_END);
    p->depth--;
    fp_put(p, "end interface");
}

bool fp_print_specification(fp_printer *p, const zot_object *statement)
{
    switch (zot_id(statement)) {
    case SUIF_F_USE: print_use(p, statement); break;
    case SUIF_F_IMPLICIT: print_implicit(p, statement); break;
    case SUIF_F_DECLARATION:
        if (suif_f_declaration_specifier(statement) && !suif_f_declaration_declarators(statement))
            return true;
        print_declaration(p, statement);
        break;
    case SUIF_F_COMMON_STATEMENT:
        fp_put(p, "common ");
        if (strcmp(pyg_sto_name(suif_f_common_statement_block(statement)), "//") != 0) {
            fp_put_name(p, suif_f_common_statement_block(statement), statement);
            fp_put(p, " ");
        }
        print_declarators(p, suif_f_common_statement_declarators(statement));
        break;
    case SUIF_F_EQUIVALENCE:
        fp_put(p, "equivalence (");
        fp_print_list(p, suif_f_equivalence_designators(statement));
        fp_put(p, ")");
        break;
    case SUIF_F_DATA: print_data(p, statement); break;
    case SUIF_F_NAMELIST_STATEMENT:
        fp_put(p, "namelist /");
        fp_put_name(p, suif_f_namelist_statement_group(statement), statement);
        fp_put(p, "/ ");
        print_names(p, statement, SUIF_F_NAMELIST_STATEMENT_VARIABLES_FIELD);
        break;
    case SUIF_F_TYPE_DEFINITION: print_type_definition(p, statement); break;
    case SUIF_F_INTERFACE: print_interface(p, statement); break;
    case SUIF_F_STATEMENT_FUNCTION:
        fp_print_statement_function(p, suif_f_statement_function_definition(statement));
        break;
    case SUIF_F_FORMAT: fp_print_format(p, statement); break;
    default: return false;
    }
    fp_end_line(p);
    return true;
}
