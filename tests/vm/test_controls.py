"""Real fingers and keys on buttons, a list and a keyboard, through uinput."""

import pytest

from uinput_devices import FILES, MULTITOUCH, finger, lift, stalled, visiting

LEFT, RIGHT, KEY_A, KEY_B = (60, 50), (260, 50), (450, 470), (700, 470)


@pytest.fixture(scope="module")
def machine(boot):
    return boot(files=FILES)


@pytest.fixture
def visitor(machine):
    with visiting(machine) as visitor:
        machine.run("tilepanctl remove '*'")
        for words, box in [("panel left L", (10, 10, 180, 80)),
                           ("panel right R", (210, 10, 180, 80)),
                           ("keyboard keys ab", (400, 300, 400, 300)),
                           ("list rooms $(seq 99) --size 20", (0, 200, 300, 400))]:
            machine.run("tilepanctl {} --anchor top-left --x {} --y {} --width {} --height {}"
                        .format(words, *box))
        yield visitor


def pressed(visitor, event="tap"):
    return [tap["item"] for tap in visitor.events(event)]


def is_unmoved(visitor):
    return (visitor.zoom(), visitor.camera()) == (1, (0, 0))


def item(machine, id):
    return machine.call("items", id)["items"][0]


def test_shaky_and_overlapping_presses_each_tap_once(visitor, machine):
    panel = visitor.plug(MULTITOUCH)
    with stalled(machine):  # so that only the kernel's times count
        panel.send(finger(0, *LEFT, id=1), finger(0, 150, 20), finger(0, 20, 80), lift(0),
                   finger(0, *LEFT, id=2), finger(1, *RIGHT, id=3), lift(1), lift(0),
                   finger(2, 600, 150, id=4), finger(0, *RIGHT, id=5), finger(0, 300, 70), lift(0))
    assert pressed(visitor) == ["left", "right", "left", "right"] and is_unmoved(visitor)


def test_a_long_press_taps_or_is_a_long_press_by_what_is_watched(visitor, machine):
    panel = visitor.plug(MULTITOUCH)
    machine.spawn("taps", "sh -c 'tilepanctl watch tap key --fields event,item >/tmp/taps.txt'")
    machine.run("until grep -qs key /tmp/taps.txt; do tilepanctl key f23 >/dev/null; done")
    panel.send(finger(0, *LEFT, id=1), "pause " * 60 + lift(0))
    assert (pressed(visitor, "long-press"), pressed(visitor)) == (["left"], [])
    machine.run("until grep -q tap /tmp/taps.txt; do :; done")
    assert machine.run("grep tap /tmp/taps.txt").split() == ["tap", "left"] and is_unmoved(visitor)


def test_two_thumbs_and_a_real_keyboard_type(visitor, machine):
    panel = visitor.plug(MULTITOUCH)
    keys = visitor.plug(["KEY_W", "KEY_D", "KEY_LEFT", "KEY_ENTER"])
    panel.send(finger(0, *KEY_A, id=1), finger(1, *KEY_B, id=2), lift(0), finger(0, *KEY_A, id=3),
               lift(1), finger(1, *KEY_B, id=4), lift(0), lift(1))
    assert pressed(visitor) == [] and item(machine, "keys")["text"] == "abab"
    keys.send(*(f"KEY_{name}={value}" for name in ("W", "D", "LEFT") for value in (1, 0)))
    assert len(visitor.keys()) == 6 and item(machine, "keys")["text"] == "ababwd"
    assert is_unmoved(visitor)


def stroke(x, y, dx, dy):
    moves = (f"pause {finger(0, x + i * dx, y + i * dy)}" for i in range(1, 7))
    return [finger(0, x, y, id=1), *moves, lift(0)]


def test_a_swipe_flings_the_list_and_a_press_during_the_maps_fling_taps(visitor, machine):
    panel = visitor.plug(MULTITOUCH)
    with stalled(machine):
        panel.send(*stroke(100, 550, 0, -40))
    assert pressed(visitor) == [] and is_unmoved(visitor) and item(machine, "rooms")["scroll"] > 240
    machine.call("set", "fling=true")
    with stalled(machine):
        panel.send(*stroke(750, 150, -40, 0), finger(0, *LEFT, id=2), lift(0))
    assert pressed(visitor) == ["left"]
    assert visitor.zoom() == 1 and visitor.camera()[0] > 240
