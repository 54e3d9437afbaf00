#include "input/evdev/calibration.h"

#include <libudev.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/geometry.h"
#include "protocol/text.h"

#define PROPERTY "LIBINPUT_CALIBRATION_MATRIX"
#define SEPARATORS " \t\r\n,"
/* The unit is the touchscreen's width. A number near this was meant as pixels, or for tslib. */
#define MAX_NUMBER 100
#define MIN_AREA 1e-6

static bool parse_number(const char *text, int length, double *number, struct error *error)
{
	char word[64];

	if (snprintf(word, sizeof(word), "%.*s", length, text) >= (int)sizeof(word) ||
	    !text_to_number(word, number))
		return fail(error, ERROR_PARAMS, "\"%s\" in the matrix is not a number", word);
	if (fabs(*number) > MAX_NUMBER)
		return fail(error, ERROR_PARAMS,
			    "%s is too large for the matrix, in which the panel is 1 wide", word);
	return true;
}

bool calibration_parse(const char *text, struct calibration *calibration, struct error *error)
{
	double numbers[6] = { 0 };
	size_t count = 0;

	for (text += strspn(text, SEPARATORS); *text; text += strspn(text, SEPARATORS)) {
		size_t length = strcspn(text, SEPARATORS);

		if (count < LENGTH(numbers) &&
		    !parse_number(text, (int)length, &numbers[count], error))
			return false;
		count++;
		text += length;
	}
	if (count != LENGTH(numbers))
		return fail(error, ERROR_PARAMS,
			    "expected six numbers, such as \"1 0 0 0 1 0\", not %zu", count);

	struct calibration parsed = { numbers[0], numbers[1], numbers[2],
				      numbers[3], numbers[4], numbers[5] };

	if (calibration_area(&parsed) < MIN_AREA)
		return fail(error, ERROR_PARAMS, "the matrix puts every touch on one line");
	*calibration = parsed;
	return true;
}

bool calibration_is_valid(const struct calibration *calibration)
{
	const double numbers[] = { calibration->a, calibration->b, calibration->c,
				   calibration->d, calibration->e, calibration->f };

	for (size_t i = 0; i < LENGTH(numbers); i++) {
		if (fabs(numbers[i]) > MAX_NUMBER)
			return false;
	}
	return calibration_area(calibration) >= MIN_AREA;
}

bool calibration_of_device(dev_t number, struct calibration *calibration, struct error *error)
{
	struct udev *udev = udev_new();
	struct udev_device *device = udev ? udev_device_new_from_devnum(udev, 'c', number) : NULL;
	const char *text = device ? udev_device_get_property_value(device, PROPERTY) : NULL;

	*calibration = (struct calibration){ .a = 1, .e = 1 };

	bool parsed = !text || calibration_parse(text, calibration, error);

	if (!parsed)
		error_locate(error, "udev's " PROPERTY);
	udev_device_unref(device);
	udev_unref(udev);
	return parsed;
}

struct unit_point calibration_apply(const struct calibration *calibration, struct unit_point point)
{
	return (struct unit_point){
		calibration->a * point.x + calibration->b * point.y + calibration->c,
		calibration->d * point.x + calibration->e * point.y + calibration->f,
	};
}

double calibration_area(const struct calibration *calibration)
{
	return fabs(calibration->a * calibration->e - calibration->b * calibration->d);
}
