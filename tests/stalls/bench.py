"""Times the longest turn of the event loop that a request causes, in the loop's own CPU time.

usage: python3 -m stalls.bench LIBRARY [WORD...]    only the cases whose names have every word

LIBRARY is time_turns.so. A missed target does not change the exit status.
"""

import contextlib
import ctypes
import functools
import itertools
import mmap
import random
import socket
import statistics
import sys
import tempfile
from pathlib import Path

import numpy
from PIL import Image

from harness import TIMEOUT, random_map, until
from loads.bench import quiet_daemon

ROUNDS, REDRAWS = 3, 9
MAX_FRAMES = 4
WIDTH, HEIGHT = 1920, 1080
LEFT, TOP = 3100, 1500  # the view's corner, where the map fills the screen
MIDDLE = dict(x=LEFT + WIDTH // 2, y=TOP + HEIGHT // 2)
PHOTO_SIDE, POINTS, MAX_LINE_WIDTH = 4096, 16384, 256
TEXT_BYTES, MAX_TEXT_SIZE, MAX_CHARACTERS_TIMES_SIZE = 4096, 1024, 1 << 20
REMOVE = ("remove", dict(id="*"))


class Turns(ctypes.Structure):
    """As in time_turns.c."""

    _fields_ = [(name, ctypes.c_int64) for name in ("longest", "total", "started")]


def loop_time(daemon):
    """The main thread's CPU time in nanoseconds, as the kernel counts it."""
    return int(Path(f"/proc/{daemon.pid}/schedstat").read_text().split()[0])


def show(daemon, calls):
    daemon.client.pipeline(calls)
    while not daemon.client.call("wait", max=TIMEOUT * 500)["done"]:
        pass


def longest_turn(daemon, turns, *calls):
    """In nanoseconds. Each call is on the display before the next is sent."""
    until(lambda: not turns.started, "the loop to wait")
    turns.longest = 0
    for call in calls:
        show(daemon, [call])
    until(lambda: not turns.started, "the loop to wait")
    return turns.longest


@contextlib.contextmanager
def timed_daemon(library, map_path, *arguments):
    """A daemon whose view is filled by the map, and its Turns."""
    with tempfile.NamedTemporaryFile(prefix="tilepan-") as file:
        file.truncate(ctypes.sizeof(Turns))
        turns = Turns.from_buffer(mmap.mmap(file.fileno(), 0))
        with quiet_daemon(map_path, *arguments, size=f"{WIDTH}x{HEIGHT}@60",
                          env=dict(LD_PRELOAD=library, TIME_TURNS=file.name)) as daemon:
            show(daemon, [("scroll-to", dict(x=LEFT, y=TOP))])
            yield daemon, turns


def run_case(library, map_path, setup, call):
    """The longest turn, that of a frame, and whether the daemon answered in time."""
    with timed_daemon(library, map_path) as (daemon, turns):
        counted, used = turns.total, loop_time(daemon)
        frame = statistics.median(longest_turn(daemon, turns, ("redraw", {}))
                                  for _ in range(REDRAWS))
        share = (turns.total - counted) / (loop_time(daemon) - used)
        assert 0.7 < share < 1.3, f"the turns add up to {share:.0%} of the loop's CPU time"
        try:
            show(daemon, setup)
            return longest_turn(daemon, turns, call, REMOVE), frame, True
        except socket.timeout:
            running = turns.started and loop_time(daemon) - turns.started
            daemon.kill()
            return max(turns.longest, running), frame, False


def write_photo(path):
    """Gradients under noise, which compress as badly as a photo does."""
    ramp = numpy.linspace(0, 200, PHOTO_SIDE).astype(numpy.uint8)
    pixels = numpy.random.RandomState(1).randint(0, 48, (PHOTO_SIDE, PHOTO_SIDE, 3), numpy.uint8)
    pixels[..., 0] += ramp
    pixels[..., 1] += ramp[:, None]
    Image.fromarray(pixels).save(path, quality=90, compress_level=1)


def photo_cases(folder, wanted):
    uses = {"marker, own size": ("marker", dict(at=MIDDLE)),
            "marker, size 64, turned": ("marker", dict(at=MIDDLE, size=64, angle=30)),
            "panel": ("panel", {})}
    for kind, (use, (method, params)) in itertools.product(("JPEG", "PNG"), uses.items()):
        name, path = f"photo, {kind}, {use}", folder / f"photo.{kind.lower()}"
        if wanted(name) and not path.exists():
            write_photo(path)
        yield name, [], (method, dict(id="it", image=path, **params))


def scribble_cases():
    dice = random.Random(1)
    points = [dict(x=LEFT + i % 2 * WIDTH, y=TOP + dice.randrange(HEIGHT)) for i in range(POINTS)]
    shapes = {"thin line": ("line", dict(id="it", points=points, width=1)),
              "widest line": ("line", dict(id="it", points=points, width=MAX_LINE_WIDTH)),
              "area": ("area", dict(id="it", points=points))}
    aside = ("scroll", dict(dx=-400, dy=-200))  # so that the scroll back uncovers the scribble
    for name, call in shapes.items():
        yield f"scribble, {name}", [], call
        yield (f"scribble, {name}, scroll", [aside, call],
               ("scroll", dict(dx=400, dy=200, duration=200)))
        yield f"scribble, {name}, zoom", [call], ("zoom", dict(factor=1.5, duration=200))


def text_cases():
    first = ("marker", dict(id="first", at=MIDDLE, label="Bus 1"))
    yield "first text, label", [], first
    yield "first text, panel", [], ("panel", dict(id="it", text="Welcome"))

    texts = {"words": "The quick brown fox jumps over the lazy dog. " * 100,
             "CJK": "".join(map(chr, range(0x4e00, 0x4e00 + TEXT_BYTES))),
             "marks": ("e" + "".join(map(chr, range(0x300, 0x340)))) * 100}
    for kind, text in texts.items():
        text = text.encode()[:TEXT_BYTES].decode(errors="ignore")
        largest = min(MAX_TEXT_SIZE, MAX_CHARACTERS_TIMES_SIZE // len(text))
        yield f"text, {kind}, label", [first], ("marker", dict(id="it", at=MIDDLE, label=text))
        for size, width in itertools.product((1, 16, 24, largest), (100, WIDTH)):
            yield (f"text, {kind}, panel, size {size}, width {width}", [first],
                   ("panel", dict(id="it", text=text, size=size, width=width, x=0)))

    markers = [("marker", dict(id=f"bus-{i}", label=f"Bus {i}",
                               at=dict(x=LEFT + 40 + i % 25 * 75, y=TOP + 20 + i // 25 * 52)))
               for i in range(500)]
    panels = [("panel", dict(id=anchor, anchor=anchor, text=texts["words"][:200], width=500))
              for anchor in ("top-left", "top-right", "bottom-left", "bottom-right")]
    yield "set font, 500 labels, 4 panels", markers + panels, ("set", dict(font="DejaVu Serif"))


def report(name, run):
    """Prints a row. A case that times out is not run again, and its figures are lower bounds."""
    rounds = [run()]
    while len(rounds) < ROUNDS and rounds[-1][2]:
        rounds.append(run())
    answered = rounds[-1][2]
    ms = statistics.median(turn / 1e6 for turn, _, _ in rounds)
    frames = statistics.median(turn / frame for turn, frame, _ in rounds)
    met = answered and frames <= MAX_FRAMES
    bold, over = "" if met else "**", "" if answered else "over "
    print(f"| {name} | {over}{ms:,.1f} | {bold}{over}{frames:,.1f}{bold} |", flush=True)
    return met, statistics.median(frame / 1e6 for _, frame, _ in rounds)


def main(library, *words):
    def wanted(name):
        return set(words) <= set(name.replace(",", "").split())

    print("| case | longest turn, ms | frames |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder:
        map_path = random_map("diamond", 128, 128, 64, 32, sprites=0.2).write(folder)
        cases = itertools.chain(photo_cases(Path(folder), wanted), scribble_cases(), text_cases())
        rows = [report(name, functools.partial(run_case, library, map_path, setup, call))
                for name, setup, call in cases if wanted(name)]
    if not rows:
        sys.exit("no case has all of those words")
    met, frames = zip(*rows)
    print(f"\n{sum(met)} of {len(met)} cases hold the loop for at most {MAX_FRAMES} frames. "
          f"A frame drawn from nothing takes {min(frames):.1f} to {max(frames):.1f} ms.")


if __name__ == "__main__":
    main(*sys.argv[1:])
