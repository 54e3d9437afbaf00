/*
 * Opening a pyramid. A format's reader makes the source, and notes the tiles that it has and what
 * its metadata say. The rest is worked out from the tiles, since metadata are often wrong or
 * absent.
 */
#pragma once

#include "map/formats/load.h"

#define SURVEY_SAMPLES 32

struct survey {
	struct map *map;
	struct pyramid *pyramid;
	const atomic_bool *cancelled;
	struct box stated; /* the metadata's bounds, in Mercator's unit square; or empty */
	int sample_count;
	struct tile_key samples[SURVEY_SAMPLES];
};

bool mbtiles_open(struct survey *survey, struct error *error);
bool pmtiles_open(struct survey *survey, struct error *error);
bool tile_folder_open(struct survey *survey, struct error *error);
/* This one knows its sizes, and sets them itself. */
bool deep_zoom_open(struct survey *survey, struct error *error);

/* Rows are as the file counts them. The tiles at the rectangle's first and last corners exist. */
void survey_note(struct survey *survey, int level, struct rect tiles);

/* Gives the first column that has tiles, from `from` on, with its rows. Empty if there is none. */
typedef bool column_finder(void *data, int level, int32_t from, struct rect *column,
			   struct error *error);
/* Notes a level whose last column is known. Of a wide level it tries only some. */
bool survey_columns(struct survey *survey, int level, int32_t last, column_finder *find, void *data,
		    struct error *error);

/* West, south, east and north, in degrees. Impossible ones are ignored. */
void survey_state_bounds(struct survey *survey, const double degrees[4]);
/* Takes the entries that it knows, by MBTiles' names: as text, or as a JSON object. */
bool survey_metadata(struct survey *survey, const char *name, const char *value,
		     struct error *error);
bool survey_json_metadata(struct survey *survey, const uint8_t *text, size_t size,
			  struct error *error);

bool fail_vector_tiles(struct error *error);
bool fail_not_mercator(const char *profile, struct error *error);

/* For a geographic one: finds the tiles' size, turns the rows, and sets the map's bounds. */
bool survey_finish(struct survey *survey, struct error *error);
