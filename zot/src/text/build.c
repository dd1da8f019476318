/* Turns nodes into objects, in the order of the text and with a stack of its own. Whatever needs a
 * name is left as a step for link.c, since a name may be used before it is declared. */
#include "reader.h"

/* A node to build as a child of `step.object`; or, if `is_step`, a step whose turn has come. */
typedef struct job {
    text_step step;
    const text_node *notes;
    text_name *scope;
    uint32_t depth;
    bool is_step;
} job;

typedef STY_VECTOR(job) jobs;

enum { LEFT_OUT, IMPLIED, GIVEN };

/* An object whose node is being taken apart. */
typedef struct draft {
    text_reader *reader;
    jobs *waiting;
    const text_node *node;
    const text_node *head;  /* the class word and label of a form, or NULL */
    const text_node *items; /* operands, keyed fields and clauses */
    const text_notation *notation;
    zot_object *object;
    text_name *scope;          /* of what is inside it */
    const text_node *implying; /* the name from which its label follows */
    uint32_t depth;
    uint8_t states[ZOT_MAX_FIELDS];
} draft;

static const char *class_name(const draft *d)
{
    return d->notation->style->class_name;
}

static void set_described_defaults(text_reader *reader, zot_object *object, const text_style *style)
{
    sty_lexicon *lexicon = reader->context->lexicon;
    for (unsigned i = 0; i < style->field_count; i++) {
        const zot_field *field = &style->fields[i].about;
        zot_brick value = {.string = field->is_optional ? NULL : reader->context->empty_string};
        if (field->kind <= ZOT_INTEGER)
            value.integer = sty_int_from_i64(lexicon, field->default_integer);
        else if (field->default_string)
            value.string = sty_intern(lexicon, field->default_string);
        if (!field->is_list && field->kind < ZOT_REF)
            text_store(object, field, value);
    }
}

zot_object *text_new_object(text_reader *reader, const text_notation *notation)
{
    zot_object *object = zot_allocate(notation->style->plan);
    STY_PUSH(&reader->objects, object);
    if (!notation->style->is_built_in)
        set_described_defaults(reader, object, notation->style);
    for (unsigned i = 0; i < notation->condition_count; i++)
        text_store(object, &notation->conditions[i].field->about,
                   (zot_brick){.integer = sty_int_small(notation->conditions[i].value)});
    return object;
}

bool text_check_left_out(text_reader *reader, const zot_object *object, const text_field *field,
                         const text_node *node)
{
    return !text_is_required(&field->about) || text_fail(reader, node, "this %s needs its '%s'",
                                                         zot_class_of(object)->name, field->name);
}

static bool misplaced(text_reader *reader, const text_node *node, const text_notation *rivals,
                      const text_field *field)
{
    if (!rivals || !field || !field->about.cls)
        return text_fail(reader, node, "no class is written like this");
    return text_fail(reader, node, "'%s' takes class %s, not %s", field->name,
                     field->about.cls->name, rivals->style->class_name);
}

static void defer(draft *d, text_step_kind kind, const text_field *field, const text_node *node)
{
    STY_PUSH(d->waiting,
             (job){.step = {kind, d->object, field, NULL, node, {NULL}}, .is_step = true});
}

static void add_child(draft *d, const text_field *field, const text_field *other,
                      const text_node *node, const text_node *notes)
{
    STY_PUSH(d->waiting, (job){{TEXT_PLACE, d->object, field, other, node, {NULL}},
                               notes,
                               d->scope,
                               d->depth + 1,
                               false});
}

/* Takes the line at `*at`, with any notes that start there, and moves to its last node. */
static bool add_line(draft *d, const text_field *field, const text_field *other,
                     const text_node **at)
{
    const text_node *notes = (*at)->is_note ? *at : NULL;
    while ((*at)->is_note && (*at)->next)
        *at = (*at)->next;
    if ((*at)->is_note || (*at)->key || (*at)->is_clause)
        return text_fail(d->reader, *at, "expected an object for '%s'", field->name);
    add_child(d, field, other, *at, notes);
    return true;
}

static bool add_value(draft *d, const text_field *field, const text_node *node)
{
    zot_brick value;
    if (field->about.kind == ZOT_OWN)
        add_child(d, field, NULL, node, NULL);
    else if (field->about.kind == ZOT_REF)
        defer(d, TEXT_REFER, field, node);
    else if (text_read_scalar(d->reader, node, &field->about, &value))
        text_store(d->object, &field->about, value);
    return !d->reader->has_failed;
}

/* A single value stands for a list of one. */
static bool add_list(draft *d, const text_field *field, const text_node *node)
{
    bool is_single = (node->shape != TEXT_LIST && node->shape != TEXT_BLOCK) || node->type;
    if (field->about.kind != ZOT_OWN) {
        size_t count = is_single;
        for (const text_node *item = is_single ? NULL : node->first; item; item = item->next)
            count++;
        if (count > 0)
            ZOT_FIELD(zot_array *, d->object, field->about.offset) =
                zot_new_array(d->reader->context, count);
    }
    if (is_single)
        return add_value(d, field, node);
    for (const text_node *item = node->first; item; item = item->next) {
        if (field->about.kind != ZOT_OWN && (item->key || item->is_note || item->is_clause))
            return text_fail(d->reader, item, "expected a value for '%s'", field->name);
        if (!(field->about.kind == ZOT_OWN ? add_line(d, field, NULL, &item)
                                           : add_value(d, field, item)))
            return false;
    }
    return true;
}

static uint8_t *state_of(draft *d, const text_field *field)
{
    return &d->states[field - d->notation->style->fields];
}

static bool give(draft *d, const text_field *field, const text_node *node)
{
    if (*state_of(d, field) == GIVEN)
        return text_fail(d->reader, node, "'%s' is given twice", field->name);
    *state_of(d, field) = GIVEN;
    if (field == d->notation->style->implied && node->shape == TEXT_BARE)
        d->implying = node;
    if (field->about.is_list)
        return add_list(d, field, node);
    if (node->shape != TEXT_NONE || !text_is_alone(node) || field->about.kind <= ZOT_INTEGER)
        return add_value(d, field, node);
    if (!field->about.is_optional)
        return text_fail(d->reader, node, "this %s needs its '%s'", class_name(d), field->name);
    ZOT_FIELD(zot_brick, d->object, field->about.offset).object = NULL;
    return true;
}

static bool give_keyed(draft *d, const text_node *item)
{
    const text_style *style = d->notation->style;
    const text_field *field = text_find_field(style, item->key);
    if (field)
        return give(d, field, item);
    sty_guess guess = {.wanted = item->key};
    for (unsigned i = 0; i < style->field_count; i++)
        sty_guess_consider(&guess, style->fields[i].name);
    return text_fail(d->reader, item, "class %s has no field '%s'%s", class_name(d), item->key,
                     sty_guess_hint(&guess));
}

static bool give_clause(draft *d, const text_node *item)
{
    for (unsigned i = 0; i < d->notation->clause_count; i++)
        if (d->notation->clauses[i].word == item->key)
            return give(d, d->notation->clauses[i].field, item);
    return text_fail(d->reader, item, "class %s takes no block %s%s", class_name(d),
                     item->key ? "after " : "here", item->key ? item->key : "");
}

/* Takes the operand at `*at`, which is number `*index`. A last list of children takes them all. */
static bool give_operand(draft *d, const text_node **at, unsigned *index)
{
    const text_notation *notation = d->notation;
    if (*index == notation->operand_count)
        return text_fail(d->reader, *at, "class %s takes %u operands; name the field of any other",
                         class_name(d), notation->operand_count);
    const text_field *field = notation->operands[*index];
    bool is_last = *index + 1 == notation->operand_count;
    if (field->about.kind == ZOT_OWN && field->about.is_list &&
        (is_last || notation->shape == TEXT_BLOCK)) {
        *state_of(d, field) = GIVEN;
        return add_line(d, field, is_last ? NULL : notation->operands[1], at);
    }
    ++*index;
    if (notation->shape == TEXT_MEMBER && is_last) {
        *state_of(d, field) = GIVEN;
        return true;
    }
    return give(d, field, *at);
}

/* A string field takes the token as it is spelt. */
static bool give_literal(draft *d)
{
    for (unsigned i = 0; i < d->notation->operand_count; i++) {
        const text_field *field = d->notation->operands[i];
        text_node literal = {.line = d->node->line,
                             .column = d->node->column,
                             .shape = d->node->shape,
                             .text = d->node->text};
        if (field->about.kind == ZOT_STRING && literal.shape != TEXT_STRING) {
            literal.shape = TEXT_STRING;
            literal.text = sty_intern(d->reader->context->lexicon, literal.text);
        }
        *state_of(d, field) = GIVEN;
        if (!add_value(d, field, &literal))
            return false;
    }
    return true;
}

static bool give_items(draft *d)
{
    const text_notation *notation = d->notation;
    unsigned index = 0;
    if (notation->shape >= TEXT_NUMBER && notation->shape <= TEXT_STRING && !give_literal(d))
        return false;
    for (const text_node *item = d->items; item; item = item->next) {
        bool ok = item->is_clause ? give_clause(d, item)
                  : item->key     ? give_keyed(d, item)
                                  : give_operand(d, &item, &index);
        if (!ok)
            return false;
    }
    if (d->node->type && !notation->style->type)
        return text_fail(d->reader, d->node->type, "class %s has no type", class_name(d));
    return !d->node->type || give(d, notation->style->type, d->node->type);
}

static bool give_notes(draft *d, const text_node *notes)
{
    const text_field *field = d->notation->style->notes;
    if (notes && !field)
        return text_fail(d->reader, notes, "class %s takes no notes", class_name(d));
    for (; notes && notes->is_note; notes = notes->next)
        add_child(d, field, NULL, notes, NULL);
    return true;
}

static bool give_label(draft *d, text_name *name)
{
    text_reader *reader = d->reader;
    const text_style *style = d->notation->style;
    const char *label = d->head ? d->head->label : NULL;
    if (label && style->name && *state_of(d, style->name) != GIVEN) {
        *state_of(d, style->name) = GIVEN;
        ZOT_FIELD(const char *, d->object, style->name->about.offset) =
            sty_intern_bytes(reader->context->lexicon, label, text_stem_size(label));
    }
    if (!label && d->implying) {
        sty_ion *text = &reader->names.scratch;
        text->size = 0;
        sty_put_bytes(text, d->implying->text, sty_length(d->implying->text));
        sty_put(text, style->label->next->text);
        label = sty_intern_bytes(reader->names.styles.words, text->bytes, text->size);
    }
    return !label || text_declare(name, label) ||
           text_fail(reader, d->node, "'%s' is declared twice in one scope; call this one '%s#2'",
                     label, label);
}

/* Leaves the steps that come after all that the object owns. */
static bool finish(draft *d)
{
    const text_notation *notation = d->notation;
    if (notation->shape == TEXT_MEMBER)
        defer(d, TEXT_FIND_MEMBER, notation->operands[1], d->items->next);
    for (unsigned i = 0; i < notation->style->field_count; i++) {
        const text_field *field = &notation->style->fields[i];
        if (d->states[i] != LEFT_OUT)
            continue;
        if (field->rule)
            defer(d, TEXT_DERIVE, field, d->node);
        else if (!text_check_left_out(d->reader, d->object, field, d->node))
            return false;
    }
    return true;
}

static void start(draft *d, const text_notation *notation, text_step place)
{
    d->notation = notation;
    d->object = place.child = text_new_object(d->reader, notation);
    STY_PUSH(&d->reader->steps, place);
    memset(d->states, LEFT_OUT, notation->style->field_count);
    for (unsigned i = 0; i < notation->condition_count; i++)
        *state_of(d, notation->conditions[i].field) = IMPLIED;
}

static bool build_object(draft *d, const text_notation *notation, text_step place,
                         const text_node *notes)
{
    text_reader *reader = d->reader;
    const text_style *style = notation->style;
    if (style->plan->shape.cls->is_abstract)
        return text_fail(reader, d->node, "class %s is abstract", style->class_name);
    start(d, notation, place);
    text_name *name = NULL;
    if (style->is_scope || style->implied || (d->head && d->head->label)) {
        name = sty_pool_alloc(&reader->pool, sizeof *name);
        *name = (text_name){.object = d->object, .scope = d->scope};
        sty_map_put(&reader->names_by_object, d->object, name);
    }
    if (style->is_scope) {
        d->scope = name;
        STY_PUSH(&reader->steps, (text_step){.kind = TEXT_OPEN, .scope = name});
    }
    if (!give_notes(d, notes) || !give_items(d) || (name && !give_label(d, name)) || !finish(d))
        return false;
    if (style->is_scope)
        STY_PUSH(d->waiting, (job){.step = {.kind = TEXT_CLOSE, .scope = name}, .is_step = true});
    return true;
}

static bool build_wrapped(draft *inner, text_choice choice, const job *work)
{
    draft outer = *inner;
    start(&outer, choice.wrapper, work->step);
    const text_field *field = choice.wrapper->operands[0];
    *state_of(&outer, field) = GIVEN;
    text_step place = {TEXT_PLACE, outer.object, field, NULL, inner->node, {NULL}};
    return give_notes(&outer, work->notes) && build_object(inner, choice.notation, place, NULL) &&
           finish(&outer);
}

static bool is_class_word(const text_reader *reader, const text_node *node)
{
    return node->shape == TEXT_FORM ||
           (node->shape == TEXT_BARE && !node->is_quoted &&
            (sty_map_find(&reader->names.styles.claims[TEXT_FORM], node->text) ||
             strchr(node->text, ':')));
}

/* Tells a form from a call or a name, and an address from an operator. */
static unsigned classify(draft *d)
{
    const text_node *node = d->node, *first = node->first;
    bool has_clause = node->last && node->last->is_clause;
    d->head = d->implying = NULL;
    d->items = first;
    if (is_class_word(d->reader, node) || (node->shape == TEXT_BARE && first)) {
        d->head = node;
    } else if (node->shape == TEXT_CALL && text_is_alone(first) &&
               (is_class_word(d->reader, first) || (first->shape == TEXT_BARE && has_clause))) {
        d->head = first;
        d->items = first->next;
    } else if (node->shape == TEXT_PREFIX && *node->text == '&' && first->shape == TEXT_BARE &&
               text_is_alone(first) && !is_class_word(d->reader, first) &&
               d->reader->names.styles.claims[TEXT_ADDRESS].count > 0) {
        return TEXT_ADDRESS;
    } else if (node->shape == TEXT_CALL && first->shape == TEXT_BARE && text_is_alone(first) &&
               d->reader->names.styles.claims[TEXT_CALL].count == 0) {
        d->head = first;
    }
    return d->head ? TEXT_FORM : node->shape;
}

static bool unknown_class(text_reader *reader, const text_node *word)
{
    sty_guess guess = {.wanted = word->text};
    text_consider_keys(&guess, &reader->names.styles.claims[TEXT_FORM]);
    return text_fail(reader, word, "unknown class '%s'%s", word->text, sty_guess_hint(&guess));
}

static bool build_node(draft *d, const job *work)
{
    text_reader *reader = d->reader;
    const text_styles *styles = &reader->names.styles;
    d->node = work->step.node;
    d->scope = work->scope;
    d->depth = work->depth;
    if (d->depth > TEXT_MAX_DEPTH)
        return text_fail(reader, d->node, "this is nested more than %d deep", TEXT_MAX_DEPTH);
    unsigned shape = classify(d);
    if (shape == TEXT_BARE) {
        STY_PUSH(&reader->steps, work->step);
        STY_LAST(&reader->steps).kind = TEXT_PLACE_BARE;
        return !work->notes || text_fail(reader, work->notes, "a name alone takes no notes");
    }
    if (shape >= TEXT_SHAPES)
        return text_fail(reader, d->node, "expected an object");
    const char *word = d->head                ? d->head->text
                       : shape >= TEXT_NUMBER ? styles->no_word
                                              : d->node->text;
    const text_notation *rivals = sty_map_get(&styles->claims[shape], word);
    if (d->head && !rivals)
        return unknown_class(reader, d->head);
    text_choice choice = text_choose(styles, rivals, text_slot(&work->step), NULL);
    if (!choice.notation)
        return misplaced(reader, d->node, rivals, work->step.field);
    return choice.wrapper ? build_wrapped(d, choice, work)
                          : build_object(d, choice.notation, work->step, work->notes);
}

bool text_build(text_reader *reader, const text_node *root)
{
    jobs waiting = {0};
    draft d = {.reader = reader, .waiting = &waiting};
    STY_PUSH(&waiting,
             (job){.step = {.kind = TEXT_PLACE, .node = root}, .scope = &reader->names.outermost});
    while (waiting.count > 0 && !reader->has_failed) {
        job work = STY_POP(&waiting);
        size_t first = waiting.count;
        if (work.is_step)
            STY_PUSH(&reader->steps, work.step);
        else
            build_node(&d, &work);
        for (size_t last = waiting.count; first + 1 < last; first++, last--) {
            work = waiting.items[first];
            waiting.items[first] = waiting.items[last - 1];
            waiting.items[last - 1] = work;
        }
    }
    STY_RELEASE(&waiting);
    return !reader->has_failed;
}
