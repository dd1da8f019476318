/* Makes a program check what its model claims. In each counted loop, a variable that is read and
 * an element that is touched go through `long claim(long found, long claimed, long facts)`. */
#include <passes/model.h>
#include <passes/plugin.h>
#include <suif/build.h>
#include <suif/c_classes.h>
#include <zot/walk.h>

typedef struct claim {
    zot_object *code, *claimed, *facts;
} claim;
typedef STY_VECTOR(claim) claims;

static zot_object *express_address(const suif_part *part)
{
    zot_object *offset = suif_express(part->loop, suif_bytes_of(part).least, true);
    zot_object *base = part->reference.pointer
                           ? suif_express(part->loop, part->reference.pointer, true)
                           : suif_express_base(part->loop, &part->reference);
    if (base && offset)
        return suif_make_binary(zot_root(part->code), &suif_add_class, base, offset);
    zot_discard(base);
    zot_discard(offset);
    return NULL;
}

static zot_object *express_claim(const suif_part *part)
{
    const zot_object *owner = zot_owner(part->code);
    if (suif_c_is_subscript(part->code))
        return part->reference.is_exact ? express_address(part) : NULL;
    bool is_value = suif_is_binary(owner) || suif_is_convert(owner) || suif_c_is_subscript(owner);
    return suif_is_load_variable(part->code) && is_value
               ? suif_express(part->loop, suif_sym_of_instruction(part->model, part->code), true)
               : NULL;
}

static zot_object *express_facts(const suif_part *part)
{
    zot_object *file_set = zot_root(part->code);
    zot_object *all = suif_make_integer(suif_c_type(file_set, SUIF_TYPE_LONG), 1);
    for (const suif_facts *facts = part->facts; facts; facts = facts->rest) {
        zot_object *truth = suif_express(part->loop, facts->truth, true);
        if (truth)
            all = suif_make_binary(file_set, &suif_bitwise_and_class, all, truth);
    }
    return all;
}

static void gather(const suif_model *model, claims *into)
{
    for (uint32_t i = 0; i < model->part_count; i++) {
        const suif_part *part = model->parts[i];
        if (part->kind != SUIF_PART_REFERENCE || part->parent->kind == SUIF_PART_CALL ||
            !part->loop || part->loop->as_loop.why_uncounted)
            continue;
        zot_object *claimed = express_claim(part);
        if (claimed)
            STY_PUSH(into, (claim){part->code, claimed, express_facts(part)});
    }
}

static void plant(zot_object *file_set, zot_object *checker, const claim *each)
{
    zot_context *context = zot_context_of(file_set);
    zot_object *type = pyg_instruction_type(each->code), *found = each->code;
    zot_object *stand_in = suif_make_integer(suif_c_type(file_set, SUIF_TYPE_INT), 0);
    zot_replace(found, stand_in);
    bool is_element = suif_c_is_subscript(found);
    zot_object *passed = is_element ? suif_pointer_to(file_set, type) : type;
    if (is_element)
        found = suif_c_new_address_of(context, passed, found);
    zot_object *arguments[] = {suif_make_convert(suif_c_type(file_set, SUIF_TYPE_LONG), found),
                               each->claimed, each->facts};
    zot_object *result = suif_make_convert(passed, suif_make_call(file_set, checker, arguments, 3));
    zot_replace(stand_in, is_element ? suif_new_load(context, type, result) : result);
    zot_discard(stand_in);
}

static bool check_claims(suif_run *run, zot_object *file_set)
{
    claims all = {0};
    suif_study *study = suif_study_new(run);
    ZOT_EACH (procedure, file_set, &pyg_procedure_class)
        if (!pyg_definition_is_system(procedure))
            gather(suif_model_of(study, procedure), &all);
    suif_study_free(study);
    zot_object *wide = suif_c_type(file_set, SUIF_TYPE_LONG);
    zot_object *type =
        suif_procedure_of(file_set, wide, (zot_object *[]){wide, wide, wide}, 3, false);
    zot_object *checker = suif_add_declaration(file_set, "claim", type);
    for (size_t i = 0; i < all.count; i++)
        plant(file_set, checker, &all.items[i]);
    STY_RELEASE(&all);
    return true;
}

static const suif_pass pass = {.name = "check-claims",
                               .help = "Makes a program check what its model claims.",
                               .program = check_claims};

static bool register_all(suif_session *session)
{
    return suif_add_pass(session, &pass);
}

SUIF_PLUGIN(register_all)
