/* Houses, and the parts that the landmarks share with them. */
#include "demo/catalog.h"
#include "demo/palette.h"

#define STOREY 0.46F
#define BAY 0.4F /* of wall, for each window */
#define EAVES 0.08F

void draw_walls(struct solids *solids, uint32_t color, struct cuboid box)
{
	struct wall walls[] = { box_south(box), box_east(box) };

	solids_box(solids, color, box);
	for (size_t i = 0; i < LENGTH(walls); i++)
		solids_patch(solids, color_lit(color, -0.2F), walls[i], 0, 0, walls[i].length,
			     0.07F);
}

/* One side of a roof, in courses of tiles from the eaves (a, b) up to the ridge (d, c). */
static void draw_slope(struct solids *solids, uint32_t color, struct vec a, struct vec b,
		       struct vec c, struct vec d)
{
	const int courses = 6;

	solids_face(solids, color, a, b, c, d);
	for (int i = 0; i < courses; i++) {
		float low = (float)i / (float)courses, high = low + 0.035F;

		solids_decal(solids, color_lit(color, -0.13F), vec_between(a, d, low),
			     vec_between(b, c, low), vec_between(b, c, high),
			     vec_between(a, d, high));
	}
}

static void draw_gable(struct solids *solids, uint32_t color, struct wall wall, float foot,
		       float height)
{
	struct vec peak = wall_point(wall, 0, foot + height);

	solids_face(solids, color, wall_point(wall, -wall.length / 2, foot),
		    wall_point(wall, wall.length / 2, foot), peak, peak);
	solids_dial(solids, WHITE, wall, 0, foot + height * 0.3F, 0.1F);
	solids_dial(solids, GLASS, wall, 0, foot + height * 0.3F, 0.065F);
}

void draw_roof(struct solids *solids, struct roof roof, struct cuboid box, uint32_t walls)
{
	float x = box.width / 2 + EAVES, y = box.depth / 2 + EAVES;
	float hip = roof.kind == ROOF_HIPPED ? MIN(x, y) : 0;
	bool southward = roof.kind == ROOF_SOUTH_GABLE || (roof.kind == ROOF_HIPPED && y > x);
	struct vec top = vec_moved(box.base, 0, 0, box.height);
	struct vec nw = vec_moved(top, -x, -y, 0), ne = vec_moved(top, x, -y, 0);
	struct vec sw = vec_moved(top, -x, y, 0), se = vec_moved(top, x, y, 0);
	float ridge_x = southward ? 0 : x - hip, ridge_y = southward ? y - hip : 0;
	struct vec back = vec_moved(top, -ridge_x, -ridge_y, roof.height);
	struct vec front = vec_moved(top, ridge_x, ridge_y, roof.height);
	/* The ends of the ridge that the other two corners rise to. */
	struct vec over_ne = southward ? back : front, over_sw = southward ? front : back;

	if (roof.kind != ROOF_HIPPED)
		draw_gable(solids, walls, southward ? box_south(box) : box_east(box), box.height,
			   roof.height);
	if (roof.kind != ROOF_SOUTH_GABLE)
		draw_slope(solids, roof.color, nw, ne, over_ne, back);
	if (roof.kind != ROOF_EAST_GABLE) {
		draw_slope(solids, roof.color, nw, sw, over_sw, back);
		draw_slope(solids, roof.color, ne, se, front, over_ne);
	}
	if (roof.kind != ROOF_SOUTH_GABLE)
		draw_slope(solids, roof.color, sw, se, front, over_sw);
	if (roof.kind != ROOF_HIPPED) {
		solids_rod(solids, WHITE, southward ? sw : ne, front, 1.6F);
		solids_rod(solids, WHITE, se, front, 1.6F);
	}
	solids_rod(solids, color_lit(roof.color, 0.3F), back, front, 1.8F);
}

void draw_window(struct solids *solids, struct wall wall, float along, float up)
{
	solids_patch(solids, WHITE, wall, along, up - 0.03F, 0.23F, 0.28F);
	solids_patch(solids, GLASS, wall, along, up, 0.17F, 0.22F);
	solids_patch(solids, color_mix(GLASS, SKY, 0.5F), wall, along, up, 0.17F, 0.09F);
	solids_patch(solids, WHITE, wall, along, up, 0.02F, 0.22F);
}

void draw_awning(struct solids *solids, uint32_t color, struct wall wall, float up, float reach)
{
	int stripes = (int)(wall.length / 0.14F) | 1;
	float width = wall.length / (float)stripes, drop = reach * 0.45F;
	struct wall hem = wall;

	hem.origin.y += reach;
	for (int i = 0; i < stripes; i++) {
		float left = (float)i * width - wall.length / 2, right = left + width;
		uint32_t cloth = i % 2 ? WHITE : color;

		solids_face(solids, cloth, wall_point(wall, left, up), wall_point(wall, right, up),
			    wall_point(hem, right, up - drop), wall_point(hem, left, up - drop));
		solids_patch(solids, color_lit(cloth, -0.1F), hem, left + width / 2,
			     up - drop - 0.05F, width, 0.05F);
	}
}

/* A window in each bay of each storey, but for a door in the middle of the lowest. */
static void draw_facade(struct solids *solids, const struct house *house, struct wall wall,
			bool door)
{
	int bays = (int)(wall.length / BAY);

	for (int bay = 0; bay < bays; bay++) {
		float along = (((float)bay + 0.5F) / (float)bays - 0.5F) * wall.length * 0.94F;
		bool entrance = door && bay == bays / 2;

		for (int storey = entrance; storey < house->storeys; storey++)
			draw_window(solids, wall, along, (float)storey * STOREY + 0.17F);
		if (entrance) {
			solids_patch(solids, WHITE, wall, along, 0, 0.28F, 0.42F);
			solids_patch(solids, house->door, wall, along, 0, 0.21F, 0.38F);
		}
	}
}

/* The chimney stands a little way down the slope that faces the viewer. */
static void draw_chimney(struct solids *solids, struct roof roof, struct cuboid box)
{
	bool southward = roof.kind == ROOF_SOUTH_GABLE;
	float along = roof.kind == ROOF_HIPPED ? -0.05F : -0.35F;
	struct cuboid stack = { { southward ? 0.17F : along, southward ? along : 0.17F,
				  box.height + roof.height * 0.66F },
				0.16F,
				0.16F,
				0.22F };
	struct cuboid cap = { vec_moved(stack.base, 0, 0, stack.height), 0.2F, 0.2F, 0.04F };

	solids_box(solids, color_lit(STONE, -0.15F), stack);
	solids_box(solids, WHITE, cap);
	solids_disc(solids, IRON, vec_moved(cap.base, 0, 0, cap.height), 0.05F);
}

void draw_house(struct solids *solids, const struct house *house)
{
	struct cuboid box = {
		{ 0, 0, 0 }, house->width, house->depth, (float)house->storeys * STOREY + 0.14F
	};

	draw_walls(solids, house->color, box);
	draw_facade(solids, house, box_south(box), true);
	draw_facade(solids, house, box_east(box), false);
	if (house->shop)
		draw_awning(solids, house->door, box_south(box), 0.56F, 0.22F);
	draw_roof(solids, house->roof, box, house->color);
	draw_chimney(solids, house->roof, box);
}
