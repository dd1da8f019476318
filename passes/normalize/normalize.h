/* The passes and properties of this family, which register.c adds to a session. */
#ifndef NORMALIZE_NORMALIZE_H
#define NORMALIZE_NORMALIZE_H

#include <passes/pass.h>
#include <passes/property.h>

extern const suif_property normalize_single_return, normalize_single_call,
    normalize_single_assignment, normalize_single_declarator;

extern const suif_pass normalize_single_return_pass, normalize_single_call_pass,
    normalize_single_assignment_pass, normalize_single_declarator_pass, normalize_inline_pass;

/* What holds after any change that is made through editor.h. */
#define NORMALIZE_PRESERVED \
    "no_c no_phi no_cfg all_cfg standard_suif laid_out single_declarator single_return"

#endif
