"""wayfinder.conf."""

import dataclasses
import re
from pathlib import Path

import tilepan

from .files import Folder, Mistake, key_of, read_text, tidy
from .words import language_of

NAME = "wayfinder.conf"
SPELLINGS = dict(color="colour", language="languages", panel_color="panel_colour")
NUMBER = r"\s*(-?\d+(?:\.\d+)?)\s*"


@dataclasses.dataclass
class Settings:
    title: str = "Directory"
    map: Path | None = None
    here: tilepan.Place | None = None
    here_line: int = 0
    languages: list[str] = dataclasses.field(default_factory=list)
    colour: str = "#14507a"
    panel_colour: str = "#ffffff"
    background: str | None = None
    idle: float = 60
    labels: bool = True
    translations: dict[str, dict[str, str]] = dataclasses.field(default_factory=dict)


def read_place(text: str) -> tilepan.Place:
    """As tilepanctl does."""
    found = re.fullmatch(rf"(geo:)?{NUMBER},{NUMBER}(px)?\s*(?:@(.+))?", text, re.IGNORECASE)
    if not found:
        return text
    geo, first, second, pixels, floor = found.groups()
    names = ("lat", "lon") if geo else ("x", "y") if pixels else ("col", "row")
    place: tilepan.Result = dict(zip(names, map(float, (first, second))))
    return place | (dict(floor=floor.strip()) if floor else {})


def read_colour(text: str) -> str:
    digits = text.removeprefix("#")
    if not re.fullmatch(r"([0-9a-fA-F]{3}){1,2}", digits):
        raise ValueError(f'a colour is written as #14507a, not "{text}"')
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def read_language(text: str) -> str:
    if not (code := language_of(text)):
        raise ValueError(f'a language is a code such as en or pt-br, not "{text}"')
    return code


def read_value(name: str, text: str, folder: Folder) -> object:
    if name in ("colour", "panel_colour", "background"):
        return read_colour(text)
    if name == "languages":
        return list(dict.fromkeys(map(read_language, re.findall(r"[^\s,;]+", text))))
    if name == "idle":
        if not re.fullmatch(NUMBER, text) or not 0 <= float(text) <= 86400:
            raise ValueError(f'idle is a number of seconds up to 86400, not "{text}"')
        return float(text)
    if name == "labels":
        if text.lower() not in ("yes", "no", "true", "false", "on", "off"):
            raise ValueError(f'labels is yes or no, not "{text}"')
        return text.lower() in ("yes", "true", "on")
    if name == "map":
        return folder.named(text)
    if name not in ("title", "here"):
        raise ValueError(f'there is no setting "{name}"')
    return read_place(text) if name == "here" else text


def without_comment(value: str) -> str:
    quoted = re.fullmatch(r"""["'“„‘](.*?)["'”“’](\s+[#;].*)?""", value)
    return quoted[1] if quoted else re.sub(r"\s[#;]\s.*", "", value)


def read_settings(folder: Folder) -> tuple[Settings, list[Mistake]]:
    """Those of the lines that are right, and the mistakes of the others."""
    settings, path, mistakes = Settings(), folder.named(NAME), []
    section: dict[str, str] | None = None
    try:
        text = read_text(path, "Save it so.") if folder.find(NAME) else ""
    except Mistake as mistake:
        return settings, [mistake]
    for number, line in enumerate(map(tidy, text.splitlines()), 1):
        try:
            if not line or line[0] in "#;":
                continue
            if heading := re.fullmatch(r"\[(.*?)\]( ?[#;].*)?", line):
                section = {}  # which takes the lines of one whose language is wrong
                section = settings.translations.setdefault(read_language(heading[1].strip()), {})
                continue
            name, equals, value = map(str.strip, line.partition("="))
            if not equals:
                raise ValueError("expected NAME = VALUE")
            if section is not None:
                section[key_of(name)] = without_comment(value)
                continue
            name = re.sub(r"[ -]", "_", name.lower())
            name = SPELLINGS.get(name, name)
            if value:
                setattr(settings, name, read_value(name, without_comment(value), folder))
            settings.here_line = number if name == "here" else settings.here_line
        except ValueError as fault:
            mistakes.append(Mistake(path, number, str(fault)))
    return settings, mistakes
