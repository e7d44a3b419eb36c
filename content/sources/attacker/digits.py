"""The left hand's digits and their poses.

Hand space is in millimetres from the wrist: +Y toward the fingers, +X toward the thumb and +Z out
of the back of the hand.
"""

from dataclasses import dataclass

import numpy as np

from kit.arrays import Array, Frame, Point


@dataclass(frozen=True)
class Digit:
    base: Point
    lengths: tuple[float, float, float]
    radii: tuple[float, float, float, float]  # at the base, the two joints and the tip


@dataclass(frozen=True)
class HandPose:
    thumb: tuple[Point, Point, Point]  # the direction of each segment
    fingers: tuple[Point, ...]  # from the index: degrees of spread, then of bend at each joint


DIGITS = {
    "thumb": Digit((19, 22, -8), (46, 35, 25), (19, 14, 12.2, 10.4)),
    "index": Digit((32, 96, 0), (44, 26, 19), (12, 11, 10, 9)),
    "middle": Digit((9.5, 100, 2), (47, 29, 20), (12, 11.2, 10.2, 9.2)),
    "ring": Digit((-13, 96, 0), (44, 27, 19), (11.6, 10.8, 9.8, 8.8)),
    "little": Digit((-34, 87, -3), (36, 22, 17), (11, 9.8, 9, 8.2)),
}
THUMBNAIL = (0.85, -0.45, 0.25)  # the way that the back of the thumb faces
GRIP_CENTRE = (4, 92, -32)
FIST_FRONT = (6, 113, -12)

# Bound half closed, so that no pose bends a joint far enough to pinch it.
BIND = HandPose(
    ((0.66, 0.6, -0.45), (0.52, 0.74, -0.44), (0.28, 0.85, -0.45)),
    ((11, 28, 36, 18), (1, 28, 36, 18), (-9, 28, 36, 18), (-21, 28, 36, 18)),
)
POSES = {
    "open": HandPose(
        ((0.74, 0.58, -0.32), (0.7, 0.66, -0.24), (0.56, 0.8, -0.2)),
        ((11, 4, 16, 12), (1, 6, 20, 14), (-9, 9, 22, 14), (-21, 10, 24, 16)),
    ),
    "grip": HandPose(
        ((0.46, 0.5, -0.73), (0.1, 0.8, -0.6), (-0.55, 0.78, -0.3)),
        ((2, 42, 68, 42), (0, 48, 72, 42), (-2, 50, 72, 42), (-5, 48, 66, 42)),
    ),
    "fist": HandPose(
        ((0.48, 0.62, -0.62), (-0.1, 0.8, -0.58), (-0.88, 0.45, -0.14)),
        ((0, 82, 98, 58), (0, 84, 98, 58), (-1, 86, 98, 58), (-3, 88, 96, 58)),
    ),
}


def _finger_axes(angles: Point) -> list[tuple[Point, Point]]:
    spread, *bends = np.radians(angles)
    ahead, back = np.array([np.sin(spread), np.cos(spread), 0]), np.array([0, 0, 1])
    return [
        (ahead * np.cos(bend) - back * np.sin(bend), back * np.cos(bend) + ahead * np.sin(bend))
        for bend in np.cumsum(bends)
    ]


def _thumb_axes(directions: tuple[Point, Point, Point]) -> list[tuple[Point, Point]]:
    axes, back = [], THUMBNAIL
    for direction in directions:
        back = Frame((0, 0, 0), direction, back).axes[2]
        axes.append((direction, back))
    return axes


def segments(pose: HandPose) -> dict[str, list[Frame]]:
    """For each digit, a frame at the base of each segment, with +Y along it and +Z its back."""
    result: dict[str, list[Frame]] = {}
    for name, axes in zip(DIGITS, [_thumb_axes(pose.thumb), *map(_finger_axes, pose.fingers)]):
        result[name], joint = [], DIGITS[name].base
        for (along, back), size in zip(axes, DIGITS[name].lengths):
            result[name].append(Frame(joint, along, back))
            joint = result[name][-1].world((0, size, 0))
    return result


BOUND = segments(BIND)


def joints(name: str) -> list[Array]:
    """A digit's base, two joints and tip, as bound."""
    tip = BOUND[name][-1].world((0, DIGITS[name].lengths[-1], 0))
    return [frame.origin for frame in BOUND[name]] + [tip]
