/* The calls that lead to the fake cards, and away from the machine's own devices. */
#include <dlfcn.h>
#include <drm_fourcc.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libudev.h>
#include <linux/fb.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "fake.h"

#define CARDS "/dev/dri/"
#define FRAMEBUFFERS "/dev/fb"
#define NEXT(function, symbol) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, symbol))

/* The calls that are replaced have no argument to carry these in. */
static struct card open_card = { .fd = -1 };
static int uevents = -1;

const char *rig_path(char path[static 4096], const char *name)
{
	snprintf(path, 4096, "%s/%s", getenv("FAKE_DRM"), name);
	return path;
}

uint64_t now_usec(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

const char *trait_text(const struct card *card, const char *name, char text[static TRAIT_SIZE])
{
	char path[4096], key[32], value[TRAIT_SIZE];
	FILE *file = fopen(rig_path(path, card->name), "re");

	*text = 0;
	if (!file)
		return text;
	while (fscanf(file, "%31s %127s", key, value) == 2)
		if (strcmp(key, name) == 0)
			memcpy(text, value, sizeof(value));
	fclose(file);
	return text;
}

uint32_t trait(const struct card *card, const char *name)
{
	char text[TRAIT_SIZE];

	return (uint32_t)strtoul(trait_text(card, name, text), NULL, 10);
}

void journal(const struct card *card, const char *event)
{
	char path[4096];
	FILE *file = fopen(rig_path(path, "journal"), "ae");

	if (!file)
		abort();
	fprintf(file, "%llu %s %s\n", (unsigned long long)now_usec(), card->name, event);
	fclose(file);
}

static int refuse(int error)
{
	errno = error;
	return -1;
}

static int open_fake(const char *name)
{
	struct card *card = &open_card;

	if (card->fd >= 0)
		abort();
	*card = (struct card){ .fd = -1, .latched = DRM_FORMAT_XRGB8888 };
	snprintf(card->name, sizeof(card->name), "%s", name);
	if (!trait(card, "present"))
		return refuse(ENOENT);
	if (trait(card, "forbidden"))
		return refuse(EACCES);
	card->master = !trait(card, "held");
	card->fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
	journal(card, "open");
	return card->fd;
}

/* These are always the rig's, under its folder "root". Any other file is, if it is there. */
static const char *redirect(char moved[static 4096], const char *path)
{
	snprintf(moved, 4096, "%s/root%s", getenv("FAKE_DRM"), path);
	return *path == '/' && (strncmp(path, "/sys/class/", strlen("/sys/class/")) == 0 ||
				strncmp(path, FRAMEBUFFERS, strlen(FRAMEBUFFERS)) == 0 ||
				(path[1] && access(moved, F_OK) == 0))
		       ? moved
		       : path;
}

int open(const char *path, int flags, ...)
{
	va_list rest;

	va_start(rest, flags);
	mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
	va_end(rest);

	if (strncmp(path, "/dev/tty", strlen("/dev/tty")) == 0)
		return refuse(ENOENT);
	if (strncmp(path, CARDS, strlen(CARDS)) == 0)
		return open_fake(path + strlen(CARDS));

	char moved[4096];

	return openat(AT_FDCWD, redirect(moved, path), flags, mode);
}

int faccessat(int fd, const char *file, int type, int flag)
{
	struct card card = { 0 };

	if (strncmp(file, CARDS, strlen(CARDS)) != 0)
		return NEXT(faccessat, "faccessat")(fd, file, type, flag);
	snprintf(card.name, sizeof(card.name), "%s", file + strlen(CARDS));
	return trait(&card, "present") && !trait(&card, "forbidden") ? 0 : refuse(EACCES);
}

int close(int fd)
{
	if (fd >= 0 && fd == open_card.fd) {
		journal(&open_card, "close");
		free(open_card.shown_pixels);
		free(open_card.panel);
		open_card.fd = -1;
	}
	return NEXT(close, "close")(fd);
}

int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
	char path[4096];
	bool is_cards = strncmp(pattern, CARDS, strlen(CARDS)) == 0;
	const char *moved =
		is_cards ? rig_path(path, pattern + strlen(CARDS)) : redirect(path, pattern);
	size_t skipped = strlen(moved) - strlen(pattern) + (is_cards ? strlen(CARDS) : 0);
	int status = NEXT(glob, "glob64")(moved, flags, on_error, found);

	for (size_t i = 0; status == 0 && i < found->gl_pathc; i++) {
		snprintf(path, sizeof(path), "%s%s", is_cards ? CARDS : "",
			 found->gl_pathv[i] + skipped);
		free(found->gl_pathv[i]);
		found->gl_pathv[i] = strdup(path);
	}
	return status;
}

/* A buffer's offset is its id times 64 KiB. While there is a file "no-memory", RAM is refused. */
void *mmap(void *address, size_t length, int protection, int flags, int fd, off_t offset)
{
	char path[4096];

	if (fd >= 0 && fd == open_card.fd) {
		const struct buffer *buffer = find_buffer(&open_card, (uint64_t)offset >> 16);

		fd = buffer && length <= buffer->length ? buffer->fd : -1;
		offset = 0;
	} else if (flags & MAP_ANONYMOUS && access(rig_path(path, "no-memory"), F_OK) == 0) {
		errno = ENOMEM;
		return MAP_FAILED;
	}
	return NEXT(mmap, "mmap64")(address, length, protection, flags, fd, offset);
}

static int dispatch(struct card *card, unsigned long request, void *argument)
{
	const struct handler *const tables[] = { object_handlers, scanout_handlers };

	for (size_t i = 0; i < LENGTH(tables); i++)
		for (const struct handler *row = tables[i]; row->handle; row++)
			if (row->request == request)
				return row->handle(card, argument);
	return ENXIO;
}

/* A framebuffer is a plain file. The kernel's two structs are in others, beside the cards. */
static int framebuffer_ioctl(unsigned long request, void *argument)
{
	bool is_fixed = request == FBIOGET_FSCREENINFO;
	char path[4096];

	if (request == FBIOBLANK) {
		journal(&(struct card){ .name = "fb0" }, argument ? "off" : "on");
		return 0;
	}

	FILE *file = fopen(rig_path(path, is_fixed ? "fb-fixed" : "fb-variable"), "re");

	if (!file)
		return refuse(ENODEV);

	size_t count = fread(argument,
			     is_fixed ? sizeof(struct fb_fix_screeninfo)
				      : sizeof(struct fb_var_screeninfo),
			     1, file);

	fclose(file);
	return count == 1 ? 0 : refuse(EIO);
}

int ioctl(int fd, unsigned long request, ...)
{
	va_list rest;

	va_start(rest, request);
	void *argument = va_arg(rest, void *);
	va_end(rest);

	if (request == FBIOGET_FSCREENINFO || request == FBIOGET_VSCREENINFO ||
	    request == FBIOBLANK)
		return framebuffer_ioctl(request, argument);
	if (fd < 0 || fd != open_card.fd)
		return NEXT(ioctl, "ioctl")(fd, request, argument);

	int error = trait(&open_card, "present") ? dispatch(&open_card, request, argument) : ENODEV;

	return error ? refuse(error) : 0;
}

int drmHandleEvent(int fd, drmEventContext *context)
{
	struct card *card = &open_card;
	uint64_t rings;

	if (read(fd, &rings, sizeof(rings)) < 0)
		return -1;
	card->flipping = false;
	context->page_flip_handler(
		fd, (unsigned int)card->vblank_count, (unsigned int)(card->vblank_time / 1000000),
		(unsigned int)(card->vblank_time % 1000000), POINTER(card->event_data));
	return 0;
}

/* The one monitor, as the daemon runs with --input none. Each byte in a FIFO is an event. */

struct udev_monitor *udev_monitor_new_from_netlink(struct udev *udev, const char *name)
{
	char path[4096];

	uevents = open(rig_path(path, "uevents"), O_RDWR | O_NONBLOCK | O_CLOEXEC);
	return (struct udev_monitor *)&uevents;
}

int udev_monitor_filter_add_match_subsystem_devtype(struct udev_monitor *monitor,
						    const char *subsystem, const char *type)
{
	return strcmp(subsystem, "drm") == 0 || strcmp(subsystem, "graphics") == 0 ? 0 : -EINVAL;
}

int udev_monitor_enable_receiving(struct udev_monitor *monitor)
{
	return 0;
}

int udev_monitor_get_fd(struct udev_monitor *monitor)
{
	return uevents;
}

struct udev_device *udev_monitor_receive_device(struct udev_monitor *monitor)
{
	char event;

	return read(uevents, &event, 1) == 1 ? (struct udev_device *)&uevents : NULL;
}

struct udev_device *udev_device_unref(struct udev_device *device)
{
	return NULL;
}

struct udev_monitor *udev_monitor_unref(struct udev_monitor *monitor)
{
	close(uevents);
	return NULL;
}
