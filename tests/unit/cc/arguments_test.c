/* The roles of a compiler's arguments, and response files. */
#include "capture.h"
#include "folder.h"

#include <passes/compiler_arguments.h>
#include <sys/stat.h>

/* Each argument is shown as a letter for its role, its name, its value and its language. */
static void assert_read(const char *folder, const char *line, const char *expected)
{
    static const char letters[] = {
        [SUIF_ARGUMENT_COMPILER] = 'C', [SUIF_ARGUMENT_PREPROCESSOR] = 'P',
        [SUIF_ARGUMENT_LISTING] = 'E',  [SUIF_ARGUMENT_DEPENDENCY] = 'M',
        [SUIF_ARGUMENT_WARNING] = 'W',  [SUIF_ARGUMENT_ASSEMBLER] = 'A',
        [SUIF_ARGUMENT_LINKER] = 'L',   [SUIF_ARGUMENT_DRIVER] = 'D',
        [SUIF_ARGUMENT_STAGE] = 'S',    [SUIF_ARGUMENT_QUERY] = 'Q',
        [SUIF_ARGUMENT_OWN] = 'U',      [SUIF_ARGUMENT_OUTPUT] = 'O',
        [SUIF_ARGUMENT_LANGUAGE] = 'X', [SUIF_ARGUMENT_INPUT] = 'I',
    };
    sty_therapist *doc = sty_therapist_new("test");
    sty_lexicon *lexicon = sty_lexicon_new();
    capture heard;
    capture_start(&heard, doc);
    suif_compiler_words words = {0};
    suif_split_compiler_words(lexicon, line, &words);
    STY_PUSH(&words, NULL);
    suif_compiler_arguments read = {0};
    sty_ion shown = {0};
    if (!suif_read_compiler_arguments(doc, lexicon, folder, words.items, &read))
        sty_put(&shown, capture_text(&heard));
    for (size_t i = 0; i < read.count; i++) {
        const suif_compiler_argument *each = &read.items[i];
        sty_print(&shown, "%s%c%s[%s]%s", i > 0 ? " " : "", letters[each->role], each->name,
                  each->value ? each->value : "", each->language ? each->language : "");
    }
    assert_string_equal(sty_ion_text(&shown), expected);
    sty_ion_release(&shown);
    STY_RELEASE(&read);
    STY_RELEASE(&words);
    capture_stop(&heard);
    sty_lexicon_free(lexicon);
    sty_therapist_free(doc);
}

TEST(values_are_joined_or_separate)
{
    assert_read(NULL, "-Ia -I b -include c.c --output=d --param e=1 -Xlinker f.c -o",
                "P-I[a] P-I[b] P-include[c.c] O-o[d] C--param[e=1] L-Xlinker[f.c] O-o[]");
}

TEST(the_longest_spelling_wins)
{
    assert_read(NULL, "-undef -u x -Wall -Wl,-s -Wa,-a -MM -MMD -fsyntax-only -fPIC -novel",
                "P-undef[] L-u[x] W-W[all] L-Wl,[-s] A-Wa,[-a] S-MM[] M-MMD[] S-fsyntax-only[] "
                "C-f[PIC] C[]");
}

TEST(languages_follow_x_or_the_extension)
{
    assert_read(NULL, "a.c b.i c.C -xc - d.o -x none e.o",
                "I[a.c]c I[b.i]cpp-output I[c.C] X-x[c] I[-]c I[d.o]c X-x[none] I[e.o]");
}

TEST(preprocessor_lists_are_taken_apart)
{
    assert_read(NULL, "-Wp,-DA,-MD,x.d,-MT,y,-U,B,-P",
                "P-Wp,[-DA] M-Wp,[-MD,x.d] M-Wp,[-MT,y] P-Wp,[-U,B] E-Wp,[-P]");
}

TEST(response_files_nest_but_not_forever)
{
    assert_int_equal(mkdir("sub", 0777), 0);
    write_text_file("sub/outer", "'a b.c'\r\n-D @inner");
    write_text_file("sub/inner", "\"X=\\\"1 2\\\"\" @missing");
    assert_read("sub", "@outer", "I[a b.c]c P-D[X=\"1 2\"] I[@missing]");
    write_text_file("loop", "@loop");
    assert_read(NULL, "@loop",
                "loop: error: more than 2000 response files; does this one include itself?\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_joined_or_separate),
        cmocka_unit_test(the_longest_spelling_wins),
        cmocka_unit_test(languages_follow_x_or_the_extension),
        cmocka_unit_test(preprocessor_lists_are_taken_apart),
        test_in_folder(response_files_nest_but_not_forever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
