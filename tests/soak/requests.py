"""What the clients say. A request's id is its command's name, which is how replies are counted."""

import collections
import json
import random

from .soak_maps import PLACES, SIDE

WIDTH, HEIGHT = 800, 480
FINGERS = range(3)
KEYS = ["left", "right", "up", "down", "a", "equal", "minus", "home", "space"]
LAYOUTS = ["orthogonal", "diamond", "staggered", "slide"]
WORDS = ["Gate", "Café", "Выход", "Έξοδος", "مخرج", "יציאה", "出口", "<b>&", "two\nlines", "🚌"]
FONTS, TEXT_SIZES = ["sans", "serif", "monospace"], range(8, 49)
BAD_LINES = [b"{", b"\xff\xfe", b"[]", b"7", b'{"method":3}', b"[" * 3000]

# The text of one line, and the ids that its reply must have. Those of bad requests must fail.
Line = collections.namedtuple("Line", "text ids")
BAD, UNREADABLE = b'"bad"', b"null"


def weighted(**weights):
    return [name.replace("_", "-") for name, weight in weights.items() for _ in range(weight)]


# What repaints only a part of the screen, so that a stale pixel stays until it is looked for.
GENTLE = weighted(marker=40, line=4, area=4, panel=3, remove=8, set_tiles=20, route=4, walk=6,
                  scroll=8, wait=30, overlay=3, labels=2, list=2, keyboard=1)
QUICK = weighted(status=40, pick=160, locate=90, stats=20, objects=10, items=10, marker=220,
                 line=30, area=30, panel=10, remove=40, set_tiles=90, scroll=80, scroll_to=10,
                 center=10, zoom=4, fit=2, layer=6, follow=4, steer=4, touch=30, key=20, set=6,
                 redraw=1, blank=2, subscribe=2, bad=40, batch=20)
ANY = QUICK + weighted(route=100, walk=100, wait=60, screenshot=4, bad_load=2, calibrate=2,
                       overlay=20, labels=20, list=10, keyboard=5, floor=20, block=10,
                       dump=2, forget=1)


def line_of(method, id=None, /, **params):
    id = id or method
    text = json.dumps(dict(id=id, method=method, params=params), ensure_ascii=False)
    return Line(text.encode() + b"\n", [f'"{id}"'.encode()])


class RequestSource:
    """One client's own seeded stream of lines."""

    def __init__(self, seed, maps):
        self.dice = random.Random(seed)
        self.maps = maps

    def draw(self, choices):
        return self.make(self.dice.choice(choices))

    def make(self, name):
        made = getattr(self, name.replace("-", "_"), dict)()
        return made if isinstance(made, Line) else line_of(name, **made)

    def among(self, *choices):
        return self.dice.choice(choices)

    def some(self, share=0.3, **params):
        return {name: value for name, value in params.items() if self.dice.random() < share}

    def id(self, kind, count):
        return f"{kind}-{self.dice.randrange(count)}"

    def cell(self):
        return dict(col=self.dice.randrange(SIDE), row=self.dice.randrange(SIDE))

    def pixel(self):
        return dict(x=self.dice.randrange(WIDTH), y=self.dice.randrange(HEIGHT))

    def place(self):
        if self.dice.random() < 0.8:
            return self.cell()
        return self.among(self.pixel(), self.dice.choice(PLACES), self.id("marker", 200),
                          self.position(), self.among("path", "road", self.id("overlay", 3)))

    def position(self):
        return dict(lat=self.dice.uniform(-85, 85), lon=self.dice.uniform(-180, 180))

    def color(self):
        return f"#{self.dice.getrandbits(32):08x}"

    def text(self):
        return f"{self.dice.choice(WORDS)} {self.dice.randrange(10 ** 6)}"

    def duration(self):
        return self.some(duration=self.dice.randrange(120))

    def terms(self):
        return self.some(0.1, z=self.dice.randrange(5), ttl=self.dice.randrange(150))

    def kept(self):
        return self.some(0.7, keep_camera=True, keep_items=True)

    def any_load(self):
        """A request that replaces the map, or for `reload` may."""
        return self.draw(["load"] * 14 + ["new"] * 3 + ["load-pyramid"] * 4 +
                         ["load-site"] * 3 + ["demo", "reload", "load-in-batch"])

    def load(self):
        return dict(path=self.dice.choice(self.maps.good), **self.kept(),
                    **self.some(0.1, layout="slide"))

    def load_pyramid(self):
        path = self.among(*self.maps.geographic, self.maps.scan)
        return line_of("load", path=path, **self.kept(), **self.some(0.1, scheme="xyz"))

    def load_site(self):
        return line_of("load", path=self.maps.site, **self.kept())

    def load_in_batch(self):
        return self.joined([self.make("load"), self.make("marker"), self.make("center")])

    def demo(self):
        return dict(layout=self.dice.choice(LAYOUTS), **self.kept())

    def new(self):
        return dict(layout=self.among(*LAYOUTS, "hexagonal"), cols=self.among(SIDE, 1000), rows=64,
                    tile_width=20, tile_height=10, tileset=self.maps.tileset, **self.kept())

    def set_tiles(self):
        cols, rows = self.dice.randint(1, 3), self.dice.randint(1, 3)
        return dict(layer=self.among("ground", "actors"), **self.cell(),
                    gids=[self.dice.choices(range(17), k=cols) for _ in range(rows)])

    def scroll(self):
        return dict(dx=self.dice.uniform(-9, 9), dy=self.dice.uniform(-9, 9), **self.duration())

    def scroll_to(self):
        return self.pixel() | self.duration()

    def center(self):
        return dict(at=self.place(), **self.duration(),
                    **self.among(self.some(zoom=1), self.some(level=self.dice.uniform(0, 8))))

    def zoom(self):
        factor = self.among(1, 2, 2 ** self.dice.uniform(-4, 3))
        return {self.among("factor", "factor", "by"): factor} | self.pixel() | self.duration()

    def fit(self):
        shown = self.among(dict(at=self.place()), dict(match=self.id("*", 8)), {}, {})
        return shown | self.some(padding=20) | self.duration()

    def pick(self):
        return self.pixel() if self.dice.random() < 0.8 else dict(at=self.place())

    def locate(self):
        return dict(at=self.place())

    def layer(self):
        return dict(name=self.among("ground", "actors", "places", "tiles"),
                    visible=self.dice.random() < 0.9, opacity=self.among(1, 1, self.dice.random()))

    def objects(self):
        return self.some(0.9, match=f"place {self.dice.randrange(20)}?")

    def items(self):
        return self.some(0.9, id=self.id("*", 20))

    def marker(self):
        marker = dict(id=self.id("marker", 200), at=self.place(), **self.duration())
        if self.dice.random() < 0.7:
            return marker
        picture = self.among({}, dict(image=self.dice.choice(self.maps.images), gid=None),
                             dict(gid=self.dice.randint(1, 16), image=None))
        return marker | picture | self.terms() | self.some(
            label=self.among(None, self.text(), self.text()), color=self.color(),
            size=self.dice.randrange(48), angle=self.dice.randrange(360),
            layer=self.among(None, "actors"), anchor=self.among(None, "bottom"),
            priority=self.dice.randrange(3), halo=self.among(None, "#fff"))

    def outline(self, kind):
        return dict(id=self.id(kind, 8), color=self.color(), width=self.dice.randrange(9),
                    points=[self.place() for _ in range(self.dice.randint(3, 6))], **self.terms())

    def line(self):
        return self.outline("line") | self.pattern()

    def pattern(self):
        return self.some(0.2, dash=self.dice.randrange(20), outline=self.among(None, self.color()),
                         arrows=self.among(True, False))

    def overlay(self):
        return dict(id=self.id("overlay", 3), path=self.dice.choice(self.maps.overlays),
                    **self.terms(), **self.some(color=self.color(), width=self.dice.randrange(9)))

    def area(self):
        return self.outline("area")

    def panel(self):
        return dict(id=self.id("panel", 4), text=self.text(), **self.terms(), **self.some(
            size=self.dice.choice(TEXT_SIZES), background=self.color(), x=self.dice.randrange(200),
            anchor=self.among("top", "left", "bottom-right"), width=self.among(None, 150),
            image=self.among(None, *self.maps.images), height=self.among(None, 60),
            lines=self.among(None, 2), image_side=self.among("top", "left"),
            passive=self.among(True, False)) | self.some(0.1, qr=self.among(None, self.text())))

    def list(self):
        rows = [dict(id=str(i), text=self.dice.choice(WORDS), **self.some(
            0.2, detail=str(i), image=self.dice.choice(self.maps.images)))
            for i in range(self.dice.randrange(40))]
        return dict(id=self.id("panel", 4), rows=rows, **self.terms(),
                    **self.some(anchor="right", height=self.among(None, 200)))

    def keyboard(self):
        return dict(id=self.id("panel", 4), **self.terms(), **self.some(
            rows=[self.dice.choice(WORDS)], text=self.text(), width=300, height=150))

    def labels(self):
        return dict(id=self.id("labels", 2), **self.terms(),
                    layer=self.among("places", "places", self.id("overlay", 3)),
                    **self.some(text=self.among(None, "name"), priority=self.dice.randrange(3)))

    def remove(self):
        if self.dice.random() < 0.05:
            return dict(id=self.id("*", 8))
        return dict(id=self.id("marker", 200))

    def floor(self):
        return self.some(0.8, name=self.among("A", "B"))

    def block(self):
        return dict(name=self.among("Lift", "path", *PLACES[:4]), on=self.dice.random() < 0.3)

    def routing(self):
        return self.some(0.1, smooth=True, clearance=2, avoid=["stairs"], over="cells")

    def route(self):
        goal = self.cell() | dict(floor="B") if self.dice.random() < 0.1 else self.place()
        return {"from": self.place(), "to": goal, **self.pattern(), **self.routing(),
                **self.some(id=self.id("line", 8), diagonal=True)}

    def walk(self):
        return dict(id=self.id("marker", 200), to=self.place(), **self.routing(),
                    speed=self.dice.uniform(300, 900), **self.some(diagonal=True))

    def follow(self):
        return self.some(0.5, id=self.id("marker", 200))

    def steer(self):
        return self.follow() | dict(speed=300)

    def wait(self):
        return dict(max=self.dice.randrange(40), **self.some(id=self.id("marker", 200)))

    def calibrate(self):
        return dict(max=self.dice.randrange(40))

    def blank(self):
        return dict(on=self.dice.random() < 0.1)

    def stats(self):
        return self.some(reset=True)

    def set(self):
        return self.some(
            0.15, clamp=self.dice.random() < 0.8, background=self.among(None, self.color()[:7]),
            hud=self.among(True, False), animate=self.dice.random() < 0.8,
            filter=self.among("auto", "nearest", "smooth"), fling=self.among(True, False),
            min_zoom=self.among(None, 0.05), idle_after=self.among(0, 5), home=self.cell(),
            idle_blank=self.among(0, 0, 50), font=self.among(*FONTS, *["sans"] * 3),
            attribution=self.among(True, False), declutter=self.among(True, False),
            inset=[self.among(0, 90) for _ in range(4)])

    def subscribe(self):
        return dict(events=self.dice.sample(["camera", "map", "idle", "step", "enter"], 1))

    def touch(self):
        return dict(phase=self.among("down", "move", "up", "up"), slot=self.dice.choice(FINGERS),
                    **self.among(self.pixel(), dict(x=400, y=240)))

    def key(self):
        return dict(name=self.dice.choice(KEYS), state=self.among("down", "up", "up", "both"))

    def bad(self):
        if self.dice.random() < 0.3:
            return Line(self.dice.choice(BAD_LINES) + b"\n", [UNREADABLE])
        method, params = self.among(
            ("fly", {}), ("scroll", dict(dx="far")), ("zoom", dict(factor=-1)),
            ("marker", dict(id="new")), ("layer", dict(name="none")),
            ("panel", dict(id="long", text="x" * 5000)),
            ("marker", dict(id="lost", at=self.cell(), image=self.dice.choice(self.maps.bad))),
            ("set-tiles", dict(layer="ground", col=0, row=0, gids=[[1, 99999]])))
        return line_of(method, "bad", **params)

    def bad_load(self):
        return line_of("load", "bad", path=self.dice.choice(self.maps.bad))

    def batch(self):
        names = [self.dice.choice(QUICK) for _ in range(self.dice.randint(1, 12))]
        return self.joined([self.make("status" if name in ("bad", "batch") else name)
                            for name in names])

    @staticmethod
    def joined(lines):
        return Line(b"[%s]\n" % b",".join(line.text.rstrip() for line in lines),
                    [id for line in lines for id in line.ids])
