#include "base/glob.h"

#include <fnmatch.h>
#include <string.h>

struct glob glob_of(const char *text)
{
	struct glob glob = { text, strlen(text), strcspn(text, "*?[\\"), 0 };

	while (glob.suffix_length < glob.length &&
	       !strchr("*?[]\\", text[glob.length - glob.suffix_length - 1]))
		glob.suffix_length++;
	return glob;
}

bool glob_matches(const struct glob *glob, const char *name)
{
	if (strncmp(name, glob->text, glob->prefix_length) != 0)
		return false;
	if (glob_is_prefix(glob))
		return true;

	size_t length = strlen(name), suffix = glob->suffix_length;

	return length >= suffix &&
	       strcmp(name + length - suffix, glob->text + glob->length - suffix) == 0 &&
	       fnmatch(glob->text, name, 0) == 0;
}
