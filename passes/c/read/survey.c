/* Follows the line markers of a preprocessed text through the files that they name. A branch of an
 * `#if` was taken if anything in the text comes from it, be it only a `#define`. A text that has
 * comments of its own, or no markers, is its own original. */
#include "original.h"
#include "reader.h"

#include <ctype.h>
#include <stdlib.h>

/* One inclusion of a file. */
typedef struct inclusion {
    cr_original *original; /* NULL if there is none, or the markers can no longer be followed */
    const char *home;      /* its name before any `#line` */
    const char *path;
    uint32_t serial;
    uint32_t skew;    /* what turns a marker's number into the file's own, modulo 2^32 */
    uint32_t reached; /* the last line that is known to have been read */
    size_t next_aside, next_renumbering;
    bool is_away; /* in the compiler's preamble */
} inclusion;

typedef struct surveyor {
    cr_findings *found;
    sty_lexicon *lexicon;
    const char *text, *end;
    const struct timespec *made;
    sty_map originals; /* by path */
    STY_VECTOR(inclusion) inclusions;
    uint32_t serial;
    const char *path;
    uint32_t line, line_start;
    bool is_system, is_own_original, distrusts_markers, has_head;
    bool is_flagged; /* the last marker said that system text follows */

    /* The preprocessed lines that come from one written line. There are several where a marker
     * sets off a system header's macro. */
    STY_VECTOR(cr_text) pieces;
    uint32_t pieces_line;
    cr_tokens tokens, written;
    uint32_t gap, item_gap;
    size_t settled; /* notes whose next token is known */
} surveyor;

static inclusion *current(surveyor *s)
{
    return &STY_LAST(&s->inclusions);
}

static cr_note_kind kind_of(const surveyor *s, const cr_original *original, const cr_aside *aside)
{
    if (aside->size == 0)
        return CR_BLANK_LINE;
    const char *next = original->text.bytes + aside->start + aside->size;
    while (cr_is_blank(*next))
        next++;
    if (!strchr("\n/,;)}", *next))
        return CR_OWN_LINE;
    if (aside->follows_code)
        return CR_BESIDE;
    const cr_note *last = s->found->notes.count > 0 ? &STY_LAST(&s->found->notes) : NULL;
    return last && last->kind >= CR_BESIDE && last->original == original &&
                   last->aside->last_line + 1 == aside->line &&
                   cr_shown_column(original, last->aside) == cr_shown_column(original, aside)
               ? CR_UNDER
               : CR_OWN_LINE;
}

/* Notes the asides before an offset in the current original. */
static void pass_asides(surveyor *s, uint32_t offset)
{
    inclusion *in = current(s);
    const cr_original *original = in->original;
    for (; in->next_aside < original->asides.count; in->next_aside++) {
        const cr_aside *aside = &original->asides.items[in->next_aside];
        if (aside->start >= offset)
            break;
        uint32_t branch = original->lines.items[aside->line].branch;
        if (!s->is_system && (!branch || original->branches.items[branch].taken_in == in->serial))
            STY_PUSH(&s->found->notes,
                     (cr_note){original, aside, s->gap, s->item_gap, kind_of(s, original, aside),
                               false, s->gap > 0 && !strchr("};", s->text[s->gap - 1]),
                               s->line_start});
    }
}

/* Learns that the preprocessor read a line. NULL if the line is not at hand. */
static const cr_line *reach(surveyor *s, uint32_t number)
{
    inclusion *in = current(s);
    cr_original *original = in->original;
    if (!original || in->is_away || number == 0)
        return NULL;
    if (number >= original->lines.count) {
        original->is_stale |= s->made != NULL;
        return NULL;
    }
    const cr_line *line = &original->lines.items[number];
    cr_branch *branches = original->branches.items;
    for (uint32_t b = line->branch; b && branches[b].taken_in != in->serial; b = branches[b].outer)
        branches[b].taken_in = in->serial;
    in->reached = number;
    pass_asides(s, line->code == CR_NO_CODE ? line->start : line->code);
    return line;
}

/* Moves past a stretch of tokens that has no aside in it. */
static void pass_code(surveyor *s, const char *start, const char *end)
{
    for (; s->settled < s->found->notes.count; s->settled++)
        s->found->notes.items[s->settled].precedes_body =
            *start == '{' || (strncmp(start, "else", 4) == 0 && !isalnum((unsigned char)start[4]) &&
                              start[4] != '_');
    const char *item_end = end - (end[-1] == ',' || end[-1] == ';');
    while (item_end > start && cr_is_blank(item_end[-1]))
        item_end--;
    s->item_gap = item_end > start ? (uint32_t)(item_end - s->text) : s->gap;
    s->gap = (uint32_t)(end - s->text);
}

static const char *skip_blanks(const char *at)
{
    while (cr_is_blank(*at))
        at++;
    return at;
}

static void note_shifts(surveyor *s, const cr_original *original)
{
    const cr_text *piece = s->pieces.items;
    cr_shift shift = {(uint32_t)(piece->bytes - s->text), 1, original, false};
    for (size_t i = 0; i < s->tokens.count; i++) {
        const cr_token *token = &s->tokens.items[i];
        uint32_t offset = (uint32_t)(token->bytes - s->text);
        if (token->bytes >= piece->bytes + piece->size)
            shift = (cr_shift){(uint32_t)((++piece)->bytes - s->text), 1, original, false};
        if (token->column == shift.column + (shift.stays ? 0 : offset - shift.offset))
            continue;
        shift = (cr_shift){offset, token->column, original, token->is_expanded};
        STY_PUSH(&s->found->shifts, shift);
    }
}

static void match_pieces(surveyor *s, const cr_line *line)
{
    cr_original *original = current(s)->original;
    const char *text = original->text.bytes;
    s->tokens.count = s->written.count = 0;
    for (size_t i = 0; i < s->pieces.count; i++)
        cr_split_line(&s->tokens, s->pieces.items[i].bytes, s->pieces.items[i].bytes,
                      s->pieces.items[i].bytes + s->pieces.items[i].size);
    if (line->code != CR_NO_CODE)
        cr_split_line(&s->written, text + line->start, text + line->code,
                      text + original->text.size);
    if (!cr_match_line(&s->tokens, &s->written) && s->made && !s->is_own_original)
        original->is_stale = true;
    note_shifts(s, original);
    /* Only the tokens that an aside follows need to be looked at one by one. */
    const inclusion *in = current(s);
    for (size_t first = 0, i = 0; i < s->tokens.count; i++) {
        const cr_token *token = &s->tokens.items[i];
        uint32_t next = i + 1 < s->tokens.count ? line->start + token[1].column - 1 : 0;
        if (next && (in->next_aside == original->asides.count ||
                     original->asides.items[in->next_aside].start >= next))
            continue;
        if (i > first)
            pass_code(s, s->tokens.items[first].bytes, token[-1].bytes + token[-1].size);
        pass_code(s, token->bytes, token->bytes + token->size);
        pass_asides(s, next);
        first = i + 1;
    }
}

/* Whether the one piece is the written line, column for column. */
static bool is_unchanged(surveyor *s, const cr_line *line)
{
    const sty_ion *text = &current(s)->original->text;
    const cr_text *piece = s->pieces.items;
    size_t margin = (size_t)(skip_blanks(piece->bytes) - piece->bytes), size = piece->size - margin;
    return s->pieces.count == 1 && line->code == line->start + margin &&
           size <= text->size - line->code &&
           memcmp(text->bytes + line->code, piece->bytes + margin, size) == 0;
}

static void finish_pieces(surveyor *s)
{
    if (s->pieces.count == 0)
        return;
    const cr_line *line = reach(s, s->pieces_line);
    if (line && !is_unchanged(s, line)) {
        match_pieces(s, line);
    } else {
        for (const cr_text *each = s->pieces.items; each <= &STY_LAST(&s->pieces); each++)
            pass_code(s, skip_blanks(each->bytes), each->bytes + each->size);
    }
    s->pieces.count = 0;
}

static cr_original *original_named(surveyor *s, const char *path)
{
    if (s->is_system || s->distrusts_markers || *path == '<')
        return NULL;
    bool is_new = false;
    sty_map_entry *entry = sty_map_enter(&s->originals, path, &is_new);
    if (is_new && (entry->pointer = cr_load_original(path, s->made)))
        STY_PUSH(&s->found->originals, entry->pointer);
    return entry->pointer;
}

static void enter(surveyor *s, const char *path)
{
    STY_PUSH(&s->inclusions, (inclusion){.original = original_named(s, path),
                                         .home = path,
                                         .path = path,
                                         .serial = ++s->serial});
}

static void leave(surveyor *s)
{
    finish_pieces(s);
    if (current(s)->original)
        pass_asides(s, UINT32_MAX);
    s->inclusions.count--;
}

/* Whether only comments and blank lines lie between two lines. */
static bool are_neighbours(const cr_original *original, uint32_t first, uint32_t last)
{
    while (++first < last)
        if (original->lines.items[first].code != CR_NO_CODE ||
            original->lines.items[first].is_directive)
            return false;
    return true;
}

/* A marker within one inclusion skips some lines, or sets off a system header's macro, or else
 * comes from a `#line`. */
static void renumber(surveyor *s, const char *path, uint32_t number, bool sets_off_macro)
{
    inclusion *in = current(s);
    const cr_original *original = in->original;
    uint32_t line = number + in->skew;
    uint32_t reached = s->pieces.count > 0 ? s->pieces_line : in->reached;
    bool may_skip = path == in->path && line >= reached && line <= INT32_MAX;
    bool is_preamble = reached == 0 && (in->is_away || *path == '<' || strstr(path, "//"));
    if (is_preamble)
        in->is_away = path != in->home;
    if (is_preamble || !original)
        return;
    for (size_t i = in->next_renumbering; i < original->renumberings.count; i++) {
        cr_renumbering directive = original->renumberings.items[i];
        bool is_next = !sets_off_macro && directive.number == number && directive.line > reached &&
                       are_neighbours(original, reached, directive.line);
        if (may_skip && directive.line >= line && !is_next)
            break;
        if (directive.line < reached) {
            in->next_renumbering = i + 1;
        } else if (directive.number == number) {
            finish_pieces(s);
            reach(s, directive.line);
            in->skew = directive.line + 1 - number;
            in->path = path;
            in->next_renumbering = i + 1;
            return;
        } else if (directive.number == CR_UNKNOWN_NUMBER) {
            path = NULL;
            break;
        }
    }
    if (path != in->path) {
        finish_pieces(s);
        in->original = NULL;
    }
}

/* The comments before the first system header are the file's head. */
static void before_include(surveyor *s, bool is_system)
{
    inclusion *in = current(s);
    uint32_t number = s->line + in->skew;
    const cr_original *original = in->original;
    if (original && number < original->lines.count && original->lines.items[number].is_directive)
        reach(s, number);
    if (is_system && !s->has_head && s->gap == 0 && in->reached > 0) {
        s->has_head = true;
        s->found->head_count = s->found->notes.count;
    }
    if (original && original->has_markers && !s->is_own_original && !in->is_away) {
        s->distrusts_markers = true;
        in->original = NULL;
    }
}

static void follow_marker(surveyor *s, const char *at, const char *end)
{
    char *rest = NULL;
    uint32_t number = (uint32_t)strtoul(at, &rest, 10);
    at = skip_blanks(rest);
    const char *path = s->path;
    if (*at == '"' && cr_skip_literal(at, end)[-1] == '"' && cr_skip_literal(at, end) > at + 1)
        path = cr_take_path(s->lexicon, &at);
    size_t size = at < end ? (size_t)(end - at) : 0;
    bool enters = memchr(at, '1', size), returns = memchr(at, '2', size);
    bool was_flagged = s->is_flagged;
    s->is_flagged = memchr(at, '3', size) != NULL;
    bool is_system = path == s->path ? s->is_system : s->is_flagged;
    if (enters || returns || path != s->path)
        finish_pieces(s);
    if (s->is_own_original)
        reach(s, s->line);
    if (enters)
        before_include(s, is_system);
    if (returns && !s->is_own_original && s->inclusions.count > 2)
        leave(s);
    s->is_system = is_system;
    if (!s->is_own_original && path) {
        if (enters || s->inclusions.count == 1)
            enter(s, path);
        else if (!returns)
            renumber(s, path, number, was_flagged || s->is_flagged);
        s->line = number - 1;
    }
    s->path = path;
}

static void survey_directive(surveyor *s, const char *hash, const char *end)
{
    const char *word = skip_blanks(hash + 1);
    if (strncmp(word, "line", 4) == 0)
        word = skip_blanks(word + 4);
    if (isdigit((unsigned char)*word)) {
        follow_marker(s, word, end);
    } else if (!s->is_system) {
        finish_pieces(s);
        reach(s, s->line + current(s)->skew);
        /* The parser sees every pragma but that for packing. */
        if (strncmp(word, "pragma", 6) == 0 && strncmp(skip_blanks(word + 6), "pack", 4) != 0)
            pass_code(s, hash, end);
    }
}

static void survey_lines(surveyor *s)
{
    const char *at = s->text + (strncmp(s->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    for (s->line = 1; at < s->end; s->line++) {
        const char *newline = memchr(at, '\n', (size_t)(s->end - at));
        const char *first = skip_blanks(at), *end = newline ? newline : s->end;
        while (end > first && cr_is_blank(end[-1]))
            end--;
        s->line_start = (uint32_t)(at - s->text);
        if (*first == '#') {
            survey_directive(s, first, end);
        } else if (first < end && !s->is_system) {
            if (s->line + current(s)->skew != s->pieces_line)
                finish_pieces(s);
            s->pieces_line = s->line + current(s)->skew;
            STY_PUSH(&s->pieces, (cr_text){at, (size_t)(end - at)});
        }
        at = newline ? newline + 1 : s->end;
    }
    s->line_start = UINT32_MAX;
    while (s->inclusions.count > 0)
        leave(s);
}

/* Only the few lines that have such characters are read closely. */
static bool may_have_comments(const char *text, const char *end)
{
    for (const char *slash = text; (slash = memchr(slash, '/', (size_t)(end - slash))); slash++) {
        if (slash[1] != '*' && slash[1] != '/')
            continue;
        const char *newline = memrchr(text, '\n', (size_t)(slash - text));
        const char *at = newline ? newline + 1 : text;
        for (; at < end && *at != '\n';
             at = *at == '"' || *at == '\'' ? cr_skip_literal(at, end) : at + 1)
            if (cr_skip_comment(at, end) != at)
                return true;
        slash = at - 1;
    }
    return false;
}

/* The index of the text itself, if that is where its comments and blank lines are. */
static cr_original *own_original(const char *text, size_t size)
{
    bool has_markers = text[0] == '#' && text[1] == ' ' && isdigit((unsigned char)text[2]);
    if (has_markers && !may_have_comments(text, text + size))
        return NULL;
    cr_original *original = cr_copy_original(text, size);
    if (!has_markers || original->has_comments)
        return original;
    cr_free_original(original);
    return NULL;
}

static void blank_comments(sty_ion *out, const cr_original *original)
{
    sty_put_bytes(out, original->text.bytes, original->text.size);
    for (size_t i = 0; i < original->asides.count; i++) {
        char *comment = out->bytes + original->asides.items[i].start;
        for (uint32_t k = 0; k < original->asides.items[i].size; k++)
            comment[k] = comment[k] == '\n' ? '\n' : ' ';
    }
}

static void forget_stale(cr_findings *found)
{
    size_t kept = 0, head_count = 0;
    for (size_t i = 0; i < found->notes.count; i++) {
        if (found->notes.items[i].original->is_stale)
            continue;
        found->notes.items[kept++] = found->notes.items[i];
        head_count += i < found->head_count;
    }
    found->notes.count = kept;
    found->head_count = head_count;
    kept = 0;
    for (size_t i = 0; i < found->shifts.count; i++)
        if (!found->shifts.items[i].original->is_stale)
            found->shifts.items[kept++] = found->shifts.items[i];
    found->shifts.count = kept;
}

void cr_survey(cr_findings *found, sty_lexicon *lexicon, const char *text, size_t size,
               const struct timespec *made)
{
    surveyor s = {.found = found, .lexicon = lexicon, .text = text, .made = made};
    sty_ion bare = {0};
    cr_original *own = own_original(text, size);
    if (own) {
        STY_PUSH(&found->originals, own);
        blank_comments(&bare, own);
        s.text = sty_ion_text(&bare);
        s.is_own_original = true;
    }
    s.end = s.text + size;
    STY_PUSH(&s.inclusions, (inclusion){.original = own, .serial = ++s.serial});
    survey_lines(&s);
    /* With no system header to end it, the head ends at the last blank line before any code. */
    for (size_t i = 0; !s.has_head && i < found->notes.count && !found->notes.items[i].gap; i++)
        if (found->notes.items[i].kind == CR_BLANK_LINE)
            found->head_count = i;
    found->code_end = s.gap;
    forget_stale(found);
    sty_ion_release(&bare);
    sty_map_release(&s.originals);
    STY_RELEASE(&s.inclusions);
    STY_RELEASE(&s.pieces);
    STY_RELEASE(&s.tokens);
    STY_RELEASE(&s.written);
}

void cr_release_findings(cr_findings *found)
{
    while (found->originals.count > 0)
        cr_free_original(STY_POP(&found->originals));
    STY_RELEASE(&found->originals);
    STY_RELEASE(&found->notes);
    STY_RELEASE(&found->shifts);
}
