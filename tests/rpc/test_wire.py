"""Framing, the envelope, parameters and batches."""

import json

import pytest

from harness import assert_same_picture, oracle, random_map, request

MIB = 1 << 20
MAP = random_map(cols=40, rows=30)


@pytest.fixture
def daemon(start, tmp_path):
    return start(MAP.write(tmp_path))


def error_of(reply):
    assert reply.keys() == {"jsonrpc", "id", "error"}
    return reply["id"], reply["error"]["code"]


@pytest.mark.parametrize("line", [
    b'{"jsonrpc":"2.0","id":1,"method":"pick","params":{"x":3,"y":40}}\n',
    b'{"id":1,"method":"pick","params":{"x":3,"y":40}}\n',
    b'\n\r\n  \n{"id":1,"method":"pick","params":{"x":3,"y":40}}\r\n\r\n',
    b'{"id":1,"method":"pick","params":{"x":3.0,"y":4e1}}\n',
    b' { "params" : {"y":40, "x":3},\t"method":"\\u0070ick", "id":1 } \n',
], ids=["full", "no jsonrpc", "CRLF and blank lines", "whole floats", "spaces and escapes"])
def test_every_spelling_of_a_request_gets_the_same_reply(client, line):
    expected = client.call("pick", x=3, y=40)
    client.write(line)
    assert client.read() == dict(jsonrpc="2.0", id=1, result=expected)
    client.call("status")


def test_a_request_may_arrive_a_byte_at_a_time(daemon, client):
    other = daemon.connect()
    for byte in '{"id":"é€","method":"status"}\n'.encode():
        client.write(bytes([byte]))
        other.call("stats")
    assert client.read()["id"] == "é€"


def test_an_id_comes_back_as_it_was_sent(client):
    for id in 0, -7, 2 ** 53 + 1, 1.5, "", "a\n\"b", None:
        client.write(dict(id=id, method="stats"))
        assert client.read()["id"] == id


def test_a_request_without_an_id_runs_and_gets_no_reply_even_if_it_fails(client, tmp_path):
    for message in (request("scroll-to", x=1, y=2), request("nonsense"), request("pick", x="a"),
                    request("load", path=tmp_path / "absent.tmx"), request("wait"),
                    request("screenshot"), [request("scroll", dx=1, dy=1)]):
        client.write(message)
    assert client.camera() == (2, 3)


BAD_LINES = [
    (b'{"id":1,"method":"status"', None, -32700),
    (b"scroll 1 2", None, -32700),
    (b'{"id":1,"method":"status"} {"id":2,"method":"status"}', None, -32700),
    (b'{"id":1,"method":"\xff\xfe"}', None, -32700),
    (b'{"id":1,"method":"sta\0tus"}', None, -32700),
    (b'{"id":1,"method":"scroll","params":{"dx":NaN,"dy":0}}', None, -32700),
    (b'{"id":1,"method":"scroll","params":{"dx":1e999,"dy":0}}', None, -32700),
    (b"[" * 2049 + b"]" * 2049, None, -32700),
    (b'{"a":' * 100_000, None, -32700),
    (b"42", None, -32600),
    (b'"status"', None, -32600),
    (b"null", None, -32600),
    (b"[]", None, -32600),
    (b'{"id":1}', 1, -32600),
    (b'{"id":1,"method":7}', 1, -32600),
    (b'{"id":{},"method":"status"}', None, -32600),
    (b'{"jsonrpc":"1.0","id":1,"method":"status"}', 1, -32600),
    (b'{"id":1,"method":"teleport"}', 1, -32601),
    (b'{"id":1,"method":"%s%n\\u001b[2J"}', 1, -32601),
    (b'{"id":1,"method":"scroll","params":[1,2]}', 1, -32602),
]


@pytest.mark.parametrize("line, id, code", BAD_LINES, ids=[repr(row[0][:56]) for row in BAD_LINES])
def test_a_bad_line_gets_one_error_and_the_connection_stays_usable(client, line, id, code):
    client.write(line + b"\n")
    reply = client.read()
    assert error_of(reply) == (id, code)
    assert reply["error"]["message"].isprintable() and reply["error"]["message"]
    assert client.camera() == (480, 360)


def test_nesting_of_2048_is_parsed(client):
    client.write(b"[" * 2048 + b"]" * 2048 + b"\n")
    assert [error_of(reply) for reply in client.read()] == [(None, -32600)]


@pytest.mark.parametrize("method, params, culprit", [
    ("scroll", dict(dx=5), "dy"),
    ("scroll", dict(dx=5, dy="5"), "dy"),
    ("scroll", dict(dx=5, dy=True), "dy"),
    ("scroll", dict(dx=5, dy=None), "dy"),
    ("scroll", dict(dx=5, dy=[5]), "dy"),
    ("scroll", dict(dx=5, dy=1e300), "dy"),
    ("scroll", dict(dx=5, dy=5, duration=-1), "duration"),
    ("scroll", dict(dx=5, dy=5, duration=1e300), "duration"),
    ("scroll", dict(dx=5, dy=5, speed=1), "speed"),
    ("scroll-to", dict(x=5, y=-2 ** 63), "y"),
    ("center", dict(at=dict(col=1)), "at"),
    ("center", dict(at=dict(col=1, y=1)), "at"),
    ("center", dict(at=dict(col=1, row=1, floor=2)), "at"),
    ("center", dict(at=dict(col=1e300, row=1)), "at"),
    ("center", dict(at=[1, 1]), "at"),
    ("pick", dict(x=1.5, y=1), "x"),
    ("pick", dict(x=1e300, y=1), "x"),
    ("load", dict(path=5), "path"),
    ("demo", dict(layout="round"), "layout"),
    ("wait", dict(max=-1), "max"),
    ("touch", dict(phase="hover", x=1, y=1), "phase"),
    ("status", dict(verbose=True), "verbose"),
], ids=str)
def test_a_bad_parameter_is_named_and_changes_nothing(client, method, params, culprit):
    before = client.screenshot()
    error = client.refused(method, **params)
    assert error.code == -32602 and culprit in error.message
    assert client.call("status")["camera"] == dict(x=480, y=360, zoom=1, moving=False)
    assert_same_picture(client.screenshot(), before)


def test_the_farthest_cell_is_answered_or_refused(client):
    client.call("set", clamp=False)
    for method in "locate", "pick", "center":
        client.write(request(method, 1, at=dict(col=1e9, row=-1e9)))
        reply = client.read()
        assert "result" in reply or reply["error"]["code"] == -32602
    client.screenshot()


def test_a_text_of_more_than_4096_bytes_is_over_the_limit(client):
    assert client.refused("key", name="é" * 2048).code != 4
    assert client.refused("key", name="é" * 2048 + "e").code == 4


def padded_request(size):
    return json.dumps(request("scroll", 1, dx=1, dy=0)).encode().ljust(size)


def test_a_line_of_one_mebibyte_is_served(client):
    client.write(padded_request(MIB) + b"\n")
    assert client.read()["result"]["x"] == 481


@pytest.mark.parametrize("size", [MIB + 1, 3 * MIB])
def test_a_longer_line_gets_one_refusal_and_its_rest_is_discarded(client, size):
    client.write(padded_request(size) + b"\n")
    assert error_of(client.read()) == (None, 4)
    assert client.camera() == (480, 360)


def test_a_long_line_is_refused_before_it_ends(client):
    client.write(b"x" * 2 * MIB)
    assert error_of(client.read()) == (None, 4)
    client.write(padded_request(0) + b"\n")
    assert client.camera() == (480, 360)


def test_slow_and_quick_requests_run_and_are_answered_in_order(client, tmp_path):
    path = random_map(cols=11, rows=12).write(tmp_path)
    results = client.pipeline([("load", dict(path=path)), ("status", {}), ("screenshot", {}),
                               ("scroll", dict(dx=0, dy=9, duration=30)), ("wait", {}),
                               ("status", {}), ("demo", {}), ("status", {})])
    assert results[1]["map"]["cols"] == 11
    assert results[5]["camera"]["y"] == results[1]["camera"]["y"] + 9
    assert results[7]["map"] == results[6]


def test_a_batch_is_answered_as_one_array_and_a_failed_member_undoes_no_other(client):
    client.write([request("scroll-to", 1, x=10, y=10), request("scroll", dx=1, dy=1), 5,
                  request("scroll", 2, dx="far"), request("scroll", 3, dx=1, dy=1)])
    first, junk, failed, last = client.read()
    assert (first["id"], first["result"]["x"]) == (1, 10)
    assert (error_of(junk), error_of(failed)) == ((None, -32600), (2, -32602))
    assert (last["id"], last["result"]["x"]) == (3, 12)


def frames_shown_by(client, calls):
    client.call("wait")
    client.call("stats", reset=True)
    client.batch(calls)
    client.call("wait")
    return client.call("stats")["frames"]


def test_no_frame_is_shown_within_a_batch_of_4096(show):
    client = show(MAP, size="320x240@10000")
    calls = [("scroll-to", dict(x=index % 900, y=0)) for index in range(4096)]
    assert frames_shown_by(client, calls) == 1


@pytest.mark.parametrize("method", ["wait", "screenshot"])
def test_wait_and_screenshot_let_a_frame_through_a_batch(client, method):
    scroll = ("scroll", dict(dx=5, dy=5))
    assert frames_shown_by(client, [scroll, (method, {}), scroll]) == 2


def test_a_load_in_a_batch_appears_together_with_the_other_members(show, tmp_path):
    client, map = show(MAP, size="320x240@10000"), random_map("diamond", 20, 20, 64, 32, seed=5)
    calls = [("set", dict(background="#123456")), ("load", dict(path=map.write(tmp_path))),
             ("scroll-to", dict(x=200, y=100))]
    assert frames_shown_by(client, calls) == 1
    assert_same_picture(client.screenshot(),
                        oracle.paint(map).view(200, 100, (320, 240), "#123456"))


def test_a_load_in_a_batch_takes_effect_in_its_turn(client, tmp_path):
    path = random_map(cols=5).write(tmp_path)
    before, _, after = client.batch([("status", {}), ("load", dict(path=path)), ("status", {})])
    assert (before["map"]["cols"], after["map"]["cols"]) == (40, 5)


def test_a_failed_load_in_a_batch_stops_no_other_member(client, tmp_path):
    client.write([request("load", 1, path=tmp_path / "absent.tmx"),
                  request("scroll-to", 2, x=3, y=4)])
    assert error_of(client.read()[0]) == (1, 1)
    assert client.camera() == (3, 4)


def test_a_batch_of_4097_is_refused_whole(client):
    client.write([request("scroll", id, dx=1, dy=0) for id in range(4097)])
    assert error_of(client.read()) == (None, 4)
    assert client.camera() == (480, 360)


@pytest.mark.parametrize("method", ["load", "screenshot"])
def test_a_second_load_or_screenshot_in_a_batch_is_over_the_limit(client, tmp_path, method):
    params = dict(path=MAP.write(tmp_path)) if method == "load" else {}
    client.write([request(method, id, **params) for id in (1, 2)])
    reply = client.read()
    assert (reply[-1] if isinstance(reply, list) else reply)["error"]["code"] == 4
