/* A list's own copy of its rows. It is kept as an artwork is, so that changes can share it. */
#pragma once

#include <jansson.h>

#include "scene/artwork/artwork.h"

#define LIST_MAX_ROWS 16384
#define LIST_MAX_IMAGES 1024

struct list_rows {
	size_t count;
	struct list_row {
		const char *id, *text, *detail; /* the last may be NULL */
		int32_t image;			/* its number among the paths, or -1 */
	} * all;
	const char **images; /* each path once */
	size_t image_count;
	bool has_details;
	uint64_t ids_hash;
};

/* From rows that have passed the command table's checks. */
struct artwork *artwork_of_rows(struct artwork_request *request, const json_t *rows,
				struct error *error);
const struct list_rows *list_rows_of(const struct artwork *artwork);
