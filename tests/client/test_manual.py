"""Holds docs/commands.md to the table of commands, and docs/library.md to the header."""

import re

import pytest
from harness import ROOT, random_map, tilepanctl
from harness.calibrating import run_example
from harness.fake_daemon import command_table

MANUAL = (ROOT / "docs/commands.md").read_text()
SECTIONS = dict(re.findall(r"^### `([\w-]+)`\n(.*?)(?=^##)", MANUAL, re.M | re.S))
WIDE_RANGES = {10**6, 10**9, 10**13}  # these are stated once, above the commands


@pytest.fixture(scope="module")
def table():
    return command_table()


def rows(text, heading):
    """The cells of the table whose first column has that heading, by their first."""
    found = re.search(rf"^\| (?:{heading}) \|.*\n.*\n((?:\|.*\n)+)", text, re.M)
    cells = [row.split("|")[1:-1] for row in found[1].splitlines()] if found else []
    return {row[0].strip(" `"): [cell.strip() for cell in row[1:]] for row in cells}


def test_the_manual_has_every_command_and_no_other(table):
    assert list(SECTIONS) == list(table["commands"])


@pytest.mark.parametrize("name", SECTIONS)
def test_parameters_have_the_tables_types_ranges_choices_and_defaults(table, name):
    params = table["commands"][name]["params"]
    documented = rows(SECTIONS[name], "parameter|setting")
    assert list(documented) == list(params)
    for param, (takes, default, _) in zip(params.values(), documented.values()):
        assert default.strip("`") == ("required" if param["required"] else param["default"] or "")
        assert re.findall(r"`(.*?)`", takes) == param["choices"]
        assert re.match(r"`?([\w-]+)", takes)[1] in param["takes"]
        assert ("or null" in takes) == ("or null" in param["takes"])
        if param["max"] in WIDE_RANGES and param["min"] == -param["max"]:
            assert f"±{param['max']:,}" in MANUAL
        elif param["max"]:
            assert takes.endswith(f", {param['min']} to {param['max']}")


@pytest.mark.parametrize("name", SECTIONS)
def test_a_section_opens_with_the_usage_that_help_prints(name):
    usage = tilepanctl("help", name).stdout.splitlines()[0]
    assert SECTIONS[name].splitlines()[1] == usage.replace("usage: ", "    ")


def test_each_example_runs_and_its_result_is_documented(table, daemon, tmp_path):
    town = random_map(sprites=0.1)
    town.layers[1].name = "roofs"
    path = town.write(tmp_path, "town.tmx")
    for name, entry in table["commands"].items():
        daemon.client.call("load", path=path)
        daemon.client.call("marker", id="hero", at=dict(col=1, row=1))
        result = run_example(daemon, entry["example"], tmp_path)
        text = SECTIONS[name]
        if same := re.search(r"result is that of `([\w-]+)`", text):
            text = SECTIONS[same[1]]
        if "the camera" in text:
            text += "`x` `y` `zoom` `moving`"
        assert [member for member in result if f"`{member}`" not in text] == [], name
        promised = re.findall(r"`(\w+)`", "`" + "` `".join(rows(text, "result")) + "`")
        assert [member for member in promised if member not in result] == [], name


def test_the_manual_has_every_event(table):
    assert list(rows(MANUAL, "event")) == table["events"]


def test_the_manual_has_every_option():
    options = re.findall(r"^  (--[\w-]+)", tilepanctl("help").stdout, re.M)
    assert [option.split()[0] for option in rows(MANUAL, "option")] == options


def test_the_manual_and_the_header_have_every_error_code():
    codes, public = (set(re.findall(r"ERROR_(\w+) = (-?\d+)", (ROOT / header).read_text()))
                     for header in ("protocol/error.h", "client/tilepan.h"))
    assert set(rows(MANUAL, "`error.code`")) == {number for _, number in codes}
    assert codes < public


def test_the_librarys_page_has_every_call_and_the_example_as_it_is():
    page = (ROOT / "docs/library.md").read_text()
    calls = re.compile(r"\btilepan_\w+\(")
    assert set(calls.findall(page)) == set(calls.findall((ROOT / "client/tilepan.h").read_text()))
    assert (ROOT / "docs/examples/center_taps.c").read_text() in page
