"""`calibrate`, with the `touch` command as the finger. tests/vm has it with real panels."""

import pytest

from harness import assert_same_picture, until
from harness.calibrating import BACKDROP, find_target, tap_at, touch_targets
from harness.fake_daemon import running_ctl

IDENTITY = [1, 0, 0, 0, 1, 0]


def begin(daemon, **params):
    """Returns the waiting client and its request, once the first target is shown."""
    caller = daemon.connect()
    request = caller.send("calibrate", **params)
    until(lambda: target(daemon.client), "the first target")
    return caller, request


def target(client):
    return find_target(client.screenshot())


def touch_what_is_shown(client, count, distort=lambda x, y: (x, y)):
    shown = []
    for _ in range(count):
        shown.append(target(client))
        client.batch(tap_at(*distort(*shown[-1])))
    return shown


@pytest.mark.parametrize("present", ["copy", "pan"])
def test_the_targets_hide_the_map_and_leave_it_as_it_was(start, present):
    daemon = start("--present", present, "--set", "animate=false", env={"TILEPAN_CHECK_FLIPS": 1})
    client = daemon.client
    client.call("panel", id="button", text="Press")
    client.call("subscribe", events=["tap", "long-press"])
    before = client.screenshot()
    caller, request = begin(daemon)
    count, colour = max(client.screenshot().getcolors())
    assert colour == BACKDROP and count > 0.97 * 320 * 240
    assert touch_what_is_shown(client, 5) == [(40, 30), (280, 30), (280, 210), (40, 210),
                                              (160, 120)]
    assert caller.result(request) == dict(matrix=IDENTITY)
    assert_same_picture(client.screenshot(), before)
    client.batch(tap_at(200, 100))
    assert client.event()["params"]["x"] == 200


@pytest.mark.parametrize("degrees, matrix", [
    (0, [-1, 0, 1, 0, 1, 0]), (90, [1, 0, 0, 0, -1, 1]),
    (180, [-1, 0, 1, 0, 1, 0]), (270, [1, 0, 0, 0, -1, 1]),
])
def test_the_matrix_is_that_of_the_unrotated_display(start, degrees, matrix):
    daemon = start("--rotate", degrees)
    width = daemon.client.screenshot().width
    caller, request = begin(daemon)
    touch_what_is_shown(daemon.client, 5, lambda x, y: (width - 1 - x, y))
    assert caller.result(request)["matrix"] == matrix


def test_a_miss_starts_again_and_says_so(daemon, client):
    caller, request = begin(daemon)
    first = client.screenshot()
    touch_what_is_shown(client, 4)
    client.batch(tap_at(180, 120))
    assert target(client) == (40, 30) and client.screenshot() != first
    touch_what_is_shown(client, 5)
    assert caller.result(request)["matrix"] == IDENTITY


def test_it_gives_up_with_error_5_and_takes_its_targets_away(client):
    error = client.refused("calibrate", max=20)
    assert error.code == 5 and "within 0.02 s" in error.message
    assert target(client) is None


def test_only_one_runs_at_a_time_and_it_ends_with_its_client(daemon, client):
    caller, _ = begin(daemon)
    error = client.refused("calibrate")
    assert error.code == 5 and "already" in error.message
    assert target(client)
    caller.close()
    until(lambda: not target(client), "the targets to go")
    begin(daemon)  # the daemon must also exit cleanly in the middle of one


def test_it_wakes_the_display_and_needs_no_map(start, tmp_path):
    daemon = start("--kiosk", tmp_path / "none.tmx")
    daemon.client.call("blank", on=True)
    caller, request = begin(daemon)
    assert not daemon.client.call("status")["screen"]["blanked"]
    touch_what_is_shown(daemon.client, 5)
    assert caller.result(request)["matrix"] == IDENTITY


def test_a_finger_that_was_down_already_neither_drags_nor_counts(daemon, client):
    client.call("touch", phase="down", x=100, y=100)
    camera = client.camera()
    begin(daemon)
    for phase in "move", "up":
        client.call("touch", phase=phase, x=200, y=100)
    assert (target(client), client.camera()) == ((40, 30), camera)


def test_the_cli_outlasts_its_timeout_and_prints_a_line_that_the_config_takes(start, tmp_path):
    daemon = start()
    with running_ctl(daemon.socket, "--timeout", 0.001, "calibrate") as process:
        until(lambda: target(daemon.client), "the first target")
        touch_targets(daemon.client, 320, 240)
        line = process.stdout.read()
        assert process.wait() == 0
    assert line == "calibration = 1 0 0 0 1 0\n"
    (tmp_path / "conf").write_text(line)
    start("--config", tmp_path / "conf")
