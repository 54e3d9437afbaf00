"""Writes client/python/tilepan/commands.py, from the command table as JSON on standard input."""

import json
import keyword
import sys
import textwrap

HEAD = '''\
"""A method for each command. `make python-commands` writes this file from protocol/commands.c."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from .values import UNSET, File, Place, Record, Result

%s


class Commands:
    """What a connection and a batch have in common. None is null, where a parameter takes that."""

    def call(self, method: str, /, **params: Any) -> Result:
        """Any command, by its name on the wire."""
        raise NotImplementedError

    def _call(self, method: str, given: dict[str, Any]) -> Result:
        return self.call(method, **{name: value for name, value in given.items()
                                    if name != "self" and value is not UNSET})'''
TYPES = dict(bool="bool", integer="int", number="float", text="str", name="str | int", path="File",
             color="str", place="Place", row="Sequence[int]", record="Record",
             sides="Sequence[int]")
ALIASES = {}
SPACE = "\0"  # at which no line is broken


def wrapped(text, indent, more):
    return textwrap.fill(text, 100, initial_indent=" " * indent, break_on_hyphens=False,
                         subsequent_indent=" " * (indent + more)).replace(SPACE, " ")


def python_name(name):
    return name.replace("-", "_") + "_" * keyword.iskeyword(name)


def choice_type(name, choices):
    """A long one gets a name."""
    if len(text := "Literal" + json.dumps(choices)) < 60:
        return text
    alias = name.title().removesuffix("s") + "Name"
    ALIASES[alias] = wrapped(f"{alias} = {text}", 0, len(f"{alias} = Literal["))
    return alias


def declaration(name, param):
    kind = TYPES.get(param["type"]) or choice_type(name, param["choices"])
    kind = f"Sequence[{kind}]" if param["list"] else kind
    text = f"{python_name(name)}: {kind}" + " | None" * param["nullable"]
    text += " = UNSET" * (not param["required"])
    return text.replace(" ", SPACE)


def method(name, command):
    params = command["params"].items()
    placed = [declaration(*each) for each in params if each[1]["positional"]]
    named = [declaration(*each) for each in params if not each[1]["positional"]]
    arguments = ", ".join(["self", *placed, *["*"] * bool(named), *named])
    opening = f"def {python_name(name)}("
    helps = [wrapped(f"{python_name(name)}: {param['help']}"
                     + f" ({param['default']})" * bool(param["default"]), 8, 4)
             for name, param in params]
    return "\n".join([
        wrapped(f"{opening}{arguments}){SPACE}->{SPACE}Result:", 4, len(opening)),
        wrapped(f'"""{command["summary"]}.', 8, 0), "", *helps,
        wrapped(f"Returns {command['result']}.", 8, 0),
        '        """', f'        return self._call("{name}", locals())'])


methods = [method(*each) for each in json.load(sys.stdin)["commands"].items()]
print(HEAD % "\n".join(ALIASES.values()), *methods, sep="\n\n")
