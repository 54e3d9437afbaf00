"""What solid tiles hide is not painted, and that changes no pixel."""

import pytest

from harness import Layer, Map, Tileset, assert_same_picture, rasterize, view_of
from harness.tmx import random_gids

SIZE = (200, 120)


def stack(layout, shape, **upper):
    """Solid tiles, with gaps, over tiles that keep to their cells and others that reach out."""
    tilesets = [Tileset(32, 16, shape), Tileset(40, 40, "soft", "tall", offset=(-4, 0), seed=2),
                Tileset(32, 16, "soft", "soft", seed=3)]
    layers = [Layer(random_gids(20, 30, range(1, 25)), "under"),
              Layer(random_gids(20, 30, range(1, 9), 0.97, seed=2), "solid", **upper),
              Layer(random_gids(20, 30, [*range(1, 9), 17], 0.4, seed=3), "patches")]
    return Map(layers, tilesets, layout, 32, 16, hex_side=6)


@pytest.mark.parametrize("upper", [{}, dict(opacity=0.6), dict(visible=False),
                                   dict(attributes=dict(offsetx=5, offsety=3)),
                                   dict(attributes=dict(tintcolor="#ff80c0ff"))], ids=str)
@pytest.mark.parametrize("layout, shape", [("orthogonal", "solid"), ("orthogonal", "diamond"),
                                           ("diamond", "diamond"), ("staggered", "diamond"),
                                           ("hexagonal", "solid"), ("hexagonal", "diamond")])
def test_stacked_tiles_look_as_in_tiled(start, tmp_path, layout, shape, upper):
    path = stack(layout, shape, **upper).write(tmp_path)
    reference = rasterize(path)
    client = start(path, "--set", "background=#f0f", size="%dx%d@2000" % SIZE).client
    for x, y in (0, 0), (190, 100), (198, 104), (206, 101), (213, 110), (400, 120):
        client.look_at(x, y)
        assert_same_picture(client.screenshot(), view_of(reference, x, y, SIZE, "#f0f"), 3)
