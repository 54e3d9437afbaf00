#include "output/drm/commit.h"

#include <errno.h>
#include <string.h>

/* Functions that return an int give 0 or a negative errno, as libdrm does. */

struct assignment {
	uint32_t object;
	const char *property;
	uint64_t value;
};

/* Passes over a property that the object lacks. Those that a modeset needs are always there. */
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

static bool switch_on(drmModeAtomicReq *request, const struct commit_target *target,
		      uint32_t mode_blob, uint32_t framebuffer)
{
	const struct pipeline *pipeline = &target->pipeline;
	uint64_t width = pipeline->mode.hdisplay, height = pipeline->mode.vdisplay;
	const struct assignment assignments[] = {
		{ pipeline->connector, "CRTC_ID", pipeline->crtc },
		{ pipeline->connector, "link-status", DRM_MODE_LINK_STATUS_GOOD },
		{ pipeline->crtc, "MODE_ID", mode_blob },
		{ pipeline->crtc, "ACTIVE", 1 },
		{ pipeline->plane, "FB_ID", framebuffer },
		{ pipeline->plane, "CRTC_ID", pipeline->crtc },
		{ pipeline->plane, "CRTC_X", 0 },
		{ pipeline->plane, "CRTC_Y", 0 },
		{ pipeline->plane, "CRTC_W", width },
		{ pipeline->plane, "CRTC_H", height },
		{ pipeline->plane, "SRC_X", 0 }, /* these four are 16.16 fixed point */
		{ pipeline->plane, "SRC_Y", 0 },
		{ pipeline->plane, "SRC_W", width << 16 },
		{ pipeline->plane, "SRC_H", height << 16 },
		{ pipeline->plane, "rotation", DRM_MODE_ROTATE_0 },
	};

	for (size_t i = 0; i < LENGTH(assignments); i++)
		if (!assign(request, target->card, assignments[i]))
			return false;
	return true;
}

/* Asks for no event: the kernel refuses one if any CRTC in the request is off and stays off. */
static int atomic_set_mode(struct commit_target *target, uint32_t framebuffer)
{
	const struct pipeline *pipeline = &target->pipeline;
	int fd = target->card->fd;
	uint32_t blob = 0;
	int status = drmModeCreatePropertyBlob(fd, &pipeline->mode, sizeof(pipeline->mode), &blob);

	if (status < 0)
		return status;

	drmModeAtomicReq *request = drmModeAtomicAlloc();

	status = -ENOMEM;
	if (request && switch_others_off(request, target) &&
	    switch_on(request, target, blob, framebuffer))
		status = drmModeAtomicCommit(fd, request, DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
	drmModeAtomicFree(request);
	drmModeDestroyPropertyBlob(fd, blob);
	target->framebuffer_property = card_property(target->card, pipeline->plane, "FB_ID").id;
	return status;
}

/* drmModeAtomicCommit() allocates half a dozen arrays. A frame allocates nothing. */
static int atomic_flip(const struct commit_target *target, uint32_t framebuffer, void *event_data)
{
	const uint32_t properties[] = { target->framebuffer_property };
	const uint64_t values[] = { framebuffer };
	const uint32_t count = LENGTH(properties);
	struct drm_mode_atomic request = {
		.flags = DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
		.count_objs = 1,
		.objs_ptr = (uintptr_t)&target->pipeline.plane,
		.count_props_ptr = (uintptr_t)&count,
		.props_ptr = (uintptr_t)properties,
		.prop_values_ptr = (uintptr_t)values,
		.user_data = (uintptr_t)event_data,
	};

	return drmIoctl(target->card->fd, DRM_IOCTL_MODE_ATOMIC, &request) < 0 ? -errno : 0;
}

static int legacy_set_mode(struct commit_target *target, uint32_t framebuffer)
{
	struct pipeline *pipeline = &target->pipeline;
	int fd = target->card->fd;

	/* Hides a cursor that the last master left. It fails where there can be none. */
	drmModeSetCursor(fd, pipeline->crtc, 0, 0, 0);
	return drmModeSetCrtc(fd, pipeline->crtc, framebuffer, 0, 0, &pipeline->connector, 1,
			      &pipeline->mode);
}

static int legacy_flip(const struct commit_target *target, uint32_t framebuffer, void *event_data)
{
	return drmModePageFlip(target->card->fd, target->pipeline.crtc, framebuffer,
			       DRM_MODE_PAGE_FLIP_EVENT, event_data);
}

static const struct interface {
	int (*set_mode)(struct commit_target *target, uint32_t framebuffer);
	int (*flip)(const struct commit_target *target, uint32_t framebuffer, void *event_data);
} atomic = { atomic_set_mode, atomic_flip }, legacy = { legacy_set_mode, legacy_flip };

enum commit_result commit(struct commit_target *target, uint32_t framebuffer, void *event_data,
			  struct error *error)
{
	const struct interface *interface = target->card->atomic ? &atomic : &legacy;
	bool flip = target->mode_is_set;
	int status = flip ? interface->flip(target, framebuffer, event_data)
			  : interface->set_mode(target, framebuffer);

	if (status < 0) {
		error_set(error, ERROR_INTERNAL, "%s on %s: cannot %s: %s", target->pipeline.name,
			  target->card->path, flip ? "flip" : "set the mode", strerror(-status));
		return COMMIT_FAILED;
	}
	target->mode_is_set = true;
	return flip ? COMMIT_QUEUED : COMMIT_SHOWN;
}
