/* What a pass tells its run: results and remarks. On a worker they are only written down, since the
 * call may yet be given up, and are told to the real run in the order of the definitions.
 * A pass that kept the real run in its state, and uses that, has to work alone. */
#include "pipeline.h"

/* It is followed by `size` bytes: a result, or a remark and those of its texts that it has. */
typedef struct entry {
    size_t size;
    bool is_remark;
} entry;

void suif_keep_result(suif_run *run, const void *bytes, size_t size)
{
    if (run->record)
        sty_put_bytes(run->record, &(entry){size, false}, sizeof(entry));
    else
        zot_work_alone();
    sty_put_bytes(run->record ? run->record : &run->results, bytes, size);
}

const void *suif_run_results(const suif_run *run, size_t *size)
{
    zot_work_alone();
    *size = run->results.size;
    return run->results.bytes;
}

static size_t size_of_text(const char *text)
{
    return text ? strlen(text) + 1 : 0;
}

static void move_text(sty_ion *out, char *text)
{
    if (text)
        sty_put_bytes(out, text, size_of_text(text));
    sty_free(text);
}

void framework_keep_remark(suif_run *run, framework_remark remark)
{
    if (!run->record) {
        zot_work_alone();
        run->has_skipped |= remark.is_skip;
        STY_PUSH(&run->pipeline->remarks, remark);
        return;
    }
    run->has_skipped |= remark.is_skip;
    size_t size = sizeof remark + size_of_text(remark.note) + size_of_text(remark.json);
    sty_put_bytes(run->record, &(entry){size, true}, sizeof(entry));
    sty_put_bytes(run->record, &remark, sizeof remark);
    move_text(run->record, remark.note);
    move_text(run->record, remark.json);
}

static void replay_remark(suif_run *run, const char *bytes)
{
    framework_remark remark;
    memcpy(&remark, bytes, sizeof remark);
    const char *texts = bytes + sizeof remark;
    if (remark.note)
        remark.note = sty_copy_text(texts);
    if (remark.json)
        remark.json = sty_copy_text(texts + size_of_text(remark.note));
    framework_keep_remark(run, remark);
}

void framework_replay(suif_run *run, const char *record, size_t size)
{
    for (const char *end = record + size; record < end;) {
        entry next;
        memcpy(&next, record, sizeof next);
        record += sizeof next;
        if (next.is_remark)
            replay_remark(run, record);
        else
            suif_keep_result(run, record, next.size);
        record += next.size;
    }
}
