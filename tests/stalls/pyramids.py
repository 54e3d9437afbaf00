"""Measures whether the size of a tile pyramid or an overlay shows in time, memory or late frames.

usage: python3 -m stalls.pyramids LIBRARY [opening] [memory] [late] [overlays]

LIBRARY is slow_reads.so. $BENCH_SECONDS shortens the ten minutes of `memory`, and the runs of
`late` if it is less than they are. A missed target does not change the exit status.
"""

import concurrent.futures
import contextlib
import itertools
import json
import math
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from harness import TIMEOUT, assert_same_picture
from harness.process import peak_mib, status_number
from harness.pyramids import plain_tile, to_degrees, write_globe
from loads.bench import cpu_seconds, quiet_daemon

from .bench import show
from .extracts import ATTRIBUTION, LARGE, SIDE, SMALL, extract
from .heavy import SIZE, judged

KINDS = "MBTiles", "PMTiles", "folder"
MAX_RATIO = 1.5
OPENINGS, GLIDES = 21, 5
SECONDS = float(os.environ.get("BENCH_SECONDS") or 600)
LATE_SECONDS, REST_SECONDS = min(SECONDS, 20), 5
READ_DELAY_US = 20000
SCREENS = ("1920x1080", "xrgb8888", 96), ("800x480", "rgb565", 36)  # with their most MiB
GLOBE_LEVEL = 16
SPACING = 45  # pixels between an overlay's points, which puts a thousand on the screen


def judged_ratio(more, fewer):
    return judged(f"{more / fewer:.2f}", more <= MAX_RATIO * fewer)


def middle_of(bounds):
    return dict(x=bounds["x"] + bounds["width"] / 2, y=bounds["y"] + bounds["height"] / 2)


def opening_times(first_map, path, is_deep):
    """Milliseconds to the reply and to a whole picture.

    The daemon has no large map to free and has its fonts, as those would add to both pyramids.
    """
    with quiet_daemon(first_map, size=SIZE) as daemon:
        client = daemon.client
        show(daemon, [("panel", dict(id="fonts", text=ATTRIBUTION))])
        time.sleep(random.random() / 60)  # so that no phase of the refresh is favoured
        start = time.monotonic()
        shown = client.call("load", path=path)
        answered = time.monotonic()
        if is_deep:
            client.call("center", at=middle_of(shown["bounds"]), zoom=1)
        assert client.call("wait")["done"]
        whole = time.monotonic()
        assert not shown["warnings"] and not client.call("stats")["tiles"]["failed"], shown
    return (answered - start) * 1000, (whole - start) * 1000


def opening(library, folder):
    first_map = folder / "first.png"
    first_map.write_bytes(plain_tile("white"))
    print("| opening | until | a thousand tiles, ms | a million, ms | ratio |\n"
          "|---|---|--:|--:|--:|")
    for kind in KINDS:
        paths = [extract(kind, deepest) for deepest in (SMALL, LARGE)]
        times = {path: ([], [], []) for path in paths}
        for round, path in itertools.product(range(2 * OPENINGS), paths):
            answered, whole = opening_times(first_map, path, is_deep=round % 2)
            times[path][0].append(answered)
            times[path][1 + round % 2].append(whole)
        ends = "the reply", "all of it is shown", "its deepest level is shown"
        for end, *runs in zip(ends, *times.values()):
            small, large = map(statistics.median, runs)
            print(f"| {kind} | {end} | {small:.1f} | {large:.1f} | {judged_ratio(large, small)} |",
                  flush=True)


class Visitor:
    """Flings and zooms, and does not wait for tiles. Every visitor makes the same gestures."""

    def __init__(self, client):
        status = client.call("status")
        self.client, self.dice = client, random.Random(1)
        self.width, self.height = status["screen"]["width"], status["screen"]["height"]
        self.bounds = status["map"]["bounds"]

    def stroke(self, steps, *fingers):
        """Each finger goes between two offsets from the middle, in heights of the screen."""
        for step, phase in enumerate(["down", *["move"] * steps, "up"]):
            offsets = [start + (end - start) * min(step / steps, 1) for start, end in fingers]
            self.client.batch([("touch", dict(phase=phase, slot=slot,
                                              x=self.width / 2 + at.real * self.height,
                                              y=self.height / 2 + at.imag * self.height))
                               for slot, at in enumerate(offsets)])
            time.sleep(0.01)

    def fling(self):
        reach = self.dice.uniform(0.1, 0.4) * 1j ** self.dice.uniform(0, 4)
        self.stroke(12, (-reach, reach))

    def pinch(self):
        start, end = (self.dice.uniform(0.1, 0.45) for _ in range(2))
        self.stroke(40, (start, end), (-start, -end))

    def press_key(self):
        self.client.call("key", name=self.dice.choice("+-"))

    def glide(self):
        """To anywhere, mostly at the deep levels, where the tiles are."""
        at = {axis: self.bounds[axis] + self.dice.uniform(0.1, 0.9) * self.bounds[length]
              for axis, length in (("x", "width"), ("y", "height"))}
        level = self.dice.triangular(-9, 1, 0)
        self.client.call("center", at=at, duration=500,
                         zoom=2 ** self.dice.choice([level, round(level)]))

    def roam(self, seconds):
        """Returns the stats of that time."""
        gestures = itertools.cycle([self.fling, self.fling, self.pinch, self.fling, self.press_key,
                                    self.fling, self.glide])
        show_middle = ("center", dict(at=middle_of(self.bounds), zoom=1))
        self.client.batch([show_middle, ("wait", dict(max=100)), ("stats", dict(reset=True))])
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            next(gestures)()
            time.sleep(self.dice.uniform(0.2, 1))
        stats = self.client.call("stats")
        assert not stats["tiles"]["failed"], stats
        return stats


def context_switches(daemon):
    return sum(status_number(task / "status", "ctxt_switches")
               for task in Path(f"/proc/{daemon.pid}/task").iterdir())


def roam_and_rest(daemon):
    """The stats, and the wake-ups from when the view is whole."""
    assert daemon.client.call("status")["map"]["attribution"] == ATTRIBUTION
    stats = Visitor(daemon.client).roam(SECONDS)
    assert daemon.client.call("wait", max=TIMEOUT * 500)["done"]
    time.sleep(0.1)  # the loop has yet to go to sleep after that reply
    before = context_switches(daemon)
    time.sleep(REST_SECONDS)
    return stats, context_switches(daemon) - before


def memory(library, folder):
    """All of the daemons run at once. `pan` has the larger buffers, so it gets every format."""
    cases = list(itertools.product(SCREENS, [("copy", KINDS[0]), *(("pan", k) for k in KINDS)]))
    paths = {kind: extract(kind, LARGE) for kind in KINDS}
    print(f"| {SECONDS:.0f} s of flings and zooms | frames | tiles read | peak resident MiB | "
          f"target | wake-ups in {REST_SECONDS} s at rest |\n|---|--:|--:|--:|--:|--:|", flush=True)
    with contextlib.ExitStack() as stack:
        daemons = [stack.enter_context(quiet_daemon(paths[kind], "--present", present, "--format",
                                                    format, size=f"{size}@60"))
                   for (size, format, _), (present, kind) in cases]
        with concurrent.futures.ThreadPoolExecutor(len(daemons)) as threads:
            results = list(threads.map(roam_and_rest, daemons))
        for case, daemon, (stats, wake_ups) in zip(cases, daemons, results):
            ((size, format, most), (present, kind)), peak = case, peak_mib(daemon)
            print(f"| {size}, {format}, {present}, {kind} | {stats['frames']:,} | "
                  f"{stats['tiles']['read']:,} | {judged(f'{peak:.1f}', peak <= most)} | {most} | "
                  f"{judged(wake_ups, wake_ups == 0)} |", flush=True)


def late_stats(path, present, env, may_rest):
    with quiet_daemon(path, "--present", present, size=SIZE, env=env) as daemon:
        visitor = Visitor(daemon.client)
        if not may_rest:  # while a marker glides, each frame starts at a refresh
            daemon.client.batch([("marker", dict(id="a", at=dict(x=0, y=0))),
                                 ("marker", dict(id="a", at=dict(x=9, y=0), duration=600000))])
        return visitor.roam(LATE_SECONDS)


def late(library, folder):
    """A folder is not read with pread(), so the library cannot slow it."""
    slow = dict(LD_PRELOAD=library, READ_DELAY=READ_DELAY_US)
    cases = [(f"{kind}, slow reads", kind, slow) for kind in KINDS[:2]]
    print(f"| {LATE_SECONDS:.0f} s of flings and zooms | frames | tiles read | longest frame, ms | "
          "late frames | if it never rests |\n|---|--:|--:|--:|--:|--:|")
    for present, (name, kind, env) in itertools.product(
            ("copy", "pan"), [*cases, ("PMTiles, no delay", "PMTiles", None)]):
        runs = [late_stats(extract(kind, LARGE), present, env, rests) for rests in (True, False)]
        counts = (judged(str(run["late_frames"]), not env or not run["late_frames"])
                  for run in runs)
        print(f"| {name}, {present} | {runs[0]['frames']:,} | {runs[0]['tiles']['read']:,} | "
              f"{max(run['frame_us']['max'] for run in runs) / 1000:.1f} | {' | '.join(counts)} |",
              flush=True)


def position(x, y):
    """Of that many pixels from the middle of the globe."""
    world = SIDE << GLOBE_LEVEL
    place = to_degrees(world / 2 + x, world / 2 + y, world)
    return [round(place["lon"], 7), round(place["lat"], 7)]


def strewn(count, each):
    """Features of `each` points have a start and dice. More only add to the edges of fewer."""
    starts, area = [], each * SPACING ** 2
    for i in range(count // each):
        dice = random.Random(i)
        radius, along = math.sqrt((i + dice.random()) * area) / 2, dice.uniform(-1, 1)
        at = complex(radius, along * radius) * 1j ** dice.randrange(4)
        starts.append((dice.random(), at.real, at.imag, dice))
    return [start[1:] for start in sorted(starts)]  # a file is in no order of place


def dots(count):
    return [dict(type="Point", coordinates=position(x, y)) for x, y, _ in strewn(count, 1)]


def streets(count):
    def street(x, y, dice):
        for _ in range(20):
            yield position(x, y)
            x, y = x + dice.randint(-30, 30), y + dice.randint(-30, 30)

    return [dict(type="LineString", coordinates=list(street(*start)))
            for start in strewn(count, 20)]


def track(count):
    """One line, which goes to and fro over a square."""
    across = round(math.sqrt(count) / 4) * 4
    cells = [(i % across, i // across) for i in range(count)]
    return [dict(type="LineString", coordinates=[
        position(((across - 1 - x if y % 2 else x) - across / 2) * SPACING,
                 (y - across / 2 + x % 2 / 2) * SPACING) for x, y in cells])]


def write_geojson(path, geometries):
    path.write_text(json.dumps(dict(type="FeatureCollection", features=[
        dict(type="Feature", geometry=geometry, properties=dict(name=f"Place {i}"))
        for i, geometry in enumerate(geometries)])))
    return path


def glide_cost(daemon, sign):
    """Microseconds of CPU, on all threads, for a frame. They are 16 by 8 pixels on average."""
    daemon.client.batch([("scroll", dict(dx=sign * 1440, dy=sign * 720, duration=1500)),
                         ("stats", dict(reset=True))])
    start = cpu_seconds(daemon)
    assert daemon.client.call("wait")["done"]
    return (cpu_seconds(daemon) - start) * 1e6 / daemon.client.call("stats")["frames"]


def overlay_costs(globe, paths):
    """With no overlay, and with each of two, which must look the same."""
    middle = (SIDE << GLOBE_LEVEL) / 2
    with contextlib.ExitStack() as stack:
        daemons = [stack.enter_context(quiet_daemon(globe, "--present", "pan", size=SIZE))
                   for _ in range(3)]
        for daemon, path in zip(daemons, [None, *paths]):
            show(daemon, [("center", dict(at=dict(x=middle - 720, y=middle - 360), zoom=1))] +
                 ([("overlay", dict(id="it", path=path))] if path else []))
        rounds = [[glide_cost(daemon, (-1) ** i) for daemon in daemons] for i in range(GLIDES)]
        bare, fewer, more = (daemon.client.screenshot() for daemon in daemons)
    assert bare != fewer, "the overlay is not in view"
    assert_same_picture(more, fewer, 2)
    return map(statistics.median, zip(*rounds))


def overlays(library, folder):
    """Over a blank map in `pan`, so that little else hides the overlay's cost."""
    shapes = {"point features": dots, "lines of 20 points": streets, "one line": track}
    print("| overlay | none, µs a frame | 10,000 points | 100,000 | ratio |\n|---|--:|--:|--:|--:|")
    globe = write_globe(folder, GLOBE_LEVEL, SIDE)
    for name, shape in shapes.items():
        paths = [write_geojson(folder / f"{n}.geojson", shape(n)) for n in (10000, 100000)]
        bare, fewer, more = overlay_costs(globe, paths)
        print(f"| {name} | {bare:,.0f} | {fewer:,.0f} | {more:,.0f} | "
              f"{judged_ratio(more, fewer)} |", flush=True)


def main(library, *words):
    parts = [part for part in (opening, memory, late, overlays)
             if not words or part.__name__ in words]
    if not parts:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder:
        for part in parts:
            part(library, Path(folder))
            print()


if __name__ == "__main__":
    main(*sys.argv[1:])
