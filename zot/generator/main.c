/* The zotgen command. */
#include "generator.h"

#include <stdio.h>
#include <sty/file.h>
#include <zot/context.h>

static const char usage[] =
    "usage: zotgen HEADER SOURCE REFERENCE [REQUIRED.yaml]... DIALECT.yaml\n"
    "Writes the C header, the C source and the Markdown reference of a dialect.\n"
    "List the schemas that it requires before it, in order, unless they are beside it.\n";

static void (*const writers[])(sty_ion *, const zot_dialect *) = {zotgen_header, zotgen_source,
                                                                  zotgen_reference};
enum { OUTPUT_COUNT = sizeof writers / sizeof writers[0] };

static bool generate(zot_context *context, int argc, char **argv)
{
    const zot_dialect *dialect = NULL;
    for (int i = 1 + OUTPUT_COUNT; i < argc; i++) {
        dialect = zot_load_dialect(context, argv[i]);
        if (!dialect)
            return false;
    }
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        sty_output *output = sty_output_open(zot_therapist(context), argv[1 + i]);
        if (!output)
            return false;
        writers[i](sty_output_ion(output), dialect);
        if (!sty_output_commit(output))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--help") == 0)
        return fputs(usage, stdout) < 0;
    if (argc < 2 + OUTPUT_COUNT) {
        (void)fputs(usage, stderr);
        return 2;
    }
    sty_therapist *doc = sty_therapist_new("zotgen");
    zot_context *context = zot_context_new(doc);
    bool ok = generate(context, argc, argv);
    zot_context_free(context);
    sty_therapist_free(doc);
    return !ok;
}
