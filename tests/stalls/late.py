"""Counts late frames in a minute of flings, pinches and jumps, at 1920x1080 and 60 Hz.

usage: python3 -m stalls.late

A marker glides all the time, so that each frame starts at a refresh, and is late only if it takes
longer than one. $BENCH_SECONDS shortens the minute. A miss does not change the exit status.
"""

import os
import tempfile
from pathlib import Path

from harness import plans, random_map
from loads.bench import quiet_daemon

from .bench import show
from .extracts import SMALL, extract
from .heavy import SIZE, judged
from .pyramids import Visitor, middle_of

SECONDS = min(float(os.environ.get("BENCH_SECONDS") or 60), 60)


class Jumper(Visitor):
    def glide(self):
        """To anywhere, at any zoom. Every other time it is a jump."""
        at = {axis: self.bounds[axis] + self.dice.uniform(0.1, 0.9) * self.bounds[length]
              for axis, length in (("x", "width"), ("y", "height"))}
        self.client.call("center", at=at, duration=self.dice.choice([0, 500]),
                         zoom=self.width / self.bounds["width"] * 2 ** self.dice.uniform(0, 4))


def main():
    print(f"| {SECONDS:.0f} s on | frames | longest, ms | late |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory(prefix="tilepan-") as name:
        folder = Path(name)
        for case, path in [
                ("a Tiled map", random_map(cols=500, rows=500, tile_width=32, tile_height=32,
                                           sprites=0.2).write(folder)),
                ("a pyramid", extract("MBTiles", SMALL)), ("a plan", plans.write_offices(folder))]:
            with quiet_daemon(path, "--present", "pan", size=SIZE) as daemon:
                visitor = Jumper(daemon.client)
                show(daemon, [("marker", dict(id="m", at=middle_of(visitor.bounds)))])
                daemon.client.call("marker", id="m", at=dict(x=0, y=0), duration=2000 * SECONDS)
                stats = visitor.roam(SECONDS)
            print(f"| {case} | {stats['frames']:,} | {stats['frame_us']['max'] / 1000:.1f} | "
                  f"{judged(stats['late_frames'], stats['late_frames'] == 0)} |", flush=True)


if __name__ == "__main__":
    main()
