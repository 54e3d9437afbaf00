/*
 * A fake card's buffers, and the commits that show them. What is shown goes to the file "screen".
 */
#include <drm_fourcc.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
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
	if (id - FIRST_BUFFER >= trait(card, "room_for_buffers") ||
	    request->width * request->height > trait(card, "pixels_per_buffer") ||
	    request->width * request->height * (request->bpp / 8) > trait(card, "bytes_per_buffer"))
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
	    request->width > trait(card, "max_width") ||
	    request->height > trait(card, "max_height") || !has_format(card, request->pixel_format))
		return EINVAL;
	request->fb_id = request->handles[0];
	buffer->framebuffer = *request;
	return 0;
}

/* Removing the one on display turns the CRTC off. */
static int remove_framebuffer(struct card *card, void *argument)
{
	const struct buffer *buffer = find_buffer(card, *(uint32_t *)argument);

	if (buffer && buffer == card->shown) {
		card->mode = (struct drm_mode_modeinfo){ 0 };
		card->latched = 0;
	}
	return buffer ? 0 : ENOENT;
}

static int create_blob(struct card *card, void *argument)
{
	struct drm_mode_create_blob *request = argument;

	if (request->length == sizeof(card->blob)) {
		memcpy(&card->blob, POINTER(request->data), sizeof(card->blob));
		request->blob_id = MODE_BLOB;
		return 0;
	}
	if (!request->length || request->length % sizeof(*card->clips) ||
	    request->length > sizeof(card->clips))
		return EINVAL;
	if (card->clip_count)
		journal(card, "fault:blob-leaked");
	memcpy(card->clips, POINTER(request->data), request->length);
	card->clip_count = request->length / sizeof(*card->clips);
	request->blob_id = CLIPS_BLOB;
	return 0;
}

static int destroy_blob(struct card *card, void *argument)
{
	if (*(uint32_t *)argument == CLIPS_BLOB)
		card->clip_count = 0;
	return 0;
}

static size_t depth_of(const struct buffer *buffer)
{
	return buffer->framebuffer.pixel_format == DRM_FORMAT_RGB565 ? 2 : 4;
}

static size_t screen_length(const struct card *card)
{
	return depth_of(card->shown) * card->mode.hdisplay * card->mode.vdisplay;
}

/* Copies what is both in the clip and in view to its place in a screen. Returns the pixels. */
static size_t scan(const struct card *card, struct drm_mode_rect clip, uint8_t *screen)
{
	const struct buffer *buffer = card->shown;
	size_t depth = depth_of(buffer), width = card->mode.hdisplay, count = 0;
	size_t left = card->view.x, top = card->view.y;
	size_t x1 = MAX((size_t)clip.x1, left), x2 = MIN((size_t)clip.x2, left + width);
	size_t y1 = MAX((size_t)clip.y1, top), y2 = MIN((size_t)clip.y2, top + card->mode.vdisplay);

	for (size_t y = y1; x1 < x2 && y < y2; y++, count += x2 - x1)
		memcpy(screen + ((y - top) * width + x1 - left) * depth,
		       buffer->pixels + y * buffer->pitch + x1 * depth, (x2 - x1) * depth);
	return count;
}

static uint8_t *scan_all(const struct card *card)
{
	size_t length = screen_length(card);
	uint8_t *screen = length ? malloc(length) : NULL;

	if (!screen)
		abort();
	scan(card, (struct drm_mode_rect){ 0, 0, INT32_MAX, INT32_MAX }, screen);
	return screen;
}

static void check_untouched(const struct card *card)
{
	uint8_t *now = scan_all(card);

	if (memcmp(now, card->shown_pixels, screen_length(card)) != 0)
		journal(card, "fault:drawn-while-shown");
	free(now);
}

/* Returns the number of pixels that went to the panel. */
static size_t upload(struct card *card, bool clipped)
{
	size_t count = 0;

	if (!clipped) {
		free(card->panel);
		card->panel = scan_all(card);
		return (size_t)card->mode.hdisplay * card->mode.vdisplay;
	}
	for (size_t i = 0; i < card->clip_count; i++)
		count += scan(card, card->clips[i], card->panel);
	return count;
}

static void write_screen(const struct card *card, size_t uploaded)
{
	const struct drm_mode_fb_cmd2 *framebuffer = &card->shown->framebuffer;
	char draft[4096], path[4096];
	FILE *file = fopen(rig_path(draft, "screen.new"), "we");

	if (!file)
		abort();
	fprintf(file, "%.4s %u %u %u %u %u %u %zu\n", (const char *)&framebuffer->pixel_format,
		card->mode.hdisplay, card->mode.vdisplay, card->mode.clock / 2000,
		card->shown->pitch, framebuffer->width, framebuffer->height, uploaded);
	fwrite(card->panel, 1, screen_length(card), file);
	fclose(file);
	rename(draft, rig_path(path, "screen"));
}

static bool clips_fit(const struct card *card, const struct drm_mode_fb_cmd2 *framebuffer)
{
	for (const struct drm_mode_rect *clip = card->clips; clip < card->clips + card->clip_count;
	     clip++)
		if (clip->x1 < 0 || clip->y1 < 0 || clip->x1 >= clip->x2 || clip->y1 >= clip->y2 ||
		    (uint32_t)clip->x2 > framebuffer->width ||
		    (uint32_t)clip->y2 > framebuffer->height)
			return false;
	return card->clip_count > 0;
}

/* Some drivers read the format only when the CRTC comes on, which a new mode also causes. */
static void latch(struct card *card, uint32_t format)
{
	if (card->latched && card->latched != format && trait(card, "latches_format"))
		journal(card, "fault:garbled");
	card->latched = format;
}

static int show(struct card *card, struct view view, const char *event)
{
	struct buffer *buffer = find_buffer(card, view.framebuffer);
	bool moved = !card->shown || view.x != card->view.x || view.y != card->view.y;

	if (!card->master)
		return EACCES;
	if (trait(card, "failing"))
		return EIO;
	if (!buffer || !card->mode.clock || ((view.x || view.y) && trait(card, "fixed_origin")) ||
	    (view.clipped && !clips_fit(card, &buffer->framebuffer)))
		return EINVAL;
	if (buffer->framebuffer.width < view.x + card->mode.hdisplay ||
	    buffer->framebuffer.height < view.y + card->mode.vdisplay)
		return ENOSPC;
	if (buffer->length > trait(card, "bytes_on_display"))
		return ENOMEM;
	latch(card, buffer->framebuffer.pixel_format);
	if (card->shown)
		check_untouched(card);
	journal(card, event);
	card->shown = buffer;
	card->view = view;
	free(card->shown_pixels);
	card->shown_pixels = scan_all(card);
	write_screen(card, upload(card, view.clipped && !moved));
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

static int flip(struct card *card, struct view view, uint32_t flags, uint64_t data,
		const char *event)
{
	if (card->flipping) {
		journal(card, "fault:two-flips");
		return EBUSY;
	}

	if (card->busy_count < trait(card, "busy_commits")) {
		card->busy_count++;
		journal(card, "busy");
		return EBUSY;
	}
	if (card->off) {
		journal(card, "fault:flip-while-off");
		return EINVAL;
	}

	int error = show(card, view, event);

	if (!error && flags & DRM_MODE_PAGE_FLIP_EVENT)
		queue_event(card, data);
	return error;
}

static int switch_off(struct card *card)
{
	if (trait(card, "failing"))
		return EIO;
	journal(card, card->flipping ? "fault:off-in-mid-flip" : "off");
	card->off = true;
	card->latched = 0;
	card->shown = NULL;
	return 0;
}

/* As on the drivers that leave DPMS to the caller, a legacy modeset does not undo this. */
static int set_connector_property(struct card *card, void *argument)
{
	const struct drm_mode_connector_set_property *request = argument;

	if (request->connector_id != CONNECTOR || request->prop_id != DPMS)
		return EINVAL;
	if (request->value != DRM_MODE_DPMS_ON)
		return switch_off(card);
	card->off = false;
	return 0;
}

static int set_crtc(struct card *card, void *argument)
{
	const struct drm_mode_crtc *request = argument;

	if (request->crtc_id != CRTC || request->count_connectors != 1 || !request->mode_valid ||
	    *(uint32_t *)POINTER(request->set_connectors_ptr) != CONNECTOR)
		return EINVAL;
	if (request->fb_id == CONSOLE_BUFFER) {
		latch(card, DRM_FORMAT_XRGB8888);
		journal(card, "restore");
		return 0;
	}
	card->mode = request->mode;
	return show(card, (struct view){ request->fb_id, request->x, request->y, false },
		    "legacy-modeset");
}

static int page_flip(struct card *card, void *argument)
{
	const struct drm_mode_crtc_page_flip *request = argument;
	struct view view = { request->fb_id, card->view.x, card->view.y, false };

	return flip(card, view, request->flags, request->user_data, "legacy-flip");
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
	struct view view = {
		.framebuffer = value_in(commit, PLANE, FB_ID),
		.x = (uint32_t)(value_in(commit, PLANE, SRC_X) >> 16),
		.y = (uint32_t)(value_in(commit, PLANE, SRC_Y) >> 16),
		.clipped = value_in(commit, PLANE, FB_DAMAGE_CLIPS) == CLIPS_BLOB,
	};
	uint64_t width = card->blob.hdisplay, height = card->blob.vdisplay;

	if (!card->atomic || (view.clipped && !trait(card, "damage_clips")))
		return EINVAL;
	if (!(commit->flags & DRM_MODE_ATOMIC_ALLOW_MODESET))
		return flip(card, view, commit->flags, commit->user_data, "atomic-flip");
	if (value_in(commit, CRTC, MODE_ID) != MODE_BLOB ||
	    value_in(commit, CONNECTOR, CRTC_ID) != CRTC ||
	    value_in(commit, PLANE, CRTC_ID) != CRTC || value_in(commit, PLANE, CRTC_W) != width ||
	    value_in(commit, PLANE, CRTC_H) != height ||
	    value_in(commit, PLANE, SRC_W) != width << 16 ||
	    value_in(commit, PLANE, SRC_H) != height << 16)
		return EINVAL;
	if (!value_in(commit, CRTC, ACTIVE))
		return commit->flags & DRM_MODE_PAGE_FLIP_EVENT ? EINVAL : switch_off(card);
	card->off = false;
	card->mode = card->blob;
	return flip(card, view, commit->flags, commit->user_data, "atomic-modeset");
}

const struct handler scanout_handlers[] = {
	{ DRM_IOCTL_MODE_CREATE_DUMB, create_dumb },
	{ DRM_IOCTL_MODE_MAP_DUMB, map_dumb },
	{ DRM_IOCTL_MODE_DESTROY_DUMB, destroy_dumb },
	{ DRM_IOCTL_MODE_ADDFB2, add_framebuffer },
	{ DRM_IOCTL_MODE_RMFB, remove_framebuffer },
	{ DRM_IOCTL_MODE_CREATEPROPBLOB, create_blob },
	{ DRM_IOCTL_MODE_DESTROYPROPBLOB, destroy_blob },
	{ DRM_IOCTL_MODE_SETCRTC, set_crtc },
	{ DRM_IOCTL_MODE_SETPROPERTY, set_connector_property },
	{ DRM_IOCTL_MODE_PAGE_FLIP, page_flip },
	{ DRM_IOCTL_MODE_ATOMIC, commit_atomically },
	{ 0 },
};
