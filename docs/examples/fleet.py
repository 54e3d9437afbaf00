#!/usr/bin/env python3
"""A live view of a fleet, from lines of "NAME COL ROW" on standard input.

With no pipe or file to read, it makes up some traffic in the demo town.
"""

import argparse
import os
import random
import select
import stat
import sys
import time
import zlib
from collections.abc import Iterator

import tilepan

COLORS = ["#e8412c", "#1a73e8", "#f9ab00", "#9334e6", "#00a3a3", "#e52592"]


def read_feed(period: float) -> Iterator[list[str]]:
    """The lines that have come, at least once a period, so that silence is noticed too."""
    rest = b""
    while True:
        if not select.select([sys.stdin], [], [], period)[0]:
            yield []
        elif data := os.read(sys.stdin.fileno(), 65536):
            lines, _, rest = (rest + data).rpartition(b"\n")
            yield lines.decode("utf-8-sig", "replace").splitlines()
        else:
            yield [rest.decode("utf-8-sig", "replace")]
            return


def drive(name: str, roads: set[tuple[int, int]]) -> Iterator[str]:
    """The reports of a vehicle that turns at random, and turns back only at a dead end."""
    last = col, row = random.choice(list(roads))
    while True:
        yield f"{name} {col} {row}"
        ahead = roads & {(col + 1, row), (col - 1, row), (col, row + 1), (col, row - 1)} - {last}
        last, (col, row) = (col, row), random.choice(list(ahead) or [last])


def simulate(display: tilepan.Connection, period: float) -> Iterator[list[str]]:
    def is_road(col: int, row: int) -> bool:
        tiles = display.pick(at={"col": col, "row": row})["tiles"]
        return any(tile["properties"].get("kind") in ("road", "bridge") for tile in tiles)

    middle = display.demo()["cols"] // 2
    display.remove("*")
    downtown = range(middle - 8, middle + 9)
    roads = {(col, row) for col in downtown for row in downtown if is_road(col, row)}
    vehicles = [drive(f"{kind} {number}", roads)
                for kind in ("Van", "Taxi", "Bike") for number in range(1, 5)]
    while True:
        yield [next(vehicle) for vehicle in vehicles]
        time.sleep(period)


def show(display: tilepan.Connection, report: str, period: float, ttl: float) -> None:
    try:
        name, col, row = report.strip().rsplit(maxsplit=2)
        # A move that lasts until the next report is due makes one smooth motion of them all.
        display.marker(f"fleet:{name}", at={"col": float(col), "row": float(row)},
                       label=name, color=COLORS[zlib.crc32(name.encode()) % len(COLORS)], size=20,
                       duration=period * 1000, ttl=ttl * 1000)
    except ValueError:
        print(f"fleet: {report!r} is not NAME COL ROW", file=sys.stderr)
    except tilepan.Error as error:
        print(f"fleet: {report!r}: {error}", file=sys.stderr)


def count(display: tilepan.Connection) -> int:
    """The daemon drops silent vehicles itself, so it is the one to ask."""
    live = len(display.items("fleet:*")["items"])
    display.panel("counter", f"On the road: {live}")
    return live


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--period", type=float, default=1, help="seconds between reports")
    parser.add_argument("--ttl", type=float, default=5, help="seconds until a silent one goes")
    options = parser.parse_args()
    display = tilepan.connect()
    display.set(declutter=True)
    no_feed = stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)  # a terminal, or /dev/null
    for reports in simulate(display, options.period) if no_feed else read_feed(options.period):
        for report in filter(str.strip, reports):
            show(display, report, options.period, options.ttl)
        count(display)
    while count(display):
        time.sleep(options.period)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"fleet: no connection to tilepand: {error}")
    except tilepan.Error as error:
        sys.exit(f"fleet: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
