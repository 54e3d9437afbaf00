"""The installed units under a real systemd, with the sandbox on and a real display behind it."""

import pytest

from harness import assert_same_picture, random_map, rasterize, view_of
from harness.installing import make
from machine import wait_until

SIZE = (800, 600)
UNITS = "/etc/systemd/system"
SOCKET = "/run/tilepan/tilepan.sock"
BARE = b"[Unit]\nDefaultDependencies=no\n"
LEAST_SYSTEM = {
    "/lib/systemd/systemd": "/lib/systemd/systemd",
    "/bin/systemctl": "/bin/systemctl",
    "/bin/systemd-sysusers": "/bin/systemd-sysusers",
    "/etc/os-release": b"ID=test\n",
    "/etc/machine-id": b"",
    "/etc/passwd": b"root:x:0:0::/:/bin/sh\n",
    "/etc/group": b"root:x:0:\nvideo:x:44:\ninput:x:45:\n",
    "/var/tmp/.keep": b"",
    f"{UNITS}/sysinit.target": BARE,
    f"{UNITS}/default.target": BARE + b"Wants=getty@tty1.service\n",
    f"{UNITS}/getty@.service": b"[Service]\nExecStart=/bin/sleep 900\n",
}


def systemctl(machine, words):
    """systemd is the first process of a namespace, and answers only those who are in it too."""
    first = "$(pidof systemd | xargs -n 1 | sort -n | head -n 1)"
    return machine.run(f"nsenter -t {first} -m -p systemctl {words} 2>&1 | cat")  # no pager


def unit_property(machine, unit, name):
    return systemctl(machine, f"show --value -p {name} {unit}").strip()


def assert_shows(machine, picture):
    machine.call("--socket", SOCKET, "load", "/var/lib/tilepan/map.tmx")
    machine.call("--socket", SOCKET, "scroll-to", 40, 30)
    assert machine.call("--socket", SOCKET, "wait")["done"]
    assert_same_picture(machine.screendump(), view_of(picture, 40, 30, SIZE))


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maps")
    return folder, rasterize(random_map(cols=30, rows=25).write(folder))


@pytest.fixture(scope="module")
def machine(boot, town, tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    make("install-service", f"DESTDIR={stage}", "BINDIR=/bin")
    machine = boot("bochs", SIZE, devices=["virtio-keyboard-pci"], files={
        **LEAST_SYSTEM, "/usr/local": stage / "usr/local", "/var/lib/tilepan": town[0],
        "/etc/tilepan": stage / "etc/tilepan"})
    # As udev's rules would have it.
    machine.run("chown :44 /dev/dri/card*; chown :45 /dev/input/event*; "
                "chmod 660 /dev/dri/card* /dev/input/event*")
    machine.run("systemd-sysusers && mount -t tmpfs run /run")
    machine.spawn("systemd", "unshare -m -p -f --mount-proc env container=test "
                             "/lib/systemd/systemd --log-target=console")
    wait_until(lambda: unit_property(machine, "getty@tty1", "ActiveState") == "active", "systemd")
    assert systemctl(machine, "start tilepand") == "", machine.console()
    return machine


def test_the_service_takes_tty1_and_the_display_without_privileges(machine, town):
    assert unit_property(machine, "getty@tty1", "ActiveState") == "inactive"
    process = machine.run("cat /proc/$(pidof tilepand)/status")
    assert "CapEff:\t0000000000000000" in process and "Seccomp:\t2" in process
    assert machine.run(f"stat -c '%a %G' {SOCKET}").split() == ["660", "tilepan"]
    assert [device["kind"] for device in machine.call("--socket", SOCKET, "status")["inputs"]
            if "Keyboard" in device["name"]] == ["keyboard"]
    assert_shows(machine, town[1])


def test_the_service_follows_console_switches_even_after_a_reload(machine, town):
    assert systemctl(machine, "reload tilepand") == ""
    for console, connected in [(2, False), (1, True)]:
        machine.run(f"timeout 30 chvt {console}")
        wait_until(lambda: machine.call("--socket", SOCKET, "status")["screen"]["connected"]
                   == connected, "the switch")
    assert_shows(machine, town[1])


@pytest.mark.parametrize("signal", ["KILL", "TERM"])
def test_the_service_comes_back_however_it_ends(machine, town, signal):
    restarts = int(unit_property(machine, "tilepand", "NRestarts"))
    machine.run(f"kill -{signal} $(pidof tilepand)")
    wait_until(lambda: int(unit_property(machine, "tilepand", "NRestarts")) > restarts, "a restart")
    assert_shows(machine, town[1])
