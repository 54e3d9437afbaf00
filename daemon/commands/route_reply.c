#include "commands/route_reply.h"

#include <stdio.h>
#include <string.h>

#include "map/mercator.h"
#include "nav/portals.h"

#define LONGEST_CELL sizeof("{\"col\":-2147483648,\"row\":-2147483648},")
#define LONGEST_NUMBER sizeof("-9223372036854775807.")
#define LONGEST_ESCAPE sizeof("\\u0000")
/* All of the whole or of a leg, but for its cells, its points and its names. */
#define REST 256

#define write_literal(out, text) ((char *)mempcpy(out, text, sizeof(text) - 1))

/* printf() would take longer over a long route than the search does. */
static char *write_whole(char *out, int64_t number)
{
	uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;

	*out = '-';
	out += 1 + (number < 0);
	for (uint64_t power = 10; power <= rest; power *= 10)
		out++;
	for (char *digit = out; *--digit = (char)('0' + rest % 10), rest >= 10;)
		rest /= 10;
	return out;
}

/* To the nearest 1 / `parts`, which is a power of 10. */
static char *write_number(char *out, double number, int64_t parts)
{
	int64_t all = llround(fmin(fabs(number) * (double)parts, 1e18)), rest = all % parts;

	*out = '-';
	out = write_whole(out + (number < 0 && all > 0), all / parts);
	*out = '.';
	for (out += rest > 0; rest > 0; rest %= parts) {
		parts /= 10;
		*out++ = (char)('0' + rest / parts);
	}
	return out;
}

static char *write_length(char *out, double length)
{
	return write_number(out, length, 10000);
}

/* It takes NULL. The text is UTF-8. */
static char *write_text(char *out, const char *text)
{
	if (!text)
		return write_literal(out, "null");
	for (*out++ = '"'; *text; text++) {
		if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
			out += sprintf(out, "\\u%04x", *text);
		else
			*out++ = *text;
	}
	return write_literal(out, "\"");
}

static char *end_list(char *out)
{
	return write_literal(out - (out[-1] == ','), "]");
}

static char *write_point(char *out, const struct map *floor, struct vertex point)
{
	out = write_length(write_literal(out, "{\"x\":"), point.x);
	out = write_length(write_literal(out, ",\"y\":"), point.y);
	if (map_is_geographic(floor)) {
		struct position position =
			mercator_to(vertex_scaled(point, 1 / floor->pyramid->size.x));

		out = write_number(write_literal(out, ",\"lat\":"), position.lat, 1000000000);
		out = write_number(write_literal(out, ",\"lon\":"), position.lon, 1000000000);
	}
	return write_literal(out, "},");
}

static char *write_leg(char *out, const struct leg *leg)
{
	out = write_text(write_literal(out, "{\"floor\":"), leg->floor->floor_name);
	out = write_literal(out, ",\"points\":[");
	for (size_t i = 0; i < leg->points.count; i++)
		out = write_point(out, leg->floor, leg->points.corners[i]);
	out = write_length(write_literal(end_list(out), ",\"length\":"), leg->length);
	if (!leg->via)
		return write_literal(out, ",\"via\":null},");
	out = write_text(write_literal(out, ",\"via\":{\"name\":"), leg->via->portal_name);
	out = write_text(write_literal(out, ",\"kind\":"), portal_kind_name(leg->via->kind));
	return write_literal(out, "}},");
}

static char *write_totals(char *out, const struct route *route)
{
	const struct site *site = route->ground.site;
	double length = 0, metres = 0, changes = (double)route->legs.count - 1;

	for (size_t i = 0; i < route->legs.count; i++) {
		length += route->legs.all[i].length;
		metres += route->legs.all[i].metres;
	}
	out = write_length(write_literal(out, ",\"length\":"), length);
	if (site->metres_per_pixel > 0 || map_is_geographic(site->floors[0])) {
		out = write_length(write_literal(out, ",\"metres\":"), metres);
		out = write_length(write_literal(out, ",\"seconds\":"),
				   metres / WALKING_SPEED + changes * FLOOR_CHANGE_SECONDS);
	} else {
		out = write_literal(out, ",\"metres\":null,\"seconds\":null");
	}
	out = write_literal(out, ",\"object\":");
	return route->goal_id ? write_whole(out, route->goal_id) : write_literal(out, "null");
}

static size_t room_for(const struct leg *leg)
{
	size_t numbers = map_is_geographic(leg->floor) ? 4 : 2;
	size_t names = (leg->floor->floor_name ? strlen(leg->floor->floor_name) : 0) +
		       (leg->via ? strlen(leg->via->portal_name) : 0);

	return REST + leg->cells.count * LONGEST_CELL + names * LONGEST_ESCAPE +
	       leg->points.count * numbers * (LONGEST_NUMBER + sizeof(",\"lat\":"));
}

const char *route_write_reply(struct route *route, struct error *error)
{
	const struct leg *first = route->legs.all, *end = first + route->legs.count;
	size_t room = REST;

	for (const struct leg *leg = first; leg < end; leg++)
		room += room_for(leg);

	char *reply = pool_alloc(&route->ground.pool, room, 1, error), *out = reply;

	if (!reply)
		return NULL;
	out = write_literal(out, "{\"cells\":[");
	for (const struct leg *leg = first; leg < end; leg++) {
		for (size_t i = 0; i < leg->cells.count; i++) {
			out = write_whole(write_literal(out, "{\"col\":"), leg->cells.cells[i].col);
			out = write_whole(write_literal(out, ",\"row\":"), leg->cells.cells[i].row);
			out = write_literal(out, "},");
		}
	}
	out = write_literal(write_totals(end_list(out), route), ",\"legs\":[");
	for (const struct leg *leg = first; leg < end; leg++)
		out = write_leg(out, leg);
	memcpy(end_list(out), "}", sizeof("}"));
	return reply;
}
