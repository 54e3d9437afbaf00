/* An output in a desktop window. It is a headless output that copies each flip to the window. */
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/timer.h"
#include "output/headless.h"
#include "output/window/events.h"
#include "output/window/sdl_loader.h"

struct window {
	struct headless headless;
	sd_event *loop;
	struct sdl sdl; /* all zeroes until it is loaded */
	SDL_Window *handle;
	struct window_events events;
	struct flip shown;
	/* Both read SDL's events. With no connection to watch, the timer fires at each tick. */
	sd_event_source *connection, *timer;
};

static const Uint32 sdl_formats[PIXEL_FORMAT_COUNT] = {
	[PIXEL_XRGB8888] = SDL_PIXELFORMAT_RGB888,
	[PIXEL_RGB565] = SDL_PIXELFORMAT_RGB565,
};

static bool copy_frame(const struct window *window, SDL_Surface *target)
{
	const struct output *output = &window->headless.output;
	const struct surface *buffer = &output->buffers[window->shown.buffer];
	struct offset source = window->shown.source;
	/* A tiling desktop gives a window any size it likes. */
	bool fits = target->w == output->size.width && target->h == output->size.height;

	if ((output->blanked || !fits) && window->sdl.FillRect(target, NULL, 0) < 0)
		return false;
	return output->blanked ||
	       window->sdl.ConvertPixels(
		       MIN(target->w, output->size.width), MIN(target->h, output->size.height),
		       sdl_formats[buffer->format - pixel_formats],
		       surface_at(buffer, source.x, source.y), (int)buffer->pitch,
		       target->format->format, target->pixels, target->pitch) == 0;
}

static bool draw(struct window *window, struct error *error)
{
	const struct sdl *sdl = &window->sdl;
	SDL_Surface *target = sdl->GetWindowSurface(window->handle);

	/* Xlib may take events off the connection while it draws, and then nothing wakes us. */
	timer_set(window->timer, clock_now());
	return (target && copy_frame(window, target) &&
		sdl->UpdateWindowSurface(window->handle) == 0) ||
	       fail(error, ERROR_INTERNAL, "cannot draw in the window: %s", sdl->GetError());
}

static void draw_or_exit(struct window *window)
{
	struct error error;

	if (draw(window, &error))
		return;
	log_line("%s", error.message);
	sd_event_exit(window->loop, EXIT_FAILURE);
}

static bool needs_redraw(const SDL_Event *event)
{
	return event->type == SDL_WINDOWEVENT &&
	       (event->window.event == SDL_WINDOWEVENT_EXPOSED ||
		event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED);
}

static void read_events(struct window *window)
{
	const struct window_listener *listener = &window->events.listener;
	bool is_stale = false, any = false;
	SDL_Event event;

	while (window->sdl.PollEvent(&event)) {
		any = true;
		is_stale |= needs_redraw(&event);
		if (event.type == SDL_QUIT)
			listener->closed(listener->data);
		else
			events_feed(&window->events, &event, clock_now());
	}
	/* A round that finds events left in SDL's queue may end without asking for new ones. */
	if (any)
		timer_set(window->timer, clock_now());
	else if (!window->connection)
		timer_set(window->timer, clock_now() + window->headless.output.period);
	if (is_stale)
		draw_or_exit(window);
}

static int on_readable(sd_event_source *source, int fd, uint32_t events, void *window)
{
	read_events(window);
	return 0;
}

static int on_timer(sd_event_source *source, usec_t time, void *window)
{
	read_events(window);
	return 0;
}

/* SDL has no descriptor to wait on, but it tells where its X connection is. */
static void watch_connection(struct window *window)
{
#ifdef SDL_VIDEO_DRIVER_X11
	SDL_SysWMinfo info;

	SDL_VERSION(&info.version);
	if (window->sdl.GetWindowWMInfo(window->handle, &info) && info.subsystem == SDL_SYSWM_X11)
		sd_event_add_io(window->loop, &window->connection,
				ConnectionNumber(info.info.x11.display), EPOLLIN, on_readable,
				window);
#endif
}

static bool start_sdl(struct sdl *sdl, struct error *error)
{
	static const char *const hints[][2] = {
		/* By default, SDL falls back to a driver that shows nothing. */
		{ "SDL_VIDEODRIVER", "x11,wayland" },
		{ SDL_HINT_NO_SIGNAL_HANDLERS, "1" },
		{ SDL_HINT_TOUCH_MOUSE_EVENTS, "0" },
		{ SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1" },
		{ SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1" },
		{ SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0" },
	};

	if (!sdl_load(sdl, error))
		return false;
	for (size_t i = 0; i < LENGTH(hints); i++)
		sdl->SetHint(hints[i][0], hints[i][1]);
	if (sdl->Init(SDL_INIT_VIDEO) < 0)
		return fail(error, ERROR_NO_SUCH,
			    "found no desktop at $DISPLAY or $WAYLAND_DISPLAY (%s)",
			    sdl->GetError());
	/* X takes plain pixels, which saves loading OpenGL. */
	if (strcmp(sdl->GetCurrentVideoDriver(), "x11") == 0)
		sdl->SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
	/* An input method would take keys for itself. */
	sdl->StopTextInput();
	return true;
}

static bool open_window(struct window *window, struct error *error)
{
	struct size size = window->headless.output.size;

	window->timer = timer_add(window->loop, on_timer, window, error);
	if (!window->timer || !start_sdl(&window->sdl, error))
		return false;
	window->handle =
		window->sdl.CreateWindow("tilepan", SDL_WINDOWPOS_UNDEFINED,
					 SDL_WINDOWPOS_UNDEFINED, size.width, size.height, 0);
	if (!window->handle)
		return fail(error, ERROR_INTERNAL, "cannot open it: %s", window->sdl.GetError());
	watch_connection(window);
	return draw(window, error);
}

static void window_flip(struct output *output, const struct flip *flip)
{
	struct window *window = (struct window *)output;

	window->shown = (struct flip){ flip->buffer, flip->source, NULL };
	draw_or_exit(window);
	headless_flip(output, flip);
}

static void window_destroy(struct output *output)
{
	struct window *window = (struct window *)output;

	sd_event_source_disable_unref(window->connection);
	sd_event_source_disable_unref(window->timer);
	if (window->handle)
		window->sdl.DestroyWindow(window->handle);
	if (window->sdl.Quit)
		window->sdl.Quit();
	headless_clear(&window->headless);
	free(window);
}

static const struct output_backend backend = {
	.flip = window_flip,
	.destroy = window_destroy,
};

struct output *output_create_window(sd_event *loop, const struct output_config *config,
				    const struct window_listener *listener, struct error *error)
{
	struct window *window = calloc(1, sizeof(*window));

	if (!window)
		return no_memory(error);

	struct output *output = &window->headless.output;

	window->loop = loop;
	window->events = (struct window_events){ .listener = *listener,
						 .size = config->mode.size,
						 .rotation = config->rotation };
	if (headless_init(&window->headless, loop, config, error) && open_window(window, error)) {
		output->backend = &backend;
		strcpy(output->name, "window");
		return output;
	}
	error_locate(error, "--window");
	window_destroy(output);
	return NULL;
}
