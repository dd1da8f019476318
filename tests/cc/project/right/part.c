#include "../parts.h"

int right_product(int last)
{
    int product = 1;
    while (last > 1)
        product *= last--;
    return product;
}
