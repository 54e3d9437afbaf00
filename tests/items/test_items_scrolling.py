"""Whatever became of items and tiles, the frame equals that of a daemon told only the outcome."""

import os
import random

import pytest
from PIL import Image

from harness import assert_same_picture, random_map, until
from harness.controls import numbered_rows
from harness.samples import objects, thing

MAPS = [
    random_map(cols=24, rows=20, sprites=0.2),
    random_map("diamond", 16, 16, 45, 27, sprites=0.2),
    random_map("staggered", 12, 36, 64, 32, sprites=0.2),
    random_map("hexagonal", 20, 18, 36, 30, sprites=0.2, hex_side=16, stagger_axis="x"),
    random_map(cols=24, rows=24, sprites=0.2, render_order="left-up"),
]
ZOOMS = [1, 1, 2, 0.5, 1.37, 0.3, 0.2]
COLORS = ["#f00", "#00ff0080", "#123456", "#ffffff40"]


class Run:
    """A daemon, and the requests that would bring another to where it is."""

    def __init__(self, client, map, icon, seed):
        self.client, self.map, self.icon = client, map, icon
        self.dice = random.Random(seed)
        self.items, self.edits = {}, []

    def place(self):
        """Mostly in view, and often across its edge."""
        camera = self.client.call("status")["camera"]
        return {axis: camera[axis] + self.dice.randint(-120, 880) / 4 / camera["zoom"]
                for axis in "xy"}

    def some(self, **choices):
        return {name: self.dice.choice(values) for name, values in choices.items()
                if self.dice.random() < 0.5}

    def put(self, kind, id, needed, **params):
        old_kind, old = self.items.get(id, (None, {}))
        if old_kind != kind:
            self.client.call("remove", id=id)
            self.items.pop(id, None)
            old, params = {}, {**needed, **params}
        self.client.call(kind, id=id, **params)
        params.pop("duration", None)
        self.items[id] = kind, {**old, **params}

    def id(self, prefix):
        return f"{prefix}{self.dice.randrange(6)}"


def restyle_marker(run):
    picture = run.dice.choice([dict(gid=None, image=None), dict(gid=9, image=None),
                               dict(gid=None, image=run.icon), {}])
    run.put("marker", run.id("m"), dict(at=run.place()), **picture,
            **run.some(color=COLORS, label=[None, "Bus 7", "A long name"], size=[None, 0, 9, 40],
                       z=[0, 1, -1], angle=[0, 30], layer=[None, "ground", "sprites"],
                       anchor=[None, "left"], priority=[0, 1],
                       halo=[None, "#fff"], max_zoom=[None, None, 1.5]))


def move_marker(run):
    id = run.id("m")
    run.put("marker", id, {}, at=run.place(), duration=run.dice.choice([0, 12]))
    assert run.client.call("wait", id=id)["done"]


def draw_outline(run):
    points = [run.place() for _ in range(run.dice.randint(3, 5))]
    run.put(run.dice.choice(["line", "area"]), run.id("o"), dict(points=points),
            **run.some(points=[points], color=COLORS, width=[1, 7.5], z=[0, 1, -1]))


def put_panel(run):
    run.put("panel", run.id("p"), dict(text="Hello", size=9),
            **run.some(text=["A", "Two words"], anchor=["top-left", "center", "bottom-right"],
                       background=COLORS, z=[0, 1]))


def put_control(run):
    place = run.some(anchor=["left", "bottom"], width=[60, 111], background=COLORS, z=[0, 1])
    if run.dice.random() < 0.5:
        run.put("list", run.id("p"), {}, rows=numbered_rows(run.dice.randrange(12)), **place)
    else:
        run.put("keyboard", run.id("p"), dict(size=6), **run.some(text=["", "abc"]), **place)


def label_rooms(run):
    run.put("labels", run.id("o"), dict(layer="rooms"),
            **run.some(size=[9, 20], halo=[None, "#ffffff80"], priority=[0, 1],
                       min_zoom=[None, 0.5], z=[0, 1, -1]))


def remove(run):
    id = run.id(run.dice.choice("mop"))
    assert run.client.call("remove", id=id)["removed"] == (run.items.pop(id, None) is not None)


def expire(run):
    kind, params = run.dice.choice([("marker", dict(at=run.place(), label="Gone")),
                                    ("line", dict(points=[run.place(), run.place()])),
                                    ("panel", dict(text="Gone"))])
    run.client.call(kind, id="brief", ttl=8, **params)
    until(lambda: not run.client.call("items", id="brief")["items"], "the item to expire")


def set_tiles(run):
    cell = run.client.call("locate", at=run.place())
    layer, gids = run.dice.choice([("ground", range(9)), ("sprites", [0, 0, 9, 12])])
    edit = dict(layer=layer, col=min(max(cell["col"], 0), run.map.cols - 2),
                row=min(max(cell["row"], 0), run.map.rows - 2),
                gids=[run.dice.choices(gids, k=2) for _ in range(2)])
    run.client.call("set-tiles", **edit)
    run.edits.append(("set-tiles", edit))


def scroll(run):
    run.client.call("scroll", dx=run.dice.randint(-25, 25), dy=run.dice.randint(-25, 25),
                    duration=run.dice.choice([0, 0, 8]))


def zoom(run):
    run.client.call("zoom", factor=run.dice.choice(ZOOMS), duration=run.dice.choice([0, 8]))


ACTIONS = {restyle_marker: 6, move_marker: 6, draw_outline: 3, put_panel: 2, remove: 2, expire: 1,
           set_tiles: 3, scroll: 6, zoom: 2, put_control: 2, label_rooms: 2}


@pytest.mark.parametrize("present", ["copy", "pan"])
@pytest.mark.parametrize("seed, rotate", enumerate([0, 90, 180, 270, 0]))
def test_items_and_edits_leave_no_trail(start, tmp_path, present, seed, rotate):
    path, dice = MAPS[seed].write(tmp_path), random.Random(seed)
    rooms = objects(*(thing(id=id, name=f"Room {id}", x=dice.randrange(600), y=dice.randrange(500))
                      for id in range(1, 150)), name="rooms")
    path.write_text(path.read_text().replace("</map>", rooms + "</map>"))
    Image.new("RGBA", (21, 14), "#2040ffc0").save(tmp_path / "icon.png")
    common = [path, "--set", "clamp=false", "--set", "min_zoom=0.1",
              "--set", f"declutter={seed != 1}",
              "--format", "rgb565" if seed == 4 else "xrgb8888"]
    client = start(*common, "--present", present, "--rotate", rotate,
                   size="171x200@2000" if rotate % 180 else "200x171@2000",
                   env={"TILEPAN_CHECK_FLIPS": "1"}).client
    fresh = start(*common, size="200x171@2000").client
    run = Run(client, MAPS[seed], tmp_path / "icon.png", f"{seed} {present}")
    for step in range(int(os.environ.get("TILEPAN_STEPS", 30))):
        actions = run.dice.choices(list(ACTIONS), ACTIONS.values(), k=run.dice.randint(1, 5))
        for action in actions:
            action(run)
        camera = client.call("wait")
        assert camera["done"]
        fresh.batch([("load", dict(path=path)), *run.edits,
                     *((kind, dict(params, id=id)) for id, (kind, params) in run.items.items()),
                     ("zoom", dict(factor=camera["zoom"])),
                     ("scroll-to", dict(x=camera["x"], y=camera["y"]))])
        assert_same_picture(client.screenshot(), fresh.screenshot(),
                            note=f"(step {step}, {[action.__name__ for action in actions]})")
