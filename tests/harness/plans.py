"""Writes SVG plans and sites, draws them with rsvg-convert, and finds routes on them by itself."""

import collections
import heapq
import io
import itertools
import math
import random
import re
import subprocess
from xml.etree import ElementTree

from PIL import Image

from .programs import TIMEOUT

NAMESPACES = ('xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
              'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"')


def svg(body, box="0 0 200 100", attributes=""):
    view_box = f'viewBox="{box}"' if box else ""
    return f"<svg {NAMESPACES} {view_box} {attributes}>\n{body}\n</svg>\n"


def write_svg(folder, body, name="plan.svg", **options):
    (folder / name).write_text(svg(body, **options))
    return folder / name


def rect(name, x, y, width, height, more=""):
    return f'<rect id="{name}" x="{x}" y="{y}" width="{width}" height="{height}" {more}/>'


def line(name, *points, more=""):
    text = " ".join(f"{x},{y}" for x, y in points)
    return f'<polyline id="{name}" points="{text}" fill="none" {more}/>'


def layers(**shapes):
    return "\n".join(f'<g id="{name}">\n' + "\n".join(each) + "\n</g>"
                     for name, each in shapes.items())


def write_site(folder, head="", box="0 0 200 100", **floors):
    """Each floor is the body of an SVG."""
    for name, body in floors.items():
        write_svg(folder, body, f"{name}.svg", box=box)
    sections = "".join(f"[{name}]\nmap = {name}.svg\n" for name in floors)
    (folder / "building.site").write_text(f"{head}\n{sections}")
    return folder / "building.site"


def office_floor(number, dice, cols=22, rows=4):
    """Rooms along corridors, with a lift and two stairs. It returns the picture and the data."""
    shapes, texts = collections.defaultdict(list), []
    for row, col in itertools.product(range(rows), range(cols)):
        x, y = 30 + 28 * col, 50 + 80 * row
        if col + 1 < cols:
            shapes["Paths"].append(line("", (x, y), (x + 28 + dice.uniform(-0.5, 0.5), y)))
        if row + 1 < rows and (col in (0, cols - 1) or dice.random() < 0.1):
            shapes["Paths"].append(line(f"Link{number}-{row}-{col}", (x, y), (x + 14, y + 10),
                                        (x + 14, y + 70), (x, y + 80)))
        for side in (-1, 1):
            name, top = f"R{number}{row}{col:02}{'ab'[side > 0]}", y + side * 22 - 16
            shapes["Rooms"].append(rect(name, x - 12, top, 24, 32, 'fill="#dde" stroke="#556"'))
            texts.append(f'<text x="{x - 10}" y="{top + 18}" font-size="5">{name}</text>')
            if dice.random() < 0.9:
                shapes["Doors"].append(line(name, *[(x, y), (x, y + side * 8)][::side]))
    for name, col, row in ("Lift.1", 0, 0), ("Stair.1", 11, 1), ("Stair.2", 21, 3):
        x, y = 30 + 28 * col, 50 + 80 * row
        shapes["Portals"].append(line(name, (x, y), (x + 4, y + 3)))
    rooms = "\n".join(re.sub(r'id="\w+"', "", room) for room in shapes["Rooms"])
    return rooms + "\n".join(texts), layers(**shapes)


def write_offices(folder, floors=3):
    dice, sections = random.Random(1), []
    for number in range(floors):
        for name, body in zip(("floor", "data-floor"), office_floor(number, dice)):
            write_svg(folder, body, f"{name}{number}.svg", box="0 0 660 345")
        sections.append(f"[floor{number}]\nmap = floor{number}.svg\n"
                        f"data = data-floor{number}.svg\n")
    (folder / "offices.site").write_text("".join(sections))
    return folder / "offices.site"


def rsvg_picture(path, *options):
    """In RGBA."""
    done = subprocess.run(["rsvg-convert", *map(str, options), path], capture_output=True,
                          timeout=TIMEOUT, check=True)
    return Image.open(io.BytesIO(done.stdout)).convert("RGBA")


def look(client, zoom, x, y):
    """The screen, with that pixel of the zoomed picture at its top left."""
    client.batch([("set", dict(clamp=False, min_zoom=0.01, max_zoom=64)),
                  ("zoom", dict(factor=zoom)), ("scroll-to", dict(x=x / zoom, y=y / zoom))])
    return client.screenshot()


def read_lines(path):
    """{layer: [(name, points)]} for the straight lines of a file that has no transforms."""
    root = ElementTree.parse(path).getroot()
    left, top = map(float, root.get("viewBox").split()[:2])
    found = collections.defaultdict(list)
    for group in root.iterfind(".//{*}g[@id]"):
        for shape in group:
            if shape.get("x1"):
                numbers = [shape.get(name) for name in ("x1", "y1", "x2", "y2")]
            elif shape.tag.endswith("polyline"):
                numbers = re.findall(r"-?[\d.]+", shape.get("points"))
            else:
                continue
            points = [(float(x) - left, float(y) - top)
                      for x, y in zip(numbers[::2], numbers[1::2])]
            found[group.get("id")].append((re.sub(r"_\d+_$", "", shape.get("id", "")), points))
    return found


class Network:
    """The manual's rules for paths, doors and portals, by brute force. A node is (floor, point)."""

    def __init__(self, data_files):
        self.edges = collections.defaultdict(list)  # of (node, length, name)
        self.doors, self.portals = collections.defaultdict(list), collections.defaultdict(list)
        for floor, path in enumerate(data_files):
            self.add_floor(floor, read_lines(path))

    def join(self, floor, a, b, name):
        for one, other in (a, b), (b, a):
            self.edges[floor, one].append(((floor, other), math.dist(a, b), name))

    def add_floor(self, floor, lines):
        on_paths = {point for _, points in lines["Paths"] for point in points}
        for layer in "Paths", "Doors", "Portals":
            for name, points in lines[layer]:
                name = re.sub(r"\.floor\d+$", "", name)
                for a, b in zip(points, points[1:]):
                    self.join(floor, a, b, name)
                if layer != "Paths":
                    loose = max(points[0], points[-1],
                                key=lambda end: min(math.dist(end, each) for each in on_paths))
                    (self.doors if layer == "Doors" else self.portals)[name].append((floor, loose))
        points = sorted(point for each, point in self.edges if each == floor)
        for index, a in enumerate(points):
            for b in itertools.takewhile(lambda b: b[0] <= a[0] + 1, points[index + 1:]):
                if math.dist(a, b) <= 1:
                    self.join(floor, a, b, "")

    def cost(self, start, goal, closed=(), floor_change=100):
        """Between two rooms' doors, or None if there is no way."""
        rides = collections.defaultdict(list)
        for name, ends in self.portals.items():
            for a, b in itertools.permutations(ends, 2):
                rides[a] += [(b, floor_change, name)] * (a[0] != b[0])
        done, queue = set(), sorted((0, door) for door in self.doors[start])
        while queue:
            cost, node = heapq.heappop(queue)
            if node in self.doors[goal]:
                return cost
            if node not in done:
                done.add(node)
                for other, length, name in self.edges[node] + rides[node]:
                    if name not in closed and other not in done:
                        heapq.heappush(queue, (cost + length, other))
        return None


def route(client, start, goal, **options):
    return client.call("route", **{"from": start}, to=goal, **options)


def compare_routes(client, network, count, tolerance):
    """Between seeded pairs of rooms with doors: freely, without stairs, and with closures."""
    dice, objects = random.Random(7), client.call("objects")["objects"]
    rooms = sorted({each["name"] for each in objects if each["layer"] == "Rooms"}
                   & set(network.doors))
    lines = sorted({each["name"] for each in objects if each["layer"] == "Paths"} - {""})
    shared = sorted(name for name, ends in network.portals.items()
                    if len({floor for floor, _ in ends}) > 1)
    stairs, outcomes = {name for name in network.portals if name.startswith("Stair")}, []
    for number in range(count):
        start, goal = dice.sample(rooms, 2)
        avoid = ["stairs"] * (number % 2)
        closed = dice.sample(shared, 2) + dice.sample(lines, min(4, len(lines))) \
            if number % 4 >= 2 else []
        client.pipeline([("block", dict(name=name)) for name in closed])
        expected = network.cost(start, goal, {*closed, *(stairs if avoid else ())})
        if expected is None:
            assert client.refused("route", **{"from": start}, to=goal, avoid=avoid).code == 5
        else:
            found = route(client, start, goal, avoid=avoid)
            cost = found["length"] + 100 * (len(found["legs"]) - 1)
            assert abs(cost - expected) <= tolerance * expected + 0.001, (start, goal, closed)
            assert not avoid or {leg["via"]["kind"] for leg in found["legs"][:-1]} <= {"lift"}
        outcomes.append(expected is not None)
        client.pipeline([("block", dict(name=name, on=False)) for name in closed])
    assert sum(outcomes) > count / 2
