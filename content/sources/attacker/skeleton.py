"""Where the pieces stand on the figure, its bones, and the clips that pose its fingers."""

from dataclasses import replace

import bpy
import numpy as np
from mathutils import Matrix

from kit.arrays import Array, Frame, vector
from kit.blender import TO_BLENDER
from kit.humanoid import chain
from kit.rig import Bone, with_right_side
from kit.sculpt import MILLIMETRE

from . import arm, digits, leg, trunk

MIRROR = vector(-1, 1, 1)
MARKER_LENGTH = 30  # millimetres


def _hand_frame() -> Frame:
    turned = Frame((0, 0, 0), (0.36, -0.9, 0.26), (1, 0.4, 0), MILLIMETRE)
    turned.origin = vector(0.2, 1.46, 0) - turned.world(arm.SHOULDER)
    return turned


HAND = _hand_frame()
LEG = Frame((-0.1, 0, 0), scale=MILLIMETRE)
BODY = Frame((0, 0, 0), scale=MILLIMETRE)


def _bones(frame: Frame, side: str, rows: list[tuple[str, str, Array, Array]]) -> list[Bone]:
    return [
        Bone(name + side, parent + side if parent else "root", frame.world(head), frame.world(tail))
        for name, parent, head, tail in rows
    ]


def _arm_bones() -> list[Bone]:
    wrist, ahead = vector(0, 0, 0), vector(0, MARKER_LENGTH, 0)
    rows = [
        ("upper_arm", "", arm.SHOULDER, arm.ELBOW),
        ("forearm", "upper_arm", arm.ELBOW, wrist),
        ("hand", "forearm", wrist, vector(0, 95, 0)),
        ("palm", "hand", digits.GRIP_CENTRE, digits.GRIP_CENTRE + ahead),
        ("knuckles", "hand", digits.FIST_FRONT, digits.FIST_FRONT + ahead),
    ]
    for name in digits.DIGITS:
        names, joints = ["hand", f"{name}_1", f"{name}_2", f"{name}_3"], digits.joints(name)
        rows += zip(names[1:], names, joints, joints[1:])
    return with_right_side(_bones(HAND, ".L", rows))


def _leg_bones() -> list[Bone]:
    rows = [
        ("thigh", "", leg.HIP, leg.KNEE),
        ("shin", "thigh", leg.KNEE, leg.ANKLE),
        ("foot", "shin", leg.ANKLE, leg.TOE),
        ("sole", "foot", leg.SOLE, leg.SOLE - (0, MARKER_LENGTH, 0)),
    ]
    return _bones(LEG, ".R", rows)


BONES = [Bone("root", None, vector(0, 0, 0), vector(0, 0.2, 0)), *_arm_bones(), *_leg_bones()]


def whole_body() -> list[Bone]:
    """The same limbs, with no markers and with a left leg, on a spine."""
    spine = chain(("pelvis", "spine", "chest", "neck", "head"), None, BODY.world(trunk.SPINE))
    left = chain(("shoulder.L",), "chest", [BODY.world(trunk.BREASTBONE), HAND.world(arm.SHOULDER)])
    for bone in _arm_bones():
        if bone.name.endswith(".L") and not bone.name.startswith(("palm", "knuckles")):
            left.append(replace(bone, parent="shoulder.L") if bone.parent == "root" else bone)
    joints = LEG.world([leg.HIP, leg.KNEE, leg.ANKLE, leg.TOE]) * MIRROR
    return with_right_side(spine + left + chain(("thigh.L", "shin.L", "foot.L"), "pelvis", joints))


def pose_fingers(rig: bpy.types.Object, pose: digits.HandPose) -> list[bpy.types.PoseBone]:
    """Poses both hands, and returns the bones that it turned."""
    turned = []
    for name, frames in digits.segments(pose).items():
        parent_turn = np.eye(3)
        for index, (frame, bound) in enumerate(zip(frames, digits.BOUND[name])):
            turn = frame.axes.T @ bound.axes
            for side, flip in ((".L", 1), (".R", MIRROR)):
                bone = rig.pose.bones[f"{name}_{index + 1}{side}"]
                rest = np.array(bone.bone.matrix_local.to_3x3())
                to_bone = rest.T @ TO_BLENDER @ (HAND.axes * flip).T
                local = to_bone @ parent_turn.T @ turn @ to_bone.T
                bone.rotation_quaternion = Matrix(local.tolist()).to_quaternion()
                turned.append(bone)
            parent_turn = turn
    return turned


def record(rig: bpy.types.Object, name: str, pose: digits.HandPose) -> None:
    animation = rig.animation_data_create()
    animation.action = bpy.data.actions.new(name)
    for bone in pose_fingers(rig, pose):
        bone.keyframe_insert("rotation_quaternion", frame=0)
        bone.matrix_basis = Matrix()
    track = animation.nla_tracks.new()
    track.name = name
    track.strips.new(name, 0, animation.action)
    animation.action = None
