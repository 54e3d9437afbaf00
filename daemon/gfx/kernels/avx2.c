/* The kernels for an x86-64 that has AVX2. */
#include "gfx/kernels/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL __attribute__((target("avx2")))
#define INLINE KERNEL static inline __attribute__((always_inline))
#define LANES 8

typedef __m256i vector;

#define load(from) _mm256_loadu_si256((const vector *)(from))
#define store(to, value) _mm256_storeu_si256((vector *)(to), value)
#define store_past(to, value) _mm256_stream_si256((vector *)(to), value)
#define splat(value) _mm256_set1_epi32((int)(value))
#define both _mm256_and_si256

/* Leaves the result in the high byte of each 16 bits. */
INLINE vector multiply(vector channels, vector factors)
{
	vector product = _mm256_mullo_epi16(channels, factors);

	return _mm256_add_epi16(_mm256_add_epi16(product, _mm256_srli_epi16(product, 8)),
				splat(0x800080));
}

INLINE vector scale_each(vector pixels, vector factors)
{
	vector even = multiply(both(pixels, splat(0xff00ff)), factors);
	vector odd = multiply(_mm256_srli_epi16(pixels, 8), factors);

	return _mm256_or_si256(_mm256_srli_epi16(even, 8), both(odd, splat(0xff00ff00)));
}

INLINE vector scale(vector pixels, uint8_t alpha)
{
	return scale_each(pixels, _mm256_set1_epi16(alpha));
}

INLINE vector over(vector above, vector below)
{
	/* Each pixel's alpha, into the low byte of both its halves. */
	vector spread = _mm256_broadcastsi128_si256(
		_mm_set_epi32((int)0x800f800f, (int)0x800b800b, (int)0x80078007, (int)0x80038003));
	vector rest = _mm256_xor_si256(_mm256_shuffle_epi8(above, spread), splat(0xff00ff));

	return _mm256_add_epi32(above, scale_each(below, rest));
}

INLINE vector to_rgb565(vector pixels)
{
	vector red = both(_mm256_srli_epi32(pixels, 8), splat(0xf800));
	vector green = both(_mm256_srli_epi32(pixels, 5), splat(0x07e0));
	vector blue = both(_mm256_srli_epi32(pixels, 3), splat(0x001f));

	return _mm256_or_si256(_mm256_or_si256(red, green), blue);
}

/* Narrowing works on each half alone, which leaves the middle quarters swapped. */
INLINE vector pack(vector first, vector second)
{
	return _mm256_permute4x64_epi64(_mm256_packus_epi32(to_rgb565(first), to_rgb565(second)),
					0xd8);
}

#include "gfx/kernels/stream_x86.h"

static bool usable(void)
{
	return __builtin_cpu_supports("avx2");
}

const struct kernels kernels_avx2 = {
	"AVX2", usable, fill, blend, draw, pack_rgb565, copy, stream
};

#endif
