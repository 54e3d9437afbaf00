/* Cards and connectors, and the display that the daemon would take. */
#include <stdio.h>
#include <unistd.h>

#include "doctor/report.h"
#include "output/drm/modes.h"
#include "output/drm/panning.h"
#include "output/drm/pipeline.h"
#include "output/fbdev.h"

/* How close a card is to showing the map. Only the closest card's problem counts as a fault. */
enum card_status {
	CARD_ABSENT,
	CARD_UNPLUGGED,
	CARD_FORBIDDEN,
	CARD_UNSUITED,
	CARD_HELD,
	CARD_OURS, /* a running tilepand has it */
	CARD_FREE,
};

struct candidate {
	enum card_status status;
	char path[PATH_MAX];
	struct error problem;
	struct card_users users;
	struct pipeline pipeline;
	bool pans;
	struct error why_not_pan;
};

/*
 * Opening a free card always makes us its master, and a desktop on another console may need it back
 * at any moment. But only a master can make the kernel probe for displays, so we stay master if the
 * kernel knows of no display.
 */
static void drop_master(const struct card *card)
{
	bool has_modes = false;

	for (int i = 0; !has_modes && i < card->resources->count_connectors; i++) {
		drmModeConnector *connector =
			drmModeGetConnectorCurrent(card->fd, card->resources->connectors[i]);

		has_modes = connector && connector->count_modes > 0;
		drmModeFreeConnector(connector);
	}
	if (has_modes)
		drmDropMaster(card->fd);
}

static void list_connector(const drmModeConnector *connector)
{
	char name[CONNECTOR_NAME_SIZE], modes[MODE_LIST_SIZE];

	connector_name(connector, name);
	mode_list(connector, modes);
	if (connector->connection == DRM_MODE_DISCONNECTED)
		report_note(2, "%s: nothing is plugged in", name);
	else if (connector->connection == DRM_MODE_CONNECTED)
		report_note(2, "%s: connected", name);
	else
		report_note(2, "%s: cannot sense a display, so it needs --connector", name);
	if (connector->connection != DRM_MODE_DISCONNECTED)
		report_note(3, "modes:%s", *modes ? modes : " none");
}

static void list_card(const struct card *card, bool is_free, const struct card_users *users)
{
	report_note(1, "%s: driver %s, %s", card->path, card->driver,
		    card->atomic ? "atomic" : "legacy");
	if (is_free)
		report_note(2, "no program holds it");
	else if (*users->names)
		report_note(2, "held%s by %s", users->guessed ? ", probably," : "", users->names);
	else
		report_note(2, "held by another program%s", geteuid() ? "; sudo shows which" : "");
	for (int i = 0; i < card->resources->count_connectors; i++) {
		drmModeConnector *connector =
			drmModeGetConnector(card->fd, card->resources->connectors[i]);

		if (connector)
			list_connector(connector);
		drmModeFreeConnector(connector);
	}
}

static bool would_pan(const struct card *card, const struct pipeline *pipeline,
		      enum present present, struct error *error)
{
	struct size buffer;

	if (panning_is_wanted(card, present))
		return panning_plan(card, mode_size(&pipeline->mode), &buffer, error);
	if (present == PRESENT_COPY)
		return fail(error, ERROR_INVALID, "--present says so");
	return fail(error, ERROR_INVALID, "%s is not known to pan", card->driver);
}

static enum card_status status_of(struct candidate *candidate, const struct card *card,
				  const struct output_config *config)
{
	struct error *problem = &candidate->problem;
	bool is_free = card_claim(card, problem);

	if (is_free)
		drop_master(card);
	else
		candidate->users = card_users_of(card->path);
	list_card(card, is_free, &candidate->users);
	if (!pipeline_find(&candidate->pipeline, card, config, problem))
		return problem->code == ERROR_NO_SUCH ? CARD_UNPLUGGED : CARD_UNSUITED;
	candidate->pans =
		would_pan(card, &candidate->pipeline, config->present, &candidate->why_not_pan);
	if (is_free)
		return CARD_FREE;
	return candidate->users.is_tilepand ? CARD_OURS : CARD_HELD;
}

/*
 * Of two equally good cards, one with a built-in panel or else the first is chosen, as in the
 * daemon.
 */
static void consider(struct candidate *best, const char *path, const struct output_config *config)
{
	struct candidate candidate = { 0 };
	struct error *problem = &candidate.problem;
	struct card *card = card_check_path(path, problem) ? card_open(path, problem) : NULL;

	snprintf(candidate.path, sizeof(candidate.path), "%s", path);
	if (card) {
		candidate.status = status_of(&candidate, card, config);
	} else {
		report_note(1, "%s", problem->message);
		if (problem->code == ERROR_UNREADABLE)
			candidate.status = CARD_FORBIDDEN;
	}
	card_close(card);

	bool goes_before = candidate.status == best->status && candidate.status >= CARD_HELD &&
			   candidate.pipeline.is_built_in && !best->pipeline.is_built_in;

	if (goes_before)
		pipeline_passes_over(&candidate.pipeline, best->pipeline.name);
	if (!*best->path || candidate.status > best->status || goes_before)
		*best = candidate;
}

static void print_choice(struct report *report, const struct candidate *best)
{
	const struct pipeline *pipeline = &best->pipeline;

	report_note(1, "%s %s on %s: %dx%d at %.2f Hz, %s, turned by %d",
		    best->status == CARD_FREE ? "tilepand would take"
					      : "once it is free, tilepand would take",
		    pipeline->name, best->path, pipeline->mode.hdisplay, pipeline->mode.vdisplay,
		    mode_hz(&pipeline->mode), pipeline->format->name, 90 * (int)pipeline->rotation);
	for (size_t i = 0; i < LENGTH(pipeline->reasons); i++) {
		if (*pipeline->reasons[i].text)
			report_note(2, "%s", pipeline->reasons[i].text);
	}
	if (best->pans) {
		report_note(2, "it would scroll by panning, if the card has the memory");
	} else if (report->config->output->present != PRESENT_PAN) {
		report_note(2, "it would scroll by copying: %s", best->why_not_pan.message);
	} else {
		report_fault(report, "--present pan: %s", best->why_not_pan.message);
		report_fix("leave --present out");
	}
}

static void suggest_fixes(const struct candidate *best, const struct output_config *config)
{
	switch (best->status) {
	case CARD_ABSENT:
		if (config->device)
			report_fix("leave --device out, to have every card tried");
		report_fix("load the display's KMS driver, and take nomodeset off the kernel's "
			   "command line");
		report_fix(
			"on a Raspberry Pi, put dtoverlay=vc4-kms-v3d in config.txt, and reboot");
		report_fix("or do without a display: --window 1280x720, or --headless 1280x720");
		break;
	case CARD_UNPLUGGED:
		if (config->connector)
			report_fix("leave --connector out, or name one that is connected");
		report_fix("plug the display in and switch it on; a running daemon then takes it");
		break;
	case CARD_FORBIDDEN:
		suggest_access(best->path, "video");
		break;
	case CARD_UNSUITED:
		report_fix("leave --mode and --format out, or choose from what the display offers");
		break;
	case CARD_HELD:
		report_fix("end that program; for a desktop: sudo systemctl stop display-manager");
		report_fix(
			"to boot without a desktop: sudo systemctl set-default multi-user.target");
		report_fix("or start tilepand from a text console (Ctrl+Alt+F3), or with --window");
		break;
	case CARD_OURS:
	case CARD_FREE:
		break;
	}
}

/* False if it has found none, and has nothing to say. */
static bool examine_fbdev(struct report *report)
{
	const struct output_config *config = report->config->output;
	struct error error;
	struct fbdev *fbdev = fbdev_find(config, &error);

	if (fbdev) {
		report_note(1, "tilepand would take %s on %s: %dx%d at %.2f Hz, %s, turned by %d",
			    fbdev->name, fbdev->path, fbdev->size.width, fbdev->size.height,
			    fbdev_hz(fbdev), fbdev->format->name, 90 * (int)config->rotation);
		if (!config->device)
			report_note(2, FBDEV_REASON);
		examine_backlight(report, fbdev->name);
		fbdev_destroy(fbdev);
		return true;
	}
	if (!config->device && error.code == ERROR_NO_SUCH)
		return false;
	report_fault(report, "no display: %s", error.message);
	if (error.code == ERROR_UNREADABLE)
		suggest_access(config->device ? config->device : "/dev/fb0", "video");
	else if (error.code == ERROR_NO_SUCH)
		report_fix("load the screen's driver, or correct --device");
	else
		report_fix("leave out options that it cannot meet; fbset -depth 16 may change its "
			   "pixels");
	return true;
}

void examine_displays(struct report *report)
{
	const struct output_config *config = report->config->output;
	struct candidate best = { 0 };
	glob_t cards = { 0 };

	if (!config) {
		report_note(1, "none is needed with --headless or --window");
		return;
	}
	if (config->device && fbdev_is_path(config->device)) {
		examine_fbdev(report);
		return;
	}
	if (config->device)
		consider(&best, config->device, config);
	else if (card_list(&cards, &best.problem))
		error_set(&best.problem, ERROR_NO_SUCH, "there is no card in " DRM_DIR_NAME);
	for (size_t i = 0; i < cards.gl_pathc; i++)
		consider(&best, cards.gl_pathv[i], config);
	globfree(&cards);

	if (best.status <= CARD_UNPLUGGED && !config->device && !config->connector &&
	    examine_fbdev(report))
		return;
	if (best.status >= CARD_HELD) {
		print_choice(report, &best);
		examine_contiguous_memory(report, &best.pipeline);
		examine_console_rotation(report, &best.pipeline);
		examine_backlight(report, best.pipeline.name);
	}
	if (best.status < CARD_OURS)
		report_fault(report, "no display: %s", best.problem.message);
	suggest_fixes(&best, config);
}
