#include "verdict.h"

#include <stdbool.h>
#include <stdio.h>

static const char *const bound_names[] = {
	[AT_MOST] = "at most",
	[AT_LEAST] = "at least",
	[UNDER] = "under",
};

static bool is_met(const struct goal *goal, double value)
{
	if (value == goal->limit)
		return goal->bound != UNDER;
	return goal->bound == AT_LEAST ? value > goal->limit : value < goal->limit;
}

void verdict_begin(void)
{
	puts("\n| scene | case | measured | target | verdict |\n|---|---|--:|---|---|");
}

void verdict_print(const char *scene, const struct goal *goal, double value)
{
	printf("| %-10s | %-42s | %7.3f | %-8s %-5.3g | %-6s |\n", scene, goal->name, value,
	       bound_names[goal->bound], goal->limit, is_met(goal, value) ? "met" : "MISSED");
}
