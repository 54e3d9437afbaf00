"""The folder's files, as people save and name them, and what is wrong with them."""

import os
import sys
import unicodedata
from pathlib import Path

MAX_MIB = 16
PICTURE_ENDINGS = ".png", ".jpg", ".jpeg", ".webp", ".svg"


class Mistake(Exception):
    """`line` is a row of a spreadsheet, and 0 for a file as a whole."""

    def __init__(self, path: Path, line: int, cause: str) -> None:
        where = f", row {line}" if path.suffix.lower() == ".csv" else f":{line}"
        super().__init__(f"{path}{where if line else ''}: {cause}")


def log(message: object) -> None:
    text = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(message))
    print(f"tilepan-wayfinder: {text}", file=sys.stderr, flush=True)


def tidy(text: str) -> str:
    """On one line, with single spaces, and without what cannot be seen."""
    return " ".join(unicodedata.normalize("NFC", text).translate(
        dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))).split())


def shortened(text: str, length: int) -> str:
    """At the end of a word, if one is near."""
    if len(text) <= length:
        return text
    start, _, rest = text[:length].rpartition(" ")
    return (start if len(rest) < length / 2 else text[:length - 1]) + "…"


def key_of(text: str) -> str:
    """Equal for two ways to type one name."""
    return tidy(text).casefold()


def read_text(path: Path, advice: str) -> str:
    try:
        if not path.is_file():
            raise Mistake(path, 0, "there is no such file")
        if path.stat().st_size > MAX_MIB << 20:
            raise Mistake(path, 0, f"it is larger than {MAX_MIB} MiB")
        data = path.read_bytes()
    except OSError as fault:
        raise Mistake(path, 0, str(fault.strerror)) from None
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    raise Mistake(path, 0, f"it is not text in UTF-8. {advice}")


class Folder:
    """It lists each directory once, so make another to see changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.listings: dict[Path, dict[str, list[str]]] = {}

    def listing(self, directory: Path) -> dict[str, list[str]]:
        if directory not in self.listings:
            found = self.listings[directory] = {}
            for name in sorted(os.listdir(directory)) if os.access(directory / ".", os.R_OK) \
                    and directory.is_dir() else []:
                if not name.startswith((".", "~")):
                    found.setdefault(key_of(name), []).append(name)
        return self.listings[directory]

    def find(self, reference: str) -> Path | None:
        """Within the folder, in any letter case, and with either slash."""
        path = self.path
        for part in reference.replace("\\", "/").split("/"):
            if part == ".":
                continue
            names = self.listing(path).get(key_of(part), [])
            if part not in names and len(names) != 1:
                return None
            path /= part if part in names else names[0]
        return path

    def named(self, name: str) -> Path:
        return self.find(name) or self.path / name

    def picture(self, name: str) -> Path | None:
        """In the folder or in its `pictures`, with or without its ending."""
        found = (self.find(within + name + ending) for within in ("", "pictures/")
                 for ending in ("", *PICTURE_ENDINGS))
        return next((path for path in found if path and path.is_file()), None)

    def only_map(self, pictures: set[Path | None]) -> Path:
        names = [name for same in self.listing(self.path).values() for name in same
                 if self.path / name not in pictures]
        for endings in ((".site",), (".tmx", ".tmj"), (".svg",), (".mbtiles", ".pmtiles", ".dzi")):
            found = [name for name in names if name.lower().endswith(endings)]
            if len(found) > 1:
                raise Mistake(self.path, 0, f"is the map {' or '.join(found)}? Put pictures in "
                              "the folder pictures, or name the map in wayfinder.conf")
            if found:
                return self.path / found[0]
        raise Mistake(self.path, 0, "it has no .site file, no SVG and no Tiled map")
