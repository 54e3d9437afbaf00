"""zoom, fit and the filters: where the camera goes, what is picked, and what is shown."""

import math
import random
from fractions import Fraction

import numpy
import pytest
from PIL import Image

from harness import Layer, Map, Tileset, assert_same_picture, oracle, random_map, until
from harness.samples import Sample, animated, csv, layer, objects, sheet, tag, thing
from harness.tmx import random_gids

ZOOMS = [0.3, 0.5, 1.7, 3]
FREE = ["--set", "clamp=false", "--set", "min_zoom=0.0001"]
CHECKED = {"TILEPAN_CHECK_FLIPS": "1"}
SIZE = (173, 131)
FAST = "%dx%d@2000" % SIZE

every_grid = pytest.mark.parametrize("grid", oracle.GRIDS)


class White(Tileset):
    def tile(self, id):
        white = Image.new("RGBA", (self.width, self.height), "white")
        white.putalpha(super().tile(id).getchannel("A"))
        return white


def on_grid(grid, side, **options):
    return random_map(cols=side, rows=side, tile_width=45, tile_height=27, **oracle.GRIDS[grid],
                      **options)


def large_map():
    """Few cells, but more than 2^28 pixels."""
    return random_map(cols=140, rows=140, tile_width=128, tile_height=128)


def pose(camera):
    """The world pixel at the screen's top left, and the exact zoom."""
    zoom = Fraction(round(camera["zoom"] * 4096), 4096)
    world = [camera[axis] * zoom for axis in "xy"]
    assert camera["zoom"] == zoom and world == pytest.approx([round(at) for at in world], abs=1e-4)
    return round(world[0]), round(world[1]), zoom


def look(client, zoom, x, y):
    client.call("zoom", factor=zoom)
    return pose(client.call("scroll-to", x=x, y=y))


def scaled(painting, left, top, zoom, size, resample):
    """Pillow's scaling of the part of the painting that those world pixels show."""
    box = [left / zoom, top / zoom, (left + size[0]) / zoom, (top + size[1]) / zoom]
    x, y = math.floor(box[0]) - 2, math.floor(box[1]) - 2
    source = painting.view(x, y, (math.ceil(box[2]) + 2 - x, math.ceil(box[3]) + 2 - y))
    box = [float(at - origin) for at, origin in zip(box, [x, y, x, y])]
    if resample != Image.BOX:
        return source.resize(size, resample, box)
    # Pillow's box takes a pixel whole or not at all, so it is given many small ones.
    fine = math.ceil(16 / min(zoom, 1) ** 0.5)
    return source.resize((size[0] * fine, size[1] * fine), Image.NEAREST, box).reduce(fine)


@every_grid
def test_picks_are_exact_at_any_zoom(show, grid):
    map = on_grid(grid, 3)
    client = show(map, *FREE)
    for factor in ZOOMS:
        left, top, zoom = look(client, factor, -24, -14)
        width, height = math.ceil(48 * min(factor, 1)), math.ceil(30 * min(factor, 1))
        step = math.ceil(factor)
        pixels = [(x * step + y % step, y * step) for y, x in numpy.ndindex(height, width)]
        expected = oracle.owners(map, left, top, width * step, height * step, reach=5, zoom=zoom)
        picks = client.batch(("pick", dict(x=x, y=y)) for x, y in pixels)
        for (x, y), pick in zip(pixels, picks):
            assert [pick["col"], pick["row"]] == expected[y, x].tolist(), (factor, x, y)
            assert pick["map_x"] == pytest.approx(float((left + x) / zoom))


@every_grid
def test_frames_are_near_pillows_scaling(show, grid):
    map, size = on_grid(grid, 8, sprites=0.2), (96, 64)
    client, painting = show(map, *FREE, size="%dx%d@2000" % size), oracle.paint(map)
    for factor in ZOOMS:
        view = *look(client, factor, *((-20, -9) if factor < 1 else (130, 50))), size
        for filter, resample, tolerance, share in [
                ("auto", Image.BOX, 12, 0.999), ("nearest", Image.NEAREST, 3, 0.97),
                ("smooth", Image.BILINEAR, 5, 1)][:3 if factor > 1 else 1 + (factor != 0.5)]:
            client.call("set", filter=filter)
            assert_same_picture(client.screenshot(), scaled(painting, *view, resample), tolerance,
                                f"({filter} at {factor})", share)


@pytest.mark.parametrize("factor", [0.25, 0.125, 0.0625])
def test_far_out_a_pixel_is_the_mean_of_its_square(show, factor):
    map, side = on_grid("diamond", 24, sprites=0.2), round(1 / factor)
    client = show(map, *FREE, size="100x60@2000")
    look(client, factor, -32, -48)
    expected = oracle.paint(map).view(-32, -48, (100 * side, 60 * side)).reduce(side)
    assert_same_picture(client.screenshot(), expected, 3)


@pytest.mark.parametrize("limit", [[], ["--memory-limit", "4"]], ids=str)
def test_a_vast_map_is_sketched_in_its_tiles_mean_colours(show, limit):
    map = large_map()
    client = show(map, *FREE, *limit, size="140x140@2000")
    assert pose(client.call("fit")) == (0, 0, Fraction(1, 128))
    means = numpy.array([numpy.mean(map.tilesets[0].tile(id), axis=(0, 1))[:3] for id in range(8)])
    expected = means[numpy.array(map.layers[0].gids) - 1].round().astype(numpy.uint8)
    assert_same_picture(client.screenshot(), Image.fromarray(expected), 2)


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_the_emptiness_between_things_far_apart_takes_no_frames(show_sample, orientation):
    corners = [(-4096, -2048), (0, 2048), (4064, -2048)]
    chunks = (tag("chunk", csv([[17] * 32] * 32), x=x, y=y, width=32, height=32)
              for x, y in corners)
    body = (sheet("solid.png", tilerendersize="grid") +
            tag("layer", tag("data", *chunks, encoding="csv"), width=1, height=1) +
            objects(thing(tag("polyline", points="-6000000,-6000000 6000000,6000000")),
                    thing(width=9, height=9)) * 20)
    grid = dict(infinite=1, orientation=orientation, tilewidth=512, tileheight=512)
    client = show_sample(Sample(body, grid), *FREE, size="1280x960@2000")
    client.call("zoom", factor=1 / 8192)
    for col, row in corners:
        client.call("center", at=dict(col=col + 16, row=row + 16))
        assert client.screenshot().getpixel((640, 480)) != (0, 0, 0)
    assert client.call("stats")["frames"] < 1000


@pytest.mark.parametrize("layout", ["orthogonal", "diamond", "staggered", "slide"])
def test_white_tiles_show_no_seam(show, layout):
    tiles = White(64, 32, "solid" if layout == "orthogonal" else "diamond")
    client = show(Map([Layer([[1] * 200] * 200)], [tiles], layout, 64, 32), *FREE, size=FAST)
    for filter in "auto", "nearest", "smooth":
        client.call("set", filter=filter)
        for zoom in *ZOOMS, 0.2, 0.07:
            client.call("center", at=dict(col=100, row=100), zoom=zoom)
            assert client.screenshot().getextrema() == ((255, 255),) * 3, (filter, zoom)


@pytest.fixture(scope="module")
def paths(tmp_path_factory, art_folder):
    lake = Sample(sheet("solid.png", animated(0, (1, 3), (2, 3)))
                  + layer(random_gids(48, 40, [17, 5, 6, 7, 8])), dict(width=48, height=40))
    maps = [on_grid(grid, 30, sprites=0.2) for grid in oracle.GRIDS] + [large_map()]
    return [map.write(tmp_path_factory.mktemp("map")) for map in maps] + [
        lake.write(art_folder / "zoomed_lake.tmx")]


def change_at_random(client, dice, zooms):
    """Some change, at random. Only a few of them are awaited."""
    def distance(most):
        return dict(dx=dice.randint(-most, most), dy=dice.randint(-most, most))

    method, params = dice.choice([
        *[("scroll", distance(9))] * 5,
        ("scroll", distance(120)),
        ("scroll", dict(distance(60), duration=4)),
        ("zoom", dict(factor=dice.choice(zooms), x=dice.randrange(99), y=dice.randrange(99),
                      duration=dice.choice([0, 4]))),
        ("set", dict(hud=dice.random() < 0.5)),
        ("set", dict(filter=dice.choice(["auto", "nearest", "smooth"]))),
    ])
    client.call(method, **params)
    if dice.random() < 0.7:
        assert client.call("wait")["done"]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("present", ["copy", "pan"])
@pytest.mark.parametrize("format", ["xrgb8888", "rgb565"])
def test_any_run_of_changes_gives_the_frame_drawn_from_nothing(start, paths, format, present,
                                                               rotate):
    client = start(*FREE, "--format", format, "--present", present, "--rotate", str(rotate),
                   size=FAST, env=CHECKED).client
    dice = random.Random(f"{format} {present} {rotate}")
    zooms = [*ZOOMS, 1, 0.2, 0.05]
    for path in paths[:-1]:
        client.call("load", path=path)
        for zoom in dice.sample(zooms, 3) if path != paths[-2] else [0.02, 0.004, 0.2]:
            client.call("center", at=dict(col=15, row=15), zoom=zoom, duration=dice.choice([0, 4]))
            assert client.call("wait")["done"]
            for _ in range(5):
                change_at_random(client, dice, zooms if path != paths[-2] else [0.03, 0.01])
            client.call("set", hud=False)
            assert client.call("wait")["done"]
            frame = client.screenshot()
            client.call("redraw")
            assert_same_picture(frame, client.screenshot(), note=f"({path} from {zoom})")


@pytest.mark.parametrize("rotate, present, zoom", [
    (0, "copy", 0.3), (90, "pan", 0.5), (180, "pan", 1.7), (270, "copy", 3)])
def test_animation_leaves_no_trail_at_any_zoom(start, paths, art_folder, rotate, present, zoom):
    options = *FREE, "--rotate", str(rotate), "--set", "filter=smooth"
    client = start(paths[-1], *options, "--present", present, size=FAST, env=CHECKED).client
    stills = [start(Sample(sheet("solid.png") + layer(random_gids(48, 40, [gid, 5, 6, 7, 8])),
                           dict(width=48, height=40)).write(art_folder / f"zoomed{gid}.tmx"),
                    *options, size=FAST).client for gid in (18, 19)]
    dice, seen = random.Random(rotate), set()
    for step in range(30):
        client.call("zoom", factor=zoom * (1 + step // 10 / 7), duration=4)
        client.call("wait")
        client.call("scroll", dx=dice.randint(-9, 9), dy=dice.randint(-9, 9))
        camera = client.call("wait")
        for still in stills:
            look(still, camera["zoom"], camera["x"], camera["y"])
        frame = client.screenshot().tobytes()
        matches = [still for still in stills if still.screenshot().tobytes() == frame]
        assert len(matches) == 1, f"step {step}"
        seen.update(matches)
    assert len(seen) == 2


def test_animated_tiles_stand_still_far_out(start, paths):
    client = start(paths[-1], size=FAST).client
    assert client.call("fit")["zoom"] < 0.25
    frame = client.screenshot()
    client.call("set", animate=False)
    assert_same_picture(frame, client.screenshot())


@pytest.mark.parametrize("zoom", [*ZOOMS, 0.1])
def test_a_scroll_draws_only_what_it_uncovers_at_any_zoom(show, zoom):
    client = show(on_grid("diamond", 30), *FREE)
    client.call("zoom", factor=zoom)
    client.call("wait")
    client.call("stats", reset=True)
    client.call("scroll", dx=8, dy=4)
    client.call("wait")
    assert client.call("stats")["pixels_drawn"] == 320 * 240 - 312 * 236


@pytest.mark.parametrize("mib", [1, 3, 9, 12])
@pytest.mark.parametrize("size", ["8192x8", "8x8192"])
def test_the_picture_gets_sharp_and_maps_load_however_little_memory_is_left(start, tmp_path, mib,
                                                                            size):
    cols, rows = (2048, 4) if size == "8192x8" else (4, 2048)
    path = random_map(cols=cols, rows=rows, tile_width=32, tile_height=32).write(tmp_path)
    client = start(path, *FREE, "--memory-limit", str(mib), size=size + "@2000").client
    client.call("zoom", factor=0.07)
    assert client.call("wait", max=20000)["done"]
    frame = client.screenshot()
    client.call("load", path=path, keep_camera=True)
    assert_same_picture(frame, client.screenshot())


def test_a_glide_paints_where_the_last_picture_has_nothing(show):
    client = show(random_map(cols=200, rows=200), *FREE, size=FAST)
    client.call("wait")
    client.call("stats", reset=True)
    client.call("center", at=dict(x=1e9, y=0), zoom=0.3, duration=1e6)
    until(lambda: client.call("stats")["pixels_drawn"] > 3 * SIZE[0] * SIZE[1], "painting")
    camera = client.call("status")["camera"]
    assert camera["moving"] and camera["zoom"] > 0.9


def test_what_is_at_the_given_pixel_stays_there(show):
    client = show(random_map(cols=60, rows=60))
    before = client.call("pick", x=40, y=200)
    for factor in 3, 0.5, 1.7:
        assert client.call("zoom", factor=factor, x=40, y=200, duration=20)["moving"]
        assert client.call("wait")["zoom"] == round(factor * 4096) / 4096
        place = client.call("locate", at=dict(x=before["map_x"], y=before["map_y"]))
        assert (place["screen_x"], place["screen_y"]) == pytest.approx((40, 200), abs=2)


def test_the_zoom_stays_between_the_whole_map_and_8_unless_set(show):
    client = show(random_map(cols=40, rows=20))
    assert [client.call("zoom", factor=factor)["zoom"] for factor in (0.01, 99)] == [0.25, 8]
    client.call("set", min_zoom=0.5, max_zoom=2)
    assert client.call("status")["camera"]["zoom"] == 2
    assert client.call("fit")["zoom"] == 0.5


def test_fit_centres_the_map_or_a_cell_with_its_padding(show):
    client = show(random_map(cols=40, rows=20))
    assert pose(client.call("fit")) == (0, -40, 0.25)
    assert pose(client.call("fit", at=dict(col=10, row=5), padding=56)) == (1184, 584, 4)
    assert "padding" in client.refused("fit", padding=120).message


@pytest.mark.parametrize("value", [0, -1, 1e300, "2", True])
@pytest.mark.parametrize("method, name, rest", [
    ("zoom", "factor", {}), ("center", "zoom", dict(at=dict(col=1, row=1))),
    ("set", "min_zoom", {}), ("set", "max_zoom", {})])
def test_a_bad_zoom_is_named_and_changes_nothing(client, method, name, rest, value):
    before = client.call("set"), client.call("status")["camera"]
    error = client.refused(method, **rest, **{name: value})
    assert error.code == -32602 and name in error.message
    assert (client.call("set"), client.call("status")["camera"]) == before


@pytest.mark.parametrize("changes", [dict(min_zoom=9), dict(max_zoom=0.4),
                                     dict(min_zoom=3, max_zoom=2)], ids=str)
def test_min_zoom_above_max_zoom_is_named_and_changes_nothing(client, changes):
    before = client.call("set", min_zoom=0.5), client.call("status")["camera"]
    error = client.refused("set", hud=True, **changes)
    assert error.code == -32602 and "min_zoom" in error.message and "max_zoom" in error.message
    assert (client.call("set"), client.call("status")["camera"]) == before


# At 10 Hz the fingers have come to rest by the frame after the pinch.
@pytest.mark.parametrize("hz", [1000, 10])
@pytest.mark.parametrize("format", ["xrgb8888", "rgb565"])
def test_a_pinch_under_the_hud_ends_sharp(start, format, hz):
    client = start("--format", format, "--present", "pan", "--set", "hud=true",
                   size=f"640x480@{hz}", env={"TILEPAN_CHECK_FLIPS": "1"}).client
    client.call("wait")
    client.pipeline([("touch", dict(phase="down", x=x, y=120, slot=slot))
                     for slot, x in enumerate((100, 220))])
    for x in range(224, 300, 4):
        client.call("touch", phase="move", x=x, y=120, slot=1)
        client.call("wait", max=2)
    assert client.call("status")["camera"]["zoom"] > 1.3
    client.call("wait")
    client.call("set", hud=False)
    frame = client.screenshot()
    client.call("redraw")
    assert_same_picture(frame, client.screenshot())


@pytest.mark.parametrize("grid", ["orthogonal", "diamond"])
@pytest.mark.parametrize("factor", [0.125, 0.0625, 0.25 - 1 / 4096])
def test_a_large_map_from_reduced_tiles_is_near_the_whole_reduced(show, grid, factor):
    small, large = (on_grid(grid, 24, sprites=0.2) for _ in range(2))
    for each in large.layers:
        each.gids = [row + [0] * 200 for row in each.gids] + [[0] * 224] * 199 + [[1] * 224]
    shift = 100 * 45 * (grid == "diamond")  # a diamond's first cell moves right with each row
    pictures = []
    for map, x in (small, 0), (large, shift):
        for each in map.layers:
            each.attributes["offsetx"] = -x
        client = show(map, *FREE, size="%dx%d@2000" % (1000 * factor, 600 * factor))
        look(client, factor, 0, 0)
        pictures.append(client.screenshot())
    assert pictures[0] != pictures[1]
    assert_same_picture(*pictures, 24, share=0.99)
    assert abs(numpy.asarray(pictures[0], int) - numpy.asarray(pictures[1], int)).mean() < 2


@pytest.mark.parametrize("alpha, opacity", [(128, 1), (255, 0.5), (128, 0.5)])
def test_translucent_tiles_that_overlap_keep_their_shade_from_afar(start, tmp_path, alpha, opacity):
    Image.new("RGBA", (256, 128), (0, 0, 0, alpha)).save(tmp_path / "shadow.png")
    (tmp_path / "map.tmx").write_text(
        '<map orientation="orthogonal" width="40" height="40" tilewidth="128" tileheight="128"'
        ' backgroundcolor="#ffffff"><tileset firstgid="1" tilewidth="256" tileheight="128">'
        f'<image source="shadow.png"/></tileset><layer width="40" height="40" opacity="{opacity}">'
        f'<data encoding="csv">{",".join("1" * 1600)}</data></layer></map>')
    client = start(tmp_path / "map.tmx", *FREE, size="64x64@2000").client
    under_two = 255 * (1 - alpha / 255 * opacity) ** 2
    for factor in 0.25, 0.2, 0.1, 0.05:
        client.call("center", at=dict(col=20, row=20), zoom=factor)
        assert abs(numpy.asarray(client.screenshot().convert("RGB")) - under_two).max() <= 2


@pytest.mark.parametrize("options", [[], ["--rotate", "90", "--format", "rgb565"]], ids=" ".join)
def test_the_picture_is_the_same_on_any_number_of_threads(start, tmp_path, options):
    path = on_grid("orthogonal", 200, sprites=0.2).write(tmp_path)
    clients = [start(path, *FREE, *options, size="800x600@500",
                     env={"TILEPAN_THREADS": count, **CHECKED}).client for count in (1, 4)]
    dice = random.Random(1)
    scene = [("line", dict(id="line", points=[dict(x=0, y=0), dict(x=9000, y=5400)])),
             *[("marker", dict(id=f"m{i}", label="A", layer=[None, 2][i % 2], at=dict(
                 x=dice.uniform(3000, 6000), y=dice.uniform(2000, 3500)))) for i in range(200)]]
    for factor in 1, 1.7, 0.3, 0.2, 0.1, 0.03, 1:
        scene += [("center", dict(at=dict(x=dice.uniform(4000, 5000), y=2700), zoom=factor))]
        for client in clients:
            client.batch(scene)
        assert_same_picture(*(client.screenshot() for client in clients))
        scene = []
