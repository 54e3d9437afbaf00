/* A library to preload, which fails allocations as the test asks through the file $FAIL_MALLOC. */
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* A sanitizer's if there is one, else glibc's. dlsym() will not do, since it allocates. */
#define DECLARE_NEXT(function)                                                                     \
	extern __typeof__(function) __libc_##function,                                             \
		__interceptor_##function __attribute__((weak))
#define NEXT(function) (__interceptor_##function ? __interceptor_##function : __libc_##function)

DECLARE_NEXT(malloc);
DECLARE_NEXT(calloc);
DECLARE_NEXT(memalign);
DECLARE_NEXT(realloc);
DECLARE_NEXT(free);

struct failures {
	_Atomic int32_t count;	     /* of calls, since the test last cleared it */
	_Atomic int32_t first, last; /* the calls to fail, counted from 1 */
	_Atomic int32_t live;	     /* blocks */
};

static struct failures before_start;
static struct failures *failures = &before_start;

__attribute__((constructor)) static void start(void)
{
	const char *path = getenv("FAIL_MALLOC");
	int fd = path ? open(path, O_RDWR | O_CLOEXEC) : -1;

	failures = mmap(NULL, sizeof(*failures), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (failures == MAP_FAILED)
		abort();
	close(fd);
}

static bool fails(void)
{
	int32_t number = ++failures->count;

	if (number < failures->first || number > failures->last)
		return false;
	errno = ENOMEM;
	return true;
}

static void *counted(void *block)
{
	failures->live += block != NULL;
	return block;
}

void *malloc(size_t size)
{
	return fails() ? NULL : counted(NEXT(malloc)(size));
}

void *calloc(size_t count, size_t size)
{
	return fails() ? NULL : counted(NEXT(calloc)(count, size));
}

void *aligned_alloc(size_t alignment, size_t size)
{
	return fails() ? NULL : counted(NEXT(memalign)(alignment, size));
}

void *realloc(void *block, size_t size)
{
	if (fails())
		return NULL;
	return block ? NEXT(realloc)(block, size) : counted(NEXT(realloc)(NULL, size));
}

void free(void *block)
{
	failures->live -= block != NULL;
	NEXT(free)(block);
}
