"""With no descriptor or no memory left, requests fail, nothing is lost, and all goes on after."""

import contextlib
import itertools
import os
import resource
from pathlib import Path

import pytest
from PIL import Image
from harness.process import status_number

from harness import Refused, assert_same_picture, random_map, request, until

# A sanitizer or an emulator would be the first to run out.
pytestmark = pytest.mark.native

LIMIT = 4
CELL = dict(col=20, row=20)
MEMORIES = {"VmSize": resource.RLIMIT_AS, "VmData": resource.RLIMIT_DATA}


@contextlib.contextmanager
def limited(daemon, kind, amount):
    soft, hard = resource.prlimit(daemon.pid, kind)
    resource.prlimit(daemon.pid, kind, (amount, hard))
    yield
    resource.prlimit(daemon.pid, kind, (soft, hard))


def without_descriptors(daemon):
    taken = set(map(int, os.listdir(f"/proc/{daemon.pid}/fd")))
    lowest_free = next(number for number in itertools.count() if number not in taken)
    return limited(daemon, resource.RLIMIT_NOFILE, lowest_free)


def without_memory(daemon, kind):
    used = status_number(Path(f"/proc/{daemon.pid}/status"), kind) * 1024
    return limited(daemon, MEMORIES[kind], used)


def state_of(client):
    status = client.call("status")
    return status["map"], status["camera"], client.call("items")


@pytest.fixture
def path(tmp_path):
    return random_map(cols=40, rows=40, sprites=0.1).write(tmp_path)


@pytest.fixture
def daemon(start, path):
    daemon = start(path, size="640x480")
    daemon.client.pipeline([("marker", dict(id="me", at=CELL)), ("scroll", dict(dx=9, dy=7)),
                            ("line", dict(id="way", points=[CELL, dict(col=0, row=0)])),
                            ("wait", {})])
    return daemon


def test_without_descriptors_old_clients_are_served_and_new_ones_wait(daemon, client):
    with without_descriptors(daemon):
        newcomers = [daemon.connect() for _ in range(3)]
        ids = [newcomer.send("status") for newcomer in newcomers]
        client.call("scroll", dx=30, dy=0, duration=50)
        assert client.call("wait")["done"]
        client.screenshot()
        assert not any(newcomer.has_input() for newcomer in newcomers)
    for newcomer, id in zip(newcomers, ids):
        assert newcomer.result(id)["camera"] == client.call("status")["camera"]


def test_a_client_that_cannot_be_accepted_does_not_keep_the_daemon_awake(daemon):
    def naps():
        return status_number(Path(f"/proc/{daemon.pid}/status"), r"\bvoluntary_ctxt_switches")

    with without_descriptors(daemon):
        daemon.connect()
        before = naps()
        until(lambda: naps() >= before + 3, "the daemon to sleep between its tries")


def test_a_load_without_descriptors_names_the_cause_and_keeps_the_map(daemon, client, path):
    state, picture = state_of(client), client.screenshot()
    with without_descriptors(daemon):
        assert "Too many open files" in client.refused("load", path=path).message
        assert state_of(client) == state
        client.call("redraw")
        assert_same_picture(client.screenshot(), picture)
    client.call("load", path=path)


@pytest.mark.parametrize("kind", ["descriptors", *MEMORIES])
def test_text_is_refused_meanwhile_and_is_unharmed_afterwards(start, path, daemon, client, kind):
    texts = [("marker", dict(id="me", label="Gate 7")), ("panel", dict(id="title", text="Hall"))]
    with without_memory(daemon, kind) if kind in MEMORIES else without_descriptors(daemon):
        for method, params in texts:
            assert client.refused(method, **params).code == LIMIT
    reference = start(path, size="640x480").client
    for each in client, reference:
        each.pipeline([("load", dict(path=path)), ("marker", dict(id="me", at=CELL)), *texts])
    assert_same_picture(client.screenshot(), reference.screenshot())


def use_up_the_heap(client):
    """Adds ever smaller markers out of sight, while any fits, and returns how many there are."""
    count = 0
    for size in 512, 128, 32, 8:
        try:
            while True:
                client.call("marker", id=f"filler {count}", at=dict(x=-9999, y=-9999), size=size,
                            color=f"#{count:06x}")
                count += 1
        except Refused as error:
            assert error.code == LIMIT and "out of memory" in error.message
    return count


@pytest.mark.parametrize("kind", MEMORIES)
def test_without_memory_requests_fail_and_the_scene_is_kept(daemon, client, kind, tmp_path):
    Image.new("1", (1024, 1024)).save(large := tmp_path / "vast.png")
    state, picture = state_of(client), client.screenshot()
    with without_memory(daemon, kind):
        fillers = use_up_the_heap(client)
        assert client.refused("area", id="lawn", points=[CELL]).code == LIMIT
        assert client.refused("screenshot").code == LIMIT
        assert client.refused("load", path=large).code == LIMIT
        client.write(request("status", 0, padding="x" * 900_000))
        assert client.reply()["error"]["code"] == LIMIT
        client.pipeline([("zoom", dict(factor=0.2)), ("wait", {}), ("zoom", dict(factor=1)),
                         ("scroll-to", dict(x=state[1]["x"], y=state[1]["y"])), ("wait", {})])
        assert client.call("remove", id="filler *")["removed"] == fillers
    assert state_of(client) == state
    assert_same_picture(client.screenshot(), picture)
    client.call("load", path=large)
