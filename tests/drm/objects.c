/* What a fake card says about itself. */
#include <drm_fourcc.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fake.h"

/* As the kernel answers: the items if there is room for them, and their number in any case. */
static void give(uint64_t to, uint32_t *room, const void *items, size_t count, size_t size)
{
	if (count && *room >= count)
		memcpy(POINTER(to), items, count * size);
	*room = (uint32_t)count;
}

static void give_id(uint64_t to, uint32_t *room, uint32_t id)
{
	give(to, room, &id, 1, sizeof(id));
}

static struct drm_mode_modeinfo make_mode(uint32_t width, uint32_t height, uint32_t hz)
{
	return (struct drm_mode_modeinfo){
		.hdisplay = (uint16_t)width,
		.vdisplay = (uint16_t)height,
		.htotal = 2000,
		.vtotal = 1000,
		.clock = 2000 * hz,
	};
}

/* libdrm asks who is master by trying this. */
static int authenticate(struct card *card, void *argument)
{
	return card->master ? EINVAL : EACCES;
}

static int drop_master(struct card *card, void *argument)
{
	if (!card->master)
		return EACCES;
	card->master = false;
	journal(card, "drop-master");
	return 0;
}

static int get_version(struct card *card, void *argument)
{
	struct drm_version *query = argument;
	char name[TRAIT_SIZE];

	trait_text(card, "driver", name);
	query->name_len = query->date_len = query->desc_len = strlen(name);
	if (query->name) {
		memcpy(query->name, name, query->name_len);
		memcpy(query->date, name, query->date_len);
		memcpy(query->desc, name, query->desc_len);
	}
	return 0;
}

static int get_capability(struct card *card, void *argument)
{
	struct drm_get_cap *query = argument;

	query->value = query->capability == DRM_CAP_DUMB_BUFFER;
	return 0;
}

static int set_capability(struct card *card, void *argument)
{
	const struct drm_set_client_cap *wish = argument;

	if (wish->capability != DRM_CLIENT_CAP_ATOMIC)
		return 0;
	card->atomic = trait(card, "atomic");
	return card->atomic ? 0 : EOPNOTSUPP;
}

static int get_resources(struct card *card, void *argument)
{
	const uint32_t connectors[] = { EMPTY_CONNECTOR, CONNECTOR };
	struct drm_mode_card_res *query = argument;

	if (trait(card, "render_only"))
		return EOPNOTSUPP;
	query->count_fbs = 0;
	query->max_width = trait(card, "max_width");
	query->max_height = trait(card, "max_height");
	give_id(query->crtc_id_ptr, &query->count_crtcs, CRTC);
	give_id(query->encoder_id_ptr, &query->count_encoders, ENCODER);
	give(query->connector_id_ptr, &query->count_connectors, connectors, LENGTH(connectors),
	     sizeof(*connectors));
	return 0;
}

/*
 * The trait has "WxH@HZ" and commas. After a mode, i is interlaced, p preferred and u the user's.
 */
static size_t read_modes(const struct card *card, struct drm_mode_modeinfo modes[static 8])
{
	char text[TRAIT_SIZE], *next = text;
	size_t count = 0;

	for (trait_text(card, "modes", text); *next && count < 8; next += *next == ',') {
		uint32_t width = (uint32_t)strtoul(next, &next, 10),
			 height = (uint32_t)strtoul(next + 1, &next, 10);
		struct drm_mode_modeinfo *mode = &modes[count++];

		*mode = make_mode(width, height, (uint32_t)strtoul(next + 1, &next, 10));
		for (; *next && *next != ','; next++) {
			mode->type |= *next == 'p'   ? DRM_MODE_TYPE_PREFERRED
				      : *next == 'u' ? DRM_MODE_TYPE_USERDEF
						     : 0;
			mode->flags |= *next == 'i' ? DRM_MODE_FLAG_INTERLACE : 0;
			mode->clock /= *next == 'i' ? 2 : 1;
		}
	}
	return count;
}

static int get_connector(struct card *card, void *argument)
{
	struct drm_mode_get_connector *query = argument;
	bool is_second = query->connector_id == CONNECTOR;
	bool connected = trait(card, is_second ? "connected" : "monitor_too");
	struct drm_mode_modeinfo modes[8];
	size_t count = read_modes(card, modes);

	query->connector_type =
		is_second ? trait(card, "connector_type") : DRM_MODE_CONNECTOR_DisplayPort;
	query->connector_type_id = 1;
	query->connection = connected ? DRM_MODE_CONNECTED : DRM_MODE_DISCONNECTED;
	query->encoder_id = connected ? ENCODER : 0;
	query->count_props = 0;
	query->mm_width = trait(card, "mm_width");
	query->mm_height = trait(card, "mm_height");
	give_id(query->encoders_ptr, &query->count_encoders, ENCODER);
	give(query->modes_ptr, &query->count_modes, modes, connected ? count : 0, sizeof(*modes));
	return 0;
}

static int get_encoder(struct card *card, void *argument)
{
	*(struct drm_mode_get_encoder *)argument = (struct drm_mode_get_encoder){
		.encoder_id = ENCODER,
		.crtc_id = CRTC,
		.possible_crtcs = 1,
	};
	return 0;
}

static int get_crtc(struct card *card, void *argument)
{
	*(struct drm_mode_crtc *)argument = (struct drm_mode_crtc){
		.crtc_id = CRTC,
		.fb_id = CONSOLE_BUFFER,
		.mode_valid = 1,
		.mode = make_mode(640, 480, 60),
	};
	return 0;
}

static int get_planes(struct card *card, void *argument)
{
	struct drm_mode_get_plane_res *query = argument;

	give_id(query->plane_id_ptr, &query->count_planes, PLANE);
	return 0;
}

bool has_format(const struct card *card, uint32_t fourcc)
{
	return (fourcc == DRM_FORMAT_RGB565 && trait(card, "rgb565")) ||
	       (fourcc == DRM_FORMAT_XRGB8888 && trait(card, "xrgb8888"));
}

static int get_plane(struct card *card, void *argument)
{
	struct drm_mode_get_plane *query = argument;
	uint32_t formats[3] = { DRM_FORMAT_YUYV };
	size_t count = 1;

	if (has_format(card, DRM_FORMAT_RGB565))
		formats[count++] = DRM_FORMAT_RGB565;
	if (has_format(card, DRM_FORMAT_XRGB8888))
		formats[count++] = DRM_FORMAT_XRGB8888;
	query->crtc_id = CRTC;
	query->possible_crtcs = 1;
	give(query->format_type_ptr, &query->count_format_types, formats, count, sizeof(*formats));
	return 0;
}

static const struct {
	uint32_t object, id;
	const char *name;
} properties[] = {
	{ PLANE, TYPE, "type" },	   { PLANE, FB_ID, "FB_ID" },
	{ PLANE, CRTC_ID, "CRTC_ID" },	   { PLANE, FB_DAMAGE_CLIPS, "FB_DAMAGE_CLIPS" },
	{ PLANE, SRC_X, "SRC_X" },	   { PLANE, SRC_Y, "SRC_Y" },
	{ PLANE, SRC_W, "SRC_W" },	   { PLANE, SRC_H, "SRC_H" },
	{ PLANE, CRTC_W, "CRTC_W" },	   { PLANE, CRTC_H, "CRTC_H" },
	{ CRTC, MODE_ID, "MODE_ID" },	   { CRTC, ACTIVE, "ACTIVE" },
	{ CONNECTOR, CRTC_ID, "CRTC_ID" }, { CONNECTOR, LINK_STATUS, "link-status" },
	{ CONNECTOR, DPMS, "DPMS" },	   { CONNECTOR, PANEL_ORIENTATION, "panel orientation" },
};

static uint64_t value_of(const struct card *card, uint32_t property)
{
	switch (property) {
	case TYPE:
		return DRM_PLANE_TYPE_PRIMARY;
	case LINK_STATUS:
		return trait(card, "link_bad");
	case PANEL_ORIENTATION:
		return trait(card, "orientation");
	default:
		return 0;
	}
}

static int get_properties(struct card *card, void *argument)
{
	struct drm_mode_obj_get_properties *query = argument;
	uint32_t ids[LENGTH(properties)], room = query->count_props;
	uint64_t values[LENGTH(properties)];
	size_t count = 0;

	for (size_t i = 0; i < LENGTH(properties); i++) {
		if (properties[i].object != query->obj_id ||
		    (properties[i].id == FB_DAMAGE_CLIPS && !trait(card, "damage_clips")))
			continue;
		ids[count] = properties[i].id;
		values[count++] = value_of(card, properties[i].id);
	}
	give(query->props_ptr, &room, ids, count, sizeof(*ids));
	give(query->prop_values_ptr, &query->count_props, values, count, sizeof(*values));
	return 0;
}

static int get_property(struct card *card, void *argument)
{
	struct drm_mode_get_property *query = argument;

	for (size_t i = 0; i < LENGTH(properties); i++)
		if (properties[i].id == query->prop_id)
			snprintf(query->name, sizeof(query->name), "%s", properties[i].name);
	return *query->name ? 0 : ENOENT;
}

const struct handler object_handlers[] = {
	{ DRM_IOCTL_AUTH_MAGIC, authenticate },
	{ DRM_IOCTL_DROP_MASTER, drop_master },
	{ DRM_IOCTL_VERSION, get_version },
	{ DRM_IOCTL_GET_CAP, get_capability },
	{ DRM_IOCTL_SET_CLIENT_CAP, set_capability },
	{ DRM_IOCTL_MODE_GETRESOURCES, get_resources },
	{ DRM_IOCTL_MODE_GETCONNECTOR, get_connector },
	{ DRM_IOCTL_MODE_GETENCODER, get_encoder },
	{ DRM_IOCTL_MODE_GETCRTC, get_crtc },
	{ DRM_IOCTL_MODE_GETPLANERESOURCES, get_planes },
	{ DRM_IOCTL_MODE_GETPLANE, get_plane },
	{ DRM_IOCTL_MODE_OBJ_GETPROPERTIES, get_properties },
	{ DRM_IOCTL_MODE_GETPROPERTY, get_property },
	{ 0 },
};
