"""What lies on the map: the destinations' names, where the kiosk stands, and the route."""

import collections

import tilepan

from .controls import icon
from .directory import Directory
from .files import shortened
from .layout import Layout
from .scene import Items, Request
from .visit import Visit
from .words import Words

MAX_ICONS = 40  # on a floor, since only labels make room for each other
ROUTE_COLOUR = "#1a73e8"


def name_markers(directory: Directory, layout: Layout, language: str) -> Items:
    counts = collections.Counter(room.floor for each in directory.destinations.values()
                                 for room in each.rooms)
    items: Items = {}
    for each in directory.destinations.values():
        for room in each.rooms:
            image = each.icon if counts[room.floor] <= MAX_ICONS else None
            items.setdefault(f"room:{room.id}", Request("marker", dict(
                at=dict(object=room.id), label=shortened(each.name(language), 40), image=image,
                size=layout.pixels(20) * bool(image), label_size=max(layout.pixels(11), 4),
                halo="#ffffff", label_color="#80868b" if each.is_closed else "#1c2430")))
    return items


def signed(layout: Layout, at: tilepan.Place, label: str, size: float,
           **params: object) -> Request:
    return Request("marker", dict(at=at, label=label, size=layout.pixels(size), z=3, priority=2,
                                  label_size=max(layout.pixels(13), 4),
                                  label_color="#ffffff") | params)


def route_markers(visit: Visit, here: tilepan.Place | None, floors: list[str], layout: Layout,
                  words: Words) -> Items:
    items: Items = {}
    if here:
        items["here"] = signed(layout, here, words("You are here"), 30,
                               image=icon("here"), priority=3)
    if visit.chosen and visit.room:
        room = dict(object=visit.room.id)
        items["goal-area"] = Request("area", dict(points=[room], color="#e03e2d30",
                                                  width=layout.pixels(2), z=-2))
        items["goal"] = signed(layout, room, shortened(visit.chosen.name(visit.language), 40), 38,
                               image=icon("pin"), anchor="bottom", priority=4)
    legs = visit.route["legs"] if visit.route else []
    for number, leg in enumerate(legs):
        points = [dict(x=point["x"], y=point["y"]) | ({"floor": leg["floor"]} if floors else {})
                  for point in leg["points"]]
        if len(points) > 1:
            items[f"route:{number}"] = Request("line", dict(
                points=points, color=ROUTE_COLOUR, width=layout.pixels(5), outline="#ffffff",
                arrows=True, z=1))
        for other, point in (number - 1, points[0]), (number + 1, points[-1]):
            if 0 <= other < len(legs):
                kind = legs[min(number, other)]["via"]["kind"]
                rises = floors.index(legs[other]["floor"]) > floors.index(leg["floor"])
                label = f"{'↑' if rises else '↓'} {words(legs[other]['floor'])}"
                items[f"portal:{other}:{number}"] = signed(
                    layout, point, label if other > number else "", 30,
                    image=icon("lift" if kind == "lift" else "stairs"))
    return items
