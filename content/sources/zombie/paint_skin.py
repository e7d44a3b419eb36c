"""Dead skin: pale and cool, so that fresh blood stands out on it."""

from functools import partial

import numpy as np

from kit.arrays import Array, Point, along_segment, bell, folded, ramp, spot
from kit.canvas import Canvas
from kit.noise import Noise

from .body import TOES
from .skeleton import ANKLE, DIGITS, ELBOW, HAND, KNEE

OLD_BLOOD = "2b1a12"

_noise = Noise(21)


def wandering(points: Array, amount: float, size: float) -> Array:
    """The points pushed about, so that shapes painted from them have irregular edges."""
    pushes = [_noise(points + shift, size, 2) for shift in (0.0, 1.7, 3.1)]
    return points + amount * np.column_stack(pushes)


def _flesh(canvas: Canvas) -> None:
    points = canvas.points
    canvas.coat("a3aa99")
    canvas.coat("84937d", 0.75 * ramp(_noise(points, 0.09, 4), -0.1, 0.7))
    canvas.coat("bcbca8", 0.6 * ramp(_noise(points + 2, 0.05, 3), 0.05, 0.7))
    canvas.coat("7d7886", 0.55 * ramp(_noise(points + 4, 0.07, 4), 0.25, 0.8))
    marbling = _noise.ridges(wandering(points, 0.004, 0.01), 0.016)
    canvas.stain("c9c8cc", marbling * ramp(_noise(points + 5, 0.1), -0.4, 0.5))
    canvas.stain(
        "a89c88",
        ramp(_noise(points + 6, 0.003, 3), 0.5, 1.1) * ramp(_noise(points, 0.04), -0.3, 0.6),
    )
    grain = _noise(points, 0.0017)
    canvas.brighten(0.035 * grain + 0.05 * _noise(points + 7, 0.007, 2))
    canvas.relief += 0.00006 * grain + 0.0004 * _noise(points + 7, 0.009, 2)
    canvas.relief += 0.00025 * _noise.ridges(points, (0.018, 0.004, 0.018), 0.3)


def _veins(canvas: Canvas) -> None:
    points = wandering(canvas.points, 0.004, 0.014)
    showing = ramp(_noise(points + 9, 0.09), -0.45, 0.35)
    trunks = np.abs(_noise(points + 11, (0.032, 0.07, 0.032)))
    twigs = bell(_noise(points + 13, 0.015), 0.06) * ramp(trunks, 0.4, 0.05)
    canvas.coat("566670", 0.25 * bell(trunks, 0.12) * showing)
    canvas.coat("414b5a", (0.62 * bell(trunks, 0.028) + 0.42 * twigs) * showing)
    canvas.relief += 0.0006 * bell(trunks, 0.05) * showing


def bruise(canvas: Canvas, centre: Point, radii: Point | float) -> None:
    depth = spot(wandering(canvas.points, 0.012, 0.02), centre, radii)
    depth *= 1 + 0.45 * _noise(canvas.points, 0.007, 3)
    canvas.coat("8c8c64", 0.35 * ramp(depth, 0.08, 0.35))
    canvas.coat("55505c", 0.7 * ramp(depth, 0.25, 0.8))


def sore(canvas: Canvas, centre: Point, radii: Point | float) -> None:
    rot(canvas, spot(wandering(canvas.points, 0.007, 0.011), centre, radii))


def rot(canvas: Canvas, depth: Array) -> None:
    """Skin gone to dry, dark meat where `depth` passes 0.4, and discoloured around that."""
    fibres = _noise(canvas.points, (0.003, 0.007, 0.003), 3)
    open_ = ramp(depth + 0.1 * fibres, 0.34, 0.46)
    canvas.coat("4a4240", 0.85 * ramp(depth * (1 + 0.5 * fibres), 0.01, 0.4))
    canvas.coat("a59c80", 0.5 * bell(depth - 0.33, 0.04) * ramp(fibres, -0.5, 0.5))
    canvas.coat("57463a", open_)
    canvas.coat("9c9173", 0.85 * ramp(depth + 0.15 * fibres, 0.72, 0.85))
    canvas.coat(OLD_BLOOD, open_ * (ramp(fibres, -0.1, 0.6) * 0.6 + 0.8 * ramp(depth, 0.62, 0.42)))
    canvas.relief += 0.0006 * bell(depth - 0.33, 0.07) + open_ * (0.0005 * fibres - 0.0012)


def _injuries(canvas: Canvas) -> None:
    marks = [
        (bruise, (0.11, 1.22, 0.08), (0.05, 0.04, 0.05)),
        (bruise, (0.32, 1.33, 0.0), (0.04, 0.04, 0.04)),
        (bruise, (-0.53, 1.1, 0.02), (0.035, 0.035, 0.04)),
        (bruise, (0.15, 0.33, 0.0), (0.04, 0.06, 0.04)),
        (bruise, (0.07, 1.3, -0.11), (0.04, 0.05, 0.04)),
        (sore, (0.047, 1.555, -0.005), (0.02, 0.021, 0.026)),
        (sore, (0.485, 1.16, 0.012), (0.034, 0.03, 0.018)),
        (sore, (-0.118, 0.52, 0.07), (0.017, 0.02, 0.02)),
        (sore, (0.12, 0.27, 0.018), (0.014, 0.034, 0.02)),
        (sore, (0.05, 1.752, 0.064), (0.02, 0.022, 0.024)),
    ]
    for mark, centre, radii in marks:
        within_reach = ramp(spot(canvas.points, centre, 1.3 * max(radii)), 0.01, 0.03)
        canvas.paint(partial(mark, centre=centre, radii=radii), within_reach)


def _extremities(canvas: Canvas) -> None:
    points = canvas.points
    half = folded(points)
    patchy = 0.75 + 0.4 * _noise(points, 0.012, 3)
    for joint in (ELBOW, KNEE, ANKLE):
        canvas.stain("bcaeb0", spot(half, joint, 0.06) * patchy)
    canvas.coat("4b4234", 0.85 * ramp(points[:, 1], 0.15, -0.02) * patchy)
    hand = HAND.local(half)
    on_hand = half[:, 0] > 0.5
    canvas.stain("b9b0b6", ramp(hand[:, 1], -40, 110) * on_hand * patchy)
    for knots in DIGITS.values():
        tip, joint = np.float32(knots[3][:3]), np.float32(knots[2][:3])
        canvas.coat("3d2f2c", 0.8 * spot(hand, tip, 26) * patchy)
        away, _ = along_segment(hand, tip + (joint - tip) * 0.3 - (6, -3, 0), tip - (4, -5, 0))
        canvas.coat("211b16", ramp(away, 6.8, 5.8))
        canvas.coat("6f6647", 0.8 * ramp(away, 5.2, 4.2))
        canvas.relief += 0.0005 * ramp(away, 6, 4.5)
        for knot in knots[:3]:
            knuckle = spot(hand, np.float32(knot[:3]) - (9, 0, 0), 9)
            canvas.stain("b5a5a5", knuckle * (0.7 + 0.5 * np.sin(hand[:, 1] * 2.2)))
    for x, tip, radius in TOES:
        nail = ramp(spot(points * 1000, (x, radius * 1.9, tip + 1), radius * 0.65), 0.3, 0.45)
        canvas.coat("7a7050", 0.8 * nail)


def paint_skin(canvas: Canvas) -> None:
    for layer in (_flesh, _veins, _injuries, _extremities):
        layer(canvas)
    canvas.stain("9c969c", ramp(canvas.openness, 0.97, 0.6))
