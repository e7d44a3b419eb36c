"""The serpent as one solid: where its triangles and texels go, and how it follows its bones."""

import numpy as np

from kit.arrays import Array, folded, length, ramp
from kit.layered import Figure, centres, facing_charts, mirrored
from kit.mesh import Mesh
from kit.rig import Weights, chain_weights, hand_over

from . import body
from .skeleton import FIN_ROOT, GAPE, HEAD, HEAD_Z, JAW_HINGE, LINK_LENGTH, SPINE

CELL = 0.005
MOUTH_CORNER = 215  # millimetres forward in the head's frame, beyond which the jaws are apart
CHART_LINKS = 4.4  # the length of a patch of the body's texture

FIGURE = Figure(
    "serpent",
    {
        name: mirrored(getattr(body, name)())
        for name in ("hide", "head_fins", "back_fins", "horns", "fangs", "eyes")
    },
    (-0.46, -0.27, -2.68),
    (0.46, 0.6, 2.64),
    CELL,
)


def link_at(points: Array) -> Array:
    return (HEAD_Z - points[:, 2]) / LINK_LENGTH


def below_bite(points: Array) -> Array:
    """Millimetres below the plane that halves the open mouth."""
    angle = np.radians(GAPE * 0.62)
    return (HEAD.local(points) - JAW_HINGE) @ np.float32([0, -np.cos(angle), -np.sin(angle)])


def mesh_detail(points: Array) -> Array:
    link = link_at(points)
    return 1 + 0.45 * ramp(link, 0.5, -0.5) + 0.35 * ramp(link, 12, 19)


def charts(mesh: Mesh) -> tuple[Array, Array]:
    places = centres(mesh)
    link, layer = link_at(places), FIGURE.outermost(places)
    on_head = (link < 0.3) | np.isin(layer, ("horns", "head_fins"))
    body_chart = 12 + 2 * (link // CHART_LINKS).astype(int) + (places[:, 0] > 0)
    head_chart = facing_charts(mesh, 2) + 6 * (layer == "horns")
    return np.where(on_head, head_chart, body_chart), np.where(on_head, 1.5, 1)


def skin_weights(mesh: Mesh) -> Weights:
    points = np.float32(mesh.points)
    layer = FIGURE.outermost(points)
    link = np.where(np.isin(layer, ("horns", "head_fins")), -1, link_at(points))
    weights = chain_weights(["head", *SPINE], link - 0.25)
    local = HEAD.local(folded(points))
    softness = 4 + 40 * ramp(local[:, 2], 230, 110)
    jaw = ramp(below_bite(points), -softness, softness) * ramp(local[:, 2], -10, 130)
    # Long fangs cross the bite, so the front of the mouth is told apart by what is joined to what.
    front = (local[:, 2] > MOUTH_CORNER) & (local[:, 1] < 0)
    chin = np.where(front, local[:, 1], 0).argmin()
    jaw = np.where(front, mesh.joined(front, chin), jaw)
    hand_over(weights, "head", "jaw", jaw * (layer != "head_fins"))
    fin = (layer == "head_fins") * ramp(length(local - FIN_ROOT), 40, 130)
    hand_over(weights, "head", "fin.L", fin * (points[:, 0] > 0))
    hand_over(weights, "head", "fin.R", fin * (points[:, 0] < 0))
    return weights
