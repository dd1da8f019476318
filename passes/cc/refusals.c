/* The reader learns types from the preprocessor's macros, which covers -m32, -funsigned-char,
 * -fshort-wchar and -std=. The options here change types or values and leave no such trace. */
#include "cc.h"

#include <strings.h>

/* Of the options that start with `option` or `undo`, the last prevails. */
typedef struct refusal {
    const char *option, *undo;
    const char *harmless; /* what may follow `option` all the same, or NULL */
    const char *changes;
} refusal;

static const refusal refusals[] = {
    {"-fshort-enums", "-fno-short-enums", NULL, "the size of enumerations"},
    {"-fpack-struct", "-fno-pack-struct", NULL, "the layout of structures"},
    {"-mms-bitfields", "-mno-ms-bitfields", NULL, "the layout of structures"},
    {"-malign-double", "-mno-align-double", NULL, "the layout of structures"},
    {"-m128bit-long-double", "-m96bit-long-double", NULL, "the layout of structures"},
    {"-miamcu", "-mno-iamcu", NULL, "the layout of structures"},
    {"-fsso-struct=", NULL, "native", "the layout of structures"},
    {"-fms-extensions", "-fno-ms-extensions", NULL, "the members of structures"},
    {"-fplan9-extensions", "-fno-plan9-extensions", NULL, "the members of structures"},
    {"-funsigned-bitfields", "-fsigned-bitfields", NULL, "the type of bit-fields"},
    {"-fno-signed-bitfields", "-fsigned-bitfields", NULL, "the type of bit-fields"},
    {"-fsingle-precision-constant", "-fno-single-precision-constant", NULL,
     "the type of constants"},
    {"-mabi=ms", "-mabi=sysv", NULL, "the type of va_list"},
    {"-finput-charset=", NULL, "UTF-8", "the bytes of strings"},
    {"-fexec-charset=", NULL, "UTF-8", "the bytes of strings"},
    {"-fwide-exec-charset=", NULL, NULL, "the bytes of strings"},
    {"-fdirectives-only", "-fno-directives-only", NULL, "what the preprocessor expands"},
};

static bool starts_with(const char *word, const char *prefix)
{
    return prefix && strncmp(word, prefix, strlen(prefix)) == 0;
}

static const char *prevailing(const refusal *rule, const suif_compiler_words *words)
{
    for (size_t i = words->count; i-- > 0;) {
        const char *word = words->items[i];
        if (starts_with(word, rule->undo))
            return NULL;
        if (starts_with(word, rule->option))
            return rule->harmless && strcasecmp(word + strlen(rule->option), rule->harmless) == 0
                       ? NULL
                       : word;
    }
    return NULL;
}

bool suif_accept_compiler_options(sty_therapist *doc, sty_position where,
                                  const suif_compiler_words *words)
{
    bool accepted = true;
    for (size_t i = 0; i < STY_COUNT(refusals); i++) {
        const char *word = prevailing(&refusals[i], words);
        if (word)
            accepted = sty_error(doc, where, "'%s' is not supported, as it changes %s", word,
                                 refusals[i].changes);
    }
    return accepted;
}

bool cc_accept_options(const cc_job *job)
{
    suif_compiler_words words = cc_command(job, false);
    cc_add_roles(job, &words, CC_ROLE(COMPILER) | CC_ROLE(PREPROCESSOR));
    bool accepted = suif_accept_compiler_options(job->doc, STY_NOWHERE, &words);
    STY_RELEASE(&words);
    return accepted;
}
