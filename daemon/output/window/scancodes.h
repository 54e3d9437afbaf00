/* SDL's scancodes and evdev's codes both name a key by its place, whatever the layout. */
#pragma once

#include <SDL.h>

/* 0 for a key that has no code here. */
unsigned scancode_to_evdev(SDL_Scancode scancode);
