"""Finds the sculpted surface under every texel, and writes colour and normal maps."""

from dataclasses import dataclass
from pathlib import Path

import bpy
import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import cKDTree

from . import blender
from .arrays import Array, length, unit
from .mesh import Mesh
from .shapes import Field
from .volume import Volume

SEARCH_STEPS = 4
LONGEST_STEP = 0.003  # metres that a texel moves toward the sculpt at a time
SLOPE_STEP = 0.0005  # metres between the samples that give a normal
TETRAHEDRON = np.float32([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
LEAST_NORMAL_Z = 0.35  # steeper normals shade black at grazing light
JPEG_QUALITY = 89
CRISP_PADDING = 6  # texels; beyond this the padding is blurred, which compresses better


@dataclass
class Texels:
    """One row for each texel that a triangle covers."""

    covered: Array  # square mask over the image, bottom row first
    points: Array  # on the sculpt
    normals: Array  # of the sculpt
    frames: Array  # the game mesh's tangent, bitangent and normal
    sizes: Array  # metres across
    openness: Array  # 0 in a pit, 1 under open sky
    convexity: Array  # curvature in 1/m beyond that of the broad form; negative in a groove


def _rasterise(uvs: Array, size: int) -> tuple[Array, Array]:
    """Images of the triangle at each texel, or -1, and of its barycentric coordinates there."""
    owners = np.full((size, size), -1)
    shares = np.zeros((size, size, 3), np.float32)
    for index, corners in enumerate(uvs * size - 0.5):
        sides = corners[1:] - corners[0]
        if abs(np.linalg.det(sides)) < 1e-6:
            continue
        low = np.maximum(np.ceil(corners.min(axis=0)).astype(int), 0)
        high = np.minimum(np.floor(corners.max(axis=0)).astype(int) + 1, size)
        cells = np.mgrid[low[0] : high[0], low[1] : high[1]].reshape(2, -1).T
        share = (cells - corners[0]) @ np.linalg.inv(sides)
        share = np.column_stack([1 - share.sum(axis=1), share])
        inside = share.min(axis=1) > -1e-5
        columns, rows = cells[inside].T
        owners[rows, columns] = index
        shares[rows, columns] = share[inside]
    return owners, shares


def _corner_frames(body: bpy.types.Object) -> Array:
    body.data.calc_tangents()
    axes = [blender.read(body.data.loops, name, 3) for name in ("tangent", "bitangent", "normal")]
    return np.float32(np.stack(axes, axis=1) @ blender.TO_BLENDER).reshape(-1, 3, 3, 3)


def _shading(volume: Volume, points: Array) -> Array:
    """Openness and convexity, measured on the dense surface and looked up at the points."""
    dense = volume.surface
    normals = dense.normals()
    bulge = ((dense.points - dense.blurred(dense.points, 1)) * normals).sum(axis=1)
    curvature = 4 * bulge[:, None] / volume.cell**2
    openness = dense.blurred(volume.openness(dense.points, normals)[:, None], 4)
    table = np.hstack([openness, dense.blurred(curvature, 5) - dense.blurred(curvature, 120)])
    away, nearest = cKDTree(dense.points).query(points, k=3)
    nearness = 1 / (away + 5e-4)
    return np.float32(np.einsum("nk,nkc->cn", nearness, table[nearest]) / nearness.sum(axis=1))


def survey(body: bpy.types.Object, mesh: Mesh, field: Field, volume: Volume, size: int) -> Texels:
    uvs = blender.read(body.data.uv_layers[0].data, "uv", 2).reshape(-1, 3, 2)
    owners, shares = _rasterise(uvs, size)
    covered = owners >= 0
    owners, shares = owners[covered], shares[covered]
    points = np.einsum("nc,nck->nk", shares, np.float32(mesh.points)[mesh.triangles[owners]])
    frames = unit(np.einsum("nc,ncak->nak", shares, _corner_frames(body)[owners]))
    for _ in range(SEARCH_STEPS):
        points -= frames[:, 2] * np.clip(field(points), -LONGEST_STEP, LONGEST_STEP)[:, None]
    normals = unit(sum(field(points + way * SLOPE_STEP)[:, None] * way for way in TETRAHEDRON))

    flat_areas = np.abs(np.linalg.det(uvs[:, 1:] - uvs[:, :1])) / 2
    sizes = np.sqrt(length(mesh.area_vectors())[owners] / flat_areas[owners]) / size

    return Texels(covered, points, normals, frames, np.float32(sizes), *_shading(volume, points))


def _padded(texels: Texels, values: Array) -> Array:
    """An image in which gaps repeat the nearest island, so that filtering shows no seams."""
    image = np.zeros(texels.covered.shape + values.shape[1:], np.float32)
    image[texels.covered] = values
    away, nearest = ndimage.distance_transform_edt(~texels.covered, return_indices=True)
    image = image[tuple(nearest)]
    far = away > CRISP_PADDING
    image[far] = ndimage.uniform_filter(image, (25, 25, 1)[: image.ndim])[far]
    return image


def save_image(image: Array, path: Path, quality: int = JPEG_QUALITY) -> None:
    pixels = np.uint8(np.clip(image[::-1], 0, 1) * 255 + 0.5)
    Image.fromarray(pixels).save(path, quality=quality, subsampling=0, optimize=True)


def save_colour(texels: Texels, colours: Array, path: Path, quality: int = JPEG_QUALITY) -> None:
    save_image(_padded(texels, colours), path, quality)


def save_normals(texels: Texels, relief: Array, path: Path, quality: int = JPEG_QUALITY) -> None:
    """Writes the sculpt's normals, with painted `relief` in metres on top; green is up."""
    normals = np.einsum("nak,nk->na", texels.frames, texels.normals)
    rise_up, rise_across = np.gradient(_padded(texels, relief))
    normals[:, 0] -= rise_across[texels.covered] / texels.sizes
    normals[:, 1] -= rise_up[texels.covered] / texels.sizes
    normals[:, 2] = np.maximum(normals[:, 2], LEAST_NORMAL_Z)
    save_image(_padded(texels, unit(normals)) / 2 + 0.5, path, quality)
