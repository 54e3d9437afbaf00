/*
 * Find the gems in a hedge maze, by keys or taps.
 * Usage: maze [FOLDER], where FOLDER holds garden.tsx, unless that is beside the program.
 */
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <tilepan.h>
#include <time.h>
#include <unistd.h>

enum {
	COLS = 21,
	ROWS = 15,
	START_COL = 11,
	START_ROW = 7
};
enum {
	NOTHING,
	SAND,
	PEBBLES,
	HEDGE,
	BLOSSOM,
	HERO,
	GEM
}; /* the gids of garden.tsx */

struct maze {
	int tiles[ROWS][COLS];
	int gems;
};

static int roll(int sides)
{
	return rand() % sides;
}

/* Digs on from a cell in each direction that is still overgrown. A dead end gets a gem. */
static void dig(struct maze *maze, int col, int row)
{
	static const int steps[4][2] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
	bool dead_end = true;

	maze->tiles[row][col] = NOTHING;
	for (int first = roll(4), i = first; i < first + 4; i++) {
		int dx = steps[i % 4][0], dy = steps[i % 4][1];
		int x = col + 2 * dx, y = row + 2 * dy;

		if (x < 0 || x >= COLS || y < 0 || y >= ROWS || maze->tiles[y][x] != HEDGE)
			continue;
		maze->tiles[row + dy][col + dx] = NOTHING;
		dig(maze, x, y);
		dead_end = false;
	}
	if (dead_end) {
		maze->tiles[row][col] = GEM;
		maze->gems++;
	}
}

static bool put(struct tilepan *tilepan, const char *layer, int col, int row, int gid)
{
	return tilepan_callf(tilepan, "set-tiles",
			     "{\"layer\": \"%s\", \"col\": %d, \"row\": %d, \"gids\": [[%d]]}",
			     layer, col, row, gid);
}

static bool plant(struct tilepan *tilepan, struct maze *maze)
{
	bool ok = tilepan_callf(
		tilepan, "new",
		"{\"layout\": \"orthogonal\", \"cols\": %d, \"rows\": %d,"
		" \"tile_width\": 16, \"tile_height\": 16, \"tileset\": \"garden.tsx\"}",
		COLS, ROWS);

	for (int i = 0; i < COLS * ROWS; i++)
		maze->tiles[i / COLS][i % COLS] = HEDGE;
	dig(maze, START_COL, START_ROW);
	for (int i = 0; ok && i < COLS * ROWS; i++) {
		int col = i % COLS, row = i / COLS, gid = maze->tiles[row][col];

		ok = put(tilepan, "ground", col, row, roll(5) ? SAND : PEBBLES) &&
		     put(tilepan, "actors", col, row, gid == HEDGE && !roll(5) ? BLOSSOM : gid);
	}
	return ok;
}

static bool add_hero(struct tilepan *tilepan)
{
	return tilepan_callf(tilepan, "marker",
			     "{\"id\": \"hero\", \"at\": {\"col\": %d, \"row\": %d}, \"gid\": %d,"
			     " \"layer\": \"actors\", \"anchor\": \"bottom\"}",
			     START_COL, START_ROW, HERO) &&
	       tilepan_call(tilepan, "zoom", "{\"factor\": 3}") &&
	       tilepan_call(tilepan, "follow", "{\"id\": \"hero\"}") &&
	       tilepan_call(tilepan, "steer", "{\"id\": \"hero\", \"speed\": 5}") &&
	       tilepan_call(tilepan, "subscribe", "{\"events\": [\"step\"]}");
}

static bool show_score(struct tilepan *tilepan, int found, int gems)
{
	return tilepan_callf(tilepan, "panel", "{\"id\": \"score\", \"text\": \"Gems: %d of %d\"}",
			     found, gems);
}

static bool take_next_gem(struct tilepan *tilepan)
{
	const struct tilepan_event *event;
	const struct tilepan_spot *spot;

	while (tilepan_next_event(tilepan, -1, &event) > 0 &&
	       (spot = tilepan_pick_at(tilepan, "hero"))) {
		if (spot->gid == GEM)
			return put(tilepan, "actors", spot->col, spot->row, NOTHING);
	}
	return false;
}

static bool play(struct tilepan *tilepan)
{
	struct maze maze = { 0 };
	time_t start = time(NULL);

	srand((unsigned)start);
	if (!plant(tilepan, &maze) || !add_hero(tilepan))
		return false;
	for (int found = 0; found < maze.gems; found++) {
		if (!show_score(tilepan, found, maze.gems) || !take_next_gem(tilepan))
			return false;
	}
	return show_score(tilepan, maze.gems, maze.gems) && tilepan_call(tilepan, "steer", NULL) &&
	       tilepan_call(tilepan, "fit", "{\"duration\": 1000}") &&
	       tilepan_callf(tilepan, "panel",
			     "{\"id\": \"ending\", \"anchor\": \"center\", \"size\": 40,"
			     " \"text\": \"You found them all in %.0f s!\"}",
			     difftime(time(NULL), start));
}

int main(int argc, char **argv)
{
	const char *folder = argc > 1 ? argv[1] : dirname(argv[0]);
	struct tilepan *tilepan = tilepan_connect(NULL);
	bool won = false;

	if (!tilepan)
		perror("maze: cannot reach tilepand");
	else if (chdir(folder) < 0)
		perror(folder);
	else if (!(won = play(tilepan)))
		fprintf(stderr, "maze: %s\n", tilepan_error_message(tilepan));
	tilepan_close(tilepan);
	return won ? 0 : 1;
}
