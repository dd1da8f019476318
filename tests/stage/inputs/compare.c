/* Prints what the programs of cases.h do on several inputs: by the interpreter, or with an argument
 * by their specialized functions. Compiled with -DBF, -DSTACK or -DMATCH. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#if defined BF
enum { INPUTS = 4 };
void run(const char *program);
#define DECLARE(name) void name(void);
#define TRY(name, program)                         \
    char path[] = {'0' + input, '.', 'i', 'n', 0}; \
    if (!freopen(path, "rb", stdin))               \
        return EXIT_FAILURE;                       \
    is_specialized ? name() : run(program);
#elif defined STACK
enum { INPUTS = 6 };
unsigned long execute(const char *code, unsigned long argument);
#define DECLARE(name) unsigned long name(unsigned long argument);
#define TRY(name, program) printf("%lu", is_specialized ? name(input) : execute(program, input));
#else
/* Every text of up to six letters from "abc". */
enum { INPUTS = 1093 };
bool match(const char *pattern, const char *text);
#define DECLARE(name) bool name(const char *text);
#define TRY(name, program)                                  \
    char text[7] = "", *end = text;                         \
    for (int rest = input; rest > 0; rest = (rest - 1) / 3) \
        *end++ = "abc"[(rest - 1) % 3];                     \
    printf("%s %d", text, is_specialized ? name(text) : match(program, text));
#endif

#define CASE(name, program) DECLARE(name)
#include "cases.h"
#undef CASE

int main(int argc, char **argv)
{
    bool is_specialized = argc > 1 && argv[1];
#define CASE(name, program)                        \
    for (int input = 0; input < INPUTS; input++) { \
        printf("\n%s: ", #name);                   \
        TRY(name, program)                         \
    }
#include "cases.h"
    return EXIT_SUCCESS;
}
