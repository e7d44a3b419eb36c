"""Faded, filthy work clothes."""

import numpy as np

from kit.arrays import Array, bell, folded, length, ramp, spot
from kit.canvas import Canvas
from kit.noise import Noise

from .clothes import (
    BELT_HALF_WIDTH,
    BELT_HEIGHT,
    BUCKLE_X,
    shirt_cover,
    shirt_opening,
    trouser_cover,
)
from .paint_skin import OLD_BLOOD, wandering
from .skeleton import UPPER_ARM

BITE_STAIN = (0.07, 1.5, 0.01), (0.035, 0.06, 0.055)  # under the wound in the neck

_noise = Noise(41)


def _seam(canvas: Canvas, offset: Array, where: Array | float = 1) -> None:
    """A stitched, puckered seam along the line where `offset` is zero."""
    pucker = _noise(canvas.points, 0.007)
    canvas.brighten(where * (0.2 * bell(np.abs(offset) - 0.004, 0.002) * (1 + pucker)))
    canvas.brighten(where * -0.42 * bell(offset, 0.0016))
    canvas.relief += where * (0.0008 * pucker * bell(offset, 0.008) - 0.001 * bell(offset, 0.002))


def _patch(canvas: Canvas, across: Array, up: Array, where: Array) -> None:
    """A pocket; `across` and `up` are distances beyond its sides."""
    edge = np.maximum(np.maximum(across, up), (across + up) * 0.7 + 0.008)
    _seam(canvas, edge, where)
    canvas.relief += 0.0015 * ramp(edge, 0.002, -0.002) * where


def _wear(canvas: Canvas, cover: Array, thread: str) -> None:
    points = canvas.points
    weave = _noise(points, (0.0014, 0.008, 0.0014)) + _noise(points, (0.008, 0.0014, 0.008))
    canvas.brighten(0.05 * weave + 0.1 * _noise(points, 0.03, 3))
    canvas.coat(thread, 0.3 * ramp(_noise(points + 1, 0.08, 4), 0.1, 0.8))
    damp = _noise(points + 2, (0.09, 0.14, 0.09), 5)
    canvas.stain("b5a88c", 0.8 * ramp(damp, 0.05, 0.5) + 0.25 * bell(damp - 0.1, 0.035))
    canvas.stain("8b8070", ramp(_noise(points + 3, 0.004, 3), 0.55, 1.1) * ramp(damp, -0.2, 0.4))
    fray = _noise(points, (0.002, 0.007, 0.002), 2)
    canvas.stain("a89c88", 0.7 * ramp(cover, -0.035, -0.004))
    canvas.coat(thread, 0.45 * ramp(cover + 0.004 * fray, -0.005, -0.001) * ramp(fray, -0.6, 0.4))
    crumple = _noise.ridges(points + 4, (0.022, 0.05, 0.022), 0.2)
    canvas.brighten(0.1 * (crumple - 0.4))
    canvas.relief += 0.00008 * weave + 0.002 * crumple + 0.0006 * fray * bell(cover, 0.007)


def _old_blood(canvas: Canvas, centre: tuple[float, ...], radii: tuple[float, ...]) -> None:
    soaked = spot(wandering(canvas.points, 0.012, 0.02), centre, radii)
    soaked *= 1 + 0.7 * _noise(canvas.points, (0.008, 0.1, 0.02), 2)
    canvas.coat(OLD_BLOOD, 0.35 * ramp(soaked, 0.15, 0.3) + 0.4 * ramp(soaked, 0.35, 0.7))


def paint_shirt(canvas: Canvas) -> None:
    points = canvas.points
    x, y, z = points.T
    arm = UPPER_ARM.local(folded(points)) * UPPER_ARM.scale
    past_armhole = np.abs(x) - 0.168 - 0.1 * (y - 1.35)
    on_sleeve = (past_armhole > 0) & (y > 1.12) & (np.abs(x) + y > 1.46)
    around = np.where(
        on_sleeve, np.arctan2(arm[:, 2], -arm[:, 0]) * 0.047, np.arctan2(np.abs(x), z * 1.3) * 0.135
    )
    down = np.where(on_sleeve, arm[:, 1], y)
    canvas.coat("77868d")
    for run in (around, down):
        check = np.sin(run * 2 * np.pi / 0.046)
        canvas.coat("3d4a55", 0.42 * ramp(check, 0.05, 0.35))
        canvas.coat("b4b49f", 0.3 * ramp(check, -0.93, -0.99))
    _seam(canvas, past_armhole, y > 1.3)
    _seam(canvas, y - 1.445, (z < -0.04) & ~on_sleeve)
    _seam(canvas, z + 0.012, ~on_sleeve)
    placket = shirt_opening(points)
    _seam(canvas, placket + 0.022, (z > 0.03) & (y < 1.45))
    _patch(canvas, np.abs(x + 0.122) - 0.028, np.abs(y - 1.33) - 0.042, z > 0.02)
    _wear(canvas, shirt_cover(points), "a6aca6")
    button = np.hypot(placket + 0.011, (y % 0.085) - 0.04)
    button = ramp(button, 0.006, 0.0048) * ((x < 0) & (z > 0.03) & (y < 1.44))
    canvas.coat("b9b29a", button)
    canvas.relief += 0.0015 * button
    _old_blood(canvas, *BITE_STAIN)
    _old_blood(canvas, (-0.05, 1.16, 0.1), (0.03, 0.06, 0.04))


def paint_collar(canvas: Canvas) -> None:
    canvas.coat("6a767c")
    _wear(canvas, np.full(len(canvas.points), -1, np.float32), "a6aca6")
    _old_blood(canvas, *BITE_STAIN)


def paint_trousers(canvas: Canvas) -> None:
    points = canvas.points
    x, y, z = points.T
    side = np.abs(x)
    canvas.coat("6b6452")
    canvas.coat("8f8872", 0.6 * spot(folded(points), (0.11, 0.68, 0.08), (0.05, 0.18, 0.05)))
    _seam(canvas, z - np.interp(y, (0.2, 0.38, 0.52, 1), (-0.022, -0.015, 0.012, -0.005)))
    _seam(canvas, x, y > 0.8)
    _seam(canvas, np.hypot(x, np.minimum(y - 0.9, 0)) - 0.028, (z > 0.02) & (x > 0))
    _seam(canvas, np.hypot(side - 0.15, y - 0.99) - 0.065, z > 0)
    _patch(canvas, np.abs(side - 0.078) - 0.044, np.abs(y - 0.905) - 0.05, z < -0.04)
    _wear(canvas, trouser_cover(points), "a0967c")
    canvas.coat("3e372a", 0.7 * ramp(y + 0.12 * _noise(points, 0.03, 4), 0.4, 0.15))
    _old_blood(canvas, (0.16, 0.68, 0.05), (0.035, 0.08, 0.04))


def _leather(canvas: Canvas, dye: str, scuffed: str) -> None:
    canvas.coat(dye)
    canvas.coat(scuffed, 0.6 * ramp(_noise(canvas.points, 0.018, 4), 0, 0.8))
    cracks = _noise.ridges(canvas.points, (0.03, 0.009, 0.012))
    canvas.brighten(-0.25 * cracks)
    canvas.relief -= 0.0007 * cracks


def paint_belt(canvas: Canvas) -> None:
    x, y, z = canvas.points.T
    _leather(canvas, "382c23", "5c4b38")
    _seam(canvas, np.abs(y - BELT_HEIGHT) - BELT_HALF_WIDTH + 0.004)
    holes = np.hypot(x % 0.022 - 0.011, y - BELT_HEIGHT)
    canvas.coat("120e0b", ramp(holes, 0.003, 0.002) * ((z > 0) & (x > 0) & (x < 0.11)))
    loops = ramp(np.abs(np.abs(np.abs(x) - 0.105) - 0.035), 0.007, 0.005)
    canvas.coat("6a604b", loops)
    canvas.relief += 0.002 * loops


def paint_buckle(canvas: Canvas) -> None:
    across, up = np.abs(canvas.points[:, :2] - (BUCKLE_X, BELT_HEIGHT)).T
    window = ramp(np.maximum(across - 0.019, up - 0.015), 0.001, -0.001) * ramp(up, 0.002, 0.003)
    canvas.coat("96927f")
    canvas.coat("5b452d", ramp(_noise(canvas.points, 0.008, 3), -0.1, 0.7))
    canvas.coat("2b221b", window)
    canvas.relief -= 0.002 * window


def paint_boot(canvas: Canvas) -> None:
    points = canvas.points
    x, y, z = points.T
    _leather(canvas, "3b3129", "6a5a46")
    across = np.abs(x + 0.139 + 0.08 * np.maximum(z, 0))
    _seam(canvas, z - 0.125 + 6 * across**2, y > 0.02)
    _seam(canvas, length(points[:, 1:] - (0.02, -0.085)) - 0.075, y > 0.025)
    laced = (z > -0.01) & (z < 0.09) & (y > 0.06)
    _seam(canvas, across - 0.026, laced)
    canvas.stain("706a66", ramp(across, 0.014, 0.011) * laced)
    rung = np.abs((y - z + 0.55 * across) % 0.024 - 0.012)
    laces = ramp(rung, 0.004, 0.0025) * ramp(across, 0.021, 0.018) * laced
    canvas.coat("857a60", laces)
    canvas.relief += 0.002 * laces
    canvas.coat("211d1a", ramp(y, 0.021, 0.017))
    tread = ramp(np.sin((z + 0.6 * across) * 330), -0.3, 0.3) * ramp(y, 0.004, 0.002)
    canvas.relief += 0.002 * tread
    canvas.coat("544935", 0.5 * ramp(y + 0.03 * _noise(points, 0.01, 3), 0.03, -0.01) * (1 - tread))
