/* libFuzzer's entry points. It leaves alone the options that start with two dashes, so
 * `--target=NAME` is ours. Paths must be absolute, as the work is done in a scratch folder. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(const int *argc, char **const *argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);

static const fuzz_target *target;

int LLVMFuzzerInitialize(const int *argc, char **const *argv)
{
    static const char option[] = "--target=";
    for (int i = 1; i < *argc; i++)
        if (strncmp((*argv)[i], option, sizeof option - 1) == 0)
            target = fuzz_find_target((*argv)[i] + sizeof option - 1);
    if (!target) {
        fputs("usage: fuzzer --target=NAME [OPTION...] /CORPUS...\n", stderr);
        exit(2);
    }
    fuzz_enter_scratch();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_try(target, bytes, size, false);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed)
{
    size_t changed = fuzz_mutate(bytes, size, most, seed, target == fuzz_find_target("binary"));
    return changed > 0 ? changed : LLVMFuzzerMutate(bytes, size, most);
}
