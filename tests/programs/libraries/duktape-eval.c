// Evaluates a JavaScript file with Duktape, all in one translation unit.
// flags: -I/usr/share/duktape
#include "duktape.c"

static duk_ret_t print(duk_context *context)
{
    duk_push_string(context, " ");
    duk_insert(context, 0);
    duk_join(context, duk_get_top(context) - 1);
    puts(duk_safe_to_string(context, -1));
    return 0;
}

int main(int argc, char **argv)
{
    static char source[1 << 16];
    FILE *file = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!file)
        abort();
    size_t size = fread(source, 1, sizeof source, file);
    duk_context *context = duk_create_heap_default();
    duk_push_c_function(context, print, DUK_VARARGS);
    duk_put_global_string(context, "print");
    if (duk_peval_lstring(context, source, size) != 0) {
        fprintf(stderr, "%s\n", duk_safe_to_stacktrace(context, -1));
        abort();
    }
    duk_destroy_heap(context);
    return 0;
}
