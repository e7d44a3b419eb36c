"""What the glove, the arm and the leg have in common. Each is sculpted in its own millimetres."""

from abc import ABC, abstractmethod

import numpy as np

from kit.arrays import Array, Frame, Point, smooth_max, smooth_min
from kit.canvas import Canvas
from kit.rig import Weights
from kit.sculpt import MILLIMETRE, Sculpt

CREVICE = 0.6  # millimetres: gaps between layers narrower than this are filled


def clay() -> Sculpt:
    return Sculpt(Frame((0, 0, 0), scale=MILLIMETRE))


def distance(sculpt: Sculpt, points: Array) -> Array:
    """As calling the sculpt, but from and to millimetres."""
    return sculpt(points * MILLIMETRE) / MILLIMETRE


def within(values: Array, low: float | Array, high: float | Array) -> Array:
    """Signed distance to a band of values."""
    return np.maximum(low - values, values - high)


def overlay(base: Array, thickness: float | Array, *bounds: Array, bevel: float = 2.5) -> Array:
    """A layer that follows `base`, where all the bounds are negative."""
    result = base - thickness
    for bound in bounds:
        result = smooth_max(result, bound, bevel)
    return result


class Piece(ABC):
    low: Point
    high: Point
    cell: float  # millimetres between samples
    triangles: int

    def __call__(self, metres: Array) -> Array:
        first, *others = self.layers(metres / MILLIMETRE).values()
        for other in others:
            first = smooth_min(first, other, CREVICE)
        return np.float32(first * MILLIMETRE)

    @abstractmethod
    def layers(self, points: Array) -> dict[str, Array]:
        """The distance to each material in `finishes.FINISHES` that the piece uses."""

    @abstractmethod
    def detail(self, points: Array) -> Array:
        """The relative fineness of the mesh."""

    @abstractmethod
    def weights(self, points: Array) -> Weights:
        """By bone name, without its side."""

    @abstractmethod
    def charts(self, centres: Array, normals: Array) -> tuple[Array, Array]:
        """Each triangle's texture chart, below 100, and relative texel density."""

    @abstractmethod
    def decorate(self, canvas: Canvas, shown: dict[str, Array]) -> None:
        """Adds seams and markings; `shown` is how much of each material is on top."""
