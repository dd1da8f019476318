/* Parts of objects, as offsets and strides in bytes. They owe nothing to an object's type, so casts
 * and unions need no care: two views of the same bytes overlap by arithmetic. */
#include "solver.h"

/* Past this many for one object, each new region is the whole of it. */
enum { MAX_REGIONS = 160 };

static int64_t common_divisor(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static uint32_t add_region(suif_points_to *p, pt_region region)
{
    pt_object *object = &p->program.objects.items[region.object];
    region.next = object->first_region;
    region.contents = 0;
    object->first_region = (uint32_t)p->regions.count;
    object->region_count++;
    STY_PUSH(&p->regions, region);
    return object->first_region;
}

static uint32_t whole_of(suif_points_to *p, uint32_t number)
{
    pt_object *object = &p->program.objects.items[number];
    if (object->whole == 0 && number != PT_OUTSIDE)
        object->whole = add_region(p, (pt_region){.object = number, .stride = 1, .width = 1});
    return object->whole;
}

void pt_begin_regions(suif_points_to *p)
{
    add_region(p, (pt_region){.object = PT_OUTSIDE, .stride = 1, .width = 1});
    whole_of(p, PT_EVERYTHING);
}

static uint32_t intern(suif_points_to *p, pt_region wanted)
{
    const pt_object *object = &p->program.objects.items[wanted.object];
    if (object->kind < PT_STATIC || object->kind == PT_CODE || wanted.offset >= PT_ENDLESS ||
        wanted.width >= (wanted.stride ? wanted.stride : 2 * PT_ENDLESS))
        return whole_of(p, wanted.object);
    for (uint32_t i = object->first_region; i != 0; i = p->regions.items[i].next) {
        const pt_region *each = &p->regions.items[i];
        if (each->offset == wanted.offset && each->stride == wanted.stride &&
            each->width == wanted.width)
            return i;
    }
    return object->region_count < MAX_REGIONS ? add_region(p, wanted) : whole_of(p, wanted.object);
}

uint32_t pt_start_of(suif_points_to *p, uint32_t object)
{
    if (p->program.objects.items[object].is_foreign)
        return PT_OUTSIDE;
    return intern(p, (pt_region){.object = object, .width = 1});
}

uint32_t pt_shift_region(suif_points_to *p, uint32_t region, pt_shift shift)
{
    pt_region moved = p->regions.items[region];
    if (moved.stride == 1)
        return region;
    moved.stride = common_divisor(moved.stride, shift.stride);
    moved.offset += shift.offset;
    moved.width += shift.slack;
    if (moved.stride)
        moved.offset %= moved.stride;
    return intern(p, moved);
}

bool pt_regions_overlap(const suif_points_to *p, uint32_t a, uint32_t b)
{
    const pt_region *first = &p->regions.items[a < b ? a : b];
    const pt_region *second = &p->regions.items[a < b ? b : a];
    if (first->object == PT_EVERYTHING || second->object == PT_EVERYTHING)
        return true;
    if (first->object == PT_OUTSIDE)
        return p->program.objects.items[second->object].has_escaped;
    if (first->object != second->object)
        return false;
    int64_t period = common_divisor(first->stride, second->stride);
    int64_t gap = second->offset - first->offset;
    if (period == 0)
        return gap < first->width && -gap < second->width;
    gap = (gap % period + period) % period;
    return gap < first->width || period - gap < second->width;
}
