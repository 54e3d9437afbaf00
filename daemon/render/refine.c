#include "render/refine.h"

#include <math.h>

/* For refining, in one frame: in step with the machine's speed, between these. */
#define LEAST_BUDGET (3 * USEC_PER_MSEC / 2)
#define MOST_BUDGET (12 * USEC_PER_MSEC)

#define NOWHERE ((struct rect){ 0 })

/* The part of the view that the previous frame has. */
static struct rect previewed(const struct refine_input *input)
{
	struct box old = project_box(input->from_previous, box_of_rect(input->previous_view));
	struct rect view = input->view;

	return (struct rect){ (int32_t)clamp(ceil(old.low.x), view.x0, view.x1),
			      (int32_t)clamp(ceil(old.low.y), view.y0, view.y1),
			      (int32_t)clamp(floor(old.high.x), view.x0, view.x1),
			      (int32_t)clamp(floor(old.high.y), view.y0, view.y1) };
}

/*
 * A glide can go where the previous frame has nothing, so it paints that. Once that frame is too
 * little of the view, or too coarse, it paints all, which makes the next one to stretch.
 */
static struct refine_plan plan_glide(const struct refine_input *input, usec_t now)
{
	struct rect covered = previewed(input);
	bool is_too_poor =
		2 * rect_area(covered) < rect_area(input->view) || input->from_previous.zoom > 2;

	return (struct refine_plan){ is_too_poor ? NOWHERE : covered,
				     input->uses_mipmaps ? now + MOST_BUDGET : USEC_NEVER };
}

/* A frame that has the whole view to stretch has little time left. */
static usec_t budget_for(const struct refine *refine, const struct refine_input *input)
{
	if (rect_is_empty(input->filled))
		return LEAST_BUDGET / 2;
	return MIN(MAX(refine->stretch_time * 3 / 2, LEAST_BUDGET), MOST_BUDGET);
}

struct refine_plan refine_plan(const struct refine *refine, const struct refine_input *input,
			       usec_t now)
{
	bool has_preview = !rect_is_empty(input->previous_view);

	if (!has_preview && !input->uses_mipmaps)
		return (struct refine_plan){ NOWHERE, USEC_NEVER };
	if (!has_preview || !input->is_zooming)
		return (struct refine_plan){ NOWHERE, now + budget_for(refine, input) };
	if (input->is_gliding && !(input->uses_mipmaps && input->is_large_map))
		return plan_glide(input, now);
	return (struct refine_plan){ input->view, now };
}

void refine_painted(struct refine *refine, const struct refine_input *input, uint64_t painted,
		    bool is_sharp)
{
	if (is_sharp)
		refine->state = REFINE_SHARP;
	else if (input->is_zooming && painted == 0 && rect_is_empty(input->filled) &&
		 !rect_is_empty(input->previous_view))
		refine->state = REFINE_STRETCHING;
	else
		refine->state = REFINE_PARTIAL;
}

void refine_set_pending(struct refine *refine, bool is_pending)
{
	if (!refine_needs_frames(refine))
		refine->state = is_pending ? REFINE_WAITING : REFINE_SHARP;
}
