"""The demon as one solid: where its triangles and texels go, and how it follows its bones."""

import numpy as np

from kit.arrays import Array, folded, ramp, spot
from kit.humanoid import body_parts, part_charts, share_fingers, soft_weights
from kit.layered import Figure, centres, facing_charts, mirrored
from kit.mesh import Mesh
from kit.rig import Weights, hand_over, make_rigid

from . import body, head
from .skeleton import DIGITS, ELBOW, GAPE, HAND, HEAD, HIP, JAW_HINGE, KNEE, MAIN_BONES, TAIL

CELL = 0.005
MOUTH_CORNER = 72  # forward in the head's frame, beyond which the jaws are apart
FACE_DENSITY, SCALP_DENSITY = 2.6, 1.4  # texels a metre, relative to the limbs

FIGURE = Figure(
    "demon",
    {
        "hide": mirrored(body.hide()),
        "spikes": mirrored(body.spikes()),
        "horns": mirrored(head.horns()),
        "teeth": mirrored(head.teeth()),
        "eyes": mirrored(head.eyes()),
    },
    (-1.24, -0.02, -1.18),
    (1.24, 2.33, 0.38),
    CELL,
)


def below_bite(local: Array) -> Array:
    """How far points in the head's frame are below the plane that halves the open mouth."""
    angle = np.radians(GAPE * 1.35)
    return (local - JAW_HINGE) @ np.float32([0, -np.cos(angle), -np.sin(angle)])


def mesh_detail(points: Array) -> Array:
    half = folded(points)
    face = spot(half, HEAD.world((15, -45, 95)), (0.1, 0.13, 0.08))
    hand = ramp(HAND.local(half)[:, 1], 0, 80) * (half[:, 0] > 0.8)
    joints = sum(spot(half, joint, 0.12) for joint in (ELBOW, HIP, KNEE))
    return 1 + 0.35 * ramp(half[:, 1], 1.85, 2) + 1.3 * face + 0.45 * hand + 0.25 * joints


def charts(mesh: Mesh, weights: Weights) -> tuple[Array, Array]:
    parts = body_parts(HAND) | {"tail": (TAIL, (1, 0, 0), 0.9)}
    part, chart, density = part_charts(mesh, weights, parts)
    places = centres(mesh)
    layer = FIGURE.outermost(places)
    on_head = part == list(parts).index("head")
    is_face = (HEAD.local(places)[:, 2] > 35) & (layer != "horns")
    is_bone = np.isin(layer, ("spikes", "horns"))
    chart = np.where(on_head, 2 + facing_charts(mesh, 8) + 6 * is_face, chart)
    chart = np.where(is_bone, 14 + facing_charts(mesh, 0) // 3, chart)
    density = np.where(on_head, np.where(is_face, FACE_DENSITY, SCALP_DENSITY), density)
    return part * 16 + chart, density


def _head(weights: Weights, mesh: Mesh, layer: Array) -> None:
    local = HEAD.local(folded(np.float32(mesh.points)))
    x, y, z = local.T
    skull = ramp(z + 0.6 * y, -62, -22) * ramp(y + 0.7 * z, -112, -88) * ramp(x, 100, 80)
    skull *= ramp(y, -150, -138)
    ear = (x > 70) & (x < 135) & (y > -40) & (z > -55) & (y + 0.5 * z > -38)
    make_rigid(weights, "head", np.maximum(skull, ear | np.isin(layer, ("horns", "teeth"))))
    jaw = ramp(below_bite(local), -14, 14) * ramp(z, -10, 30)
    # Tusks cross the bite, so the front of the mouth is told apart by what is joined to what.
    front = (z > MOUTH_CORNER) & (weights["head"] > 0.5)
    chin = np.where(front, y, 0).argmin()
    hand_over(weights, "head", "jaw", np.where(front, mesh.joined(front, chin), jaw))


def skin_weights(mesh: Mesh) -> Weights:
    weights = soft_weights(mesh, MAIN_BONES)
    points = np.float32(mesh.points)
    x, y, z = folded(points).T
    seat = ramp(y - 0.45 * x - 0.35 * np.minimum(z, 0), 0.95, 1.1)
    flank = ramp(y, 1.7, 1.55) * ramp(x, 0.41, 0.36)
    for side in "LR":
        hand_over(weights, f"thigh.{side}", "pelvis", 0.8 * seat)
        hand_over(weights, f"upper_arm.{side}", "chest", flank)
    hand_over(weights, "head", "neck", ramp(z + 0.5 * (y - 2), 0.06, -0.02))
    _head(weights, mesh, FIGURE.outermost(points))
    share_fingers(weights, points, HAND, DIGITS)
    return weights
