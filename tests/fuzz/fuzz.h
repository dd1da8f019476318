/* What the fuzzer and the replayer share. docs/fuzzing.md describes both. */
#ifndef FUZZ_H
#define FUZZ_H

#include <sty/ion.h>
#include <sty/therapist.h>

typedef struct fuzz_target fuzz_target;

/* targets.c */

/* NULL past the last. */
const char *fuzz_target_name(size_t index);
/* NULL if there is none. */
const fuzz_target *fuzz_find_target(const char *name);
/* Whether the target's reader and the verifier accept the bytes. Reports are dropped unless
 * `is_loud`. Aborts on a fault. Call fuzz_enter_scratch first. */
bool fuzz_try(const fuzz_target *target, const void *bytes, size_t size, bool is_loud);

/* fence.c */

/* Moves into a fresh folder, which is removed at exit. Files can then be read only there. */
void fuzz_enter_scratch(void);
void fuzz_write_file(const char *name, const void *bytes, size_t size);

/* mutate.c */

/* Changes the bytes, and gives their new size. 0 leaves them, and the turn, to libFuzzer. */
size_t fuzz_mutate(uint8_t *bytes, size_t size, size_t most, unsigned seed, bool is_binary);

/* loose.c */

/* Appends the loose form of a binary file. */
bool fuzz_loosen(sty_therapist *doc, const char *path, sty_ion *out);
/* Appends the binary file for a loose form. Other bytes stand for themselves. */
void fuzz_tighten(sty_therapist *doc, const void *bytes, size_t size, sty_ion *out);

#endif
