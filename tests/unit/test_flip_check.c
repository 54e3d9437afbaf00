/* The check behind TILEPAN_CHECK_FLIPS can fail. Each case runs in a child, as it aborts. */
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "output/flip_check.h"

#undef fail
#include <cmocka.h>

/* The window is at (2, 2) of buffer 0. Then a pixel is written, and the second flip is made. */
static bool is_refused(int buffer, struct offset pixel, const struct flip *second)
{
	pid_t child = fork();
	int status;

	if (child == 0) {
		struct output output = { .size = { 4, 4 } };
		struct error error;

		setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
		for (int i = 0; i < OUTPUT_BUFFERS; i++)
			surface_alloc(&output.buffers[i], &pixel_formats[0], (struct size){ 8, 8 });

		struct flip_check *check = flip_check_create(&output, &error);

		flip_check_verify(check, &output, &(struct flip){ 0, { 2, 2 }, NULL });
		*surface_at(&output.buffers[buffer], pixel.x, pixel.y) = 1;
		flip_check_verify(check, &output, second);
		_exit(0);
	}
	assert_int_equal(waitpid(child, &status, 0), child);
	return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
}

static void only_pixels_out_of_sight_may_be_written(void **state)
{
	const struct flip pan = { 0, { 3, 2 }, NULL };

	assert_false(is_refused(0, (struct offset){ 6, 5 }, &pan));
	assert_true(is_refused(0, (struct offset){ 5, 5 }, &pan));
}

static void damage_must_cover_what_changed(void **state)
{
	static const struct region damage = { .count = 1, .rects = { { 3, 3, 4, 4 } } };
	const struct flip flip = { 1, { 2, 2 }, &damage };

	assert_false(is_refused(1, (struct offset){ 3, 3 }, &flip));
	assert_true(is_refused(1, (struct offset){ 4, 3 }, &flip));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_pixels_out_of_sight_may_be_written),
		cmocka_unit_test(damage_must_cover_what_changed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
