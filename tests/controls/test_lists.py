"""`list`: its rows, its scrolling and its limits. unit/test_presses.c has its flings."""

import contextlib
import itertools
import json

import pytest
from PIL import Image

from harness import Refused, assert_same_picture, random_map
from harness.controls import box_with, events_so_far, numbered_rows, tap, touch

INK, LOGO = (255, 0, 255), (0, 255, 255)
UNREADABLE, OVER_LIMIT, BAD_PARAMETER = 1, 4, -32602
PLACE = dict(x=10, y=10, width=200, height=200, size=20)
FIRST_ROW, ROW = 18, 46  # where it starts, and its height


@pytest.fixture
def daemon(start, tmp_path):
    daemon = start(random_map(cols=60, rows=60).write(tmp_path))
    daemon.client.call("subscribe", events=["tap"])
    return daemon


def put(client, rows, **params):
    return client.call("list", id="rooms", rows=rows, **PLACE | params)


def scroll_of(client):
    assert client.call("wait")["done"]
    return client.call("items", id="rooms")["items"][0]["scroll"]


def drag(client, pixels):
    """All at one moment, which is too short a stroke to fling."""
    touch(client, ("down", 100, 100), ("move", 100, 100 - pixels), ("up", 100, 100 - pixels))


def row_ids(client):
    return [tap["row_id"] for tap in events_so_far(client, "tap") if tap["item"] == "rooms"]


def test_a_drag_moves_the_rows_as_far_as_the_finger_and_not_the_map(client):
    assert put(client, numbered_rows(100))["row_height"] == ROW
    camera = client.camera()
    for pixels, scroll in (3 * ROW, 3 * ROW), (-50, 3 * ROW - 50), (-999, 0), (99999, 4600 - 184):
        drag(client, pixels)
        assert scroll_of(client) == scroll
        for y in FIRST_ROW, 100, 201:
            expected = f"r{(y - FIRST_ROW + scroll) // ROW}"
            tap(client, 50, y)
            assert row_ids(client) == [client.call("pick", x=50, y=y)["row_id"]] == [expected]
    assert client.camera() == camera


def test_a_scrolled_list_shows_what_one_that_starts_at_that_row_does(client):
    rows = [dict(row, detail=f"Floor {i % 7}") for i, row in enumerate(numbered_rows(10000))]
    height = put(client, rows)["row_height"]
    drag(client, 7000 * height)
    scrolled = client.screenshot()
    put(client, rows[7000:7010])
    beside_the_bar = 0, 0, 200, 240
    assert_same_picture(scrolled.crop(beside_the_bar), client.screenshot().crop(beside_the_bar))


def test_a_bar_shows_that_there_is_more_and_where(client):
    def bar():
        column = [client.screenshot().getpixel((203, y)) for y in (30, 190)]
        return [pixel != (0, 0, 128) for pixel in column]

    put(client, numbered_rows(3), background="#000080")
    assert bar() == [False, False]
    put(client, numbered_rows(30))
    assert bar() == [True, False]
    drag(client, 9999)
    assert bar() == [False, True]


def test_new_texts_keep_the_place_and_other_rows_start_at_the_top(client):
    put(client, numbered_rows(100))
    drag(client, 500)
    assert put(client, [dict(row, text="Free") for row in numbered_rows(100)])["scroll"] == 500
    assert client.call("list", id="rooms", color="#ff0")["scroll"] == 500
    assert put(client, numbered_rows(99))["scroll"] == 0


def test_a_press_is_on_a_rows_id_and_not_on_its_place(client):
    rows = numbered_rows(9)
    for changed, taps in ([dict(row, text="Free") for row in rows], ["r1"]), (rows[1:], []):
        put(client, rows)
        touch(client, ("down", 50, 80))
        put(client, changed)
        touch(client, ("up", 50, 80))
        assert row_ids(client) == taps


def test_the_space_below_the_rows_takes_a_touch_and_gives_no_tap(client):
    put(client, numbered_rows(1))
    camera = client.camera()
    tap(client, 50, 150)
    drag(client, 60)
    assert (events_so_far(client, "tap"), client.camera()) == ([], camera)
    assert client.call("list", id="rooms", rows=[], height=None)["rect"]["height"] == 0


@pytest.mark.parametrize("text, is_mirrored", [("HHH", False), ("مخرج", True)])
def test_a_row_starts_on_its_scripts_side_with_its_image(client, tmp_path, text, is_mirrored):
    Image.new("RGB", (900, 450), LOGO).save(tmp_path / "logo.png")
    put(client, [dict(id="a", text=text, image=tmp_path / "logo.png")], color="#f0f")
    image, ink = box_with(client, LOGO), box_with(client, INK)
    assert (image[2] - image[0], image[3] - image[1]) == (34, 17)
    assert 0 < (image[0] - ink[2] if is_mirrored else ink[0] - image[2]) < 20
    assert image[0] == (162 if is_mirrored else 24)


def test_only_the_rows_near_the_view_take_memory(show):
    client = show(random_map(cols=1, rows=1), "--memory-limit", 12)
    put(client, numbered_rows(10000))  # their pictures would take 80 MiB
    for _ in range(100):
        drag(client, 4500)
        assert client.call("wait")["done"]
    client.call("list", id="rooms", color="#f0f")
    assert box_with(client, INK)


def test_rows_and_a_field_that_had_no_memory_are_drawn_once_there_is_some(show):
    client = show(random_map(cols=1, rows=1), "--memory-limit", 2)
    put(client, numbered_rows(99))
    client.call("keyboard", id="keys", anchor="right", width=90)
    with contextlib.suppress(Refused):
        for i in itertools.count():
            client.call("marker", id=f"m{i}", at=dict(x=-999, y=0), label=str(i))
    drag(client, 2000)
    client.batch([("key", dict(name="w"))] * 60 + [("wait", {}), ("remove", dict(id="m*"))])
    recovered = client.screenshot()
    client.batch([("list", dict(id="rooms")), ("keyboard", dict(id="keys"))])
    assert_same_picture(recovered, client.screenshot())


def test_it_works_while_no_map_is_loaded(start, tmp_path):
    client = start("--kiosk", tmp_path / "absent.tmx").client
    client.call("subscribe", events=["tap"])
    put(client, numbered_rows(100))
    drag(client, ROW)
    tap(client, 50, FIRST_ROW)
    assert row_ids(client) == [client.call("pick", x=50, y=FIRST_ROW)["row_id"]] == ["r1"]
    assert client.refused("pick", x=300, y=9).code == 5


ROWS = [dict(id="a", text="Inn", detail="Open", image="logo.png"), dict(id="[A]", text="[A]")]


@pytest.mark.parametrize("words", [
    ["a\tInn\tOpen\tlogo.png", "[A]"], ["\ufeffa\tInn\tOpen\tlogo.png\r\n\r\n[A]\t[A]\t\t\r\n"],
    [json.dumps(ROWS, indent="\t")], ["\ufeff" + json.dumps(ROWS[0]), "[A]"]],
    ids=["words", "a spreadsheet", "JSON", "both"])
def test_rows_are_typed_as_words_lines_or_json(daemon, client, tmp_path, words):
    Image.new("RGB", (9, 9), LOGO).save(tmp_path / "logo.png")
    client.call("list", id="rooms", rows=[dict(ROWS[0], image=tmp_path / "logo.png"), ROWS[1]])
    expected = client.screenshot()
    client.call("remove", id="rooms")
    assert daemon.ctl("list", "rooms", *words, cwd=tmp_path).returncode == 0
    assert_same_picture(client.screenshot(), expected)


@pytest.mark.parametrize("rows, code, cause", [
    ([dict(id="a", text=""), dict(text="b")], BAD_PARAMETER, "rows[1]: id is missing"),
    ([dict(id="", text="b")], BAD_PARAMETER, "rows[0]: id must not be empty"),
    (numbered_rows(9) + numbered_rows(4)[3:], BAD_PARAMETER, "rows[3] and rows[9] have the same"),
    ([dict(id=7, text="b")], BAD_PARAMETER, "rows[0]: id must be text"),
    ([dict(id="a", text="b", icon="c")], BAD_PARAMETER, 'rows[0]: unknown parameter "icon"'),
    (["a"], BAD_PARAMETER, "rows[0] must be an object with id, text, detail, image"),
    ([dict(id="a", text="b" * 4097)], OVER_LIMIT, "rows[0]: text is longer than 4096 bytes"),
    (numbered_rows(16385), OVER_LIMIT, "at most 16384"),
    ([dict(row, image=f"/{row['id']}") for row in numbered_rows(1025)], OVER_LIMIT, "1024"),
    (numbered_rows(99) + [dict(id="a", text="", image="/none.png")], UNREADABLE, "/none.png"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_mistake_names_its_cause_and_changes_nothing(client, rows, code, cause):
    put(client, numbered_rows(3))
    before = client.call("items"), client.screenshot()
    error = client.refused("list", id="rooms", rows=rows, x=50)
    assert error.code == code and cause in error.message
    assert (client.call("items"), client.screenshot()) == before
