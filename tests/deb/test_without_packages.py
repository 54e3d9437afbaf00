"""A kiosk from `make install`, on a fresh Debian, in order."""

import pytest

from debian_machine import DebianMachine
from harness import ROOT
from harness.installing import tool
from kiosk_operator import assert_on_screen, follow

HEADING = "Without the packages"


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("debian")
    tool(ROOT / "tests/deb/disk", folder, ROOT.as_uri(), timeout=1800)
    with DebianMachine(folder) as machine:
        yield machine
        print(machine.journal("'tilepan*'"))
    (folder / "disk").unlink()


def test_the_manuals_commands_show_the_demo_without_privileges(machine):
    follow(machine, HEADING, slice(1))
    assert machine.run(f"stat -c %U /proc/{machine.unit('tilepand', 'MainPID')}") == "tilepan\n"
    assert_on_screen(machine, "make-install")
    follow(machine, "Take control")
    assert machine.call("wait")["done"] and machine.call("status")["camera"]["zoom"] == 2


def test_they_take_it_all_away_again(machine):
    follow(machine, HEADING, slice(1, None))
    assert machine.unit("tilepand", "ActiveState") == "inactive"
    assert machine.unit("getty@tty1", "ActiveState") == "active"
    assert machine.run("find /etc /usr -path '*tilepan*'") == ""
