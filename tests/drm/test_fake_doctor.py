"""--doctor finds what the daemon would, and changes nothing."""

import re
import select
import socket

import pytest

from harness import run


@pytest.fixture
def doctor(rig, socket_path):
    def doctor(*arguments, faults):
        done = run("tilepand", "--doctor", "--input", "none", "--socket", socket_path, *arguments,
                   env=rig.environment)
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.count("FAULT: ") == faults, done.stdout
        assert done.stdout.endswith(["No faults found.\n", "1 fault found.\n"][faults])
        assert ("    fix: " in done.stdout) == bool(faults)
        assert set(rig.events()) <= {"open", "drop-master", "close"}
        return done.stdout
    return doctor


def test_it_lists_every_card_and_names_the_display_that_the_daemon_takes(rig, doctor, launch,
                                                                         socket_path):
    rig.set("card0", render_only=True)
    rig.set("card1", connected=False)
    rig.set("card2", held=True)
    rig.set("card3", forbidden=True)
    rig.set("card4", width=300, driver="vc4")
    rig.set("card5", driver="\x1b[2J%s")
    report = doctor(faults=0)
    for line in ["card0 cannot drive a display", "DP-1: nothing is plugged in",
                 "held by another program", "card3: Permission denied", "card4: driver vc4, atomic",
                 "modes: 640x480@60 640x480@50 300x140@60", "driver ?[2J%s", "scroll by panning"]:
        assert line in report
    assert rig.events("card4") == ["open", "drop-master", "close"]
    assert not socket_path.exists()
    choice = re.search(r"would take (.*): (.*), turned by 0", report)
    assert f"display: {choice[1]} (vc4), {choice[2]}, atomic, pan" in launch().log


@pytest.mark.parametrize("traits, arguments, fault, fix", [
    (None, [], "there is no card in /dev/dri", "KMS driver"),
    ({"connected": False}, [], "HDMI-A-1 (no display)", "plug the display in"),
    ({"held": True}, [], "in use by another program", "stop display-manager"),
    ({}, ["--connector", "DP-1"], "HDMI-A-1 (connected)", "leave --connector out"),
    ({}, ["--mode", "800x600"], "no mode 800x600", "leave --mode"),
    ({}, ["--device", "/dev/dri/card7"], "cannot open /dev/dri/card7", "leave --device out"),
    ({"atomic": False}, ["--present", "pan"], "without atomic commits", "leave --present out"),
    ({}, ["/nowhere/map.tmx"], "/nowhere/map.tmx", "correct the path"),
    ({}, ["--socket", "/nowhere/socket"], "its socket in /nowhere", "--socket"),
])
def test_a_fault_comes_with_its_fix(rig, doctor, traits, arguments, fault, fix):
    if traits is not None:
        rig.set(**traits)
    _, _, rest = doctor(*arguments, faults=1).partition("FAULT: ")
    assert fault in rest.splitlines()[0] and fix in rest.splitlines()[1]


def test_it_follows_the_config_and_outlasts_a_mistake_there(rig, doctor, town, tmp_path):
    rig.set()
    config = tmp_path / "conf"
    config.write_text(f"map = {town[0]}\nmode = 640x480@50\n")
    report = doctor("--config", config, faults=0)
    assert "640x480 at 50.00 Hz" in report and f"{town[0]} loads" in report
    assert "copying: fake is not known to pan" in report
    config.write_text("mode = 640x480\nrotate = 45\n")
    assert f"FAULT: {config}:2: rotate" in doctor("--config", config, faults=1)


def test_it_tells_sockets_apart_without_the_connection_that_would_start_a_service(doctor,
                                                                                  socket_path):
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(socket_path))
        listener.listen()
        assert f"{socket_path}: live" in doctor("--headless", "64x64", faults=0)
        assert not select.select([listener], [], [], 0)[0]
    assert "is stale" in doctor("--headless", "64x64", faults=1)
    socket_path.unlink()
    socket_path.touch()
    assert "is not a socket" in doctor("--headless", "64x64", faults=1)
