/* A fake card's buffers, and the commits that show them. What is shown goes to the file "screen".
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "fake.h"

struct buffer *find_buffer(struct card *card, uint64_t id)
{
	uint64_t index = id - FIRST_BUFFER;

	return index < LENGTH(card->buffers) && card->buffers[index].pixels ? &card->buffers[index]
									    : NULL;
}

static int create_dumb(struct card *card, void *argument)
{
	struct drm_mode_create_dumb *request = argument;
	uint32_t id = FIRST_BUFFER;

	while (find_buffer(card, id))
		id++;
	if (id - FIRST_BUFFER >= trait(card, "room_for_buffers"))
		return ENOMEM;

	struct buffer *buffer = &card->buffers[id - FIRST_BUFFER];

	request->handle = id;
	request->pitch = buffer->pitch = request->width * request->bpp / 8 + trait(card, "padding");
	request->size = buffer->length = (size_t)request->pitch * request->height;
	buffer->fd = memfd_create("dumb", MFD_CLOEXEC);
	if (ftruncate(buffer->fd, (off_t)buffer->length) < 0)
		abort();
	buffer->pixels = mmap(NULL, buffer->length, PROT_READ, MAP_SHARED, buffer->fd, 0);
	journal(card, "create-buffer");
	return 0;
}

static int map_dumb(struct card *card, void *argument)
{
	struct drm_mode_map_dumb *request = argument;

	request->offset = (uint64_t)request->handle << 16;
	return find_buffer(card, request->handle) ? 0 : ENOENT;
}

static int destroy_dumb(struct card *card, void *argument)
{
	struct buffer *buffer = find_buffer(card, *(uint32_t *)argument);

	if (!buffer)
		return ENOENT;
	if (card->shown == buffer)
		card->shown = NULL;
	munmap(buffer->pixels, buffer->length);
	close(buffer->fd);
	*buffer = (struct buffer){ 0 };
	journal(card, "destroy-buffer");
	return 0;
}

static int add_framebuffer(struct card *card, void *argument)
{
	struct drm_mode_fb_cmd2 *request = argument;
	struct buffer *buffer = find_buffer(card, request->handles[0]);

	if (!buffer || request->pitches[0] != buffer->pitch ||
	    !has_format(card, request->pixel_format))
		return EINVAL;
	request->fb_id = request->handles[0];
	buffer->framebuffer = *request;
	return 0;
}

static int remove_framebuffer(struct card *card, void *argument)
{
	return find_buffer(card, *(uint32_t *)argument) ? 0 : ENOENT;
}

static int create_blob(struct card *card, void *argument)
{
	struct drm_mode_create_blob *request = argument;

	if (request->length != sizeof(card->blob))
		return EINVAL;
	memcpy(&card->blob, POINTER(request->data), sizeof(card->blob));
	request->blob_id = MODE_BLOB;
	return 0;
}

static void write_screen(const struct card *card)
{
	const struct buffer *buffer = card->shown;
	char draft[4096], path[4096];
	FILE *file = fopen(rig_path(draft, "screen.new"), "we");

	if (!file)
		abort();
	fprintf(file, "%.4s %u %u %u %u\n", (const char *)&buffer->framebuffer.pixel_format,
		card->mode.hdisplay, card->mode.vdisplay, card->mode.clock / 2000, buffer->pitch);
	fwrite(buffer->pixels, 1, buffer->length, file);
	fclose(file);
	rename(draft, rig_path(path, "screen"));
}

static int show(struct card *card, uint64_t framebuffer, const char *event)
{
	struct buffer *buffer = find_buffer(card, framebuffer);

	if (!card->master)
		return EACCES;
	if (trait(card, "failing"))
		return EIO;
	if (!buffer || !card->mode.clock || buffer->framebuffer.width < card->mode.hdisplay ||
	    buffer->framebuffer.height < card->mode.vdisplay)
		return EINVAL;
	if (card->shown &&
	    memcmp(card->shown->pixels, card->shown_pixels, card->shown->length) != 0)
		journal(card, "fault:drawn-while-shown");
	journal(card, event);
	free(card->shown_pixels);
	card->shown = buffer;
	card->shown_pixels = malloc(buffer->length);
	if (!card->shown_pixels)
		abort();
	memcpy(card->shown_pixels, buffer->pixels, buffer->length);
	write_screen(card);
	return 0;
}

/* Without vblank the event comes at once, and the count stays 0. */
static void queue_event(struct card *card, uint64_t data)
{
	uint64_t period = 2000ULL * 1000000 / card->mode.clock, time = now_usec();

	if (trait(card, "vblank")) {
		card->vblank_count = time / period + 1;
		time = card->vblank_count * period;
	}

	struct itimerspec due = {
		.it_value = { (time_t)(time / 1000000), (long)(time % 1000000 * 1000) },
	};

	card->flipping = true;
	card->event_data = data;
	card->vblank_time = time;
	if (!trait(card, "silent"))
		timerfd_settime(card->fd, TFD_TIMER_ABSTIME, &due, NULL);
}

static int flip(struct card *card, uint64_t framebuffer, uint32_t flags, uint64_t data,
		const char *event)
{
	if (card->flipping) {
		journal(card, "fault:two-flips");
		return EBUSY;
	}

	int error = show(card, framebuffer, event);

	if (!error && flags & DRM_MODE_PAGE_FLIP_EVENT)
		queue_event(card, data);
	return error;
}

static int set_crtc(struct card *card, void *argument)
{
	const struct drm_mode_crtc *request = argument;

	if (request->crtc_id != CRTC || request->count_connectors != 1 || !request->mode_valid ||
	    *(uint32_t *)POINTER(request->set_connectors_ptr) != CONNECTOR)
		return EINVAL;
	if (request->fb_id == CONSOLE_BUFFER) {
		journal(card, "restore");
		return 0;
	}
	card->mode = request->mode;
	return show(card, request->fb_id, "legacy-modeset");
}

static int page_flip(struct card *card, void *argument)
{
	const struct drm_mode_crtc_page_flip *request = argument;

	return flip(card, request->fb_id, request->flags, request->user_data, "legacy-flip");
}

/* 0 if the commit does not set it. */
static uint64_t value_in(const struct drm_mode_atomic *commit, uint32_t object, uint32_t property)
{
	const uint32_t *objects = POINTER(commit->objs_ptr), *ids = POINTER(commit->props_ptr);
	const uint32_t *counts = POINTER(commit->count_props_ptr);
	const uint64_t *values = POINTER(commit->prop_values_ptr);

	for (uint32_t i = 0, at = 0; i < commit->count_objs; i++)
		for (uint32_t j = 0; j < counts[i]; j++, at++)
			if (objects[i] == object && ids[at] == property)
				return values[at];
	return 0;
}

static int commit_atomically(struct card *card, void *argument)
{
	const struct drm_mode_atomic *commit = argument;
	uint64_t framebuffer = value_in(commit, PLANE, FB_ID);
	uint64_t width = card->blob.hdisplay, height = card->blob.vdisplay;

	if (!card->atomic)
		return EINVAL;
	if (!(commit->flags & DRM_MODE_ATOMIC_ALLOW_MODESET))
		return flip(card, framebuffer, commit->flags, commit->user_data, "atomic-flip");
	if (value_in(commit, CRTC, MODE_ID) != MODE_BLOB || !value_in(commit, CRTC, ACTIVE) ||
	    value_in(commit, CONNECTOR, CRTC_ID) != CRTC ||
	    value_in(commit, PLANE, CRTC_ID) != CRTC || value_in(commit, PLANE, CRTC_W) != width ||
	    value_in(commit, PLANE, CRTC_H) != height ||
	    value_in(commit, PLANE, SRC_W) != width << 16 ||
	    value_in(commit, PLANE, SRC_H) != height << 16)
		return EINVAL;
	card->mode = card->blob;
	return flip(card, framebuffer, commit->flags, commit->user_data, "atomic-modeset");
}

const struct handler scanout_handlers[] = {
	{ DRM_IOCTL_MODE_CREATE_DUMB, create_dumb },
	{ DRM_IOCTL_MODE_MAP_DUMB, map_dumb },
	{ DRM_IOCTL_MODE_DESTROY_DUMB, destroy_dumb },
	{ DRM_IOCTL_MODE_ADDFB2, add_framebuffer },
	{ DRM_IOCTL_MODE_RMFB, remove_framebuffer },
	{ DRM_IOCTL_MODE_CREATEPROPBLOB, create_blob },
	{ DRM_IOCTL_MODE_SETCRTC, set_crtc },
	{ DRM_IOCTL_MODE_PAGE_FLIP, page_flip },
	{ DRM_IOCTL_MODE_ATOMIC, commit_atomically },
	{ 0 },
};
