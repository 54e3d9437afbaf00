"""Each malloc() from a load's request to its reply fails in turn, in whatever library it is."""

import collections
import ctypes
import json
import mmap
import os
from xml.etree import ElementTree

import pytest

from fuzz import geo_seeds, seeds, tmj
from harness import BUILD, Layer, Map, Refused, Tileset, is_native, random_map, samples, until
from harness import pyramids
from harness.client import request
from harness.samples import Sample, objects, prop, properties, tag, thing
from harness.tmx import ENCODINGS

EVERY_ONE = "TILEPAN_FAIL_EVERY_MALLOC" in os.environ
OVER_LIMIT = 4
TILES, BOUNDS = geo_seeds.WORLD, dict(bounds="-170,-80,170,80")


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


def pyramid(kind, tiles=TILES, **options):
    """It has no attribution, since GLib aborts if text has no memory."""
    return lambda folder: load(pyramids.write(folder, kind, tiles, **options))


def webp(folder):
    """It is lossy and opaque, since libwebp 1.2.4's lossless decoder can crash without memory."""
    pyramids.noise(1, 24).save(folder / "picture.webp", quality=80)
    return load(folder / "picture.webp")


def overlay(name):
    def make(folder):
        geo_seeds.write_overlays(folder)
        return request("overlay", 1, id="a", path=folder / name)
    return make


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
    "MBTiles": (20, pyramid("mbtiles", metadata=BOUNDS)),
    "MBTiles with no index": (20, pyramid("mbtiles", name="bare", view="map", index=None)),
    "PMTiles": (10, pyramid("pmtiles", metadata=BOUNDS, tile_packing="zstd", leaf_size=8)),
    "folder of tiles": (10, pyramid("folder", metadata=BOUNDS)),
    "Deep Zoom": (10, lambda folder: load(geo_seeds.write_deep_zoom(folder / "scan.dzi"))),
    "WebP": (20, webp),
    "GeoJSON overlay": (20, overlay("park.geojson")),
    "GPX overlay": (10, overlay("walk.gpx")),
}


class FailingDaemon:
    def __init__(self, start, folder, art_folder, has_overlays):
        (folder / "failures").write_bytes(bytes(Failures()))
        with open(folder / "failures", "r+b") as file:
            self.failures = Failures.from_buffer(mmap.mmap(file.fileno(), 0))
        library = BUILD / "tests/oom/fail_malloc.so"
        assert library.exists(), f"{library} is not built: run `make test-programs`"
        self.old = (pyramids.write(folder, "pmtiles", TILES, "old") if has_overlays
                    else random_map(cols=3, rows=3).write(folder))
        self.has_overlays = has_overlays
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
        if self.has_overlays:
            self.client.call("fit")
        if self.client.call("status")["map"]["levels"]:
            self.leave_and_return()
        *_, status, listed, picked, settings, shot = self.client.batch([
            ("remove", dict(id="none" if self.has_overlays else "*")), ("redraw", {}),
            ("status", {}), ("objects", {}),
            ("pick", dict(at=dict(col=0, row=0))), ("set", {}), ("screenshot", {})])
        if self.has_overlays:  # cairo can abort if it has no memory, so no line may be in view
            self.client.batch([("set", dict(clamp=False)), ("scroll", dict(dx=4096, dy=0)),
                               ("wait", {})])
        return status["map"], status["camera"], listed, picked, settings, shot

    def leave_and_return(self):
        """Until then, a tile that had no memory is missing, and an edge may be coarser."""
        camera, wait = self.client.call("status")["camera"], ("wait", {})
        self.client.batch([
            ("set", dict(clamp=False)), ("scroll", dict(dx=4096, dy=0)), wait,
            ("zoom", dict(factor=2 * camera["zoom"])), wait, ("zoom", dict(factor=camera["zoom"])),
            ("scroll-to", dict(x=camera["x"], y=camera["y"])), ("set", dict(clamp=True))])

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
            reply = reply[-1] if isinstance(reply, list) else reply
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
    message = make(art_folder)
    failing = FailingDaemon(start, tmp_path, art_folder, name.endswith("overlay"))
    failures, counts_blocks, outcomes = failing.failures, is_native(), collections.Counter()
    failing.attempt(message)  # libraries allocate more when they are first used
    failing.go_back()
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
            # Unlike a map, an item is shown before its reply is made.
            if failing.has_overlays and (not outcome or "for the reply" in outcome.message):
                assert failing.state() in ([loaded] if outcome else [loaded, before]), where
                failing.go_back()
            assert failing.state() == before, where
            if counts_blocks:  # else LeakSanitizer does, at the exit
                failing.reconnect()
                until(lambda: failures.live <= blocks, f"the blocks to be freed: {where}", 10)
    print(f"{name}: {total} allocations: {dict(outcomes)}")
    # A pyramid's count includes those of the tiles that are read before the reply is.
    weight = 4 if loaded[0]["levels"] else 1
    assert weight * outcomes["once", "Refused"] > outcomes["once", "dict"]


@pytest.mark.parametrize("kind", ["mbtiles", "pmtiles", "folder"])
def test_a_tile_that_had_no_memory_is_read_again_later(start, art_folder, tmp_path, kind):
    failing = FailingDaemon(start, tmp_path, art_folder, has_overlays=False)
    failures, path = failing.failures, pyramids.write(tmp_path, kind, TILES, "new")

    def show(number):
        """That allocation fails as the map comes into view. Then it leaves and comes again."""
        away, back = (("center", dict(at=dict(x=x, y=16), zoom=1)) for x in (4096, 16))
        failing.client.batch([("load", dict(path=path)), ("set", dict(clamp=False)), away])
        failing.attempt([request(back[0], 1, **back[1]), request("wait", 2)], number, number)
        count, failed = failures.count, failing.client.call("stats", reset=True)["tiles"]["failed"]
        failing.client.batch([away, ("wait", {}), back])
        return count, failed, failing.client.call("screenshot")

    total, _, whole = show(0)
    outcomes = [show(number) for number in range(1, total, 1 if EVERY_ONE else 5)]
    assert all(picture == whole for _, _, picture in outcomes)
    assert any(failed for _, failed, _ in outcomes)
