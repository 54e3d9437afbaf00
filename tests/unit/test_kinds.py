"""The compiler names an operation that a kind of item or of layer lacks."""

import re
import subprocess

import pytest

from harness import ROOT

KINDS = {"scene/items/line_area.c": ("line", "scene/items/kind.h", "item_kind"),
         "map/layers/object.c": ("object", "map/layers/kind.h", "layer_kind")}


def operations():
    for source, (prefix, header, table) in KINDS.items():
        members = (ROOT / "daemon" / header).read_text().split(f"struct {table} {{")[1]
        for name in re.findall(r"\(\*(\w+)\)\(", members.split("\n};")[0]):
            yield source, f"{prefix}_{name}"


@pytest.mark.native
@pytest.mark.parametrize("source, function", operations())
def test_a_missing_operation_is_an_error_that_names_it(source, function):
    text = re.sub(rf"\b{function}\(", "something_else(", (ROOT / "daemon" / source).read_text())
    done = subprocess.run(["cc", "-fsyntax-only", "-D_GNU_SOURCE", "-I.", "-Idaemon", "-xc", "-"],
                          input=text, cwd=ROOT, capture_output=True, text=True)
    errors = re.findall(r"error: (.*)", done.stderr)
    assert errors and function in errors[0] and "undeclared" in errors[0]
