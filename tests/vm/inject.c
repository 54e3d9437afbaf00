/*
 * A uinput device that lasts as long as this program.
 *
 *	inject NAME EVENTS REPLIES ABILITY...
 *
 * An ability is a property or a code by its evdev name, or an axis as ABS_X:MIN:MAX[:RESOLUTION].
 * The FIFO EVENTS takes words such as ABS_X=12 and SYN_REPORT=0, and "pause" for 10 ms. The FIFO
 * REPLIES gets the node's path once the device is there, and again for each word "flush".
 */
#include <err.h>
#include <libevdev/libevdev-uinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int next_number(char **words)
{
	const char *word = strsep(words, ":");

	return word ? (int)strtol(word, NULL, 10) : 0;
}

static void add_ability(struct libevdev *evdev, char *words)
{
	const char *name = strsep(&words, ":");
	int property = libevdev_property_from_name(name);
	int type = libevdev_event_type_from_code_name(name);
	struct input_absinfo axis = { 0 };

	axis.minimum = next_number(&words);
	axis.maximum = next_number(&words);
	axis.resolution = next_number(&words);
	if (property >= 0)
		libevdev_enable_property(evdev, property);
	else if (type < 0 ||
		 libevdev_enable_event_code(evdev, type, libevdev_event_code_from_code_name(name),
					    type == EV_ABS ? &axis : NULL) < 0)
		errx(1, "no such ability: %s", name);
}

static void send_event(const struct libevdev_uinput *device, char *words)
{
	const char *name = strsep(&words, "=");

	if (libevdev_uinput_write_event(device, libevdev_event_type_from_code_name(name),
					libevdev_event_code_from_code_name(name),
					next_number(&words)) < 0)
		errx(1, "cannot send %s", name);
}

static void reply(FILE *replies, struct libevdev_uinput *device)
{
	fprintf(replies, "%s\n", libevdev_uinput_get_devnode(device));
	fflush(replies);
}

int main(int argc, char **argv)
{
	if (argc < 5)
		errx(2, "usage: inject NAME EVENTS REPLIES ABILITY...");

	/* Open at both ends, a FIFO outlasts its other users. */
	FILE *events = fopen(argv[2], "r+"), *replies = fopen(argv[3], "r+");
	struct libevdev *evdev = libevdev_new();
	struct libevdev_uinput *device;
	char word[64];

	if (!events || !replies || !evdev)
		err(1, "cannot start");
	libevdev_set_name(evdev, argv[1]);
	for (int i = 4; i < argc; i++)
		add_ability(evdev, argv[i]);
	if (libevdev_uinput_create_from_device(evdev, LIBEVDEV_UINPUT_OPEN_MANAGED, &device) < 0)
		errx(1, "cannot create the device");

	reply(replies, device);
	while (fscanf(events, "%63s", word) == 1) {
		if (strcmp(word, "flush") == 0)
			reply(replies, device);
		else if (strcmp(word, "pause") == 0)
			usleep(10000);
		else
			send_event(device, word);
	}
	errx(1, "cannot read %s", argv[2]);
}
