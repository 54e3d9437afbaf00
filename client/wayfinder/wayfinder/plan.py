"""The map's named objects, as a spreadsheet names them."""

import difflib
import re
from typing import NamedTuple

import tilepan

from .files import key_of

HERE_NAMES = "You are here", "Kiosk", "Start", "Entrance"


class Room(NamedTuple):
    id: int
    name: str
    floor: str | None


def loose_key(name: str) -> str:
    """A spreadsheet makes 7 of 007, and 2.1 of 2.10 or 2,1."""
    if re.fullmatch(r"\d{1,15}([.,]\d{1,15})?", name):
        return repr(float(name.replace(",", ".")))
    return key_of(name).replace("_", " ")


class Plan:
    def __init__(self, shown: tilepan.Result, objects: list[tilepan.Result]) -> None:
        self.floors: list[str] = shown["floors"]
        self.bounds: dict[str, float] = shown["bounds"]
        self.has_own_scale = not self.floors and shown["layers"][:1] and \
            shown["layers"][0]["kind"] != "svg"
        self.rooms: dict[str, list[Room]] = {}
        self.passages: dict[str, set[str]] = {}  # the names that `block` knows them by
        roles = {layer["name"]: self.role_of(layer, shown["layers"]) for layer in shown["layers"]}
        for each in objects:
            name, role = each["name"], roles.get(each["layer"]) or self.role_of(dict(
                name=each["layer"], group=None), [])
            if name and not role:
                self.rooms.setdefault(loose_key(name), []).append(
                    Room(each["id"], name, each["floor"]))
            elif name:
                stem, _, floor = name.rpartition(".")
                for known in [name] + [stem] * (role == "portals" and floor in self.floors):
                    self.passages.setdefault(loose_key(known), set()).add(known)

    def role_of(self, layer: tilepan.Result, layers: list[tilepan.Result]) -> str:
        found = re.match("paths|doors|portals", layer["name"].lower())
        group = next((each for each in layers if each["id"] == layer["group"]), None)
        return found[0] if found else self.role_of(group, layers) if group else ""

    def find_rooms(self, name: str, floor: str = "") -> list[Room]:
        """Raises ValueError if it is not clear which are meant."""
        if not floor and "@" in name and loose_key(name) not in self.rooms:
            name, _, floor = name.rpartition("@")
        if floor and self.floors and key_of(floor) not in map(key_of, self.floors):
            raise ValueError(f'no floor is named "{floor}"; there are {", ".join(self.floors)}')
        rooms = [room for room in self.rooms.get(loose_key(name), [])
                 if not floor or not room.floor or key_of(room.floor) == key_of(floor)]
        rooms = [room for room in rooms if room.name == name] or rooms
        if len(names := sorted({room.name for room in rooms})) > 1:
            raise ValueError(f'"{name}" could be the room {" or ".join(names)}')
        return rooms

    def names_like(self, name: str) -> list[str]:
        """Those that a spreadsheet would save as this number."""
        names = {room.name for room in self.rooms.get(loose_key(name), [])}
        return sorted(names) if name == min(names, key=len, default="") else []

    def no_such_room(self, name: str, floor: str) -> str:
        near = difflib.get_close_matches(loose_key(name), self.rooms, 1, 0.75)
        room = self.rooms[near[0]][0] if near else None
        hint = f'; is it "{room.name}"{f" on {room.floor}" * bool(room.floor)}?' if room else ""
        return f'the plan has no room "{name}"{f" on {floor}" * bool(floor)}{hint}'

    def usual_here(self) -> Room | None:
        return next((rooms[0] for name in HERE_NAMES
                     if (rooms := self.rooms.get(loose_key(name)))), None)
