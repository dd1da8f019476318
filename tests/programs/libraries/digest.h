// What the library tests print of large results, and how they read their input.
#include <stdio.h>
#include <stdlib.h>

static unsigned digest(const void *data, size_t size)
{
    unsigned hash = 2166136261u;
    for (const unsigned char *byte = data; size--; byte++)
        hash = (hash ^ *byte) * 16777619u;
    return hash;
}

static unsigned char *read_whole(const char *path, int *size)
{
    static unsigned char bytes[1 << 21];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        abort();
    }
    *size = (int)fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return bytes;
}
