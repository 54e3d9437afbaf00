/*
 * Getting ready whatever slow a message needs, while only its own client waits.
 *
 * A round goes through the calls that will run back to back. Each works out what it is going to
 * need, from a forecast of the scene as the calls before it will leave it, and asks for that. If
 * jobs were started, another round follows when they are done. Then the calls run, and find it all
 * in the caches. A forecast can be wrong, as after a call that fails: what is missing is then made
 * on the event loop, so the result is always right.
 */
#pragma once

#include "kiosk/map_loader.h"

struct preparation {
	struct app *app;
	struct session *session;
	struct job_watch watch;
	int rounds;
	/* The budget's refusals, and the scene's serial, before the first round. */
	unsigned refusals;
	uint64_t serial;

	struct map_load *load; /* of the message's `load`, `demo` or `new`; else NULL */
	struct artwork_request artworks;
	struct hash_table drawings, overlays; /* by the address of their call */
	size_t rasterized; /* how many drawings there were when jobs were last started for them */

	struct pool pool;

	/* What the calls of this round are expected to have done so far. */
	struct forecast {
		struct pool pool;
		struct map *map; /* NULL if there is none, or it is still being made */
		const char *font;
		struct hash_table by_id;
		struct change *changes, *removals; /* the latest first */
	} forecast;
};

/* Gives the session one, unless it has it. False without memory. */
bool preparation_open(struct session *session);
void preparation_destroy(struct preparation *preparation);

void preparation_begin_round(struct preparation *preparation);
/* True if the calls can run. Otherwise the session waits. */
bool preparation_end_round(struct preparation *preparation);

/* Lets go of the pictures and lines, once the calls have run. */
void preparation_release_items(struct preparation *preparation);
/* Does that early, if a call may have failed for the memory that they hold. False if not. */
bool preparation_give_way(struct preparation *preparation);

/* The rest is for the preparers. */

/* The content that the item will have before this call, if it will exist. `kind` may be NULL. */
const union item_content *forecast_find(const struct call *call, const char *id,
					const struct item_kind *kind);

/* Notes the item for later calls. Unless `content` is NULL, it also asks for its pictures. */
void forecast_put(const struct call *call, const char *id, const struct item_kind *kind,
		  const union item_content *content);
void forecast_remove(const struct call *call, const char *id, bool is_glob);
void forecast_font(const struct call *call, const char *font);

/* Takes over the call's drawing, and has a job rasterise it if a frame would take too long. */
void prepare_drawing(const struct call *call, struct drawing *drawing);
struct drawing *prepared_drawing(const struct call *call); /* or NULL */

/* The reading of an `overlay`'s file: see overlay.c. The last takes NULL. */
struct overlay_load *prepared_overlay(const struct call *call); /* or NULL */
bool overlay_load_is_done(const struct overlay_load *load);
void overlay_load_release(struct overlay_load *load);
