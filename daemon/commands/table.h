/* The table of handlers, as the service that rpc/ gives to clients. */
#pragma once

#include "app/app.h"

struct service commands_service(struct app *app);
