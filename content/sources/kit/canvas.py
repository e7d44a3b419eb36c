"""Paint and relief for a set of surface points."""

from typing import Callable

import numpy as np

from .arrays import Array


def colour(code: str) -> Array:
    """sRGB from six hexadecimal digits."""
    return np.float32(list(bytes.fromhex(code))) / 255


class Canvas:
    def __init__(self, points: Array, openness: Array):
        self.points, self.openness = points, openness
        self.colours = np.zeros((len(points), 3), np.float32)
        self.relief = np.zeros(len(points), np.float32)  # metres
        self.glow = np.zeros(len(points), np.float32)  # at 1, no shade is painted over a point

    def coat(self, code: str, opacity: Array | float = 1) -> None:
        self.colours += (colour(code) - self.colours) * np.clip(opacity, 0, 1)[..., None]

    def stain(self, code: str, opacity: Array | float = 1) -> None:
        """Darkens like a dye, so that what is beneath shows through."""
        self.colours *= 1 + (colour(code) - 1) * np.clip(opacity, 0, 1)[..., None]

    def brighten(self, change: Array) -> None:
        self.colours *= 1 + change[:, None]

    def paint(self, painter: Callable[["Canvas"], None], opacity: Array) -> None:
        """Lets the painter work on only the points where it has any opacity."""
        chosen = np.flatnonzero(opacity)
        part = Canvas(self.points[chosen], self.openness[chosen])
        part.colours, part.relief = self.colours[chosen], self.relief[chosen]
        painter(part)
        self.glow[chosen] += (part.glow - self.glow[chosen]) * opacity[chosen]
        self.colours[chosen] += (part.colours - self.colours[chosen]) * opacity[chosen, None]
        self.relief[chosen] += (part.relief - self.relief[chosen]) * opacity[chosen]
