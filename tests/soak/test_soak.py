"""A short soak. It judges neither time nor memory, so it can run under a sanitizer."""

from soak.greedy import GreedyPool
from soak.rounds import DAEMON_OPTIONS, Soak


def test_a_rude_crowd_leaves_no_stale_pixel_and_no_descriptor(start, tmp_path):
    daemon = start("--present", "pan", "--state", tmp_path / "state", **DAEMON_OPTIONS)
    with Soak(daemon, tmp_path, seed=1, depth=20) as soak:
        soak.run_round(5_000)
        soak.visit_pyramid(soak.maps.geographic[0], 3_000)
        assert soak.successes("overlay") > 0
        soak.try_the_rest()
        assert soak.untried_commands() == []
        assert soak.loads > 0 and soak.polite.times
        daemon.stop()  # with the pool still connected


def test_a_greedy_crowd_at_a_small_limit_does_the_same(start, tmp_path):
    daemon = start("--memory-limit", 8, "--state", tmp_path / "state", **DAEMON_OPTIONS)
    with Soak(daemon, tmp_path, seed=2, depth=20, pool=GreedyPool) as soak:
        while not soak.pool.over_limit:
            soak.run_round(3_000)
        soak.visit_pyramid(soak.maps.geographic[1], 2_000)
        daemon.stop()
