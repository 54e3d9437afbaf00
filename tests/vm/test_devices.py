"""Every kind of input device, through the kernel's evdev, as it comes, goes and overflows."""

import contextlib

import pytest

from kernel import udevd_program
from machine import wait_until
from visitor import (AXES, FILES, KEYPAD, MOUSE, MULTITOUCH, RESISTIVE, TYPE_A, Device, at, finger,
                     lift, listed, visiting)


@pytest.fixture(scope="module")
def machine(boot):
    return boot(devices=["virtio-keyboard-pci"], files={
        **FILES,
        "/bin/systemd-udevd": udevd_program(),
        "/etc/udev/rules.d/50-panel.rules":
            b'KERNEL=="event*", ATTRS{name}=="device*", SYMLINK+="input/panel"\n',
    })


@pytest.fixture
def visitor(machine):
    with visiting(machine) as visitor:
        yield visitor


@contextlib.contextmanager
def stalled(machine):
    machine.run(f"kill -STOP {machine.daemon}")
    wait_until(lambda: "stopped" in machine.run(f"cat /proc/{machine.daemon}/status"), "a stall")
    yield
    machine.run(f"kill -CONT {machine.daemon}")


def chord(machine, *keys):
    for key in keys:
        machine.key(key, True)
    for key in reversed(keys):
        machine.key(key, False)


def active_console(machine):
    return machine.run("cat /sys/class/tty/tty0/active").strip()


def test_devices_are_known_by_their_codes_and_the_rest_left_alone(visitor):
    for abilities in [["KEY_POWER", "KEY_VOLUMEUP"], ["BTN_SOUTH", *AXES],
                      ["INPUT_PROP_POINTER", "BTN_TOOL_FINGER", "BTN_LEFT", *RESISTIVE]]:
        visitor.create(abilities)
    for abilities in [MULTITOUCH, TYPE_A, RESISTIVE, ["BTN_LEFT", *AXES], MOUSE, KEYPAD]:
        visitor.plug(abilities)
    assert [entry["kind"] for entry in visitor.inputs().values()] == [
        "keyboard", "multitouch", "multitouch", "touch", "pointer", "mouse", "keyboard"]


def test_a_type_a_panel_keeps_its_fingers_apart_in_any_order(visitor):
    panel = visitor.plug(TYPE_A)
    panel.send(listed((100, 100)) + " BTN_TOUCH=1", listed((700, 500), (100, 100)),
               listed((80, 90), (680, 490)), listed((680, 490)), listed((675, 490)), "BTN_TOUCH=0",
               listed((33, 44)) + " BTN_TOUCH=1", "SYN_MT_REPORT=0 BTN_TOUCH=0")
    assert visitor.taps() == [(33, 44)]
    assert visitor.camera() == (25, 10)


def test_a_panel_without_a_button_goes_by_pressure(visitor):
    panel = visitor.plug(["ABS_PRESSURE:0:255", *AXES])
    panel.send(at(70, 80) + " ABS_PRESSURE=90", "ABS_PRESSURE=0")
    assert visitor.taps() == [(70, 80)]


def test_a_combined_device_points_and_types(visitor):
    device = visitor.plug(MOUSE + KEYPAD)
    device.send("REL_X=10", "BTN_LEFT=1", "BTN_LEFT=0", "KEY_ENTER=1", "KEY_ENTER=2", "KEY_ENTER=0",
                "BTN_LEFT=1", "REL_X=-30 REL_Y=12", "BTN_LEFT=0")
    assert visitor.taps() == [(410, 300)]
    assert visitor.keys() == ["enter down", "enter up"]
    assert visitor.camera() == (30, -12)


def test_the_pointer_goes_with_the_last_mouse(visitor, machine):
    def picture():
        machine.call("wait")
        return machine.screendump()

    bare = picture()
    mice = [visitor.plug(MOUSE), visitor.plug(MOUSE)]
    for mouse in mice:
        mouse.send("REL_X=5")
    for mouse in mice:
        assert picture() != bare
        visitor.unplug(mouse)
    assert picture() == bare


def test_fingers_of_different_sources_do_not_collide(visitor, machine):
    first, second = visitor.plug(MULTITOUCH), visitor.plug(MULTITOUCH)
    machine.call("touch", "down", 700, 500)
    first.send(finger(0, 100, 100, id=1))
    second.send(finger(0, 300, 200, id=1), lift(0))
    first.send(finger(0, 60, 100))
    assert visitor.taps() == [(300, 200)]
    assert visitor.camera() == (40, 0)


def test_taps_within_one_read_all_count(visitor, machine):
    panel = visitor.plug(MULTITOUCH)
    with stalled(machine):
        panel.send(finger(0, 1, 2, id=1), lift(0) + " " + finger(0, 300, 4, id=2), lift(0))
    assert visitor.taps() == [(1, 2), (300, 4)]


def test_a_faulty_panel_does_not_fill_the_log(visitor, machine):
    panel = visitor.plug(MULTITOUCH)
    log = machine.log()
    panel.send(finger(0, 1, 2, id=1), finger(0, 1, 2, id=2), lift(0))
    assert visitor.taps() == [(1, 2)]
    assert machine.log() == log


def test_lost_events_cause_no_jump_no_tap_and_no_stuck_key(visitor, machine):
    panel = visitor.plug(MULTITOUCH + KEYPAD)
    panel.send(finger(0, 100, 100, id=1) + " KEY_ENTER=1")
    assert visitor.keys() == ["enter down"]
    with stalled(machine):
        panel.send(lift(0) + " KEY_ENTER=0", finger(0, 500, 400, id=2))
        for _ in range(15):
            panel.send(*["ABS_MT_POSITION_X=5200", "ABS_MT_POSITION_X=5205"] * 40)
    assert visitor.keys() == ["enter down", "enter up"]
    panel.send(finger(0, 480, 400), lift(0))
    assert visitor.taps() == []
    assert visitor.camera() == (20, 0)


def test_a_device_that_leaves_lifts_its_fingers_and_keys_without_a_tap(visitor, machine):
    device = visitor.plug(RESISTIVE + KEYPAD)
    device.send(at(100, 100) + " BTN_TOUCH=1 KEY_LEFT=1")
    assert machine.call("status")["camera"]["moving"]
    visitor.unplug(device)
    assert not machine.call("status")["camera"]["moving"]
    assert visitor.keys() == ["left down", "left up"]
    assert visitor.taps() == []


def test_a_device_that_takes_over_a_number_unseen_is_opened(visitor, machine):
    old = visitor.plug(KEYPAD)
    with stalled(machine):
        old.unplug()
        new = visitor.create(RESISTIVE)
    assert new.node == old.node
    wait_until(lambda: list(visitor.inputs())[1:] == [new.name], "the new device alone")


def test_a_tablet_is_hot_plugged(visitor, machine):
    machine.plug("virtio-tablet-pci", "tablet")
    wait_until(lambda: "QEMU Virtio Tablet" in visitor.inputs(), "the tablet")
    machine.point_at(123, 456)
    machine.button(True)
    machine.button(False)
    assert wait_until(visitor.taps, "a tap") == [(123, 456)]
    machine.unplug("tablet")
    wait_until(lambda: "QEMU Virtio Tablet" not in visitor.inputs(), "the tablet to go")


def test_only_a_named_device_is_opened_and_when_it_comes(machine):
    probe = Device(machine, KEYPAD)
    probe.unplug()
    machine.run(f"ln -s {probe.node} /tmp/panel")
    with visiting(machine, "--input", "/tmp/panel") as visitor:
        assert visitor.inputs() == {}
        visitor.plug(RESISTIVE)
        assert [entry["path"] for entry in visitor.inputs().values()] == ["/tmp/panel"]


def test_udevd_is_followed_even_if_it_starts_later(machine):
    with visiting(machine, "--input", "/dev/input/panel") as visitor:
        udevd = machine.spawn("udevd", "systemd-udevd")
        try:
            wait_until(lambda: "control" in machine.run("ls /run/udev || true"), "udevd")
            visitor.plug(RESISTIVE).send(at(7, 8) + " BTN_TOUCH=1", "BTN_TOUCH=0")
            assert visitor.taps() == [(7, 8)]
        finally:
            machine.run(f"kill {udevd}")
            machine.exit_status("udevd")
            machine.run("rm -rf /run/udev")


def test_a_named_node_of_another_protocol_is_an_error(machine):
    status, output = machine.attempt("tilepand --input /dev/input/mice")
    assert status == 1 and b"/dev/input/mice: not an evdev device" in output


@pytest.mark.parametrize("keys", [["esc"], ["ctrl", "c"]], ids="+".join)
def test_a_keyboard_quits(machine, keys):
    machine.start()
    chord(machine, *keys)
    assert machine.stop(signal=None) == 0


def test_on_a_kiosk_no_key_quits_or_reaches_the_console(machine):
    with visiting(machine, "--kiosk") as visitor:
        for keys in [["esc"], ["ctrl", "c"], ["ctrl", "alt", "f2"]]:
            chord(machine, *keys)
        wait_until(lambda: len(visitor.keys()) == 12, "all the keys")
        assert active_console(machine) == "tty1"


def test_another_console_gets_the_keyboard_until_it_switches_back(visitor, machine):
    chord(machine, "ctrl", "alt", "f2")
    wait_until(lambda: active_console(machine) == "tty2" and not visitor.inputs(), "the switch")
    chord(machine, "ctrl", "alt", "f1")
    wait_until(lambda: active_console(machine) == "tty1" and visitor.inputs(), "the way back")
    chord(machine, "x")
    wait_until(lambda: visitor.keys()[-2:] == ["x down", "x up"], "a key")
