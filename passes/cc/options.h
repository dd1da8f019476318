/* The options of gcc and clang whose role or shape matters. */
#ifndef CC_OPTIONS_H
#define CC_OPTIONS_H

#include <passes/compiler_arguments.h>

typedef enum cc_shape {
    CC_FLAG,     /* -c */
    CC_JOINED,   /* -std=c11; the value may be empty */
    CC_SEPARATE, /* -Xlinker word */
    CC_EITHER,   /* -Idir or -I dir */
    CC_LONG      /* --param=value or --param value */
} cc_shape;

typedef struct cc_option {
    const char *spelling;
    cc_shape shape;
    suif_argument_role role;
    const char *usual; /* the option that it is another spelling of, or NULL */
} cc_option;

/* The longest option that fits the word, or NULL. */
const cc_option *cc_find_option(const char *word);

#endif
