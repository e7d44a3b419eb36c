"""Black iron plates, and the ember that the breastplate hides. Lengths are in millimetres."""

import numpy as np

from kit.arrays import Array, bell, ramp, smooth_max
from kit.canvas import Canvas
from kit.layered import Figure, mirrored
from kit.noise import Noise
from kit.sculpt import Sculpt
from kit.shapes import Field, ellipsoid, loft, tube

from .skeleton import FOREARM, WORLD

CELL = 0.004
THICKNESS = 22
CORE = (0, 1590, 172)
CUIRASS = loft(
    [
        (1340, 0, 236, -150, 214),
        (1480, 0, 280, -190, 252),
        (1640, 0, 335, -220, 280),
        (1750, 0, 340, -220, 246),
        (1850, 0, 290, -200, 170),
    ],
    2.5,
)
RIVETS = [(60, 1722, 256), (150, 1742, 236), (232, 1700, 218), (212, 1590, 222), (120, 1485, 240)]
GREAVE = tube((176, 930, 36, 150), (196, 790, 40, 152), (208, 670, 56, 122))
BRACER = tube((-6, 70, 0, 136), (-4, 190, 0, 128), (0, 335, 0, 92))

_noise = Noise(83)


def _plate(outside: Array, margin: Array) -> Array:
    """A shell under a surface, out to where `margin` is 0, with a rolled edge."""
    outside = outside - 7 * bell(margin - 12, 11)
    return smooth_max(smooth_max(outside, -outside - THICKNESS, 4), -margin, 5) * WORLD.scale


def _breastplate(half: Array) -> Array:
    local = WORLD.local(half)
    x, y, z = local.T
    margin = np.min([y - 1375 - 0.62 * x, 1752 + 0.2 * x - y, 272 - x, z - 60], axis=0)
    keel = 20 * np.exp(-x / 45)
    lames = 7 * ramp((y - 0.62 * x - 1375) % 85, 70, 8) * (y - 0.62 * x < 1545)
    return _plate(CUIRASS.distance(local) - keel - lames, margin)


def _rivets() -> Sculpt:
    clay = Sculpt(WORLD)
    for place in RIVETS:
        clay.add(ellipsoid(place, 15), 1)
    return clay


def _tasset(half: Array) -> Array:
    local = WORLD.local(half)
    x, y, z = local.T
    ahead = z - 40 + 0.45 * (x - 195)
    margin = np.min([y - 660 - 0.45 * np.abs(x - 215), 935 - y, ahead - 25], axis=0)
    return _plate(GREAVE.distance(local) - 7 * ramp(y % 90, 75, 8), margin)


def _bracer(half: Array) -> Array:
    local = FOREARM.local(half)
    x, y, z = local.T
    margin = np.min([y - 75, 335 - y, 25 - x + 0.35 * z], axis=0)
    return _plate(BRACER.distance(local) - 7 * ramp(y % 86, 70, 8), margin)


def _core(points: Array) -> Array:
    lump = ellipsoid(CORE, (66, 80, 58)).distance(WORLD.local(points))
    return lump * WORLD.scale + 0.006 * _noise(points, 0.035, 2)


def _limb_plates(name: str, field: Field, low: tuple[float, ...], high: tuple[float, ...]) -> list:
    right_low, right_high = (-high[0], *low[1:]), (-low[0], *high[1:])
    return [
        Figure(f"left_{name}", {"iron": mirrored(field)}, low, high, CELL),
        Figure(f"right_{name}", {"iron": mirrored(field)}, right_low, right_high, CELL),
    ]


def paint_iron(canvas: Canvas) -> None:
    points = canvas.points
    canvas.coat("565a60")
    canvas.brighten(0.22 * _noise(points, 0.05, 3))
    canvas.coat("6e4026", 0.7 * ramp(_noise(points + 2, (0.04, 0.09, 0.04), 4), 0.15, 0.7))
    canvas.coat("a5a7a8", 0.6 * ramp(_noise(points + 5, (0.06, 0.003, 0.06), 2), 0.55, 0.9))
    canvas.relief += 0.0012 * _noise(points, 0.018, 2)  # hammer marks


def paint_brass(canvas: Canvas) -> None:
    canvas.coat("9c7a3c")


def paint_ember(canvas: Canvas) -> None:
    canvas.coat("ffb040")
    crust = ramp(np.abs(_noise(canvas.points, 0.03, 2)), 0.12, 0.3)
    canvas.coat("701406", crust)
    canvas.relief += 0.003 * crust


PAINTERS = {"iron": paint_iron, "brass": paint_brass, "ember": paint_ember}
# Each with its triangles, and the side of its textures.
PIECES = [
    (
        Figure(
            "breastplate",
            {"iron": mirrored(_breastplate), "brass": mirrored(_rivets())},
            (-0.31, 1.34, 0.03),
            (0.31, 1.85, 0.34),
            CELL,
        ),
        700,
        384,
    ),
    *(
        (figure, 240, 192)
        for figure in _limb_plates("tasset", _tasset, (0.01, 0.62, -0.06), (0.39, 0.98, 0.23))
        + _limb_plates("bracer", _bracer, (0.58, 1.13, -0.22), (1.06, 1.6, 0.18))
    ),
    (Figure("core", {"ember": _core}, (-0.1, 1.48, 0.08), (0.1, 1.7, 0.26), CELL), 160, 128),
]
