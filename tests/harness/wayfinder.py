"""Runs tilepan-wayfinder, and plays a visitor who only looks at the screen and touches it."""

import subprocess
import tempfile

from .programs import BUILD, ROOT, TIMEOUT, until

SAMPLE = ROOT / "client/wayfinder/sample"


class Wayfinder:
    """Leaving a `with` block requires a clean exit."""

    def __init__(self, daemon, folder):
        self.output = tempfile.NamedTemporaryFile("a+")
        self.process = subprocess.Popen(
            [BUILD / "tilepan-wayfinder", "--socket", daemon.socket, folder], stderr=self.output)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        with self.output:
            print(self.log, end="")
            assert self.process.wait(TIMEOUT) == 0 and "Traceback" not in self.log

    @property
    def log(self):
        with open(self.output.name) as file:
            return file.read()


class Visitor:
    """`tap(x, y)` may be a real finger; by default it is the command `touch`."""

    def __init__(self, client, tap=None):
        self.client = client
        self.tap = tap or self.touch

    def touch(self, x, y):
        self.client.batch([("touch", dict(phase=phase, x=x, y=y)) for phase in ("down", "up")])

    def item(self, id):
        return next(iter(self.client.call("items", id=id)["items"]), None)

    def sees(self, id, text=""):
        """Waits for that item, with that in its text or label."""
        def look():
            item = self.item(id)
            return item if item and text in (item.get("text") or item.get("label") or "") else None
        return until(look, f'{id} with "{text}"')

    def press(self, id):
        box = self.sees(id)["rect"]
        self.tap(box["x"] + box["width"] // 2, box["y"] + box["height"] // 2)

    def parts(self, id, name, step):
        """{row or key: a pixel of it}, for those that a control shows."""
        box = self.sees(id)["rect"]
        xs = range(box["x"] + step, box["x"] + box["width"], step if name == "key" else 9999)
        ys = range(box["y"] + step, box["y"] + box["height"], step)
        pixels = [(x, y) for y in ys for x in xs]
        found = {}
        for pixel, pick in zip(pixels, self.client.pipeline(
                [("pick", dict(x=x, y=y)) for x, y in pixels])):
            if pick["item"] == id and pick[name]:
                found.setdefault(pick[name], []).append(pixel)
        return {part: all[len(all) // 2] for part, all in found.items()}

    def rows(self):
        return self.parts("list", "row_id", self.sees("list")["row_height"] // 3)

    def choose(self, row_id):
        self.tap(*until(lambda: self.rows().get(row_id), f"the row {row_id}"))

    def search(self, text, count=1):
        """Types it, and waits until that many are listed."""
        self.press("search")
        keys = self.parts("keyboard", "key", self.sees("keyboard")["rect"]["height"] // 15)
        for length, key in enumerate(text, 1):
            self.tap(*keys[key])
            self.sees("keyboard", text[:length])
        until(lambda: self.sees("list")["row_count"] == count, f"{count} to be found")

    def tap_room(self, place):
        self.client.call("wait")
        found = self.client.call("locate", at=place)
        self.tap(int(found["screen_x"]), int(found["screen_y"]))

    def floor(self):
        return self.client.call("floor")["floor"]


def visit_sample(visitor):
    """Search, a card, a route with and without steps, and the other language."""
    visitor.search("elan")
    visitor.press("back")
    visitor.search("bucher", 2)
    visitor.choose("destination:" + next(
        str(number) for number, row in enumerate((SAMPLE / "destinations.csv").open(), 1)
        if "Library" in row))
    visitor.sees("card-name", "Library")
    visitor.sees("card-hours", "9:00")
    visitor.sees("leg:0", "Take the stairs")
    by_stairs = visitor.sees("route-summary", " m")["text"]
    visitor.press("step-free")
    visitor.sees("leg:0", "Take the lift")
    assert visitor.sees("route-summary", " m")["text"] != by_stairs and visitor.floor() == "Ground"
    visitor.press("leg:1")
    until(lambda: visitor.floor() == "Level 2", "the second leg")
    visitor.client.call("wait")
    assert visitor.client.call("locate", at="goal")["visible"]
    visitor.press("language:de")
    visitor.sees("card-name", "Bücherei")
    visitor.sees("leg:0", "Parterre\nZum Aufzug")


def await_start(visitor, title, floor):
    visitor.sees("search", "Search")
    until(lambda: not visitor.item("card-name") and visitor.floor() == floor, "the start")
    assert visitor.sees("title")["text"] == title and not visitor.item("route:0")
