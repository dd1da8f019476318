/* Gathering the constraints of a whole file set. */
#include "builder.h"

#include <analysis/fortran.h>
#include <suif/openmp_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

/* Storage that the program does not define, or that a header of the system declares, is the
 * library's too. */
static bool is_shared_with_outside(const zot_object *symbol)
{
    if (suif_f_is_common(symbol))
        return false;
    if (pyg_is_variable(symbol) && analysis_f_is_imported(symbol))
        return true;
    return pyg_is_variable(symbol) && pyg_is_global_table(zot_owner(symbol)) &&
           (!pyg_variable_definition(symbol) ||
            (pyg_is_external(symbol) && pyg_sto_origin(symbol) == PYG_STO_ORIGIN_SYSTEM));
}

uint32_t pt_static_object(pt_program *program, const zot_object *symbol)
{
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&program->statics, symbol, &is_new);
    if (is_new) {
        entry->number = program->objects.count;
        pt_object object = {.kind = pyg_is_procedure_symbol(symbol) ? PT_CODE : PT_STATIC,
                            .source = symbol,
                            .is_exposed = is_shared_with_outside(symbol),
                            .is_per_thread =
                                pyg_is_variable(symbol) && pyg_variable_is_thread_local(symbol)};
        STY_PUSH(&program->objects, object);
    }
    return (uint32_t)entry->number;
}

pt_object *pt_static(pt_program *program, const zot_object *symbol)
{
    uint32_t number = pt_static_object(program, symbol);
    return &program->objects.items[number];
}

static pt_procedure *add_procedure(pt_program *program, const zot_object *definition)
{
    pt_procedure *procedure = sty_pool_alloc_zeroed(&program->pool, sizeof *procedure);
    procedure->definition = definition;
    if (definition)
        procedure->parameter_count = (uint32_t)pyg_procedure_parameters_count(definition);
    procedure->node_count = PT_FIRST_PARAMETER + procedure->parameter_count;
    STY_PUSH(&program->procedures, procedure);
    return procedure;
}

static bool passes_pointers(const zot_object *definition)
{
    const zot_object *result = suif_type_result(pyg_symbol_type(pyg_definition_symbol(definition)));
    bool passes = result && !suif_type_is_arithmetic(result);
    for (size_t i = 0; i < pyg_procedure_parameters_count(definition); i++)
        passes |=
            !suif_type_is_arithmetic(pyg_symbol_type(pyg_procedure_parameters_at(definition, i)));
    return passes;
}

static void build_procedure(pt_program *program, zot_object *definition, bool shares_locals,
                            const sty_map *shared)
{
    sty_pool scratch = {0};
    pt_builder b = {.program = program,
                    .procedure = add_procedure(program, definition),
                    .flow = suif_make_flow(definition, &scratch),
                    .shares_locals = shares_locals,
                    .shared = shared};
    b.procedure->passes_pointers = passes_pointers(definition);
    pt_object *code = pt_static(program, pyg_definition_symbol(definition));
    /* Files may each have an inline definition of one symbol. */
    b.procedure->twin = code->procedure;
    code->procedure = b.procedure;
    sty_map_put(&program->definitions, definition, b.procedure);
    pt_begin_variables(&b, &scratch);
    ZOT_EACH_CHILD (part, definition)
        if (!pyg_is_annote(part))
            pt_visit(&b, part);
    pt_end_variables(&b);
    sty_map_release(&b.addresses);
    sty_pool_release(&scratch);
}

typedef struct sharing {
    const zot_object *user;
    sty_map symbols;
} sharing;

static void note_sharing(void *data, zot_object *target)
{
    sharing *found = data;
    if (pyg_is_variable(target) && zot_enclosing(target, &pyg_procedure_class) != found->user)
        sty_map_enter(&found->symbols, target, NULL);
}

static void build_nest(pt_program *program, const zot_object *outermost)
{
    zot_objects nest = {0};
    zot_collect(outermost, &pyg_procedure_class, ZOT_DEPTH_FIRST, &nest);
    sharing found = {0};
    bool is_fortran = analysis_is_fortran(outermost);
    for (size_t i = 1; is_fortran && i < nest.count; i++) {
        found.user = nest.items[i];
        ZOT_EACH (part, found.user, NULL)
            zot_each_reference(part, note_sharing, &found);
    }
    for (size_t i = 0; i < nest.count; i++)
        build_procedure(program, nest.items[i], nest.count > 1, is_fortran ? &found.symbols : NULL);
    sty_map_release(&found.symbols);
    STY_RELEASE(&nest);
}

static void build_initializers(pt_program *program)
{
    pt_builder b = {.program = program, .procedure = add_procedure(program, NULL)};
    pt_node tables = pt_address_of_object(&b, PT_TABLES);
    pt_store(&b, tables, -1, pt_shifted(&b, tables, PT_ANYWHERE));
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(pyg_file_set_externals(program->file_set)))
        pt_visit(&b, symbol);
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(program->file_set))
        pt_visit(&b, file);
    sty_map_release(&b.addresses);
}

/* THREADPRIVATE may stand in a module, where no code is visited. Missing code may name these too.
 */
static void note_thread_private(pt_program *program, const zot_object *file)
{
    ZOT_EACH (directive, file, &suif_omp_directive_class) {
        if (suif_omp_directive_kind(directive) != SUIF_OMP_DIRECTIVE_KIND_THREADPRIVATE)
            continue;
        program->objects.items[PT_OUTSIDE].is_per_thread = true;
        for (size_t i = 0; i < suif_omp_directive_variables_count(directive); i++) {
            const zot_object *variable = suif_omp_directive_variables_at(directive, i);
            const zot_object *storage = analysis_f_storage_of(variable);
            pt_static(program, storage ? storage : variable)->is_per_thread = true;
        }
    }
}

void pt_build_program(pt_program *program, zot_object *file_set)
{
    program->file_set = file_set;
    for (pt_object_kind kind = PT_OUTSIDE; kind < PT_STATIC; kind++)
        STY_PUSH(&program->objects, (pt_object){.kind = kind, .has_escaped = kind == PT_OUTSIDE});
    build_initializers(program);
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        if (strcmp(pyg_file_block_language(file), "fortran") == 0)
            note_thread_private(program, file);
    zot_objects definitions = {0};
    analysis_collect_procedures(file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++)
        if (!pt_routine_of(program, pyg_definition_symbol(definitions.items[i])))
            build_nest(program, definitions.items[i]);
    STY_RELEASE(&definitions);
}

void pt_release_program(pt_program *program)
{
    for (size_t i = 0; i < program->procedures.count; i++) {
        pt_procedure *procedure = program->procedures.items[i];
        STY_RELEASE(&procedure->constraints);
        STY_RELEASE(&procedure->effects);
        STY_RELEASE(&procedure->objects);
        STY_RELEASE(&procedure->calls);
        STY_RELEASE(&procedure->contexts);
    }
    STY_RELEASE(&program->procedures);
    STY_RELEASE(&program->objects);
    sty_map_release(&program->statics);
    sty_map_release(&program->definitions);
    sty_map_release(&program->accesses);
    sty_map_release(&program->pointers);
    sty_map_release(&program->sites);
    sty_map_release(&program->routines);
    sty_map_release(&program->callees);
    sty_pool_release(&program->pool);
}
