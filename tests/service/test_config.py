"""--config, and reading it again."""

import signal

import pytest

from harness import random_map, run, until

CLEAN = """\
# A museum
map = maps/floor 1.tmx
rotate = 90
kiosk = true
memory_limit = 300
hud = true
clamp = false
background = #203040
home = 3,4
idle_after = 60000
font = DejaVu Serif
"""


def each_line(change):
    return "".join(change(*line.split(" = ")) + "\n" for line in CLEAN.splitlines()[1:])


SAVED = {
    "BOM": "\ufeff" + CLEAN,
    "BOM before a name": "\ufeff" + CLEAN.split("\n", 1)[1],
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "double quotes": each_line(lambda name, value: f'{name} = "{value}"'),
    "single quotes": each_line(lambda name, value: f"{name} = '{value}' # why"),
    "curly quotes": each_line(lambda name, value: f"{name} = \u201c{value}\u201d"),
    "letter case": each_line(lambda name, value: f"{name.upper()} = {value.replace('tr', 'Tr')}"),
    "hyphens": CLEAN.replace("_", "-"),
    "yes": CLEAN.replace("true", "yes").replace("false", "no"),
    "on": CLEAN.replace("true", "ON").replace("false", "off"),
    "no spaces": each_line(lambda name, value: f"{name}={value}"),
    "indented": each_line(lambda name, value: f" \t{name}\t=  {value} \t\n"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").replace("\n", "\u00a0\n"),
    "colons": CLEAN.replace(" = ", ": "),
    "comments": each_line(lambda name, value: f"; about it\n{name} = {value}  # why; and more"),
    "as flags": each_line(lambda name, value: f"--{name} = {value}"),
    "a section": "[tilepand]\n" + CLEAN,
    "backslashes": CLEAN.replace("/", "\\"),
    "twice": "hud = false\nmap = other.tmx\nrotate = 180\n" + CLEAN,
}


@pytest.fixture
def config(tmp_path):
    random_map().write(tmp_path / "maps", "floor 1.tmx")
    random_map(cols=30).write(tmp_path / "maps", "floor 2.tmx")
    (tmp_path / "tilepand.conf").write_text(CLEAN)
    return tmp_path / "tilepand.conf"


def state(client):
    status = client.call("status")
    return dict(client.call("set"), map=status["map"], screen=status["screen"],
                camera=status["camera"], items=client.call("items"), error=status["error"])


def test_a_config_gives_the_map_options_and_settings(start, config):
    now = state(start("--config", config).client)
    assert now["map"]["path"] == str(config.parent / "maps/floor 1.tmx")
    assert (now["screen"]["rotate"], now["hud"], now["clamp"]) == (90, True, False)
    assert (now["background"], now["home"]) == ("#203040", dict(col=3, row=4))
    assert (now["idle_after"], now["font"]) == (60000, "DejaVu Serif")


def test_however_it_is_saved_it_reads_as_the_clean_one(start, config):
    clean = state(start("--config", config).client)
    for name, text in SAVED.items():
        config.write_bytes(text.encode())
        daemon = start("--config", config)
        assert state(daemon.client) == clean, name
        daemon.stop()


def test_flags_win_wherever_they_stand(start, config):
    config.write_text(CLEAN + "device = /dev/dri/card9\ninput = /dev/input/event99\n")
    other = config.parent / "maps/floor 2.tmx"
    client = start("--rotate", 0, "--config", config, "--set", "hud=false", "--input", "none",
                   other).client
    for _ in range(2):
        now = state(client)
        assert (now["screen"]["rotate"], now["hud"], now["clamp"]) == (0, False, False)
        assert now["map"]["path"] == str(other)
        assert client.call("reload")["needs_restart"] == []


MISTAKES = [
    (b"colour = red", "colour"),
    (b"hud = maybe", "hud"),
    (b"rotate = 45", "rotate"),
    (b"key_speed = -1", "key_speed"),
    (b"hud", "NAME = VALUE"),
    (b"[display]", "no sections"),
    (b"mode =", "needs a value"),
    (b'font = "Sans', "closing"),
    (b'font = "Sans" Bold', "Bold"),
    (b"home = Shop #2", "comment"),
    (b"min_zoom = 9", "max_zoom"),
    (b"config = other.conf", "command line"),
    (b"font = Caf\xe9", "UTF-8"),
    ("hud = true".encode("utf-16"), "UTF-16"),
    (b"font = " + b"x" * 9000, "8192"),
]


@pytest.mark.parametrize("line, cause", MISTAKES, ids=[cause for _, cause in MISTAKES])
def test_a_mistake_names_its_line_and_on_reload_changes_nothing(start, config, line, cause):
    client = start("--config", config).client
    before = state(client)
    config.write_bytes(b"\r\n".join([b"hud = false", b"", b"map = maps/floor 2.tmx", line,
                                     b"fling = no"]))
    error = client.refused("reload")
    assert f"{config}:4: " in error.message and cause in error.message
    assert state(client) == before
    refused = run("tilepand", "--headless", "64x64", "--config", config)
    assert refused.returncode == 2 and error.message in refused.stderr


def test_a_reload_whose_map_is_bad_changes_no_setting(start, config):
    client = start("--config", config).client
    before = state(client)
    config.write_text("hud = false\nmap = missing.tmx\n")
    assert "missing.tmx" in client.refused("reload").message
    assert state(client) == before


def test_a_reload_takes_what_changed_and_keeps_the_view_of_the_same_map(start, config):
    client = start("--config", config).client
    client.call("set", key_speed=5)
    client.call("marker", id="me", at=dict(col=1, row=1))
    client.call("scroll-to", x=7, y=9)
    random_map(cols=25).write(config.parent / "maps", "floor 1.tmx")
    config.write_text(CLEAN.replace("hud = true", "fling = no").replace("90", "180"))
    assert client.call("reload")["needs_restart"] == ["rotate"]
    now = state(client)
    assert (now["hud"], now["fling"], now["key_speed"]) == (False, False, 5)
    assert now["map"]["cols"] == 25 and client.camera() == (7, 9) and now["items"]["items"]


def test_sighup_reloads_and_logs_a_mistake(start, config):
    daemon = start("--config", config)
    config.write_text("hud = perhaps\n")
    daemon.process.send_signal(signal.SIGHUP)
    until(lambda: f"{config}:1: " in daemon.log, "the mistake in the log")
    config.write_text("map = maps/floor 2.tmx\n")
    daemon.process.send_signal(signal.SIGHUP)
    until(lambda: state(daemon.client)["map"]["cols"] == 30, "the other map")
    config.write_text("")
    assert daemon.client.call("reload")["map"]["path"] is None


def test_with_no_map_named_a_reload_reads_the_scripts_map_again(client, config):
    path = config.parent / "maps/floor 1.tmx"
    client.call("load", path=path, layout="slide")
    random_map(cols=25).write(path.parent, path.name)
    map = client.call("reload")["map"]
    assert (map["cols"], map["layout"]) == (25, "slide")


def test_a_kiosk_shows_the_mistake_until_a_reload_succeeds(start, config):
    config.write_text("\nhud = perhaps\n")
    client = start("--kiosk", "--config", config).client
    assert f"{config}:2: " in client.call("status")["error"]
    config.write_text(CLEAN)
    client.call("reload")
    now = state(client)
    assert now["error"] is None and now["hud"] and now["map"]["cols"] == 20


@pytest.mark.parametrize("name", ["missing.conf", "maps"])
def test_a_config_that_cannot_be_read_is_named(config, name):
    refused = run("tilepand", "--headless", "64x64", "--config", config.parent / name)
    assert refused.returncode == 2 and name in refused.stderr


def test_a_reload_does_not_undo_a_load_that_came_just_before(daemon, config):
    client, script = daemon.client, daemon.connect()
    client.call("load", path=config.parent / "maps/floor 1.tmx")
    slow = random_map(cols=400, rows=400).write(config.parent, "slow.tmx")
    loading = script.send("load", path=str(slow))
    client.call("reload")
    script.result(loading)
    assert client.call("status")["map"]["cols"] == 400


def test_every_setting_that_leaves_the_file_gets_its_default_back(start, config):
    defaults = start().client.call("set")
    config.write_text(CLEAN + "min_zoom = 9\nmax_zoom = 16\nhome_zoom = 2\nfilter = smooth\n")
    client = start("--config", config).client
    config.write_text("")
    client.call("reload")
    assert client.call("set") == defaults


def test_under_nohup_a_hangup_does_not_stop_it(start):
    daemon = start(wrapper=["nohup"])
    daemon.process.send_signal(signal.SIGHUP)
    daemon.client.call("redraw")
    daemon.client.call("wait")
    assert daemon.process.poll() is None


def test_a_line_that_a_later_one_replaces_needs_no_restart(start, config):
    client = start("--config", config).client
    config.write_text("rotate = 180\n" + CLEAN)
    assert client.call("reload")["needs_restart"] == []
