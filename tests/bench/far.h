/* `fit` on a vast map: its dearest frame, how soon it is sharp, and the memory that it takes. */
#pragma once

#include "race.h"

/* Prints verdicts against the race's baselines. */
bool far_measure(const struct race *race, struct error *error);
