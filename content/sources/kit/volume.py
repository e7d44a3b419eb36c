"""Samples a field on a grid, for its dense surface and for ambient occlusion."""

from functools import cached_property

import numpy as np
from scipy import ndimage
from skimage.measure import marching_cubes

from .arrays import Array, Point, unit
from .mesh import Mesh
from .shapes import Field

BLOCK = 4  # cells along the side of a block; blocks far from the surface are sampled once
SOFTENING = 0.8  # cells of blur, which closes pinholes between shapes
OCCLUSION_RAYS = 64
OCCLUSION_STEPS = (0.006, 0.01, 0.016, 0.025, 0.04, 0.06, 0.09)  # metres along a ray


class Volume:
    def __init__(self, field: Field, low: Point, high: Point, cell: float):
        self.low, self.cell = np.float32(low), cell
        counts = np.ceil((np.float32(high) - self.low) / (cell * BLOCK)).astype(int)
        centres = np.indices(counts).reshape(3, -1).T * BLOCK + (BLOCK - 1) / 2
        self.values = field(self._place(centres)).reshape(counts)
        for axis in range(3):
            self.values = self.values.repeat(BLOCK, axis)
        near = np.abs(self.values) < 1.3 * cell * BLOCK
        self.values[near] = field(self._place(np.argwhere(near)))

    def _place(self, cells: Array) -> Array:
        return np.float32(self.low + cells * self.cell)

    @cached_property
    def surface(self) -> Mesh:
        solid = self.values < 0
        bounds = ndimage.find_objects(solid.view(np.uint8))[0]
        if any(run.start == 0 or run.stop == size for run, size in zip(bounds, solid.shape)):
            raise ValueError("the sculpt reaches outside its bounds")
        softened = ndimage.gaussian_filter(
            self.values.clip(-2 * self.cell, 2 * self.cell), SOFTENING
        )
        # A sample of exactly zero would put several vertices in one place.
        softened[np.abs(softened) < 2e-5] = 2e-5
        cells, triangles, _, _ = marching_cubes(softened, 0)
        return Mesh(self._place(cells), triangles).largest_shell()

    def openness(self, points: Array, normals: Array) -> Array:
        """The share of the sky that each point sees."""
        turns = np.arange(OCCLUSION_RAYS) * np.pi * (3 - np.sqrt(5))
        heights = np.linspace(-0.98, 0.98, OCCLUSION_RAYS)
        rays = np.stack([np.cos(turns), heights / np.sqrt(1 - heights**2), np.sin(turns)], axis=1)
        starts = np.float32((points + normals * self.cell * 0.7 - self.low) / self.cell + 0.5)
        seen, total = np.zeros((2, len(points)))
        for ray in np.float32(unit(rays)):
            facing = normals @ ray
            lit = np.flatnonzero(facing > 0.1)
            total[lit] += facing[lit]
            for step in OCCLUSION_STEPS:
                cells = (starts[lit] + ray * (step / self.cell)).astype(int).T
                flat = np.ravel_multi_index(cells, self.values.shape, mode="clip")
                lit = lit[self.values.ravel()[flat] > 0]
            seen[lit] += facing[lit]
        return seen / total
