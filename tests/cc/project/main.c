#include "parts.h"

#include <stdio.h>

int main(void)
{
    printf("%d %d\n", left_sum(10), right_product(5));
    return 0;
}
