#include "base/jobs.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"

/* On a core that they share, the event loop then gets three parts in four. */
#define NICENESS 5
/* Even on one core, a load and a screenshot leave a thread for short jobs. */
#define MIN_THREADS 3
/* How long the loop takes in results before it sees to other things. */
#define DONE_TIME USEC_PER_MSEC

TAILQ_HEAD(job_queue, job);

/* It is on the stack of a worker, which waits for the answer. */
struct loop_call {
	bool (*call)(void *data);
	void *data;
	bool is_answered, result;
	TAILQ_ENTRY(loop_call) link;
};

struct shared_work {
	void (*work)(void *data, int share);
	void *data;
	int wanted, started, running; /* helpers */
};

struct jobs {
	pthread_t loop_thread, threads[JOBS_MAX_THREADS];
	int thread_count;
	int wakeup;
	sd_event_source *source;
	TAILQ_HEAD(, job_watch) watches;

	pthread_mutex_t lock; /* over the rest, and over each series */
	pthread_cond_t submitted, answered, helped;
	struct shared_work shared;
	TAILQ_HEAD(, loop_call) calls;
	struct job_queue waiting[JOB_PRIORITIES], running, done;
	bool is_stopping;
};

static struct job *start_next(struct jobs *jobs)
{
	for (int priority = 0; priority < JOB_PRIORITIES; priority++) {
		struct job *job = TAILQ_FIRST(&jobs->waiting[priority]);

		if (job) {
			TAILQ_REMOVE(&jobs->waiting[priority], job, link);
			TAILQ_INSERT_TAIL(&jobs->running, job, link);
			return job;
		}
	}
	return NULL;
}

static void end(struct jobs *jobs, struct job *job)
{
	if (TAILQ_EMPTY(&jobs->done))
		eventfd_write(jobs->wakeup, 1);
	TAILQ_REMOVE(&jobs->running, job, link);
	TAILQ_INSERT_TAIL(&jobs->done, job, link);
	if (!job->series)
		return;

	struct job *next = TAILQ_FIRST(&job->series->later);

	job->series->is_busy = next != NULL;
	if (next) {
		TAILQ_REMOVE(&job->series->later, next, link);
		TAILQ_INSERT_TAIL(&jobs->waiting[next->priority], next, link);
		/* This thread may have another job to take first. */
		if (TAILQ_FIRST(&jobs->waiting[next->priority]) != next ||
		    !TAILQ_EMPTY(&jobs->waiting[JOB_FOR_FRAME]))
			pthread_cond_signal(&jobs->submitted);
	}
}

/* With the lock held. */
static void help(struct jobs *jobs)
{
	struct shared_work *shared = &jobs->shared;
	int share = ++shared->started;

	shared->running++;
	pthread_mutex_unlock(&jobs->lock);
	shared->work(shared->data, share);
	pthread_mutex_lock(&jobs->lock);
	if (--shared->running == 0)
		pthread_cond_signal(&jobs->helped);
}

static void *work(void *data)
{
	struct jobs *jobs = data;

	/* A job that starts must not interrupt a frame. Linux sets both for this thread alone. */
	sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){ 0 });
	setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
	pthread_mutex_lock(&jobs->lock);
	while (!jobs->is_stopping) {
		if (jobs->shared.started < jobs->shared.wanted) {
			help(jobs);
			continue;
		}

		struct job *job = start_next(jobs);

		if (!job) {
			pthread_cond_wait(&jobs->submitted, &jobs->lock);
			continue;
		}
		pthread_mutex_unlock(&jobs->lock);
		if (job->run && !job->cancelled)
			job->run(job);
		pthread_mutex_lock(&jobs->lock);
		end(jobs, job);
	}
	pthread_mutex_unlock(&jobs->lock);
	return NULL;
}

/* False if none was done. */
static bool report_one(struct jobs *jobs)
{
	pthread_mutex_lock(&jobs->lock);

	struct job *job = TAILQ_FIRST(&jobs->done);

	if (job)
		TAILQ_REMOVE(&jobs->done, job, link);
	pthread_mutex_unlock(&jobs->lock);
	if (job)
		job->done(job);
	return job != NULL;
}

static void notify_watches(struct jobs *jobs)
{
	for (struct job_watch *watch = TAILQ_FIRST(&jobs->watches), *next; watch; watch = next) {
		next = TAILQ_NEXT(watch, link);
		watch->notify(watch, jobs->is_stopping);
	}
}

static void answer_calls(struct jobs *jobs)
{
	pthread_mutex_lock(&jobs->lock);
	for (struct loop_call *call; (call = TAILQ_FIRST(&jobs->calls));) {
		TAILQ_REMOVE(&jobs->calls, call, link);
		pthread_mutex_unlock(&jobs->lock);
		call->result = call->call(call->data);
		pthread_mutex_lock(&jobs->lock);
		call->is_answered = true;
		pthread_cond_broadcast(&jobs->answered);
	}
	pthread_mutex_unlock(&jobs->lock);
}

static int on_wakeup(sd_event_source *source, int fd, uint32_t events, void *jobs)
{
	usec_t deadline = clock_now() + DONE_TIME;

	eventfd_read(fd, &(eventfd_t){ 0 });
	answer_calls(jobs);
	while (report_one(jobs)) {
		if (clock_now() >= deadline) {
			eventfd_write(fd, 1);
			break;
		}
	}
	notify_watches(jobs);
	return 0;
}

/* Returns an errno, or 0. */
static int start(struct jobs *jobs, sd_event *loop)
{
	long count = MIN(MAX(sysconf(_SC_NPROCESSORS_ONLN), MIN_THREADS), JOBS_MAX_THREADS);
	sigset_t all, before;

	jobs->wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (jobs->wakeup < 0)
		return errno;

	int status = sd_event_add_io(loop, &jobs->source, jobs->wakeup, EPOLLIN, on_wakeup, jobs);

	if (status < 0)
		return -status;
	/* Signals are for the event loop. A fault is not, or no sanitizer could report it. */
	sigfillset(&all);
	sigdelset(&all, SIGSEGV);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	while (jobs->thread_count < count &&
	       (status = pthread_create(&jobs->threads[jobs->thread_count], NULL, work, jobs)) == 0)
		jobs->thread_count++;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return status;
}

struct jobs *jobs_create(sd_event *loop, struct error *error)
{
	struct jobs *jobs = calloc(1, sizeof(*jobs));

	if (!jobs)
		return no_memory(error);
	pthread_mutex_init(&jobs->lock, NULL);
	pthread_cond_init(&jobs->submitted, NULL);
	pthread_cond_init(&jobs->answered, NULL);
	pthread_cond_init(&jobs->helped, NULL);
	jobs->loop_thread = pthread_self();
	TAILQ_INIT(&jobs->calls);
	for (int priority = 0; priority < JOB_PRIORITIES; priority++)
		TAILQ_INIT(&jobs->waiting[priority]);
	TAILQ_INIT(&jobs->running);
	TAILQ_INIT(&jobs->done);
	TAILQ_INIT(&jobs->watches);

	int cause = start(jobs, loop);

	if (cause == 0)
		return jobs;
	jobs_destroy(jobs);
	return fail_null(error, ERROR_INTERNAL, "cannot start a thread: %s", strerror(cause));
}

void jobs_destroy(struct jobs *jobs)
{
	struct job *job;

	if (!jobs)
		return;
	pthread_mutex_lock(&jobs->lock);
	jobs->is_stopping = true;
	TAILQ_FOREACH(job, &jobs->running, link)
		job_cancel(job);
	pthread_cond_broadcast(&jobs->submitted);
	pthread_cond_broadcast(&jobs->answered);
	pthread_mutex_unlock(&jobs->lock);
	while (jobs->thread_count > 0)
		pthread_join(jobs->threads[--jobs->thread_count], NULL);

	while ((job = start_next(jobs)))
		end(jobs, job);
	TAILQ_FOREACH(job, &jobs->done, link)
		job_cancel(job);
	while (report_one(jobs))
		continue;
	notify_watches(jobs);
	sd_event_source_disable_unref(jobs->source);
	if (jobs->wakeup >= 0)
		close(jobs->wakeup);
	pthread_cond_destroy(&jobs->submitted);
	pthread_cond_destroy(&jobs->answered);
	pthread_cond_destroy(&jobs->helped);
	pthread_mutex_destroy(&jobs->lock);
	free(jobs);
}

int jobs_thread_count(const struct jobs *jobs)
{
	return jobs->thread_count;
}

void jobs_submit(struct jobs *jobs, struct job *job)
{
	struct job_series *series = job->series;

	pthread_mutex_lock(&jobs->lock);
	if (series && series->is_busy) {
		TAILQ_INSERT_TAIL(&series->later, job, link);
		pthread_mutex_unlock(&jobs->lock);
		return;
	}
	if (series) {
		series->is_busy = true;
		TAILQ_INIT(&series->later);
	}
	TAILQ_INSERT_TAIL(&jobs->waiting[job->priority], job, link);
	pthread_mutex_unlock(&jobs->lock);
	pthread_cond_signal(&jobs->submitted);
}

void jobs_share(struct jobs *jobs, int helpers, void (*call)(void *data, int share), void *data)
{
	pthread_mutex_lock(&jobs->lock);
	jobs->shared = (struct shared_work){ call, data, .wanted = helpers };
	pthread_mutex_unlock(&jobs->lock);
	for (int i = 0; i < helpers; i++)
		pthread_cond_signal(&jobs->submitted);
	call(data, 0);
	pthread_mutex_lock(&jobs->lock);
	jobs->shared.wanted = 0;
	while (jobs->shared.running > 0)
		pthread_cond_wait(&jobs->helped, &jobs->lock);
	pthread_mutex_unlock(&jobs->lock);
}

struct disposal {
	struct job job;
	void (*destroy)(void *thing);
	void *thing; /* NULL once it is destroyed */
};

static void run_disposal(struct job *job)
{
	struct disposal *disposal = (struct disposal *)job;

	if (disposal->thing)
		disposal->destroy(disposal->thing);
	disposal->thing = NULL;
}

static void end_disposal(struct job *job)
{
	run_disposal(job);
	free(job);
}

void jobs_dispose(struct jobs *jobs, struct job_series *series, void (*destroy)(void *thing),
		  void *thing)
{
	struct disposal *disposal = jobs->is_stopping ? NULL : malloc(sizeof(*disposal));

	if (!disposal) {
		destroy(thing);
		return;
	}
	*disposal = (struct disposal){
		{ run_disposal, end_disposal, JOB_FOR_REQUEST, .series = series }, destroy, thing
	};
	jobs_submit(jobs, &disposal->job);
}

bool jobs_call_on_loop(struct jobs *jobs, bool (*call)(void *data), void *data)
{
	struct loop_call waiting = { .call = call, .data = data };

	if (pthread_equal(pthread_self(), jobs->loop_thread))
		return call(data);
	pthread_mutex_lock(&jobs->lock);
	TAILQ_INSERT_TAIL(&jobs->calls, &waiting, link);
	eventfd_write(jobs->wakeup, 1);
	while (!waiting.is_answered && !jobs->is_stopping)
		pthread_cond_wait(&jobs->answered, &jobs->lock);
	if (!waiting.is_answered)
		TAILQ_REMOVE(&jobs->calls, &waiting, link);
	pthread_mutex_unlock(&jobs->lock);
	return waiting.result;
}

void jobs_watch(struct jobs *jobs, struct job_watch *watch)
{
	if (!watch->jobs)
		TAILQ_INSERT_TAIL(&jobs->watches, watch, link);
	watch->jobs = jobs;
}

void jobs_unwatch(struct job_watch *watch)
{
	if (watch->jobs)
		TAILQ_REMOVE(&watch->jobs->watches, watch, link);
	watch->jobs = NULL;
}
