/* The passes and properties of this family, which register.c adds to a session. */
#ifndef NORMALIZE_NORMALIZE_H
#define NORMALIZE_NORMALIZE_H

#include <passes/pass.h>
#include <passes/property.h>

extern const suif_property normalize_single_return, normalize_single_call,
    normalize_single_assignment, normalize_single_declarator;

#endif
