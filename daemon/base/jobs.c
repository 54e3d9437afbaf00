#include "base/jobs.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

/* On a core that they share, the event loop then gets three parts in four. */
#define NICENESS 5

STAILQ_HEAD(jobs, job);

struct worker {
	pthread_t thread;
	bool started;
	int wakeup;
	sd_event_source *source;
	atomic_bool cancelled;

	pthread_mutex_t lock; /* over the two queues */
	pthread_cond_t submitted;
	struct jobs waiting, done;
};

static struct job *take(struct jobs *jobs)
{
	struct job *job = STAILQ_FIRST(jobs);

	if (job)
		STAILQ_REMOVE_HEAD(jobs, link);
	return job;
}

/* Frames and replies are not to be cut into by a job's start. Linux has both for each thread. */
static void give_way(void)
{
	sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){ 0 });
	setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
}

static void *work(void *data)
{
	struct worker *worker = data;

	give_way();
	pthread_mutex_lock(&worker->lock);
	while (!atomic_load(&worker->cancelled)) {
		struct job *job = take(&worker->waiting);

		if (!job) {
			pthread_cond_wait(&worker->submitted, &worker->lock);
			continue;
		}
		pthread_mutex_unlock(&worker->lock);
		job->run(job, &worker->cancelled);
		pthread_mutex_lock(&worker->lock);
		STAILQ_INSERT_TAIL(&worker->done, job, link);
		eventfd_write(worker->wakeup, 1);
	}
	pthread_mutex_unlock(&worker->lock);
	return NULL;
}

static int on_done(sd_event_source *source, int fd, uint32_t events, void *data)
{
	struct worker *worker = data;
	eventfd_t one;

	if (eventfd_read(fd, &one) < 0)
		return 0;
	pthread_mutex_lock(&worker->lock);

	struct job *job = take(&worker->done);

	pthread_mutex_unlock(&worker->lock);
	if (job->finish)
		job->finish(job);
	job->destroy(job);
	return 0;
}

/* Returns an errno, or 0. */
static int start(struct worker *worker, sd_event *loop)
{
	sigset_t all, before;

	worker->wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK | EFD_SEMAPHORE);
	if (worker->wakeup < 0)
		return errno;

	int status =
		sd_event_add_io(loop, &worker->source, worker->wakeup, EPOLLIN, on_done, worker);

	if (status < 0)
		return -status;
	/* Signals are for the event loop. */
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	status = pthread_create(&worker->thread, NULL, work, worker);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	worker->started = status == 0;
	return status;
}

struct worker *worker_create(sd_event *loop, struct error *error)
{
	struct worker *worker = calloc(1, sizeof(*worker));

	if (!worker)
		return no_memory(error);
	pthread_mutex_init(&worker->lock, NULL);
	pthread_cond_init(&worker->submitted, NULL);
	STAILQ_INIT(&worker->waiting);
	STAILQ_INIT(&worker->done);

	int cause = start(worker, loop);

	if (cause == 0)
		return worker;
	worker_destroy(worker);
	return fail_null(error, ERROR_INTERNAL, "cannot start a thread: %s", strerror(cause));
}

void worker_destroy(struct worker *worker)
{
	if (!worker)
		return;
	pthread_mutex_lock(&worker->lock);
	atomic_store(&worker->cancelled, true);
	pthread_cond_signal(&worker->submitted);
	pthread_mutex_unlock(&worker->lock);
	if (worker->started)
		pthread_join(worker->thread, NULL);

	STAILQ_CONCAT(&worker->done, &worker->waiting);
	for (struct job *job; (job = take(&worker->done));)
		job->destroy(job);
	sd_event_source_disable_unref(worker->source);
	if (worker->wakeup >= 0)
		close(worker->wakeup);
	pthread_cond_destroy(&worker->submitted);
	pthread_mutex_destroy(&worker->lock);
	free(worker);
}

void worker_submit(struct worker *worker, struct job *job)
{
	pthread_mutex_lock(&worker->lock);
	STAILQ_INSERT_TAIL(&worker->waiting, job, link);
	pthread_cond_signal(&worker->submitted);
	pthread_mutex_unlock(&worker->lock);
}
