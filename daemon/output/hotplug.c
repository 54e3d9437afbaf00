#include "output/hotplug.h"

#include <errno.h>
#include <libudev.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct hotplug {
	struct udev *udev;
	struct udev_monitor *monitor;
	sd_event_source *source;
	void (*changed)(void *data);
	void *data;
};

static int on_readable(sd_event_source *source, int fd, uint32_t events, void *data)
{
	struct hotplug *hotplug = data;
	/* The socket overflowed, and an event about our card may have been lost. */
	bool changed = events & EPOLLERR;
	struct udev_device *device;

	while ((device = udev_monitor_receive_device(hotplug->monitor))) {
		udev_device_unref(device);
		changed = true;
	}
	if (changed)
		hotplug->changed(hotplug->data);
	return 0;
}

/* udevd reports a card once its node has its permissions. Without udevd, the kernel is used. */
static const char *event_sender(void)
{
	return access("/run/udev/control", F_OK) == 0 ? "udev" : "kernel";
}

static int subscribe(struct hotplug *hotplug, sd_event *loop)
{
	hotplug->udev = udev_new();
	if (hotplug->udev)
		hotplug->monitor = udev_monitor_new_from_netlink(hotplug->udev, event_sender());
	if (!hotplug->monitor)
		return -errno;

	int status = udev_monitor_filter_add_match_subsystem_devtype(hotplug->monitor, "drm", NULL);

	if (status >= 0)
		status = udev_monitor_filter_add_match_subsystem_devtype(hotplug->monitor,
									 "graphics", NULL);
	if (status >= 0)
		status = udev_monitor_enable_receiving(hotplug->monitor);
	if (status < 0)
		return status;
	return sd_event_add_io(loop, &hotplug->source, udev_monitor_get_fd(hotplug->monitor),
			       EPOLLIN, on_readable, hotplug);
}

struct hotplug *hotplug_create(sd_event *loop, void (*changed)(void *data), void *data,
			       struct error *error)
{
	struct hotplug *hotplug = calloc(1, sizeof(*hotplug));

	if (!hotplug)
		return no_memory(error);
	hotplug->changed = changed;
	hotplug->data = data;

	int status = subscribe(hotplug, loop);

	if (status >= 0)
		return hotplug;
	hotplug_destroy(hotplug);
	return fail_null(error, ERROR_INTERNAL, "cannot watch for displays: %s", strerror(-status));
}

void hotplug_destroy(struct hotplug *hotplug)
{
	if (!hotplug)
		return;
	sd_event_source_disable_unref(hotplug->source);
	udev_monitor_unref(hotplug->monitor);
	udev_unref(hotplug->udev);
	free(hotplug);
}
