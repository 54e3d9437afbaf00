"""Measures whether cost follows the change: under many lines, many edits and the dearest batches.

usage: python3 -m stalls.heavy LIBRARY [lines] [edits] [batches]

LIBRARY is time_turns.so. A missed target does not change the exit status, but a wrong picture does.
"""

import itertools
import random
import statistics
import sys
import tempfile
import threading
import time

from harness import assert_same_picture, random_map, request, until
from harness.client import encode
from loads.bench import cpu_seconds, quiet_daemon

from .bench import (HEIGHT, LEFT, MIDDLE, POINTS, REDRAWS, ROUNDS, TOP, WIDTH, longest_turn, show,
                    timed_daemon)

SIZE = f"{WIDTH}x{HEIGHT}@60"
ITEMS, MEMBERS = 65536, 4096


def judged(text, is_met):
    return text if is_met else f"**{text}**"


def limit_flags(mib):
    return ["--memory-limit", mib] if mib else []


def anywhere(dice):
    return dict(x=LEFT + dice.randrange(WIDTH), y=TOP + dice.randrange(HEIGHT))


def street(dice):
    """Twenty points, each up to 60 pixels each way from the last."""
    points = [anywhere(dice)]
    while len(points) < 20:
        points.append({axis: at + dice.randint(-60, 60) for axis, at in points[-1].items()})
    return points


def frame_cost(map_path, mib, marker_count, z, line_count):
    """Milliseconds of CPU, on all threads, for a frame in which every marker glides."""
    dice = random.Random(1)
    with quiet_daemon(map_path, *limit_flags(mib), size=SIZE) as daemon:
        client, costs = daemon.client, []
        show(daemon, [("scroll-to", dict(x=LEFT, y=TOP))] +
             [("line", dict(id=f"street-{i}", points=street(dice))) for i in range(line_count)] +
             [("marker", dict(id=f"bus-{i}", at=anywhere(dice), z=z)) for i in range(marker_count)])
        for _ in range(1 + ROUNDS):
            client.batch([("marker", dict(id=f"bus-{i}", at=anywhere(dice), duration=700))
                          for i in range(marker_count)] + [("stats", dict(reset=True))])
            start = cpu_seconds(daemon)
            client.call("wait", id="bus-0")
            costs.append((cpu_seconds(daemon) - start) * 1000 / client.call("stats")["frames"])
        return statistics.median(costs[1:])


def lines(library, folder):
    map_path = random_map("diamond", 128, 128, 64, 32, sprites=0.2).write(folder)
    counts = 20, 200, 2000
    print("| markers | limit, MiB | " + " | ".join(f"{count:,} lines, ms" for count in counts) +
          " | worst ratio |\n|---|--:|--:|--:|--:|--:|")
    for (markers, z), mib in itertools.product([(100, 1), (10, 1), (100, -1)], (None, 64)):
        costs = [frame_cost(map_path, mib, markers, z, count) for count in counts]
        ratio = max(more / fewer for fewer, more in zip(costs, costs[1:]))
        print(f"| {markers}, {'over' if z > 0 else 'under'} the lines | {mib or 'default'} | " +
              " | ".join(f"{cost:.2f}" for cost in costs) +
              f" | {judged(f'{ratio:.1f}', ratio <= 10)} |", flush=True)


def edit(dice, side):
    return dict(layer=1, col=dice.randrange(side), row=dice.randrange(side),
                gids=[[dice.randint(1, 8)]])


def feed_edits(client, side, stop):
    """One for each millisecond."""
    dice, start = random.Random(2), time.monotonic()
    for sent in itertools.count():
        if stop.wait(max(start + sent / 1000 - time.monotonic(), 0)):
            break
        client.write(encode(request("set-tiles", **edit(dice, side))))
    client.call("status")


def frames_to_show(client, dice, side):
    """The refreshes, by the wall clock, from sending an edit until the display shows it."""
    start = time.monotonic()
    done = client.batch([("set-tiles", edit(dice, side)), ("wait", {})])[1]["done"]
    return (time.monotonic() - start) * 60 if done else float("inf")


def edits(library, folder):
    print("| cells of 32x32 | limit, MiB | frames until shown, median | most | CPU a frame, ms |\n"
          "|---|--:|--:|--:|--:|")
    for side, mib in (500, None), (500, 32), (2048, None):
        path = random_map(cols=side, rows=side).write(folder)
        with quiet_daemon(path, *limit_flags(mib), size=SIZE) as daemon:
            client, dice, stop = daemon.client, random.Random(1), threading.Event()
            feeder = threading.Thread(target=feed_edits, args=[daemon.connect(), side, stop])
            feeder.start()
            try:
                show(daemon, [("fit", {}), ("wait", {})])  # then for the edits that came meanwhile
                client.call("stats", reset=True)
                start = cpu_seconds(daemon)
                waits = [frames_to_show(client, dice, side) for _ in range(100)]
                cost = (cpu_seconds(daemon) - start) * 1000 / client.call("stats")["frames"]
            finally:
                stop.set()
                feeder.join()
            edited = client.screenshot()
            client.call("redraw")
            assert_same_picture(edited, client.screenshot())
        print(f"| {side}x{side} | {mib or 'default'} | {statistics.median(waits):.1f} | "
              f"{judged(f'{max(waits):.1f}', max(waits) <= 3)} | {cost:.2f} |", flush=True)


def van(number):
    return f"van-{number // 16}-{number % 16}"


def fleets():
    """The items of each scene. None is in view, so that a frame costs what the bare map's does."""
    dice = random.Random(1)

    def far():
        return dict(x=dice.randrange(8000), y=-dice.randrange(1000, 9000))

    scribble = ("line", dict(id="way", points=[far() for _ in range(POINTS)]))
    return {
        "strewn": [scribble] + [("marker", dict(id=van(i), at=far())) for i in range(ITEMS - 1)],
        "piled": [("marker", dict(id=van(i), at=dict(x=0, y=0))) for i in range(ITEMS)],
        "scribbles": [("line", dict(scribble[1], id=f"way-{i}")) for i in range(16)] +
                     [("marker", dict(id=van(i), at=far())) for i in range(ITEMS - 16)],
        "labelled": [("marker", dict(id=van(i), at=far(), label=f"Van {i % 1000}"))
                     for i in range(ITEMS)],
        "panels": [("panel", dict(id=van(i), text="", x=-500, y=-500, anchor="top-left"))
                   for i in range(ITEMS)],
    }


def dear_batches():
    """Each has a name, a scene, and its member of any number."""
    def zoom_or_pick(i):
        return ("pick", dict(at=MIDDLE)) if i % 2 else ("zoom", dict(factor=1 + i % 4 / 1000))

    across = dict(points=[dict(x=LEFT + i % 2 * WIDTH, y=TOP + 18 * i) for i in range(60)])
    return [
        ("`remove van-N-*`", "strewn", lambda i: ("remove", dict(id=f"van-{i}-*"))),
        ("`remove *-N?-x*`", "strewn", lambda i: ("remove", dict(id=f"*-{i}?-x*"))),
        ("`zoom`, then picks", "strewn", lambda i: zoom_or_pick(1 if i else 2)),
        ("`zoom` and `pick` in turn", "strewn", zoom_or_pick),
        ("`items van-N-*`", "strewn", lambda i: ("items", dict(id=f"van-{i}-*"))),
        ("`items`", "strewn", lambda i: ("items", {})),
        ("a new colour for 16,384 points", "strewn",
         lambda i: ("line", dict(id="way", color=f"#{i:06x}"))),
        ("a new colour for a line across the view", "strewn",
         lambda i: ("line", dict(id="way", color=f"#{i:06x}", **({} if i else across)))),
        ("picks beside one pile of all", "piled", lambda i: ("pick", dict(at=dict(x=9, y=9)))),
        ("picks amid 16 scribbles", "scribbles",
         lambda i: ("pick", dict(at=dict(x=4000, y=-1001)))),
        ("dots too large to be prepared together", "piled",
         lambda i: ("marker", dict(id=van(0), size=1000, color=f"#{i:06x}")) if i < 200
         else ("scroll", dict(dx=0, dy=0))),
        ("`remove *` of labels, then new ones", "labelled",
         lambda i: ("marker", dict(id=van(i), at=dict(x=0, y=0), label=f"Bus {i}")) if i
         else ("remove", dict(id="*"))),
        ("`set font`", "labelled", lambda i: ("set", dict(font=("serif", "sans")[i % 2]))),
        ("a new `z` for panels", "panels", lambda i: ("panel", dict(id=van(i), z=-i))),
    ]


def try_batch(daemon, turns, member, count):
    """The longest turn, or None if it is refused. A change at its end keeps it in one piece."""
    calls = [member(i) for i in range(count)] + [("scroll", dict(dx=0, dy=0))]
    until(lambda: not turns.started, "the loop to wait")
    turns.longest = 0
    daemon.client.write([request(method, 1, **params) for method, params in calls])
    reply = daemon.client.reply()
    show(daemon, [])
    if isinstance(reply, dict):
        assert reply["error"]["code"] == 4, reply
        return None
    assert all("result" in each for each in reply), [e for e in reply if "error" in e][0]
    return turns.longest


def batches(library, folder):
    """Each batch shrinks by a tenth until it is accepted."""
    map_path, scenes = random_map("diamond", 128, 128, 64, 32, sprites=0.2).write(folder), fleets()
    print("| members | most accepted | longest turn, ms | redraws |\n|---|--:|--:|--:|")
    for name, scene, member in dear_batches():
        with timed_daemon(library, map_path, *limit_flags(256)) as (daemon, turns):
            frame = statistics.median(longest_turn(daemon, turns, ("redraw", {}))
                                      for _ in range(REDRAWS))
            show(daemon, scenes[scene])
            count = MEMBERS - 1
            while (turn := try_batch(daemon, turns, member, count)) is None:
                count = count * 9 // 10
        print(f"| {name} | {count:,} | {turn / 1e6:.0f} | "
              f"{judged(f'{turn / frame:.0f}', turn <= 100 * frame)} |", flush=True)


def main(library, *words):
    parts = [part for part in (lines, edits, batches) if not words or part.__name__ in words]
    if not parts:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="tilepan-") as folder:
        for part in parts:
            part(library, folder)
            print()


if __name__ == "__main__":
    main(*sys.argv[1:])
