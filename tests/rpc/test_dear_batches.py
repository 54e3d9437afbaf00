"""Batches on many items: the cheap ones are answered, and the dear ones refused whole."""

import pytest

from harness import random_map, request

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
