"""Times the wayfinder's answer to a tap, at 1920x1080 and 60 Hz, and cuts the power 100 times.

usage: python3 -m stalls.kiosk

A missed target does not change the exit status.
"""

import contextlib
import io
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import plans, until
from harness.power_cuts import cut_power
from harness.wayfinder import Visitor, Wayfinder
from loads.bench import quiet_daemon

from .heavy import judged

FLOORS, TAPS, MAX_FRAMES, MAX_AGE = 12, 15, 6, 6


def write_folder(folder, count):
    """One building of 2,112 rooms, of which that many are destinations."""
    plans.write_offices(folder, FLOORS)
    rooms = [f"R{floor}{row}{col:02}{side}" for floor in range(FLOORS) for row in range(4)
             for col in range(22) for side in "ab"]
    dice = random.Random(1)
    (folder / "wayfinder.conf").write_text("here = R0000a\n")
    headings = "room,name,category,hours,description,link\n"
    (folder / "destinations.csv").write_text(headings + "".join(
        f"{room},Office {dice.randrange(10 ** 6)},Staff,9 to 5,Knock at {room},https://example.org/"
        f"{room}\n" for room in dice.sample(rooms, count)))


def frames_to_card(folder):
    """From the tap until the first frame of the glide, which has the card, is shown."""
    with quiet_daemon(size="1920x1080@60") as daemon, Wayfinder(daemon, folder):
        visitor, client, times = Visitor(daemon.client), daemon.client, []
        visitor.choose("category:0")
        visitor.sees("back")
        rows = list(visitor.rows().values())
        for tap in range(TAPS):
            client.call("wait")
            time.sleep(0.1 + tap / 60 / TAPS)
            with daemon.connect() as watcher:
                watcher.call("subscribe", events=["camera"])
                start = time.perf_counter()
                visitor.tap(*rows[tap % len(rows)])
                watcher.event("camera")
                times.append((time.perf_counter() - start) * 60 + 1)  # it is shown a frame later
            assert visitor.item("card-name") and visitor.item("route:0")
            visitor.press("card-back")
            until(lambda: not visitor.item("card-name"))
        return times


def main():
    with tempfile.TemporaryDirectory(prefix="tilepan-") as name:
        folder = Path(name)
        print("| destinations | frames from a tap to its card, median | most | at most |\n"
              "|--:|--:|--:|--:|")
        for count in 200, 2000:
            write_folder(folder, count)
            with contextlib.redirect_stdout(io.StringIO()):
                times = frames_to_card(folder)
            print(f"| {count:,} | {statistics.median(times):.1f} | "
                  f"{judged(f'{max(times):.1f}', max(times) <= MAX_FRAMES)} | {MAX_FRAMES} |")
        with ThreadPoolExecutor(10) as threads, contextlib.redirect_stdout(io.StringIO()):
            cuts = sum(threads.map(lambda seed: list(cut_power(
                folder / f"{seed}.state", random.Random(seed), 10, 11)), range(10)), [])
        age = max(age for age, _ in cuts)
        print(f"\nKilled {len(cuts)} times, {sum(writing for _, writing in cuts)} of them during a "
              f"write, it came back whole, {judged(f'{age:.1f}', age <= MAX_AGE)} s old at most.")


if __name__ == "__main__":
    main()
