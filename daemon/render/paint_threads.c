#include "render/paint_threads.h"

#include <sched.h>
#include <stdlib.h>

struct shared_paint {
	struct paint_threads *threads;
	struct paint_context *own;
	paint_work *work;
	void *data;
};

void paint_threads_init(struct paint_threads *threads, struct jobs *jobs)
{
	const char *asked = getenv("TILEPAN_THREADS");
	cpu_set_t cores;
	long count = sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;

	count = asked ? strtol(asked, NULL, 10) : count;
	*threads = (struct paint_threads){ jobs,
					   .helper_count =
						   (int)MIN(MAX(count, 1), JOBS_MAX_THREADS) - 1 };
}

void paint_threads_clear(struct paint_threads *threads)
{
	for (int i = 0; i < threads->helper_count; i++)
		free(threads->helpers[i]);
}

static struct paint_context *create_helper(const struct paint_context *own, int thread)
{
	struct paint_context *helper = calloc(1, sizeof(*helper));

	if (!helper)
		return NULL;
	paint_context_init(helper, own->scene, own->mipmaps, own->drawings);
	helper->tiles = own->tiles;
	helper->thread = thread;
	return helper;
}

static void run_share(void *data, int share)
{
	const struct shared_paint *shared = data;

	shared->work(shared->data, share == 0 ? shared->own : shared->threads->helpers[share - 1]);
}

void paint_threads_run(struct paint_threads *threads, struct paint_context *context,
		       paint_work *work, void *data)
{
	int count = 0;

	for (; threads && count < threads->helper_count; count++) {
		if (!threads->helpers[count] &&
		    !(threads->helpers[count] = create_helper(context, count + 1)))
			break;
		threads->helpers[count]->format = context->format;
	}
	if (count == 0) {
		work(data, context);
		return;
	}
	jobs_share(threads->jobs, count, run_share,
		   &(struct shared_paint){ threads, context, work, data });
	for (int i = 0; i < count; i++) {
		region_add_region(&context->pending, &threads->helpers[i]->pending);
		region_clear(&threads->helpers[i]->pending);
	}
}
