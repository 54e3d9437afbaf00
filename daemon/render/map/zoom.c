/* The map at the camera's zoom. Scaling the composed map, not single tiles, leaves no seams. */
#include "render/paint_band.h"

#include "render/map/mipmap_cache.h"
#include "render/map/paint_layers.h"
#include "render/map/scale.h"

struct zoom_paint {
	struct paint_context *context;
	const struct canvas *canvas;
	int level;		/* of the mipmap, or 0 for the map itself */
	struct scaling scaling; /* from there */
	usec_t deadline;
};

static bool paint_level(const struct zoom_paint *paint, const struct canvas *canvas)
{
	if (paint->level > 0)
		return mipmap_cache_fetch(paint->context, paint->level, canvas, paint->deadline);
	paint->context->is_pending |= paint_layers(paint->context, canvas, 0) == PAINT_PENDING;
	return true;
}

/* Halves the rectangle until its source fits a band. */
static bool paint_scaled(const struct zoom_paint *paint, struct rect rect)
{
	struct rect source = world_to_map(rect, paint->scaling.zoom);
	int32_t widest = MAX(rect_width(source), rect_width(rect));

	if (rect_area(source) > BAND_PIXELS || widest > SCALE_MAX_SIDE) {
		struct rect first = rect, second = rect;

		if (rect_width(rect) > rect_height(rect) || widest > SCALE_MAX_SIDE)
			first.x1 = second.x0 = rect.x0 + rect_width(rect) / 2;
		else
			first.y1 = second.y0 = rect.y0 + rect_height(rect) / 2;
		return paint_scaled(paint, first) && paint_scaled(paint, second);
	}

	struct canvas band = band_for(&paint->context->unscaled, source);

	if (!paint_level(paint, &band))
		return false;
	canvas_scale(paint->canvas, rect, &band, paint->scaling);
	return true;
}

bool paint_zoomed_map(struct paint_context *context, const struct canvas *canvas, usec_t deadline)
{
	const struct scene *scene = context->scene;
	struct zoom_paint paint = {
		context, canvas, 0, { scene->camera.pose.zoom, scene->settings.filter }, deadline
	};

	if (paint.scaling.zoom == ZOOM_UNIT || !scene->map)
		return paint_level(&paint, canvas);
	/* The smallest picture that need not be enlarged. */
	while (scene_uses_mipmaps(scene) && paint.scaling.zoom <= ZOOM_UNIT / 2) {
		paint.scaling.zoom *= 2;
		paint.level++;
	}
	return paint_scaled(&paint, canvas->rect);
}
