"""Lays a mesh out in texture space, chart by chart."""

import bpy
import numpy as np
from scipy import sparse

from . import blender
from .arrays import Array, length
from .mesh import Mesh

MARGIN = 0.004  # between islands, as a share of the texture's side
SMALLEST_ISLAND = 8  # triangles; smaller ones join a neighbour


def _islands(pairs: Array, charts: Array) -> Array:
    joined = pairs[charts[pairs[:, 0]] == charts[pairs[:, 1]]]
    graph = sparse.coo_matrix((np.ones(len(joined)), joined.T), (len(charts),) * 2)
    return sparse.csgraph.connected_components(graph, directed=False)[1]


def _absorb_scraps(pairs: Array, charts: Array) -> Array:
    islands = _islands(pairs, charts)
    both_ways = np.concatenate([pairs, pairs[:, ::-1]])
    for _ in range(SMALLEST_ISLAND):
        small = np.bincount(islands)[islands] < SMALLEST_ISLAND
        border = both_ways[small[both_ways[:, 0]] & ~small[both_ways[:, 1]]]
        islands[border[:, 0]] = islands[border[:, 1]]
    return islands


def _edit_all(operator: bpy.types.Operator, **options: float | str | bool) -> None:
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.select_all(action="SELECT")
    operator(**options)
    bpy.ops.object.mode_set(mode="OBJECT")


def unwrap(body: bpy.types.Object, mesh: Mesh, charts: Array, density: Array) -> None:
    """For each triangle, `charts` numbers its patch and `density` gives relative texels a metre."""
    edge_of_corner = blender.read(body.data.loops, "edge_index", 1, int).ravel()
    pairs = np.argsort(edge_of_corner, kind="stable").reshape(-1, 2) // 3
    islands = _absorb_scraps(pairs, charts)
    seams = islands[pairs[:, 0]] != islands[pairs[:, 1]]
    body.data.edges.foreach_set("use_seam", seams.tolist())
    body.data.uv_layers.new()
    _edit_all(bpy.ops.uv.unwrap, method="ANGLE_BASED", fill_holes=False)

    uvs = blender.read(body.data.uv_layers[0].data, "uv", 2).reshape(-1, 3, 2)
    flat_areas = np.abs(np.linalg.det(uvs[:, 1:] - uvs[:, :1])) / 2
    wanted_areas = length(mesh.area_vectors()) * density**2
    scales = np.sqrt(
        np.bincount(islands, wanted_areas) / (np.bincount(islands, flat_areas) + 1e-12)
    )
    body.data.uv_layers[0].data.foreach_set("uv", (uvs * scales[islands, None, None]).ravel())
    _edit_all(bpy.ops.uv.pack_islands, margin_method="FRACTION", margin=MARGIN)
