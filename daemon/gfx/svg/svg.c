#include "gfx/svg/svg.h"

#include <strings.h>
#include <sys/stat.h>

#include "base/file.h"

bool svg_is_file(const char *path)
{
	char start[4096] = "";
	const char *dot = strrchr(path, '.');

	if (file_peek(path, start, sizeof(start) - 1, NULL) < 0 || image_format_of(path))
		return false;

	const char *svg = *skip_blanks(start) == '<' ? strstr(start, "<svg") : NULL;
	const char *map = strstr(start, "<map");

	return (svg && (!map || svg < map)) ||
	       (dot && (strcasecmp(dot, ".svg") == 0 || strcasecmp(dot, ".svgz") == 0));
}

bool svg_file_load(struct svg_file *file, struct pool *pool, const char *path, struct error *error)
{
	struct stat status = { 0 };

	stat(path, &status);
	if (status.st_size > SVG_MAX_MIB << 20)
		return fail(error, ERROR_LIMIT, "%s: an SVG can be at most %d MiB", path,
			    SVG_MAX_MIB);

	char *text = (char *)file_load(pool, path, &file->size, error);

	if (!text)
		return false;

	/* XML allows nothing before its declaration, but people leave blank lines there. */
	size_t blanks = (size_t)(skip_blanks(text) - text);

	file->size -= blanks;
	file->text = memmove(text, text + blanks, file->size);
	file->path = pool_strdup(pool, path, error);
	if (file->size == 0)
		return fail(error, ERROR_INVALID, "%s: the file is empty", path);
	if (strncmp(text, "\x1f\x8b", 2) == 0)
		return fail(error, ERROR_INVALID, "%s: it is compressed; save it as a plain SVG",
			    path);
	return file->path != NULL;
}

static struct image *draw(struct svg_helper *helper, struct svg_document *document,
			  struct pool *pool, int32_t side, int32_t max_side, struct error *error)
{
	if (!svg_helper_measure(helper, document, NULL, error))
		return NULL;

	double zoom =
		side > 0 ? side / MAX(document->size.x, document->size.y) : document->own_zoom;
	struct vertex exact = vertex_scaled(document->size, zoom);
	struct size size = { (int32_t)clamp(round(exact.x), 1, INT32_MAX),
			     (int32_t)clamp(round(exact.y), 1, INT32_MAX) };
	struct image *image = image_create_within(pool, size, max_side, error);

	if (image &&
	    svg_helper_draw(helper, document, zoom, (struct offset){ 0, 0 }, image, NULL, error))
		return image;
	pool_free(pool, image);
	return NULL;
}

struct image *svg_draw_image(struct svg_file file, struct pool *pool, int32_t side,
			     int32_t max_side, struct error *error)
{
	struct svg_helper *helper = svg_helper_create(pool->budget, error);
	struct image *image = helper ? draw(helper, &(struct svg_document){ .file = file }, pool,
					    side, max_side, error)
				     : NULL;

	svg_helper_release(helper);
	if (!image)
		error_locate(error, "%s", file.path);
	return image;
}
