"""The whole soak, with its bounds on memory and on a polite client's wait."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from harness import Daemon
from harness.process import peak_mib, resident_bound

from .clients import REQUESTS_PER_LOAD, ClientPool
from .greedy import GreedyPool
from .requests import HEIGHT, WIDTH
from .rounds import DAEMON_OPTIONS, Soak

ROUND = 20_000
WARM_UP_SHARE = 0.1
MAX_GROWTH = 2  # MiB
MAX_WAIT = 2 / 60


def run_rounds(soak, requests):
    """Returns the resident size after the warm-up, and after each such share of the rest."""
    levels, start = [], time.monotonic()
    soak.use_every_font()
    while soak.pool.answered < requests or soak.loads < requests / REQUESTS_PER_LOAD:
        soak.run_round(ROUND)
        if soak.pool.answered >= (len(levels) + 1) * WARM_UP_SHARE * requests:
            levels.append(soak.resident_at_rest())
            print(f"{time.monotonic() - start:4.0f} s {soak.pool.answered:9} requests "
                  f"{soak.loads:5} loads {levels[-1]:6.2f} MiB at rest", flush=True)
    return levels + [soak.resident_at_rest()]


def judge(soak, levels):
    """Sentences, each with whether it is good news."""
    times, growth = sorted(soak.polite.times), max(levels[1:]) - levels[0]
    median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
    untried = soak.untried_commands()
    return {
        f"commands that never succeeded: {', '.join(untried) or 'none'}": not untried,
        f"memory: at most {growth:+.2f} MiB from {levels[0]:.2f} after warm-up":
            growth <= MAX_GROWTH,
        f"{len(times)} polite replies: median {median * 1000:.1f} ms, 99th percentile "
        f"{p99 * 1000:.1f} ms, longest {times[-1] * 1000:.1f} ms": p99 <= MAX_WAIT,
    }


def judge_at_limit(soak, limit):
    peak, bound = peak_mib(soak.daemon), resident_bound(limit, WIDTH, HEIGHT)
    untried = soak.untried_commands()
    return {
        f"commands that never succeeded: {', '.join(untried) or 'none'}": not untried,
        f"{soak.pool.over_limit} requests met the limit, and {soak.pool.dropped} stalled clients "
        "were dropped": soak.pool.over_limit > 0,
        f"memory: at most {peak:.1f} MiB resident, of {bound:.1f}": peak < bound,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to tilepand.")
    parser.add_argument("--requests", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--memory-limit", type=int, help="adds clients that fill it")
    options, rest = parser.parse_known_args()
    limit = options.memory_limit
    rest += ["--memory-limit", limit] if limit else []
    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder, \
            Daemon(*rest, "--state", f"{folder}/state", **DAEMON_OPTIONS) as daemon, \
            Soak(daemon, Path(folder), options.seed, 100,
                 GreedyPool if limit else ClientPool) as soak:
        levels = run_rounds(soak, options.requests)
        verdicts = judge_at_limit(soak, limit) if limit else judge(soak, levels)
    pool = soak.pool
    print(f"{pool.answered} requests answered, {pool.refused.total()} of them with an error; "
          f"{soak.loads} maps loaded; {pool.events} events read; {pool.visits} clients "
          f"vanished\nno crash, no descriptor left open, no stale pixel in {soak.pictures} frames")
    for sentence, is_good in verdicts.items():
        print("ok    " if is_good else "FAILED", sentence)
    return not all(verdicts.values())


if __name__ == "__main__":
    sys.exit(main())
