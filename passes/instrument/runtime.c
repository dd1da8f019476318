/* The code that an instrumented program carries. It is GNU C of any edition, and includes nothing:
 * the three library names that it needs are reached through assembler names, so they cannot clash
 * with a declaration. Every file set gets it as weak definitions, of which the linker keeps one.
 *
 * Each thread has a stack of the loops whose clocks run. A loop is on it at most once, so recursion
 * is not timed twice. A frame holds the height of the stack when its procedure was called, and the
 * innermost loop that the procedure is in. One operation, `move`, makes the stack right for a given
 * place however control got there. The stack does not point into frames, so a longjmp that
 * abandons them does no harm. */
#include "instrument.h"

#include <ctype.h>
#include <suif/c_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

#define SHARED "__attribute__((__weak__, __visibility__(\"hidden\")))"

/* $1 is an unsigned type of at least 64 bits. Times are in nanoseconds. */
static const char declarations[] =
    "struct __suif_loop {"
    "    $1 entries, iterations, time;"
    "    const char *file, *function;"
    "    long line, column;"
    "    struct __suif_loop *outer, *next;"
    "};"
    "struct __suif_loop_frame { struct __suif_loop *loop; long base; };"
    "struct __suif_loop_timer { $1 start; struct __suif_loop *loop; };"
    "extern int __suif_loop_clock(int, void *) __asm__(\"clock_gettime\");"
    "extern int __suif_loop_print(void *, const char *, ...) __asm__(\"fprintf\");"
    "extern void *__suif_loop_stream __asm__(\"stderr\");"
    "extern char __suif_loop_alone __asm__(\"__libc_single_threaded\") __attribute__((__weak__));"
    "" SHARED " struct __suif_loop *__suif_loop_all;"
    "" SHARED " __thread struct __suif_loop_timer __suif_loop_stack[128];"
    "" SHARED " __thread long __suif_loop_height;"
    "" SHARED " void __suif_loop_count(struct __suif_loop *);"
    "" SHARED " struct __suif_loop_frame __suif_loop_call(void);"
    "" SHARED " void __suif_loop_return(struct __suif_loop_frame **);"
    "" SHARED " void __suif_loop_enter(struct __suif_loop_frame *, struct __suif_loop *);"
    "" SHARED " void __suif_loop_iterate(struct __suif_loop_frame *, struct __suif_loop *);"
    "" SHARED " void __suif_loop_leave(struct __suif_loop_frame *, struct __suif_loop *);"
    "" SHARED " void __suif_loop_land(struct __suif_loop_frame *, struct __suif_loop *);";

static const char clocks[] =
    "static $1 __suif_loop_now(void) {"
    "    struct { long seconds, nanoseconds; } time;"
    "    __suif_loop_clock(1, &time);"
    "    return ($1)time.seconds * 1000000000u + ($1)time.nanoseconds;"
    "}"
    "static $1 __suif_loop_add($1 *counter, $1 amount) {"
    "    if (&__suif_loop_alone && __suif_loop_alone)"
    "        return *counter += amount;"
    "    return __sync_add_and_fetch(counter, amount);"
    "}"
    "static int __suif_loop_holds(const struct __suif_loop *outer, const struct __suif_loop *loop) "
    "{"
    "    while (loop && loop != outer)"
    "        loop = loop->outer;"
    "    return loop != 0;"
    "}"
    "static void __suif_loop_stop(long base, const struct __suif_loop *staying) {"
    "    while (__suif_loop_height > base) {"
    "        struct __suif_loop_timer *timer = &__suif_loop_stack[__suif_loop_height - 1];"
    "        if (__suif_loop_holds(timer->loop, staying))"
    "            break;"
    "        __suif_loop_add(&timer->loop->time, __suif_loop_now() - timer->start);"
    "        __suif_loop_height--;"
    "    }"
    "}"
    "static void __suif_loop_start(struct __suif_loop *loop) {"
    "    long height = __suif_loop_height, i;"
    "    for (i = 0; i < height; i++)"
    "        if (__suif_loop_stack[i].loop == loop)"
    "            return;"
    "    if (height < 128) {"
    "        __suif_loop_stack[height].loop = loop;"
    "        __suif_loop_stack[height].start = __suif_loop_now();"
    "        __suif_loop_height = height + 1;"
    "    }"
    "}"
    "static void __suif_loop_open(struct __suif_loop *loop, const struct __suif_loop *from,"
    "                             int in_body) {"
    "    if (!loop || __suif_loop_holds(loop, from))"
    "        return;"
    "    __suif_loop_open(loop->outer, from, 1);"
    "    if (__suif_loop_add(&loop->entries, 1) == 1)"
    "        loop->next = __sync_lock_test_and_set(&__suif_loop_all, loop);"
    "    if (in_body)"
    "        __suif_loop_count(loop);"
    "    __suif_loop_start(loop);"
    "}"
    "static void __suif_loop_move(struct __suif_loop_frame *frame, struct __suif_loop *to,"
    "                             int in_body) {"
    "    __suif_loop_stop(frame->base, to);"
    "    __suif_loop_open(to, frame->loop, in_body);"
    "    frame->loop = to;"
    "}";

static const char entry_points[] =
    "void __suif_loop_count(struct __suif_loop *loop) {"
    "    __suif_loop_add(&loop->iterations, 1);"
    "}"
    "struct __suif_loop_frame __suif_loop_call(void) {"
    "    struct __suif_loop_frame frame;"
    "    frame.loop = 0;"
    "    frame.base = __suif_loop_height;"
    "    return frame;"
    "}"
    "void __suif_loop_return(struct __suif_loop_frame **guard) {"
    "    __suif_loop_stop((*guard)->base, 0);"
    "}"
    "void __suif_loop_enter(struct __suif_loop_frame *frame, struct __suif_loop *loop) {"
    "    __suif_loop_move(frame, loop->outer, 0);"
    "    __suif_loop_move(frame, loop, 0);"
    "}"
    "void __suif_loop_iterate(struct __suif_loop_frame *frame, struct __suif_loop *loop) {"
    "    if (frame->loop != loop)"
    "        __suif_loop_move(frame, loop, 0);"
    "    __suif_loop_add(&loop->iterations, 1);"
    "}"
    "void __suif_loop_leave(struct __suif_loop_frame *frame, struct __suif_loop *loop) {"
    "    __suif_loop_move(frame, loop->outer, 0);"
    "}"
    "void __suif_loop_land(struct __suif_loop_frame *frame, struct __suif_loop *loop) {"
    "    __suif_loop_move(frame, loop, 1);"
    "}";

/* Every file's destructor runs, after the program's own. The first leaves the list empty. */
static const char report[] =
    "static int __suif_loop_precedes(const struct __suif_loop *a, const struct __suif_loop *b) {"
    "    const char *x = a->file, *y = b->file;"
    "    while (*x && *x == *y)"
    "        x++, y++;"
    "    if (*x != *y)"
    "        return (unsigned char)*x < (unsigned char)*y;"
    "    return a->line != b->line ? a->line < b->line : a->column < b->column;"
    "}"
    "__attribute__((__destructor__(101))) static void __suif_loop_report(void) {"
    "    struct __suif_loop *rest, *sorted = 0, *loop, **link;"
    "    __suif_loop_stop(0, 0);"
    "    rest = __sync_lock_test_and_set(&__suif_loop_all, sorted);"
    "    while (rest) {"
    "        loop = rest;"
    "        rest = loop->next;"
    "        link = &sorted;"
    "        while (*link && __suif_loop_precedes(*link, loop))"
    "            link = &(*link)->next;"
    "        loop->next = *link;"
    "        *link = loop;"
    "    }"
    "    for (loop = sorted; loop; loop = loop->next)"
    "        __suif_loop_print(__suif_loop_stream,"
    "            \"%s:%ld: loop in %s: %.0f entries, %.0f iterations, %.6f s\\n\","
    "            loop->file, loop->line, loop->function, (double)loop->entries,"
    "            (double)loop->iterations, (double)loop->time / 1000000000);"
    "}";

/* The assembler would bind the runtime's calls to the program's own definition. */
static bool check_library_names(suif_run *run, const zot_object *file)
{
    static const char *const names[] = {"clock_gettime", "fprintf", "stderr"};
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file))) {
        if (!pyg_is_definition(item) || pyg_definition_is_system(item))
            continue;
        const char *name = pyg_sto_name(pyg_definition_symbol(item));
        for (size_t i = 0; i < STY_COUNT(names); i++)
            STY_NEED(suif_run_therapist(run), strcmp(name, names[i]) != 0, zot_position(item),
                     "instrument-loops needs the C library's '%s', which this definition hides",
                     name);
    }
    return true;
}

/* Counters hold the names of their procedures. A procedure that had to add the type of its name to
 * the globals could not be instrumented beside others. */
static void intern_types_of_names(suif_run *run, const zot_object *file)
{
    bool has_length[128] = {false};
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file))) {
        if (!pyg_is_procedure(item) || pyg_definition_is_system(item))
            continue;
        const char *name = pyg_sto_name(pyg_definition_symbol(item));
        size_t length = strlen(name);
        if (length >= STY_COUNT(has_length) || !has_length[length])
            zot_discard(suif_string(run, name));
        if (length < STY_COUNT(has_length))
            has_length[length] = true;
    }
}

static bool check_files(suif_run *run)
{
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(suif_run_file_set(run)))
        if (!check_library_names(run, file))
            return false;
    return true;
}

/* A linked program has one runtime, whose types its other files must see. */
static bool share_runtime(suif_run *run, const zot_object *file, const zot_object *list)
{
    static const char *const tags[] = {"__suif_loop", "__suif_loop_frame"};
    if (pyg_lookup(file, tags[0], &suif_group_type_class))
        return true;
    const zot_object *table = zot_owner(suif_bare_type(suif_type_element(pyg_symbol_type(list))));
    zot_object *file_set = suif_run_file_set(run);
    for (size_t i = 0; table && i < STY_COUNT(tags); i++)
        pyg_enter(pyg_file_set_symbols(file_set),
                  zot_detach(pyg_lookup_in(table, tags[i], &suif_group_type_class)));
    ZOT_EACH_IN_LIST (each, pyg_file_set_files(file_set))
        intern_types_of_names(run, each);
    return check_files(run);
}

bool instrument_add_runtime(suif_run *run, zot_object *file)
{
    const zot_object *list = pyg_lookup(file, "__suif_loop_all", &pyg_variable_class);
    if (list)
        return share_runtime(run, file, list);
    if (!check_files(run))
        return false;
    /* Ahead of every pragma: under `GCC target` it could get instructions that the CPU lacks. */
    zot_object *first = pyg_definition_block_items(pyg_file_block_definitions(file));
    zot_object *wide = suif_c_type(suif_run_file_set(run), SUIF_TYPE_UNSIGNED_LONG);
    if (suif_type_size(wide) < 64)
        wide = suif_c_type(suif_run_file_set(run), SUIF_TYPE_UNSIGNED_LONG_LONG);
    if (!suif_insert_before(run, first, declarations, SUIF_HOLES(wide)))
        return false;
    intern_types_of_names(run, file);
    return suif_insert_before(run, first, clocks, SUIF_HOLES(wide)) &&
           suif_insert_before(run, first, entry_points, NULL) &&
           suif_insert_before(run, first, report, NULL);
}

/* An inline function with external linkage may not name what is static, and has a copy in each
 * file that defines it. So its counters are shared, under a name that every file arrives at. Other
 * counters are static locals, so that procedures can be instrumented on several threads. */
static bool needs_shared_counters(const zot_object *procedure)
{
    const zot_object *specifiers = pyg_find_annote(procedure, &suif_c_specifiers_class);
    return specifiers && suif_c_specifiers_is_inline(specifiers) &&
           pyg_is_external(pyg_definition_symbol(procedure));
}

static const char *name_counters(const zot_object *procedure, uint32_t line, size_t serial)
{
    sty_ion stem = {0};
    sty_print(&stem, INSTRUMENT_PREFIX "_%u_%zu_", line, serial);
    for (const char *c = pyg_sto_name(pyg_definition_symbol(procedure)); *c; c++) {
        if (isalnum((unsigned char)*c) || *c == '_')
            sty_put_char(&stem, *c);
        else
            sty_print(&stem, "_%x", (unsigned char)*c);
    }
    const char *name = pyg_fresh_name(zot_owner(procedure), sty_ion_text(&stem));
    sty_ion_release(&stem);
    return name;
}

zot_object *instrument_add_counters(suif_run *run, zot_object *procedure, zot_object **last,
                                    const zot_object *loop, size_t serial, zot_object *outer)
{
    sty_position where = zot_position(loop);
    const char *name = name_counters(procedure, where.line, serial);
    const zot_object *function = pyg_definition_symbol(zot_enclosing(*last, &pyg_procedure_class));
    bool is_shared = needs_shared_counters(procedure);
    char *text = sty_format("%s struct __suif_loop %s = {0, 0, 0, $1, $2, %u, %u, %s, 0};",
                            is_shared ? SHARED : "static", name, where.line, where.column,
                            outer ? "&$3" : "0");
    bool declared = (is_shared ? suif_insert_before : suif_insert_after)(
        run, is_shared ? procedure : *last, text,
        SUIF_HOLES(suif_string(run, where.file ? where.file : "?"),
                   suif_string(run, pyg_sto_name(function)), outer));
    sty_free(text);
    if (!declared)
        return NULL;
    if (!is_shared)
        *last = zot_next(*last);
    return pyg_lookup(*last, name, &pyg_variable_class);
}
