/* Which worker a thread is, and how it gives up. */
#include "worker.h"

ZOT_PER_THREAD zot_worker *zot_this_worker;
ZOT_PER_THREAD uint16_t zot_birthmark;

void zot_become_worker(zot_worker *worker)
{
    zot_this_worker = worker;
    zot_birthmark = worker ? ZOT_FLAG_PRIVATE : 0;
}

/* All code is already written to be left wherever it allocates, so that way out serves. */
void zot_work_alone(void)
{
    if (!zot_this_worker)
        return;
    zot_this_worker->has_given_up = true;
    sty_out_of_memory();
}

bool zot_is_in_hand(const zot_object *head)
{
    return zot_this_worker && zot_this_worker->head == head;
}

void zot_claim_field(const zot_object *object, unsigned field)
{
    if (zot_is_shared(object) &&
        !(zot_is_in_hand(object) && zot_field_at(object, field)->is_deferred))
        zot_work_alone();
}
