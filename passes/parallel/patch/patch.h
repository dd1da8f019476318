/* A patch adds lines to the user's files, and does nothing else. */
#ifndef PATCH_PATCH_H
#define PATCH_PATCH_H

#include <passes/language.h>
#include <sty/map.h>

/* Lines that go before a line of a file, which counts from 1. Each ends in a newline alone. */
typedef struct patch_addition {
    uint32_t line;
    const char *text;
} patch_addition;

typedef struct patch_file {
    const char *name; /* as the diff has it; interned */
    sty_ion text;
    STY_VECTOR(size_t) starts; /* of each line, and then the end of the text */
    STY_VECTOR(patch_addition) additions;
} patch_file;

/* Fills in `starts`. False if a carriage return alone ends some line, which compilers count and
 * `patch` does not. */
bool patch_find_lines(patch_file *file);
/* Writes the file's part of a unified diff, with `prefix` before its name. Sorts its additions. */
void patch_write_diff(patch_file *file, const char *prefix, sty_ion *out);

#endif
