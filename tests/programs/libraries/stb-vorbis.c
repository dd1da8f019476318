// Decodes an Ogg Vorbis file with stb_vorbis: whole, and again after a seek.
#include <stb/stb_vorbis.h>

#include "digest.h"

int main(int argc, char **argv)
{
    int size, channels, rate, error;
    unsigned char *bytes = read_whole(argv[argc - 1], &size);
    short *samples;
    int count = stb_vorbis_decode_memory(bytes, size, &channels, &rate, &samples);
    if (count < 10000)
        abort();
    printf("%d %d %d %08x\n", count, channels, rate, digest(samples, count * channels * sizeof(short)));

    static float part[4096];
    stb_vorbis *stream = stb_vorbis_open_memory(bytes, size, &error, NULL);
    printf("%f %d\n", stb_vorbis_stream_length_in_seconds(stream), stb_vorbis_seek(stream, count / 3));
    count = stb_vorbis_get_samples_float_interleaved(stream, channels, part, 4096);
    printf("%d %08x\n", count, digest(part, sizeof part));
    stb_vorbis_close(stream);
    if (!stb_vorbis_open_memory(bytes, 100, &error, NULL))
        printf("truncated: %d\n", error);
    return 0;
}
