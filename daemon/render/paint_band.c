#include "render/paint_band.h"

void paint_context_init(struct paint_context *context, const struct scene *scene,
			struct mipmap_cache *mipmaps, struct drawing_cache *drawings)
{
	context->scene = scene;
	context->mipmaps = mipmaps;
	context->drawings = drawings;
	context->clock = clock_now;
	context->band.kernels = context->upright.kernels = kernels_best();
	context->unscaled.kernels = context->unreduced.kernels = context->layer.kernels =
		kernels_best();
}

bool paint_band(struct paint_context *context, const struct canvas *band, enum band_parts parts,
		usec_t deadline)
{
	enum rotation rotation = context->scene->display.rotation,
		      back = rotation_inverse(rotation);
	struct canvas upright =
		rotation == ROTATE_0 ? *band
				     : band_for(&context->upright, rect_rotated(band->rect, back));

	context->is_pending = context->has_made_mipmap = false;
	if (parts & BAND_RING && !paint_zoomed_map(context, &upright, deadline))
		return false;
	if (!(parts & BAND_RING) && rotation != ROTATE_0)
		canvas_rotate(&upright, band, back);
	paint_items(context, &upright, parts);
	if (rotation != ROTATE_0)
		canvas_rotate(band, &upright, rotation);
	if (context->is_pending)
		region_add(&context->pending, upright.rect);
	return true;
}
