/* A route as a result. It is written as text, since jansson would take ten times the search's time.
 */
#pragma once

#include "nav/route.h"

/* It is from the route's own pool. */
const char *route_write_reply(struct route *route, struct error *error);
