/* The list of a FORMAT statement. Blanks mean nothing in it, in either form, and as in gfortran
 * its commas may be left out. */
#include "nodes.h"

typedef enum numbers { NO_NUMBERS, WIDTH, DIGITS, EXPONENT, LATER } numbers;

typedef struct descriptor {
    const char *letters;
    numbers takes; /* the last that may follow it */
} descriptor;

/* Those of two letters come first. */
static const descriptor descriptors[] = {
    {"es", EXPONENT},   {"en", EXPONENT},   {"tl", WIDTH},      {"tr", WIDTH},
    {"sp", NO_NUMBERS}, {"ss", NO_NUMBERS}, {"bn", NO_NUMBERS}, {"bz", NO_NUMBERS},
    {"dc", LATER},      {"dp", LATER},      {"dt", LATER},      {"rc", LATER},
    {"rd", LATER},      {"rn", LATER},      {"rp", LATER},      {"ru", LATER},
    {"rz", LATER},      {"i", DIGITS},      {"b", DIGITS},      {"o", DIGITS},
    {"z", DIGITS},      {"f", DIGITS},      {"d", DIGITS},      {"e", EXPONENT},
    {"g", EXPONENT},    {"l", WIDTH},       {"a", WIDTH},       {"t", WIDTH},
    {"x", NO_NUMBERS},  {"p", NO_NUMBERS},  {"s", NO_NUMBERS},  {"/", NO_NUMBERS},
    {":", NO_NUMBERS},  {"$", NO_NUMBERS},
};

typedef struct format {
    fs_parser *p;
    const char *text;
    size_t at;
} format;

static sty_position here(const format *f)
{
    return f->p->places.items[f->at].at;
}

/* Moves past `letters` if they come next. */
static bool accept(format *f, const char *letters)
{
    size_t at = f->at;
    for (; *letters; letters++) {
        if (f->text[at++] != *letters)
            return false;
        at += f->text[at] == ' ';
    }
    f->at = at;
    return true;
}

/* -1 if there is none. */
static int32_t read_number(format *f)
{
    int64_t number = -1;
    for (; fs_is_digit(f->text[f->at]); f->at += 1 + (f->text[f->at + 1] == ' ')) {
        number = (number < 0 ? 0 : number * 10) + (f->text[f->at] - '0');
        if (number > INT32_MAX) {
            fs_error(f->p, here(f), "this number is too large for a format");
            number = 0;
        }
    }
    return (int32_t)number;
}

static int32_t need_number(format *f)
{
    int32_t number = read_number(f);
    if (number < 0)
        fs_error(f->p, here(f), "expected a number in the format");
    return number;
}

static void read_descriptor(format *f, fs_edit *edit)
{
    sty_position at = here(f);
    const descriptor *d = descriptors;
    while (d < descriptors + STY_COUNT(descriptors) && !accept(f, d->letters))
        d++;
    if (d == descriptors + STY_COUNT(descriptors)) {
        if (accept(f, "*("))
            fs_refuse(f->p, at, "an unlimited repeat in a format", "2008");
        else if (accept(f, "<"))
            fs_refuse(f->p, at, "an expression in a format", NULL);
        fs_error(f->p, at, "expected an edit descriptor or ')'");
        return;
    }
    if (d->takes == LATER)
        fs_refuse(f->p, at, "this edit descriptor", "2003");
    edit->letters = d->letters;
    if (d->takes >= WIDTH)
        edit->width = *d->letters == 't' ? need_number(f) : read_number(f);
    if (d->takes >= DIGITS && edit->width >= 0 && accept(f, "."))
        edit->digits = need_number(f);
    if (d->takes >= EXPONENT && edit->digits >= 0 && accept(f, "e"))
        edit->exponent = need_number(f);
}

static fs_node *read_group(format *f);

static fs_node *read_edit(format *f)
{
    fs_node *node = fs_new(f->p, FS_EDIT, here(f));
    fs_edit *edit = sty_pool_alloc(f->p->pool, sizeof *edit);
    bool is_negative = accept(f, "-"), is_signed = is_negative || accept(f, "+");
    int32_t count = is_signed ? need_number(f) : read_number(f);
    *edit = (fs_edit){"(", NULL, count >= 0, 0, -1, -1, -1};
    if (count > 0)
        edit->count = is_negative ? -count : count;
    if (count < 0 && f->text[f->at] == FS_QUOTED) {
        const fs_node *string = f->p->places.items[f->at++].string;
        edit->text = string->text;
        edit->has_count = string->number == SUIF_F_STRING_FORM_HOLLERITH;
        edit->count = edit->has_count ? (int32_t)sty_length(string->text) : 0;
        edit->letters = edit->has_count ? "h" : "'";
    } else if (accept(f, "(")) {
        node->a = read_group(f);
    } else {
        read_descriptor(f, edit);
    }
    if (*edit->letters == 'p' ? count < 0 : is_signed || count == 0)
        fs_error(f->p, node->at, "P needs a number before it, and any other count is above zero");
    edit->letters = sty_intern(f->p->lexicon, edit->letters);
    node->edit = edit;
    return node;
}

/* After its `(`. */
static fs_node *read_group(format *f)
{
    fs_list edits = {0};
    while (!f->p->is_faulty && !accept(f, ")"))
        if (!accept(f, ","))
            edits = fs_append(edits, read_edit(f));
    return edits.first;
}

fs_node *fs_parse_format(fs_parser *p, size_t start)
{
    format f = {p, p->text.bytes, start};
    if (!accept(&f, "("))
        fs_error(p, here(&f), "expected '(' after FORMAT");
    fs_node *edits = read_group(&f);
    if (f.text[f.at])
        fs_error(p, here(&f), "expected the end of the statement after the format");
    return edits;
}
