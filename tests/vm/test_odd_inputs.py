"""Dirty, cheap and unmeasured panels, barcode readers, encoders and sticks, through uinput."""

import random

import pytest

from harness.calibrating import find_target
from machine import wait_until
from uinput_devices import (AXES, FILES, MT_AXES, MULTITOUCH, RESISTIVE, TYPE_A, Device, at, finger,
                            lift, listed, stalled, visiting)

PALM, FINGER = "ABS_MT_TOOL_TYPE=2", "ABS_MT_TOOL_TYPE=0"
POINTER = ["BTN_LEFT", *AXES]
READER = [f"KEY_{name}" for name in [*"0123456789D", "MINUS", "ENTER", "LEFTSHIFT"]] + ["MSC_SCAN"]
AT_REST = dict(x=0, y=0, zoom=1, moving=False)


@pytest.fixture(scope="module")
def machine(boot):
    return boot(files=FILES)


@pytest.fixture
def visitor(machine):
    with visiting(machine) as visitor:
        yield visitor


def drag(slot, id):
    """60 pixels left and 20 up."""
    return [finger(slot, 300, 200, id=id), finger(slot, 270, 190), finger(slot, 240, 180),
            lift(slot)]


def camera(machine):
    return machine.call("status")["camera"]


def test_a_contact_that_stays_for_five_seconds_no_longer_spoils_taps_and_drags(visitor):
    panel = visitor.plug(MULTITOUCH + ["BTN_TOUCH"])
    panel.send(finger(0, 700, 500, id=1) + " BTN_TOUCH=1", finger(0, 702, 499))

    def taps_after_another():
        panel.send(finger(1, 30, 40, id=2), lift(1))
        return visitor.taps()

    assert wait_until(taps_after_another, "a tap") == [(30, 40)]
    panel.send(*drag(1, id=3))
    assert (visitor.zoom(), visitor.camera()) == (1, (60, 20))
    panel.send(finger(0, 690, 499), lift(0) + " BTN_TOUCH=0")
    assert (visitor.taps(), visitor.camera()) == ([(30, 40)], (72, 20))


def test_palms_and_contacts_far_out_of_range_neither_tap_nor_pinch(visitor):
    panel = visitor.plug(MULTITOUCH + ["ABS_MT_TOOL_TYPE:0:2"])
    panel.send(f"{finger(2, 700, 500, id=1)} {PALM}", lift(2),
               finger(3, 700, 500, id=2), PALM, lift(3),
               finger(4, 700, 500, id=3), f"{PALM} {lift(4)}",
               finger(5, 6000, 100, id=4), lift(5), finger(5, 100, -400, id=5), lift(5))
    assert visitor.taps() == []
    landing, step, *rest = drag(0, id=7)
    panel.send(finger(5, 6000, 6000, id=8), f"{finger(2, 700, 500, id=6)} {FINGER}", landing,
               f"{step} ABS_MT_SLOT=2 {PALM}", *rest, finger(0, 805, 40, id=9), lift(0))
    assert (visitor.taps(), visitor.zoom(), visitor.camera()) == ([(799, 40)], 1, (60, 20))


def test_type_a_panels_tap_and_drag_however_they_list_and_lift(visitor, machine):
    def bare(x, y):
        return at(x, y, "ABS_MT_POSITION")

    def sized(x, y, size=5):
        return f"ABS_MT_TOUCH_MAJOR={size} {listed((x, y))}"

    with_size = ["ABS_MT_TOUCH_MAJOR:0:255", *MT_AXES]
    taps = []
    for abilities, contact, release in [
        (TYPE_A, lambda x, y: f"{bare(x, y)} BTN_TOUCH=1", "BTN_TOUCH=0"),
        (with_size, lambda x, y: f"{bare(x, y)} ABS_MT_TOUCH_MAJOR=5", "ABS_MT_TOUCH_MAJOR=0"),
        (with_size, sized, sized(0, 0, size=0)),
        (with_size, lambda x, y: sized(x, y, size=0), "SYN_MT_REPORT=0"),
    ]:
        taps.append((100 * len(taps), 44))
        visitor.plug(abilities).send(contact(*taps[-1]), release, contact(300, 200),
                                     contact(270, 190), contact(240, 180), release)
        assert (visitor.taps(), visitor.camera()) == (taps, (60 * len(taps), 20 * len(taps)))


@pytest.mark.parametrize("pointer_first", [False, True], ids=["panel first", "pointer first"])
def test_a_touch_that_two_nodes_report_counts_once(visitor, machine, pointer_first):
    panel, pointer = visitor.plug(MULTITOUCH), visitor.plug(POINTER)

    def report(*frames):
        for frame in frames:
            for device, events in list(zip((panel, pointer), frame))[::-1 if pointer_first else 1]:
                device.send(events)

    def landing(x, y):
        return finger(0, x, y, id=1), f"{at(x, y)} BTN_LEFT=1"

    release = lift(0), "BTN_LEFT=0"
    report(landing(30, 40), release)
    presses = visitor.events("tap") + visitor.events("long-press")  # on a slow host, it is long
    assert [(press["x"], press["y"]) for press in presses] == [(30, 40)]
    with stalled(machine):
        report(landing(300, 200), (finger(0, 240, 180), at(240, 180)), release)
    assert (visitor.zoom(), visitor.camera()) == (1, (60, 20))
    report(landing(300, 300), [finger(1, 400, 300, id=2)], (finger(0, 200, 300), at(200, 300)),
           [lift(1)], release)
    assert visitor.zoom() == 2
    pointer.send(f"{at(600, 70)} BTN_LEFT=1", "BTN_LEFT=0")
    assert visitor.taps()[-1] == (600, 70)


def test_a_device_that_udev_says_to_ignore_is_left_alone_unless_it_is_named(machine):
    ignored, used = Device(machine, RESISTIVE), Device(machine, RESISTIVE)
    try:
        machine.run("mkdir -p /run/udev/data")
        for device, value in (ignored, 1), (used, 0):
            machine.run(f"echo E:LIBINPUT_IGNORE_DEVICE={value} >/run/udev/data/c$(cat "
                        f"/sys/class/input/$(basename {device.node})/dev)")
        assert f"{ignored.node}: left alone: udev sets LIBINPUT_IGNORE_DEVICE" in machine.run(
            "tilepand --doctor")
        for arguments, device in ([], used), (["--input", ignored.node], ignored):
            with machine.running(*arguments) as status:
                assert [entry["name"] for entry in status["inputs"]] == [device.name]
    finally:
        machine.run("rm -r /run/udev")
        ignored.unplug()
        used.unplug()


def typed(text, pause=""):
    """A USB reader's reports for that text."""
    for character in text:
        keys = ["LEFTSHIFT"] * character.isupper() + [
            {"-": "MINUS", "\n": "ENTER"}.get(character, character.upper())]
        for value in 1, 0:
            yield " ".join([pause] * value + [f"MSC_SCAN=7 KEY_{key}={value}" for key in keys])


def test_a_barcode_is_a_scan_and_moves_neither_the_camera_nor_a_steered_marker(visitor, machine):
    reader = visitor.plug(READER)

    def scan(text):
        """Tries again if the emulator held up the reader, which then typed like a person."""
        def is_scanned():
            machine.call("center", "Park", "--zoom", 1)
            machine.call("marker", "me", "Park")
            before, count = state(), len(visitor.events("scan"))
            reader.send(*typed(text, "pause"), "pause " * 4)
            return visitor.events("scan")[count:] == [dict(text=text.strip())] and before

        assert wait_until(is_scanned, f"a scan of {text}") == state()

    def state():
        return camera(machine), machine.call("locate", "me")

    scan("978-3-16-148410-0\n")
    assert visitor.keys()[-4:] == ["0 down", "0 up", "enter down", "enter up"]
    scan("D-d7\n")
    machine.call("steer", "me")
    scan("dddd")

    machine.call("remove", "me")
    machine.call("scroll-to", 0, 0)
    with stalled(machine):
        reader.send(*typed("d"))
    assert wait_until(lambda: visitor.camera()[0], "a person's key to scroll") >= 30


def test_a_scan_that_overflows_the_kernels_queue_is_not_reported_in_part(visitor, machine):
    reader = visitor.plug(READER)
    with stalled(machine):
        reader.send(*typed("0123456789012\n"))  # it fits only without its MSC_SCAN events
    assert len(visitor.keys()) == 28
    scans = visitor.events("scan")
    with stalled(machine):
        reader.send(*typed("978-3-16-148410-0-1234\n"))
    assert (visitor.events("scan"), camera(machine)) == (scans, AT_REST)


def test_a_named_encoder_zooms_and_named_sticks_scroll_and_steer(machine):
    encoder = Device(machine, ["REL_X"])
    stick = Device(machine, ["ABS_X:0:255", "ABS_Y:0:255", "BTN_TRIGGER"])
    pad = Device(machine, ["ABS_HAT0X:-1:1", "ABS_HAT0Y:-1:1", "BTN_SOUTH", "BTN_DPAD_LEFT"])
    devices = [encoder, stick, pad]
    named = [word for device in devices for word in ("--input", device.node)]
    try:
        report = machine.run("tilepand --doctor")
        assert "takes it as a rotary encoder" in report and "takes it as a joystick" in report
        assert f'"{encoder.name}": encoder' in machine.run(f"tilepand --doctor {' '.join(named)}")
        with visiting(machine, *named) as visitor:
            assert [entry["kind"] for entry in visitor.inputs().values()] == [
                "encoder", "joystick", "joystick"]
            stick.send("BTN_TRIGGER=1", "BTN_TRIGGER=0", "ABS_X=140 ABS_Y=120")
            pad.send("BTN_SOUTH=1")
            assert visitor.keys() == ["btn_trigger down", "btn_trigger up", "btn_south down"]
            assert camera(machine) == AT_REST

            for device, push, release, direction in [
                (stick, "ABS_X=255", "ABS_X=128", (1, 0)), (stick, "ABS_Y=0", "ABS_Y=127", (0, -1)),
                (pad, "ABS_HAT0Y=1", "ABS_HAT0Y=0", (0, 1)),
                (pad, "BTN_DPAD_LEFT=1", "BTN_DPAD_LEFT=0", (-1, 0)),
            ]:
                device.send(push, release)
                rest = machine.call("wait")
                assert tuple((rest[axis] > 20) - (rest[axis] < -20) for axis in "xy") == direction
                machine.call("scroll-to", 0, 0)

            encoder.send("REL_X=1", "REL_X=5", "REL_X=-2")
            assert visitor.zoom() == pytest.approx(2, abs=0.002)
            assert visitor.camera() == pytest.approx((200, 150), abs=1)

            start = machine.call("marker", "me", "Park")["map_x"]
            machine.call("steer", "me")
            stick.send("ABS_X=255")
            wait_until(lambda: machine.call("locate", "me")["map_x"] > start, "the marker to move")
            visitor.unplug(stick)
            assert machine.call("wait", "me")["done"]
            assert visitor.camera() == pytest.approx((200, 150), abs=1)
    finally:
        for device in devices:
            device.unplug()


def distortion(seed):
    """From a pixel of the display to a panel's events. The seed's bits swap and reverse axes."""
    dice = random.Random(seed)
    rows = [[dice.uniform(0.6, 0.8) * (-1 if seed >> axis & 1 else 1), dice.uniform(-0.06, 0.06),
             dice.uniform(0.45, 0.55)] for axis in (0, 1)]

    def events(x, y):
        centred = [(x + 0.5) / 800 - 0.5, (y + 0.5) / 600 - 0.5][::-1 if seed & 4 else 1]
        return " ".join(f"ABS_{name}={round(4096 * (scale * own + shear * other + middle))}"
                        for name, (scale, shear, middle), (own, other)
                        in zip("XY", rows, (centred, centred[::-1])))

    return events


@pytest.mark.parametrize("seed, degrees", [(5, 0), (2, 90), (7, 270)])
def test_a_distorted_panel_is_calibrated_and_then_picks_within_two_pixels(machine, seed, degrees):
    """The last one reports up to twice the range that it claims."""
    abilities = ["BTN_TOUCH", "ABS_X:0:4095", f"ABS_Y:0:{2047 if degrees == 270 else 4095}"]
    raw = distortion(seed)
    pixels = [(2, 3), (797, 4), (400, 300), (123, 456), (795, 596), (5, 590)]
    on_screen = {0: lambda x, y: (x, y), 90: lambda x, y: (y, 799 - x),
                 270: lambda x, y: (599 - y, x)}[degrees]

    def tap(panel, *points):
        panel.send(*(events for point in points
                     for events in (f"{raw(*point)} BTN_TOUCH=1", "BTN_TOUCH=0")))

    def next_target(last):
        return wait_until(lambda: (found := find_target(machine.screendump())) != last and found,
                          "a target")

    def assert_picks(visitor, panel):
        earlier = len(visitor.taps())
        tap(panel, *pixels)
        assert visitor.taps()[earlier:] == [pytest.approx(on_screen(*pixel), abs=1)
                                            for pixel in pixels]

    with visiting(machine, "--rotate", degrees, "--calibration", "0 3 -1 -2 0 1") as visitor:
        panel, target = visitor.plug(abilities), None
        machine.spawn("calibrate", "tilepanctl calibrate")
        for miss in ([0, 0, 0, 0, 60] if degrees == 0 else []) + [0] * 5:
            target = next_target(target)
            tap(panel, (target[0] + miss, target[1]))
        assert machine.exit_status("calibrate") == 0
        matrix = machine.run("cat /tmp/calibrate.log").removeprefix("calibration = ")
        assert visitor.taps() == []
        assert_picks(visitor, panel)
        if degrees == 0:
            status, output = machine.attempt("tilepanctl calibrate --max 50")
            assert status == 1 and b"nothing has changed" in output
            assert_picks(visitor, visitor.plug(abilities))
    if degrees == 90:
        with visiting(machine, "--rotate", 90, "--calibration", matrix) as later:
            assert_picks(later, later.plug(abilities))
