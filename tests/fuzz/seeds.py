"""Makes each target's first inputs and its dictionary from the other suites' material."""

import itertools
import json
import re
import shlex
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from maps import test_formats
from plans import test_outlines
from service import test_config
from harness import ROOT, Layer, Map, Tileset, plans, run, samples
from harness.samples import Sample, layer, objects, prop, properties, sheet, tag, thing
from harness.tmx import ENCODINGS, random_gids

from . import geo_seeds
from .tmj import to_json

GROUND = random_gids(6, 5, range(1, 9))
TYPED = properties(prop("n", type="int", value=3), prop("f", type="float", value=0.5),
                   prop("solid", type="bool", value="true"), prop("s", value="é"),
                   prop("c", properties(prop("in", type="color", value="#102030")), type="class"))
PLACES = objects(
    thing(TYPED, id=1, name="shop", x=50, y=20, width=14, height=9, rotation=10),
    thing(tag("ellipse"), id=2, name="pond", type="water", x=20, y=30, width=25, height=20),
    thing(tag("polygon", points="0,0 30,4 9,25"), id=3, name="park", x=25, y=28),
    thing(tag("polyline", points="0,0 9,9 30,2"), id=4, name="path", x=5, y=40),
    thing(tag("point"), id=5, name="door", x=70, y=70), thing(id=6, gid=9, x=30, y=45),
    name="places")
SHAPES = objects(thing(tag("ellipse"), x=2, y=-9, width=30, height=20),
                 thing(tag("polyline", points="0,0 16,16")))
WALLS = (sheet("solid.png", tag("grid", orientation="isometric", width=16, height=8),
               tag("tile", SHAPES, id=0, type="Wall"), samples.animated(1, (99, 1)), firstgid=40) +
         sheet("gone.png", firstgid=50) + tag("tileset", firstgid=60, source="gone.tsx") +
         layer([[40, 50], [60, 1 << 29 | 40]], visible=0) + objects(thing(gid=40, y=30)) +
         PLACES.replace("places", "collision"))
PROJECT = dict(propertyTypes=[dict(name="Wall", type="class", useAs=["tile"], members=[
    dict(name="solid", type="bool", value=True)])])
TOWN = Sample(sheet("solid.png", samples.animated(0, (1, 1), (2, 1)), tag("tile", TYPED, id=3)) +
              layer(GROUND, name="ground") + PLACES +
              tag("group", layer([[0, 9, 0], [0, 17, 20]], name="roofs"), name="actors"),
              dict(width=6, height=5))


def write_seed_files(folder):
    """The files that the seeds name."""
    samples.write_art(folder)
    TOWN.write(folder / "town.tmx")
    Sample(samples.chunks((-2, -2), side=4, name="ground"),
           samples.INFINITE | samples.hexagons("x")).write(folder / "endless.tmx")
    Tileset().sheet().save(folder / "tiles.png")
    geo_seeds.write_files(folder)


def tmx_seeds(folder):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "map.tmx"
        bodies = [Sample(body) for body, *_ in test_formats.DOCUMENTED.values()]
        for sample in [TOWN, Sample(WALLS), Sample(WALLS, samples.hexagons("x")),
                       *samples.SAMPLES.values(), *bodies]:
            yield sample.write(path).read_bytes()
        for encoding in ENCODINGS:
            yield Map([Layer(GROUND, encoding=encoding)], [Tileset()], "slide").write(
                scratch).read_bytes()
        for body, other in [
                (tag("tileset", firstgid=17, source="other") + layer([[17, 18]]),
                 sheet("solid.png", tag("tile", TYPED, id=1)).encode()),
                (objects(thing(template="other", x=30, y=40)),
                 tag("template", tag("tileset", firstgid=1, source="kit/own.tsx"),
                     thing(TYPED, gid=2)).encode()),
                *((samples.picture("other"), (folder / name).read_bytes())
                  for name in ("palette-4.png", "progressive.jpg"))]:
            yield Sample(body).write(path).read_bytes() + b"\f" + other


def json_seeds(folder):
    for seed in tmx_seeds(folder):
        yield b"\f".join(json.dumps(to_json(ElementTree.fromstring(part))).encode()
                         if part.startswith(b"<") else part for part in seed.split(b"\f", 1))
    old = dict(firstgid=1, image="solid.png", tilewidth=16, tileheight=16,
               tiles={"1": dict(animation=[dict(tileid=5, duration=100)])},
               tileproperties={"0": dict(solid=True)}, tilepropertytypes={"0": dict(solid="bool")})
    yield json.dumps(dict(orientation="orthogonal", width=2, height=1, tilewidth=16, tileheight=16,
                          tilesets=[old], properties=dict(floor="2", list=[dict(value=1)]),
                          layers=[dict(type="tilelayer", width=2, height=1, data=[1, 2])])).encode()


def config_seeds(folder):
    yield from (text.encode() for text in test_config.SAVED.values())
    yield from (line for line, _ in test_config.MISTAKES)
    yield from (f"{name} = {param['default']}\n".encode()
                for name, param in commands()["set"]["params"].items())
    yield (b"headless = 64x48@30\nformat = rgb565\npresent = pan\ninput = auto\ninput = event0\n"
           b"calibration = 1 0 0 0 1 0\nsocket = s\nmap = KIT\\Own.tsx\n")


def commands():
    return run("tests/client/command_table").json["commands"]


def typed(word, param):
    """Roughly what tilepanctl makes of a word."""
    if "an object with" in param["takes"]:
        return dict(id=word, text=word)
    if "each text" in param["takes"] or not re.fullmatch(r"[-\d.,]+|true|false|null", word):
        return word
    values = json.loads(f"[{word}]")
    if "place" in param["takes"] and len(values) == 2:
        return dict(col=values[0] % 6, row=values[1] % 5)
    return values if len(values) > 1 else values[0]


def example_of(command):
    """The parameters of its example in the table."""
    params, given = command["params"], {}
    words, names = iter(shlex.split(command["example"])[1:]), list(params)
    for word in words:
        if word.startswith("--"):
            given[word[2:]] = typed(next(words, "true"), params[word[2:]])
        elif "=" in word:
            name, value = word.split("=")
            given[name] = typed(value, params[name])
        elif names and "list" in params[names[0]]["takes"]:
            given.setdefault(names[0], []).append(typed(word, params[names[0]]))
        elif names:
            given[names[0]] = typed(word, params[names[0]])
            del names[0]
    return given


ROWS = [dict(id=str(i), text="Inn", detail="é", image="one.png") for i in range(9)]


def values_of(name, param):
    """Each choice, each end of a range, or else some of its kind."""
    if param["choices"]:
        return param["choices"]
    if "four whole" in param["takes"]:
        return [[1, 2, 3, 4], [0, 47, 0, 0]]
    if name == "rows" and "list" in param["takes"]:
        return [ROWS if "object" in param["takes"] else ["aé", "e\u0301 界"]]
    if param["min"] != param["max"]:
        return [param["min"], param["max"], 9]
    if "place" in param["takes"]:
        places = ["pond", "hero", dict(x=30.5, y=20), dict(object=3), dict(x=-1e9, y=1e9)]
        return [places[:4], places[1:], ["park"]] if name == "points" else places
    return {"image": ["one.png"], "layer": ["roofs", "places"], "id": ["hero"],
            "path": ["endless.tmx", "grey.jpg", "missing.tmx", "kit/lamp.tx"],
            "tileset": ["kit/own.tsx"]}.get(
                name, [True, False] if "true" in param["takes"] else ["#ff000080"])


def call(method, /, **params):
    return dict(id=1, method=method, params=params)


def lines(*messages):
    return "".join(json.dumps(each, separators=",:") + "\n" for each in messages).encode()


def pixels(*pairs):
    return [dict(x=x, y=y) for x, y in pairs]


SHOWN = call("screenshot")  # unlike `wait`, which the rig cuts short, it lasts until all is sharp
FAR = [call("set", min_zoom=0.001), call("zoom", factor=0.05), SHOWN]
EDIT = call("set-tiles", layer="ground", col=2, row=2, gids=[[17, 9], [20, 0]])
STAR = pixels((30, 25), (70, 55), (30, 55), (70, 25), (50, 60))
# What takes more than one command to reach.
SCRIPTS = [
    [call("list", id="a", rows=ROWS, x=0, y=0, height=30), call("subscribe"),
     *(call("touch", phase=phase, x=9, y=y) for phase, y in (("down", 28), ("move", 1), ("up", 1))),
     SHOWN, call("pick", x=9, y=9), call("list", id="a", rows=ROWS[:2])],
    [call("keyboard", id="a", rows=["ab"], x=0, y=0, width=48, height=32), call("key", name="q"),
     *(call("touch", phase=phase, x=9 + 30 * slot, y=15, slot=slot)
       for phase in ("down", "up") for slot in (1, 0)), SHOWN, call("key", name="backspace")],
    [call("set", declutter=True), call("labels", id="a", layer="places", text="name"), SHOWN,
     call("marker", id="b", at="pond", label="B", priority=1), call("zoom", by=2), SHOWN,
     call("layer", name="places", opacity=0.5), call("load", path="town.tmx", keep_items=True)],
    [call("walk", id="hero", to=dict(col=5, row=4), speed=900), EDIT],
    [*FAR, EDIT, SHOWN, call("scroll", dx=3, dy=2), call("zoom", factor=0.01)],
    [call("new", layout="staggered", cols=900, rows=900, tile_width=16, tile_height=16,
          tileset="solid.png"), EDIT, *FAR, call("fit")],
    [call("marker", id=name, at=at, gid=9, layer="ground", angle=30)
     for name, at in zip("abc", STAR)] + [SHOWN, call("pick", x=9, y=3), call("zoom", factor=0.6)],
    *([call(kind, id="a", points=STAR * laps, width=3), SHOWN, call("pick", x=20, y=14),
       call("scroll", dx=3, dy=2), SHOWN, call("zoom", factor=3), call("remove", id="a")]
      for kind in ("line", "area") for laps in (1, 30)),
    [call("set", home="pond", idle_after=1, idle_blank=2), call("key", name="home"), SHOWN],
]

PLACES_ON_EARTH = [dict(lat=56.7, lon=11.5), dict(lat=-85.0511, lon=-180), dict(lat=20, lon=180)]
OVERLAYS = [call("overlay", id="park", path="park.geojson", color="#d03020", width=5, z=1),
            call("overlay", id="walk", path="walk.gpx", ttl=900)]
PATTERN = dict(dash=4, outline="#fff", arrows=True)
# These run on the Tiled map, and on pyramids.
EXTREMES = [
    [call("set", min_zoom=1e-9, clamp=False), call("zoom", factor=1e-9), SHOWN,
     call("scroll", dx=1e13, dy=-1e13), SHOWN, call("pick", x=9, y=9),
     call("center", at=dict(col=1, row=1), zoom=64, duration=1)],
    [call("set", clamp=False), call("scroll-to", x=1e13, y=-1e13), SHOWN, call("pick", x=9, y=9),
     call("marker", id="far", at=dict(x=-1e13, y=1e13)), call("locate", at=dict(col=1e13, row=0)),
     call("fit", match="*")],
    [call("line", id="a", points=pixels((-1e9, -1e9), (30, 25), (1e9, 9)), **PATTERN),
     call("center", at=dict(x=30, y=25), zoom=1), SHOWN,
     call("route", **{"from": dict(col=0, row=0)}, to=dict(col=3, row=2), id="b", **PATTERN),
     call("fit", match="[ab]", padding=2)],
]
ON_EARTH = [
    [*OVERLAYS, call("fit", at="park"), SHOWN, call("pick", at="path"), call("objects"),
     call("center", at="road", level=3.5), SHOWN, call("area", id="b", points=["a"]),
     call("load", path="deep.pmtiles", keep_items=True, keep_camera=True, scheme="tms"), SHOWN,
     call("load", path="town.tmx", keep_items=True)],
    [call("marker", id="bus", at=PLACES_ON_EARTH[0]), call("follow", id="bus"),
     call("line", id="b", points=PLACES_ON_EARTH, **PATTERN), call("center", at="bus", level=16),
     SHOWN, call("marker", id="bus", at=PLACES_ON_EARTH[1], duration=1), call("items"),
     call("set", home=PLACES_ON_EARTH[2], attribution=False), call("key", name="home"),
     call("layer", name="tiles", opacity=0.5), call("fit", match="b*")],
]


def pyramid_seeds():
    """What `wire` says to pyramids."""
    for path in "globe.pmtiles", "deep.pmtiles", "scan.dzi":
        yield from (lines(call("load", path=path), *script, SHOWN) for script in EXTREMES)
    for path in "globe.pmtiles", "deep.pmtiles", "world.mbtiles", "world":
        yield from (lines(call("load", path=path), *script, SHOWN) for script in ON_EARTH)
    yield lines([call("load", path="globe.pmtiles"), *OVERLAYS, *OVERLAYS], call("subscribe"),
                *(call("touch", phase=phase, x=24, y=9) for phase in ("down", "up") * 2), SHOWN)
    for method, command in commands().items():
        yield lines(call("load", path="deep.pmtiles"), OVERLAYS[0],
                    call("marker", id="hero", at=PLACES_ON_EARTH[0]),
                    call(method, **example_of(command)), call("wait"))


def wire_seeds(folder):
    hero, wait = call("marker", id="hero", at=dict(col=2, row=2), gid=9), call("wait")
    examples = []
    for method, command in commands().items():
        example = example_of(command)
        examples.append(call(method, **example))
        yield lines(hero, call("subscribe"), wait, examples[-1], wait, call("items"))
        for name, param in command["params"].items():
            yield lines(hero, *(each for value in values_of(name, param)
                                for each in (call(method, **example | {name: value}), wait)))
    yield lines([each for each in examples if each["method"] not in ("demo", "new")])
    yield lines(hero, call("subscribe"), call("steer", id="hero", speed=5000),
                call("follow", id="hero"), call("key", name="right", state="down"), wait,
                *(call("touch", phase=phase, x=9, y=9) for phase in ("down", "up")), wait)
    yield lines(*(call("touch", phase=phase, x=x + 20 * slot, y=x * slot, slot=slot)
                  for phase, x in [("down", 5), ("move", 25), ("move", 45), ("up", 45)]
                  for slot in (0, 1)))
    yield lines(call("load", path="endless.tmx"), call("zoom", factor=0.1), wait,
                call("set-tiles", layer="ground", col=40, row=-9, gids=[[1, 9]]), wait)
    yield from (lines(hero, SHOWN, *script, SHOWN) for script in SCRIPTS + EXTREMES)
    yield from pyramid_seeds()
    yield b'\xef\xbb\xbf{"jsonrpc":"2.0","method":"status"}\r\n\n[]\n[1]\n{"id":"a"'


def outline_seeds(folder):
    for shape, transform in zip(test_outlines.SHAPES.values(),
                                itertools.cycle(test_outlines.TRANSFORMS)):
        yield plans.svg(f'<g inkscape:label="Rooms" {transform}>{shape}</g>').encode()
    yield plans.svg(plans.layers(
        Paths=[plans.line("it", (0, 0), (9, 9), (30, 9), more='data-walk_cost="2"')],
        Doors=[plans.line("Hall_1_", (9, 9), (9, 20))], Portals=[plans.rect("Lift.A", 0, 0, 2, 2)],
        Rooms=[plans.rect("Hall", 4, 15, 20, 20)], Collision=[plans.line("", (40, 0), (44, 30))])
    ).encode()


SEEDS = dict(wire=wire_seeds, tmx=tmx_seeds, json=json_seeds, config=config_seeds,
             pmtiles=geo_seeds.pmtiles_seeds, dzi=geo_seeds.dzi_seeds,
             geojson=geo_seeds.geojson_seeds, gpx=geo_seeds.gpx_seeds, outline=outline_seeds)
TILED = ["daemon/map/formats/tiled/*.c"]
SOURCES = dict(wire=["protocol/commands.c", "protocol/params.c"], tmx=TILED, json=TILED,
               config=["daemon/options/*.c", "daemon/base/config_file.c", "protocol/commands.c"],
               pmtiles=["daemon/map/formats/pyramid/metadata.c"],
               dzi=["daemon/map/formats/pyramid/deep_zoom.c"],
               geojson=["daemon/scene/overlay/geojson.c", "daemon/scene/overlay/simplestyle.c"],
               gpx=["daemon/scene/overlay/gpx.c"], outline=["daemon/map/formats/svg/*.c"])


def dictionary(target):
    """The words in the source that reads the input."""
    assert all(any(ROOT.glob(pattern)) for pattern in SOURCES[target]), "a source has moved"
    words = {word for pattern in SOURCES[target] for path in ROOT.glob(pattern)
             for word in re.findall(r'"([A-Za-z][-\w]*)"', path.read_text())}
    xml = ["{}", ' {}=\\"1\\"', "<{}/>"]
    forms = dict(tmx=xml, dzi=xml, gpx=xml, outline=xml, config=["{}", "\\x0a{} = "]).get(
        target, ["{}", '\\"{}\\":1,'])
    entries = [form.format(word) for word in sorted(words) for form in forms]
    return "".join(f'"{entry}"\n' for entry in entries + ["true", "null", "other"])
