/* The map at the camera's zoom. Scaling the composed map, not single tiles, leaves no seams. */
#include "render/paint_band.h"

#include "render/map/mipmap_cache.h"
#include "render/map/paint_layers.h"
#include "render/map/paint_pyramid.h"
#include "render/map/paint_svg.h"
#include "render/map/scale.h"

struct zoom_paint {
	struct paint_context *context;
	const struct canvas *canvas;
	int level;		/* of the pyramid; or of the mipmap, with 0 for the map itself */
	struct scaling scaling; /* from there */
	usec_t deadline;
};

static bool paint_level(const struct zoom_paint *paint, const struct canvas *canvas)
{
	const struct map *map = paint->context->scene->map;

	if (map && map->pyramid) {
		paint_pyramid(paint->context, canvas, paint->level, paint->scaling.from_origin);
		return true;
	}
	if (paint->level > 0)
		return mipmap_cache_fetch(paint->context, paint->level, canvas, paint->deadline);
	paint->context->is_pending |= paint_layers(paint->context, canvas, 0) == PAINT_PENDING;
	return true;
}

/* Halves the rectangle until its source fits a band. */
static bool paint_scaled(const struct zoom_paint *paint, struct rect rect)
{
	struct rect source = scaling_source(&paint->scaling, rect);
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
	canvas_scale(paint->canvas, rect, &band, &paint->scaling);
	return true;
}

bool paint_zoomed_map(struct paint_context *context, const struct canvas *canvas, usec_t deadline)
{
	const struct scene *scene = context->scene;
	const struct pyramid *pyramid = scene->map ? scene->map->pyramid : NULL;
	struct projection projection = camera_projection(&scene->camera);
	struct zoom_paint paint = { context, canvas, .deadline = deadline };
	double zoom = projection.zoom;

	if (scene->map && scene->map->plan) {
		paint_svg(context, canvas);
		return true;
	}
	if (pyramid) {
		paint.level = pyramid_level_for(pyramid, zoom);
		zoom *= pyramid_pixel(pyramid, paint.level);
	}
	/* The smallest picture that need not be enlarged. */
	while (scene->map && scene_uses_mipmaps(scene) && zoom <= 0.5) {
		zoom *= 2;
		paint.level++;
	}
	paint.scaling = (struct scaling){
		zoom,
		{ floor(projection.origin.x / zoom), floor(projection.origin.y / zoom) },
		projection.origin,
		scene->settings.filter,
	};
	return zoom == 1 || !scene->map ? paint_level(&paint, canvas)
					: paint_scaled(&paint, canvas->rect);
}
