#include "tests/routes/maze.h"

#include <cairo.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int dx[] = { 1, 0, -1, 0 }, dy[] = { 0, 1, 0, -1 };

static bool is_inside(int x, int y)
{
	return x >= 0 && x < MAZE_SIDE && y >= 0 && y < MAZE_SIDE;
}

/* Rooms have an even column and row. Returns one next to this that is still solid, or -1. */
static int pick_room(const struct maze *maze, int room, unsigned *seed)
{
	int choices[4], count = 0;

	for (int i = 0; i < 4; i++) {
		int x = room % MAZE_SIDE + 2 * dx[i], y = room / MAZE_SIDE + 2 * dy[i];

		if (is_inside(x, y) && maze->walls[y * MAZE_SIDE + x])
			choices[count++] = y * MAZE_SIDE + x;
	}
	return count ? choices[rand_r(seed) % count] : -1;
}

bool maze_carve(struct maze *maze, unsigned seed, int loops)
{
	int *trail = calloc((size_t)MAZE_CELLS, sizeof(*trail));

	if (!trail)
		return false;
	memset(maze->walls, 1, sizeof(maze->walls));
	maze->walls[0] = 0;
	for (int depth = 0; depth >= 0;) {
		int room = trail[depth], next = pick_room(maze, room, &seed);

		if (next < 0) {
			depth--;
			continue;
		}
		maze->walls[next] = maze->walls[(room + next) / 2] = 0;
		trail[++depth] = next;
	}
	free(trail);
	for (int y = 0; y <= MAZE_GOAL; y++) {
		for (int x = 1 - y % 2; x <= MAZE_GOAL; x += 2)
			maze->walls[y * MAZE_SIDE + x] &= rand_r(&seed) % 100 >= loops;
	}
	return true;
}

static bool save_tile(const char *folder)
{
	cairo_surface_t *tile = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 16, 16);
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/wall.png", folder);

	cairo_status_t status = cairo_surface_write_to_png(tile, path);

	cairo_surface_destroy(tile);
	return status == CAIRO_STATUS_SUCCESS;
}

bool maze_save(const struct maze *maze, const char *folder)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/maze.tmx", folder);

	FILE *file = fopen(path, "we");

	if (!file)
		return false;
	fprintf(file,
		"<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' "
		"tileheight='16'>"
		"<tileset firstgid='1' name='wall' tilewidth='16' tileheight='16'>"
		"<image source='wall.png'/></tileset>"
		"<layer name='collision' width='%d' height='%d'><data encoding='csv'>",
		MAZE_SIDE, MAZE_SIDE, MAZE_SIDE, MAZE_SIDE);
	for (int i = 0; i < MAZE_CELLS; i++)
		fprintf(file, "%s%d", i ? "," : "", maze->walls[i]);
	fputs("</data></layer></map>\n", file);
	return fclose(file) == 0 && save_tile(folder);
}

/* Flat arrays and a byte for each cell, and it stops at the goal. */
int maze_search(const struct maze *maze)
{
	const int goal = MAZE_GOAL * MAZE_SIDE + MAZE_GOAL;
	uint8_t *came_by = calloc((size_t)MAZE_CELLS, 1);
	int *queue = malloc((size_t)MAZE_CELLS * sizeof(*queue));
	int head = 0, tail = 0, length = 0;

	if (came_by && queue) {
		queue[tail++] = 0;
		came_by[0] = 1;
	}
	while (head < tail && !came_by[goal]) {
		int cell = queue[head++];

#pragma GCC unroll 4
		for (int i = 0; i < 4; i++) {
			int x = cell % MAZE_SIDE + dx[i], y = cell / MAZE_SIDE + dy[i];
			int next = y * MAZE_SIDE + x;

			if (is_inside(x, y) && !maze->walls[next] && !came_by[next]) {
				came_by[next] = (uint8_t)(i + 1);
				queue[tail++] = next;
			}
		}
	}
	if (tail > 0 && came_by[goal]) {
		for (int cell = goal; (queue[length++] = cell) != 0;)
			cell -= dy[came_by[cell] - 1] * MAZE_SIDE + dx[came_by[cell] - 1];
	}
	free(came_by);
	free(queue);
	return length;
}
