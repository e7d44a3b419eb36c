"""Seeded solid noise."""

import numpy as np
from scipy.ndimage import map_coordinates
from scipy.spatial import cKDTree

from .arrays import Array, Point

PERIOD = 48  # lattice cells
PLATE_PERIOD = 12  # plates along the side of the block that repeats
# Turns the lattice away from the axes, along which its rows would show.
TILT = np.float32([[0.0, 0.8, 0.6], [-0.8, 0.36, -0.48], [-0.6, -0.48, 0.64]])


class Noise:
    def __init__(self, seed: int):
        lattice = np.random.default_rng(seed).uniform(-1, 1, (PERIOD,) * 3)
        self.lattice = np.pad(lattice.astype(np.float32), (0, 1), mode="wrap")

    def __call__(self, points: Array, size: Point | float, octaves: int = 1) -> Array:
        """Values within about -1 to 1, in blotches of `size`, which may differ by axis."""
        places = points / np.float32(size)
        total = np.zeros(len(points), np.float32)
        for octave in range(octaves):
            places = places @ TILT + np.float32(7.31)
            cells = np.floor(places)
            share = places - cells
            eased = cells.astype(np.int32) % PERIOD + share * share * (3 - 2 * share)
            total += 0.55**octave * map_coordinates(self.lattice, eased.T, order=1)
            places = places * 2.1
        return total

    def ridges(self, points: Array, size: Point | float, softness: float = 0.15) -> Array:
        """Winding crests of height about 1 over valleys near 0: folds and wrinkles."""
        return np.square(1 - np.minimum(np.hypot(self(points, size), softness), 1))

    def cracks(self, points: Array, size: Point | float) -> Array:
        """How far each point is from the cracks between plates of `size`, as a share of it."""
        corners = np.indices((PLATE_PERIOD,) * 3).reshape(3, -1).T
        jitter = self.lattice.ravel()[: corners.size].reshape(-1, 3)
        tree = cKDTree(corners + 0.5 + 0.45 * jitter, boxsize=PLATE_PERIOD)
        nearest, second = tree.query(points / np.float32(size) @ TILT, k=2)[0].T
        return np.float32(second - nearest) / 2
