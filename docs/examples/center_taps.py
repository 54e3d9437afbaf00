#!/usr/bin/env python3
"""Glides to each cell that is tapped, until the daemon stops. Needs only the standard library."""

import collections
import json
import os
import socket
import sys
from collections.abc import Iterator
from typing import Any


def socket_path() -> str:
    if named := os.environ.get("TILEPAN_SOCKET"):
        return named
    runtime = os.environ.get("XDG_RUNTIME_DIR")
    if runtime and os.path.exists(own := f"{runtime}/tilepan.sock"):
        return own
    return "/run/tilepan/tilepan.sock"


class Refused(Exception):
    """The daemon's error message."""


class Tilepan:
    def __init__(self, path: str) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(path)
        self.lines = self.socket.makefile("rb")
        self.waiting: collections.deque[Any] = collections.deque()

    def read(self) -> Any:
        if not (line := self.lines.readline()):
            raise ConnectionError("the daemon closed the connection")
        return json.loads(line)

    def call(self, method: str, **params: Any) -> Any:
        request = {"id": 1, "method": method, "params": params}
        self.socket.sendall(json.dumps(request).encode() + b"\n")
        # Replies come in order, but events may come between them.
        while "method" in (message := self.read()):
            self.waiting.append(message)
        if "error" in message:
            raise Refused(message["error"]["message"])
        return message["result"]

    def events(self) -> Iterator[tuple[str, Any]]:
        while True:
            event = self.waiting.popleft() if self.waiting else self.read()
            yield event["method"], event["params"]


def main() -> None:
    tilepan = Tilepan(socket_path())
    tilepan.call("subscribe", events=["tap"])
    print("Tap the map.", file=sys.stderr)
    for name, tap in tilepan.events():
        if name == "tap" and tap["inside"]:
            print(f"cell {tap['col']},{tap['row']}", flush=True)
            tilepan.call("center", at={"col": tap["col"], "row": tap["row"]}, duration=300)


if __name__ == "__main__":
    try:
        main()
    except (OSError, Refused) as error:
        sys.exit(f"tilepan: {error}")
