"""Ways to move a puppet's controls over time, and to record the result as an action."""

from dataclasses import dataclass
from typing import Callable, Protocol, Sequence

import bpy
import numpy as np
from mathutils import Matrix, Quaternion, Vector
from scipy.interpolate import CubicHermiteSpline, PchipInterpolator

from . import blender
from .arrays import Array
from .puppet import Pose, Rotations

FRAMES_PER_SECOND = 30

Keys = dict[float, Sequence[float]]  # a control's values by time; numbers left off are zero
Shifts = dict[str, Array]  # metres along the bind pose's world axes, relative to the parent


@dataclass(frozen=True)
class Clip:
    name: str
    seconds: float
    pose_at: Callable[[float], Pose]


def triple(values: Sequence[float]) -> Array:
    return np.pad(np.float64(values), (0, 3 - len(values)))


def pose(controls: dict[str, Sequence[float]]) -> Pose:
    return {name: triple(values) for name, values in controls.items()}


def added(base: Pose, offsets: Pose) -> Pose:
    return base | {name: base[name] + offset for name, offset in offsets.items()}


def wave(phase: float, size: float, peak_at: float = 0, cycles: int = 1) -> float:
    """A swing that repeats as the phase runs from 0 to 1. A later peak trails what drives it."""
    return size * np.cos(2 * np.pi * cycles * (phase - peak_at))


def eased(keys: Keys, time: float) -> Array:
    """A curve through the keys that never overshoots them, at rest before and after."""
    times = sorted(keys)
    values = [triple(keys[key]) for key in times]
    curve = PchipInterpolator(
        [times[0] - 1, *times, times[-1] + 1], [values[0], *values, values[-1]]
    )
    return curve(np.clip(time, times[0], times[-1]))


def looped(keys: Keys, phase: float) -> Array:
    """As `eased`, for keys at phases from 0 up to 1 that repeat."""
    repeated = {key + lap: values for lap in (-1, 0, 1) for key, values in keys.items()}
    return eased(repeated, phase % 1)


def keyed(start: Pose, tracks: dict[str, Keys], time: float, back_at: float | None = None) -> Pose:
    """Follows the tracks from `start`, and returns to it at the time `back_at`, if given."""
    result = dict(start)
    for name, keys in tracks.items():
        ending = {} if back_at is None else {back_at: start[name]}
        result[name] = eased({0: start[name]} | keys | ending, time)
    return result


def stride(phase: float, length: float, planted: float) -> float:
    """How far forward a foot is. It lands at phase 0 and moves with the ground until `planted`."""
    phase %= 1
    half = length * planted / 2
    if phase <= planted:
        return half - length * phase
    return float(CubicHermiteSpline((planted, 1), (-half, half), (-length, -length))(phase))


def both_sides(controls: dict[str, Sequence[float]]) -> dict[str, Sequence[float]]:
    """Gives each control's values to its `.L` and its `.R` twin."""
    return {f"{name}.{side}": values for name, values in controls.items() for side in "LR"}


def alternating(limbs: Callable[[float], dict[str, Sequence[float]]], phase: float) -> Pose:
    """The left limbs at the phase, and the right ones half a cycle later."""
    sides = (("L", limbs(phase)), ("R", limbs(phase + 0.5)))
    return pose({f"{name}.{side}": value for side, limb in sides for name, value in limb.items()})


def flinch(start: Pose, offsets: dict[str, Keys], seconds: float, time: float) -> Pose:
    """Leaves `start` by the offsets, and is back after `seconds`."""
    ends = {0: (), seconds: ()}
    return added(start, {name: eased(ends | keys, time) for name, keys in offsets.items()})


class Solver(Protocol):
    """Turns controls into the motion of bones."""

    def solve(self, pose: Pose) -> Rotations:
        ...

    def shifts(self, pose: Pose) -> Shifts:
        ...


def record(rig: bpy.types.Object, puppet: Solver, clip: Clip) -> None:
    bpy.context.scene.render.fps = FRAMES_PER_SECOND
    animation = rig.animation_data_create()
    animation.action = bpy.data.actions.new(clip.name)
    to_bone = {
        bone.name: bone.matrix_local.to_3x3().transposed() @ Matrix(blender.TO_BLENDER)
        for bone in rig.data.bones
    }
    previous: dict[str, Quaternion] = {}
    for frame in range(round(clip.seconds * FRAMES_PER_SECOND) + 1):
        controls = clip.pose_at(frame / FRAMES_PER_SECOND)
        for name, rotation in puppet.solve(controls).items():
            local = Quaternion((rotation.w, *(to_bone[name] @ Vector(rotation[1:]))))
            if local.dot(previous.get(name, Quaternion())) < 0:
                local.negate()
            rig.pose.bones[name].rotation_quaternion = previous[name] = local
            rig.pose.bones[name].keyframe_insert("rotation_quaternion", frame=frame)
        for name, shift in puppet.shifts(controls).items():
            rig.pose.bones[name].location = to_bone[name] @ Vector(shift)
            rig.pose.bones[name].keyframe_insert("location", frame=frame)
    for curve in animation.action.fcurves:
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"
    animation.nla_tracks.new().strips.new(clip.name, 0, animation.action).name = clip.name
    animation.nla_tracks[-1].name = clip.name
    animation.action = None
    for bone in rig.pose.bones:
        bone.matrix_basis = Matrix()
