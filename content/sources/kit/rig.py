"""Builds a skeleton and binds a mesh to it."""

from dataclasses import dataclass

import bpy
import numpy as np

from . import blender
from .arrays import Array
from .mesh import Mesh

MOST_INFLUENCES = 4
LEAST_WEIGHT = 0.02

Weights = dict[str, Array]  # by bone, a weight for every vertex


@dataclass(frozen=True)
class Bone:
    name: str
    parent: str | None
    head: Array
    tail: Array


def with_right_side(bones: list[Bone]) -> list[Bone]:
    """Adds a mirrored `.R` bone for each `.L` bone."""
    mirror = np.float32([-1, 1, 1])
    return bones + [
        Bone(
            bone.name.replace(".L", ".R"),
            bone.parent and bone.parent.replace(".L", ".R"),
            bone.head * mirror,
            bone.tail * mirror,
        )
        for bone in bones
        if bone.name.endswith(".L")
    ]


def armature(name: str, bones: list[Bone]) -> bpy.types.Object:
    rig = blender.new_object(name, bpy.data.armatures.new(name))
    bpy.ops.object.mode_set(mode="EDIT")
    for bone in bones:
        edited = rig.data.edit_bones.new(bone.name)
        edited.head, edited.tail = blender.TO_BLENDER @ bone.head, blender.TO_BLENDER @ bone.tail
        if bone.parent:
            edited.parent = rig.data.edit_bones[bone.parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def heat_weights(mesh: Mesh, bones: list[Bone]) -> Weights:
    """Blender's automatic weights, made to sum to 1."""
    body, rig = blender.mesh_object("heated", mesh), armature("heater", bones)
    body.select_set(True)
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    table = np.zeros((len(mesh.points), len(body.vertex_groups)))
    for vertex in body.data.vertices:
        for entry in vertex.groups:
            table[vertex.index, entry.group] = entry.weight
    names = body.vertex_groups.keys()
    bpy.data.meshes.remove(body.data)
    bpy.data.armatures.remove(rig.data)
    if table.sum(axis=1).min() == 0:
        raise ValueError("automatic weights left some vertices with no bone")
    return dict(zip(names, (table / table.sum(axis=1, keepdims=True)).T))


def hand_over(weights: Weights, giver: str, taker: str, share: Array) -> None:
    """Moves a share of each vertex's weight from one bone to another."""
    moved = weights[giver] * share
    weights[giver] = weights[giver] - moved
    weights[taker] = weights.get(taker, 0) + moved


def bind(body: bpy.types.Object, rig: bpy.types.Object, weights: Weights) -> None:
    table = np.column_stack(list(weights.values()))
    # Lowering all by the strongest one dropped leaves no step where an influence ends.
    floor = np.maximum(np.sort(table, axis=1)[:, -MOST_INFLUENCES - 1], LEAST_WEIGHT)
    table = np.maximum(table - floor[:, None], 0)
    table /= table.sum(axis=1, keepdims=True)
    for name, column in zip(weights, table.T):
        group = body.vertex_groups.new(name=name)
        for index in np.flatnonzero(column).tolist():
            group.add([index], column[index], "REPLACE")
    body.parent = rig
    body.modifiers.new("skin", "ARMATURE").object = rig


def chain_weights(names: list[str], place: Array) -> Weights:
    """Blends each bone of a chain with its neighbours. The nth bone peaks at `place` n."""
    place = place.clip(0, len(names) - 1)
    return {name: np.maximum(1 - np.abs(place - index), 0) for index, name in enumerate(names)}


def make_rigid(weights: Weights, bone: str, share: Array) -> None:
    """Moves a share of each vertex's whole weight to the bone."""
    for name in [name for name in weights if name != bone]:
        hand_over(weights, name, bone, share)


def attach(item: bpy.types.Object, rig: bpy.types.Object, bone: str) -> None:
    """Parents an unskinned mesh to a bone where it stands, with its origin at its middle."""
    blender.center_origin(item)
    middle = item.matrix_world.copy()
    item.parent, item.parent_type, item.parent_bone = rig, "BONE", bone
    bpy.context.view_layer.update()
    item.matrix_world = middle
