"""All that a program can rely on, as one fact a line, found by looking at the build and using it.

Run as a program, it adds to released.txt the facts that are new. It never takes one out.
"""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from harness import BUILD, ROOT, Daemon, random_map, run, tilepanctl
from harness.calibrating import run_example

RECORD = Path(__file__).with_name("released.txt")
JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array",
              dict: "object"}
ROOM = """<group name="inside"><objectgroup name="rooms">
    <object id="1" name="Hall" x="320" y="0" width="96" height="96"/></objectgroup></group></map>"""
FLAG_VALUES = {"--format": "xrgb8888 rgb565", "--present": "auto copy pan",
               "--rotate": "0 90 180 270", "--input": "auto none",
               "--headless": "64x48 64x48@30", "--mode": "64x48 64x48@59.94"}


def output_of(*words):
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def library_facts(folder):
    header = ROOT / "client/tilepan.h"
    dump = output_of("objdump", "--private-headers", "--dynamic-syms", BUILD / "libtilepan.so")
    yield "soname " + re.search(r"SONAME +(\S+)", dump)[1]
    for version, name in re.findall(r"\.text\s+\w+ +(\S+) +(tilepan_\w+)", dump):
        yield f"symbol {name}@{version}"
    output_of("gcc", "-fsyntax-only", "-aux-info", folder / "calls", "-x", "c", header)
    for call in re.findall(r"extern (.*);", (folder / "calls").read_text()):
        yield f"call {call}"
    code = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)
    for name, value in re.findall(r"(TILEPAN_\w+) = ([^,]+),", code):
        yield f"constant {name} = {value}"
    for struct, body in re.findall(r"struct (\w+) \{(.*?)\}", code, re.S):
        members = [(type, name) for type, names in re.findall(r"\s*(.+?)(\w+(?:, \w+)*);", body)
                   for name in names.split(", ")]
        for index, (type, name) in enumerate(members):
            yield f"member {struct} {index} {type}{name}"


def flag_facts(folder):
    for program in "tilepand", "tilepanctl":
        for flag in re.findall(r"^  (--[\w-]+)", run(program, "--help").stdout, re.M):
            yield f"flag {program} {flag}"
    for verb in re.findall(r"^  ([a-z][\w-]*|-) ", tilepanctl("--help").stdout, re.M):
        yield f"verb {verb}"
    check = ["--check", random_map(cols=1, rows=1).write(folder, "cell.tmx")]
    for flag, values in FLAG_VALUES.items():
        yield from (f"value tilepand {flag} {value}" for value in values.split()
                    if run("tilepand", flag, value, *check).returncode == 0)
    nowhere = ["--socket", folder / "nowhere"]
    for case, done in {"tilepand wrong option": run("tilepand", "--no-such"),
                       "tilepand bad config": run("tilepand", "--config", folder / "none", *check),
                       "tilepand good map": run("tilepand", *check),
                       "tilepand bad map": run("tilepand", "--check", folder / "none.tmx"),
                       "tilepanctl wrong usage": tilepanctl(*nowhere, "no-such"),
                       "tilepanctl no daemon": tilepanctl(*nowhere, "status")}.items():
        yield f"exit {case} {done.returncode}"


def table_facts(table):
    for name, command in table["commands"].items():
        params = command["params"]
        required = [key for key, param in params.items() if param["required"]]
        yield f"command {name} requires {' '.join(required) or 'nothing'}"
        for index, key in enumerate(key for key, param in params.items() if param["positional"]):
            yield f"position {name} {key} {index}"
        for key, param in params.items():
            kind = re.split(r" from | \(|, or null|(?<=one of)", param["takes"])[0]
            yield f"parameter {name} {key} {kind}"
            yield from (f"choice {name} {key} {choice}" for choice in param["choices"])
            if param["takes"].endswith("or null"):
                yield f"nullable {name} {key}"
            if param["default"]:
                yield f"default {name} {key} {param['default']}"
            if param["max"]:
                yield f"range {name} {key} {param['min']} {param['max']}"
    yield from (f"event {name}" for name in table["events"])


def fields(path, value):
    """What is null here has its type elsewhere, so of that only the name is a fact."""
    yield path if value is None else f"{path} {JSON_TYPES[type(value)]}"
    if isinstance(value, dict):
        for name, member in value.items():
            yield from fields(f"{path}.{name}", member)
    elif isinstance(value, list):
        for element in value:
            yield from fields(f"{path}[]", element)


def cause_events(client, folder):
    client.call("set", idle_after=1)
    yield "idle", client.event("idle")
    client.call("set", idle_after=0)
    client.call("center", at=dict(col=5, row=5))
    yield "camera", client.event("camera")
    client.call("key", name="x")
    client.call("touch", phase="down", x=9, y=9)
    yield from ((name, client.event(name)) for name in ("active", "key", "long-press"))
    client.call("touch", phase="up", x=9, y=9)
    client.batch([("touch", dict(phase=phase, x=99, y=99)) for phase in ("down", "up")])
    yield "tap", client.event("tap")
    client.call("steer", id="hero")
    client.call("walk", id="hero", to=dict(col=15, row=1), speed=1000)
    yield from ((name, client.event(name)) for name in ("step", "enter", "leave", "arrive"))
    client.call("demo")
    yield "map", client.event("map")
    Image.new("RGB", (64, 64)).save(folder / "floor.png")
    (folder / "two.site").write_text("[A]\nmap = floor.png\n[B]\nmap = floor.png\n")
    client.batch([("load", dict(path=folder / "two.site")), ("floor", dict(name="B"))])
    yield "floor", client.event("floor")
    client.call("demo")


def refusal_facts(client, folder):
    """Which code a mistake gets is what a script branches on."""
    cell, block = dict(col=1, row=1), dict(layer="ground", col=0, row=0, gids=[[1]])
    for case, method, params in [
        ("unknown command", "no-such", {}),
        ("unknown parameter", "status", dict(no_such=1)),
        ("missing parameter", "center", {}),
        ("value out of range", "zoom", dict(factor=-1)),
        ("missing map", "load", dict(path=folder / "none.tmx")),
        ("invalid map", "load", dict(path=RECORD)),
        ("missing image", "marker", dict(id="new", at=cell, image=folder / "none.png")),
        ("invalid image", "marker", dict(id="new", at=cell, image=RECORD)),
        ("unknown place", "center", dict(at="Nowhere")),
        ("unknown layer", "layer", dict(name="none")),
        ("unknown marker", "walk", dict(id="none", to=cell)),
        ("unknown key", "key", dict(name="no-such")),
        ("unknown gid of a marker", "marker", dict(id="new", at=cell, gid=999)),
        ("unknown gid of a cell", "set-tiles", {**block, "gids": [[999]]}),
        ("block outside the map", "set-tiles", {**block, "col": -1}),
        ("long text", "panel", dict(id="new", text="x" * 100000)),
        ("no way", "walk", dict(id="hero", to=dict(col=-9, row=-9))),
        ("finger not down", "touch", dict(phase="up", x=0, y=0, slot=9)),
    ]:
        yield f"error {case} {client.refused(method, **params).code}"


def place_facts(daemon):
    """Each form of a place, as a word and on the wire, with the cell that it leads to."""
    for word, place in [("3,4", dict(col=3, row=4)), ("100,200px", dict(x=100, y=200)),
                        ("object:1", dict(object=1)), ("Hall", "Hall"), ("hero", "hero")]:
        yield "place {} {col},{row}".format(word, **daemon.ctl("--json", "locate", word).json)
        yield "place {} {col},{row}".format(json.dumps(place),
                                            **daemon.client.call("locate", at=place))


def geographic_facts(client, folder):
    """After the example of `overlay` has written its files."""
    for name, params in [("load", dict(path=folder / "globe.mbtiles")),
                         ("overlay", dict(id="walk", path=folder / "walk.gpx")),
                         ("center", dict(at=dict(lat=1, lon=2), level=9)),
                         ("pick", dict(at="walk")), ("locate", dict(at="walk"))]:
        yield from fields(f"result {name}", client.call(name, **params))


def daemon_facts(table, folder):
    """Runs each command's example, with one item of each kind about."""
    town = random_map(sprites=1)
    town.layers[1].name = "roofs"
    path = town.write(folder, "town.tmx")
    path.write_text(path.read_text().replace("</map>", ROOM))
    corners = [dict(col=col, row=row) for col, row in ((1, 1), (1, 3), (3, 3))]
    stage = [("load", dict(path=path)), ("marker", dict(id="hero", at=corners[0])),
             ("line", dict(id="line", points=corners)), ("area", dict(id="area", points=corners)),
             ("panel", dict(id="panel", text="", anchor="bottom-right"))]
    with Daemon(path) as daemon:
        client = daemon.client
        for name, command in table["commands"].items():
            client.batch(stage)
            yield from fields(f"result {name}", run_example(daemon, command["example"], folder))
        yield f"exit tilepanctl refused {daemon.ctl('center', 'Nowhere').returncode}"
        second = run("tilepand", "--headless", "64x48", "--socket", daemon.socket, path)
        yield f"exit tilepand socket in use {second.returncode}"
        client.batch(stage)
        yield from refusal_facts(client, folder)
        yield from place_facts(daemon)
        dressed = dict(id="statue", at=corners[2], gid=1, label="A", size=9, anchor="top",
                       layer="roofs")
        for name, params in [("marker", dressed), ("screenshot", {}), ("items", {}),
                             ("objects", {}), ("layer", dict(name="rooms")),
                             ("pick", dict(at="Hall")), ("pick", dict(at="hero")),
                             ("set", dict(home=corners[0], min_zoom=0.5)),
                             ("set", dict(home=None, min_zoom=None))]:
            yield from fields(f"result {name}", client.call(name, **params))
        client.call("key", name="left", state="up")  # its example left it down
        client.call("subscribe")
        for name, params in cause_events(client, folder):
            yield from fields(f"params {name}", params)
        yield from geographic_facts(client, folder)


def list_facts():
    table = run("tests/client/command_table").json
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        facts = {*library_facts(folder), *flag_facts(folder), *table_facts(table),
                 *daemon_facts(table, folder)}
    return facts


def recorded():
    return set(RECORD.read_text().splitlines())


if __name__ == "__main__":
    RECORD.write_text("".join(f"{fact}\n" for fact in sorted(recorded() | list_facts())))
