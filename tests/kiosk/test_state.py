"""--state and `forget`."""

import os
import random
import shutil
from pathlib import Path

import pytest

from harness import assert_same_picture, random_map, run, until
from harness.power_cuts import cut_power


@pytest.fixture
def path(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def keeping(start, path):
    return lambda *arguments: start("--state", path, *arguments, "--set", "animate=false",
                                    welcome=True)


def ids(daemon):
    return [item["id"] for item in daemon.client.call("items")["items"]]


def saved(keeping, *arguments):
    daemon = keeping(*arguments)
    daemon.client.call("marker", id="m", at=dict(col=3, row=3), label="Café")
    daemon.stop()


def test_a_change_is_written_by_itself_and_comes_back_over_the_config(keeping, path, tmp_path):
    daemon = keeping()
    daemon.client.batch([("marker", dict(id="m", at="Inn", label="Here")),
                         ("set", dict(fling=False)), ("zoom", dict(factor=2))])
    until(path.exists)
    expected = daemon.client.screenshot()
    daemon.kill()
    daemon = keeping(random_map().write(tmp_path), "--set", "fling=true", "--set", "keys=false")
    assert_same_picture(daemon.client.screenshot(), expected)
    assert daemon.client.call("set").items() >= dict(fling=False, keys=False).items()
    assert daemon.ctl("-", input=path.read_text()).returncode == 0
    assert daemon.client.call("reload")["map"]["path"] == str(tmp_path / "map.tmx")


def test_a_clean_exit_writes_what_is_not_yet_due(keeping, path):
    daemon = keeping()
    daemon.client.call("remove", id="*")
    until(path.exists)
    written = path.stat().st_ino
    daemon.client.call("panel", id="late", text="Late")
    daemon.client.call("wait")
    assert path.stat().st_ino == written
    daemon.stop()
    assert ids(keeping()) == ["late"]


def test_a_visitor_and_items_with_a_ttl_write_nothing(keeping, path):
    daemon = keeping()
    daemon.client.pipeline([
        ("marker", dict(id="bus", at="Inn", ttl=1e6)), ("marker", dict(id="bus", at="Bakery")),
        ("walk", dict(id="bus", to="Inn")), ("route", {"from": "hero", "to": "Inn"}),
        ("remove", dict(id="bus")), ("remove", dict(id="none")), ("key", dict(name="left")),
        *[("touch", dict(phase=phase, x=x, y=99)) for phase, x in (("down", 9), ("up", 99))],
        ("set", {}), ("floor", {}), ("block", {}), ("layer", dict(name="ground")), ("dump", {}),
        ("reload", {}), ("blank", dict(on=False)), ("wait", {})])
    daemon.stop()
    assert not path.exists()


def test_forget_empties_it_until_the_next_change(keeping, path, daemon):
    saved(keeping)
    kept = keeping()
    assert kept.ctl("forget").returncode == 0 and path.read_text() == "" and "m" in ids(kept)
    kept.stop()
    assert "m" not in ids(keeping())
    assert "--state" in daemon.client.refused("forget").message


DAMAGE = {
    "cut short": lambda data: data[:data.index(b'{"method":"zoom"')],
    "a changed digit": lambda data: data.replace(b'"size":13', b'"size":18'),
    "zeroes": lambda data: bytes(len(data)),
    "a later version": lambda data: data.replace(b"state 1", b"state 2"),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_file_is_set_aside(keeping, path, how):
    saved(keeping)
    path.write_bytes(damaged := DAMAGE[how](path.read_bytes()))
    daemon = keeping()
    assert "m" not in ids(daemon) and "hero" in ids(daemon) and "set aside" in daemon.log
    assert path.with_suffix(".damaged").read_bytes() == damaged and not path.exists()


def test_format_1_opens_whole_even_after_a_visit_to_windows(keeping, path):
    text = (Path(__file__).parents[1] / "compat/format-1.state").read_text()
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    daemon = keeping()
    assert ids(daemon) == ["hero", "way", "title"] and "not restored" not in daemon.log
    assert daemon.client.call("block")["blocked"] == ["Park"]
    assert daemon.client.call("pick", at=dict(col=1, row=1))["tiles"][-1]["gid"] == 2


def test_what_has_gone_is_logged_and_stays_in_the_file(keeping, path, tmp_path, art_folder):
    map, image = random_map().write(tmp_path), shutil.copy(art_folder / "one.png", tmp_path)
    daemon = keeping(map)
    for id, picture in ("a", image), ("b", None):
        daemon.client.call("marker", id=id, at=dict(col=1, row=1), image=picture)
    daemon.stop()
    before = path.read_bytes()
    for gone, line, left in (Path(image), 3, ["b"]), (map, 2, ["hero"]):
        gone.unlink()
        daemon = keeping()
        assert ids(daemon)[:1] == left and f"state:{line}: not restored: {gone}" in daemon.log
        daemon.stop()
        assert path.read_bytes() == path.with_suffix(".unrestored").read_bytes() == before


def test_a_script_that_repeats_itself_writes_nothing(keeping, path):
    saved(keeping)
    saved(keeping)
    os.utime(path, (0, 0))
    saved(keeping)
    assert path.stat().st_mtime == 0


@pytest.mark.native
def test_a_full_disk_is_logged_once_and_leaves_the_last_file(start, keeping, path):
    saved(keeping)
    before = path.read_bytes()
    daemon = start("--state", path, wrapper=["prlimit", "--fsize=500"], welcome=True)
    daemon.client.call("panel", id="p", text="More")
    until(lambda: "the state is not saved" in daemon.log)
    daemon.client.call("scroll", dx=5, dy=5)
    daemon.client.screenshot()
    daemon.stop()
    assert daemon.log.count("not saved") == 1 and path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_folder_that_cannot_be_written_is_logged_once(start):
    daemon = start("--state", "/proc/self/state")
    until(lambda: "not saved: cannot write /proc/self/state" in daemon.log)
    assert daemon.client.refused("forget").code == 1
    daemon.client.call("scroll", dx=5, dy=5)
    daemon.stop()
    assert daemon.log.count("not saved") == 1


def test_only_a_regular_file_can_hold_it(socket_path, tmp_path):
    done = run("tilepand", "--headless", "64x64", "--socket", socket_path, "--state", tmp_path)
    assert done.returncode == 1 and "not a regular file" in done.stderr


@pytest.mark.native
def test_killed_at_any_moment_it_comes_back_with_a_whole_scene(path):
    assert len(list(cut_power(path, random.Random(1), 12, 0.3))) == 12
