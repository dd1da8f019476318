/* The header of a dialect: constants, and accessors that compile to a load at a fixed offset. */
#include "generator.h"

/* For each kind: how to read the field in place, how to set it, and how a value becomes a brick and
 * comes back. */
typedef struct access {
    const char *load, *store, *to_brick, *from_brick;
} access;

#define STORE_NUMBER "zot_set_number(object, $C_$F_FIELD, value)"
#define SMALL_BRICK "{.integer = sty_int_small(value)}"
#define ITEM "zot_get(object, $C_$F_FIELD, index)"

static const access accesses[] = {
    [ZOT_BOOLEAN] = {"ZOT_FIELD(uint8_t, object, $o) != 0", STORE_NUMBER, SMALL_BRICK,
                     "sty_int_to_i64(" ITEM ".integer) != 0"},
    [ZOT_ENUM] = {"($c_$f_kind)ZOT_FIELD(uint8_t, object, $o)", STORE_NUMBER, SMALL_BRICK,
                  "($c_$f_kind)sty_int_to_i64(" ITEM ".integer)"},
    [ZOT_NATURAL] = {"ZOT_FIELD(uint32_t, object, $o)", STORE_NUMBER, SMALL_BRICK,
                     "(uint32_t)sty_int_to_i64(" ITEM ".integer)"},
    [ZOT_INTEGER] = {"sty_int_to_i64(ZOT_FIELD(sty_int, object, $o))", STORE_NUMBER,
                     "{.integer = sty_int_from_i64(zot_lexicon(zot_context_of(object)), value)}",
                     "sty_int_to_i64(" ITEM ".integer)"},
    [ZOT_STRING] = {"ZOT_FIELD(const char *, object, $o)",
                    "zot_set_interned(object, $C_$F_FIELD, zot_intern_for(object, value))",
                    "{.string = zot_intern_for(object, value)}", ITEM ".string"},
    [ZOT_BITS] = {"ZOT_FIELD(const char *, object, $o)",
                  "zot_set_interned(object, $C_$F_FIELD, value)", "{.string = value}",
                  ITEM ".string"},
    [ZOT_REF] = {"zot_follow(ZOT_FIELD(zot_object *, object, $o))",
                 "zot_set_ref(object, $C_$F_FIELD, value)", "{.object = value}", ITEM ".object"},
    [ZOT_OWN] = {"ZOT_FIELD(zot_object *, object, $o)", "zot_set_own(object, $C_$F_FIELD, value)",
                 "{.object = value}", ITEM ".object"},
};

static const access big_access = {"ZOT_FIELD(sty_int, object, $o)",
                                  "zot_set(object, $C_$F_FIELD, 0, (zot_brick){.integer = value})",
                                  "{.integer = value}", ITEM ".integer"};

typedef struct writer {
    sty_ion *out;
    const zot_class *cls;
    const zot_field *field;
} writer;

static void put(const writer *w, const char *pattern)
{
    zotgen_expand(w->out, pattern, w->cls, w->field);
}

static void begin_function(const writer *w, const char *prototype)
{
    put(w, "static inline ");
    put(w, prototype);
    put(w, "\n{\n    ZOT_EXPECT(object, &$c_class);\n");
}

static void function(const writer *w, const char *prototype, const char *result)
{
    begin_function(w, prototype);
    put(w, "    return ");
    put(w, result);
    put(w, ";\n}\n");
}

static void put_getter(const writer *w, const access *how)
{
    begin_function(w, "$t$c_$f(const zot_object *object)");
    if (w->field->is_deferred)
        put(w, "    zot_demand(object);\n");
    put(w, "    return ");
    put(w, how->load);
    put(w, ";\n}\n");
}

static void put_list_accessors(const writer *w, const access *how)
{
    function(w, "size_t $c_$f_count(const zot_object *object)", "zot_count(object, $C_$F_FIELD)");
    function(w, "$t$c_$f_at(const zot_object *object, size_t index)", how->from_brick);
    const char *append = "bool $c_append_$f(zot_object *object, $tvalue)";
    if (w->field->kind == ZOT_OWN) {
        put_getter(w, how);
        function(w, append, "zot_append_own(object, $C_$F_FIELD, value)");
        return;
    }
    begin_function(w, append);
    put(w, "    const zot_brick brick = ");
    put(w, how->to_brick);
    put(w, ";\n    return zot_append(object, $C_$F_FIELD, brick);\n}\n");
}

/* Nothing in the text can end the comment, open another or splice a line. */
static void put_comment(sty_ion *out, const char *name, const char *text)
{
    sty_print(out, "/* %s%s", name, text ? ": " : "");
    for (const char *c = text; c && *c; c++) {
        sty_put_char(out, (char)((unsigned char)*c < ' ' ? ' ' : *c));
        if (strchr("*/?", c[0]) && c[1] && strchr("*/?", c[1]))
            sty_put_char(out, ' ');
    }
    sty_put(out, " */\n");
}

static void put_values(const writer *w)
{
    put(w, "typedef enum $c_$f_kind {\n");
    for (const char *const *value = w->field->values; *value; value++) {
        put(w, "    $C_$F_");
        zotgen_upper(w->out, *value);
        put(w, ",\n");
    }
    put(w, "} $c_$f_kind;\n");
}

static void put_field(sty_ion *out, const zot_class *cls, unsigned index)
{
    const writer w = {out, cls, &cls->fields[index]};
    const access *how = w.field->is_big ? &big_access : &accesses[w.field->kind];
    put_comment(out, w.field->name, w.field->doc);
    put(&w, "enum { $C_$F_FIELD = ");
    sty_print(out, "%u };\n", index);
    if (w.field->kind == ZOT_ENUM)
        put_values(&w);
    if (w.field->is_list) {
        put_list_accessors(&w, how);
        return;
    }
    put_getter(&w, how);
    function(&w, "bool $c_set_$f(zot_object *object, $tvalue)", how->store);
    if (w.field->kind == ZOT_STRING || w.field->kind == ZOT_BITS)
        function(&w, "bool $c_set_$f_interned(zot_object *object, $tvalue)",
                 accesses[ZOT_BITS].store);
}

static void put_class(sty_ion *out, const zot_class *cls)
{
    sty_put_char(out, '\n');
    put_comment(out, cls->tag, cls->doc);
    zotgen_expand(
        out,
        "extern const zot_class $c_class;\nstatic inline bool $p_is_$k(const zot_object *object)\n",
        cls, NULL);
    sty_print(out, "{\n    return object && object->shape->ancestors[%u] == ", cls->depth);
    zotgen_expand(out, "&$c_class;\n}\n", cls, NULL);
    if (cls->id && !cls->is_abstract && !zot_class_has_property(cls, "behaves_as_base")) {
        zotgen_expand(out, "enum { $C = ", cls, NULL);
        sty_print(out, "%u };\n", cls->id);
    }
    for (unsigned i = zotgen_first_own_field(cls); i < cls->field_count; i++)
        put_field(out, cls, i);
    if (!cls->is_abstract) {
        zotgen_constructor(out, cls);
        sty_put(out, ";\n");
    }
}

void zotgen_header(sty_ion *out, const zot_dialect *dialect)
{
    sty_print(out, "/* Generated by zotgen from the schema of dialect %s. */\n", dialect->name);
    for (int line = 0; line < 2; line++) {
        sty_put(out, line ? "#define " : "#ifndef ");
        zotgen_upper(out, dialect->prefix);
        sty_put(out, "_CLASSES_H\n");
    }
    sty_put(out, "\n#include <zot/object.h>\n");
    for (const zot_dialect *const *required = dialect->required; *required; required++)
        sty_print(out, "#include <%s>\n", (*required)->header);
    sty_print(out, "\nZOT_NOTE(\"layout %s %016llx\");\n", dialect->name,
              (unsigned long long)dialect->layout_hash);
    sty_print(out,
              "\n#pragma GCC visibility push(default)\n\nextern const zot_dialect %s_dialect;\n",
              dialect->prefix);
    for (const zot_class *const *cls = dialect->classes; *cls; cls++)
        put_class(out, *cls);
    sty_put(out, "\n#pragma GCC visibility pop\n#endif\n");
}
