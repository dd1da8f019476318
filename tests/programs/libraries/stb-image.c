// Encodes a picture in five formats with stb_image_write, and decodes each with stb_image.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include "digest.h"

enum { WIDTH = 67, HEIGHT = 45 };
static unsigned char picture[HEIGHT][WIDTH][3], encoded[1 << 17];
static float radiance[HEIGHT][WIDTH][3];
static int size;

static void collect(void *context, void *data, int count)
{
    memcpy(encoded + size, data, count);
    size += count;
}

static void decode(const char *format, int is_exact)
{
    int width, height, channels;
    for (int wanted = 1; wanted <= 4; wanted++) {
        stbi_uc *pixels = stbi_load_from_memory(encoded, size, &width, &height, &channels, wanted);
        if (!pixels || (is_exact && wanted == 3 && memcmp(pixels, picture, sizeof picture) != 0))
            abort();
        printf("%s %d %dx%dx%d %08x\n", format, size, width, height, channels,
               digest(pixels, width * height * wanted));
        stbi_image_free(pixels);
    }
    float *linear = stbi_loadf_from_memory(encoded, size, &width, &height, &channels, 3);
    stbi_us *deep = stbi_load_16_from_memory(encoded, size, &width, &height, &channels, 3);
    printf("%08x %08x\n", digest(linear, sizeof radiance), digest(deep, 2 * sizeof picture));
    if (!stbi_load_from_memory(encoded, 10, &width, &height, &channels, 3))
        puts(stbi_failure_reason());
    size = 0;
}

int main(void)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int c = 0; c < 3; c++) {
                picture[y][x][c] = x > 50 ? 200 : x * y / (c + 1) + (x ^ y) * c;
                radiance[y][x][c] = picture[y][x][c] / 64.0f;
            }
    stbi_write_png_to_func(collect, NULL, WIDTH, HEIGHT, 3, picture, 0);
    decode("png", 1);
    stbi_write_bmp_to_func(collect, NULL, WIDTH, HEIGHT, 3, picture);
    decode("bmp", 1);
    stbi_write_tga_to_func(collect, NULL, WIDTH, HEIGHT, 3, picture);
    decode("tga", 1);
    for (int quality = 50; quality <= 95; quality += 45) {
        stbi_write_jpg_to_func(collect, NULL, WIDTH, HEIGHT, 3, picture, quality);
        decode("jpeg", 0);
    }
    stbi_write_hdr_to_func(collect, NULL, WIDTH, HEIGHT, 3, &radiance[0][0][0]);
    decode("hdr", 0);
    size = sprintf((char *)encoded, "P6 %d %d 255\n", WIDTH, HEIGHT);
    collect(NULL, picture, sizeof picture);
    decode("pnm", 1);
    return 0;
}
