#include "output/drm/commit.h"

#include <errno.h>
#include <string.h>

/* Functions that return an int give 0 or a negative errno, as libdrm does. */

struct assignment {
	uint32_t object;
	const char *property;
	uint64_t value;
};

/* A plane's source is in 16.16 fixed point. */
static uint64_t to_fixed(int32_t pixels)
{
	return (uint64_t)pixels << 16;
}

/* Skips a property that the object lacks. The properties that a modeset needs always exist. */
static bool assign(drmModeAtomicReq *request, const struct card *card, struct assignment assignment)
{
	uint32_t id = card_property(card, assignment.object, assignment.property).id;

	return !id ||
	       drmModeAtomicAddProperty(request, assignment.object, id, assignment.value) > 0;
}

static bool clear_others(drmModeAtomicReq *request, const struct card *card,
			 const uint32_t *objects, size_t count, uint32_t ours)
{
	static const char *const links[] = { "FB_ID", "CRTC_ID", "MODE_ID", "ACTIVE" };

	for (size_t i = 0; i < count; i++)
		for (size_t j = 0; objects[i] != ours && j < LENGTH(links); j++)
			if (!assign(request, card, (struct assignment){ objects[i], links[j], 0 }))
				return false;
	return true;
}

/* The last master may have left a cursor over our plane, or another connector on our CRTC. */
static bool switch_others_off(drmModeAtomicReq *request, const struct commit_target *target)
{
	const struct card *card = target->card;
	const drmModeRes *all = card->resources;

	return clear_others(request, card, card->planes->planes, card->planes->count_planes,
			    target->pipeline.plane) &&
	       clear_others(request, card, all->crtcs, (size_t)all->count_crtcs,
			    target->pipeline.crtc) &&
	       clear_others(request, card, all->connectors, (size_t)all->count_connectors,
			    target->pipeline.connector);
}

static bool route(drmModeAtomicReq *request, const struct commit_target *target, uint32_t mode_blob,
		  const struct commit *wanted)
{
	const struct pipeline *pipeline = &target->pipeline;
	uint16_t width = pipeline->mode.hdisplay, height = pipeline->mode.vdisplay;
	const struct assignment assignments[] = {
		{ pipeline->connector, "CRTC_ID", pipeline->crtc },
		{ pipeline->connector, "link-status", DRM_MODE_LINK_STATUS_GOOD },
		{ pipeline->crtc, "MODE_ID", mode_blob },
		{ pipeline->crtc, "ACTIVE", !wanted->dark },
		{ pipeline->plane, "FB_ID", wanted->framebuffer },
		{ pipeline->plane, "CRTC_ID", pipeline->crtc },
		{ pipeline->plane, "CRTC_X", 0 },
		{ pipeline->plane, "CRTC_Y", 0 },
		{ pipeline->plane, "CRTC_W", width },
		{ pipeline->plane, "CRTC_H", height },
		{ pipeline->plane, "SRC_X", to_fixed(wanted->source.x) },
		{ pipeline->plane, "SRC_Y", to_fixed(wanted->source.y) },
		{ pipeline->plane, "SRC_W", to_fixed(width) },
		{ pipeline->plane, "SRC_H", to_fixed(height) },
		{ pipeline->plane, "rotation", DRM_MODE_ROTATE_0 },
	};

	for (size_t i = 0; i < LENGTH(assignments); i++)
		if (!assign(request, target->card, assignments[i]))
			return false;
	return true;
}

static void find_properties(struct commit_target *target)
{
	uint32_t plane = target->pipeline.plane;

	target->properties.framebuffer = card_property(target->card, plane, "FB_ID").id;
	target->properties.source_x = card_property(target->card, plane, "SRC_X").id;
	target->properties.source_y = card_property(target->card, plane, "SRC_Y").id;
	target->properties.damage = card_property(target->card, plane, "FB_DAMAGE_CLIPS").id;
}

/* Asks for no event: the kernel refuses one if any CRTC in the request is off and stays off. */
static int atomic_set_mode(struct commit_target *target, const struct commit *wanted)
{
	const struct pipeline *pipeline = &target->pipeline;
	int fd = target->card->fd;
	uint32_t blob = 0;
	int status = drmModeCreatePropertyBlob(fd, &pipeline->mode, sizeof(pipeline->mode), &blob);

	if (status < 0)
		return status;

	drmModeAtomicReq *request = drmModeAtomicAlloc();

	status = -ENOMEM;
	if (request && switch_others_off(request, target) && route(request, target, blob, wanted))
		status = drmModeAtomicCommit(fd, request, DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
	drmModeAtomicFree(request);
	drmModeDestroyPropertyBlob(fd, blob);
	find_properties(target);
	return status;
}

_Static_assert(sizeof(struct rect) == sizeof(struct drm_mode_rect), "rectangles go as they are");

/* The id of a blob of clips, or 0, which stands for the whole plane. */
static uint32_t create_clips(const struct commit_target *target, const struct commit *wanted)
{
	const struct region *damage = wanted->damage;
	uint32_t blob = 0;

	if (!damage || !target->properties.damage)
		return 0;

	/* The kernel cannot accept "no damage": it refuses an empty list, and an empty clip. */
	struct rect least = rect_at(wanted->source.x, wanted->source.y, (struct size){ 1, 1 });

	drmModeCreatePropertyBlob(target->card->fd, damage->count ? damage->rects : &least,
				  (size_t)MAX(damage->count, 1) * sizeof(least), &blob);
	return blob;
}

/* drmModeAtomicCommit() is avoided: it allocates about six arrays, and a frame must not. */
static int atomic_flip(const struct commit_target *target, const struct commit *wanted)
{
	const uint32_t clips = create_clips(target, wanted);
	const uint32_t properties[] = { target->properties.framebuffer, target->properties.source_x,
					target->properties.source_y, target->properties.damage };
	const uint64_t values[] = { wanted->framebuffer, to_fixed(wanted->source.x),
				    to_fixed(wanted->source.y), clips };
	const uint32_t count = LENGTH(properties) - (clips ? 0 : 1);
	struct drm_mode_atomic request = {
		.flags = DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
		.count_objs = 1,
		.objs_ptr = (uintptr_t)&target->pipeline.plane,
		.count_props_ptr = (uintptr_t)&count,
		.props_ptr = (uintptr_t)properties,
		.prop_values_ptr = (uintptr_t)values,
		.user_data = (uintptr_t)wanted->event_data,
	};
	int status = drmIoctl(target->card->fd, DRM_IOCTL_MODE_ATOMIC, &request) < 0 ? -errno : 0;

	if (clips)
		drmModeDestroyPropertyBlob(target->card->fd, clips);
	return status;
}

static int legacy_set_power(const struct commit_target *target, uint64_t level)
{
	uint32_t connector = target->pipeline.connector;

	return drmModeConnectorSetProperty(target->card->fd, connector,
					   card_property(target->card, connector, "DPMS").id,
					   level);
}

static int legacy_set_mode(struct commit_target *target, const struct commit *wanted)
{
	struct pipeline *pipeline = &target->pipeline;
	int fd = target->card->fd;

	if (wanted->dark)
		return legacy_set_power(target, DRM_MODE_DPMS_OFF);
	/* Hides a cursor that the last master left. It fails where there can be none. */
	drmModeSetCursor(fd, pipeline->crtc, 0, 0, 0);

	int status = drmModeSetCrtc(fd, pipeline->crtc, wanted->framebuffer, 0, 0,
				    &pipeline->connector, 1, &pipeline->mode);

	/* Most drivers have lit the display by now, so a refusal is no failure. */
	if (status == 0 && target->state == TARGET_DARK)
		legacy_set_power(target, DRM_MODE_DPMS_ON);
	return status;
}

static int legacy_flip(const struct commit_target *target, const struct commit *wanted)
{
	return drmModePageFlip(target->card->fd, target->pipeline.crtc, wanted->framebuffer,
			       DRM_MODE_PAGE_FLIP_EVENT, wanted->event_data);
}

static const struct interface {
	int (*set_mode)(struct commit_target *target, const struct commit *wanted);
	int (*flip)(const struct commit_target *target, const struct commit *wanted);
} atomic = { atomic_set_mode, atomic_flip }, legacy = { legacy_set_mode, legacy_flip };

bool commit_latches_format(const struct card *card)
{
	return strcmp(card->driver, "mxsfb-drm") == 0 || strcmp(card->driver, "imx-lcdif") == 0;
}

enum commit_result commit(struct commit_target *target, const struct commit *wanted,
			  struct error *error)
{
	if (wanted->dark && target->state == TARGET_DARK)
		return COMMIT_SHOWN;
	/* If our mode is the console's, the kernel would not turn the CRTC off by itself. */
	if (!wanted->dark && target->state == TARGET_AS_FOUND &&
	    commit_latches_format(target->card))
		commit(target, &(struct commit){ .framebuffer = wanted->framebuffer, .dark = true },
		       NULL);

	const struct interface *interface = target->card->atomic ? &atomic : &legacy;
	bool flip = target->state == TARGET_LIT && !wanted->dark;
	const char *change = wanted->dark ? "turn the display off" : "set the mode";
	int status = flip ? interface->flip(target, wanted) : interface->set_mode(target, wanted);

	if (status < 0) {
		error_set(error, status == -ENOMEM ? ERROR_LIMIT : ERROR_INTERNAL,
			  "%s on %s: cannot %s: %s", target->pipeline.name, target->card->path,
			  flip ? "flip" : change, strerror(-status));
		return status == -EBUSY ? COMMIT_BUSY : COMMIT_FAILED;
	}
	target->state = wanted->dark ? TARGET_DARK : TARGET_LIT;
	return flip ? COMMIT_QUEUED : COMMIT_SHOWN;
}
