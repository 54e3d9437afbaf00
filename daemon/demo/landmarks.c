/* Draws the town's landmarks, such as the clock tower, the lighthouse and the bridge. */
#include <math.h>

#include "demo/catalog.h"
#include "demo/palette.h"

static void draw_clock(struct solids *solids, struct wall wall, float up)
{
	solids_dial(solids, IRON, wall, 0, up, 0.27F);
	solids_dial(solids, WHITE, wall, 0, up, 0.23F);
	solids_patch(solids, IRON, wall, 0, up, 0.035F, 0.19F);
	solids_patch(solids, IRON, wall, 0.055F, up - 0.02F, 0.14F, 0.04F);
}

static void draw_clock_tower(struct solids *solids, uint32_t color, struct vec base)
{
	struct cuboid shaft = { base, 0.8F, 0.8F, 2.7F };
	struct cuboid cornice = { vec_moved(base, 0, 0, 2.7F), 0.92F, 0.92F, 0.07F };
	struct cuboid belfry = { vec_moved(base, 0, 0, 2.77F), 0.62F, 0.62F, 0.46F };
	struct vec tip = vec_moved(base, 0, 0, 4.05F);

	draw_walls(solids, color, shaft);
	solids_arch(solids, WHITE, box_south(shaft), 0, 0, 0.54F, 0.72F);
	solids_arch(solids, TIMBER, box_south(shaft), 0, 0, 0.42F, 0.65F);
	draw_window(solids, box_south(shaft), 0, 0.95F);
	draw_window(solids, box_south(shaft), 0, 1.42F);
	solids_patch(solids, BRICK, box_south(shaft), 0, 1.85F, 0.8F, 0.06F);
	solids_patch(solids, BRICK, box_east(shaft), 0, 1.85F, 0.8F, 0.06F);
	draw_clock(solids, box_south(shaft), 2.28F);
	draw_clock(solids, box_east(shaft), 2.28F);
	solids_box(solids, BRICK, cornice);
	solids_box(solids, color, belfry);
	solids_arch(solids, IRON, box_south(belfry), 0, 0.04F, 0.26F, 0.32F);
	solids_arch(solids, IRON, box_east(belfry), 0, 0.04F, 0.26F, 0.32F);
	draw_roof(solids, (struct roof){ ROOF_HIPPED, 0.82F, SLATE }, belfry, color);
	solids_ball(solids, GOLD, tip, 0.06F);
}

static void draw_hall_windows(struct solids *solids, struct wall wall, int bays)
{
	solids_patch(solids, WHITE, wall, 0, 0.62F, wall.length, 0.05F);
	for (int bay = 0; bay < bays; bay++) {
		float along = (((float)bay + 0.5F) / (float)bays - 0.5F) * wall.length;

		solids_arch(solids, CREAM, wall, along, 0.07F, 0.3F, 0.48F);
		solids_arch(solids, IRON, wall, along, 0.07F, 0.21F, 0.43F);
		draw_window(solids, wall, along, 0.8F);
	}
}

void draw_town_hall(struct solids *solids, uint32_t color)
{
	struct cuboid hall = { { 0, 0, 0 }, 4.2F, 1.5F, 1.25F };

	draw_walls(solids, color, hall);
	draw_hall_windows(solids, box_south(hall), 10);
	draw_hall_windows(solids, box_east(hall), 4);
	draw_roof(solids, (struct roof){ ROOF_HIPPED, 0.65F, COPPER }, hall, color);
	draw_clock_tower(solids, CREAM, VEC(0, 0.9F, 0));
}

void draw_lighthouse(struct solids *solids, uint32_t color)
{
	struct drum band = { { 0, 0, 0.12F }, 0.38F, 0.35F, 0.4F };

	solids_drum(solids, STONE, (struct drum){ { 0, 0, 0 }, 0.48F, 0.46F, 0.12F });
	for (int i = 0; i < 5; i++) {
		solids_drum(solids, i % 2 ? color : WHITE, band);
		band.base.z += band.height;
		band.radius = band.top_radius;
		band.top_radius -= 0.03F;
	}
	solids_arch(solids, IRON, (struct wall){ { 0, 0.38F, 0.12F }, { 1, 0, 0 }, 0 }, 0, 0, 0.16F,
		    0.3F);
	solids_drum(solids, IRON, (struct drum){ band.base, 0.3F, 0.33F, 0.06F });
	solids_drum(solids, GOLD,
		    (struct drum){ vec_moved(band.base, 0, 0, 0.06F), 0.17F, 0.17F, 0.32F });
	solids_drum(solids, color,
		    (struct drum){ vec_moved(band.base, 0, 0, 0.38F), 0.23F, 0, 0.26F });
}

/* The place that far along a sail's spar and that far to its side. */
static struct vec on_sail(struct vec hub, float angle, float out, float aside)
{
	return vec_moved(hub, out * cosf(angle) - aside * sinf(angle), 0,
			 out * sinf(angle) + aside * cosf(angle));
}

void draw_windmill(struct solids *solids, uint32_t color)
{
	struct vec hub = { 0, 0.5F, 1.45F };

	solids_drum(solids, CREAM, (struct drum){ { 0, 0, 0 }, 0.55F, 0.36F, 1.35F });
	solids_arch(solids, TIMBER, (struct wall){ { 0, 0.52F, 0 }, { 1, 0, 0 }, 0 }, 0, 0, 0.22F,
		    0.38F);
	solids_drum(solids, color, (struct drum){ { 0, 0, 1.35F }, 0.44F, 0, 0.55F });
	for (int i = 0; i < 4; i++) {
		float angle = 0.6F + (float)(M_PI_2 * i);

		solids_face(solids, WHITE, on_sail(hub, angle, 0.25F, 0),
			    on_sail(hub, angle, 1.1F, 0), on_sail(hub, angle, 1.1F, 0.28F),
			    on_sail(hub, angle, 0.25F, 0.22F));
		for (int rib = 0; rib < 5; rib++) {
			float out = 0.25F + (float)rib * 0.21F;

			solids_rod(solids, PLANK, on_sail(hub, angle, out, 0),
				   on_sail(hub, angle, out, 0.26F), 1);
		}
		solids_rod(solids, TIMBER, hub, on_sail(hub, angle, 1.15F, 0), 2);
	}
	solids_ball(solids, IRON, hub, 0.06F);
}

void draw_fountain(struct solids *solids, uint32_t color)
{
	solids_drum(solids, color, (struct drum){ { 0, 0, 0 }, 0.92F, 0.92F, 0.16F });
	solids_disc(solids, color_lit(SHALLOWS, -0.2F), VEC(0, 0, 0.16F), 0.8F);
	solids_disc(solids, SHALLOWS, VEC(0, 0, 0.12F), 0.75F);
	solids_disc(solids, LAGOON, VEC(0, 0, 0.12F), 0.54F);
	solids_disc(solids, FOAM, VEC(0, 0, 0.12F), 0.42F);
	solids_disc(solids, LAGOON, VEC(0, 0, 0.12F), 0.34F);
	solids_drum(solids, color, (struct drum){ { 0, 0, 0.12F }, 0.15F, 0.08F, 0.36F });
	solids_drum(solids, color, (struct drum){ { 0, 0, 0.48F }, 0.1F, 0.36F, 0.12F });
	solids_disc(solids, LAGOON, VEC(0, 0, 0.6F), 0.3F);
	for (int jet = 0; jet < 7; jet++) {
		float angle = (float)jet * 0.9F;
		struct vec from = { 0, 0, 0.6F };

		for (int step = 1; step <= 6; step++) {
			float time = (float)step / 6, out = time * 0.42F;
			struct vec to = { out * cosf(angle), out * sinf(angle),
					  0.6F + time * (2.4F - 2.8F * time) };

			solids_rod(solids, FOAM, from, to, 1.1F);
			from = to;
		}
	}
}

#define BRIDGE_STEPS 8

/* The deck's edge or centre line at that step from the west, raised by `up`. */
static struct vec on_deck(int step, float y, float up)
{
	float x = (float)step * 4 / BRIDGE_STEPS - 2;

	return VEC(x, y, 0.3F * (1 - x * x / 4) + up);
}

static void draw_deck_strip(struct solids *solids, uint32_t color, float north, float south,
			    float up)
{
	for (int i = 0; i < BRIDGE_STEPS; i++)
		solids_face(solids, color, on_deck(i, north, up), on_deck(i + 1, north, up),
			    on_deck(i + 1, south, up), on_deck(i, south, up));
}

static void draw_parapet(struct solids *solids, uint32_t color, float y)
{
	for (int i = 0; i < BRIDGE_STEPS; i++) {
		struct vec west = on_deck(i, y, 0.13F), east = on_deck(i + 1, y, 0.13F);

		solids_face(solids, color_lit(color, -0.12F), VEC(west.x, y, 0), VEC(east.x, y, 0),
			    east, west);
	}
	draw_deck_strip(solids, WHITE, y - 0.1F, y, 0.13F);
}

void draw_bridge(struct solids *solids, uint32_t color)
{
	struct wall side = { { 0, 0.5F, 0 }, { 1, 0, 0 }, 4 };

	draw_parapet(solids, color, -0.4F);
	draw_deck_strip(solids, PAVING, -0.4F, 0.4F, 0);
	draw_deck_strip(solids, color_lit(TARMAC, -0.06F), -0.33F, 0.33F, 0);
	draw_parapet(solids, color, 0.5F);
	for (int i = -1; i <= 1; i++)
		solids_arch(solids, color_lit(SHALLOWS, -0.5F), side, (float)i * 0.9F, 0, 0.7F,
			    i ? 0.23F : 0.3F);
}
