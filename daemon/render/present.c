#include "render/present.h"

#include <assert.h>

/* A buffer that starts on a multiple of this many pixels has its cache lines where the ring has. */
#define ALIGNMENT 32
/* The other buffer is made ready over this many frames before the front one's margin ends. */
#define LEAD_FRAMES 4
/* What one thread writes at a time. */
#define STRIPE_ROWS 64

struct buffer_write {
	const struct picture *picture;
	const struct surface *buffer;
	struct offset origin;
	struct paint_context *paint;
};

static struct rect overlay_rect(const struct picture *picture, int index)
{
	return rect_moved(picture->overlays->all[index].on_display.rect, picture->view.x0,
			  picture->view.y0);
}

/* Buffers are never read, so blending happens over the ring's pixels, in the band. */
static void compose(const struct buffer_write *target, struct rect rect, int first)
{
	const struct picture *picture = target->picture;
	struct bands bands = bands_start(rect, &target->paint->band);
	struct canvas band;

	if (picture->preview)
		ring_draw_preview(picture->ring, rect, picture->preview);
	while (bands_next(&bands, &band)) {
		ring_load(picture->ring, &band);
		if (picture->is_composited_late)
			paint_band(target->paint, &band, BAND_LATE, USEC_NEVER);
		/* Overlays must lie over the same pixels as if those items came from the ring. */
		if (picture->is_composited_late && first < OVERLAY_COUNT &&
		    target->buffer->format == &pixel_formats[PIXEL_RGB565])
			canvas_round_to_rgb565(&band, band.rect);
		for (int i = first; i < OVERLAY_COUNT; i++)
			canvas_draw_canvas(&band, &picture->overlays->all[i].on_display,
					   (struct offset){ picture->view.x0, picture->view.y0 },
					   255);
		canvas_send(&band, target->buffer,
			    (struct offset){ band.rect.x0 - target->origin.x,
					     band.rect.y0 - target->origin.y });
	}
}

/* Where the lowest overlay is opaque and no other lies over it, its own pixels are sent. */
static void write_covered(const struct buffer_write *target, struct rect rect, int first)
{
	const struct overlay *overlay = &target->picture->overlays->all[first];
	struct rect view = target->picture->view, rest[4];
	struct rect solid =
		rect_intersection(rect_moved(overlay->solid_on_display, view.x0, view.y0), rect);

	for (int i = first + 1; i < OVERLAY_COUNT && !rect_is_empty(solid); i++)
		solid = rect_overlaps(solid, overlay_rect(target->picture, i)) ? (struct rect){ 0 }
									       : solid;
	if (!rect_is_empty(solid)) {
		struct canvas part =
			canvas_part(&overlay->on_display, rect_moved(solid, -view.x0, -view.y0));

		canvas_send(&part, target->buffer,
			    (struct offset){ solid.x0 - target->origin.x,
					     solid.y0 - target->origin.y });
	}
	for (int i = rect_subtract(rect, solid, rest); i-- > 0;)
		compose(target, rest[i], first);
}

/* No overlay before `first` touches the rectangle. */
static void write_rect(const struct buffer_write *target, struct rect rect, int first)
{
	while (first < OVERLAY_COUNT && !rect_overlaps(rect, overlay_rect(target->picture, first)))
		first++;
	if (first == OVERLAY_COUNT) {
		if (target->picture->is_composited_late)
			compose(target, rect, first);
		else if (target->picture->preview)
			zoom_preview_send(target->buffer,
					  (struct offset){ rect.x0 - target->origin.x,
							   rect.y0 - target->origin.y },
					  rect, target->picture->preview, &target->paint->band);
		else
			ring_copy(target->picture->ring, rect, target->buffer, target->origin);
		return;
	}

	struct rect covered = overlay_rect(target->picture, first), rest[4];
	int count = rect_subtract(rect, covered, rest);

	write_covered(target, rect_intersection(rect, covered), first);
	for (int i = 0; i < count; i++)
		write_rect(target, rest[i], first + 1);
}

/* Where an overlay has moved or changed, the buffer lacks both its old place and its new one. */
static void find_missing(struct buffer_state *state, const struct picture *picture,
			 struct region *missing)
{
	int patch_count = MAX(state->patch_count, picture->overlays->patch_count);

	state->patch_count = picture->overlays->patch_count;
	for (int i = MAX_PATCHES - patch_count; i < OVERLAY_COUNT; i++) {
		struct overlay_state now = { overlay_rect(picture, i),
					     picture->overlays->all[i].version };
		struct overlay_state *overlay_state = &state->overlay_states[i];

		if (overlay_state->version == now.version &&
		    rect_equals(overlay_state->rect, now.rect))
			continue;
		valid_region_invalidate(&state->valid, overlay_state->rect);
		valid_region_invalidate(&state->valid, now.rect);
		*overlay_state = now;
	}
	valid_region_find_missing(&state->valid, picture->view, missing);
}

bool presenter_compare(struct presenter *presenter, const struct picture *picture,
		       const struct region *damage)
{
	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		valid_region_clip(&presenter->buffers[i].valid, picture->view);
		valid_region_invalidate_region(&presenter->buffers[i].valid, damage);
	}
	find_missing(&presenter->buffers[presenter->front], picture, &presenter->changes);
	return presenter->changes.count > 0;
}

/* If all that it lacks is out of sight, the buffer on display can be written without tearing. */
static bool can_stay_in_front(const struct presenter *presenter, struct rect view)
{
	if (rect_is_empty(presenter->shown) ||
	    !rect_contains(presenter->buffers[presenter->front].place, view))
		return false;
	for (int i = 0; i < presenter->changes.count; i++) {
		if (rect_overlaps(presenter->changes.rects[i], presenter->shown))
			return false;
	}
	return true;
}

/* Nearly all of the margin goes ahead of the motion. The rest is for a finger that trembles. */
static int32_t margin_before(int32_t margin, int32_t now, int32_t before)
{
	if (now == before)
		return margin / 2;
	return now > before ? margin / 32 : margin - margin / 32;
}

static struct rect place_for(struct size size, struct rect view, struct rect before)
{
	if (!rect_overlaps(before, view))
		before = view; /* after a jump, any way is as likely */

	int32_t margin = size.width - rect_width(view);
	int32_t x = view.x0 - margin_before(margin, view.x0, before.x0);
	int32_t y = view.y0 - margin_before(size.height - rect_height(view), view.y0, before.y0);

	if (margin >= 2 * ALIGNMENT)
		x += view.x0 < before.x0 ? floor_mod(-x, ALIGNMENT) : -floor_mod(x, ALIGNMENT);
	return rect_at(x, y, size);
}

/* Moves the buffer, and so empties it, unless it has something of use and the view stays on it. */
static void place_buffer(struct buffer_state *state, struct size size, struct rect view,
			 struct rect before, struct rect later)
{
	if (rect_contains(state->place, rect_hull(view, later)) &&
	    rect_overlaps(state->valid.area, view))
		return;
	state->place = place_for(size, view, before);
	valid_region_reset(&state->valid, (struct rect){ 0 });
}

struct shared_write {
	struct buffer_write target;
	struct rect rect;
	atomic_int next_row;
};

static void write_stripes(void *data, struct paint_context *context)
{
	struct shared_write *shared = data;
	struct buffer_write target = shared->target;
	struct rect rect = shared->rect;

	target.paint = context;
	for (int32_t y; (y = atomic_fetch_add(&shared->next_row, STRIPE_ROWS)) < rect.y1;)
		write_rect(&target,
			   (struct rect){ rect.x0, y, rect.x1, MIN(y + STRIPE_ROWS, rect.y1) },
			   overlays_lowest(target.picture->overlays));
}

/* Returns the number of pixels written. */
static uint64_t write_region(struct buffer_write target, const struct buffer_state *state,
			     const struct region *region)
{
	target.origin = (struct offset){ state->place.x0, state->place.y0 };
	for (const struct rect *rect = region->rects; rect < region->rects + region->count;
	     rect++) {
		if (target.picture->threads && rect_area(*rect) >= SHARED_PIXELS)
			paint_threads_run(target.picture->threads, target.paint, write_stripes,
					  &(struct shared_write){ target, *rect, rect->y0 });
		else
			write_rect(&target, *rect, overlays_lowest(target.picture->overlays));
	}
	return region_area(region);
}

/* Where the view will be in that many frames, if it goes on as it does. */
static struct rect view_after(struct rect view, struct rect before, int32_t frames)
{
	return rect_moved(view, frames * (view.x0 - before.x0), frames * (view.y0 - before.y0));
}

/* Spreads the copy of the whole screen, which the end of the margin brings, over several frames. */
static uint64_t prepare_other(struct presenter *presenter, struct buffer_write target)
{
	struct rect view = target.picture->view, before = presenter->shown;
	struct buffer_state *other = &presenter->buffers[!presenter->front];
	int32_t left = 1;

	while (left <= LEAD_FRAMES && rect_contains(presenter->buffers[presenter->front].place,
						    view_after(view, before, left)))
		left++;

	/* At speed, the frames of lead would take too much of the new margin. */
	struct rect place = place_for(target.buffer->size, view, before);

	if (left >= LEAD_FRAMES || !rect_contains(place, view_after(view, before, 3 * LEAD_FRAMES)))
		return 0;
	place_buffer(other, target.buffer->size, view, before, view_after(view, before, left));

	struct rect part = view;

	part.y1 -= rect_height(view) * left / LEAD_FRAMES;
	part.y1 = MAX(part.y1, rect_is_empty(other->valid.area) ? part.y1 : other->valid.area.y1);
	find_missing(other, target.picture, &presenter->missing);
	region_clip(&presenter->missing, part);
	valid_region_reset(&other->valid, part);
	return write_region(target, other, &presenter->missing);
}

uint64_t presenter_write(struct presenter *presenter, const struct picture *picture,
			 const struct output *output, struct flip *flip)
{
	struct rect view = picture->view;
	bool stays = can_stay_in_front(presenter, view);
	int index = stays ? presenter->front : !presenter->front;
	struct buffer_state *state = &presenter->buffers[index];
	struct buffer_write target = { picture, &output->buffers[index], .paint = picture->paint };

	if (!stays) {
		place_buffer(state, target.buffer->size, view, presenter->shown, view);
		find_missing(state, picture, &presenter->missing);
	}

	uint64_t written =
		write_region(target, state, stays ? &presenter->changes : &presenter->missing);

	valid_region_reset(&state->valid, view);
	if (stays && rect_overlaps(view, presenter->shown)) {
		target.buffer = &output->buffers[!index];
		written += prepare_other(presenter, target);
	}

	assert(rect_contains(state->place, view));
	*flip = (struct flip){ index,
			       { view.x0 - state->place.x0, view.y0 - state->place.y0 },
			       NULL };
	if (rect_equals(view, presenter->shown)) {
		region_move(&presenter->changes, -state->place.x0, -state->place.y0);
		flip->damage = &presenter->changes;
	}
	presenter->front = index;
	presenter->shown = view;
	return written;
}
