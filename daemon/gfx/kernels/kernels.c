#include "gfx/kernels/kernels.h"

#include <sys/auxv.h>

const struct kernels *const all_kernels[] = {
#if defined(__x86_64__)
	&kernels_avx2,
	&kernels_sse2,
#elif defined(__aarch64__) || defined(__ARM_PCS_VFP)
	&kernels_neon,
#endif
	&kernels_plain,
	NULL,
};

bool kernels_have_neon(void)
{
#if defined(__arm__)
	return getauxval(AT_HWCAP) & HWCAP_ARM_NEON;
#elif defined(__aarch64__)
	return true;
#else
	return false;
#endif
}

const struct kernels *kernels_best(void)
{
	for (const struct kernels *const *each = all_kernels; *each; each++) {
		if (!(*each)->usable || (*each)->usable())
			return *each;
	}
	return &kernels_plain;
}
