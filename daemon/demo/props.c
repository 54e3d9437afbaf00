#include "demo/props.h"

#include "demo/buildings.h"
#include "demo/palette.h"

static void draw_post(struct model *model, uint32_t color, struct vec foot, float height,
		      float width)
{
	model_rod(model, color, foot, vec_moved(foot, 0, 0, height), width);
}

void draw_stall(struct model *model, uint32_t color)
{
	static const uint32_t produce[] = { RED, GOLD, LIME, AMBER };

	draw_post(model, TIMBER, VEC(0.36F, -0.3F, 0), 0.76F, 1.5F);
	model_box(model, PLANK, (struct box){ { 0, 0.1F, 0 }, 0.72F, 0.46F, 0.2F });
	for (size_t i = 0; i < LENGTH(produce); i++)
		model_ball(model, produce[i], VEC((float)i * 0.16F - 0.24F, 0.24F, 0.24F), 0.07F);
	draw_post(model, TIMBER, VEC(-0.36F, 0.3F, 0), 0.52F, 1.5F);
	draw_post(model, TIMBER, VEC(0.36F, 0.3F, 0), 0.52F, 1.5F);
	draw_awning(model, color, (struct wall){ { 0, -0.32F, 0 }, { 1, 0, 0 }, 0.8F }, 0.8F,
		    0.58F);
}

void draw_parasol(struct model *model, uint32_t color)
{
	model_drum(model, WHITE, (struct drum){ { 0, 0, 0.16F }, 0.17F, 0.17F, 0.03F });
	draw_post(model, TIMBER, VEC(0, 0, 0), 0.6F, 1.4F);
	model_drum(model, color, (struct drum){ { 0, 0, 0.55F }, 0.34F, 0.14F, 0.11F });
	model_drum(model, WHITE, (struct drum){ { 0, 0, 0.66F }, 0.14F, 0, 0.07F });
}

void draw_lamp(struct model *model, uint32_t color)
{
	model_drum(model, color, (struct drum){ { 0, 0, 0 }, 0.06F, 0.03F, 0.1F });
	draw_post(model, color, VEC(0, 0, 0), 0.7F, 1.6F);
	model_ball(model, GOLD, VEC(0, 0, 0.72F), 0.07F);
	model_drum(model, color, (struct drum){ { 0, 0, 0.78F }, 0.08F, 0, 0.08F });
}

void draw_bench(struct model *model, uint32_t color)
{
	draw_post(model, IRON, VEC(-0.22F, 0.07F, 0), 0.12F, 1.5F);
	draw_post(model, IRON, VEC(0.22F, 0.07F, 0), 0.12F, 1.5F);
	model_box(model, color, (struct box){ { 0, -0.09F, 0.14F }, 0.56F, 0.03F, 0.14F });
	model_box(model, color, (struct box){ { 0, 0, 0.1F }, 0.56F, 0.17F, 0.03F });
}

void draw_haystack(struct model *model, uint32_t color)
{
	model_drum(model, color, (struct drum){ { 0, 0, 0 }, 0.26F, 0.24F, 0.2F });
	model_drum(model, color, (struct drum){ { 0, 0, 0.2F }, 0.27F, 0, 0.32F });
}

void draw_boat(struct model *model, uint32_t color)
{
	struct vec bow = { 0.65F, 0, 0.17F }, head = { 0.08F, 0, 1.25F };
	struct vec port = { 0.2F, -0.2F, 0.14F }, starboard = { 0.2F, 0.2F, 0.14F };
	struct vec port_aft = { -0.5F, -0.15F, 0.14F }, starboard_aft = { -0.5F, 0.15F, 0.14F };

	model_face(model, color, starboard_aft, starboard, VEC(0.18F, 0.17F, 0),
		   VEC(-0.46F, 0.13F, 0));
	model_face(model, color, starboard, bow, VEC(0.52F, 0, 0), VEC(0.18F, 0.17F, 0));
	model_face(model, PLANK, port_aft, port, starboard, starboard_aft);
	model_face(model, PLANK, port, bow, bow, starboard);
	model_rod(model, WHITE, starboard_aft, starboard, 1.4F);
	model_rod(model, WHITE, starboard, bow, 1.4F);
	model_face(model, WHITE, VEC(-0.5F, 0, 0.3F), VEC(0.06F, 0, 0.3F), head, head);
	model_face(model, color, VEC(0.13F, 0, 0.28F), VEC(0.6F, 0, 0.24F), head, head);
	model_rod(model, TIMBER, VEC(0.08F, 0, 0.14F), head, 1.4F);
}

void draw_pier(struct model *model, uint32_t color)
{
	for (int i = 0; i < 5; i++)
		model_box(model, color_lit(color, -0.14F * scatter(i, 0, 0)),
			  (struct box){ { (float)i * 0.2F - 0.4F, 0, 0.04F }, 0.19F, 0.7F, 0.05F });
	draw_post(model, TIMBER, VEC(0, -0.35F, 0.09F), 0.14F, 3);
	draw_post(model, TIMBER, VEC(0, 0.37F, -0.06F), 0.29F, 3);
}

/* A point of a figure that faces the viewer: so far to the right on the screen, and so far up. */
static struct vec facing(const struct model *model, float right, float up)
{
	struct vec foot = unproject(model->view, (struct point){ right * model->view->girth, 0 });

	return vec_moved(foot, 0, 0, up);
}

void draw_hero(struct model *model, uint32_t color)
{
	static const float sides[] = { -1, 1 };

	for (size_t i = 0; i < LENGTH(sides); i++) {
		draw_post(model, IRON, facing(model, sides[i] * 0.06F, 0), 0.28F, 4);
		model_rod(model, color_lit(color, -0.2F), facing(model, sides[i] * 0.1F, 0.56F),
			  facing(model, sides[i] * 0.2F, 0.33F), 3.5F);
		model_ball(model, SKIN, facing(model, sides[i] * 0.21F, 0.3F), 0.045F);
	}
	model_drum(model, color, (struct drum){ { 0, 0, 0.26F }, 0.15F, 0.11F, 0.3F });
	model_ball(model, SKIN, VEC(0, 0, 0.7F), 0.135F);
	for (size_t i = 0; i < LENGTH(sides); i++)
		model_ball(model, IRON, facing(model, sides[i] * 0.05F, 0.67F), 0.022F);
	model_drum(model, GOLD, (struct drum){ { 0, 0, 0.85F }, 0.17F, 0.16F, 0.015F });
	model_drum(model, GOLD, (struct drum){ { 0, 0, 0.86F }, 0.1F, 0.08F, 0.09F });
}
