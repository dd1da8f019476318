/* For tests that read a C program, edit its IR and print it. The fixture is the test's state:
 *
 *     PRINTING_TEST(renames)
 *     {
 *         read_c(it, "int main(void) { int a = 7; return a; }");
 *         pyg_sto_set_name(named(it, "a"), "while");
 *         assert_contains(print_c(it), "return while_1;");
 *         assert_int_equal(run_printed(it), 7);
 *     }
 */
#ifndef SUPPORT_PRINTING_H
#define SUPPORT_PRINTING_H

#include "capture.h"
#include "unit.h"

#include <passes/pipeline.h>
#include <suif/c_types.h>
#include <zot/walk.h>

typedef struct printing {
    sty_therapist *doc;
    suif_session *session;
    zot_context *context;
    zot_object *file_set;
    capture heard;
    sty_ion text;
    void *folder;
} printing;

int start_printing(void **state);
int stop_printing(void **state);

#define PRINTING_TEST(name)                \
    static void name##_with(printing *it); \
    static void name(void **state)         \
    {                                      \
        name##_with(*state);               \
    }                                      \
    static void name##_with(printing *it)
#define printing_test(name) cmocka_unit_test_setup_teardown(name, start_printing, stop_printing)

void read_c(printing *it, const char *source);
/* The text, borrowed until the next call. Fails unless it reads back and prints the same. */
const char *print_c(printing *it);
/* Fails unless printing does, with one error. Returns the reports. */
const char *refusal(printing *it);
/* Compiles what was printed last, and returns the status of running it. */
int run_printed(printing *it);

/* The first symbol or type of that name. */
zot_object *named(const printing *it, const char *name);
/* The object of that class that has `index` others before it in the program's files. */
zot_object *nth(const printing *it, const zot_class *cls, size_t index);
zot_object *c_type(const printing *it, suif_c_type_name name);
zot_object *constant_of(const printing *it, suif_c_type_name type, int64_t value);
/* An instruction that reads the variable of that name. */
zot_object *value_of(const printing *it, const char *name);

#endif
