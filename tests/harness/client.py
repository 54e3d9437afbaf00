"""A client of the wire that shares no code with libtilepan."""

import base64
import collections
import io
import itertools
import json
import os
import select
import socket
import threading

from PIL import Image

from .programs import TIMEOUT


class Refused(Exception):
    """An error reply."""

    def __init__(self, error):
        super().__init__(f"{error['code']}: {error['message']}")
        self.code = error["code"]
        self.message = error["message"]


def request(method, id=None, /, **params):
    """A request, or without an id a notification."""
    message = {"jsonrpc": "2.0", "method": method, "params": params}
    return message if id is None else {**message, "id": id}


def encode(message):
    return json.dumps(message, default=os.fspath).encode() + b"\n"


def result_of(reply):
    if "error" in reply:
        raise Refused(reply["error"])
    return reply["result"]


def is_event(message):
    return isinstance(message, dict) and "method" in message


class Client:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        try:
            self.socket.connect(os.fspath(path))
        except OSError:
            self.socket.close()
            raise
        self.socket.settimeout(TIMEOUT)
        self.events = collections.deque()  # those that came while a reply was awaited
        self._unread = bytearray()
        self._ids = itertools.count(1)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.socket.close()

    def shut_down_writing(self):
        self.socket.shutdown(socket.SHUT_WR)

    def write(self, data):
        """Sends bytes as they are, or anything else as a line of JSON."""
        self.socket.sendall(data if isinstance(data, bytes) else encode(data))

    def read(self):
        """The next message of any kind, or None once the daemon has closed."""
        while (end := self._unread.find(b"\n")) < 0:
            data = self.socket.recv(1 << 20)
            if not data:
                assert not self._unread, "the connection closed in the middle of a line"
                return None
            self._unread += data
        line = self._unread[:end].decode("utf-8")
        del self._unread[:end + 1]
        return json.loads(line)

    def has_input(self):
        return bool(self._unread or select.select([self.socket], [], [], 0)[0])

    def reply(self):
        """The next reply, whole. Events before it are kept for event()."""
        while is_event(message := self.read()):
            self.events.append(message)
        assert message is not None, "the daemon closed the connection"
        return message

    def send(self, method, /, **params):
        """Sends a request without waiting, and returns its id for result()."""
        id = next(self._ids)
        self.write(request(method, id, **params))
        return id

    def result(self, id):
        """The result of the next reply, which must answer `id`. Raises Refused."""
        reply = self.reply()
        assert (reply["jsonrpc"], reply["id"]) == ("2.0", id), reply
        return result_of(reply)

    def call(self, method, /, **params):
        return self.result(self.send(method, **params))

    def refused(self, method, /, **params):
        """The error, with .code and .message, of a call that must fail."""
        try:
            result = self.call(method, **params)
        except Refused as error:
            return error
        raise AssertionError(f"{method} was not refused: {result}")

    def pipeline(self, calls):
        """The results of many (method, params), which are sent without waiting for replies."""
        requests = [request(method, next(self._ids), **params) for method, params in calls]
        writer = threading.Thread(target=self.write, args=[b"".join(map(encode, requests))])
        writer.start()
        try:
            return [self.result(sent["id"]) for sent in requests]
        finally:
            writer.join()

    def batch(self, calls):
        """The results of many (method, params), which are sent as one array."""
        requests = [request(method, next(self._ids), **params) for method, params in calls]
        self.write(requests)
        replies = self.reply()
        assert isinstance(replies, list), replies
        assert [reply["id"] for reply in replies] == [sent["id"] for sent in requests]
        return [result_of(reply) for reply in replies]

    def event(self, name=None):
        """The next event, whole; or with a name, the params of the next one of that name."""
        while True:
            message = self.events.popleft() if self.events else self.read()
            assert is_event(message), f"expected an event, got {message}"
            if name is None:
                return message
            if message["method"] == name:
                return message["params"]

    def camera(self):
        """The map pixel at the screen's top left, as (x, y)."""
        camera = self.call("status")["camera"]
        return camera["x"], camera["y"]

    def look_at(self, x, y):
        """Brings this map pixel to the screen's top left, be it in the map or not."""
        self.call("set", clamp=False)
        camera = self.call("scroll-to", x=x, y=y)
        assert (camera["x"], camera["y"]) == (x, y)

    def screenshot(self):
        """The frame on the display, as an RGB image."""
        result = self.call("screenshot")
        image = Image.open(io.BytesIO(base64.b64decode(result["png"], validate=True)))
        assert image.size == (result["width"], result["height"])
        return image.convert("RGB")
