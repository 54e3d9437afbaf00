/* Cards and connectors, and the display that the daemon would take. */
#include <stdio.h>
#include <unistd.h>

#include "doctor/card_users.h"
#include "doctor/report.h"
#include "output/drm/modes.h"
#include "output/drm/panning.h"
#include "output/drm/pipeline.h"

/* How near a card comes to showing the map. Only the nearest one's trouble is a fault. */
enum standing {
	STANDING_ABSENT,
	STANDING_UNPLUGGED,
	STANDING_FORBIDDEN,
	STANDING_UNSUITED,
	STANDING_HELD,
	STANDING_OURS, /* a running tilepand has it */
	STANDING_FREE,
};

struct candidate {
	enum standing standing;
	char path[PATH_MAX];
	struct error trouble;
	struct holders holders;
	struct pipeline pipeline;
	bool pans;
	struct error why_not_pan;
};

static bool has_been_probed(const struct card *card)
{
	bool has_modes = false;

	for (int i = 0; !has_modes && i < card->resources->count_connectors; i++) {
		drmModeConnector *connector =
			drmModeGetConnectorCurrent(card->fd, card->resources->connectors[i]);

		has_modes = connector && connector->count_modes > 0;
		drmModeFreeConnector(connector);
	}
	return has_modes;
}

/*
 * Opening a free card makes us its master, like it or not, and a desktop on another console may
 * want it back at any moment. But only a master can have the kernel look for displays, so we stay
 * one where it knows of none.
 */
static void step_back(const struct card *card)
{
	if (has_been_probed(card))
		drmDropMaster(card->fd);
}

static void list_connector(const drmModeConnector *connector)
{
	char name[CONNECTOR_NAME_SIZE], modes[MODE_LIST_SIZE];

	connector_name(connector, name);
	mode_list(connector, modes);
	if (connector->connection == DRM_MODE_DISCONNECTED)
		chart_note(2, "%s: nothing is plugged in", name);
	else if (connector->connection == DRM_MODE_CONNECTED)
		chart_note(2, "%s: connected", name);
	else
		chart_note(2, "%s: cannot sense a display, so it needs --connector", name);
	if (connector->connection != DRM_MODE_DISCONNECTED)
		chart_note(3, "modes:%s", *modes ? modes : " none");
}

static void list_card(const struct card *card, bool is_free, const struct holders *holders)
{
	chart_note(1, "%s: driver %s, %s", card->path, card->driver,
		   card->atomic ? "atomic" : "legacy");
	if (is_free)
		chart_note(2, "no program holds it");
	else if (*holders->names)
		chart_note(2, "held%s by %s", holders->guessed ? ", probably," : "",
			   holders->names);
	else
		chart_note(2, "held by another program%s", geteuid() ? "; sudo shows which" : "");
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

static enum standing judge(struct candidate *candidate, const struct card *card,
			   const struct output_config *config)
{
	struct error *trouble = &candidate->trouble;
	bool is_free = card_claim(card, trouble);

	if (is_free)
		step_back(card);
	else
		candidate->holders = holders_of(card->path);
	list_card(card, is_free, &candidate->holders);
	if (!pipeline_find(&candidate->pipeline, card, config, trouble))
		return trouble->code == ERROR_NO_SUCH ? STANDING_UNPLUGGED : STANDING_UNSUITED;
	candidate->pans =
		would_pan(card, &candidate->pipeline, config->present, &candidate->why_not_pan);
	if (is_free)
		return STANDING_FREE;
	return candidate->holders.is_tilepand ? STANDING_OURS : STANDING_HELD;
}

/* As in the daemon, the first of equals wins. */
static void consider(struct candidate *best, const char *path, const struct output_config *config)
{
	struct candidate candidate = { 0 };
	struct error *trouble = &candidate.trouble;
	struct card *card = card_check_path(path, trouble) ? card_open(path, trouble) : NULL;

	snprintf(candidate.path, sizeof(candidate.path), "%s", path);
	if (card) {
		candidate.standing = judge(&candidate, card, config);
	} else {
		chart_note(1, "%s", trouble->message);
		if (trouble->code == ERROR_UNREADABLE)
			candidate.standing = STANDING_FORBIDDEN;
	}
	card_close(card);
	if (!*best->path || candidate.standing > best->standing)
		*best = candidate;
}

static void tell_choice(struct chart *chart, const struct candidate *best)
{
	const struct pipeline *pipeline = &best->pipeline;

	chart_note(1, "%s %s on %s: %dx%d at %.2f Hz, %s, turned by %d",
		   best->standing == STANDING_FREE ? "tilepand would take"
						   : "once it is free, tilepand would take",
		   pipeline->name, best->path, pipeline->mode.hdisplay, pipeline->mode.vdisplay,
		   mode_hz(&pipeline->mode), pipeline->format->name, 90 * (int)pipeline->rotation);
	if (best->pans) {
		chart_note(2, "it would scroll by panning, if the card has the memory");
	} else if (chart->patient->output->present != PRESENT_PAN) {
		chart_note(2, "it would scroll by copying: %s", best->why_not_pan.message);
	} else {
		chart_fault(chart, "--present pan: %s", best->why_not_pan.message);
		chart_fix("leave --present out");
	}
}

static void prescribe(const struct candidate *best, const struct output_config *config)
{
	switch (best->standing) {
	case STANDING_ABSENT:
		if (config->device)
			chart_fix("leave --device out, to have every card tried");
		chart_fix("load the display's KMS driver, and take nomodeset off the kernel's "
			  "command line");
		chart_fix("on a Raspberry Pi, put dtoverlay=vc4-kms-v3d in config.txt, and reboot");
		chart_fix("or do without a display: --window 1280x720, or --headless 1280x720");
		break;
	case STANDING_UNPLUGGED:
		if (config->connector)
			chart_fix("leave --connector out, or name one that is connected");
		chart_fix("plug the display in and switch it on; a running daemon then takes it");
		break;
	case STANDING_FORBIDDEN:
		prescribe_access(best->path, "video");
		break;
	case STANDING_UNSUITED:
		chart_fix("leave --mode and --format out, or choose from what the display offers");
		break;
	case STANDING_HELD:
		chart_fix("end that program; for a desktop: sudo systemctl stop display-manager");
		chart_fix(
			"to boot without a desktop: sudo systemctl set-default multi-user.target");
		chart_fix("or start tilepand from a text console (Ctrl+Alt+F3), or with --window");
		break;
	case STANDING_OURS:
	case STANDING_FREE:
		break;
	}
}

void examine_displays(struct chart *chart)
{
	const struct output_config *config = chart->patient->output;
	struct candidate best = { 0 };
	glob_t cards = { 0 };

	if (!config) {
		chart_note(1, "none is needed with --headless or --window");
		return;
	}
	if (config->device)
		consider(&best, config->device, config);
	else if (card_list(&cards, &best.trouble))
		error_set(&best.trouble, ERROR_NO_SUCH, "there is no card in " DRM_DIR_NAME);
	for (size_t i = 0; i < cards.gl_pathc; i++)
		consider(&best, cards.gl_pathv[i], config);
	globfree(&cards);

	if (best.standing >= STANDING_HELD)
		tell_choice(chart, &best);
	if (best.standing < STANDING_OURS)
		chart_fault(chart, "no display: %s", best.trouble.message);
	prescribe(&best, config);
}
