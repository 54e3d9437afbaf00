/*
 * A library to preload, which makes a slow card of any disk. MBTiles and PMTiles are read with
 * pread(). Each of those takes $READ_DELAY microseconds, and up to $READ_JITTER more.
 */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static ssize_t (*next)(int fd, void *buffer, size_t size, off64_t offset);
static unsigned delay, jitter;

static unsigned setting(const char *name)
{
	const char *text = getenv(name);

	return text ? (unsigned)strtoul(text, NULL, 10) : 0;
}

__attribute__((constructor)) static void start(void)
{
	void *function = dlsym(RTLD_NEXT, "pread64");

	memcpy(&next, &function, sizeof(next));
	delay = setting("READ_DELAY");
	jitter = setting("READ_JITTER");
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
ssize_t pread64(int fd, void *buffer, size_t size, off64_t offset)
{
	usleep(delay + (unsigned)((uint64_t)offset * 0x9e3779b97f4a7c15 >> 40) % (jitter + 1));
	return next(fd, buffer, size, offset);
}
