/* The workers of a round. Nothing that one allocates outlives it but its outcomes, so it can give
 * up anywhere, and a finished unit's objects go all at once. */
#include "round.h"
#include "team.h"

#include <sty/process.h>

/* A larger unit overflows into chunks that are given back after it. */
enum { ARENA_SIZE = 4 << 20 };

typedef struct worker {
    zot_worker own;
    zio_round *round;
    zio_task *encoding; /* the task in hand, once it has got so far */
    char *arena;
    zio_decoder *decoder;
    zio_latest latest;
    zio_encoder *encoder;
    zot_objects imports;
    sty_ion reports, record;
} worker;

size_t zio_set_parts(zio_task *task, void **block, const wallow_span *parts, unsigned count)
{
    size_t size = 0;
    for (unsigned i = 0; i < count; i++)
        size += parts[i].size;
    uint8_t *at = *block = sty_alloc(size + 1);
    sty_spare(at);
    at[size] = 0; /* a cursor may read the byte at its end */
    for (unsigned i = 0; i < count; at += parts[i++].size) {
        if (parts[i].size > 0)
            memcpy(at, parts[i].bytes, parts[i].size);
        task->parts[i] = (wallow_span){at, parts[i].size};
    }
    return size;
}

static void hear(void *data, sty_severity severity, sty_position where, const char *message)
{
    worker *w = data;
    if (severity == STY_ERROR)
        zot_work_alone();
    zio_report report = {severity, where.line, where.column, where.file != NULL};
    sty_put_bytes(&w->reports, &report, sizeof report);
    wallow_put_text(&w->reports, where.file ? where.file : "");
    wallow_put_text(&w->reports, message);
}

static bool decode(worker *w, const zio_task *task)
{
    const zio_unit *unit = task->unit;
    zio_streams streams;
    memcpy(streams.of, task->parts, sizeof streams.of);
    zio_decoding job = {.streams = &streams,
                        .classes = &unit->store->classes,
                        .exports = &unit->store->exports,
                        .object_count = unit->object_count,
                        .head = task->object,
                        .depth = unit->depth};
    w->own.head = task->object;
    w->own.latest = NULL;
    if (!zio_decode(w->decoder, &job))
        return false;
    zio_note_decoding(&w->latest, &job);
    w->own.latest = &w->latest;
    return true;
}

/* Export numbers are handed out in order, so the imports wait for theirs. */
static bool encode(worker *w, zio_task *task, wallow_span *outcome)
{
    zio_encoding job = {.classes = &task->unit->store->classes,
                        .imports = &w->imports,
                        .top = task->object,
                        .depth = task->depth};
    w->encoding = task;
    w->imports.count = 0;
    if (!zio_has_deferred_content(task->object) || !zio_encode(w->encoder, &job))
        return false;
    for (size_t i = 0; i < w->imports.count; i++)
        if (!zot_is_shared(w->imports.items[i]))
            return false;
    memcpy(outcome, job.streams.of, sizeof job.streams.of);
    outcome[ZIO_IMPORTED] =
        (wallow_span){(const uint8_t *)w->imports.items, w->imports.count * sizeof(zot_object *)};
    task->object_count = job.object_count;
    return true;
}

static void let_go_of_head(worker *w)
{
    zot_object *head = w->own.head;
    for (unsigned i = 0; head && i < zot_field_count(head); i++)
        if (zot_field_at(head, i)->is_deferred)
            ZOT_FIELD(zot_brick, head, zot_field_at(head, i)->offset) = (zot_brick){0};
    w->own.head = NULL;
}

static bool attempt(worker *w, zio_task *task)
{
    const zot_sweep *sweep = w->round->sweep;
    wallow_span outcome[ZIO_OUTCOME_COUNT] = {0};
    w->own.objects = (sty_pool){.next = w->arena, .end = w->arena + ARENA_SIZE};
    w->encoding = NULL;
    w->reports.size = w->record.size = 0;
    uint64_t edits = w->own.edit_count;
    if ((task->unit && !decode(w, task)) ||
        !sweep->attempt(sweep->data, task->object, &w->record) || w->own.has_given_up)
        return false;
    task->has_changed = task->unit && w->own.edit_count != edits;
    if (task->has_changed && !encode(w, task, outcome))
        return false;
    outcome[ZIO_REPORTS] = wallow_span_of(&w->reports);
    outcome[ZIO_RECORD] = wallow_span_of(&w->record);
    zio_set_parts(task, &task->outcome, outcome, ZIO_OUTCOME_COUNT);
    zot_release_caches(&w->own.own_caches);
    sty_pool_release(&w->own.objects);
    let_go_of_head(w);
    task->has_succeeded = true;
    return true;
}

static void take_tasks(void *data)
{
    worker *w = data;
    zio_round *round = w->round;
    char **arena = &round->arenas.items[atomic_fetch_add(&round->arenas_taken, 1)];
    if (!*arena)
        sty_spare(*arena = sty_alloc(ARENA_SIZE));
    w->arena = *arena;
    w->decoder = zio_new_decoder(round->context);
    w->encoder = zio_new_encoder(round->context);
    for (size_t i; (i = atomic_fetch_add(&round->next, 1)) < round->tasks.count;)
        if (!attempt(w, &round->tasks.items[i]))
            return;
    zot_release_caches(&w->own.shared_caches);
}

static void work(void *data)
{
    worker w = {.round = data};
    const sty_therapist *doc = w.round->context->doc;
    zot_become_worker(&w.own);
    sty_therapist_divert(doc, hear, &w);
    sty_guard_and_clean(take_tasks, &w);
    atomic_store(&w.round->next, w.round->tasks.count);
    if (w.encoding)
        w.encoding->unnumbered = w.own.unnumbered;
    sty_therapist_divert(doc, NULL, NULL);
    zot_become_worker(NULL);
    let_go_of_head(&w);
}

static void *run_thread(void *round)
{
    sty_run_deep(work, round);
    return NULL;
}

void zio_attempt_tasks(zio_round *round)
{
    size_t threads = round->sweep->threads > 1 ? round->sweep->threads : 1;
    threads = round->tasks.count < threads ? round->tasks.count : threads;
    while (round->arenas.count < threads)
        STY_PUSH(&round->arenas, NULL);
    atomic_store(&round->arenas_taken, 0);
    atomic_store(&round->next, 0);
    sty_lexicon_share(round->context->lexicon, true);
    zio_run_team(threads, run_thread, round);
    sty_lexicon_share(round->context->lexicon, false);
}
