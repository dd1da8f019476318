/* The table of keywords, with those of later standards so that they are refused by name. */
#include "keywords.h"

#include "grammar.h"

/* In alphabetical order. */
static const fs_keyword keywords[] = {
    {.text = "abstract", .number = 2003},
    {.text = "abstract interface", .number = 2003},
    {.text = "accept"},
    {"allocatable", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_ALLOCATABLE},
    {"allocate", TOKEN_ALLOCATE, FS_ACTION, SUIF_F_ACTION_KIND_ALLOCATE},
    {"assign", TOKEN_ASSIGN, FS_ACTION, SUIF_F_ACTION_KIND_ASSIGN},
    {.text = "associate", .number = 2003},
    {.text = "asynchronous", .number = 2003},
    {.text = "automatic"},
    {"backspace", TOKEN_POSITION, FS_ACTION, SUIF_F_ACTION_KIND_BACKSPACE},
    {.text = "bind", .number = 2003},
    {.text = "block", .number = 2008},
    {"block data", TOKEN_BLOCK_DATA, FS_BLOCK_DATA, 0},
    {"byte", TOKEN_TYPE_WORD, FS_TYPE, 0},
    {"call", TOKEN_CALL, FS_CALL, 0},
    {"case", TOKEN_CASE, FS_CASE, 0},
    {"case default", TOKEN_ELSE, FS_CASE, 0},
    {.text = "change team", .number = 2018},
    {"character", TOKEN_TYPE_WORD, FS_TYPE, 0},
    {.text = "class", .number = 2003},
    {"close", TOKEN_OPEN, FS_ACTION, SUIF_F_ACTION_KIND_CLOSE},
    {.text = "codimension", .number = 2008},
    {"common", TOKEN_COMMON, FS_COMMON, 0},
    {"complex", TOKEN_TYPE_WORD, FS_TYPE, 0},
    {"contains", TOKEN_ALONE, FS_CONTAINS, 0},
    {.text = "contiguous", .number = 2008},
    {"continue", TOKEN_CONTINUE, FS_CONTINUE, 0},
    {.text = "critical", .number = 2008},
    {"cycle", TOKEN_LEAVE, FS_CYCLE, 0},
    {"data", TOKEN_DATA, FS_DATA, 0},
    {"deallocate", TOKEN_ALLOCATE, FS_ACTION, SUIF_F_ACTION_KIND_DEALLOCATE},
    {.text = "decode"},
    {"dimension", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_DIMENSION},
    {"do", TOKEN_DO, FS_DO, 0},
    {"double complex", TOKEN_TYPE_WORD, FS_TYPE, 0},
    {"double precision", TOKEN_TYPE_WORD, FS_TYPE, 0},
    {"elemental", TOKEN_PREFIX, FS_ATTRIBUTE, FS_ELEMENTAL},
    {"else", TOKEN_ELSE, FS_ELSE, 0},
    {"else if", TOKEN_ELSE_IF, FS_ELSE, 0},
    {"else where", TOKEN_ELSEWHERE, FS_ELSEWHERE, 0},
    {.text = "encode"},
    {"end", TOKEN_ALONE, FS_END, FS_END},
    {"end block data", TOKEN_END, FS_END, FS_BLOCK_DATA},
    {"end do", TOKEN_END, FS_END, FS_DO},
    {"end file", TOKEN_POSITION, FS_ACTION, SUIF_F_ACTION_KIND_ENDFILE},
    {"end forall", TOKEN_END, FS_END, FS_FORALL},
    {"end function", TOKEN_END, FS_END, FS_FUNCTION},
    {"end if", TOKEN_END, FS_END, FS_IF},
    {"end interface", TOKEN_END, FS_END, FS_INTERFACE},
    {"end module", TOKEN_END, FS_END, FS_MODULE},
    {"end program", TOKEN_END, FS_END, FS_PROGRAM},
    {"end select", TOKEN_END, FS_END, FS_SELECT_CASE},
    {"end subroutine", TOKEN_END, FS_END, FS_SUBROUTINE},
    {"end type", TOKEN_END, FS_END, FS_DERIVED_TYPE},
    {"end where", TOKEN_END, FS_END, FS_WHERE},
    {"entry", TOKEN_ENTRY, FS_ENTRY, 0},
    {.text = "enum", .number = 2003},
    {"equivalence", TOKEN_EQUIVALENCE, FS_EQUIVALENCE, 0},
    {.text = "error stop", .number = 2008},
    {.text = "event post", .number = 2018},
    {.text = "event wait", .number = 2018},
    {"exit", TOKEN_LEAVE, FS_EXIT, 0},
    {.text = "extends", .number = 2003},
    {"external", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_EXTERNAL},
    {.text = "fail image", .number = 2018},
    {.text = "final", .number = 2003},
    {"flush", TOKEN_POSITION, FS_ACTION, SUIF_F_ACTION_KIND_FLUSH},
    {"forall", TOKEN_FORALL, FS_FORALL, 0},
    {.text = "form team", .number = 2018},
    {"format", TOKEN_FORMAT, FS_FORMAT, 0},
    {"function", TOKEN_FUNCTION, FS_FUNCTION, 0},
    {.text = "generic", .number = 2003},
    {"go to", TOKEN_GOTO, FS_GOTO, 0},
    {"if", TOKEN_IF, FS_IF, 0},
    {"implicit", TOKEN_IMPLICIT, FS_IMPLICIT, 0},
    {"implicit none", TOKEN_ALONE, FS_IMPLICIT, 0},
    {.text = "import", .number = 2003},
    {.text = "impure", .number = 2008},
    {"inquire", TOKEN_WRITE, FS_ACTION, SUIF_F_ACTION_KIND_INQUIRE},
    {"integer", TOKEN_TYPE_WORD, FS_TYPE, 0},
    {"intent", TOKEN_INTENT, FS_ATTRIBUTE, 0},
    {"interface", TOKEN_INTERFACE, FS_INTERFACE, 0},
    {"intrinsic", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_INTRINSIC},
    {.text = "lock", .number = 2008},
    {"logical", TOKEN_TYPE_WORD, FS_TYPE, 0},
    {"module", TOKEN_UNIT, FS_MODULE, 0},
    {"module procedure", TOKEN_MODULE_PROCEDURE, FS_MODULE_PROCEDURE, 0},
    {"namelist", TOKEN_NAMELIST, FS_NAMELIST, 0},
    {"nullify", TOKEN_ALLOCATE, FS_ACTION, SUIF_F_ACTION_KIND_NULLIFY},
    {"open", TOKEN_OPEN, FS_ACTION, SUIF_F_ACTION_KIND_OPEN},
    {"optional", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_OPTIONAL},
    {"parameter", TOKEN_PARAMETER, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_PARAMETER},
    {"pause", TOKEN_STOP, FS_ACTION, SUIF_F_ACTION_KIND_PAUSE},
    {"pointer", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_POINTER},
    {"print", TOKEN_PRINT, FS_ACTION, SUIF_F_ACTION_KIND_PRINT},
    {"private", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_PRIVATE},
    {.text = "procedure", .number = 2003},
    {"program", TOKEN_UNIT, FS_PROGRAM, 0},
    {.text = "protected", .number = 2003},
    {"public", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_PUBLIC},
    {"pure", TOKEN_PREFIX, FS_ATTRIBUTE, FS_PURE},
    {"read", TOKEN_READ, FS_ACTION, SUIF_F_ACTION_KIND_READ},
    {"real", TOKEN_TYPE_WORD, FS_TYPE, 0},
    {.text = "record"},
    {"recursive", TOKEN_PREFIX, FS_ATTRIBUTE, FS_RECURSIVE},
    {"return", TOKEN_STOP, FS_ACTION, SUIF_F_ACTION_KIND_RETURN},
    {"rewind", TOKEN_POSITION, FS_ACTION, SUIF_F_ACTION_KIND_REWIND},
    {"save", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_SAVE},
    {"select case", TOKEN_SELECT_CASE, FS_SELECT_CASE, 0},
    {.text = "select rank", .number = 2018},
    {.text = "select type", .number = 2003},
    {"sequence", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_SEQUENCE},
    {.text = "static"},
    {"stop", TOKEN_STOP, FS_ACTION, SUIF_F_ACTION_KIND_STOP},
    {.text = "structure"},
    {.text = "submodule", .number = 2008},
    {"subroutine", TOKEN_SUBROUTINE, FS_SUBROUTINE, 0},
    {.text = "sync all", .number = 2008},
    {.text = "sync images", .number = 2008},
    {.text = "sync memory", .number = 2008},
    {.text = "sync team", .number = 2018},
    {"target", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_TARGET},
    {"type", TOKEN_TYPE, FS_DERIVED_TYPE, 0},
    {.text = "unlock", .number = 2008},
    {"use", TOKEN_USE, FS_USE, 0},
    {.text = "value", .number = 2003},
    {.text = "virtual"},
    {"volatile", TOKEN_ATTRIBUTE, FS_ATTRIBUTE, SUIF_F_DECLARATION_ATTRIBUTES_VOLATILE},
    {.text = "wait", .number = 2003},
    {"where", TOKEN_WHERE, FS_WHERE, 0},
    {"write", TOKEN_WRITE, FS_ACTION, SUIF_F_ACTION_KIND_WRITE},
};

size_t fs_match_words(const char *text, const char *words)
{
    size_t size = 0;
    for (; *words; words++)
        if (text[size] == *words)
            size++;
        else if (*words != ' ')
            return 0;
    return size;
}

const fs_keyword *fs_find_keyword(const char *text, bool is_fixed, size_t *size)
{
    size_t low = 0, high = STY_COUNT(keywords);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (*keywords[middle].text < *text)
            low = middle + 1;
        else
            high = middle;
    }
    const fs_keyword *longest = NULL;
    *size = 0;
    for (; low < STY_COUNT(keywords) && *keywords[low].text == *text; low++) {
        size_t matched = fs_match_words(text, keywords[low].text);
        if (matched > *size &&
            (is_fixed || !(fs_is_letter(text[matched]) || text[matched] == '_'))) {
            *size = matched;
            longest = &keywords[low];
        }
    }
    return longest;
}

void fs_refuse_keyword(fs_parser *p, sty_position at, const fs_keyword *keyword)
{
    char *name = sty_copy_text(keyword->text), *year = sty_format("%u", keyword->number);
    for (char *c = name; *c; c++)
        if (fs_is_letter(*c))
            *c = (char)(*c - 'a' + 'A');
    fs_refuse(p, at, name, keyword->number ? year : NULL);
    sty_free(name);
    sty_free(year);
}
