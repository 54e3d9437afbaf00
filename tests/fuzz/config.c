/* The input is a config file. It is read alone, and under flags that win over it. */
#include <assert.h>
#include <glib.h>
#include <string.h>

#include "folder.h"
#include "options/options.h"
#include "target.h"

/* It must either name the line of its mistake, or need no restart when it is read again. */
static void read_with(char **words)
{
	struct options first, second;
	struct error error;

	if (options_parse(&first, words, &error)) {
		bool ok = options_parse(&second, words, &error);
		json_t *changed = options_compare(&first, &second);

		assert(ok && json_array_size(changed) == 0);
		json_decref(changed);
		options_clear(&second);
	} else {
		assert(g_str_has_prefix(error.message, "input:"));
		assert(g_utf8_validate(error.message, -1, NULL));
	}
	options_clear(&first);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char limit[] = "--memory-limit=8", config[] = "--config=input";
	char headless[] = "--headless=64x64", zoom[] = "--set=max_zoom=2";

	folder_write("input", data, size);
	read_with((char *[]){ limit, config, NULL });
	read_with((char *[]){ limit, config, headless, zoom, NULL });
	return 0;
}
