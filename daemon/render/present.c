#include "render/present.h"

#include "render/items/paint_items.h"

/* A buffer that starts on a multiple of this many pixels has its cache lines where the ring has. */
#define ALIGNMENT 32
/* The other buffer is made ready over this many frames before the front one's margin ends. */
#define LEAD_FRAMES 4

struct job {
	const struct picture *picture;
	const struct surface *buffer;
	struct offset origin;
	struct band_store *scratch;
};

static struct rect overlay_rect(const struct picture *picture, int index)
{
	return rect_moved(picture->overlays->all[index].on_panel.rect, picture->view.x0,
			  picture->view.y0);
}

/* Buffers are never read, so blending happens over the ring's pixels, in the band. */
static void compose(const struct job *job, struct rect rect, int first)
{
	const struct picture *picture = job->picture;
	struct bands bands = bands_start(rect, job->scratch);
	struct canvas band;

	if (picture->instead)
		ring_stretch(picture->ring, rect, picture->instead);
	while (bands_next(&bands, &band)) {
		ring_load(picture->ring, &band);
		if (picture->lifted)
			paint_floating(picture->lifted, &band);
		for (int i = first; i < OVERLAY_COUNT; i++)
			canvas_draw_canvas(&band, &picture->overlays->all[i].on_panel,
					   (struct offset){ picture->view.x0, picture->view.y0 },
					   255);
		canvas_send(&band, job->buffer,
			    (struct offset){ band.rect.x0 - job->origin.x,
					     band.rect.y0 - job->origin.y });
	}
}

/* No overlay before `first` touches the rectangle. */
static void write_rect(const struct job *job, struct rect rect, int first)
{
	while (first < OVERLAY_COUNT && !rect_overlaps(rect, overlay_rect(job->picture, first)))
		first++;
	if (first == OVERLAY_COUNT) {
		if (job->picture->lifted)
			compose(job, rect, first);
		else if (job->picture->instead)
			stretch_out(
				job->buffer,
				(struct offset){ rect.x0 - job->origin.x, rect.y0 - job->origin.y },
				rect, job->picture->instead, job->scratch);
		else
			ring_copy(job->picture->ring, rect, job->buffer, job->origin);
		return;
	}

	struct rect covered = overlay_rect(job->picture, first), rest[4];
	int count = rect_subtract(rect, covered, rest);

	compose(job, rect_intersection(rect, covered), first);
	for (int i = 0; i < count; i++)
		write_rect(job, rest[i], first + 1);
}

/* Where an overlay has moved or changed, the sheet lacks both its old place and its new one. */
static void find_missing(struct sheet *sheet, const struct picture *picture, struct region *missing)
{
	int patch_count = MAX(sheet->patch_count, picture->overlays->patch_count);

	sheet->patch_count = picture->overlays->patch_count;
	for (int i = MAX_PATCHES - patch_count; i < OVERLAY_COUNT; i++) {
		struct stain now = { overlay_rect(picture, i), picture->overlays->all[i].version };
		struct stain *stain = &sheet->stains[i];

		if (stain->version == now.version && rect_equals(stain->rect, now.rect))
			continue;
		kept_spoil(&sheet->kept, stain->rect);
		kept_spoil(&sheet->kept, now.rect);
		*stain = now;
	}
	kept_find_missing(&sheet->kept, picture->view, missing);
}

bool presenter_compare(struct presenter *presenter, const struct picture *picture,
		       const struct region *damage)
{
	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		kept_clip(&presenter->sheets[i].kept, picture->view);
		kept_spoil_region(&presenter->sheets[i].kept, damage);
	}
	find_missing(&presenter->sheets[presenter->front], picture, &presenter->changes);
	return presenter->changes.count > 0;
}

/* If all that it lacks is out of sight, the buffer on display can be written without tearing. */
static bool can_stay_in_front(const struct presenter *presenter, struct rect view)
{
	if (rect_is_empty(presenter->shown) ||
	    !rect_contains(presenter->sheets[presenter->front].place, view))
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

/* Moves the sheet, and so empties it, unless it has something of use and the view stays on it. */
static void place_sheet(struct sheet *sheet, struct size size, struct rect view, struct rect before,
			struct rect later)
{
	if (rect_contains(sheet->place, rect_hull(view, later)) &&
	    rect_overlaps(sheet->kept.area, view))
		return;
	sheet->place = place_for(size, view, before);
	kept_reset(&sheet->kept, (struct rect){ 0 });
}

/* Returns the number of pixels written. */
static uint64_t write_region(struct job job, const struct sheet *sheet, const struct region *region)
{
	job.origin = (struct offset){ sheet->place.x0, sheet->place.y0 };
	for (int i = 0; i < region->count; i++)
		write_rect(&job, region->rects[i], overlays_lowest(job.picture->overlays));
	return region_area(region);
}

/* Where the view will be in that many frames, if it goes on as it does. */
static struct rect view_after(struct rect view, struct rect before, int32_t frames)
{
	return rect_moved(view, frames * (view.x0 - before.x0), frames * (view.y0 - before.y0));
}

/* Spreads the copy of the whole screen, which the end of the margin brings, over several frames. */
static uint64_t prepare_other(struct presenter *presenter, struct job job)
{
	struct rect view = job.picture->view, before = presenter->shown;
	struct sheet *other = &presenter->sheets[!presenter->front];
	int32_t left = 1;

	while (left <= LEAD_FRAMES && rect_contains(presenter->sheets[presenter->front].place,
						    view_after(view, before, left)))
		left++;

	/* At speed, the frames of lead would take too much of the new margin. */
	struct rect place = place_for(job.buffer->size, view, before);

	if (left >= LEAD_FRAMES || !rect_contains(place, view_after(view, before, 3 * LEAD_FRAMES)))
		return 0;
	place_sheet(other, job.buffer->size, view, before, view_after(view, before, left));

	struct rect part = view;

	part.y1 -= rect_height(view) * left / LEAD_FRAMES;
	part.y1 = MAX(part.y1, rect_is_empty(other->kept.area) ? part.y1 : other->kept.area.y1);
	find_missing(other, job.picture, &presenter->missing);
	region_clip(&presenter->missing, part);
	kept_reset(&other->kept, part);
	return write_region(job, other, &presenter->missing);
}

uint64_t presenter_write(struct presenter *presenter, const struct picture *picture,
			 const struct output *output, struct band_store *scratch, struct flip *flip)
{
	struct rect view = picture->view;
	bool stays = can_stay_in_front(presenter, view);
	int index = stays ? presenter->front : !presenter->front;
	struct sheet *sheet = &presenter->sheets[index];
	struct job job = { picture, &output->buffers[index], .scratch = scratch };

	if (!stays) {
		place_sheet(sheet, job.buffer->size, view, presenter->shown, view);
		find_missing(sheet, picture, &presenter->missing);
	}

	uint64_t written =
		write_region(job, sheet, stays ? &presenter->changes : &presenter->missing);

	kept_reset(&sheet->kept, view);
	if (stays && rect_overlaps(view, presenter->shown)) {
		job.buffer = &output->buffers[!index];
		written += prepare_other(presenter, job);
	}

	*flip = (struct flip){ index,
			       { view.x0 - sheet->place.x0, view.y0 - sheet->place.y0 },
			       NULL };
	if (rect_equals(view, presenter->shown)) {
		region_move(&presenter->changes, -sheet->place.x0, -sheet->place.y0);
		flip->damage = &presenter->changes;
	}
	presenter->front = index;
	presenter->shown = view;
	return written;
}
