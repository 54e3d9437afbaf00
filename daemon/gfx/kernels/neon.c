/* The kernels for ARM's NEON. On 32 bits, this file alone is compiled for it. */
#include "gfx/kernels/kernels.h"

#if defined(__aarch64__) || defined(__ARM_PCS_VFP)
#include <arm_neon.h>

#define KERNEL
#define INLINE static inline __attribute__((always_inline))
#define LANES 4

typedef uint8x16_t vector;

#define load(from) vld1q_u8((const uint8_t *)(from))
#define store(to, value) vst1q_u8((uint8_t *)(to), value)
#define splat(value) vreinterpretq_u8_u32(vdupq_n_u32(value))
#define both vandq_u8

INLINE uint8x8_t multiply(uint8x8_t channels, uint8x8_t factors)
{
	uint16x8_t product = vmull_u8(channels, factors);

	return vrshrn_n_u16(vsraq_n_u16(product, product, 8), 8);
}

INLINE vector scale_each(vector pixels, vector factors)
{
	return vcombine_u8(multiply(vget_low_u8(pixels), vget_low_u8(factors)),
			   multiply(vget_high_u8(pixels), vget_high_u8(factors)));
}

INLINE vector scale(vector pixels, uint8_t alpha)
{
	return scale_each(pixels, vdupq_n_u8(alpha));
}

INLINE vector over(vector above, vector below)
{
	uint32x4_t rest = vreinterpretq_u32_u8(vmvnq_u8(above));

	rest = vsriq_n_u32(rest, rest, 8);
	rest = vsriq_n_u32(rest, rest, 16);
	return vaddq_u8(above, scale_each(below, vreinterpretq_u8_u32(rest)));
}

/* Each channel is shifted to the top of 16 bits, and then in below the one before. */
INLINE uint16x4_t to_rgb565(vector pixels)
{
	uint32x4_t words = vreinterpretq_u32_u8(pixels);
	uint16x4_t green = vmovn_u32(words);

	return vsri_n_u16(vsri_n_u16(vshrn_n_u32(words, 8), green, 5), vshl_n_u16(green, 8), 11);
}

INLINE vector pack(vector first, vector second)
{
	return vreinterpretq_u8_u16(vcombine_u16(to_rgb565(first), to_rgb565(second)));
}

#include "gfx/kernels/loops.h"

/* ARM cores notice a long run of stores by themselves, and send it past the cache. */
const struct kernels kernels_neon = { "NEON", kernels_have_neon, fill, blend,
				      draw,   pack_rgb565,	 copy, copy };

#endif
