#include "list.h"

long sum(const struct node *list)
{
    long total = 0;
    while (list) {
        if (list->value > 0)
            total += list->value * 2;
        list = list->next;
    }
    return total;
}
