/* Fortran text as a list of statements, each a small tree. No name is resolved here, since what
 * `a(i)` is depends on declarations that may come later. The reader and patterns start from this.
 */
#ifndef FORTRAN_SYNTAX_H
#define FORTRAN_SYNTAX_H

#include <passes/pass.h>
#include <sty/pool.h>

/* The comments give a node's parts. `x*` is a list and `x?` may be NULL. Where a hole stands for
 * the `text` of an entity or a range, that is NULL, `number` is the hole's and `d` is the hole. */
typedef enum fs_kind {
    /* Expressions */
    FS_NAME,        /* text; also a generic's `operator(+)`, `operator(==)` or `assignment(=)` */
    FS_HOLE,        /* `$number`, or `$text` in a pattern; number 1 with `$text...` */
    FS_INTEGER,     /* text: the digits; a?: the kind, an integer or a name */
    FS_REAL,        /* text: as written, less its kind; a?: the kind */
    FS_BOZ,         /* text: as `z'ff'`, with the letter first */
    FS_LOGICAL,     /* number; a?: the kind */
    FS_STRING,      /* text: the value; number: a suif_f_string_form_kind; a?: the kind */
    FS_COMPLEX,     /* a, b */
    FS_OPERATION,   /* number: a suif_f_operation_operator_kind; a; b? */
    FS_DEFINED,     /* text: as `operator(.over.)`; a; b? */
    FS_PARENTHESES, /* a */
    FS_APPLY,       /* a(b*) */
    FS_SELECT,      /* a%text */
    FS_TRIPLET,     /* a? : b? : c? */
    FS_KEYWORD,     /* text = a */
    FS_STAR,        /* `*` as a bound, length, unit, format or dummy argument */
    FS_LABEL,       /* number; `*10` and `&10` among arguments too */
    FS_VALUES,      /* (/ a* /); number is 1 for brackets */
    FS_IMPLIED_DO,  /* (a*, b), where b is a range */
    FS_RANGE,       /* text = a, b, c?; in a FORALL too */
    FS_REPEAT,      /* a * b, in DATA */

    /* Parts of statements */
    FS_TYPE, /* text: integer, real, complex, logical, character, doubleprecision, doublecomplex,
                byte or type; a?: the kind, or the derived type's name; b?: the length, or for a
                number what follows `*`; number is 1 if a star was written */
    FS_ATTRIBUTE, /* number: a suif_f_declaration_attributes_kind; a*: dimensions */
    FS_ENTITY,    /* text(a*) * b? = c?, or with `/d* /`. A dimension is an expression, a star or a
                     triplet. In a snippet, a hole's text is NULL and its number is the hole's. */
    FS_SET,       /* text?, a*, b*: see the statements */
    FS_RENAME,    /* text => a, a name */
    FS_EDIT,      /* edit; a*: the items of a group */

    /* Units */
    FS_PROGRAM,    /* text */
    FS_MODULE,     /* text */
    FS_BLOCK_DATA, /* text? */
    FS_SUBROUTINE, /* text(a*); number: FS_RECURSIVE and the like */
    FS_FUNCTION,   /* likewise; b?: the type; c?: the result's name */
    FS_ENTRY,      /* text(a*); c?: the result's name */
    FS_CONTAINS,
    FS_END, /* number: the kind of the statement that it closes, or FS_END if it does not say;
               text?: the name. That kind is FS_IF, FS_DO, FS_SELECT_CASE, FS_WHERE or FS_FORALL for
               those. */

    /* Specifications */
    FS_USE,              /* text; a*: names and renames; number is 1 with ONLY */
    FS_IMPLICIT,         /* a*: sets whose text is all the letters and whose a is the type */
    FS_DECLARATION,      /* a?: the type; b*: attributes; c*: entities; number is 1 with `::`. An
                            attribute's      own statement, PARAMETER too, has no type. A block in SAVE
                            is      named `/name/`. */
    FS_COMMON,           /* a*: sets, whose text is `/name/` or `//`, of entities */
    FS_EQUIVALENCE,      /* a*: sets of expressions */
    FS_DATA,             /* a*: sets of targets a* and values b* */
    FS_NAMELIST,         /* a*: named sets of names */
    FS_DERIVED_TYPE,     /* text; b*: attributes */
    FS_INTERFACE,        /* text?: as a name's */
    FS_MODULE_PROCEDURE, /* a*: names */
    FS_FORMAT,           /* a*: edits */

    /* Executable statements. The `text` of those of a construct is its name, or NULL. */
    FS_ASSIGNMENT,         /* a = b; a statement function too */
    FS_POINTER_ASSIGNMENT, /* a => b */
    FS_CALL,               /* a(b*), where a is a name or a hole */
    FS_IF,                 /* a; b?: the statement of a logical IF */
    FS_ELSE,               /* a?: the condition of ELSE IF */
    FS_DO, /* number: the terminal label, or 0; a?: a range; b?: WHILE's condition */
    FS_EXIT,
    FS_CYCLE,
    FS_CONTINUE,
    FS_SELECT_CASE, /* a */
    FS_CASE,        /* a*: values and triplets; none for DEFAULT */
    FS_WHERE,       /* a; b?: its one statement */
    FS_ELSEWHERE,   /* a? */
    FS_FORALL,      /* a*: ranges; b?: its one statement; c?: the mask */
    FS_GOTO,        /* a: a label */
    FS_BRANCH,      /* number: a suif_f_branch_kind_kind; a: the value; b*: labels */
    FS_ACTION,      /* number: a suif_f_action_kind_kind; a*: specifiers, with keywords or without,
                       where a format's label is an integer; b*: items, which for ASSIGN are a label and
                       a name; `is_short`. STAT= is among the specifiers. A plain RETURN has no items. */
    FS_HOLE_STATEMENT, /* a: a hole that stands alone */
    FS_DIRECTIVE /* text: the sentinel's word in lower case, such as `omp`, `hpf` or `nestor`, or
                    `$`; then a blank and the rest, with its continuations joined */
} fs_kind;

enum { FS_RECURSIVE = 1, FS_PURE = 2, FS_ELEMENTAL = 4 };

/* As the fields of a `fortran_edit`. */
typedef struct fs_edit {
    const char *letters, *text;
    bool has_count;
    int32_t count, width, digits, exponent;
} fs_edit;

typedef struct fs_comment {
    const char *text; /* interned, less its mark; NULL for a blank line */
    bool is_beside;   /* it ends a line of the statement, or stands among its lines */
    struct fs_comment *next;
} fs_comment;

typedef struct fs_node {
    fs_kind kind;
    uint32_t number;
    sty_position at;
    const char *text;     /* interned; a name is in lower case */
    const char *spelling; /* a name as written, if that mixes the cases */
    struct fs_node *a, *b, *c, *d;
    struct fs_node *next;
    const fs_edit *edit;
    /* Of a statement: */
    uint32_t label; /* 0 for none */
    bool is_short;
    const fs_comment *comments; /* those before it and beside it */
} fs_node;

typedef struct fs_source {
    fs_node *statements; /* with those of INCLUDE lines in their place */
    const fs_comment *last_comments;
    bool is_fixed_form, is_upper_case;
    STY_VECTOR(const char *) paths; /* of the user's files that were read; the caller releases it */
} fs_source;

/* Reads a file, or "-", in the form that its name and the options of the Fortran reader's run give,
 * through the preprocessor if its extension is in upper case. The nodes are in `pool`. False after
 * a report. */
bool fs_read_file(suif_run *run, const char *path, sty_pool *pool, fs_source *source);

typedef enum fs_goal { FS_STATEMENTS, FS_EXPRESSION, FS_TYPE_SPECIFIER } fs_goal;

/* Reads free-form text that may have holes. Positions count within the text, and have the file of
 * `origin`. False after a report. */
bool fs_read_text(zot_context *context, const char *text, sty_position origin, fs_goal goal,
                  sty_pool *pool, fs_node **result);

#endif
