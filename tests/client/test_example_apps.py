"""Uses the wayfinder, the fleet view and the game of docs/examples as a visitor would."""

import shlex
import subprocess
import sys

import pytest
from harness import ROOT, TIMEOUT, command, environment, until
from harness.pictures import export
from harness.fake_daemon import running, tap

EXAMPLES = ROOT / "docs/examples"
FLEET = [sys.executable, "-S", EXAMPLES / "fleet.py", "--period", "0.05"]
GEM = 6


@pytest.fixture
def daemon(start):
    return start(size="720x480")


@pytest.fixture
def env(daemon, tmp_path, monkeypatch):
    """A user's: tilepanctl is on the PATH, and the working directory is anywhere."""
    ctl = tmp_path / "tilepanctl"
    ctl.write_text(f'#!/bin/sh\nexec {shlex.join(command("tilepanctl"))} "$@"\n')
    ctl.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    return {"TILEPAN_SOCKET": daemon.socket, "PATH": f"{tmp_path}:{environment()['PATH']}"}


def items(client, glob="*"):
    return {item["id"]: item for item in client.call("items", id=glob)["items"]}


def await_text(client, id, text):
    until(lambda: items(client).get(id, {}).get("text") == text, f"{id} to say {text}")


def cell(place):
    return {"col": place["col"], "row": place["row"]}


def tap_place(client, at):
    spot = client.call("locate", at=at)
    tap(client, spot["screen_x"], spot["screen_y"])


def assert_ends_with_the_daemon(daemon, example):
    daemon.stop()
    assert example.wait() == 1
    assert "connection" in example.stderr.read()


def assert_shows_the_way_to_every_shop(client):
    shops = client.call("objects", match="shop")["objects"]
    assert len(shops) >= 7
    for shop in shops:
        tap_place(client, shop["name"])
        await_text(client, "title", f"This way to: {shop['name']}")
        assert items(client)["way"]["point_count"] >= 2
        assert items(client)["way-end"]["map_x"] == shop["map_x"]


def test_the_wayfinder_shows_ways_changes_floors_and_goes_home(daemon, client, env):
    def floor():
        return client.call("status")["map"]["path"][-5]

    with running([EXAMPLES / "wayfinder.sh", "600000"], env) as example:
        await_text(client, "floor", "▲ Upstairs")
        assert set(items(client)) == {"here", "title", "floor"}
        # Nothing shows when its `watch` has begun, so tap until it answers, without zooming.
        client.call("set", gestures=False)
        until(lambda: tap_place(client, "Lift") or client.call("wait") and "way" in items(client))
        assert_shows_the_way_to_every_shop(client)

        button = items(client)["floor"]["rect"]
        tap(client, button["x"] + 9, button["y"] + 9)
        await_text(client, "floor", "▼ Downstairs")
        assert (floor(), items(client, "way*")) == ("1", {})
        assert_shows_the_way_to_every_shop(client)

        assert client.call("set")["idle_after"] == 600000
        client.call("set", idle_after=1)
        await_text(client, "floor", "▲ Upstairs")
        assert (floor(), items(client, "way*")) == ("0", {})
        assert items(client)["here"]["label"] == "You are here"
        assert_ends_with_the_daemon(daemon, example)


@pytest.mark.native
@pytest.mark.parametrize("name", ["mall-0.tmx", "mall-1.tmx"])
def test_a_floor_keeps_its_shops_when_tiled_saves_it(client, tmp_path, name):
    export(EXAMPLES / name, tmp_path / name)
    assert client.call("load", path=EXAMPLES / name)["warnings"] == []
    objects = client.call("objects")
    client.call("load", path=tmp_path / name)
    assert client.call("objects") == objects


def test_the_fleet_view_follows_a_feed_and_passes_over_bad_lines(daemon, client, env):
    client.call("subscribe", events=["arrive"])
    with running([*FLEET, "--ttl", "600"], env) as example:
        example.stdin.write("\ufeffVan 1 3 4\r\n\nnonsense\n<b>&%s 5 6\n")
        await_text(client, "counter", "On the road: 2")
        assert [item["label"] for item in items(client, "fleet:*").values()] == ["Van 1", "<b>&%s"]
        assert example.stderr.readline() == "fleet: 'nonsense' is not NAME COL ROW\n"
        example.stdin.write("Van 1 9 4\n")
        until(lambda: cell(client.event("arrive")) == {"col": 9, "row": 4})
        assert_ends_with_the_daemon(daemon, example)


def test_the_fleet_view_drops_a_silent_vehicle(client, env):
    with running([*FLEET, "--ttl", "0.2"], env) as example:
        until(lambda: example.stdin.write("bus 3 4\n") and items(client, "fleet:*"))
        await_text(client, "counter", "On the road: 0")
        assert not items(client, "fleet:*")
        example.stdin.close()
        assert example.wait() == 0


def test_the_fleet_view_makes_up_traffic_without_a_feed(daemon, client, env):
    with subprocess.Popen(FLEET, env=environment(env), stdin=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True) as example:
        try:
            await_text(client, "counter", "On the road: 12")
            first = items(client, "fleet:*")
            for id, then in first.items():
                until(lambda: cell(items(client)[id]) != cell(then), f"{id} to move")
            daemon.stop()
            assert example.wait(TIMEOUT) == 1
            assert "connection" in example.stderr.read()
        finally:
            example.kill()


def test_the_game_is_played_to_its_end(client, env):
    def has_gem(at):
        return client.call("pick", at=at)["tiles"][0]["gid"] == GEM

    with running(command("docs/examples/maze", EXAMPLES), env) as example:
        until(lambda: "score" in items(client), "the game")
        home = cell(items(client)["hero"])
        rooms = [{"col": col, "row": row} for col in range(1, 21, 2) for row in range(1, 15, 2)]
        ways = [client.call("route", to=gem, **{"from": home})["cells"]
                for gem in filter(has_gem, rooms)]
        await_text(client, "score", f"Gems: 0 of {len(ways)}")

        step = (ways[0][1]["col"] - home["col"], ways[0][1]["row"] - home["row"])
        key = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}[step]
        client.call("key", name=key, state="down")
        until(lambda: cell(items(client)["hero"]) != home, "a step")
        client.call("key", name=key, state="up")

        for found, way in enumerate(ways, 1):
            client.call("marker", id="hero", at=way[-2])  # walking there would take a minute
            client.call("wait")
            if found == 1:
                tap_place(client, way[-1])
            else:
                client.call("walk", id="hero", to=way[-1], speed=50)
            await_text(client, "score", f"Gems: {found} of {len(ways)}")
            assert not has_gem(way[-1])
        assert example.wait() == 0
        assert items(client)["ending"]["text"].startswith("You found them all")


def test_the_game_ends_with_the_daemon(daemon, client, env):
    with running(command("docs/examples/maze", EXAMPLES), env) as example:
        until(lambda: "score" in items(client), "the game")
        assert_ends_with_the_daemon(daemon, example)
