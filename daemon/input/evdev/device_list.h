/* The list of open devices. It keeps those open that --input asks for, as they come and go. */
#pragma once

#include "input/seat.h"

struct device_list;

/*
 * Fails if a named path exists but is not a usable device, except on a kiosk or if `suspended`.
 * The paths must outlive the list.
 */
struct device_list *device_list_create(sd_event *loop, struct seat *seat,
				       const struct input_config *config, bool suspended,
				       struct error *error);
void device_list_destroy(struct device_list *list);

/* The path by which the config names this node, which may be any link to it, or NULL. */
const char *device_list_name_for(const struct input_config *config, const char *node);

/* While it is suspended, no device is open. */
void device_list_suspend(struct device_list *list, bool suspended);
bool device_list_is_suspended(const struct device_list *list);

/* For the open devices and all later ones, in place of the config's matrix or udev's. */
void device_list_set_calibration(struct device_list *list, const struct calibration *calibration);

bool device_list_device(const struct device_list *list, size_t index,
			struct input_device_info *info);
