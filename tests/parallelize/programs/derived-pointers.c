/* Run-time tests on pointers that were read from memory and then moved. */
/* forks: 2 */
#include <stdio.h>

struct image {
    int *data;
    int width;
};

static int pixels[200];

static void brighten(const struct image *to, const struct image *from, int y, int width)
{
    int *out = to->data + y * width;
    const int *in = from->data + 1;
    for (int x = 0; x < width; x++) /* expect: guarded */
        out[x] = in[x] + 1;
}

int main(void)
{
    struct image a = {pixels, 20}, b = {pixels + 40, 20};
    brighten(&a, &b, 1, 20); /* ends just before its input */
    brighten(&a, &b, 2, 20);
    brighten(&a, &b, 3, 20); /* shares one element with it */
    brighten(&a, &b, 4, 20);
    printf("%d %d %d %d %d\n", pixels[39], pixels[59], pixels[60], pixels[79], pixels[99]);
    return 0;
}
