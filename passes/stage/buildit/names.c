/* Names. The generated C keeps the program's, but for locals that would meet at the top of their
 * function. The C++ keeps them too, but for those that it or BuildIt has a use for. */
#include "buildit.h"

static const char *const reserved_words[] = {
    /* C++ */
    "alignas alignof and and_eq asm bitand bitor bool catch char8_t char16_t char32_t class compl "
    "concept const_cast consteval constexpr constinit co_await co_return co_yield decltype delete "
    "dynamic_cast explicit export false friend inline mutable namespace new noexcept not not_eq "
    "nullptr operator or or_eq private protected public reinterpret_cast requires static_assert "
    "static_cast template this thread_local throw true try typeid typename typeof using virtual "
    "wchar_t xor xor_eq defined std",
    /* BuildIt, with the members that a dyn_var adds to a structure's */
    "builder block dyn_var dyn_var_base dyn_var_impl static_var with_name cast_to addr "
    "add_attribute block_decl_stmt block_expr block_var compound_expr create_block_type "
    "create_block_var create_standalone create_var_decl_stmt deferred_init dereference_type "
    "dyn_var_mode get_template_arg_types member_counter member_name member_var move_from "
    "parent_var "
    "set_type standalone_var stored_type type_name user_defined_members var_mode "
    "user_defined_member_provider user_defined_member_provider_begin "
    "user_defined_member_provider_end",
    /* the files in support/ */
    "C_TYPE c_bool c_va_list char_at holds holds_text is_past_budget lift lift_text literal local "
    "loop_head "
    "modulo "
    "next_round quotient size_of staging text_length trap type_argument undefined variants",
};

/* The lower-case macros of the compiler and of the headers that BuildIt includes. */
static const char *const macro_stems[] = {
    "alloca",   "assert", "be16",   "be32",  "be64",  "errno",   "hto",      "i386",  "issubnormal",
    "le16",     "le32",   "le64",   "linux", "major", "makedev", "math_",    "minor", "offsetof",
    "pthread_", "sa_",    "sched_", "si_",   "st_",   "strdupa", "strndupa", "unix",  "va_",
};

static const char *intern(const bi_writer *w, const char *text)
{
    return sty_intern(zot_lexicon(w->context), text);
}

void bi_survey_names(bi_writer *w)
{
    for (size_t i = 0; i < STY_COUNT(reserved_words); i++)
        for (const char *word = reserved_words[i]; *word; word += strspn(word, " ")) {
            size_t size = strcspn(word, " ");
            sty_map_enter(&w->reserved, sty_intern_bytes(zot_lexicon(w->context), word, size),
                          NULL);
            word += size;
        }
    ZOT_EACH (sto, w->file_set, &pyg_sto_class) {
        sty_map_enter(&w->c_names, pyg_sto_name(sto), NULL);
        if (pyg_is_symbol(sto))
            sty_map_enter(&w->symbol_names, pyg_sto_name(sto), NULL);
    }
}

/* The first of NAME, NAME_1 and so on that is free in the program and in `used`. */
static const char *free_name(const bi_writer *w, const char *name, sty_map *used)
{
    const char *stem = intern(w, name), *result = stem;
    const sty_map_entry *last = sty_map_find(used, stem);
    size_t number = last ? last->number : 0;
    while (sty_map_find(&w->c_names, result) || sty_map_find(&w->reserved, result) ||
           sty_map_find(&w->taken, result) || sty_map_find(used, result)) {
        char *text = sty_format("%s_%zu", stem, ++number);
        result = intern(w, text);
        sty_free(text);
    }
    if (last)
        sty_map_find(used, stem)->number = number;
    sty_map_enter(used, result, NULL);
    return result;
}

const char *bi_fresh_name(bi_writer *w, const char *prefix, const char *stem, const char *suffix)
{
    char *wanted = sty_format("%s%s%s", prefix, stem, suffix);
    const char *name = free_name(w, wanted, &w->c_names);
    sty_free(wanted);
    return name;
}

const char *bi_fresh_stem(bi_writer *w, const char *name)
{
    char *text = sty_format("%s_", name);
    const char *stem = intern(w, text);
    size_t size = strlen(stem);
    sty_free(text);
    ZOT_EACH (sto, w->file_set, &pyg_sto_class) {
        const char *other = pyg_sto_name(sto);
        if (strncmp(other, stem, size) == 0 && other[size] >= '0' && other[size] <= '9')
            return bi_fresh_stem(w, stem);
    }
    return stem;
}

static bool is_made_by_buildit(const char *name)
{
    return strncmp(name, "var", 3) == 0 && name[3] && !name[3 + strspn(name + 3, "0123456789")];
}

static void note_global(void *used, zot_object *target)
{
    if (pyg_is_symbol(target) && pyg_is_table(zot_owner(target)) &&
        pyg_is_global_table(zot_owner(target)))
        sty_map_enter(used, pyg_sto_name(target), NULL);
}

static void separate(bi_writer *w, zot_object *symbol, sty_map *used)
{
    const char *name = pyg_sto_name(symbol);
    bool is_new = false;
    sty_map_enter(used, name, &is_new);
    if (!is_new || !*name || is_made_by_buildit(name) ||
        (!pyg_is_label(symbol) && pyg_lookup(suif_file_of(symbol), name, &suif_named_type_class)))
        pyg_sto_set_name(symbol, free_name(w, *name ? name : "unnamed", used));
}

void bi_separate_locals(bi_writer *w, zot_object *procedure)
{
    sty_map variables = {0}, labels = {0};
    ZOT_EACH (part, pyg_procedure_body(procedure), NULL)
        zot_each_reference(part, note_global, &variables);
    if (procedure == w->request.original)
        note_global(&variables, pyg_definition_symbol(w->request.staged));
    for (size_t i = 0; i < pyg_procedure_parameters_count(procedure); i++)
        separate(w, pyg_procedure_parameters_at(procedure, i), &variables);
    ZOT_EACH (symbol, procedure, &pyg_symbol_class) {
        if (pyg_is_label(symbol))
            separate(w, symbol, &labels);
        else if (!pyg_is_parameter(symbol) && !suif_is_field(symbol) && zot_is_referenced(symbol))
            separate(w, symbol, &variables);
    }
    sty_map_release(&variables);
    sty_map_release(&labels);
}

static bool may_be_macro(const char *name)
{
    for (size_t i = 0; i < STY_COUNT(macro_stems); i++)
        if (strncmp(name, macro_stems[i], strlen(macro_stems[i])) == 0)
            return true;
    return name[0] == '_' || (name[0] >= 'A' && name[0] <= 'Z' && name[1]);
}

const char *bi_name_from(bi_writer *w, const zot_object *sto, const char *stem)
{
    const char *name = sty_map_get(&w->names, sto);
    if (name)
        return name;
    name = intern(w, stem);
    bool is_global = pyg_is_type(sto) || pyg_is_global_table(zot_owner(sto));
    if (strncmp(name, "__", 2) == 0) /* it may be a keyword of g++ */
        name = bi_fresh_name(w, strncmp(name, "__builtin", 9) == 0 ? "" : "c_", name + 2, "");
    else if (pyg_is_type(sto) &&
             (sty_map_find(&w->symbol_names, name) || sty_map_find(&w->reserved, name)))
        name = bi_fresh_name(w, "", name, "_type");
    else if (sty_map_find(&w->reserved, name) || (is_global && sty_map_find(&w->taken, name)))
        name = bi_fresh_name(w, "", name, "_");
    if (is_global)
        sty_map_enter(&w->taken, name, NULL);
    bool is_new = false;
    sty_map_enter(&w->declared, name, &is_new);
    if (is_new && may_be_macro(name))
        sty_print(&w->undefs, "#undef %s\n", name);
    sty_map_put(&w->names, sto, (void *)name);
    return name;
}

const char *bi_name(bi_writer *w, const zot_object *sto)
{
    return bi_name_from(w, sto, pyg_sto_name(sto));
}

const char *bi_body_name(bi_writer *w, const zot_object *procedure, bool is_helper)
{
    const zot_object *key = is_helper ? pyg_procedure_body(procedure) : procedure;
    const char *name = sty_map_get(&w->body_names, key);
    if (!name) {
        name =
            bi_fresh_name(w, is_helper ? "static_" : "staged_", bi_procedure_name(procedure), "");
        sty_map_put(&w->body_names, key, (void *)name);
    }
    return name;
}
