"""What humanoids share: their bones, the weights of their fingers and their texture charts."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array, Frame, Point, folded, line_distance, ramp, unit
from .mesh import Mesh
from .rig import Bone, Weights, heat_weights, with_right_side

# By digit, knots from knuckle to tip: x (toward the palm), y, z (toward the thumb), radius.
Digits = dict[str, list[tuple[float, float, float, float]]]
# By name: bones, the direction across which the part is halved, and relative texels a metre.
Parts = dict[str, tuple[tuple[str, ...], Point, float]]

KNUCKLES = (0, 95, 0)  # in a hand's frame


@dataclass(frozen=True)
class Joints:
    """The left side in the bind pose."""

    trunk: list[Point]  # pelvis, waist, ribs, collar, skull, crown
    arm: list[Point]  # breastbone, shoulder, elbow, wrist
    leg: list[Point]  # hip, knee, ankle, ball, toe tip
    hand: Frame


def chain(names: tuple[str, ...], parent: str | None, joints: list[Point]) -> list[Bone]:
    places = np.float32(joints)
    return [Bone(*row) for row in zip(names, (parent, *names), places, places[1:])]


def main_bones(joints: Joints) -> list[Bone]:
    arm = [*joints.arm, joints.hand.world(KNUCKLES)]
    return with_right_side(
        chain(("pelvis", "spine", "chest", "neck", "head"), None, joints.trunk)
        + chain(("shoulder.L", "upper_arm.L", "forearm.L", "hand.L"), "chest", arm)
        + chain(("thigh.L", "shin.L", "foot.L", "toe.L"), "pelvis", joints.leg)
    )


def finger_bones(hand: Frame, digits: Digits) -> list[Bone]:
    """Two each for the thumb, the index finger, and the others together."""
    bones = []
    for name, digit in (("thumb", "thumb"), ("index", "index"), ("fingers", "ring")):
        knuckle, middle, _, tip = (hand.world(knot[:3]) for knot in digits[digit])
        bones += chain((f"{name}_1.L", f"{name}_2.L"), "hand.L", [knuckle, middle, tip])
    return with_right_side(bones)


def soft_weights(mesh: Mesh, bones: list[Bone]) -> Weights:
    weights = heat_weights(mesh, bones)
    return dict(zip(weights, mesh.blurred(np.column_stack(list(weights.values())), 1).T))


def share_fingers(weights: Weights, points: Array, hand: Frame, digits: Digits) -> None:
    """Shares each hand's weight out to its finger bones."""
    local = hand.local(folded(points))
    lines = {name: np.float32(knots)[:, :3] for name, knots in digits.items()}
    distances = np.array([line_distance(local, line) for line in lines.values()])
    nearness = np.exp((distances.min(axis=0) - distances) / 2.5)
    for side in "LR":
        for (name, line), share in zip(lines.items(), nearness / nearness.sum(axis=0)):
            bone = name if name in ("thumb", "index") else "fingers"
            past_knuckle = (local - line[0]) @ unit(line[1] - line[0])
            past_middle = (local - line[1]) @ unit(line[2] - line[0])
            start, full = (0, 40) if name == "thumb" else (-12, 12)
            whole = weights[f"hand.{side}"] + sum(
                weights.get(f"{other}_{joint}.{side}", 0)
                for other in ("thumb", "index", "fingers")
                for joint in (1, 2)
            )
            taken = whole * share * ramp(past_knuckle, start, full)
            outer = ramp(past_middle, -9, 9)
            weights[f"hand.{side}"] = weights[f"hand.{side}"] - taken
            for joint, amount in ((1, taken * (1 - outer)), (2, taken * outer)):
                key = f"{bone}_{joint}.{side}"
                weights[key] = weights.get(key, 0) + amount


def body_parts(hand: Frame) -> Parts:
    parts = {
        "trunk": (("pelvis", "spine", "chest", "neck", "shoulder.L", "shoulder.R"), (0, 0, 1), 1.2),
        "head": (("head", "jaw"), (0, 0, 1), 1),
    }
    for side, sign in (("L", 1), ("R", -1)):
        digits = [f"{name}_{joint}" for name in ("thumb", "index", "fingers") for joint in (1, 2)]
        for names, across, density in (
            (("upper_arm", "forearm"), (0, 0, 1), 1.1),
            (("hand", *digits), hand.axes[0] * (sign, 1, 1), 1.5),
            (("thigh", "shin"), (0, 0, 1), 0.9),
            (("foot", "toe"), (0, 1, 0.3), 1.0),
        ):
            parts[names[0] + side] = (tuple(f"{name}.{side}" for name in names), across, density)
    return parts


def part_charts(mesh: Mesh, weights: Weights, parts: Parts) -> tuple[Array, Array, Array]:
    """For each triangle: the number of its part, which half of that it is on, and its density."""
    bones, acrosses, densities = zip(*parts.values())
    pull = np.column_stack([sum(weights[name] for name in names) for names in bones])
    part = pull[mesh.triangles].sum(axis=1).argmax(axis=1)
    normals = mesh.blurred(mesh.normals(), 5)[mesh.triangles].sum(axis=1)
    half = (normals * np.float32(acrosses)[part]).sum(axis=1) > 0
    return part, half, np.float32(densities)[part]
