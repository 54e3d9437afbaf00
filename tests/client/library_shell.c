/*
 * Lets a test call libtilepan. Each line of input is a call and its arguments, between tabs, and is
 * answered by a line of JSON: [value, error code, error message].
 */
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilepan.h>

#define IS(name) (strcmp(words[0], name) == 0)

static void put_string(const char *text)
{
	putchar('"');
	for (; *text; text++)
		printf(*text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
	putchar('"');
}

static void put_map(const struct tilepan_map *map)
{
	if (!map) {
		printf("null");
		return;
	}
	printf("{\"json\":%s,\"layout\":\"%s\",\"cols\":%d,\"rows\":%d,\"tile_width\":%d,"
	       "\"tile_height\":%d,\"bounds\":[%f,%f,%f,%f],\"warning_count\":%d}",
	       map->json, map->layout, map->cols, map->rows, map->tile_width, map->tile_height,
	       map->x, map->y, map->width, map->height, map->warning_count);
}

static void put_camera(const struct tilepan_camera *camera)
{
	if (!camera) {
		printf("null");
		return;
	}
	printf("{\"x\":%f,\"y\":%f,\"zoom\":%f,\"moving\":%d}", camera->x, camera->y, camera->zoom,
	       camera->moving);
}

static void put_pick(const struct tilepan_spot *pick)
{
	if (!pick) {
		printf("null");
		return;
	}
	printf("{\"json\":%s,\"col\":%d,\"row\":%d,\"inside\":%d,\"map_x\":%f,\"map_y\":%f,"
	       "\"gid\":%u}",
	       pick->json, pick->col, pick->row, pick->inside, pick->map_x, pick->map_y, pick->gid);
}

static void put_event(struct tilepan *tilepan, int timeout)
{
	const struct tilepan_event *event;
	int found = tilepan_next_event(tilepan, timeout, &event);

	if (found <= 0) {
		printf("%d", found);
		return;
	}
	printf("{\"name\":\"%s\",\"json\":%s,\"x\":%f,\"y\":%f,\"camera\":", event->name,
	       event->json, event->x, event->y);
	put_camera(event->camera);
	printf(",\"pick\":");
	put_pick(event->pick);
	putchar('}');
}

static void run(struct tilepan *tilepan, char **words)
{
	struct pollfd events = { .fd = tilepan_get_fd(tilepan), .events = POLLIN };
	double numbers[4] = { 0 };

	for (int i = 1; i < 4 && words[i]; i++)
		numbers[i] = strtod(words[i], NULL);
	if (IS("load")) {
		put_map(tilepan_load(tilepan, words[1], (unsigned)numbers[2]));
	} else if (IS("scroll")) {
		put_camera(tilepan_scroll(tilepan, numbers[1], numbers[2], (int)numbers[3]));
	} else if (IS("scroll_to")) {
		put_camera(tilepan_scroll_to(tilepan, numbers[1], numbers[2], (int)numbers[3]));
	} else if (IS("center")) {
		put_camera(tilepan_center(tilepan, numbers[1], numbers[2], (int)numbers[3]));
	} else if (IS("pick")) {
		put_pick(tilepan_pick(tilepan, (int)numbers[1], (int)numbers[2]));
	} else if (IS("pick_at")) {
		put_pick(tilepan_pick_at(tilepan, words[1]));
	} else if (IS("zoom")) {
		const char *result = tilepan_callf(tilepan, "zoom", "{\"factor\": %g}", numbers[1]);

		printf("%s", result ? result : "null");
	} else if (IS("call")) {
		const char *result = tilepan_call(tilepan, words[1], words[2]);

		printf("%s", result ? result : "null");
	} else if (IS("event")) {
		put_event(tilepan, (int)numbers[1]);
	} else if (IS("poll")) {
		printf("%d", poll(&events, 1, (int)numbers[1]));
	} else if (IS("timeout")) {
		tilepan_set_timeout(tilepan, (int)numbers[1]);
		printf("null");
	}
}

int main(int argc, char **argv)
{
	struct tilepan *tilepan = tilepan_connect(argv[1]);
	char line[4096];

	if (!tilepan) {
		printf("%d\n", errno);
		return 1;
	}
	while (fgets(line, sizeof(line), stdin)) {
		char *rest = line;
		char *words[4];

		line[strcspn(line, "\n")] = '\0';
		for (int i = 0; i < 4; i++)
			words[i] = strsep(&rest, "\t");
		putchar('[');
		run(tilepan, words);
		printf(",%d,", tilepan_error_code(tilepan));
		put_string(tilepan_error_message(tilepan));
		puts("]");
		fflush(stdout);
	}
	tilepan_close(tilepan);
	return 0;
}
