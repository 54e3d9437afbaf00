/* Custom properties, which a map keeps as the text of a JSON object. */
#pragma once

#include <jansson.h>

#include "protocol/error.h"

/* A new object, which is empty if the text is NULL; or NULL. */
json_t *properties_parse(const char *text, struct error *error);
