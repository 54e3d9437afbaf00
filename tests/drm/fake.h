/*
 * Fake DRM cards for a preloaded process, described by files in the folder $FAKE_DRM (see rig.py).
 * It answers libdrm's ioctls, and refuses what the kernel would. One card is open at a time; it has
 * a DisplayPort, mostly empty, then an HDMI or other connector, one CRTC and one plane.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define LENGTH(array) (sizeof(array) / sizeof(*(array)))
#define TRAIT_SIZE 128
#define POINTER(address) ((void *)(uintptr_t)(address))

enum object {
	CRTC = 1,
	ENCODER,
	EMPTY_CONNECTOR,
	CONNECTOR,
	PLANE,
	MODE_BLOB,
	CLIPS_BLOB,
	CONSOLE_BUFFER
};

enum property {
	TYPE = 100,
	FB_ID,
	CRTC_ID,
	SRC_X,
	SRC_Y,
	SRC_W,
	SRC_H,
	CRTC_W,
	CRTC_H,
	MODE_ID,
	ACTIVE,
	LINK_STATUS,
	FB_DAMAGE_CLIPS,
	DPMS,
	PANEL_ORIENTATION,
};

/* Its handle and its framebuffer's id are both FIRST_BUFFER plus its index. */
#define FIRST_BUFFER 200

struct buffer {
	int fd;
	uint8_t *pixels; /* NULL if the slot is free */
	size_t length;
	uint32_t pitch;
	struct drm_mode_fb_cmd2 framebuffer;
};

/* What a commit asks of the plane. */
struct view {
	uint64_t framebuffer;
	uint32_t x, y;
	bool clipped; /* by the card's `clips` */
};

struct card {
	char name[16];
	int fd; /* a timer, which rings when a flip's event is due; -1 while no card is open */
	bool master, atomic;
	struct drm_mode_modeinfo blob, mode;
	struct buffer buffers[8];
	struct buffer *shown;
	struct view view;
	uint8_t *shown_pixels;		  /* the view's, as they were at the commit */
	uint8_t *panel;			  /* the same, but for what damage clips left out */
	struct drm_mode_rect clips[1024]; /* the one blob of them */
	size_t clip_count;
	bool flipping, off;
	uint32_t latched;    /* the format when the CRTC was last turned on, or 0 while it is off */
	uint32_t busy_count; /* of the commits that got EBUSY */
	uint64_t event_data, vblank_time, vblank_count;
};

/* Handlers return 0 or an errno. */
struct handler {
	unsigned long request;
	int (*handle)(struct card *card, void *argument);
};

extern const struct handler object_handlers[], scanout_handlers[];

/* A number in the card's file, which is read anew each time. 0 if it is not there. */
uint32_t trait(const struct card *card, const char *name);
const char *trait_text(const struct card *card, const char *name, char text[static TRAIT_SIZE]);
void journal(const struct card *card, const char *event);
const char *rig_path(char path[static 4096], const char *name);
uint64_t now_usec(void);

struct buffer *find_buffer(struct card *card, uint64_t id);
bool has_format(const struct card *card, uint32_t fourcc);
