"""Skin weights: automatic for the main bones, then shared out to the jaw and fingers."""

import numpy as np

from kit.arrays import Array, folded, ramp, unit
from kit.humanoid import share_fingers, soft_weights
from kit.mesh import Mesh
from kit.rig import Weights, hand_over

from .skeleton import DIGITS, HAND, HEAD, JAW_HINGE, MAIN_BONES, MOUTH

NECK_SMOOTHING_ROUNDS = 5


def _trunk(weights: Weights, points: Array) -> None:
    """Takes back what heat leaks to the limbs, so that a raised limb leaves the trunk its shape."""
    x, y, z = folded(points).T
    seat = ramp(y - 0.45 * x - 0.35 * np.minimum(z, 0), 0.84, 0.95)
    flank = ramp(y, 1.4, 1.3) * ramp(x, 0.2, 0.17)
    for side in "LR":
        hand_over(weights, f"thigh.{side}", "pelvis", 0.8 * seat)
        hand_over(weights, f"upper_arm.{side}", "chest", flank)
    collar = ramp(np.hypot(x, z + 0.014), 0.052, 0.07) * ramp(y, 1.575, 1.555) * ramp(z, 0.05, 0.03)
    hand_over(weights, "head", "neck", collar)
    hand_over(weights, "neck", "chest", 0.7 * collar)


def _head(weights: Weights, mesh: Mesh) -> None:
    local = HEAD.local(mesh.points)
    x, y, z = local.T
    # Everything above the line from the nape to under the chin is rigid.
    skull = ramp(y + 0.9 * np.minimum(z, 60), -112, -72) * ramp(y, -172, -152)
    for name in [name for name in weights if name != "head"]:
        hand_over(weights, name, "head", skull)
    # The neck eases into the rigid skull, or it would crease there when the head turns.
    table = np.column_stack(list(weights.values()))
    throat = ramp(y, -215, -170) * ramp(np.abs(x), 90, 60) * ramp(skull, 1, 0.9)
    for _ in range(NECK_SMOOTHING_ROUNDS):
        table += (mesh.blurred(table, 1) - table) * throat[:, None]
    weights.update(zip(weights, table.T))
    bite = unit(MOUTH - JAW_HINGE)
    below_bite = (local - JAW_HINGE) @ np.float32([0, -bite[2], bite[1]])
    # The gap between the teeth takes the whole change; the cheeks stretch.
    softness = 7 + 14 * ramp(np.abs(x), 24, 42)
    behind = 0.35 * np.maximum(75 - z, 0) * ramp(np.abs(x), 40, 25)
    jaw = ramp(below_bite - behind, -softness, softness) * ramp(z, -14, 24)
    hand_over(weights, "head", "jaw", jaw)


def skin_weights(mesh: Mesh) -> Weights:
    weights = soft_weights(mesh, MAIN_BONES)
    points = np.float32(mesh.points)
    _trunk(weights, points)
    _head(weights, mesh)
    share_fingers(weights, points, HAND, DIGITS)
    return weights
