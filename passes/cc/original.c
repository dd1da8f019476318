/* What the real compiler does with the original source. But for compiling it in full, these steps
 * leave out launchers such as ccache and distcc, which have nothing to save on them. */
#include "cc.h"

#include <errno.h>
#include <sty/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MEANING = CC_ROLE(COMPILER) | CC_ROLE(PREPROCESSOR) | CC_ROLE(WARNING),
    PRIVATE_FOLDER = 0700
};

static int save_piped(cc_job *job, const void *data)
{
    const cc_source *source = data;
    sty_ion text = {0};
    return sty_read_file(job->doc, source->input->value, &text) &&
                   cc_write_file(job, source->piped, &text)
               ? 0
               : CC_FAILURE;
}

int cc_open_source(cc_job *job, const suif_compiler_argument *input, cc_source *source)
{
    const char *base = basename(input->value), *dot = strrchr(base, '.');
    *source = (cc_source){
        .input = input,
        .name = input->value,
        .stem = dot && dot > base ? cc_format(job, "%.*s", (int)(dot - base), base) : base,
        .folder = cc_format(job, "%s/%td", job->scratch, input - job->line.items),
    };
    source->preprocessed = cc_format(job, "%s/preprocessed", source->folder);
    /* The compiler takes the names of its outputs from this one. */
    source->translated = cc_format(job, "%s/%s.i", source->folder, source->stem);
    if (mkdir(source->folder, PRIVATE_FOLDER) != 0) {
        sty_error(job->doc, STY_IN_FILE(source->folder), "cannot make: %s", strerror(errno));
        return CC_FAILURE;
    }
    if (!cc_is_c(input) || !cc_is_stream(input->value))
        return 0;
    source->name = "-";
    source->piped = cc_format(job, "%s/piped", source->folder);
    return cc_in_child(job, save_piped, source);
}

static void add_source(suif_compiler_words *command, const cc_source *source)
{
    if (*source->input->language)
        cc_add(command, SUIF_WORDS("-x", source->input->language));
    STY_PUSH(command, source->name);
}

/* The optimizer's warnings take a whole compilation, whose result is dropped. */
static int compile_for_warnings(cc_job *job, const cc_source *source)
{
    suif_compiler_words command = cc_command(job, !source->piped);
    cc_add_roles(job, &command, MEANING);
    /* A profile is sought under the name of the output. */
    if (cc_has_prefix(job, "-fprofile-use") || cc_has_prefix(job, "-fbranch-probabilities"))
        STY_PUSH(&command, "-Wno-missing-profile");
    cc_add(&command, SUIF_WORDS("-S", "-o", cc_format(job, "%s/unused.s", source->folder)));
    add_source(&command, source);
    return cc_run(job, &command, (cc_surroundings){.input = source->piped});
}

/* With the user's -c and -o in place, the compiler names the dependency file and its target as it
 * would have. */
int cc_check(cc_job *job, const cc_source *source)
{
    bool compiles = job->recipe.wants_all_warnings && cc_is_c(source->input);
    int status = compiles ? compile_for_warnings(job, source) : 0;
    if (status != 0)
        return status;
    suif_compiler_words command = cc_command(job, false);
    cc_add_roles(job, &command,
                 MEANING | CC_ROLE(LISTING) | CC_ROLE(DEPENDENCY) | CC_ROLE(STAGE) |
                     CC_ROLE(OUTPUT));
    /* With -save-temps here, gcc would overwrite the file that is named as the source's stem. */
    for (size_t i = 0; i < job->line.count; i++) {
        const suif_compiler_argument *each = &job->line.items[i];
        if (each->role == SUIF_ARGUMENT_DRIVER && !strstr(each->name, "-save-temps"))
            cc_add(&command, each->words);
    }
    cc_add(&command, SUIF_WORDS("-fsyntax-only", compiles ? "-w" : NULL));
    add_source(&command, source);
    return cc_run(job, &command, (cc_surroundings){.input = source->piped, .is_local = true});
}

/* The check has said all that there is to say about the source, unless this fails. */
static int run_preprocessor(cc_job *job, const cc_source *source, bool has_text, sty_ion *text)
{
    const char *errors = cc_format(job, "%s/errors", source->folder);
    suif_compiler_words command = cc_command(job, false);
    cc_add_roles(job, &command, has_text ? MEANING : CC_ROLE(COMPILER));
    cc_add(&command, SUIF_WORDS("-w", "-E", "-dD", "-o", source->preprocessed, "-x", "c",
                                has_text ? source->name : "/dev/null"));
    int status = cc_run(job, &command, (cc_surroundings){source->piped, errors, true});
    if (status == 0)
        return sty_read_file(job->doc, source->preprocessed, text) ? 0 : CC_FAILURE;
    if (!job->signal) {
        sty_ion out = sty_ion_to_descriptor(STDERR_FILENO);
        if (sty_read_file(job->doc, errors, text))
            sty_put_bytes(&out, text->bytes, text->size);
        sty_ion_flush(&out);
        sty_ion_release(&out);
    }
    return status;
}

static const char *marker_for(const cc_job *job, const char *path)
{
    sty_ion marker = {0};
    for (const char *at = sty_input_name(path); *at; at++) {
        if (strchr("\"\\\n", *at))
            sty_put_char(&marker, '\\');
        sty_put_char(&marker, (char)(*at == '\n' ? 'n' : *at));
    }
    const char *kept = cc_format(job, "# 1 \"%s\"\n", sty_ion_text(&marker));
    sty_ion_release(&marker);
    return kept;
}

/* The first marker names the unit in the object. With -g, a second that ends in two slashes gives
 * the working folder. */
static const char *find_heading(const cc_job *job, const cc_source *source, const char *text)
{
    const char *end = strchr(text, '\n');
    if (!end || strncmp(text, "# ", 2) != 0 || !memchr(text, '"', (size_t)(end - text)))
        return marker_for(job, source->name);
    const char *next = strchr(end + 1, '\n');
    if (next && end[1] == '#' && strncmp(next - 3, "//\"", 3) == 0)
        end = next;
    return sty_intern_bytes(job->lexicon, text, (size_t)(end + 1 - text));
}

/* A .i file seldom has the macros that describe the target, so they are put before it. */
static int describe_target(cc_job *job, cc_source *source, sty_ion *text)
{
    if (!sty_read_file(job->doc, source->piped ? source->piped : source->name, text) ||
        !cc_accept_stamp(job, source->name, sty_ion_text(text)))
        return CC_FAILURE;
    sty_ion whole = {0};
    int status = run_preprocessor(job, source, false, &whole);
    if (status != 0) {
        sty_ion_release(&whole);
        return status;
    }
    sty_put(&whole, marker_for(job, source->name));
    sty_put_bytes(&whole, text->bytes, text->size);
    return cc_write_file(job, source->preprocessed, &whole) ? 0 : CC_FAILURE;
}

int cc_preprocess(cc_job *job, cc_source *source)
{
    sty_ion text = {0};
    int status = strcmp(source->input->language, "c") == 0
                     ? run_preprocessor(job, source, true, &text)
                     : describe_target(job, source, &text);
    if (status == 0)
        source->heading = find_heading(job, source, sty_ion_text(&text));
    sty_ion_release(&text);
    return status;
}
