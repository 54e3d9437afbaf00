#include "base/resource_probe.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SPARE_BYTES ((size_t)48 * 1024)
#define FEW 4

bool probe_heap(struct error *error)
{
	/* Without volatile, the compiler would remove both calls. */
	void *volatile probe = malloc(SPARE_BYTES);

	if (!probe)
		return fail_memory(error);
	free(probe);
	return true;
}

bool probe_address_space(size_t size, struct error *error)
{
	/* The mapping is not reserved, so only a limit refuses it, not a board with less RAM. */
	void *probe = mmap(NULL, size, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	if (probe == MAP_FAILED)
		return fail_memory(error);
	munmap(probe, size);
	return true;
}

bool probe_descriptors(struct error *error)
{
	int probes[FEW], count = 0;

	while (count < FEW && (probes[count] = open("/", O_PATH | O_CLOEXEC)) >= 0)
		count++;

	bool ok = count == FEW || fail(error, ERROR_LIMIT, "%s", strerror(errno));

	while (count-- > 0)
		close(probes[count]);
	return ok;
}
