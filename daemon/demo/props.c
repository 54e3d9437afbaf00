/* Draws the small props of the streets, the farms and the harbour. Each takes one cell. */
#include "demo/catalog.h"
#include "demo/palette.h"

static void draw_post(struct solids *solids, uint32_t color, struct vec foot, float height,
		      float width)
{
	solids_rod(solids, color, foot, vec_moved(foot, 0, 0, height), width);
}

void draw_stall(struct solids *solids, uint32_t color)
{
	static const uint32_t produce[] = { RED, GOLD, LIME, AMBER };

	draw_post(solids, TIMBER, VEC(0.36F, -0.3F, 0), 0.76F, 1.5F);
	solids_box(solids, PLANK, (struct cuboid){ { 0, 0.1F, 0 }, 0.72F, 0.46F, 0.2F });
	for (size_t i = 0; i < LENGTH(produce); i++)
		solids_ball(solids, produce[i], VEC((float)i * 0.16F - 0.24F, 0.24F, 0.24F), 0.07F);
	draw_post(solids, TIMBER, VEC(-0.36F, 0.3F, 0), 0.52F, 1.5F);
	draw_post(solids, TIMBER, VEC(0.36F, 0.3F, 0), 0.52F, 1.5F);
	draw_awning(solids, color, (struct wall){ { 0, -0.32F, 0 }, { 1, 0, 0 }, 0.8F }, 0.8F,
		    0.58F);
}

void draw_parasol(struct solids *solids, uint32_t color)
{
	solids_drum(solids, WHITE, (struct drum){ { 0, 0, 0.16F }, 0.17F, 0.17F, 0.03F });
	draw_post(solids, TIMBER, VEC(0, 0, 0), 0.6F, 1.4F);
	solids_drum(solids, color, (struct drum){ { 0, 0, 0.55F }, 0.34F, 0.14F, 0.11F });
	solids_drum(solids, WHITE, (struct drum){ { 0, 0, 0.66F }, 0.14F, 0, 0.07F });
}

void draw_lamp(struct solids *solids, uint32_t color)
{
	solids_drum(solids, color, (struct drum){ { 0, 0, 0 }, 0.06F, 0.03F, 0.1F });
	draw_post(solids, color, VEC(0, 0, 0), 0.7F, 1.6F);
	solids_ball(solids, GOLD, VEC(0, 0, 0.72F), 0.07F);
	solids_drum(solids, color, (struct drum){ { 0, 0, 0.78F }, 0.08F, 0, 0.08F });
}

void draw_bench(struct solids *solids, uint32_t color)
{
	draw_post(solids, IRON, VEC(-0.22F, 0.07F, 0), 0.12F, 1.5F);
	draw_post(solids, IRON, VEC(0.22F, 0.07F, 0), 0.12F, 1.5F);
	solids_box(solids, color, (struct cuboid){ { 0, -0.09F, 0.14F }, 0.56F, 0.03F, 0.14F });
	solids_box(solids, color, (struct cuboid){ { 0, 0, 0.1F }, 0.56F, 0.17F, 0.03F });
}

void draw_haystack(struct solids *solids, uint32_t color)
{
	solids_drum(solids, color, (struct drum){ { 0, 0, 0 }, 0.26F, 0.24F, 0.2F });
	solids_drum(solids, color, (struct drum){ { 0, 0, 0.2F }, 0.27F, 0, 0.32F });
}

void draw_boat(struct solids *solids, uint32_t color)
{
	struct vec bow = { 0.65F, 0, 0.17F }, head = { 0.08F, 0, 1.25F };
	struct vec port = { 0.2F, -0.2F, 0.14F }, starboard = { 0.2F, 0.2F, 0.14F };
	struct vec port_aft = { -0.5F, -0.15F, 0.14F }, starboard_aft = { -0.5F, 0.15F, 0.14F };

	solids_face(solids, color, starboard_aft, starboard, VEC(0.18F, 0.17F, 0),
		    VEC(-0.46F, 0.13F, 0));
	solids_face(solids, color, starboard, bow, VEC(0.52F, 0, 0), VEC(0.18F, 0.17F, 0));
	solids_face(solids, PLANK, port_aft, port, starboard, starboard_aft);
	solids_face(solids, PLANK, port, bow, bow, starboard);
	solids_rod(solids, WHITE, starboard_aft, starboard, 1.4F);
	solids_rod(solids, WHITE, starboard, bow, 1.4F);
	solids_face(solids, WHITE, VEC(-0.5F, 0, 0.3F), VEC(0.06F, 0, 0.3F), head, head);
	solids_face(solids, color, VEC(0.13F, 0, 0.28F), VEC(0.6F, 0, 0.24F), head, head);
	solids_rod(solids, TIMBER, VEC(0.08F, 0, 0.14F), head, 1.4F);
}

void draw_pier(struct solids *solids, uint32_t color)
{
	for (int i = 0; i < 5; i++)
		solids_box(solids, color_lit(color, -0.14F * scatter(i, 0, 0)),
			   (struct cuboid){
				   { (float)i * 0.2F - 0.4F, 0, 0.04F }, 0.19F, 0.7F, 0.05F });
	draw_post(solids, TIMBER, VEC(0, -0.35F, 0.09F), 0.14F, 3);
	draw_post(solids, TIMBER, VEC(0, 0.37F, -0.06F), 0.29F, 3);
}

/* A point on a person who faces the viewer, by its distance to the right on the screen and up. */
static struct vec facing(const struct solids *solids, float right, float up)
{
	struct vec foot =
		unproject(solids->view, (struct point){ right * solids->view->ball_width, 0 });

	return vec_moved(foot, 0, 0, up);
}

void draw_hero(struct solids *solids, uint32_t color)
{
	static const float sides[] = { -1, 1 };

	for (size_t i = 0; i < LENGTH(sides); i++) {
		draw_post(solids, IRON, facing(solids, sides[i] * 0.06F, 0), 0.28F, 4);
		solids_rod(solids, color_lit(color, -0.2F), facing(solids, sides[i] * 0.1F, 0.56F),
			   facing(solids, sides[i] * 0.2F, 0.33F), 3.5F);
		solids_ball(solids, SKIN, facing(solids, sides[i] * 0.21F, 0.3F), 0.045F);
	}
	solids_drum(solids, color, (struct drum){ { 0, 0, 0.26F }, 0.15F, 0.11F, 0.3F });
	solids_ball(solids, SKIN, VEC(0, 0, 0.7F), 0.135F);
	for (size_t i = 0; i < LENGTH(sides); i++)
		solids_ball(solids, IRON, facing(solids, sides[i] * 0.05F, 0.67F), 0.022F);
	solids_drum(solids, GOLD, (struct drum){ { 0, 0, 0.85F }, 0.17F, 0.16F, 0.015F });
	solids_drum(solids, GOLD, (struct drum){ { 0, 0, 0.86F }, 0.1F, 0.08F, 0.09F });
}
