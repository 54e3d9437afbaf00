/* One open evdev node, whose events go to the seat. */
#pragma once

#include <sys/types.h>

#include "input/seat.h"

struct device;

struct device_owner {
	sd_event *loop;
	struct seat *seat;
	const struct calibration *calibration; /* NULL for udev's */
	/* The device was unplugged. Destroy it. */
	void (*gone)(void *data, struct device *device);
	void *data;
};

struct device_facts {
	char name[256];		/* printable UTF-8 */
	const char *kind;	/* NULL if it is of no use */
	const char *why_unused; /* set if `kind` is NULL */
	bool is_absolute;	/* so that a calibration applies */
};

/* Tells how device_create() would classify the device, without a grab or reading an event. */
bool device_examine(const char *path, bool named, struct device_facts *facts, struct error *error);

/* The number of the evdev device at this path, found without opening it. Errors as below. */
bool device_identify(const char *path, dev_t *number, struct error *error);

/*
 * `named`: the user asked for this one. Fails with ERROR_NO_SUCH if it is absent, ERROR_UNREADABLE
 * if it may not be opened, ERROR_INVALID if it is no evdev device or of no use, and ERROR_LIMIT
 * for want of descriptors or memory.
 */
struct device *device_create(const struct device_owner *owner, const char *path, bool named,
			     struct error *error);

/* Releases the device's fingers and keys first. */
void device_destroy(struct device *device);

/* Closes the device without sending events. Use it when the seat's listener may be gone. */
void device_abandon(struct device *device);

void device_set_calibration(struct device *device, const struct calibration *calibration);

bool device_is_present(const struct device *device);
struct input_device_info device_info(const struct device *device);
