"""Builds content/models/kills.glb. Run it in Blender, as content/README.md shows.

The scene is laid out as an animator's would be: two armatures and a camera, each with an NLA track
named after the kill, and the markers on the victim's action.
"""

import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from kills import knee_breaker, wishbone
from kills.stage import PUPPET, Hero, Kill
from kit import blender, clips, rig
from kit.clips import FRAMES_PER_SECOND, Clip
from soldier import skeleton

FIELD_OF_VIEW = np.radians(44)
TO_BLENDER = Matrix(blender.TO_BLENDER).to_4x4()


def key_place(item: bpy.types.Object, place: Matrix, frame: int) -> None:
    item.rotation_mode = "QUATERNION"
    turn = place.to_quaternion()
    item.location = place.translation
    item.rotation_quaternion = turn if turn.dot(item.rotation_quaternion) >= 0 else -turn
    for channel in ("location", "rotation_quaternion"):
        item.keyframe_insert(channel, frame=frame)


def make_linear(action: bpy.types.Action) -> None:
    """Unless it samples them, Blender 3.4 exports an object's Bezier keys with wrong tangents."""
    for curve in action.fcurves:
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"


def record_victim(victim: bpy.types.Object, kill: Kill) -> None:
    clips.record(victim, PUPPET, Clip(kill.name, kill.seconds, kill.victim_pose))
    action = victim.animation_data.nla_tracks[-1].strips[0].action
    victim.animation_data.action = action
    for frame in (0, round(kill.seconds * FRAMES_PER_SECOND)):
        key_place(victim, TO_BLENDER @ kill.victim_place() @ TO_BLENDER.inverted(), frame)
    make_linear(action)
    victim.animation_data.action = None
    for time, name in kill.markers:
        action.pose_markers.new(name).frame = round(time * FRAMES_PER_SECOND)


def record_camera(camera: bpy.types.Object, kill: Kill) -> None:
    animation = camera.animation_data_create()
    animation.action = bpy.data.actions.new(kill.name)
    for frame in range(round(kill.seconds * FRAMES_PER_SECOND) + 1):
        eye, target = (
            TO_BLENDER @ Vector(clips.eased(keys, frame / FRAMES_PER_SECOND))
            for keys in (kill.camera, kill.camera_target)
        )
        turn = (target - eye).to_track_quat("-Z", "Y")
        key_place(camera, Matrix.LocRotScale(eye, turn, None), frame)
    make_linear(animation.action)
    track = animation.nla_tracks.new()
    track.name = kill.name
    track.strips.new(kill.name, 0, animation.action)
    animation.action = None


def copy_markers() -> None:
    """The exporter writes an action's custom properties, but not its markers."""
    fps = bpy.context.scene.render.fps
    for action in bpy.data.actions:
        if markers := [{"name": m.name, "time": m.frame / fps} for m in action.pose_markers]:
            action["markers"] = markers


def build(output: Path) -> None:
    blender.clear()
    hero, victim = (rig.armature(name, skeleton.BONES) for name in ("hero", "victim"))
    camera = blender.new_object("camera", bpy.data.cameras.new("camera"))
    camera.data.sensor_fit, camera.data.angle_y = "VERTICAL", FIELD_OF_VIEW
    for kill in (knee_breaker.KILL, wishbone.KILL):
        clips.record(hero, Hero(kill), Clip(kill.name, kill.seconds, kill.hero_pose))
        record_victim(victim, kill)
        record_camera(camera, kill)
    copy_markers()
    bpy.ops.export_scene.gltf(
        filepath=str(output), export_cameras=True, export_extras=True, export_force_sampling=False
    )


if __name__ == "__main__":
    build(SOURCES.parent / "models" / "kills.glb")
