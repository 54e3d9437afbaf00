#include "input/evdev/device_list.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/timer.h"
#include "input/evdev/device.h"
#include "input/evdev/discovery.h"

#define RETRY_DELAY USEC_PER_SEC

struct entry {
	struct entry *next;
	dev_t number;
	struct device *device;
};

struct device_list {
	struct input_config config;
	struct device_owner owner;
	struct discovery *discovery; /* NULL if no device is wanted */
	struct entry *entries;	     /* the oldest first */
	bool suspended;
	sd_event_source *retry;
	bool at_limit, was_at_limit; /* of descriptors or memory: in this try, and the last */
};

static void announce(const struct device_list *list, const struct device *device, bool added)
{
	const struct input_listener *listener = &list->owner.seat->listener;

	listener->device(listener->data, device_info(device), added);
}

static void remove_device(struct device_list *list, struct entry **link)
{
	struct entry *entry = *link;

	log_line("input %s: closed", device_info(entry->device).path);
	*link = entry->next;
	announce(list, entry->device, false);
	device_destroy(entry->device);
	free(entry);
}

static void on_gone(void *data, struct device *device)
{
	struct device_list *list = data;
	struct entry **link = &list->entries;

	while ((*link)->device != device)
		link = &(*link)->next;
	remove_device(list, link);
}

/* The link to the open device of that number, or else the list's end. */
static struct entry **find(struct device_list *list, dev_t number)
{
	struct entry **link = &list->entries;

	while (*link && (*link)->number != number)
		link = &(*link)->next;
	return link;
}

static bool add_device(struct device_list *list, const char *path, bool named, struct error *error)
{
	dev_t number;

	if (!device_identify(path, &number, error))
		return false;

	struct entry **link = find(list, number);

	if (*link && device_is_present((*link)->device))
		return true;
	/* A new device can reuse the number of one whose removal we have not read yet. */
	if (*link)
		remove_device(list, link);

	struct entry *entry = calloc(1, sizeof(*entry));

	if (!entry)
		return fail_memory(error);
	entry->number = number;
	entry->device = device_create(&list->owner, path, named, error);
	if (!entry->device) {
		free(entry);
		return false;
	}
	*find(list, number) = entry;

	struct input_device_info info = device_info(entry->device);

	log_line("input %s: %s (%s)", info.path, info.name, info.kind);
	announce(list, entry->device, true);
	return true;
}

/* No event says when descriptors or memory are free again, so retry. A shortage is logged once. */
static void log_failure(struct device_list *list, const struct error *error)
{
	if (error->code != ERROR_LIMIT || !list->was_at_limit)
		log_line("%s", error->message);
	if (error->code == ERROR_LIMIT) {
		list->at_limit = true;
		timer_set(list->retry, clock_now() + RETRY_DELAY);
	}
}

const char *device_list_name_for(const struct input_config *config, const char *node)
{
	struct error error;
	dev_t found, named;

	if (!device_identify(node, &found, &error))
		return NULL;
	for (size_t i = 0; i < config->path_count; i++) {
		if (device_identify(config->paths[i], &named, &error) && named == found)
			return config->paths[i];
	}
	return NULL;
}

/* udevd may mark a device that is open already, if it starts later or its rules change. */
static void leave_alone(struct device_list *list, const char *node)
{
	dev_t number;

	if (device_identify(node, &number, NULL) && *find(list, number))
		remove_device(list, find(list, number));
}

static void on_found(void *data, const char *node, bool is_ignored)
{
	struct device_list *list = data;
	const char *name = device_list_name_for(&list->config, node);
	struct error error;

	if (!name && is_ignored) {
		leave_alone(list, node);
		return;
	}
	if (list->suspended || (!name && !list->config.discover) ||
	    add_device(list, name ? name : node, name != NULL, &error))
		return;
	if (name || (error.code != ERROR_INVALID && error.code != ERROR_NO_SUCH))
		log_failure(list, &error);
}

static void scan(void *data)
{
	struct error error;

	if (!discovery_scan(on_found, data, &error))
		log_failure(data, &error);
}

static int on_retry(sd_event_source *source, usec_t time, void *data)
{
	struct device_list *list = data;

	list->was_at_limit = true;
	list->at_limit = false;
	scan(list);
	list->was_at_limit = list->at_limit;
	return 0;
}

/* udev may still fix a missing or forbidden path, but not one that is the wrong kind of file. */
static bool add_all(struct device_list *list, bool may_fail, struct error *error)
{
	for (size_t i = 0; i < list->config.path_count; i++) {
		if (add_device(list, list->config.paths[i], true, error))
			continue;
		if (error->code == ERROR_NO_SUCH || error->code == ERROR_UNREADABLE)
			log_line("%s (waiting for it)", error->message);
		else if (error->code == ERROR_LIMIT || !may_fail)
			log_failure(list, error);
		else
			return false;
	}
	if (list->config.discover)
		scan(list);
	return true;
}

struct device_list *device_list_create(sd_event *loop, struct seat *seat,
				       const struct input_config *config, bool suspended,
				       struct error *error)
{
	struct device_list *list = calloc(1, sizeof(*list));

	if (!list)
		return no_memory(error);
	list->config = *config;
	list->suspended = suspended;
	list->owner = (struct device_owner){ loop, seat,
					     config->calibrated ? &list->config.calibration : NULL,
					     on_gone, list };
	if (!config->discover && config->path_count == 0)
		return list;

	/* Listen before scanning, so that no device is missed in between. */
	list->discovery =
		discovery_create(loop, (struct discovery_listener){ on_found, scan, list }, error);
	list->retry = timer_add(loop, on_retry, list, error);
	if (!list->discovery || !list->retry ||
	    (!suspended && !add_all(list, !config->kiosk, error))) {
		device_list_destroy(list);
		return NULL;
	}
	return list;
}

void device_list_destroy(struct device_list *list)
{
	if (!list)
		return;
	for (struct entry *entry = list->entries, *next; entry; entry = next) {
		next = entry->next;
		device_abandon(entry->device);
		free(entry);
	}
	discovery_destroy(list->discovery);
	sd_event_source_disable_unref(list->retry);
	free(list);
}

void device_list_suspend(struct device_list *list, bool suspended)
{
	struct error error;

	list->suspended = suspended;
	while (list->entries)
		remove_device(list, &list->entries);
	if (!suspended)
		add_all(list, false, &error);
}

bool device_list_is_suspended(const struct device_list *list)
{
	return list->suspended;
}

void device_list_set_calibration(struct device_list *list, const struct calibration *calibration)
{
	list->config.calibration = *calibration;
	list->owner.calibration = &list->config.calibration;
	for (struct entry *entry = list->entries; entry; entry = entry->next)
		device_set_calibration(entry->device, calibration);
}

bool device_list_device(const struct device_list *list, size_t index,
			struct input_device_info *info)
{
	for (const struct entry *entry = list->entries; entry; entry = entry->next) {
		if (index-- == 0) {
			*info = device_info(entry->device);
			return true;
		}
	}
	return false;
}
