"""Writes TMX maps, and tile sheets of seeded noise in which a misplaced pixel shows."""

import base64
import ctypes
import dataclasses
import gzip
import random
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy
from PIL import Image, ImageColor

FLIP_HORIZONTAL, FLIP_VERTICAL, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ENCODINGS = ["csv", "xml", "base64", "zlib", "gzip", "zstd"]
PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", str: None}


def zstd_compress(data):
    library = ctypes.CDLL("libzstd.so.1")
    library.ZSTD_compress.restype = ctypes.c_size_t
    packed = ctypes.create_string_buffer(2 * len(data) + 512)
    size = library.ZSTD_compress(packed, ctypes.c_size_t(len(packed)),
                                 data, ctypes.c_size_t(len(data)), 3)
    return packed.raw[:size]


COMPRESSORS = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd_compress}


def element(parent, tag, **attributes):
    """A new child, without the attributes that are None."""
    texts = {name: str(value) for name, value in attributes.items() if value is not None}
    if parent is None:
        return ElementTree.Element(tag, texts)
    return ElementTree.SubElement(parent, tag, texts)


def add_properties(parent, properties):
    if properties:
        holder = element(parent, "properties")
        for name, value in properties.items():
            text = str(value).lower() if isinstance(value, bool) else value
            element(holder, "property", name=name, type=PROPERTY_TYPES[type(value)], value=text)


def save(root, path):
    ElementTree.indent(root, " ")
    ElementTree.ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)


@dataclasses.dataclass
class Tileset:
    """shape: "solid", "diamond" (clear corners) or "soft" (a blob whose edge fades out)."""

    width: int = 32
    height: int = 32
    shape: str = "solid"
    name: str = "tiles"
    columns: int = 4
    rows: int = 2
    margin: int = 0
    spacing: int = 0
    offset: tuple = (0, 0)
    trans: str = None  # "rrggbb"; a fifth of the pixels get this colour
    external: bool = False  # written with its sheet into the folder sets/
    properties: dict = dataclasses.field(default_factory=dict)  # by tile id
    seed: int = 1

    @property
    def count(self):
        return self.columns * self.rows

    def tile(self, id):
        """A tile's pixels, as they are in the sheet."""
        noise = numpy.random.RandomState([self.seed, id])
        pixels = noise.randint(0, 96, (self.height, self.width, 4)) + noise.randint(0, 160, 4)
        y, x = numpy.mgrid[:self.height, :self.width]
        across, down = abs((2 * x + 1) / self.width - 1), abs((2 * y + 1) / self.height - 1)
        pixels[..., 3] = {
            "solid": 255,
            "diamond": 255 * (across + down <= 1),
            "soft": numpy.clip(700 * (1 - numpy.hypot(across, down)), 0, 255),
        }[self.shape]
        if self.trans:
            pixels[noise.rand(self.height, self.width) < 0.2, :3] = ImageColor.getrgb(
                "#" + self.trans.lstrip("#"))
        return Image.fromarray(pixels.astype(numpy.uint8))

    def sheet(self):
        step_x, step_y = self.width + self.spacing, self.height + self.spacing
        border = 2 * self.margin - self.spacing
        sheet = Image.new("RGBA", (self.columns * step_x + border, self.rows * step_y + border),
                          "cyan")
        for id in range(self.count):
            row, col = divmod(id, self.columns)
            sheet.paste(self.tile(id), (self.margin + col * step_x, self.margin + row * step_y))
        return sheet

    def write(self, parent, first_gid, folder):
        node = element(parent, "tileset", firstgid=first_gid)
        if self.external:
            node.set("source", f"sets/{self.name}.tsx")
            node, folder = element(None, "tileset"), folder / "sets"
            folder.mkdir(exist_ok=True)
        node.attrib.update(name=self.name, tilewidth=str(self.width), tileheight=str(self.height),
                           margin=str(self.margin), spacing=str(self.spacing),
                           tilecount=str(self.count), columns=str(self.columns))
        if self.offset != (0, 0):
            element(node, "tileoffset", x=self.offset[0], y=self.offset[1])
        sheet = self.sheet()
        sheet.save(folder / f"{self.name}.png", compress_level=1)
        element(node, "image", source=f"{self.name}.png", trans=self.trans, width=sheet.width,
                height=sheet.height)
        for id, properties in self.properties.items():
            add_properties(element(node, "tile", id=id), properties)
        if self.external:
            save(node, folder / f"{self.name}.tsx")


@dataclasses.dataclass
class Layer:
    gids: list  # of rows
    name: str = "ground"
    visible: bool = True
    opacity: float = 1
    encoding: str = "csv"  # one of ENCODINGS
    attributes: dict = dataclasses.field(default_factory=dict)

    def write(self, parent, id):
        node = element(parent, "layer", id=id, name=self.name, width=len(self.gids[0]),
                       height=len(self.gids), visible=None if self.visible else 0,
                       opacity=None if self.opacity == 1 else self.opacity, **self.attributes)
        gids = [gid for row in self.gids for gid in row]
        if self.encoding == "xml":
            data = element(node, "data")
            for gid in gids:
                element(data, "tile", gid=gid or None)
        elif self.encoding == "csv":
            lines = ",\n".join(",".join(map(str, row)) for row in self.gids)
            element(node, "data", encoding="csv").text = f"\n{lines}\n"
        else:
            packed = COMPRESSORS[self.encoding](struct.pack(f"<{len(gids)}I", *gids))
            data = element(node, "data", encoding="base64",
                           compression=None if self.encoding == "base64" else self.encoding)
            data.text = f"\n   {base64.b64encode(packed).decode()}\n  "


@dataclasses.dataclass
class Map:
    """Tilesets get their gids in order, from 1."""

    layers: list
    tilesets: list
    layout: str = "orthogonal"  # as the daemon names them
    tile_width: int = 32
    tile_height: int = 32
    stagger_axis: str = "y"
    stagger_index: str = "odd"
    render_order: str = "right-down"
    background: str = None
    properties: dict = dataclasses.field(default_factory=dict)
    hex_side: int = 8
    tiled_version: tuple = ()

    @property
    def cols(self):
        return len(self.layers[0].gids[0])

    @property
    def rows(self):
        return len(self.layers[0].gids)

    def write(self, folder, name="map.tmx"):
        """Writes the map and all that it names into the folder, and returns its path."""
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        orientation = {"diamond": "isometric", "slide": "isometric"}.get(self.layout, self.layout)
        root = element(None, "map", version="1.8", orientation=orientation,
                       renderorder=self.render_order, width=self.cols, height=self.rows,
                       tilewidth=self.tile_width, tileheight=self.tile_height, infinite=0,
                       backgroundcolor=self.background,
                       tiledversion=".".join(map(str, self.tiled_version)) or None)
        if self.layout == "hexagonal":
            root.set("hexsidelength", str(self.hex_side))
        if self.layout in ("staggered", "hexagonal"):
            root.attrib.update(staggeraxis=self.stagger_axis, staggerindex=self.stagger_index)
        add_properties(root, {**self.properties,
                              **({"layout": "slide"} if self.layout == "slide" else {})})
        first_gid = 1
        for tileset in self.tilesets:
            tileset.write(root, first_gid, folder)
            first_gid += tileset.count
        for id, layer in enumerate(self.layers, 1):
            layer.write(root, id)
        save(root, folder / name)
        return folder / name


def random_gids(cols, rows, choices, share=1, seed=1):
    """Rows of gids, in which about that share of the cells has a tile."""
    dice = random.Random(seed)
    return [[dice.choice(choices) if dice.random() < share else 0 for _ in range(cols)]
            for _ in range(rows)]


def random_map(layout="orthogonal", cols=20, rows=20, tile_width=32, tile_height=32, sprites=0,
               seed=1, **options):
    """A full ground layer, and tall soft-edged sprites on that share of the cells."""
    shape = "solid" if layout == "orthogonal" else "diamond"
    tilesets = [Tileset(tile_width, tile_height, shape, seed=seed)]
    layers = [Layer(random_gids(cols, rows, range(1, 9), seed=seed))]
    if sprites:
        tilesets.append(Tileset(tile_width + 10, 3 * tile_height, "soft", "sprites",
                                offset=(-5, 0), seed=seed + 1))
        layers.append(Layer(random_gids(cols, rows, range(9, 17), sprites, seed + 1), "sprites"))
    return Map(layers, tilesets, layout, tile_width, tile_height, **options)
