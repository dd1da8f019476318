/* The pass that reads Fortran. */
#include "library.h"

#include <passes/builtin.h>
#include <passes/language.h>

zot_object *fr_read_source(suif_run *run, const char *path, const fs_source *source)
{
    sty_pool pool = {0};
    fr_reader reader = {.run = run, .context = suif_run_context(run), .pool = &pool};
    reader.file_set = suif_make_file_set(reader.context, NULL, NULL);
    if (!reader.file_set)
        return NULL;
    reader.file = pyg_add_file(reader.file_set, path, "fortran");
    zot_object *note = suif_f_new_source(reader.context);
    suif_f_source_set_is_fixed_form(note, source->is_fixed_form);
    suif_f_source_set_is_upper_case(note, source->is_upper_case);
    pyg_azot_append_annotes(reader.file, note);
    bool is_read = fr_read_parts(&reader, source);
    fm_release_names(&reader.names);
    sty_pool_release(&pool);
    if (!is_read) {
        zot_discard(reader.file_set);
        return NULL;
    }
    if (source->paths.count)
        suif_note_sources(reader.file, source->paths.items, source->paths.count);
    return reader.file_set;
}

static const suif_option options[] = {
    {.name = "form",
     .type = SUIF_OPTION_CHOICE,
     .default_value = "auto",
     .help = "The source form; `auto` goes by the file's extension.",
     .choices = "auto fixed free"},
    {.name = "line-length",
     .type = SUIF_OPTION_INTEGER,
     .default_value = "72",
     .help = "The last column of fixed form that is read; 0 reads whole lines."},
    {0},
};

static const suif_pass source_pass = {
    .name = "read-fortran",
    .help = "Reads Fortran 77, 90 and 95, in fixed or free form.",
    .kind = SUIF_FRONT_END,
    .options = options,
    .format = "fortran",
    .extensions = "f for ftn f77 f90 f95 F FOR F77 F90 F95",
    .generates = "no_cfg no_instruction_lists no_phi",
    .read = fr_read_input,
};

bool suif_register_fortran_reader(suif_session *session)
{
    static const suif_language language = {.name = "fortran", .parse = fr_parse_snippet};
    return suif_add_pass(session, &source_pass) && suif_add_language(session, &language);
}
