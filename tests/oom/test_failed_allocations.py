"""Each malloc() from a load's request to its reply fails in turn, in whatever library it is."""

import collections
import ctypes
import json
import mmap
import os
from xml.etree import ElementTree

import pytest

from fuzz import seeds, tmj
from harness import BUILD, Layer, Map, Refused, Tileset, is_native, random_map, samples, until
from harness.client import request
from harness.samples import Sample, objects, prop, properties, tag, thing
from harness.tmx import ENCODINGS

EVERY_ONE = "TILEPAN_FAIL_EVERY_MALLOC" in os.environ
OVER_LIMIT = 4


class Failures(ctypes.Structure):
    """As in tests/oom/fail_malloc.c."""

    _fields_ = [(name, ctypes.c_int32) for name in ("count", "first", "last", "live")]


def busy_map(folder):
    listed = prop("list", tag("item", type="int", value=1), type="list")
    body = (tag("tileset", firstgid=17, source="kit/own.tsx") + seeds.PLACES +
            properties(prop("layout", value="slide"), prop("long", value="x" * 99), listed) +
            samples.sheet("RGB.png", tag("tile", seeds.TYPED, id=0),
                          samples.animated(1, (2, 0), (3, 0)), firstgid=30) +
            tag("group", samples.layer([[30, 1], [17, 9]]), samples.picture("one.png"),
                parallaxx=2) +
            objects(*(thing(properties(prop("lit", value="yes")), template=f"kit/{name}", y=30)
                      for name in ("lamp.tx", "lamp.tj"))))
    return Sample(body, dict(width=2, height=2)).write(folder / "busy.tmx")


def walled_map(folder):
    (folder / "a.tiled-project").write_text(json.dumps(seeds.PROJECT))
    return Sample(seeds.WALLS, dict(width=2, height=2)).write(folder / "walled.tmx")


def packed_map(folder):
    layers = [Layer([[1, 2], [3, 4]], name, encoding=name) for name in ENCODINGS]
    return Map(layers, [Tileset(external=True)]).write(folder / "packed")


def endless_map(folder):
    return Sample(samples.chunks((0, 0), (-16, 0), packed=True), samples.INFINITE).write(
        folder / "endless.tmx")


def as_json(path):
    path.with_suffix(".tmj").write_text(json.dumps(tmj.to_json(ElementTree.parse(path).getroot())))
    return path.with_suffix(".tmj")


def load(path):
    return request("load", 1, path=path)


def new(tileset):
    return request("new", 1, layout="diamond", cols=3, rows=3, tile_width=16, tile_height=16,
                   tileset=tileset)


# With how many of its allocations fail in a quick run.
LOADS = {
    "TMX": (40, lambda folder: load(busy_map(folder))),
    "JSON": (40, lambda folder: load(as_json(busy_map(folder)))),
    "walls": (30, lambda folder: load(walled_map(folder))),
    "compressed TMX": (20, lambda folder: load(packed_map(folder))),
    "compressed JSON": (20, lambda folder: load(as_json(packed_map(folder)))),
    "infinite": (10, lambda folder: load(endless_map(folder))),
    "PNG": (10, lambda folder: load(folder / "interlaced.png")),
    "JPEG": (10, lambda folder: load(folder / "progressive.jpg")),
    "new from an image": (10, lambda folder: new(folder / "solid.png")),
    "new from a tileset": (10, lambda folder: new(folder / "kit/own.tsx")),
    # Without its caption, since GLib aborts if text has no memory.
    "demo": (3, lambda folder: request("demo", 1, keep_items=True)),
    "in a batch": (10, lambda folder: [load(endless_map(folder))]),
    "reload": (20, lambda folder: request("reload", 1)),
}


class FailingDaemon:
    def __init__(self, start, folder, art_folder):
        (folder / "failures").write_bytes(bytes(Failures()))
        with open(folder / "failures", "r+b") as file:
            self.failures = Failures.from_buffer(mmap.mmap(file.fileno(), 0))
        library = BUILD / "tests/oom/fail_malloc.so"
        assert library.exists(), f"{library} is not built: run `make test-programs`"
        self.old = random_map(cols=3, rows=3).write(folder)
        config = folder / "tilepand.conf"
        config.write_text(f"map = {endless_map(art_folder)}\nanimate = no\nhome = 1,1\n")
        self.daemon = start("--config", config, size="48x32@10000", env=dict(
            FAIL_MALLOC=folder / "failures", LD_PRELOAD=library,
            ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"))
        self.client = self.daemon.client
        self.go_back()
        config.write_text(config.read_text() + "rotate = 90\nbackground = #345\n")

    def state(self):
        """All is drawn anew, so the picture proves that the map is whole."""
        *_, status, listed, picked, settings, shot = self.client.batch([
            ("remove", dict(id="*")), ("redraw", {}), ("status", {}), ("objects", {}),
            ("pick", dict(at=dict(col=0, row=0))), ("set", {}), ("screenshot", {})])
        return status["map"], status["camera"], listed, picked, settings, shot

    def go_back(self):
        self.client.call("set", background=None, home=None)
        self.client.call("load", path=self.old)
        return self.state()

    def attempt(self, message, first=0, last=0):
        """The result; or Refused; or None if the daemon could only hang up."""
        self.failures.count = 0
        self.failures.first, self.failures.last = first, last
        try:
            self.client.write(message)
            reply = self.client.read()
        except ConnectionError:
            reply = None
        self.failures.last = 0
        if reply:
            [reply] = reply if isinstance(reply, list) else [reply]
            return Refused(reply["error"]) if "error" in reply else reply["result"]
        self.reconnect()
        return None

    def reconnect(self):
        """Which of its buffers an old connection keeps depends on how its bytes came."""
        self.client.close()
        self.client = self.daemon.connect()
        for _ in range(2):  # by the second reply, the daemon has seen the old one close
            self.client.call("status")


@pytest.mark.parametrize("name", LOADS)
def test_a_load_without_memory_is_refused_and_the_old_map_stays(start, art_folder, tmp_path, name):
    sample_size, make = LOADS[name]
    message, failing = make(art_folder), FailingDaemon(start, tmp_path, art_folder)
    failures, counts_blocks, outcomes = failing.failures, is_native(), collections.Counter()
    result = failing.attempt(message)
    total, loaded, before = failures.count, failing.state(), failing.go_back()
    assert isinstance(result, dict) and loaded != before, result
    failing.reconnect()
    blocks = failures.live

    for number in range(1, total + 1, 1 if EVERY_ONE else total // sample_size):
        for lasts in "once", "from then on":
            where = f"allocation {number} of {total} failed {lasts}"
            outcome = failing.attempt(message, number, number if lasts == "once" else 1 << 30)
            outcomes[lasts, type(outcome).__name__] += 1
            if isinstance(outcome, dict):  # it did without, or had already swapped the maps
                assert (outcome, failing.state()) == (result, loaded), where
                failing.go_back()
                continue
            if outcome or lasts == "once":
                assert outcome and "out of memory" in outcome.message, (where, outcome)
                assert outcome.code == OVER_LIMIT, where
            assert failing.state() == before, where
            if counts_blocks:  # else LeakSanitizer does, at the exit
                failing.reconnect()
                until(lambda: failures.live <= blocks, f"the blocks to be freed: {where}", 10)
    print(f"{name}: {total} allocations: {dict(outcomes)}")
    assert outcomes["once", "Refused"] > outcomes["once", "dict"]
