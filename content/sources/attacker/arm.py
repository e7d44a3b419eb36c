"""The left arm, in hand space: a strapped bracer, a bare elbow and a rolled sleeve."""

import numpy as np

from kit.arrays import Array, Frame, length, ramp, smooth_max, spot, vector
from kit.canvas import Canvas
from kit.noise import Noise
from kit.rig import Weights
from kit.shapes import loft, tube

from .finishes import groove, rivet, stitch
from .piece import Piece, overlay, within

ELBOW = vector(0, -280, 0)
SHOULDER = vector(106, -571, 0)
UPPER_ARM = Frame(ELBOW, SHOULDER - ELBOW)
FOREARM = (
    (-300, 0, 40, -38, 38),
    (-225, 2, 50, -45, 46),
    (-150, 1, 44, -39, 39),
    (-70, 0, 34, -30, 30),
    (-20, 0, 33, -28, 28),
)
STRAPS = (-62, -152)  # their places along the forearm


class Arm(Piece):
    low, high, cell, triangles = (-80, -650, -84), (185, -8, 84), 2.6, 460

    def __init__(self) -> None:
        self.forearm, self.noise = loft(FOREARM, 2.2), Noise(11)
        self.upper_arm = tube((*ELBOW, 43), (*UPPER_ARM.world((0, 150, 0)), 55), (*SHOULDER, 57))

    def layers(self, points: Array) -> dict[str, Array]:
        x, y, z = points.T
        upper = UPPER_ARM.local(points)
        flesh = -smooth_max(-self.forearm.distance(points), -self.upper_arm.distance(points), 8)
        folds = self.noise.ridges(upper, (70, 26, 70), 0.25)
        along = upper[:, 1]
        roll = np.hypot(flesh - 1, within(along + 5 * folds, 30, 52).clip(0)) - 11 - 2 * folds
        taper = np.abs(x) - 21 + 0.09 * y
        steps = 8 + 2 * ramp(y, -104, -109)
        straps = np.minimum(*(np.abs(y - place) for place in STRAPS)) - 11
        return {
            "skin": flesh,
            "cloth": np.minimum(overlay(flesh, 2 + 5 * folds, 45 - along), roll),
            "leather": overlay(flesh, 3, within(y, -192, -20)),
            "webbing": overlay(flesh, 5.5, straps),
            "armour": overlay(flesh, steps, within(y + 0.01 * x * x, -205, -26), taper, 8 - z),
        }

    def detail(self, points: Array) -> Array:
        return 0.7 + 0.5 * ramp(points[:, 1], -380, -280) + 0.2 * spot(points, ELBOW, 60)

    def weights(self, points: Array) -> Weights:
        upper = ramp(UPPER_ARM.local(points)[:, 1], -45, 35)
        return {"upper_arm": upper, "forearm": 1 - upper}

    def charts(self, centres: Array, normals: Array) -> tuple[Array, Array]:
        upper = centres[:, 1] < -300
        return 2 * upper + (centres[:, 2] > 0), np.where(upper, 0.8, 1.7)

    def decorate(self, canvas: Canvas, shown: dict[str, Array]) -> None:
        points, armour = canvas.points, shown["armour"]
        x, y, z = points.T
        canvas.coat("c9782a", 0.9 * armour * ramp(within(y + 0.01 * x * x, -186, -174), 0.6, -0.6))
        groove(canvas, np.abs(x) - 11 + 0.05 * y, armour * (y > -168), 1.1)
        for row in (-122, -132, -142, -152):
            groove(canvas, np.hypot(np.maximum(np.abs(x) - 10, 0), y - row), armour, 2)
        for place in STRAPS:
            rivet(canvas, np.hypot(np.abs(x) - 16 + 0.07 * place, y - place), armour)
            stitch(canvas, np.abs(y - place) - 8, x + z, shown["webbing"])
            buckle = length((np.abs(np.c_[x, y - place]) - (9, 7)).clip(0))
            canvas.coat("85878a", (z < 0) * ramp(np.abs(buckle - 3), 2, 1.2))
        stitch(canvas, np.abs(y + 106) - 79, x + z, shown["leather"])
        groove(canvas, UPPER_ARM.local(points)[:, 1] - 40 + 0.1 * z, shown["cloth"], 2.5)
