"""Who gets which events."""

import pytest

from harness import random_map


@pytest.fixture
def daemon(start, tmp_path):
    daemon = start(random_map(cols=40, rows=30).write(tmp_path))
    daemon.client.call("wait")
    return daemon


def cause_every_event(client):
    client.pipeline([("demo", {}), ("scroll", dict(dx=5, dy=5)), ("wait", {}),
                     ("touch", dict(phase="down", x=9, y=9)), ("touch", dict(phase="up", x=9, y=9)),
                     ("key", dict(name="f1")), ("wait", {})])


@pytest.mark.parametrize("params, expected", [
    (None, set()),
    ({}, {"map", "camera", "tap", "key"}),
    (dict(events=["tap", "map"]), {"tap", "map"}),
    (dict(events=["camera"]), {"camera"}),
], ids=["none", "all", "two", "one"])
def test_a_client_gets_only_the_events_it_subscribed_to(daemon, client, params, expected):
    listener = daemon.connect()
    if params is not None:
        listener.call("subscribe", **params)
    cause_every_event(client)
    listener.call("status")
    assert {event["method"] for event in listener.events} == expected
    assert all(event.keys() == {"jsonrpc", "method", "params"} for event in listener.events)
    assert not client.events


def test_an_unknown_event_is_refused_and_subscribes_to_nothing(client):
    assert client.refused("subscribe", events=["key", "quake"]).code == -32602
    cause_every_event(client)
    assert not client.events


def test_a_tap_carries_its_pixel_and_all_that_pick_gives(client):
    client.call("subscribe", events=["tap"])
    client.batch([("touch", dict(phase=phase, x=70, y=200)) for phase in ("down", "up")])
    assert client.event("tap") == {"x": 70, "y": 200, **client.call("pick", x=70, y=200)}


def test_a_key_goes_down_and_up(client):
    client.call("subscribe", events=["key"])
    client.call("key", name="sPaCe")
    keys = client.event("key"), client.event("key")
    assert [(key["name"].lower(), key["state"]) for key in keys] == [("space", "down"),
                                                                     ("space", "up")]


def test_a_map_event_follows_a_load_that_succeeds(client, tmp_path):
    client.call("subscribe", events=["map"])
    client.refused("load", path=tmp_path / "absent.tmx")
    loaded = client.call("load", path=random_map().write(tmp_path))
    assert client.event("map") == loaded


def test_camera_events_come_at_most_once_a_frame_and_end_with_the_last(client):
    client.call("subscribe", events=["camera"])
    client.call("stats", reset=True)
    client.pipeline([("scroll", dict(dx=1, dy=-1))] * 300 + [("wait", {})])
    frames = client.call("stats")["frames"]
    assert 1 <= len(client.events) <= frames
    assert client.events[-1]["params"] == dict(x=780, y=60, zoom=1, moving=False)


def test_events_that_a_slow_reader_missed_are_counted(daemon, client):
    listener = daemon.connect()
    listener.call("subscribe", events=["key"])
    for _ in range(4):
        client.write([dict(method="key", params=dict(name="f1"))] * 4000)
    client.call("status")
    received = 0
    while (event := listener.event())["method"] == "key":
        received += 1
    assert event["method"] == "dropped"
    assert received > 10_000, "a mebibyte holds more"
    assert received + event["params"]["count"] == 32_000
    client.call("key", name="f2")
    assert listener.event()["params"]["name"].lower() == "f2"
