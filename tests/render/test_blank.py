"""`blank`, as a client sees it. What reaches a card is held by tests/drm and tests/vm."""

import pytest
from test_animation import await_frames, pond
from harness.process import sleeps_through_a_second

from harness import assert_same_picture, random_map, rasterize, until, view_of


def test_status_follows_the_command_however_often_it_is_given(client):
    for on in (False, True, True, False):
        assert client.call("blank", on=on) == {"blanked": on}
        assert client.call("status")["screen"]["blanked"] is on
        assert client.call("wait")["done"]


@pytest.mark.parametrize("words", [[], ["dim"]])
def test_a_missing_or_wrong_value_is_refused(daemon, words):
    assert daemon.ctl("blank", *words).returncode != 0
    assert not daemon.client.call("status")["screen"]["blanked"]


@pytest.mark.parametrize("present", ["copy", "pan"])
def test_moves_end_and_screenshots_show_them_while_blank(start, tmp_path, present):
    path = random_map(cols=40, rows=40).write(tmp_path)
    picture = rasterize(path)
    client = start(path, "--present", present, env={"TILEPAN_CHECK_FLIPS": 1}).client
    client.call("blank", on=True)
    client.call("scroll-to", x=31, y=17)
    assert_same_picture(client.screenshot(), view_of(picture, 31, 17, (320, 240)))
    client.call("scroll", dx=40, dy=5, duration=80)
    assert client.call("wait")["done"]
    client.call("blank", on=False)
    assert_same_picture(client.screenshot(), view_of(picture, 71, 22, (320, 240)))


def test_animated_tiles_wake_nobody_while_blank_and_run_again_after(start, art_folder):
    daemon = start(pond((1, 30), (2, 30)).write(art_folder / "sample.tmx"), size="64x48@1000")
    client = daemon.client
    client.look_at(130, 0)
    await_frames(client, 2, 1)
    client.call("blank", on=True)
    until(lambda: sleeps_through_a_second(daemon), "the daemon to rest", timeout=5)
    client.call("blank", on=False)
    await_frames(client, 2, 1, 2)
