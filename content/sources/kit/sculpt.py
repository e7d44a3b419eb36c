"""Clay: shapes added and carved in order, with rounded joins."""

import itertools

import numpy as np

from .arrays import Array, Frame, smooth_max, smooth_min
from .shapes import Shape

REACH = 0.03  # metres from a surface within which distances hold
FAR = 0.1  # metres: the distance reported where nothing is in reach
MILLIMETRE = 0.001


class Sculpt:
    """Strokes are given in `frame`, and in its units; distances come back in metres."""

    def __init__(self, frame: Frame | None = None):
        self.frame = frame or Frame((0, 0, 0))
        self.strokes: list[tuple[Shape, float, bool]] = []

    def add(self, shape: Shape, blend: float) -> None:
        self.strokes.append((shape, blend, True))

    def carve(self, shape: Shape, blend: float) -> None:
        self.strokes.append((shape, blend, False))

    def shape(self) -> Shape:
        """The whole sculpt as one stroke for a sculpt in metres."""
        low = np.min([shape.low for shape, _, adds in self.strokes if adds], axis=0)
        high = np.max([shape.high for shape, _, adds in self.strokes if adds], axis=0)
        corners = self.frame.world(list(itertools.product(*zip(low, high))))
        return Shape(self, corners.min(axis=0), corners.max(axis=0))

    def __call__(self, points: Array) -> Array:
        scale = self.frame.scale
        local = self.frame.local(points)
        # Sorted by height, the points that a stroke can touch lie in one short run.
        order = np.argsort(local[:, 1])
        local = local[order]
        x, y, z = local.T.copy()
        field = np.full(len(points), FAR / scale, np.float32)
        for shape, blend, adds in self.strokes:
            margin = blend + REACH / scale
            low, high = shape.low - margin, shape.high + margin
            run = slice(*np.searchsorted(y, np.float32([low[1], high[1]])))
            inside = (x[run] > low[0]) & (x[run] < high[0]) & (z[run] > low[2]) & (z[run] < high[2])
            near = np.flatnonzero(inside) + run.start
            if len(near) == 0:
                continue
            distance = shape.distance(local[near])
            if adds:
                field[near] = smooth_min(field[near], distance, blend)
            else:
                field[near] = smooth_max(field[near], -distance, blend)
        result = np.empty_like(field)
        result[order] = field * scale
        return result
