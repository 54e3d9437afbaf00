#include "map/properties.h"

#include <string.h>

#include "protocol/json_guard.h"

/* Before there are threads, in whatever program reads maps. */
__attribute__((constructor)) static void guard_jansson(void)
{
	json_guard_install();
}

json_t *properties_parse(const char *text, struct error *error)
{
	if (text)
		return json_guard_load(text, strlen(text), 0, error);

	json_t *empty = json_object();

	return empty ? empty : no_memory(error);
}
