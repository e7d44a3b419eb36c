"""Signed-distance shapes. Distances are negative inside, and exact only near the surface."""

from dataclasses import dataclass
from typing import Callable, Sequence

import numpy as np
from scipy.interpolate import CubicSpline, PchipInterpolator

from .arrays import Array, Frame, Point, along_segment, length, line_distance, unit

Field = Callable[[Array], Array]


@dataclass(frozen=True)
class Shape:
    distance: Field
    low: Array
    high: Array


def ellipsoid(centre: Point, radii: Point | float, y: Point = (0, 1, 0)) -> Shape:
    frame = Frame(centre, y)
    sizes = np.float32(radii) * np.ones(3, np.float32)

    def distance(points: Array) -> Array:
        scaled = frame.local(points) / sizes + 1e-6
        level = length(scaled)
        return level * (level - 1) / length(scaled / sizes)

    reach = length(frame.axes.T * sizes)
    return Shape(distance, frame.origin - reach, frame.origin + reach)


def muscle(start: Point, end: Point, width: float, depth: float) -> Shape:
    """A spindle between two attachments."""
    axis = np.float32(end) - np.float32(start)
    return ellipsoid(np.float32(start) + axis / 2, (width, length(axis) / 2, depth), axis)


def box(frame: Frame, half_size: Point, rounding: float) -> Shape:
    def distance(points: Array) -> Array:
        beyond = np.abs(frame.local(points)) - np.float32(half_size) + rounding
        return length(np.maximum(beyond, 0)) + np.minimum(beyond.max(axis=1), 0) - rounding

    reach = np.abs(frame.axes.T) @ np.float32(half_size)
    return Shape(distance, frame.origin - reach, frame.origin + reach)


def tube(*knots: Point, pieces: int = 0) -> Shape:
    """A rod through (x, y, z, radius) knots; given `pieces`, it curves through them."""
    rows = np.float32(knots)
    if pieces:
        curve = CubicSpline(np.linspace(0, 1, len(rows)), rows, bc_type="natural")
        rows = np.float32(curve(np.linspace(0, 1, pieces + 1)))

    def distance(points: Array) -> Array:
        nearest = np.full(len(points), np.inf, np.float32)
        for start, end in zip(rows, rows[1:]):
            away, share = along_segment(points, start[:3], end[:3])
            np.minimum(nearest, away - start[3] - share * (end[3] - start[3]), out=nearest)
        return nearest

    centres, radii = rows[:, :3], rows[:, 3:]
    return Shape(distance, (centres - radii).min(axis=0), (centres + radii).max(axis=0))


def web(first: Point, second: Point, third: Point, radius: float) -> Shape:
    """A triangular sheet with rounded edges, twice `radius` thick."""
    corners = np.float32([first, second, third])
    sides = corners[[1, 2, 0]] - corners
    normal = unit(np.cross(sides[0], sides[1]))
    inwards = np.cross(normal, sides)

    def distance(points: Array) -> Array:
        over = (points @ inwards.T > (corners * inwards).sum(axis=1)).all(axis=1)
        rim = line_distance(points, [*corners, corners[0]])
        return np.where(over, np.abs((points - corners[0]) @ normal), rim) - radius

    return Shape(distance, corners.min(axis=0) - radius, corners.max(axis=0) + radius)


def loft(sections: Sequence[Point], squareness: float = 2) -> Shape:
    """An upright solid through rising (y, middle x, half width, back z, front z) sections."""
    rows = np.float32(sections)
    bottom, top = rows[0, 0], rows[-1, 0]
    steps = 4096
    table = np.float32(PchipInterpolator(rows[:, 0], rows[:, 1:])(np.linspace(bottom, top, steps)))

    def distance(points: Array) -> Array:
        x, y, z = points.T
        index = np.clip((y - bottom) / (top - bottom) * (steps - 1), 0, steps - 1).astype(int)
        middle, width, back, front = table[index].T
        across, deep = x - middle, z - (front + back) / 2 + 1e-7
        level = np.abs(across / width) ** squareness
        level += np.abs(deep * 2 / (front - back)) ** squareness
        side = np.hypot(across, deep) * (1 - np.maximum(level, 1e-20) ** (-1 / squareness))
        return np.maximum(side, np.maximum(bottom - y, y - top))

    low = [(rows[:, 1] - rows[:, 2]).min(), bottom, rows[:, 3].min()]
    high = [(rows[:, 1] + rows[:, 2]).max(), top, rows[:, 4].max()]
    return Shape(distance, np.float32(low), np.float32(high))
