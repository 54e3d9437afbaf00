"""Lines of JSON over the daemon's socket. A deadline is a time.monotonic(), or None for never."""

import json
import os
import socket
import time
from collections.abc import Mapping
from typing import Any

from .values import Record

PATH_PARAMS = "path", "tileset", "image"


def deadline_in(seconds: float | None) -> float | None:
    return None if seconds is None else time.monotonic() + seconds


def socket_paths(path: str | None) -> list[str]:
    if named := path or os.environ.get("TILEPAN_SOCKET"):
        return [named]
    runtime = os.environ.get("XDG_RUNTIME_DIR")
    return [f"{runtime}/tilepan.sock"] * bool(runtime) + ["/run/tilepan/tilepan.sock"]


def wire_params(params: Record) -> dict[str, Any]:
    """The daemon has another working directory, and does not know `from` as `from_`."""
    sent = {name.removesuffix("_"): value for name, value in params.items()}
    for name in PATH_PARAMS:
        if isinstance(sent.get(name), str | os.PathLike) and sent[name]:
            sent[name] = os.path.join(os.getcwd(), sent[name])
    for name in "events", "avoid":
        if isinstance(sent.get(name), str):
            sent[name] = [sent[name]]
    if isinstance(sent.get("rows"), list | tuple):
        sent["rows"] = [wire_params(row) if isinstance(row, Mapping) else row
                        for row in sent["rows"]]
    return sent


def encode(message: Any) -> bytes:
    return json.dumps(message, ensure_ascii=False, allow_nan=False,
                      separators=(",", ":")).encode() + b"\n"


class Wire:
    def __init__(self, paths: list[str], deadline: float | None) -> None:
        self.unread = bytearray()
        self.scanned = 0
        faults = []
        for path in paths:
            self.socket = socket.socket(socket.AF_UNIX)
            try:
                self.limit(deadline)
                self.socket.connect(path)
                return
            except OSError as fault:
                self.socket.close()
                faults.append(f"{path}: {fault.strerror or fault}")
        raise ConnectionError("cannot reach tilepand at " + "; or at ".join(faults))

    def limit(self, deadline: float | None) -> None:
        if self.socket.fileno() < 0:
            raise ConnectionError("the connection is closed")
        self.socket.settimeout(None if deadline is None else max(deadline - time.monotonic(), 1e-6))

    def send(self, line: bytes, deadline: float | None) -> None:
        self.limit(deadline)
        try:
            self.socket.sendall(line, socket.MSG_NOSIGNAL)
        except TimeoutError:
            self.socket.shutdown(socket.SHUT_RDWR)  # half a line would spoil the next
            raise

    def receive(self, deadline: float | None) -> Any:
        while (end := self.unread.find(b"\n", self.scanned)) < 0:
            self.scanned = len(self.unread)
            self.limit(deadline)
            if not (data := self.socket.recv(1 << 18)):
                raise ConnectionResetError("tilepand closed the connection")
            self.unread += data
        line = self.unread[:end]
        del self.unread[:end + 1]
        self.scanned = 0
        return json.loads(line)
