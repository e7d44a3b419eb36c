"""The left half of the starved body, in millimetres."""

from scipy.interpolate import PchipInterpolator

from kit.arrays import Frame
from kit.sculpt import MILLIMETRE, Sculpt
from kit.shapes import box, ellipsoid, loft, muscle, tube

from . import head
from .skeleton import DIGITS, FOREARM, HAND, UPPER_ARM

WORLD = Frame((0, 0, 0), scale=MILLIMETRE)

TRUNK = [
    (858, 0, 25, -35, 15),
    (900, 0, 110, -80, 58),
    (960, 0, 146, -98, 72),
    (1020, 0, 136, -84, 72),
    (1090, 0, 114, -68, 66),
    (1160, 0, 124, -80, 82),
    (1230, 0, 140, -99, 103),
    (1310, 0, 147, -113, 107),
    (1390, 0, 148, -114, 87),
    (1450, 0, 136, -100, 52),
    (1490, 0, 92, -82, 20),
    (1525, 0, 35, -60, -5),
]
SQUARENESS = 2.35
# x, z of the tip, radius
TOES = [(124, 160, 13), (144, 160, 10), (159, 153, 9.5), (173, 143, 9), (185, 129, 8.5)]


def _on_trunk(x: float, y: float, facing: int, sunk: float, radius: float) -> tuple[float, ...]:
    """A tube's knot, `sunk` below the trunk's front (`facing` 1) or back (-1)."""
    width, back, front = PchipInterpolator([row[0] for row in TRUNK], TRUNK)(y)[2:]
    share = min(x / (width - sunk), 1)
    depth = ((front - back) / 2 - sunk) * (1 - share**SQUARENESS) ** (1 / SQUARENESS)
    return (share * (width - sunk), y, (front + back) / 2 + facing * depth, radius)


def _ribcage(clay: Sculpt) -> None:
    clay.carve(ellipsoid((0, 1150, 122), (72, 98, 50)), 22)
    # Height at the breastbone, distance from the middle there, and the dip toward the flank.
    ribs = [(1420, 16, 2), (1386, 16, 6), (1352, 16, 12), (1318, 16, 20), (1286, 16, 30)]
    for y, start, dip in [*ribs, (1258, 16, 42), (1216, 44, 38), (1172, 74, 26)]:
        front = [(start, y), (start + 42, y - dip * 0.75), (118, y - dip), (160, y - dip + 22)]
        back = [(118, y - dip + 42), (45, y - dip + 62)] if y < 1360 else []
        knots = [_on_trunk(x, height, 1, 5, 7.5) for x, height in front]
        knots += [_on_trunk(x, height, -1, 6, 7) for x, height in back]
        clay.add(tube(*knots, pieces=12), 9)
    arch = [(8, 1262), (42, 1215), (76, 1168), (112, 1142)]
    clay.add(tube(*[_on_trunk(x, y, 1, 6, 9) for x, y in arch], pieces=5), 9)
    clay.add(tube(*[_on_trunk(0, y, 1, 9, 13) for y in (1445, 1400, 1340, 1270)]), 8)
    clay.add(muscle((62, 1345, 84), (178, 1440, 8), 38, 17), 12)
    for y in (1190, 1135, 1075):
        clay.add(ellipsoid((25, y, 55 + max(y - 1135, 0) * 0.17), (23, 27, 15)), 8)
    clay.carve(ellipsoid((0, 1098, 70), (6, 8, 8)), 5)
    clay.add(tube((98, 1005, 52, 10), (126, 1035, 10, 11), (95, 1045, -52, 9), pieces=4), 14)


def _back(clay: Sculpt) -> None:
    clay.add(muscle((28, 980, -68), (32, 1300, -88), 22, 18), 14)
    for y in range(1060, 1520, 31):
        clay.add(ellipsoid(_on_trunk(0, y, -1, 2, 0)[:3], (8, 10, 9)), 8)
    clay.add(ellipsoid((88, 1385, -97), (42, 62, 18), (0.25, 1, 0.18)), 9)
    clay.add(tube((88, 1318, -105, 8), (60, 1375, -109, 6), (58, 1428, -99, 6), pieces=4), 15)
    clay.add(tube((58, 1422, -100, 6), (120, 1444, -72, 8), (174, 1466, -36, 9)), 16)
    clay.add(muscle((95, 1230, -55), (180, 1430, -42), 24, 28), 16)
    clay.add(ellipsoid((66, 925, -48), (66, 76, 58)), 16)


def _neck(clay: Sculpt) -> None:
    clay.add(tube((0, 1480, -30, 52), (0, 1560, -14, 45), (0, 1650, -8, 47)), 16)
    clay.add(tube((16, 1580, -46, 15), (62, 1505, -46, 22), (160, 1470, -28, 17), pieces=5), 18)
    clay.carve(ellipsoid((75, 1500, 14), (36, 18, 20)), 12)
    clay.add(tube((15, 1462, 38, 8), (29, 1545, 5, 13), (42, 1645, -10, 13), pieces=4), 12)
    clay.add(tube((0, 1480, 14, 15), (0, 1530, 22, 16), (0, 1570, 24, 17)), 12)
    clavicle = [(19, 1457, 45, 10), (68, 1464, 37, 8), (122, 1474, 8, 8), (172, 1476, -14, 10)]
    clay.add(tube(*clavicle, pieces=6), 12)
    clay.carve(ellipsoid((0, 1476, 50), (10, 14, 13)), 7)


def _upper_arm() -> Sculpt:
    clay = Sculpt(UPPER_ARM)
    clay.add(tube((0, 0, 0, 38), (0, 140, 0, 31), (0, 255, 0, 27), (0, 300, 0, 30)), 1)
    clay.add(muscle((-4, -34, 0), (-24, 140, 2), 32, 47), 9)
    clay.add(muscle((4, 80, 14), (2, 285, 16), 25, 27), 7)
    clay.add(muscle((2, 40, -18), (0, 255, -16), 28, 26), 7)
    clay.add(ellipsoid((0, 302, -26), (14, 18, 14)), 9)
    clay.add(tube((-21, 294, -3, 10), (23, 296, -5, 11)), 14)
    return clay


def _forearm() -> Sculpt:
    clay = Sculpt(FOREARM)
    clay.add(tube((0, 0, 0, 28), (0, 130, 0, 24), (0, 235, 0, 17), (0, 275, 0, 17)), 1)
    clay.add(muscle((-10, -35, 14), (-4, 175, 12), 23, 24), 8)
    clay.add(muscle((14, -5, -4), (6, 185, -4), 23, 26), 8)
    clay.add(tube((-4, 10, -20, 9), (-3, 190, -11, 9), (-6, 258, -14, 10)), 10)
    clay.add(tube((0, 150, 11, 12), (0, 264, 15, 12)), 7)
    return clay


def _hand() -> Sculpt:
    clay = Sculpt(HAND)
    clay.add(tube((0, -5, 8, 15), (0, 25, 8, 15)), 1)
    clay.add(box(Frame((2, 54, 0)), (12, 44, 31), 11), 12)
    clay.add(muscle((9, 8, -14), (9, 86, -28), 12, 13), 6)
    clay.add(muscle((10, 5, 10), (17, 72, 36), 15, 17), 7)
    for name, knots in DIGITS.items():
        clay.add(tube(knots[0], *[(*knot[:3], knot[3] - 1) for knot in knots[1:]]), 5)
        for x, y, z, radius in knots[:3]:
            clay.add(ellipsoid((x - 1.5, y, z), radius * 0.98), 2)
        if name != "thumb":
            x, y, z, _ = knots[0]
            clay.add(tube((-10, 15, z * 0.3, 3), (x - 8, y, z, 4)), 4)
    return clay


def _leg(clay: Sculpt) -> None:
    clay.add(tube((90, 930, 0, 66), (104, 760, 6, 58), (116, 570, 14, 42), (118, 515, 16, 42)), 14)
    clay.add(muscle((100, 920, 25), (118, 550, 36), 42, 40), 12)
    clay.add(muscle((94, 690, 22), (96, 530, 26), 24, 28), 10)
    clay.add(
        tube((118, 515, 14, 41), (124, 410, 0, 34), (135, 160, -26, 24), (138, 85, -30, 25)), 8
    )
    clay.add(ellipsoid((119, 522, 50), (22, 25, 14)), 13)
    clay.add(tube((119, 495, 46, 9), (121, 455, 33, 12), (128, 300, 9, 10), (136, 120, -14, 9)), 14)
    clay.add(muscle((108, 490, -16), (120, 235, -38), 31, 37), 14)
    clay.add(muscle((138, 495, -14), (142, 260, -36), 28, 33), 14)
    clay.add(tube((130, 290, -42, 18), (137, 130, -50, 11), (138, 50, -60, 14)), 16)
    clay.add(tube((116, 90, -26, 11), (160, 78, -34, 11)), 7)


def _foot(clay: Sculpt) -> None:
    clay.add(ellipsoid((138, 30, -48), (29, 34, 38)), 14)
    clay.add(tube((138, 70, -18, 26), (138, 40, 45, 25), (128, 20, 105, 21)), 14)
    clay.add(tube((148, 22, -25, 21), (168, 15, 50, 17), (178, 14, 92, 15)), 16)
    clay.add(tube((128, 17, 108, 18), (176, 14, 94, 15)), 12)
    for x, tip, radius in TOES:
        clay.add(
            tube(
                (x - 2, 21, tip - 52, radius), (x, 18, tip - 20, radius), (x, radius, tip, radius)
            ),
            3,
        )
        clay.add(tube((139, 68, 2, 4), (x - 2, 23, tip - 52, 4)), 5)
    clay.carve(box(Frame((140, -50, 40)), (120, 50, 200), 1), 3)


def flesh() -> Sculpt:
    trunk = Sculpt(WORLD)
    trunk.add(loft(TRUNK, SQUARENESS), 1)
    for region in (_ribcage, _back, _neck, _leg, _foot):
        region(trunk)
    clay = Sculpt()
    clay.add(trunk.shape(), 0.001)
    clay.add(_upper_arm().shape(), 0.014)
    clay.add(_forearm().shape(), 0.006)
    clay.add(_hand().shape(), 0.006)
    clay.add(head.flesh().shape(), 0.008)
    return clay
