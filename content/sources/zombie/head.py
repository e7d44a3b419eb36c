"""The left half of the head, in the head's frame, with the mouth hanging open."""

import numpy as np

from kit.arrays import Array, Frame, vector
from kit.sculpt import Sculpt
from kit.shapes import box, ellipsoid, tube

from .skeleton import HEAD, JAW_HINGE

GAPE = np.radians(15)
EYE = vector(30.5, -2, 65)
EYE_RADIUS = 13.5
# Shrunken back from the teeth: x, y, z, radius.
LIPS = [(0, -55, 93, 3.2), (16, -53, 89, 3.5), (27, -64, 78, 3), (29, -84, 69, 2.8)]
LIPS += [(24, -102, 68, 3.2), (12, -110, 73, 4), (0, -111, 75, 4.2)]
# The jaw is drawn shut, then swung open by this frame.
JAW = Frame(JAW_HINGE, y=(0, np.cos(GAPE), np.sin(GAPE)))


def on_jaw(x: float, y: float, z: float, *radius: float) -> Array:
    return vector(*JAW.world(vector(x, y, z) - JAW_HINGE), *radius)


def _skull(clay: Sculpt) -> None:
    clay.add(ellipsoid((0, 34, -4), (71, 80, 93)), 1)
    clay.add(ellipsoid((0, 38, 36), (58, 54, 54)), 14)
    clay.add(ellipsoid((0, -16, 32), (60, 50, 54)), 12)
    clay.add(ellipsoid((0, -62, 28), (49, 50, 50)), 14)
    clay.add(ellipsoid((0, -54, 66), (31, 24, 31)), 14)
    clay.add(ellipsoid(on_jaw(0, -88, 46), (39, 24, 42), JAW.axes[1]), 12)
    clay.add(ellipsoid(on_jaw(0, -88, 67), (29, 21, 25), JAW.axes[1]), 10)
    jawline = [(47, -30, 12, 8), (42, -74, 20, 9), (30, -94, 52, 9), (10, -109, 78, 12)]
    clay.add(tube(*[on_jaw(*knot) for knot in jawline]), 15)
    clay.add(ellipsoid(on_jaw(0, -110, 83), (18, 13, 13)), 8)
    clay.carve(ellipsoid((65, -58, 60), (22, 26, 26)), 14)
    clay.carve(ellipsoid((86, 20, 44), (18, 24, 30)), 18)
    clay.add(ellipsoid((43, -22, 61), (16, 11, 16), (-0.3, 1, 0)), 13)
    clay.add(tube((48, -21, 56, 8), (57, -17, 35, 6), (58, -12, 10, 4), pieces=4), 13)


def _eyes(clay: Sculpt) -> None:
    clay.carve(ellipsoid((30, -2, 86), (20, 17, 23)), 9)
    brow = [(8, 7, 85, 7), (21, 11, 85, 7.5), (37, 17, 77, 7), (49, 12, 62, 5.5), (51, -10, 58, 5)]
    clay.add(tube(*brow, pieces=8), 11)
    clay.add(ellipsoid(EYE, (17.5, 15.5, 15.3)), 5)
    clay.add(tube((20, -12, 70, 2), (32, -15, 70, 3), (44, -11, 65, 2), pieces=4), 4)
    clay.carve(ellipsoid(EYE + (0, 0, 14), (13.5, 6.6, 15), (-0.16, 1, 0)), 2)


def _nose(clay: Sculpt) -> None:
    clay.add(tube((0, 6, 84, 6), (0, -13, 97, 5), (0, -33, 106, 5.5)), 7)
    clay.add(ellipsoid((0, -26, 88), (10, 18, 12)), 8)
    clay.add(ellipsoid((9.5, -35, 92), (7, 6.5, 9)), 5)
    clay.carve(ellipsoid((7.5, -42.5, 99), (3.2, 4.5, 5)), 3)
    clay.add(tube((19, -28, 80, 3), (29, -47, 74, 5), (33, -76, 62, 4), pieces=5), 9)


def _mouth(clay: Sculpt) -> None:
    clay.carve(box(Frame((0, -83, 90), (0, 1, 0.3)), (27, 25, 26), 19), 4)
    clay.add(tube(*LIPS, pieces=12), 6)
    clay.carve(ellipsoid((0, -80, 54), (21, 16, 36), (0, 1, 0.25)), 5)
    clay.add(ellipsoid(on_jaw(0, -82, 54), (15, 8, 22), JAW.axes[1]), 5)


def _ear(clay: Sculpt) -> None:
    clay.add(ellipsoid((66, -10, -9), (9, 26, 15), (0.2, 1, -0.25)), 5)
    rim = [(68, 4, 2, 3), (74, 14, -9, 3.6), (78, 6, -21, 4), (74, -16, -19, 4)]
    clay.add(tube(*rim, (65, -33, -5, 5), pieces=8), 5)
    clay.add(ellipsoid((68, -4, -14), (8, 17, 9)), 4)
    clay.carve(ellipsoid((76, -12, -4), (7, 9, 6)), 3)
    clay.carve(ellipsoid((81, 3, -10), (5, 7, 6)), 3)


def flesh() -> Sculpt:
    clay = Sculpt(HEAD)
    for feature in (_skull, _eyes, _nose, _mouth, _ear):
        feature(clay)
    return clay


def torn_cheek() -> Sculpt:
    """What is missing from the right side, baring the back teeth."""
    clay = Sculpt(HEAD)
    clay.add(ellipsoid((-37, -76, 66), (19, 21, 22)), 1)
    clay.add(tube((-40, -68, 56, 11), (-48, -60, 38, 6)), 5)
    clay.add(tube((-22, -56, 92, 7), (-36, -58, 74, 9)), 5)
    return clay


def eyeball() -> Sculpt:
    clay = Sculpt(HEAD)
    clay.add(ellipsoid(EYE, EYE_RADIUS), 1)
    return clay


def gums() -> Sculpt:
    clay = Sculpt(HEAD)
    upper = [(0, -57, 87, 6.5), (14, -57, 83, 6.5), (22, -59, 70, 6.5), (24, -61, 52, 6)]
    lower = [(0, -88, 83, 6.5), (12, -88, 80, 6.5), (20, -87, 68, 6.5), (23, -84, 52, 6)]
    clay.add(tube(*upper, pieces=6), 1)
    clay.add(tube(*[on_jaw(*knot) for knot in lower], pieces=6), 1)
    return clay


def teeth(seed: int) -> Sculpt:
    """Both sides, since no two teeth match."""
    random = np.random.default_rng(seed)
    # x, z, half width, crown length
    upper = [(4.3, 90, 4.2, 11), (12, 87.5, 3.6, 9.5), (18, 82, 3.8, 12), (22, 74.5, 4, 9)]
    lower = [(3.2, 86, 3.2, 9), (9.2, 84.5, 3.2, 9), (15, 80.5, 3.6, 11), (19.5, 73.5, 4, 8)]
    missing = {(-1, 1, True), (1, 3, False)}
    clay = Sculpt(HEAD)
    for side in (1, -1):
        for is_upper, row in ((True, upper), (False, lower)):
            for index, (x, z, width, crown) in enumerate(
                [*row, (24, 65.5, 4.6, 9), (25, 56, 4.6, 8)]
            ):
                if (side, index, is_upper) in missing:
                    continue
                half = (crown + random.uniform(-1.8, 1.8)) / 2 + 2
                up = vector(random.uniform(-0.14, 0.14), 1, 0)
                if is_upper:
                    centre = vector(side * x, -58 - half, z)
                else:
                    centre, up = on_jaw(side * x, -87 + half, z), up @ JAW.axes
                frame = Frame(centre, up, (side * x, 0, z - 64))
                clay.add(box(frame, (width - 0.2, half, 3.4), 2.6), 0.6)
    return clay
