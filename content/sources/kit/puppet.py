"""Turns a humanoid's controls into bone rotations.

A pose gives every control three numbers, in degrees unless said. Controls ending in `.L` have a
`.R` twin, whose numbers mean the same on the other side.

    hips                                 left, up, forward from the bind pose, in metres
    pelvis, spine, chest, neck, head     bow, turn left, tilt right
    jaw                                  open from the bind pose, swing left
    shoulder.L                           forward, shrug
    arm.L                                raise forward from hanging, spread, twist inward
    elbow.L                              bend from the bind pose, turn the palm down
    wrist.L                              flex toward the palm, lean toward the thumb
    claw.L                               curl the thumb, the index finger, the other fingers
    step.L                               the ball of the foot: out, up, forward, in metres
    foot.L                               lift the heel (or the toes, below zero), turn out, knee out
"""

import numpy as np
from mathutils import Matrix, Quaternion, Vector

from .arrays import Array
from .rig import Bone

Pose = dict[str, Array]
Rotations = dict[str, Quaternion]  # about the bind pose's world axes, relative to the parent

X, Y, Z = Vector((1, 0, 0)), Vector((0, 1, 0)), Vector((0, 0, 1))
TRUNK = ("pelvis", "spine", "chest", "neck", "head")
HEEL_BEHIND_ANKLE = 0.045  # metres
MOST_TOE_BEND = 50  # degrees
FOREARM_TWIST_SHARE = 0.5  # the wrist takes the rest, so that neither joint wrings thin


def _turn(axis: Vector, degrees: float) -> Quaternion:
    return Quaternion(axis, np.radians(degrees))


def _mirrored(rotation: Quaternion) -> Quaternion:
    return Quaternion((rotation.w, rotation.x, -rotation.y, -rotation.z))


def _orientation(along: Vector, hinge: Vector) -> Quaternion:
    along = along.normalized()
    third = along.cross(hinge).normalized()
    return Matrix((third.cross(along), along, -third)).transposed().to_quaternion()


class Puppet:
    def __init__(self, bones: list[Bone], palm_normal: Array, knuckle_share: float = 0.5):
        """`palm_normal` points out of the left palm in the bind pose.

        A finger's knuckle bends by `knuckle_share` of its curl: more for a fist than for a claw.
        """
        self.knuckle_share = knuckle_share
        self.heads = {bone.name: Vector(bone.head) for bone in bones}
        self.spans = {bone.name: Vector(bone.tail - bone.head) for bone in bones}
        self.palm = Vector(palm_normal)

    def solve(self, pose: Pose) -> Rotations:
        rotations = {"jaw": _turn(Y, pose["jaw"][1]) @ _turn(X, pose["jaw"][0])}
        for name in TRUNK:
            bow, turn, tilt = pose[name]
            rotations[name] = _turn(Y, turn) @ _turn(X, bow) @ _turn(Z, tilt)
        # The right side is solved as the left side of the mirror image.
        for side, sign, reflect in ((".L", 1, Quaternion), (".R", -1, _mirrored)):
            limb = {name[:-2]: value for name, value in pose.items() if name.endswith(side)}
            hips = Vector(pose["hips"] * (sign, 1, 1))
            solved = self._arm(limb) | self._leg(limb, hips, reflect(rotations["pelvis"]))
            rotations |= {name + side: reflect(rotation) for name, rotation in solved.items()}
        return rotations

    def shifts(self, pose: Pose) -> dict[str, Array]:
        return {"pelvis": pose["hips"]}

    def _arm(self, limb: Pose) -> Rotations:
        upper, lower = self.spans["upper_arm.L"], self.spans["forearm.L"]
        hang = _turn(Z, -np.degrees(np.arctan2(upper.x, -upper.y)))
        lift, spread, twist = limb["arm"]
        bend, roll, _ = limb["elbow"]
        flex = self.spans["hand.L"].cross(self.palm)
        rotations = {
            "shoulder": _turn(Y, -limb["shoulder"][0]) @ _turn(Z, limb["shoulder"][1]),
            "upper_arm": _turn(X, -lift) @ _turn(Z, spread) @ _turn(Y, -twist) @ hang,
            "forearm": _turn(upper.cross(Z), bend) @ _turn(lower, roll * FOREARM_TWIST_SHARE),
            "hand": _turn(lower, roll * (1 - FOREARM_TWIST_SHARE))
            @ _turn(flex, limb["wrist"][0])
            @ _turn(self.palm, -limb["wrist"][1]),
        }
        for name, curl in zip(("thumb", "index", "fingers"), limb["claw"]):
            axis = self.spans[f"{name}_1.L"].cross(self.palm - Z * (name == "thumb"))
            rotations[f"{name}_1"] = _turn(axis, curl * self.knuckle_share)
            rotations[f"{name}_2"] = _turn(axis, curl)
        return rotations

    def _ankle(self, limb: Pose) -> tuple[Vector, Quaternion]:
        """Where the ankle is, and how the foot is turned, as it rolls over its heel or ball."""
        pitch, splay, _ = limb["foot"]
        ankle, ball = self.heads["foot.L"], self.heads["toe.L"]
        pivot = ball if pitch > 0 else Vector((ankle.x, 0, ankle.z - HEEL_BEHIND_ANKLE))
        rolled = pivot + _turn(X, pitch) @ (ankle - pivot)
        place = ball + Vector(limb["step"]) + _turn(Y, splay) @ (rolled - ball)
        return place, _turn(Y, splay) @ _turn(X, pitch)

    def _leg(self, limb: Pose, hips: Vector, pelvis: Quaternion) -> Rotations:
        thigh, shin = self.spans["thigh.L"], self.spans["shin.L"]
        ankle, foot = self._ankle(limb)
        hip = self.heads["pelvis"] + hips + pelvis @ (self.heads["thigh.L"] - self.heads["pelvis"])
        reach = ankle - hip
        if reach.length > thigh.length + shin.length:
            raise ValueError(f"a foot is {reach.length:.3f} m from its hip, out of reach")
        pitch, splay, knee_out = limb["foot"]
        hinge = _turn(Y, splay * 0.6 + knee_out) @ X
        forward = reach.cross(hinge).normalized()
        along = (thigh.length_squared - shin.length_squared) / reach.length / 2 + reach.length / 2
        knee = reach.normalized() * along + forward * np.sqrt(thigh.length_squared - along**2)
        hinge = forward.cross(reach)
        upper = _orientation(knee, hinge) @ _orientation(thigh, X).inverted()
        lower = _orientation(reach - knee, hinge) @ _orientation(shin, X).inverted()
        toe_bend = np.interp(
            pitch, (0, MOST_TOE_BEND, 90, 140), (0, MOST_TOE_BEND, MOST_TOE_BEND, 0)
        )
        return {
            "thigh": pelvis.inverted() @ upper,
            "shin": upper.inverted() @ lower,
            "foot": lower.inverted() @ foot,
            "toe": _turn(X, -toe_bend),
        }
