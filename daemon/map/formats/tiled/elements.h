/* The handlers of Tiled's elements. The table in reader.c says where each element may appear. */
#pragma once

#include "map/formats/tiled/reader.h"

/* map_element.c */
bool open_map(struct reader *reader, struct tag *tag);

/* tilesets.c */
bool open_map_tileset(struct reader *reader, struct tag *tag);
bool open_template_tileset(struct reader *reader, struct tag *tag);
bool open_tileset(struct reader *reader, struct tag *tag);
bool close_tileset(struct reader *reader);
bool close_tileset_file(struct reader *reader);
bool open_tileset_grid(struct reader *reader, struct tag *tag);
bool open_tile_offset(struct reader *reader, struct tag *tag);
bool open_tile(struct reader *reader, struct tag *tag);
bool open_tile_shapes(struct reader *reader, struct tag *tag);

/* animations.c */
bool open_frame(struct reader *reader, struct tag *tag);
/* From animation-frame0, animation-delay0 and so on, which Tiled reads in XML only. */
bool add_frames_from_properties(struct reader *reader);
/* Call it once the tileset has all of its images. */
bool drop_missing_frames(struct reader *reader, const struct tileset *tileset);

/* images.c */
bool open_image(struct reader *reader, struct tag *tag);
bool close_image_data(struct reader *reader);

/* layers.c */
bool open_tile_layer(struct reader *reader, struct tag *tag);
bool open_object_layer(struct reader *reader, struct tag *tag);
bool open_image_layer(struct reader *reader, struct tag *tag);
bool open_group(struct reader *reader, struct tag *tag);

/* data.c */
bool open_data(struct reader *reader, struct tag *tag);
bool open_chunk(struct reader *reader, struct tag *tag);
bool read_data(struct reader *reader, const char *text, size_t length);
bool read_gids(struct reader *reader, const uint32_t *gids, size_t count);
bool open_data_tile(struct reader *reader, struct tag *tag);
bool close_data(struct reader *reader); /* or a chunk */

/* objects.c */
bool open_object(struct reader *reader, struct tag *tag);
bool close_object(struct reader *reader);
bool close_template_object(struct reader *reader);
bool close_tile_shape(struct reader *reader);
bool open_shape(struct reader *reader, struct tag *tag);
bool open_polygon(struct reader *reader, struct tag *tag);
bool open_text(struct reader *reader, struct tag *tag);
bool close_text(struct reader *reader);

/* properties.c */
bool open_property(struct reader *reader, struct tag *tag);
bool close_property(struct reader *reader);
/* Stores the innermost element's properties in `properties_home`, overriding any there. */
bool store_properties(struct reader *reader);

/* project.c */
enum class_use {
	USE_AS_MAP,
	USE_AS_LAYER,
	USE_AS_TILE,
	USE_AS_OBJECT,
};

bool open_class(struct reader *reader, struct tag *tag);
bool open_class_use(struct reader *reader, struct tag *tag);
/* Sets `*defaults` if the project has that class. The first name makes it read the project. */
bool find_class_defaults(struct reader *reader, const char *name, enum class_use use,
			 const char **defaults);
