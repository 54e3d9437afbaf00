"""What a real kernel can show of a small board: a framebuffer, `video=`, and a busy card."""

import pytest

from harness import assert_same_picture, random_map, rasterize, to_rgb565, view_of
from machine import wait_until
from test_display import ARGUMENTS, await_picture, picture_of_console, write_on_console

SIZE = (800, 600)


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maps")
    return folder, rasterize(random_map(cols=60, rows=40).write(folder))


def await_view(machine, expected):
    """The kernel may pass the pixels on a little later. QEMU widens 5 bits with zeroes."""
    def coarse(picture):
        return to_rgb565(picture) if is_short else picture

    is_short = machine.call("status")["screen"]["format"] == "rgb565"
    wait_until(lambda: coarse(machine.screendump()) == coarse(expected), "the picture")


@pytest.mark.parametrize("bits", [16, 32])
def test_a_framebuffer_shows_the_map_and_gives_the_console_back(boot, town, bits):
    """vesafb is no DRM driver. At 32 bits it is found without being named."""
    with boot(None, SIZE, devices=["VGA,id=display"], files={"/maps": town[0]},
              vesa_mode={16: 0x314, 32: 0x343}[bits]) as machine:
        assert machine.run("cat /sys/class/graphics/fb0/bits_per_pixel") == f"{bits}\n"
        later = picture_of_console(machine, 1, "B")
        other = picture_of_console(machine, 2, "2")
        picture_of_console(machine, 1, "A")
        naming = ["--device", "/dev/fb0"] if bits == 16 else []
        with machine.running(*naming, *ARGUMENTS) as status:
            assert (status["screen"]["output"], status["screen"]["present"]) == ("fb0", "copy")
            write_on_console(machine, 1, "B")
            for x, y in (200, 100), (213, 107):
                machine.call("scroll-to", x, y)
                await_view(machine, view_of(town[1], x, y, SIZE))
            machine.run("timeout 30 chvt 2")
            await_picture(machine, other)
            machine.run("timeout 30 chvt 1")
            await_view(machine, view_of(town[1], x, y, SIZE))
        await_picture(machine, later)


@pytest.fixture(scope="module")
def machine(boot, town):
    return boot("bochs", (1024, 768), devices=["virtio-tablet-pci", "virtio-keyboard-pci"],
                files={"/maps": town[0]}, arguments="video=Virtual-1:800x600,rotate=180")


def test_the_kernels_video_option_chooses_the_mode_and_its_rotation_is_flagged(machine, town):
    assert "FAULT: video=Virtual-1:800x600,rotate=180" in machine.run("tilepand --doctor")
    for arguments, size in ([], SIZE), (["--mode", "preferred"], (1024, 768)):
        with machine.running(*arguments, *ARGUMENTS):
            machine.call("scroll-to", 31, 17)
            assert machine.call("wait")["done"]
            assert_same_picture(machine.screendump(), view_of(town[1], 31, 17, size))
            assert ("video=" in machine.log()) == (size == SIZE)


def test_a_cards_emulated_framebuffer_can_be_named(machine, town):
    with machine.running("--device", "/dev/fb0", *ARGUMENTS):
        machine.call("scroll-to", 5, 6)
        await_view(machine, view_of(town[1], 5, 6, SIZE))


def test_the_program_that_holds_the_display_keeps_its_keys_and_touches(machine):
    """A grab would starve a plain reader, which stands for that program's own input code."""
    def sizes():
        return [len(machine.read(f"/tmp/reader-{node}.log")) for node in nodes]

    nodes = machine.run("ls /dev/input | grep event").split()
    nodes = [node for node in nodes if "Virtio" in machine.run(
        f"cat /sys/class/input/{node}/device/name")]
    holder = machine.spawn("holder", "tilepand --socket /run/holder --input none /maps/map.tmx")
    machine.call("--socket", "/run/holder", "--wait-daemon", "wait")
    readers = [machine.spawn(f"reader-{node}", f"cat /dev/input/{node}") for node in nodes]
    with machine.running("--kiosk", "/maps/map.tmx") as status:
        assert len(nodes) == 2 and status["inputs"] == [] and not status["screen"]["connected"]
        assert "event" not in machine.run(f"ls -l /proc/{machine.daemon}/fd | grep -v anon_inode")

        def press():
            for down in True, False:
                machine.key("a", down)
                machine.button(down)
            return all(sizes())

        wait_until(press, "the other program to get both")
        machine.run(f"kill {holder} {' '.join(map(str, readers))}")
        wait_until(lambda: len(machine.call("status")["inputs"]) >= 2, "the inputs to be taken")
        assert machine.call("status")["screen"]["connected"]
