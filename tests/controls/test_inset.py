"""The setting `inset`, and `zoom --by`."""

import pytest

from harness import random_map
from harness.pyramids import write_globe

INSET, MIDDLE = [20, 0, 100, 60], (190, 80)  # it leaves 260x120 of 320x240
CELL = dict(col=30, row=30)


@pytest.fixture
def daemon(start, tmp_path):
    return start(random_map(cols=60, rows=60).write(tmp_path), "--set", "inset= 20, 0,100,60")


def on_screen(client, place):
    assert client.call("wait")["done"]
    located = client.call("locate", at=place)
    return located["screen_x"], located["screen_y"]


def test_center_follow_home_and_zoom_use_the_middle_of_the_rest(client):
    assert client.call("set", home=CELL)["inset"] == INSET
    client.call("marker", id="me", at=CELL)
    for method, params in [("center", dict(at=CELL)), ("key", dict(name="home")),
                           ("follow", dict(id="me"))]:
        client.batch([("scroll-to", dict(x=0, y=0)), (method, params)])
        assert on_screen(client, CELL) == MIDDLE, method
    client.call("zoom", factor=2)
    assert on_screen(client, CELL) == MIDDLE


def test_clamp_lets_each_edge_come_out_from_under_the_controls(client):
    bounds = client.call("status")["map"]["bounds"]
    client.call("scroll", dx=-1e6, dy=-1e6)
    assert on_screen(client, dict(x=0, y=0)) == (60, 20)
    client.call("scroll", dx=1e6, dy=1e6)
    assert on_screen(client, dict(x=bounds["width"], y=bounds["height"])) == (320, 140)


def test_fit_fills_the_rest(client):
    side = client.call("status")["map"]["bounds"]["height"]
    client.call("fit")
    assert on_screen(client, dict(x=0, y=0)) == pytest.approx((130, 20), abs=1)
    assert on_screen(client, dict(x=side, y=side)) == pytest.approx((250, 140), abs=1)
    assert "no room" in client.refused("fit", padding=60).message


def test_the_cameras_degrees_are_those_of_that_middle(client, tmp_path):
    client.call("load", path=write_globe(tmp_path))
    camera = client.call("center", at=dict(lat=52.5, lon=13.4), level=16)
    assert (camera["lat"], camera["lon"]) == pytest.approx((52.5, 13.4), abs=3e-5)


@pytest.mark.parametrize("inset, cause", [
    ([120, 0, 120, 0], "leaves nothing of a screen of 320x240"), ([0, 320, 0, 0], "leaves nothing"),
    ([1, 2, 3], "four whole numbers"), ([0, 0, 0, -1], "from 0 to"), (8, "four whole numbers")],
    ids=str)
def test_a_wrong_inset_changes_nothing(client, inset, cause):
    before = client.call("set"), client.camera()
    assert cause in client.refused("set", inset=inset, hud=True).message
    assert (client.call("set"), client.camera()) == before


def test_an_inset_from_the_config_that_leaves_nothing_is_logged_and_ignored(start):
    daemon = start("--set", "inset=0,0,600,0")
    daemon.client.call("center", at="Fountain")
    assert on_screen(daemon.client, "Fountain") == pytest.approx((160, 120), abs=1)
    assert "leaves nothing of a screen of 320x240, and is ignored" in daemon.log


def test_zoom_by_multiplies_the_zoom_that_the_camera_is_going_to(daemon, client):
    glides = client.batch([("zoom", dict(by=2, duration=60000))] * 2)
    assert [camera["zoom"] for camera in glides] == [2, 4]
    assert daemon.ctl("--json", "zoom", "--by", "0.25").json["zoom"] == 1
    assert "either factor or by" in daemon.ctl("zoom", 3, "--by", 2).stderr
    assert "either factor or by" in client.refused("zoom", factor=1, by=2).message
    assert "factor is missing" in client.refused("zoom").message
    assert daemon.ctl("zoom").returncode == 2
