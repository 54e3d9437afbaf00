"""The cells that shapes block, against brute-force geometry on every grid."""

import cmath
import itertools
import json
import math
import random

import numpy
import pytest
from PIL import Image, ImageDraw

from harness import Layer, Map, Tileset, oracle
from harness.pictures import export
from harness.samples import Sample, layer, objects, prop, properties, sheet, tag, thing

# Objects on the slide layout are moved to their cells, so they have no outline to compare with.
TILED_GRIDS = [name for name in oracle.GRIDS if name != "slide"]
SOLID = properties(prop("solid", type="bool", value="true"))
COLS, ROWS = 14, 16


@pytest.fixture
def client(start):
    return start(size="720x420@1000").client


def blocked_cells(client, cols=COLS, rows=ROWS):
    cells = list(itertools.product(range(cols), range(rows)))
    picks = client.batch(("pick", dict(at=dict(col=col, row=row))) for col, row in cells)
    return {cell for cell, pick in zip(cells, picks) if pick["blocked"]}


def points(vertices):
    return " ".join(f"{vertex.real},{vertex.imag}" for vertex in vertices)


class Field:
    """An empty map on one of the grids. Points are complex numbers."""

    def __init__(self, grid, folder):
        self.map = Map([Layer([[0] * COLS] * ROWS)], [Tileset()], tile_width=32, tile_height=20,
                       **oracle.GRIDS[grid])
        self.path = self.map.write(folder)
        self.text = self.path.read_text()
        self.centres = {cell: complex(*oracle.centre(self.map, *cell))
                        for cell in oracle.cells(self.map)}
        self.is_diamond = grid == "diamond"

    def load(self, client, tilesets="", layers=""):
        self.path.write_text(self.text.replace("<layer", tilesets + "<layer").replace(
            "</map>", layers + "</map>"))
        assert client.call("load", path=self.path)["warnings"] == []
        return blocked_cells(client)

    def project(self, own):
        if self.is_diamond:
            return complex((own.real - own.imag) * 32 / 40, (own.real + own.imag) / 2)
        return own

    def unproject(self, point):
        if self.is_diamond:
            return complex(point.imag + point.real * 20 / 32, point.imag - point.real * 20 / 32)
        return point

    def position(self, point):
        """The x and y of an object whose anchor is at this map pixel."""
        own = self.unproject(point - self.is_diamond * ROWS * 16)
        return dict(x=own.real, y=own.imag)

    def owners(self, samples):
        """The cell that holds each of these points, or None outside the map."""
        samples, (w, h) = numpy.array(samples), oracle.box_size(self.map)
        found = [None] * len(samples)
        for cell, centre in self.centres.items():
            off = samples - centre
            across, down = abs(off.real) / w * 2, abs(off.imag) / h * 2
            if self.map.layout == "hexagonal":
                holds = oracle.hexagon_holds(self.map, off.real + w / 2, off.imag + h / 2, 1)
            else:
                holds = (numpy.maximum(across, down) if self.map.layout == "orthogonal"
                         else across + down) < 1
            for index in numpy.flatnonzero(holds):
                found[index] = cell
        return found

    def crossed(self, vertices):
        """The cells that a line surely crosses, and those that it may."""
        samples = numpy.concatenate([numpy.linspace(a, b, int(abs(b - a) * 50) + 2)
                                     for a, b in zip(vertices, vertices[1:])])
        runs = [(cell, len(list(run))) for cell, run in itertools.groupby(self.owners(samples))]
        return ({cell for cell, length in runs if cell and length > 25},
                {cell for cell, _ in runs if cell})


# Each is 150x110, with a function that is negative inside it.
THICK = {
    "rectangle": ("", lambda x, y: max(abs(x - 75) - 75, abs(y - 55) - 55)),
    "ellipse": (tag("ellipse"), lambda x, y: 55 * math.hypot(x / 75 - 1, y / 55 - 1) - 55),
    "capsule": (tag("capsule"), lambda x, y: math.hypot(x - min(max(x, 55), 95), y - 55) - 55),
    "polygon": (tag("polygon", points="0,0 150,0 150,55 60,55 60,110 0,110"),
                lambda x, y: max(-x, -y, x - 150, y - 110, min(x - 60, y - 55))),
}


@pytest.mark.parametrize("grid", TILED_GRIDS)
def test_a_thick_shape_blocks_just_the_cells_whose_centres_it_covers(client, tmp_path, grid):
    field, dice, total = Field(grid, tmp_path), random.Random(grid), 0
    for (child, distance), degrees in itertools.product(THICK.values(), [0, 90, None, None]):
        degrees = dice.uniform(0, 360) if degrees is None else degrees
        anchor = field.centres[7, 8] + complex(dice.uniform(-60, 60), dice.uniform(-60, 60))
        shape = thing(child, width=150, height=110, rotation=degrees,
                      **field.position(anchor - complex(9 - 2, -4 + 30)))
        blocked = field.load(client, layers=tag(
            "group", tag("group", objects(shape, offsetx=9, offsety=-4), offsetx=-2, offsety=30),
            name=" COLLISIONS 2", visible=0))
        total += len(blocked)
        for cell, centre in field.centres.items():
            own = field.unproject((centre - anchor) / cmath.rect(1, math.radians(degrees)))
            if abs(away := distance(own.real, own.imag)) > 0.01:
                assert (cell in blocked) == (away < 0), (child, degrees, cell)
    assert total > 150


def holds(outline, point):
    return sum((a.imag > point.imag) != (b.imag > point.imag) and
               ((point - a) / (b - a)).imag * (b - a).imag > 0
               for a, b in zip(outline, outline[1:] + outline[:1])) % 2 == 1


@pytest.mark.parametrize("grid", TILED_GRIDS)
def test_a_small_shape_or_a_sharp_tip_is_not_a_thin_wall(client, tmp_path, grid):
    field, dice = Field(grid, tmp_path), random.Random(grid)
    triangle, wedge = [0, 48, 48j], [-150, 150, 150 + 60j]
    arrow = [-170, 150 - 60j, 90, 150 + 60j]
    for shape in [triangle, wedge, arrow, arrow[::-1]] * 8:
        anchor = field.centres[7, 8] + complex(dice.uniform(-30, 30), dice.uniform(-30, 30))
        turn = cmath.rect(1, dice.uniform(0, 2 * math.pi))
        outline = [vertex * turn for vertex in shape]
        blocked = field.load(client, layers=objects(thing(tag("polygon", points=points(
            map(field.unproject, outline))), **field.position(anchor)), name="collision"))
        assert blocked == {cell for cell, centre in field.centres.items()
                           if holds(outline, centre - anchor)}, shape


@pytest.mark.parametrize("grid", TILED_GRIDS)
def test_a_polyline_or_a_thin_shape_blocks_the_cells_that_it_crosses(client, tmp_path, grid):
    field, dice = Field(grid, tmp_path), random.Random(grid)
    for kind in ["polyline", "rectangle", "line", "ring", "speck"] * 2:
        anchor = field.centres[6, 7] + complex(dice.uniform(-30, 30), dice.uniform(-30, 30))
        degrees, width, height, child = dice.uniform(0, 360), 170, 3 * (kind != "line"), ""
        if kind == "speck":
            width = 3
        outline = [0, width, complex(width, height), complex(0, height), 0]
        if kind == "polyline":
            outline = [complex(dice.uniform(-250, 250), dice.uniform(-99, 99)) for _ in range(4)]
            child = tag("polyline", points=points(outline))
        if kind == "ring":
            outline = [cmath.rect(70, step / 5) for step in range(30)]
            outline += [vertex * 0.97 for vertex in reversed(outline)] + outline[:1]
            child = tag("polygon", points=points(outline[:-1]))
        blocked = field.load(client, layers=objects(thing(
            SOLID, child, width=width, height=height, rotation=degrees, **field.position(anchor))))
        surely, maybe = field.crossed([anchor + cmath.rect(1, math.radians(degrees)) *
                                       field.project(complex(vertex)) for vertex in outline])
        assert surely and surely <= blocked <= maybe, kind


@pytest.mark.parametrize("grid", TILED_GRIDS)
def test_no_route_passes_through_a_wall_of_any_thickness(client, tmp_path, grid):
    """Each wall runs right across the map. The last is a thin arm of a shape that is thick."""
    field, dice = Field(grid, tmp_path), random.Random(grid)
    for thickness, has_body in [*((each, False) for each in (0, 5, 11, 13, 17, 22, 30)),
                                (2, True)]:
        turn = cmath.rect(1, dice.uniform(0, math.pi))
        middle = field.centres[7, 8] + dice.uniform(-9, 9)
        outline = [-900, 900, 900 + thickness * 1j, -900 + thickness * 1j]
        outline[2:2] = [2900, 2900 + 2000j, 900 + 2000j] * has_body
        child = tag("polygon", points=points(field.unproject(vertex * turn) for vertex in outline))
        blocked = field.load(client, layers=objects(thing(child, **field.position(middle)),
                                                    name="collision"))
        side = {cell: ((centre - middle) / turn).imag for cell, centre in field.centres.items()}
        assert all(-40 < side[cell] < thickness + 40 for cell in blocked)
        first, last = (dict(zip(("col", "row"), pick(side, key=side.get))) for pick in (min, max))
        error = client.refused("route", **{"from": first}, to=last, diagonal=True)
        assert "no way" in error.message, thickness


def box(x, y, width, height, *children, **attributes):
    return thing(*children, x=x, y=y, width=width, height=height, **attributes)


def line(x, y, text):
    return thing(tag("polyline", points=text), x=x, y=y)


# On cells of 16x16.
SNAPPED = {
    "a cell": (box(16, 0, 16, 16), {(1, 0)}),
    "a wall drawn by hand": (box(15, 17, 35, 15.5), {(1, 1), (2, 1)}),
    "centres on the edges": (box(8, 8, 32, 16), {(0, 0), (1, 0)}),
    "thin, up to an edge": (box(16, 12, 32, 4), {(1, 0), (2, 0)}),
    "thin, from an edge": (box(32, 16, 2, 32), {(2, 1), (2, 2)}),
    "thin, astride an edge": (box(16, 15, 16, 2), {(1, 0), (1, 1)}),
    "between two rows of centres": (box(16, 10, 16, 12), {(1, 0), (1, 1)}),
    "a slope": (thing(tag("polygon", points="0,0 20,0 0,20"), x=16, y=16), {(1, 1)}),
    "a line along edges": (line(16, 16, "0,0 32,0 32,0 32,16"), {(1, 1), (2, 1), (3, 1)}),
    "a line through corners": (line(0, 48, "0,0 48,-48"), {(0, 2), (1, 1), (2, 0)}),
    "a line from far away": (line(-9e6, 40, "0,0 9000020,0"), {(0, 2), (1, 2)}),
    "a point": (thing(tag("point"), x=33, y=1), {(2, 0)}),
    "a border round the map": (box(-16, 0, 18, 144), set()),
    "a tile": (thing(gid=1, x=16, y=48, width=32, height=32), {(1, 1), (2, 1), (1, 2), (2, 2)}),
    "invisible": (box(0, 0, 16, 16, visible=0), {(0, 0)}),
    "a template": (thing(template="kit/lamp.tx", x=0, y=32), {(0, 0), (1, 0), (0, 1), (1, 1)}),
}


def test_shapes_that_are_snapped_to_the_grid_block_no_cell_beside_them(client, art_folder):
    for name, (shape, cells) in SNAPPED.items():
        client.call("load", path=Sample(objects(shape, name="Collisions")).write(
            art_folder / "sample.tmx"))
        assert blocked_cells(client, 12, 9) == cells, name


def test_a_line_along_the_edges_of_diamonds_blocks_one_side(client, tmp_path):
    walls = objects(line(40, 60, "0,0 100,0"), line(200, 100, "0,0 0,60"), name="collision")
    assert Field("diamond", tmp_path).load(client, layers=walls) == {
        *((col, 3) for col in range(2, 7)), *((10, row) for row in range(5, 8))}


def test_an_object_is_solid_by_its_own_property_or_its_templates_or_its_tiles(client, art_folder):
    (art_folder / "wall.tx").write_text(tag("template", box(0, 0, 16, 16, SOLID)))
    no = properties(prop("solid", value="false"))
    members = [box(0, 0, 16, 16, properties(prop("Collides", value="yes"))), box(16, 0, 16, 16),
               thing(template="wall.tx", x=32), thing(no, template="wall.tx", x=48),
               thing(gid=17, x=64, y=16), thing(no, gid=17, x=80, y=16), thing(gid=18, x=96, y=16)]
    client.call("load", path=Sample(sheet("solid.png", tag("tile", SOLID, id=0)) + objects(
        *members, name="no collision")).write(art_folder / "sample.tmx"))
    assert blocked_cells(client, 12, 1) == {(0, 0), (2, 0), (4, 0)}


def test_old_properties_of_a_tiles_shapes_are_the_tiles(client, art_folder):
    group = objects(properties(prop("solid", value="true"), prop("note", value="group")))
    tileset = sheet("solid.png", tag("tile", properties(prop("note", value="tile")), group, id=1))
    path = Sample(tileset + layer([[17, 18]])).write(art_folder / "sample.tmx")
    old = json.loads(export(path, art_folder / "old.json").read_text())
    old["tilesets"][2] |= dict(tileproperties={"1": dict(note="tile")}, tiles={
        "1": dict(objectgroup=dict(properties=dict(solid="true", note="group")))})
    (art_folder / "old.json").write_text(json.dumps(old))
    for each in path, art_folder / "old.json":
        client.call("load", path=each)
        assert blocked_cells(client, 12, 1) == {(1, 0)}
        [tile] = client.call("pick", at=dict(col=1, row=0))["tiles"]
        assert tile["properties"] == dict(solid="true", note="tile")


# Tiles' sizes and shapes. Their pictures are white just there, so a screenshot shows the walls.
SHAPED = [((32, 20), [4 + 2j, 28 + 2j, 28 + 18j, 4 + 18j]), ((32, 20), [0, 32, 32 + 5j, 5j]),
          ((32, 20), [0, 26, 20j]), ((70, 50), [3, 70 + 9j, 40 + 22j, 25 + 50j])]
WIDE_GID = 12


def shaped_tiles(folder, isometric=False, **attributes):
    tiles = []
    for id, (size, outline) in enumerate(SHAPED):
        image = Image.new("RGBA", size)
        ImageDraw.Draw(image).polygon([(at.real - 0.5, at.imag - 0.5) for at in outline], "white")
        image.save(folder / f"{id}.png")
        if isometric:  # from the top corner of a diamond of 40x20, at the picture's bottom left
            outline = [complex(at.imag + at.real / 2, at.imag - at.real / 2)
                       for at in (vertex - complex(20, size[1] - 20) for vertex in outline)]
        tiles.append(tag("tile", tag("image", source=f"{id}.png"), objects(
            thing(tag("polygon", points=points(outline))), thing(tag("point"), x=16, y=10)), id=id))
    grid = tag("grid", orientation="isometric" if isometric else "orthogonal", width=40, height=20)
    return tag("tileset", tag("tileoffset", x=-3, y=2), grid, *tiles, firstgid=9, name="shaped",
               tilewidth=70, tileheight=50, **attributes)


def assert_blocked_where_white(client, field):
    client.look_at(0, 0)
    white, blocked = numpy.asarray(client.screenshot())[..., 0] > 0, blocked_cells(client)
    clear = 0
    for cell, centre in field.centres.items():
        x, y = int(centre.real), int(centre.imag)
        near = white[y - 3:y + 3, x - 3:x + 3]
        if near.all() or not near.any():
            assert (cell in blocked) == near.all(), cell
            clear += near.all()
    return clear


@pytest.mark.parametrize("grid", oracle.GRIDS)
def test_a_tile_blocks_its_own_cell_if_its_shape_is_drawn_over_the_centre(client, tmp_path, grid):
    field, answers = Field(grid, tmp_path), set()
    field.load(client, shaped_tiles(tmp_path, isometric="even" in grid),
               layer([[0] * COLS] * ROWS, name="plain") +
               layer([[0] * COLS] * ROWS, name="raised", offsetx=70.5, offsety=-45, visible=0))
    client.look_at(0, 0)
    for index, (flip, gid) in enumerate(itertools.product(range(16), range(9, 13))):
        col, row = 5 + index % 3, 6 + index % 5
        blocked = {}
        for name in "raised", "plain":
            client.call("set-tiles", layer=name, col=col, row=row, gids=[[flip << 28 | gid]])
            blocked[name] = blocked_cells(client)
            if name == "plain":
                white = numpy.asarray(client.screenshot())[..., 0] > 0
            client.call("set-tiles", layer=name, col=col, row=row, gids=[[0]])
        assert blocked["raised"] == blocked["plain"] <= {(col, row)}
        x, y = int(field.centres[col, row].real), int(field.centres[col, row].imag)
        near = white[y - 2:y + 2, x - 2:x + 2]
        if near.all() or not near.any():
            assert bool(blocked["plain"]) == near.all(), (flip, gid)
            answers.add(near.all())
    assert answers == {False, True} and blocked_cells(client) == set()


@pytest.mark.parametrize("grid", ["orthogonal", "diamond", "hexagonal-x-odd"])
def test_a_tile_objects_shapes_block_where_it_is_drawn_in_xml_and_json(client, tmp_path, grid):
    field, dice = Field(grid, tmp_path), random.Random(grid)
    members = [thing(gid=flip << 30 | WIDE_GID, width=dice.uniform(60, 110),
                     height=dice.uniform(40, 80), rotation=dice.uniform(0, 360),
                     **field.position(dice.choice(list(field.centres.values()))))
               for flip in [0, 1, 2, 3] * 2]
    blocked = field.load(client, shaped_tiles(tmp_path, grid == "diamond", objectalignment="top"),
                         objects(*members, offsetx=5))
    assert assert_blocked_where_white(client, field) > 5
    client.call("load", path=export(field.path, tmp_path / "map.tmj"))
    assert blocked_cells(client) == blocked


def test_a_tiles_shape_must_cover_a_centre_and_a_line_must_run_through_it(client, art_folder):
    shapes = [box(0, 0, 16, 16), box(0, 0, 16, 4), box(5, 5, 6, 6, tag("ellipse")),
              line(0, 0, "0,0 16,16"), line(0, 0, "0,0 16,0"), box(0, 0, 16, 3, rotation=40)]
    tiles = (tag("tile", objects(shape), id=id) for id, shape in enumerate(shapes))
    client.call("load", path=Sample(sheet("solid.png", *tiles) + layer(
        [range(17, 24)], visible=0)).write(art_folder / "sample.tmx"))
    assert blocked_cells(client, 12, 2) == {(0, 0), (2, 0), (3, 0), (5, 0)}


def test_an_edit_keeps_the_walls_of_objects_and_of_other_tiles(client, art_folder):
    tall = tag("tile", objects(box(0, -16, 16, 32)), id=0)
    client.call("load", path=Sample(
        sheet("solid.png", tall) + layer([[17] * 40] * 34, name="ground") +
        objects(box(496, 480, 32, 16), name="collision"), dict(width=40, height=34)).write(
            art_folder / "sample.tmx"))
    client.call("set-tiles", layer="ground", col=30, row=29, gids=[[1] * 4] * 4)
    free = set(itertools.product(range(40), range(34))) - blocked_cells(client, 40, 34)
    assert free == set(itertools.product(range(30, 34), range(29, 33))) - {(31, 30), (32, 30)}


def test_the_walls_of_a_vast_shape_count_against_the_limit(start, art_folder):
    client = start("--memory-limit", 8).client
    vast = dict(width=1 << 20, height=1 << 20, tilewidth=1, tileheight=1)
    path = art_folder / "sample.tmx"
    Sample(objects(box(0, 0, 1 << 20, 1 << 20, id=5), name="collision"), vast).write(path)
    error = client.refused("load", path=path)
    assert error.code == 4 and "object 5" in error.message
    Sample(objects(box(0, 0, 1 << 17, 2, rotation=45), name="collision"), vast).write(path)
    client.call("load", path=path)
    assert [client.call("pick", at=dict(col=col, row=50_000))["blocked"]
            for col in (49_990, 49_999, 50_010)] == [False, True, False]
