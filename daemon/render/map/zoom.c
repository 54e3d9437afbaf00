#include "render/map/zoom.h"

#include "render/map/paint_layers.h"
#include "render/map/scale.h"

struct exposure {
	struct lens *lens;
	const struct scene *scene;
	const struct canvas *canvas;
	int level;		/* of the overview, or 0 for the map itself */
	struct scaling scaling; /* from there */
	usec_t deadline;
};

void lens_init(struct lens *lens, struct budget *budget, const struct kernels *kernels)
{
	lens->mipmap_cache.pool.budget = budget;
	lens->mipmap_cache.scratch.kernels = lens->source.kernels = kernels;
}

/* Halves the rectangle until its source fits a band. */
static bool expose(const struct exposure *exposure, struct rect rect)
{
	struct rect source = world_to_map(rect, exposure->scaling.zoom);
	int32_t widest = MAX(rect_width(source), rect_width(rect));

	if (rect_area(source) > BAND_PIXELS || widest > SCALE_MAX_SIDE) {
		struct rect first = rect, second = rect;

		if (rect_width(rect) > rect_height(rect) || widest > SCALE_MAX_SIDE)
			first.x1 = second.x0 = rect.x0 + rect_width(rect) / 2;
		else
			first.y1 = second.y0 = rect.y0 + rect_height(rect) / 2;
		return expose(exposure, first) && expose(exposure, second);
	}

	struct canvas band = band_for(&exposure->lens->source, source);

	if (exposure->level == 0)
		paint_scene(exposure->scene, &band);
	else if (!mipmap_cache_fetch(&exposure->lens->mipmap_cache, exposure->scene,
				     exposure->level, &band, exposure->deadline))
		return false;
	canvas_scale(exposure->canvas, rect, &band, exposure->scaling);
	return true;
}

bool lens_paint(struct lens *lens, const struct scene *scene, const struct canvas *canvas,
		usec_t deadline)
{
	struct exposure exposure = {
		lens,	 scene, canvas, 0, { scene->camera.pose.zoom, scene->settings.filter },
		deadline
	};

	if (exposure.scaling.zoom == ZOOM_UNIT || !scene->map) {
		paint_scene(scene, canvas);
		return true;
	}
	/* The smallest picture that need not be enlarged. */
	while (scene_uses_mipmaps(scene) && exposure.scaling.zoom <= ZOOM_UNIT / 2) {
		exposure.scaling.zoom *= 2;
		exposure.level++;
	}
	return expose(&exposure, canvas->rect);
}
