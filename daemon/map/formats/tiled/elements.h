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
bool open_tile_offset(struct reader *reader, struct tag *tag);
bool open_tile(struct reader *reader, struct tag *tag);
bool open_frame(struct reader *reader, struct tag *tag);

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
bool close_chunk(struct reader *reader);
bool close_data(struct reader *reader);

/* objects.c */
bool open_object(struct reader *reader, struct tag *tag);
bool close_object(struct reader *reader);
bool open_shape(struct reader *reader, struct tag *tag);
bool open_polygon(struct reader *reader, struct tag *tag);
bool open_text(struct reader *reader, struct tag *tag);
bool close_text(struct reader *reader);

/* properties.c */
bool open_property(struct reader *reader, struct tag *tag);
bool close_property(struct reader *reader);
/* Stores the innermost element's properties in `properties_home`, overriding any there. */
bool store_properties(struct reader *reader);
