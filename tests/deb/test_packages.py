"""The life of one kiosk, in order: each test goes on from where the last one left it."""

import json
import re
import shlex
import shutil

import pytest

from debian_machine import DebianMachine
from harness import ROOT, assert_same_picture
from harness.installing import tool
from harness.wayfinder import Visitor, await_start, visit_sample
from kiosk_operator import assert_on_screen, follow
from machine import wait_until

CONFIG = "/etc/tilepan/tilepand.conf"
MUSEUM = "/var/lib/tilepan/museum/floor1.tmx"


@pytest.fixture(scope="module")
def machine(packages, first_release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("debian")
    shutil.copytree(first_release, folder / "srv/first")
    debs = [deb for deb in packages.glob("*.deb") if "dbgsym" not in deb.name]
    tool(ROOT / "tests/deb/disk", folder, *debs, timeout=1800)
    with DebianMachine(folder) as machine:
        yield machine
        print(machine.journal("'tilepan*'"))
    (folder / "disk").unlink()


def assert_a_tap_is_answered(machine, x, y):
    label = "Cell {col}, {row}".format(**machine.call("pick", x, y))
    machine.point_at(x, y)

    def tap():
        machine.button(True)
        machine.button(False)
        return machine.items().get("tapped", {}).get("label") == label

    wait_until(tap, "the script's marker")


def daemon_pid(machine):
    return int(machine.unit("tilepand", "MainPID"))


def test_it_boots_to_the_demo_without_privileges(machine):
    assert machine.run("cat /proc/1/comm") == "systemd\n"
    machine.run("systemctl is-active systemd-udevd && systemctl is-active systemd-journald")
    # Asked before any client, which would start it through the socket.
    assert machine.unit("tilepand", "ActiveState") == "active"
    assert machine.unit("tilepand", "NRestarts") == "0"
    assert machine.unit("getty@tty1", "ActiveState") == "inactive"
    process = f"/proc/{daemon_pid(machine)}"
    assert machine.run(f"stat -c %U {process}") == "tilepan\n"
    facts = machine.run(f"cat {process}/status")
    assert "CapEff:\t0000000000000000" in facts and "Seccomp:\t2" in facts
    assert machine.run(f"cut -d ' ' -f 19 {process}/task/*/stat").split().count("5") == 3
    assert machine.call("status")["error"] is None
    assert_on_screen(machine, "boot")


def test_the_service_is_exposed_by_no_more_than_2_of_10(machine):
    print(machine.run("systemd-analyze security --threshold=20 tilepand").splitlines()[-1])


def test_the_sandbox_lets_it_write_the_backlight_and_open_a_framebuffer(machine):
    """QEMU has no backlight, so a harmless number in /sys/devices stands for its level."""
    [level] = machine.run("realpath /sys/block/vda/bdi/min_ratio").split()
    machine.run("mount -t tmpfs none /sys/class/backlight; cd /sys/class/backlight; mkdir panel; "
                f"echo 20 >panel/max_brightness; ln -s {level} panel/brightness; "
                "systemctl restart tilepand")
    status, refusal = machine.attempt("tilepanctl set brightness=0.5")
    assert status != 0 and b"Permission denied" in refusal

    rule = machine.run("cat /lib/udev/rules.d/60-tilepan.rules")
    for command in re.findall(r'RUN\+="(.*?)"', rule):
        machine.attempt(command.replace("%S%p", "/sys/class/backlight/panel"))
    machine.call("set", "brightness=0.5")
    assert machine.run(f"cat {level}") == "10\n"

    good = machine.run(f"cat {CONFIG}")
    machine.write(CONFIG, good + "device = /dev/fb0\n")
    machine.run(f"echo 0 >{level}; umount /sys/class/backlight; systemctl restart tilepand")
    assert machine.call("status")["screen"]["output"] == "fb0"
    machine.write(CONFIG, good)
    machine.run("systemctl restart tilepand")


def test_another_program_that_holds_the_display_keeps_its_keys(machine):
    node = machine.run("realpath /dev/input/by-path/*i8042*kbd").strip()
    machine.run("systemctl stop tilepand; systemd-run --unit desktop sh -c "
                f"'exec cat {node} 3<>/dev/dri/card0 >/run/keys'")
    wait_until(lambda: machine.attempt("test -e /run/keys")[0] == 0, "the other program")
    machine.run("systemctl start tilepand")
    status = machine.call("status")
    assert not status["screen"]["connected"] and status["inputs"] == []

    def press():
        machine.key("shift", True)
        machine.key("shift", False)
        return machine.attempt("test -s /run/keys")[0] == 0

    wait_until(press, "the other program to get a key")
    machine.run("systemctl stop desktop")
    wait_until(lambda: machine.call("status")["inputs"], "the inputs to be taken")


def test_a_member_can_drive_it_and_another_user_cannot(machine):
    follow(machine, "Take control")
    assert machine.call("wait")["done"] and machine.call("status")["camera"]["zoom"] == 2
    status, output = machine.as_user("stranger", "tilepanctl zoom 1")
    assert status == 3 and "group" in output, output
    assert machine.call("status")["camera"]["zoom"] == 2


def test_the_doctor_finds_the_display_and_nothing_to_fix(machine):
    status, output = machine.as_user("keeper", f"sudo tilepand --doctor --config {CONFIG}")
    print(output)
    assert status == 0 and "800x600" in output and "FAULT" not in output, output


def test_a_reload_shows_the_users_map_and_leaves_the_daemon_its_console(machine):
    machine.as_user("keeper", "cp -r /usr/share/tilepan/examples museum; cd museum; "
                              "mv mall-0.tmx floor1.tmx; chmod -R go= .")
    pid = daemon_pid(machine)
    follow(machine, "Show your own map")
    assert machine.call("status")["map"]["path"] == MUSEUM
    for console, connected in [(2, False), (1, True)]:
        machine.run(f"timeout 30 chvt {console}")
        wait_until(lambda: machine.call("status")["screen"]["connected"] == connected, "the switch")
    assert daemon_pid(machine) == pid
    assert_on_screen(machine, "museum")


def test_the_doctor_tells_of_a_map_that_the_service_cannot_see(machine):
    good = machine.run(f"cat {CONFIG}")
    machine.write(CONFIG, good + "map = /home/keeper/museum/floor1.tmx\n")
    report = machine.run(f"tilepand --doctor --config {CONFIG}")
    status, refusal = machine.attempt("tilepanctl reload")
    machine.write(CONFIG, good)
    assert "FAULT: the service cannot see into home" in report and "1 fault found" in report
    assert status != 0 and b"/var/lib/tilepan" in refusal


def test_a_reload_with_a_mistake_fails_names_the_line_and_changes_nothing(machine):
    good, pid = machine.run(f"cat {CONFIG}"), daemon_pid(machine)
    machine.write(CONFIG, good + "max_zoom = 3\nfling = sometimes\n")
    status, _ = machine.attempt("systemctl reload tilepand")
    machine.write(CONFIG, good)
    assert status != 0
    assert re.search(rf"{CONFIG}\D+{len(good.splitlines()) + 2}\b", machine.journal("tilepand"))
    assert machine.call("set")["max_zoom"] == 8 and daemon_pid(machine) == pid
    assert machine.unit("tilepand", "ActiveState") == "active"


def test_the_manuals_script_answers_a_tablet_that_is_plugged_in_later(machine):
    follow(machine, "Answer taps")
    machine.plug("virtio-tablet-pci", "tablet")
    wait_until(lambda: "Virtio Tablet" in str(machine.call("status")["inputs"]), "the tablet")
    assert_a_tap_is_answered(machine, 400, 300)
    script = machine.unit("tilepan-script@taps", "MainPID")
    assert machine.run(f"stat -c %U /proc/{script}") == "tilepan-script\n"
    assert_on_screen(machine, "tap")


def test_labels_have_a_font_even_without_the_systems_cache(machine):
    def caption():
        machine.run("systemctl restart tilepand")
        wait_until(lambda: "title" in machine.items(), "the script's caption")
        assert_on_screen(machine, "label")
        return machine.screendump()

    cached = caption()
    machine.run("rm /var/cache/fontconfig/*")
    assert_same_picture(caption(), cached)
    assert machine.run("ls /var/cache/tilepan/fontconfig")
    assert machine.run("ls -A /var/lib/tilepan") == "museum\n"
    assert not re.search("fontconfig|pango|glib", machine.journal("tilepand"), re.I)


def test_a_script_that_crashes_is_started_again(machine):
    machine.call("remove", "title")
    machine.run("systemctl kill --signal KILL tilepan-script@taps")
    wait_until(lambda: "title" in machine.items(), "the script's caption")


@pytest.fixture(scope="module")
def setup_script(machine):
    """One that adds a panel and exits."""
    machine.write("/etc/tilepan/scripts/set-up.sh", "#!/bin/sh\n"
                  "touch ran /var/lib/tilepan/ran && rm /var/lib/tilepan/ran &&\n"
                  "tilepanctl panel logo Museum --anchor bottom-right\n", "755")
    machine.run("systemctl enable --now tilepan-script@set-up.sh")


@pytest.mark.parametrize("signal", ["KILL", "STOP"])
def test_it_comes_back_with_its_scripts_and_serves_who_waited(machine, setup_script, signal):
    wait_until(lambda: machine.unit("tilepan-script@set-up.sh", "SubState") == "exited", "the end")
    machine.call("panel", "old", "Before")
    pid = daemon_pid(machine)
    # A daemon that is dying could still take the connection, and one that is stopped cannot.
    gone = f"while [ -e /proc/{pid} ]; do :; done;" if signal == "KILL" else ""
    path = machine.run(f"kill -{signal} {pid}; {gone} "
                       "tilepanctl --timeout 200 --fields map.path status")
    assert path.strip() == MUSEUM and daemon_pid(machine) != pid
    assert ("Watchdog timeout" in machine.journal("tilepand")) == (signal == "STOP")
    wait_until(lambda: set(machine.items()) == {"title", "logo"}, "both scripts")
    assert_a_tap_is_answered(machine, 300, 200)
    assert_on_screen(machine, f"after-{signal.lower()}")


def test_an_upgrade_keeps_the_config_and_restarts_everything(machine, setup_script):
    pid = daemon_pid(machine)
    machine.run("dpkg --install /srv/tilepan/build/deb/tilepan_*.deb")
    assert daemon_pid(machine) not in (0, pid)
    assert machine.call("status")["map"]["path"] == MUSEUM
    wait_until(lambda: set(machine.items()) == {"title", "logo"}, "both scripts")


def test_it_boots_to_the_users_map_with_the_script_at_work(machine):
    machine.reboot()
    assert machine.unit("tilepan-script@taps", "ActiveState") == "active"
    assert machine.call("status")["map"]["path"] == MUSEUM
    wait_until(lambda: "Virtio Tablet" in str(machine.call("status")["inputs"]), "the tablet")
    assert_a_tap_is_answered(machine, 500, 350)
    assert_on_screen(machine, "reboot")


class Console:
    """What a Visitor needs of a client, through one tilepanctl for each exchange."""

    def __init__(self, machine):
        self.machine = machine

    def pipeline(self, calls):
        results = []
        for start in range(0, len(calls), 30):
            lines = "".join(json.dumps(dict(method=method, params=params)) + "\n"
                            for method, params in calls[start:start + 30])
            results += self.machine.run(
                f"printf %s {shlex.quote(lines)} | tilepanctl --json --timeout 200 -").splitlines()
        return list(map(json.loads, results))

    def call(self, method, **params):
        return self.pipeline([(method, params)])[0]


def test_the_wayfinder_serves_a_visitor_before_and_after_a_reboot(machine):
    def tap(x, y):
        machine.point_at(x, y)
        machine.button(True)
        machine.button(False)

    assert machine.unit("tilepan-wayfinder", "ActiveState") == "inactive"
    machine.run("systemctl disable --now tilepan-script@taps tilepan-script@set-up.sh")
    follow(machine, "At every boot", page="wayfinder.md")
    machine.run("echo 'idle = 0' | sed -i '1r /dev/stdin' /var/lib/tilepan/wayfinder/*.conf")
    for is_first in True, False:
        visitor = Visitor(Console(machine), tap)
        wait_until(lambda: visitor.item("search") and not visitor.client.call("set")["idle_after"],
                   "the wayfinder")
        wait_until(lambda: "Virtio Tablet" in str(machine.call("status")["inputs"]), "the tablet")
        visit_sample(visitor)
        assert_on_screen(machine, "wayfinder")
        visitor.client.call("set", idle_after=1)
        await_start(visitor, "Harbour Centre", "Ground")
        if is_first:
            machine.reboot()
    machine.run("apt-get purge --yes tilepan-wayfinder; rm -r /var/lib/tilepan/wayfinder")


def test_what_a_python_script_set_up_outlasts_a_crash(machine):
    good = machine.run(f"cat {CONFIG}")
    machine.write(CONFIG, good + "state = /var/lib/tilepan/state\n")
    machine.run("systemctl restart tilepand; "
                """python3 -c 'import tilepan; tilepan.connect().panel("kept", "Kept")'""")
    wait_until(lambda: machine.attempt("test -s /var/lib/tilepan/state")[0] == 0, "the file")
    pid = daemon_pid(machine)
    machine.run(f"kill -KILL {pid}; while [ -e /proc/{pid} ]; do :; done")
    assert "kept" in machine.items()
    machine.write(CONFIG, good)


def test_remove_stops_it_and_purge_leaves_only_the_users_files(machine):
    machine.run("apt-get remove --yes tilepan python3-tilepan")
    assert machine.attempt("systemctl is-active tilepand tilepand.socket tilepan-script@taps")[0]
    machine.run(f"test -f {CONFIG} && ! test -e /run/tilepan/tilepan.sock")
    follow(machine, "Remove")
    assert machine.unit("getty@tty1", "ActiveState") == "active"
    left = machine.run("find /etc /usr /var/cache -path '*tilepan*' ! -path '*libtilepan*' "
                       "! -type d ! -name 'tilepan.[h3p]*'")
    assert sorted(left.split()) == ["/etc/tilepan/scripts/set-up.sh", "/etc/tilepan/scripts/taps"]
    machine.run(f"test -f {MUSEUM}")


def test_installing_on_a_running_system_shows_the_demo_at_once(machine):
    machine.run("userdel tilepan-script && userdel tilepan && groupdel tilepan")
    machine.run("rm -r /var/lib/tilepan /var/lib/tilepan-script")
    follow(machine, "Install")
    assert machine.unit("tilepand", "ActiveState") == "active"
    assert machine.unit("getty@tty1", "ActiveState") == "inactive"
    assert machine.call("status")["map"]["path"] is None
    assert_on_screen(machine, "install")


def test_the_first_release_upgrades_in_place(machine):
    machine.run("apt-get purge --yes tilepan python3-tilepan; "
                "dpkg --install /srv/first/tilepan_*.deb /srv/first/libtilepan0_*.deb "
                "/srv/first/libtilepan-dev_*.deb; "
                "cp -r /usr/share/tilepan/examples /var/lib/tilepan/old")
    config = machine.run(f"cat {CONFIG}") + "map = /var/lib/tilepan/old/mall-0.tmx\nmax_zoom = 3\n"
    machine.write(CONFIG, config)
    machine.write("/etc/tilepan/scripts/old", "#!/bin/sh\nexec /var/lib/tilepan/old/wayfinder.sh\n",
                  "755")
    machine.run("systemctl reload tilepand && systemctl enable --now tilepan-script@old")
    wait_until(lambda: len(machine.items()) > 1, "its example")
    assert machine.call("status")["version"] == "0.1.0"
    ids = set(machine.items())

    machine.run("apt-get install --yes -o Dpkg::Options::=--force-confold "
                "/srv/tilepan/build/deb/{tilepan,libtilepan0,libtilepan-dev}_*.deb")
    assert machine.call("status")["version"] != "0.1.0"
    assert machine.run(f"cat {CONFIG}") == config and machine.call("set")["max_zoom"] == 3
    wait_until(lambda: set(machine.items()) >= ids, "the same example")
    assert_on_screen(machine, "upgrade")
