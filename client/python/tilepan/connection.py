"""A connection to the daemon: its calls, its batches and its events."""

from __future__ import annotations

import collections
import os
import time
from collections.abc import Iterator
from typing import Any

from .commands import Commands
from .values import Error, Event, File, Result
from .wire import Wire, deadline_in, encode, socket_paths, wire_params

ENDLESS = "wait", "calibrate"  # they have a `max` of their own
MAX_QUEUED = 4096
RETRY_SECONDS = 0.1


def connect(path: File | None = None, *, reconnect: bool = False,
            timeout: float | None = 30) -> Connection:
    """Connects to the socket at `path`, or at $TILEPAN_SOCKET, or else to the usual one.

    A command that has no answer after `timeout` seconds raises TimeoutError, and a lost connection
    ConnectionError. With `reconnect`, it waits for the daemon instead, now and whenever that
    restarts. It then subscribes again, and gives the event "reconnected".
    """
    return Connection(socket_paths(os.fspath(path) if path else None), reconnect, timeout)


class Absent(ConnectionError, TimeoutError):
    """The daemon has not come back in time."""


def result_of(reply: Any) -> Result:
    if "error" in reply:
        raise Error(reply["error"]["code"], reply["error"]["message"])
    result: Result = reply["result"]
    return result


class Connection(Commands):
    """It is for one thread at a time. A command that is refused raises Error."""

    def __init__(self, paths: list[str], reconnects: bool, timeout: float | None) -> None:
        self.timeout = timeout
        self._paths = paths
        self._reconnects = reconnects
        self._subscription: Result | None = None
        self._events: collections.deque[Event] = collections.deque()
        self._dropped = 0
        self._owed = 0  # replies, which come in order; those to calls that gave up are dropped
        deadline = deadline_in(timeout)
        self._wire = self._await_daemon(deadline) if reconnects else Wire(paths, deadline)

    def __enter__(self) -> Connection:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._reconnects = False
        self._wire.socket.close()

    def call(self, method: str, /, **params: Any) -> Result:
        """Any command, by its name on the wire."""
        request = dict(id=1, method=method, params=wire_params(params))
        return self._result(request, self._ask(request, method in ENDLESS))

    def batch(self) -> Batch:
        """Use it in a `with` block, at whose end its commands appear together, in one frame."""
        return Batch(self)

    def events(self, *names: str) -> Iterator[Event]:
        """Subscribes to these, and gives each as (name, params), for ever.

        With no names, it keeps to an earlier subscribe(), or else takes all.
        """
        if names or self._subscription is None:
            self.call("subscribe", **(dict(events=names) if names else {}))
        return iter(self.next_event, None)

    def next_event(self, timeout: float | None = None) -> Event | None:
        """The next of the subscribed events, or None if there is none within so many seconds."""
        deadline = deadline_in(timeout)
        try:
            while not self._events:
                try:
                    self._receive(deadline)
                except ConnectionError:
                    if not self._reconnects:
                        raise
                    self._reconnect(deadline)
        except TimeoutError:
            return None
        dropped, self._dropped = self._dropped, 0
        return Event("dropped", dict(count=dropped)) if dropped else self._events.popleft()

    def reconnect(self) -> None:
        """Does once what connect(reconnect=True) does by itself."""
        self._reconnect(deadline_in(self.timeout))

    def _await_daemon(self, deadline: float | None) -> Wire:
        while True:
            try:
                return Wire(self._paths, deadline)
            except ConnectionError as fault:
                if deadline is not None and time.monotonic() >= deadline:
                    raise Absent(str(fault)) from None
                time.sleep(RETRY_SECONDS)

    def _reconnect(self, deadline: float | None) -> None:
        wire = self._await_daemon(deadline)
        self._wire.socket.close()
        self._wire, self._owed = wire, 0
        if self._subscription is not None:
            try:
                self._send(encode(self._subscription), deadline_in(self.timeout))
            except ConnectionError:
                pass  # the next read meets it too
        self._events.append(Event("reconnected", {}))

    def _send(self, line: bytes, deadline: float | None) -> None:
        self._wire.send(line, deadline)
        self._owed += 1

    def _receive(self, deadline: float | None) -> Any:
        message = self._wire.receive(deadline)
        if isinstance(message, list) or "method" not in message:
            self._owed -= 1
            return message
        if len(self._events) >= MAX_QUEUED:
            self._events.popleft()
            self._dropped += 1
        self._events.append(Event(message["method"], message.get("params", {})))
        return None

    def _exchange(self, line: bytes, deadline: float | None) -> Any:
        self._send(line, deadline)
        while (reply := self._receive(deadline)) is None or self._owed > 0:
            pass
        return reply

    def _ask(self, message: Any, is_endless: bool) -> Any:
        line, timeout = encode(message), None if is_endless else self.timeout
        try:
            return self._exchange(line, deadline_in(timeout))
        except ConnectionError:
            if not self._reconnects:
                raise
        self.reconnect()
        return self._exchange(line, deadline_in(timeout))

    def _result(self, request: Result, reply: Any) -> Result:
        result = result_of(reply)
        if request["method"] == "subscribe":
            self._subscription = request
        return result


class Batch(Commands):
    """Each command returns a dict, which gets its result when the `with` block ends.

    A command that is refused undoes no other. The first such Error is raised, and `errors` has them
    all. Nothing is sent if the block raises an exception.
    """

    def __init__(self, connection: Connection) -> None:
        self.results: list[Result] = []
        self.errors: list[Error] = []
        self._connection = connection
        self._requests: list[Result] = []

    def call(self, method: str, /, **params: Any) -> Result:
        self._requests.append(dict(id=len(self.results), method=method, params=wire_params(params)))
        self.results.append({})
        return self.results[-1]

    def __enter__(self) -> Batch:
        return self

    def __exit__(self, kind: object, *exception: object) -> None:
        requests, self._requests = self._requests, []
        if kind or not requests:
            return
        replies = self._connection._ask(requests, any(r["method"] in ENDLESS for r in requests))
        if not isinstance(replies, list):
            result_of(replies)
        for request, reply in zip(requests, replies):
            try:
                self.results[request["id"]].update(self._connection._result(request, reply))
            except Error as error:
                self.errors.append(error)
        if self.errors:
            raise self.errors[0]
