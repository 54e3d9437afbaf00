"""Reads destinations.csv, however it was saved, into rows of named cells."""

import contextlib
import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from .files import Folder, Mistake, key_of, log, read_text, shortened, tidy
from .words import NAMES, language_of

NAME = "destinations.csv"
ADVICE = ('In Excel, choose Save As and "CSV UTF-8". In LibreOffice, choose Save As, "Text CSV" '
          'and the character set "Unicode (UTF-8)".')
TRANSLATABLE = "name", "category", "hours", "description", "keywords", "link"
FIELDS = "room", "floor", "logo", "closed", *TRANSLATABLE
SYNONYMS = {**{f"room {word}": "room" for word in ("name", "number", "no", "nr", "id", "code")},
            "rooms": "room", "names": "name", "categories": "category", "picture": "logo",
            "image": "logo", "url": "link", "website": "link", "opening hours": "hours"}
HEADER_WITHIN = 50  # rows
MAX_CELL = 1000  # characters, which keeps it within the daemon's 4,096 bytes


class Column(NamedTuple):
    field: str
    language: str  # or empty


class Row(NamedTuple):
    number: int
    cells: dict[Column, str]  # those that are not empty


class Sheet(NamedTuple):
    columns: list[Column]
    rows: list[Row]
    mistakes: list[Mistake]


def column_of(heading: str) -> Column | None:
    """Such as "Name", "name_de", "Hours (French)", or a language alone for the name in it."""
    words = re.findall(r"[^\W_]+", key_of(heading))
    for cut in range(len(words), -1, -1):
        field = SYNONYMS.get(" ".join(words[:cut]), " ".join(words[:cut]))
        language = language_of("-".join(words[cut:]))
        if field in FIELDS and cut == len(words):
            return Column(field, "")
        # Columns of ids and of numbers are likelier than Indonesian and Norwegian.
        if words[cut:] in (["id"], ["no"], ["nr"]) and field != "name":
            continue
        if field in TRANSLATABLE and language:
            return Column(field, language)
        if not field and language and language.partition("-")[0] in NAMES:
            return Column("name", language)
    return None


def split(text: str, delimiter: str, is_strict: bool) -> tuple[list[list[str]], bool]:
    """The rows, as far as their quotes are in order, and whether that is all of them."""
    rows = []
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter,
                              skipinitialspace=True, strict=is_strict):
            rows.append(row)
    except csv.Error:
        return rows, False
    return rows, True


def find_header(path: Path, text: str) -> tuple[str, int]:
    """The delimiter and the row that give the most known columns, one of which is the room."""
    start, found = text[:1 << 16], []
    for delimiter in ",;\t":
        for index, row in enumerate(split(start, delimiter, False)[0][:HEADER_WITHIN]):
            columns = set(map(column_of, row)) - {None}
            if Column("room", "") in columns:
                found.append((-len(columns), -len(row), index, delimiter))
    if not found:
        raise Mistake(path, 0, 'no row has the heading "room"; start with a row such as '
                      "room,name,category")
    return min(found)[3], min(found)[2]


def read_table(path: Path, text: str, delimiter: str) -> list[list[str]]:
    rows, is_whole = split(text, delimiter, True)
    if not is_whole:
        rows, is_whole = split(re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', text), delimiter, True)
    if not is_whole:
        raise Mistake(path, len(rows) + 1, 'a cell that starts with " does not end with one')
    return rows


def read_header(path: Path, number: int, headings: list[str]) -> list[Column | None]:
    columns = list(map(column_of, headings))
    if columns.count(Column("room", "")) > 1:
        columns = [Column("name", "") if key_of(heading).endswith("name") and column
                   and column.field == "room" else column
                   for heading, column in zip(headings, columns)]
    for index, (heading, column) in enumerate(zip(headings, columns)):
        if column and column in columns[:index]:
            raise Mistake(path, number, f"two columns give the {column.field}: {tidy(heading)} "
                          f"and {tidy(headings[columns.index(column)])}")
        if not column and tidy(heading):
            log(Mistake(path, number, f'the column "{tidy(heading)}" is not used; those that '
                        f"are: {', '.join(FIELDS)}"))
    return columns


def cell_text(column: Column, cell: str) -> str:
    cell = "".join(each for each in cell if each >= " " or each.isspace())
    lines = cell.splitlines() if column.field in ("hours", "description") else [cell]
    text = "\n".join(filter(None, map(tidy, lines)))
    return shortened(text, MAX_CELL)


def read_sheet(path: Path) -> Sheet:
    text = read_text(path, ADVICE)
    delimiter, top = find_header(path, text)
    table = read_table(path, text, delimiter)
    columns = read_header(path, top + 1, table[top])
    sheet = Sheet([column for column in columns if column], [], [])
    for number, row in enumerate(table[top + 1:], top + 2):
        cells = {column: cell_text(column, cell) for column, cell in zip(columns, row) if column}
        if any(map(tidy, row[len(columns):])):
            sheet.mistakes.append(Mistake(path, number, "it has more cells than there are "
                                          f'headings; put a text with "{delimiter}" in quotes'))
        elif any(cells.values()) and list(map(key_of, row)) != list(map(key_of, table[top])):
            if any(tidy(cell) and not tidy(heading) for cell, heading in zip(row, table[top])):
                log(Mistake(path, number, "a cell has no heading, and is not used"))
            sheet.rows.append(Row(number, {column: text for column, text in cells.items() if text}))
    return sheet


def pictures(folder: Folder) -> set[Path | None]:
    """Those that it names, so that none is taken for the plan."""
    try:
        with contextlib.redirect_stderr(io.StringIO()):
            rows = read_sheet(folder.named(NAME)).rows
    except Mistake:
        return set()
    return set(map(folder.picture, {text for row in rows for column, text in row.cells.items()
                                    if column.field in ("logo", "category")}))
