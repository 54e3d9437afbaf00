#include "map/missing.h"

#include <string.h>

struct missing {
	enum error_code code;
	char message[];
};

const struct missing *missing_create(struct pool *pool, const struct error *cause,
				     struct error *error)
{
	size_t size = strlen(cause->message) + 1;
	struct missing *missing = pool_alloc(pool, 1, sizeof(*missing) + size, error);

	if (missing) {
		missing->code = cause->code;
		memcpy(missing->message, cause->message, size);
	}
	return missing;
}

bool missing_fail(const struct missing *missing, struct error *error)
{
	return fail(error, missing->code, "%s", missing->message);
}
