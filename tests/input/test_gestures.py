"""Pinches, flings, double taps, long presses and the keys that zoom, as they move the camera."""

import math
import random

import pytest

from harness import random_map, until

MIDDLE = (160, 120)


@pytest.fixture
def client(show):
    client = show(random_map(cols=60, rows=60), "--set", "clamp=false")
    client.call("subscribe", events=["tap", "long-press"])
    return client


def finger(phase, x, y, slot=0):
    return "touch", dict(phase=phase, x=x, y=y, slot=slot)


def tap(x, y):
    return [finger("down", x, y), finger("up", x, y)]


def camera_of(client):
    return client.call("status")["camera"]


def at_rest(client):
    assert client.call("wait")["done"]
    return camera_of(client)


def map_point(camera, x, y):
    return camera["x"] + x / camera["zoom"], camera["y"] + y / camera["zoom"]


def slip(camera, held, x, y):
    """How many screen pixels a map point is from where it should be, on the worse axis."""
    return max(abs(a - b) for a, b in zip(held, map_point(camera, x, y))) * camera["zoom"]


def middle(points):
    return [sum(axis) / len(points) for axis in zip(*points)]


def events_so_far(client):
    client.call("status")
    return [event["method"] for event in client.events]


def stroke(client):
    """Drags to the left, a step a frame, and leaves the finger down at 60, 100."""
    client.call("touch", phase="down", x=300, y=100)
    for x in range(260, 59, -40):
        client.batch([finger("move", x, 100), ("wait", {})])


def fling(client):
    """A busy machine can make any one stroke too slow."""
    def attempt():
        stroke(client)
        camera = client.call("touch", phase="up", x=60, y=100)
        return camera["moving"] and camera

    return until(attempt, "a fling")


@pytest.mark.parametrize("zoom", [0.3, 1, 1.7, 8])
def test_a_drag_holds_its_point_within_a_pixel(client, zoom):
    dice = random.Random(1)
    held = map_point(client.call("zoom", factor=zoom), 100, 100)
    points = [(dice.uniform(120, 320), dice.uniform(0, 240)) for _ in range(300)]
    client.call("touch", phase="down", x=100, y=100)
    for point, camera in zip(points, client.pipeline([finger("move", *p) for p in points])):
        assert slip(camera, held, *point) <= 1


@pytest.mark.parametrize("zoom", [0.3, 1, 1.7])
def test_a_pinch_holds_its_midpoint_within_a_pixel_and_zooms_by_its_spread(client, zoom):
    dice = random.Random(2)
    before = client.call("zoom", factor=zoom)
    points = [(100, 100), (200, 140)]
    held, spread = map_point(before, *middle(points)), math.dist(*points)
    client.batch([finger("down", *point, slot) for slot, point in enumerate(points)])
    for slot in [0, 1] * 150:
        points[slot] = (dice.uniform(0, 130) + 190 * slot, dice.uniform(0, 240))
        [camera] = client.batch([finger("move", *points[slot], slot)])
        assert slip(camera, held, *middle(points)) <= 1
        assert camera["zoom"] == pytest.approx(before["zoom"] * math.dist(*points) / spread,
                                               abs=1 / 4096)


def test_a_pinch_that_passes_a_limit_comes_back_to_where_it_began(client):
    client.call("set", max_zoom=2, clamp=True)
    before = camera_of(client)
    *_, far, near, back = client.batch([
        finger("down", 100, 100), finger("down", 140, 100, 1), finger("move", 319, 100, 1),
        finger("move", 100, 100, 1), finger("move", 140, 100, 1)])
    assert (far["zoom"], back) == (2, before) and near["zoom"] < 0.25


def test_fingers_join_and_leave_a_pinch_without_a_jump(client):
    dice, points = random.Random(3), {}
    for slot in [0, 1, 2, 0, 3, 1, 2, 1, 3]:
        before = camera_of(client)
        if slot in points:
            change = finger("up", *points.pop(slot), slot)
        else:
            points[slot] = (40 + 80 * slot, dice.uniform(60, 180))
            change = finger("down", *points[slot], slot)
        assert client.batch([change]) == [before]
        held = map_point(before, *middle(points.values()))
        for moved, (x, y) in points.items():
            points[moved] = (x + dice.uniform(-9, 9), y + dice.choice([-12, 12]))
            [camera] = client.batch([finger("move", *points[moved], moved)])
            assert slip(camera, held, *middle(points.values())) <= 1


def test_a_pinch_goes_on_from_where_a_script_has_put_the_camera(client):
    client.batch([finger("down", 100, 100), finger("down", 200, 100, 1), finger("move", 90, 100)])
    held = map_point(client.call("scroll", dx=500, dy=0), 145, 100)
    assert slip(client.call("touch", phase="move", x=80, y=100), held, 140, 100) <= 1


@pytest.mark.parametrize("others", [[], [finger("down", 300, 200, 1)]], ids=["drag", "pinch"])
def test_a_move_is_in_the_next_frame(client, others):
    client.batch([finger("down", 100, 100), *others, ("wait", {})])
    client.call("subscribe", events=["camera"])
    for x in range(80, 0, -10):
        camera = client.call("touch", phase="move", x=x, y=100)
        assert client.event("camera") == camera


def test_a_quick_drag_glides_on_and_comes_to_rest(client):
    lifted = fling(client)
    rested = at_rest(client)
    assert rested["x"] > lifted["x"] + 10 and rested["y"] == lifted["y"]


def test_a_finger_that_rests_before_it_lifts_does_not_fling(client):
    stroke(client)
    until(lambda: client.call("status")["idle"] > 100, "a rest")
    assert not client.call("touch", phase="up", x=60, y=100)["moving"]


def test_flings_can_be_turned_off(client):
    client.call("set", fling=False)
    stroke(client)
    assert not client.call("touch", phase="up", x=60, y=100)["moving"]


def test_the_touch_that_stops_a_fling_is_no_tap(client):
    def attempt():
        stroke(client)
        client.events.clear()
        lifted, _, stopped = client.batch([finger("up", 60, 100), *tap(9, 9)])
        assert not stopped["moving"]
        return lifted["moving"]

    until(attempt, "a fling")
    assert events_so_far(client) == []


def test_a_double_tap_doubles_the_zoom_about_its_point(client):
    held = map_point(camera_of(client), 50, 60)
    assert client.batch(tap(55, 55) + tap(50, 60))[-1]["moving"]
    camera = at_rest(client)
    assert camera["zoom"] == 2 and slip(camera, held, 50, 60) <= 1
    assert events_so_far(client) == ["tap", "tap"]


def test_a_long_press_comes_while_the_finger_is_down_and_is_no_tap(client):
    client.batch([finger("down", 70, 200), finger("move", 73, 198)])
    assert client.event("long-press") == {"x": 70, "y": 200, **client.call("pick", x=70, y=200)}
    client.call("touch", phase="up", x=73, y=198)
    assert events_so_far(client) == []


@pytest.mark.parametrize("keys, zoom", [
    (["equal"], 2), (["kpplus", "+"], 4), (["minus"], 0.5), (["kpminus", "-"], 0.25),
    (["+"] * 5, 8),
], ids=str)
def test_keys_zoom_about_the_middle_and_add_up(client, keys, zoom):
    held = map_point(camera_of(client), *MIDDLE)
    client.batch([("key", dict(name=name)) for name in keys])
    camera = at_rest(client)
    assert camera["zoom"] == zoom and slip(camera, held, *MIDDLE) <= 1


@pytest.mark.parametrize("home, point", [(None, (960, 960)), (dict(col=3, row=4), (112, 144))])
def test_the_home_key_goes_home_or_to_the_middle_of_the_map(client, home, point):
    client.call("set", home=home, home_zoom=1.5)
    client.call("scroll-to", x=500, y=0)
    client.call("key", name="home")
    camera = at_rest(client)
    assert camera["zoom"] == 1.5 and slip(camera, point, *MIDDLE) <= 1


def test_without_gestures_events_go_out_and_the_camera_stays(client):
    client.call("set", gestures=False, home=dict(col=0, row=0))
    client.call("subscribe", events=["tap", "key"])
    before = camera_of(client)
    cameras = client.batch([
        *tap(9, 9), *tap(9, 9), finger("down", 9, 9), finger("move", 90, 90),
        finger("down", 200, 9, 1), finger("move", 300, 9, 1), finger("up", 90, 90),
        *[("key", dict(name=name, state="down")) for name in ["left", "+", "home"]]])
    assert cameras == [before] * len(cameras) and at_rest(client) == before
    assert events_so_far(client) == ["tap"] * 2 + ["key"] * 3


def test_without_gestures_a_finger_does_not_stop_a_scripts_glide(client):
    client.call("set", gestures=False)
    client.call("scroll", dx=100000, dy=0, duration=600000)
    assert client.call("touch", phase="down", x=9, y=9)["moving"]
