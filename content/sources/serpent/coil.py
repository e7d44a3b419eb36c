"""The tendril: a thin, finned tube swept along the helix, with a texture that runs its length."""

from pathlib import Path

import bpy
import numpy as np

from kit import bake, blender
from kit.arrays import Array, bell, ramp, unit
from kit.canvas import Canvas
from kit.mesh import Mesh, require_solid
from kit.rig import Weights, chain_weights

from .skeleton import COIL, LINKS, coil_outward, on_coil

RINGS_PER_LINK = 4
RING_LINKS = np.arange(0.75, LINKS + 0.6, 1 / RINGS_PER_LINK)
TIP_LINKS = (0.45, LINKS + 1)
# Around the tube, in radii: outward, and sideways. The first corner is the fin's edge.
SECTION = np.float32([(1, 0), (0.6, 0.75), (-0.45, 0.85), (-1, 0), (-0.45, -0.85), (0.6, -0.75)])
FIN_HEIGHTS = (0.3, 1.1, 2.1, 3.4)  # radii, for each ring of a link: a saw tooth, swept back
TEXTURE_SIZE = (64, 1024)
ROUGHNESS = 0.35


def _ring(index: int, link: float) -> Array:
    radius = np.interp(link, (0.5, 1.5, 4, 15, 21), (0.012, 0.036, 0.03, 0.026, 0.008))
    outward, along = coil_outward(link), unit(on_coil(link + 0.01) - on_coil(link))
    ring = on_coil(link) + radius * SECTION @ np.stack([outward, np.cross(along, outward)])
    ring[0] += radius * FIN_HEIGHTS[index % RINGS_PER_LINK] * (outward + 0.4 * along)
    return ring


def _mesh() -> Mesh:
    sides, rings = len(SECTION), len(RING_LINKS)
    points = [_ring(index, link) for index, link in enumerate(RING_LINKS)]
    here = np.arange(rings * sides).reshape(rings, sides)
    beside = np.roll(here, -1, axis=1)
    first_tip, last_tip = (np.full(sides, here.size + end) for end in (0, 1))
    strips = [
        (here[:-1], beside[:-1], beside[1:]),
        (here[:-1], beside[1:], here[1:]),
        (first_tip, beside[0], here[0]),
        (last_tip, here[-1], beside[-1]),
    ]
    triangles = np.concatenate([np.stack(strip, axis=-1).reshape(-1, 3) for strip in strips])
    return Mesh(np.vstack([*points, *map(on_coil, TIP_LINKS)]).astype(float), triangles)


def _paint(colour: Path, normal: Path) -> None:
    """Across the image runs from the fin's edge to the tube's inner side."""
    width, height = TEXTURE_SIZE
    down, across = (axis.ravel() for axis in np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j])
    link = down * TIP_LINKS[1]
    canvas = Canvas(np.column_stack([across, link, link]), np.ones(len(link)))
    canvas.coat("35d8f0")
    canvas.coat("1470c8", ramp(across, 0.36, 0.26) * (0.65 + 0.3 * np.sin(link * 16 * np.pi)))
    canvas.coat("c8fff6", ramp(across, 0.08, 0.02))
    canvas.coat("f2fffc", bell(across - 0.62, 0.2) * (0.7 + 0.3 * np.sin(link * 4 * np.pi)))
    bake.save_image(canvas.colours.reshape(height, width, 3), colour)
    bake.save_image(np.full((4, 4, 3), (0.5, 0.5, 1)), normal)


def build(scratch: Path) -> tuple[bpy.types.Object, Weights]:
    mesh = _mesh()
    require_solid(mesh)
    links = np.append(RING_LINKS.repeat(len(SECTION)), TIP_LINKS)
    across = np.append(np.tile((0, 1, 2, 3, 2, 1), len(RING_LINKS)) / 3, (0.5, 0.5))
    uvs = np.column_stack([0.02 + 0.96 * across, links / TIP_LINKS[1]])
    tendril = blender.mesh_object("coil", mesh)
    tendril.data.uv_layers.new().data.foreach_set("uv", uvs[mesh.triangles].ravel())
    colour, normal = scratch / "coil_colour.jpg", scratch / "coil_normal.jpg"
    _paint(colour, normal)
    blender.set_material(tendril, colour, normal, ROUGHNESS)
    blender.set_glow(tendril, colour)
    print(f"coil: {len(mesh.triangles)} triangles")
    return tendril, chain_weights(COIL, links - 1)
