/* Each input device, and what the daemon would make of it. */
#include <stdio.h>

#include "doctor/report.h"
#include "input/evdev/device.h"
#include "input/evdev/device_list.h"
#include "input/evdev/discovery.h"

struct round {
	struct chart *chart;
	int used, forbidden;
	char first_forbidden[PATH_MAX];
};

static void examine_calibration(struct chart *chart, dev_t number)
{
	struct calibration matrix = chart->patient->input->calibration;
	struct error error;

	if (chart->patient->input->calibrated || calibration_of_device(number, &matrix, &error)) {
		chart_note(2, "calibration: %g %g %g %g %g %g", matrix.a, matrix.b, matrix.c,
			   matrix.d, matrix.e, matrix.f);
		return;
	}
	chart_fault(chart, "%s", error.message);
	chart_fix("give six numbers in its rule in /etc/udev/rules.d, or use --calibration");
}

static void tell_failure(struct round *round, const char *path, bool named,
			 const struct error *error)
{
	if (error->code == ERROR_UNREADABLE) {
		chart_note(1, "%s", error->message);
		if (round->forbidden++ == 0)
			snprintf(round->first_forbidden, PATH_MAX, "%s", path);
	} else if (named) {
		chart_fault(round->chart, "%s", error->message);
		chart_fix("plug it in, or correct --input; the names in /dev/input/by-path last");
	} else {
		chart_note(1, "%s", error->message);
	}
}

static void examine_node(struct round *round, const char *path, bool named)
{
	struct device_facts facts;
	struct error error;
	dev_t number;

	if (!device_identify(path, &number, &error) ||
	    !device_examine(path, named, &facts, &error)) {
		tell_failure(round, path, named, &error);
	} else if (facts.kind) {
		round->used++;
		chart_note(1, "%s \"%s\": %s", path, facts.name, facts.kind);
		if (facts.is_absolute)
			examine_calibration(round->chart, number);
	} else if (named) {
		chart_fault(round->chart, "%s \"%s\": %s", path, facts.name, facts.why_unused);
		chart_fix("take it out of --input");
	} else {
		chart_note(1, "%s \"%s\": left alone: %s", path, facts.name, facts.why_unused);
	}
}

static void on_found(void *data, const char *node)
{
	struct round *round = data;
	const struct input_config *config = round->chart->patient->input;

	if (device_list_name_for(config, node))
		return;
	if (config->discover)
		examine_node(round, node, false);
	else
		chart_note(1, "%s: left alone: --input does not name it", node);
}

void examine_inputs(struct chart *chart)
{
	const struct input_config *config = chart->patient->input;
	struct round round = { .chart = chart };
	struct error error;

	if (!config->discover && config->path_count == 0) {
		chart_note(1, "none is wanted; --input auto would use them all");
		return;
	}
	for (size_t i = 0; i < config->path_count; i++)
		examine_node(&round, config->paths[i], true);
	if (!discovery_scan(on_found, &round, &error)) {
		chart_fault(chart, "%s", error.message);
		chart_fix("sudo mount -t sysfs sysfs /sys");
	}
	if (round.forbidden) {
		chart_fault(chart, "this user may not open %d of the devices", round.forbidden);
		prescribe_access(round.first_forbidden, "input");
	} else if (!round.used) {
		chart_note(
			1,
			"there is no touch panel, mouse or keyboard; one may be plugged in later");
	}
}
