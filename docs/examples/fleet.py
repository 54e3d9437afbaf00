#!/usr/bin/env python3
"""A live view of a fleet, from lines of "NAME COL ROW" on standard input.

With no pipe or file to read, it makes up some traffic in the demo town.
"""

import argparse
import json
import os
import random
import select
import socket
import stat
import sys
import time
import zlib
from collections.abc import Iterator
from typing import Any

COLORS = ["#e8412c", "#1a73e8", "#f9ab00", "#9334e6", "#00a3a3", "#e52592"]


class Refused(Exception):
    """The daemon's error message."""


class Tilepan:
    def __init__(self) -> None:
        own = os.environ.get("XDG_RUNTIME_DIR", "/run/tilepan") + "/tilepan.sock"
        usual = own if os.path.exists(own) else "/run/tilepan/tilepan.sock"
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(os.environ.get("TILEPAN_SOCKET") or usual)
        self.replies = self.socket.makefile("rb")

    def call(self, method: str, **params: Any) -> Any:
        request = {"id": 1, "method": method, "params": params}
        self.socket.sendall(json.dumps(request).encode() + b"\n")
        if not (line := self.replies.readline()):
            raise ConnectionError("it closed the connection")
        if "error" in (reply := json.loads(line)):
            raise Refused(reply["error"]["message"])
        return reply["result"]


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


def simulate(tilepan: Tilepan, period: float) -> Iterator[list[str]]:
    def is_road(col: int, row: int) -> bool:
        tiles = tilepan.call("pick", at={"col": col, "row": row})["tiles"]
        return any(tile["properties"].get("kind") in ("road", "bridge") for tile in tiles)

    middle = tilepan.call("demo")["cols"] // 2
    tilepan.call("remove", id="*")
    downtown = range(middle - 8, middle + 9)
    roads = {(col, row) for col in downtown for row in downtown if is_road(col, row)}
    vehicles = [drive(f"{kind} {number}", roads)
                for kind in ("Van", "Taxi", "Bike") for number in range(1, 5)]
    while True:
        yield [next(vehicle) for vehicle in vehicles]
        time.sleep(period)


def show(tilepan: Tilepan, report: str, period: float, ttl: float) -> None:
    try:
        name, col, row = report.strip().rsplit(maxsplit=2)
        # A move that lasts until the next report is due makes one smooth motion of them all.
        tilepan.call("marker", id=f"fleet:{name}", at={"col": float(col), "row": float(row)},
                     label=name, color=COLORS[zlib.crc32(name.encode()) % len(COLORS)], size=20,
                     duration=period * 1000, ttl=ttl * 1000)
    except ValueError:
        print(f"fleet: {report!r} is not NAME COL ROW", file=sys.stderr)
    except Refused as error:
        print(f"fleet: {report!r}: {error}", file=sys.stderr)


def count(tilepan: Tilepan) -> int:
    """The daemon drops silent vehicles itself, so it is the one to ask."""
    live = len(tilepan.call("items", id="fleet:*")["items"])
    tilepan.call("panel", id="counter", text=f"On the road: {live}")
    return live


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--period", type=float, default=1, help="seconds between reports")
    parser.add_argument("--ttl", type=float, default=5, help="seconds until a silent one goes")
    options = parser.parse_args()
    tilepan = Tilepan()
    tilepan.call("set", declutter=True)
    no_feed = stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)  # a terminal, or /dev/null
    for reports in simulate(tilepan, options.period) if no_feed else read_feed(options.period):
        for report in filter(str.strip, reports):
            show(tilepan, report, options.period, options.ttl)
        count(tilepan)
    while count(tilepan):
        time.sleep(options.period)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"fleet: no connection to tilepand: {error}")
    except Refused as error:
        sys.exit(f"fleet: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
