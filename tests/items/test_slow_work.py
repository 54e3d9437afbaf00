"""Images, text and lines are made by jobs: only their client waits, and nothing else changes."""

import random
import time
from pathlib import Path

import pytest
from PIL import Image

from harness import assert_same_picture, random_map, request, until

MAP = random_map(cols=40, rows=40)
AT = dict(x=640, y=640)
LONG_TEXT = "Ŵörds of a long notice " * 160


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("photo") / "photo.png"
    Image.effect_noise((3000, 2000), 60).save(path, compress_level=1)
    return path


@pytest.fixture
def daemon(start, tmp_path):
    return start(MAP.write(tmp_path), size="640x480@1000", env={"TILEPAN_CHECK_FLIPS": "1"})


def scribble(count=6000, seed=1, left=320):
    """Each segment crosses the first view, or one that starts at `left`."""
    dice = random.Random(seed)
    return [dict(x=left + i % 2 * 640, y=400 + dice.randrange(480)) for i in range(count)]


def slow_calls(photo):
    return {
        "marker": ("marker", dict(id="slow", at=AT, image=photo, size=50, angle=30)),
        "panel": ("panel", dict(id="slow", image=photo)),
        "text": ("panel", dict(id="slow", text=LONG_TEXT, size=17, width=8000)),
        "line": ("line", dict(id="slow", points=scribble(), width=1)),
        "area": ("area", dict(id="slow", points=scribble())),
    }


every_slow_call = pytest.mark.parametrize("name", slow_calls(None))


def ids(client):
    return [item["id"] for item in client.call("items")["items"]]


def cpu_time(daemon):
    """Of all its threads. The id of a process's clock follows from its pid."""
    return time.clock_gettime_ns(~daemon.pid << 3 | 2)


def loop_share(daemon, action):
    """The part of the daemon's CPU time that the event loop takes during the action."""
    def times():
        return int(Path(f"/proc/{daemon.pid}/schedstat").read_text().split()[0]), cpu_time(daemon)

    loop_before, all_before = times()
    action()
    loop_after, all_after = times()
    return (loop_after - loop_before) / (all_after - all_before)


@every_slow_call
def test_replies_keep_their_order_and_later_requests_see_the_item(client, photo, name):
    before, made, after = client.pipeline([("items", {}), slow_calls(photo)[name], ("items", {})])
    assert (before["items"], after["items"]) == ([], [made])


@pytest.mark.native
@every_slow_call
def test_the_event_loop_does_little_of_the_work(daemon, client, photo, name):
    calls = [slow_calls(photo)[name], ("wait", {})]
    assert loop_share(daemon, lambda: client.pipeline(calls)) < 0.3


BATCHES = {
    "a later member resizes": lambda photo, _: [
        ("marker", dict(id="a", at=AT, image=photo, size=0)), ("marker", dict(id="a", size=1500))],
    "a removal resets the size": lambda photo, _: [
        ("marker", dict(id="a", at=AT, size=0)), ("remove", dict(id="?")),
        ("marker", dict(id="a", at=AT, image=photo, angle=10))],
    "a load comes first": lambda photo, path: [
        ("load", dict(path=path)), ("marker", dict(id="a", at=AT, image=photo, size=1500))],
    "the font changes before": lambda *_: [
        ("set", dict(font="serif")), ("panel", dict(id="a", text=LONG_TEXT, size=17, width=8000))],
    "the font changes after": lambda *_: [
        ("panel", dict(id="a", text=LONG_TEXT, size=17, width=8000)), ("set", dict(font="serif"))],
    "a line names the place": lambda photo, _: [
        ("line", dict(id="way", points=[AT, dict(x=0, y=0)])),
        ("marker", dict(id="a", at="way", image=photo))],
    "it comes after a wait": lambda photo, _: [
        ("scroll", dict(dx=1, dy=0)), ("wait", {}), ("panel", dict(id="a", image=photo))],
}


@pytest.mark.native
@pytest.mark.parametrize("name", BATCHES)
def test_a_batch_is_prepared_as_its_earlier_members_leave_things(daemon, client, photo, name):
    calls = BATCHES[name](photo, client.call("status")["map"]["path"])
    assert loop_share(daemon, lambda: client.batch(calls)) < 0.2


@pytest.mark.parametrize("name", BATCHES)
def test_a_batch_gives_what_its_members_give_one_by_one(start, client, photo, name):
    path = client.call("status")["map"]["path"]
    calls, other = BATCHES[name](photo, path), start(path, size="640x480").client
    assert client.batch(calls)[-1] == other.pipeline(calls)[-1]
    assert client.call("items") == other.call("items")
    assert_same_picture(client.screenshot(), other.screenshot())


def test_a_batch_is_right_when_a_member_fails_unforeseen(start, client, photo):
    other = start(client.call("status")["map"]["path"], size="640x480").client
    for each in client, other:
        each.call("marker", id="a", at=AT, image=photo, size=40)
    client.write([request("marker", 1, id="a", at=dict(object=99), image=None),
                  request("marker", 2, id="a", size=300)])
    assert ["error" in reply for reply in client.reply()] == [True, False]
    other.call("marker", id="a", size=300)
    assert_same_picture(client.screenshot(), other.screenshot())


@every_slow_call
def test_a_batch_appears_whole_and_in_one_frame(daemon, client, photo, name):
    watcher, (method, params) = daemon.connect(), slow_calls(photo)[name]
    client.pipeline([("wait", {}), ("stats", dict(reset=True))])
    client.write([request("marker", 1, id="first", at=AT), request(method, 2, **params),
                  request("marker", 3, id="last", at=AT, label="Last")])
    assert until(lambda: ids(watcher)) == ["first", "slow", "last"]
    client.reply()
    client.call("wait")
    assert client.call("stats")["frames"] == 1


@every_slow_call
def test_what_a_vanished_client_sent_is_still_done(daemon, client, photo, name):
    method, params = slow_calls(photo)[name]
    with daemon.connect() as other:
        other.write(request(method, **params))
    assert until(lambda: ids(client)) == ["slow"]


@every_slow_call
def test_the_daemon_ends_cleanly_while_jobs_run(daemon, client, photo, name):
    method, params = slow_calls(photo)[name]
    daemon.connect().send(method, **params)
    client.pipeline([("scroll", dict(dx=5, dy=0)), ("wait", {})] * 3)
    daemon.stop()


def test_a_slow_failure_is_reported_and_changes_nothing(client, photo, tmp_path):
    (cut := tmp_path / "cut.png").write_bytes(photo.read_bytes()[:-9999])
    marker = client.call("marker", id="a", at=AT, label="Old")
    assert "cut.png" in client.refused("marker", id="a", image=cut, label="New").message
    assert client.call("items")["items"] == [marker]


def test_a_batch_may_reuse_the_memory_of_what_it_replaces(start, tmp_path):
    client = start("--memory-limit", 8, MAP.write(tmp_path), size="640x480").client
    client.batch([("marker", dict(id="a", at=AT, size=600, color=f"#{i:06x}")) for i in range(20)])
    assert client.call("items")["items"][0]["color"] == "#000013"


@pytest.mark.parametrize("limit", [4, 256], ids=["no room for it", "room"])
def test_a_line_that_comes_into_view_ends_as_if_it_had_been_there(start, tmp_path, limit):
    path, line = MAP.write(tmp_path), dict(id="way", points=scribble(2000, left=2000), width=1)
    moved, direct = (start("--memory-limit", mib, "--set", "clamp=false", path, size="640x480@1000",
                           env={"TILEPAN_CHECK_FLIPS": "1"}).client for mib in (limit, 256))
    moved.call("line", **line)
    for camera in dict(x=1700, y=300), dict(x=2000, y=400), dict(x=2030, y=420):
        moved.call("scroll-to", **camera, duration=30)
        moved.call("wait")
        direct.pipeline([("scroll-to", camera), ("line", line)])
        assert_same_picture(moved.screenshot(), direct.screenshot())


def test_no_frames_are_made_while_a_line_is_awaited(client):
    client.pipeline([("set", dict(clamp=False)),
                     ("line", dict(id="way", points=scribble(left=2000), width=1)), ("wait", {}),
                     ("stats", dict(reset=True)), ("scroll-to", dict(x=2000, y=400)),
                     ("wait", dict(max=60000))])
    assert client.call("stats")["frames"] == 2


def test_removing_a_line_that_is_awaited_ends_the_wait(client):
    client.call("set", clamp=False)
    client.call("scroll-to", x=2000, y=400)
    bare = client.screenshot()
    client.pipeline([("scroll-to", dict(x=0, y=0)),
                     ("line", dict(id="way", points=scribble(left=2000), width=1)),
                     ("scroll-to", dict(x=2000, y=400)), ("wait", dict(max=5)),
                     ("remove", dict(id="way"))])
    assert_same_picture(client.screenshot(), bare)


def test_a_new_font_is_in_every_item_when_set_answers(start, client):
    other = start(client.call("status")["map"]["path"], "--set", "font=monospace",
                  size="640x480").client
    calls = [("panel", dict(id="p", text="iiii llll")), ("marker", dict(id="m", at=AT, label="il"))]
    client.pipeline(calls)
    other.pipeline(calls)
    before, _, after = client.batch([("items", {}), ("set", dict(font="monospace")), ("items", {})])
    assert before != after == other.call("items")
    assert_same_picture(client.screenshot(), other.screenshot())


@pytest.mark.native
def test_a_mistyped_place_in_a_batch_leaves_the_rest_to_jobs(daemon, client, photo):
    def send():
        client.write([request("marker", 1, id="a", at="Nowhere", size=10),
                      request("marker", 2, id="a", angle=30)])
        assert ["error" in reply for reply in client.reply()] == [True, False]

    client.call("marker", id="a", at=AT, image=photo)
    assert loop_share(daemon, send) < 0.2


def test_ordinary_lines_are_in_the_frame_that_first_shows_them(client):
    lines = [("line", dict(id=str(i), points=scribble(4, i, left=2000))) for i in range(40)]
    client.pipeline([("set", dict(clamp=False)), *lines, ("wait", {}), ("stats", dict(reset=True)),
                     ("scroll-to", dict(x=2000, y=400)), ("wait", {})])
    assert client.call("stats")["frames"] == 1


@pytest.mark.native
def test_a_slow_line_is_not_rasterised_again_for_a_new_ttl(daemon, client):
    def work(**params):
        before = cpu_time(daemon)
        client.pipeline([("line", dict(id="way", **params)), ("wait", {})])
        return cpu_time(daemon) - before

    assert work(points=scribble(), width=1) > 4 * work(ttl=900000)
