#include "output/surface.h"

#include <drm_fourcc.h>
#include <string.h>
#include <sys/mman.h>

#define CACHE_LINE 64

static void pack_xrgb8888(void *to, const uint32_t *from, int count)
{
	memcpy(to, from, (size_t)count * 4);
}

static void unpack_xrgb8888(uint32_t *to, const void *from, int count)
{
	memcpy(to, from, (size_t)count * 4);
}

static void pack_rgb565(void *to, const uint32_t *from, int count)
{
	uint16_t *pixels = to;

	for (int i = 0; i < count; i++)
		pixels[i] = (uint16_t)((from[i] >> 8 & 0xf800) | (from[i] >> 5 & 0x07e0) |
				       (from[i] >> 3 & 0x001f));
}

/* The high bits are repeated below, so that white stays white. */
static void unpack_rgb565(uint32_t *to, const void *from, int count)
{
	const uint16_t *pixels = from;

	for (int i = 0; i < count; i++) {
		uint32_t red = pixels[i] >> 11, green = pixels[i] >> 5 & 63, blue = pixels[i] & 31;

		to[i] = 0xff000000 | (red << 3 | red >> 2) << 16 | (green << 2 | green >> 4) << 8 |
			(blue << 3 | blue >> 2);
	}
}

const struct pixel_format pixel_formats[PIXEL_FORMAT_COUNT] = {
	[PIXEL_XRGB8888] = { "xrgb8888", DRM_FORMAT_XRGB8888, 4, pack_xrgb8888, unpack_xrgb8888 },
	[PIXEL_RGB565] = { "rgb565", DRM_FORMAT_RGB565, 2, pack_rgb565, unpack_rgb565 },
};

bool surface_alloc(struct surface *surface, const struct pixel_format *format, struct size size)
{
	size_t pitch = roundup((size_t)(size.width * format->bytes), CACHE_LINE);
	void *pixels = mmap(NULL, pitch * (size_t)size.height, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (pixels == MAP_FAILED)
		return false;
	/* A column of small pages takes a miss of the TLB for each row. It is only advice. */
	madvise(pixels, pitch * (size_t)size.height, MADV_HUGEPAGE);
	*surface = (struct surface){ format, size, pitch, pixels };
	return true;
}

void surface_free(struct surface *surface)
{
	if (surface->pixels)
		munmap(surface->pixels, surface->pitch * (size_t)surface->size.height);
	*surface = (struct surface){ 0 };
}
