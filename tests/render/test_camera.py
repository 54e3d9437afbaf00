"""scroll, scroll-to, center and wait, on a map of 1280x960 and a screen of 320x240."""

import pytest

from harness import oracle, random_map, until

MAP = random_map(cols=40, rows=30)
CENTRE = (480, 360)
AN_HOUR = 3_600_000


@pytest.fixture
def daemon(start, tmp_path):
    return start(MAP.write(tmp_path))


def position(camera):
    return camera["x"], camera["y"]


def test_the_camera_starts_at_rest_on_the_maps_centre(client):
    assert client.call("status")["camera"] == dict(x=480, y=360, zoom=1, moving=False)


@pytest.mark.parametrize("method, params, expected", [
    ("scroll", dict(dx=-120, dy=40), (360, 400)),
    ("scroll", dict(dx=1e9, dy=-1e9), (960, 0)),
    ("scroll-to", dict(x=7, y=9), (7, 9)),
    ("scroll-to", dict(x=7.4, y=8.6), (7, 9)),
    ("scroll-to", dict(x=-1, y=721), (0, 720)),
    ("center", dict(at=dict(col=10, row=20)), (176, 536)),
    ("center", dict(at=dict(col=10.5, row=20.25)), (192, 544)),
    ("center", dict(at=dict(x=500, y=400)), (340, 280)),
    ("center", dict(at=dict(col=0, row=29)), (0, 720)),
], ids=str)
@pytest.mark.parametrize("duration", [0, 40])
def test_a_move_reports_where_it_really_stops(client, method, params, expected, duration):
    assert position(client.call(method, **params, duration=duration)) == expected
    assert client.call("wait") == dict(x=expected[0], y=expected[1], zoom=1, moving=False,
                                       done=True)


def test_the_next_request_sees_a_move(client):
    _, pick = client.pipeline([("scroll-to", dict(x=64, y=96)), ("pick", dict(x=0, y=0))])
    assert (pick["col"], pick["row"]) == (2, 3)


@pytest.mark.parametrize("grid", oracle.GRIDS)
def test_the_view_stays_inside_the_bounds(show, grid):
    map = random_map(cols=30, rows=30, tile_width=45, tile_height=27, **oracle.GRIDS[grid])
    client, bounds = show(map), oracle.bounds(map)
    assert position(client.call("scroll", dx=-9999, dy=-9999)) == (bounds["x"], bounds["y"])
    x, y = position(client.call("scroll", dx=9999, dy=9999))
    assert (x + 320, y + 240) == (bounds["x"] + bounds["width"], bounds["y"] + bounds["height"])


def test_a_narrow_map_is_centred_on_that_axis_alone(show):
    client = show(random_map(cols=4, rows=30))
    assert position(client.call("scroll-to", x=50, y=50)) == (-96, 50)


def test_scrolling_against_an_edge_stores_up_nothing(client):
    client.call("scroll", dx=-5000, dy=0)
    assert position(client.call("scroll", dx=10, dy=0)) == (10, 360)


def test_the_view_leaves_the_map_without_clamp_and_returns_with_it(client):
    client.look_at(-5000, 5000)
    client.call("set", clamp=True)
    assert client.camera() == (0, 720)


def test_the_farthest_scrolls_do_not_wrap_round(client):
    client.call("set", clamp=False)
    stops = [position(client.call("scroll", dx=1e9, dy=-1e9)) for _ in range(6)]
    for (x, y), (next_x, next_y) in zip([CENTRE] + stops, stops):
        assert next_x >= x and next_y <= y
    assert client.camera() == stops[-1] == (2**29, -2**29)
    assert client.screenshot().getcolors() == [(320 * 240, (0, 0, 0))]


def test_a_glide_passes_through_places_between_and_never_turns_back(client):
    client.call("wait")  # for the first frame, which has a camera event of its own
    client.call("subscribe", events=["camera"])
    client.call("scroll", dx=400, dy=-200, duration=600)
    path = [client.event("camera")]
    while path[-1]["moving"]:
        path.append(client.event("camera"))
    xs = [camera["x"] for camera in path]
    assert xs == sorted(xs) and any(480 < x < 880 for x in xs)
    assert all(abs((camera["x"] - 480) / 2 + camera["y"] - 360) <= 1 for camera in path)
    assert position(path[-1]) == (880, 160)


def test_scroll_adds_to_the_target_of_a_running_move(client):
    client.call("scroll-to", x=100, y=100, duration=AN_HOUR)
    assert position(client.call("scroll", dx=5, dy=6, duration=20)) == (105, 106)
    assert position(client.call("wait")) == (105, 106)


def test_another_move_replaces_a_running_one(client):
    client.call("scroll-to", x=100, y=100, duration=AN_HOUR)
    assert client.call("status")["camera"]["moving"]
    client.call("scroll-to", x=700, y=600)
    assert client.call("wait") == dict(x=700, y=600, zoom=1, moving=False, done=True)


def test_wait_gives_up_after_max_and_the_move_goes_on(client):
    client.call("scroll", dx=100, dy=0, duration=AN_HOUR)
    for max in 0, 30:
        result = client.call("wait", max=max)
        assert (result["done"], result["moving"]) == (False, True)


@pytest.mark.parametrize("method, params", [
    ("touch", dict(phase="down", x=5, y=5)),
    ("scroll-to", dict(x=0, y=0)),
    ("demo", {}),
])
def test_wait_is_not_done_if_the_move_was_cut_short(daemon, client, method, params):
    other = daemon.connect()
    client.write([dict(method="scroll", params=dict(dx=100, dy=0, duration=AN_HOUR)),
                  dict(id=1, method="wait", params=dict(max=AN_HOUR))])
    until(lambda: other.call("status")["camera"]["moving"])
    other.call(method, **params)
    assert client.reply()[0]["result"]["done"] is False
    assert not other.call("status")["camera"]["moving"]


def test_wait_returns_once_the_change_is_on_the_display(show):
    client = show(MAP, size="320x240@10")
    client.call("wait")
    client.call("stats", reset=True)
    _, _, stats = client.pipeline([("scroll", dict(dx=1, dy=0)), ("wait", {}), ("stats", {})])
    assert stats["frames"] == 1


def test_a_load_goes_to_the_centre_unless_the_camera_is_kept(client, tmp_path):
    path = MAP.write(tmp_path)
    client.call("scroll-to", x=900, y=20)
    client.call("load", path=path, keep_camera=True)
    assert client.camera() == (900, 20)
    client.call("load", path=path)
    assert client.camera() == CENTRE


def test_a_kept_camera_is_clamped_to_the_new_map(client, tmp_path):
    client.call("scroll-to", x=900, y=20)
    client.call("load", path=random_map().write(tmp_path), keep_camera=True)
    assert client.camera() == (320, 20)
