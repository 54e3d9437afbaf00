"""Reads the folder, has the daemon load its map, and notices when either has changed."""

import time
from pathlib import Path

import tilepan

from . import settings as settings_file, spreadsheet
from .directory import Directory, read_directory
from .files import Folder, Mistake, log
from .plan import Plan
from .settings import Settings, read_settings

POLL_SECONDS = 0.5
MAX_LOGGED = 20


class Watch:
    """Tells of a change in the folder once that has been still for a moment."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.read = self.seen = self.look()
        self.looked_at = time.monotonic()

    def look(self) -> dict[str, tuple[int, ...]]:
        """A change among the pictures shows as one of their folder."""
        folder, facts = Folder(self.path), {}
        for key, names in folder.listing(self.path).items():
            try:
                status = (self.path / names[0]).stat()
                facts[key] = status.st_ino, status.st_size, status.st_ctime_ns
            except OSError:
                continue
        return dict(facts)

    def changes(self) -> set[str]:
        if time.monotonic() < self.looked_at + POLL_SECONDS:
            return set()
        before, self.seen, self.looked_at = self.seen, self.look(), time.monotonic()
        if before != self.seen:
            return set()
        changed = {name for name, _ in self.read.items() ^ self.seen.items()}
        self.read = self.seen
        return changed


def needs_load(changes: set[str]) -> bool:
    return any(name == settings_file.NAME or name.endswith((".site", ".svg", ".tmx", ".tmj"))
               for name in changes - {spreadsheet.NAME})


class Content:
    """Whatever has a mistake stays as it last was."""

    def __init__(self, display: tilepan.Connection, path: Path) -> None:
        self.display, self.path = display, path
        self.settings = Settings()
        self.plan: Plan | None = None
        self.directory = Directory()
        self.here: tilepan.Result | None = None  # x, y, and on a site floor
        self.start: tilepan.Place | None = None  # the same, as routes take it

    @property
    def languages(self) -> list[str]:
        return self.settings.languages or self.directory.languages or ["en"]

    def load(self) -> None:
        """Raises Mistake or tilepan.Error if the map cannot be shown."""
        folder = Folder(self.path)
        fresh, mistakes = read_settings(folder)
        for mistake in mistakes:
            log(mistake)
        if not mistakes or not self.plan:
            self.settings = fresh
        path = self.settings.map or folder.only_map(spreadsheet.pictures(folder))
        shown = self.display.load(path)
        for warning in shown["warnings"][:MAX_LOGGED]:
            log(f"{shown['path']}: {warning}")
        plan = Plan(shown, self.display.objects()["objects"])
        if not self.plan or plan.rooms != self.plan.rooms:
            self.directory = Directory()  # its rooms are of another plan
        self.plan = plan
        self.find_here(folder, plan)
        self.read_directory(plan, set())

    def find_here(self, folder: Folder, plan: Plan) -> None:
        place, usual = self.settings.here, plan.usual_here()
        self.here = self.start = None
        try:
            if isinstance(place, str) and len(rooms := plan.find_rooms(place)) == 1:
                place = dict(object=rooms[0].id)
            elif not place and usual:
                place = dict(object=usual.id)
            if not place:
                raise ValueError("there are no routes until it says where the kiosk stands, as in "
                                 "here = Lobby")
            found = self.display.locate(place)
        except (ValueError, tilepan.Error) as fault:
            log(Mistake(folder.named(settings_file.NAME), self.settings.here_line, str(fault)))
            return
        self.here = dict(x=found["map_x"], y=found["map_y"])
        self.here |= dict(floor=found["floor"]) if found["floor"] else {}
        self.start = place if isinstance(place, dict) and "object" in place else self.here

    def read_directory(self, plan: Plan, closed: set[str]) -> bool:
        """Returns whether the list has changed. With no good list yet, its good rows will do."""
        fresh = read_directory(Folder(self.path), plan)
        for mistake in fresh.mistakes[:MAX_LOGGED]:
            log(mistake)
        old = self.directory
        is_kept = bool(fresh.mistakes and old.destinations) and (
            not old.mistakes or len(fresh.destinations) < len(old.destinations))
        if is_kept:
            log("the last good list stays")
        elif fresh.facts() == old.facts():
            is_kept, old.mistakes = True, fresh.mistakes
        else:
            self.directory = fresh
            log(f"showing {len(fresh.destinations)} destinations")
        for name in closed ^ self.directory.closures:
            try:
                self.display.block(name, name not in closed)
            except tilepan.Error as error:
                log(error)
        return not is_kept
