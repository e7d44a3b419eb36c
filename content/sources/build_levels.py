"""Builds content/models/levels/. It needs NumPy, SciPy and Pillow, but not Blender.

scripts/scenes/range.lua and truck.lua place their enemies and colliders to match.
"""

from pathlib import Path

import numpy as np

from levels import land, surfaces, things
from levels.scenery import Scenery, linear

ROAD_HALF_WIDTH, ROAD_HALF_LENGTH = 15.7, 900
VERGE_DEPTH = 0.03  # metres below the road, so that the two do not flicker


def clutter(scenery: Scenery, x: float, z: float) -> None:
    with scenery.at(x, z, scenery.random.uniform(0, 360)):
        things.crate(scenery, 1.2)
        for place in ((1.2, 0.3), (1.3, -0.4)):
            with scenery.at(*place):
                things.drum(scenery)


def build_range() -> Scenery:
    """All that stops a bullet: a village street, which is shot along towards -Z."""
    scenery = Scenery(1)
    with scenery.at(0, -1.6):
        things.sandbags(scenery, 8, 6)
    with scenery.at(3.4, -1.3, 20):
        things.crate(scenery, 0.8)
    for side in (-1, 1):
        for z in range(-14, -150, -19):
            width, back = scenery.random.uniform(9, 14), scenery.random.uniform(19, 22)
            with scenery.at(side * back, z + side * 3, -90 * side + scenery.random.normal(0, 3)):
                things.house(scenery, width, 7, int(scenery.random.choice([1, 2, 2, 3])))
    with scenery.at(-9, -110.5):
        things.tower(scenery, 5)
    for x, z, yaw in ((10.5, -37, 8), (-13, -63, -6), (14, -80, 3), (9.5, -157, 70)):
        with scenery.at(x, z, yaw):
            things.container(scenery, 6)
    for x, z, yaw in ((-10, -26, 35), (9.5, -17, 160), (-4.5, -97, 75), (12.5, -122, 20)):
        with scenery.at(x, z, yaw):
            things.car(scenery)
    for x, z in ((-7.5, -15), (7.8, -30), (-7, -56), (11.5, -73), (1.5, -100), (7.5, -152)):
        clutter(scenery, x, z)
    for x, z, yaw in ((-3.4, -32, 80), (4.5, -58, 100), (-2.5, -135, 85)):
        with scenery.at(x, z, yaw):
            things.barrier(scenery, 3)
    for metres, x in ((25, 7), (50, -5), (100, 5.5), (150, -2)):
        with scenery.at(x, -metres):
            things.distance_board(scenery, metres)
    with scenery.at(0, -168, 90):
        bank = [(-8, 0), (8, 0), (1.5, 6), (-1.5, 6)]
        rings = [
            [(x * size, y * size, z) for x, y in bank]
            for z, size in ((-36, 0.1), (-24, 1), (24, 1), (36, 0.1))
        ]
        scenery.loft(("dirt", "a8906c"), rings)
    return scenery


def build_range_land() -> Scenery:
    scenery = Scenery(2)
    points, colours = land.terrain(16, 90, (70, 150))
    points[..., 2] -= 70
    x, z = points[..., 0], points[..., 2]
    track = abs(x - 1.5 * np.sin(z / 23))
    colours = land.blend(colours, "cdb898", (1.5 - track / 4).clip(0, 0.85) * (z > -170))
    scenery.sheet("dirt", points, colours)
    things.power_line(scenery, -14.5, range(16, -160, -29))
    random = scenery.random
    for _ in range(46):
        land.tree(
            scenery, random.choice([-1, 1]) * random.uniform(28, 60), random.uniform(-200, 30)
        )
    for index in range(14):
        land.tree(scenery, index * 7 - 45, random.uniform(-205, -182))
        land.tree(scenery, index * 7 - 45, random.uniform(22, 45))
    for _ in range(40):
        land.bush(
            scenery, random.choice([-1, 1]) * random.uniform(13, 17), random.uniform(-155, 10)
        )
    for _ in range(900):
        across = random.choice([-1, 1]) * (2.5 + 14 * random.random())
        land.tuft(scenery, across, 6 - 150 * random.random() ** 2)
    return scenery


def add_carriageway(scenery: Scenery) -> None:
    """Four lanes, which tyres have darkened and onto whose edges dust has blown."""
    across = np.concatenate([[-ROAD_HALF_WIDTH], np.arange(-14, 14.1, 1.75), [ROAD_HALF_WIDTH]])
    along = np.concatenate(
        [[-ROAD_HALF_LENGTH, -400], np.arange(-160, 161, 5), [400, ROAD_HALF_LENGTH]]
    )
    x, z = np.meshgrid(across, along)
    colours = land.blend(linear("85827e"), "636262", 0.4 + 0.3 * land.rolling(x * 3, z, 170))
    colours *= 1 - 0.2 * (np.round(x / 1.75) % 2)[..., None]
    colours = land.blend(colours, "b39e7e", (abs(x) - 13.4) / 3 + 0.12 * land.rolling(x, z, 60))
    scenery.sheet("asphalt", np.dstack([x, 0 * x, z]), colours)

    def line(colour: str, x: float, near: float, far: float) -> None:
        corners = [(x - 0.11, near), (x - 0.11, far), (x + 0.11, far), (x + 0.11, near)]
        scenery.face(("asphalt", colour), [(x, 0.004, z) for x, z in corners])

    for z in range(-300, 300, 12):
        for lane in (-7, 7):
            line("ffffff", lane, z, z + 5)
        for middle in (-0.22, 0.22):
            line("ffcf4a", middle, z, z + 12)
        for edge in (-14, 14):
            line("f4f2ea", edge, z, z + 12)


def add_roadside(scenery: Scenery, side: int) -> None:
    random = scenery.random
    for z in range(-48, 49, 24):
        for length in range(-8, 9, 4):
            with scenery.at(side * 16, z + length):
                things.barrier(scenery, 4)
        with scenery.at(side * 21, z + side * 4, z / 8):
            things.container(scenery, 12)
        with scenery.at(side * random.uniform(25, 27), z + 12, random.uniform(0, 360)):
            things.car(scenery)
        with scenery.at(side * 17.4, z - side * 6):
            things.drum(scenery)
    for z in (-180, -144, -54, -18, 18, 54, 144, 180):
        with scenery.at(side * 16.9, z, -90 * side):
            things.street_lamp(scenery)
    for index, z in enumerate((-165, -38, 0, 38, 165)):
        with scenery.at(side * 42, z, -90 * side):
            if (index + side // 2) % 2:
                things.warehouse(scenery, 30, 18, random.uniform(7, 9))
            else:
                things.house(scenery, 17, 9, 3)
    for _ in range(40):
        land.tree(scenery, side * random.uniform(56, 85), random.uniform(-260, 260))
    for _ in range(16):
        land.tree(
            scenery,
            side * random.uniform(22, 34),
            random.choice([-1, 1]) * random.uniform(125, 300),
        )
    for _ in range(24):
        land.bush(scenery, side * random.uniform(28, 32), random.uniform(-60, 60))
    for _ in range(350):
        land.tuft(scenery, side * (16.4 + 14 * random.random() ** 2), random.uniform(-130, 130))


def build_road() -> Scenery:
    """A highway along Z. Nothing stands where the truck turns, from 60 to 120 m each way."""
    scenery = Scenery(3)
    points, colours = land.terrain(4, 110, (90, ROAD_HALF_LENGTH - 500))
    points[..., 1] *= ((abs(points[..., 0]) - 25) / 250).clip(0, 1)  # the road's pass
    scenery.sheet("dirt", points - (0, VERGE_DEPTH, 0), colours)
    add_carriageway(scenery)
    for side in (-1, 1):
        add_roadside(scenery, side)
    for z in (-36, 132):
        with scenery.at(0, z):
            things.gantry(scenery, 17)
    things.power_line(
        scenery, -30.5, (-260, -215, -170, -125, -55, -18, 18, 55, 125, 170, 215, 260)
    )
    return scenery


if __name__ == "__main__":
    folder = Path(__file__).resolve().parent.parent / "models" / "levels"
    folder.mkdir(exist_ok=True)
    surfaces.save_all(folder)
    build_range().save(folder / "range.glb")
    build_range_land().save(folder / "range_land.glb")
    build_road().save(folder / "road.glb")
