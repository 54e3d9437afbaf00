#include "input/evdev/discovery.h"

#include <errno.h>
#include <libudev.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"

struct monitor {
	struct udev_monitor *udev;
	sd_event_source *readable;
};

/*
 * udevd announces a node once it has its permissions and links. The kernel announces it sooner, but
 * is used only while udevd is not running. udevd may start later than the daemon.
 */
struct discovery {
	struct udev *udev;
	struct monitor udevd, kernel;
	struct discovery_listener listener;
};

static bool udevd_is_running(void)
{
	return access("/run/udev/control", F_OK) == 0;
}

static void announce(struct udev_device *device, discovery_handler *found, void *data)
{
	const char *node = udev_device_get_devnode(device);
	const char *name = udev_device_get_sysname(device);
	const char *ignore = udev_device_get_property_value(device, IGNORE_PROPERTY);

	if (node && name && strncmp(name, "event", strlen("event")) == 0)
		found(data, node, ignore && strcmp(ignore, "0") != 0);
}

bool discovery_scan(discovery_handler *found, void *data, struct error *error)
{
	struct udev *udev = udev_new();
	struct udev_enumerate *list = udev ? udev_enumerate_new(udev) : NULL;
	bool listed = list && udev_enumerate_add_match_subsystem(list, "input") >= 0 &&
		      udev_enumerate_scan_devices(list) >= 0;
	struct udev_list_entry *entry;

	udev_list_entry_foreach(entry, listed ? udev_enumerate_get_list_entry(list) : NULL) {
		struct udev_device *device =
			udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));

		if (device)
			announce(device, found, data);
		udev_device_unref(device);
	}
	udev_enumerate_unref(list);
	udev_unref(udev);
	return listed || fail(error, ERROR_LIMIT, "cannot list the input devices in /sys");
}

static int on_message(sd_event_source *source, int fd, uint32_t events, void *data)
{
	struct discovery *discovery = data;
	bool from_kernel = source == discovery->kernel.readable;
	struct monitor *monitor = from_kernel ? &discovery->kernel : &discovery->udevd;
	struct udev_device *device = udev_monitor_receive_device(monitor->udev);

	if (!device) {
		if (errno == ENOBUFS || errno == ENOMEM || errno == EMFILE || errno == ENFILE)
			discovery->listener.missed(discovery->listener.data);
		return 0;
	}

	const char *action = udev_device_get_action(device);

	/* A removal is noticed on the device's own descriptor instead. */
	if (action && strcmp(action, "remove") != 0 && !(from_kernel && udevd_is_running()))
		announce(device, discovery->listener.found, discovery->listener.data);
	udev_device_unref(device);
	return 0;
}

static bool listen_to(struct discovery *discovery, struct monitor *monitor, const char *sender,
		      sd_event *loop)
{
	monitor->udev = udev_monitor_new_from_netlink(discovery->udev, sender);
	return monitor->udev &&
	       udev_monitor_filter_add_match_subsystem_devtype(monitor->udev, "input", NULL) >= 0 &&
	       udev_monitor_enable_receiving(monitor->udev) >= 0 &&
	       sd_event_add_io(loop, &monitor->readable, udev_monitor_get_fd(monitor->udev),
			       EPOLLIN, on_message, discovery) >= 0;
}

static void stop_listening(struct monitor *monitor)
{
	sd_event_source_disable_unref(monitor->readable);
	udev_monitor_unref(monitor->udev);
}

struct discovery *discovery_create(sd_event *loop, struct discovery_listener listener,
				   struct error *error)
{
	struct discovery *discovery = calloc(1, sizeof(*discovery));

	if (!discovery || !(discovery->udev = udev_new())) {
		free(discovery);
		return no_memory(error);
	}
	discovery->listener = listener;
	if (!listen_to(discovery, &discovery->udevd, "udev", loop) ||
	    !listen_to(discovery, &discovery->kernel, "kernel", loop))
		log_line("cannot listen to udev: input devices that come later will be missed");
	return discovery;
}

void discovery_destroy(struct discovery *discovery)
{
	if (!discovery)
		return;
	stop_listening(&discovery->kernel);
	stop_listening(&discovery->udevd);
	udev_unref(discovery->udev);
	free(discovery);
}
