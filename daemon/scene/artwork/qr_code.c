/* QR codes, in black on white, which every reader takes. */
#include <qrencode.h>
#include <string.h>

#include "scene/artwork/cache.h"

#define QUIET_ZONE 4
/* The bytes of the largest code, at the levels M and L of error correction. */
#define MOST_AT_MEDIUM 2331
#define MOST_BYTES 2953

static uint32_t color_at(const QRcode *code, int32_t x, int32_t y)
{
	bool is_dark = rect_holds((struct rect){ 0, 0, code->width, code->width }, x, y) &&
		       code->data[y * code->width + x] & 1;

	return is_dark ? 0xff000000 : 0xffffffff;
}

static bool build(struct cache_entry *entry, const void *args, struct error *error)
{
	const char *text = entry->key.texts[0];
	QRcode *code = QRcode_encodeString8bit(
		text, 0, strlen(text) <= MOST_AT_MEDIUM ? QR_ECLEVEL_M : QR_ECLEVEL_L);

	if (!code)
		return fail_memory(error);

	int32_t module = (int32_t)entry->key.numbers[0],
		side = (code->width + 2 * QUIET_ZONE) * module;
	struct image *image = NULL;

	entry->body = (struct rect){ 0, 0, side, side };
	if (entry_start(entry, NULL, entry->body, error))
		image = image_create(&entry->pool, rect_size(entry->body), error);
	for (int32_t y = 0; image && y < side; y++) {
		for (int32_t x = 0; x < side; x++)
			image->pixels[(size_t)y * side + x] =
				color_at(code, x / module - QUIET_ZONE, y / module - QUIET_ZONE);
	}
	QRcode_free(code);
	return image && entry_set_frame(entry, 0, image, error);
}

struct artwork *artwork_of_qr_code(struct artwork_request *request, const char *text,
				   int32_t module, struct error *error)
{
	static const struct artwork_type type = { .build = build };

	if (!*text)
		return fail_null(error, ERROR_PARAMS,
				 "qr must not be empty; null takes the code away");
	if (strlen(text) > MOST_BYTES)
		return fail_null(error, ERROR_LIMIT,
				 "qr has %zu bytes, and a QR code holds at most %d", strlen(text),
				 MOST_BYTES);
	return artwork_cache_obtain(request, &(struct cache_key){ &type, { module }, { text } },
				    &(struct build_args){ "", .work = WORK_UNKNOWN }, error);
}
