#include "map/formats/svg/values.h"

#include <glib.h>
#include <string.h>

#include "protocol/text.h"

#define SEPARATORS " \t\r\n,"
#define DEGREE (M_PI / 180)

bool scan_number(const char **text, double *number)
{
	const char *start = *text + strspn(*text, SEPARATORS);
	const char *digits = start + (*start == '+' || *start == '-');
	char *end;

	if (!g_ascii_isdigit(digits[*digits == '.']) || (*digits == '0' && (digits[1] | 32) == 'x'))
		return false;
	*number = g_ascii_strtod(start, &end);
	*text = end;
	return isfinite(*number);
}

bool scan_flag(const char **text, bool *flag)
{
	*text += strspn(*text, SEPARATORS);
	if (**text != '0' && **text != '1')
		return false;
	*flag = *(*text)++ == '1';
	return true;
}

double element_length(const struct element *element, const char *name, double whole,
		      double otherwise)
{
	const struct {
		const char *name;
		double size;
	} units[] = { { "", 1 },	   { "px", 1 },		{ "in", 96 }, { "cm", 96 / 2.54 },
		      { "mm", 96 / 25.4 }, { "pt", 96.0 / 72 }, { "pc", 16 }, { "em", 12 },
		      { "ex", 6 },	   { "%", whole / 100 } };
	const char *text = element_attribute(element, name);
	double number;

	if (!text || !scan_number(&text, &number))
		return otherwise;
	for (size_t i = 0; i < LENGTH(units); i++) {
		if (text_is(text, units[i].name))
			return number * units[i].size;
	}
	return otherwise;
}

bool element_view_box(const struct element *element, struct box *box)
{
	const char *text = element_attribute(element, "viewBox");
	double x, y, width, height;

	if (!text || !scan_number(&text, &x) || !scan_number(&text, &y) ||
	    !scan_number(&text, &width) || !scan_number(&text, &height) || width <= 0 ||
	    height <= 0)
		return false;
	*box = (struct box){ { x, y }, { x + width, y + height } };
	return true;
}

/* The numbers that were not given are 0. */
static bool apply_function(cairo_matrix_t *matrix, const char *name, const double *numbers,
			   int count)
{
	cairo_matrix_t other = { 1, 0, 0, 1, 0, 0 };
	double first = numbers[0];

	if (g_str_has_prefix(name, "matrix") && count == 6) {
		other = (cairo_matrix_t){ first,      numbers[1], numbers[2],
					  numbers[3], numbers[4], numbers[5] };
	} else if (g_str_has_prefix(name, "translate") && count <= 2) {
		other.x0 = name[strlen("translate")] == 'Y' ? 0 : first;
		other.y0 = name[strlen("translate")] == 'Y' ? first : numbers[1];
	} else if (g_str_has_prefix(name, "scale") && count <= 2) {
		other.xx = name[strlen("scale")] == 'Y' ? 1 : first;
		other.yy = name[strlen("scale")] == 'X' ? 1 : numbers[count - 1];
	} else if (g_str_has_prefix(name, "rotate") && (count == 1 || count == 3)) {
		cairo_matrix_translate(&other, numbers[1], numbers[2]);
		cairo_matrix_rotate(&other, first * DEGREE);
		cairo_matrix_translate(&other, -numbers[1], -numbers[2]);
	} else if (g_str_has_prefix(name, "skewX") && count == 1) {
		other.xy = tan(first * DEGREE);
	} else if (g_str_has_prefix(name, "skewY") && count == 1) {
		other.yx = tan(first * DEGREE);
	} else {
		return false;
	}
	cairo_matrix_multiply(matrix, &other, matrix);
	return true;
}

/* One with a mistake in it does nothing, as in the picture. */
void element_apply_transform(const struct element *element, cairo_matrix_t *matrix)
{
	const char *text = element_style(element, "transform");
	cairo_matrix_t result = *matrix;

	while (text && *(text += strspn(text, SEPARATORS)) && *text != ';') {
		const char *name = text;
		double numbers[6] = { 0 };
		int count = 0;

		text += strcspn(text, "(");
		text += *text == '(';
		/* In a style, numbers have "px" or "deg" after them. */
		for (; count < 6 && scan_number(&text, &numbers[count]); count++)
			text += strspn(text, "pxdeg");
		text += strspn(text, SEPARATORS);
		if (count == 0 || *text++ != ')' || !apply_function(&result, name, numbers, count))
			return;
	}
	*matrix = result;
}

static double alignment(const char *ratio, const char *min, const char *max)
{
	return strstr(ratio, min) ? 0 : strstr(ratio, max) ? 1 : 0.5;
}

void element_apply_view_box(const struct element *element, struct box view_box,
			    struct vertex viewport, cairo_matrix_t *matrix)
{
	const char *given = element_attribute(element, "preserveAspectRatio");
	const char *ratio = given ? given : "";
	struct vertex size = box_size(view_box),
		      scale = { viewport.x / size.x, viewport.y / size.y };

	if (!strstr(ratio, "none"))
		scale.x = scale.y = (strstr(ratio, "slice") ? fmax : fmin)(scale.x, scale.y);
	cairo_matrix_translate(matrix,
			       (viewport.x - size.x * scale.x) * alignment(ratio, "xMin", "xMax"),
			       (viewport.y - size.y * scale.y) * alignment(ratio, "YMin", "YMax"));
	cairo_matrix_scale(matrix, scale.x, scale.y);
	cairo_matrix_translate(matrix, -view_box.low.x, -view_box.low.y);
}
