"""What a visitor has chosen so far."""

import dataclasses

import tilepan

from .directory import Destination
from .plan import Room


@dataclasses.dataclass
class Visit:
    language: str
    floor: str | None
    is_step_free: bool = False

    # With neither of these, the sheet lists the categories.
    query: str | None = None
    listing: tuple[str, list[Destination]] | None = None  # under that heading
    category: int | None = None  # that it lists, which outlasts a change of language

    # A card covers the list, which so stays where it was scrolled to.
    chosen: Destination | None = None
    tapped: Room | None = None  # else the nearest of its rooms is meant
    room: Room | None = None
    route: tilepan.Result | None = None
    leg: int = 0

    @property
    def has_keyboard(self) -> bool:
        return self.query is not None and not self.chosen
