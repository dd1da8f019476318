/* Declarations: what each declarator declares, and the record of how it was written. */
#include "expressions.h"
#include "statements.h"

cr_binding *cr_bind_new(cr_reader *r, cr_name *name, zot_object *subject, sty_position at)
{
    const cr_binding *earlier = cr_bound_here(r, name->ordinary);
    if (earlier && (earlier->subject || earlier->parameter))
        return cr_clash(r, at, name->text, "declared twice in one scope", earlier->subject);
    return cr_bind(r, r->scope, name, &name->ordinary, subject);
}

static zot_object *declaration_of(cr_reader *r, cr_specifiers *list)
{
    if (list->declaration)
        return list->declaration;
    zot_object *declaration = suif_c_new_declaration(r->context, list->type);
    if (list->storage)
        suif_c_declaration_set_storage(declaration, list->storage);
    if (list->defines_tag)
        suif_c_declaration_set_defines_tag(declaration, true);
    if (list->is_inline)
        suif_c_declaration_set_is_inline(declaration, true);
    if (list->is_noreturn)
        suif_c_declaration_set_is_noreturn(declaration, true);
    if (list->is_auto_type)
        suif_c_declaration_set_is_auto_type(declaration, true);
    if (list->is_system)
        suif_c_declaration_set_is_system(declaration, true);
    cr_attach_attributes(r, declaration, list->attributes);
    cr_table(r); /* which makes the block a scope, whatever is declared */
    return list->declaration = cr_placed(r, declaration, list->at);
}

static cr_binding *declare_typedef(cr_reader *r, const cr_specifiers *list,
                                   const cr_declarator *declarator, zot_object *type)
{
    cr_binding *earlier = cr_bound_here(r, declarator->name->ordinary);
    unsigned alignment = cr_asked_alignment(list->attributes, declarator->attributes);
    if (earlier && earlier->is_type) {
        if (!suif_same_type(earlier->subject, type))
            return cr_clash(r, declarator->at, declarator->name->text,
                            "a typedef of another type already", earlier->subject);
        if (alignment <= suif_type_alignment(earlier->subject))
            return earlier;
        earlier->subject = NULL; /* what is declared from here on has another type */
    }
    zot_object *named = suif_new_named_type(r->context, type);
    if (alignment)
        suif_named_type_set_bit_alignment(named, alignment);
    if (cr_find_attribute(list->attributes, CR_TRANSPARENT_UNION) ||
        cr_find_attribute(declarator->attributes, CR_TRANSPARENT_UNION))
        sty_map_put(&r->transparent_unions, suif_bare_type(type), named);
    pyg_enter(cr_table(r), cr_named(r, named, declarator->name, declarator->at));
    return cr_bind_new(r, declarator->name, named, declarator->at);
}

/* Gives a variable static storage, unless it has it. */
static void define_variable(cr_reader *r, zot_object *symbol, sty_position at)
{
    if (pyg_variable_definition(symbol))
        return;
    zot_object *definition = cr_placed(r, pyg_new_variable_definition(r->context, symbol), at);
    if (r->is_system)
        pyg_definition_set_is_system(definition, true);
    pyg_variable_set_definition(symbol, definition);
    if (r->scope->kind == CR_FILE) {
        cr_follow(r, definition);
        return;
    }
    zot_object *procedure = r->scope->function ? r->scope->function->definition : NULL;
    if (!procedure) {
        if (r->errors == 0)
            cr_error(r, at, "there is no function here to hold a static variable");
        return;
    }
    if (!pyg_procedure_definitions(procedure))
        pyg_procedure_set_definitions(procedure, pyg_new_definition_block(r->context));
    pyg_definition_block_append_items(pyg_procedure_definitions(procedure), definition);
}

static cr_binding *declare_local(cr_reader *r, const cr_specifiers *list,
                                 const cr_declarator *declarator, zot_object *type)
{
    zot_object *symbol = cr_category_of(type) == CR_IS_FUNCTION
                             ? pyg_new_procedure_symbol(r->context, type)
                             : pyg_new_variable(r->context, type);
    pyg_enter(cr_table(r), cr_named(r, symbol, declarator->name, declarator->at));
    /* The initializer of `__auto_type x` still sees an outer x. */
    cr_name *name = declarator->name;
    cr_binding *binding =
        list->is_auto_type ? CR_NEW(r, cr_binding) : cr_bind_new(r, name, symbol, declarator->at);
    if (binding) {
        binding->name = name;
        binding->subject = symbol;
        binding->is_register = list->storage == SUIF_C_DECLARATION_STORAGE_REGISTER;
    }
    return binding;
}

static bool check_storage(cr_reader *r, const cr_specifiers *list, const cr_declarator *declarator,
                          const zot_object *type)
{
    const char *name = declarator->name->text, *fault = NULL;
    bool at_file = r->scope->kind == CR_FILE, is_function = cr_category_of(type) == CR_IS_FUNCTION;
    bool is_static = list->storage == SUIF_C_DECLARATION_STORAGE_STATIC;
    bool is_extern = list->storage == SUIF_C_DECLARATION_STORAGE_EXTERN;
    bool is_register = list->storage == SUIF_C_DECLARATION_STORAGE_REGISTER;
    if (declarator->name->is_hole)
        fault = "stands in a hole, so it cannot be declared";
    else if (list->is_auto_type && (declarator->steps || list->declared || at_file || is_extern))
        fault =
            "must be a local variable, declared alone and by its bare name, to be '__auto_type'";
    else if (at_file && !is_function && suif_type_is_variably_modified(type))
        fault = "is outside any function, so the sizes of its arrays must be constant";
    else if (list->storage == SUIF_C_DECLARATION_STORAGE_TYPEDEF)
        return true;
    else if (at_file && (list->storage == SUIF_C_DECLARATION_STORAGE_AUTO ||
                         (is_register && !declarator->asm_name)))
        fault = "is outside any function, so it cannot be 'auto' or 'register'";
    else if (is_function && (is_register || list->is_thread_local || (is_static && !at_file)))
        fault = "is a function, and cannot have that storage class here";
    else if (list->is_thread_local && !at_file && !is_static && !is_extern)
        fault = "is thread-local, so it must be 'static' or 'extern'";
    else if ((is_static || is_extern) && suif_type_has_variable_size(type))
        fault = "has static storage, so its size must be constant";
    return !fault || cr_error(r, declarator->at, "'%s' %s", name, fault);
}

static cr_binding *declare_subject(cr_reader *r, const cr_specifiers *list,
                                   const cr_declarator *declarator, zot_object *type)
{
    if (!type || !check_storage(r, list, declarator, type))
        return NULL;
    if (list->storage == SUIF_C_DECLARATION_STORAGE_TYPEDEF)
        return declare_typedef(r, list, declarator, type);
    bool has_linkage = r->scope->kind == CR_FILE ||
                       list->storage == SUIF_C_DECLARATION_STORAGE_EXTERN ||
                       (!list->storage && cr_category_of(type) == CR_IS_FUNCTION);
    return has_linkage ? cr_declare_linked(r, list, declarator, type, false)
                       : declare_local(r, list, declarator, type);
}

static void describe_variable(cr_reader *r, const cr_specifiers *list,
                              const cr_declarator *declarator, zot_object *symbol)
{
    unsigned alignment = cr_asked_alignment(list->attributes, declarator->attributes);
    if (alignment > pyg_variable_min_alignment(symbol))
        pyg_variable_set_min_alignment(symbol, alignment);
    if (list->is_thread_local)
        pyg_variable_set_is_thread_local(symbol, true);
    bool defines = list->storage == SUIF_C_DECLARATION_STORAGE_STATIC ||
                   (r->scope->kind == CR_FILE && !list->storage);
    if (defines && !pyg_variable_definition(symbol)) {
        define_variable(r, symbol, declarator->at);
        suif_c_declarator_set_is_definition(list->declarator, true);
    }
}

/* Checks the variable that was declared last, now that any initializer has given it a size. */
static void check_size(cr_reader *r, const cr_specifiers *list)
{
    zot_object *symbol = list->binding ? list->binding->subject : NULL;
    if (!pyg_is_variable(symbol) || list->storage == SUIF_C_DECLARATION_STORAGE_EXTERN)
        return;
    if (list->is_auto_type && !list->binding->slot)
        cr_error(r, zot_position(symbol), "'%s' needs an initializer to be '__auto_type'",
                 pyg_sto_name(symbol));
    else if (suif_type_is_complete(pyg_symbol_type(symbol)))
        return;
    else if (r->scope->kind == CR_FILE)
        STY_PUSH(&r->tentatives, symbol);
    else
        list->binding->subject = cr_refuse_incomplete(r, symbol);
}

cr_specifiers *cr_declare(cr_reader *r, cr_specifiers *list, cr_attribute *leading,
                          cr_declarator *declarator)
{
    cr_name *name = declarator->name;
    check_size(r, list);
    list->binding = NULL;
    declarator->attributes = cr_join_attributes(leading, declarator->attributes);
    if (r->scope->function && r->scope->function->is_in_head) {
        cr_declare_old_parameter(r, list, declarator);
        return list;
    }
    zot_object *written = cr_written_type(r, list, declarator);
    list->binding =
        declare_subject(r, list, declarator, cr_declared_type(r, written, list, declarator));
    list->declared++;
    if (!list->binding) {
        if (!cr_bound_here(r, name->ordinary))
            cr_bind(r, r->scope, name, &name->ordinary, NULL)->is_type =
                list->storage == SUIF_C_DECLARATION_STORAGE_TYPEDEF;
        return list;
    }
    zot_object *subject = list->binding->subject;
    zot_object *record = cr_placed(r, suif_c_new_declarator(r->context, subject), declarator->at);
    if (written !=
        (list->binding->is_type ? suif_named_type_base(subject) : pyg_symbol_type(subject)))
        suif_c_declarator_set_type(record, written);
    if (declarator->asm_name)
        suif_c_declarator_set_asm_name_interned(record, declarator->asm_name);
    cr_attach_attributes(r, record, declarator->attributes);
    suif_c_declaration_append_declarators(declaration_of(r, list), record);
    list->declarator = record;
    if (r->scope->function && suif_type_is_variably_modified(written))
        cr_enter_region(r, name);
    if (subject == name->linked)
        cr_note_declarator(r, name, record);
    if (pyg_is_variable(subject))
        describe_variable(r, list, declarator, subject);
    return list;
}

static bool can_initialize(cr_reader *r, const cr_specifiers *list, sty_position at)
{
    const zot_object *symbol = list->binding->subject;
    const char *name = pyg_sto_name(symbol);
    if (!pyg_is_variable(symbol))
        return cr_error(r, at, "'%s' is not a variable, so it cannot be initialized", name);
    if (list->storage == SUIF_C_DECLARATION_STORAGE_EXTERN && r->scope->kind != CR_FILE)
        return cr_error(r, at, "'%s' is 'extern', so it cannot be initialized in a block", name);
    const zot_object *definition = pyg_variable_definition(symbol);
    if (definition && pyg_variable_definition_initializer(definition))
        return cr_clash(r, zot_position(list->declarator), name, "defined twice", definition);
    return true;
}

void cr_begin_initialization(cr_reader *r, cr_specifiers *list, sty_position at)
{
    if (r->scope->function && r->scope->function->is_in_head)
        cr_error(r, at, "a parameter cannot be initialized");
    if (list->binding && !can_initialize(r, list, at))
        list->binding = NULL;
    bool is_static =
        r->scope->kind == CR_FILE || list->storage == SUIF_C_DECLARATION_STORAGE_STATIC;
    bool is_typed = list->binding && !list->is_auto_type;
    cr_begin_initializer(r, is_typed ? pyg_symbol_type(list->binding->subject) : NULL, is_static,
                         list->binding && list->is_auto_type, at);
}

static void deduce_type(cr_reader *r, cr_specifiers *list, zot_object *block)
{
    zot_object *symbol = list->binding->subject;
    sty_position at = zot_position(symbol);
    zot_object *type =
        block ? cr_qualify(r, pyg_value_block_type(block), list->qualifiers, at) : NULL;
    if (type) {
        pyg_symbol_set_type(symbol, type);
        suif_c_declaration_set_specifier(list->declaration, type);
    }
    list->binding = cr_bind_new(r, list->binding->name, type ? symbol : NULL, at);
}

/* `int a[] = {1, 2}` declares an `int[2]`. */
static void complete_array(cr_reader *r, const cr_specifiers *list, zot_object *type)
{
    cr_binding *binding = list->binding;
    binding->type = type;
    if (binding->subject == binding->name->linked) {
        cr_retype_linked(r, binding->name, type);
        return;
    }
    suif_c_declarator_set_type(list->declarator, pyg_symbol_type(binding->subject));
    pyg_symbol_set_type(binding->subject, type);
}

static void initialize_static(cr_reader *r, const cr_specifiers *list, zot_object *block)
{
    zot_object *symbol = list->binding->subject;
    const cr_name *name = list->binding->name;
    define_variable(r, symbol, zot_position(list->declarator));
    cr_remember(r, pyg_variable_definition(symbol));
    pyg_variable_definition_set_initializer(pyg_variable_definition(symbol), block);
    for (const cr_link *link = symbol == name->linked ? name->declarators : NULL; link;
         link = link->next) {
        cr_remember(r, link->object);
        suif_c_declarator_set_is_definition(link->object, false);
    }
    suif_c_declarator_set_is_definition(list->declarator, true);
}

cr_specifiers *cr_end_initialization(cr_reader *r, cr_specifiers *list)
{
    zot_object *block = cr_end_initializer(r);
    if (list->binding && list->is_auto_type)
        deduce_type(r, list, block);
    if (!block || !list->binding) {
        list->binding = NULL;
        return list;
    }
    zot_object *symbol = list->binding->subject;
    if (!suif_type_is_complete(pyg_symbol_type(symbol)))
        complete_array(r, list, pyg_value_block_type(block));
    if (r->scope->kind == CR_FILE || pyg_variable_definition(symbol))
        initialize_static(r, list, block);
    else
        suif_c_declarator_set_initializer(list->declarator, block);
    return list;
}

zot_object *cr_end_declaration(cr_reader *r, cr_specifiers *list)
{
    check_size(r, list);
    return list->declaration;
}

zot_object *cr_empty_declaration(cr_reader *r, cr_specifiers *list)
{
    bool is_bare = !list->storage && !list->qualifiers;
    bool has_type = list->has_type || list->base || list->longs || list->is_short || list->sign;
    if (!list->type)
        return NULL;
    if (is_bare && !has_type && r->scope->kind == CR_BLOCK)
        return cr_empty_statement(r, list->attributes, list->at);
    if (is_bare && list->tag && !list->defines_tag)
        list->type = cr_declare_tag(r, list->tag, list->at);
    return declaration_of(r, list);
}

zot_object *cr_static_assert(cr_reader *r, zot_object *condition, zot_object *message,
                             sty_position at)
{
    sty_int value;
    if (!cr_integer_constant(r, condition, "the condition of '_Static_assert'", at, &value))
        return NULL;
    if (sty_int_equal(value, sty_int_small(0)))
        return cr_error(r, at, "static assertion failed%s%s", message ? ": " : "",
                        message ? suif_c_string_value(message) : "");
    zot_object *assertion = suif_c_new_static_assert(r->context, condition);
    suif_c_static_assert_set_message(assertion, message);
    suif_c_static_assert_set_is_system(assertion, r->is_system);
    return cr_placed(r, assertion, at);
}
