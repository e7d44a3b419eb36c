"""The left half of the head, in the head's frame, with the mouth open."""

import numpy as np

from kit.arrays import Array, Frame, vector
from kit.sculpt import Sculpt
from kit.shapes import box, ellipsoid, tube, web

from .skeleton import GAPE, HEAD, JAW_HINGE

EYE = vector(33, 1, 70)
HORN = [(48, 52, 22, 31), (118, 66, 2, 27), (170, 104, 16, 20), (168, 156, 54, 12)]
HORN += [(132, 188, 92, 3)]
# The jaw is drawn shut, then swung open by this frame.
JAW = Frame(JAW_HINGE, y=(0, np.cos(np.radians(GAPE)), np.sin(np.radians(GAPE))))


def on_jaw(x: float, y: float, z: float, *radius: float) -> Array:
    return vector(*JAW.world(vector(x, y, z) - JAW_HINGE), *radius)


def _skull() -> Sculpt:
    clay = Sculpt(HEAD)
    clay.add(ellipsoid((0, 24, -4), (70, 64, 90)), 1)
    clay.add(ellipsoid((0, -18, 28), (66, 48, 60)), 12)
    clay.add(ellipsoid((0, -42, 70), (42, 26, 42)), 12)
    clay.carve(box(Frame((0, -108, 100)), (70, 50, 62), 12), 4)
    clay.add(
        tube((0, -50, 107, 7), (24, -47, 100, 8), (42, -52, 72, 8), (50, -62, 44, 8), pieces=6), 5
    )
    clay.add(tube((30, -20, 76, 8), (56, -18, 56, 13), (70, -6, 14, 9), pieces=4), 8)
    clay.add(ellipsoid((0, 8, 52), (54, 30, 36)), 8)
    clay.carve(ellipsoid((32, 1, 88), (22, 14, 20)), 6)
    clay.add(tube((7, 8, 90, 10), (30, 21, 84, 12), (56, 32, 62, 12), (64, 10, 48, 7), pieces=6), 6)
    clay.add(tube((0, 2, 88, 9), (0, -22, 103, 10)), 6)
    clay.add(ellipsoid((14, -26, 98), (12, 9, 11)), 4)
    clay.carve(ellipsoid((11, -29, 110), (6, 7, 8), (0.6, 1, 0)), 3)
    clay.add(tube((0, 30, 76, 10), (0, 70, 40, 13), (0, 78, -20, 13), pieces=4), 10)
    clay.add(web((64, 8, -4), (62, -32, -6), (122, 6, -46), 6), 8)
    return clay


def _jaw() -> Sculpt:
    clay = Sculpt(HEAD)
    line = [(54, -34, 6, 17), (54, -80, 18, 19), (38, -88, 64, 17), (14, -92, 98, 18)]
    clay.add(tube(*[on_jaw(*knot) for knot in line]), 1)
    clay.add(ellipsoid(on_jaw(0, -92, 40), (46, 22, 62), JAW.axes[1]), 10)
    clay.add(ellipsoid((30, -64, 18), (34, 34, 34)), 8)
    lip = [(0, -72, 110, 7), (26, -72, 102, 8), (44, -70, 70, 8), (51, -60, 36, 11)]
    clay.add(tube(*[on_jaw(*knot) for knot in lip], pieces=6), 8)
    return clay


def hide() -> Sculpt:
    clay = Sculpt()
    clay.add(_skull().shape(), 0.001)
    clay.add(_jaw().shape(), 0.012)
    return clay


def horns() -> Sculpt:
    clay = Sculpt(HEAD)
    clay.add(tube(*HORN, pieces=12), 1)
    clay.add(tube((26, 46, 58, 13), (32, 72, 76, 8), (34, 96, 76, 3)), 1)
    clay.add(tube(on_jaw(0, -100, 98, 12), on_jaw(0, -130, 116, 3)), 1)
    return clay


def teeth() -> Sculpt:
    clay = Sculpt(HEAD)
    for x, z, size in ((7, 103, 15), (21, 97, 27), (35, 76, 14)):
        clay.add(tube((x, -52, z, 6.5), (x, -54 - size, z, 2.8)), 1)
    clay.add(tube(on_jaw(11, -72, 107, 6), on_jaw(11, -55, 109, 2.8)), 1)
    tusk = [(35, -76, 95, 9), (43, -56, 107, 7), (49, -32, 113, 2.8)]
    clay.add(tube(*[on_jaw(*knot) for knot in tusk], pieces=4), 1)
    return clay


def eyes() -> Sculpt:
    clay = Sculpt(HEAD)
    clay.add(ellipsoid(EYE, (17, 10, 11), (-0.35, 1, 0)), 1)
    return clay
