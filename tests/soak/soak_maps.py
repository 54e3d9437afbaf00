"""The maps of the soak. Tiled's have the demo's layers and gids 1 to 16, so most requests fit."""

import random

from fuzz import geo_seeds
from harness import plans, pyramids, samples
from harness.samples import animated, layer, objects, sheet, soft_sheet, tag, thing
from harness.tmx import random_gids

SIDE = 40  # no map has fewer columns or rows
PLACES = [f"place {number}" for number in range(200)]

GRIDS = {
    "orthogonal": dict(orientation="orthogonal", tilewidth=16, tileheight=16),
    "diamond": samples.ISOMETRIC,
    "staggered": dict(orientation="staggered", staggeraxis="y", staggerindex="odd", tilewidth=32,
                      tileheight=16),
    "hexagonal": samples.hexagons("x"),
}


def write_map(path, grid, side, seed):
    dice = random.Random(seed)
    places = [thing(id=number + 1, name=name, x=dice.randrange(16 * SIDE),
                    y=dice.randrange(16 * SIDE), width=40, height=30,
                    **({} if number % 4 else dict(gid=10)))
              for number, name in enumerate(PLACES)]
    sign = thing(tag("text", f"Hall {seed}"), id=999, x=200, y=200, width=90, height=30)
    path.write_text(tag(
        "map", sheet("solid.png", firstgid=1),
        soft_sheet(animated(0, (1, 40), (2, 70)), firstgid=9),
        layer(random_gids(side, side, range(1, 9), seed=seed), id=1, name="ground"),
        layer(random_gids(side, side, range(9, 17), 0.1, seed), id=2, name="actors"),
        layer(random_gids(side, side, [1], 0.15, seed + 1), id=3, name="collision", visible=0),
        objects(*places, sign, id=4, name="places"), version="1.8", width=side, height=side,
        **grid))
    return str(path)


def write_site(folder):
    """A Tiled floor and an SVG, which share their portals and paths."""
    ways = plans.layers(Paths=[plans.line("path", (0, 0), (300, 300), (600, 300))],
                        Portals=[plans.rect("Lift", 298, 298, 4, 4),
                                 plans.rect("Stair", 0, 0, 9, 9)])
    rooms = [plans.rect(name, 13 * i % 600, 47 * i % 600, 30, 20, 'fill="#cde"')
             for i, name in enumerate(PLACES)]
    plans.write_svg(folder, ways, "ways.svg", box="0 0 640 640")
    plans.write_svg(folder, plans.layers(places=rooms) + ways, box="0 0 640 640")
    (folder / "two.site").write_text(f"[A]\nmap = orthogonal-{SIDE}.tmx\ndata = ways.svg\n"
                                     "[B]\nmap = plan.svg\ncell_size = 16\n")
    return str(folder / "two.site")


class Maps:
    def __init__(self, folder):
        samples.write_art(folder)
        self.good = [write_map(folder / f"{name}-{side}.tmx", grid, side, seed)
                     for seed, (name, grid) in enumerate(GRIDS.items()) for side in (SIDE, 256)]
        tiles = pyramids.noise_tiles([key for z in range(4) for key in pyramids.block(z)], 32)
        tiles |= dict.fromkeys(pyramids.block(6), pyramids.plain_tile("teal", 32))
        tiles[3, 1, 1] = b"broken"
        self.geographic = [
            str(pyramids.write(folder, "mbtiles", tiles, metadata=dict(attribution="© Us"))),
            str(pyramids.write(folder, "pmtiles", tiles, leaf_size=8)),
            str(pyramids.write_globe(folder, 9))]
        self.scan = str(geo_seeds.write_deep_zoom(folder / "scan.dzi", 900, 700, 254))
        self.site = write_site(folder)
        self.overlays = [str(path) for path in geo_seeds.write_overlays(folder)]
        self.tileset = str(folder / "RGB.png")
        self.images = [str(folder / name) for name in ("one.png", "soft.png", "baseline.jpg")]
        whole = (folder / "diamond-256.tmx").read_text()
        (folder / "cut.tmx").write_text(whole[:-200])
        (folder / "bare.tmx").write_text(whole.replace("soft.png", "lost.png"))
        self.bad = [str(folder / name) for name in ("cut.tmx", "bare.tmx", "lost.tmx", "kit")]
