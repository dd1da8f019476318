// Measures, rasterizes and packs the glyphs of a font with stb_truetype.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include "digest.h"

int main(int argc, char **argv)
{
    int size, width, height, left, top, advance, bearing;
    unsigned char *bytes = read_whole(argv[argc - 1], &size);
    stbtt_fontinfo font;
    if (!stbtt_InitFont(&font, bytes, stbtt_GetFontOffsetForIndex(bytes, 0)))
        abort();
    float scale = stbtt_ScaleForPixelHeight(&font, 31.5f);
    for (int code = '!'; code < 0x180; code += code < 'z' ? 1 : 13) {
        unsigned char *glyph = stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, 0.25f, 0, code,
                                                                &width, &height, &left, &top);
        stbtt_GetCodepointHMetrics(&font, code, &advance, &bearing);
        printf("%d %dx%d%+d%+d %d %d %d %08x\n", code, width, height, left, top, advance, bearing,
               stbtt_GetCodepointKernAdvance(&font, 'A', code), digest(glyph, width * height));
        stbtt_FreeBitmap(glyph, NULL);
    }
    unsigned char *field =
        stbtt_GetCodepointSDF(&font, scale, '&', 4, 128, 20, &width, &height, &left, &top);
    printf("distance field %08x\n", digest(field, width * height));

    static unsigned char atlas[512][512];
    stbtt_packedchar packed[95];
    stbtt_pack_context packer;
    stbtt_PackBegin(&packer, &atlas[0][0], 512, 512, 0, 1, NULL);
    stbtt_PackSetOversampling(&packer, 2, 2);
    if (!stbtt_PackFontRange(&packer, bytes, 0, 18, ' ', 95, packed))
        abort();
    stbtt_PackEnd(&packer);
    printf("atlas %08x %08x\n", digest(atlas, sizeof atlas), digest(packed, sizeof packed));
    return 0;
}
