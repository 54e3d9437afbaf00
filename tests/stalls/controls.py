"""Measures what decluttered labels, a keyboard and a list cost, at 1080x1920 and 60 Hz.

usage: python3 -m stalls.controls

A missed target does not change the exit status.
"""

import contextlib
import ctypes
import math
import random
import statistics
import tempfile
import time
from pathlib import Path

from harness import random_map
from harness.controls import numbered_rows
from loads.bench import cpu_seconds, quiet_daemon

from .bench import show
from .heavy import judged

WIDTH, HEIGHT, ROUNDS = 1080, 1920, 9
AREA = 56 * 56  # of the map for each label, which puts some 660 markers on the screen


def crowd(count):
    dice, side = random.Random(1), math.sqrt(count * AREA)
    return [("set", dict(declutter=True))] + [
        ("marker", dict(id=f"m{i}", label=f"Room {i % 5000}", priority=dice.randrange(3),
                        at=dict(x=dice.uniform(0, side), y=dice.uniform(0, side))))
        for i in range(count)]


def frame_cost(daemon, start_moving):
    """Microseconds of CPU, on all threads, for each frame from then until all is at rest."""
    start_moving()
    daemon.client.call("stats", reset=True)
    start = cpu_seconds(daemon)
    assert daemon.client.call("wait")["done"]
    return (cpu_seconds(daemon) - start) * 1e6 / daemon.client.call("stats")["frames"]


def glide(daemon, round):
    """By 4 and 8 pixels a frame, on average."""
    sign = (-1) ** round
    return frame_cost(daemon, lambda: daemon.client.call("scroll", dx=sign * 240, dy=sign * 480,
                                                         duration=1000))


def fling(daemon, round):
    """At some 3,000 pixels a second, two times down and then two times up."""
    sign, top = (-1) ** (round // 2), 900 - 300 * (round // 2 % 2)

    def stroke():
        for step, phase in enumerate(["down", *["move"] * 8, "up"]):
            daemon.client.call("touch", phase=phase, x=200, y=top - sign * 30 * step)
            time.sleep(0.01 * (phase != "up"))

    return frame_cost(daemon, stroke)


def placing(daemon, round):
    """A label that comes or goes has them all ordered and placed again, for the `pick`."""
    start = cpu_seconds(daemon)
    daemon.client.batch([("marker", dict(id="m0", priority=round + 0.5)), ("pick", dict(x=0, y=0))])
    cost = cpu_seconds(daemon) - start
    daemon.client.call("wait")
    return cost * 1e6


def memcpy_cost():
    """At the same rate, and to two buffers in turn, as a display has."""
    size = WIDTH * HEIGHT * 4
    source, *targets = (ctypes.create_string_buffer(b"x" * size) for _ in range(3))
    costs = []
    for i in range(120):
        time.sleep(1 / 60)
        start = time.thread_time()
        ctypes.memmove(targets[i % 2], source, size)
        costs.append(time.thread_time() - start)
    return statistics.median(costs) * 1e6


def medians(path, measure, *setups):
    """Each setup has a daemon, and they take turns."""
    with contextlib.ExitStack() as stack:
        daemons = [stack.enter_context(quiet_daemon(path, "--present", "copy",
                                                    size=f"{WIDTH}x{HEIGHT}@60")) for _ in setups]
        for daemon, calls in zip(daemons, setups):
            show(daemon, [("scroll-to", dict(x=1000, y=700)), *calls])
        rounds = [[measure(daemon, round) for daemon in daemons] for round in range(ROUNDS)]
    return map(statistics.median, zip(*rounds))


def report(case, cost, baseline, most):
    print(f"| {case} | {cost:,.0f} | {baseline:,.0f} | "
          f"{judged(f'{cost / baseline:.2f}', cost <= most * baseline)} | {most} |", flush=True)


def directory(count):
    return [("list", dict(id="rooms", rows=numbered_rows(count)))]


def main():
    print("| case | µs | against, µs | ratio | at most |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder:
        path = random_map(cols=400, rows=400, sprites=0.1).write(Path(folder))
        report("a scroll with 5,000 labels and a keyboard / a bare one",
               *medians(path, glide, [*crowd(5000), ("keyboard", dict(id="keys"))], []), 1.5)
        report("placing 50,000 labels / 5,000",
               *medians(path, placing, crowd(50000), crowd(5000)), 12)
        long, short = medians(path, fling, directory(10000), directory(100))
        report("a flung list of 10,000 rows / `memcpy`", long, memcpy_cost(), 1)
        report("the same / a list of 100", long, short, 1.1)


if __name__ == "__main__":
    main()
