"""What the daemon costs while it is left alone."""

import os

import pytest

from harness import random_map, until
from harness.process import resident_mib, sleeps_through_a_second

pytestmark = pytest.mark.native


@pytest.mark.parametrize("hud", ["false", "true"])
def test_nothing_wakes_the_daemon_at_rest(start, hud):
    daemon = start("--set", f"hud={hud}", welcome=True)
    listener = daemon.connect()
    listener.call("subscribe")
    listener.shut_down_writing()
    daemon.client.pipeline([("scroll", dict(dx=30, dy=30, duration=50)), ("wait", dict(max=9000)),
                            ("key", dict(name="left")), ("screenshot", {}), ("wait", {})])
    until(lambda: sleeps_through_a_second(daemon), "the daemon to rest", timeout=3)


@pytest.mark.parametrize("size, options, mib", [
    ("1920x1080", [], 45),
    ("1920x1080", ["--present", "pan"], 53),
    ("800x480", ["--present", "pan", "--format", "rgb565"], 21),
], ids=str)
def test_the_demo_stays_within_its_memory(start, size, options, mib):
    daemon = start(*options, size=size, welcome=True)
    daemon.client.pipeline([("scroll", dict(dx=200, dy=100)), ("wait", {})] * 4)
    assert resident_mib(daemon) <= mib
    for _ in range(3):
        daemon.client.call("screenshot")
        daemon.client.call("demo")
    until(lambda: resident_mib(daemon) <= mib, "the memory to be given back", timeout=3)


def test_a_line_that_keeps_changing_leaves_nothing_behind(start, tmp_path):
    # Not on the demo, whose caption leaves free memory that the line would take.
    daemon = start(random_map(cols=40, rows=40).write(tmp_path), size="800x480@1000")
    daemon.client.call("wait")
    view = daemon.client.call("status")["camera"]

    def resident_after(changes):
        for step in range(changes):
            points = [dict(x=view["x"] + x, y=view["y"] + (x * 7 + step) % 480)
                      for x in range(0, 800, 50)]
            daemon.client.pipeline([("line", dict(id="way", points=points)), ("wait", {})])
        return resident_mib(daemon)

    bare, warm = resident_after(0), resident_after(2)
    assert warm - bare > 0.5  # so it is in view
    assert resident_after(30) - warm < 2


@pytest.mark.parametrize("text", ["Gate 123", "🚌🚆 7"], ids=["letters", "emoji"])
def test_panels_of_many_sizes_share_one_font(start, text):
    daemon = start()

    def resident_after(sizes):
        daemon.client.pipeline([("panel", dict(id="p", text=text, size=size))
                                for size in sizes] + [("wait", {})])
        return resident_mib(daemon)

    warm = resident_after([20, 60, 120])
    assert resident_after(range(20, 120)) - warm < 1


def test_the_workers_give_way_to_the_event_loop(start):
    pid = start().pid

    def ranks():
        return sorted((os.getpriority(os.PRIO_PROCESS, int(task)), os.sched_getscheduler(int(task)))
                      for task in os.listdir(f"/proc/{pid}/task"))

    own, workers = os.getpriority(os.PRIO_PROCESS, pid), min(max(os.cpu_count(), 3), 8)
    expected = [(own, os.SCHED_OTHER)] + [(min(own + 5, 19), os.SCHED_BATCH)] * workers
    until(lambda: ranks() == expected, "the workers to step back")


def test_loads_and_connections_do_not_add_up(start, tmp_path):
    path, daemon = random_map(cols=200, rows=200, sprites=0.2).write(tmp_path), start()

    def resident_after(rounds):
        for _ in range(rounds):
            with daemon.connect() as client:
                client.pipeline([("load", dict(path=path)), ("screenshot", {})])
        return resident_mib(daemon)

    warm = resident_after(10)
    assert resident_after(40) - warm < 3
