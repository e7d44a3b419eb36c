"""The left glove, in hand space: leather, with a knuckle guard and plates on the digits."""

import numpy as np

from kit.arrays import Array, Frame, bell, length, line_distance, ramp, smooth_min, spot
from kit.canvas import Canvas
from kit.rig import Weights
from kit.shapes import box, ellipsoid, loft, muscle, tube

from .digits import BOUND, DIGITS, joints
from .finishes import groove, rivet, stitch
from .piece import Piece, clay, distance, overlay, within

PALM = (
    (-52, 0, 27, -24, 24),
    (-8, 0, 30, -23, 23),
    (25, 1, 38, -20, 19),
    (60, 0, 44, -16, 16),
    (88, -1, 45, -15, 13),
    (97, 1, 39, -11, 8),
)
JOINT_BLENDS = (13, 8, 6)  # millimetres either side of each joint over which its bones share skin


def _digit_distances(points: Array) -> Array:
    return np.column_stack(
        [line_distance(points, joints(name)) - DIGITS[name].radii[1] for name in DIGITS]
    )


class Glove(Piece):
    low, high, cell, triangles = (-78, -60, -90), (105, 190, 36), 1.3, 1300

    def __init__(self) -> None:
        self.leather, self.plates, self.studs = clay(), clay(), clay()
        for name, digit in DIGITS.items():
            knots = [(*joint, radius) for joint, radius in zip(joints(name), digit.radii)]
            self.leather.add(tube(*knots), 1)
            self._armour(name)
        self.leather.add(loft(PALM, 2.7), 7)
        self.leather.add(muscle((2, 2, -12), (40, 62, -24), 19, 15), 7)
        self.leather.add(muscle((-20, 2, -12), (-32, 85, -11), 15, 12), 6)
        self.leather.add(tube((46, 52, -22, 8), (34, 76, -6, 8)), 9)

    def _armour(self, name: str) -> None:
        digit = DIGITS[name]
        for index in (1, 2) if name == "thumb" else (0, 1):
            frame, size, radius = BOUND[name][index], digit.lengths[index], digit.radii[index]
            start = 15 if index == 0 else 6
            middle, half = (start + size - 5) / 2, (size - 5 - start) / 2
            plate = Frame(frame.world((0, middle, radius - 3)), *frame.axes[1:])
            self.plates.add(box(plate, (radius * 0.68, half, 4.6), 2.6), 0.5)
        if name != "thumb":
            x, y, z = digit.base
            self.studs.add(box(Frame((x, y - 4, z + 14), (0, 1, -0.2)), (7, 10, 6.5), 4), 0.5)

    def layers(self, points: Array) -> dict[str, Array]:
        x, y, z = points.T
        leather = distance(self.leather, points)
        arch = y + 0.0065 * (x - 8) ** 2
        guard = overlay(leather, 4.5, within(arch, 80, 104), 3 - z, np.abs(x + 1) - 45)
        taper = np.abs(x + 1) - 17 - 0.26 * y
        shield = overlay(leather, 4 + 1.5 * ramp(arch, 46, 50), within(arch, 20, 74), taper, -z)
        return {
            "leather": leather,
            "armour": shield,
            "rubber": guard,
            "steel": smooth_min(distance(self.plates, points), distance(self.studs, points), 0.5),
            "webbing": overlay(leather, 2.5, within(y, -16, 7), bevel=1.5),
        }

    def detail(self, points: Array) -> Array:
        bends = sum(spot(points, joint, 13) for name in DIGITS for joint in joints(name)[:3])
        return 0.65 + 0.35 * ramp(points[:, 1], -25, 10) + 0.3 * bends

    def weights(self, points: Array) -> Weights:
        away = _digit_distances(points)
        softness = 0.6 + 4 * ramp(points[:, 1:2], 108, 85)
        claims = np.exp((away.min(axis=1, keepdims=True) - away) / softness)
        claims /= claims.sum(axis=1, keepdims=True)
        weights: Weights = {}
        for name, claim in zip(DIGITS, claims.T):
            passed, before = [], np.float32((0, 1, 0))
            for frame, blend in zip(BOUND[name], JOINT_BLENDS):
                beyond = (points - frame.origin) @ (before + frame.axes[1]) / 2
                passed.append(ramp(beyond, -blend, blend))
                before = frame.axes[1]
            if name == "thumb":
                passed[0] = ramp(BOUND[name][0].local(points)[:, 1], -4, 34)
            passed = [*np.cumprod(passed, axis=0), 0]
            for index in range(3):
                weights[f"{name}_{index + 1}"] = claim * (passed[index] - passed[index + 1])
        forearm = ramp(points[:, 1], -8, -50)
        return weights | {"hand": 1 - sum(weights.values()) - forearm, "forearm": forearm}

    def _backs(self, points: Array) -> Array:
        """The way that the back of the hand or digit faces at each point."""
        weights = self.weights(points)
        backs = (weights["hand"] + weights["forearm"])[:, None] * np.float32((0, 0, 1))
        for name, frames in BOUND.items():
            for index, frame in enumerate(frames):
                backs += weights[f"{name}_{index + 1}"][:, None] * frame.axes[2]
        return backs

    def charts(self, centres: Array, normals: Array) -> tuple[Array, Array]:
        back = (self._backs(centres) * normals).sum(axis=1) > 0
        digit = _digit_distances(centres).argmin(axis=1)
        free = np.where(digit == 0, centres[:, 0] > 45, centres[:, 1] > 104)
        return 2 * np.where(free, digit + 1, 0) + back, np.where(back, 3.0, 2.5)

    def decorate(self, canvas: Canvas, shown: dict[str, Array]) -> None:
        points, leather = canvas.points, shown["leather"]
        x, y, z = points.T
        palm = ellipsoid((0, 52, -24), (46, 42, 19)).distance(points)
        canvas.stain("b4b2b0", leather * ramp(palm, 0.5, -0.5))
        stitch(canvas, palm + 1.5, x + y, leather)
        for crease in ([(-42, 72), (-5, 74), (22, 88)], [(38, 70), (8, 54), (-2, 14)]):
            groove(canvas, line_distance(points[:, :2], crease), leather * (z < 0), 1.4)
        nearest = _digit_distances(points).argmin(axis=1)
        for index, name in enumerate(DIGITS):
            own = (nearest == index) * ((x > 42) if name == "thumb" else (y > 100))
            canvas.paint(lambda part, name=name: _decorate_digit(part, name), leather * own)
        arch = y + 0.0065 * (x - 8) ** 2
        chevron = y - 0.6 * np.abs(x + 1)
        canvas.coat("c9782a", 0.9 * shown["armour"] * ramp(within(chevron, 51, 57), 0.4, -0.4))
        for row in (29, 35, 41):
            groove(canvas, length(np.c_[np.maximum(np.abs(x + 1) - 11, 0), arch - row]), z > 0, 1.3)
        for place in ((-21, 29), (19, 31), (-27, 60), (26, 66)):
            rivet(canvas, length(points[:, :2] - place), shown["armour"])
        for row in (-13, 4):
            stitch(canvas, y - row, x + z, shown["webbing"])


def _decorate_digit(canvas: Canvas, name: str) -> None:
    for frame, size in zip(BOUND[name], DIGITS[name].lengths):
        _, along, back = frame.local(canvas.points).T
        here = ramp(within(along, 0, size), 1, -1)
        canvas.stain("b4b2b0", here * ramp(back, -3.5, -4.5))
        stitch(canvas, back + 2.5, along, here)
        ribs = np.sin(along * 2.2) * bell(along, 5.5)
        canvas.relief += 0.00022 * ribs
        canvas.brighten(0.16 * ribs)
    canvas.stain("b8b6b4", ramp(length(canvas.points - joints(name)[-1]), 14, 13))
