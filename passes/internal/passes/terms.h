/* Making the terms of patterns, for any language. They last as long as the pool. */
#ifndef FRAMEWORK_TERMS_H
#define FRAMEWORK_TERMS_H

#include <passes/language.h>

/* Its parts are yet to be filled in. */
suif_term *term_with_room(sty_pool *pool, suif_term_kind kind, size_t count);
/* The parts end in NULL. */
suif_term *term_new(sty_pool *pool, suif_term_kind kind, const suif_term *const *parts);
#define TERM(pool, kind, ...) term_new(pool, kind, (const suif_term *const[]){__VA_ARGS__, NULL})
#define TERM_ALL(pool, ...) TERM(pool, SUIF_TERM_ALL, __VA_ARGS__)
#define TERM_ANY(pool, ...) TERM(pool, SUIF_TERM_ANY, __VA_ARGS__)
#define TERM_NOT(pool, term) TERM(pool, SUIF_TERM_NOT, term)
/* An object of the class, of which the other terms hold. */
#define TERM_OBJECT(pool, cls, ...) TERM_ALL(pool, term_class(pool, cls), __VA_ARGS__)

const suif_term *term_class(sty_pool *pool, const zot_class *cls);
const suif_term *term_value(sty_pool *pool, zot_brick value);
/* A field with one brick, or with NULL none. */
const suif_term *term_field(sty_pool *pool, const char *name, const suif_term *part);
/* For a boolean, an enumeration or a small integer. */
const suif_term *term_number_field(sty_pool *pool, const char *name, int64_t number);

#endif
