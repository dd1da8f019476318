/* Prints expressions for people, in C's notation. */
#include "algebra.h"

#include <inttypes.h>

static void print_atom(sty_ion *out, const suif_atom *atom, bool is_alone);

static void print_term(sty_ion *out, const suif_monomial *term)
{
    uint64_t size = (uint64_t)term->coefficient;
    if (term->coefficient < 0)
        size = 0 - size;
    if (size != 1 || term->degree == 0)
        sty_print(out, "%" PRIu64, size);
    for (uint32_t i = 0; i < term->degree; i++) {
        if (i > 0 || size != 1)
            sty_put_char(out, '*');
        print_atom(out, term->factors[i], false);
    }
}

/* The terms of one sign without their signs, or 0 if there is none. */
static void print_side(sty_ion *out, const suif_sym *sym, bool is_negative)
{
    bool is_empty = true;
    for (uint32_t i = 0; i < sym->term_count; i++)
        if ((sym->terms[i].coefficient < 0) == is_negative) {
            sty_put(out, is_empty ? "" : " + ");
            print_term(out, &sym->terms[i]);
            is_empty = false;
        }
    if (is_empty)
        sty_put_char(out, '0');
}

static void print_comparison(sty_ion *out, const suif_atom *atom)
{
    const suif_sym *sym = atom->operands[0];
    bool is_turned = sym->terms[0].coefficient < 0;
    print_side(out, sym, is_turned);
    sty_put(out, atom->kind == SUIF_ATOM_ZERO ? " == " : is_turned ? " <= " : " >= ");
    print_side(out, sym, !is_turned);
}

static void print_operand(sty_ion *out, const suif_sym *sym)
{
    const suif_atom *atom = suif_sym_atom(sym);
    if (atom) {
        print_atom(out, atom, false);
        return;
    }
    bool is_simple = suif_sym_is_integer(sym, NULL);
    sty_put(out, is_simple ? "" : "(");
    suif_print_sym(sym, out);
    sty_put(out, is_simple ? "" : ")");
}

static void print_call(sty_ion *out, const char *name, const suif_atom *atom)
{
    sty_put(out, name ? name : "?");
    for (uint32_t i = 0; i < atom->operand_count; i++) {
        sty_put(out, i ? ", " : "(");
        suif_print_sym(atom->operands[i], out);
    }
    sty_put(out, atom->operand_count ? ")" : "");
}

static void print_atom(sty_ion *out, const suif_atom *atom, bool is_alone)
{
    static const struct {
        const char *function, *infix;
    } spellings[] = {
        [SUIF_ATOM_QUOTIENT] = {.infix = " / "},      [SUIF_ATOM_REMAINDER] = {.infix = " % "},
        [SUIF_ATOM_FLOOR] = {.function = "floordiv"}, [SUIF_ATOM_MINIMUM] = {.function = "min"},
        [SUIF_ATOM_MAXIMUM] = {.function = "max"},    [SUIF_ATOM_AND] = {.infix = " && "},
        [SUIF_ATOM_OR] = {.infix = " || "},
    };
    if (atom->unknown || spellings[atom->kind].function) {
        print_call(out, atom->unknown ? atom->unknown->text : spellings[atom->kind].function, atom);
        return;
    }
    sty_put(out, is_alone ? "" : "(");
    if (spellings[atom->kind].infix) {
        print_operand(out, atom->operands[0]);
        sty_put(out, spellings[atom->kind].infix);
        print_operand(out, atom->operands[1]);
    } else {
        print_comparison(out, atom);
    }
    sty_put(out, is_alone ? "" : ")");
}

/* Starts with a term that is added, if there is one: `n - i`, not `-i + n`. */
static void print_sum(sty_ion *out, const suif_sym *sym)
{
    uint32_t first = 0;
    while (first < sym->term_count && sym->terms[first].coefficient < 0)
        first++;
    if (first == sym->term_count) {
        first = 0;
        sty_put_char(out, '-');
    }
    print_term(out, &sym->terms[first]);
    for (uint32_t i = 0; i < sym->term_count; i++)
        if (i != first) {
            sty_put(out, sym->terms[i].coefficient < 0 ? " - " : " + ");
            print_term(out, &sym->terms[i]);
        }
}

void suif_print_sym(const suif_sym *sym, sty_ion *out)
{
    if (!sym || sym->term_count == 0) {
        sty_put_char(out, sym ? '0' : '?');
    } else if (suif_sym_atom(sym)) {
        print_atom(out, suif_sym_atom(sym), true);
    } else if (sym->denominator == 1) {
        print_sum(out, sym);
    } else {
        sty_put_char(out, '(');
        print_sum(out, sym);
        sty_print(out, ") / %" PRId64, sym->denominator);
    }
}
