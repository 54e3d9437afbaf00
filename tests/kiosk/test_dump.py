"""`dump`: a daemon that is given its requests shows the same, and behaves the same."""

import contextlib
import json
import os

import pytest

from harness import assert_same_picture, random_map
from harness.client import Refused
from soak.requests import RequestSource, weighted
from soak.soak_maps import Maps

CHANGES = weighted(marker=30, line=6, area=6, panel=10, list=3, keyboard=2, labels=4, overlay=6,
                   remove=5, set_tiles=8, route=6, walk=4, scroll=2, center=3, zoom=3, fit=2,
                   layer=3, follow=1, steer=1, set=5, floor=4, block=2)
# The figures on the screen, the time of day and the lack of a visitor are not a script's doing.
STILL = dict(hud=False, animate=False, idle_after=0, idle_blank=0)


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    return Maps(tmp_path_factory.mktemp("maps"))


def settled(client):
    for item in client.call("items")["items"]:
        if item.get("moving"):
            client.call("wait", id=item["id"])
    client.call("wait")
    return client.screenshot()


def facts(client):
    """A line of one point comes back as two, and labels of nothing do not."""
    return {(item["id"], name, str(round(value, 3) if isinstance(value, float) else value))
            for item in client.call("items")["items"] if item.get("label_count") != 0
            for name, value in item.items() if name != "point_count"} | {
        str(client.call("status")["map"]), str(client.call("set")), str(client.call("block"))}


@pytest.mark.parametrize("load", ["demo", "new", "load", "load-site", "load-pyramid"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("TILEPAN_SEEDS", 2))))
def test_after_any_commands_a_daemon_given_the_dump_shows_the_same(start, maps, load, seed):
    first, second = (start(size="800x480", welcome=True) for _ in range(2))
    source = RequestSource(f"{load}{seed}", maps)
    for round in range(3):
        for line in [source.make(load)] * (round == 0) + [source.draw(CHANGES) for _ in range(50)]:
            request = json.loads(line.text)
            params = {name: value for name, value in request["params"].items()
                      if name not in ("ttl", "keep_items", *STILL)}
            with contextlib.suppress(Refused):
                first.client.call(request["method"], **params)
        first.client.call("set", **STILL)
        expected = settled(first.client)
        replayed = second.ctl("-", input=first.ctl("dump").stdout)
        assert replayed.returncode == 0, replayed.stderr
        assert_same_picture(settled(second.client), expected, 1)
        assert sorted(facts(second.client) ^ facts(first.client), key=str) == []


def methods(client):
    return [request["method"] for request in client.call("dump")["requests"]]


def test_an_item_is_one_request_however_often_it_changed(client, art_folder):
    client.call("marker", id="m", at="Fountain", gid=3, label="A", ttl=1e6)
    assert "marker" not in methods(client)
    client.call("marker", id="m", ttl=0, image=art_folder / "one.png")
    client.call("marker", id="m", at=dict(x=5, y=6), label='"B"\n', duration=1e6)
    assert [each["params"] for each in client.call("dump")["requests"]
            if each["method"] == "marker"] == [
        dict(id="m", ttl=0, image=str(art_folder / "one.png"), label='"B"\n', at=dict(x=5, y=6))]


def test_only_the_cells_that_were_set_are_written(client, art_folder, tmp_path):
    client.call("new", layout="orthogonal", cols=99, rows=99, tile_width=8, tile_height=8,
                tileset=art_folder / "RGB.png")
    client.call("set-tiles", layer="ground", col=2, row=3, gids=[[1, 2], [3, 4], [1, 1]])
    client.call("set-tiles", layer="ground", col=2, row=5, gids=[[0, 0]])
    assert [each["params"] for each in client.call("dump")["requests"]
            if each["method"] == "set-tiles"] == [
        dict(layer="ground", col=2, row=3, gids=[[1, 2], [3, 4]])]
    client.call("load", path=random_map().write(tmp_path))
    assert "set-tiles" not in methods(client)


def test_following_and_steering_come_back(start):
    first, second = start(welcome=True), start()
    first.client.call("steer", id="hero", speed=9)
    second.ctl("-", input=first.ctl("dump").stdout)
    assert second.client.call("dump")["requests"][1:] == first.client.call("dump")["requests"][1:]
    assert {"follow", "steer"} <= set(methods(second.client))


def test_with_no_map_it_has_the_controls(start, tmp_path):
    client = start("--kiosk", tmp_path / "absent.tmx").client
    assert methods(client) == []
    client.call("panel", id="p", text="Sorry")
    assert methods(client) == ["panel"]
