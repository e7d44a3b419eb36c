"""The guns that throw something other than bullets, in millimetres from the middle of the grip."""

from typing import Sequence

import numpy as np

from kit.arrays import Point

from .fittings import bore, grip, notch_sight, slots
from .parts import Assembly

AXIS = 82  # the height of every nozzle


def _hose(gun: Assembly, finish: str, controls: Sequence[Point], radius: float) -> None:
    """A tube along a cubic Bezier curve."""
    share = np.linspace(0, 1, 11)[:, None]
    weights = (1 - share) ** np.arange(3, -1, -1) * share ** np.arange(4) * (1, 3, 3, 1)
    path = weights @ np.array(controls, float)
    turns = np.linspace(0, 2 * np.pi, 7)[:-1, None]
    rings, aside = [], np.array((1, 0.1, 0.1))
    for point, way in zip(path, np.gradient(path, axis=0)):
        way /= np.linalg.norm(way)
        aside = aside - way * (aside @ way)
        aside /= np.linalg.norm(aside)
        rings.append(
            point + radius * (aside * np.cos(turns) + np.cross(way, aside) * np.sin(turns))
        )
    gun.loft(finish, rings)


def _tank(gun: Assembly, finish: str, z: tuple[float, float], at: Point, radius: float) -> None:
    dome = ((0, 0.35), (0.2, 0.75), (0.55, 1))
    back = [(z[0] + along * radius, girth * radius) for along, girth in dome]
    front = [(z[1] - along * radius, girth * radius) for along, girth in dome[::-1]]
    gun.turned(finish, back + front, at, 14)


def _band(gun: Assembly, finish: str, z: float, width: float, at: Point, radius: float) -> None:
    gun.turned(finish, [(z, radius), (z + width, radius)], at, 14)


def _gauge(gun: Assembly, at: Point) -> None:
    """A dial that faces the user."""
    x, y, z = at
    gun.turned("brass", [(0, 15), (12, 15), (16, 8)], at)
    gun.turned("enamel", [(-0.6, 12), (1, 12)], at)
    gun.block("red", 2, (z - 1.2, z), (y - 2, y + 10), x=x)


def flamethrower(gun: Assembly) -> None:
    line, below = (0, AXIS, 0), (0, 8, 0)
    grip(gun, "wood")
    gun.beam("olive", [(-56, 56, 98, 32, 8), (-40, 46, 106, 42, 10), (150, 46, 106, 42, 10)], 1.4)
    gun.turned("steel", [(148, 13), (300, 11)], line)
    gun.turned("worn", [(270, 15), (284, 26), (440, 26), (470, 34), (480, 34)], line, 14)
    slots(gun, 51.4, range(298, 430, 22), 11, (AXIS - 5, AXIS + 5))
    for z in range(298, 430, 22):
        gun.block("recess", 10, (z, z + 11), (AXIS + 20, AXIS + 25.7))
    bore(gun, 480, AXIS, 27)
    _tank(gun, "red", (104, 330), below, 38)
    for z in (150, 262):
        _band(gun, "steel", z, 16, below, 40)
        gun.block("steel", 16, (z, z + 16), (44, 72))
    _band(gun, "yellow", 196, 30, below, 38.4)
    _hose(gun, "brass", [(0, 8, 326), (0, 8, 420), (0, 30, 500), (0, 56, 512)], 4.5)
    gun.turned("plasma", [(0, 3), (6, 6), (24, 0.5)], (0, 56, 512), 8, "y")
    _hose(gun, "polymer", [(28, 20, 125), (86, 30, 80), (70, 92, 30), (18, 84, 20)], 7)
    gun.turned("brass", [(18, 11), (30, 11)], (0, 84, 20), 6, "x")
    _gauge(gun, (0, 122, 40))
    gun.block("brass", 9, (44, 53), (104, 112))


def arc_gun(gun: Assembly) -> None:
    line = (0, AXIS, 0)
    grip(gun, "polymer")
    gun.beam("steel", [(-60, 58, 100, 36, 9), (-38, 46, 112, 52, 13), (120, 46, 112, 52, 13)], 1.4)
    gun.block("arc", 22, (-61, -58), (72, 88))
    for x in (-15, 15):
        cell = (x, 122, 0)
        gun.turned("arc", [(0, 9), (80, 9)], cell)
        for z in (-14, 74):
            _band(gun, "brass", z, 20, cell, 12)
    gun.turned("arc", [(118, 12), (330, 9)], line)
    for index, z in enumerate(range(128, 300, 28)):
        radius = 46 - 4 * index
        ring = [(z, 14), (z, radius - 4), (z + 5, radius), (z + 10, radius - 4), (z + 10, 14)]
        gun.turned("copper" if index % 2 else "enamel", ring, line, 16)
    for turn in np.radians((90, 210, 330)):
        reach = [(40, 112), (84, 200), (70, 330), (16, 400)]
        prong = [(r * np.cos(turn), AXIS + r * np.sin(turn), z) for r, z in reach]
        _hose(gun, "bright", [(prong[0][0] / 2, (prong[0][1] + AXIS) / 2, 100), *prong[1:]], 5)
        gun.turned("copper", [(-9, 3), (-4, 8), (4, 8), (9, 3)], prong[-1], 8)
    _tank(gun, "bright", (322, 362), line, 19)
    gun.block("yellow", 52.6, (20, 100), (66, 92))
    slots(gun, 53, range(24, 84, 18), 8, (66, 92), 12)


def frost_gun(gun: Assembly) -> None:
    line = (0, AXIS, 0)
    grip(gun, "polymer")
    body = [(-58, 58, 100, 36, 10), (-34, 46, 110, 50, 14), (170, 46, 110, 50, 14)]
    gun.beam("enamel", [*body, (196, 58, 104, 40, 12)], 1.4)
    gun.block("lens", 50.6, (-10, 150), (72, 84))
    for x in (-40, 40):
        flask = (x, 100, 0)
        _tank(gun, "ice", (20, 160), flask, 19)
        for z in (26, 134):
            _band(gun, "bright", z, 20, flask, 21)
        _hose(gun, "bright", [(x, 100, 156), (x, 100, 215), (x, AXIS, 235), (0, AXIS, 240)], 4.5)
    gun.turned("steel", [(190, 14), (330, 14)], line)
    for z in range(252, 322, 12):
        _band(gun, "bright", z, 4, line, 30)
    gun.turned("enamel", [(322, 16), (345, 19), (392, 38), (400, 38)], line, 14)
    gun.turned("ice", [(399, 33), (400.6, 33)], line, 14)
    _gauge(gun, (0, 124, -6))
    gun.block("brass", 9, (-2, 7), (108, 114))


def bolt(
    gun: Assembly, at: Point = (0, 0, 0), back: float = -380, front: float = 440, shaft: int = 11
) -> None:
    """Its origin is where it enters a body, so that most of it lies ahead."""
    gun.turned("worn", [(back, shaft), (front - 70, shaft)], at, 8)
    gun.turned("bright", [(front - 76, shaft), (front - 66, 2 * shaft), (front, 0.5)], at, 4)
    x, y, z = at
    gun.turned(
        "ember", [(back - 8, shaft - 1), (back - 4, shaft + 3), (back + 14, shaft + 3)], at, 8
    )
    vane = 3 * shaft + 3
    fin = ((16, shaft - 2), (24, vane), (6 * shaft + 18, vane), (14 * shaft + 12, shaft - 2))
    outline = [*fin, *[(along, -out) for along, out in fin[::-1]]]
    gun.loft("red", [[(x + t, y + out, z + back + a) for a, out in outline] for t in (-1, 1)])
    gun.loft("red", [[(x + out, y + t, z + back + a) for a, out in outline] for t in (-1, 1)])


def bolt_gun(gun: Assembly) -> None:
    grip(gun, "wood")
    gun.beam("wood", [(-200, 20, 74, 34, 10), (-60, 44, 72, 32, 8), (400, 46, 72, 34, 8)], 1.5)
    gun.beam("steel", [(-50, 52, 96, 38, 8), (30, 52, 96, 38, 8)], 1.2)
    for x in (-12, 12):
        gun.block("steel", 6, (30, 420), (70, 79), 0.8, x)
    gun.beam("steel", [(380, 40, 74, 62, 8), (424, 40, 74, 62, 8)], 1.4)
    for side in (-1, 1):
        stations = ((20, 410, 16), (90, 396, 14), (160, 358, 11), (215, 300, 8))
        section = ((-1, -4), (1, -4), (1, 4), (-1, 4))
        limb = [[(side * x, 66 + up * h, z + dz) for up, dz in section] for x, z, h in stations]
        gun.loft("polymer", limb)
        gun.turned("brass", [(54, 17), (80, 17)], (side * 215, 0, 298), 10, "y")
        string = np.linspace((side * 222, 76, 284), (0, AXIS, 30), 4)
        _hose(gun, "enamel", string, 1.8)
    bolt(gun, (0, AXIS, 0), 40, 540, 7)
    notch_sight(gun, -40, 96)


def acid_gun(gun: Assembly) -> None:
    line, above = (0, AXIS, 0), (0, 134, 0)
    grip(gun, "polymer")
    gun.beam("olive", [(-54, 56, 96, 32, 8), (-36, 46, 102, 42, 10), (130, 46, 102, 42, 10)], 1.4)
    _tank(gun, "acid", (-10, 140), above, 31)
    for z in (-4, 116):
        _band(gun, "steel", z, 18, above, 33.5)
        gun.block("steel", 20, (z, z + 18), (98, 108))
    gun.turned("worn", [(-16, 10), (-12, 22), (-3, 30)], above, 14)
    for turn in np.radians((30, 90, 150)):
        bar = (32 * np.cos(turn), 134 + 32 * np.sin(turn), 0)
        gun.turned("steel", [(10, 2.5), (120, 2.5)], bar, 6)
    _hose(gun, "acid", [(0, 134, 136), (0, 140, 190), (0, 125, 200), (0, 94, 196)], 5.5)
    gun.turned("brass", [(128, 18), (176, 18), (180, 14), (210, 14), (216, 8), (240, 7)], line)
    gun.turned("polymer", [(222, 9), (228, 16), (244, 16), (250, 10)], line, 6)
    gun.turned("acid", [(249, 5), (250.6, 5)], line, 8)
    gun.turned("steel", [(96, 11), (200, 11), (204, 7)], (0, 44, 0), 10)
    gun.block("yellow", 42.6, (30, 110), (60, 88))
    slots(gun, 43, range(34, 94, 18), 8, (60, 88), 12)
