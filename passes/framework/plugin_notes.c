/* Reads what a shared object says of itself, before the dynamic loader runs any of its code.
 *
 * SUIF_PLUGIN leaves the note "plugin ABI", and each generated header "layout DIALECT HASH". */
#include "session.h"

#include <link.h>
#include <passes/plugin.h>
#include <stdlib.h>
#include <sty/file.h>

typedef struct image {
    const suif_session *session;
    sty_position where;
    sty_ion file;
    bool is_plugin;
    const zot_context *trial; /* or NULL */
    bool brings_tried_dialect;
} image;

static bool holds(const image *im, uint64_t offset, uint64_t size)
{
    return offset <= im->file.size && size <= im->file.size - offset;
}

static bool check_layout(image *im, const char *text)
{
    const char *name = framework_next_name(im->session, &text);
    const zot_dialect *dialect = name ? zot_find_dialect(im->session->context, name) : NULL;
    /* One that is not loaded is the plugin's own. */
    if (name && !dialect && im->trial && zot_find_dialect(im->trial, name))
        im->brings_tried_dialect = true;
    return STY_WANT(im->session->doc, !dialect || dialect->layout_hash == strtoull(text, NULL, 16),
                    im->where,
                    "this plugin was built on another layout of dialect '%s'; rebuild it", name);
}

static bool check_note(image *im, const char *text)
{
    const char *word = framework_next_name(im->session, &text);
    if (word && strcmp(word, "layout") == 0)
        return check_layout(im, text);
    if (!word || strcmp(word, "plugin") != 0)
        return true;
    im->is_plugin = true;
    text += strspn(text, " ");
    return STY_WANT(
        im->session->doc, strcmp(text, SUIF_PLUGIN_ABI) == 0, im->where,
        "this plugin was built for ABI version %.20s, but suif has version %s; rebuild it", text,
        SUIF_PLUGIN_ABI);
}

static uint64_t padded(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static bool check_notes(image *im, const ElfW(Phdr) * segment)
{
    static const char owner[] = "zot";
    const char *bytes = im->file.bytes + segment->p_offset;
    uint64_t alignment = segment->p_align == 8 ? 8 : 4;
    ElfW(Nhdr) note;
    for (uint64_t at = 0; at + sizeof note <= segment->p_filesz;) {
        memcpy(&note, bytes + at, sizeof note);
        uint64_t name = at + sizeof note, text = padded(name + note.n_namesz, alignment);
        uint64_t end = text + note.n_descsz;
        bool is_ours = end <= segment->p_filesz && note.n_namesz == sizeof owner &&
                       memcmp(bytes + name, owner, sizeof owner) == 0 && note.n_descsz > 0 &&
                       bytes[end - 1] == '\0';
        if (is_ours && !check_note(im, bytes + text))
            return false;
        at = padded(end, alignment);
    }
    return true;
}

/* The loader would map a file that is cut short, and die of it. */
static bool check_segments(image *im, const ElfW(Ehdr) * header)
{
    static const char damaged[] = "this plugin is damaged or cut short; rebuild it";
    ElfW(Phdr) segment;
    STY_NEED(im->session->doc,
             header->e_phentsize == sizeof segment &&
                 holds(im, header->e_phoff, header->e_phnum * sizeof segment),
             im->where, damaged);
    for (size_t i = 0; i < header->e_phnum; i++) {
        memcpy(&segment, im->file.bytes + header->e_phoff + i * sizeof segment, sizeof segment);
        STY_NEED(im->session->doc, holds(im, segment.p_offset, segment.p_filesz), im->where,
                 damaged);
        if (segment.p_type == PT_NOTE && !check_notes(im, &segment))
            return false;
    }
    return true;
}

static bool check_image(image *im)
{
    sty_therapist *doc = im->session->doc;
    ElfW(Ehdr) header = {0};
    if (holds(im, 0, sizeof header))
        memcpy(&header, im->file.bytes, sizeof header);
    STY_NEED(doc, memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_type == ET_DYN,
             im->where, "this is not a plugin: it is no shared object; link it with -shared -fPIC");
    STY_NEED(doc, header.e_ident[EI_CLASS] == (sizeof(void *) == 8 ? ELFCLASS64 : ELFCLASS32),
             im->where, "this plugin was built for another machine; rebuild it");
    return check_segments(im, &header) &&
           STY_WANT(doc, im->is_plugin, im->where,
                    "this is not a plugin: it does not use SUIF_PLUGIN");
}

static bool check_file(image *im)
{
    bool fits = sty_read_file(im->session->doc, im->where.file, &im->file) && check_image(im);
    sty_ion_release(&im->file);
    return fits;
}

bool framework_check_plugin(const suif_session *session, const char *path)
{
    return check_file(&(image){.session = session, .where = STY_IN_FILE(path)});
}

bool framework_plugin_brings(const suif_session *session, const char *path,
                             const zot_context *trial, bool *brings)
{
    image im = {.session = session, .where = STY_IN_FILE(path), .trial = trial};
    bool fits = check_file(&im);
    *brings = im.brings_tried_dialect;
    return fits;
}
