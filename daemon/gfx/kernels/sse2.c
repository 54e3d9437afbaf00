/* The kernels for any x86-64. */
#include "gfx/kernels/kernels.h"

#ifdef __x86_64__
#include <emmintrin.h>

#define KERNEL
#define INLINE static inline __attribute__((always_inline))
#define LANES 4

typedef __m128i vector;

#define load(from) _mm_loadu_si128((const vector *)(from))
#define store(to, value) _mm_storeu_si128((vector *)(to), value)
#define store_past(to, value) _mm_stream_si128((vector *)(to), value)
#define splat(value) _mm_set1_epi32((int)(value))
#define both _mm_and_si128

/* Leaves the result in the high byte of each 16 bits. */
INLINE vector multiply(vector channels, vector factors)
{
	vector product = _mm_mullo_epi16(channels, factors);

	return _mm_add_epi16(_mm_add_epi16(product, _mm_srli_epi16(product, 8)), splat(0x800080));
}

INLINE vector scale_each(vector pixels, vector factors)
{
	vector even = multiply(both(pixels, splat(0xff00ff)), factors);
	vector odd = multiply(_mm_srli_epi16(pixels, 8), factors);

	return _mm_or_si128(_mm_srli_epi16(even, 8), both(odd, splat(0xff00ff00)));
}

INLINE vector scale(vector pixels, uint8_t alpha)
{
	return scale_each(pixels, _mm_set1_epi16(alpha));
}

INLINE vector over(vector above, vector below)
{
	vector rest = _mm_xor_si128(_mm_srli_epi32(above, 24), splat(255));

	return _mm_add_epi32(above,
			     scale_each(below, _mm_or_si128(rest, _mm_slli_epi32(rest, 16))));
}

/* Sign-extended, since SSE2 can only narrow signed numbers. */
INLINE vector to_rgb565(vector pixels)
{
	vector red = both(_mm_slli_epi32(pixels, 8), splat(0xf8000000));
	vector green = both(_mm_slli_epi32(pixels, 11), splat(0x07e00000));
	vector blue = both(_mm_slli_epi32(pixels, 13), splat(0x001f0000));

	return _mm_srai_epi32(_mm_or_si128(_mm_or_si128(red, green), blue), 16);
}

INLINE vector pack(vector first, vector second)
{
	return _mm_packs_epi32(to_rgb565(first), to_rgb565(second));
}

#include "gfx/kernels/stream_x86.h"

const struct kernels kernels_sse2 = { "SSE2", NULL, fill, blend, draw, pack_rgb565, copy, stream };

#endif
