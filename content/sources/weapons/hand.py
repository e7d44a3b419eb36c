"""Freezes the attacker's own hand and forearm around a weapon's grip."""

from dataclasses import dataclass
from pathlib import Path

import bmesh
import bpy
import numpy as np
from mathutils import Matrix, Vector
from PIL import Image, ImageDraw, ImageFilter

from attacker import arm, skeleton
from attacker.digits import GRIP_CENTRE, POSES, HandPose
from kit import blender
from kit.arrays import Array, Frame, Point
from kit.blender import TO_BLENDER
from kit.sculpt import MILLIMETRE

SLEEVE_KEPT = 75  # millimetres above the elbow
TEXTURE_SIZES = {"colour": 640, "normal": 384}
JPEG_QUALITY = 72
FOREARM_ROLL = np.radians(45)  # turns the bracer's plate up, into view
ROUGHNESS = 0.55


@dataclass(frozen=True)
class Hold:
    """Directions are in the weapon's space, for the right hand."""

    pose: HandPose
    knuckles: Point  # from the wrist toward them
    back: Point  # out of the back of the hand
    elbow: Point  # from the wrist toward it
    centre: Point = GRIP_CENTRE  # the weapon's origin, in hand space


TRIGGER = Hold(
    HandPose(
        ((0.4, 0.45, -0.8), (0.05, 0.88, -0.46), (-0.15, 1, -0.02)),
        ((2, 10, 46, 42), *POSES["grip"].fingers[1:]),
    ),
    knuckles=(0, -0.1, 1),
    back=(-1, 0, 0),
    elbow=(-0.25, -0.42, -1),
)
HILT = Hold(POSES["grip"], knuckles=(0, -1, 0.15), back=(-1, 0, 0), elbow=(-0.2, 1, -0.75))
BALL = Hold(
    HandPose(
        ((0.2, 0.2, -0.95), (-0.05, 0.55, -0.83), (-0.1, 0.92, -0.35)),
        ((-3, 30, 50, 38), (-3, 34, 54, 38), (-3, 44, 62, 40), (-3, 56, 72, 44)),
    ),
    knuckles=(0, 0, 1),
    back=(-1, 0, 0),
    elbow=(-0.25, -0.45, -1),
    centre=(20, 86, -45),
)


def _posed_arm(attacker: Path, pose: HandPose, wrist: Array) -> bpy.types.Mesh:
    """The left arm, with its hand turned by `wrist`, a rotation in hand space."""
    bpy.ops.import_scene.gltf(filepath=str(attacker), merge_vertices=True, import_shading="SMOOTH")
    body = bpy.data.objects["left_arm"]
    rig = body.parent
    rig.animation_data_clear()
    skeleton.pose_fingers(rig, pose)
    hand = rig.pose.bones["hand.L"]
    to_bone = np.array(hand.bone.matrix_local.to_3x3()).T @ TO_BLENDER @ skeleton.HAND.axes.T
    hand.rotation_quaternion = Matrix((to_bone @ wrist @ to_bone.T).tolist()).to_quaternion()
    posed = body.evaluated_get(bpy.context.evaluated_depsgraph_get())
    data = bpy.data.meshes.new_from_object(posed)
    for imported in (*rig.children, rig):
        bpy.data.objects.remove(imported)
    return data


def _used_texels(data: bpy.types.Mesh, size: int) -> Image.Image:
    uvs = blender.read(data.uv_layers[0].data, "uv", 2)
    pixels = (uvs * (1, -1) + (0, 1)) * size
    mask = Image.new("L", (size, size))
    for face in data.polygons:
        ImageDraw.Draw(mask).polygon(pixels[list(face.loop_indices)].ravel().tolist(), fill=255)
    return mask.filter(ImageFilter.MaxFilter(7))


def _shrink_textures(body: bpy.types.Object, scratch: Path) -> None:
    paths = []
    for name, size in TEXTURE_SIZES.items():
        paths.append(scratch / f"hand_{name}.jpg")
        paths[-1].write_bytes(bpy.data.images[f"attacker_{name}"].packed_file.data)
        small = Image.open(paths[-1]).resize((size, size), Image.Resampling.LANCZOS)
        # What only the leg and the upper arm use is blurred away, which compresses better.
        blurred = small.filter(ImageFilter.BoxBlur(40))
        small = Image.composite(small, blurred, _used_texels(body.data, size))
        small.save(paths[-1], quality=JPEG_QUALITY, optimize=True)
    body.data.materials.clear()
    blender.set_material(body, *paths, ROUGHNESS)


def add_hand(attacker: Path, hold: Hold, scratch: Path) -> None:
    mirror = skeleton.MIRROR
    axes = Frame((0, 0, 0), hold.knuckles * mirror, hold.back * mirror).axes * mirror
    bend = np.array(Vector((0, -1, 0)).rotation_difference(axes @ hold.elbow).to_matrix())
    bend = bend @ Matrix.Rotation(FOREARM_ROLL, 3, "Y")
    data = _posed_arm(attacker, hold.pose, bend.T)
    mesh = bmesh.new()
    mesh.from_mesh(data)
    for vertex in mesh.verts:
        vertex.co = skeleton.HAND.local(np.array(vertex.co) @ TO_BLENDER)
    bmesh.ops.bisect_plane(
        mesh,
        geom=[*mesh.verts, *mesh.edges, *mesh.faces],
        plane_co=arm.UPPER_ARM.world((0, SLEEVE_KEPT, 0)),
        plane_no=arm.UPPER_ARM.axes[1],
        clear_outer=True,
    )
    bmesh.ops.holes_fill(mesh, edges=mesh.edges)
    for vertex in mesh.verts:
        vertex.co = TO_BLENDER @ ((bend @ vertex.co - hold.centre) @ axes) * MILLIMETRE
    bmesh.ops.reverse_faces(mesh, faces=mesh.faces)
    mesh.to_mesh(data)
    data.name = "hand"
    _shrink_textures(blender.new_object("hand", data), scratch)
