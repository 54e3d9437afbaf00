#include "output/drm/pipeline.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/file.h"
#include "output/drm/panel_info.h"

#define RGB565 (&pixel_formats[PIXEL_RGB565])

void connector_name(const drmModeConnector *connector, char name[static CONNECTOR_NAME_SIZE])
{
	const char *type = drmModeGetConnectorTypeName(connector->connector_type);

	snprintf(name, CONNECTOR_NAME_SIZE, "%s-%u", type ? type : "Unknown",
		 connector->connector_type_id);
}

/* Some connectors, such as composite video, cannot sense a display. They count if named. */
static bool has_display(const drmModeConnector *connector, const struct output_config *config)
{
	return connector->count_modes > 0 &&
	       (connector->connection == DRM_MODE_CONNECTED ||
		(connector->connection == DRM_MODE_UNKNOWNCONNECTION && config->connector));
}

/* The index of the CRTC that drives this connector now, else of one that can, else -1. */
static int choose_crtc(struct pipeline *pipeline, const struct card *card,
		       const drmModeConnector *connector)
{
	uint32_t possible = 0, current = 0;
	int chosen = -1;

	for (int i = 0; i < connector->count_encoders; i++) {
		drmModeEncoder *encoder = drmModeGetEncoder(card->fd, connector->encoders[i]);

		if (!encoder)
			continue;
		possible |= encoder->possible_crtcs;
		if (encoder->encoder_id == connector->encoder_id)
			current = encoder->crtc_id;
		drmModeFreeEncoder(encoder);
	}
	for (int i = 0; i < MIN(card->resources->count_crtcs, 32); i++) {
		uint32_t crtc = card->resources->crtcs[i];

		if (crtc == current || (chosen < 0 && possible >> i & 1)) {
			pipeline->crtc = crtc;
			pipeline->was_lit = crtc == current;
			chosen = i;
		}
	}
	return chosen;
}

static bool is_primary_of(const struct card *card, const drmModePlane *plane, int crtc_index)
{
	/* The kernel does not move a plane from one CRTC straight to another. */
	bool available = !plane->crtc_id || plane->crtc_id == card->resources->crtcs[crtc_index];

	return available && plane->possible_crtcs >> crtc_index & 1 &&
	       card_property(card, plane->plane_id, "type").value == DRM_PLANE_TYPE_PRIMARY;
}

static drmModePlane *find_primary_plane(const struct card *card, int crtc_index)
{
	for (uint32_t i = 0; i < card->planes->count_planes; i++) {
		drmModePlane *plane = drmModeGetPlane(card->fd, card->planes->planes[i]);

		if (plane && is_primary_of(card, plane, crtc_index))
			return plane;
		drmModeFreePlane(plane);
	}
	return NULL;
}

static const struct pixel_format *choose_format(const drmModePlane *plane,
						const struct pixel_format *wanted)
{
	for (size_t i = 0; i < LENGTH(pixel_formats); i++) {
		const struct pixel_format *format = &pixel_formats[i];

		for (uint32_t j = 0; j < plane->count_formats; j++)
			if (plane->formats[j] == format->fourcc && (!wanted || wanted == format))
				return format;
	}
	return NULL;
}

static bool can_take_rgb565(const struct pipeline *pipeline, const struct output_config *config)
{
	return !config->format && pipeline->has_rgb565 && pipeline->format != RGB565;
}

static void take_rgb565(struct pipeline *pipeline, const char *why)
{
	struct reason *reason = &pipeline->reasons[CHOICE_FORMAT];

	snprintf(reason->text, sizeof(reason->text),
		 "the format is rgb565, as %s; --format %s overrides that", why,
		 pipeline->format->name);
	pipeline->format = RGB565;
}

static bool route_to(struct pipeline *pipeline, const struct card *card,
		     const drmModeConnector *connector, const struct output_config *config,
		     struct error *error)
{
	if (!mode_choose(connector, config->mode, &pipeline->mode, &pipeline->reasons[CHOICE_MODE],
			 error))
		return false;

	int crtc_index = choose_crtc(pipeline, card, connector);
	drmModePlane *plane = crtc_index < 0 ? NULL : find_primary_plane(card, crtc_index);

	if (!plane)
		return fail(error, ERROR_INVALID, "no CRTC with a primary plane can drive it");
	pipeline->connector = connector->connector_id;
	pipeline->rotation =
		config->has_rotation ? config->rotation : panel_info_rotation(card, connector);
	pipeline->pixels_per_mm = panel_info_pixels_per_mm(connector, mode_size(&pipeline->mode));
	pipeline->plane = plane->plane_id;
	pipeline->first_mode = pipeline->mode;
	pipeline->is_built_in = connector_is_built_in(connector);
	pipeline->has_rgb565 = choose_format(plane, RGB565);
	pipeline->format = choose_format(plane, config->format);
	drmModeFreePlane(plane);
	if (connector->connector_type == DRM_MODE_CONNECTOR_SPI &&
	    can_take_rgb565(pipeline, config))
		take_rgb565(pipeline,
			    "an SPI panel shows no more, and the kernel would convert each update");
	if (!pipeline->format)
		return fail(error, ERROR_INVALID, "the display cannot show %s",
			    config->format ? config->format->name
					   : "any format that tilepan draws");
	return true;
}

void pipeline_passes_over(struct pipeline *pipeline, const char *name)
{
	struct reason *reason = &pipeline->reasons[CHOICE_CONNECTOR];

	snprintf(reason->text, sizeof(reason->text),
		 "a built-in panel goes before %s; --connector %s takes that instead", name, name);
}

bool pipeline_find(struct pipeline *pipeline, const struct card *card,
		   const struct output_config *config, struct error *error)
{
	char passed[512] = "";
	bool found = false, refused = false;

	for (int i = 0; !(found && pipeline->is_built_in) && i < card->resources->count_connectors;
	     i++) {
		drmModeConnector *connector =
			drmModeGetConnector(card->fd, card->resources->connectors[i]);
		struct pipeline next = { 0 };

		if (!connector)
			continue;
		connector_name(connector, next.name);

		bool connected = has_display(connector, config);
		bool is_wanted =
			connected && (!found || connector_is_built_in(connector)) &&
			(!config->connector || strcasecmp(config->connector, next.name) == 0);
		size_t used = strlen(passed);

		snprintf(passed + used, sizeof(passed) - used, "%s%s (%s)", used ? ", " : "",
			 next.name, connected ? "connected" : "no display");
		if (is_wanted && route_to(&next, card, connector, config, error)) {
			if (found)
				pipeline_passes_over(&next, pipeline->name);
			*pipeline = next;
			found = true;
		} else if (is_wanted) {
			error_locate(error, "%s on %s", next.name, card->path);
			refused = true;
		}
		drmModeFreeConnector(connector);
	}
	if (found || refused)
		return found;
	return fail(error, ERROR_NO_SUCH, "%s has %s", card->path,
		    *passed ? passed : "no connectors");
}

bool pipeline_check(const struct pipeline *pipeline, const struct card *card,
		    const struct output_config *config, struct error *error)
{
	drmModeConnector *connector = drmModeGetConnector(card->fd, pipeline->connector);
	drmModeModeInfo mode;
	struct reason reason;
	const char *change = NULL;

	if (!connector || !has_display(connector, config))
		change = "is unplugged";
	else if (!mode_choose(connector, config->mode, &mode, &reason, error) ||
		 memcmp(&mode, &pipeline->first_mode, sizeof(mode)) != 0)
		change = "has other modes now";
	else if (card_property(card, pipeline->connector, "link-status").value ==
		 DRM_MODE_LINK_STATUS_BAD)
		change = "has lost its link";
	drmModeFreeConnector(connector);
	return !change ||
	       fail(error, ERROR_NO_SUCH, "%s on %s %s", pipeline->name, card->path, change);
}

bool pipeline_step_down(struct pipeline *pipeline, const struct card *card,
			const struct output_config *config)
{
	struct reason *reason = &pipeline->reasons[CHOICE_MODE];

	if (can_take_rgb565(pipeline, config)) {
		take_rgb565(pipeline,
			    "the card lacks memory for more (the kernel's cma= adds some)");
		return true;
	}

	drmModeConnector *connector = drmModeGetConnectorCurrent(card->fd, pipeline->connector);
	bool ok = connector && !mode_is_named(&pipeline->first_mode, config->mode) &&
		  mode_step_down(connector, &pipeline->mode);

	if (ok) {
		pipeline->pixels_per_mm =
			panel_info_pixels_per_mm(connector, mode_size(&pipeline->mode));
		snprintf(reason->text, sizeof(reason->text),
			 "the card lacks memory for %dx%d (the kernel's cma= adds some); --mode "
			 "overrides that",
			 pipeline->first_mode.hdisplay, pipeline->first_mode.vdisplay);
	}
	drmModeFreeConnector(connector);
	return ok;
}

/* The kernel lists a connector before udev has given its card's node a group. */
static bool is_usable(const char *folder)
{
	const char *name = strrchr(folder, '/') + 1;
	char path[PATH_MAX], status[16];

	snprintf(path, sizeof(path), "%s/status", folder);
	if (strcmp(file_kernel_text(path, status, sizeof(status)), "disconnected") == 0)
		return false;
	snprintf(path, sizeof(path), DRM_DIR_NAME "/%.*s", (int)strcspn(name, "-"), name);
	return faccessat(AT_FDCWD, path, R_OK | W_OK, 0) == 0;
}

size_t pipeline_count_panels(void)
{
	glob_t found = { 0 };
	size_t count = 0;

	glob("/sys/class/drm/card*-{DSI,DPI,eDP,LVDS,SPI}-*", GLOB_BRACE, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++)
		count += is_usable(found.gl_pathv[i]);
	globfree(&found);
	return count;
}
