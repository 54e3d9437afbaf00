"""Tiled's picture of any map, made fair to compare with ours, and where it lies in map pixels.

tmxrasterizer 1.8.2 cannot read XML templates, and draws shape objects, which we don't. So it is
given a copy that Tiled has saved with the templates detached, and from which the shapes are gone.
"""

import math
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from .programs import TIMEOUT, environment

LAYERS = ("layer", "objectgroup", "imagelayer")


def run_qt(*words):
    with tempfile.TemporaryDirectory(prefix="tilepan-") as home:
        settings = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], home)
        done = subprocess.run(words, env=environment({"QT_QPA_PLATFORM": "offscreen", **settings}),
                              capture_output=True, text=True, timeout=5 * TIMEOUT)
    assert done.returncode == 0, done.stderr


def export(path, to, *options):
    """Has Tiled save the map again, as TMX or as JSON."""
    run_qt("tiled", *options, "--export-map", "tmx" if to.suffix == ".tmx" else "json", path, to)
    return to


def numbers(node, *names):
    return [int(node.get(name, 0)) for name in names]


def offsets(group, x=0, y=0):
    for node in group:
        at = x + float(node.get("offsetx", 0)), y + float(node.get("offsety", 0))
        if node.tag == "group":
            yield from offsets(node, *at)
        elif node.tag in LAYERS:
            yield at


class TiledReference:
    def __init__(self, path, folder):
        self.path = export(path, Path(folder) / "fair.tmx", "--detach-templates",
                           "--embed-tilesets")
        self.root = ElementTree.parse(self.path).getroot()
        if self.root.find(".//imagelayer") is not None:
            self.restore_repeats(export(path, self.path))
        for layer in self.root.iter("objectgroup"):
            for node in layer.findall("object"):
                if not node.get("gid") and node.find("text") is None:
                    layer.remove(node)
        self.forget_chunk_size()

    def restore_repeats(self, plain):
        """An export with options loses repeatx and repeaty. A plain one keeps them."""
        for node, original in zip(self.root.iter("imagelayer"),
                                  ElementTree.parse(plain).iter("imagelayer")):
            node.attrib.update(original.attrib)

    def forget_chunk_size(self):
        """Left to itself, Tiled saves just the 16x16 blocks that hold a tile."""
        settings = self.root.find("editorsettings[chunksize]")
        if settings is not None:
            self.root.remove(settings)
            ElementTree.ElementTree(self.root).write(self.path, encoding="utf-8")
            self.root = ElementTree.parse(export(self.path, self.path)).getroot()

    def first_block(self):
        """The cell where the picture begins."""
        chunks = [numbers(node, "x", "y") for node in self.root.iter("chunk")]
        return [min((chunk[axis] for chunk in chunks), default=0) for axis in (0, 1)]

    def corner(self):
        col, row = self.first_block()
        w, h, side = numbers(self.root, "tilewidth", "tileheight", "hexsidelength")
        orientation = self.root.get("orientation")
        if orientation == "orthogonal":
            return col * w, row * h
        if orientation == "isometric":
            return (col + row) * w // 2, (col + row) * h // 2
        w, h, side = w & ~1, h & ~1, side if orientation == "hexagonal" else 0
        if self.root.get("staggeraxis") == "x":
            return col * ((w - side) // 2 + side), row * h
        return col * w, row * ((h - side) // 2 + side)

    def origin(self):
        """The map pixel at the picture's top left: layers' offsets make it grow."""
        shifts = [(0, 0), *offsets(self.root)]
        return tuple(start + math.floor(min(shift[axis] for shift in shifts))
                     for axis, start in enumerate(self.corner()))

    def draws_freely(self):
        """Whether it has text, JPEG, or tile objects that are scaled or rotated."""
        return (any(True for _ in self.root.iter("text"))
                or any(node.get("source", "").lower().endswith((".jpg", ".jpeg"))
                       for node in self.root.iter("image"))
                or any(map(self.is_warped, self.root.iterfind(".//objectgroup/object[@gid]"))))

    def is_warped(self, node):
        gid = int(node.get("gid")) & 0x0fffffff
        first, tileset = max(((int(each.get("firstgid")), each)
                              for each in self.root.findall("tileset")
                              if int(each.get("firstgid")) <= gid), key=lambda pair: pair[0])
        image = tileset.find(f"tile[@id='{gid - first}']/image")
        natural = (numbers(tileset, "tilewidth", "tileheight") if image is None
                   else numbers(image, "width", "height"))
        size = [float(node.get(name, 0)) or side
                for name, side in zip(("width", "height"), natural)]
        return size != natural or float(node.get("rotation", 0)) % 360 != 0

    def draw(self, background):
        """The RGB picture, on that colour. It goes through PPM, as PNG takes long for a big one."""
        root = ElementTree.fromstring(ElementTree.tostring(self.root))
        backdrop = ElementTree.Element("imagelayer", repeatx="1", repeaty="1")
        ElementTree.SubElement(backdrop, "image", source="backdrop.png")
        Image.new("RGB", (256, 256), background).save(self.path.with_name("backdrop.png"))
        root.insert(0, backdrop)
        ElementTree.ElementTree(root).write(self.path, encoding="utf-8")
        picture = self.path.with_suffix(".ppm")
        run_qt("tmxrasterizer", "--no-smoothing", self.path, picture)
        try:
            with Image.open(picture) as image:
                image.load()
                return image
        finally:
            picture.unlink()
