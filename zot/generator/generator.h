/* zotgen writes three files from a dialect: a header of typed accessors, a source file of
 * descriptors and constructors, and a reference page. */
#ifndef ZOT_GENERATOR_H
#define ZOT_GENERATOR_H

#include <sty/ion.h>
#include <zot/rules.h>

void zotgen_header(sty_ion *out, const zot_dialect *dialect);
void zotgen_source(sty_ion *out, const zot_dialect *dialect);
void zotgen_reference(sty_ion *out, const zot_dialect *dialect);

/* Prints `pattern` with these replaced, in upper case if the letter is:
 *   $p  the dialect's prefix      $k  the class's C name      $c  both, joined by '_'
 *   $f  the field's name          $o  its offset              $t  its type in accessors */
void zotgen_expand(sty_ion *out, const char *pattern, const zot_class *cls, const zot_field *field);
void zotgen_upper(sty_ion *out, const char *text);
/* A C string literal, or NULL. */
void zotgen_string(sty_ion *out, const char *text);
/* These print ` .member = value,`. The lists of the first end with NULL. */
void zotgen_texts_member(sty_ion *out, const char *member, const char *const *texts);
void zotgen_rules_member(sty_ion *out, const zot_rule *rule);
void zotgen_properties_member(sty_ion *out, const zot_property *property);
/* The constructor's prototype, with no semicolon. */
void zotgen_constructor(sty_ion *out, const zot_class *cls);
/* The index of the first field that the class does not inherit. */
unsigned zotgen_first_own_field(const zot_class *cls);
/* The class that introduces the field at `index`. */
const zot_class *zotgen_field_owner(const zot_class *cls, unsigned index);

#endif
