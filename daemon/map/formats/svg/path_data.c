/* The commands in a path's `d`. */
#include <glib.h>
#include <string.h>

#include "map/formats/svg/outline.h"

struct path {
	struct outline *outline;
	const char *text;
	struct vertex base;    /* what the command's numbers count from */
	struct vertex control; /* the last control point */
	char last;	       /* the last command, as a capital */
};

static bool scan_point(struct path *path, struct vertex *point)
{
	if (!scan_number(&path->text, &point->x) || !scan_number(&path->text, &point->y))
		return false;
	point->x += path->base.x;
	point->y += path->base.y;
	return true;
}

/* The last control point, mirrored, if the last command was one of these. */
static struct vertex mirrored(const struct path *path, const char *commands)
{
	struct vertex at = path->outline->at;

	return strchr(commands, path->last)
		       ? (struct vertex){ 2 * at.x - path->control.x, 2 * at.y - path->control.y }
		       : at;
}

static bool read_cubic(struct path *path, bool is_smooth)
{
	struct vertex first = mirrored(path, "CS"), to;

	if ((!is_smooth && !scan_point(path, &first)) || !scan_point(path, &path->control) ||
	    !scan_point(path, &to))
		return false;
	outline_cubic(path->outline, first, path->control, to);
	return true;
}

static bool read_quadratic(struct path *path, bool is_smooth)
{
	struct vertex to;

	path->control = mirrored(path, "QT");
	if ((!is_smooth && !scan_point(path, &path->control)) || !scan_point(path, &to))
		return false;
	outline_cubic(path->outline, vertex_between(path->outline->at, path->control, 2.0 / 3),
		      vertex_between(to, path->control, 2.0 / 3), to);
	return true;
}

static bool read_arc(struct path *path)
{
	struct vertex radii, to;
	double degrees;
	bool is_large, sweeps;

	if (!scan_number(&path->text, &radii.x) || !scan_number(&path->text, &radii.y) ||
	    !scan_number(&path->text, &degrees) || !scan_flag(&path->text, &is_large) ||
	    !scan_flag(&path->text, &sweeps) || !scan_point(path, &to))
		return false;
	outline_arc(path->outline, radii, degrees, is_large, sweeps, to);
	return true;
}

static bool read_straight(struct path *path, char command)
{
	struct vertex to = path->outline->at;
	double number = 0;

	if (command == 'H' || command == 'V' ? !scan_number(&path->text, &number)
					     : !scan_point(path, &to))
		return false;
	to.x = command == 'H' ? path->base.x + number : to.x;
	to.y = command == 'V' ? path->base.y + number : to.y;
	(command == 'M' ? outline_move : outline_line)(path->outline, to);
	return true;
}

static bool read_command(struct path *path, char command)
{
	switch (command) {
	case 'M':
	case 'L':
	case 'H':
	case 'V':
		return read_straight(path, command);
	case 'C':
	case 'S':
		return read_cubic(path, command == 'S');
	case 'Q':
	case 'T':
		return read_quadratic(path, command == 'T');
	case 'A':
		return read_arc(path);
	case 'Z':
		outline_close(path->outline);
		return true;
	default:
		return false;
	}
}

void outline_path_data(struct outline *outline, const char *text)
{
	struct path path = { outline, text, .last = ' ' };

	for (char letter = 0; !outline->has_failed;) {
		path.text += strspn(path.text, " \t\r\n,");
		/* Numbers without a letter repeat the last command, and after a move they draw. */
		if (g_ascii_isalpha(*path.text))
			letter = *path.text++;
		else if (path.last == 'M')
			letter = letter == 'm' ? 'l' : 'L';
		else if (path.last == 'Z')
			return;

		char command = g_ascii_toupper(letter);

		path.base = command == letter ? (struct vertex){ 0, 0 } : outline->at;
		if ((path.last == ' ' && command != 'M') || !read_command(&path, command))
			return;
		path.last = command;
	}
}
