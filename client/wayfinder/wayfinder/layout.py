"""Where things go on a screen of any size, and their colours.

Lengths are in points. A screen's shorter side has from 480 to 620 of them, so a larger one shows
a little more, and everything larger.
"""

from __future__ import annotations

from typing import NamedTuple

from .settings import Settings

GAP = 12
BUTTON = 44


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def shrunk(self, sides: float, ends: float) -> Box:
        return Box(self.x + sides, self.y + ends, self.width - 2 * sides, self.height - 2 * ends)

    def cut_top(self, height: float) -> tuple[Box, Box]:
        """That part, and the rest."""
        return self._replace(height=height), Box(self.x, self.y + height, self.width,
                                                 self.height - height)

    def cut_left(self, width: float) -> tuple[Box, Box]:
        return self._replace(width=width), Box(self.x + width, self.y, self.width - width,
                                               self.height)

    def cut_bottom(self, height: float) -> tuple[Box, Box]:
        rest, part = self.cut_top(self.height - height)
        return part, rest

    def cut_right(self, width: float) -> tuple[Box, Box]:
        rest, part = self.cut_left(self.width - width)
        return part, rest


class Layout:
    """A header, a sheet with the directory or a card, and the map in what is left."""

    def __init__(self, width: int, height: int, has_keyboard: bool) -> None:
        side = min(width, height)
        self.scale = max(side / 620, min(side / 480, 1))
        self.screen = Box(0, 0, width / self.scale, height / self.scale)
        self.is_portrait = height > width
        self.header, rest = self.screen.cut_top(56 if side / self.scale < 560 else 68)
        keys_height = min(290, self.screen.height / 2)
        if self.is_portrait:
            self.sheet, self.map = rest.cut_bottom(
                max(0.38 * self.screen.height, 330) if not has_keyboard
                else keys_height + 0.3 * self.screen.height)
            self.keyboard, self.content = self.sheet.cut_bottom(keys_height * has_keyboard)
            self.keyboard = self.keyboard.shrunk(GAP / 2, GAP / 2)
        else:
            self.sheet, self.map = rest.cut_left(min(max(0.32 * rest.width, 280), 400))
            self.content = self.sheet
            keys = self.map.shrunk(GAP, GAP).cut_bottom(keys_height)[0]
            self.keyboard = keys.shrunk(max(keys.width - 660, 0) / 2, 0)

    def pixels(self, points: float) -> int:
        return round(points * self.scale)

    def place(self, box: Box) -> dict[str, int]:
        """Neighbours share their edges exactly."""
        x, y = self.pixels(box.x), self.pixels(box.y)
        return dict(x=x, y=y, width=max(self.pixels(box.right) - x, 1),
                    height=max(self.pixels(box.bottom) - y, 1))

    def inset(self, view: Box) -> list[int]:
        return [max(self.pixels(points), 0) for points in (
            view.y, self.screen.right - view.right, self.screen.bottom - view.bottom, view.x)]


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mixed(first: str, second: str, share: float) -> str:
    return "#" + bytes(round(a + (b - a) * share)
                       for a, b in zip(channels(first), channels(second))).hex()


def ink_on(colour: str) -> str:
    red, green, blue = channels(colour)
    return "#1c2430" if 0.299 * red + 0.587 * green + 0.114 * blue > 150 else "#ffffff"


class Colours:
    def __init__(self, settings: Settings) -> None:
        self.accent, self.paper = settings.colour, settings.panel_colour
        self.on_accent, self.ink = ink_on(self.accent), ink_on(self.paper)
        self.faint = mixed(self.ink, self.paper, 0.35)
        self.tint = mixed(self.paper, self.ink, 0.07)
        self.edge = mixed(self.paper, self.ink, 0.17)
        self.warning = "#b3261e" if self.ink != "#ffffff" else "#ffb4ab"
