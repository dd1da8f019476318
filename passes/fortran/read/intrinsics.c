/* Calls of intrinsics: their arguments are placed and checked by the table's descriptions. */
#include "intrinsics.h"

#include <string.h>

fr_signature fr_signature_of(const fr_intrinsic *intrinsic)
{
    fr_signature signature = {.intrinsic = intrinsic};
    for (const char *text = intrinsic->formals; *text; text += *text == ' ') {
        const char *letters = text + strcspn(text, ":") + 1;
        signature.formals[signature.count++] = (fr_formal){.keyword = text, .letters = letters};
        text = letters + strcspn(letters, " ");
    }
    return signature;
}

static int keyword_length(const fr_formal *formal)
{
    return (int)(formal->letters - formal->keyword) - 1;
}

static bool is_named(const fr_formal *formal, const char *keyword)
{
    size_t length = (size_t)keyword_length(formal);
    return strncmp(formal->keyword, keyword, length) == 0 && !keyword[length];
}

static bool has_letter(const fr_formal *formal, char letter)
{
    for (const char *own = formal->letters; *own && *own != ' '; own++)
        if (*own == letter)
            return true;
    return false;
}

const fr_formal *fr_place_argument(fr_signature *signature, const char *keyword,
                                   const zot_object *value)
{
    fr_formal *formals = signature->formals;
    unsigned place = 0, count = signature->count;
    if (keyword && *keyword) {
        while (place < count && !is_named(&formals[place], keyword))
            place++;
    } else {
        /* MASK may stand in the place of DIM. */
        place = signature->next;
        place += place + 1 < count && is_named(&formals[place], "dim") &&
                 is_named(&formals[place + 1], "mask") && fr_category(value) == SUIF_F_LOGICAL;
        signature->next = place + (place < count);
    }
    if (place == count)
        return count > 0 && has_letter(&formals[count - 1], '+') ? &formals[count - 1] : NULL;
    if (formals[place].value)
        return NULL;
    formals[place].value = value;
    return &formals[place];
}

const zot_object *fr_argument(const fr_signature *signature, const char *keyword)
{
    for (unsigned i = 0; i < signature->count; i++)
        if (is_named(&signature->formals[i], keyword))
            return signature->formals[i].value;
    return NULL;
}

static bool suits(const fr_formal *formal, const zot_object *value)
{
    static const char letters[] = {
        [SUIF_F_NO_CATEGORY] = '-', [SUIF_F_INTEGER] = 'i', [SUIF_F_REAL] = 'r',
        [SUIF_F_COMPLEX] = 'z',     [SUIF_F_LOGICAL] = 'l', [SUIF_F_CHARACTER] = 'c',
        [SUIF_F_DERIVED] = '-'};
    bool takes_any = strcspn(formal->letters, "irzlc") >= strcspn(formal->letters, " ");
    return (takes_any || has_letter(formal, letters[fr_category(value)])) &&
           !has_letter(formal, fr_rank(value) > 0 ? 's' : 'a') && !suif_f_is_label_argument(value);
}

static bool place_actual(fr_reader *r, fr_signature *signature, fr_actual *actual)
{
    const char *name = signature->intrinsic->name;
    const fr_formal *formal = fr_place_argument(signature, actual->keyword, actual->value);
    if (!formal && !actual->keyword)
        return fr_error(r, actual->at, "too many arguments for '%s'", name);
    if (!formal)
        return fr_argument(signature, actual->keyword)
                   ? fr_error(r, actual->at, "the argument '%s' of '%s' is given twice",
                              actual->keyword, name)
                   : fr_error(r, actual->at, "'%s' has no argument '%s'", name, actual->keyword);
    if (!suits(formal, actual->value))
        return fr_error(r, actual->at, "the argument '%.*s' of '%s' cannot be %s%s",
                        keyword_length(formal), formal->keyword, name,
                        has_letter(formal, 'a') && fr_rank(actual->value) == 0 ? "a scalar " : "",
                        fr_describe(r, actual->value));
    if (!has_letter(formal, 'p'))
        actual->value = fr_dereferenced(r, actual->value);
    return true;
}

static suif_f_intrinsic_category_kind category_of(fr_form form)
{
    switch (form) {
    case FR_ELEMENTAL: return SUIF_F_INTRINSIC_CATEGORY_ELEMENTAL;
    case FR_SUBROUTINE: return SUIF_F_INTRINSIC_CATEGORY_SUBROUTINE;
    case FR_IMPURE: return SUIF_F_INTRINSIC_CATEGORY_IMPURE;
    case FR_INQUIRY:
    case FR_BOUNDS:
    case FR_NULL: return SUIF_F_INTRINSIC_CATEGORY_INQUIRY;
    default: return SUIF_F_INTRINSIC_CATEGORY_TRANSFORMATIONAL;
    }
}

zot_object *fr_intrinsic_call(fr_reader *r, fr_invocation *call, const fr_intrinsic *intrinsic)
{
    fr_signature signature = fr_signature_of(intrinsic);
    for (size_t i = 0; i < call->count; i++)
        if (!place_actual(r, &signature, &call->actuals[i]))
            return NULL;
    for (const fr_formal *formal = signature.formals; formal < signature.formals + signature.count;
         formal++)
        if (!formal->value && !has_letter(formal, '?'))
            return fr_error(r, call->node->at, "the argument '%.*s' of '%s' is missing",
                            keyword_length(formal), formal->keyword, intrinsic->name);
    zot_object *type = fr_intrinsic_result(r, call, &signature);
    if (!type)
        return NULL;
    zot_object *made = suif_f_new_intrinsic(r->context, type, intrinsic->name);
    suif_f_intrinsic_set_category(made, category_of(intrinsic->form));
    for (size_t i = 0; i < call->count; i++) {
        const fr_actual *actual = &call->actuals[i];
        suif_f_intrinsic_append_arguments(made, actual->value);
        if (call->has_keywords)
            suif_f_intrinsic_append_keywords(made, actual->keyword ? actual->keyword : "");
    }
    if (intrinsic->fold == FOLD_TRIM || intrinsic->fold == FOLD_REPEAT)
        pyg_instruction_set_type(made, suif_f_character(r->file_set, fr_evaluate_length(r, made)));
    return made;
}
