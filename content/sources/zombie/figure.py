"""The whole zombie as one solid, and where its triangles and texels go."""

import numpy as np

from kit.arrays import Array, folded, ramp, smooth_max, smooth_min, spot
from kit.humanoid import body_parts, part_charts
from kit.mesh import Mesh
from kit.rig import Weights

from . import body, head
from .clothes import Outfit
from .skeleton import ELBOW, HAND, HEAD, HIP, KNEE, MOUTH, SHOULDER

LOW, HIGH = (-0.78, -0.02, -0.17), (0.78, 1.83, 0.22)
CREVICE = 0.002  # metres: gaps between layers narrower than this are filled


class Figure:
    def __init__(self) -> None:
        self.flesh, self.torn_cheek, self.outfit = body.flesh(), head.torn_cheek(), Outfit()
        self.eyeball, self.gums, self.teeth = head.eyeball(), head.gums(), head.teeth(seed=3)

    def layers(self, points: Array) -> dict[str, Array]:
        """The distance to each thing that is painted differently."""
        half = folded(points)
        skin = smooth_max(self.flesh(half), -self.torn_cheek(points), 0.003)
        return {
            "skin": skin,
            "eyes": self.eyeball(half),
            "gums": self.gums(half),
            "teeth": self.teeth(points),
            **self.outfit.layers(points, skin),
        }

    def __call__(self, points: Array) -> Array:
        first, *others = self.layers(points).values()
        for other in others:
            first = smooth_min(first, other, CREVICE)
        return first


def mesh_detail(points: Array) -> Array:
    half = folded(points)
    face = spot(half, HEAD.world((15, -35, 85)), (0.06, 0.08, 0.05))
    hand = ramp(HAND.local(half)[:, 1], -20, 60) * (half[:, 0] > 0.4)
    joints = sum(spot(half, joint, 0.08) for joint in (SHOULDER, ELBOW, HIP, KNEE))
    height = half[:, 1]
    upper_body = 0.12 * ramp(height, 0.9, 1.1) + 0.75 * ramp(height, 1.48, 1.56)
    return 1 + upper_body + 1.5 * face + 0.55 * hand + 0.45 * joints


def _head_charts(centres: Array) -> tuple[Array, Array]:
    local = HEAD.local(centres)
    x, y, z = (local - MOUTH).T
    in_mouth = (np.hypot(x / 29, (y + 0.15 * z) / 27) < 1) & (z > -75)
    is_face = local[:, 2] > 18 + 0.35 * np.maximum(local[:, 1], 0)
    charts = np.select([in_mouth, is_face], [4 + (y + 0.6 * z > 0), 2], x > 0)
    return charts, np.where(is_face, 3.0, 1.7)


def charts(mesh: Mesh, weights: Weights) -> tuple[Array, Array]:
    """Each triangle's texture chart and texel density: body parts, halved so that they lie flat."""
    parts = body_parts(HAND)
    part, chart, density = part_charts(mesh, weights, parts)
    head_chart, head_density = _head_charts(mesh.points[mesh.triangles].mean(axis=1))
    on_head = part == list(parts).index("head")
    return (
        part * 8 + np.where(on_head, head_chart, chart),
        np.where(on_head, head_density, density),
    )
