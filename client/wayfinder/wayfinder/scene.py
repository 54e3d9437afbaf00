"""Keeps the daemon's items the same as a description of them, by sending what differs."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import tilepan

from .files import log

BATCH_SIZE = 400


class Request(NamedTuple):
    method: str
    params: dict[str, Any]


Items = dict[str, Request]  # by id


def without_pictures(item: Request) -> Request:
    params = {name: value for name, value in item.params.items() if name not in ("image", "qr")}
    if item.method == "list":
        params["rows"] = [row | dict(image=None) for row in params["rows"]]
    return Request(item.method, params)


class Scene:
    def __init__(self, display: tilepan.Connection) -> None:
        self.display = display
        self.shown: Items = {}
        self.logged: set[str] = set()

    def send(self, requests: list[Request]) -> list[Request]:
        """Returns those that were refused."""
        refused = []
        for start in range(0, len(requests), BATCH_SIZE):
            part, batch = requests[start:start + BATCH_SIZE], self.display.batch()
            try:
                with batch:
                    for request in part:
                        batch.call(request.method, **request.params)
            except tilepan.Error as first:
                refused += [each for each, result in zip(part, batch.results) if not result]
                for message in {error.message for error in [first, *batch.errors]} - self.logged:
                    self.logged.add(message)
                    log(message)
        return refused

    def show(self, items: Items, then: Iterable[Request] = ()) -> None:
        """An item whose picture is refused is shown without it."""
        # Naming an item again would leave it the parameters that it no longer has.
        gone = [id for id, old in self.shown.items()
                if id not in items or not old.params.keys() <= items[id].params.keys()]
        refused = self.send([
            *(Request("remove", dict(id=id)) for id in gone),
            *(Request(item.method, dict(item.params, id=id)) for id, item in items.items()
              if item != self.shown.get(id)), *then])
        self.shown = items
        self.send([request for item in refused if "id" in item.params for request in (
            Request("remove", dict(id=item.params["id"])), without_pictures(item))])
