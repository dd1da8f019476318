/* The workers of a round. Nothing that one allocates outlives it but its outcomes, so it can give
 * up anywhere, and a finished unit's objects go all at once. */
#include "round.h"
#include "team.h"

#include <sty/process.h>

/* A larger unit overflows into chunks that are given back after it. */
enum { ARENA_SIZE = 4 << 20 };
enum { LONGEST_RUN = 16 };

typedef struct worker {
    zot_worker own;
    zio_round *round;
    zio_task *encoding; /* the task in hand, once it has got so far */
    zio_desk *desk;
    size_t index; /* of the task in hand */
    zio_decoder *decoder;
    zio_latest latest;
    zio_encoder *encoder;
    zot_objects imports;
    sty_ion reports, record;
} worker;

void zio_set_parts(zio_task *task, sty_ion *home, const wallow_span *parts, unsigned count)
{
    task->home = home;
    task->offset = home->size;
    for (unsigned i = 0; i < count; i++) {
        sty_put_bytes(home, parts[i].bytes, parts[i].size);
        task->sizes[i] = parts[i].size;
    }
    sty_put_char(home, 0); /* a cursor may read the byte at its end */
}

void zio_get_parts(const zio_task *task, wallow_span *parts, unsigned count)
{
    const uint8_t *at = (const uint8_t *)task->home->bytes + task->offset;
    for (unsigned i = 0; i < count; at += task->sizes[i++])
        parts[i] = (wallow_span){at, task->sizes[i]};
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
    zio_get_parts(task, streams.of, ZIO_STREAM_COUNT);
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
    w->own.objects = (sty_pool){.next = w->desk->arena, .end = w->desk->arena + ARENA_SIZE};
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
    zio_set_parts(task, &w->desk->outcomes, outcome, ZIO_OUTCOME_COUNT);
    zot_release_caches(&w->own.own_caches);
    if (w->own.objects.chunks)
        sty_pool_release(&w->own.objects);
    let_go_of_head(w);
    task->has_succeeded = true;
    return true;
}

/* Neighbouring tasks share cache lines, so a worker takes several while many are left. */
static size_t take_run(zio_round *round, size_t *end)
{
    size_t next = atomic_load(&round->next), count = round->tasks.count;
    size_t length = next < count ? (count - next) / (LONGEST_RUN * round->threads) + 1 : 1;
    length = length < LONGEST_RUN ? length : LONGEST_RUN;
    size_t first = atomic_fetch_add(&round->next, length);
    *end = first + length;
    return first;
}

static void take_tasks(void *data)
{
    worker *w = data;
    zio_round *round = w->round;
    w->desk = &round->desks.items[atomic_fetch_add(&round->desks_taken, 1)];
    if (!w->desk->arena)
        sty_spare(w->desk->arena = sty_alloc(ARENA_SIZE));
    w->decoder = zio_new_decoder(round->context);
    w->encoder = zio_new_encoder(round->context);
    size_t end = 0;
    for (w->index = take_run(round, &end); w->index < atomic_load(&round->end);) {
        if (!attempt(w, &round->tasks.items[w->index]))
            return;
        if (++w->index == end)
            w->index = take_run(round, &end);
    }
    zot_release_caches(&w->own.shared_caches);
}

/* Earlier tasks are still attempted, so the first failure does not depend on timing. */
static void end_round_at(zio_round *round, size_t index)
{
    size_t end = atomic_load(&round->end);
    while (index < end && !atomic_compare_exchange_weak(&round->end, &end, index))
        continue;
}

static void work(void *data)
{
    worker w = {.round = data};
    const sty_therapist *doc = w.round->context->doc;
    zot_become_worker(&w.own);
    sty_therapist_divert(doc, hear, &w);
    sty_guard_and_clean(take_tasks, &w);
    end_round_at(w.round, w.index);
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
    round->threads = threads;
    while (round->desks.count < threads)
        STY_PUSH(&round->desks, (zio_desk){0});
    for (size_t i = 0; i < threads; i++) {
        round->desks.items[i].outcomes.size = 0;
        /* A block that a worker only resizes outlives it. */
        sty_ion_room(&round->desks.items[i].outcomes, 1);
    }
    atomic_store(&round->desks_taken, 0);
    atomic_store(&round->end, round->tasks.count);
    atomic_store(&round->next, 0);
    sty_lexicon_share(round->context->lexicon, true);
    zio_run_team(threads, run_thread, round);
    sty_lexicon_share(round->context->lexicon, false);
}
