/* SDL2, loaded only when a window is wanted: it brings dozens of libraries with it. */
#pragma once

#include <SDL.h>
#include <SDL_syswm.h>

#include "protocol/error.h"

/* clang-format off */
#define SDL_FUNCTIONS(X) \
	X(ConvertPixels) X(CreateWindow) X(DestroyWindow) X(FillRect) X(GetCurrentVideoDriver) \
	X(GetError) X(GetWindowSurface) X(GetWindowWMInfo) X(Init) X(PollEvent) X(Quit) \
	X(SetHint) X(StopTextInput) X(UpdateWindowSurface)

struct sdl {
#define MEMBER(name) __typeof__(SDL_##name) *(name);
	SDL_FUNCTIONS(MEMBER)
#undef MEMBER
};
/* clang-format on */

/* It stays loaded, as some of its libraries cannot be unloaded. A failure changes nothing. */
bool sdl_load(struct sdl *sdl, struct error *error);
