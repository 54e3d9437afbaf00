/* Trees and bushes, each on one cell, with leaves of that colour. */
#include <math.h>

#include "demo/catalog.h"
#include "demo/palette.h"

#define GOLDEN_ANGLE 2.39996F

struct crown {
	float up; /* to its middle */
	float radius, half_height;
	int tufts;
};

/* Tufts wind evenly up an ellipsoid, the higher over the lower, and brighter toward the sun. */
static void draw_crown(struct solids *solids, uint32_t color, struct crown crown)
{
	struct vec eye = solids->view->eye;

	solids_ball(solids, color_lit(color, -0.25F), VEC(0, 0, crown.up), crown.radius);
	for (int i = 0; i < crown.tufts; i++) {
		float z = ((float)i + 0.5F) / (float)crown.tufts * 1.7F - 0.7F;
		float ring = sqrtf(1 - z * z), angle = (float)i * GOLDEN_ANGLE;
		float x = ring * cosf(angle), y = ring * sinf(angle);
		float size = 0.38F + 0.14F * scatter(i, crown.tufts, (int)color);

		if (x * eye.x + y * eye.y + z * eye.z < -0.1F)
			continue;
		solids_ball(
			solids,
			color_lit(color, 0.2F * z - 0.17F * x + 0.05F * y + 0.9F * (0.42F - size)),
			VEC(x * crown.radius * 0.72F, y * crown.radius * 0.72F,
			    crown.up + z * crown.half_height),
			crown.radius * size);
	}
}

static void draw_trunk(struct solids *solids, float height)
{
	solids_drum(solids, TIMBER, (struct drum){ { 0, 0, 0 }, 0.07F, 0.045F, height });
}

void draw_broadleaf(struct solids *solids, uint32_t color)
{
	draw_trunk(solids, 0.6F);
	draw_crown(solids, color, (struct crown){ 0.8F, 0.46F, 0.3F, 36 });
}

void draw_fruit_tree(struct solids *solids, uint32_t color)
{
	draw_trunk(solids, 0.4F);
	draw_crown(solids, color, (struct crown){ 0.58F, 0.3F, 0.22F, 28 });
	for (int i = 1; i <= 8; i++) {
		float out = 0.1F * sqrtf((float)i), angle = (float)i * GOLDEN_ANGLE;

		solids_ball(solids, RED, VEC(out * cosf(angle), out * sinf(angle), 0.62F), 0.035F);
	}
}

void draw_pine(struct solids *solids, uint32_t color)
{
	draw_trunk(solids, 0.3F);
	for (int i = 0; i < 4; i++) {
		float tier = (float)i;

		solids_drum(solids, color_lit(color, 0.05F * tier - 0.05F),
			    (struct drum){ { 0, 0, 0.25F + 0.27F * tier },
					   0.42F - 0.08F * tier,
					   0,
					   0.62F - 0.04F * tier });
	}
}

void draw_poplar(struct solids *solids, uint32_t color)
{
	draw_trunk(solids, 0.5F);
	draw_crown(solids, color, (struct crown){ 0.75F, 0.22F, 0.62F, 70 });
}

void draw_bush(struct solids *solids, uint32_t color)
{
	draw_crown(solids, color, (struct crown){ 0.14F, 0.21F, 0.12F, 16 });
}
