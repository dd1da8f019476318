/* A short cut for the plainest tokens, which are nine in ten: names, integers and lone signs.
 * scanner.l defines all tokens, these too, and is given whatever is in doubt. */
#include "comments.h"
#include "tokens.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* WINDOW bytes are looked at together. Names of up to KEY_SIZE bytes are remembered. */
enum { WINDOW = 32, KEY_SIZE = 24, RECENT_BITS = 11, READ_AHEAD = 512 };

struct cr_recent {
    uint64_t key[KEY_SIZE / 8]; /* the spelling, padded with NULs */
    cr_name *name;
};

enum { SIGN = 1, OPERATOR = 2, DIGIT = 4, BLANK = 8, SQUARE = 16, EXTENDS_WORD = 32 };

typedef struct byte_traits {
    uint8_t is;
    uint8_t joins; /* what may make a longer token of a sign, by following it */
    int8_t brackets, braces;
} byte_traits;

#define AN_OPERATOR                     \
    {                                   \
        SIGN | OPERATOR, OPERATOR, 0, 0 \
    }
#define A_DIGIT     \
    {               \
        .is = DIGIT \
    }

// clang-format off
static const byte_traits traits[256] = {
    ['('] = {SIGN, 0, 1, 0},   [')'] = {SIGN, 0, -1, 0},
    ['{'] = {SIGN, 0, 0, 1},   ['}'] = {SIGN, 0, 0, -1},
    [']'] = {SIGN, 0, -1, 0},  ['['] = {SIGN | SQUARE, OPERATOR | BLANK | SQUARE, 1, 0},
    [';'] = {.is = SIGN}, [','] = {.is = SIGN}, ['?'] = {.is = SIGN}, ['~'] = {.is = SIGN},
    ['+'] = AN_OPERATOR, ['-'] = AN_OPERATOR, ['*'] = AN_OPERATOR, ['/'] = AN_OPERATOR,
    ['%'] = AN_OPERATOR, ['&'] = AN_OPERATOR, ['|'] = AN_OPERATOR, ['^'] = AN_OPERATOR,
    ['!'] = AN_OPERATOR, ['<'] = AN_OPERATOR, ['>'] = AN_OPERATOR, ['='] = AN_OPERATOR,
    [':'] = AN_OPERATOR, ['.'] = {SIGN | OPERATOR, OPERATOR | DIGIT, 0, 0},
    ['0'] = A_DIGIT, ['1'] = A_DIGIT, ['2'] = A_DIGIT, ['3'] = A_DIGIT, ['4'] = A_DIGIT,
    ['5'] = A_DIGIT, ['6'] = A_DIGIT, ['7'] = A_DIGIT, ['8'] = A_DIGIT, ['9'] = A_DIGIT,
    [' '] = {.is = BLANK},
    ['$'] = {.is = EXTENDS_WORD},  ['\\'] = {.is = EXTENDS_WORD},
    ['\''] = {.is = EXTENDS_WORD}, ['"'] = {.is = EXTENDS_WORD},
};
// clang-format on

static const byte_traits *traits_of(char byte)
{
    return &traits[(unsigned char)byte];
}

#ifdef __SSE2__
static __m128i is_between(__m128i bytes, char first, char last)
{
    return _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8((char)(first - 1))),
                         _mm_cmplt_epi8(bytes, _mm_set1_epi8((char)(last + 1))));
}

/* A bit for each of 16 bytes. */
static inline uint64_t word_bytes(const char *text)
{
    __m128i bytes = _mm_loadu_si128((const __m128i *)(const void *)text);
    __m128i letters = is_between(_mm_or_si128(bytes, _mm_set1_epi8('a' - 'A')), 'a', 'z');
    __m128i others =
        _mm_or_si128(is_between(bytes, '0', '9'), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')));
    return (uint64_t)_mm_movemask_epi8(_mm_or_si128(letters, others));
}

/* How many bytes at the start of the window are ASCII letters, digits and underscores. */
static size_t word_size(const char *text)
{
    return (size_t)__builtin_ctzll(~(word_bytes(text) | word_bytes(text + 16) << 16));
}
#else
static size_t word_size(const char *text)
{
    size_t size = 0;
    while (size < WINDOW && ((unsigned)((text[size] | ('a' - 'A')) - 'a') < 26 ||
                             (traits_of(text[size])->is & DIGIT) || text[size] == '_'))
        size++;
    return size;
}
#endif

static inline uint64_t load(const void *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

/* Spares the hashing and the three distant loads that the lexicon and `names` would take. */
static cr_name *recall(cr_reader *r, cr_text word)
{
    static const uint64_t ones_then_zeros[2 * KEY_SIZE / 8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX};
    if (word.size > KEY_SIZE || !r->recent)
        return cr_name_of(r, sty_intern_bytes(r->lexicon, word.bytes, word.size));
    const char *mask = (const char *)ones_then_zeros + KEY_SIZE - word.size;
    uint64_t a = load(word.bytes) & load(mask), b = load(word.bytes + 8) & load(mask + 8),
             c = load(word.bytes + 16) & load(mask + 16);
    uint64_t hash = a * 0x9E3779B97F4A7C15U + b * 0xC2B2AE3D27D4EB4FU + c * 0x165667B19E3779F9U;
    cr_recent *entry = &r->recent[hash >> (64 - RECENT_BITS)];
    if ((entry->key[0] ^ a) | (entry->key[1] ^ b) | (entry->key[2] ^ c))
        *entry = (cr_recent){{a, b, c},
                             cr_name_of(r, sty_intern_bytes(r->lexicon, word.bytes, word.size))};
    return entry->name;
}

void cr_remember_names(cr_reader *r)
{
    r->recent = sty_pool_alloc_zeroed(&r->pool, sizeof(cr_recent) << RECENT_BITS);
}

/* Takes the token, and a blank after it. */
static inline int give(cr_reader *r, int token, size_t size, sty_position *at)
{
    char *start = r->cursor;
    r->cursor += size + (start[size] == ' ');
    cr_place_token(r, (cr_text){start, size}, at);
    return token;
}

static __attribute__((noinline)) int scan_word(CR_YYSTYPE *value, sty_position *at, cr_reader *r)
{
    cr_text word = {r->cursor, word_size(r->cursor)};
    const char *end = word.bytes + word.size, *next = end + (*end == ' ');
    if (word.size == 0 || word.size == WINDOW || (traits_of(*end)->is & EXTENDS_WORD) ||
        (*end & 0x80) || memcmp(next, "::", 2) == 0)
        return cr_scan_by_rules(value, at, r);
    if (traits_of(*word.bytes)->is & DIGIT) {
        if (traits_of(*end)->is & OPERATOR)
            return cr_scan_by_rules(value, at, r);
        value->text = word;
        return give(r, TOKEN_NUMBER, word.size, at);
    }
    value->name = recall(r, word);
    if (value->name->token == TOKEN_EXTENSION)
        return cr_scan_by_rules(value, at, r);
    return give(r, cr_token_of(r, value->name, word), word.size, at);
}

int cr_yylex(CR_YYSTYPE *value, sty_position *at, cr_reader *r)
{
    char *p = r->cursor;
    if (r->first_token)
        return cr_scan_by_rules(value, at, r);
    for (; *p == '\n' || *p == ' '; p++)
        if (*p == '\n') {
            __builtin_prefetch(p + READ_AHEAD);
            r->line++;
            r->line_start = p + 1;
        }
    r->cursor = p;
    if (r->text_end - p <= WINDOW)
        return cr_scan_by_rules(value, at, r);
    const byte_traits *first = traits_of(p[0]);
    if (!(first->is & SIGN))
        return scan_word(value, at, r);
    if ((first->joins & traits_of(p[1])->is) || r->braces + r->brackets >= CR_MAX_NESTING)
        return p[0] == '-' && p[1] == '>' ? give(r, TOKEN_ARROW, 2, at)
                                          : cr_scan_by_rules(value, at, r);
    r->brackets += first->brackets;
    r->braces += first->braces;
    return give(r, p[0], 1, at);
}
