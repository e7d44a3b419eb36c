"""The left half of the head, and of the helmet over it, in the head's frame."""

import numpy as np

from kit.arrays import Array, Frame, folded, smooth_max, vector
from kit.layered import Figure, mirrored
from kit.sculpt import Sculpt
from kit.shapes import box, ellipsoid, tube

from .skeleton import HEAD

EYE = vector(31, -1, 68)
MOUTH_LINE = [(0, -67), (9, -66.6), (18, -68), (26, -71)]  # seen from the front
# By z, the height of the helmet's rim.
HELMET_RIM = ((-130, -50, -30, 24, 52, 130), (-42, -36, -8, -4, 27, 33))


def _skull(clay: Sculpt) -> None:
    clay.add(ellipsoid((0, 32, -4), (74, 82, 96)), 1)
    clay.add(ellipsoid((0, 38, 36), (60, 54, 54)), 14)
    clay.add(ellipsoid((0, -18, 30), (65, 52, 58)), 12)
    clay.add(ellipsoid((0, -60, 28), (57, 48, 56)), 14)
    clay.add(ellipsoid((0, -62, 67), (31, 28, 28)), 14)
    clay.add(tube((53, -30, 8, 10), (50, -76, 16, 12), (35, -96, 50, 12), (13, -105, 76, 14)), 14)
    clay.add(ellipsoid((0, -102, 80), (21, 15, 14)), 8)
    clay.add(ellipsoid((43, -24, 61), (17, 13, 17), (-0.3, 1, 0)), 14)
    clay.add(tube((0, -190, -36, 62), (0, -110, -22, 56), (0, -40, -16, 56)), 12)
    clay.add(tube((14, -185, 26, 9), (30, -115, 4, 14), (44, -40, -16, 13), pieces=4), 12)


def _features(clay: Sculpt) -> None:
    clay.carve(ellipsoid((30, -1, 90), (20, 13, 19)), 10)
    brow = [(7, 9, 86, 7), (21, 12, 85, 7), (37, 16, 78, 7), (51, 12, 62, 5.5)]
    clay.add(tube(*brow, pieces=6), 11)
    clay.add(ellipsoid(EYE, (18, 13, 14)), 6)
    clay.add(tube((0, 6, 84, 6.5), (0, -14, 97, 6.5), (0, -34, 106, 8)), 7)
    clay.add(ellipsoid((0, -27, 88), (12, 18, 13)), 8)
    clay.add(ellipsoid((12, -38, 93), (8, 7, 9)), 4)
    clay.add(tube((22, -30, 77, 5), (32, -48, 71, 7), (36, -72, 62, 5), pieces=5), 9)
    clay.add(tube((0, -62, 94, 4), (10, -62, 91, 4), (24, -68, 80, 2), pieces=4), 4)
    clay.add(tube((0, -72, 92, 4.6), (12, -72, 88, 4), (23, -71, 79, 2), pieces=4), 3)
    clay.carve(ellipsoid((0, -85, 98), (18, 5, 7)), 6)


def _ear(clay: Sculpt) -> None:
    clay.add(ellipsoid((70, -12, -9), (9, 27, 15), (0.2, 1, -0.25)), 5)
    rim = [(71, 3, 2, 3.4), (76, 12, -9, 4), (79, 4, -21, 4.4), (76, -18, -19, 4.4)]
    clay.add(tube(*rim, (68, -35, -5, 5), pieces=8), 5)
    clay.carve(ellipsoid((80, -12, -6), (6, 11, 6)), 3)


def skin() -> Sculpt:
    clay = Sculpt(HEAD)
    for feature in (_skull, _features, _ear):
        feature(clay)
    return clay


def above_rim(local: Array) -> Array:
    return local[:, 1] - np.float32(np.interp(local[:, 2], *HELMET_RIM))


def _shell(points: Array) -> Array:
    local = HEAD.local(folded(points))
    outside = ellipsoid((0, 22, -2), (103, 116, 126)).distance(local)
    outside -= 5 * np.exp(-np.square(above_rim(local) / 13))
    inside = ellipsoid((0, 22, -1), (83, 96, 105)).distance(local)
    return smooth_max(smooth_max(outside, -inside, 3), -above_rim(local), 5) * HEAD.scale


def _rails() -> Sculpt:
    clay = Sculpt(HEAD)
    clay.add(box(Frame((100, 20, -4), (0, 1, -0.15)), (10, 11, 44), 4), 1)
    clay.add(box(Frame((0, 40, -123)), (30, 24, 13), 6), 1)
    return clay


def _goggles() -> Sculpt:
    clay = Sculpt(HEAD)
    clay.add(box(Frame((33, 75, 100), (-0.1, 1, -0.48), (0.42, 0, 1)), (41, 23, 16), 12), 1)
    return clay


HELMET = Figure(
    "helmet",
    {"shell": _shell, "rails": mirrored(_rails()), "goggles": mirrored(_goggles())},
    (-0.14, 1.63, -0.16),
    (0.14, 1.88, 0.18),
    0.003,
)
