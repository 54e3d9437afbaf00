"""Where cells lie and what a map looks like, by brute force from the manual's table of boxes.

Nothing here inverts a formula or walks a rectangle, as the daemon does.
"""

import dataclasses
import itertools
import math
from fractions import Fraction

import numpy
from PIL import Image

from .pictures import view_of

# The arguments of Map and random_map for every grid.
GRIDS = {
    "orthogonal": dict(layout="orthogonal"),
    "diamond": dict(layout="diamond"),
    "slide": dict(layout="slide"),
    **{f"{layout}-{axis}-{index}": dict(layout=layout, stagger_axis=axis, stagger_index=index)
       for layout in ("staggered", "hexagonal") for axis in "xy" for index in ("odd", "even")},
}


def box_size(map):
    if map.layout == "hexagonal" and map.tiled_version >= (1, 10, 1):
        sides = dict(x=map.tile_width, y=map.tile_height)
        return tuple((length - side) // 2 * 2 + side for axis, length in sides.items()
                     for side in [map.hex_side * (axis == map.stagger_axis)])
    if map.layout in ("staggered", "hexagonal"):
        return map.tile_width // 2 * 2, map.tile_height // 2 * 2
    return map.tile_width, map.tile_height


def is_shifted(map, index):
    return index % 2 == (map.stagger_index == "odd")


def tip_and_side(map):
    """Along the staggered axis, a hexagon is a tip, a side and a tip. A diamond has no side."""
    side = map.hex_side if map.layout == "hexagonal" else 0
    return (box_size(map)[map.stagger_axis == "y"] - side) // 2, side


def box(map, col, row):
    """The top left of a cell's box, in exact map pixels."""
    w, h = (Fraction(side) for side in box_size(map))
    if map.layout == "orthogonal":
        return col * w, row * h
    if map.layout == "diamond":
        return (col - row + map.rows - 1) * w / 2, (col + row) * h / 2
    if map.layout == "slide":
        return col * w + row * w / 2, row * h / 2
    step = sum(tip_and_side(map))
    if map.stagger_axis == "y":
        return col * w + is_shifted(map, row) * w / 2, row * step
    return col * step, row * h + is_shifted(map, col) * h / 2


def centre(map, col, row):
    (x, y), (w, h) = box(map, col, row), box_size(map)
    return x + Fraction(w, 2), y + Fraction(h, 2)


def cells(map):
    return itertools.product(range(map.cols), range(map.rows))


def bounds(map):
    xs, ys = zip(*(box(map, *cell) for cell in cells(map)))
    (w, h), x, y = box_size(map), math.floor(min(xs)), math.floor(min(ys))
    return dict(x=x, y=y, width=math.ceil(max(xs)) + w - x, height=math.ceil(max(ys)) + h - y)


def hexagon_holds(map, x, y, scale):
    """Whether points, given from the top left of a box, are on the inner side of all six edges."""
    (tip, side), (w, h) = tip_and_side(map), box_size(map)
    along, across, breadth = (y, x, w) if map.stagger_axis == "y" else (x, y, h)
    corners = [(0, breadth // 2), (tip, 0), (tip + side, 0), (2 * tip + side, breadth // 2),
               (tip + side, breadth), (tip, breadth)]
    return numpy.all([(a1 - a0) * (across - b0 * scale) > (b1 - b0) * (along - a0 * scale)
                      for (a0, b0), (a1, b1) in zip(corners, corners[1:] + corners[:1])
                      if (a0, b0) != (a1, b1)], axis=0)


def owners(map, left, top, width, height, near=(0, 0), reach=10, zoom=1):
    """[y][x] is the [col, row] whose shape holds that pixel's centre, among the cells `near`.

    The pixels are the map's at that zoom, a whole number or a Fraction.
    """
    # A centre on an edge belongs to the cell below it, or right of a vertical one: so each is
    # moved a hair down, and a far smaller hair right.
    scale, pixel, down, right = 2_000_000 * zoom.numerator, 2_000_000 * zoom.denominator, 1000, 1
    y, x = numpy.mgrid[top:top + height, left:left + width].astype(numpy.int64) * pixel + pixel // 2
    w, h = box_size(map)
    found, claims = numpy.zeros((height, width, 2), int), numpy.zeros((height, width), int)
    for cell in itertools.product(*(range(index - reach, index + reach + 1) for index in near)):
        centre_x, centre_y = (int(value * scale) for value in centre(map, *cell))
        across, up = abs(x + right - centre_x) * 2 * h, abs(y + down - centre_y) * 2 * w
        distance = numpy.maximum(across, up) if map.layout == "orthogonal" else across + up
        holds = distance < w * h * scale
        if map.layout == "hexagonal":
            box_x, box_y = (int(value * scale) for value in box(map, *cell))
            holds = hexagon_holds(map, x + right - box_x, y + down - box_y, scale)
        found[holds] = cell
        claims += holds
    assert (claims == 1).all(), "the shapes tried do not cover each pixel once"
    return found


def cells_back_to_front(map):
    def depth(cell):
        (col, row), (x, y) = cell, box(map, *cell)
        if map.layout != "orthogonal":
            return y, x
        return (-row if "up" in map.render_order else row,
                -col if "left" in map.render_order else col)

    return sorted(cells(map), key=depth)


@dataclasses.dataclass
class Painting:
    """A whole map in RGBA, with the map pixel of its top left."""

    picture: Image.Image
    x: int
    y: int

    def view(self, x, y, size, background="#000000"):
        return view_of(self.picture, x - self.x, y - self.y, size, background)


def paint(map):
    """Every tile of every layer, for maps without flips, opacity or a transparent colour."""
    tiles = [None] + [(tileset.tile(id), tileset.offset)
                      for tileset in map.tilesets for id in range(tileset.count)]
    border = max(max(image.size) + max(abs(dx), abs(dy)) for image, (dx, dy) in tiles[1:])
    area = bounds(map)
    left, top = area["x"] - border, area["y"] - border
    picture = Image.new("RGBA", (area["width"] + 2 * border, area["height"] + 2 * border))
    order = cells_back_to_front(map)
    for layer in map.layers:
        for col, row in order:
            if layer.visible and (gid := layer.gids[row][col]):
                (image, (dx, dy)), (x, y) = tiles[gid], box(map, col, row)
                bottom = math.floor(y) + box_size(map)[1]
                picture.alpha_composite(
                    image, (math.floor(x) + dx - left, bottom - image.height + dy - top))
    return Painting(picture, left, top)
