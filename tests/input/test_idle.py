"""The idle and active events, the glide home, and blanking and waking."""

import pytest

from harness import random_map, until
from harness.process import sleeps_through_a_second

AN_HOUR = 3600000
TAP = [("touch", dict(phase=phase, x=50, y=60)) for phase in ("down", "up")]
KEY = [("key", dict(name="x"))]


@pytest.fixture
def client(show):
    client = show(random_map(cols=60, rows=60))
    client.call("subscribe", events=["idle", "active", "tap", "long-press"])
    return client


def is_blanked(client):
    return client.call("status")["screen"]["blanked"]


def events_so_far(client):
    client.call("status")
    return [client.events.popleft()["method"] for _ in range(len(client.events))]


def await_idleness(client, milliseconds):
    until(lambda: client.call("status")["idle"] > milliseconds, "time to pass")


@pytest.mark.parametrize("input, events", [(TAP, ["active", "tap"]), (KEY, ["active"])])
def test_idle_comes_once_and_input_answers_it_with_active(client, input, events):
    client.call("set", idle_after=40)
    assert client.event()["method"] == "idle"
    assert client.call("status")["idle"] >= 40
    await_idleness(client, 150)
    assert events_so_far(client) == []
    client.batch(input)
    assert [client.event()["method"] for _ in range(len(events) + 1)] == events + ["idle"]
    assert not is_blanked(client)


def test_input_puts_idleness_off(client):
    client.batch([*KEY, ("set", dict(idle_after=400))])
    await_idleness(client, 100)
    client.batch(KEY)
    events_so_far(client)
    client.event("idle")
    assert client.call("status")["idle"] >= 400


def test_0_is_never_and_there_is_no_active_without_idle(client):
    client.batch([("set", dict(idle_after=30, idle_blank=30)),
                  ("set", dict(idle_after=0, idle_blank=0))])
    await_idleness(client, 100)
    assert not is_blanked(client)
    client.batch(KEY)
    assert events_so_far(client) == []


def test_the_camera_glides_home_when_idle(client):
    client.call("set", home=dict(col=10, row=20), home_zoom=2, idle_after=1)
    client.event("idle")
    assert client.call("wait") == dict(x=336 - 80, y=656 - 60, zoom=2, moving=False, done=True)


def test_without_a_home_the_camera_stays(client):
    before = client.call("scroll-to", x=5, y=7)
    client.call("set", home_zoom=2, idle_after=1)
    client.event("idle")
    assert client.call("status")["camera"] == before


@pytest.mark.parametrize("word, place", [
    ("3,4", dict(col=3, row=4)), ("100,200px", dict(x=100, y=200)), ("null", None),
])
def test_home_is_typed_as_a_place(start, word, place):
    daemon = start("--set", "home=9,9")
    assert daemon.ctl("--json", "set", f"home={word}").json["home"] == place


@pytest.mark.parametrize("home, code", [("Nowhere", 3), (dict(object=77), 3), (5, -32602)], ids=str)
def test_a_home_that_the_map_lacks_is_refused(client, home, code):
    before = client.call("set", home=dict(col=1, row=1))
    error = client.refused("set", home=home, home_zoom=3)
    assert error.code == code and "home" in error.message
    assert client.call("set") == before


def test_a_home_that_is_missing_when_it_is_needed_is_logged(start):
    daemon = start("--set", "home=Nowhere", "--set", "idle_after=1")
    until(lambda: 'home: no item or object is named "Nowhere"' in daemon.log, "the log")
    assert not daemon.client.call("status")["camera"]["moving"]


def test_a_kiosk_without_a_map_idles_too(start, tmp_path):
    client = start("--kiosk", "--set", "home=1,1", "--set", "idle_after=1", "--set", "idle_blank=2",
                   tmp_path / "absent.tmx").client
    until(lambda: is_blanked(client), "blanking")
    client.call("key", name="home")


@pytest.mark.parametrize("input", [TAP, KEY], ids=["touch", "key"])
def test_the_display_blanks_and_what_wakes_it_is_no_tap(client, input):
    client.call("set", idle_blank=30)
    until(lambda: is_blanked(client), "blanking")
    client.batch([("set", dict(idle_blank=AN_HOUR)), *input])
    assert not is_blanked(client) and events_so_far(client) == []
    assert not client.batch(TAP)[-1]["moving"]
    assert events_so_far(client) == ["tap"]


def test_the_touch_that_wakes_is_no_long_press_but_can_drag(client):
    x, y = client.camera()
    client.call("blank", on=True)
    client.call("touch", phase="down", x=50, y=60)
    await_idleness(client, 600)
    client.call("touch", phase="up", x=20, y=60)
    assert client.camera() == (x + 30, y) and events_so_far(client) == []


def test_a_release_does_not_wake(client):
    client.batch([("key", dict(name="x", state="down")), ("blank", dict(on=True)),
                  ("key", dict(name="x", state="up"))])
    assert is_blanked(client)


@pytest.mark.native
def test_no_timer_runs_once_all_has_happened(start):
    daemon = start("--set", "idle_after=20", "--set", "idle_blank=40")
    daemon.client.batch(TAP)
    until(lambda: is_blanked(daemon.client), "blanking")
    until(lambda: sleeps_through_a_second(daemon), "the daemon to rest", timeout=3)
