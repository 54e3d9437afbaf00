#include "nav/ground.h"

bool ground_init(struct ground *ground, struct site *site, struct error *error)
{
	ground->pool.budget = site->floors[0]->pool.budget;
	ground->site = site_hold(site);
	ground->terrains = pool_alloc(&ground->pool, site->count, sizeof(struct terrain), error);
	for (size_t i = 0; ground->terrains && i < site->count; i++)
		ground->terrains[i] = map_hold_terrain(site->floors[i]);
	ground->shapes = (struct shapes){ .pool = &ground->pool, site };
	ground->network.shapes = &ground->shapes;
	ground->field = (struct cost_field){ .shapes = &ground->shapes, ground->terrains };
	return ground->terrains != NULL;
}

void ground_clear(struct ground *ground)
{
	for (size_t i = 0; ground->terrains && i < ground->site->count; i++)
		walls_release(ground->terrains[i].walls);
	pool_clear(&ground->pool);
	site_release(ground->site);
}

bool ground_prepare(struct ground *ground, struct error *error)
{
	return shapes_add_objects(&ground->shapes, error) &&
	       shapes_finish(&ground->shapes, error) && network_build(&ground->network, error);
}
