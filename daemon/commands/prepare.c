#include "commands/prepare.h"

#include <stdlib.h>
#include <string.h>

/* No picture needs this many. It is a limit in case other clients keep changing the same item. */
#define MAX_ROUNDS 20

/* An item as a call will leave it; or with no kind, its removal. */
struct change {
	const struct call *call;
	struct glob id;
	const struct item_kind *kind;
	struct change *earlier;
	bool has_content;
	union item_content content; /* it only borrows, for the round */
};

static bool is_ready(struct preparation *preparation)
{
	const struct hash_table *drawings = &preparation->drawings;

	if ((preparation->load && !preparation->load->is_done) ||
	    !artwork_request_is_ready(&preparation->artworks))
		return false;
	for (size_t i = 0; i < preparation->overlays.capacity; i++) {
		if (preparation->overlays.slots[i].value &&
		    !overlay_load_is_done(preparation->overlays.slots[i].value))
			return false;
	}
	for (size_t i = 0; i < drawings->capacity; i++) {
		if (drawings->slots[i].value &&
		    renderer_is_rasterizing(preparation->app->renderer, drawings->slots[i].value))
			return false;
	}
	return true;
}

static void on_jobs_done(struct job_watch *watch, bool is_stopping)
{
	struct preparation *preparation = CONTAINER_OF(watch, struct preparation, watch);

	if (!is_ready(preparation))
		return;
	jobs_unwatch(watch);
	session_resume(preparation->session);
}

bool preparation_open(struct session *session)
{
	struct app *app = session->service->app;
	struct preparation *preparation =
		session->preparation ? NULL : malloc(sizeof(*preparation));

	if (preparation) {
		*preparation = (struct preparation){
			.app = app,
			.session = session,
			.watch.notify = on_jobs_done,
			.artworks.cache = app->scene->artworks,
			.pool.budget = app->budget,
		};
		session->preparation = preparation;
	}
	return session->preparation != NULL;
}

void preparation_release_items(struct preparation *preparation)
{
	artwork_request_clear(&preparation->artworks);
	for (size_t i = 0; i < preparation->drawings.capacity; i++)
		drawing_release(preparation->drawings.slots[i].value);
	for (size_t i = 0; i < preparation->overlays.capacity; i++)
		overlay_load_release(preparation->overlays.slots[i].value);
	pool_clear(&preparation->pool);
	preparation->drawings = preparation->overlays = (struct hash_table){ 0 };

	preparation->rounds = 0;
	preparation->rasterized = 0;
}

bool preparation_give_way(struct preparation *preparation)
{
	if (preparation->session->message->count == 1 || preparation->rounds == 0 ||
	    preparation->refusals == preparation->app->budget->refusals)
		return false;
	preparation_release_items(preparation);
	return true;
}

void preparation_destroy(struct preparation *preparation)
{
	jobs_unwatch(&preparation->watch);
	preparation_release_items(preparation);
	map_load_release(preparation->load);
	free(preparation);
}

void preparation_begin_round(struct preparation *preparation)
{
	struct app *app = preparation->app;

	if (preparation->rounds++ == 0) {
		preparation->refusals = app->budget->refusals;
		preparation->serial = app->scene->serial;
	}
	preparation->forecast = (struct forecast){ { .budget = app->budget },
						   app->scene->map,
						   .font = scene_font(app->scene) };
	artwork_request_begin(&preparation->artworks);
}

/* A line that a later call changes again is never shown. */
static void rasterize_slow_drawings(const struct preparation *preparation)
{
	const struct camera *camera = &preparation->app->scene->camera;
	const struct message *message = preparation->session->message;
	uint64_t total = 0;

	for (const struct call *call = message->calls; call < message->calls + message->count;
	     call++) {
		const struct drawing *drawing = prepared_drawing(call);
		const struct change *last = drawing ? hash_get(&preparation->forecast.by_id,
							       hash_text(call_text(call, "id")))
						    : NULL;

		if (!drawing || (last && last->call > call))
			continue;

		uint64_t cost =
			drawing_cost(drawing, camera_projection(camera), camera_view(camera));

		total += cost;
		if (cost > 0 && total > POLYLINE_SLOW)
			renderer_rasterize(preparation->app->renderer, drawing);
	}
}

bool preparation_end_round(struct preparation *preparation)
{
	if (preparation->drawings.count > preparation->rasterized)
		rasterize_slow_drawings(preparation);
	preparation->rasterized = preparation->drawings.count;
	pool_clear(&preparation->forecast.pool);
	preparation->artworks.may_wait = false;
	if (is_ready(preparation) || preparation->rounds > MAX_ROUNDS)
		return true;
	jobs_watch(preparation->app->jobs, &preparation->watch);
	session_wait(preparation->session, preparation, NULL);
	return false;
}

static struct item_context forecast_context(const struct call *call)
{
	struct preparation *preparation = call->session->preparation;

	return (struct item_context){ &preparation->artworks, preparation->forecast.font,
				      call->app->scene->camera.screen, preparation->forecast.map,
				      call->app->scene->items };
}

const union item_content *forecast_find(const struct call *call, const char *id,
					const struct item_kind *kind)
{
	const struct forecast *forecast = &call->session->preparation->forecast;
	const struct change *last = hash_get(&forecast->by_id, hash_text(id));
	const struct item *item = items_find(call->app->scene->items, id);

	if (last && strcmp(last->id.text, id) != 0)
		last = NULL;

	const struct item_kind *found = last ? last->kind : item ? item->kind : NULL;

	if (!found || (kind && found != kind))
		return NULL;
	for (const struct change *removal = forecast->removals;
	     removal && (!last || removal->call > last->call); removal = removal->earlier) {
		if (glob_matches(&removal->id, id))
			return NULL;
	}
	return last ? &last->content : &item->content;
}

/* Adds it to a list. NULL without memory, or if no call comes after it. */
static struct change *note(const struct call *call, const char *id, struct change **list)
{
	const struct message *message = call->session->message;
	struct forecast *forecast = &call->session->preparation->forecast;
	struct change *change = NULL;

	if (call < &message->calls[message->count - 1])
		change = pool_alloc(&forecast->pool, 1, sizeof(*change), NULL);
	if (!change)
		return NULL;
	*change = (struct change){ call, glob_of(id), .earlier = *list };
	if (list == &forecast->changes)
		hash_put(&forecast->by_id, &forecast->pool, hash_text(id), change, NULL);
	return *list = change;
}

void forecast_put(const struct call *call, const char *id, const struct item_kind *kind,
		  const union item_content *content)
{
	struct change *change = note(call, id, &call->session->preparation->forecast.changes);
	struct item_context context = forecast_context(call);

	if (content)
		item_content_request(kind, *content, &context);
	if (change) {
		change->kind = kind;
		change->has_content = content != NULL;
		change->content = content ? *content : change->content;
	}
}

void forecast_remove(const struct call *call, const char *id, bool is_glob)
{
	struct forecast *forecast = &call->session->preparation->forecast;

	note(call, id, is_glob ? &forecast->removals : &forecast->changes);
}

void forecast_font(const struct call *call, const char *font)
{
	struct forecast *forecast = &call->session->preparation->forecast;

	if (strcmp(forecast->font, font) == 0)
		return;
	forecast->font = font;

	struct item_context context = forecast_context(call);

	items_request_texts(call->app->scene->items, &context);
	for (const struct change *change = forecast->changes; change; change = change->earlier) {
		if (change->has_content)
			item_content_request(change->kind, change->content, &context);
	}
}

struct drawing *prepared_drawing(const struct call *call)
{
	const struct preparation *preparation = call->session->preparation;

	return preparation ? hash_get(&preparation->drawings, (uintptr_t)call) : NULL;
}

void prepare_drawing(const struct call *call, struct drawing *drawing)
{
	struct preparation *preparation = call->session->preparation;

	if (!hash_put(&preparation->drawings, &preparation->pool, (uintptr_t)call, drawing, NULL))
		drawing_release(drawing);
}

struct overlay_load *prepared_overlay(const struct call *call)
{
	const struct preparation *preparation = call->session->preparation;

	return preparation ? hash_get(&preparation->overlays, (uintptr_t)call) : NULL;
}
