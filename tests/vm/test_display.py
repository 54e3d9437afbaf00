"""Real drivers, judged by what QEMU shows, at the awkward width of 1366."""

import contextlib

import pytest

from harness import assert_same_picture, random_map, rasterize, view_of
from harness.surviving_state import SurvivingState
from machine import USERS, wait_until

SIZE = (1366, 768)
ARGUMENTS = ("--input", "none", "/maps/map.tmx")
INTERFACES = {"atomic": {}, "legacy": {"TILEPAN_NO_ATOMIC": 1}}
CLEAR_AND_HIDE_CURSOR = r"\033c\033[?25l"

both_interfaces = pytest.mark.parametrize("interface", INTERFACES)
one_driver = pytest.mark.parametrize("machine", ["bochs"], indirect=True)


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    """The map's folder, and Tiled's picture of it."""
    folder = tmp_path_factory.mktemp("maps")
    return folder, rasterize(random_map(cols=100, rows=60).write(folder))


@pytest.fixture(scope="module")
def surviving_state(town):
    return SurvivingState(town[0] / "map.tmx", seen_at="/maps", text=False)


@pytest.fixture(scope="module", params=["bochs", "virtio-gpu"])
def machine(request, boot, town, surviving_state):
    with boot(request.param, SIZE, files={"/maps": town[0], **USERS}) as machine:
        machine.can_pan = request.param == "virtio-gpu"
        yield machine


def assert_shows(machine, town, x, y, size=SIZE):
    assert machine.call("wait")["done"]
    assert_same_picture(machine.screendump(), view_of(town[1], x, y, size))


def scroll_and_compare(machine, town, size=SIZE):
    x, y = 200, 100
    machine.call("scroll-to", x, y)
    for dx, dy, duration in [(13, 7, 0), (-1, 0, 0), (90, -60, 300), (1400, 800, 0)]:
        x, y = x + dx, y + dy
        machine.call("scroll", dx, dy, "--duration", duration)
        assert_shows(machine, town, x, y, size)


def await_connection(machine, connected):
    wait_until(lambda: machine.call("status")["screen"]["connected"] == connected,
               "the display to come or go")


@contextlib.contextmanager
def announcing(machine, *expected):
    """The block must cause these `display` events, as (connected, width), and no others."""
    def lines():
        return machine.run("cat /tmp/watch.log").splitlines()

    def catch_up(key):
        def heard():
            machine.call("key", key)
            return any(line.startswith(f"{key}\t") for line in lines())
        wait_until(heard, "the watcher")

    watcher = machine.spawn("watch", "tilepanctl watch display key --fields name,connected,width")
    try:
        catch_up("a")
        yield
        catch_up("b")
    finally:
        machine.run(f"kill {watcher}")
    assert [line for line in lines() if line.startswith("-")] == [
        f"-\t{str(connected).lower()}\t{width}" for connected, width in expected]


def force_connector(status):
    return (f"echo {status} >/sys/class/drm/card0-Virtual-1/status; "
            "echo change >/sys/class/drm/card0/uevent")


def await_picture(machine, picture):
    wait_until(lambda: machine.screendump() == picture, "the console's picture")


def write_on_console(machine, number, text):
    machine.run(f"printf '{CLEAR_AND_HIDE_CURSOR}{text}' >/dev/tty{number}")


def picture_of_console(machine, number, text):
    """Brings that console to the front, with nothing but this text."""
    machine.run(f"chvt {number}")
    write_on_console(machine, number, "")
    wait_until(lambda: not machine.screendump().getbbox(), "an empty console")
    machine.run(f"printf '{text}' >/dev/tty{number}")
    return wait_until(lambda: (dump := machine.screendump()).getbbox() and dump, "the text")


def front_console(machine):
    return machine.read("/sys/class/tty/tty0/active").decode().strip()


@both_interfaces
def test_after_scrolls_the_screen_shows_tileds_picture(machine, town, interface):
    with machine.running(*ARGUMENTS, env=INTERFACES[interface]) as status:
        screen = status["screen"]
        assert (screen["width"], screen["height"], screen["connected"]) == (*SIZE, True)
        assert f"xrgb8888, {interface}" in machine.log()
        assert (screen["present"] == "pan") == (machine.can_pan and interface == "atomic")
        scroll_and_compare(machine, town)
        assert "no display" not in machine.log()


def test_auto_pans_where_the_driver_can_and_every_frame_is_right(machine, town):
    """The margins are 341 and 192 pixels, so each long leg passes the end of one at least twice."""
    legs = [(150, 0, 6), (0, 90, 6), (-1, 1, 1), (1, -1, 1), (-130, -80, 6), (3, -2, 1)]
    with machine.running(*ARGUMENTS):
        x, y = 20, 10
        machine.call("scroll-to", x, y)
        assert_shows(machine, town, x, y)
        machine.call("stats", "--reset")
        for dx, dy, steps in legs:
            for _ in range(steps):
                x, y = x + dx, y + dy
                machine.call("scroll", dx, dy)
                assert_shows(machine, town, x, y)
        stats = machine.call("stats")
        screens = stats["pixels_copied"] / (SIZE[0] * SIZE[1])
        assert 6 < screens < 12 if machine.can_pan else screens > 19, stats
        assert machine.call("status")["screen"]["present"] == ("pan" if machine.can_pan else "copy")
        assert "copying instead" not in machine.log()


def test_another_mode_can_be_asked_for(machine, town):
    with machine.running("--mode", "800x600", *ARGUMENTS):
        scroll_and_compare(machine, town, size=(800, 600))


@pytest.mark.parametrize("interface, signal", [("atomic", "TERM"), ("legacy", "INT")])
def test_the_console_is_hidden_and_then_given_back(machine, town, interface, signal):
    later = picture_of_console(machine, 1, "B")
    assert picture_of_console(machine, 1, "A") != later
    with machine.running(*ARGUMENTS, env=INTERFACES[interface]):
        machine.call("scroll-to", 50, 60)
        write_on_console(machine, 1, "B")
        assert_shows(machine, town, 50, 60)
        machine.run(f"kill -{signal} {machine.daemon}")
        machine.exit_status("tilepand")
    # Only a console in text mode draws what was written, and switches without being asked.
    await_picture(machine, later)
    machine.run("timeout 30 chvt 2 && timeout 30 chvt 1")


@both_interfaces
def test_another_console_gets_the_display_and_hands_it_back(machine, town, interface):
    other = picture_of_console(machine, 2, "2")
    machine.run("chvt 1")
    with machine.running(*ARGUMENTS, env=INTERFACES[interface]):
        machine.call("wait")
        machine.run("timeout 30 chvt 2")
        await_picture(machine, other)
        machine.call("scroll-to", 321, 123)
        assert machine.call("wait")["done"]
        assert machine.screendump() == other

        machine.run("timeout 30 chvt 1")
        await_connection(machine, True)
        assert_shows(machine, town, 321, 123)
    assert front_console(machine) == "tty1"


def test_the_scene_outlives_a_pulled_cable_and_a_console_switch(machine, surviving_state):
    faults = [(force_connector("off"), force_connector("detect")),
              ("timeout 30 chvt 2", "timeout 30 chvt 1")]
    gone_and_back = [(False, SIZE[0]), (True, SIZE[0])]
    with machine.running(*ARGUMENTS), announcing(machine, *gone_and_back * len(faults)):
        surviving_state.place(machine.call)
        for fault, remedy in faults:
            try:
                machine.run(fault)
                await_connection(machine, False)
                assert machine.call("wait")["done"]
            finally:
                machine.run(remedy)
            await_connection(machine, True)
            surviving_state.assert_shown(machine.call, machine.screendump, SIZE)
        assert "Virtual-1 on /dev/dri/card0 is unplugged" in machine.log()


@pytest.mark.parametrize("machine", ["virtio-gpu"], indirect=True)
def test_a_display_may_come_back_with_another_mode_or_change_it_in_place(machine, surviving_state):
    def preferred_mode():
        machine.run(force_connector("detect"))
        return machine.run("head -n 1 /sys/class/drm/card0-Virtual-1/modes").strip()

    with (machine.running(*ARGUMENTS),
          announcing(machine, (False, SIZE[0]), (True, 960), (True, SIZE[0]))):
        surviving_state.place(machine.call)
        machine.run(force_connector("off"))
        await_connection(machine, False)
        machine.run(f"kill -STOP {machine.daemon}")  # or it would meet the old mode first
        try:
            machine.resize_monitor(960, 540)
            wait_until(lambda: preferred_mode() == "960x540", "the kernel to see the new mode")
        finally:
            machine.run(f"kill -CONT {machine.daemon}")
        await_connection(machine, True)
        surviving_state.assert_shown(machine.call, machine.screendump, (960, 540))

        machine.resize_monitor(*SIZE)
        wait_until(lambda: machine.call("status")["screen"]["width"] == SIZE[0], "the first mode")
        surviving_state.assert_shown(machine.call, machine.screendump, SIZE)


@one_driver
def test_a_display_that_another_program_holds_is_taken_when_it_leaves(machine, surviving_state):
    machine.run("ln -sf tilepand /bin/weston")
    holder = machine.spawn("holder", "weston --socket /run/holder --input none /maps/map.tmx")
    machine.call("--socket", "/run/holder", "--wait-daemon", "wait")
    with machine.running("--mode", "1366x768", *ARGUMENTS) as status:
        assert not status["screen"]["connected"]
        assert "/dev/dri/card0 is in use by another program" in machine.log()
        report = machine.run("tilepand --doctor")
        assert f"weston (pid {holder})" in report and "stop display-manager" in report
        surviving_state.place(machine.call)
        machine.run(f"kill {holder}")
        assert machine.exit_status("holder") == 0
        await_connection(machine, True)
        surviving_state.assert_shown(machine.call, machine.screendump, SIZE)


@one_driver
def test_the_doctor_advises_each_user_and_leaves_a_running_daemon_alone(machine, town):
    machine.run("chown :44 /dev/dri/card0; chmod 660 /dev/dri/card0")
    with machine.running(*ARGUMENTS):
        machine.call("scroll-to", 77, 88)
        report = machine.run("tilepand --doctor")
        assert f"held by tilepand (pid {machine.daemon})" in report
        assert "Virtual-1 on /dev/dri/card0: 1366x768" in report
        assert "scroll by copying: bochs-drm is not known to pan" in report
        assert "/run/tilepan.sock: live" in report
        assert "FAULT: no font" in report and report.endswith("\n1 fault found.\n")

        report = machine.run("su guest -c 'tilepand --doctor'")
        assert "group video, for displays: not a member" in report
        assert 'fix: sudo usermod -aG video "$USER"' in report
        assert "FAULT: this user may not connect to /run/tilepan.sock" in report

        machine.run("sed -i 's/^video.*/&guest/' /etc/group")
        report = machine.run("su guest -c 'tilepand --doctor'")
        assert f"held, probably, by tilepand (pid {machine.daemon})" in report
        assert "no display" not in report + machine.log()
        assert_shows(machine, town, 77, 88)


def test_a_card_may_come_and_go_and_another_take_its_place(boot, town, surviving_state):
    """QEMU dies of a second hot-plugged card, so cards come by having their driver bound."""
    driver = "/sys/bus/pci/drivers/bochs-drm"
    with boot("bochs", SIZE, devices=["bochs-display,id=second,xres=800,yres=600"],
              files={"/maps": town[0]}) as machine:
        first, second = machine.run(f"cd {driver}; echo 0000:*").split()
        machine.run(f"echo {second} >{driver}/unbind; echo {first} >{driver}/unbind")
        with (machine.running(*ARGUMENTS) as status,
              announcing(machine, (True, SIZE[0]), (False, SIZE[0]), (True, 800))):
            assert (status["screen"]["output"], status["screen"]["width"]) == ("none", 1920)
            surviving_state.place(machine.call)
            machine.run(f"echo {first} >{driver}/bind")
            await_connection(machine, True)
            surviving_state.assert_shown(machine.call, machine.screendump, SIZE)

            # QEMU keeps the console of a card that has left, so it never reports the card deleted.
            machine.qmp.execute("device_del", id="display")
            await_connection(machine, False)
            assert machine.call("wait")["done"]

            machine.run(f"echo {second} >{driver}/bind")
            await_connection(machine, True)
            surviving_state.assert_shown(machine.call, lambda: machine.screendump("second"),
                                         (800, 600))


@both_interfaces
def test_a_blank_display_is_off_and_wakes_to_the_present_scene(machine, town, interface):
    def power():
        return machine.read("/sys/class/drm/card0-Virtual-1/dpms").decode().strip()

    with machine.running(*ARGUMENTS, env=INTERFACES[interface]):
        machine.call("scroll", 90, 0, "--duration", 500)
        machine.call("blank", "true")
        machine.call("scroll-to", 123, 45)
        assert machine.call("wait")["done"]
        assert power() == "Off"
        machine.call("blank", "false")
        assert_shows(machine, town, 123, 45)
        assert power() == "On"
        scroll_and_compare(machine, town)
        machine.call("blank", "true")
        machine.call("wait")
        assert "no display" not in machine.log()
    assert power() == "On"
