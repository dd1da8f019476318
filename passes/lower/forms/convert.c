/* Picks the regions that a conversion rewrites: a procedure's body, and then the bodies of the
 * fixed statements in it. Nothing inside an object of an unknown class is touched. */
#include "graph.h"

typedef zot_object *writer(fm_graph *graph);

/* Appends the bodies of the fixed statements to `inner`. */
static void convert(fm_job *job, zot_object *region, writer *write, zot_objects *inner)
{
    if (!fm_is_known_form(region)) {
        suif_skip(job->run, region, "the class of this code, or of one of its nodes, is unknown");
        return;
    }
    fm_graph graph = {.job = job, .region = region};
    fm_read(&graph);
    fm_simplify(&graph);
    zot_object *written = fm_at(fm_position(region), write(&graph));
    fm_move_notes(region, written);
    zot_replace(region, written);
    zot_discard(region);
    for (size_t i = 0; i < graph.fixed.count; i++)
        if (zot_id(graph.fixed.items[i]))
            ZOT_EACH_CHILD (child, graph.fixed.items[i])
                if (pyg_is_cfo(child))
                    STY_PUSH(inner, child);
    fm_release_graph(&graph);
}

static void convert_all(fm_job *job, writer *write_body)
{
    zot_objects inner = {0};
    convert(job, pyg_procedure_body(job->procedure), write_body, &inner);
    while (inner.count)
        convert(job, STY_POP(&inner), fm_write_list, &inner);
    STY_RELEASE(&inner);
}

static bool is_basic_block(const zot_object *node)
{
    const zot_object *body = pyg_cfg_node_body(node);
    if (zot_id(body) != PYG_INSTRUCTION_LIST)
        return false;
    ZOT_EACH_IN_LIST (instruction, fm_first(body)) {
        bool ends_node = zot_id(instruction) == SUIF_RETURN && !zot_next(instruction) &&
                         zot_id(node) == SUIF_NO_EXIT_CFGN;
        if (fm_is_control(instruction) && !ends_node)
            return false;
    }
    return true;
}

static bool is_plain_cfg(const zot_object *body)
{
    if (zot_id(body) != PYG_CFG)
        return false;
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(body))
        if (!is_basic_block(node))
            return false;
    return true;
}

static void convert_to_cfg(fm_job *job)
{
    if (!is_plain_cfg(pyg_procedure_body(job->procedure)))
        convert_all(job, fm_write_cfg);
}

static void convert_to_instructions(fm_job *job)
{
    if (zot_id(pyg_procedure_body(job->procedure)) != PYG_INSTRUCTION_LIST)
        convert_all(job, fm_write_list);
}

void fm_rebuild_cfg(fm_job *job, zot_object *cfg)
{
    zot_objects inner = {0};
    convert(job, cfg, fm_write_cfg, &inner);
    STY_RELEASE(&inner);
}

/* A list of statements with a `branch_instruction` is one that `to-instructions` made. */
static bool lacks_structure(const zot_object *cfo)
{
    if (zot_id(cfo) != PYG_STATEMENT_LIST)
        return true;
    ZOT_EACH_IN_LIST (statement, fm_first(cfo))
        if (zot_id(fm_core(statement)) == SUIF_BRANCH)
            return true;
    return false;
}

/* Moving C's statements that depend on where they stand would change what they mean. */
static const zot_object *find_unlowered(const zot_object *region)
{
    ZOT_EACH (part, region, NULL) {
        switch (zot_id(part)) {
        case SUIF_C_BREAK:
        case SUIF_C_CONTINUE:
        case SUIF_C_CASE:
        case SUIF_C_LOCAL_LABELS:
        case SUIF_C_COMPOUND_LITERAL:
        case SUIF_C_NESTED_FUNCTION: return part;
        case SUIF_C_DECLARATOR:
            if (suif_c_declarator_initializer(part))
                return part;
            break;
        default: break;
        }
    }
    return NULL;
}

static void find_regions(const zot_object *root, zot_objects *regions)
{
    for (zot_object *part = zot_walk_first(root, NULL); part;) {
        bool is_region = pyg_is_cfo(part) && lacks_structure(part);
        if (is_region)
            STY_PUSH(regions, part);
        bool is_closed = is_region || !zot_id(part) || pyg_is_procedure(part);
        part = (is_closed ? zot_walk_skip : zot_walk_next)(root, NULL, part);
    }
}

/* Code that is in statements already stays as it is. */
static void convert_to_statements(fm_job *job)
{
    zot_objects regions = {0}, inner = {0};
    STY_PUSH(&inner, pyg_procedure_body(job->procedure));
    while (inner.count) {
        find_regions(STY_POP(&inner), &regions);
        while (regions.count) {
            zot_object *region = STY_POP(&regions);
            const zot_object *unlowered = find_unlowered(region);
            if (unlowered)
                suif_skip(job->run, unlowered, "this %s needs lower-c first",
                          zot_class_of(unlowered)->name);
            else
                convert(job, region, fm_write_statements, &inner);
        }
    }
    STY_RELEASE(&regions);
    STY_RELEASE(&inner);
}

bool suif_to_statements(suif_run *run, zot_object *procedure)
{
    return fm_each_procedure(run, procedure, convert_to_statements);
}

bool suif_to_cfg(suif_run *run, zot_object *procedure)
{
    return fm_each_procedure(run, procedure, convert_to_cfg);
}

bool suif_to_instructions(suif_run *run, zot_object *procedure)
{
    return fm_each_procedure(run, procedure, convert_to_instructions);
}
