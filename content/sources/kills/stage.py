"""Two puppets on one stage, with hands that reach for each other's bodies.

The hero starts at the origin, facing +Z. Places are in metres, and keys in seconds.
"""

from dataclasses import dataclass, field
from typing import Sequence

import numpy as np
from mathutils import Matrix, Quaternion, Vector

from kit.arrays import Array, Point
from kit.clips import Keys, eased, keyed
from kit.puppet import Pose, Puppet, Rotations
from soldier import motion, skeleton

KNUCKLE_SHARE = 0.85
PALM_FROM_WRIST = 0.075
STRAIGHTEST = 0.995  # of an arm's length
ELBOW_HANGS = (0.8, -0.7, -0.3)  # the way that the left elbow points, as the chest is bound

PUPPET = Puppet(skeleton.BONES, skeleton.HAND.axes[0], KNUCKLE_SHARE)
PARENTS = {bone.name: bone.parent for bone in skeleton.BONES}


@dataclass(frozen=True)
class Hold:
    """A hand on one of the victim's bones. Places and directions are as the victim is bound."""

    side: str
    bone: str
    palm: Point
    fingers: Point
    into: Point  # the way that the palm faces
    weight: Keys
    torn_at: float = np.inf  # from then on it leaves the body,
    carried: Keys = field(default_factory=lambda: {0: ()})  # and moves by this on the stage


@dataclass(frozen=True)
class Kill:
    name: str
    seconds: float
    hero: dict[str, Keys]
    victim: dict[str, Keys]
    victim_ahead: float
    victim_facing: float  # degrees
    holds: Sequence[Hold]
    camera: Keys
    camera_target: Keys
    markers: Sequence[tuple[float, str]]

    def victim_place(self) -> Matrix:
        turn = Matrix.Rotation(np.radians(self.victim_facing), 4, "Y")
        return Matrix.Translation((0, 0, self.victim_ahead)) @ turn

    def victim_pose(self, time: float) -> Pose:
        return keyed(motion.STANCE, self.victim, time)

    def hero_pose(self, time: float) -> Pose:
        return keyed(motion.STANCE, self.hero, time) | {"time": np.float64([time])}


def bone_motion(rotations: Rotations, hips: Array, bone: str | None) -> Matrix:
    """From the bind pose to the posed one, by forward kinematics."""
    if bone is None:
        return Matrix.Translation(hips)
    joint = Matrix.Translation(PUPPET.heads[bone])
    turn = joint @ rotations[bone].to_matrix().to_4x4() @ joint.inverted()
    return bone_motion(rotations, hips, PARENTS[bone]) @ turn


def _frame(first: Vector, second: Vector) -> Quaternion:
    first, third = first.normalized(), first.cross(second).normalized()
    return Matrix((first, third.cross(first), third)).transposed().to_quaternion()


class Hero:
    """A solver for `kit.clips.record`, whose arms go to the kill's holds by two-bone IK."""

    def __init__(self, kill: Kill):
        self.kill = kill

    def shifts(self, pose: Pose) -> dict[str, Array]:
        return PUPPET.shifts(pose)

    def solve(self, pose: Pose) -> Rotations:
        rotations, time = PUPPET.solve(pose), pose["time"][0]
        for hold in self.kill.holds:
            weight = float(eased(hold.weight, time)[0])
            if weight > 0:
                for bone, wanted in self._arm(hold, rotations, pose["hips"], time).items():
                    rotations[bone] = rotations[bone].slerp(wanted, min(weight, 1))
        return rotations

    def _held_bone(self, hold: Hold, time: float) -> Matrix:
        victim = self.kill.victim_pose(min(time, hold.torn_at))
        moved = bone_motion(PUPPET.solve(victim), victim["hips"], hold.bone)
        return Matrix.Translation(eased(hold.carried, time)) @ self.kill.victim_place() @ moved

    def _arm(self, hold: Hold, rotations: Rotations, hips: Array, time: float) -> Rotations:
        upper, lower, hand = (f"{name}.{hold.side}" for name in ("upper_arm", "forearm", "hand"))
        mirror = Vector((1 if hold.side == "L" else -1, 1, 1))
        held = self._held_bone(hold, time)
        fingers, into = (
            held.to_3x3() @ Vector(way).normalized() for way in (hold.fingers, hold.into)
        )
        collar = bone_motion(rotations, hips, PARENTS[upper])
        shoulder = collar @ PUPPET.heads[upper]
        reach = held @ Vector(hold.palm) - fingers * PALM_FROM_WRIST - shoulder

        # The law of cosines places the elbow.
        arm, forearm = PUPPET.spans[upper], PUPPET.spans[lower]
        span, way = (
            min(reach.length, (arm.length + forearm.length) * STRAIGHTEST),
            reach.normalized(),
        )
        along = (arm.length_squared - forearm.length_squared + span**2) / (2 * span)
        hang = collar.to_3x3() @ (Vector(ELBOW_HANGS) * mirror)
        elbow = way * along + (hang - hang.project(way)).normalized() * np.sqrt(
            arm.length_squared - along**2
        )
        to_wrist = way * span - elbow
        hinge, bound_hinge = elbow.cross(to_wrist), arm.cross(Vector((0, 0, 1)))
        turns = (
            _frame(elbow, hinge) @ _frame(arm, bound_hinge).inverted(),
            _frame(to_wrist, hinge) @ _frame(forearm, bound_hinge).inverted(),
            _frame(fingers, into) @ _frame(PUPPET.spans[hand], PUPPET.palm * mirror).inverted(),
        )
        above = (collar.to_quaternion(), *turns)
        return {
            bone: parent.inverted() @ turn
            for bone, parent, turn in zip((upper, lower, hand), above, turns)
        }
