"""The faults of the classic picking and scrolling code, each held off by name."""

import numpy
import pytest

from harness import assert_same_picture, oracle, random_map

SCREEN = (320, 240)


def isometric(w, h, layout="diamond", cols=4, rows=4, **options):
    return random_map(layout, cols, rows, w, h, **options)


def picks(client, left, top, width, height):
    client.look_at(left, top)
    found = client.pipeline(("pick", dict(x=x, y=y)) for y, x in numpy.ndindex(height, width))
    return numpy.reshape([(pick["col"], pick["row"]) for pick in found], (height, width, 2))


@pytest.mark.parametrize("w, h", [(64, 32), (32, 15)])
def test_the_corners_of_a_box_belong_to_its_neighbours(show, w, h):
    map = isometric(w, h)
    found = picks(show(map), *(int(value) for value in oracle.box(map, 1, 1)), w, h)
    assert found[h // 2, w // 2].tolist() == [1, 1]
    corners = found[0, 0], found[0, -1], found[-1, 0], found[-1, -1]
    assert [corner.tolist() for corner in corners] == [[0, 1], [1, 0], [1, 2], [2, 1]]


@pytest.mark.parametrize("w, h", [(64, 32), (32, 15), (32, 32)])
def test_pixels_along_an_edge_are_judged_by_their_centres(show, w, h):
    map = isometric(w, h)
    assert (picks(show(map), w, h, w, h) == oracle.owners(map, w, h, w, h)).all()


def test_a_centre_exactly_on_an_edge_belongs_to_the_cell_below(show):
    found = picks(show(isometric(32, 32, "slide")), 0, 0, 32, 32)
    assert found[0, 15].tolist() == found[0, 16].tolist() == [0, 0]
    assert found[16, 0].tolist() == [-1, 1]
    assert found[16, 31].tolist() == [0, 1]


@pytest.mark.parametrize("layout", ["diamond", "slide"])
def test_an_odd_tile_height_does_not_drift(show, layout):
    map = isometric(32, 15, layout, cols=2, rows=101)
    client = show(map)
    assert client.call("locate", at=dict(col=0, row=100))["map_y"] == 757.5
    client.call("set", clamp=False)
    client.call("center", at=dict(col=0, row=95))
    assert_same_picture(client.screenshot(), oracle.paint(map).view(*client.camera(), SCREEN))


def test_cells_count_on_left_of_and_above_the_origin_and_at_exact_multiples(show):
    client = show(random_map())
    client.look_at(-100, -100)
    for pixel, index in {0: 0, -1: -1, -31: -1, -32: -1, -33: -2, -64: -2, -65: -3}.items():
        pick = client.call("pick", x=100 + pixel, y=100 + pixel)
        assert (pick["col"], pick["row"]) == (index, index), pixel


@pytest.mark.parametrize("grid", oracle.GRIDS)
def test_half_tiles_and_tall_sprites_reach_in_from_beyond_the_screens_edge(show, grid):
    map = random_map(cols=24, rows=24, sprites=0.5, **oracle.GRIDS[grid])
    client = show(map, size="40x24")
    assert_same_picture(client.screenshot(), oracle.paint(map).view(*client.camera(), (40, 24)), 3)


def test_a_slow_drag_keeps_its_remainder(show):
    client = show(random_map(cols=40, rows=40), "--set", "drag_gain=0.2")
    client.call("touch", phase="down", x=300, y=100)
    client.call("touch", phase="move", x=200, y=100)
    x, y = client.camera()
    for finger in range(199, 149, -1):
        client.call("touch", phase="move", x=finger, y=100)
    assert client.camera() == (x + 10, y)


def test_a_map_smaller_than_the_screen_is_centred(show):
    map = random_map(cols=4, rows=2)
    client = show(map)
    client.call("scroll", dx=500, dy=-500)
    assert client.camera() == (-96, -88)
    assert_same_picture(client.screenshot(), oracle.paint(map).view(-96, -88, SCREEN))


@pytest.mark.parametrize("dx, dy", [(320, 0), (0, -240), (321, 241), (-400, 3), (5, 400)])
def test_a_jump_without_overlap_draws_exactly_one_screen(show, dx, dy):
    map = random_map(cols=40, rows=40)
    client = show(map)
    client.call("wait")
    client.call("stats", reset=True)
    client.call("scroll", dx=dx, dy=dy)
    assert_same_picture(client.screenshot(), oracle.paint(map).view(*client.camera(), SCREEN))
    assert client.call("stats")["pixels_drawn"] == 320 * 240


def scroll_frames(client, count):
    client.pipeline([("scroll", dict(dx=3, dy=2)), ("wait", {})] * count)


def test_a_scroll_copies_the_screen_once(show):
    client = show(random_map(cols=40, rows=40), size="320x240@1000")
    scroll_frames(client, 3)
    client.call("stats", reset=True)
    scroll_frames(client, 20)
    stats = client.call("stats")
    assert (stats["frames"], stats["pixels_copied"]) == (20, 20 * 320 * 240)


@pytest.mark.native
def test_a_scroll_takes_no_new_bitmap(start):
    # With this threshold malloc maps each large block anew, so that its pages fault when used.
    daemon = start(size="640x480@1000", env={"MALLOC_MMAP_THRESHOLD_": 65536})

    def page_faults():
        with open(f"/proc/{daemon.pid}/stat") as stat:
            return int(stat.read().rpartition(")")[2].split()[7])

    scroll_frames(daemon.client, 10)
    before = page_faults()
    scroll_frames(daemon.client, 50)
    assert page_faults() - before < 640 * 480 * 4 // 4096


def test_a_changed_tile_leaves_no_old_pixels(show, tmp_path):
    map = random_map(sprites=0.3)
    client = show(map)
    client.screenshot()
    map.layers[0].gids[10][10] = 0
    map.layers[1].gids.reverse()
    client.call("load", path=map.write(tmp_path), keep_camera=True)
    for _ in range(3):  # through each display buffer
        assert_same_picture(client.screenshot(),
                            oracle.paint(map).view(*client.camera(), SCREEN), 3)
        client.call("scroll", dx=1, dy=1)
