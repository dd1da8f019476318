#include <stdio.h>

int main(void)
{
    int start = 3, sum = 0;
    for (int i = start; i < 5; i++) {
        int n = i;
        while (n > 0)
            sum += start * n--;
    }
    do {
        if (sum % 7 == 0)
            break;
    } while (++sum);
    printf("%d\n", sum);
    return 0;
}
