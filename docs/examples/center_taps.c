/* Glides to each cell that is tapped, until the daemon stops. */
#include <stdio.h>
#include <tilepan.h>

static bool center(struct tilepan *tilepan, const struct tilepan_spot *pick)
{
	printf("cell %d,%d\n", pick->col, pick->row);
	fflush(stdout);
	return tilepan_center(tilepan, pick->col, pick->row, 300) != NULL;
}

int main(void)
{
	struct tilepan *tilepan = tilepan_connect(NULL);
	const struct tilepan_event *event;

	if (!tilepan) {
		perror("cannot reach tilepand");
		return 1;
	}
	if (tilepan_call(tilepan, "subscribe", "{\"events\": [\"tap\"]}")) {
		fputs("Tap the map.\n", stderr);
		while (tilepan_next_event(tilepan, -1, &event) > 0) {
			if (event->pick && event->pick->inside && !center(tilepan, event->pick))
				break;
		}
	}
	fprintf(stderr, "%s\n", tilepan_error_message(tilepan));
	tilepan_close(tilepan);
	return 1;
}
