"""The left half of the body, in millimetres."""

import numpy as np

from kit.arrays import Frame
from kit.sculpt import Sculpt
from kit.shapes import box, ellipsoid, loft, muscle, tube, web

from . import head
from .skeleton import DIGITS, FOREARM, HAND, TAIL_JOINTS, UPPER_ARM, WORLD

TRUNK = [
    (950, 0, 35, -50, 40),
    (1010, 0, 150, -120, 105),
    (1110, 0, 200, -145, 130),
    (1240, 0, 196, -126, 146),
    (1380, 0, 224, -150, 165),
    (1520, 0, 262, -200, 185),
    (1680, 0, 290, -232, 165),
    (1800, 0, 265, -215, 100),
    (1890, 0, 150, -165, 50),
    (1940, 0, 50, -100, 10),
]
TAIL_RADII = (82, 60, 44, 30, 12)
TOES = [(205, 232), (265, 252), (324, 222)]  # x and z of each one's end
# Root and tip: x, y, z, radius.
SPIKES = [
    ((400, 1880, -40, 48), (455, 1985, -55, 28), (465, 2095, -80, 5)),
    ((480, 1830, -40, 38), (555, 1895, -55, 21), (598, 1970, -75, 5)),
    ((0, 1900, -170, 42), (0, 1975, -245, 24), (0, 2055, -280, 5)),
    ((0, 1760, -225, 44), (0, 1815, -325, 25), (0, 1890, -385, 5)),
    ((0, 1600, -205, 40), (0, 1630, -300, 22), (0, 1685, -360, 5)),
    ((0, 1440, -150, 34), (0, 1452, -225, 19), (0, 1485, -275, 5)),
    ((695, 1490, -125, 42), (680, 1520, -220, 22), (645, 1570, -285, 5)),
]


def _front(clay: Sculpt) -> None:
    clay.add(ellipsoid((128, 1655, 135), (142, 112, 92), (-0.2, 1, -0.15)), 12)
    clay.add(muscle((120, 1640, 150), (420, 1770, 30), 72, 56), 18)
    for y, z in ((1490, 160), (1398, 145), (1308, 130)):
        clay.add(ellipsoid((52, y, z), (54, 48, 45), (-0.15, 1, 0)), 8)
    clay.add(muscle((30, 1030, 85), (45, 1290, 128), 52, 40), 12)
    clay.add(muscle((135, 1110, 60), (185, 1420, 45), 52, 72), 14)
    for y, x in ((1530, 222), (1470, 200), (1410, 176)):
        clay.add(muscle((x - 62, y - 42, 135), (x + 42, y + 42, 40), 25, 27), 9)
    clay.add(tube((100, 1780, -15, 105), (330, 1765, -25, 95)), 14)
    clay.add(tube((24, 1775, 112, 20), (170, 1812, 84, 20), (320, 1850, 10, 24), pieces=4), 18)


def _back(clay: Sculpt) -> None:
    clay.add(muscle((130, 1280, -50), (320, 1780, -85), 96, 104), 18)
    clay.add(muscle((48, 1080, -105), (62, 1620, -180), 46, 48), 12)
    clay.add(ellipsoid((170, 1710, -180), (108, 112, 66)), 14)
    clay.add(muscle((30, 1560, -205), (85, 1980, -110), 80, 72), 14)
    clay.add(muscle((0, 1980, -60), (390, 1815, -50), 78, 98), 20)
    clay.add(tube((0, 1830, -20, 125), (0, 1975, 80, 92)), 24)
    clay.add(muscle((18, 1760, 110), (92, 2000, 90), 30, 32), 14)
    clay.add(ellipsoid((104, 1050, -82), (104, 118, 96)), 14)


def _tail(clay: Sculpt) -> None:
    knots = np.column_stack([np.float32(TAIL_JOINTS) * 1000, TAIL_RADII])
    clay.add(tube(*knots, pieces=14), 26)


def _leg(clay: Sculpt) -> None:
    clay.add(tube((140, 1060, 0, 108), (182, 850, 22, 114), (210, 610, 46, 76)), 16)
    clay.add(muscle((150, 1090, 55), (208, 640, 100), 70, 72), 12)
    clay.add(muscle((212, 1060, 5), (272, 640, 48), 76, 100), 12)
    clay.add(muscle((135, 860, 60), (165, 600, 78), 52, 56), 10)
    clay.add(muscle((150, 1000, -55), (208, 620, -12), 74, 66), 12)
    clay.add(ellipsoid((212, 612, 98), (52, 60, 42)), 14)
    clay.add(
        tube((210, 610, 44, 72), (228, 400, -4, 74), (248, 190, -42, 58), (250, 120, -50, 56)), 10
    )
    clay.add(muscle((182, 590, -8), (222, 250, -72), 56, 66), 12)
    clay.add(muscle((248, 590, -4), (268, 270, -62), 52, 62), 12)
    clay.add(tube((214, 550, 92, 18), (246, 170, -4, 18)), 22)
    clay.add(ellipsoid((250, 50, -78), (58, 62, 68)), 18)
    for x, z in TOES:
        toe = [(250, 115, -20, 46), (x * 0.7 + 79, 46, z - 115, 44), (x, 34, z - 20, 33)]
        clay.add(tube(*toe), 10)
    clay.carve(box(Frame((250, -100, 60)), (200, 100, 300), 1), 4)


def _upper_arm() -> Sculpt:
    clay = Sculpt(UPPER_ARM)
    clay.add(tube((0, 0, 0, 100), (0, 220, 0, 92), (0, 425, 0, 80)), 1)
    for x, z in ((-42, 0), (-6, 56), (-6, -56)):
        clay.add(muscle((x, -105, z), (x * 0.5 - 42, 215, z * 0.5), 94, 90), 9)
    clay.add(muscle((10, 105, 52), (4, 425, 50), 82, 86), 9)
    clay.add(muscle((-14, 80, -52), (-4, 400, -48), 94, 82), 9)
    return clay


def _forearm() -> Sculpt:
    clay = Sculpt(FOREARM)
    clay.add(tube((0, 0, 0, 80), (0, 170, 0, 90), (0, 390, 0, 58)), 1)
    clay.add(muscle((-42, -70, 40), (-16, 350, 32), 76, 76), 10)
    clay.add(muscle((42, -10, -6), (16, 350, -6), 72, 88), 10)
    clay.add(muscle((-40, -10, -48), (-20, 370, -30), 64, 62), 10)
    return clay


def _hand() -> Sculpt:
    clay = Sculpt(HAND)
    clay.add(tube((0, -5, 0, 28), (0, 30, 0, 26)), 1)
    clay.add(box(Frame((2, 56, 0)), (18, 46, 40), 16), 12)
    clay.add(muscle((10, 5, 10), (19, 72, 42), 20, 22), 7)
    for knots in DIGITS.values():
        clay.add(tube(*knots[:3]), 4)
        for x, y, z, radius in knots[:2]:
            clay.add(ellipsoid((x - 3, y, z), radius), 2)
    return clay


def hide() -> Sculpt:
    trunk = Sculpt(WORLD)
    trunk.add(loft(TRUNK, 2.25), 1)
    for region in (_front, _back, _tail, _leg):
        region(trunk)
    clay = Sculpt()
    clay.add(trunk.shape(), 0.001)
    clay.add(_upper_arm().shape(), 0.016)
    clay.add(_forearm().shape(), 0.01)
    clay.add(_hand().shape(), 0.012)
    clay.add(head.hide().shape(), 0.012)
    return clay


def spikes() -> Sculpt:
    """With the claws, and the blade on the tail."""
    bone = Sculpt(WORLD)
    for spike in SPIKES:
        bone.add(tube(*spike, pieces=4), 1)
    for x, z in TOES:
        bone.add(
            tube((x, 40, z - 10, 26), (x * 1.1 - 26, 34, z + 40, 17), (x * 1.2 - 52, 8, z + 78, 5)),
            1,
        )
    bone.add(web((0, 452, -950), (82, 468, -915), (0, 436, -1150), 11), 1)
    claws = Sculpt(HAND)
    for _, _, root, tip in DIGITS.values():
        arch = (np.float32(root) + tip) / 2 + (-4, 4, 0, 1)
        claws.add(tube((*root[:3], root[3] - 1.5), arch, tip, pieces=4), 1)
    clay = Sculpt()
    clay.add(bone.shape(), 0.001)
    clay.add(claws.shape(), 0.001)
    return clay
