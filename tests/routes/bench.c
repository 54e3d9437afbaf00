/*
 * Times `route` across mazes against a plain breadth-first search, in CPU time. The daemon's is
 * that of all its threads, from reading the request to having sent the last of the reply.
 *
 * usage: bench TILEPAND FOLDER
 */
#include <limits.h>
#include <stdio.h>

#include "tests/bench/remote.h"
#include "tests/bench/timing.h"
#include "tests/routes/maze.h"

#define SEEDS 5
#define ROUNDS 7

struct tally {
	double plain_us, route_us, worst_ratio;
	int cells;
};

static bool time_route(struct remote *remote, int length, double *us, struct error *error)
{
	double start = remote_cpu_us(remote);
	json_t *result = remote_call(remote, "route",
				     json_pack("{s{sisi}s{sisi}}", "from", "col", 0, "row", 0, "to",
					       "col", MAZE_GOAL, "row", MAZE_GOAL),
				     error);

	if (!result)
		return false;
	*us = remote_cpu_us(remote) - start;

	int count = (int)json_array_size(json_object_get(result, "cells"));

	json_decref(result);
	return count == length ||
	       fail(error, ERROR_INTERNAL, "the route has %d cells, not %d", count, length);
}

static bool race(struct remote *remote, const struct maze *maze, struct tally *tally,
		 struct error *error)
{
	double plain[ROUNDS], route[ROUNDS];
	int length = 0;

	for (int i = 0; i < ROUNDS; i++) {
		double start = own_cpu_us();

		length = maze_search(maze);
		plain[i] = own_cpu_us() - start;
		if (!time_route(remote, length, &route[i], error))
			return false;
	}

	double plain_us = median(plain, ROUNDS), route_us = median(route, ROUNDS);

	tally->cells += length;
	tally->plain_us += plain_us;
	tally->route_us += route_us;
	if (route_us / plain_us > tally->worst_ratio)
		tally->worst_ratio = route_us / plain_us;
	return true;
}

static bool run_kind(struct remote *remote, const char *folder, const char *name, int loops,
		     struct error *error)
{
	struct maze *maze = malloc(sizeof(*maze));
	struct tally tally = { 0 };
	bool ok = true;

	for (unsigned seed = 1; ok && seed <= SEEDS; seed++) {
		if (!maze || !maze_carve(maze, seed, loops) || !maze_save(maze, folder))
			ok = fail(error, ERROR_INTERNAL, "cannot make a maze in %s", folder);
		ok = ok &&
		     remote_do(remote, "load", json_pack("{ss+}", "path", folder, "/maze.tmx"),
			       error) &&
		     remote_do(remote, "wait", json_object(), error) &&
		     race(remote, maze, &tally, error);
	}
	free(maze);
	if (ok)
		printf("%-20s%8d%10.2f%10.2f%7.2f%7.2f%s\n", name, tally.cells / SEEDS,
		       tally.plain_us / SEEDS / 1000, tally.route_us / SEEDS / 1000,
		       tally.route_us / tally.plain_us, tally.worst_ratio,
		       tally.route_us > tally.plain_us ? "  MISSED" : "");
	return ok;
}

int main(int argc, char **argv)
{
	char folder[PATH_MAX], socket_path[PATH_MAX], log_path[PATH_MAX];
	struct error error;

	if (argc != 3 || !realpath(argv[2], folder)) {
		fputs("usage: bench TILEPAND FOLDER\n", stderr);
		return 2;
	}
	snprintf(socket_path, sizeof(socket_path), "%s/socket", argv[2]);
	snprintf(log_path, sizeof(log_path), "%s/log", argv[2]);

	const char *words[] = { argv[1], "--headless", "320x240", "--socket", socket_path, NULL };
	struct remote *remote = remote_create(words, socket_path, log_path, &error);

	printf("A route across a %dx%d maze, at most as long as a breadth-first search\n",
	       MAZE_SIDE, MAZE_SIDE);
	printf("%-20s%8s%10s%10s%7s%7s\n", "", "cells", "plain ms", "route ms", "ratio", "worst");

	bool ok = remote && run_kind(remote, folder, "one way", 0, &error) &&
		  run_kind(remote, folder, "with loops", 10, &error);

	remote_destroy(remote);
	if (!ok)
		fprintf(stderr, "bench: %s\n", error.message);
	return !ok;
}
