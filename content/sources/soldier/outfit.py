"""The left half of everything that is worn, in millimetres. There is no body beneath."""

import numpy as np

from kit.arrays import Array, Frame, bell, folded, ramp, smooth_max, smooth_min
from kit.noise import Noise
from kit.sculpt import Sculpt
from kit.shapes import box, ellipsoid, loft, muscle, tube

from .skeleton import DIGITS, FOREARM, HAND, UPPER_ARM, WORLD

TRUNK = [
    (858, 0, 25, -40, 20),
    (905, 0, 135, -104, 78),
    (970, 0, 172, -122, 96),
    (1050, 0, 160, -104, 102),
    (1130, 0, 150, -96, 104),
    (1250, 0, 162, -112, 116),
    (1370, 0, 176, -124, 120),
    (1470, 0, 178, -114, 82),
    (1525, 0, 125, -96, 44),
    (1565, 0, 55, -74, 10),
]
LEG = [
    (205, 144, 44, -74, 22),
    (250, 142, 63, -92, 42),
    (390, 136, 68, -96, 56),
    (530, 128, 64, -58, 82),
    (680, 119, 79, -74, 96),
    (820, 108, 90, -94, 100),
    (920, 94, 88, -114, 92),
    (1000, 75, 72, -90, 70),
]
BELT_HEIGHT = 1030
LINING_DEPTH = 0.006  # metres
# Centre, the direction faced, and half of the width, height and depth.
VEST_POUCHES = [
    ((0, 1222, 156), (0, 0, 1), (34, 66, 24)),
    ((77, 1222, 147), (0.25, 0, 1), (34, 66, 24)),
    ((52, 1392, 146), (0.15, 0.2, 1), (42, 34, 17)),
    ((0, 1335, -178), (0, 0, -1), (92, 125, 36)),
]
BELT_POUCHES = [
    ((160, 1015, 62), (1, 0, 0.75), (32, 46, 24)),
    ((105, 1020, -112), (0.45, 0, -1), (46, 46, 26)),
]
CARGO_POCKET = ((194, 735, 10), (1, -0.04, 0.05), (60, 76, 16))

_noise = Noise(51)


def pouch_frame(centre: tuple[float, ...], facing: tuple[float, ...]) -> Frame:
    return Frame(centre, np.cross(facing, np.cross((0, 1, 0), facing)), facing)


def _add_pouch(clay: Sculpt, frame: Frame, half: tuple[float, ...]) -> None:
    width, height, depth = half
    clay.add(box(frame, half, 11), 3)
    flap = Frame(frame.world((0, height * 0.62, 2)), *frame.axes[1:])
    clay.add(box(flap, (width + 1.5, height * 0.4, depth + 2), 9), 1)


def _sleeve() -> Sculpt:
    upper = Sculpt(UPPER_ARM)
    upper.add(tube((0, 5, 0, 63), (0, 150, 0, 58), (0, 305, 0, 51)), 1)
    upper.add(muscle((-8, -55, 0), (-16, 170, 0), 56, 66), 10)
    upper.add(box(Frame((-54, 115, 0)), (14, 56, 38), 8), 4)
    lower = Sculpt(FOREARM)
    lower.add(tube((0, 0, 0, 50), (0, 80, 0, 52), (0, 205, 0, 40)), 1)
    lower.add(tube((0, 215, 0, 36), (0, 222, 0, 36)), 3)
    clay = Sculpt()
    clay.add(upper.shape(), 0.001)
    clay.add(lower.shape(), 0.006)
    return clay


def _fatigue_form() -> Sculpt:
    trunk = Sculpt(WORLD)
    trunk.add(loft(TRUNK, 2.4), 1)
    trunk.add(loft(LEG), 12)
    trunk.add(tube((40, 1535, -36, 36), (185, 1492, -22, 44)), 24)
    collar = [(0, 1582, -84, 13), (50, 1577, -62, 13), (66, 1562, -10, 13), (42, 1540, 40, 12)]
    trunk.add(tube(*collar, (4, 1512, 66, 10), pieces=8), 14)
    _add_pouch(trunk, pouch_frame(*CARGO_POCKET[:2]), CARGO_POCKET[2])
    clay = Sculpt()
    clay.add(trunk.shape(), 0.001)
    clay.add(_sleeve().shape(), 0.014)
    return clay


_FATIGUE_FORM = _fatigue_form()


def _folds(points: Array) -> Array:
    x, y, z = points.T
    arm = UPPER_ARM.local(folded(points))
    on_sleeve = _noise.ridges(arm + 0.4 * arm[:, [1, 2, 0]], (105, 30, 105))
    on_sleeve *= 0.35 + bell(arm[:, 1] - 310, 90) + bell(arm[:, 1] - 480, 50)
    slanted = np.column_stack([x, y - 0.6 * np.abs(x) + 0.35 * z, z])
    bunching = np.minimum(bell(y - 0.53, 0.1) + bell(y - 0.26, 0.08) + bell(y - 0.89, 0.06), 1)
    hanging = 0.7 * _noise.ridges(points, (0.05, 0.26, 0.05))
    on_leg = hanging + (_noise.ridges(slanted, (0.12, 0.032, 0.12)) - hanging) * bunching
    return 0.008 * (np.where((np.abs(x) > 0.22) & (y > 1), on_sleeve, on_leg) - 0.35)


def fatigues(points: Array) -> Array:
    cloth = _FATIGUE_FORM(folded(points))
    near = np.flatnonzero(np.abs(cloth) < 0.02)
    cloth[near] -= _folds(points[near]) * ramp(np.abs(points[near, 1] - 1.56), 0.03, 0.08)
    return cloth


_TRUNK_FORM = loft(TRUNK, 2.4)


def _plates() -> Sculpt:
    clay = Sculpt(WORLD)
    front = [(1125, 0, 120, 0, 132), (1280, 0, 142, 0, 144), (1370, 0, 140, 0, 145)]
    clay.add(loft([*front, (1462, 0, 96, 0, 114)], 4), 1)
    back = [(1125, 0, 122, -126, 0), (1300, 0, 145, -148, 0), (1400, 0, 145, -152, 0)]
    clay.add(loft([*back, (1505, 0, 108, -128, 0)], 4), 1)
    strap = [(88, 1440, 102), (104, 1512, 56), (112, 1556, -22), (104, 1528, -88), (92, 1480, -122)]
    for offset in (-15, 0, 15):
        knots = [(x + offset, y - 0.3 * offset, z, 15) for x, y, z in strap]
        clay.add(tube(*knots, pieces=8), 5)
    return clay


_PLATES = _plates()


def _band(half: Array, height: float, half_width: float, thickness: float) -> Array:
    local = WORLD.local(half)
    edge = np.abs(local[:, 1] - height) - half_width
    return smooth_max(_TRUNK_FORM.distance(local) - thickness, edge, 6) * WORLD.scale


def vest(half: Array) -> Array:
    """A shell, whose lining lies just inside the fatigues."""
    solid = smooth_min(_PLATES(half), _band(half, 1205, 80, 18), 0.004)
    return smooth_max(solid, -_FATIGUE_FORM(half) - LINING_DEPTH, 0.002)


def belt(half: Array) -> Array:
    return _band(half, BELT_HEIGHT, 25, 11)


def pouches(places: list[tuple[tuple[float, ...], ...]]) -> Sculpt:
    clay = Sculpt(WORLD)
    for centre, facing, half in places:
        _add_pouch(clay, pouch_frame(centre, facing), half)
    return clay


def pads() -> Sculpt:
    clay = Sculpt(WORLD)
    clay.add(box(Frame((128, 528, 68)), (47, 68, 34), 30), 1)
    clay.add(ellipsoid((128, 532, 84), (36, 46, 25)), 3)
    clay.add(ellipsoid(UPPER_ARM.world((0, 310, -32)) * 1000, (42, 58, 32), UPPER_ARM.axes[1]), 1)
    clay.add(box(Frame((0, BELT_HEIGHT, 108)), (30, 22, 11), 5), 1)
    return clay


def glove() -> Sculpt:
    clay = Sculpt(HAND)
    clay.add(tube((0, -40, 0, 30), (0, -8, 0, 28), (0, 20, 0, 25)), 1)
    clay.add(box(Frame((2, 54, 0)), (16, 46, 39), 15), 12)
    clay.add(muscle((10, 5, 10), (17, 72, 36), 18, 20), 7)
    clay.add(box(Frame((-13, 84, 0)), (8, 14, 36), 7), 2)
    for knots in DIGITS.values():
        clay.add(tube(*knots), 3)
    return clay


def boot() -> Sculpt:
    clay = Sculpt(WORLD)
    clay.add(tube((145, 215, -26, 49), (148, 120, -30, 46), (148, 40, -42, 51)), 1)
    clay.add(tube((148, 100, -8, 40), (153, 48, 76, 42)), 18)
    clay.add(ellipsoid((156, 34, 118), (54, 40, 82)), 16)
    clay.add(loft([(-10, 148, 52, -99, 40), (32, 148, 52, -99, 40)], 2.7), 2)
    clay.add(loft([(-10, 156, 58, 0, 204), (24, 156, 58, 0, 204)], 2.6), 2)
    clay.carve(box(Frame((150, -100, 40)), (120, 100, 200), 1), 2)
    return clay
