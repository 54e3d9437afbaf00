#include "render/present.h"

#include "render/band.h"
#include "render/ring.h"

struct job {
	const struct picture *picture;
	const struct surface *buffer;
	struct offset origin;
	uint32_t *band;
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
	struct bands bands = bands_start(rect, job->band);
	struct canvas band;

	while (bands_next(&bands, &band)) {
		ring_load(picture->ring, &band);
		for (int i = 0; i < OVERLAY_COUNT; i++)
			canvas_draw_canvas(&band, &picture->overlays->all[i].picture,
					   picture->view.x0, picture->view.y0);
		for (int32_t y = band.rect.y0; y < band.rect.y1; y++)
			job->buffer->format->pack(
				surface_at(job->buffer, band.rect.x0 - job->origin.x,
					   y - job->origin.y),
				canvas_at(&band, band.rect.x0, y), rect_width(band.rect));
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

void presenter_spoil(struct presenter *presenter, struct rect view, const struct region *damage)
{
	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		kept_clip(&presenter->sheets[i].kept, view);
		kept_spoil_region(&presenter->sheets[i].kept, damage);
	}
}

bool presenter_is_current(struct presenter *presenter, const struct picture *picture)
{
	find_missing(&presenter->sheets[presenter->latest], picture, &presenter->missing);
	return presenter->missing.count == 0;
}

uint64_t presenter_write(struct presenter *presenter, const struct picture *picture,
			 const struct output *output, uint32_t *band, struct flip *flip)
{
	struct rect view = picture->view;
	int index = !presenter->latest;
	struct sheet *sheet = &presenter->sheets[index];

	if (sheet->origin.x != view.x0 || sheet->origin.y != view.y0) {
		sheet->origin = (struct offset){ view.x0, view.y0 };
		kept_reset(&sheet->kept, (struct rect){ 0 });
	}
	find_missing(sheet, picture, &presenter->missing);

	struct job job = { picture, &output->buffers[index], sheet->origin, band };

	for (int i = 0; i < presenter->missing.count; i++)
		write_rect(&job, presenter->missing.rects[i], 0);
	kept_reset(&sheet->kept, view);
	presenter->latest = index;
	*flip = (struct flip){ .buffer = index };
	return region_area(&presenter->missing);
}
