"""The wayfinder, by touches alone."""

import itertools
import re
import subprocess

import pytest

from harness import ROOT, until
from harness.plans import write_svg
from harness.wayfinder import SAMPLE, Visitor, await_start, visit_sample


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_visitor_finds_a_step_free_route_and_leaves(kiosk):
    visitor = kiosk(SAMPLE)
    visit_sample(visitor)
    visitor.client.call("set", idle_after=1)
    await_start(visitor, "Harbour Centre", "Ground")
    assert visitor.wayfinder.log == "tilepan-wayfinder: showing 58 destinations\n"


@pytest.mark.native
def test_a_visitor_browses_taps_rooms_and_scans_a_code(kiosk, tmp_path):
    visitor = kiosk(SAMPLE, "480x800")
    visitor.choose("category:0")
    visitor.sees("back", "Food and drink")
    visitor.choose(list(visitor.rows())[2])
    visitor.sees("card-name", "Café Élan")
    visitor.client.screenshot().save(tmp_path / "card.png")
    assert subprocess.run(["zbarimg", "--quiet", "--raw", tmp_path / "card.png"], text=True,
                          capture_output=True).stdout == "https://example.org/cafe-elan\n"
    visitor.press("card-back")
    until(lambda: not visitor.item("goal"))
    visitor.press("floor:2")
    until(lambda: visitor.floor() == "Level 2")
    visitor.tap_room("S02")
    visitor.sees("card-hours", "Closed")
    assert not visitor.item("route:0")
    visitor.tap_room("S03")
    visitor.sees("leg:1", "Pizzeria")
    zoom = visitor.client.call("wait")["zoom"]
    visitor.press("zoom-in")
    until(lambda: visitor.client.call("wait")["zoom"] == pytest.approx(2 * zoom, 0.01))


def overlap(a, b):
    return all(max(a[at], b[at]) < min(a[at] + a[side], b[at] + b[side])
               for at, side in (("x", "width"), ("y", "height")))


@pytest.mark.native
@pytest.mark.parametrize("size", ["800x480", "480x800", "1024x1024", "3840x2160"])
def test_all_of_a_card_is_on_the_screen_and_nothing_overlaps(kiosk, size):
    visitor = kiosk(SAMPLE, size)
    visitor.press("language:de")
    visitor.sees("title", "Hafenzentrum")
    visitor.tap_room("G10")
    visitor.sees("card-name")
    parts = [item for item in visitor.client.call("items")["items"] if re.match(
        r"card-|title|language:|floor:|zoom-|leg:|step-free|route-summary", item["id"])]
    width, height = map(int, size.split("x"))
    assert len(parts) == 19
    for box in (part["rect"] for part in parts):
        assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]
    assert [(a["id"], b["id"]) for a, b in itertools.combinations(parts, 2)
            if overlap(a["rect"], b["rect"])] == []


@pytest.mark.native
def test_staff_edit_the_spreadsheet_while_it_runs(kiosk, sample):
    visitor, sheet = kiosk(sample), sample / "destinations.csv"
    visitor.sees("search")
    edit(sheet, "G02,Bakery", "Nowhere,Bakery")
    until(lambda: "the last good list stays" in visitor.wayfinder.log)
    assert 'destinations.csv, row 2: the plan has no room "Nowhere"' in visitor.wayfinder.log
    visitor.sees("room:2", "Bakery")

    visitor.client.call("panel", id="floor", text="Another script's", z=999)
    visitor.press("floor")
    (sample / "pictures/books.png").write_text("no picture")
    edit(sheet, "Nowhere,Bakery", "G02,<b>&%s{0}\x1b[1m")
    edit(sheet, ",no\n", ",yes\n")
    visitor.sees("room:2", "<b>&%s{0}[1m")
    visitor.search("quay")
    visitor.choose(*visitor.rows())
    visitor.press("step-free")
    visitor.sees("route-summary", "No step-free route")
    assert "books.png" in visitor.wayfinder.log


@pytest.mark.native
def test_it_carries_on_when_the_daemon_restarts_or_shows_another_map(kiosk, start, socket_path):
    visitor = kiosk(SAMPLE, socket=socket_path)
    visitor.sees("search")
    visitor.daemon.kill()
    visitor = Visitor(start(socket=socket_path, size="600x1024", welcome=True).client)
    await_start(visitor, "Harbour Centre", "Ground")
    visitor.client.call("demo")
    await_start(visitor, "Harbour Centre", "Ground")
    visitor.tap_room("G02")
    visitor.sees("card-name", "Bakery")


@pytest.mark.native
def test_the_manual_leads_from_an_empty_folder_to_a_kiosk(kiosk, tmp_path):
    visitor = kiosk(tmp_path)
    visitor.sees("notice", "no .site file, no SVG")
    page = (ROOT / "docs/wayfinder.md").read_text()
    for name, text in re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", page, re.S)[:3]:
        (tmp_path / name).write_text(text)
    until(lambda: "showing 5 destinations" in visitor.wayfinder.log)
    write_svg(tmp_path, "", "Food.svg")
    until(lambda: visitor.wayfinder.log.count("showing 5") == 2)
    visitor.search("caf")
    visitor.choose(*visitor.rows())
    visitor.sees("route-summary", "1 min")
    assert visitor.item("route:0") and not visitor.item("notice")
