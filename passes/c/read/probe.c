/* The types of builtins that the reader does not know, such as a target's thousands. The compiler
 * is given a call with arguments of the same types, and asked which of some likely types it has. */
#include "declarations.h"
#include "expressions.h"
#include "preprocess.h"

#include <stdlib.h>

enum { SHORTEST_VECTOR = 8, LONGEST_VECTOR = 64 };

static const struct {
    const char *text;
    suif_c_type_name type;
    bool has_vectors;
} scalars[] = {
    {"void", SUIF_TYPE_VOID, false},
    {"_Bool", SUIF_TYPE_BOOL, false},
    {"char", SUIF_TYPE_CHAR, true},
    {"signed char", SUIF_TYPE_SIGNED_CHAR, true},
    {"unsigned char", SUIF_TYPE_UNSIGNED_CHAR, true},
    {"short", SUIF_TYPE_SHORT, true},
    {"unsigned short", SUIF_TYPE_UNSIGNED_SHORT, true},
    {"int", SUIF_TYPE_INT, true},
    {"unsigned", SUIF_TYPE_UNSIGNED, true},
    {"long", SUIF_TYPE_LONG, true},
    {"unsigned long", SUIF_TYPE_UNSIGNED_LONG, true},
    {"long long", SUIF_TYPE_LONG_LONG, true},
    {"unsigned long long", SUIF_TYPE_UNSIGNED_LONG_LONG, true},
    {"float", SUIF_TYPE_FLOAT, true},
    {"double", SUIF_TYPE_DOUBLE, true},
    {"long double", SUIF_TYPE_LONG_DOUBLE, false},
};

/* The question calls each type `suif_N`, by its index. */
static void define_family(cr_reader *r, zot_object *type, const char *text, bool has_vectors)
{
    zot_objects *types = &r->probe.types;
    sty_ion *out = &r->probe.definitions;
    sty_print(out, "typedef %s suif_%zu;\n", text, types->count);
    STY_PUSH(types, type);
    sty_print(out, "typedef %s *suif_%zu;\n", text, types->count);
    STY_PUSH(types, suif_pointer_to(r->file_set, type));
    for (int bytes = SHORTEST_VECTOR; has_vectors && bytes <= LONGEST_VECTOR; bytes *= 2) {
        sty_print(out, "typedef %s suif_%zu __attribute__((vector_size(%d)));\n", text,
                  types->count, bytes);
        STY_PUSH(types, cr_vector_of(r, type, (int64_t)bytes * 8 / suif_type_size(type)));
    }
}

/* Its index, or the count if it has none. */
static size_t index_of(const zot_objects *types, const zot_object *type)
{
    size_t index = 0;
    while (index < types->count && !suif_c_compatible_unqualified(types->items[index], type))
        index++;
    return index;
}

/* Not every compiler has `_Float16` and its like, so they wait until an argument shows them. */
static void define_types(cr_reader *r, const zot_object *call)
{
    for (size_t i = r->probe.types.count ? STY_COUNT(scalars) : 0; i < STY_COUNT(scalars); i++)
        define_family(r, r->types[scalars[i].type], scalars[i].text, scalars[i].has_vectors);
    ZOT_EACH_IN_LIST (argument, suif_c_builtin_arguments(call)) {
        bool is_vector = cr_is(argument, CR_IS_VECTOR);
        zot_object *type = cr_type_of(argument);
        type = suif_bare_type(is_vector ? suif_type_element(type) : type);
        if (suif_is_float_type(type) && index_of(&r->probe.types, type) == r->probe.types.count)
            define_family(r, type, pyg_sto_name(type), suif_type_size(type) == 16);
    }
}

/* Constants stay constants, as many builtins want them so. False for a type with no name here. */
static bool write_argument(const zot_objects *types, const zot_object *argument, sty_ion *out)
{
    size_t index = index_of(types, cr_type_of(argument));
    sty_int value;
    if (suif_c_is_type_argument(argument) ||
        (index == types->count && !cr_is(argument, CR_IS_POINTER)))
        return false;
    if (index == types->count)
        sty_put(out, "(void *)suif_p");
    else if (cr_is(argument, CR_IS_INTEGER) && suif_evaluate_integer(argument, &value))
        sty_print(out, "(suif_%zu)%llu", index, (unsigned long long)sty_int_low_bits(value));
    else
        sty_print(out, "*(suif_%zu *)suif_p", index);
    return true;
}

static bool write_call(const zot_objects *types, const zot_object *call, sty_ion *out)
{
    sty_print(out, "%s(", suif_c_builtin_name(call));
    ZOT_EACH_IN_LIST (argument, suif_c_builtin_arguments(call)) {
        if (!write_argument(types, argument, out))
            return false;
        sty_put(out, zot_next(argument) ? ", " : "");
    }
    sty_put_char(out, ')');
    return true;
}

/* Reading a preprocessed file needs no compiler, so its absence is only a lack of answer. */
static void ignore_report(void *data, sty_severity severity, sty_position where,
                          const char *message)
{
    (void)data, (void)severity, (void)where, (void)message;
}

/* The answer is a number in the assembly code: one more than the type's index, or 0 for none. */
static size_t ask(const char *preamble, const char *definitions, const char *call, size_t count)
{
    static const char marker[] = "suif_answer ";
    static const char *const options[] = {"-S", "-O0", "-g0", "-fno-lto", "-w", "-o",
                                          "-",  "-x",  "c",   "-",        NULL};
    sty_ion question = {0}, code = {0}, errors = {0};
    /* gcc would take a builtin that it lacks for a function that returns `int`. */
    sty_print(&question, "%s#if !defined __clang__ && !__has_builtin(%.*s)\n#error\n#endif\n",
              preamble, (int)strcspn(call, "("), call);
    sty_print(&question, "%svoid suif_f(char *suif_p) {\ntypedef __typeof__(%s) suif_t;\n",
              definitions, call);
    sty_print(&question, "__asm__(\".ascii \\\"%s%%c0\\\"\" : : \"i\"(0", marker);
    for (size_t i = 0; i < count; i++)
        sty_print(&question, "\n+ %zu * __builtin_types_compatible_p(suif_t, suif_%zu)", i + 1, i);
    sty_put(&question, "));\n}\n");
    sty_command command = {
        .input = question.bytes, .input_size = question.size, .output = &code, .errors = &errors};
    sty_therapist *deaf = sty_therapist_new("");
    sty_therapist_listen(deaf, ignore_report, NULL);
    const char *found =
        cr_run_compiler(deaf, options, command) == 0 ? strstr(sty_ion_text(&code), marker) : NULL;
    sty_therapist_free(deaf);
    size_t answer = found ? strtoul(found + sizeof marker - 1, NULL, 10) : 0;
    sty_ion_release(&question);
    sty_ion_release(&code);
    sty_ion_release(&errors);
    return answer <= count ? answer : 0;
}

static zot_object *find_type(cr_reader *r, const char *call)
{
    const char *definitions = sty_ion_text(&r->probe.definitions);
    size_t count = r->probe.types.count, answer = ask("", definitions, call, count);
    /* gcc declares those of an instruction set only once something has enabled it. */
    if (!answer && strncmp(call, "__builtin_ia32_", 15) == 0)
        answer = ask("#include <x86intrin.h>\n", definitions, call, count);
    return answer ? r->probe.types.items[answer - 1] : NULL;
}

void cr_probe_builtin(cr_reader *r, zot_object *call)
{
    if (r->snippet || r->errors > 0)
        return;
    define_types(r, call);
    sty_ion text = {0};
    const char *key = write_call(&r->probe.types, call, &text)
                          ? sty_intern_bytes(r->lexicon, text.bytes, text.size)
                          : NULL;
    sty_ion_release(&text);
    if (!key)
        return;
    if (!sty_map_find(&r->probe.answers, key))
        sty_map_put(&r->probe.answers, key, find_type(r, key));
    zot_object *type = sty_map_get(&r->probe.answers, key);
    if (type)
        pyg_instruction_set_type(call, type);
}
