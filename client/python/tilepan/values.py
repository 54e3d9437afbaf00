"""What goes into a command, and what comes out."""

import enum
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

File = str | os.PathLike[str]
Record = Mapping[str, Any]
Place = str | Record  # a name; or col and row, x and y, lat and lon, or object
Result = dict[str, Any]


class _Unset:
    def __repr__(self) -> str:
        return "UNSET"


UNSET: Any = _Unset()


class Event(NamedTuple):
    name: str
    params: Result


class Code(enum.IntEnum):
    NOT_JSON = -32700
    NOT_A_REQUEST = -32600
    NO_SUCH_COMMAND = -32601
    PARAMS = -32602
    INTERNAL = -32603
    UNREADABLE = 1
    INVALID = 2
    NO_SUCH = 3
    LIMIT = 4
    NOT_NOW = 5


class Error(Exception):
    """The daemon has refused a command, and changed nothing. `code` is one of Code."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
