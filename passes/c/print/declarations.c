/* Declarations of variables, procedures and typedefs. A `c_declaration` says how they were written;
 * their types, linkage and lifetimes come from the subjects themselves. Declarators that no longer
 * fit the same specifiers get a declaration each. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

typedef suif_c_declaration_storage_kind storage_class;

/* One declarator as it is printed. */
typedef struct part {
    const zot_object *subject, *type;
    const zot_object *declarator;  /* may be NULL */
    const zot_object *initializer; /* may be NULL */
    cp_base base;
    storage_class storage;
    bool is_definition, is_thread_local;
} part;

bool cp_has_linkage(const zot_object *subject)
{
    return (pyg_is_variable(subject) || pyg_is_procedure_symbol(subject)) &&
           pyg_is_table(zot_owner(subject)) && pyg_is_global_table(zot_owner(subject));
}

static bool is_defined_here(const cp_printer *p, const zot_object *symbol)
{
    return cp_is_printed_here(p, pyg_is_variable(symbol) ? pyg_variable_definition(symbol)
                                                         : pyg_procedure_symbol_definition(symbol));
}

static const zot_object *declared_type(cp_printer *p, const zot_object *subject,
                                       const zot_object *declarator)
{
    if (pyg_is_register(subject))
        return cp_register_type(p, subject);
    const zot_object *own =
        suif_is_named_type(subject) ? suif_named_type_base(subject) : pyg_symbol_type(subject);
    const zot_object *written = declarator ? suif_c_declarator_type(declarator) : NULL;
    bool stands_apart = p->plan->only_file && cp_entity_of(p, subject)->is_external && declarator &&
                        !suif_c_declarator_is_definition(declarator) &&
                        cp_is_printed_here(p, declarator) && !is_defined_here(p, subject);
    if (written && (!own || stands_apart ||
                    (suif_c_compatible(written, own) && !cp_outdoes_definition(p, declarator))))
        return written;
    if (written && p->in_header && cp_has_linkage(subject))
        cp_expand_headers(p, declarator,
                          "the program gives another type to what a header declares");
    return own;
}

static storage_class procedure_storage(cp_printer *p, const zot_object *symbol,
                                       storage_class written)
{
    cp_entity *entity = cp_entity_of(p, symbol);
    if (!cp_has_linkage(symbol))
        return SUIF_C_DECLARATION_STORAGE_AUTO;
    if (!entity->is_external && p->scope == p->file_scope &&
        (written == SUIF_C_DECLARATION_STORAGE_STATIC || !cp_visible(p, entity)))
        return SUIF_C_DECLARATION_STORAGE_STATIC;
    return written == SUIF_C_DECLARATION_STORAGE_EXTERN ? written : SUIF_C_DECLARATION_STORAGE_NONE;
}

static storage_class variable_storage(cp_printer *p, const part *it, storage_class written)
{
    cp_entity *entity = cp_entity_of(p, it->subject);
    bool is_defined = is_defined_here(p, it->subject);
    if (!cp_has_linkage(it->subject)) {
        if (is_defined)
            return SUIF_C_DECLARATION_STORAGE_STATIC;
        return written >= SUIF_C_DECLARATION_STORAGE_AUTO ? written
                                                          : SUIF_C_DECLARATION_STORAGE_NONE;
    }
    if (p->scope != p->file_scope)
        return SUIF_C_DECLARATION_STORAGE_EXTERN;
    if (written == SUIF_C_DECLARATION_STORAGE_REGISTER)
        return written;
    bool keeps_extern =
        written == SUIF_C_DECLARATION_STORAGE_EXTERN && (!it->is_definition || it->initializer);
    if (!entity->is_external)
        return keeps_extern && cp_visible(p, entity) ? written : SUIF_C_DECLARATION_STORAGE_STATIC;
    return keeps_extern || !is_defined ? SUIF_C_DECLARATION_STORAGE_EXTERN
                                       : SUIF_C_DECLARATION_STORAGE_NONE;
}

/* `may_define` lets a variable with linkage be defined here. */
static part describe(cp_printer *p, const zot_object *subject, const zot_object *declarator,
                     storage_class written, bool may_define)
{
    part it = {.subject = subject, .declarator = declarator};
    it.type = declared_type(p, subject, declarator);
    switch (it.type ? zot_id(subject) : 0) {
    case SUIF_NAMED_TYPE: it.storage = SUIF_C_DECLARATION_STORAGE_TYPEDEF; break;
    case PYG_PROCEDURE_SYMBOL: it.storage = procedure_storage(p, subject, written); break;
    case PYG_REGISTER:
        it.storage = p->scope == p->file_scope ? SUIF_C_DECLARATION_STORAGE_STATIC
                                               : SUIF_C_DECLARATION_STORAGE_NONE;
        break;
    case PYG_VARIABLE: {
        const zot_object *definition = pyg_variable_definition(subject);
        it.is_definition =
            !cp_has_linkage(subject) || (may_define && definition && p->scope == p->file_scope &&
                                         !cp_entity_of(p, subject)->is_defined);
        if (it.is_definition && definition)
            it.initializer = pyg_variable_definition_initializer(definition);
        else if (it.is_definition && declarator && may_define)
            it.initializer = suif_c_declarator_initializer(declarator);
        if (it.is_definition && !cp_completes(it.initializer, it.type, pyg_symbol_type(subject)))
            it.type = pyg_symbol_type(subject);
        it.type = cp_type_as_declared(p, subject, it.type);
        it.is_thread_local = pyg_variable_is_thread_local(subject);
        it.storage = variable_storage(p, &it, written);
        break;
    }
    default: cp_refuse_class(p, subject);
    }
    it.base = cp_base_of(p, it.type);
    return it;
}

static part describe_declarator(cp_printer *p, const zot_object *declarator)
{
    const zot_object *subject = suif_c_declarator_subject(declarator);
    return describe(p, subject, declarator, suif_c_declaration_storage(zot_owner(declarator)),
                    suif_c_declarator_is_definition(declarator) || !cp_has_linkage(subject));
}

void cp_print_function_specifiers(cp_printer *p, bool is_inline, bool is_noreturn)
{
    if (is_inline)
        cp_word(p, p->plan->avoids_inline ? "__inline" : "inline");
    if (is_noreturn)
        cp_word(p, "_Noreturn");
}

static bool deduces_type(const zot_object *declaration, const part *it)
{
    return declaration && suif_c_declaration_is_auto_type(declaration) &&
           suif_is_expression_value(it->initializer) &&
           cp_same_value_type(pyg_instruction_type(
                                  cp_as_written(suif_expression_value_expression(it->initializer))),
                              it->type);
}

/* `vector_size` must come before a typedef's other attributes, which it would undo. */
static bool has_late_vector_size(const part *it)
{
    return suif_c_is_vector_type(it->base.type) &&
           it->storage == SUIF_C_DECLARATION_STORAGE_TYPEDEF;
}

static void print_specifiers(cp_printer *p, const part *it, const zot_object *declaration,
                             bool with_body)
{
    static const char *const keywords[] = {"", "typedef", "extern", "static", "auto", "register"};
    if (it->storage != SUIF_C_DECLARATION_STORAGE_NONE)
        cp_word(p, keywords[it->storage]);
    if (it->is_thread_local)
        cp_word(p, "_Thread_local");
    if (declaration) {
        if (pyg_is_procedure_symbol(it->subject))
            cp_print_function_specifiers(
                p, suif_c_declaration_is_inline(declaration) && cp_is_printed_here(p, declaration),
                suif_c_declaration_is_noreturn(declaration));
        cp_print_alignas(p, declaration);
        cp_print_attributes(p, declaration);
    }
    if (deduces_type(declaration, it)) {
        cp_print_qualifiers(p, suif_qualifiers(it->type));
        cp_word(p, "__auto_type");
        return;
    }
    cp_print_base(p, it->base,
                  (with_body ? CP_WITH_BODY : CP_MENTION) |
                      (has_late_vector_size(it) ? CP_WITHOUT_VECTOR : CP_MENTION));
}

void cp_declare(cp_printer *p, const zot_object *subject, const zot_object *type)
{
    cp_binding *binding = cp_bind(p, cp_entity_of(p, subject), p->scope);
    if (type && p->plan->only_file && binding->entity->is_external &&
        !suif_c_compatible(type, pyg_symbol_type(subject)))
        binding->entity->view = type;
    type = suif_bare_type(type);
    if (suif_is_basic_procedure_type(type))
        binding->has_prototype |= suif_basic_procedure_type_arguments_known(type);
    else if (p->scope->function && pyg_is_variable(subject))
        cp_note_sizes(p, subject);
}

static void print_attributes_of_part(cp_printer *p, const part *it, const zot_object *declaration)
{
    unsigned alignment = 0;
    if (suif_is_named_type(it->subject))
        alignment = suif_named_type_bit_alignment(it->subject);
    else if (it->is_definition)
        alignment = pyg_variable_min_alignment(it->subject);
    if (it->declarator && suif_c_declarator_asm_name(it->declarator)) {
        cp_put(p, " __asm__(");
        cp_print_quoted(p, suif_c_declarator_asm_name(it->declarator));
        cp_char(p, ')');
    }
    if (has_late_vector_size(it))
        cp_print_vector_size(p, it->base.type);
    if (it->declarator)
        cp_print_attributes(p, it->declarator);
    if (alignment > cp_attribute_alignment(p, it->declarator) &&
        alignment > cp_attribute_alignment(p, declaration))
        cp_print_alignment(p, alignment);
}

static void print_part(cp_printer *p, const part *it, const zot_object *declaration)
{
    cp_entity *entity = cp_entity_of(p, it->subject);
    bool is_deduced = deduces_type(declaration, it);
    if (it->declarator) {
        cp_mark(p, it->declarator);
        cp_defer_comments(p, it->declarator);
    }
    if (it->is_definition || it->storage == SUIF_C_DECLARATION_STORAGE_STATIC)
        cp_need_complete(p, it->type);
    /* Only a declaration in the file can say that the linkage is internal. */
    if (p->scope != p->file_scope && !entity->is_external && cp_has_linkage(it->subject) &&
        !entity->was_declared)
        cp_use(p, it->subject);
    cp_print_declarator(p, is_deduced ? NULL : it->type, entity->name);
    print_attributes_of_part(p, it, declaration);
    if (!is_deduced)
        cp_declare(p, it->subject, it->type);
    entity->is_defined |= it->is_definition;
    if (it->initializer) {
        cp_put(p, " = ");
        cp_print_initializer(p, it->initializer);
    }
    if (is_deduced)
        cp_declare(p, it->subject, it->type);
}

/* Whether the subject can be declared only once, and that is before this declarator. */
static bool comes_late(cp_printer *p, const zot_object *declarator)
{
    const zot_object *subject = suif_c_declarator_subject(declarator);
    const cp_entity *entity = cp_entity_of(p, subject);
    return (entity->is_supplied || entity->is_hoisted) && !cp_has_linkage(subject);
}

static bool shares_specifiers(cp_printer *p, const part *first, const zot_object *declarator)
{
    if (comes_late(p, declarator) || cp_is_repeated(p, declarator) ||
        suif_c_declaration_is_auto_type(zot_owner(declarator)))
        return false;
    part it = describe_declarator(p, declarator);
    return it.base.type == first->base.type && it.base.qualifiers == first->base.qualifiers &&
           it.storage == first->storage && it.is_thread_local == first->is_thread_local;
}

static bool holds_body(cp_printer *p, const zot_object *declaration, cp_base base)
{
    return suif_c_declaration_defines_tag(declaration) && cp_is_tag(base.type) &&
           base.type == cp_base_of(p, suif_c_declaration_specifier(declaration)).type;
}

/* Prints the declarators that fit the specifiers of `first`, and returns the one after them. */
static const zot_object *print_run(cp_printer *p, const part *first)
{
    const zot_object *declaration = zot_owner(first->declarator);
    print_specifiers(p, first, declaration, holds_body(p, declaration, first->base));
    print_part(p, first, declaration);
    const zot_object *next = zot_next(first->declarator);
    for (; next && shares_specifiers(p, first, next); next = zot_next(next)) {
        part it = describe_declarator(p, next);
        cp_put(p, ", ");
        print_part(p, &it, declaration);
    }
    return next;
}

/* What is left of a declarator whose subject was declared earlier: giving it its value. */
static void print_late_initializer(cp_printer *p, const zot_object *declarator)
{
    const zot_object *subject = suif_c_declarator_subject(declarator);
    const zot_object *initializer = suif_c_declarator_initializer(declarator);
    const char *name = cp_use(p, subject);
    if (!initializer || !pyg_is_variable(subject) || pyg_variable_definition(subject))
        return;
    const zot_object *type = pyg_symbol_type(subject);
    if (suif_is_array_type(suif_bare_type(type)))
        cp_refuse(p, declarator, "it is used before it is declared, and cannot be assigned");
    cp_start_line(p);
    cp_put(p, name);
    cp_put(p, " = ");
    if (suif_is_expression_value(initializer) || suif_is_constant_value(initializer)) {
        cp_print_initializer(p, initializer);
    } else {
        cp_print_cast_prefix(p, type);
        cp_print_braced(p, initializer);
    }
    cp_char(p, ';');
    cp_end_line(p);
}

static void print_tag_declaration(cp_printer *p, const zot_object *declaration)
{
    cp_base base = cp_base_of(p, suif_c_declaration_specifier(declaration));
    if (!cp_is_tag(base.type))
        return;
    cp_entity *entity = cp_entity_of(p, base.type);
    const cp_binding *declared = cp_visible(p, entity);
    bool with_body = suif_c_declaration_defines_tag(declaration);
    if (with_body ? entity->body != NULL : !*entity->name)
        return;
    if (entity->is_hoisted || (declared && declared->scope != p->scope))
        return;
    unsigned pack = with_body ? cp_push_pack(p, base) : p->pack;
    cp_start_line(p);
    if (with_body)
        cp_print_tag(p, base.type, true);
    else
        cp_declare_tag(p, base.type);
    cp_char(p, ';');
    cp_end_line(p);
    cp_pop_pack(p, pack);
}

void cp_print_declaration(cp_printer *p, const zot_object *declaration)
{
    const zot_object *declarator = suif_c_declaration_declarators(declaration);
    if (!declarator)
        print_tag_declaration(p, declaration);
    while (declarator) {
        if (cp_is_repeated(p, declarator)) {
            if (suif_c_declaration_defines_tag(declaration))
                print_tag_declaration(p, declaration);
            declarator = zot_next(declarator);
            continue;
        }
        if (comes_late(p, declarator)) {
            print_late_initializer(p, declarator);
            declarator = zot_next(declarator);
            continue;
        }
        part first = describe_declarator(p, declarator);
        unsigned pack =
            holds_body(p, declaration, first.base) ? cp_push_pack(p, first.base) : p->pack;
        cp_start_line(p);
        declarator = print_run(p, &first);
        cp_char(p, ';');
        cp_end_line(p);
        cp_pop_pack(p, pack);
    }
}

bool cp_is_one_declaration(cp_printer *p, const zot_object *declaration)
{
    const zot_object *declarator = suif_c_declaration_declarators(declaration);
    if (!declarator || comes_late(p, declarator))
        return false;
    part first = describe_declarator(p, declarator);
    while ((declarator = zot_next(declarator)))
        if (!shares_specifiers(p, &first, declarator))
            return false;
    return first.storage == SUIF_C_DECLARATION_STORAGE_NONE ||
           first.storage >= SUIF_C_DECLARATION_STORAGE_AUTO;
}

void cp_print_clause(cp_printer *p, const zot_object *declaration)
{
    part first = describe_declarator(p, suif_c_declaration_declarators(declaration));
    print_run(p, &first);
}

/* A prototype must agree with an `inline` definition, or it would make that an external one. */
static void print_prototype_of(cp_printer *p, const part *it, const zot_object *definition)
{
    const zot_object *specifiers = pyg_find_annote(definition, &suif_c_specifiers_class);
    if (it->storage == SUIF_C_DECLARATION_STORAGE_NONE && specifiers &&
        suif_c_specifiers_is_inline(specifiers)) {
        if (suif_c_specifiers_storage(specifiers) == SUIF_C_SPECIFIERS_STORAGE_EXTERN)
            cp_word(p, "extern");
        cp_print_function_specifiers(p, true, false);
    }
    print_specifiers(p, it, NULL, false);
    print_part(p, it, NULL);
    cp_print_attributes(p, definition);
}

void cp_print_supplied(cp_printer *p, const zot_object *subject, const zot_object *declarator)
{
    const zot_object *declaration = declarator ? zot_owner(declarator) : NULL;
    const zot_object *definition = pyg_is_procedure_symbol(subject) && is_defined_here(p, subject)
                                       ? pyg_procedure_symbol_definition(subject)
                                       : NULL;
    storage_class written = SUIF_C_DECLARATION_STORAGE_NONE;
    if (pyg_is_variable(subject) && cp_has_linkage(subject))
        written = SUIF_C_DECLARATION_STORAGE_EXTERN;
    else if (declaration)
        written = suif_c_declaration_storage(declaration);
    part it = describe(p, subject, declarator, written, false);
    if (!it.initializer && pyg_is_variable(subject)) {
        it.type = cp_type_as_declared(p, subject, pyg_symbol_type(subject));
        /* An automatic one gets its first value by assignment, perhaps through a pointer. */
        if (!cp_has_linkage(subject) && !pyg_variable_definition(subject))
            it.type = cp_writable_type(p, it.type);
        it.base = cp_base_of(p, it.type);
    }
    cp_start_line(p);
    if (definition && !declarator) {
        print_prototype_of(p, &it, definition);
    } else {
        print_specifiers(p, &it, declaration, false);
        print_part(p, &it, declaration);
    }
    cp_char(p, ';');
    cp_end_line(p);
    /* A second `static T x;` would add nothing. */
    if (it.storage == SUIF_C_DECLARATION_STORAGE_STATIC && pyg_is_variable(subject) &&
        pyg_variable_definition(subject) && pyg_variable_min_alignment(subject) == 0 &&
        !pyg_azot_annotes(pyg_variable_definition(subject)) &&
        !pyg_variable_definition_initializer(pyg_variable_definition(subject)))
        cp_entity_of(p, subject)->is_defined = true;
}

void cp_print_forward(cp_printer *p, const zot_object *symbol)
{
    part it = describe(p, symbol, NULL, SUIF_C_DECLARATION_STORAGE_NONE, false);
    cp_start_line(p);
    print_specifiers(p, &it, NULL, false);
    print_part(p, &it, NULL);
    cp_end_statement(p);
}

void cp_print_variable_definition(cp_printer *p, const zot_object *definition)
{
    const zot_object *symbol = pyg_definition_symbol(definition);
    if (cp_entity_of(p, symbol)->is_defined)
        return;
    part it = describe(p, symbol, NULL, SUIF_C_DECLARATION_STORAGE_NONE, true);
    cp_print_leading(p, definition);
    cp_start_line(p);
    cp_print_attributes(p, definition);
    print_specifiers(p, &it, NULL, false);
    print_part(p, &it, NULL);
    cp_char(p, ';');
    cp_finish_line(p, definition);
}
