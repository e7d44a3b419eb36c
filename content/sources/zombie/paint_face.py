"""The face, scalp, eyes and mouth. Places are in the head's frame, in millimetres."""

import numpy as np

from kit.arrays import Array, bell, folded, length, line_distance, ramp, spot
from kit.canvas import Canvas
from kit.noise import Noise

from .head import EYE, LIPS, torn_cheek
from .paint_skin import OLD_BLOOD, rot
from .skeleton import HEAD

_noise = Noise(31)

# Seen from the front: x, y.
CREASES = [
    [(3.5, 8), (5, 20), (3.5, 33)],
    [(9, 17), (13, 30)],
    [(15, -9), (24, -17), (37, -19), (48, -12)],
    [(14, -13), (24, -23), (33, -28)],
    [(48, 1), (59, 5)],
    [(48, -3), (59, -7)],
    [(18, -30), (27, -43), (35, -62), (37, -88), (30, -112)],
    [(42, -42), (45, -66), (43, -92)],
    [(0, -125), (10, -124), (19, -120)],
    [(0, -1), (6, -4)],
    [(0, -7), (7, -11)],
]


def _wrinkles(canvas: Canvas, half: Array, local: Array) -> None:
    x, y, z = half.T
    flat = half[:, :2] + 0.8 * _noise(local, 7)[:, None]
    away = np.min([line_distance(flat, crease) for crease in CREASES], axis=0)
    lines = bell(away, 1.1) * ramp(z, 40, 55)
    furrows = np.sin((y - 7 * ramp(x, 0, 34) + 3 * _noise(local, (22, 9, 22), 2)) * 0.72)
    lines += ramp(furrows, 0.6, 1) * spot(half, (0, 45, 90), (48, 17, 50))
    around = np.arctan2(y + 84, local[:, 0])
    puckers = _noise.ridges(np.column_stack([around * 30, y * 0.1, z * 0.1]), 3.2)
    lines += 0.6 * puckers * bell(line_distance(half, np.float32(LIPS)[:, :3]), 8)
    lines *= 0.3 + 0.7 * ramp(_noise(local + 30, 11), -0.5, 0.4)
    lines += 0.22 * _noise.ridges(local, (6, 2.2, 6)) * ramp(z, 20, 60)
    canvas.stain("a09a98", 0.6 * lines)
    canvas.relief -= 0.0007 * lines


def _hair(canvas: Canvas, half: Array, local: Array) -> None:
    """What is left of it, plastered down from the crown."""
    x, y, z = half.T
    hairline = np.interp(z, (-70, -30, -18, 12, 28, 50, 85), (-52, -28, 24, 20, 40, 82, 100))
    clumps = _noise(local + 50, 30, 3)
    growth = ramp(y - hairline, -25, 25) * ramp(clumps - 0.6 * ramp(y, 65, 110), -1.1, 0.5)
    canvas.stain("83847f", growth * (0.8 + 0.5 * _noise(local, 1.1)))
    for layer, (shade, thickness) in enumerate((("34312b", 1), ("211f1c", 0.8), ("77756a", 0.4))):
        around = np.arctan2(local[:, 0], z + 30) + 0.16 * _noise(local + 90 * layer, 28)
        rays = np.column_stack([np.cos(around) * 70, np.sin(around) * 70, y * 0.05 + 9 * layer])
        strands = ramp(_noise(rays, 1.2, 2) + 0.5 * _noise(rays, 5) + growth * thickness, 0.55, 1.2)
        strands *= ramp(growth, 0, 0.25)
        canvas.coat(shade, 0.8 * strands)
        canvas.relief += 0.0004 * strands
    brow = bell(line_distance(half[:, :2], [(11, 13), (30, 20), (48, 18)]), 3.6) * (z > 50)
    bristles = _noise(np.column_stack([(x - y) * 1.2, (x + y) * 0.2, local[:, 0] * 0.1]), 1)
    canvas.coat("35322c", 0.75 * brow * ramp(bristles, -0.4, 0.4))


def paint_face(canvas: Canvas) -> None:
    local, half = HEAD.local(canvas.points), HEAD.local(folded(canvas.points))
    x, y, z = half.T
    patchy = _noise(local, 9, 3)
    for centre, radii in (((0, 45, 90), (40, 28, 30)), ((48, -22, 72), 13), ((0, -15, 104), 10)):
        canvas.coat("b9bba4", 0.55 * spot(half, centre, radii))
    canvas.stain("9fa3a2", spot(half, (46, -58, 55), (20, 26, 26)))
    canvas.stain("b4b4ba", spot(half, (62, 18, 45), 20))
    canvas.stain("c0a9aa", spot(half, (80, -8, -14), (12, 32, 22)) + spot(half, (0, -34, 106), 14))
    socket = spot(half, (29, -4, 73), (23, 19, 26)) * (1 + 0.35 * patchy)
    canvas.coat("4f4c4e", 0.8 * ramp(socket, 0.06, 0.6))
    canvas.coat("221a19", 0.9 * ramp(socket, 0.42, 0.85))
    canvas.coat("1b1413", ramp(spot(half, (7.5, -40.5, 98), (3.8, 3.8, 6)), 0.25, 0.6))
    _wrinkles(canvas, half, local)
    _hair(canvas, half, local)

    from_lips = line_distance(half, np.float32(LIPS)[:, :3])
    canvas.coat("484242", 0.8 * ramp(from_lips + 5 * patchy, 11, 2))
    runs = _noise(local, (4, 60, 30), 2)
    smear = spot(local, (5, -118, 66), (26, 30, 40)) + 0.4 * bell(from_lips, 9)
    canvas.coat(
        OLD_BLOOD,
        0.85
        * ramp(smear + 0.45 * runs + 0.3 * _noise(local, 2.5, 2), 0.45, 1)
        * ramp(smear, 0.1, 0.3),
    )
    rot(canvas, 0.46 * np.exp(-torn_cheek()(canvas.points).clip(0) / 0.009) * (1 + 0.3 * patchy))
    inside = spot(half, (0, -80, 52), (28, 27, 38))
    canvas.coat("35211f", ramp(inside, 0.3, 0.42))
    canvas.coat("0d0708", ramp(inside, 0.3, 0.42) * ramp(z, 66, 36))


def paint_eyes(canvas: Canvas) -> None:
    local = HEAD.local(canvas.points)
    half = HEAD.local(folded(canvas.points))
    off_axis = length((half - EYE - (0.3, 1.2, 0))[:, :2])
    canvas.coat("c9c5a6")
    canvas.coat("6e4a3c", ramp(off_axis, 6, 13) * (0.45 + 0.7 * _noise.ridges(local, 2.5)))
    canvas.coat("6b7570", 0.8 * ramp(off_axis, 6.4, 5.4))
    canvas.coat("eef2e2", ramp(off_axis, 5.4, 4.2) * (0.9 + 0.2 * _noise(local, 1)))
    canvas.coat("68757a", 0.7 * ramp(off_axis, 2, 1.1))
    # Eyes keep their light, as if wet, while the sockets around them go dark.
    canvas.brighten(0.55 * (1 - canvas.openness))
    canvas.stain("6a625a", ramp(half[:, 1] - EYE[1] - 0.16 * (half[:, 0] - EYE[0]), 3, 6.5))


def paint_gums(canvas: Canvas) -> None:
    local = HEAD.local(canvas.points)
    canvas.coat("4c3532")
    canvas.coat(OLD_BLOOD, ramp(_noise(local, 5, 2), -0.3, 0.5))
    canvas.coat("0d0708", ramp(local[:, 2], 70, 40))


def paint_teeth(canvas: Canvas) -> None:
    local = HEAD.local(canvas.points)
    from_bite = np.abs(local[:, 1] + 83 + 0.15 * (local[:, 2] - 84))
    canvas.coat("c4ba98")
    canvas.coat("8b7342", 0.7 * ramp(_noise(local, (3, 9, 3), 2), -0.2, 0.8))
    canvas.coat("4d3620", 0.8 * ramp(from_bite, 15, 22))
    canvas.coat("3a2a18", 0.7 * ramp(_noise(local + 20, 2.5, 2), 0.45, 0.9))
    canvas.coat("241812", ramp(canvas.openness, 0.35, 0.1) * 0.6 + ramp(local[:, 2], 72, 48) * 0.5)
    canvas.brighten(0.35 * (1 - canvas.openness))
