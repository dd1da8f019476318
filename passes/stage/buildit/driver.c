/* The file as a whole: what staged code needs, the program, and a `main` that prints it as C. */
#include "buildit.h"

#include <suif/shapes.h>

static const struct {
    const char *kind, *name, *text;
} support[] = {
#include "support.inc"
};

static void put_section(sty_ion *out, const sty_ion *section)
{
    sty_put_bytes(out, section->bytes, section->size);
    sty_put(out, section->size ? "\n" : "");
}

/* A `using` for each name, as a directive would make the program's own names ambiguous. */
static void put_imports(const bi_writer *w, sty_ion *out)
{
    sty_put(out,
            "using staging::cast_to, staging::dyn_var, staging::static_var, staging::with_name;\n"
            "using staging::literal, staging::local, staging::loop_head, staging::size_of;\n"
            "using staging::type_argument;\n");
    if (w->request.staged)
        sty_put(out, "using staging::holds, staging::lift, staging::modulo, staging::next_round;\n"
                     "using staging::quotient, staging::trap, staging::undefined;\n");
    if (w->request.variant_stem)
        sty_put(out, "using staging::is_past_budget, staging::variants;\n");
    if (w->request.text_name)
        sty_put(out, "using staging::char_at, staging::holds_text, staging::lift_text, "
                     "staging::text_length;\n");
    sty_put_char(out, '\n');
}

static void put_program(bi_writer *w, sty_ion *out)
{
    const bi_request *r = &w->request;
    sty_put(out, "// ---- The program\n\n");
    put_section(out, &w->undefs);
    if (w->tags.size)
        sty_print(out, "namespace program {\n%s}\n", sty_ion_text(&w->tags));
    put_section(out, &w->namers);
    sty_put(out, "namespace program {\n\n");
    put_imports(w, out);
    put_section(out, &w->aliases);
    sty_put(out, sty_ion_text(&w->proxies));
    put_section(out, &w->globals);
    for (size_t i = 0; i < r->givens.count; i++)
        sty_print(out, "%s %s; // from the command line\n\n",
                  bi_static_type(w, pyg_symbol_type(r->givens.items[i].variable)),
                  r->givens.items[i].value_name);
    sty_put(out, sty_ion_text(&w->functions));
    sty_put(out, "} // namespace program\n\n");
}

/* As a raw string, with a delimiter that the text lacks. */
static void put_c_text(sty_ion *out, const char *text)
{
    char *end = sty_format(")c\"");
    for (unsigned i = 1; strstr(text, end); i++) {
        sty_free(end);
        end = sty_format(")c%u\"", i);
    }
    sty_print(out, "    std::cout << R\"%.*s(%s%s;\n", (int)strlen(end) - 2, end + 1, text, end);
    sty_free(end);
}

static void put_arguments(const bi_writer *w, sty_ion *out)
{
    const bi_request *r = &w->request;
    sty_print(out, "    if (argc != %zu) {\n        std::cerr << \"usage: \" << argv[0] << \"",
              r->givens.count + 1);
    for (size_t i = 0; i < r->givens.count; i++)
        sty_print(out, " VALUE_OF_%s", pyg_sto_name(r->givens.items[i].parameter));
    sty_put(out, " > OUTPUT.c\\n\";\n        return 2;\n    }\n");
    for (size_t i = 0; i < r->givens.count; i++) {
        const bi_given *given = &r->givens.items[i];
        sty_print(out, "    program::%s = staging::", given->value_name);
        if (given->parameter == r->text)
            sty_print(out, "read_text(argv[%zu]);\n", i + 1);
        else
            sty_print(out, "read_number<%s>(argv[%zu]);\n",
                      bi_static_type(w, pyg_symbol_type(given->variable)), i + 1);
    }
    if (r->text_name)
        sty_print(out, "    staging::print_text(\"%s\");\n", r->text_name);
}

static void put_body(bi_writer *w, sty_ion *out, const zot_object *procedure)
{
    const bi_request *r = &w->request;
    if (procedure == r->staged && r->variant_stem) {
        sty_put(out, "    staging::variants<");
        bi_put_given_types(w, out);
        sty_print(out, ">::print(\"%s\", \"%s\", ", bi_procedure_name(procedure), r->variant_stem);
    } else {
        sty_put(out, "    staging::print_body(");
    }
    sty_print(out, "program::%s, {", bi_body_name(w, procedure, false));
    for (size_t i = 0; i < pyg_procedure_parameters_count(procedure); i++)
        sty_print(out, "%s\"%s\"", i > 0 ? ", " : "",
                  pyg_sto_name(pyg_procedure_parameters_at(procedure, i)));
    sty_put_char(out, '}');
    for (size_t i = 0; procedure == r->staged && i < r->givens.count; i++)
        sty_print(out, ", program::%s", r->givens.items[i].value_name);
    sty_put(out, ");\n");
}

/* BuildIt prints no typedef, so the promise of such a one is made for the whole file. */
static bool has_aliasing_typedef(const bi_writer *w)
{
    ZOT_EACH (attribute, w->file_set, &suif_c_attribute_class) {
        const zot_object *declaration = zot_enclosing(attribute, &suif_c_declaration_class);
        if (suif_is_attribute_named(attribute, "may_alias") &&
            !(declaration && suif_c_declaration_is_system(declaration)))
            return true;
    }
    return false;
}

void bi_write_file(bi_writer *w, const sty_ion *outline, const zot_objects *procedures,
                   sty_ion *out)
{
    const bi_request *r = &w->request;
    sty_print(out,
              "// Staged code for BuildIt, written by suif. It is a generator that prints C:\n"
              "//     g++ -std=c++17 -O0 THIS.cpp -I$BUILDIT_DIR/include "
              "-I$BUILDIT_DIR/build/gen_headers\n"
              "//         -L$BUILDIT_DIR/build -lbuildit -ldl -o generate\n"
              "//     ./generate%s > generated.c\n\n",
              r->givens.count > 1 ? " VALUE..."
              : r->staged         ? " VALUE"
                                  : "");
    const bool is_needed[STY_COUNT(support)] = {true, true, r->staged, r->text, r->variant_stem};
    for (size_t i = 0; i < STY_COUNT(support); i++)
        sty_put(out, is_needed[i] ? support[i].text : "");
    put_program(w, out);
    sty_put(out, "// ---- The driver\n\nint main(int argc, char **argv) {\n");
    put_arguments(w, out);
    if (has_aliasing_typedef(w))
        put_c_text(out, "#pragma GCC optimize(\"no-strict-aliasing\")\n");
    const char *text = outline->size ? outline->bytes : "";
    for (size_t i = 0; i < procedures->count; i++, text += strlen(text) + 1) {
        put_c_text(out, text);
        put_body(w, out, procedures->items[i]);
    }
    put_c_text(out, text);
    sty_put(out, "    return std::cout.flush() ? 0 : 1;\n}\n");
}
