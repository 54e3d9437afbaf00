/*
 * A library to preload, which times the turns of the event loop into the file $TIME_TURNS. A turn
 * is the main thread's CPU time from one epoll_wait() to the next.
 */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* In nanoseconds. */
struct turns {
	_Atomic int64_t longest; /* since the benchmark last cleared it */
	_Atomic int64_t total;
	_Atomic int64_t started; /* the thread's clock when this turn began, or 0 between turns */
};

static struct turns *turns;

__attribute__((constructor)) static void start(void)
{
	const char *path = getenv("TIME_TURNS");
	int fd = path ? open(path, O_RDWR | O_CLOEXEC) : -1;

	turns = mmap(NULL, sizeof(*turns), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (turns == MAP_FAILED)
		abort();
	close(fd);
}

static int64_t thread_time(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int epoll_wait(int fd, struct epoll_event *events, int maxevents, int timeout)
{
	if (gettid() != getpid())
		return epoll_pwait(fd, events, maxevents, timeout, NULL);

	int64_t turn = turns->started ? thread_time() - turns->started : 0;

	if (turn > turns->longest)
		turns->longest = turn;
	turns->total += turn;
	turns->started = 0;

	int count = epoll_pwait(fd, events, maxevents, timeout, NULL);

	turns->started = thread_time();
	return count;
}
