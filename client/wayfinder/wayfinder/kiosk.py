"""Answers a visitor's touches."""

from pathlib import Path

import tilepan

from .content import POLL_SECONDS, Content, Watch, needs_load
from .directory import Destination
from .files import Mistake, log
from .layout import GAP, Box, Layout
from .markers import name_markers, route_markers
from .plan import Plan, Room
from .scene import Items, Request, Scene
from .screens import ALL, Screen
from .visit import Visit
from .words import Words

EVENTS = "tap", "text", "idle", "display", "map"
GLIDE = 450  # milliseconds
NEAREST_VIEW = 2.2  # times the zoom that shows a whole floor


def effort(way: tuple[Room, tilepan.Result]) -> tuple[float, ...]:
    route = way[1]
    return route["seconds"] or 0, len(route["legs"]), route["length"]


class Kiosk:
    def __init__(self, display: tilepan.Connection, folder: Path) -> None:
        self.display = display
        self.watch = Watch(folder)
        self.content = Content(display, folder)
        self.scene = Scene(display)
        self.names: Items = {}
        self.plan: Plan | None = None  # while the daemon shows it
        self.visit = Visit("en", None)
        self.size = 0, 0

    def run(self) -> None:
        self.display.call("subscribe", events=EVENTS)
        self.start()
        while True:
            if event := self.display.next_event(POLL_SECONDS):
                self.on_event(event)
            if changes := self.watch.changes():
                self.on_files_changed(changes)

    def start(self) -> None:
        """Also after the daemon has restarted, or shown another map."""
        display = self.display
        display.call("subscribe", events=[])
        try:
            self.content.load()
        except (Mistake, tilepan.Error) as fault:
            log(fault)
            if not self.plan:
                display.panel("notice", f"The wayfinder cannot start.\n{fault}"[:1000], z=1000,
                              anchor="center", width=display.status()["screen"]["width"] * 4 // 5)
            return
        finally:
            display.call("subscribe", events=EVENTS)
        settings, self.plan = self.content.settings, self.content.plan
        self.scene = Scene(display)
        display.set(declutter=True, clamp=True, background=settings.background, home=None,
                    idle_after=settings.idle * 1000)
        self.reset(0)

    def reset(self, duration: float) -> None:
        screen, here = self.display.status()["screen"], self.content.here
        floors = self.plan.floors if self.plan else []
        self.size = screen["width"], screen["height"]
        self.visit = Visit(self.content.languages[0],
                           here.get("floor") if here else floors[0] if floors else None)
        self.write_names()
        self.show(duration)

    def on_files_changed(self, changes: set[str]) -> None:
        if not self.plan or needs_load(changes):
            self.start()
        elif self.content.read_directory(self.plan, self.content.directory.closures):
            self.reset(GLIDE)

    def on_event(self, event: tilepan.Event) -> None:
        if event.name in ("reconnected", "map"):
            self.plan = None
            self.start()
        elif not self.plan:
            return
        elif event.name in ("idle", "display"):
            self.reset(GLIDE)
        elif event.name == "text" and self.visit.has_keyboard:
            self.visit.query = event.params["text"]
            # The keyboard may be ahead of this event, so it is not told its text.
            self.scene.shown["keyboard"].params["text"] = self.visit.query
            self.show()
        elif event.name == "tap":
            self.on_tap(event.params)

    def on_tap(self, tap: tilepan.Result) -> None:
        id = tap.get("row_id") or tap["item"] or ""
        kind, _, which = id.partition(":") if tap["item"] in self.scene.shown else ("", "", "")
        visit, directory = self.visit, self.content.directory
        if kind == "destination" and int(which) in directory.destinations:
            self.choose(directory.destinations[int(which)], None)
        elif kind in ("category", ALL):
            visit.category = int(which or -1)
            self.list_category()
            self.show()
        elif kind in ("search", "back", "card-back"):
            self.go_back(kind)
        elif kind == "language" and which in self.content.languages:
            visit.language = which
            self.list_category()
            self.write_names()
            self.show()
        elif kind in ("zoom-in", "zoom-out"):
            self.display.zoom(by=2 if kind == "zoom-in" else 0.5, duration=250)
        elif kind == "step-free" and visit.chosen:
            visit.is_step_free = not visit.is_step_free
            self.choose(visit.chosen, visit.tapped)
        elif kind in ("floor", "leg", "portal"):
            self.change_floor(kind, int(which.partition(":")[0]))
        else:
            self.on_room_tapped([int(which)] if kind == "room"
                                else [each["id"] for each in tap["objects"]])

    def go_back(self, button: str) -> None:
        visit = self.visit
        if button != "card-back":
            visit.query = "" if button == "search" else None
            visit.listing = visit.category = None
        visit.chosen = visit.room = visit.route = None
        self.show(GLIDE)

    def list_category(self) -> None:
        visit, directory = self.visit, self.content.directory
        words = Words(visit.language, self.content.settings.translations)
        everything = "All places", [each for _, each in directory.in_order(visit.language)]
        listings = [*directory.categories(visit.language).items(), everything]
        if visit.category is not None:
            name, destinations = listings[min(visit.category, len(listings) - 1)]
            visit.listing = words(name), destinations

    def on_room_tapped(self, ids: list[int]) -> None:
        by_room, visit = self.content.directory.by_room, self.visit
        id = next((id for id in ids if id in by_room), None)
        if id is None:
            return
        room = next(room for room in by_room[id][0].rooms if room.id == id)
        if len(by_room[id]) == 1:
            self.choose(by_room[id][0], room)
        else:
            visit.query, visit.category, visit.listing = None, None, (room.name, by_room[id])
            self.go_back("card-back")

    def choose(self, destination: Destination, tapped: Room | None) -> None:
        visit, rooms = self.visit, [tapped] if tapped else destination.rooms
        visit.chosen, visit.tapped, visit.leg = destination, tapped, 0
        routes = [] if destination.is_closed else self.find_routes(rooms)
        room, route = min(routes, key=effort) if routes else (rooms[0], None)
        visit.room, visit.route = room, route
        visit.floor = route["legs"][0]["floor"] if route else room.floor
        self.show(GLIDE)

    def find_routes(self, rooms: list[Room]) -> list[tuple[Room, tilepan.Result]]:
        routes = []
        for room in rooms if self.content.start else []:
            try:
                routes.append((room, self.display.call(
                    "route", from_=self.content.start, to=dict(object=room.id), smooth=True,
                    clearance=2, avoid=["stairs", "escalator"] * self.visit.is_step_free)))
            except tilepan.Error as error:
                if error.code != tilepan.Code.NOT_NOW:
                    log(error)
        return routes

    def change_floor(self, kind: str, number: int) -> None:
        visit = self.visit
        on_route = [leg["floor"] for leg in visit.route["legs"]] if visit.route else []
        floors = self.plan.floors if kind == "floor" and self.plan else on_route
        if number >= len(floors):
            return
        visit.floor = floors[number]
        if visit.floor in on_route:
            visit.leg = on_route.index(visit.floor) if kind == "floor" else number
        self.show(GLIDE if visit.chosen else None)

    def write_names(self) -> None:
        self.names = name_markers(self.content.directory, Layout(*self.size, False),
                                  self.visit.language) if self.content.settings.labels else {}

    def show(self, glide: float | None = None) -> None:
        """With a glide, the camera goes to what the visit is about."""
        if not self.plan:
            return
        content, visit = self.content, self.visit
        layout = Layout(*self.size, visit.has_keyboard)
        screen = Screen(layout, content.settings, content.languages, self.plan, content.directory,
                        visit, bool(content.here))
        view = screen.view.shrunk(GAP, GAP)
        then = [Request("set", dict(inset=layout.inset(view)))]
        then += [Request("floor", dict(name=visit.floor))] if visit.floor else []
        then += [self.camera_move(self.plan, view, layout, glide)] if glide is not None else []
        markers = route_markers(visit, content.here, self.plan.floors, layout, screen.words)
        items = screen.items | markers | self.names
        items.pop(f"room:{visit.room and visit.room.id}", None)  # the goal's pin takes its place
        self.scene.show(items, then)

    def camera_move(self, plan: Plan, view: Box, layout: Layout, glide: float) -> Request:
        visit = self.visit
        leg = visit.route["legs"][visit.leg] if visit.route else None
        points = [(each["x"], each["y"]) for each in leg["points"]] \
            if leg and leg["floor"] == visit.floor else []
        if visit.room and visit.room.floor == visit.floor and not (leg and leg["via"]):
            found = self.display.locate(dict(object=visit.room.id))
            points.append((found["map_x"], found["map_y"]))
        if not points:
            return Request("fit", dict(duration=glide))
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points))
        whole = layout.scale * min(view.width / plan.bounds["width"],
                                   view.height / plan.bounds["height"])
        room = view.shrunk(min(70, view.width / 4), min(52, view.height / 4))  # for the signs
        zoom = min(max(NEAREST_VIEW * whole, 1 if plan.has_own_scale else 0),
                   layout.scale * room.width / max(right - left, 1e-9),
                   layout.scale * room.height / max(bottom - top, 1e-9))
        return Request("center", dict(at=dict(x=(left + right) / 2, y=(top + bottom) / 2),
                                      zoom=min(zoom, 10000), duration=glide))
