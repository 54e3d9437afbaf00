#include "output/window/sdl_loader.h"

#include <dlfcn.h>
#include <string.h>

#include "base/geometry.h"

#define LIBRARY "libSDL2-2.0.so.0"
#define ROW(name) { "SDL_" #name, offsetof(struct sdl, name) },

static const struct {
	const char *name;
	size_t offset;
} functions[] = { SDL_FUNCTIONS(ROW) };

bool sdl_load(struct sdl *sdl, struct error *error)
{
	void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
	struct sdl loaded;

	if (!library)
		return fail(error, ERROR_NO_SUCH, "cannot load SDL2 (Debian's libsdl2-2.0-0): %s",
			    dlerror());
	for (size_t i = 0; i < LENGTH(functions); i++) {
		void *function = dlsym(library, functions[i].name);

		if (!function)
			return fail(error, ERROR_NO_SUCH, LIBRARY " lacks %s", functions[i].name);
		memcpy((char *)&loaded + functions[i].offset, &function, sizeof(function));
	}
	*sdl = loaded;
	return true;
}
