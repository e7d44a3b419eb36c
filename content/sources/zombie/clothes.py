"""A torn work shirt, trousers, a belt and one boot.

A garment is a solid around the body, trimmed by a cover: a field that is negative where cloth
remains. Trimming leaves a wall from cloth to skin, which is the hem's thickness.
"""

import numpy as np

from kit.arrays import Array, Frame, bell, folded, ramp, smooth_max, smooth_min
from kit.noise import Noise
from kit.sculpt import Sculpt
from kit.shapes import box, ellipsoid, loft, tube

from .body import WORLD
from .skeleton import ELBOW, SHOULDER, UPPER_ARM, WRIST

THICKNESS = 0.005  # metres: the least that cloth stands off the skin
HEM_ROUNDING = 0.003
BELT_HEIGHT = 1.005
BELT_HALF_WIDTH = 0.018
BUCKLE_X = 0.012

_noise = Noise(11)


def _rags(points: Array) -> Array:
    """How far a torn edge wanders, in metres; stretched so that tatters hang down."""
    return 0.024 * _noise(points, (0.024, 0.075, 0.024)) + 0.005 * _noise(points, 0.013)


def _hole(points: Array, centre: tuple[float, ...], radii: tuple[float, ...]) -> Array:
    return -ellipsoid(centre, radii).distance(points)


def shirt_opening(points: Array) -> Array:
    """Positive in the unbuttoned front."""
    x, y, z = points.T
    half_width = np.interp(
        y, (1.0, 1.1, 1.22, 1.36, 1.47, 1.53), (-0.02, 0.02, 0.07, 0.076, 0.06, 0.05)
    )
    return np.minimum(np.float32(half_width) - np.abs(x - 0.004), z + 0.005)


def shirt_cover(points: Array) -> Array:
    x, y, z = points.T
    down_arm = UPPER_ARM.local(folded(points))[:, 1] * UPPER_ARM.scale
    on_arm = ramp(np.abs(x), 0.19, 0.21)
    sleeve = np.where(x > 0, down_arm - 0.07, down_arm - 0.36)
    hem = 1.0 + 0.3 * x + 0.35 * np.minimum(z + 0.02, 0) - y + 0.03 * ramp(z, 0, 0.06)
    torn = [
        hem + (sleeve - hem) * on_arm,
        _hole(points, (0.115, 1.245, 0.07), (0.085, 0.075, 0.085)),
        _hole(points, (0.045, 1.33, -0.115), (0.085, 0.1, 0.06)),
        _hole(points, (-0.1, 1.19, -0.08), (0.025, 0.06, 0.05)),
        _hole(points, (-0.32, 1.385, -0.01), (0.048, 0.048, 0.036)),
    ]
    neckline = y - 1.528 + 0.42 * z
    return np.max([np.max(torn, axis=0) + _rags(points), shirt_opening(points), neckline], axis=0)


def trouser_cover(points: Array) -> Array:
    x, y, _ = points.T
    torn = [
        np.where(x > 0, 0.45, 0.165) - y,
        _hole(points, (-0.118, 0.53, 0.07), (0.042, 0.055, 0.05)),
        _hole(points, (0.165, 0.72, 0.05), (0.035, 0.045, 0.04)),
        _hole(points, (0.12, 0.48, 0.07), (0.06, 0.1, 0.06)),
    ]
    return np.maximum(np.max(torn, axis=0) + _rags(points), y - BELT_HEIGHT - 0.028)


def _shirt_form() -> Sculpt:
    clay = Sculpt(WORLD)
    sections = [
        (900, 0, 170, -124, 90),
        (1000, 0, 162, -113, 93),
        (1090, 0, 140, -96, 85),
        (1170, 0, 141, -100, 97),
        (1240, 0, 155, -117, 116),
        (1320, 0, 162, -133, 120),
        (1400, 0, 168, -133, 103),
        (1460, 0, 162, -114, 71),
        (1500, 0, 108, -90, 38),
        (1530, 0, 50, -66, 5),
    ]
    clay.add(loft(sections, 2.4), 1)
    clay.add(tube((50, 1502, -34, 36), (160, 1462, -22, 40)), 24)
    sleeve = [(*SHOULDER * 1000, 53), (*ELBOW * 1000, 46), (*(ELBOW + WRIST) * 500, 39)]
    clay.add(tube(*sleeve), 18)
    return clay


def collar() -> Sculpt:
    clay = Sculpt(WORLD)
    fold = [(0, 1552, -70, 9), (43, 1548, -54, 9), (60, 1532, -8, 10), (62, 1486, 42, 9)]
    edge = [(0, 1520, -90, 7), (62, 1524, -72, 8), (94, 1519, -4, 8), (96, 1452, 70, 6)]
    for share in np.linspace(0, 1, 6):
        clay.add(tube(*(np.float32(fold) * (1 - share) + np.float32(edge) * share), pieces=6), 4)
    return clay


def _trouser_form() -> Sculpt:
    clay = Sculpt(WORLD)
    seat = [(848, 0, 25, -40, 20), (890, 0, 120, -98, 68), (950, 0, 156, -112, 82)]
    clay.add(loft([*seat, (1005, 0, 147, -96, 81), (1060, 0, 138, -84, 78)], 2.4), 1)
    leg = [
        (120, 138, 46, -80, 24),
        (220, 134, 50, -78, 34),
        (380, 126, 55, -78, 48),
        (520, 118, 54, -46, 72),
        (660, 110, 63, -58, 78),
        (800, 100, 74, -76, 82),
        (900, 88, 76, -98, 76),
        (980, 70, 66, -80, 60),
    ]
    clay.add(loft(leg), 14)
    return clay


def boot() -> Sculpt:
    """On the right foot."""
    clay = Sculpt(WORLD)
    clay.add(tube((-138, 210, -26, 37), (-138, 120, -30, 39), (-138, 36, -44, 45)), 1)
    clay.add(tube((-138, 88, -8, 35), (-146, 42, 70, 38)), 18)
    clay.add(ellipsoid((-151, 28, 108), (53, 36, 80)), 16)
    clay.add(loft([(-10, -139, 47, -93, 30), (24, -139, 47, -93, 30)], 2.6), 2)
    clay.add(loft([(-10, -151, 55, 5, 191), (17, -151, 55, 5, 191)], 2.5), 2)
    clay.carve(box(Frame((-140, -100, 40)), (120, 100, 200), 1), 2)
    return clay


def buckle() -> Sculpt:
    clay = Sculpt(WORLD)
    clay.add(box(Frame((BUCKLE_X * 1000, BELT_HEIGHT * 1000, 86)), (27, 23, 10), 4), 1)
    return clay


def _shirt_folds(points: Array) -> Array:
    x, y, z = points.T
    dragged = np.column_stack([x + 0.35 * np.sign(x) * (1.3 - y) * np.abs(x) / 0.15, y, z])
    hanging = _noise.ridges(dragged, (0.04, 0.24, 0.04))
    bunched = _noise.ridges(UPPER_ARM.local(folded(points)), (85, 28, 85))
    return 0.007 * (hanging + (bunched - hanging) * ramp(np.abs(x), 0.15, 0.21) - 0.45)


def _trouser_folds(points: Array) -> Array:
    x, y, z = points.T
    slanted = np.column_stack([x, y - 0.6 * np.abs(x) + 0.3 * z, z])
    bunching = np.minimum(bell(y - 0.53, 0.09) + bell(y - 0.2, 0.1) + bell(y - 0.87, 0.06), 1)
    hanging = _noise.ridges(points, (0.045, 0.3, 0.045))
    bunched = _noise.ridges(slanted, (0.11, 0.03, 0.11))
    return 0.007 * (hanging + (bunched - hanging) * bunching - 0.45) * ramp(y, 0.99, 0.94)


class Outfit:
    def __init__(self) -> None:
        self.shirt, self.trousers = _shirt_form(), _trouser_form()
        self.collar, self.boot, self.buckle = collar(), boot(), buckle()

    def layers(self, points: Array, skin: Array) -> dict[str, Array]:
        """Each garment's distance, given the skin's."""
        half = folded(points)
        shirt, trousers = self.shirt(half), self.trousers(half)
        belt = smooth_max(
            trousers - 0.006, np.abs(points[:, 1] - BELT_HEIGHT) - BELT_HALF_WIDTH, HEM_ROUNDING
        )
        garments = [(shirt, _shirt_folds, shirt_cover), (trousers, _trouser_folds, trouser_cover)]
        for cloth, folds, cover in garments:
            near = np.flatnonzero(cloth < 0.025)
            draped = smooth_min(cloth[near] - folds(points[near]), skin[near] - THICKNESS, 0.006)
            cloth[near] = smooth_max(draped, cover(points[near]), HEM_ROUNDING)
        return {
            "trousers": trousers,
            "boot": self.boot(points),
            "belt": belt,
            "buckle": self.buckle(points),
            "shirt": shirt,
            "collar": self.collar(half),
        }
