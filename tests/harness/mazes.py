"""Maps with walls, and the steps between their cells by their drawn shapes."""

import collections
import heapq
import itertools
import math
import random

from . import oracle
from .tmx import Layer, Map, Tileset

FREE, WALL = 1, 2


def at(cell):
    return dict(col=cell[0], row=cell[1])


def cells_of(result):
    return [(cell["col"], cell["row"]) for cell in result["cells"]]


def route(client, start, goal, **options):
    start, goal = (place if isinstance(place, str) else at(place) for place in (start, goal))
    return cells_of(client.call("route", **{"from": start}, to=goal, **options))


def walled(rows, **options):
    """A map from rows of text, in which # is blocked."""
    gids = [[WALL if mark == "#" else FREE for mark in row] for row in rows]
    return Map([Layer(gids)], [Tileset(properties={WALL - 1: dict(blocked=True)})], **options)


def maze(grid, cols, rows, seed, share=0.3):
    dice = random.Random(seed)
    return walled(["".join("#" if dice.random() < share else "." for _ in range(cols))
                   for _ in range(rows)], tile_width=32, tile_height=16, **oracle.GRIDS[grid])


def free_cells(map):
    return [(col, row) for col, row in oracle.cells(map) if map.layers[0].gids[row][col] == FREE]


def corners(map, cell):
    (x, y), (w, h) = (int(value) for value in oracle.box(map, *cell)), oracle.box_size(map)
    if map.layout == "orthogonal":
        return {(x, y), (x + w, y), (x, y + h), (x + w, y + h)}
    tip, side = oracle.tip_and_side(map)
    if map.stagger_axis == "x":
        return {(x, y + h // 2), (x + w, y + h // 2),
                *itertools.product((x + tip, x + tip + side), (y, y + h))}
    return {(x + w // 2, y), (x + w // 2, y + h),
            *itertools.product((x, x + w), (y + tip, y + tip + side))}


def steps(map, diagonal):
    """[a][b] is the cost of a step. Two shared corners are an edge; one needs four free cells."""
    shapes = {cell: corners(map, cell) for cell in free_cells(map)}
    meeting, costs = collections.defaultdict(list), {cell: {} for cell in shapes}
    for cell, shape in shapes.items():
        for corner in shape:
            meeting[corner].append(cell)
    for cells in meeting.values():
        for a, b in itertools.permutations(cells, 2):
            if len(shapes[a] & shapes[b]) == 2:
                costs[a][b] = 1
            elif diagonal and len(cells) == 4:
                costs[a][b] = math.sqrt(2)
    return costs


def distances(costs, start):
    found, queue = {}, [(0, start)]
    while queue:
        distance, cell = heapq.heappop(queue)
        if cell not in found:
            found[cell] = distance
            for other, cost in costs[cell].items():
                heapq.heappush(queue, (distance + cost, other))
    return found
