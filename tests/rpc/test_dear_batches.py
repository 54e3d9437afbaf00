"""Batches on many items: the cheap ones are answered, and the dear ones refused whole."""

import pytest

from harness import random_map, request, until

COUNT = 16384
STILL = ("scroll", dict(dx=0, dy=0))


def place(number):
    return dict(x=number % 128 * 40, y=number // 128 * 40)


@pytest.fixture
def fleet(show):
    client = show(random_map(cols=4, rows=4), "--set", "clamp=false")
    for first in range(0, COUNT, 4096):
        client.write([request("marker", id=f"van-{i // 4}-{i % 4}", at=place(i), label="Van")
                      for i in range(first, first + 4096)])
    client.call("wait")
    return client


def test_each_member_costs_what_it_matches(fleet):
    picks = [("pick", dict(at=place(i))) for i in range(0, 4 * 4095, 4)]
    found = fleet.batch([("zoom", dict(factor=2)), *picks])[1:]
    assert [pick["item"] for pick in found] == [f"van-{i}-0" for i in range(4095)]
    assert fleet.batch([*picks[:2000], STILL])[1999]["item"] == "van-1999-0"
    lists = fleet.batch([("items", dict(id=f"van-{i}-*")) for i in range(1000)] + [STILL])
    assert [len(each["items"]) for each in lists[:-1]] == [4] * 1000
    removals = fleet.batch([("remove", dict(id=f"van-{i}-*")) for i in range(4095)])
    assert removals == [dict(removed=4)] * 4095
    assert len(fleet.call("items")["items"]) == 4


def test_a_batch_that_would_stop_the_screen_changes_nothing(fleet):
    for dear in ([("remove", dict(id="*-7-?"))], [("set", dict(font="serif"))], [("items", {})],
                 [("zoom", dict(factor=2)), ("pick", dict(x=1, y=1))]):
        calls = [("remove", dict(id="van-0-0")), *dear * 2000, STILL]
        fleet.write([request(method, 1, **params) for method, params in calls])
        error = fleet.reply()["error"]
        assert error["code"] == 4 and f"({dear[-1][0]})" in error["message"]
        assert fleet.call("items", id="van-0-0")["items"]
    assert fleet.call("status")["camera"]["zoom"] == 1


def test_frames_go_on_while_a_batch_reads_after_its_last_change(fleet):
    fleet.call("scroll", dx=1e6, dy=0, duration=1e6)
    fleet.write([request("stats", 1, reset=True), *[request("items")] * 8])
    fleet.write(request("stats", 2))
    assert fleet.reply()[0]["id"] == 1 and fleet.reply()["result"]["frames"] >= 2


def test_an_id_that_looks_like_a_glob_is_cheap_only_once(fleet):
    ids = [f"van[{i}]" for i in range(2000)]
    fleet.batch([("marker", dict(id=id, at=place(0))) for id in ids + ["*x*"]])
    assert fleet.batch([("remove", dict(id=id)) for id in ids]) == [dict(removed=1)] * 2000
    fleet.write([request("remove", 1, id="*x*")] * 400)
    assert fleet.reply()["error"]["code"] == 4


def test_cheap_batches_are_not_taken_for_dear_ones(client):
    at, ends = dict(at=place(0)), dict(points=[place(0), place(1)])
    client.batch([call for i in range(1500) for call in (
        ("remove", dict(id=f"bus-{i}-?")), ("marker", dict(id=f"bus-{i}-0", **at)))])
    client.batch([call for i in range(1500) for call in (
        ("items", dict(id=f"bus-{i}-*")), ("marker", dict(id=f"bus-{i}-0", **at)))])
    client.batch([("line", dict(id=f"short-{i}", **ends)) for i in range(600)])
    client.batch([("line", dict(id="long", points=[place(i) for i in range(10000)]))] +
                 [("line", dict(id=f"short-{i}", color="#123")) for i in range(600)])
    across = [dict(x=2400 + i % 2 * 400, y=1200 + 4 * i) for i in range(60)]
    client.call("line", id="zigzag", points=across)
    client.batch([("line", dict(id="zigzag", color=f"#{i:06}")) for i in range(4000)])


def test_a_batch_that_turns_dear_while_it_waits_lets_frames_through(start, tmp_path):
    daemon = start(random_map(cols=4, rows=4).write(tmp_path), "--set", "clamp=false")
    other, client = daemon.connect(), daemon.client
    other.call("scroll", dx=9, dy=0, duration=1e6)
    client.write([request("marker", id="sent", at=place(0)), request("wait"),
                  request("stats", reset=True), *[request("remove", id="*x*")] * 150,
                  request("stats", 1)])
    until(lambda: other.call("items")["items"], "the batch to begin")
    for first in range(0, COUNT, 2048):
        other.write([request("marker", id=f"{i:200}", at=dict(x=-999, y=0))
                     for i in range(first, first + 2048)])
    other.batch([("scroll-to", dict(x=0, y=0)),
                 ("marker", dict(id="sent", at=place(1), duration=1e6))])
    assert client.reply()[0]["result"]["frames"] > 0
