#include "output/drm/scanout.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static struct scanout *try_card(const char *path, const struct output_config *config,
				struct error *error)
{
	struct scanout *scanout = calloc(1, sizeof(*scanout));

	if (!scanout)
		return no_memory(error);
	scanout->target.card = scanout->card = card_open(path, error);
	/* A card that is another's says so first, since that program then has the inputs too. */
	if (scanout->card && card_claim(scanout->card, error) &&
	    pipeline_find(&scanout->target.pipeline, scanout->card, config, error))
		return scanout;
	scanout_destroy(scanout);
	return NULL;
}

/* Keeps the error of the card that came closest to working. It names all cards with no display. */
static void keep_nearest(struct error *kept, const struct error *next)
{
	if (kept->code == ERROR_NO_SUCH && next->code == ERROR_NO_SUCH) {
		struct error before = *kept;

		error_set(kept, ERROR_NO_SUCH, "%s; %s", before.message, next->message);
	} else if (kept->code == ERROR_NO_SUCH ||
		   (next->code == ERROR_NOT_NOW && kept->code != ERROR_NOT_NOW)) {
		*kept = *next;
	}
}

/*
 * One card is open at a time. One without a built-in panel is opened again if no later card has
 * one.
 */
static struct scanout *try_cards(const glob_t *cards, const struct output_config *config,
				 struct error *error)
{
	char passed_over[CONNECTOR_NAME_SIZE];
	const char *fallback = NULL;

	for (size_t i = 0; i < cards->gl_pathc; i++) {
		struct error next;
		struct scanout *scanout =
			try_card(cards->gl_pathv[i], config, i && !fallback ? &next : error);

		if (!scanout) {
			if (i && !fallback)
				keep_nearest(error, &next);
			continue;
		}

		struct pipeline *pipeline = &scanout->target.pipeline;

		if (pipeline->is_built_in && fallback)
			pipeline_passes_over(pipeline, passed_over);
		if (pipeline->is_built_in || config->connector ||
		    (!fallback && i + 1 == cards->gl_pathc))
			return scanout;
		if (!fallback) {
			fallback = cards->gl_pathv[i];
			memcpy(passed_over, pipeline->name, sizeof(passed_over));
		}
		scanout_destroy(scanout);
	}
	return fallback ? try_card(fallback, config, error) : NULL;
}

struct scanout *scanout_find(const struct output_config *config, struct error *error)
{
	glob_t cards;

	if (config->device)
		return try_card(config->device, config, error);
	if (card_list(&cards, error))
		error_set(error, ERROR_NO_SUCH, "there is no card in " DRM_DIR_NAME);

	struct scanout *scanout = try_cards(&cards, config, error);

	globfree(&cards);
	return scanout;
}

static void on_flip_event(int fd, unsigned int sequence, unsigned int seconds,
			  unsigned int microseconds, void *data)
{
	struct scanout *scanout = data;
	/* A driver without vblank sends the event at once, and its count stands still. */
	bool waited = sequence != scanout->sequence;

	scanout->sequence = sequence;
	scanout->listener.flipped(scanout->listener.data,
				  waited ? seconds * USEC_PER_SEC + microseconds : 0);
}

static int on_readable(sd_event_source *source, int fd, uint32_t events, void *data)
{
	struct scanout *scanout = data;
	drmEventContext context = { .version = 2, .page_flip_handler = on_flip_event };

	if (events & (EPOLLERR | EPOLLHUP) ||
	    (drmHandleEvent(fd, &context) < 0 && errno != EAGAIN && errno != EINTR))
		scanout->listener.broken(scanout->listener.data);
	return 0;
}

static void free_buffers(struct scanout *scanout)
{
	for (int i = 0; i < OUTPUT_BUFFERS; i++)
		dumb_buffer_free(&scanout->buffers[i], scanout->card);
}

bool scanout_make_buffers(struct scanout *scanout, struct size size, struct error *error)
{
	free_buffers(scanout);
	scanout->target.state = TARGET_AS_FOUND;
	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		if (!dumb_buffer_alloc(&scanout->buffers[i], scanout->card,
				       scanout->target.pipeline.format, size, error)) {
			free_buffers(scanout);
			return false;
		}
	}
	return true;
}

bool scanout_start(struct scanout *scanout, sd_event *loop, const struct scanout_listener *listener,
		   struct error *error)
{
	const struct pipeline *pipeline = &scanout->target.pipeline;
	const struct card *card = scanout->card;

	if (pipeline->was_lit)
		scanout->found = drmModeGetCrtc(card->fd, pipeline->crtc);
	scanout->listener = *listener;

	int status =
		sd_event_add_io(loop, &scanout->events, card->fd, EPOLLIN, on_readable, scanout);

	if (status < 0)
		return fail(error, ERROR_INTERNAL, "cannot watch %s: %s", card->path,
			    strerror(-status));
	/* After a long stall, the flip's event must be seen before its timeout. */
	sd_event_source_set_priority(scanout->events, SD_EVENT_PRIORITY_IMPORTANT);
	return true;
}

enum commit_result scanout_flip(struct scanout *scanout, const struct flip *flip, bool dark,
				struct error *error)
{
	const struct commit wanted = { scanout->buffers[flip->buffer].framebuffer, flip->source,
				       flip->damage, scanout, dark };

	return commit(&scanout->target, &wanted, error);
}

/* If this fails, removing our framebuffer turns the display off until its next master comes. */
static void restore(struct scanout *scanout)
{
	drmModeCrtc *found = scanout->found;

	if (scanout->card && scanout->target.state != TARGET_AS_FOUND && found &&
	    found->mode_valid && found->buffer_id)
		drmModeSetCrtc(scanout->card->fd, found->crtc_id, found->buffer_id, found->x,
			       found->y, &scanout->target.pipeline.connector, 1, &found->mode);
}

void scanout_destroy(struct scanout *scanout)
{
	if (!scanout)
		return;
	sd_event_source_disable_unref(scanout->events);
	/* Removing the buffer on display turns the CRTC off. */
	if (scanout->card && commit_latches_format(scanout->card))
		free_buffers(scanout);
	restore(scanout);
	drmModeFreeCrtc(scanout->found);
	free_buffers(scanout);
	card_close(scanout->card);
	free(scanout);
}
