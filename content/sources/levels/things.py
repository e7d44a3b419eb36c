"""Buildings, vehicles and clutter. Each stands on the present origin, and faces +Z."""

import math
from typing import Sequence

import numpy as np

from .scenery import Finish, Scenery, Span

CONCRETE, STEEL, TIMBER = ("concrete", "bdb8ac"), ("paint", "70767a"), ("planks", "94785a")
GLASS, RUBBER, WHITE = ("glass", "1c242b"), ("plain", "202022"), ("paint", "f0eee6")
PAINTS = ("8a5044", "557a7c", "526684", "ad9260", "c4c2b8", "667058")
STOREY, BAY, REVEAL = 3.0, 2.8, 0.22
# Strokes through the corners of a figure that is 1 wide and 2 tall.
FIGURES = {
    "0": [(0, 0), (1, 0), (1, 2), (0, 2), (0, 0)],
    "1": [(0.5, 0), (0.5, 2)],
    "2": [(0, 2), (1, 2), (1, 1), (0, 1), (0, 0), (1, 0)],
    "5": [(1, 2), (0, 2), (0, 1), (1, 1), (1, 0), (0, 0)],
}


def painted(scenery: Scenery, surface: str = "paint") -> Finish:
    return surface, str(scenery.random.choice(PAINTS))


def panel(scenery: Scenery, finish: Finish, x: Span, y: Span, z: float) -> None:
    scenery.face(finish, [(x[0], y[0], z), (x[1], y[0], z), (x[1], y[1], z), (x[0], y[1], z)])


def _opening(scenery: Scenery, wall: Finish, x: Span, y: Span, filling: Finish) -> None:
    outline = [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])]
    for near, far in zip(outline, outline[1:] + outline[:1]):
        scenery.face(wall, [(*near, 0), (*far, 0), (*far, -REVEAL), (*near, -REVEAL)])
    panel(scenery, filling, x, y, -REVEAL)


def _window(scenery: Scenery, wall: Finish, shutters: Finish, x: Span, y: Span) -> None:
    style, middle = scenery.random.random(), sum(x) / 2
    _opening(scenery, wall, x, y, TIMBER if style < 0.15 else GLASS)
    scenery.box(CONCRETE, (x[0] - 0.1, x[1] + 0.1), (y[0] - 0.1, y[0] + 0.01), (-0.05, 0.1))
    panel(scenery, WHITE, (middle - 0.03, middle + 0.03), y, 0.03 - REVEAL)
    panel(scenery, WHITE, x, (y[1] - 0.48, y[1] - 0.42), 0.04 - REVEAL)
    for edge in (x[0] - 0.5, x[1]) if style > 0.55 else ():
        panel(scenery, shutters, (edge, edge + 0.5), y, 0.05)


def _facade(scenery: Scenery, wall: Finish, shutters: Finish, width: float, storeys: int) -> None:
    bays = max(int(width / BAY), 1)
    middles = (np.arange(bays) + 0.5) * width / bays - width / 2
    edges = [
        -width / 2,
        *(middle + side for middle in middles for side in (-0.55, 0.55)),
        width / 2,
    ]
    for pier in range(0, len(edges), 2):
        for y in ((0, 1.2), (1.2, storeys * STOREY)):
            panel(scenery, wall, (edges[pier], edges[pier + 1]), y, 0)
    door = scenery.random.integers(bays)
    for bay, middle in enumerate(middles):
        x, top = (middle - 0.55, middle + 0.55), 0.0
        for storey in range(storeys):
            is_door = storey == 0 and bay == door
            y = (0 if is_door else storey * STOREY + 1, storey * STOREY + 2.35)
            if is_door:
                _opening(scenery, wall, x, y, shutters)
            else:
                panel(scenery, wall, x, (top, y[0]), 0)
                _window(scenery, wall, shutters, x, y)
            top = y[1]
        panel(scenery, wall, x, (top, storeys * STOREY), 0)


def _gable(
    scenery: Scenery, wall: Finish, roof: Finish, size: Sequence[float], rise: float
) -> None:
    """A roof whose ridge runs along X, over walls of this width, height and depth."""
    width, eaves, half = size[0], size[1], size[2] / 2
    ends, drop = (-width / 2 - 0.4, width / 2 + 0.4), 0.5 * rise / half
    with scenery.at(0, 0, 90):
        scenery.extrude(
            wall, [(-half, eaves), (half, eaves), (0, eaves + rise)], (-width / 2, width / 2)
        )
        for edge in (-half - 0.5, half + 0.5):
            slope = [(edge, eaves - drop), (0, eaves + rise)]
            scenery.extrude(roof, slope + [(x, y + 0.16) for x, y in slope[::-1]], ends)


def house(scenery: Scenery, width: float, depth: float, storeys: int) -> None:
    coat = str(scenery.random.choice(["e2d8c4", "d6c4a4", "cfccc2", "cdb5a2"]))
    wall = ("brick", "e8e0d8") if scenery.random.random() < 0.25 else ("plaster", coat)
    shutters, eaves = painted(scenery, "planks"), storeys * STOREY
    for yaw in range(0, 360, 90):
        across, out = (width, depth / 2) if yaw % 180 == 0 else (depth, width / 2)
        with scenery.at(0, 0, yaw), scenery.at(0, out):
            if yaw == 180:
                panel(scenery, wall, (-across / 2, across / 2), (0, eaves), 0)
            else:
                _facade(scenery, wall, shutters, across, storeys)
    tiles = ("roof_tiles", str(scenery.random.choice(["a8705a", "9a7a66", "7d7a78"])))
    _gable(scenery, wall, tiles, (width, eaves, depth), depth * 0.27)
    with scenery.at(width * scenery.random.uniform(-0.35, 0.35), depth / 6, y=eaves):
        scenery.box(("brick", "d0c8c0"), (-0.4, 0.4), (0.5, depth * 0.27 + 0.8), (-0.3, 0.3))
    pipe = width / 2 - 0.2, depth / 2 + 0.08
    scenery.rod(STEEL, (pipe[0], 0, pipe[1]), (pipe[0], eaves, pipe[1]), (0.05, 0.05), 5)


def warehouse(scenery: Scenery, width: float, depth: float, height: float) -> None:
    cladding, x, z = painted(scenery, "sheet_metal"), width / 2, depth / 2
    scenery.box(("brick", "d8d0c8"), (-x - 0.1, x + 0.1), (0, 2), (-z - 0.1, z + 0.1))
    scenery.box(cladding, (-x, x), (2, height), (-z, z))
    _gable(scenery, cladding, ("sheet_metal", "a8a8a4"), (width, height, depth), depth * 0.14)
    for bay in np.arange(-x + 2, x - 4, 7):
        scenery.box(CONCRETE, (bay - 0.25, bay + 4.25), (0, 4.25), (z, z + 0.2))
        panel(scenery, ("planks", "8e9498"), (bay, bay + 4), (0, 4), z + 0.22)
        for pane in range(4):
            left = bay + pane * 1.02
            panel(scenery, GLASS, (left, left + 0.92), (height - 1.7, height - 0.7), z + 0.03)


def container(scenery: Scenery, length: float) -> None:
    """It is 2.5 m wide and 2.6 m tall."""
    sides, half = painted(scenery, "sheet_metal"), length / 2
    frame = ("paint", sides[1])
    scenery.box(sides, (-1.2, 1.2), (0, 2.57), (0.05 - half, half - 0.05))
    for x in ((-1.25, -1.1), (1.1, 1.25)):
        for y in ((0, 0.16), (2.47, 2.6)):
            scenery.box(frame, x, y, (0.15 - half, half - 0.15))
        for z in ((-half, 0.15 - half), (half - 0.15, half)):
            scenery.box(frame, x, (0, 2.6), z)
    for x in (-0.7, -0.25, 0.25, 0.7):
        scenery.rod(STEEL, (x, 0.1, half), (x, 2.5, half), (0.03, 0.03), 4)


def car(scenery: Scenery) -> None:
    body = painted(scenery)

    def section(z: float, half: float, low: float, high: float, tuck: float) -> list:
        waist = (low + high) / 2
        side = [(half, low), (half + 0.03 - tuck / 2, waist), (half - tuck, high)]
        return [(x, y, z) for x, y in side] + [(-x, y, z) for x, y in side[::-1]]

    hull = [(-2.15, 0.72, 0.4, 0.82), (-1.9, 0.85, 0.24, 0.92), (0.9, 0.86, 0.22, 0.92)]
    hull += [(1.9, 0.83, 0.24, 0.8), (2.15, 0.7, 0.36, 0.68)]
    scenery.loft(body, [section(*station, 0.08) for station in hull])
    cabin = [(-1.55, 0.93, 0.02), (-1, 1.37, 0.16), (0.25, 1.37, 0.16), (0.95, 0.93, 0.02)]
    scenery.loft(GLASS, [section(z, 0.76, 0.9, high, tuck) for z, high, tuck in cabin])
    scenery.box(body, (-0.62, 0.62), (1.36, 1.41), (-1.03, 0.28))
    for side in (-1, 1):
        for foot, head in ((-1.55, -1), (-0.3, -0.35), (0.95, 0.25)):
            scenery.rod(body, (side * 0.76, 0.9, foot), (side * 0.6, 1.38, head), (0.06, 0.05), 4)
        for z in (-1.3, 1.35):
            scenery.rod(RUBBER, (side * 0.66, 0.31, z), (side * 0.9, 0.31, z), (0.33, 0.32), 10)
            scenery.rod(STEEL, (side * 0.8, 0.31, z), (side * 0.91, 0.31, z), (0.19, 0.18), 7)
        panel(scenery, WHITE, (side * 0.5 - 0.14, side * 0.5 + 0.14), (0.52, 0.64), 2.16)
    for z in (-2.22, 2.1):
        scenery.box(RUBBER, (-0.76, 0.76), (0.32, 0.46), (z, z + 0.12))


def barrier(scenery: Scenery, length: float) -> None:
    """A concrete road barrier along Z, 0.6 m wide and 1 m tall."""
    finish = ("concrete", str(scenery.random.choice(["c4bfb2", "b5b0a4", "cfc9ba"])))
    z = (0.03 - length / 2, length / 2 - 0.03)
    scenery.extrude(
        finish, [(-0.3, 0), (0.3, 0), (0.3, 0.12), (0.17, 0.38), (-0.17, 0.38), (-0.3, 0.12)], z
    )
    scenery.extrude(finish, [(-0.17, 0.38), (0.17, 0.38), (0.11, 1), (-0.11, 1)], z)


def drum(scenery: Scenery) -> None:
    finish = painted(scenery)
    scenery.rod(finish, (0, 0, 0), (0, 0.88, 0), (0.29, 0.29), 10)
    for y in (0.28, 0.58):
        scenery.rod(finish, (0, y, 0), (0, y + 0.03, 0), (0.305, 0.305), 10)


def crate(scenery: Scenery, size: float) -> None:
    half, batten = size / 2, ("planks", "7d6446")
    scenery.box(
        ("planks", "b3936a"),
        (0.03 - half, half - 0.03),
        (0, size - 0.02),
        (0.03 - half, half - 0.03),
    )
    for yaw in range(0, 360, 90):
        with scenery.at(0, 0, yaw):
            scenery.box(batten, (half - 0.1, half), (0, size), (half - 0.1, half))
            scenery.rod(
                batten,
                (0.1 - half, 0.05, half - 0.04),
                (half - 0.1, size - 0.05, half - 0.04),
                (0.06, 0.06),
                4,
            )


def sandbags(scenery: Scenery, count: int, layers: int) -> None:
    """A wall along X. Each layer is 0.16 m tall."""
    turns = np.arange(8) * math.pi / 4
    for layer in range(layers):
        for place in np.arange(count - layer % 2) - (count - layer % 2 - 1) / 2:
            sacking = ("concrete", str(scenery.random.choice(["b09e78", "a08f6c", "958c6a"])))
            yaw, out = scenery.random.normal(0, (5, 0.015))
            rings = [
                [
                    (x, 0.085 + 0.1 * size * math.sin(t), 0.2 * size**0.3 * math.cos(t))
                    for t in turns
                ]
                for x, size in ((-0.32, 0.25), (-0.2, 1), (0.2, 1), (0.32, 0.25))
            ]
            with scenery.at(place * 0.6, out, yaw, layer * 0.16):
                scenery.loft(sacking, rings, smooth=True)


def tower(scenery: Scenery, height: float) -> None:
    """A timber watchtower, whose floor is 3 m square."""
    scenery.box(TIMBER, (-1.5, 1.5), (height - 0.18, height), (-1.5, 1.5))
    for yaw in range(0, 360, 90):
        with scenery.at(0, 0, yaw):
            scenery.rod(TIMBER, (1.7, 0, 1.7), (1.35, height + 2.7, 1.35), (0.14, 0.1), 4)
            for way in (-1, 1):
                scenery.rod(
                    TIMBER,
                    (way * 1.65, 0.4, 1.65),
                    (-way * 1.45, height - 0.3, 1.45),
                    (0.07, 0.07),
                    4,
                )
            scenery.box(TIMBER, (-1.45, 1.45), (height + 0.5, height + 0.62), (1.42, 1.48))
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    roof = [
        [(x * half, height + y, z * half) for x, z in corners] for half, y in ((2, 2.6), (0.1, 3.5))
    ]
    scenery.loft(("sheet_metal", "8d9088"), roof)


def distance_board(scenery: Scenery, metres: int) -> None:
    text, stroke = str(metres), 0.24
    half = len(text) * stroke * 0.8 + 0.15
    scenery.box(("paint", "e8c545"), (-half, half), (1.5, 2.3), (-0.02, 0.02))
    scenery.rod(STEEL, (0, 0, -0.06), (0, 2.2, -0.06), (0.05, 0.05), 4)
    # The figures stand well clear of it, or they would flicker through a scope.
    for place, figure in enumerate(text):
        left = (place - len(text) / 2 + 0.19) * stroke * 1.6
        path = [(left + x * stroke, 1.66 + y * stroke) for x, y in FIGURES[figure]]
        for (x0, y0), (x1, y1) in zip(path, path[1:]):
            x, y = sorted((x0, x1)), sorted((y0, y1))
            panel(scenery, RUBBER, (x[0] - 0.04, x[1] + 0.04), (y[0] - 0.04, y[1] + 0.04), 0.14)


def power_line(scenery: Scenery, x: float, places: Sequence[float]) -> None:
    height, sag = 8, 0.8
    for z in places:
        scenery.rod(TIMBER, (x, 0, z), (x, height + 0.3, z), (0.15, 0.1))
        scenery.box(TIMBER, (x - 1, x + 1), (height - 0.15, height), (z - 0.05, z + 0.05))
    for near, far in zip(places, places[1:]):
        for wire in (x - 0.9, x + 0.9):
            path = [
                (wire, height - 4 * sag * t * (1 - t), near + (far - near) * t)
                for t in np.linspace(0, 1, 5)
            ]
            for start, end in zip(path, path[1:]):
                scenery.rod(RUBBER, start, end, (0.018, 0.018), 3)


def street_lamp(scenery: Scenery) -> None:
    scenery.rod(STEEL, (0, 0, 0), (0, 9, 0), (0.13, 0.07))
    scenery.rod(STEEL, (0, 8.9, 0), (0, 9.7, 2.4), (0.06, 0.05), 4)
    scenery.box(WHITE, (-0.17, 0.17), (9.6, 9.76), (2.3, 3.2))


def gantry(scenery: Scenery, half: float) -> None:
    """A truss over the road, with a sign for each lane."""
    for x in (-half, half):
        scenery.rod(STEEL, (x, 0, 0), (x, 9.2, 0), (0.24, 0.2))
    for y in (7.8, 9):
        scenery.rod(STEEL, (-half, y, 0), (half, y, 0), (0.1, 0.1), 4)
    for index, x in enumerate(np.arange(-half, half, half / 12)):
        low, high = (7.8, 9) if index % 2 else (9, 7.8)
        scenery.rod(STEEL, (x, low, 0), (x + half / 12, high, 0), (0.05, 0.05), 3)
    for yaw in (0, 180):
        for lane in (3.5, 10.5):
            with scenery.at(0, 0, yaw), scenery.at(lane, 0.2, y=7.2):
                scenery.box(WHITE, (-2, 2), (0, 2.4), (-0.05, 0))
                panel(scenery, ("paint", "2f7554"), (-1.9, 1.9), (0.1, 2.3), 0.02)
                panel(scenery, WHITE, (-0.16, 0.16), (1.1, 2), 0.04)
                scenery.face(WHITE, [(-0.6, 1.1, 0.04), (0, 0.4, 0.04), (0.6, 1.1, 0.04)])
