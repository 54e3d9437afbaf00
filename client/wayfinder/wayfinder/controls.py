"""The wayfinder's kinds of control, as the daemon's panels, lists and keyboards."""

from pathlib import Path
from typing import Any

from .layout import Box, Colours, Layout
from .scene import Items, Request

ICONS = Path(__file__).parent / "icons"
CLEAR = "#00000000"
RADIUS = 10


def icon(name: str, ink: str = "") -> Path:
    return ICONS / f"{name}{'-white' * (ink == '#ffffff')}.png"


def text_width(text: str, size: float) -> float:
    """Roughly, for sizing a button."""
    return size * sum(1.05 if each >= "\u2e80" else 0.66 for each in text)


class Controls:
    """Each lies over those that were added before it."""

    def __init__(self, layout: Layout, colours: Colours) -> None:
        self.layout, self.colours = layout, colours
        self.items: Items = {}

    def add(self, method: str, id: str, box: Box, **params: Any) -> None:
        for name in "size", "radius", "padding":
            if name in params:
                params[name] = max(self.layout.pixels(params[name]), 4 * (name == "size"))
        self.items[id] = Request(method, dict(self.layout.place(box), anchor="top-left",
                                              z=len(self.items)) | params)

    def plate(self, id: str, box: Box, colour: str, radius: float = 0) -> None:
        """It takes touches, and does not show that."""
        self.add("panel", id, box, text="", background=colour, pressed=colour, radius=radius,
                 padding=0)

    def floating_plate(self, id: str, box: Box) -> None:
        self.plate(f"{id}-edge", box.shrunk(-1, -1), self.colours.edge, RADIUS + 3)
        self.plate(id, box, self.colours.paper, RADIUS + 2)

    def text(self, id: str, box: Box, text: str, size: float, **params: Any) -> None:
        """In the middle of the box's height, or with `height=None` from its top."""
        params = dict(color=self.colours.ink, align="start", lines=max(int(
            box.height / (1.2 * size)), 1)) | params
        self.add("panel", id, box, text=text, size=size, background=CLEAR, padding=0, passive=True,
                 **params)

    def picture(self, id: str, box: Box, **source: Any) -> None:
        self.add("panel", id, box, text="", background=CLEAR, padding=0, passive=True, **source)

    def button(self, id: str, box: Box, text: str, is_on: bool = False, **params: Any) -> None:
        colours = self.colours
        usual = dict(size=15, radius=RADIUS, padding=4, lines=1, bold=is_on,
                     color=colours.on_accent if is_on else colours.ink,
                     background=colours.accent if is_on else colours.tint)
        self.add("panel", id, box, text=text, **usual | params)

    def icon_button(self, id: str, box: Box, name: str, text: str, is_on: bool = False,
                    **params: Any) -> None:
        ink = self.colours.on_accent if is_on else self.colours.ink
        self.button(id, box, text, is_on, image=icon(name, ink), image_side="left", align="start",
                    padding=(box.height - 22) / 2, **params)
