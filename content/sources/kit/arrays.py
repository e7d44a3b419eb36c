"""Vector arithmetic on arrays that hold one point a row."""

from typing import Sequence

import numpy as np

Array = np.ndarray
Point = Sequence[float] | Array


def vector(*values: float) -> Array:
    return np.array(values, np.float32)


def length(vectors: Array) -> Array:
    return np.sqrt(np.einsum("...i,...i->...", vectors, vectors))


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(length(vectors), 1e-12)[..., None]


def ramp(values: Array, zero_at: float | Array, one_at: float | Array) -> Array:
    """A smooth step, rising or falling."""
    share = np.clip((values - zero_at) / (one_at - zero_at), 0, 1)
    return share * share * (3 - 2 * share)


def bell(values: Array, width: float) -> Array:
    return np.exp(-np.square(values / width))


def spot(points: Array, centre: Point, radii: Point | float) -> Array:
    """1 at the centre, fading to about a third at the radii."""
    return bell(length((points - np.float32(centre)) / np.float32(radii)), 1)


def smooth_min(first: Array, second: Array, blend: float) -> Array:
    overlap = np.maximum(blend - np.abs(first - second), 0)
    return np.minimum(first, second) - overlap * overlap / (4 * blend)


def smooth_max(first: Array, second: Array, blend: float) -> Array:
    return -smooth_min(-first, -second, blend)


def folded(points: Array, rounding: float = 0.0015) -> Array:
    """Maps the right side onto the left, with no crease along the middle."""
    result = points.copy()
    result[:, 0] = np.hypot(points[:, 0], rounding)
    return result


def along_segment(points: Array, start: Point, end: Point) -> tuple[Array, Array]:
    """Each point's distance to the segment, and how far along it (0 to 1) the nearest place is."""
    axis = np.float32(end) - np.float32(start)
    offsets = points - np.float32(start)
    share = np.clip(np.einsum("ij,j->i", offsets, axis / axis.dot(axis)), 0, 1)
    return length(offsets - share[:, None] * axis), share


def line_distance(points: Array, line: Sequence[Point]) -> Array:
    return np.min([along_segment(points, *ends)[0] for ends in zip(line, line[1:])], axis=0)


class Frame:
    """A local space: `y` is kept exactly, `z` as nearly as it can be."""

    def __init__(self, origin: Point, y: Point = (0, 1, 0), z: Point = (0, 0, 1), scale: float = 1):
        up = unit(np.float32(y))
        side = unit(np.cross(up, np.float32(z)))
        self.origin = np.float32(origin)
        self.axes = np.stack([side, up, np.cross(side, up)])
        self.scale = scale

    def local(self, points: Array) -> Array:
        return (points - self.origin) @ (self.axes.T / self.scale)

    def world(self, points: Point) -> Array:
        return self.origin + np.float32(points) @ self.axes * self.scale
