"""The trunk, in millimetres from the ground: a shirt under a plate carrier, and a loaded belt."""

import numpy as np

from kit.arrays import Array, Frame, folded, length, ramp, smooth_min
from kit.canvas import Canvas
from kit.noise import Noise
from kit.rig import Weights
from kit.shapes import box, ellipsoid, loft, tube

from .finishes import groove, rivet, stitch
from .piece import Piece, clay, distance, overlay, within

# The pelvis, waist, ribs, collar, skull and crown.
SPINE = ((0, 970, 0), (0, 1080, -5), (0, 1250, -10), (0, 1510, -15), (0, 1610, 0), (0, 1800, 0))
BREASTBONE = (30, 1470, 10)
SECTIONS = (
    (845, 0, 40, -40, 45),
    (890, 0, 150, -98, 88),
    (960, 0, 184, -116, 102),
    (1040, 0, 166, -102, 104),
    (1130, 0, 150, -92, 106),
    (1270, 0, 166, -112, 122),
    (1390, 0, 180, -120, 120),
    (1470, 0, 172, -100, 78),
    (1515, 0, 105, -76, 44),
    (1545, 0, 50, -55, 25),
)


class Trunk(Piece):
    low, high, cell, triangles = (-300, 825, -215), (300, 1650, 205), 5.0, 2000

    def __init__(self) -> None:
        self.body, self.noise = loft(SECTIONS, 2.5), Noise(13)
        self.shoulders, self.neck, self.pouches, self.plates = clay(), clay(), clay(), clay()
        self.shoulders.add(tube((40, 1500, -20, 45), (195, 1458, 0, 61)), 10)
        self.neck.add(tube((0, 1500, -15, 62), (0, 1590, -3, 54)), 5)
        for x in (0, 78):
            self.pouches.add(box(Frame((x, 1190, 132 - 0.14 * x)), (33, 56, 26), 9), 1)
        self.pouches.add(box(Frame((176, 1020, -30)), (24, 48, 42), 10), 1)
        self.pouches.add(box(Frame((0, 1030, -124)), (84, 40, 28), 12), 1)
        self.plates.add(box(Frame((0, 1335, -140)), (108, 122, 44), 24), 1)
        self.plates.add(ellipsoid((208, 1478, 0), (74, 52, 78), (0.55, 1, 0)), 1)

    def layers(self, points: Array) -> dict[str, Array]:
        left = folded(points, 1.5)
        x, y, z = left.T
        body = smooth_min(self.body.distance(points), distance(self.shoulders, left), 20)
        neck = distance(self.neck, points)
        armhole = 150 - length((left - (205, 1410, 0)) * (1.25, 1, 0.8))
        collar = 92 - length((points - (0, 1530, 10)) * (1, 0.9, 0.6))
        vest = overlay(body, 10, 1115 - y, armhole, collar, bevel=5)
        outline = x - 128 + 0.55 * (y - 1370).clip(0)
        breastplate = overlay(body, 24, outline, within(y, 1262, 1440), 20 - z, bevel=8)
        belt = overlay(body, 8, within(y, 1022, 1074), bevel=4)
        scarf = np.hypot(neck - 4, within(y + 0.3 * z, 1520, 1545).clip(0)) - 15
        folds = self.noise.ridges(points, (110, 34, 110), 0.25)
        return {
            "cloth": np.minimum(body - 4 * folds, scarf - 4 * folds),
            "rubber": neck,
            "webbing": np.minimum(vest, belt),
            "leather": distance(self.pouches, left),
            "armour": np.minimum(breastplate, distance(self.plates, left)),
            "steel": overlay(body, 13, x - 30, within(y, 1026, 1070), -z, bevel=4),
        }

    def detail(self, points: Array) -> Array:
        return 0.8 + 0.3 * ramp(points[:, 1], 980, 1100)

    def weights(self, points: Array) -> Weights:
        x, y, z = points.T
        above_hips, above_waist = ramp(y, 1050, 1140), ramp(y, 1160, 1300)
        neck = ramp(y, 1520, 1570) * ramp(np.hypot(x, z), 110, 80)
        head = neck * ramp(y, 1570, 1620)
        shoulder = ramp(np.abs(x), 110, 190) * ramp(y, 1340, 1420)
        arm = 0.6 * shoulder * ramp(np.abs(x), 170, 250)
        thigh = 0.7 * ramp(y, 980, 870) * ramp(np.abs(x), 0, 70)
        weights = {
            "pelvis": 1 - above_hips - thigh,
            "spine": above_hips - above_waist,
            "chest": (above_waist - neck - shoulder).clip(0),
            "neck": neck - head,
            "head": head,
        }
        for side, chosen in ((".L", x > 0), (".R", x <= 0)):
            weights["shoulder" + side] = (shoulder - arm) * chosen
            weights["upper_arm" + side] = arm * chosen
            weights["thigh" + side] = thigh * chosen
        return weights

    def charts(self, centres: Array, normals: Array) -> tuple[Array, Array]:
        axis = np.abs(normals).argmax(axis=1)
        forward = normals[np.arange(len(axis)), axis] > 0
        return 2 * axis + forward, np.full(len(axis), 1.0)

    def decorate(self, canvas: Canvas, shown: dict[str, Array]) -> None:
        x, y, z = folded(canvas.points, 1.5).T
        armour, webbing, leather = shown["armour"], shown["webbing"], shown["leather"]
        chevron = np.abs(y - 1335 - 0.45 * x)
        canvas.coat("c9782a", 0.9 * armour * (x < 135) * ramp(chevron, 13, 10))
        canvas.coat("c9782a", 0.9 * armour * ramp(np.abs(x - 232), 9, 7))
        groove(canvas, y - 1290, armour * (x < 135), 3)
        rivet(canvas, np.hypot(x - 84, np.abs(y - 1345) - 68) / 2.2, armour)
        for row in (1145, 1180, 1215, 1250):
            groove(canvas, y - row, webbing, 3)
        stitch(canvas, np.abs(y - 1048) - 19, x + z, webbing)
        flap = np.where(y > 1110, 1210, 1035)
        groove(canvas, y - flap, leather, 3)
        rivet(canvas, np.hypot((x + 39) % 78 - 39, y - flap - 12) / 2, leather)
        groove(canvas, x, shown["cloth"] * (y < 1120), 3)
