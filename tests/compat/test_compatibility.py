"""What a release offered, every later one does. A line of released.txt is never taken out."""

from pathlib import Path

import pytest
from list_interface import recorded, list_facts

from harness import random_map


@pytest.fixture(scope="module")
def facts():
    return list_facts()


def still_holds(fact, facts):
    """A range may widen, a command require less, and a member that was null have got a value."""
    words = fact.split()
    if words[0] == "command":
        return any(set(now[3:]) <= {*words[3:], "nothing"}
                   for now in map(str.split, facts) if now[:3] == words[:3])
    if words[0] == "range":
        return any(float(now[3]) <= float(words[3]) and float(now[4]) >= float(words[4])
                   for now in map(str.split, facts) if now[:3] == words[:3])
    return words[0] in ("result", "params") and any(now.startswith(fact + " ") for now in facts)


def test_all_that_was_released_is_still_there(facts):
    assert [fact for fact in sorted(recorded() - facts) if not still_holds(fact, facts)] == []


def test_all_that_there_is_has_been_recorded(facts):
    assert sorted(facts - recorded()) == [], "run `make record-interface`"


def test_a_config_of_the_first_release_opens_whole(start, tmp_path):
    config = tmp_path / "tilepand.conf"
    config.write_bytes(Path(__file__).with_name("0.1.0.conf").read_bytes())
    path = random_map().write(tmp_path / "maps", "ground floor.tmx")
    client = start("--config", config).client
    status = client.call("status")
    assert status["map"]["path"] == str(path)
    assert [status["screen"][name] for name in ("format", "present", "rotate")] == [
        "rgb565", "pan", 270]
    assert client.call("set").items() >= dict(
        clamp=False, background="#203040", drag_gain=1.5, key_speed=300, hud=True, animate=False,
        min_zoom=0.5, max_zoom=4, filter="nearest", gestures=False, fling=False, idle_after=60000,
        idle_blank=600000, home=dict(col=3, row=4), home_zoom=2, font="DejaVu Serif").items()
