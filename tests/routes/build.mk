# `make bench-routes` times `route` across mazes. `make bench` begins with it, unless given BENCH_FLAGS.

ROUTE_BENCH := $(BUILD)/tests/routes/bench
ROUTE_BENCH_OBJECTS := $(call objects,$(wildcard tests/routes/*.c))

$(ROUTE_BENCH_OBJECTS): PART_FLAGS = $(DAEMON_CPPFLAGS)

$(ROUTE_BENCH): $(ROUTE_BENCH_OBJECTS) $(BUILD)/tests/bench/remote.o $(BUILD)/daemon.a
	$(CC) $(ALL_LDFLAGS) -o $@ $^ $(DAEMON_LIBS)

.PHONY: bench-routes
bench-routes:
	@.make/deps build
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(ROUTE_BENCH) $(BUILD)/tilepand
	@$(ROUTE_BENCH) $(BUILD)/tilepand $(BUILD)/tests/routes

bench: $(if $(BENCH_FLAGS),,bench-routes)
test-bench: $(ROUTE_BENCH)
