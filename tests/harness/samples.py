"""Small maps, one for each feature and trap of Tiled's format, and the art that they share.

Unless a sample says otherwise, it has 12x9 cells of 16x16, and two tilesets: gids 1 to 8 are
solid and fill a cell, and 9 to 16 are soft-edged and 20x30.
"""

import base64
import dataclasses
import io
import json
import struct
import zlib

from .tmx import Tileset, random_gids

SOLID, SOFT = Tileset(16, 16), Tileset(20, 30, "soft", seed=2)
KEYED = Tileset(16, 16, "soft", trans="ff00ff", seed=3)
FLIPS = [bits << 28 for bits in range(16)]
ALIGNMENTS = "topleft top topright left center right bottomleft bottom bottomright".split()


def tag(tag_name, /, *children, **attributes):
    """XML text. `class_` stands for class."""
    pairs = "".join(f' {name.rstrip("_")}="{value}"' for name, value in attributes.items())
    return f"<{tag_name}{pairs}>{''.join(children)}</{tag_name}>\n"


def csv(gids):
    return ",".join(str(gid) for row in gids for gid in row)


def layer(gids, **attributes):
    return tag("layer", tag("data", csv(gids), encoding="csv"), width=len(gids[0]),
               height=len(gids), **attributes)


def tiles(choices=range(1, 9), share=1, **attributes):
    return layer(random_gids(12, 9, choices, share, seed=choices[0]), **attributes)


def sprites(**attributes):
    return tiles(range(9, 17), 0.4, **attributes)


def chunks(*corners, side=16, packed=False, **attributes):
    def chunk(x, y):
        gids = random_gids(side, side, range(1, 17), 0.7, seed=x + 100 * y)
        data = zlib.compress(struct.pack(f"<{side * side}I", *sum(gids, [])))
        return tag("chunk", base64.b64encode(data).decode() if packed else csv(gids), x=x, y=y,
                   width=side, height=side)

    coding = dict(encoding="base64", compression="zlib") if packed else dict(encoding="csv")
    return tag("layer", tag("data", *(chunk(*corner) for corner in corners), **coding), width=12,
               height=9, **attributes)


def picture(source="soft.png", image={}, **attributes):
    return tag("imagelayer", tag("image", source=source, **image), **attributes)


def sheet(source, *children, size=(16, 16), firstgid=17, **attributes):
    return tag("tileset", tag("image", source=source), *children, firstgid=firstgid, name=source,
               tilewidth=size[0], tileheight=size[1], **attributes)


def soft_sheet(*children, **attributes):
    return sheet("soft.png", *children, size=(20, 30), **attributes)


def collection(*members, **attributes):
    return tag("tileset", *members, firstgid=17, name="loose", tilewidth=80, tileheight=60,
               **attributes)


def loose(id, source, **attributes):
    return tag("tile", tag("image", source=source), id=id, **attributes)


def animated(id, *frames):
    """Frames are (tile id, duration)."""
    return tag("tile", tag("animation", *(tag("frame", tileid=shown, duration=duration)
                                          for shown, duration in frames)), id=id)


def thing(*children, **attributes):
    return tag("object", *children, **attributes)


def objects(*members, **attributes):
    return tag("objectgroup", *members, **attributes)


def spread(variants, **shared):
    """An object for each dict of attributes, four to a row."""
    return objects(*(thing(**dict(x=30 + i % 4 * 42, y=44 + i // 4 * 40) | shared | variant)
                     for i, variant in enumerate(variants)))


def text(words, box={}, **style):
    return objects(thing(tag("text", words, fontfamily="DejaVu Sans", **style),
                         **dict(x=20, y=20, width=150, height=90) | box))


def properties(*members):
    return tag("properties", *members)


def prop(name, *children, **attributes):
    return tag("property", *children, name=name, **attributes)


def encoded(image):
    image.save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()


def embedded(image):
    return tag("image", tag("data", encoded(image), encoding="base64"), format="png")


@dataclasses.dataclass
class Sample:
    body: str
    grid: dict = dataclasses.field(default_factory=dict)  # the map's attributes
    origin: tuple = (0, 0)  # the map pixel at the top left of Tiled's picture
    share: float = 1  # of the pixels that must match
    exports: bool = True  # Tiled's JSON export keeps all of it

    def write(self, path):
        grid = dict(orientation="orthogonal", width=12, height=9, tilewidth=16, tileheight=16)
        path.write_text(tag("map", sheet("solid.png", firstgid=1), soft_sheet(firstgid=9),
                            self.body, version="1.8", **grid | self.grid))
        return path


def write_png(path, width, height, depth, color_type, rows, *extra, interlaced=False):
    """For the kinds that Pillow does not write."""
    def chunk(kind, data):
        return (struct.pack(">I", len(data)) + kind + data +
                struct.pack(">I", zlib.crc32(kind + data)))

    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlaced)
    data = zlib.compress(b"".join(b"\0" + row for row in rows))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        chunk(*each) for each in [(b"IHDR", header), *extra, (b"IDAT", data), (b"IEND", b"")]))


def write_pngs(folder):
    soft = SOFT.sheet()
    for mode in "RGB", "L", "LA", "1":
        soft.convert(mode).save(folder / f"{mode}.png")
    soft.quantize(200).save(folder / "palette.png")
    soft.quantize(16).save(folder / "palette-4.png", bits=4)
    KEYED.sheet().convert("RGB").save(folder / "RGB-key.png", transparency=(255, 0, 255))
    soft.convert("1").convert("L").save(folder / "L-key.png", transparency=255)
    for mode, color_type in ("L", 0), ("RGB", 2), ("LA", 4), ("RGBA", 6):
        rows = [soft.convert(mode).crop((0, y, 80, y + 1)).tobytes() for y in range(60)]
        write_png(folder / f"{mode}-16.png", 80, 60, 16, color_type,
                  [bytes(byte for byte in row for _ in "hl") for row in rows])
    write_png(folder / "gamma.png", 80, 60, 8, 6, rows, (b"gAMA", struct.pack(">I", 100000)))
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
              (0, 1, 1, 2)]
    write_png(folder / "interlaced.png", 80, 60, 8, 6,
              [b"".join(row[4 * x:4 * x + 4] for x in range(x0, 80, dx))
               for x0, y0, dx, dy in passes for row in rows[y0::dy]], interlaced=True)


def write_templates(folder):
    folder.mkdir()
    (folder / "own.tsx").write_text(tag("tileset", tag("image", source="../keyed.png"), name="own",
                                        tilewidth=16, tileheight=16))
    (folder / "lamp.tx").write_text(tag(
        "template", tag("tileset", firstgid=5, source="own.tsx"),
        thing(properties(prop("watts", type="int", value=40), prop("lit", value="no")),
              name="lamp", type="light", gid=7, width=32, height=32)))
    (folder / "lamp.tj").write_text(json.dumps(dict(
        type="template", tileset=dict(firstgid=5, source="own.tsx"),
        object=dict(name="lamp", type="light", gid=7, width=32, height=32, rotation=0, visible=True,
                    properties=[dict(name="watts", type="int", value=40),
                                dict(name="lit", type="string", value="no")]))))


def write_art(folder):
    for name, tileset in dict(solid=SOLID, soft=SOFT, keyed=KEYED).items():
        tileset.sheet().save(folder / f"{name}.png")
    SOFT.tile(0).save(folder / "one.png")
    SOLID.sheet().crop((0, 0, 59, 27)).save(folder / "ragged.png")
    photo = SOLID.sheet().convert("RGB")
    photo.save(folder / "baseline.jpg")
    photo.save(folder / "progressive.jpg", progressive=True, subsampling=0)
    photo.convert("CMYK").save(folder / "cmyk.jpg")
    photo.convert("L").save(folder / "grey.jpg")
    write_pngs(folder)
    write_templates(folder / "kit")


def hexagons(axis, index="odd", side=8, w=20, h=16, **more):
    return dict(orientation="hexagonal", staggeraxis=axis, staggerindex=index, hexsidelength=side,
                tilewidth=w, tileheight=h, **more)


def lamps(template):
    return spread([{}, dict(width=16, height=48), dict(width=64), dict(gid=9), dict(visible=0),
                   dict(rotation=90, name="turned")], template=f"kit/{template}")


def framed(gids):
    """Tiled culls by a tile's unturned size, so these keep off the map's edges."""
    rows = [[0] * 12 for _ in range(9)]
    for index, gid in enumerate(gids):
        rows[3 + index // 4][2 + index % 4 * 2] = gid
    return layer(rows)


ISOMETRIC = dict(orientation="isometric", tilewidth=32, tileheight=16)
INFINITE = dict(infinite=1)
AROUND = [(-16, -16), (0, -16), (-16, 0)]
PILE = [thing(gid=9 + i, x=40 + 7 * i, y=y) for i, y in enumerate([70, 60, 60, 75, 55, 60])]
SIZES = [dict(width=w, height=h) for w, h in [(40, 60), (10, 15), (33, 17), (7, 41), (0, 0)]]
TURNS = [dict(rotation=degrees) for degrees in (90, 180, -90, 30, 45, -133.3, 360, 725)]
MIRRORS = [dict(gid=flip << 30 | 9) for flip in range(4)]
OFFSET_SHEET = soft_sheet(tag("tileoffset", x=4, y=-6))
LOOSE = collection(loose(0, "one.png"), loose(5, "ragged.png"), loose(40, "soft.png"))
PNGS = ("RGB L LA 1 palette palette-4 RGB-key L-key L-16 RGB-16 LA-16 RGBA-16 gamma "
        "interlaced").split()

# Where a pixel's centre falls on the line between two of a picture's, rounding picks either.
WARPED = 0.999
# Qt draws a flipped picture at half a pixel without its first line, and with its last one twice.
MIRRORED = 0.98
# Qt and Pango place and smooth glyphs a little differently.
LETTERED = 0.97

SAMPLES = {
    **{f"hexagons {axis} {index}": Sample(tiles() + sprites(), hexagons(axis, index))
       for axis in "xy" for index in ("odd", "even")},
    **{f"hexagons {axis} of odd size": Sample(sprites(), hexagons(axis, w=21, h=17))
       for axis in "xy"},
    "hexagons with an odd side": Sample(sprites(), hexagons("y", side=7)),
    "hexagons ignore the render order": Sample(sprites(), hexagons("x", renderorder="left-up")),
    **{f"hexagons {axis} turned": Sample(framed(flip | 9 for flip in FLIPS), hexagons(axis),
                                         share=WARPED) for axis in "xy"},
    **{f"hexagons with a side of {side}": Sample(sprites(), hexagons("y", side=side))
       for side in (-2, 0, 20)},
    "hexagons turn objects too": Sample(spread(dict(gid=flip | 9) for flip in FLIPS[:8]),
                                        hexagons("y"), share=WARPED),
    "hexagons with objects": Sample(objects(*PILE), hexagons("y")),

    "infinite": Sample(chunks(*AROUND), INFINITE, (-256, -256)),
    "infinite, packed": Sample(chunks((32, -48), packed=True), INFINITE, (512, -768)),
    "infinite, small chunks": Sample(chunks((-3, 2), (2, 14), side=5), INFINITE, (-256, 0)),
    "infinite, hidden layer": Sample(chunks((0, 0)) + chunks((-16, 0), visible=0), INFINITE,
                                     (-256, 0)),
    "infinite, left-up": Sample(chunks(*AROUND), INFINITE | dict(renderorder="left-up"),
                                (-256, -256)),
    "infinite isometric": Sample(chunks(*AROUND) + objects(*PILE), INFINITE | ISOMETRIC,
                                 (-512, -256)),
    "infinite staggered": Sample(chunks(*AROUND), INFINITE | dict(
        orientation="staggered", staggeraxis="y", staggerindex="even"), (-256, -128)),
    "infinite hexagons": Sample(chunks(*AROUND), INFINITE | hexagons("x"), (-224, -256)),

    "groups multiply opacity": Sample(tiles() + tag(
        "group", tag("group", sprites(opacity=0.9), objects(*PILE), opacity=0.7), opacity=0.8)),
    "a hidden group": Sample(tiles() + tag("group", tag("group", sprites()), picture(), visible=0)),
    "offsets add up": Sample(tiles() + tag("group", sprites(offsetx=-9, offsety=2), objects(*PILE),
                                           offsetx=4, offsety=5), origin=(-5, 0)),
    "fractional offsets": Sample(tiles(offsetx=0.5, offsety=0.49) + tag(
        "group", sprites(offsetx=0.3, offsety=-2.8), picture(), offsetx=0.3, offsety=0.3),
        origin=(0, -3)),
    "flips at half a pixel": Sample(tiles([flip | 9 for flip in FLIPS[::2]], 0.3, offsetx=0.5,
                                          offsety=0.5), share=MIRRORED),
    "isometric offsets": Sample(sprites(offsetx=7, offsety=3) + objects(*PILE, offsetx=9),
                                ISOMETRIC),
    "tint": Sample(tiles(tintcolor="#ff8040") + sprites(tintcolor="#40c0ff")),
    "tint with alpha": Sample(tiles() + sprites(tintcolor="#80ff8040")),
    "white tint": Sample(sprites(tintcolor="#ffffff")),
    "groups multiply tints": Sample(tag("group", sprites(tintcolor="#80ffc0"), picture(),
                                        objects(*PILE), tintcolor="#ffc080")),

    "image layer": Sample(tiles() + picture(offsetx=130, offsety=9, opacity=0.6)),
    "image layer, isometric": Sample(picture(offsetx=3, offsety=9), ISOMETRIC),
    "image layer at x and y": Sample(picture(x=13, y=21, offsety=4)),
    "image layer with no image": Sample(tiles() + tag("imagelayer")),
    "image layer with a key": Sample(picture("keyed.png", dict(trans="ff00ff"))),
    **{f"image layer repeating {axes}": Sample(
        picture(offsetx=37, offsety=71, **{f"repeat{axis}": 1 for axis in axes}))
       for axes in ("x", "y", "xy")},

    "collection with gaps": Sample(LOOSE + tiles([17, 22, 57], 0.15)),
    "collection as objects": Sample(LOOSE + spread(dict(gid=gid) for gid in (17, 22, 57))),
    "a collection has no key": Sample(collection(tag(
        "tile", tag("image", source="keyed.png", trans="ff00ff"), id=0)) + layer([[0], [17]])),
    "frames take their tile's size": Sample(collection(
        animated(0, (1, 10), (0, 10)).replace(">", '><image source="one.png"/>', 1),
        loose(1, "ragged.png")) + tiles([17], 0.1), share=WARPED),
    "partial tiles are dropped": Sample(sheet("ragged.png", columns=4, tilecount=8) +
                                        tiles(range(17, 20))),
    **{f"PNG {kind}": Sample(picture(f"{kind}.png")) for kind in PNGS},
    **{f"JPEG {kind}": Sample(sheet(f"{kind}.jpg") + tiles(range(17, 25)))
       for kind in ("baseline", "progressive", "grey", "cmyk")},
    "embedded tile": Sample(collection(tag("tile", embedded(SOFT.tile(3)), id=0)) +
                            tiles([17], 0.3), exports=False),
    "an animation's first frame": Sample(
        soft_sheet(animated(0, (3, 20), (1, 30)), animated(1, (5, 10)), animated(2, (0, 0), (4, 9)))
        + tiles(range(17, 21), 0.4) + spread([dict(gid=17)])),

    "objects from the top down": Sample(objects(*PILE)),
    "objects in file order": Sample(objects(*PILE, draworder="index")),
    "objects between pixels": Sample(objects(*(thing(gid=9, x=20 * i + i / 4, y=50 - i / 4)
                                               for i in range(8)))),
    "an invisible object": Sample(spread([dict(visible=0), {}], gid=9)),
    "objects scaled": Sample(spread(SIZES, gid=9), share=WARPED),
    "objects flipped": Sample(spread(MIRRORS + [each | SIZES[0] for each in MIRRORS])),
    "objects flipped at half a pixel": Sample(objects(*(
        thing(x=10.5 + 30 * i, y=50.5, **each) for i, each in enumerate(MIRRORS))), share=MIRRORED),
    "objects of negative size": Sample(spread([dict(width=-20, height=30), dict(height=-30),
                                               dict(width=40)], gid=9)),
    "objects turned": Sample(spread(TURNS, gid=9), share=WARPED),
    "objects flipped, scaled and turned": Sample(spread(MIRRORS, width=31, height=43, rotation=20),
                                                 share=WARPED),
    "objects scale the tile offset": Sample(OFFSET_SHEET + spread(
        SIZES + TURNS[:2] + [dict(gid=3 << 30 | 17)], gid=17), share=WARPED),
    "objects aligned": Sample(
        "".join(soft_sheet(firstgid=17 + 8 * i, objectalignment=name)
                for i, name in enumerate(ALIGNMENTS)) +
        spread(dict(gid=17 + 8 * i, rotation=90 * (i % 2)) for i in range(9))),
    "objects, isometric": Sample(tiles() + objects(*PILE), ISOMETRIC),
    "objects, isometric of odd size": Sample(objects(*PILE),
                                             ISOMETRIC | dict(tilewidth=31, tileheight=15)),
    "objects, isometric and turned": Sample(spread(SIZES + TURNS[:4], gid=9), ISOMETRIC,
                                            share=WARPED),
    "objects, isometric and aligned": Sample(soft_sheet(objectalignment="topright") +
                                             spread([{}, SIZES[0]], gid=17), ISOMETRIC),
    "objects, staggered": Sample(objects(*PILE), dict(orientation="staggered", staggeraxis="y",
                                                      staggerindex="odd")),
    "XML template": Sample(lamps("lamp.tx")),
    "JSON template": Sample(lamps("lamp.tj")),

    "text": Sample(text("Gift shop", color="#ffff00"), share=LETTERED),
    "text wrapped": Sample(text("Lifts to all of the floors", wrap=1, halign="center",
                                valign="center"), share=LETTERED),
    "text styled": Sample(text("Exit", bold=1, underline=1, pixelsize=24, halign="right",
                               valign="bottom", color="#c0ffffff"), share=LETTERED),
    "text turned": Sample(text("Café", dict(x=90, rotation=40)), share=LETTERED),
    "text, isometric": Sample(text("Hall\nB"), ISOMETRIC, share=LETTERED),
}
