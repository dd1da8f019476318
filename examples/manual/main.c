#include "list.h"
#include <stdio.h>

int main(void)
{
    struct node last = {2, NULL}, first = {1, &last};
    printf("%ld\n", sum(&first));
    return 0;
}
