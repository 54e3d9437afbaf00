#include "input/roster.h"

#include <stdlib.h>

#include "base/log.h"
#include "input/device.h"
#include "input/discovery.h"

struct member {
	struct member *next;
	dev_t number;
	struct device *device;
};

struct roster {
	struct input_config config;
	struct device_owner owner;
	struct discovery *discovery; /* NULL if no device is wanted */
	struct member *members;	     /* the oldest first */
	bool suspended;
};

static void announce(const struct roster *roster, const struct device *device, bool added)
{
	const struct input_listener *listener = &roster->owner.seat->listener;

	listener->device(listener->data, device_info(device), added);
}

static void dismiss(struct roster *roster, struct member **link)
{
	struct member *member = *link;

	log_line("input %s: closed", device_info(member->device).path);
	*link = member->next;
	announce(roster, member->device, false);
	device_destroy(member->device);
	free(member);
}

static void on_gone(void *data, struct device *device)
{
	struct roster *roster = data;
	struct member **link = &roster->members;

	while ((*link)->device != device)
		link = &(*link)->next;
	dismiss(roster, link);
}

/* The link to the open device of that number, or else the list's end. */
static struct member **find(struct roster *roster, dev_t number)
{
	struct member **link = &roster->members;

	while (*link && (*link)->number != number)
		link = &(*link)->next;
	return link;
}

static bool admit(struct roster *roster, const char *path, bool named, struct error *error)
{
	dev_t number;

	if (!device_identify(path, &number, error))
		return false;

	struct member **link = find(roster, number);

	if (*link && device_is_present((*link)->device))
		return true;
	/* A new device can have the number of one whose leaving we have not read yet. */
	if (*link)
		dismiss(roster, link);

	struct member *member = calloc(1, sizeof(*member));

	if (!member)
		return fail_memory(error);
	member->number = number;
	member->device = device_create(&roster->owner, path, named, error);
	if (!member->device) {
		free(member);
		return false;
	}
	*find(roster, number) = member;

	struct input_device_info info = device_info(member->device);

	log_line("input %s: %s (%s)", info.path, info.name, info.kind);
	announce(roster, member->device, true);
	return true;
}

static void on_found(void *data, const char *node)
{
	struct roster *roster = data;
	struct error error;
	dev_t found, named;

	if (roster->suspended || !device_identify(node, &found, &error))
		return;
	/* A named path may be any link to the node. */
	for (size_t i = 0; i < roster->config.path_count; i++) {
		const char *path = roster->config.paths[i];

		if (device_identify(path, &named, &error) && named == found) {
			if (!admit(roster, path, true, &error))
				log_line("%s", error.message);
			return;
		}
	}
	if (roster->config.discover && !admit(roster, node, false, &error) &&
	    error.code != ERROR_INVALID && error.code != ERROR_NO_SUCH)
		log_line("%s", error.message);
}

/* What is absent or forbidden now may be put right by udev. What is the wrong thing will not be. */
static bool admit_named(struct roster *roster, struct error *error)
{
	for (size_t i = 0; i < roster->config.path_count; i++) {
		if (admit(roster, roster->config.paths[i], true, error))
			continue;
		if (error->code != ERROR_NO_SUCH && error->code != ERROR_UNREADABLE)
			return false;
		log_line("%s (waiting for it)", error->message);
	}
	return true;
}

static bool admit_all(struct roster *roster, struct error *error)
{
	bool admitted = admit_named(roster, error);

	if (admitted && roster->config.discover)
		discovery_scan(roster->discovery);
	return admitted;
}

struct roster *roster_create(sd_event *loop, struct seat *seat, const struct input_config *config,
			     struct error *error)
{
	struct roster *roster = calloc(1, sizeof(*roster));

	if (!roster)
		return no_memory(error);
	roster->config = *config;
	roster->owner = (struct device_owner){
		loop, seat, config->calibrated ? &roster->config.calibration : NULL, on_gone, roster
	};
	if (!config->discover && config->path_count == 0)
		return roster;

	/* Listen before looking, so that nothing comes in between. */
	roster->discovery = discovery_create(loop, on_found, roster, error);
	if (!roster->discovery || !admit_all(roster, error)) {
		roster_destroy(roster);
		return NULL;
	}
	return roster;
}

void roster_destroy(struct roster *roster)
{
	if (!roster)
		return;
	for (struct member *member = roster->members, *next; member; member = next) {
		next = member->next;
		device_abandon(member->device);
		free(member);
	}
	discovery_destroy(roster->discovery);
	free(roster);
}

void roster_suspend(struct roster *roster, bool suspended)
{
	struct error error;

	if (suspended == roster->suspended)
		return;
	roster->suspended = suspended;
	while (roster->members)
		dismiss(roster, &roster->members);
	if (!suspended && !admit_all(roster, &error))
		log_line("%s", error.message);
}

bool roster_device(const struct roster *roster, size_t index, struct input_device_info *info)
{
	for (const struct member *member = roster->members; member; member = member->next) {
		if (index-- == 0) {
			*info = device_info(member->device);
			return true;
		}
	}
	return false;
}
