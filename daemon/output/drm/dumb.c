#include "output/drm/dumb.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

static bool create(struct dumb_buffer *buffer, int fd)
{
	struct surface *surface = &buffer->surface;
	struct drm_mode_create_dumb request = {
		.width = (uint32_t)surface->size.width,
		.height = (uint32_t)surface->size.height,
		.bpp = (uint32_t)surface->format->bytes * 8,
	};

	if (drmIoctl(fd, DRM_IOCTL_MODE_CREATE_DUMB, &request) < 0)
		return false;
	buffer->handle = request.handle;
	buffer->length = (size_t)request.size;
	surface->pitch = request.pitch;

	uint32_t handles[4] = { request.handle }, pitches[4] = { request.pitch };
	uint32_t offsets[4] = { 0 };

	return drmModeAddFB2(fd, request.width, request.height, surface->format->fourcc, handles,
			     pitches, offsets, &buffer->framebuffer, 0) == 0;
}

static bool map(struct dumb_buffer *buffer, int fd)
{
	struct drm_mode_map_dumb request = { .handle = buffer->handle };

	if (drmIoctl(fd, DRM_IOCTL_MODE_MAP_DUMB, &request) < 0)
		return false;

	void *pixels = mmap(NULL, buffer->length, PROT_READ | PROT_WRITE, MAP_SHARED, fd,
			    (off_t)request.offset);

	if (pixels == MAP_FAILED)
		return false;
	buffer->surface.pixels = pixels;
	surface_prefault(&buffer->surface);
	return true;
}

bool dumb_buffer_alloc(struct dumb_buffer *buffer, const struct card *card,
		       const struct pixel_format *format, struct size size, struct error *error)
{
	*buffer = (struct dumb_buffer){ .surface = { .format = format, .size = size } };
	if (create(buffer, card->fd) && map(buffer, card->fd))
		return true;
	error_set(error, errno == ENOMEM || errno == ENOSPC ? ERROR_LIMIT : ERROR_INVALID,
		  "%s cannot make a %dx%d %s buffer: %s", card->path, size.width, size.height,
		  format->name, strerror(errno));
	dumb_buffer_free(buffer, card);
	return false;
}

void dumb_buffer_free(struct dumb_buffer *buffer, const struct card *card)
{
	struct drm_mode_destroy_dumb request = { .handle = buffer->handle };

	if (buffer->surface.pixels)
		munmap(buffer->surface.pixels, buffer->length);
	if (buffer->framebuffer)
		drmModeRmFB(card->fd, buffer->framebuffer);
	if (buffer->handle)
		drmIoctl(card->fd, DRM_IOCTL_MODE_DESTROY_DUMB, &request);
	*buffer = (struct dumb_buffer){ 0 };
}
