/* A model as text, and the back end that writes those of a program. */
#include <passes/builtin.h>
#include <passes/model.h>
#include <passes/pass.h>
#include <zot/walk.h>

static void print_sym(sty_ion *out, const char *before, const suif_sym *sym)
{
    sty_put(out, before);
    suif_print_sym(sym, out);
}

static void print_reference(sty_ion *out, const suif_part *part)
{
    const suif_reference *reference = &part->reference;
    const suif_sym *one = suif_sym_integer(part->model->algebra, 1);
    sty_put(out, reference->is_write ? "write " : "read ");
    if (reference->variable) {
        sty_put(out, pyg_sto_name(reference->variable));
    } else if (reference->pointer) {
        print_sym(out, "(", reference->pointer);
        sty_put(out, ")");
    } else {
        suif_print_places(part->model->points_to, reference->places, out);
    }
    for (uint32_t i = 0; i < reference->dimension_count; i++) {
        const suif_dimension *dimension = &reference->dimensions[i];
        print_sym(out, "[", dimension->index);
        if (dimension->count != one)
            print_sym(out, " for ", dimension->count);
        print_sym(out, " by ", dimension->stride);
        sty_put(out, "]");
    }
    if (reference->access == SUIF_NONE && reference->size)
        print_sym(out, ", size ", reference->size);
    sty_put(out, reference->is_exact ? "" : ", inexact");
    sty_put(out, reference->is_volatile ? ", volatile" : "");
}

static void print_loop(sty_ion *out, const suif_part *part)
{
    const suif_loop *loop = &part->as_loop;
    sty_print(out, "loop at line %u", (unsigned)zot_position(part->code).line);
    if (loop->why_uncounted) {
        sty_print(out, ", uncounted: %s", loop->why_uncounted);
        return;
    }
    print_sym(out, ", ", loop->counter);
    print_sym(out, " from ", loop->first);
    print_sym(out, " to ", loop->last);
    if (loop->index != loop->counter) {
        sty_print(out, ", %s", pyg_sto_name(loop->header.index));
        print_sym(out, " is ", loop->index);
    }
    for (uint32_t i = 0; i < loop->induction_count; i++) {
        sty_print(out, ", %s", pyg_sto_name(loop->inductions[i].variable));
        print_sym(out, " gains ", loop->inductions[i].gain);
    }
    sty_put(out, loop->early_exit ? ", may be left early" : "");
}

static void print_heading(sty_ion *out, const suif_part *part)
{
    switch (part->kind) {
    case SUIF_PART_BLOCK:
        if (part->condition)
            print_sym(out, "when ", part->condition);
        else
            sty_put(out, "block");
        break;
    case SUIF_PART_STATEMENT:
        sty_print(out, "line %u", (unsigned)zot_position(part->code).line);
        break;
    case SUIF_PART_BRANCH: sty_put(out, "branch"); break;
    case SUIF_PART_LOOP: print_loop(out, part); break;
    case SUIF_PART_REFERENCE: print_reference(out, part); break;
    case SUIF_PART_CALL: sty_put(out, "call"); break;
    case SUIF_PART_JUMP:
        if (part->target->kind == SUIF_PART_LABEL)
            sty_print(out, "jump to %u", (unsigned)part->target->number);
        else
            sty_put(out, part->target->kind == SUIF_PART_LOOP ? "leave the loop" : "return");
        break;
    case SUIF_PART_LABEL: sty_print(out, "label %u", (unsigned)part->number); break;
    case SUIF_PART_OPAQUE: sty_put(out, "opaque"); break;
    }
}

static void print_parts(sty_ion *out, const suif_part *parent, size_t depth)
{
    for (const suif_part *part = parent->first; part; part = part->next) {
        sty_put_spaces(out, 2 * depth);
        print_heading(out, part);
        sty_put(out, part->may_be_skipped ? " (may be skipped)\n" : "\n");
        print_parts(out, part, depth + 1);
    }
}

void suif_print_model(const suif_model *model, sty_ion *out)
{
    sty_print(out, "procedure %s\n", pyg_sto_name(pyg_definition_symbol(model->procedure)));
    print_parts(out, model->parts[0], 1);
}

static bool write_models(suif_run *run, zot_object *file_set, sty_ion *out)
{
    suif_study *study = suif_study_new(run);
    ZOT_EACH (procedure, file_set, &pyg_procedure_class)
        if (!pyg_definition_is_system(procedure))
            suif_print_model(suif_model_of(study, procedure), out);
    suif_study_free(study);
    return true;
}

static const suif_pass write_model = {.name = "write-model",
                                      .help =
                                          "Shows each procedure as the analyses of loops see it.",
                                      .kind = SUIF_BACK_END,
                                      .format = "model",
                                      .write = write_models};

bool suif_register_model(suif_session *session)
{
    return suif_add_pass(session, &write_model);
}
