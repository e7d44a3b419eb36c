"""A weathered face with stubble and cropped hair. Places are in the head's frame."""

import numpy as np

from kit.arrays import Array, bell, folded, line_distance, ramp, spot
from kit.canvas import Canvas
from kit.noise import Noise

from .head import EYE, MOUTH_LINE
from .skeleton import HEAD

# Seen from the front: x, y.
CREASES = [
    [(4, 9), (5.5, 20), (4, 30)],
    [(17, -8), (27, -13), (39, -13), (47, -8)],
    [(47, 0), (57, 3)],
    [(47, -3), (57, -8)],
    [(19, -34), (28, -50), (33, -72)],
    [(0, -85), (9, -85), (17, -89)],
    [(0, 40), (18, 42), (40, 40)],
    [(0, 51), (16, 53), (34, 51)],
]
SCAR = [(-47, 32), (-42, 12), (-44, -16), (-50, -42)]
# By z: the height above which hair grows, and that below which stubble does.
HAIRLINE = (
    (-70, -32, -20, 6, 10, 26, 32, 52, 62, 90),
    (-52, -30, 22, 22, -18, -18, 24, 42, 68, 72),
)
BEARD_LINE = ((10, 30, 60, 78, 88), (-15, -28, -50, -52, -47))

_noise = Noise(61)


def _hair(canvas: Canvas, half: Array, local: Array) -> None:
    x, y, z = half.T
    grain = _noise(local, 0.9)
    scalp = ramp(y - np.interp(z, *HAIRLINE) + 3 * _noise(local, 4), -5, 7) * ramp(x, 79, 75)
    canvas.coat("30271f", scalp * (0.62 + 0.3 * ramp(y, 20, 75) + 0.25 * grain))
    beard = ramp(np.interp(z, *BEARD_LINE) - y, -4, 9) * ramp(z, 2, 18) * ramp(y, -142, -118)
    beard *= ramp(spot(half, (0, -70, 92), (25, 10, 30)), 0.55, 0.25)
    canvas.coat("3b3631", beard * (0.52 + 0.3 * grain))
    thickness = np.interp(x, (10, 30, 54), (4.6, 4.2, 2.2))
    brow = line_distance(half[:, :2], [(12, 9), (26, 13), (40, 17), (52, 12)]) / thickness
    canvas.coat("281f18", ramp(brow + 0.25 * grain, 1.2, 0.6) * (z > 50) * 0.92)
    canvas.relief += 0.00008 * grain * (scalp + beard)


def _eyes(canvas: Canvas, half: Array) -> None:
    """Narrowed under the brow."""
    x, y, _ = (half - EYE).T
    front = half[:, 2] > 55
    arch = 1 - np.square(x / 14)
    below_lid, above_lid = 3.9 * arch + 0.09 * x - y, y + 3.8 * arch - 0.06 * x
    opening = ramp(np.minimum(below_lid, above_lid), -0.4, 0.5) * front
    off_axis = np.hypot(x + 0.5, y - 1)
    canvas.stain("b09c94", spot(half, EYE + (-2, 1, 10), (21, 13, 25)))
    canvas.coat("d9d2c4", opening)
    canvas.coat("3d5560", opening * ramp(off_axis, 6.3, 5.3))
    canvas.coat("0c0d0e", opening * ramp(off_axis, 3, 2))
    canvas.coat("1d1511", bell(below_lid + 0.3, 1.3) * ramp(arch, -0.25, 0.1) * front)
    canvas.stain("907468", bell(above_lid + 0.5, 0.9) * ramp(arch, -0.1, 0.2) * front)
    canvas.glow += 0.6 * opening


def paint_skin(canvas: Canvas) -> None:
    local, half = HEAD.local(canvas.points), HEAD.local(folded(canvas.points))
    front = ramp(half[:, 2], 45, 58)
    canvas.coat("c89f80")
    canvas.coat("b3876a", 0.5 * ramp(_noise(local, 22, 3), -0.3, 0.7))
    for centre, radii in (((46, -26, 72), 20), ((0, -30, 108), 15), ((80, -10, -10), 24)):
        canvas.coat("bf846c", 0.55 * spot(half, centre, radii))
    canvas.brighten(0.035 * _noise(local, 1.4))
    canvas.coat("a2705f", ramp(spot(half, (0, -68, 92), (23, 7.5, 30)), 0.25, 0.55))
    lines = bell(np.min([line_distance(half[:, :2], line) for line in CREASES], axis=0), 1.5)
    canvas.stain("a58e82", 0.55 * lines * front)
    mouth = bell(line_distance(half[:, :2], MOUTH_LINE), 1.2) * front
    canvas.coat("35201b", mouth + ramp(spot(half, (9, -44, 98), (5, 3, 7)), 0.25, 0.6))
    canvas.relief -= 0.0005 * lines * front + 0.001 * mouth
    _hair(canvas, half, local)
    canvas.coat("dcb8a0", 0.8 * bell(line_distance(local[:, :2], SCAR), 1.4) * front)
    _eyes(canvas, half)
