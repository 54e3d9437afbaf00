/* The presenter and the ring, with buffers in RAM, against a picture worked out pixel by pixel. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "render/present.h"

#define WIDTH 72
#define HEIGHT 50
#define SCREEN ((struct size){ WIDTH, HEIGHT })
#define PANNING ((struct size){ WIDTH + 96, HEIGHT + 64 })
#define OVERLAY_SIDE 16
#define WORLD_SIDE 256
#define FRAMES 600

struct rig {
	unsigned seed;
	struct rect view;
	/* How often each pixel has changed. The world repeats these, but not its colours. */
	uint8_t edits[WORLD_SIDE][WORLD_SIDE];
	struct region damage;
	uint32_t overlay_pixels[OVERLAY_SIDE * OVERLAY_SIDE + IMAGE_SLACK];

	struct ring ring;
	struct overlays overlays;
	struct output output;
	struct presenter presenter;
	struct paint_context paint;

	bool has_flipped;
	struct flip flip;
	uint32_t shown[HEIGHT][WIDTH];
};

static int32_t between(struct rig *rig, int32_t low, int32_t high)
{
	return low + rand_r(&rig->seed) % (high - low + 1);
}

/* An opaque colour that RGB565 holds exactly, so that both formats have the same model. */
static uint32_t color_from(uint32_t number)
{
	uint32_t hash = number * 0x9e3779b1,
		 bits = (hash ^ hash >> 15) * 0x85ebca6b >> 8 & 0xf8fcf8;

	return 0xff000000 | bits | (bits >> 5 & 0x070007) | (bits >> 6 & 0x000300);
}

static uint32_t world_pixel(const struct rig *rig, int32_t x, int32_t y)
{
	uint32_t edits = rig->edits[(uint32_t)y % WORLD_SIDE][(uint32_t)x % WORLD_SIDE];

	return color_from((uint32_t)x + 4099 * (uint32_t)y + (edits << 24));
}

/* The overlay's pixels are opaque or clear. */
static uint32_t model_pixel(const struct rig *rig, int32_t x, int32_t y)
{
	const struct canvas *overlay = &rig->overlays.all[OVERLAY_POINTER].on_display;

	if (rect_holds(overlay->rect, x, y) && *canvas_at(overlay, x, y))
		return *canvas_at(overlay, x, y);
	return world_pixel(rig, rig->view.x0 + x, rig->view.y0 + y);
}

static struct rig *rig_create(int format, struct size buffer)
{
	struct rig *rig = calloc(1, sizeof(*rig));

	assert_non_null(rig);
	rig->seed = (unsigned)(format + buffer.width);
	rig->view = rect_at(-40, -30, SCREEN);
	rig->ring.kernels = rig->paint.band.kernels = kernels_best();
	rig->output.size = SCREEN;
	assert_true(surface_alloc(&rig->ring.surface, &pixel_formats[format], SCREEN));
	for (int i = 0; i < OUTPUT_BUFFERS; i++)
		assert_true(surface_alloc(&rig->output.buffers[i], &pixel_formats[format], buffer));
	return rig;
}

static void rig_destroy(struct rig *rig)
{
	for (int i = 0; i < OUTPUT_BUFFERS; i++)
		surface_free(&rig->output.buffers[i]);
	surface_free(&rig->ring.surface);
	free(rig);
}

static void paint_ring(struct rig *rig, struct rect rect)
{
	struct canvas band = band_for(&rig->paint.band, rect);

	for (int32_t y = rect.y0; y < rect.y1; y++) {
		for (int32_t x = rect.x0; x < rect.x1; x++)
			*canvas_at(&band, x, y) = world_pixel(rig, x, y);
	}
	ring_store(&rig->ring, &band);
}

static void read_window(const struct rig *rig, uint32_t window[HEIGHT][WIDTH])
{
	const struct surface *buffer = &rig->output.buffers[rig->flip.buffer];
	struct offset source = rig->flip.source;

	assert_true(
		rect_contains(rect_at(0, 0, buffer->size), rect_at(source.x, source.y, SCREEN)));
	for (int32_t y = 0; y < HEIGHT; y++)
		buffer->format->unpack(window[y], surface_at(buffer, source.x, source.y + y),
				       WIDTH);
}

static bool region_holds(const struct region *region, int32_t x, int32_t y)
{
	for (int i = 0; i < region->count; i++) {
		if (rect_holds(region->rects[i], x, y))
			return true;
	}
	return false;
}

/* What one frame did. Each test judges the counts that it is about. */
struct frame {
	bool flipped, has_damage;
	uint64_t reported; /* the pixels that the presenter says it wrote */
	int wrong;	   /* pixels on display that are not the model's */
	int torn;	   /* 1 if the pixels on display changed before the flip */
	int undeclared;	   /* pixels that the flip changed outside its damage */
};

static struct frame show_frame(struct rig *rig)
{
	struct picture picture = { .view = rig->view,
				   .ring = &rig->ring,
				   .overlays = &rig->overlays,
				   .paint = &rig->paint };
	uint32_t window[HEIGHT][WIDTH];
	struct frame frame = { 0 };
	struct flip flip = rig->flip;

	paint_ring(rig, rig->view);
	region_tidy(&rig->damage);
	frame.flipped = presenter_compare(&rig->presenter, &picture, &rig->damage);
	if (frame.flipped)
		frame.reported = presenter_write(&rig->presenter, &picture, &rig->output, &flip);
	region_clear(&rig->damage);

	read_window(rig, window);
	frame.torn = rig->has_flipped && memcmp(window, rig->shown, sizeof(window)) != 0;

	rig->flip = flip;
	rig->has_flipped = true;
	frame.has_damage = frame.flipped && flip.damage;
	read_window(rig, window);
	for (int32_t y = 0; y < HEIGHT; y++) {
		for (int32_t x = 0; x < WIDTH; x++) {
			frame.wrong += window[y][x] != model_pixel(rig, x, y);
			frame.undeclared +=
				frame.has_damage && window[y][x] != rig->shown[y][x] &&
				!region_holds(flip.damage, flip.source.x + x, flip.source.y + y);
		}
	}
	memcpy(rig->shown, window, sizeof(window));
	return frame;
}

/* What changes outside the view is not reported, as the presenter must assume that it has. */
static void edit_world(struct rig *rig, struct rect rect)
{
	for (int32_t y = rect.y0; y < rect.y1; y++) {
		for (int32_t x = rect.x0; x < rect.x1; x++)
			rig->edits[(uint32_t)y % WORLD_SIDE][(uint32_t)x % WORLD_SIDE]++;
	}
	region_add(&rig->damage, rect_intersection(rect, rig->view));
}

static struct rect random_rect(struct rig *rig, struct rect near, int32_t largest)
{
	struct size size = { between(rig, 1, largest), between(rig, 1, largest) };

	return rect_at(between(rig, near.x0 - largest, near.x1),
		       between(rig, near.y0 - largest, near.y1), size);
}

/* Moves, redraws or hides it. */
static void change_overlay(struct rig *rig)
{
	struct overlay *overlay = &rig->overlays.all[OVERLAY_POINTER];
	struct rect rect = overlay->on_display.rect;
	int32_t change = between(rig, 0, 4);

	if (change == 0) {
		rect = (struct rect){ 0 };
	} else if (change < 3 && !rect_is_empty(rect)) {
		rect = rect_moved(rect, between(rig, -3, 3), between(rig, -3, 3));
	} else {
		if (rect_is_empty(rect))
			rect = random_rect(rig, rect_at(0, 0, SCREEN), OVERLAY_SIDE);
		for (size_t i = 0; i < LENGTH(rig->overlay_pixels); i++)
			rig->overlay_pixels[i] =
				between(rig, 0, 2) ? color_from((uint32_t)rand_r(&rig->seed)) : 0;
		overlay->version++;
	}
	overlay->on_display =
		(struct canvas){ rect, rig->overlay_pixels, OVERLAY_SIDE, rig->ring.kernels };
}

/*
 * Spells of rest and of steady motion, some of them quiet, since only those reach a margin's end.
 */
static void play(struct rig *rig, struct frame *sum)
{
	struct offset speed = { 0, 0 };
	bool busy = false;

	for (int i = 0; i < FRAMES; i++) {
		if (between(rig, 0, 14) == 0) {
			int32_t fastest = between(rig, 0, 3) * between(rig, 1, 6);

			speed.x = between(rig, -fastest, fastest);
			speed.y = between(rig, -fastest, fastest);
			busy = between(rig, 0, 1);
		}
		rig->view = rect_moved(rig->view, speed.x, speed.y);
		if (between(rig, 0, 39) == 0)
			rig->view = rect_moved(rig->view, between(rig, -120, 120),
					       between(rig, -90, 90));
		if (between(rig, 0, busy ? 1 : 20) == 0) {
			int32_t count = between(rig, 0, 5) ? 2 : 3 * REGION_FEW;

			for (int32_t edit = 0; edit < count; edit++)
				edit_world(rig, random_rect(rig, rig->view, count > 2 ? 4 : 40));
		}
		if (between(rig, 0, busy ? 2 : 20) == 0)
			change_overlay(rig);

		struct frame frame = show_frame(rig);

		sum->has_damage |= frame.has_damage;
		sum->wrong += frame.wrong;
		sum->torn += frame.torn;
		sum->undeclared += frame.undeclared;
	}
}

/* In each format: copying, panning, and panning along one axis only. */
static struct frame play_everywhere(void)
{
	const struct size buffers[] = { SCREEN, PANNING, { WIDTH, PANNING.height } };
	struct frame sum = { 0 };

	for (int format = 0; format < PIXEL_FORMAT_COUNT; format++) {
		for (size_t i = 0; i < LENGTH(buffers); i++) {
			struct rig *rig = rig_create(format, buffers[i]);

			play(rig, &sum);
			rig_destroy(rig);
		}
	}
	return sum;
}

static void the_display_always_shows_the_picture(void **state)
{
	assert_int_equal(play_everywhere().wrong, 0);
}

static void no_pixel_changes_while_it_is_on_display(void **state)
{
	assert_int_equal(play_everywhere().torn, 0);
}

static void the_damage_of_a_flip_covers_all_that_changed(void **state)
{
	struct frame sum = play_everywhere();

	assert_true(sum.has_damage);
	assert_int_equal(sum.undeclared, 0);
}

static void an_unchanged_picture_needs_no_flip(void **state)
{
	struct rig *rig = rig_create(PIXEL_XRGB8888, SCREEN);

	assert_true(show_frame(rig).flipped);
	assert_false(show_frame(rig).flipped);
	region_add(&rig->damage, rect_moved(rig->view, WIDTH, 0));
	assert_false(show_frame(rig).flipped);
	rig_destroy(rig);
}

/* No colour of the model has this byte as its alpha. */
#define UNWRITTEN 0x55

static void mark_unwritten(const struct rig *rig)
{
	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		const struct surface *buffer = &rig->output.buffers[i];

		memset(buffer->pixels, UNWRITTEN, buffer->pitch * (size_t)buffer->size.height);
	}
}

static int count_written(const struct rig *rig)
{
	int count = 0;

	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		const struct surface *buffer = &rig->output.buffers[i];

		for (int32_t y = 0; y < buffer->size.height; y++) {
			for (int32_t x = 0; x < buffer->size.width; x++)
				count += surface_at(buffer, x, y)[3] != UNWRITTEN;
		}
	}
	return count;
}

static void a_small_scroll_in_pan_writes_only_the_strips(void **state)
{
	for (int32_t dy = -4; dy <= 4; dy += 2) {
		for (int32_t dx = -3; dx <= 3; dx += 3) {
			struct rig *rig = rig_create(PIXEL_XRGB8888, PANNING);
			int strips = WIDTH * HEIGHT - (WIDTH - abs(dx)) * (HEIGHT - abs(dy));

			show_frame(rig);
			mark_unwritten(rig);
			rig->view = rect_moved(rig->view, dx, dy);
			assert_int_equal(show_frame(rig).reported, strips);
			assert_int_equal(count_written(rig), strips);
			rig_destroy(rig);
		}
	}
}

static void a_steady_scroll_in_pan_never_copies_the_screen_in_one_frame(void **state)
{
	struct rig *rig = rig_create(PIXEL_XRGB8888, PANNING);

	show_frame(rig);
	for (int i = 0; i < 200; i++) {
		rig->view = rect_moved(rig->view, 2, -1);

		struct frame frame = show_frame(rig);

		assert_in_range(frame.reported, 1, WIDTH * HEIGHT / 2);
		assert_int_equal(frame.wrong, 0);
	}
	rig_destroy(rig);
}

static void the_ring_keeps_what_a_scroll_leaves_in_view(void **state)
{
	for (int format = 0; format < PIXEL_FORMAT_COUNT; format++) {
		struct rig *rig = rig_create(format, SCREEN);

		paint_ring(rig, rig->view);
		for (int round = 0; round < 100; round++) {
			struct rect before = rig->view, strips[4];
			struct rect view =
				rect_moved(before, between(rig, -30, 30), between(rig, -30, 30));
			int count = rect_subtract(view, before, strips);
			struct canvas loaded = band_for(&rig->paint.band, view);

			rig->view = view;
			for (int i = 0; i < count; i++)
				paint_ring(rig, strips[i]);
			canvas_fill(&loaded, view, 0);
			ring_load(&rig->ring, &loaded);
			ring_copy(&rig->ring, view, &rig->output.buffers[0],
				  (struct offset){ view.x0, view.y0 });
			read_window(rig, rig->shown);
			for (int32_t y = 0; y < HEIGHT; y++) {
				for (int32_t x = 0; x < WIDTH; x++) {
					assert_int_equal(rig->shown[y][x], model_pixel(rig, x, y));
					assert_int_equal(
						*canvas_at(&loaded, view.x0 + x, view.y0 + y),
						model_pixel(rig, x, y));
				}
			}
		}
		rig_destroy(rig);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_display_always_shows_the_picture),
		cmocka_unit_test(no_pixel_changes_while_it_is_on_display),
		cmocka_unit_test(the_damage_of_a_flip_covers_all_that_changed),
		cmocka_unit_test(an_unchanged_picture_needs_no_flip),
		cmocka_unit_test(a_small_scroll_in_pan_writes_only_the_strips),
		cmocka_unit_test(a_steady_scroll_in_pan_never_copies_the_screen_in_one_frame),
		cmocka_unit_test(the_ring_keeps_what_a_scroll_leaves_in_view),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
