"""The `touch` and `key` commands, which share all but the devices with real fingers and keys."""

import os

import pytest

from harness import until


@pytest.fixture
def client(daemon):
    daemon.client.call("set", clamp=False, fling=False)
    daemon.client.call("scroll-to", x=100, y=100)
    daemon.client.call("subscribe", events=["tap", "key"])
    return daemon.client


def touch(client, phase, x, y, slot=0):
    return client.call("touch", phase=phase, x=x, y=y, slot=slot)


def events_so_far(client):
    client.call("key", name="f24", state="both")
    events = []
    while (event := client.event()["params"]) != {"name": "f24", "state": "up"}:
        events.append(event)
    return events[:-1]


def is_moving(client):
    return client.call("status")["camera"]["moving"]


def signs(point):
    return tuple((value > 100) - (value < 100) for value in point)


def test_the_map_point_stays_under_a_dragging_finger(client):
    held = client.call("pick", x=200, y=100)
    touch(client, "down", 200, 100)
    for x, y in [(180, 100), (181, 99), (20, 230), (200, 100), (319, 0)]:
        touch(client, "move", x, y)
        assert client.call("pick", x=x, y=y) == held
    touch(client, "up", 319, 0)
    assert events_so_far(client) == []


@pytest.mark.parametrize("gain, step, moved", [(0.2, 1, 20), (1, 0.25, 25), (3, -1, -300)])
def test_slow_drags_keep_the_remainder(client, gain, step, moved):
    client.call("set", drag_gain=gain)
    touch(client, "down", 150, 120)
    for count in range(1, 101):
        touch(client, "move", 150 + step * count, 120 - step * count)
    assert client.camera() == (100 - moved, 100 + moved)


def test_a_drag_is_drawn(client):
    before = client.screenshot()
    touch(client, "down", 200, 100)
    touch(client, "up", 170, 80)
    assert client.screenshot().crop((0, 0, 290, 220)) == before.crop((30, 20, 320, 240))


@pytest.mark.parametrize("layout", ["orthogonal", "diamond", "staggered", "slide"])
def test_a_tap_carries_the_pick_at_its_point(client, layout):
    client.call("demo", layout=layout, keep_items=True)
    for x, y in [(0, 0), (319, 239), (161, 77)]:
        touch(client, "down", x, y)
        touch(client, "up", x + 2, y - 1)
        assert events_so_far(client) == [{"x": x, "y": y, **client.call("pick", x=x, y=y)}]


def test_a_finger_stops_a_glide(client):
    client.call("scroll", dx=100000, dy=0, duration=600000)
    assert is_moving(client)
    touch(client, "down", 10, 10)
    assert not is_moving(client)
    assert client.camera()[0] < 100000


def test_a_second_finger_causes_no_jump_and_no_tap(client):
    touch(client, "down", 10, 10)
    touch(client, "down", 300, 200, slot=9)
    touch(client, "up", 10, 10)
    touch(client, "up", 300, 200, slot=9)
    assert client.camera() == (100, 100)
    assert events_so_far(client) == []


@pytest.mark.parametrize("phase", ["move", "up"])
def test_a_finger_that_is_not_down_is_refused(client, phase):
    touch(client, "down", 10, 10)
    error = client.refused("touch", phase=phase, x=90, y=90, slot=4)
    assert error.code == 5 and "slot 4" in error.message
    touch(client, "up", 10, 10)
    assert len(events_so_far(client)) == 1


@pytest.mark.parametrize("name, way", [
    ("left", (-1, 0)), ("right", (1, 0)), ("up", (0, -1)), ("down", (0, 1)),
    ("a", (-1, 0)), ("d", (1, 0)), ("w", (0, -1)), ("s", (0, 1)),
])
def test_a_key_scrolls_while_it_is_held(client, name, way):
    client.call("key", name=name, state="down")
    until(lambda: max(abs(value - 100) for value in client.camera()) > 60, "the view to move")
    client.call("key", name=name, state="up")
    assert not is_moving(client)
    assert signs(client.camera()) == way


def test_the_briefest_press_nudges_the_view(client):
    client.call("key", name="right")
    x, y = client.camera()
    assert x >= 125 and y == 100 and not is_moving(client)


def test_two_keys_for_one_way_scroll_until_both_are_up(client):
    client.call("key", name="left", state="down")
    client.call("key", name="a", state="down")
    client.call("key", name="left", state="up")
    assert is_moving(client)
    client.call("key", name="d", state="down")
    assert not is_moving(client)


def test_a_held_key_follows_a_new_key_speed(client):
    client.call("set", key_speed=1)
    client.call("key", name="right", state="down")
    client.call("set", key_speed=5000)
    until(lambda: client.camera()[0] > 1000, "the view to speed up")


def test_a_key_event_comes_once_for_each_change(client):
    for state in ["up", "down", "down", "up", "up"]:
        client.call("key", name="enter", state=state)
    assert events_so_far(client) == [{"name": "enter", "state": "down"},
                                     {"name": "enter", "state": "up"}]


@pytest.mark.parametrize("name", ["PageUp", "PAGEUP", " pageup\r", "KEY_PAGEUP"])
def test_a_key_is_named_as_people_type_it(client, name):
    client.call("key", name=name, state="down")
    assert events_so_far(client) == [{"name": "pageup", "state": "down"}]


@pytest.mark.parametrize("name", ["sideways", "btn_left", "max", "reserved", "%s", "a b", "key_"])
def test_an_unknown_key_is_refused_by_name(client, name):
    assert f'"{name}"' in client.refused("key", name=name).message
    assert events_so_far(client) == []


def test_the_key_command_cannot_quit(client):
    client.call("key", name="esc")
    client.call("key", name="leftctrl", state="down")
    client.call("key", name="c")
    assert len(events_so_far(client)) == 5


def test_input_ends_idleness(client):
    until(lambda: client.call("status")["idle"] > 200, "some idleness")
    before, _, after = client.batch([("status", {}), ("key", {"name": "x"}), ("status", {})])
    assert after["idle"] < before["idle"]


def test_a_headless_daemon_opens_no_device(client):
    assert client.call("status")["inputs"] == []


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: path.write_text("text"),
                                  lambda path: path.symlink_to(os.devnull)],
                         ids=["fifo", "directory", "file", "other device"])
def test_an_input_that_is_no_evdev_device_is_an_error(start, tmp_path, make):
    make(tmp_path / "input")
    daemon = start("--input", tmp_path / "input", wait=False)
    assert daemon.wait_for_exit() == 1
    assert f"{tmp_path}/input: not an evdev device" in daemon.log


def test_an_absent_input_is_waited_for(start, tmp_path):
    daemon = start("--input", tmp_path / "later")
    assert daemon.client.call("status")["inputs"] == []
    assert f"{tmp_path}/later: No such file" in daemon.log


@pytest.mark.parametrize("matrix", ["1 0 0 0 1 0", " 0, -1, 1,\t1, 0, 0\r\n", "-1.2 0 1e0 0 +1 .5"])
def test_a_matrix_is_taken_as_people_type_it(start, matrix):
    assert start("--calibration", matrix).client.call("status")["error"] is None


@pytest.mark.parametrize("matrix, cause", [
    ("1 0 0 0 1", "six numbers"), ("1 0 0 0 1 0 0 0 1", "not 9"), (" ", "not 0"),
    ("1 0 0 0 one 0", '"one"'), ("1 0 nan 0 1 0", '"nan"'), ("1 0 0 0 1 0px", '"0px"'),
    ("1e300 0 0 0 1 0", "too large"), ("0 0 0 0 0 0", "one line"), ("1 2 0 2 4 0", "one line"),
])
def test_a_malformed_matrix_is_an_error_that_names_the_cause(start, matrix, cause):
    daemon = start("--calibration", matrix, wait=False)
    assert daemon.wait_for_exit() == 2
    assert "--calibration" in daemon.log and cause in daemon.log


def test_a_kiosk_starts_although_a_named_input_is_of_no_use(start):
    assert "/dev/null: not an evdev device" in start("--kiosk", "--input", "/dev/null").log


def test_with_keys_off_they_are_only_events_and_fingers_still_drag(client):
    client.call("set", keys=False)
    names = ["right", "d", "minus", "home", "btn_dpad_up"]
    for name in names:
        client.call("key", name=name, state="down")
    assert client.call("status")["camera"] == dict(x=100, y=100, zoom=1, moving=False)
    assert events_so_far(client) == [dict(name=name, state="down") for name in names]
    touch(client, "down", 200, 100)
    touch(client, "up", 170, 80)
    assert client.camera() == (130, 120)


def test_the_key_command_makes_no_scan(client):
    client.call("subscribe", events=["scan", "key"])
    client.batch([("key", dict(name=name)) for name in [*"dddd", "enter"]])
    assert client.camera() == (220, 100)
    assert [event["name"] for event in events_so_far(client)] == [*"d" * 8, "enter", "enter"]
