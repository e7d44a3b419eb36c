"""Pale desert camouflage under sage-green gear, on which blood shows from far away."""

import numpy as np

from kit.arrays import Array, Frame, bell, folded, ramp, spot
from kit.canvas import Canvas
from kit.noise import Noise

from . import head, outfit
from .paint_face import paint_skin
from .skeleton import FOREARM, HAND, HEAD, UPPER_ARM, WORLD

DUST = "b5a888"

_noise = Noise(71)


def _seam(canvas: Canvas, away: Array, strength: Array | float = 1) -> None:
    """A groove where `away`, in millimetres, is zero."""
    groove = bell(away, 2) * strength
    canvas.stain("77736a", groove)
    canvas.relief -= 0.0008 * groove


def _cloth(canvas: Canvas, code: str) -> None:
    canvas.coat(code)
    canvas.brighten(0.07 * _noise(canvas.points, 0.03, 3) + 0.04 * _noise(canvas.points, 0.003))
    canvas.coat(DUST, 0.22 * ramp(_noise(canvas.points + 3, 0.06, 3), 0, 0.9))


def _camouflage(canvas: Canvas) -> None:
    canvas.coat("c2b896")
    for shift, code, level in ((0, "9fa382", 0), (2, "dad2b4", 0.36), (4, "77795d", 0.38)):
        blotches = _noise(canvas.points + shift, (0.055, 0.034, 0.055), 3)
        canvas.coat(code, ramp(blotches, level - 0.04, level + 0.04))
    canvas.brighten(0.04 * _noise(canvas.points, 0.003))


def _flap(canvas: Canvas, frame: Frame, half_size: tuple[float, ...]) -> None:
    """A pouch's lid and the tab that holds it shut."""
    width, height, depth = half_size
    x, y, z = frame.local(WORLD.local(folded(canvas.points))).T
    here = (np.abs(x) < width + 4) & (np.abs(y) < height + 4) & (np.abs(z) < depth + 9)
    _seam(canvas, y - 0.2 * height, here)
    tab = here * (z > 0) * ramp(np.abs(x), 9, 7) * ramp(np.abs(y - 0.15 * height), 22, 20)
    canvas.stain("8c8c80", tab)
    canvas.relief += 0.001 * tab


def paint_fatigues(canvas: Canvas) -> None:
    half = folded(canvas.points)
    x, y, z = WORLD.local(half).T
    _camouflage(canvas)
    _seam(canvas, z - 4, 0.6 * (y < 1000))
    _seam(canvas, x - 2, (z > 0) * (y > 880))
    on_arm = (x > 190) & (y > 1050)
    across, down, forward = UPPER_ARM.local(half).T
    _seam(canvas, down - 22, 0.7 * on_arm)
    _seam(canvas, FOREARM.local(half)[:, 1] - 205, on_arm)
    patch = ramp(np.maximum(np.abs(down - 118) - 38, np.abs(forward) - 28), 1, -1)
    patch *= on_arm * (across < 0)
    canvas.coat("39443c", patch)
    chevron = (down + 0.6 * np.abs(forward) - 102) / 17
    canvas.coat("e0d6a8", patch * (chevron % 1 < 0.5) * (chevron > 0) * (chevron < 3))
    canvas.coat("40443e", ramp(np.abs(np.abs(y - 528) - 36), 13, 10))
    _flap(canvas, outfit.pouch_frame(*outfit.CARGO_POCKET[:2]), outfit.CARGO_POCKET[2])
    canvas.coat("94876a", 0.45 * ramp(y + 90 * _noise(canvas.points, 0.04, 2), 440, 200))


def paint_vest(canvas: Canvas) -> None:
    x, y, z = WORLD.local(folded(canvas.points)).T
    _cloth(canvas, "7d8a70")
    webbing = ramp(np.abs((y - 1130) % 40 - 20), 13, 10) * (y < 1345)
    canvas.stain("a8aca0", (1 - webbing) * (y < 1345))
    canvas.relief += 0.0014 * webbing
    _seam(canvas, np.arctan2(x, z) * 160 % 38 - 19, 0.7 * webbing)
    buckle = ramp(np.maximum(np.abs(y - 1478) - 13, np.abs(x - 96) - 21), 1, -1) * (z > 0)
    canvas.coat("2c302c", buckle)
    canvas.relief += 0.002 * buckle


def paint_belt(canvas: Canvas) -> None:
    _cloth(canvas, "4a5244")
    _seam(canvas, np.abs(canvas.points[:, 1] * 1000 - outfit.BELT_HEIGHT) - 14)


def paint_pouches(canvas: Canvas) -> None:
    _cloth(canvas, "a0a384")
    for centre, facing, half_size in outfit.VEST_POUCHES + outfit.BELT_POUCHES:
        _flap(canvas, outfit.pouch_frame(centre, facing), half_size)


def paint_pads(canvas: Canvas) -> None:
    _cloth(canvas, "4b524a")
    scuffs = ramp(_noise(canvas.points, (0.02, 0.003, 0.02), 2), 0.35, 0.9)
    canvas.coat("9a9c8c", 0.5 * scuffs * ramp(canvas.openness, 0.8, 1))


def paint_gloves(canvas: Canvas) -> None:
    local = HAND.local(folded(canvas.points))
    x, y, z = local.T
    _cloth(canvas, "5d6355")
    canvas.coat("8f876c", ramp(x - 0.25 * np.maximum(y - 120, 0), 5, 10) * (y > 5))
    canvas.coat("2d312d", ramp(spot(local, (-20, 84, 0), (12, 15, 44)), 0.3, 0.42))
    canvas.coat("353a34", ramp(np.abs(y + 12), 11, 9))
    for joint in (118, 132, 146):
        _seam(canvas, y + 0.25 * np.abs(z - 9) - joint, 0.6)


def paint_boots(canvas: Canvas) -> None:
    x, y, z = WORLD.local(folded(canvas.points)).T
    _cloth(canvas, "8a7a5c")
    across = np.abs(x - 148 - 0.05 * np.maximum(z, 0))
    tongue = ramp(across, 22, 19) * (z > -5) * ramp(z, 112, 106) * (y > 55)
    canvas.stain("807a70", tongue)
    laces = tongue * ramp(np.abs((y - z + 0.5 * across) % 24 - 12), 5, 3)
    canvas.coat("bdb092", laces)
    canvas.relief += 0.0015 * laces
    canvas.stain("b8b0a4", ramp(z, 128, 132) + ramp(y + z, 38, 34))
    _seam(canvas, z - 130)
    _seam(canvas, y + z - 36)
    canvas.coat("30302c", ramp(y - 8 * (z < 20), 26, 23))
    canvas.stain("707070", (y < 12) * ramp(np.sin(z * 0.28), 0, 0.5))


def paint_shell(canvas: Canvas) -> None:
    local = HEAD.local(folded(canvas.points))
    _, y, z = local.T
    _camouflage(canvas)
    canvas.stain("d4dcc8")
    _seam(canvas, local[:, 0] - 34, 0.7)
    strap = ramp(np.abs(y - 54 - 0.17 * z), 12, 10)
    canvas.coat("3f473d", strap)
    canvas.relief += 0.0015 * strap
    canvas.coat("343832", ramp(head.above_rim(local), 9, 7))
    lining = spot(local, (0, 22, -1), (92, 105, 115))
    canvas.coat("2a2c29", ramp(lining, 0.36, 0.4))


def paint_rails(canvas: Canvas) -> None:
    _cloth(canvas, "474e45")
    _seam(canvas, HEAD.local(canvas.points)[:, 2] % 14 - 7)


def paint_goggles(canvas: Canvas) -> None:
    x, y, _ = HEAD.local(folded(canvas.points)).T
    canvas.coat("2c302c")
    lens = ramp(((x - 37) / 31) ** 4 + ((y - 82) / 14) ** 4, 1.1, 0.8)
    canvas.coat("1f4654", lens)
    canvas.coat("8cc4cc", lens * ramp(y + 0.15 * x, 78, 108))


PAINTERS = {
    "fatigues": paint_fatigues,
    "skin": paint_skin,
    "belt": paint_belt,
    "pouches": paint_pouches,
    "pads": paint_pads,
    "gloves": paint_gloves,
    "boots": paint_boots,
}
VEST_PAINTERS = {"vest": paint_vest, "pouches": paint_pouches}
HELMET_PAINTERS = {"shell": paint_shell, "rails": paint_rails, "goggles": paint_goggles}
