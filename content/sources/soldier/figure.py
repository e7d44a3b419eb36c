"""The soldier as one solid: where his triangles and texels go, and how he follows his bones."""

import numpy as np
from scipy.spatial import cKDTree

from kit.arrays import Array, folded, ramp, spot
from kit.humanoid import body_parts, part_charts, share_fingers, soft_weights
from kit.layered import Figure, centres, mirrored
from kit.mesh import Mesh
from kit.rig import Weights, hand_over, make_rigid

from . import head, outfit
from .skeleton import DIGITS, ELBOW, HAND, HEAD, HIP, KNEE, MAIN_BONES, SHOULDER

CELL = 0.0035
UNDER_VEST = 0.004  # metres from it, within which cloth moves as stiffly as it does
FACE_DENSITY, SCALP_DENSITY = 3.6, 1.7  # texels a metre, relative to the limbs

FIGURE = Figure(
    "soldier",
    {
        "fatigues": outfit.fatigues,
        "skin": mirrored(head.skin()),
        "belt": mirrored(outfit.belt),
        "pouches": mirrored(outfit.pouches(outfit.BELT_POUCHES)),
        "pads": mirrored(outfit.pads()),
        "gloves": mirrored(outfit.glove()),
        "boots": mirrored(outfit.boot()),
    },
    (-0.79, -0.02, -0.24),
    (0.79, 1.85, 0.23),
    CELL,
)
VEST = Figure(
    "vest",
    {"vest": mirrored(outfit.vest), "pouches": mirrored(outfit.pouches(outfit.VEST_POUCHES))},
    (-0.22, 1.1, -0.24),
    (0.22, 1.6, 0.21),
    CELL,
    has_openings=True,
)


def mesh_detail(points: Array) -> Array:
    half = folded(points)
    face = spot(half, HEAD.world((15, -35, 88)), (0.06, 0.07, 0.045))
    hand = ramp(HAND.local(half)[:, 1], -20, 60) * (half[:, 0] > 0.4)
    joints = sum(spot(half, joint, 0.09) for joint in (SHOULDER, ELBOW, HIP, KNEE))
    return 1 + 0.7 * ramp(half[:, 1], 1.54, 1.62) + 1.7 * face + 0.5 * hand + 0.35 * joints


def charts(mesh: Mesh, weights: Weights) -> tuple[Array, Array]:
    parts = body_parts(HAND)
    part, chart, density = part_charts(mesh, weights, parts)
    x, y, z = HEAD.local(centres(mesh)).T
    on_head, is_face = part == list(parts).index("head"), z > 18 + 0.35 * np.maximum(y, 0)
    return (
        part * 4 + np.where(on_head, np.where(is_face, 2, x > 0), chart),
        np.where(on_head, np.where(is_face, FACE_DENSITY, SCALP_DENSITY), density),
    )


def skin_weights(mesh: Mesh) -> Weights:
    weights = soft_weights(mesh, MAIN_BONES)
    points = np.float32(mesh.points)
    x, y, z = folded(points).T
    worn = FIGURE.outermost(points)
    armour = np.isin(worn, ("pouches", "belt")) | (VEST(points) < UNDER_VEST)
    stiff = np.maximum(armour, mesh.blurred(np.float32(armour)[:, None], 2)[:, 0])
    seat = ramp(y - 0.45 * x - 0.35 * np.minimum(z, 0), 0.85, 0.97)
    flank = ramp(y, 1.42, 1.32) * ramp(x, 0.23, 0.2)
    for side in "LR":
        hand_over(weights, f"thigh.{side}", "pelvis", np.maximum(0.8 * seat, stiff))
        hand_over(weights, f"upper_arm.{side}", "chest", np.maximum(flank, stiff))
        hand_over(weights, f"shoulder.{side}", "chest", 0.7 * stiff)
    hand_over(weights, "head", "neck", worn != "skin")
    hand_over(weights, "neck", "chest", 0.75 * (worn != "skin"))
    _, up, forward = HEAD.local(points).T
    skull = ramp(up + 0.7 * np.minimum(forward, 60), -115, -70) * (worn == "skin")
    make_rigid(weights, "head", skull)
    hand_over(weights, "head", "jaw", ramp(up + 0.4 * forward, -20, -42) * ramp(forward, 0, 35))
    share_fingers(weights, points, HAND, DIGITS)
    return weights


def vest_weights(vest: Mesh, body: Mesh, weights: Weights) -> Weights:
    """Those of the cloth beneath it, on the trunk's bones alone."""
    _, beneath = cKDTree(body.points).query(vest.points, 4)
    copied = {bone: column[beneath].mean(axis=1) for bone, column in weights.items()}
    for bone in set(copied) - {"pelvis", "spine", "chest"}:
        copied[bone] = np.zeros(len(vest.points))
    copied["chest"] = 1 - copied["pelvis"] - copied["spine"]
    return copied
