// SSE2 through its header, and the target's builtins used directly, where their own types matter.
#include <stdio.h>
#ifndef __SSE2__
int main(void) { return 0; }
#else
#include <emmintrin.h>

#define HAS_TYPE(e, type) _Static_assert(_Generic(e, type: 1, default: 0), #e)

typedef char bytes __attribute__((vector_size(16)));
typedef short shorts __attribute__((vector_size(16)));
typedef int ints __attribute__((vector_size(16)));

__attribute__((target("sse4.2"))) unsigned checksum(unsigned sum, unsigned char byte)
{
    HAS_TYPE(__builtin_ia32_crc32qi(sum, byte), unsigned);
    return __builtin_ia32_crc32qi(sum, byte) >> 1;
}

int main(void)
{
    __m128i a = _mm_set_epi32(-4, 3, -2, 1);
    __m128i b = _mm_slli_si128(_mm_shuffle_epi32(_mm_add_epi32(a, a), 0x1b), 4);
    __m128 f = _mm_sqrt_ps(_mm_set1_ps(2));
    printf("%d %d %g\n", _mm_extract_epi16(b, 2), _mm_movemask_epi8(b), _mm_cvtss_f32(f));

    HAS_TYPE(__builtin_ia32_pmaddwd128((shorts)a, (shorts)b), ints);
    HAS_TYPE(__builtin_ia32_rdtsc(), unsigned long long);
    __auto_type products = __builtin_ia32_pmaddwd128((shorts)a, (shorts)b);
    double half = __builtin_ia32_pmovmskb128((bytes)a) / 7;
    printf("%d %g %g\n", products[1], half, (-__builtin_ia32_maxps(f, f + 1))[2]);
    return 0;
}
#endif
