"""The backlight, as files in place of /sys/class/backlight."""

import pytest

from harness import run, until


class Backlight:
    def __init__(self, rig, name="panel", **attributes):
        attributes = {"max_brightness": 200, "brightness": 120, "bl_power": 0, "type": "raw",
                      **attributes}
        for key, value in attributes.items():
            self.folder = rig.put(f"/sys/class/backlight/{name}/{key}", value).parent

    def state(self):
        return tuple((self.folder / name).read_text().strip()
                     for name in ("brightness", "bl_power"))

    def expect(self, level, power=0):
        until(lambda: self.state() == (str(level), str(power)), f"level {level}")


@pytest.fixture
def backlight(rig):
    rig.set()
    return Backlight(rig)


def touch(client):
    client.batch([("touch", dict(phase=phase, x=9, y=9)) for phase in ("down", "up")])


def test_brightness_sets_the_level_and_null_leaves_it_alone(backlight, launch):
    daemon = launch()
    assert daemon.client.call("set")["brightness"] is None and backlight.state() == ("120", "0")
    for brightness, level in (1, 200), (0, 0), (0.001, 1), (0.25, 50), (None, 50):
        assert daemon.client.call("set", brightness=brightness)["brightness"] == brightness
        assert backlight.state() == (str(level), "0")
    for wrong in -0.1, 1.01, "dim":
        error = daemon.client.refused("set", brightness=wrong, hud=True)
        assert error.code == -32602 and "brightness" in error.message
    assert not daemon.client.call("set")["hud"]
    daemon.stop()
    assert backlight.state() == ("50", "0")


@pytest.mark.parametrize("setting", [dict(brightness=0.5), dict(idle_dim=9),
                                     dict(blank_by="backlight")], ids=str)
def test_without_one_the_settings_are_refused(rig, launch, client, setting):
    rig.set()
    for each in launch().client, client:
        before = each.call("set")
        error = each.refused("set", hud=True, **setting)
        assert error.code == 5 and error.message.startswith(f"{[*setting][0]}: there is no backl")
        assert each.call("set", **before) == before


def test_one_that_comes_later_gets_the_configs_brightness(rig, launch, socket_path):
    rig.set()
    report = run("tilepand", "--doctor", "--input", "none", "--socket", socket_path, "--set",
                 "brightness=0.5", env=rig.environment).stdout
    assert "FAULT: there is no backlight" in report
    daemon = launch("--set", "brightness=0.5")
    assert "there is no backlight" in daemon.log
    Backlight(rig).expect(100)


def test_of_several_the_connectors_own_or_the_firmwares_is_taken(rig, backlight, launch):
    firmware = Backlight(rig, "z-acpi", type="firmware")
    launch("--set", "brightness=1").stop()
    own = Backlight(rig, "10-0045", display_name="HDMI-A-1")
    launch("--set", "brightness=0.1")
    assert [each.state()[0] for each in (backlight, firmware, own)] == ["120", "200", "20"]


@pytest.mark.parametrize("brightness, level", [(None, 120), (1, 200)])
def test_it_dims_when_nobody_is_there_and_the_next_touch_is_a_tap(backlight, launch, brightness,
                                                                  level):
    daemon = launch()
    client = daemon.client
    client.call("subscribe", events=["tap"])
    client.call("set", idle_dim=1, brightness=brightness)
    backlight.expect(level // 4)
    client.call("set", idle_dim=1e6)
    assert backlight.state()[0] == str(level // 4)
    touch(client)
    assert backlight.state()[0] == str(level) and client.event("tap")["x"] == 9
    client.call("set", idle_dim=1)
    backlight.expect(level // 4)
    daemon.stop()
    assert backlight.state()[0] == str(level)


def test_blanking_by_backlight_leaves_the_display_and_its_touch_panel_on(rig, backlight, launch):
    client = launch("--set", "blank_by=backlight").client
    client.pipeline([("blank", dict(on=True)), ("wait", {})])
    assert backlight.state() == ("0", "4") and client.call("status")["screen"]["blanked"]
    touch(client)
    client.call("wait")
    assert backlight.state() == ("120", "0") and "off" not in rig.events()

    client.call("set", idle_blank=1)
    backlight.expect(0, 4)
    client.pipeline([("set", dict(blank_by="display")), ("wait", {})])
    assert backlight.state() == ("120", "0") and rig.events()[-1] == "off"


def test_darkness_is_undone_on_exit_and_after_a_crash(backlight, launch):
    for end, level in ("stop", 120), ("kill", 200):
        daemon = launch("--set", "blank_by=backlight")
        daemon.client.pipeline([("blank", dict(on=True)), ("wait", {})])
        getattr(daemon, end)()
        launch("--set", "blank_by=backlight").stop()
        assert backlight.state() == (str(level), "0")


def test_if_the_backlight_has_gone_the_display_goes_off(rig, backlight, launch):
    daemon = launch("--set", "blank_by=backlight")
    backlight.folder.rename(rig.folder / "gone")
    daemon.client.pipeline([("blank", dict(on=True)), ("wait", {})])
    assert rig.events()[-1] == "off" and "backlight" in daemon.log


def test_another_displays_backlight_is_never_taken(rig, launch):
    other, own = (Backlight(rig, name, display_name=name) for name in ("DSI-2", "HDMI-A-1"))
    rig.set(connected=False)
    daemon = launch("--set", "brightness=1")
    rig.hotplug(connected=True)
    own.expect(200)
    assert other.state() == ("120", "0")
    own.folder.rename(rig.folder / "gone")
    assert daemon.client.refused("set", blank_by="backlight").code == 5
