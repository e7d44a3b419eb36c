"""Ash-grey hide that chars to violet, split by amber embers. Nothing is red but the blood to come."""

import numpy as np

from kit.arrays import Array, bell, folded, length, line_distance, ramp, spot
from kit.canvas import Canvas
from kit.noise import Noise

from . import body, head
from .figure import below_bite
from .skeleton import FOREARM, HEAD

# Brands, seen from the front or the back: x and y in metres.
CHEST_BRAND = [
    [(0, 1.76), (0, 1.22)],
    [(0, 1.56), (0.07, 1.64), (0.19, 1.67), (0.25, 1.75)],
    [(0, 1.64), (0.05, 1.705), (0.13, 1.735)],
]
BACK_BRAND = [[(0.05, y - 0.1), (0.13, y), (0.24, y + 0.04)] for y in (1.46, 1.6, 1.74)]
# Where the hide cracks open: centre and radii.
HOT_SPOTS = [
    ((0.46, 1.82, -0.03), (0.15, 0.15, 0.2)),
    ((0.85, 1.34, 0), (0.17, 0.17, 0.24)),
    ((0.25, 0.36, -0.02), (0.16, 0.16, 0.2)),
    ((0, 1.66, -0.24), (0.08, 0.3, 0.1)),
    ((0, 0.56, -0.68), (0.1, 0.2, 0.22)),
]

_noise = Noise(81)


def _ember(canvas: Canvas, heat: Array) -> None:
    """Scorches where there is a little heat, and glows where there is much."""
    canvas.coat("2a2530", 0.8 * ramp(heat, 0.02, 0.3))
    canvas.coat("d98a14", ramp(heat, 0.3, 0.5))
    canvas.coat("ffc830", ramp(heat, 0.5, 0.75))
    canvas.coat("fff4b0", ramp(heat, 0.8, 1.05))
    canvas.glow = np.maximum(canvas.glow, ramp(heat, 0.3, 0.55))
    canvas.relief -= 0.002 * ramp(heat, 0.1, 0.6)


def _face(canvas: Canvas, half: Array) -> None:
    local = HEAD.local(half)
    x, y, z = local.T
    canvas.coat("1f1a28", ramp(spot(local, head.EYE + (0, -2, 6), (27, 17, 26)), 0.15, 0.6))
    canvas.coat("17131c", ramp(spot(local, (11, -29, 105), 8), 0.25, 0.6))
    snarl = np.sin((y - 0.9 * x) * 0.7) * spot(local, (0, 0, 95), (26, 34, 25))
    canvas.brighten(0.25 * snarl)
    canvas.relief += 0.001 * snarl
    bite = np.abs(below_bite(local) - 2)
    canvas.coat("332b42", 0.8 * ramp(bite, 32, 18) * ramp(x, 62, 48) * ramp(z, 25, 45))
    inside = ramp(bite, 24, 16) * ramp(np.hypot(x / 42, (z - 45) / 54), 1, 0.85)
    canvas.coat("17131c", inside)
    _ember(canvas, inside * ramp(z, 85, 30) * ramp(x, 40, 12))


def paint_hide(canvas: Canvas) -> None:
    points, half = canvas.points, folded(canvas.points)
    x, y, z = half.T
    patchy = _noise(points, 0.07, 4)
    canvas.coat("a5a3aa")
    canvas.coat("868094", 0.8 * ramp(patchy, -0.3, 0.7))
    forearm = ramp(FOREARM.local(half)[:, 1], -120, 220) * (x > 0.5)
    mantle = ramp(y - 0.9 * z + 0.25 * x, 1.72, 2.05)
    char = np.max([forearm, 0.85 * mantle, ramp(y, 0.72, 0.3), ramp(z, -0.15, -0.6)], axis=0)
    char = np.maximum(char, 0.8 * spot(half, (0, 1.0, 0.05), (0.2, 0.14, 0.3)))
    char = ramp(char + 0.2 * patchy, 0.05, 1)
    canvas.coat("504863", 0.92 * char)
    plates = _noise.cracks(points, 0.034)
    leather = _noise.ridges(points, (0.04, 0.012, 0.04))
    canvas.brighten((0.1 + 0.3 * char) * (ramp(plates, 0, 0.12) - 0.7) - 0.08 * leather)
    canvas.relief += (0.0003 + 0.0014 * char) * ramp(plates, 0, 0.2) - 0.0005 * leather
    canvas.stain("8a80a0", ramp(canvas.openness, 0.97, 0.65))

    wobble = np.column_stack([_noise(points + shift, 0.03, 2) for shift in (0, 1, 2)])
    hot = sum(spot(half, *place) for place in HOT_SPOTS)
    heat = bell(_noise.cracks(points + 0.006 * wobble, 0.095), 0.055) * ramp(hot, 0.15, 0.8)
    flat = half[:, :2] + 0.005 * wobble[:, :2]
    for brand, side in ((CHEST_BRAND, z > 0.05), (BACK_BRAND, z < -0.08)):
        away = np.min([line_distance(flat, line) for line in brand], axis=0)
        heat = np.maximum(heat, side * bell(away, 0.014) * ramp(x, 0.31, 0.1))
    _ember(canvas, heat)
    _face(canvas, half)


def _bone(canvas: Canvas, grown: Array) -> None:
    """`grown` is the distance from the root in metres."""
    rings = np.sin(grown * 260 + 2 * _noise(canvas.points, 0.04))
    canvas.coat("3a3444")
    canvas.coat("9a917f", ramp(grown + 0.012 * _noise(canvas.points, 0.012), 0, 0.05))
    canvas.coat("e2d9bd", ramp(grown, 0.025, 0.14))
    canvas.stain("b0a898", 0.6 * ramp(rings, 0, -1))
    canvas.relief += 0.0008 * rings


def paint_spikes(canvas: Canvas) -> None:
    _bone(canvas, 2 * np.minimum(body.hide()(folded(canvas.points)), 0.035))


def paint_horns(canvas: Canvas) -> None:
    local = HEAD.local(folded(canvas.points))
    beyond_skull = length(local - (0, 15, 10)) - 72
    _bone(canvas, beyond_skull * HEAD.scale * np.where(local[:, 0] < 45, 1.8, 0.7))


def paint_teeth(canvas: Canvas) -> None:
    canvas.coat("efe6c8")
    canvas.glow += 0.5


def paint_eyes(canvas: Canvas) -> None:
    x, y, _ = (HEAD.local(folded(canvas.points)) - head.EYE).T
    _ember(canvas, 0.55 + 0.6 * bell(np.hypot(x, y), 11))


PAINTERS = {
    "hide": paint_hide,
    "spikes": paint_spikes,
    "horns": paint_horns,
    "teeth": paint_teeth,
    "eyes": paint_eyes,
}
