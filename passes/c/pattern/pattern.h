/* Reading a C pattern into terms that describe the IR which the front end would make of it. Private
 * names start with `cq_`. Terms never change once made, as the parser shares them among readings.
 */
#ifndef C_PATTERN_PATTERN_H
#define C_PATTERN_PATTERN_H

#include <passes/terms.h>
#include <suif/c_types.h>

typedef const suif_term *cq_term;

typedef struct cq_reader {
    zot_object *file_set;
    sty_pool *pool;
    const char *text;
    sty_position at, next; /* of the last token, and of what follows it */
    cq_term result;
    bool has_failed;
} cq_reader;

/* The words of a type, each counted in four bits of its own. */
typedef enum cq_word {
    CQ_VOID,
    CQ_BOOL,
    CQ_CHAR,
    CQ_SHORT,
    CQ_INT,
    CQ_LONG,
    CQ_INT128,
    CQ_FLOAT,
    CQ_DOUBLE,
    CQ_SIGNED,
    CQ_UNSIGNED
} cq_word;
#define CQ_WORD(word) ((uint64_t)1 << 4 * (word))

typedef struct cq_specifiers {
    uint64_t words;
    unsigned qualifiers;
    cq_term named;
} cq_specifiers;

/* scanner.l */

const suif_term *cq_parse(zot_object *file_set, const char *text, sty_pool *pool);

/* terms.c */

/* Reports the first error of a pattern. Returns a term, so that reading can go on. */
cq_term cq_error(cq_reader *q, sty_position at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* A list is the term of a field that has no name yet. NULL is the empty one. */
cq_term cq_append(cq_reader *q, cq_term list, cq_term part);
cq_term cq_list_field(cq_reader *q, const char *name, cq_term list);
/* A symbol or type, by a name's term, or by a hole, which takes any that has a name. */
cq_term cq_named(cq_reader *q, const zot_class *cls, cq_term name);

/* expressions.c */

cq_term cq_identifier(cq_reader *q, cq_term name);
cq_term cq_literal(cq_reader *q, const char *text, sty_position at);
cq_term cq_string(cq_reader *q, const char *text, sty_position at);
cq_term cq_unary(cq_reader *q, const zot_class *cls, cq_term operand);
cq_term cq_binary(cq_reader *q, const zot_class *cls, cq_term left, cq_term right);
/* `how` is the operator of a compound assignment, or -1. */
cq_term cq_assign(cq_reader *q, int how, cq_term target, cq_term value);
cq_term cq_increment(cq_reader *q, cq_term target, bool is_decrement, bool is_postfix);
cq_term cq_conditional(cq_reader *q, cq_term condition, cq_term if_true, cq_term if_false);
cq_term cq_address_of(cq_reader *q, cq_term operand);
cq_term cq_cast(cq_reader *q, cq_term type, cq_term operand);
cq_term cq_query_expression(cq_reader *q, bool is_size, cq_term operand);
cq_term cq_query_type(cq_reader *q, bool is_size, cq_term type);
cq_term cq_member(cq_reader *q, cq_term base, cq_term name, bool is_arrow);
cq_term cq_subscript(cq_reader *q, cq_term base, cq_term index);
cq_term cq_call(cq_reader *q, cq_term callee, cq_term arguments);

/* types.c */

cq_term cq_base_type(cq_reader *q, cq_specifiers specifiers, sty_position at);
cq_term cq_tag(cq_reader *q, bool is_union, cq_term name);
cq_term cq_pointer(cq_reader *q, cq_term target, unsigned qualifiers);

/* statements.c. Parts that the pattern leaves out are NULL. */

cq_term cq_evaluate(cq_reader *q, cq_term instruction);
cq_term cq_block(cq_reader *q, cq_term statements);
/* What an `if`, loop or `switch` controls. It matches with braces or without. */
cq_term cq_body(cq_reader *q, cq_term statements);
cq_term cq_if(cq_reader *q, cq_term condition, cq_term then_part, cq_term else_part);
cq_term cq_loop(cq_reader *q, const zot_class *cls, cq_term condition, cq_term body);
cq_term cq_for(cq_reader *q, cq_term start, cq_term condition, cq_term step, cq_term body);
cq_term cq_declaration(cq_reader *q, cq_term type, cq_term name, cq_term value);
/* A statement of one instruction, whose field holds `part`. */
cq_term cq_control(cq_reader *q, const zot_class *cls, const char *field, cq_term part);

#endif
