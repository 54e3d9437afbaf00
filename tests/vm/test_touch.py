"""Fingers, pointers and keys move the picture, on each display and with each way to set a mode."""

import functools

import pytest
from PIL import ImageChops

from machine import wait_until
from uinput_devices import FILES, MOUSE, MULTITOUCH, RESISTIVE, at, finger, lift, visiting


@pytest.fixture(scope="module")
def machine_with(boot):
    devices = ["virtio-tablet-pci", "virtio-keyboard-pci"]
    return functools.cache(lambda display: boot(display, devices=devices, files=FILES))


@pytest.fixture(scope="module", params=["bochs", "bochs legacy", "virtio-gpu", "virtio-gpu legacy"])
def shared_visitor(request, machine_with):
    display, _, legacy = request.param.partition(" ")
    with visiting(machine_with(display), env={"TILEPAN_NO_ATOMIC": 1} if legacy else {}) as visitor:
        visitor.machine.call("demo", "orthogonal", "--keep-items")
        yield visitor


@pytest.fixture
def visitor(shared_visitor):
    shared_visitor.machine.call("scroll-to", 100, 100)
    return shared_visitor


def picture(machine):
    machine.call("wait")
    return machine.screendump()


def assert_scrolled(machine, before, dx, dy):
    """The pointer may be anywhere in the lower half, so only the upper is compared."""
    assert len(before.getcolors(1 << 24)) > 10
    after = picture(machine)
    assert after.crop((0, 0, 800 - dx, 200)) == before.crop((dx, dy, 800, dy + 200))


def test_a_tablet_drags(visitor):
    machine = visitor.machine
    machine.point_at(500, 500)
    before = picture(machine)
    machine.button(True)
    machine.point_at(460, 480)
    machine.point_at(380, 430)
    machine.button(False)
    visitor.await_camera(220, 170)
    assert_scrolled(machine, before, 120, 70)


def test_two_fingers_drag(visitor):
    panel = visitor.plug(MULTITOUCH)
    before, taps = picture(visitor.machine), visitor.taps()
    panel.send(finger(0, 400, 300, id=1), finger(0, 380, 290), finger(1, 600, 500, id=2),
               finger(0, 330, 270) + " " + finger(1, 550, 480), lift(0), finger(1, 545, 475),
               lift(1))
    visitor.await_camera(175, 135)
    assert_scrolled(visitor.machine, before, 75, 35)
    assert visitor.taps() == taps
    visitor.unplug(panel)


def test_a_single_touch_panel_drags_and_its_tap_is_picked(visitor):
    panel = visitor.plug(RESISTIVE)
    before, taps = picture(visitor.machine), visitor.taps()
    panel.send(at(400, 300) + " BTN_TOUCH=1", at(370, 250), at(0, 0) + " BTN_TOUCH=0",
               at(799, 17) + " BTN_TOUCH=1", "BTN_TOUCH=0")
    visitor.await_camera(130, 150)
    assert_scrolled(visitor.machine, before, 30, 50)
    assert visitor.taps() == taps + [(799, 17)]
    assert visitor.machine.call("pick", 799, 17).items() <= visitor.events("tap")[-1].items()
    visitor.unplug(panel)


def test_a_held_key_scrolls(visitor):
    machine = visitor.machine
    machine.call("set", "key_speed=100")
    before = picture(machine)
    machine.key("right", True)
    wait_until(lambda: visitor.camera()[0] > 130, "the view to move")
    machine.key("right", False)
    wait_until(lambda: visitor.keys()[-2:] == ["right down", "right up"], "the release")
    x, y = visitor.camera()
    assert y == 100
    assert_scrolled(machine, before, int(x) - 100, 0)


def test_a_mouse_has_a_pointer_until_a_finger_touches(visitor):
    machine = visitor.machine
    panel, mouse = visitor.plug(RESISTIVE), visitor.plug(MOUSE)
    panel.send(at(5, 5) + " BTN_TOUCH=1", "BTN_TOUCH=0")
    bare = picture(machine)

    def pointer():
        return ImageChops.difference(picture(machine), bare).getbbox()

    for motion, (x, y) in [(["REL_X=-9999 REL_Y=-9999", "REL_X=300 REL_Y=400"], (300, 400)),
                           (["REL_X=150 REL_Y=20"], (450, 420))]:
        mouse.send(*motion)
        left, top, right, bottom = pointer()
        assert x - 2 <= left <= x + 2 and y - 2 <= top <= y + 2
        assert 8 < right - left < 48 and 8 < bottom - top < 48
    panel.send(at(700, 5) + " BTN_TOUCH=1", "BTN_TOUCH=0")
    assert pointer() is None
    mouse.send("REL_X=1")
    assert pointer() is not None
    visitor.unplug(panel)
    visitor.unplug(mouse)


def test_a_tablet_that_hovers_has_a_pointer(visitor):
    machine = visitor.machine
    machine.point_at(100, 400)
    before = picture(machine)
    machine.point_at(600, 400)
    changed = wait_until(lambda: ImageChops.difference(picture(machine), before).getbbox(), "it")
    assert abs(changed[0] - 100) <= 2 and 600 < changed[2] < 648
    assert visitor.camera() == (100, 100)
