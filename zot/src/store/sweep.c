/* The calling thread's part of a sweep. Taking a result does what zot_unload would have done at
 * that point, so the store ends as it would on one thread. Rounds grow while they succeed, and
 * become rare while they do not, so work that keeps changing what is shared loses little. */
#include "round.h"

#include <zot/file.h>

enum {
    SMALLEST_ROUND = 64 << 10, /* in bytes of units */
    LARGEST_ROUND = 2 << 20,
    LEAST_TASK_SIZE = 256,
    WORTHWHILE_ROUND = 8 /* in results */
};

typedef struct sweeper {
    zio_round round;
    size_t done; /* how many objects */
    size_t round_size;
    size_t pause; /* how many objects to visit after a round that was cut short */
    sty_ion targets;
    bool succeeded;
} sweeper;

/* False if no worker can have the unit. Forwarders, for one, are revived where they are shared. */
static bool fetch_unit(zio_task *task, sty_ion *inputs)
{
    zio_unit *unit = task->unit = zio_unit_of(task->object);
    const zot_object *root = zio_root_above_head(task->object, &task->depth);
    if (!root || root != unit->store->root || unit->residents.count > 0)
        return false;
    const zio_streams *streams = zio_streams_of(unit);
    if (streams)
        zio_set_parts(task, inputs, streams->of, ZIO_STREAM_COUNT);
    return streams;
}

static bool is_full(const sweeper *s)
{
    return s->round.inputs.size + s->round.tasks.count * LEAST_TASK_SIZE >= s->round_size;
}

/* False if the object after the last task must be visited. */
static bool plan_round(sweeper *s)
{
    const zot_objects *objects = s->round.sweep->objects;
    size_t left = objects->count - s->done, most = s->round_size / LEAST_TASK_SIZE;
    if (s->round.sweep->threads > 1)
        zio_open_packs_ahead(objects->items + s->done, left < most ? left : most, s->round_size,
                             s->round.sweep->threads);
    for (size_t i = s->done; i < objects->count && !is_full(s); i++) {
        STY_PUSH(&s->round.tasks, (zio_task){.object = objects->items[i]});
        if (!zot_is_loaded(objects->items[i]) &&
            !fetch_unit(&STY_LAST(&s->round.tasks), &s->round.inputs)) {
            s->round.tasks.count--;
            return false;
        }
    }
    /* A large unit would keep one thread busy after the others, so it starts the next round. */
    if (s->round.tasks.count > 1 && STY_LAST(&s->round.tasks).unit &&
        s->round.inputs.size - STY_LAST(&s->round.tasks).offset > SMALLEST_ROUND / 2)
        s->round.tasks.count--;
    return true;
}

static void clear_round(zio_round *round)
{
    round->tasks.count = round->inputs.size = 0;
}

static void release_round(zio_round *round)
{
    STY_RELEASE(&round->tasks);
    sty_ion_release(&round->inputs);
    for (size_t i = 0; i < round->desks.count; i++) {
        sty_free(round->desks.items[i].arena);
        sty_ion_release(&round->desks.items[i].outcomes);
    }
    STY_RELEASE(&round->desks);
}

static wallow_span number_imports(sweeper *s, const zio_task *task, const wallow_span *parts)
{
    const uint8_t *imported = parts[ZIO_IMPORTED].bytes;
    s->targets.size = 0;
    for (wallow_cursor in = wallow_open(parts[ZIO_TARGETS]); wallow_left(&in) > 0;) {
        uint64_t code = wallow_get(&in);
        if (code == 0) {
            zot_brick import;
            memcpy((void *)&import.object, imported, sizeof(zot_object *));
            imported += sizeof(zot_object *);
            code = (uint64_t)zio_export(&task->unit->store->exports, import.object) << 1;
        }
        wallow_put(&s->targets, code);
    }
    return wallow_span_of(&s->targets);
}

static bool store_unit(sweeper *s, const zio_task *task, const wallow_span *parts)
{
    zio_streams streams;
    memcpy(streams.of, parts, sizeof streams.of);
    streams.of[ZIO_TARGETS] = number_imports(s, task, parts);
    if (!zio_respill(task->unit, &streams, task->depth, task->object_count))
        return false;
    if (zot_may_have_caches(task->object))
        zot_drop_caches(task->object);
    return true;
}

static void repeat_reports(sty_therapist *doc, wallow_span reports)
{
    for (wallow_cursor in = wallow_open(reports); wallow_left(&in) > 0;) {
        zio_report report;
        memcpy(&report, wallow_get_bytes(&in, sizeof report).bytes, sizeof report);
        const char *file = wallow_get_text(&in), *message = wallow_get_text(&in);
        sty_position where = {report.has_file ? file : NULL, report.line, report.column};
        (report.severity == STY_NOTE ? sty_note : sty_warning)(doc, where, "%s", message);
    }
}

static bool take_results(sweeper *s)
{
    const zot_sweep *sweep = s->round.sweep;
    for (size_t i = 0; i < s->round.tasks.count && s->round.tasks.items[i].has_succeeded; i++) {
        const zio_task *task = &s->round.tasks.items[i];
        wallow_span parts[ZIO_OUTCOME_COUNT];
        zio_get_parts(task, parts, ZIO_OUTCOME_COUNT);
        repeat_reports(s->round.context->doc, parts[ZIO_REPORTS]);
        if (task->has_changed && !store_unit(s, task, parts))
            return false;
        sweep->accept(sweep->data, task->object, (const char *)parts[ZIO_RECORD].bytes,
                      parts[ZIO_RECORD].size);
        s->done++;
    }
    return true;
}

static bool visit_next(sweeper *s, size_t count)
{
    const zot_sweep *sweep = s->round.sweep;
    for (; count > 0 && s->done < sweep->objects->count; count--)
        if (!sweep->visit(sweep->data, sweep->objects->items[s->done++]))
            return false;
    return true;
}

/* A visit may do less than an attempt, and so never add the class that keeps stopping them. */
static bool add_missing_class(const sweeper *s, size_t failed)
{
    if (!s->round.sweep->always_attempts || failed == s->round.tasks.count)
        return false;
    const zio_task *task = &s->round.tasks.items[failed];
    return task->unnumbered && zio_class_for(&task->unit->store->classes, task->unnumbered);
}

static bool play_round(sweeper *s)
{
    size_t start = s->done;
    bool is_whole = plan_round(s);
    if (s->round.tasks.count > 0)
        zio_attempt_tasks(&s->round);
    if (!take_results(s))
        return false;
    size_t taken = s->done - start;
    is_whole &= taken == s->round.tasks.count;
    bool may_retry = add_missing_class(s, taken);
    clear_round(&s->round);
    if (may_retry) {
        s->round_size = SMALLEST_ROUND;
        return true;
    }
    if (is_whole) {
        s->round_size = s->round_size < LARGEST_ROUND / 4 ? s->round_size * 4 : LARGEST_ROUND;
        return true;
    }
    s->round_size = s->round_size > SMALLEST_ROUND ? s->round_size / 2 : SMALLEST_ROUND;
    s->pause = taken >= WORTHWHILE_ROUND ? 1 : s->pause + s->pause / 2 + 1;
    return visit_next(s, s->pause);
}

static void play_rounds(void *data)
{
    sweeper *s = data;
    const zot_stores *stores = s->round.context->stores;
    /* Workers only read the class tables, so those must know what they hold. */
    for (size_t i = 0; stores && i < stores->all.count; i++)
        zio_classes_are_stale(&stores->all.items[i]->classes);
    while (s->succeeded && s->done < s->round.sweep->objects->count)
        s->succeeded = play_round(s);
}

bool zot_run_sweep(const zot_sweep *sweep)
{
    sweeper s = {.round.sweep = sweep, .round_size = LARGEST_ROUND / 2, .succeeded = true};
    if (sweep->objects->count < 2 || zot_this_worker)
        return visit_next(&s, sweep->objects->count);
    s.round.context = zot_context_of(sweep->objects->items[0]);
    if (s.round.context->stores)
        s.round.context->stores->has_swept = true;
    if (sweep->threads < 2 && !sweep->always_attempts)
        return visit_next(&s, sweep->objects->count);
    bool had_memory = sty_guard(play_rounds, &s);
    release_round(&s.round);
    sty_ion_release(&s.targets);
    if (!had_memory)
        sty_out_of_memory();
    return s.succeeded;
}
