/* A fresh folder for a test that makes files. As cmocka's setup and teardown, these run the test
 * inside it and then remove it. */
#ifndef SUPPORT_FOLDER_H
#define SUPPORT_FOLDER_H

#include "unit.h"

int enter_fresh_folder(void **state);
int remove_fresh_folder(void **state);

#define test_in_folder(test) \
    cmocka_unit_test_setup_teardown(test, enter_fresh_folder, remove_fresh_folder)

/* Makes or overwrites a file. */
void write_text_file(const char *path, const char *text);

#endif
