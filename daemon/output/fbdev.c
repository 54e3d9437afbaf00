#include "output/fbdev.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/major.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "output/drm/card.h"

#define PREFIX "/dev/fb"
#define USUAL_HZ 60

bool fbdev_is_path(const char *path)
{
	struct stat status;

	if (stat(path, &status) < 0)
		return strncmp(path, PREFIX, strlen(PREFIX)) == 0;
	return S_ISCHR(status.st_mode) && major(status.st_rdev) == FB_MAJOR;
}

static size_t pixel_bytes(const struct fbdev *fbdev)
{
	return fbdev->variable.bits_per_pixel / 8;
}

static size_t row_bytes(const struct fbdev *fbdev)
{
	return (size_t)fbdev->size.width * pixel_bytes(fbdev);
}

/* A mapping starts at a page, and the console may have panned the display. */
static uint64_t offset_of(const struct fbdev *fbdev, int32_t x, int32_t y)
{
	return fbdev->fixed.smem_start % (unsigned long)sysconf(_SC_PAGESIZE) +
	       ((uint64_t)fbdev->variable.yoffset + (uint32_t)y) * fbdev->fixed.line_length +
	       ((uint64_t)fbdev->variable.xoffset + (uint32_t)x) * pixel_bytes(fbdev);
}

static bool channel_fits(struct fb_bitfield channel, uint32_t bits)
{
	return channel.length >= 1 && channel.length <= 16 &&
	       channel.offset <= bits - channel.length && !channel.msb_right;
}

static bool check_layout(const struct fbdev *fbdev, struct error *error)
{
	const struct fb_var_screeninfo *info = &fbdev->variable;
	uint32_t bits = info->bits_per_pixel;

	if (bits != 16 && bits != 32)
		return fail(error, ERROR_INVALID,
			    "it has %u bits a pixel, and tilepan draws 16 or 32", bits);
	if (fbdev->fixed.type != FB_TYPE_PACKED_PIXELS ||
	    fbdev->fixed.visual != FB_VISUAL_TRUECOLOR || info->grayscale ||
	    !channel_fits(info->red, bits) || !channel_fits(info->green, bits) ||
	    !channel_fits(info->blue, bits) ||
	    (info->transp.length && !channel_fits(info->transp, bits)))
		return fail(error, ERROR_INVALID, "its pixels are not plain red, green and blue");
	if (MIN(info->xres, info->yres) < 1 || MAX(info->xres, info->yres) > OUTPUT_MAX_SIDE)
		return fail(error, ERROR_INVALID, "a size of %ux%u cannot be used", info->xres,
			    info->yres);
	if (fbdev->fixed.line_length < row_bytes(fbdev) ||
	    offset_of(fbdev, fbdev->size.width, fbdev->size.height - 1) > fbdev->length)
		return fail(error, ERROR_INVALID, "its memory is too small for %ux%u pixels",
			    info->xres, info->yres);
	return true;
}

static bool check_config(const struct fbdev *fbdev, const struct output_config *config,
			 struct error *error)
{
	struct size size = fbdev->size, wanted = config->mode.size;

	if (config->connector || config->present == PRESENT_PAN)
		return fail(error, ERROR_INVALID, "%s does not apply to a framebuffer",
			    config->connector ? "--connector" : "--present pan");
	if (wanted.width && (wanted.width != size.width || wanted.height != size.height))
		return fail(error, ERROR_INVALID, "no mode %dx%d; the display offers %dx%d",
			    wanted.width, wanted.height, size.width, size.height);
	return !config->format || config->format == fbdev->format ||
	       fail(error, ERROR_INVALID, "the display cannot show %s", config->format->name);
}

static bool read_facts(struct fbdev *fbdev, const struct output_config *config, struct error *error)
{
	struct stat status;

	fbdev->fd = open(fbdev->path, O_RDWR | O_CLOEXEC | O_NOCTTY);
	if (fbdev->fd < 0 || fstat(fbdev->fd, &status) < 0 ||
	    ioctl(fbdev->fd, FBIOGET_FSCREENINFO, &fbdev->fixed) < 0 ||
	    ioctl(fbdev->fd, FBIOGET_VSCREENINFO, &fbdev->variable) < 0)
		return card_fail_to_open(fbdev->path, errno, error);
	snprintf(fbdev->name, sizeof(fbdev->name), "fb%u", minor(status.st_rdev));
	fbdev->size = (struct size){ (int32_t)fbdev->variable.xres, (int32_t)fbdev->variable.yres };
	fbdev->format = &pixel_formats[pixel_bytes(fbdev) == 2 ? PIXEL_RGB565 : PIXEL_XRGB8888];
	fbdev->length = fbdev->fixed.smem_start % (unsigned long)sysconf(_SC_PAGESIZE) +
			fbdev->fixed.smem_len;
	if (check_layout(fbdev, error) && check_config(fbdev, config, error))
		return true;
	error_locate(error, "%s", fbdev->path);
	return false;
}

static struct fbdev *try_device(const char *path, const struct output_config *config,
				struct error *error)
{
	struct fbdev *fbdev = calloc(1, sizeof(*fbdev));

	if (!fbdev)
		return no_memory(error);
	snprintf(fbdev->path, sizeof(fbdev->path), "%s", path);
	if (read_facts(fbdev, config, error))
		return fbdev;
	fbdev_destroy(fbdev);
	return NULL;
}

static bool matches_any(const char *pattern)
{
	glob_t found = { 0 };
	bool any = glob(pattern, 0, NULL, &found) == 0;

	globfree(&found);
	return any;
}

static bool is_emulated(const char *path)
{
	char pattern[PATH_MAX];

	snprintf(pattern, sizeof(pattern), "/sys/class/graphics%s/device/drm", strrchr(path, '/'));
	return matches_any(pattern) && matches_any(CARD_PATTERN);
}

struct fbdev *fbdev_find(const struct output_config *config, struct error *error)
{
	struct fbdev *fbdev = NULL;
	glob_t paths = { 0 };

	if (config->device)
		return try_device(config->device, config, error);
	error_set(error, ERROR_NO_SUCH, "there is no framebuffer");
	glob(PREFIX "[0-9]*", 0, NULL, &paths);
	for (size_t i = 0; !fbdev && i < paths.gl_pathc; i++) {
		if (!is_emulated(paths.gl_pathv[i]))
			fbdev = try_device(paths.gl_pathv[i], config, error);
	}
	globfree(&paths);
	return fbdev;
}

bool fbdev_start(struct fbdev *fbdev, struct error *error)
{
	void *memory = mmap(NULL, fbdev->length, PROT_READ | PROT_WRITE, MAP_SHARED, fbdev->fd, 0);

	if (memory == MAP_FAILED)
		return fail(error, ERROR_INTERNAL, "cannot map %s: %s", fbdev->path,
			    strerror(errno));
	fbdev->memory = memory;

	/* The console draws itself again, but a screen that is no console has only this. */
	fbdev->found = calloc((size_t)fbdev->size.height, row_bytes(fbdev));
	for (int32_t y = 0; fbdev->found && y < fbdev->size.height; y++)
		memcpy(fbdev->found + y * row_bytes(fbdev), fbdev->memory + offset_of(fbdev, 0, y),
		       row_bytes(fbdev));
	return true;
}

/* Many drivers refuse this, which is no failure. */
static void set_power(struct fbdev *fbdev, bool dark)
{
	if (dark != fbdev->is_dark || !fbdev->has_frame)
		ioctl(fbdev->fd, FBIOBLANK,
		      (unsigned long)(dark ? FB_BLANK_POWERDOWN : FB_BLANK_UNBLANK));
	fbdev->is_dark = dark;
}

void fbdev_destroy(struct fbdev *fbdev)
{
	if (!fbdev)
		return;
	if (fbdev->found && fbdev_check(fbdev, NULL)) {
		for (int32_t y = 0; y < fbdev->size.height; y++)
			memcpy(fbdev->memory + offset_of(fbdev, 0, y),
			       fbdev->found + y * row_bytes(fbdev), row_bytes(fbdev));
	}
	if (fbdev->memory) {
		set_power(fbdev, false);
		munmap(fbdev->memory, fbdev->length);
	}
	if (fbdev->fd >= 0)
		close(fbdev->fd);
	free(fbdev->found);
	free(fbdev);
}

bool fbdev_check(const struct fbdev *fbdev, struct error *error)
{
	const struct fb_var_screeninfo *before = &fbdev->variable;
	struct fb_var_screeninfo now;

	if (ioctl(fbdev->fd, FBIOGET_VSCREENINFO, &now) < 0)
		return fail(error, ERROR_NO_SUCH, "%s has gone", fbdev->path);
	return (now.xres == before->xres && now.yres == before->yres &&
		now.bits_per_pixel == before->bits_per_pixel) ||
	       fail(error, ERROR_NO_SUCH, "%s has another mode now", fbdev->path);
}

/* The eight bits are repeated below themselves, for a channel that has more. */
static uint32_t in_channel(uint32_t pixel, struct fb_bitfield channel)
{
	return channel.length ? (pixel & 0xff) * 0x101 >> (16 - channel.length) << channel.offset
			      : 0;
}

static uint32_t convert(const struct fb_var_screeninfo *info, uint32_t pixel)
{
	return in_channel(0xff, info->transp) | in_channel(pixel >> 16, info->red) |
	       in_channel(pixel >> 8, info->green) | in_channel(pixel, info->blue);
}

static bool is_native(const struct fbdev *fbdev)
{
	const struct fb_var_screeninfo *info = &fbdev->variable;
	bool is_short = pixel_bytes(fbdev) == 2;

	return !info->transp.length && convert(info, 0xff0000) == (is_short ? 0xf800 : 0xff0000) &&
	       convert(info, 0xff00) == (is_short ? 0x7e0 : 0xff00) &&
	       convert(info, 0xff) == (is_short ? 0x1f : 0xff);
}

/* Without a frame, it is black. */
static void write_rect(const struct fbdev *fbdev, const struct surface *frame, struct rect rect)
{
	uint8_t *to = fbdev->memory + offset_of(fbdev, rect.x0, rect.y0);
	int32_t width = rect_width(rect);
	bool copies = frame && is_native(fbdev);
	uint32_t row[OUTPUT_MAX_SIDE];

	for (int32_t y = rect.y0; y < rect.y1; y++, to += fbdev->fixed.line_length) {
		if (copies) {
			memcpy(to, surface_at(frame, rect.x0, y),
			       (size_t)width * pixel_bytes(fbdev));
			continue;
		}
		if (frame)
			frame->format->unpack(row, surface_at(frame, rect.x0, y), width);
		for (int32_t x = 0; x < width; x++) {
			uint32_t pixel = convert(&fbdev->variable, frame ? row[x] : 0);

			if (pixel_bytes(fbdev) == 2)
				memcpy(to + (size_t)2 * x, &(uint16_t){ (uint16_t)pixel }, 2);
			else
				memcpy(to + (size_t)4 * x, &pixel, 4);
		}
	}
}

/* An SPI screen is sent the rows whose pages were written, so no others are touched. */
void fbdev_show(struct fbdev *fbdev, const struct surface *frame, const struct region *damage,
		bool dark)
{
	struct rect screen = rect_at(0, 0, fbdev->size);

	if (dark && fbdev->is_dark)
		return;
	if (!dark && !fbdev->is_dark && fbdev->has_frame && damage) {
		for (int i = 0; i < damage->count; i++)
			write_rect(fbdev, frame, damage->rects[i]);
		return;
	}
	write_rect(fbdev, dark ? NULL : frame, screen);
	set_power(fbdev, dark);
	fbdev->has_frame = true;
}

/* The pixel clock is a time in picoseconds. Most drivers give none. */
double fbdev_hz(const struct fbdev *fbdev)
{
	const struct fb_var_screeninfo *info = &fbdev->variable;
	double across =
		(double)info->xres + info->left_margin + info->right_margin + info->hsync_len;
	double down =
		(double)info->yres + info->upper_margin + info->lower_margin + info->vsync_len;
	double hz = info->pixclock ? 1e12 / (info->pixclock * across * down) : 0;

	return hz >= 20 && hz <= 144 ? hz : USUAL_HZ;
}
