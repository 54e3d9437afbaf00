/* Checks each input device, and reports how the daemon would use it. */
#include <stdio.h>

#include "doctor/report.h"
#include "input/evdev/device.h"
#include "input/evdev/device_list.h"
#include "input/evdev/discovery.h"

struct scan {
	struct report *report;
	int used, forbidden;
	char first_forbidden[PATH_MAX];
};

static void examine_calibration(struct report *report, dev_t number)
{
	struct calibration matrix = report->config->input->calibration;
	struct error error;

	if (report->config->input->calibrated || calibration_of_device(number, &matrix, &error)) {
		report_note(2, "calibration: %g %g %g %g %g %g", matrix.a, matrix.b, matrix.c,
			    matrix.d, matrix.e, matrix.f);
		return;
	}
	report_fault(report, "%s", error.message);
	report_fix("give six numbers in its rule in /etc/udev/rules.d, or use --calibration");
}

static void print_failure(struct scan *scan, const char *path, bool named,
			  const struct error *error)
{
	if (named && error->code != ERROR_UNREADABLE) {
		report_fault(scan->report, "%s", error->message);
		report_fix("plug it in, or correct --input; the names in /dev/input/by-path last");
		return;
	}
	report_note(1, "%s", error->message);
	if (error->code == ERROR_UNREADABLE && scan->forbidden++ == 0)
		snprintf(scan->first_forbidden, PATH_MAX, "%s", path);
}

static void examine_node(struct scan *scan, const char *path, bool named)
{
	struct device_facts facts;
	struct error error;
	dev_t number;

	if (!device_identify(path, &number, &error) ||
	    !device_examine(path, named, &facts, &error)) {
		print_failure(scan, path, named, &error);
	} else if (facts.kind) {
		scan->used++;
		report_note(1, "%s \"%s\": %s", path, facts.name, facts.kind);
		if (facts.is_absolute)
			examine_calibration(scan->report, number);
	} else if (named) {
		report_fault(scan->report, "%s \"%s\": %s", path, facts.name, facts.why_unused);
		report_fix("take it out of --input");
	} else {
		report_note(1, "%s \"%s\": left alone: %s", path, facts.name, facts.why_unused);
	}
}

static void on_found(void *data, const char *node, bool is_ignored)
{
	struct scan *scan = data;
	const struct input_config *config = scan->report->config->input;

	if (device_list_name_for(config, node))
		return;
	if (config->discover && is_ignored)
		report_note(1, "%s: left alone: udev sets " IGNORE_PROPERTY " on it", node);
	else if (config->discover)
		examine_node(scan, node, false);
	else
		report_note(1, "%s: left alone: --input does not name it", node);
}

void examine_inputs(struct report *report)
{
	const struct input_config *config = report->config->input;
	struct scan scan = { .report = report };
	struct error error;

	if (!config->discover && config->path_count == 0) {
		report_note(1, "none is wanted; --input auto would use them all");
		return;
	}
	for (size_t i = 0; i < config->path_count; i++)
		examine_node(&scan, config->paths[i], true);
	if (!discovery_scan(on_found, &scan, &error)) {
		report_fault(report, "%s", error.message);
		report_fix("sudo mount -t sysfs sysfs /sys");
	}
	if (scan.forbidden) {
		report_fault(report, "this user may not open %d of the devices", scan.forbidden);
		suggest_access(scan.first_forbidden, "input");
	} else if (!scan.used) {
		report_note(
			1,
			"there is no touch panel, mouse or keyboard; one may be plugged in later");
	}
}
