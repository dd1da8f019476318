/* A jump may not enter the scope of a variably modified name, nor a statement expression. Such
 * regions nest, so a jump is sound if the region of its label is its own or lies around that. */
#include "statements.h"

struct cr_region {
    const cr_name *name; /* NULL for a statement expression */
    const cr_region *outer;
    unsigned depth;
};

struct cr_jump {
    const cr_binding *label;
    const cr_region *from;
    sty_position at;
    cr_jump *next;
};

void cr_enter_region(cr_reader *r, const cr_name *name)
{
    const cr_region *outer = r->scope->region;
    cr_region *region = CR_NEW(r, cr_region);
    *region = (cr_region){name, outer, outer ? outer->depth + 1 : 0};
    r->scope->region = region;
}

bool cr_check_jump(cr_reader *r, const cr_region *from, const cr_region *to, sty_position at)
{
    while (from && to && from->depth > to->depth)
        from = from->outer;
    if (!to || from == to)
        return true;
    if (!to->name)
        return cr_error(r, at, "this jumps into a statement expression");
    return cr_error(r, at, "this jumps into the scope of '%s', whose type has a variable size",
                    to->name->text);
}

void cr_note_jump(cr_reader *r, const cr_binding *label, sty_position at)
{
    cr_function *function = r->scope->function;
    cr_jump *jump = CR_NEW(r, cr_jump);
    *jump = (cr_jump){label, r->scope->region, at, function->jumps};
    function->jumps = jump;
}

void cr_check_jumps(cr_reader *r, const cr_function *function)
{
    for (const cr_jump *jump = function->jumps; jump; jump = jump->next)
        cr_check_jump(r, jump->from, jump->label->region, jump->at);
}
