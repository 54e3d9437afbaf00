"""`keyboard`: its keys, its field, and a real keyboard's typing."""

import itertools

import pytest

from harness import assert_same_picture, random_map
from harness.controls import box_of, events_so_far, tap, touch

OVER_LIMIT, BAD_PARAMETER = 4, -32602


@pytest.fixture
def client(show):
    client = show(random_map(cols=60, rows=60))
    client.call("subscribe", events=["tap", "text"])
    return client


def put(client, **params):
    return client.call("keyboard", id="search", **params)


def find_keys(client, item):
    """A point of each key, in reading order. Every point below the field must be a key's."""
    left, top, right, bottom = box_of(item["rect"])
    points = [(x, y) for y in range(top, bottom, 7) for x in range(left, right, 7)]
    picks = client.pipeline([("pick", dict(x=x, y=y)) for x, y in points])
    keys = list(itertools.dropwhile(lambda pair: pair[0] is None,
                                    zip((pick["key"] for pick in picks), points)))
    assert {pick["item"] for pick in picks} == {"search"} and None not in dict(keys)
    return dict(keys)


def texts(client):
    return [event["text"] for event in events_so_far(client, "text")]


@pytest.mark.parametrize("rows, letters", [
    (None, "qwertyuiopasdfghjklzxcvbnm"), (["123", "456", "0"], "1234560"),
    (["ضصث", "شس"], "ضصثشس"), (["一二", "ก่"], "一二ก่"),
    (["e\u0301 a\r\n"], "éa"), (["<%&"], "<%&")],
    ids=["qwerty", "digits", "arabic", "chinese and thai", "as people type it", "markup"])
def test_each_key_types_its_character(client, rows, letters):
    keys = find_keys(client, put(client, **dict(rows=rows) if rows else {}))
    assert list(keys) == [*letters, " ", "backspace"]
    camera = client.camera()
    for point in keys.values():
        tap(client, *point)
    typed = letters + " "
    assert texts(client) == [typed[:i + 1] for i in range(len(typed))] + [letters]
    assert client.camera() == camera


def test_the_field_shows_what_was_typed_as_if_a_script_had_set_it(client):
    keys, pictures = find_keys(client, put(client)), []
    for text in "a", "a ", "a " + "w" * 40:
        before = len(put(client)["text"])
        for letter in text[before:]:
            tap(client, *keys[letter])
        pictures.append(client.screenshot())
        client.call("remove", id="search")
        put(client, text=text)
        assert_same_picture(client.screenshot(), pictures[-1])
    assert len({picture.tobytes() for picture in pictures}) == 3


def test_only_a_visitors_change_is_an_event(client):
    keys = find_keys(client, put(client, text="é"))
    for _ in range(2):
        tap(client, *keys["backspace"])
    put(client, text="x" * 1024)
    tap(client, *keys["a"])
    assert events_so_far(client, "text") == [dict(id="search", text="")]


def test_a_key_shows_its_press_and_a_finger_that_leaves_the_keyboard_types_nothing(client):
    keys, rest = find_keys(client, put(client)), client.screenshot()
    touch(client, ("down", *keys["g"]))
    assert client.screenshot() != rest
    touch(client, ("up", 1, 1))
    assert_same_picture(client.screenshot(), rest)
    assert texts(client) == []


def test_a_real_keyboard_types_and_moves_nothing_while_one_is_shown(client):
    put(client)
    before = client.call("wait")
    for name in "w a leftshift:down s 1 leftshift:up space capslock d minus capslock q backspace " \
            "leftctrl:down x leftctrl:up left equal home enter tab".split():
        client.call("key", **dict(zip(("name", "state"), name.split(":"))))
    assert texts(client)[-1] == "waS! D-="
    assert client.call("wait") == before
    client.call("remove", id="search")
    client.call("key", name="w")
    assert client.call("wait") != before and texts(client) == []


def test_a_key_that_wakes_the_display_is_not_typed(client):
    put(client)
    client.batch([("blank", dict(on=True)), ("wait", {})])
    client.batch([("key", dict(name=name)) for name in "ab"])
    assert texts(client) == ["b"]


def test_rows_are_typed_as_words_or_as_json(daemon):
    for words in ["ab", "[]"], ['["ab", "[]"]']:
        assert daemon.ctl("--json", "keyboard", "k", *words).json["rows"] == ["ab", "[]"]


def test_the_topmost_takes_the_typing(client):
    put(client, z=1)
    client.call("keyboard", id="other")
    client.call("key", name="a")
    assert events_so_far(client, "text") == [dict(id="search", text="a")]


@pytest.mark.parametrize("size", [(1, 1), (8192, 8192), (5, 8192), (8192, 5)], ids=str)
def test_any_size_is_drawn(client, size):
    rect = put(client, width=size[0], height=size[1], text="W" * 1024, size=256)["rect"]
    assert (rect["width"], rect["height"]) == size and client.call("wait")["done"]


@pytest.mark.parametrize("params, code, cause", [
    (dict(rows=[]), BAD_PARAMETER, "rows must not be empty"),
    (dict(rows=["a", " "]), BAD_PARAMETER, "rows[1] has no keys"),
    (dict(rows=["a"] * 9), OVER_LIMIT, "at most 8"),
    (dict(rows=["a", "界" * 25]), OVER_LIMIT, "rows[1] has more than 24 keys"),
    (dict(text="é" * 513), OVER_LIMIT, "text is longer than 1024 bytes"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_mistake_names_its_cause_and_changes_nothing(client, params, code, cause):
    put(client, text="Old")
    before = client.call("items"), client.screenshot()
    error = client.refused("keyboard", id="search", y=0, **params)
    assert error.code == code and cause in error.message
    assert (client.call("items"), client.screenshot()) == before
