"""Jade scales, an ivory belly and golden fins: nothing that could be taken for blood."""

import numpy as np

from kit.arrays import Array, bell, folded, length, ramp, spot
from kit.canvas import Canvas
from kit.noise import Noise

from . import body
from .figure import below_bite, link_at
from .skeleton import AXIS_HEIGHT, FIN_ROOT, HEAD, on_spine

SCALES_AROUND = 9  # from the back to the belly
SCALES_PER_LINK = 3.6
BELLY_ANGLE = 0.68  # of the way from the back to the belly's middle

_noise = Noise(41)


def _scales(around: Array, along: Array) -> tuple[Array, Array, Array]:
    """Overlapping rounded scales: the distance out (0 to 1) on the one on top, and its centre."""
    out, middle_around, middle_along = np.ones((3, len(along)), np.float32)
    for step in (2, 1, 0, -1):
        row = np.floor(along * 2) + step
        column = np.round(around - row % 2 / 2) + row % 2 / 2
        away = np.hypot((around - column) / 0.56, (along - row / 2) / 0.78)
        on_top = away < 1
        out[on_top], middle_around[on_top] = away[on_top], column[on_top]
        middle_along[on_top] = row[on_top] / 2
    return out, middle_around, middle_along


def _mouth(canvas: Canvas) -> None:
    x, _, z = HEAD.local(folded(canvas.points)).T
    half_width = np.interp(z, (100, 240, 450, 500), (105, 92, 52, 10))
    below = below_bite(canvas.points)
    depth = np.where(below > 0, 0.17, 0.33) * np.maximum(z - 70, 0) + 16
    inside = ramp(x - half_width, 6, -6) * ramp(np.abs(below) - depth, 6, -4) * (z > 90)
    canvas.coat("5a5280", inside)
    canvas.coat("141022", inside * (ramp(z, 330, 150) + 0.25 * np.sin(z * 0.2)))
    canvas.relief *= 1 - inside


def paint_hide(canvas: Canvas) -> None:
    points = folded(canvas.points)
    link = link_at(points)
    around = np.arctan2(points[:, 0], points[:, 1] - AXIS_HEIGHT) / np.pi
    along = link * SCALES_PER_LINK + 1.6 * np.minimum(link, 0) + 5 * ramp(link, 11, 24) ** 2
    out, column, row = _scales(around * SCALES_AROUND, along)
    flank = column / SCALES_AROUND
    canvas.coat("4fae98")
    canvas.coat("a3d3a8", ramp(flank, 0.3, 0.7))
    diamond = np.abs(row % 6 - 3) / 3 + flank * 2.1
    canvas.coat("e0d48a", 0.9 * (diamond < 1.2) * (link > 0))
    canvas.coat("1c5c66", (diamond < 0.95) * (link > 0))
    canvas.coat("3f9a94", (diamond < 0.4) * (link > 0))
    canvas.coat("1c5c66", 0.8 * spot(HEAD.local(points), body.EYE - (0, 0, 50), (70, 45, 150)))
    canvas.brighten(
        0.14 * _noise(np.column_stack([column, row, np.sign(canvas.points[:, 0])]), 0.4)
    )
    canvas.brighten(0.22 * ramp(out, 0.35, 0.8) - 0.12 - 0.5 * ramp(out, 0.82, 1))
    canvas.relief += 0.0022 * (ramp(out, 0.1, 0.75) - ramp(out, 0.78, 1))

    belly = ramp(around, BELLY_ANGLE - 0.01, BELLY_ANGLE + 0.01)
    plate = along * 0.8 % 1
    canvas.coat("e6dfb8", belly)
    canvas.stain("9a9670", belly * ramp(plate, 0.35, 0) + bell(around - BELLY_ANGLE, 0.016))
    canvas.relief += belly * (0.003 * (plate - ramp(plate, 0.85, 1)) - canvas.relief)
    canvas.brighten(0.08 * _noise(canvas.points, 0.12, 3))
    _mouth(canvas)


def _membrane(canvas: Canvas, outward: Array, ray: Array) -> None:
    streaks = np.sin(ray + 1.5 * _noise(canvas.points, 0.06))
    canvas.coat("27787a")
    canvas.coat("c9b548", ramp(outward + 0.06 * streaks, 0.1, 0.55))
    canvas.coat("f7ecae", ramp(outward, 0.6, 1))
    canvas.stain("a89c78", 0.7 * ramp(streaks, 0.2, 1))
    canvas.relief += 0.001 * streaks


def paint_head_fins(canvas: Canvas) -> None:
    offsets = HEAD.local(folded(canvas.points)) - FIN_ROOT
    ray = np.arctan2(offsets[:, 1], np.hypot(offsets[:, 0], offsets[:, 2]))
    _membrane(canvas, length(offsets) / 270, ray * 55)


def paint_back_fins(canvas: Canvas) -> None:
    link, rise = link_at(canvas.points), canvas.points[:, 1] - AXIS_HEIGHT
    on_tail = link > body.DORSAL_LINKS[-1] + 1.4
    offsets = canvas.points - on_spine(18.6)
    _membrane(
        canvas,
        np.where(
            on_tail, length(offsets) / 0.45, (rise - body.girth(link)) / body.dorsal_height(link)
        ),
        np.where(on_tail, 50 * np.arctan2(rise, -offsets[:, 2]), link * 36 - rise * 130),
    )


def paint_horns(canvas: Canvas) -> None:
    local = HEAD.local(canvas.points)
    rings = np.sin((local[:, 1] * 0.5 - local[:, 2]) * 0.2 + _noise(local, 40))
    canvas.coat("e9dfc0")
    canvas.coat("5c5a48", 0.8 * ramp(body.hide()(folded(canvas.points)), 0.035, 0))
    canvas.stain("b0a488", 0.7 * ramp(rings, 0, -1) + 0.3 * _noise(local, (8, 8, 60)))
    canvas.relief += 0.0012 * rings


def paint_fangs(canvas: Canvas) -> None:
    canvas.coat("fbf6e2")
    canvas.brighten(0.4 * (1 - canvas.openness))


def paint_eyes(canvas: Canvas) -> None:
    _, y, z = (HEAD.local(canvas.points) - body.EYE).T
    canvas.coat("f0b820")
    canvas.coat("fff7a0", bell(np.hypot(y, z - 8), 17))
    canvas.coat("080808", ramp(np.hypot(y / 22, (z - 8) / 5), 1.2, 0.8))
    canvas.glow[:] = 1


PAINTERS = {
    "hide": paint_hide,
    "head_fins": paint_head_fins,
    "back_fins": paint_back_fins,
    "horns": paint_horns,
    "fangs": paint_fangs,
    "eyes": paint_eyes,
}
