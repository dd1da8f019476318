/* What names mean in the printed C: headers, scopes, and the declarations that must be supplied. */
#ifndef C_PRINT_NAMES_H
#define C_PRINT_NAMES_H

#include "printer.h"

/* headers.c and macros.c */

/* Call for each file of the text, and then compare, before the first attempt prints any. */
void cp_survey_headers(cp_printer *p, const zot_object *file);
void cp_compare_settings(cp_printer *p);
void cp_release_headers(cp_headers *headers);
/* Decides against `#include` lines. `why` is a constant. */
void cp_expand_headers(cp_printer *p, const zot_object *where, const char *why);
bool cp_is_header_item(const zot_object *item);
/* Both are false when headers are expanded. */
bool cp_belongs_to_header(const cp_printer *p, const zot_object *sto);
bool cp_is_header_name(const cp_printer *p, const char *name);
void cp_print_include(cp_printer *p, const zot_object *record);
/* Call when the entity gets a name in the file or with linkage, and when it is supplied. */
void cp_check_against_headers(cp_printer *p, cp_entity *entity);
void cp_check_supply(cp_printer *p, const cp_entity *entity);
/* Puts `#define` and `#undef` around the `#include` lines of the finished text. */
void cp_add_macros(cp_printer *p, sty_ion *text);

/* names.c */

void cp_reserve_keywords(cp_printer *p);
cp_scope *cp_open_scope(cp_printer *p, const zot_object *table);
void cp_close_scope(cp_printer *p);
/* A scope for the fields of one group. It does not become the current one. */
cp_scope *cp_member_scope(cp_printer *p);
/* The open scope of the table that holds the symbol or type, or NULL. */
cp_scope *cp_owning_scope(const cp_printer *p, const zot_object *sto);
cp_entity *cp_entity_of(cp_printer *p, const zot_object *object);
bool cp_is_in_sight(const cp_printer *p, const cp_binding *binding);
/* The entity's innermost declaration that comes before this point, or NULL. */
cp_binding *cp_visible(const cp_printer *p, cp_entity *entity);
/* Whether the entity's name means anything at this point. */
bool cp_name_is_bound(const cp_entity *entity);
cp_binding *cp_bind(cp_printer *p, cp_entity *entity, cp_scope *scope);
/* Whether an interned name is an identifier and no keyword. */
bool cp_is_usable_name(cp_printer *p, const char *name);
/* For a name in a prototype that is no symbol. */
void cp_bind_parameter_name(cp_printer *p, const zot_object *function_type, const char *name);
/* Renames whatever would capture a use of the entity at this point. */
void cp_check_use(cp_printer *p, cp_entity *entity);
void cp_rename(cp_printer *p, cp_entity *entity);
/* An interned name that nothing else in the program has. */
const char *cp_fresh_name(cp_printer *p, const char *stem);

/* pragma_scopes.c */

/* Prints the pragmas that must stand before a file which others follow, and appends to `closing`
 * those that must stand after it. */
void cp_confine_pragmas(cp_printer *p, const zot_object *file, sty_ion *closing);

/* files.c */

void cp_plan_joining(const zot_object *file_set, cp_plan *plan);
/* Whether the entity must leave its name to an external of another file. */
bool cp_yields_name(const cp_printer *p, const cp_entity *entity);
/* False for NULL, and for a part of a file block that is not being printed. */
bool cp_is_printed_here(const cp_printer *p, const zot_object *object);
/* Whether an earlier file has said all that the declarator says. */
bool cp_is_repeated(cp_printer *p, const zot_object *declarator);
/* Whether it declares what another file defines with no prototype, which one here could contradict.
 */
bool cp_outdoes_definition(const cp_printer *p, const zot_object *declarator);
/* Whether an earlier file has given this inline definition, which then stands for it. */
bool cp_skips_definition(cp_printer *p, const zot_object *definition);

/* supply.c */

/* The name of a symbol or typedef, which is declared by the time this returns. */
const char *cp_use(cp_printer *p, const zot_object *subject);
const char *cp_use_label(cp_printer *p, const zot_object *label);
void cp_supply_tag(cp_printer *p, const zot_object *tag, bool with_body);
/* Makes sure that the body of a group or enumeration, or of an array's, comes before this point. */
void cp_need_complete(cp_printer *p, const zot_object *type);

#endif
