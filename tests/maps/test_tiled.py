"""Maps of our own, drawn by the daemon and by Tiled's tmxrasterizer."""

import pytest

from harness import (Layer, Map, Tileset, assert_same_picture, oracle, random_map, rasterize,
                     view_of)
from harness.tmx import ENCODINGS, random_gids

BACKGROUND = "#305070"
TILED_GRIDS = [grid for grid in oracle.GRIDS if grid != "slide"]
FLIPS = [bits << 28 for bits in range(16)]


@pytest.fixture
def assert_drawn_as_in_tiled(start, tmp_path):
    def check(map, tolerance=3, lower_in_tiled=0):
        path = map.write(tmp_path)
        reference = rasterize(path)
        size = reference.width, reference.height - lower_in_tiled
        client = start(path, "--set", f"background={BACKGROUND}", size="%dx%d" % size).client
        assert client.call("status")["map"]["warnings"] == []
        client.look_at(0, 0)
        assert_same_picture(client.screenshot(),
                            view_of(reference, 0, lower_in_tiled, size, BACKGROUND), tolerance)

    return check


def map_of(tileset, gids=range(1, 9), share=1, **options):
    return Map([Layer(random_gids(9, 7, gids, share))], [tileset], **options)


@pytest.mark.parametrize("grid", TILED_GRIDS)
@pytest.mark.parametrize("w, h", [(64, 32), (32, 32)])
def test_tall_sprites_overlap_in_tileds_order(assert_drawn_as_in_tiled, grid, w, h):
    assert_drawn_as_in_tiled(random_map(cols=9, rows=7, tile_width=w, tile_height=h, sprites=0.6,
                                        **oracle.GRIDS[grid]))


@pytest.mark.parametrize("grid", [grid for grid in TILED_GRIDS if grid != "diamond"])
def test_odd_tile_sizes(assert_drawn_as_in_tiled, grid):
    assert_drawn_as_in_tiled(random_map(cols=9, rows=7, tile_width=45, tile_height=27, sprites=0.3,
                                        **oracle.GRIDS[grid]))


def test_diamonds_of_odd_height_lie_one_pixel_higher_than_in_tiled(assert_drawn_as_in_tiled):
    # A tile goes to the whole pixel at or before its box; Tiled puts it one below that.
    assert_drawn_as_in_tiled(random_map("diamond", 9, 7, 32, 15), 0, lower_in_tiled=1)


@pytest.mark.parametrize("layout", ["orthogonal", "diamond", "staggered"])
@pytest.mark.parametrize("order", ["right-down", "right-up", "left-down", "left-up"])
def test_render_order_counts_on_orthogonal_maps_alone(assert_drawn_as_in_tiled, layout, order):
    assert_drawn_as_in_tiled(map_of(Tileset(48, 56), layout=layout, render_order=order), 0)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_of_layer_data(assert_drawn_as_in_tiled, encoding):
    map = map_of(Tileset(), [flip | gid for flip in FLIPS for gid in (1, 8)], share=0.8)
    map.layers[0].encoding = encoding
    assert_drawn_as_in_tiled(map, 0)


@pytest.mark.parametrize("layout", ["orthogonal", "diamond", "staggered"])
@pytest.mark.parametrize("tileset", [Tileset(), Tileset(20, 50, "soft", offset=(3, -7)),
                                     Tileset(70, 24, "diamond")], ids=["square", "tall", "wide"])
def test_every_flip(assert_drawn_as_in_tiled, layout, tileset):
    # Tiled culls by the tiles' unflipped size, so an empty border keeps them off its edges.
    gids = [[0] * 8 for _ in range(8)]
    for index, flip in enumerate(FLIPS):
        gids[2 + index // 4][2 + index % 4] = flip | 3
    assert_drawn_as_in_tiled(Map([Layer(gids)], [tileset], layout))


TILESETS = {
    "margin": Tileset(margin=3),
    "spacing": Tileset(spacing=2),
    "margin and spacing": Tileset(margin=5, spacing=1),
    "a margin as wide as a tile": Tileset(8, 8, margin=9),
    "offset right and down": Tileset(offset=(41, 37)),
    "offset left and up": Tileset(offset=(-41, -37)),
    "transparent colour": Tileset(trans="ff00ff"),
    "transparent colour with a hash": Tileset(trans="#FF00FF"),
    "transparent colour on soft edges": Tileset(shape="soft", trans="ff00ff"),
    "smaller than the grid": Tileset(13, 9),
    "far larger than the grid": Tileset(100, 150, "diamond"),
    "external": Tileset(external=True, margin=1, spacing=2, offset=(2, 3), trans="00ff00"),
}


@pytest.mark.parametrize("name", TILESETS)
def test_tilesets(assert_drawn_as_in_tiled, name):
    assert_drawn_as_in_tiled(map_of(TILESETS[name], share=0.7))


def test_each_gid_finds_its_own_tileset(assert_drawn_as_in_tiled):
    tilesets = [Tileset(name="a"), Tileset(16, 40, name="b", external=True, seed=2),
                Tileset(shape="soft", name="c", seed=3)]
    assert_drawn_as_in_tiled(Map([Layer(random_gids(12, 9, range(25)))], tilesets))


@pytest.mark.parametrize("opacity", [0, 0.3, 0.5, 0.99])
def test_opacity_builds_up_where_tiles_overlap(assert_drawn_as_in_tiled, opacity):
    map = random_map(cols=9, rows=7, sprites=0.6)
    map.layers[0].opacity, map.layers[1].opacity = 0.8, opacity
    assert_drawn_as_in_tiled(map)


def test_layers_stack_in_file_order_without_the_hidden_ones(assert_drawn_as_in_tiled):
    layers = [Layer(random_gids(9, 7, range(1, 17), 0.5, seed), f"layer {seed}",
                    visible=seed % 3 != 2) for seed in range(9)]
    assert_drawn_as_in_tiled(Map(layers, [Tileset(), Tileset(shape="soft", name="soft", seed=2)]))
