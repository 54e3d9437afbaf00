/* The syntax of the config file and of sites: `name = value`, as people type and save it. */
#pragma once

#include "protocol/error.h"

#define CONFIG_MAX_SIZE ((size_t)1024 * 1024)

/* The value is without its quotes and its comment. Both strings last only for the call. */
typedef bool config_handler(void *data, const char *name, const char *value, int line,
			    struct error *error);

/*
 * Stops at the first mistake or failure of a handler. The error names the file and the line. The
 * second handler gets the name of each section, and no value. Without it, sections are refused.
 */
bool config_read(const char *path, config_handler *handler, config_handler *section_handler,
		 void *data, struct error *error);
