/* The targets without libFuzzer: for the tests, for looking at a finding, and for making seeds. */
#include "fuzz.h"

#include <stdio.h>
#include <sty/file.h>
#include <sty/memory.h>
#include <unistd.h>

static const char usage[] = "usage: replay TARGET FILE     exits with 0 if it is accepted, else 1\n"
                            "       replay --loosen FILE   a .suif file, as the target takes it\n"
                            "       replay --tighten FILE  the reverse\n"
                            "       replay --list          the targets\n";

enum { ACCEPTED, REFUSED, TROUBLE };

static int replay(sty_therapist *doc, const char *job, const char *path, sty_ion *out)
{
    if (strcmp(job, "--loosen") == 0)
        return fuzz_loosen(doc, path, out) ? ACCEPTED : TROUBLE;
    const fuzz_target *target = fuzz_find_target(job);
    sty_ion input = {0};
    int status = ACCEPTED;
    if (!STY_WANT(doc, target || strcmp(job, "--tighten") == 0, STY_NOWHERE,
                  "there is no target '%s'", job) ||
        !sty_read_file(doc, path, &input)) {
        status = TROUBLE;
    } else if (target) {
        fuzz_enter_scratch();
        status = fuzz_try(target, input.bytes, input.size, true) ? ACCEPTED : REFUSED;
    } else {
        fuzz_tighten(doc, input.bytes, input.size, out);
    }
    sty_ion_release(&input);
    return status;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        for (size_t i = 0; fuzz_target_name(i); i++)
            puts(fuzz_target_name(i));
        return ACCEPTED;
    }
    if (argc != 3) {
        fputs(usage, stderr);
        return TROUBLE;
    }
    sty_therapist *doc = sty_therapist_new("replay");
    sty_ion out = sty_ion_to_descriptor(STDOUT_FILENO);
    int status = replay(doc, argv[1], argv[2], &out);
    if (!sty_ion_flush(&out))
        status = TROUBLE;
    sty_ion_release(&out);
    sty_therapist_free(doc);
    return status;
}
