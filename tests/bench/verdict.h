/* Figures against their targets, as a Markdown table on standard output. */
#pragma once

enum bound {
	AT_MOST,
	AT_LEAST,
	UNDER,
};

struct goal {
	const char *name;
	enum bound bound;
	double limit;
};

void verdict_begin(void);
void verdict_print(const char *scene, const struct goal *goal, double value);
