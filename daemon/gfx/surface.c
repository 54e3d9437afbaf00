#include "gfx/surface.h"

#include <drm_fourcc.h>
#include <string.h>
#include <sys/mman.h>

#define CACHE_LINE 64
#define SMALLEST_PAGE 4096

static void unpack_xrgb8888(uint32_t *to, const void *from, int count)
{
	memcpy(to, from, (size_t)count * 4);
}

/* The high bits are repeated below, so that white stays white. */
static inline uint32_t pixel_from_rgb565(uint32_t pixel)
{
	uint32_t high = (pixel << 8 & 0xf80000) | (pixel << 3 & 0xf8);

	return 0xff000000 | high | (high >> 5 & 0x070007) | (pixel << 5 & 0xfc00) |
	       (pixel >> 1 & 0x300);
}

/* The compiler turns each group into vectors. */
static void unpack_rgb565(uint32_t *restrict to, const void *restrict from, int count)
{
	const uint16_t *pixels = from;
	const int group = 8;

	for (; count >= group; count -= group, to += group, pixels += group) {
		for (int i = 0; i < group; i++)
			to[i] = pixel_from_rgb565(pixels[i]);
	}
	for (int i = 0; i < count; i++)
		to[i] = pixel_from_rgb565(pixels[i]);
}

const struct pixel_format pixel_formats[PIXEL_FORMAT_COUNT] = {
	[PIXEL_XRGB8888] = { "xrgb8888", DRM_FORMAT_XRGB8888, 4, unpack_xrgb8888 },
	[PIXEL_RGB565] = { "rgb565", DRM_FORMAT_RGB565, 2, unpack_rgb565 },
};

bool surface_alloc(struct surface *surface, const struct pixel_format *format, struct size size)
{
	/* The pitch is an odd number of cache lines, so a column uses all of the cache's sets. */
	size_t pitch = (howmany((size_t)(size.width * format->bytes), CACHE_LINE) | 1) * CACHE_LINE;
	void *pixels = mmap(NULL, pitch * (size_t)size.height, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (pixels == MAP_FAILED)
		return false;
	/* With small pages, each row of a column misses the TLB. The kernel may ignore this. */
	madvise(pixels, pitch * (size_t)size.height, MADV_HUGEPAGE);
	*surface = (struct surface){ format, size, pitch, pixels };
	surface_prefault(surface);
	return true;
}

void surface_prefault(const struct surface *surface)
{
	size_t size = surface->pitch * (size_t)surface->size.height;

	for (size_t at = 0; at < size; at += SMALLEST_PAGE)
		surface->pixels[at] = 0;
}

void surface_free(struct surface *surface)
{
	if (surface->pixels)
		munmap(surface->pixels, surface->pitch * (size_t)surface->size.height);
	*surface = (struct surface){ 0 };
}

void surface_copy(const struct surface *to, struct offset at, const struct surface *from,
		  struct rect rect)
{
	for (int32_t y = 0; y < rect_height(rect); y++)
		memcpy(surface_at(to, at.x, at.y + y), surface_at(from, rect.x0, rect.y0 + y),
		       (size_t)rect_width(rect) * from->format->bytes);
}
