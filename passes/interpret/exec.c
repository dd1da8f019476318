/* Starting a program, and ending it, as the C library's start-up code would. */
#include "machine.h"

#include <dlfcn.h>
#include <errno.h>
#include <passes/property.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The target's name for a host whose calling convention the interpreter knows. */
#if defined(__x86_64__) && defined(__LP64__)
#define HOST "x86_64"
#elif defined(__aarch64__) && defined(__LP64__) && defined(__AARCH64EL__)
#define HOST "aarch64"
#else
#define HOST "(none)"
#endif

static bool check_target(sty_therapist *doc, const zot_object *file_set)
{
    const zot_object *target = pyg_find_information(file_set, &suif_target_class);
    STY_NEED(doc, target && pyg_find_information(file_set, &suif_c_information_class), STY_NOWHERE,
             "the program does not say what target it is for");
    const char *name = suif_target_name(target);
    STY_NEED(doc,
             (!*name || strcmp(name, HOST) == 0) && HOST[0] != '(' &&
                 !suif_target_is_big_endian(target) && suif_target_pointer_size(target) == 64 &&
                 suif_target_byte_size(target) == 8,
             STY_NOWHERE, "cannot run a program for %u-bit %s here: its target must be the host's",
             suif_target_pointer_size(target), *name ? name : "machines");
    return true;
}

static bool open_libraries(sty_therapist *doc, const char *const *names)
{
    /* Without it, only the functions that the program calls from it are missed. */
    (void)dlopen("libm.so.6", RTLD_NOW | RTLD_GLOBAL);
    for (; names && *names; names++)
        STY_NEED(doc, dlopen(*names, RTLD_NOW | RTLD_GLOBAL), STY_NOWHERE,
                 "cannot load a library: %s", dlerror());
    return true;
}

static exec_machine *make_machine(suif_run *run, const suif_execution *execution)
{
    exec_machine *machine = sty_alloc_zeroed(1, sizeof *machine);
    zot_object *file_set = suif_run_file_set(run);
    machine->run = run;
    machine->file_set = file_set;
    machine->lexicon = zot_lexicon(suif_run_context(run));
    machine->options = *execution;
    machine->word = exec_type_of(machine, suif_integer_of(file_set, 64, false));
    machine->signed_word = exec_type_of(machine, suif_integer_of(file_set, 64, true));
    machine->real = exec_type_of(machine, suif_c_type(file_set, SUIF_TYPE_DOUBLE));
    exec_start_threads(machine);
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file)))
            exec_note_linkage(machine, item);
    return machine;
}

static int call_by_symbol(exec_machine *machine, const zot_object *symbol, void *const *arguments,
                          size_t count)
{
    pthread_mutex_lock(&machine->lock);
    exec_callee callee = {.procedure = exec_procedure_of(machine, exec_resolve(machine, symbol))};
    bool gives_word =
        exec_type_of(machine, suif_type_result(pyg_symbol_type(symbol)))->kind == EXEC_WORD;
    pthread_mutex_unlock(&machine->lock);
    ffi_arg result = 0;
    if (callee.procedure)
        exec_call(&callee, arguments, count, gives_word ? &result : NULL);
    return (int)result;
}

/* It runs after whatever the program gave to `atexit`. */
static void finish(int status, void *data)
{
    exec_machine *machine = data;
    while (machine->hooks.count) {
        exec_hook hook = STY_POP(&machine->hooks);
        if (hook.is_destructor)
            call_by_symbol(machine, hook.symbol, NULL, 0);
    }
    /* The program's leaks are none of a leak checker's business. */
    if (dlsym(RTLD_DEFAULT, "__lsan_do_leak_check")) {
        fflush(NULL);
        _exit(status);
    }
}

static _Noreturn void start(exec_machine *machine, const zot_object *main_symbol)
{
    STY_VECTOR(char *) words = {0};
    for (const char *const *word = machine->options.arguments; *word; word++)
        STY_PUSH(&words, sty_copy_text(*word));
    uint64_t count = words.count;
    STY_PUSH(&words, NULL);
    void *const arguments[] = {&count, (void *)&words.items, (void *)&environ};
    on_exit(finish, machine);
    errno = 0;
    for (size_t i = 0; i < machine->hooks.count; i++)
        if (!machine->hooks.items[i].is_destructor)
            call_by_symbol(machine, machine->hooks.items[i].symbol, arguments,
                           STY_COUNT(arguments));
    exit(call_by_symbol(machine, main_symbol, arguments, STY_COUNT(arguments)));
}

static bool execute(suif_run *run, const void *data)
{
    const suif_execution *execution = data;
    sty_therapist *doc = suif_run_therapist(run);
    const zot_object *file_set = suif_run_file_set(run);
    if (!suif_require(run, "no_fortran"))
        return false;
    const zot_object *main_symbol =
        pyg_lookup_in(pyg_file_set_externals(file_set), "main", &pyg_procedure_symbol_class);
    STY_NEED(doc, main_symbol && pyg_procedure_symbol_definition(main_symbol), STY_NOWHERE,
             "the program does not define 'main'");
    if (!check_target(doc, file_set) || !open_libraries(doc, execution->libraries))
        return false;
    start(make_machine(run, execution), main_symbol);
}

void suif_exec(suif_pipeline *pipeline, const suif_execution *execution)
{
    zot_object *file_set = suif_pipeline_read(pipeline);
    if (file_set && suif_pipeline_transform(pipeline, file_set))
        suif_pipeline_lend_run(pipeline, file_set, "exec", execute, execution);
}
