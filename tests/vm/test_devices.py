"""Every kind of input device, through the kernel's evdev, as it comes, goes and overflows."""

import pytest
from PIL import Image

from kernel import udevd_program
from machine import USERS, wait_until
from uinput_devices import (AXES, FILES, KEYPAD, MOUSE, MULTITOUCH, RESISTIVE, TYPE_A, Device, at,
                            finger, lift, listed, stalled, visiting)

# 400 pixels to the left in some 100 ms. The finger stays down.
STROKE = [finger(0, 700, 300, id=1), *[f"pause {finger(0, x, 300)}" for x in range(660, 299, -40)]]


@pytest.fixture(scope="module")
def machine(boot):
    return boot(devices=["virtio-keyboard-pci"], files={
        **FILES, **USERS,
        "/bin/prlimit": "/usr/bin/prlimit",
        "/bin/systemd-udevd": udevd_program(),
        "/etc/udev/rules.d/50-panel.rules":
            b'KERNEL=="event*", ATTRS{name}=="device*", SYMLINK+="input/panel", '
            b'ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 1 0"\n',
    })


@pytest.fixture
def visitor(machine):
    with visiting(machine) as visitor:
        yield visitor


def chord(machine, *keys):
    for key in keys:
        machine.key(key, True)
    for key in reversed(keys):
        machine.key(key, False)


def active_console(machine):
    return machine.run("cat /sys/class/tty/tty0/active").strip()


def test_devices_are_known_by_their_codes_and_the_rest_left_alone(visitor, machine):
    for abilities in [["KEY_POWER", "KEY_VOLUMEUP"], ["BTN_SOUTH", *AXES],
                      ["INPUT_PROP_POINTER", "BTN_TOOL_FINGER", "BTN_LEFT", *RESISTIVE]]:
        visitor.create(abilities)
    for abilities in [MULTITOUCH, TYPE_A, RESISTIVE, ["BTN_LEFT", *AXES], MOUSE, KEYPAD]:
        visitor.plug(abilities)
    assert [entry["kind"] for entry in visitor.inputs().values()] == [
        "keyboard", "multitouch", "multitouch", "touch", "pointer", "mouse", "keyboard"]

    report = machine.run("tilepand --doctor")
    for entry in visitor.inputs().values():
        assert f'{entry["path"]} "{entry["name"]}": {entry["kind"]}\n' in report
    for reason in ["it has only keys such as power", "it is no touch panel", "touchpads are not"]:
        assert f"left alone: {reason}" in report


def test_the_doctor_prints_no_escape_of_a_devices_name_and_tells_who_may_not_read_it(machine):
    machine.run("mkfifo /tmp/odd.in /tmp/odd.out")
    odd = machine.spawn("odd", "inject \"$(printf '%%s\\033[2J')\" /tmp/odd.in /tmp/odd.out KEY_A")
    node = machine.run("head -n 1 /tmp/odd.out").strip()
    try:
        assert f'{node} "%s?[2J": keyboard' in machine.run("tilepand --doctor")
        machine.run("chown :45 /dev/input/event*; chmod 660 /dev/input/event*")
        assert 'sudo usermod -aG input "$USER"' in machine.run("su guest -c 'tilepand --doctor'")
    finally:
        machine.run(f"kill {odd}")
        machine.exit_status("odd")


def test_a_device_that_comes_while_descriptors_are_short_is_opened_later(visitor, machine):
    machine.run(f"prlimit --pid {machine.daemon} --nofile=3:")
    device = visitor.create(RESISTIVE)
    wait_until(lambda: "Too many open files" in machine.log(), "the complaint")
    machine.run(f"prlimit --pid {machine.daemon} --nofile=1024:")
    wait_until(lambda: device.name in visitor.inputs(), "the device")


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
    panel.send(finger(0, 495, 400), lift(0))
    assert visitor.taps() == []
    assert visitor.camera() == (5, 0)


def test_a_device_that_leaves_lifts_its_fingers_and_keys_without_a_tap(visitor, machine):
    device = visitor.plug(RESISTIVE + KEYPAD)
    device.send("KEY_LEFT=1")
    assert machine.call("status")["camera"]["moving"]
    device.send(at(100, 100) + " BTN_TOUCH=1")
    visitor.unplug(device)
    assert not machine.call("status")["camera"]["moving"]
    assert visitor.keys() == ["left down", "left up"]
    assert visitor.taps() == []


def test_a_panel_that_is_unplugged_mid_drag_leaves_the_map_where_it_is(visitor, machine):
    machine.call("set", "fling=true")
    panel = visitor.plug(MULTITOUCH)
    panel.send(*STROKE)
    visitor.await_camera(400, 0)
    visitor.unplug(panel)
    assert machine.call("status")["camera"] == dict(x=400, y=0, zoom=1, moving=False)
    assert visitor.events("input") == [
        dict(state=state, path=panel.node, name=panel.name, kind="multitouch")
        for state in ("added", "removed")]
    visitor.plug(MULTITOUCH).send(finger(0, 30, 40, id=1), lift(0))
    assert visitor.taps() == [(30, 40)]


def test_a_pinch_zooms_about_its_midpoint_and_pans(visitor, machine):
    panel = visitor.plug(MULTITOUCH)
    panel.send(finger(0, 300, 300, id=1), finger(1, 500, 300, id=2),
               *[f"{finger(0, 300 - 12 * step, 300 + step)} {finger(1, 500 + 8 * step, 300 + step)}"
                 for step in range(1, 11)], lift(0), lift(1))
    assert visitor.zoom() == 2
    held = machine.call("locate", "400.5,300.5px")
    assert (held["screen_x"], held["screen_y"]) == pytest.approx((380.5, 310.5), abs=1)
    assert visitor.taps() == []


def test_gestures_go_by_the_events_own_times_however_late_they_are_read(visitor, machine):
    machine.call("set", "fling=true")
    panel = visitor.plug(MULTITOUCH)

    def distance(*ending):
        machine.call("scroll-to", 0, 0)
        with stalled(machine):
            panel.send(*STROKE, *ending)
        return machine.call("wait")["x"]

    assert distance("pause " * 12 + lift(0)) == 400
    wait_until(lambda: distance(lift(0)) > 450, "a stroke that the emulator did not hold up")
    machine.call("wait")
    with stalled(machine):
        panel.send(finger(0, 5, 6, id=1), "pause " * 55 + lift(0), finger(0, 7, 8, id=2), lift(0))
    assert [(press["x"], press["y"]) for press in visitor.events("long-press")] == [(5, 6)]
    assert visitor.taps() == [(7, 8)]


def test_the_slop_follows_the_panels_resolution(visitor):
    twelve_pixels_a_millimetre = [f"{ability}:120" if "POSITION" in ability else ability
                                  for ability in MULTITOUCH]
    for abilities, x in (twelve_pixels_a_millimetre, 100), (MULTITOUCH, 300):
        visitor.plug(abilities).send(finger(0, x, 100, id=1), finger(0, x - 20, 100), lift(0))
    assert visitor.taps() == [(100, 100)]
    assert visitor.camera() == (20, 0)


@pytest.mark.parametrize("wheels, turn", [
    (["REL_WHEEL"], ["REL_WHEEL=3", "REL_WHEEL=1"]),
    (["REL_WHEEL", "REL_WHEEL_HI_RES"],
     ["REL_WHEEL_HI_RES=60", "REL_WHEEL=4 REL_WHEEL_HI_RES=420"]),
], ids=["plain", "fine"])
def test_a_wheel_zooms_about_the_pointer(visitor, wheels, turn):
    visitor.plug(MOUSE + wheels).send("REL_X=-200 REL_Y=100", *turn)
    assert visitor.zoom() == pytest.approx(2, abs=0.001)
    assert visitor.camera() == pytest.approx((100, 200), abs=1)


def test_a_jittery_resistive_panel_is_calibrated_and_taps(machine):
    """Its axes are swapped, its x runs backwards, and the screen covers only 80% of each."""
    def raw(x, y):
        across, down = (x + 0.5) / 800, (y + 0.5) / 600
        return f"ABS_X={int((0.1 + 0.8 * down) * 4096)} ABS_Y={int((0.9 - 0.8 * across) * 4096)}"

    with visiting(machine, "--calibration", "0 -1.25 1.125 1.25 0 -0.125") as visitor:
        panel = visitor.plug(["BTN_TOUCH", "ABS_X:0:4095", "ABS_Y:0:4095"])
        for x, y in (20, 30), (700, 100), (-40, 650):
            panel.send(raw(x, y) + " BTN_TOUCH=1", raw(x + 9, y - 7), raw(x - 11, y + 4),
                       "ABS_X=0 ABS_Y=0 BTN_TOUCH=0")
        assert visitor.taps() == [(20, 30), (700, 100), (0, 599)]
        panel.send(raw(400, 300) + " BTN_TOUCH=1", raw(350, 280), "BTN_TOUCH=0")
        visitor.await_camera(50, 20)


def test_a_malformed_matrix_from_udev_is_logged_and_the_panel_works(visitor, machine):
    with stalled(machine):
        panel = visitor.create(RESISTIVE)
        number = machine.run(f"cat /sys/class/input/$(basename {panel.node})/dev").strip()
        machine.run("mkdir -p /run/udev/data; "
                    f"echo E:LIBINPUT_CALIBRATION_MATRIX=1 0 0 >/run/udev/data/c{number}")
    wait_until(lambda: panel.name in visitor.inputs(), "the panel")
    report = machine.run("tilepand --doctor")
    machine.run("rm -r /run/udev")
    for text in machine.log(), report:
        assert "LIBINPUT_CALIBRATION_MATRIX: expected six numbers" in text
    assert "fix: give six numbers in its rule" in report
    panel.send(at(7, 8) + " BTN_TOUCH=1", "BTN_TOUCH=0")
    assert visitor.taps() == [(7, 8)]


def test_at_each_rotation_the_picture_is_turned_and_a_touch_picks_the_cell_under_it(machine):
    corners = []
    for degrees in 0, 90, 180, 270:
        with visiting(machine, "--rotate", degrees, "--set", "animate=false") as visitor:
            town = machine.call("demo", "orthogonal", "--keep-camera", "--keep-items")
            machine.call("wait")
            # Pillow turns anticlockwise, which undoes the daemon's turn.
            corners.append(machine.screendump().rotate(degrees, expand=True).crop((0, 0, 600, 600)))
            assert corners[-1] == corners[0] and len(corners[0].getcolors(1 << 24)) > 10

            touched = Image.new("1", machine.size)
            touched.putpixel((130, 75), 1)
            x, y, _, _ = touched.rotate(degrees, expand=True).getbbox()
            visitor.plug(MULTITOUCH).send(finger(0, 130, 75, id=1), lift(0))
            assert [(tap["x"], tap["y"], tap["col"], tap["row"]) for tap in visitor.events("tap")] \
                == [(x, y, x // town["tile_width"], y // town["tile_height"])]


def test_a_finger_or_a_click_wakes_the_display_without_a_tap(visitor, machine):
    panel, mouse = visitor.plug(MULTITOUCH), visitor.plug(MOUSE)
    machine.call("wait")
    before = machine.screendump()
    machine.call("set", "idle_blank=1")
    wait_until(lambda: machine.call("status")["screen"]["blanked"], "blanking")
    machine.call("set", "idle_blank=0")
    panel.send(finger(0, 1, 2, id=1), lift(0), finger(0, 3, 4, id=2), lift(0))
    assert visitor.taps() == [(3, 4)]
    wait_until(lambda: machine.screendump() == before, "the picture")
    for reports in ["BTN_LEFT=1", "BTN_LEFT=0"], ["REL_X=1"]:
        machine.call("blank", "true")
        mouse.send(*reports)
        assert visitor.taps() == [(3, 4)]
        assert not machine.call("status")["screen"]["blanked"]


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


def test_udevd_and_its_matrix_are_followed_even_if_it_starts_later(machine):
    with visiting(machine, "--input", "/dev/input/panel") as visitor:
        udevd = machine.spawn("udevd", "systemd-udevd")
        try:
            wait_until(lambda: "control" in machine.run("ls /run/udev || true"), "udevd")
            visitor.plug(RESISTIVE).send(at(7, 8) + " BTN_TOUCH=1", "BTN_TOUCH=0")
            assert visitor.taps() == [(799 - 7, 8)]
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
