/* The search for a layer's objects, and the hash table, each against a plain list. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "map/object_index.h"

static struct rect random_rect(unsigned *seed, int32_t most)
{
	struct size size = { 1 + rand_r(seed) % most, 1 + rand_r(seed) % most };

	return rect_at(rand_r(seed) % 8000 - 4000, rand_r(seed) % 8000 - 4000, size);
}

static void a_search_gives_just_the_objects_that_meet_it_in_order(void **state)
{
	const size_t count = 2 * OBJECT_SEARCH_WINDOW + 77;
	struct pool pool = { .budget = &(struct budget){ .limit = SIZE_MAX } };
	struct object_index index = { .in_file_order = true };
	struct error error;
	struct object *objects = pool_alloc(&pool, count, sizeof(*objects), &error);
	unsigned seed = 1;

	for (size_t i = 0; i < count; i++) {
		objects[i].bounds = random_rect(&seed, i % 1000 ? 20 : 3000);
		assert_true(object_index_add(&index, &pool, &objects[i], &error));
	}
	assert_true(object_index_finish(&index, &pool, &error));
	for (int round = 0; round < 40; round++) {
		struct rect rect = random_rect(&seed, 1 << round % 20);
		struct object_search search;

		object_search_start(&search, &index, rect);
		for (size_t i = 0; i < count; i++) {
			if (rect_overlaps(objects[i].bounds, rect))
				assert_ptr_equal(object_search_next(&search), &objects[i]);
		}
		assert_null(object_search_next(&search));
	}
	pool_clear(&pool);
}

static void values_that_share_a_key_are_each_found_and_removed(void **state)
{
	struct pool pool = { .budget = &(struct budget){ .limit = SIZE_MAX } };
	struct hash_table table = { 0 };
	bool is_in[200] = { false };
	struct error error;
	unsigned seed = 1;

	for (int round = 0; round < 20000; round++) {
		size_t chosen = (size_t)rand_r(&seed) % LENGTH(is_in), key = chosen % 40, found = 0;

		if (is_in[chosen])
			hash_remove_value(&table, key, &is_in[chosen]);
		else
			assert_true(hash_add(&table, &pool, key, &is_in[chosen], &error));
		is_in[chosen] = !is_in[chosen];
		for (bool *each = hash_get(&table, key); each;
		     each = hash_next(&table, key, each), found++)
			assert_true(*each && (size_t)(each - is_in) % 40 == key);
		for (size_t i = key; i < LENGTH(is_in); i += 40)
			found -= is_in[i];
		assert_int_equal(found, 0);
	}
	pool_clear(&pool);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_search_gives_just_the_objects_that_meet_it_in_order),
		cmocka_unit_test(values_that_share_a_key_are_each_found_and_removed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
