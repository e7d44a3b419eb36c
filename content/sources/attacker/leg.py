"""The right leg, in millimetres from the ground beneath its hip: trousers, a knee pad and a boot."""

import numpy as np

from kit.arrays import Array, Frame, ramp, smooth_max, smooth_min, spot, vector
from kit.canvas import Canvas
from kit.noise import Noise
from kit.rig import Weights
from kit.shapes import box, ellipsoid, loft, tube

from .finishes import groove, rivet, stitch
from .piece import Piece, clay, distance, overlay, within

HIP, KNEE, ANKLE = vector(0, 940, 0), vector(0, 515, 55), vector(0, 100, 0)
TOE, SOLE = vector(0, 40, 200), vector(0, 0, 70)
SHAFT = ((30, 0, 46, -72, 70), (110, 0, 45, -58, 62), (170, 0, 48, -48, 62), (275, 0, 57, -48, 80))
# From heel to toe; the last two columns are the negated top and bottom.
FOOT = (
    (-76, 0, 14, -70, 10),
    (-55, 0, 41, -100, 40),
    (30, 0, 47, -150, 60),
    (90, 0, 54, -118, 50),
    (150, 2, 57, -92, 30),
    (200, 5, 46, -86, 20),
    (226, 7, 16, -62, 0),
)
LUG_PITCH = 27  # millimetres


class Leg(Piece):
    low, high, cell, triangles = (-125, -12, -115), (115, 1050, 250), 3.6, 1000

    def __init__(self) -> None:
        self.foot, self.shaft, self.noise = loft(FOOT, 2.8), loft(SHAFT, 2.3), Noise(12)
        self.trousers, self.pad = clay(), clay()
        self.trousers.add(tube((*HIP, 88), (0, 740, 28, 84), (*KNEE, 63)), 5)
        self.trousers.add(tube((*KNEE, 60), (0, 400, 26, 67), (0, 315, 20, 62)), 10)
        self.trousers.add(box(Frame((-76, 720, 30), HIP - KNEE), (20, 75, 52), 12), 6)
        self.pad.add(ellipsoid(KNEE + (0, 0, 42), (54, 72, 42)), 1)

    def layers(self, points: Array) -> dict[str, Array]:
        x, y, z = points.T
        last = smooth_min(self.foot.distance(np.c_[x, z, -y]), self.shaft.distance(points), 14)
        boot = np.maximum(last, 24 - y)
        outline = self.foot.distance(np.c_[x, z, np.full_like(y, -30)])
        lugs = ramp(np.sin((z + 0.5 * np.abs(x)) * 2 * np.pi / LUG_PITCH), 0.2, 0.7)
        tread = np.maximum(7 * lugs, 14 * ramp(within(z, 5, 48), 4, -4))
        sole = overlay(outline, 6 - 4 * lugs * ramp(y, 24, 16), within(y, tread, 34), bevel=4)
        trousers = distance(self.trousers, points)
        folds = self.noise.ridges(points, (95, 36, 95), 0.25)
        straps = np.minimum(np.abs(y - 470), np.abs(y - 560)) - 13
        rungs = np.abs(np.sin((y - z + 0.45 * np.abs(x)) * np.pi / 30)) * 8 - 3
        return {
            "cloth": trousers - 6 * folds * ramp(straps, 0, 25),
            "leather": boot,
            "rubber": smooth_min(sole, overlay(boot, 3, z + 15 + 0.35 * y, y - 105), 1),
            "steel": overlay(boot, 4, 158 - z + 0.004 * x * x),
            "armour": smooth_max(distance(self.pad, points), z - 132, 8),
            "webbing": np.minimum.reduce(
                [
                    overlay(trousers, 4, straps),
                    overlay(boot, 5, within(y, 222, 250)),
                    overlay(boot, 4, rungs, np.abs(x) - 23, within(z, 20, 135), 70 - y, y - 215),
                ]
            ),
        }

    def detail(self, points: Array) -> Array:
        return 0.8 + 0.55 * ramp(points[:, 1], 320, 230) + 0.5 * spot(points, KNEE, 110)

    def weights(self, points: Array) -> Weights:
        thigh = ramp(points[:, 1], 470, 590)
        foot = ramp(points[:, 1] - 0.5 * points[:, 2].clip(0), 165, 85)
        return {"thigh": thigh, "shin": 1 - thigh - foot, "foot": foot}

    def charts(self, centres: Array, normals: Array) -> tuple[Array, Array]:
        x, y, _ = centres.T
        charts = np.where((y < 22) & (normals[:, 1] < -0.5), 4, 2 * (y > 275) + (x > 0))
        return charts, np.where(y > 275, 0.6, 1.25)

    def decorate(self, canvas: Canvas, shown: dict[str, Array]) -> None:
        points, leather = canvas.points, shown["leather"]
        x, y, z = points.T
        facing = np.abs(x) - 30
        canvas.stain("8d8884", leather * (z > 20) * ramp(facing, 1, -1))
        stitch(canvas, facing, y - z, leather * (z > 20))
        stitch(canvas, y - 42, z, leather)
        groove(canvas, y + 0.8 * z - 135, leather, 1.6)
        groove(canvas, z - 0.08 * (y - 200).clip(0, 320), shown["cloth"], 2.5)
        rivet(canvas, np.hypot(np.abs(x) - 25, (y - z + 26) % 30 - 15) / 1.5, leather * (z > 40))
        canvas.coat("c9782a", 0.9 * shown["armour"] * ramp(np.abs(y - 535), 8, 6))
        canvas.coat("5d5142", 0.4 * ramp(y + 40 * self.noise(points, 30, 3), 70, 0))
