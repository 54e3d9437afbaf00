"""The destinations: the spreadsheet's rows, joined to the plan, and sorted and searched."""

import collections
import dataclasses
import functools
import re
import unicodedata
from pathlib import Path

from . import spreadsheet
from .files import Folder, Mistake, key_of, log
from .plan import Plan, Room, loose_key
from .spreadsheet import Column, Row

YES = "yes y true 1 x ✓ ✔ closed ja j wahr oui vrai sí si sim verdadero".split()
NO = "no n false 0 - open nein nee falsch non faux não falso".split()
MAX_DESTINATIONS = 10000
MAX_HINTS = 20  # finding a near name takes time
# Those that Unicode does not take apart.
PLAIN_LETTERS = str.maketrans(dict(ø="o", ł="l", đ="d", ð="d", þ="th", æ="ae", œ="oe", ı="i"))


def is_letter(character: str) -> bool:
    """The vowel signs of India's scripts are marks."""
    return unicodedata.category(character)[0] in "LM"


def folded(text: str) -> str:
    """Without case, accents or punctuation."""
    apart = unicodedata.normalize("NFKD", text.casefold().translate(PLAIN_LETTERS))
    plain = "".join(each for each in apart if not unicodedata.combining(each) and each not in "'’")
    return " ".join("".join(each if is_letter(each) or each.isdigit() else " "
                            for each in plain).split())


def natural_order(text: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].rjust(12, "0"), folded(text))


@dataclasses.dataclass(eq=False)
class Destination:
    number: int  # of its row
    cells: dict[Column, str]
    rooms: list[Room]
    logo: Path | None
    icon: Path | None  # of its category
    is_closed: bool

    def text(self, field: str, language: str) -> str:
        """In that language; else in the plain column, or in the first that has it."""
        for column in Column(field, language), Column(field, ""), *self.cells:
            if column.field == field and column in self.cells:
                return self.cells[column]
        return ""

    def name(self, language: str) -> str:
        return self.text("name", language) or self.rooms[0].name

    @functools.cached_property
    def haystack(self) -> str:
        """A visitor may type in another language than the screen's."""
        return " " + folded(" ".join(text for column, text in self.cells.items()
                                     if column.field in ("name", "room", "category", "keywords")))


class Directory:
    def __init__(self) -> None:
        self.destinations: dict[int, Destination] = {}
        self.by_room: dict[int, list[Destination]] = {}
        self.closures: set[str] = set()
        self.languages: list[str] = []
        self.mistakes: list[Mistake] = []
        self.orders: dict[str, list[tuple[str, Destination]]] = {}
        self.groupings: dict[str, dict[str, list[Destination]]] = {}

    def add(self, row: Row, plan: Plan, folder: Folder) -> None:
        name, floor, logo, closed = (row.cells.get(Column(field, ""), "")
                                     for field in ("room", "floor", "logo", "closed"))
        if not name:
            raise ValueError("it has no room")
        if closed and key_of(closed) not in YES + NO:
            raise ValueError(f'closed must be yes, no or empty, not "{closed}"')
        rooms, is_closed = plan.find_rooms(name, floor), key_of(closed) in YES
        if not rooms and loose_key(name) in plan.passages:
            self.closures |= plan.passages[loose_key(name)] if is_closed else set()
            return
        if not rooms:
            raise ValueError(plan.no_such_room(name, floor) if len(self.mistakes) < MAX_HINTS
                             else "the plan has no such room")
        if len(alike := plan.names_like(name)) > 1:
            log(Mistake(folder.named(spreadsheet.NAME), row.number, f"{name} is taken as typed; if "
                        f"it could be {' or '.join(alike)}, format the column as text"))
        picture = folder.picture(logo) if logo else None
        if logo and not picture:
            raise ValueError(f'there is no picture "{logo}" in the folder, or in its pictures')
        destination = Destination(row.number, row.cells, rooms, picture, None, is_closed)
        category = destination.text("category", "")
        destination.icon = folder.picture(category) if category else None
        self.destinations[row.number] = destination
        for room in rooms:
            self.by_room.setdefault(room.id, []).append(destination)

    def facts(self) -> object:
        """Equal for two that show the same."""
        return (self.closures, self.languages, self.mistakes[:1] if not self.destinations else [],
                [(each.number, each.cells, each.rooms, each.logo, each.icon)
                 for each in self.destinations.values()])

    def in_order(self, language: str) -> list[tuple[str, Destination]]:
        """Each with its folded name."""
        if language not in self.orders:
            ordered = sorted(self.destinations.values(),
                             key=lambda each: natural_order(each.name(language)))
            self.orders[language] = [(folded(each.name(language)), each) for each in ordered]
        return self.orders[language]

    def categories(self, language: str) -> dict[str, list[Destination]]:
        """In the spreadsheet's order. A category's translation need only be in one of its rows."""
        if language not in self.groupings:
            groups: dict[str, list[Destination]] = {
                key_of(each.text("category", "")): [] for each in self.destinations.values()}
            for _, each in self.in_order(language):
                groups[key_of(each.text("category", ""))].append(each)
            named = self.groupings[language] = {}
            for group in (group for key, group in groups.items() if key):
                first = min(group, key=lambda each: (
                    Column("category", language) not in each.cells, each.number))
                named.setdefault(first.text("category", language), []).extend(group)
        return self.groupings[language]

    def category_of(self, destination: Destination, language: str) -> str:
        return next((name for name, group in self.categories(language).items()
                     if destination in group), "")

    def search(self, query: str, language: str) -> list[Destination]:
        """Names that start so come first, then words that do, and then what has it anywhere."""
        query = folded(query)
        found = [(name, each) for name, each in self.in_order(language)
                 if all(word in each.haystack for word in query.split())]
        found.sort(key=lambda entry: (not entry[0].startswith(query), f" {query}" not in
                                      f" {entry[0]}", f" {query}" not in entry[1].haystack))
        return [each for _, each in found]

    def other_letters(self, language: str, most: int) -> str:
        """The commonest letters of its names, if those are mostly not Latin."""
        letters = [each for name, _ in self.in_order(language) for each in name
                   if is_letter(each)]
        others = collections.Counter(each for each in letters if not each.isascii())
        if 2 * others.total() <= len(letters):
            return ""
        return "".join(sorted(letter for letter, _ in others.most_common(most)))


def read_directory(folder: Folder, plan: Plan) -> Directory:
    """It has the rows that are right, and the mistakes of the others."""
    directory, path = Directory(), folder.named(spreadsheet.NAME)
    try:
        sheet = spreadsheet.read_sheet(path)
        if len(sheet.rows) > MAX_DESTINATIONS:
            raise Mistake(path, 0, f"it has more than {MAX_DESTINATIONS:,} rows")
    except Mistake as mistake:
        directory.mistakes.append(mistake)
        return directory
    named = [column.language for column in sheet.columns if column.field == "name"]
    directory.languages = list(dict.fromkeys(language or "en" for language in named))
    directory.mistakes += sheet.mistakes
    for row in sheet.rows:
        try:
            directory.add(row, plan, folder)
        except ValueError as fault:
            directory.mistakes.append(Mistake(path, row.number, str(fault)))
    return directory
