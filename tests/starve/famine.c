/* A library to preload, which fails allocations as the test asks through the file $FAMINE. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Not sanitized itself, it comes before a sanitizer's allocator as it does before the C library's.
 */
#define FIND_NEXT(function)                                                                        \
	static __typeof__(function) *next;                                                         \
	if (!next)                                                                                 \
	next = __extension__(__typeof__(next)) dlsym(RTLD_NEXT, #function)

struct famine {
	_Atomic int32_t count;	     /* of calls, since the test last cleared it */
	_Atomic int32_t first, last; /* the calls to fail, counted from 1 */
	_Atomic int32_t live;	     /* blocks */
};

static struct famine before_start;
static struct famine *famine = &before_start;

__attribute__((constructor)) static void start(void)
{
	const char *path = getenv("FAMINE");
	int fd = path ? open(path, O_RDWR | O_CLOEXEC) : -1;

	famine = mmap(NULL, sizeof(*famine), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (famine == MAP_FAILED)
		abort();
	close(fd);
}

static bool fails(void)
{
	int32_t number = ++famine->count;

	if (number < famine->first || number > famine->last)
		return false;
	errno = ENOMEM;
	return true;
}

static void *counted(void *block)
{
	famine->live += block != NULL;
	return block;
}

void *malloc(size_t size)
{
	FIND_NEXT(malloc);
	return fails() ? NULL : counted(next(size));
}

void *calloc(size_t count, size_t size)
{
	FIND_NEXT(calloc);
	return fails() ? NULL : counted(next(count, size));
}

void *aligned_alloc(size_t alignment, size_t size)
{
	FIND_NEXT(aligned_alloc);
	return fails() ? NULL : counted(next(alignment, size));
}

void *realloc(void *block, size_t size)
{
	FIND_NEXT(realloc);
	if (fails())
		return NULL;
	return block ? next(block, size) : counted(next(NULL, size));
}

void free(void *block)
{
	FIND_NEXT(free);
	famine->live -= block != NULL;
	next(block);
}
