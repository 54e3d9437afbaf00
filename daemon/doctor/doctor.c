#include "doctor/doctor.h"

#include <pango/pangocairo.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "doctor/report.h"
#include "map/formats/load.h"
#include "protocol/text.h"

#define SERVICE_CONFIG "/etc/tilepan/tilepand.conf"

void report_line(int depth, const char *label, const char *format, ...)
{
	char text[2048];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	text_make_printable(text);
	printf("%*s%s%s\n", 2 * depth, "", label, text);
}

static void examine_config(struct report *report)
{
	const struct doctor_config *config = report->config;

	if (config->mistake) {
		report_fault(report, "%s", config->mistake->message);
		report_fix("correct that, and run this again: the rest of this report ignores the "
			   "file");
	} else if (config->config) {
		report_note(1, "%s has no mistake", config->config);
	} else if (access(SERVICE_CONFIG, F_OK) == 0) {
		report_note(1,
			    "none given; to examine the service's, add --config " SERVICE_CONFIG);
	} else {
		report_note(1, "none given");
	}
}

static void examine_map(struct report *report)
{
	const struct doctor_config *config = report->config;
	struct budget budget = { .limit = config->memory_limit };
	atomic_bool cancelled = false;
	struct error error;

	if (!config->map) {
		report_note(1, "none named, so the built-in town is shown");
		return;
	}

	struct site *site = site_load(&budget, &(struct map_request){ .path = config->map },
				      &cancelled, &error);

	if (!site) {
		report_fault(report, "%s", error.message);
		report_fix(error.code == ERROR_UNREADABLE
				   ? "correct the path, or let this user read the file"
				   : "mend the map; tilepand --check MAP tries it alone");
		return;
	}
	report_note(1, "%s loads, in %zu of the %zu MiB allowed", config->map,
		    howmany(budget.used, (size_t)1 << 20), budget.limit >> 20);
	for (struct map **floor = site->floors; floor < site->floors + site->count; floor++) {
		for (size_t i = 0; i < (*floor)->warning_count; i++)
			report_note(2, "warning: %s", (*floor)->warnings[i]);
	}
	site_release(site);
	if (config->config && strcmp(config->config, SERVICE_CONFIG) == 0 &&
	    file_is_hidden_from_service(config->map)) {
		report_fault(report, "the service cannot see into home or temporary folders");
		report_fix("move the map and its images to /var/lib/tilepan, and name it there");
	}
}

static void examine_fonts(struct report *report)
{
	const char *name = report->config->font ? report->config->font : "sans";
	PangoFontMap *fonts = pango_cairo_font_map_new();
	PangoContext *context = pango_font_map_create_context(fonts);
	PangoFontDescription *wanted = pango_font_description_new();

	pango_font_description_set_family(wanted, name);
	pango_font_description_set_size(wanted, 12 * PANGO_SCALE);

	PangoFont *font = pango_font_map_load_font(fonts, context, wanted);

	if (font) {
		PangoFontDescription *found = pango_font_describe(font);

		report_note(1, "\"%s\" is drawn in %s", name,
			    pango_font_description_get_family(found));
		pango_font_description_free(found);
		g_object_unref(font);
	} else {
		report_fault(report, "no font is installed, so labels and panels cannot be read");
		report_fix("sudo apt install fonts-dejavu-core");
	}
	pango_font_description_free(wanted);
	g_object_unref(context);
	g_object_unref(fonts);
}

void doctor_examine(const struct doctor_config *config)
{
	static const struct {
		const char *title;
		void (*examine)(struct report *report);
	} sections[] = {
		{ "User", examine_user },	  { "Config", examine_config },
		{ "Displays", examine_displays }, { "Inputs", examine_inputs },
		{ "Socket", examine_socket },	  { "Map", examine_map },
		{ "Fonts", examine_fonts },
	};
	struct report report = { .config = config };

	for (size_t i = 0; i < LENGTH(sections); i++) {
		puts(sections[i].title);
		sections[i].examine(&report);
		putchar('\n');
	}
	if (report.faults)
		printf("%d fault%s found.\n", report.faults, report.faults == 1 ? "" : "s");
	else
		puts("No faults found.");
}
