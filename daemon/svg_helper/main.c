/*
 * tilepan-svg draws SVG for the daemon, which talks to it on its standard input. It is a process of
 * its own because librsvg can be neither cancelled nor held to a budget.
 *
 * usage: tilepan-svg MEMORY_LIMIT
 */
#include <librsvg/rsvg.h>
#include <malloc.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "gfx/svg/helper_protocol.h"

#define DPI 96
/* librsvg walks the whole document for any part of it, so a window this large is recorded once. */
#define WINDOW_SIDE 16384
/* Filters and masks take images of the whole window, so theirs is only this much round a part. */
#define EFFECT_MARGIN 64

struct document {
	RsvgHandle *handle;
	struct svg_reply facts;
	bool has_effects; /* filters or masks */
};

struct helper {
	GHashTable *documents; /* by number */
	cairo_surface_t *recording;
	struct svg_request recorded; /* the window that it holds */
};

static bool receive(void *buffer, size_t size)
{
	return size == 0 || recv(STDIN_FILENO, buffer, size, MSG_WAITALL) == (ssize_t)size;
}

static bool transmit(const void *buffer, size_t size)
{
	return send(STDIN_FILENO, buffer, size, 0) == (ssize_t)size;
}

/* A drawing that states no size ends where its ink does. */
static void measure(struct document *document, GError **error)
{
	struct svg_reply *facts = &document->facts;
	gboolean has_view_box;
	RsvgRectangle box = { 0 };
	double width, height;
	bool has_size = rsvg_handle_get_intrinsic_size_in_pixels(document->handle, &width, &height);

	rsvg_handle_get_intrinsic_dimensions(document->handle, NULL, NULL, NULL, NULL,
					     &has_view_box, &box);
	if (!has_view_box && has_size) {
		box = (RsvgRectangle){ 0, 0, width, height };
	} else if (!has_view_box) {
		rsvg_handle_get_geometry_for_layer(
			document->handle, NULL, &(RsvgRectangle){ 0, 0, 1, 1 }, &box, NULL, error);
		box = (RsvgRectangle){ 0, 0, box.x + box.width, box.y + box.height };
	}
	facts->width = box.width;
	facts->height = box.height;
	facts->own_zoom = has_size ? fmin(width / box.width, height / box.height) : 1;
}

static bool mentions_effects(const char *text, size_t size)
{
	static const char *const words[] = { "filter=", "filter:", "mask=", "mask:" };

	for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
		if (memmem(text, size, words[i], strlen(words[i])))
			return true;
	}
	/* These words cannot be found in UTF-16. */
	return memchr(text, 0, size) != NULL;
}

/* It would override the one that record() gives it. The daemon warns of that. */
static void disable_root_transform(char *text, size_t size)
{
	char *tag = memmem(text, size, "<svg", strlen("<svg"));
	char *end = tag ? memchr(tag, '>', size - (size_t)(tag - text)) : NULL;

	while (end && (tag = memmem(tag, (size_t)(end - tag), "transform", strlen("transform"))))
		*tag = '_';
}

/* librsvg reads no file outside the folder of the one that it is told of. */
static void parse(struct document *document, const char *path, const char *text, size_t size,
		  GError **error)
{
	g_autoptr(GFile) file = g_file_new_for_path(path);
	g_autoptr(GInputStream) stream =
		g_memory_input_stream_new_from_data(text, (gssize)size, NULL);

	document->has_effects = mentions_effects(text, size);
	document->handle = rsvg_handle_new_from_stream_sync(
		stream, file, RSVG_HANDLE_FLAG_UNLIMITED, NULL, error);
	if (document->handle) {
		rsvg_handle_set_dpi(document->handle, DPI);
		measure(document, error);
	}
}

static bool receive_document(struct document *document, const struct svg_request *request,
			     GError **error)
{
	char *path = g_malloc0(request->path_size + 1), *text = g_malloc(request->text_size);
	bool ok = receive(path, request->path_size) && receive(text, request->text_size);

	if (ok) {
		disable_root_transform(text, request->text_size);
		parse(document, path, text, request->text_size, error);
	}
	g_free(path);
	g_free(text);
	return ok;
}

/* It depends only on the request, so a pixel is the same whatever was drawn before. */
static struct svg_request window_for(const struct document *document, struct svg_request part)
{
	struct svg_request window = part;

	if (document->has_effects) {
		window.x = MAX(part.x - EFFECT_MARGIN, 0);
		window.y = MAX(part.y - EFFECT_MARGIN, 0);
		window.width += 2 * EFFECT_MARGIN;
		window.height += 2 * EFFECT_MARGIN;
	} else {
		window.x -= part.x % WINDOW_SIDE;
		window.y -= part.y % WINDOW_SIDE;
		window.width = MAX(part.width, WINDOW_SIDE);
		window.height = MAX(part.height, WINDOW_SIDE);
	}
	return window;
}

/*
 * librsvg's own images are as large as the viewport. So the viewport is squeezed into the window,
 * and a style sheet stretches the drawing back, and moves it.
 */
static cairo_surface_t *record(const struct document *document, struct svg_request window,
			       GError **error)
{
	RsvgRectangle viewport = { 0, 0, document->facts.width, document->facts.height };
	double x_scale = window.width / viewport.width, y_scale = window.height / viewport.height;
	g_autofree char *style =
		g_strdup_printf(":root { transform: matrix(%.17g, 0, 0, %.17g, %.17g, %.17g) }",
				window.zoom / x_scale, window.zoom / y_scale, -window.x / x_scale,
				-window.y / y_scale);
	cairo_surface_t *recording = cairo_recording_surface_create(
		CAIRO_CONTENT_COLOR_ALPHA,
		&(cairo_rectangle_t){ 0, 0, window.width, window.height });
	cairo_t *cairo = cairo_create(recording);

	cairo_scale(cairo, x_scale, y_scale);
	if (rsvg_handle_set_stylesheet(document->handle, (const guint8 *)style, strlen(style),
				       error))
		rsvg_handle_render_document(document->handle, cairo, &viewport, error);
	cairo_destroy(cairo);
	return recording;
}

static bool is_recorded(const struct helper *helper, struct svg_request window)
{
	struct svg_request last = helper->recorded;

	return helper->recording && last.document == window.document && last.zoom == window.zoom &&
	       last.x == window.x && last.y == window.y && last.width == window.width &&
	       last.height == window.height;
}

static void draw(struct helper *helper, const struct document *document, struct svg_request part,
		 cairo_surface_t *image, GError **error)
{
	struct svg_request window = window_for(document, part);

	if (!is_recorded(helper, window)) {
		g_clear_pointer(&helper->recording, cairo_surface_destroy);
		helper->recording = record(document, window, error);
		helper->recorded = window;
	}

	cairo_t *cairo = cairo_create(image);

	cairo_set_source_surface(cairo, helper->recording, window.x - part.x, window.y - part.y);
	cairo_paint(cairo);
	if (!*error && cairo_status(cairo) != CAIRO_STATUS_SUCCESS)
		g_set_error_literal(error, RSVG_ERROR, RSVG_ERROR_FAILED,
				    cairo_status_to_string(cairo_status(cairo)));
	cairo_destroy(cairo);
	cairo_surface_flush(image);
	if (*error || document->has_effects)
		g_clear_pointer(&helper->recording, cairo_surface_destroy);
}

/* False once the daemon has gone. */
static bool serve(struct helper *helper, const struct svg_request *request)
{
	void *key = GUINT_TO_POINTER(request->document); /* NOLINT(performance-no-int-to-ptr) */
	g_autoptr(GError) error = NULL;

	if (request->text_size > 0)
		g_hash_table_insert(helper->documents, key, g_new0(struct document, 1));

	struct document *document = g_hash_table_lookup(helper->documents, key);

	if (!document || (request->text_size > 0 && !receive_document(document, request, &error)))
		return false;

	cairo_surface_t *image =
		cairo_image_surface_create(CAIRO_FORMAT_ARGB32, request->width, request->height);
	size_t size = 4 * (size_t)request->width * (size_t)request->height;
	struct svg_reply reply = document->facts;

	if (!error && size > 0)
		draw(helper, document, *request, image, &error);
	if (error)
		g_strlcpy(reply.error, error->message, sizeof(reply.error));

	bool ok = transmit(&reply, sizeof(reply)) &&
		  (error || size == 0 || transmit(cairo_image_surface_get_data(image), size));

	cairo_surface_destroy(image);
	/* Parsing leaves much behind. */
	if (request->text_size > 0)
		malloc_trim(0);
	return ok;
}

static void limit_memory(rlim_t limit)
{
	FILE *score = fopen("/proc/self/oom_score_adj", "we");

	setrlimit(RLIMIT_DATA, &(struct rlimit){ limit, limit });
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
	/* If the board runs out first, the kernel ends this rather than the daemon. */
	if (score) {
		fputs("1000", score);
		fclose(score);
	}
}

int main(int argc, char **argv)
{
	struct svg_request request;

	if (argc != 2) {
		fputs("tilepan-svg is started by tilepand, and is of no use alone\n", stderr);
		return 2;
	}
	limit_memory(strtoull(argv[1], NULL, 10));
	/* Each of librsvg's threads would count against that limit. */
	setenv("RAYON_NUM_THREADS", "1", true);

	struct helper helper = { .documents = g_hash_table_new(NULL, NULL) };

	while (receive(&request, sizeof(request))) {
		/* The daemon keeps the time. This is for when it has died. */
		alarm(2 * SVG_TIME_LIMIT);
		if (!serve(&helper, &request))
			break;
		alarm(0);
	}
	return 0;
}
