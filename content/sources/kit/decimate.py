"""Reduces a closed mesh by quadric edge collapse, keeping more where it matters.

Blender's decimator does the lossless bulk. It cannot scale its error by region, and leaves long
slivers that bend badly, so the last stretch is done here.
"""

import numpy as np

from . import blender
from .arrays import Array, length, unit
from .mesh import Mesh
from .shapes import Field

BULK_TRIANGLES = 50000
EVENNESS = 0.0004  # cost of an edge's length against shape error: keeps triangles even
ROUND_SHARE = 0.12  # of all edges, the cheapest that one round tries
LEAST_QUALITY = 0.22  # 1 is an equilateral triangle, 0 a line
LEAST_AGREEMENT = 0.35  # cosine of the most that a collapse may turn a triangle


def _quadrics(mesh: Mesh) -> Array:
    areas = mesh.area_vectors()
    normals = unit(areas)
    offsets = -(normals * mesh.points[mesh.triangles[:, 0]]).sum(axis=1)
    planes = np.column_stack([normals, offsets])
    errors = planes[:, :, None] * planes[:, None, :] * length(areas)[:, None, None]
    quadrics = np.zeros((len(mesh.points), 4, 4))
    np.add.at(quadrics, mesh.triangles, errors[:, None])
    return quadrics


def _price(mesh: Mesh, quadrics: Array, edges: Array, detail: Field) -> tuple[Array, Array]:
    """Where each edge would collapse to, and at what cost."""
    ends = mesh.points[edges]
    summed = quadrics[edges].sum(axis=1)
    pull = 0.003 * np.trace(summed[:, :3, :3], axis1=1, axis2=2)[:, None] + 1e-15
    targets = np.linalg.solve(
        summed[:, :3, :3] + pull[:, :, None] * np.eye(3),
        (pull * ends.mean(axis=1) - summed[:, :3, 3])[:, :, None],
    )[:, :, 0]
    extended = np.column_stack([targets, np.ones(len(targets))])
    error = np.einsum("ni,nij,nj->n", extended, summed, extended)
    cost = error + EVENNESS * length(ends[:, 0] - ends[:, 1]) ** 4
    return targets, cost * detail(np.float32(targets)) ** 4


def _shape_of(corners: Array) -> tuple[Array, Array]:
    """Triangles' normals and qualities."""
    sides = corners - corners[:, [1, 2, 0]]
    crossed = np.cross(sides[:, 0], sides[:, 1])
    return unit(crossed), 2 * np.sqrt(3) * length(crossed) / np.square(sides).sum(axis=(1, 2))


def _spoils(mesh: Mesh, edges: Array, targets: Array) -> Array:
    """Whether each collapse would pinch the surface, fold a triangle over or make a sliver."""
    neighbours = mesh.neighbours()
    shared = neighbours[edges[:, 0]].multiply(neighbours[edges[:, 1]]).getnnz(axis=1)
    fans = mesh.fans()
    touching = (fans[edges[:, 0]] + fans[edges[:, 1]]).tocoo()
    survives = touching.data == 1
    edge, triangles = touching.row[survives], mesh.triangles[touching.col[survives]]
    moves = (triangles == edges[edge, :1]) | (triangles == edges[edge, 1:])
    before = mesh.points[triangles]
    old_normals, old_quality = _shape_of(before)
    normals, quality = _shape_of(np.where(moves[:, :, None], targets[edge, None], before))
    bad = (normals * old_normals).sum(axis=1) < LEAST_AGREEMENT
    bad |= quality < np.minimum(LEAST_QUALITY, 0.9 * old_quality)
    return (shared != 2) | (np.bincount(edge, bad, len(edges)) > 0)


def _collapse_round(mesh: Mesh, quadrics: Array, detail: Field, most: int) -> int:
    """Collapses up to `most` cheap edges that are not next to each other; returns how many."""
    edges = mesh.half_edges()
    edges = edges[edges[:, 0] < edges[:, 1]]
    targets, costs = _price(mesh, quadrics, edges, detail)
    allowed = np.flatnonzero(~_spoils(mesh, edges, targets))
    cheapest = allowed[np.argsort(costs[allowed], kind="stable")][: int(len(edges) * ROUND_SHARE)]
    rings = mesh.neighbours().tolil().rows
    renamed = np.arange(len(mesh.points))
    locked: set[int] = set()
    count = 0
    for (kept, dropped), target in zip(edges[cheapest].tolist(), targets[cheapest]):
        if count == most or kept in locked or dropped in locked:
            continue
        locked.update(rings[kept], rings[dropped])
        mesh.points[kept] = target
        quadrics[kept] += quadrics[dropped]
        renamed[dropped] = kept
        count += 1
    triangles = renamed[mesh.triangles]
    mesh.triangles = triangles[(triangles != triangles[:, [1, 2, 0]]).all(axis=1)]
    return count


def decimate(dense: Mesh, triangle_count: int, detail: Field) -> Mesh:
    """`detail` gives the relative fineness wanted at each point: 2 halves the edge length."""
    # Even a small mesh goes through Blender, which removes the slivers of marching cubes.
    is_small = len(dense.triangles) < BULK_TRIANGLES
    mesh = blender.decimated(dense, len(dense.triangles) // 8 if is_small else BULK_TRIANGLES)
    quadrics = _quadrics(mesh)
    while (spare := (len(mesh.triangles) - triangle_count) // 2) > 0:
        if _collapse_round(mesh, quadrics, detail, spare) == 0:
            raise ValueError(f"cannot get below {len(mesh.triangles)} triangles")
    return mesh.keeping(mesh.triangles)
