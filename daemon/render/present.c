#include "render/present.h"

struct job {
	const struct picture *picture;
	const struct surface *buffer;
	struct offset origin;
	struct band_store *scratch;
};

static struct rect overlay_rect(const struct picture *picture, int index)
{
	return rect_moved(picture->overlays->all[index].picture.rect, picture->view.x0,
			  picture->view.y0);
}

/* Buffers are never read, so blending happens over the ring's pixels, in the band. */
static void compose(const struct job *job, struct rect rect)
{
	const struct picture *picture = job->picture;
	struct bands bands = bands_start(rect, job->scratch);
	struct canvas band;

	while (bands_next(&bands, &band)) {
		ring_load(picture->ring, &band);
		for (int i = 0; i < OVERLAY_COUNT; i++)
			canvas_draw_canvas(&band, &picture->overlays->all[i].picture,
					   picture->view.x0, picture->view.y0);
		canvas_convert(&band, band.rect, job->buffer,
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
		ring_copy(job->picture->ring, rect, job->buffer, job->origin);
		return;
	}

	struct rect covered = overlay_rect(job->picture, first), rest[4];
	int count = rect_subtract(rect, covered, rest);

	compose(job, rect_intersection(rect, covered));
	for (int i = 0; i < count; i++)
		write_rect(job, rest[i], first + 1);
}

/* Where an overlay has moved or changed, the sheet lacks both its old place and its new one. */
static void find_missing(struct sheet *sheet, const struct picture *picture, struct region *missing)
{
	for (int i = 0; i < OVERLAY_COUNT; i++) {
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

static void place_sheet(struct sheet *sheet, struct size size, struct rect view, struct rect before)
{
	if (rect_contains(sheet->place, view) && rect_overlaps(sheet->kept.area, view))
		return;
	if (!rect_overlaps(before, view))
		before = view; /* after a jump, any way is as likely */
	sheet->place = rect_at(
		view.x0 - margin_before(size.width - rect_width(view), view.x0, before.x0),
		view.y0 - margin_before(size.height - rect_height(view), view.y0, before.y0), size);
	kept_reset(&sheet->kept, (struct rect){ 0 });
}

uint64_t presenter_write(struct presenter *presenter, const struct picture *picture,
			 const struct output *output, struct band_store *scratch, struct flip *flip)
{
	struct rect view = picture->view;
	bool stays = can_stay_in_front(presenter, view);
	int index = stays ? presenter->front : !presenter->front;
	struct sheet *sheet = &presenter->sheets[index];
	struct region *missing = stays ? &presenter->changes : &presenter->missing;

	if (!stays) {
		place_sheet(sheet, output->buffers[index].size, view, presenter->shown);
		find_missing(sheet, picture, missing);
	}

	struct offset origin = { sheet->place.x0, sheet->place.y0 };
	struct job job = { picture, &output->buffers[index], origin, scratch };

	for (int i = 0; i < missing->count; i++)
		write_rect(&job, missing->rects[i], 0);
	kept_reset(&sheet->kept, view);

	*flip = (struct flip){ index, { view.x0 - origin.x, view.y0 - origin.y }, NULL };
	if (rect_equals(view, presenter->shown)) {
		region_move(&presenter->changes, -origin.x, -origin.y);
		flip->damage = &presenter->changes;
	}
	presenter->front = index;
	presenter->shown = view;
	return region_area(missing);
}
