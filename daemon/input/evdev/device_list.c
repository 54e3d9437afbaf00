#include "input/evdev/device_list.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/timer.h"
#include "input/evdev/device.h"
#include "input/evdev/discovery.h"

#define RETRY_DELAY USEC_PER_SEC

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
	sd_event_source *retry;
	bool starved, was_starved; /* of descriptors or memory: in this try, and in the last */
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

/* No event says that descriptors or memory are to be had again. Their lack is logged once. */
static void complain(struct roster *roster, const struct error *error)
{
	if (error->code != ERROR_LIMIT || !roster->was_starved)
		log_line("%s", error->message);
	if (error->code == ERROR_LIMIT) {
		roster->starved = true;
		timer_set(roster->retry, clock_now() + RETRY_DELAY);
	}
}

const char *roster_name_for(const struct input_config *config, const char *node)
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

static void on_found(void *data, const char *node)
{
	struct roster *roster = data;
	const char *name = roster_name_for(&roster->config, node);
	struct error error;

	if (roster->suspended || (!name && !roster->config.discover) ||
	    admit(roster, name ? name : node, name != NULL, &error))
		return;
	if (name || (error.code != ERROR_INVALID && error.code != ERROR_NO_SUCH))
		complain(roster, &error);
}

static void scan(void *data)
{
	struct error error;

	if (!discovery_scan(on_found, data, &error))
		complain(data, &error);
}

static int on_retry(sd_event_source *source, usec_t time, void *data)
{
	struct roster *roster = data;

	roster->was_starved = true;
	roster->starved = false;
	scan(roster);
	roster->was_starved = roster->starved;
	return 0;
}

/* What is absent or forbidden now may be put right by udev. What is the wrong thing will not be. */
static bool admit_named(struct roster *roster, struct error *error)
{
	for (size_t i = 0; i < roster->config.path_count; i++) {
		if (admit(roster, roster->config.paths[i], true, error))
			continue;
		if (error->code == ERROR_LIMIT)
			complain(roster, error);
		else if (error->code == ERROR_NO_SUCH || error->code == ERROR_UNREADABLE)
			log_line("%s (waiting for it)", error->message);
		else
			return false;
	}
	return true;
}

static bool admit_all(struct roster *roster, struct error *error)
{
	bool admitted = admit_named(roster, error);

	if (admitted && roster->config.discover)
		scan(roster);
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
	roster->discovery = discovery_create(
		loop, (struct discovery_listener){ on_found, scan, roster }, error);
	roster->retry = timer_add(loop, on_retry, roster, error);
	if (!roster->discovery || !roster->retry || !admit_all(roster, error)) {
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
	sd_event_source_disable_unref(roster->retry);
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
