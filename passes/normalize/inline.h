/* The parts of `inline`: what forbids it, and how a body is copied. */
#ifndef NORMALIZE_INLINE_H
#define NORMALIZE_INLINE_H

#include "editor.h"

/* What the declarations and pragmas of the files say about procedures. */
typedef struct normalize_declared {
    sty_map forbidden; /* from a symbol to why it cannot be inlined */
    sty_map tuned;     /* the symbols that are compiled with options of their own */
    sty_map regions;   /* from a definition to the last pragma before it that sets options */
} normalize_declared;

void normalize_read_declarations(const zot_object *file_set, normalize_declared *into);
void normalize_release_declared(normalize_declared *declared);

/* What is known of a procedure whose own calls have been dealt with. */
typedef struct normalize_callee_facts {
    const char *obstacle; /* why no call of it can be inlined, or NULL */
    size_t size;          /* in instructions */
    bool needs_own_file;  /* it names something static */
    bool is_lowered;
} normalize_callee_facts;

normalize_callee_facts normalize_study_callee(const normalize_declared *declared,
                                              const zot_object *callee);
/* Why this call, in that procedure, cannot be inlined; or NULL. */
const char *normalize_call_obstacle(const normalize_declared *declared, const zot_object *caller,
                                    const zot_object *call, const normalize_callee_facts *facts);

/* Moves the static locals of a procedure to its file, so that copies of its body share them. */
void normalize_share_statics(zot_object *callee);
/* Takes the call, and emits a copy of the callee's body. `variable`, if any, gets the result. */
void normalize_expand_call(normalize_place *place, zot_object *call, zot_object *variable,
                           const normalize_callee_facts *facts);

#endif
