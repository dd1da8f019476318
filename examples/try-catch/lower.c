/* lower-try: turns try and throw into setjmp and calls of runtime.c, which keeps a pointer to the
 * innermost landing. The cleanup puts the outer one back however the block is left: at its end, or
 * by break, continue, goto, or a return whose value may itself throw. */
#include "passes.h"

#include <passes/snippet.h>
#include <suif/c_classes.h>
#include <zot/walk.h>

static const char try_code[] =
    "{"
    "    void *try_enter(jmp_buf), try_leave(void **);"
    "    int try_thrown(void);"
    "    jmp_buf landing;"
    "    void *outer __attribute__((cleanup(try_leave))) = try_enter(landing);"
    "    if (setjmp(landing) == 0) {"
    "        $1"
    "    } else {"
    "        try_leave(&outer);"
    "        $2 = try_thrown();"
    "        $3"
    "    }"
    "}";

static const char throw_code[] = "{ _Noreturn void try_throw(int); try_throw($1); }";

static bool is_within(const zot_object *object, const zot_object *root)
{
    while (object && object != root)
        object = zot_owner(object);
    return object;
}

/* Whether anything outside the try jumps to the label, or takes its address. */
static bool is_wanted_outside(const zot_object *label, const zot_object *try)
{
    ZOT_EACH (user, zot_enclosing(try, &pyg_procedure_class), &pyg_instruction_class)
        if ((suif_is_jump(user) && suif_jump_target(user) == label && !is_within(user, try)) ||
            (suif_is_load_address(user) && suif_load_address_symbol(user) == label))
            return true;
    return false;
}

/* Whether control can cross the edge of the try here, unseen by try_enter or the cleanup. */
static bool is_back_door(const zot_object *code, const zot_object *try)
{
    switch (zot_id(code)) {
    case SUIF_LABEL_LOCATION: return is_wanted_outside(suif_label_location_label(code), try);
    case SUIF_C_CASE: return !is_within(zot_enclosing(code, &suif_c_switch_class), try);
    case SUIF_C_ASM: return suif_c_asm_is_goto(code);
    case SUIF_JUMP_INDIRECT: return true;
    default: return false;
    }
}

/* Replaces the statement by the code, which gets its comments and pragmas. */
static bool rewrite(suif_run *run, zot_object *statement, const char *code,
                    zot_object *const *holes)
{
    if (!suif_insert_before(run, statement, code, holes))
        return false;
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(statement))
        pyg_azot_append_annotes(zot_previous(statement), zot_detach(annote));
    return zot_delete(statement);
}

static bool lower_try(suif_run *run, zot_object *try)
{
    sty_therapist *doc = suif_run_therapist(run);
    STY_NEED(doc, pyg_lookup(try, "setjmp", &pyg_procedure_symbol_class), zot_position(try),
             "a try needs <setjmp.h>");
    ZOT_EACH (code, try, &pyg_szot_class)
        STY_NEED(doc, !is_back_door(code, try), zot_position(code),
                 "a try cannot be entered by a jump, or left by a computed one");
    return eh_protect_locals(run, try) &&
           rewrite(run, try, try_code,
                   SUIF_HOLES(zot_detach(eh_try_body(try)), eh_try_caught(try),
                              zot_detach(eh_try_handler(try))));
}

static bool lower_procedure(suif_run *run, zot_object *procedure)
{
    ZOT_EACH_UPWARD (throw, procedure, &eh_throw_class)
        if (!rewrite(run, throw, throw_code, SUIF_HOLES(zot_detach(eh_throw_value(throw)))))
            return false;
    /* Inner ones first, so that an outer try sees the variables that they assign. */
    ZOT_EACH_UPWARD (try, procedure, &eh_try_class)
        if (!lower_try(run, try))
            return false;
    return true;
}

const suif_pass eh_lowering = {
    .name = "lower-try",
    .help = "Turns try and throw into setjmp and longjmp.",
    .procedure = lower_procedure,
};
