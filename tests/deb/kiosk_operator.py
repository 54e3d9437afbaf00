"""What the operator of a kiosk does: follows the manual, and looks at the screen."""

import re
import textwrap

from PIL import Image

from harness import BUILD, ROOT, assert_same_picture
from machine import wait_until

PICTURES = BUILD / "test-deb"


def follow(machine, heading, part=slice(None), page="kiosk.md"):
    """Runs the blocks of commands under that heading of the manual, in a login that says yes."""
    page = (ROOT / "docs" / page).read_text()
    section = re.search(rf"^## {heading}\n(.*?)(^## |\Z)", page, re.M | re.S)[1]
    blocks = re.findall(r"(?:^    .*\n)+", section, re.M)[part]
    assert blocks
    for block in map(textwrap.dedent, blocks):
        status, output = machine.as_user("keeper", f"cd /srv/tilepan; {{ {block}}} <<<y")
        assert status == 0, block + output


def assert_on_screen(machine, name):
    """The display shows the daemon's frame, which is kept for a look."""
    wait_until(lambda: machine.call("status")["screen"]["connected"], "the display")
    machine.run("tilepanctl set animate=false && tilepanctl wait")
    machine.call("screenshot", "/run/now.png")
    PICTURES.mkdir(parents=True, exist_ok=True)
    (PICTURES / "frame.png").write_bytes(machine.read("/run/now.png"))
    shown = machine.screendump()
    shown.save(PICTURES / f"{name}.png")
    assert len(shown.getcolors(1 << 24)) > 8
    with Image.open(PICTURES / "frame.png") as frame:
        assert_same_picture(shown, frame.convert("RGB"))
