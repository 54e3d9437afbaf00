#include "client/ctl/print.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/wire.h"

/* jansson has checked that the text is UTF-8, where U+0080 to U+009F are 0xc2 and their number. */
static int put_escaped(const char *text, size_t size, void *unused)
{
	const unsigned char *bytes = (const unsigned char *)text;

	for (size_t i = 0; i < size; i++) {
		if (bytes[i] == 0xc2 && i + 1 < size && bytes[i + 1] < 0xa0)
			printf("\\u%04x", bytes[++i]);
		else if (bytes[i] < ' ' || bytes[i] == 0x7f)
			printf("\\u%04x", bytes[i]);
		else
			putchar_unlocked(bytes[i]);
	}
	return 0;
}

static void put_text(const char *text)
{
	put_escaped(text, strlen(text), NULL);
}

static void put_json(const json_t *value)
{
	json_dump_callback(value, put_escaped, NULL, WIRE_JSON_FLAGS);
}

void print_json(const json_t *value)
{
	put_json(value);
	putchar('\n');
}

void print_json_lines(const json_t *list)
{
	for (size_t i = 0; i < json_array_size(list); i++)
		print_json(json_array_get(list, i));
}

static bool is_cell(const json_t *value)
{
	return json_object_size(value) == 2 && json_is_number(json_object_get(value, "col")) &&
	       json_is_number(json_object_get(value, "row"));
}

static bool is_cell_list(const json_t *value)
{
	size_t count = 0;

	while (is_cell(json_array_get(value, count)))
		count++;
	return count > 0 && count == json_array_size(value);
}

/* Prints cells in the form that is typed, so that a route can be pasted into a command. */
static void put_cells(const json_t *cells)
{
	json_t *cell;
	size_t i;

	json_array_foreach(cells, i, cell) {
		fputs(i ? " " : "", stdout);
		put_json(json_object_get(cell, "col"));
		putchar(',');
		put_json(json_object_get(cell, "row"));
	}
}

static bool is_rect(const json_t *value)
{
	double unused;

	return json_unpack((json_t *)value, "{sFsFsFsF!}", "x", &unused, "y", &unused, "width",
			   &unused, "height", &unused) == 0;
}

/* A scalar, or an object or array with nothing in it. */
static bool is_leaf(const json_t *value)
{
	return json_object_size(value) == 0 && json_array_size(value) == 0;
}

/* An object of leaves and rects, or a list of numbers or cells, fits one line. Sentences do not. */
static bool is_flat(const json_t *value)
{
	const char *name;
	json_t *member;

	if (is_cell_list(value))
		return true;
	json_object_foreach((json_t *)value, name, member) {
		if (!is_leaf(member) && !is_rect(member))
			return false;
	}
	for (size_t i = 0; i < json_array_size(value); i++) {
		if (!json_is_number(json_array_get(value, i)))
			return false;
	}
	return true;
}

/* Text is quoted only if it is empty or holds one of `separators`. */
static void put_leaf(const json_t *value, const char *separators)
{
	const char *text = json_string_value(value);

	if (text && *text && !strpbrk(text, separators))
		put_text(text);
	else if (json_is_object(value) || json_is_array(value))
		fputs("none", stdout);
	else
		put_json(value);
}

/* The members of a nested rect are printed as "rect.x=1". */
static void put_members(const json_t *object, const char *owner) /* NOLINT(misc-no-recursion) */
{
	const char *gap = "";
	const char *name;
	json_t *member;

	json_object_foreach((json_t *)object, name, member) {
		fputs(gap, stdout);
		gap = " ";
		if (is_rect(member)) {
			put_members(member, name);
			continue;
		}
		if (owner) {
			put_text(owner);
			putchar('.');
		}
		put_text(name);
		putchar('=');
		put_leaf(member, " =\"");
	}
}

static void print_flat(const json_t *value)
{
	if (is_leaf(value))
		put_leaf(value, "");
	else if (is_cell_list(value))
		put_cells(value);
	else if (json_is_array(value))
		put_json(value);
	else
		put_members(value, NULL);
	putchar('\n');
}

/* The first line is already begun. The parser's limit on nesting bounds the recursion. */
static void print_nested(const json_t *value, int indent) /* NOLINT(misc-no-recursion) */
{
	int margin = 0;
	const char *name;
	json_t *member;
	size_t i;

	json_object_foreach((json_t *)value, name, member) {
		printf("%*s", margin, "");
		put_text(name);
		if (is_flat(member)) {
			fputs(": ", stdout);
			print_flat(member);
		} else {
			printf(":\n%*s", indent + 2, "");
			print_nested(member, indent + 2);
		}
		margin = indent;
	}
	json_array_foreach(value, i, member) {
		printf("%*s- ", margin, "");
		if (is_flat(member))
			print_flat(member);
		else
			print_nested(member, indent + 2);
		margin = indent;
	}
}

void print_outline(const json_t *value)
{
	if (!is_leaf(value))
		print_nested(value, 0);
	else if (!json_is_object(value) && !json_is_null(value))
		print_flat(value);
}

void print_config_line(const char *name, const json_t *values)
{
	printf("%s =", name);
	for (size_t i = 0; i < json_array_size(values); i++) {
		putchar(' ');
		put_json(json_array_get(values, i));
	}
	putchar('\n');
}

static const json_t *find_field(const json_t *value, const char *path, const char *end)
{
	while (value && path < end) {
		size_t length = strcspn(path, "., ");

		if (length > 0 && json_is_array(value) && strspn(path, "0123456789") == length)
			value = json_array_get(value, strtoul(path, NULL, 10));
		else
			value = json_object_getn(value, path, length);
		path += length + 1;
	}
	return value;
}

/* A field is never empty, since read(1) takes two tabs for one. */
static void put_field(const json_t *value)
{
	const char *text = json_string_value(value);

	if (!value || json_is_null(value) || (text && !*text))
		putchar('-');
	else if (text)
		put_text(text);
	else
		put_json(value);
}

void print_fields(const char *fields, const json_t *value, const char *event)
{
	for (const char *gap = ""; *(fields += strspn(fields, ", ")); gap = "\t") {
		size_t length = strcspn(fields, ", ");

		fputs(gap, stdout);
		if (event && length == strlen("event") && strncmp(fields, "event", length) == 0)
			put_text(event);
		else
			put_field(find_field(value, fields, fields + length));
		fields += length;
	}
	putchar('\n');
}
