/* The order in which jobs run, and what becomes of those that are cancelled. */
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "base/geometry.h"
#include "base/jobs.h"

struct fixture {
	sd_event *loop;
	struct jobs *jobs;
	atomic_int started;
	int done;
};

struct probe {
	struct job job;
	struct fixture *fixture;
	bool blocks;	  /* until it is cancelled */
	atomic_int place; /* among those that started, from 1 */
	int done_count;
};

static void run(struct job *job)
{
	struct probe *probe = (struct probe *)job;

	probe->place = ++probe->fixture->started;
	while (probe->blocks && !job->cancelled)
		sched_yield();
}

static void done(struct job *job)
{
	((struct probe *)job)->done_count++;
	((struct probe *)job)->fixture->done++;
}

static void submit(struct fixture *fixture, struct probe *probe, enum job_priority priority,
		   struct job_series *series, bool blocks)
{
	*probe = (struct probe){ { run, done, priority, .series = series },
				 fixture,
				 .blocks = blocks };
	jobs_submit(fixture->jobs, &probe->job);
}

static void await_done(struct fixture *fixture, int count)
{
	while (fixture->done < count)
		sd_event_run(fixture->loop, UINT64_MAX);
}

static int block_every_thread(struct fixture *fixture, struct probe blockers[JOBS_MAX_THREADS])
{
	int count = MIN(MAX((int)sysconf(_SC_NPROCESSORS_ONLN), 3), JOBS_MAX_THREADS);

	for (int i = 0; i < count; i++)
		submit(fixture, &blockers[i], JOB_FOR_FRAME, NULL, true);
	while (fixture->started < count)
		sched_yield();
	return count;
}

static bool count_call(void *fixture)
{
	return ++((struct fixture *)fixture)->done > 0;
}

static void call_the_loop(struct job *job)
{
	struct probe *probe = (struct probe *)job;

	probe->fixture->started++;
	probe->place = jobs_call_on_loop(probe->fixture->jobs, count_call, probe->fixture) ? 1 : -1;
}

static void a_worker_waits_for_the_loop_unless_that_is_ending(void **state)
{
	struct fixture *fixture = *state;
	struct probe probes[2];

	for (int i = 0; i < 2; i++) {
		probes[i] = (struct probe){ { call_the_loop, done, .priority = JOB_FOR_REQUEST },
					    .fixture = fixture };
		jobs_submit(fixture->jobs, &probes[i].job);
		await_done(fixture, 2);
	}
	while (fixture->started < 2)
		sched_yield();
	jobs_destroy(fixture->jobs);
	fixture->jobs = NULL;
	assert_int_equal(probes[0].place, 1);
	assert_int_equal(probes[1].place, -1);
}

static int set_up(void **state)
{
	struct fixture *fixture = *state = calloc(1, sizeof(*fixture));

	if (!fixture || sd_event_new(&fixture->loop) < 0)
		return -1;
	fixture->jobs = jobs_create(fixture->loop, &(struct error){ 0 });
	return fixture->jobs ? 0 : -1;
}

static void stop(struct fixture *fixture)
{
	jobs_destroy(fixture->jobs);
	fixture->jobs = NULL;
}

static int tear_down(void **state)
{
	struct fixture *fixture = *state;

	stop(fixture);
	sd_event_unref(fixture->loop);
	free(fixture);
	return 0;
}

static void jobs_start_by_priority_and_a_cancelled_one_never(void **state)
{
	static const enum job_priority priorities[] = { JOB_CONTINUED, JOB_FOR_REQUEST,
							JOB_FOR_FRAME, JOB_FOR_REQUEST,
							JOB_FOR_FRAME };
	static const int places[] = { 4, 2, 1, 3 };
	struct probe blockers[JOBS_MAX_THREADS], probes[LENGTH(priorities)];
	struct fixture *fixture = *state;
	int threads = block_every_thread(fixture, blockers);

	for (size_t i = 0; i < LENGTH(probes); i++)
		submit(fixture, &probes[i], priorities[i], NULL, false);
	job_cancel(&probes[4]);
	job_cancel(&blockers[0]);
	await_done(fixture, 1 + LENGTH(probes));
	stop(fixture);
	for (size_t i = 0; i < LENGTH(places); i++)
		assert_int_equal(probes[i].place, threads + places[i]);
	assert_true(probes[4].place == 0 && probes[4].done_count == 1);
}

static void a_series_runs_in_order_and_holds_up_no_other_job(void **state)
{
	struct fixture *fixture = *state;
	struct job_series series = { 0 };
	struct probe probes[50], other;

	for (size_t i = 0; i < LENGTH(probes); i++)
		submit(fixture, &probes[i], JOB_FOR_REQUEST, &series, i == 0);
	while (fixture->started == 0)
		sched_yield();
	submit(fixture, &other, JOB_CONTINUED, NULL, false);
	await_done(fixture, 1);
	assert_true(other.done_count == 1 && fixture->started == 2);
	job_cancel(&probes[0]);
	await_done(fixture, 1 + LENGTH(probes));
	for (int i = 1; i < (int)LENGTH(probes); i++)
		assert_int_equal(probes[i].place, i + 2);
}

static void count_disposal(void *count)
{
	++*(int *)count;
}

static void stopping_ends_every_job_once(void **state)
{
	struct probe blockers[JOBS_MAX_THREADS], waiting;
	struct fixture *fixture = *state;
	int threads = block_every_thread(fixture, blockers), disposals = 0;

	submit(fixture, &waiting, JOB_FOR_REQUEST, NULL, false);
	jobs_dispose(fixture->jobs, NULL, count_disposal, &disposals);
	stop(fixture);
	assert_int_equal(fixture->done, threads + 1);
	assert_true(waiting.job.cancelled && waiting.place == 0 && disposals == 1);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(jobs_start_by_priority_and_a_cancelled_one_never),
		TEST(a_series_runs_in_order_and_holds_up_no_other_job),
		TEST(a_worker_waits_for_the_loop_unless_that_is_ending),
		TEST(stopping_ends_every_job_once),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
