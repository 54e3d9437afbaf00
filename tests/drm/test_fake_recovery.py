"""The scene outlives each fault of a display, and clients are told once."""

import resource

import pytest

from harness import until
from harness.surviving_state import SurvivingState

FIRST, OTHER = (250, 140), (400, 260)


@pytest.fixture(scope="module")
def surviving_state(town):
    return SurvivingState(town[0])


@pytest.fixture
def daemon_with_state(rig, launch, surviving_state):
    rig.set()
    daemon = launch()
    daemon.words = lambda *words: daemon.ctl("--json", *words).json
    surviving_state.place(daemon.words)
    daemon.client.call("subscribe", events=["display"])
    return daemon


@pytest.fixture
def announced(daemon_with_state):
    """The next event, which must be what `status` gives, as (connected, size)."""
    def next_event():
        screen = daemon_with_state.client.event("display")
        assert screen == daemon_with_state.client.call("status")["screen"]
        return screen["connected"], (screen["width"], screen["height"])
    return next_event


@pytest.fixture
def assert_recovers(rig, daemon_with_state, surviving_state, announced):
    def check(size):
        assert announced() == (True, size)
        surviving_state.assert_shown(daemon_with_state.words, lambda: rig.screen().picture, size)
        daemon_with_state.client.call("status")
        assert not daemon_with_state.client.events
    return check


@pytest.mark.parametrize("missing", ["connected", "present"])
def test_a_display_or_card_that_comes_back_with_another_mode(rig, announced, assert_recovers,
                                                             missing):
    rig.hotplug(**{missing: False})
    assert announced() == (False, FIRST)
    rig.hotplug()
    rig.hotplug(**{missing: True}, width=OTHER[0], height=OTHER[1])
    assert_recovers(OTHER)


def test_a_change_of_mode_is_one_event_and_a_bad_link_or_blanking_none(rig, daemon_with_state,
                                                                       assert_recovers):
    for on in (True, False):
        daemon_with_state.client.call("blank", on=on)
        daemon_with_state.client.call("wait")
    modesets = rig.events().count("atomic-modeset")
    rig.hotplug(link_bad=True)
    until(lambda: rig.events().count("atomic-modeset") > modesets)
    daemon_with_state.client.call("wait")
    rig.hotplug(link_bad=False, width=OTHER[0], height=OTHER[1])
    assert_recovers(OTHER)


def test_a_card_that_is_forbidden_is_taken_once_allowed_with_no_uevent(rig, daemon_with_state,
                                                                       announced, assert_recovers):
    rig.hotplug(connected=False, forbidden=True)
    assert announced() == (False, FIRST)
    rig.set(connected=True, forbidden=False)
    assert_recovers(FIRST)


@pytest.mark.native
def test_a_display_that_comes_while_descriptors_are_short(rig, daemon_with_state, announced,
                                                          assert_recovers):
    rig.hotplug(connected=False)
    assert announced() == (False, FIRST)
    limits = resource.prlimit(daemon_with_state.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(daemon_with_state.pid, resource.RLIMIT_NOFILE, (3, limits[1]))
    rig.hotplug(connected=True)
    until(lambda: "Too many open files" in daemon_with_state.log)
    resource.prlimit(daemon_with_state.pid, resource.RLIMIT_NOFILE, limits)
    assert_recovers(FIRST)


def test_with_no_memory_to_stand_in_for_a_lost_display_it_serves_and_tries_again(
        rig, daemon_with_state, announced, assert_recovers):
    (rig.folder / "no-memory").touch()
    rig.hotplug(connected=False)
    assert announced() == (False, FIRST)
    assert "nowhere to draw" in daemon_with_state.log
    shot = daemon_with_state.client.send("screenshot")
    (rig.folder / "no-memory").unlink()
    assert daemon_with_state.client.result(shot)["width"] == FIRST[0]
    rig.hotplug(connected=True)
    assert_recovers(FIRST)


def test_a_stuck_arrow_key_scrolls_only_while_the_display_is_on(rig, launch):
    rig.set()
    client = launch("--set", "clamp=false").client
    client.call("key", name="right", state="down")
    assert client.call("status")["camera"]["moving"]
    client.call("blank", on=True)
    assert client.call("wait")["done"]
    assert not client.call("status")["camera"]["moving"]
    client.call("blank", on=False)
    until(lambda: client.call("status")["camera"]["moving"])
