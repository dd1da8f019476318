/* From the spelling of a word to its token. A spelling is looked up among the keywords only the
 * first time that it is seen. */
#include "includes.h"
#include "tokens.h"

#include <stdlib.h>

typedef enum availability { ALWAYS, UNLESS_DECLARED, IN_GNU, IN_C99, IN_GNU_OR_C99 } availability;

typedef struct keyword {
    const char *spelling;
    uint16_t token;
    uint8_t meaning, availability;
} keyword;

/* In the order of strcmp. */
static const keyword keywords[] = {
    {"_Alignas", TOKEN_ALIGNAS, 0, ALWAYS},
    {"_Alignof", TOKEN_QUERY, CR_ALIGNOF, ALWAYS},
    {"_Atomic", TOKEN_ATOMIC, SUIF_ATOMIC, ALWAYS},
    {"_Bool", TOKEN_TYPE_WORD, CR_BOOL, ALWAYS},
    {"_Complex", TOKEN_TYPE_WORD, CR_COMPLEX, ALWAYS},
    {"_Decimal128", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"_Decimal32", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"_Decimal64", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"_Float128", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"_Float16", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"_Float32", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"_Float32x", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"_Float64", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"_Float64x", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"_Generic", TOKEN_GENERIC, 0, ALWAYS},
    {"_Nonnull", TOKEN_EXTENSION, 0, UNLESS_DECLARED},
    {"_Noreturn", TOKEN_STORAGE, CR_NORETURN, ALWAYS},
    {"_Null_unspecified", TOKEN_EXTENSION, 0, UNLESS_DECLARED},
    {"_Nullable", TOKEN_EXTENSION, 0, UNLESS_DECLARED},
    {"_Static_assert", TOKEN_STATIC_ASSERT, 0, ALWAYS},
    {"_Thread_local", TOKEN_STORAGE, CR_THREAD_LOCAL, ALWAYS},
    {"__FUNCTION__", TOKEN_FUNCTION_NAME, 0, ALWAYS},
    {"__PRETTY_FUNCTION__", TOKEN_FUNCTION_NAME, 0, ALWAYS},
    {"__alignof", TOKEN_QUERY, CR_GNU_ALIGNOF, ALWAYS},
    {"__alignof__", TOKEN_QUERY, CR_GNU_ALIGNOF, ALWAYS},
    {"__asm", TOKEN_ASM, 0, ALWAYS},
    {"__asm__", TOKEN_ASM, 0, ALWAYS},
    {"__attribute", TOKEN_ATTRIBUTE, 0, ALWAYS},
    {"__attribute__", TOKEN_ATTRIBUTE, 0, ALWAYS},
    {"__auto_type", TOKEN_TYPE_WORD, CR_AUTO_TYPE, ALWAYS},
    {"__bf16", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"__builtin_has_attribute", TOKEN_HAS_ATTRIBUTE, 0, ALWAYS},
    {"__builtin_offsetof", TOKEN_OFFSETOF, 0, ALWAYS},
    {"__complex", TOKEN_TYPE_WORD, CR_COMPLEX, ALWAYS},
    {"__complex__", TOKEN_TYPE_WORD, CR_COMPLEX, ALWAYS},
    {"__const", TOKEN_QUALIFIER, SUIF_CONST, ALWAYS},
    {"__const__", TOKEN_QUALIFIER, SUIF_CONST, ALWAYS},
    {"__extension__", TOKEN_EXTENSION, 0, ALWAYS},
    {"__float128", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"__float80", TOKEN_TYPE_WORD, CR_EXTENDED_FLOAT, UNLESS_DECLARED},
    {"__func__", TOKEN_FUNCTION_NAME, 0, ALWAYS},
    {"__imag", TOKEN_IMAG, 0, ALWAYS},
    {"__imag__", TOKEN_IMAG, 0, ALWAYS},
    {"__inline", TOKEN_STORAGE, CR_INLINE, ALWAYS},
    {"__inline__", TOKEN_STORAGE, CR_INLINE, ALWAYS},
    {"__int128", TOKEN_TYPE_WORD, CR_INT128, ALWAYS},
    {"__int128__", TOKEN_TYPE_WORD, CR_INT128, ALWAYS},
    {"__label__", TOKEN_LABEL, 0, ALWAYS},
    {"__real", TOKEN_REAL, 0, ALWAYS},
    {"__real__", TOKEN_REAL, 0, ALWAYS},
    {"__restrict", TOKEN_QUALIFIER, SUIF_RESTRICT, ALWAYS},
    {"__restrict__", TOKEN_QUALIFIER, SUIF_RESTRICT, ALWAYS},
    {"__seg_fs", TOKEN_CR_YYerror, 0, UNLESS_DECLARED},
    {"__seg_gs", TOKEN_CR_YYerror, 0, UNLESS_DECLARED},
    {"__signed", TOKEN_TYPE_WORD, CR_SIGNED, ALWAYS},
    {"__signed__", TOKEN_TYPE_WORD, CR_SIGNED, ALWAYS},
    {"__thread", TOKEN_STORAGE, CR_THREAD_LOCAL, ALWAYS},
    {"__typeof", TOKEN_TYPEOF, 0, ALWAYS},
    {"__typeof__", TOKEN_TYPEOF, 0, ALWAYS},
    {"__volatile", TOKEN_QUALIFIER, SUIF_VOLATILE, ALWAYS},
    {"__volatile__", TOKEN_QUALIFIER, SUIF_VOLATILE, ALWAYS},
    {"asm", TOKEN_ASM, 0, IN_GNU},
    {"auto", TOKEN_STORAGE, SUIF_C_DECLARATION_STORAGE_AUTO, ALWAYS},
    {"break", TOKEN_BREAK, 0, ALWAYS},
    {"case", TOKEN_CASE, 0, ALWAYS},
    {"char", TOKEN_TYPE_WORD, CR_CHAR, ALWAYS},
    {"const", TOKEN_QUALIFIER, SUIF_CONST, ALWAYS},
    {"continue", TOKEN_CONTINUE, 0, ALWAYS},
    {"default", TOKEN_DEFAULT, 0, ALWAYS},
    {"do", TOKEN_DO, 0, ALWAYS},
    {"double", TOKEN_TYPE_WORD, CR_DOUBLE, ALWAYS},
    {"else", TOKEN_ELSE, 0, ALWAYS},
    {"enum", TOKEN_ENUM, CR_ENUM, ALWAYS},
    {"extern", TOKEN_STORAGE, SUIF_C_DECLARATION_STORAGE_EXTERN, ALWAYS},
    {"float", TOKEN_TYPE_WORD, CR_FLOAT, ALWAYS},
    {"for", TOKEN_FOR, 0, ALWAYS},
    {"goto", TOKEN_GOTO, 0, ALWAYS},
    {"if", TOKEN_IF, 0, ALWAYS},
    {"inline", TOKEN_STORAGE, CR_INLINE, IN_GNU_OR_C99},
    {"int", TOKEN_TYPE_WORD, CR_INT, ALWAYS},
    {"long", TOKEN_TYPE_WORD, CR_LONG, ALWAYS},
    {"register", TOKEN_STORAGE, SUIF_C_DECLARATION_STORAGE_REGISTER, ALWAYS},
    {"restrict", TOKEN_QUALIFIER, SUIF_RESTRICT, IN_C99},
    {"return", TOKEN_RETURN, 0, ALWAYS},
    {"short", TOKEN_TYPE_WORD, CR_SHORT, ALWAYS},
    {"signed", TOKEN_TYPE_WORD, CR_SIGNED, ALWAYS},
    {"sizeof", TOKEN_QUERY, CR_SIZEOF, ALWAYS},
    {"static", TOKEN_STATIC, SUIF_C_DECLARATION_STORAGE_STATIC, ALWAYS},
    {"struct", TOKEN_GROUP, CR_STRUCT, ALWAYS},
    {"switch", TOKEN_SWITCH, 0, ALWAYS},
    {"typedef", TOKEN_STORAGE, SUIF_C_DECLARATION_STORAGE_TYPEDEF, ALWAYS},
    {"typeof", TOKEN_TYPEOF, 0, IN_GNU},
    {"union", TOKEN_GROUP, CR_UNION, ALWAYS},
    {"unsigned", TOKEN_TYPE_WORD, CR_UNSIGNED, ALWAYS},
    {"void", TOKEN_TYPE_WORD, CR_VOID, ALWAYS},
    {"volatile", TOKEN_QUALIFIER, SUIF_VOLATILE, ALWAYS},
    {"while", TOKEN_WHILE, 0, ALWAYS},
};

static int compare_keyword(const void *spelling, const void *entry)
{
    return strcmp(spelling, ((const keyword *)entry)->spelling);
}

static bool is_available(const cr_reader *r, availability when)
{
    switch (when) {
    case IN_GNU: return r->has_gnu_keywords;
    case IN_C99: return r->has_c99_keywords;
    case IN_GNU_OR_C99: return r->has_gnu_keywords || r->has_c99_keywords;
    default: return true;
    }
}

static cr_name *new_name(cr_reader *r, const char *text)
{
    cr_name *name = sty_pool_alloc_zeroed(&r->pool, sizeof *name);
    name->text = text;
    const keyword *found =
        bsearch(text, keywords, STY_COUNT(keywords), sizeof *keywords, compare_keyword);
    bool is_keyword = found && is_available(r, found->availability);
    if (r->snippet && !(is_keyword && found->availability == ALWAYS))
        cr_import_name(r, name);
    if (name->ordinary)
        return name;
    if (is_keyword) {
        name->token = found->token;
        name->meaning = found->meaning;
    } else if (text[0] == '_' && text[1] == '_') {
        cr_declare_builtin_type(r, name);
    }
    return name;
}

static cr_name **slot_by_serial(cr_reader *r, size_t serial)
{
    if (serial >= r->names.count) {
        size_t extra = serial + 1024 - r->names.count;
        STY_RESERVE(&r->names, extra);
        memset((void *)(r->names.items + r->names.count), 0, extra * sizeof(cr_name *));
        r->names.count += extra;
    }
    return &r->names.items[serial];
}

cr_name *cr_name_of(cr_reader *r, const char *interned)
{
    cr_name **slot =
        r->snippet ? cr_snippet_name(r, interned) : slot_by_serial(r, sty_serial(interned));
    if (!*slot)
        *slot = new_name(r, interned);
    return *slot;
}

int cr_classify(const cr_name *name)
{
    return name->ordinary && name->ordinary->is_type ? TOKEN_TYPEDEF_NAME : TOKEN_IDENTIFIER;
}

/* Where `_Float32` is no keyword, as in clang, glibc says `typedef float _Float32;`. So a keyword
 * of that family is a plain name from the moment that it follows a floating type. */
static bool is_demoted(cr_reader *r, cr_name *word, cr_text text)
{
    if (word->meaning == CR_EXTENDED_FLOAT && r->real_end && text.bytes == r->real_end + 1) {
        word->token = 0;
        return true;
    }
    if (word->meaning >= CR_FLOAT && word->meaning <= CR_EXTENDED_FLOAT)
        r->real_end = text.bytes + text.size;
    return false;
}

static sty_position position_of(const cr_reader *r, cr_text text)
{
    return (sty_position){r->path, r->line, (uint32_t)(text.bytes - r->line_start) + 1};
}

int cr_token_of(cr_reader *r, cr_name *word, cr_text text)
{
    if (r->is_system && r->includes)
        cr_note_header_word(r, word);
    if (r->wants_word) {
        r->wants_word = false;
        return TOKEN_WORD;
    }
    if (!word->token || (word->token == TOKEN_TYPE_WORD && is_demoted(r, word, text)))
        return cr_classify(word);
    if (word->token == TOKEN_CR_YYerror)
        cr_error(r, position_of(r, text), "the address space '%s' is not supported", word->text);
    return word->token;
}

int cr_word(cr_reader *r, cr_text text, cr_name **name)
{
    *name = cr_name_of(r, sty_intern_bytes(r->lexicon, text.bytes, text.size));
    return cr_token_of(r, *name, text);
}

static void put_utf8(sty_ion *out, unsigned long code)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    sty_put_char(out, (char)(leads[more] | code >> (6 * more)));
    while (more-- > 0)
        sty_put_char(out, (char)(0x80 | ((code >> (6 * more)) & 0x3f)));
}

int cr_escaped_word(cr_reader *r, cr_text text, cr_name **name)
{
    sty_ion plain = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (text.bytes[i] != '\\') {
            sty_put_char(&plain, text.bytes[i]);
            continue;
        }
        char digits[9] = {0};
        size_t count = text.bytes[i + 1] == 'u' ? 4 : 8;
        unsigned long code = strtoul(memcpy(digits, text.bytes + i + 2, count), NULL, 16);
        if ((code < 0xa0 && code != '$') || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
            cr_error(r, position_of(r, text),
                     "the character U+%04lX cannot be written so in a name", code);
            code = '_';
        }
        put_utf8(&plain, code);
        i += count + 1;
    }
    int token = cr_word(r, (cr_text){plain.bytes, plain.size}, name);
    sty_ion_release(&plain);
    return token;
}
