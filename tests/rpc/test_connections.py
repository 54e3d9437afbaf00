"""Clients that half-close, vanish, never read or come in crowds hold up nobody."""

import os
import re
import signal
import threading
from pathlib import Path

import pytest

from harness import TIMEOUT, assert_same_picture, random_map, request, until
from harness.client import encode
from harness.tmx import Layer, Map, Tileset

MIB = 1 << 20
AN_HOUR = 3_600_000


def descriptors(daemon):
    return len(os.listdir(f"/proc/{daemon.pid}/fd"))


def test_all_that_came_before_a_half_close_is_answered_and_then_the_daemon_closes(client):
    methods = ["demo", "wait", "screenshot", "status"]
    client.write(b"".join(encode(request(method, method)) for method in methods).rstrip())
    client.shut_down_writing()
    replies = list(iter(client.read, None))
    assert [reply["id"] for reply in replies if "result" in reply] == methods


def test_a_subscriber_stays_after_a_half_close(daemon, client):
    listener = daemon.connect()
    id = listener.send("subscribe", events=["map"])
    listener.shut_down_writing()
    listener.result(id)
    loaded = client.call("demo", layout="slide")
    assert listener.event("map") == loaded


def test_requests_still_run_if_their_sender_has_closed(daemon, client):
    with daemon.connect() as sender:
        sender.write(encode(request("demo", 1)) + encode(request("wait", 2))
                     + encode(request("set", key_speed=7)))
    until(lambda: client.call("set")["key_speed"] == 7, "the last request to run")


def test_a_load_is_finished_even_if_it_was_its_senders_last_word(daemon, client, tmp_path):
    with daemon.connect() as sender:
        sender.write(request("load", path=random_map(cols=7).write(tmp_path)))
    until(lambda: client.call("status")["map"]["cols"] == 7, "the map")


@pytest.mark.parametrize("last_words", [
    b"", b'{"id":1,"method":"scr', encode(request("screenshot", 1)) * 3,
    encode(request("wait", 1)), encode(request("subscribe", 1)),
    encode([request("screenshot", 1), request("wait", 2)]),
], ids=["nothing", "half a line", "screenshots", "wait", "subscribe", "batch"])
def test_a_client_that_vanishes_leaves_nothing_behind(daemon, client, last_words):
    picture, before = client.screenshot(), descriptors(daemon)
    for _ in range(5):
        with daemon.connect() as other:
            other.call("stats")
            other.write(last_words)
    until(lambda: descriptors(daemon) <= before, "the connections to be closed")
    assert_same_picture(client.screenshot(), picture)


def test_all_who_asked_during_a_long_frame_are_answered_before_the_next(start):
    daemon = start(size="320x240@10")
    client, askers = daemon.client, [daemon.connect() for _ in range(4)]
    client.call("scroll", dx=100, dy=0, duration=AN_HOUR)
    client.call("screenshot")

    def a_timer_has_run_out():
        return any(re.search(r"ticks: *[1-9]", file.read_text())
                   for file in Path(f"/proc/{daemon.pid}/fdinfo").iterdir())

    def sit_out_no_further_frame():
        frames = client.call("stats")["frames"]
        daemon.process.send_signal(signal.SIGSTOP)
        os.waitpid(daemon.pid, os.WUNTRACED)
        ids = [asker.send("stats") for asker in askers]
        until(a_timer_has_run_out, "the display's tick, as in a long frame")
        daemon.process.send_signal(signal.SIGCONT)
        seen = {asker.result(id)["frames"] for asker, id in zip(askers, ids)}
        return seen == {frames}

    until(sit_out_no_further_frame, "all to be answered in one gap", timeout=5)


def test_a_waiting_client_holds_up_neither_others_nor_the_screen(daemon, client):
    waiter = daemon.connect()
    waiter.call("scroll", dx=50, dy=0, duration=AN_HOUR)
    waiter.send("wait", max=AN_HOUR)
    before = client.screenshot()
    client.call("set", hud=True)
    assert client.screenshot().tobytes() != before.tobytes()
    assert not waiter.has_input()


@pytest.mark.parametrize("words", [encode(request("pick", x=1, y=1)), b"\n" * 64],
                         ids=["requests", "blank lines"])
def test_clients_that_never_pause_hold_up_neither_others_nor_the_screen(daemon, client, words):
    enough = threading.Event()

    def talk(talker):
        while not enough.is_set():
            talker.write(words * 5000)

    threads = [threading.Thread(target=talk, args=[daemon.connect()]) for _ in range(2)]
    for thread in threads:
        thread.start()
    try:
        for other in client, daemon.connect():  # one older than the talkers, and one newer
            other.call("demo")
            other.pipeline([("status", {})] * 300)
            other.call("scroll", dx=50, dy=0, duration=100)
            assert other.call("wait")["done"]
            other.screenshot()
    finally:
        enough.set()
        for thread in threads:
            thread.join()


@pytest.fixture(scope="module")
def slow_map(tmp_path_factory):
    layers = [Layer([[1] * 1000] * 1000, encoding="csv")]
    path = Map(layers, [Tileset()]).write(tmp_path_factory.mktemp("slow"))
    head, layer = path.read_text().removesuffix("</map>").split("<layer")
    path.write_text(head + ("<layer" + layer) * 6 + "</map>")
    return path


def test_others_are_served_while_a_map_loads(daemon, client, slow_map):
    loader = daemon.connect()
    id = loader.send("load", path=slow_map)
    # A daemon that loaded on its event loop could answer at most the first of these beforehand.
    for _ in range(3):
        assert client.call("status")["map"]["cols"] != 1000
    assert loader.result(id)["cols"] == 1000


def test_the_daemon_stops_cleanly_with_slow_requests_under_way(daemon, client, slow_map):
    client.call("scroll", dx=50, dy=0, duration=AN_HOUR)
    for method, params in ("wait", {}), ("load", dict(path=slow_map)), ("screenshot", {}):
        daemon.connect().send(method, **params)
    client.call("status")
    daemon.stop()


def flood(flooder, bystander, line):
    """Sends the line until the daemon stops reading, and returns how often it went."""
    count = refusals = 0
    flooder.socket.setblocking(False)
    while refusals < 200:
        try:
            flooder.socket.send(line * 50)
            count, refusals = count + 50, 0
        except BlockingIOError:
            bystander.call("stats")
            refusals += 1
        assert count * len(line) < 4 * MIB, "the daemon never stopped reading"
    flooder.socket.settimeout(TIMEOUT)
    return count


def test_a_client_that_never_reads_is_not_read_from_and_loses_no_reply(daemon, client):
    picture, flooder = client.screenshot(), daemon.connect()
    count = flood(flooder, client, encode(request("status", 1)))
    assert_same_picture(client.screenshot(), picture)
    assert all("result" in flooder.read() for _ in range(count))
    flooder.call("status")


def test_a_client_that_never_read_can_vanish(daemon, client):
    before = descriptors(daemon)
    with daemon.connect() as flooder:
        flood(flooder, client, encode(request("status", 1)))
    until(lambda: descriptors(daemon) <= before, "the connection to be closed")


def test_a_reply_of_more_than_a_mebibyte_arrives_whole(show):
    map = random_map(cols=1, rows=1, tile_width=800, tile_height=600)
    map.tilesets[0].columns = map.tilesets[0].rows = map.layers[0].gids[0][0] = 1
    client = show(map, size="800x600")
    assert len(client.call("screenshot")["png"]) > MIB
    assert_same_picture(client.screenshot(), map.tilesets[0].tile(0))


def test_the_257th_client_is_refused_until_another_leaves(daemon, client):
    others = [daemon.connect() for _ in range(255)]
    for other in others:
        other.call("stats")
    full = descriptors(daemon)
    extra = daemon.connect()
    assert extra.read()["error"]["code"] == 4
    assert extra.read() is None
    others.pop().close()
    until(lambda: descriptors(daemon) < full, "the connection to be closed")
    daemon.connect().call("status")
