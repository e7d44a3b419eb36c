"""The head, in millimetres from the ground: a closed helmet with a visor and a respirator."""

import numpy as np

from kit.arrays import Array, Frame, folded, ramp, smooth_max
from kit.canvas import Canvas
from kit.rig import Weights
from kit.shapes import box, ellipsoid, tube

from .finishes import groove, rivet
from .piece import Piece, clay, distance, overlay, within


class Helmet(Piece):
    low, high, cell, triangles = (-125, 1535, -135), (125, 1820, 160), 3.0, 900

    def __init__(self) -> None:
        self.head, self.mask, self.fittings = clay(), clay(), clay()
        self.head.add(ellipsoid((0, 1692, 0), (86, 94, 104)), 1)
        self.head.add(ellipsoid((0, 1622, 30), (66, 66, 78)), 25)
        self.mask.add(box(Frame((0, 1610, 86), (0, 1, 0.3)), (34, 38, 36), 16), 1)
        self.fittings.add(tube((42, 1598, 80, 21), (58, 1590, 92, 21)), 1)
        self.fittings.add(ellipsoid((90, 1662, -4), (20, 36, 36)), 1)

    def layers(self, points: Array) -> dict[str, Array]:
        left = folded(points, 1.5)
        x, y, z = left.T
        head = distance(self.head, points)
        face = smooth_max(y - 1708, 22 - z, 14)
        shell = overlay(head, 11, -face, 1622 + 0.2 * z - y, bevel=5)
        crest = overlay(head, 16, x - 20, 1716 - y, bevel=5)
        return {
            "rubber": head,
            "visor": overlay(head, 5, within(y, 1660 - 0.12 * x, 1712), 20 - z),
            "armour": np.minimum.reduce([shell, crest, distance(self.mask, points)]),
            "steel": distance(self.fittings, left),
        }

    def detail(self, points: Array) -> Array:
        return 0.8 + 0.4 * ramp(points[:, 2], 0, 60)

    def weights(self, points: Array) -> Weights:
        return {"head": np.ones(len(points))}

    def charts(self, centres: Array, normals: Array) -> tuple[Array, Array]:
        return 2 * (centres[:, 1] > 1660) + (centres[:, 0] > 0), np.full(len(centres), 1.3)

    def decorate(self, canvas: Canvas, shown: dict[str, Array]) -> None:
        x, y, z = folded(canvas.points, 1.5).T
        armour = shown["armour"]
        canvas.coat("c9782a", 0.9 * armour * (y > 1720) * ramp(x, 9, 7))
        for slot in (0, 11, 22):
            groove(canvas, x - slot, armour * (z > 95) * (np.abs(y - 1606) < 22), 2.5)
        groove(canvas, y - 1728 + 0.15 * z, armour * (x > 22), 2)
        rivet(canvas, np.hypot(y - 1662, z + 4) / 5, shown["steel"])
