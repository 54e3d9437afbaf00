#include "input/evdev/device.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/major.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/log.h"
#include "input/evdev/controller.h"
#include "input/evdev/pointer.h"
#include "input/evdev/touchscreen.h"
#include "protocol/text.h"

/* A device that never pauses must not starve the screen. */
#define EVENTS_PER_TURN 1024

struct device {
	struct device_owner owner;
	char *path, *name;
	int fd;
	struct libevdev *evdev;
	sd_event_source *readable, *read_more;

	struct capabilities caps;
	struct calibration calibration;
	bool awaits_grab;
	struct source source;
	struct touchscreen touchscreen;
	struct pointer pointer;
	struct controller controller;
};

static bool any_key_is_down(const struct device *device)
{
	for (unsigned code = 0; code < BTN_MISC; code++) {
		if (libevdev_get_event_value(device->evdev, EV_KEY, code))
			return true;
	}
	return false;
}

/*
 * Without a grab, keys also reach the console. But the console must see the release of each key
 * that it saw pressed, or Ctrl and Alt stay stuck there. A kiosk grabs without waiting for that.
 */
static void grab_when_due(struct device *device)
{
	if (!device->awaits_grab || (!device->owner.seat->kiosk && any_key_is_down(device)))
		return;
	device->awaits_grab = false;

	int result = libevdev_grab(device->evdev, LIBEVDEV_GRAB);

	if (result == -EBUSY)
		log_line("input %s: another program has grabbed this keyboard", device->path);
	else if (result < 0)
		log_line("input %s: cannot grab it: %s", device->path, strerror(-result));
}

static struct evdev_frame frame_of(struct device *device, usec_t time, bool inferred)
{
	return (struct evdev_frame){
		device->evdev, &device->calibration, device->owner.seat, &device->source, time,
		inferred
	};
}

static void finish_frame(struct device *device, usec_t time, bool inferred)
{
	struct evdev_frame frame = frame_of(device, time, inferred);

	touchscreen_frame(&device->touchscreen, &frame);
	pointer_frame(&device->pointer, &frame);
	controller_frame(&device->controller, &frame);
	grab_when_due(device);
}

static usec_t time_of(const struct input_event *event)
{
	return (usec_t)event->input_event_sec * USEC_PER_SEC + (usec_t)event->input_event_usec;
}

static void handle_key(struct device *device, const struct input_event *event)
{
	enum {
		RELEASED,
		PRESSED,
		REPEATED
	};

	/* A joystick or an encoder does not point, so all of its buttons are keys. */
	bool is_key = device->caps.joystick || device->caps.encoder ||
		      (device->caps.keyboard && !key_is_for_pointing(event->code));

	if (is_key && event->value != REPEATED)
		seat_filter_key(&device->source, event->code, event->value == PRESSED,
				time_of(event));
}

static void handle_event(struct device *device, const struct input_event *event, bool inferred)
{
	if (libevdev_event_is_code(event, EV_SYN, SYN_REPORT)) {
		/* The kernel marks frames that it makes up, such as at an unplug. */
		finish_frame(device, time_of(event), inferred || event->value != 0);
	} else if (event->type == EV_KEY) {
		handle_key(device, event);
	} else {
		touchscreen_event(&device->touchscreen, event);
		pointer_event(&device->pointer, event);
		controller_event(&device->controller, device->evdev, event);
	}
}

/* After SYN_DROPPED, libevdev makes up the events that lead to the device's present state. */
static void catch_up(struct device *device, usec_t time)
{
	struct evdev_frame frame = frame_of(device, time, true);
	struct input_event event;

	touchscreen_lose_track(&device->touchscreen, &frame);
	/* libevdev also discards the events that came after the loss. */
	if (device->caps.keyboard)
		seat_lose_keys(&device->source, clock_now());
	while (libevdev_next_event(device->evdev, LIBEVDEV_READ_FLAG_SYNC, &event) ==
	       LIBEVDEV_READ_STATUS_SYNC)
		handle_event(device, &event, true);
	finish_frame(device, time, true);
}

static void read_events(struct device *device)
{
	for (int i = 0; i < EVENTS_PER_TURN; i++) {
		struct input_event event;
		int status = libevdev_next_event(device->evdev, LIBEVDEV_READ_FLAG_NORMAL, &event);

		if (status == LIBEVDEV_READ_STATUS_SUCCESS) {
			handle_event(device, &event, false);
		} else if (status == LIBEVDEV_READ_STATUS_SYNC) {
			catch_up(device, time_of(&event));
		} else {
			if (status != -EAGAIN && status != -EINTR)
				device->owner.gone(device->owner.data, device);
			return;
		}
	}
	/* The rest may be in libevdev's queue, where polling does not see it. */
	sd_event_source_set_enabled(device->read_more, SD_EVENT_ONESHOT);
}

static int on_readable(sd_event_source *source, int fd, uint32_t events, void *data)
{
	read_events(data);
	return 0;
}

static int on_read_more(sd_event_source *source, void *data)
{
	read_events(data);
	return 0;
}

static bool fail_to_open(const char *path, int cause, struct error *error)
{
	bool absent = cause == ENOENT || cause == ENODEV || cause == ENXIO;
	bool scarce = cause == EMFILE || cause == ENFILE || cause == ENOMEM;

	return fail(error,
		    absent   ? ERROR_NO_SUCH
		    : scarce ? ERROR_LIMIT
			     : ERROR_UNREADABLE,
		    "input %s: %s%s", path, strerror(cause),
		    cause == EACCES ? "; is this user in the group input?" : "");
}

static bool fail_not_evdev(const char *path, struct error *error)
{
	return fail(error, ERROR_INVALID,
		    "input %s: not an evdev device, such as /dev/input/event0", path);
}

bool device_identify(const char *path, dev_t *number, struct error *error)
{
	struct stat status;

	if (stat(path, &status) < 0)
		return fail_to_open(path, errno, error);
	if (!S_ISCHR(status.st_mode) || major(status.st_rdev) != INPUT_MAJOR)
		return fail_not_evdev(path, error);
	*number = status.st_rdev;
	return true;
}

/* libevdev corrects the events of faulty drivers. By default it also prints every fault. */
static void discard_log(const struct libevdev *evdev, enum libevdev_log_priority priority,
			void *data, const char *file, int line, const char *function,
			const char *format, va_list arguments)
{
}

static bool open_node(struct device *device, const char *path, struct error *error)
{
	device->fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
	if (device->fd < 0)
		return fail_to_open(path, errno, error);

	int result = libevdev_new_from_fd(device->fd, &device->evdev);

	if (result == -ENOTTY || result == -EINVAL)
		return fail_not_evdev(path, error);
	if (result == 0) {
		libevdev_set_device_log_function(device->evdev, discard_log, LIBEVDEV_LOG_ERROR,
						 NULL);
		result = libevdev_set_clock_id(device->evdev, CLOCK_MONOTONIC);
	}
	return result == 0 || fail_to_open(path, -result, error);
}

static void close_node(struct device *device)
{
	libevdev_free(device->evdev);
	if (device->fd >= 0)
		close(device->fd);
}

static bool is_absolute(struct capabilities caps)
{
	return caps.touchscreen != PROTOCOL_NONE || caps.absolute_pointer;
}

bool device_examine(const char *path, bool named, struct device_facts *facts, struct error *error)
{
	struct device device = { 0 };
	bool opened = open_node(&device, path, error);

	if (opened) {
		struct capabilities caps = capabilities_of(device.evdev, named);

		*facts = (struct device_facts){ .kind = capabilities_kind(caps),
						.why_unused = capabilities_why_unused(device.evdev),
						.is_absolute = is_absolute(caps) };
		snprintf(facts->name, sizeof(facts->name), "%s", libevdev_get_name(device.evdev));
		text_make_printable(facts->name);
	}
	close_node(&device);
	return opened;
}

static uint64_t product_of(const struct libevdev *evdev)
{
	return (uint64_t)libevdev_get_id_bustype(evdev) << 32 |
	       (uint64_t)libevdev_get_id_vendor(evdev) << 16 |
	       (uint64_t)libevdev_get_id_product(evdev);
}

static bool describe(struct device *device, const char *path, bool named, struct error *error)
{
	device->caps = capabilities_of(device->evdev, named);
	if (!capabilities_kind(device->caps))
		return fail(error, ERROR_INVALID, "input %s: %s is of no use: %s", path,
			    libevdev_get_name(device->evdev),
			    capabilities_why_unused(device->evdev));
	device->source.product = product_of(device->evdev);
	device->touchscreen.protocol = device->caps.touchscreen;
	device->pointer.caps = device->controller.caps = device->caps;
	device->awaits_grab = device->caps.keyboard;

	device->path = strdup(path);
	device->name = strdup(libevdev_get_name(device->evdev));
	if (!device->path || !device->name)
		return fail_memory(error);
	text_make_printable(device->path);
	text_make_printable(device->name);
	return true;
}

/* An inaccurate touchscreen is better than none, so a bad matrix from udev is only logged. */
static void calibrate(struct device *device)
{
	struct stat status = { 0 };
	struct error error;

	fstat(device->fd, &status);
	if (device->owner.calibration)
		device->calibration = *device->owner.calibration;
	else if (!calibration_of_device(status.st_rdev, &device->calibration, &error))
		log_line("input %s: %s; it stays uncalibrated", device->path, error.message);
}

/*
 * The kernel queues only 64 events of a keyboard, which a barcode reader fills within a few frames.
 * A third of them would be MSC_SCAN, which is of no use here.
 */
static void mask_scancodes(const struct device *device)
{
	ioctl(device->fd, EVIOCSMASK, &(struct input_mask){ .type = EV_MSC });
}

static bool watch(struct device *device, struct error *error)
{
	sd_event *loop = device->owner.loop;
	int result =
		sd_event_add_io(loop, &device->readable, device->fd, EPOLLIN, on_readable, device);

	if (result >= 0)
		result = sd_event_add_defer(loop, &device->read_more, on_read_more, device);
	return result >= 0 || fail(error, ERROR_INTERNAL, "input %s: cannot watch it: %s",
				   device->path, strerror(-result));
}

struct device *device_create(const struct device_owner *owner, const char *path, bool named,
			     struct error *error)
{
	struct device *device = calloc(1, sizeof(*device));

	if (!device)
		return no_memory(error);
	device->owner = *owner;
	if (!open_node(device, path, error) || !describe(device, path, named, error) ||
	    !source_init(&device->source, owner->seat, error) || !watch(device, error)) {
		device_abandon(device);
		return NULL;
	}
	if (is_absolute(device->caps))
		calibrate(device);
	else
		mask_scancodes(device);
	/* A finger may be down already. */
	finish_frame(device, clock_now(), true);
	return device;
}

void device_abandon(struct device *device)
{
	if (!device)
		return;
	sd_event_source_disable_unref(device->read_more);
	sd_event_source_disable_unref(device->readable);
	source_clear(&device->source);
	close_node(device);
	free(device->name);
	free(device->path);
	free(device);
}

void device_destroy(struct device *device)
{
	if (device)
		seat_release(device->owner.seat, &device->source, clock_now());
	device_abandon(device);
}

void device_set_calibration(struct device *device, const struct calibration *calibration)
{
	device->calibration = *calibration;
}

bool device_is_present(const struct device *device)
{
	int version;

	return ioctl(device->fd, EVIOCGVERSION, &version) == 0;
}

struct input_device_info device_info(const struct device *device)
{
	return (struct input_device_info){ device->path, device->name,
					   capabilities_kind(device->caps) };
}
