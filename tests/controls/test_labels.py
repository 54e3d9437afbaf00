"""Labels: their looks, their zooms, which of a crowd are shown, and those of a layer's objects."""

import json
import random
import time
from pathlib import Path

import numpy
import pytest

from harness import assert_same_picture, random_map, until
from harness.controls import box_of, box_with
from harness.pyramids import to_degrees, write_globe
from harness.samples import Sample, objects, prop, properties, tag, thing

INK, HALO = (255, 0, 255), (0, 255, 255)
NO_SUCH, OVER_LIMIT, BAD_PARAMETER = 3, 4, -32602
WORDS = ["A", "Lift", "Pharmacy", "出口", "مخرج", "Ear, nose\nand throat"]
SPOT = dict(x=100, y=100)


@pytest.fixture
def client(show):
    client = show(random_map(cols=40, rows=40), "--set", "min_zoom=0.1", "--set", "declutter=true")
    client.look_at(0, 0)
    return client


def rects(client):
    return {item["id"]: item["label_rect"] and box_of(item["label_rect"])
            for item in client.call("items")["items"]}


def shown(client):
    return [id for id, rect in rects(client).items() if rect]


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def greedy(boxes, priorities):
    """By brute force. The boxes are in the order of their age."""
    placed = {}
    for id in sorted(filter(boxes.get, boxes), key=lambda id: -priorities[id]):
        if not any(overlap(boxes[id], other) for other in placed.values()):
            placed[id] = boxes[id]
    return {id: placed.get(id) for id in boxes}


def test_a_label_has_its_size_and_colours_and_lies_in_its_rect(client):
    small = client.call("marker", id="a", at=SPOT, label="HHH")["label_rect"]
    large = client.call("marker", id="a", label_size=45, label_color="#f0f",
                        halo="#0ff")["label_rect"]
    assert large["height"] == pytest.approx(3 * small["height"], abs=4)
    rect, ink, halo = box_of(large), box_with(client, INK), box_with(client, HALO)
    for i in 0, 1:
        assert rect[i] <= halo[i] < ink[i] < ink[i + 2] < halo[i + 2] <= rect[i + 2]
    assert client.call("marker", id="a", label=None)["label_rect"] is None


@pytest.mark.parametrize("layer", [None, "ground"])
def test_outside_its_zooms_a_marker_is_neither_drawn_nor_picked(client, layer):
    client.call("marker", id="a", at=SPOT, label="A", color="#f0f", size=40, layer=layer,
                min_zoom=0.5, max_zoom=2)
    for zoom, is_there in (0.49, False), (0.5, True), (2, True), (2.01, False), (0.2, False):
        client.call("center", at=SPOT, zoom=zoom)
        assert [bool(found) for found in (box_with(client, INK), shown(client),
                                          client.call("pick", at=SPOT)["item"])] == [is_there] * 3
    assert "above max_zoom" in client.refused("marker", id="a", min_zoom=3).message


def test_the_higher_priority_and_then_the_older_is_shown_and_picked(client):
    def put(id, **params):
        return client.call("marker", id=id, at=SPOT, label=id, size=0, **params)["label_rect"]

    assert put("old") and not put("newer and longer")
    assert client.call("pick", x=55, y=100)["item"] is None
    assert put("newer and longer", priority=1) and shown(client) == ["newer and longer"]
    assert client.call("pick", x=55, y=100)["item"] == "newer and longer"
    client.call("remove", id="new*")
    assert shown(client) == ["old"]


def test_decluttered_labels_lie_over_every_marker(client):
    client.call("marker", id="name", at=SPOT, label="HHH", label_color="#f0f", size=0)
    client.call("marker", id="dot", at=SPOT, size=80, z=1)
    for declutter, top in (True, "name"), (False, "dot"):
        client.call("set", declutter=declutter)
        assert client.call("pick", at=SPOT)["item"] == top
        assert bool(box_with(client, INK)) == declutter


@pytest.mark.parametrize("seed", range(4))
def test_in_a_crowd_no_two_overlap_and_no_hidden_one_would_fit(start, client, tmp_path, seed):
    dice, priorities = random.Random(seed), {}
    cluttered = start(random_map(cols=40, rows=40).write(tmp_path), "--set", "min_zoom=0.1",
                      "--set", "clamp=false").client

    def change(id):
        at = dict(x=dice.uniform(0, 1200), y=dice.uniform(0, 1200))
        if id in priorities and dice.random() < 0.3:
            del priorities[id]
            return "remove", dict(id=id)
        if id in priorities and dice.random() < 0.5:
            return "marker", dict(id=id, at=at)
        priorities[id] = dice.choice([0, 0, 1, -2.5])
        return "marker", dict(id=id, at=at, label=dice.choice(WORDS), priority=priorities[id],
                              halo=dice.choice([None, "#fff"]), min_zoom=dice.choice([None, 0.5]))

    for count in 400, 1, 5, 0, 60, 0, 2:
        calls = [change(f"m{dice.randrange(400)}") for _ in range(count)]
        calls.append(("center", dict(at=dict(x=dice.randrange(1200), y=dice.randrange(1200)),
                                     zoom=dice.choice([0.2, 0.5, 1, 1, 1.37]))))
        client.pipeline(calls)
        cluttered.pipeline(calls)
        expected = greedy(rects(cluttered), priorities)
        assert rects(client) == expected and 1 < len(shown(client)) < len(expected)
    client.call("set", declutter=False)
    assert_same_picture(client.screenshot(), cluttered.screenshot())


def test_scrolling_changes_no_label_and_paints_only_its_strip(client):
    dice = random.Random(1)
    client.pipeline([("marker", dict(id=f"m{i}", label=dice.choice(WORDS),
                                     at=dict(x=dice.randrange(900), y=dice.randrange(300))))
                     for i in range(300)] + [("wait", {}), ("stats", dict(reset=True))])
    before = shown(client)
    for _ in range(40):
        client.batch([("scroll", dict(dx=10, dy=0)), ("wait", {})])
        assert shown(client) == before
    assert client.call("stats")["pixels_drawn"] == 40 * 10 * 240


def test_a_label_gives_way_to_a_passing_marker_and_comes_back(client):
    client.call("marker", id="still", at=SPOT, label="HHH", label_color="#f0f")
    client.call("marker", id="bus", at=dict(x=100, y=200), label="HHH", priority=1)
    client.call("marker", id="other", at=dict(x=0, y=0))
    client.call("marker", id="other", at=dict(x=9, y=0), duration=600000)  # so it never rests
    for y, is_shown in (100, False), (0, True):
        client.call("marker", id="bus", at=dict(x=100, y=y), duration=20)
        until(lambda: bool(box_with(client, INK)) == is_shown, "the labels to be placed again")


ROOMS = Sample(objects(
    thing(tag("polygon", points="0,0 150,0 150,20 20,20 20,130 0,130"), id=1, name="H", x=10, y=4),
    thing(properties(prop("Number", type="int", value=12), prop("fr", value="Salle")),
          id=2, name="Room", x=100, y=100, width=40, height=40),
    thing(id=3, name="Annexe", x=110, y=95, width=40, height=40),
    thing(id=4, x=60, y=60), thing(id=5, name="Hidden", x=60, y=60, visible=0), name="rooms"))


@pytest.fixture
def rooms(show_sample):
    client = show_sample(ROOMS, "--set", "min_zoom=0.1")
    client.look_at(0, 0)
    return client


def counts(client):
    assert client.call("wait")["done"]
    item = client.call("items", id="names")["items"][0]
    return item["label_count"], item["shown_count"]


def as_markers(client, texts, **style):
    """The picture of these objects' labels, made with markers."""
    client.call("remove", id="*")
    for name, text in texts.items():
        client.call("marker", id=text + " ", at=name, label=text, size=0, **style)
    return client.screenshot()


@pytest.mark.parametrize("text, texts", [
    (None, dict(H="H", Room="Room")), ("name", dict(H="H", Room="Room")),
    ("fr", dict(Room="Salle")), ("number", dict(Room="12")), ("de", {})], ids=str)
def test_objects_are_labelled_at_their_places_and_the_older_has_the_room(rooms, text, texts):
    made = rooms.call("labels", id="names", layer="rooms", text=text, size=20, color="#f0f")
    assert made["shown_count"] == len(texts)
    assert_same_picture(rooms.screenshot(), as_markers(rooms, texts, label_size=20, halo="#fff",
                                                       label_color="#f0f"))


def test_an_l_shaped_rooms_label_is_inside_it_and_is_picked(rooms):
    rooms.call("labels", id="names", layer="rooms", color="#f0f")
    rooms.call("marker", id="me", at="Room", label="I am here", size=0)
    left, top, right, bottom = box_with(rooms, INK)
    pick = rooms.call("pick", x=(left + right) // 2, y=(top + bottom) // 2)
    assert (pick["item"], [each["name"] for each in pick["objects"]]) == ("names", ["H"])


def test_objects_labels_give_way_to_markers_unless_they_are_decluttered_together(rooms):
    rooms.call("labels", id="names", layer="rooms", priority=1)
    rooms.call("marker", id="me", at="Room", label="I am here", size=0)
    assert counts(rooms) == (3, 1)
    rooms.call("set", declutter=True)
    assert counts(rooms) == (3, 2) and not rooms.call("marker", id="me")["label_rect"]


def test_they_follow_the_zoom_their_layer_and_a_new_map(rooms, art_folder, tmp_path):
    rooms.call("labels", id="names", layer="rooms", min_zoom=0.5)
    for method, params, expected in [
            ("zoom", dict(factor=8), (3, 3)), ("zoom", dict(factor=0.4), (3, 0)),
            ("zoom", dict(factor=1), (3, 2)), ("layer", dict(name="rooms", visible=False), (3, 0)),
            ("load", dict(path=random_map().write(tmp_path), keep_items=True), (0, 0)),
            ("load", dict(path=art_folder / "sample.tmx", keep_items=True), (3, 2))]:
        rooms.call(method, **params)
        assert counts(rooms) == expected, (method, params)


def write_stops(path, names):
    places = [to_degrees(9000000 + 100 * i, 5500000, 256 << 16) for i in range(len(names))]
    path.write_text(json.dumps([
        dict(type="Feature", properties=dict(name=name),
             geometry=dict(type="Point", coordinates=[place["lon"], place["lat"]]))
        for name, place in zip(names, places)]))
    return path


def test_an_overlays_labels_are_under_its_dots_and_follow_its_file(start, tmp_path):
    client = start(write_globe(tmp_path)).client
    client.call("overlay", id="stops", path=write_stops(tmp_path / "a.json", ["HHH"]))
    client.call("center", at="HHH", zoom=1)
    client.call("labels", id="names", layer="stops", color="#f0f")
    left, top, right, _ = box_with(client, INK)
    assert (left + right) / 2 == pytest.approx(160, abs=2) and 126 < top < 136
    client.call("overlay", id="stops", path=write_stops(tmp_path / "a.json", ["H", "I", ""]))
    assert counts(client) == (2, 2)
    client.call("load", path=write_globe(tmp_path, 22, name="deep"), keep_items=True,
                keep_camera=True)
    assert counts(client) == (2, 2) and box_with(client, INK)[1] == top
    client.call("remove", id="stops")
    assert not box_with(client, INK) and counts(client) == (0, 0)


@pytest.mark.native
def test_jobs_draw_them_and_a_changed_file_reuses_their_texts(start, tmp_path):
    daemon, names = start(write_globe(tmp_path)), [f"Stop number {i}" for i in range(2000)]
    client, overlay = daemon.client, ("overlay", dict(id="stops", path=tmp_path / "a.json"))

    def cpu_times(*calls):
        """Of the event loop, and of all threads."""
        def read():
            loop = Path(f"/proc/{daemon.pid}/schedstat").read_text().split()[0]
            return numpy.array([int(loop), time.clock_gettime_ns(~daemon.pid << 3 | 2)])

        before = read()
        client.batch([*calls, ("wait", {})])
        return read() - before

    write_stops(tmp_path / "a.json", names)
    loop, first = cpu_times(overlay, ("labels", dict(id="names", layer="stops")))
    write_stops(tmp_path / "a.json", names[::-1])
    assert loop < first / 2 and cpu_times(overlay)[1] < first * 0.7
    client.call("center", at=names[7], zoom=1)
    reused = client.screenshot()
    client.batch([("remove", dict(id="names")), ("wait", {})])
    client.call("labels", id="names", layer="stops")
    assert_same_picture(reused, client.screenshot())


def test_too_many_objects_are_refused_or_if_they_come_later_logged(start, tmp_path):
    daemon = start(write_globe(tmp_path))
    client = daemon.client
    client.call("overlay", id="stops", path=write_stops(tmp_path / "a.json", ["a"]))
    client.call("labels", id="names", layer="stops")
    client.call("overlay", id="stops", path=write_stops(tmp_path / "a.json", ["a"] * 16385))
    assert counts(client) == (0, 0) and '"names" are not shown: layer: it has more' in daemon.log
    assert client.call("labels", id="names", text="a")["label_count"] == 0
    client.call("remove", id="names")
    error = client.refused("labels", id="names", layer="stops")
    assert error.code == OVER_LIMIT and "more than 16384 objects" in error.message
    assert "no overlay" in client.refused("labels", id="names", layer="stop").message
    assert "their own overlay" in client.refused("labels", id="stops", layer="stops").message
    assert [item["kind"] for item in client.call("items")["items"]] == ["overlay"]


@pytest.mark.parametrize("params, code, cause", [
    ({}, BAD_PARAMETER, "layer is missing"), (dict(layer="none"), NO_SUCH, "no layer"),
    (dict(layer="ground"), BAD_PARAMETER, "not a layer of objects")], ids=str)
def test_a_wrong_layer_is_refused(client, params, code, cause):
    error = client.refused("labels", id="names", **params)
    assert error.code == code and cause in error.message and not client.call("items")["items"]
