/* gc-symbols: removes the symbols, types, definitions and declarations that nothing uses.
 *
 * This file says which objects are candidates, and what keeps each beyond a reference to it. A
 * declaration is not a use: it lives because its subject does, and not the other way round. */
#include "liveness.h"

#include <ctype.h>
#include <passes/builtin.h>
#include <passes/effects.h>
#include <passes/property.h>
#include <passes/remark.h>
#include <suif/c_classes.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/walk.h>

typedef struct collector {
    clean_liveness marks;
    const zot_object *file_set;
} collector;

typedef enum attribute_role {
    PLAIN,
    ACTS,      /* it matters wherever its carrier's declaration is reached */
    LINKS,     /* the linker or loader uses its carrier */
    REDIRECTS, /* as that, and it may name another symbol in a string */
} attribute_role;

static bool has_effects(const zot_object *file_set, const zot_object *code)
{
    return suif_effects(file_set, code) & SUIF_SIDE_EFFECTS;
}

static bool type_has_effects(const zot_object *file_set, const zot_object *type)
{
    return suif_type_effects(file_set, type) & SUIF_SIDE_EFFECTS;
}

static attribute_role role_of(const zot_object *attribute)
{
    static const struct {
        const char *name;
        attribute_role role;
    } roles[] = {
        {"cleanup", ACTS},      {"used", LINKS},        {"retain", LINKS}, {"section", LINKS},
        {"constructor", LINKS}, {"destructor", LINKS},  {"symver", LINKS}, {"alias", REDIRECTS},
        {"ifunc", REDIRECTS},   {"weakref", REDIRECTS},
    };
    for (size_t i = 0; i < STY_COUNT(roles); i++)
        if (suif_is_attribute_named(attribute, roles[i].name))
            return roles[i].role;
    return PLAIN;
}

/* Keeps the candidate if an annotation of `carrier` asks for it. A pragma may bear on what follows,
 * so it must not vanish with what happens to carry it. */
static void heed_annotes(collector *gc, const zot_object *candidate, const zot_object *carrier)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(carrier)) {
        attribute_role role = PLAIN;
        if (suif_c_is_attribute(annote))
            role = role_of(annote);
        else if (!suif_c_is_specifiers(annote) &&
                 pyg_has_property(gc->file_set, annote, "affects_meaning"))
            role = ACTS;
        if (role == ACTS)
            clean_keep_if(&gc->marks, candidate, NULL);
        else if (role != PLAIN)
            clean_reach(&gc->marks, candidate);
    }
}

/* The tables of groups and function types go with their owners, as do those of unknown classes. */
static bool is_collected_table(const zot_object *table)
{
    switch (pyg_is_table(table) ? zot_id(zot_owner(table)) : 0) {
    case PYG_FILE_SET:
    case PYG_FILE_BLOCK:
    case PYG_PROCEDURE:
    case SUIF_SCOPE:
    case SUIF_C_FOR: return true;
    default: return false;
    }
}

/* The group or enumeration that a declarator's type starts from, or NULL. */
static const zot_object *tag_under(const zot_object *type)
{
    while (type && !suif_is_group_type(type) && !suif_is_enumerated_type(type)) {
        const zot_object *bare = suif_bare_type(type);
        if (bare != type)
            type = bare;
        else
            type = pyg_is_procedure_type(type) ? suif_type_result(type) : suif_type_element(type);
    }
    return type;
}

static void keep_with(collector *gc, const zot_object *candidate, const void *cause)
{
    if (cause)
        clean_keep_if(&gc->marks, candidate, cause);
}

static void survey_sto(collector *gc, const zot_object *sto)
{
    bool is_declared_by_program = pyg_sto_origin(sto) == PYG_STO_ORIGIN_USER ||
                                  pyg_sto_origin(sto) == PYG_STO_ORIGIN_IMPLICIT;
    if (!is_declared_by_program || (pyg_is_type(sto) && type_has_effects(gc->file_set, sto)))
        clean_keep_if(&gc->marks, sto, NULL);
    if (*pyg_sto_name(sto))
        keep_with(gc, sto, pyg_sto_name(sto));
    if (!suif_is_group_type(sto))
        return;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(sto)))
        if (suif_c_is_field(field) && suif_c_field_defines_tag(field))
            keep_with(gc, sto, tag_under(pyg_symbol_type(field)));
}

static void survey_definition(collector *gc, const zot_object *definition)
{
    const zot_object *symbol = pyg_definition_symbol(definition);
    bool is_root = pyg_definition_is_system(definition) || pyg_is_external(symbol);
    clean_keep_if(&gc->marks, definition, is_root ? NULL : symbol);
}

static void survey_declaration(collector *gc, const zot_object *declaration)
{
    const zot_object *specifier = suif_c_declaration_specifier(declaration);
    if (suif_c_declaration_is_system(declaration) || type_has_effects(gc->file_set, specifier))
        clean_keep_if(&gc->marks, declaration, NULL);
    else if (suif_c_declaration_defines_tag(declaration) ||
             !suif_c_declaration_declarators(declaration))
        keep_with(gc, declaration, tag_under(specifier));
}

static void survey_declarator(collector *gc, const zot_object *declarator)
{
    const zot_object *declaration = zot_owner(declarator);
    const zot_object *subject = suif_c_declarator_subject(declarator);
    const zot_object *type = pyg_is_symbol(subject) ? pyg_symbol_type(subject) : subject;
    const char *asm_name = suif_c_declarator_asm_name(declarator);
    bool takes_register =
        asm_name && suif_c_declaration_storage(declaration) == SUIF_C_DECLARATION_STORAGE_REGISTER;
    bool is_root = takes_register || suif_c_declaration_is_system(declaration) ||
                   has_effects(gc->file_set, suif_c_declarator_initializer(declarator)) ||
                   type_has_effects(gc->file_set, type);
    clean_keep_if(&gc->marks, declarator, is_root ? NULL : subject);
    keep_with(gc, declarator, asm_name);
    heed_annotes(gc, declarator, declaration);
}

typedef void surveyor(collector *gc, const zot_object *candidate);

/* NULL unless the object is a candidate. */
static surveyor *surveyor_of(const zot_object *object)
{
    const zot_object *owner = zot_owner(object);
    switch (zot_id(object)) {
    case 0: return NULL;
    case PYG_PROCEDURE:
    case PYG_VARIABLE_DEFINITION: return pyg_is_definition_block(owner) ? survey_definition : NULL;
    case SUIF_C_DECLARATION:
        return pyg_is_definition_block(owner) || pyg_is_statement_list(owner) ||
                       zot_id(owner) == SUIF_C_FOR
                   ? survey_declaration
                   : NULL;
    case SUIF_C_DECLARATOR:
        return zot_id(owner) == SUIF_C_DECLARATION && surveyor_of(owner) ? survey_declarator : NULL;
    default: return pyg_is_sto(object) && is_collected_table(owner) ? survey_sto : NULL;
    }
}

static void survey(collector *gc, zot_object *object, zot_object *home)
{
    surveyor *rules = surveyor_of(object);
    if (rules) {
        clean_add_candidate(&gc->marks, object, home);
        rules(gc, object);
        heed_annotes(gc, object, object);
    }
    ZOT_EACH_CHILD (child, object)
        survey(gc, child, rules && pyg_is_procedure(object) ? object : home);
}

static bool is_name_part(char c, bool with_dollars)
{
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c > 127 ||
           (with_dollars && c == '$');
}

/* Any word of the text may be a name. A dollar sign is part of a name to C, and a prefix to some
 * assemblers, so the text is read both ways. */
static void trigger_names(clean_liveness *marks, const zot_object *holder, const char *text)
{
    sty_lexicon *lexicon = zot_lexicon(zot_context_of(holder));
    clean_trigger(marks, text);
    for (int with_dollars = 0; with_dollars < 2; with_dollars++) {
        for (const char *start = text, *end = text; *start; start = end + (*end != '\0')) {
            for (end = start; is_name_part(*end, with_dollars);)
                end++;
            const char *name = sty_lexicon_find(lexicon, start, (size_t)(end - start));
            if (name)
                clean_trigger(marks, name);
        }
    }
}

static void follow_names(clean_liveness *marks, const zot_object *object)
{
    const zot_object *owner = zot_owner(object);
    const char *text = NULL;
    if (pyg_is_pragma(object))
        text = pyg_pragma_text(object);
    else if (suif_c_is_asm(object))
        text = suif_c_asm_text(object);
    else if (suif_c_is_declarator(object))
        text = suif_c_declarator_asm_name(object);
    else if (suif_c_is_word(object))
        text = suif_c_word_text(object);
    if (text)
        trigger_names(marks, object, text);
    if (suif_c_is_attribute(owner) && role_of(owner) == REDIRECTS)
        ZOT_EACH (string, object, &suif_c_string_class)
            trigger_names(marks, object, suif_c_string_value(string));
}

/* `static const struct s {...} unused;` becomes `struct s {...};`. */
static void reduce_to_tag(zot_object *declaration)
{
    zot_object *specifier = suif_c_declaration_specifier(declaration);
    suif_c_declaration_set_specifier(declaration, suif_unqualified(specifier));
    suif_c_declaration_set_storage(declaration, SUIF_C_DECLARATION_STORAGE_NONE);
    suif_c_declaration_set_is_inline(declaration, false);
    suif_c_declaration_set_is_noreturn(declaration, false);
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(declaration))
        if (suif_c_is_attribute(annote))
            zot_discard(annote);
}

static void mark(collector *gc, const zot_object *file_set)
{
    clean_release_liveness(&gc->marks);
    *gc = (collector){.marks.on_live = follow_names, .file_set = file_set};
    survey(gc, zot_root(file_set), NULL);
    clean_mark(&gc->marks, file_set);
}

/* Types with no name come and go with their users, and are not worth a remark. */
static void remark_on(suif_run *run, const zot_object *dead)
{
    const char *name = pyg_is_sto(dead) ? pyg_sto_name(dead) : "";
    if (*name && zot_position(dead).line > 0)
        suif_remark_with(
            run, dead, "removed",
            SUIF_DETAILS({"name", .text = name}, {"class", .text = zot_class_of(dead)->name}),
            "nothing uses '%s'", name);
}

/* Tells whether a declaration that stays has lost something, which may have been a last use. */
static bool sweep(suif_run *run, const collector *gc, zot_object *file_set)
{
    zot_objects dead = {0};
    for (zot_object *object = file_set; object;) {
        bool is_dead = clean_is_dead(&gc->marks, object);
        if (is_dead) {
            STY_PUSH(&dead, object);
            remark_on(run, object);
        }
        object = (is_dead ? zot_walk_skip : zot_walk_next)(file_set, NULL, object);
    }
    bool has_reduced = false;
    for (size_t i = 0; i < dead.count; i++) {
        zot_object *owner = zot_owner(dead.items[i]);
        zot_discard(dead.items[i]);
        if (suif_c_is_declaration(owner) && !suif_c_declaration_declarators(owner)) {
            reduce_to_tag(owner);
            has_reduced = true;
        }
    }
    STY_RELEASE(&dead);
    return has_reduced;
}

static bool collect(suif_run *run, zot_object *file_set)
{
    collector *gc = suif_run_state(run);
    do
        mark(gc, file_set);
    while (sweep(run, gc, file_set));
    return true;
}

static const zot_object *find_unused(const zot_object *file_set)
{
    collector gc = {0};
    mark(&gc, file_set);
    const zot_object *object = file_set;
    while (object && !clean_is_dead(&gc.marks, object))
        object = zot_walk_next(file_set, NULL, object);
    clean_release_liveness(&gc.marks);
    return object;
}

static void release(void *state)
{
    clean_release_liveness(&((collector *)state)->marks);
}

static const suif_pass pass = {
    .name = "gc-symbols",
    .help = "Removes the statics, declarations, types and locals that nothing uses.",
    .preserves = "*",
    .generates = "no_unused_symbols",
    .program = collect,
    .state_size = sizeof(collector),
    .release = release,
};

/* Any edit may remove a last use, so no record of it could be trusted. */
static const suif_property property = {
    .name = "no_unused_symbols",
    .help = "There is nothing that gc-symbols would remove.",
    .find_breach = find_unused,
    .is_fleeting = true,
};

bool suif_register_gc_symbols(suif_session *session)
{
    return suif_add_property(session, &property) && suif_add_pass(session, &pass);
}
