"""A triangle mesh as arrays, and the checks that it is a solid."""

from dataclasses import dataclass

import numpy as np
from mathutils.bvhtree import BVHTree
from scipy import sparse

from .arrays import Array, unit

UNTANGLE_ROUNDS = 40


@dataclass
class Mesh:
    points: Array
    triangles: Array

    def half_edges(self) -> Array:
        return self.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)

    def neighbours(self) -> sparse.csr_matrix:
        starts, ends = self.half_edges().T
        return sparse.csr_matrix((np.ones(len(starts)), (starts, ends)), (len(self.points),) * 2)

    def fans(self) -> sparse.csr_matrix:
        """A row for each vertex, marking the triangles around it."""
        corners = self.triangles.ravel()
        entries = (np.ones(len(corners)), (corners, np.arange(len(corners)) // 3))
        return sparse.csr_matrix(entries, (len(self.points), len(self.triangles)))

    def area_vectors(self) -> Array:
        first, second, third = self.points[self.triangles].transpose(1, 0, 2)
        return np.cross(second - first, third - first) / 2

    def normals(self) -> Array:
        total = np.zeros_like(self.points)
        np.add.at(total, self.triangles, self.area_vectors()[:, None])
        return unit(total)

    def volume(self) -> float:
        return float((self.points[self.triangles[:, 0]] * self.area_vectors()).sum() / 3)

    def blurred(self, values: Array, rounds: int) -> Array:
        """Rows of per-vertex values, averaged with their neighbours'."""
        neighbours = self.neighbours()
        counts = np.asarray(neighbours.sum(axis=1))
        for _ in range(rounds):
            values = (values + neighbours @ values / counts) / 2
        return values

    def keeping(self, triangles: Array) -> "Mesh":
        used, renumbered = np.unique(triangles, return_inverse=True)
        return Mesh(self.points[used], renumbered.reshape(-1, 3))

    def largest_shell(self) -> "Mesh":
        _, shells = sparse.csgraph.connected_components(self.neighbours())
        largest = np.bincount(shells).argmax()
        return self.keeping(self.triangles[shells[self.triangles[:, 0]] == largest])

    def joined(self, allowed: Array, start: int) -> Array:
        """Marks the vertices that can be reached from `start` through allowed ones alone."""
        gate = sparse.diags(allowed.astype(float))
        _, patches = sparse.csgraph.connected_components(gate @ self.neighbours() @ gate > 0)
        return patches == patches[start]

    def handles(self) -> int:
        return (2 - len(self.points) + len(self.triangles) // 2) // 2

    def crossing_triangles(self) -> Array:
        tree = BVHTree.FromPolygons(self.points.tolist(), self.triangles.tolist())
        return np.unique(np.array(tree.overlap(tree), int))


def untangle(mesh: Mesh) -> None:
    """Relaxes the corners of triangles that pass through each other until none do."""
    for _ in range(UNTANGLE_ROUNDS):
        corners = np.unique(mesh.triangles[mesh.crossing_triangles()])
        if len(corners) == 0:
            return
        mesh.points[corners] += 0.2 * (mesh.blurred(mesh.points, 1) - mesh.points)[corners]


def require_solid(mesh: Mesh, has_openings: bool = False) -> None:
    """Raises unless the mesh can be cut and capped along any plane."""
    neighbours = mesh.neighbours()
    faults = {
        "is open or not manifold": neighbours.max() > 1 or (neighbours != neighbours.T).nnz > 0,
        "has several shells": sparse.csgraph.connected_components(neighbours)[0] > 1,
        "has parts fused into a loop": mesh.handles() != 0 and not has_openings,
        "is inside out": mesh.volume() <= 0,
        "passes through itself": len(mesh.crossing_triangles()) > 0,
    }
    found = [fault for fault, present in faults.items() if present]
    if found:
        raise ValueError("the mesh " + " and ".join(found))
