"""What clients make the daemon hold counts against --memory-limit, and caches give way."""

import numpy
import pytest
from PIL import Image

from harness import Refused, assert_same_picture, random_map, request, until
from harness.client import encode
from harness.process import peak_mib, resident_bound, resident_mib

LIMIT = 32
AT = dict(col=1, row=1)


@pytest.fixture
def daemon(start, tmp_path):
    return start(random_map().write(tmp_path), "--memory-limit", LIMIT)


def add_markers(client, count, **params):
    for first in range(0, count, 200):
        client.write([request("marker", id=f"m{i}", at=dict(x=i, y=-99999), **params)
                      for i in range(first, first + 200)])
    client.call("status")


def attempt(client, method, **params):
    try:
        return client.call(method, **params)
    except Refused as error:
        assert error.code == 4 and "--memory-limit" in error.message
        return None


def assert_within_bound(daemon):
    assert peak_mib(daemon) < resident_bound(LIMIT, 320, 240)


@pytest.mark.native
def test_a_long_label_that_many_markers_share_is_kept_once(daemon):
    add_markers(daemon.client, 24000, label="x" * 4000)
    assert daemon.client.call("remove", id="*")["removed"] == 24000
    assert_within_bound(daemon)


@pytest.mark.native
@pytest.mark.parametrize("params", [lambda i: dict(id=f"m{i}", label=f"{i} " + "word " * 780),
                                    lambda i: dict(id=f"{i:4000}")], ids=["labels", "ids"])
def test_long_texts_fill_the_limit_and_no_more(daemon, params):
    client = daemon.client
    added = next(i for i in range(9000) if not attempt(client, "marker", at=AT, **params(i)))
    assert added > 5
    assert client.call("remove", id="*")["removed"] == added
    assert client.call("marker", at=AT, **params(0))
    assert_within_bound(daemon)


@pytest.mark.native
def test_replies_that_nobody_reads_are_bounded_and_make_way_in_the_end(daemon):
    add_markers(daemon.client, 20000)
    deaf = [daemon.connect() for _ in range(40)]
    for client in deaf:
        client.send("items")
        until(client.has_input, "the start of a reply")
    assert "--memory-limit" in deaf[-1].reply()["error"]["message"]
    assert len(deaf[0].reply()["result"]["items"]) == 20000
    deaf[0].send("items")
    until(deaf[0].has_input, "the start of a reply")

    assert daemon.client.call("marker", id="new", at=AT, label="Still served")
    assert len(until(lambda: attempt(daemon.client, "items"), "a list")["items"]) == 20001
    assert "dropped a stalled client" in daemon.log
    assert_within_bound(daemon)


@pytest.mark.native
def test_unfinished_and_wasteful_lines_are_bounded(daemon):
    for _ in range(120):
        daemon.connect().write(b" " * 1000000)
    for _ in range(3):
        daemon.client.write(b"[" + b"{}," * 300000 + b"{}]\n")
        assert daemon.client.reply()["error"]["code"] == 4
    assert daemon.client.call("pick", x=1, y=1)["inside"]
    assert_within_bound(daemon)


def fill_with_unread_replies(daemon, *calls):
    """Returns the clients, once the last has had error 4 in place of a list."""
    add_markers(daemon.client, 200, label="x" * 4000)
    clients = []
    while attempt(daemon.client, "items"):
        clients.append(daemon.connect())
        clients[-1].write([request(method, 1, **params) for method, params in calls])
        daemon.client.pipeline([("redraw", {}), ("wait", {})])
    return clients


def test_a_client_that_writes_before_it_reads_gets_room_in_the_end(daemon):
    fill_with_unread_replies(daemon, ("items", {}))
    writer = daemon.connect()
    writer.write(encode(request("pick", 1, x=1, y=1)) * 4000 + b" " * 500000 + b"\n")
    assert all("result" in writer.reply() for _ in range(4000))


def test_a_batch_that_waits_with_a_large_reply_makes_way_in_the_end(daemon):
    daemon.client.call("marker", id="slow", at=dict(x=-900, y=0))
    daemon.client.call("marker", id="slow", at=dict(x=-901, y=0), duration=1e7)
    fill_with_unread_replies(daemon, ("items", {}), ("wait", dict(id="slow", max=1e7)))
    until(lambda: attempt(daemon.client, "items"), "a list")


@pytest.mark.native
def test_names_of_fonts_are_not_kept_for_ever(daemon):
    daemon.client.call("panel", id="p", text="Hello")
    sizes = []
    for first in 0, 300:
        daemon.client.pipeline([("set", dict(font=f"f{i}")) for i in range(first, first + 300)])
        sizes.append(resident_mib(daemon))
    assert sizes[1] - sizes[0] < 2


def test_the_reduced_copies_give_way_to_a_load(start, tmp_path):
    """Two such maps take 60 of the 62 MiB."""
    ramp = numpy.arange(2800, dtype=numpy.uint8)
    Image.fromarray(ramp[:, None] ^ ramp).save(path := tmp_path / "plan.png", compress_level=1)
    client = start(path, "--memory-limit", 62, "--set", "min_zoom=0.1", size="700x700").client
    for factor in 0.12, 0.24:
        client.call("zoom", factor=factor)
        before = client.screenshot()
    client.call("reload")
    assert_same_picture(before, client.screenshot())


def test_rasterised_lines_give_way_to_an_item(start, tmp_path):
    client = start(random_map().write(tmp_path), "--memory-limit", 8, size="640x480").client
    client.batch([("line", dict(id=f"l{i}", points=[dict(x=i, y=80), dict(x=640 - i, y=560)]))
                  for i in range(300)])
    before = client.screenshot()
    client.call("marker", id="large", at=dict(x=-9000, y=0), size=1360)
    client.call("redraw")
    assert_same_picture(before, client.screenshot())
