"""The whole soak, with its bounds on memory and on a polite client's wait."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from harness import Daemon

from .clients import REQUESTS_PER_LOAD
from .rounds import DAEMON_OPTIONS, Soak

MIB = 1 << 20
ROUND = 20_000
WARM_UP_SHARE = 0.1
MAX_GROWTH = 2 * MIB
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
                  f"{soak.loads:5} loads {levels[-1] / MIB:6.2f} MiB at rest", flush=True)
    return levels + [soak.resident_at_rest()]


def judge(soak, levels):
    """Sentences, each with whether it is good news."""
    times, growth = sorted(soak.polite.times), max(levels[1:]) - levels[0]
    median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
    untried = soak.untried_commands()
    return {
        f"commands that never succeeded: {', '.join(untried) or 'none'}": not untried,
        f"memory: at most {growth / MIB:+.2f} MiB from {levels[0] / MIB:.2f} after warm-up":
            growth <= MAX_GROWTH,
        f"{len(times)} polite replies: median {median * 1000:.1f} ms, 99th percentile "
        f"{p99 * 1000:.1f} ms, longest {times[-1] * 1000:.1f} ms": p99 <= MAX_WAIT,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to tilepand.")
    parser.add_argument("--requests", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options, rest = parser.parse_known_args()
    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder, \
            Daemon(*rest, **DAEMON_OPTIONS) as daemon, \
            Soak(daemon, Path(folder), options.seed, depth=100) as soak:
        verdicts = judge(soak, run_rounds(soak, options.requests))
    pool = soak.pool
    print(f"{pool.answered} requests answered, {pool.refused.total()} of them with an error; "
          f"{soak.loads} maps loaded; {pool.events} events read; {pool.visits} clients "
          f"vanished\nno crash, no descriptor left open, no stale pixel in {soak.pictures} frames")
    for sentence, is_good in verdicts.items():
        print("ok    " if is_good else "FAILED", sentence)
    return not all(verdicts.values())


if __name__ == "__main__":
    sys.exit(main())
