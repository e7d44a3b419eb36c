"""Carries meshes to and from Blender, whose space is Z up and -Y forward."""

from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

from .arrays import Array
from .mesh import Mesh

TO_BLENDER = np.float64([[1, 0, 0], [0, 0, -1], [0, 1, 0]])


def clear() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)


def read(items: bpy.types.bpy_prop_collection, name: str, width: int, kind: type = float) -> Array:
    values = np.empty(len(items) * width, np.float32 if kind is float else np.int32)
    items.foreach_get(name, values)
    return values.reshape(-1, width)


def activate(target: bpy.types.Object) -> None:
    bpy.ops.object.select_all(action="DESELECT")
    target.select_set(True)
    bpy.context.view_layer.objects.active = target


def new_object(name: str, data: bpy.types.ID) -> bpy.types.Object:
    created = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(created)
    activate(created)
    return created


def mesh_object(name: str, mesh: Mesh) -> bpy.types.Object:
    data = bpy.data.meshes.new(name)
    data.from_pydata((mesh.points @ TO_BLENDER.T).tolist(), [], mesh.triangles.tolist())
    data.polygons.foreach_set("use_smooth", [True] * len(data.polygons))
    return new_object(name, data)


def center_origin(item: bpy.types.Object) -> None:
    """Moves its origin to its middle, and leaves it where it stands."""
    middle = Matrix.Translation(read(item.data.vertices, "co", 3).mean(axis=0))
    item.data.transform(middle.inverted())
    item.matrix_world = middle


def decimated(mesh: Mesh, triangle_count: int) -> Mesh:
    # In metres the errors are so small that Blender takes the whole surface for flat.
    magnification = 100
    scratch = mesh_object("dense", Mesh(mesh.points * magnification, mesh.triangles))
    scratch.modifiers.new("reduce", "DECIMATE").ratio = triangle_count / len(mesh.triangles)
    bpy.ops.object.modifier_apply(modifier="reduce")
    points = read(scratch.data.vertices, "co", 3) @ TO_BLENDER / magnification
    triangles = read(scratch.data.loops, "vertex_index", 1, int).reshape(-1, 3)
    bpy.data.meshes.remove(scratch.data)
    return Mesh(points, triangles)


def set_material(body: bpy.types.Object, colour: Path, normal: Path, roughness: float) -> None:
    material = bpy.data.materials.new(body.name)
    material.use_nodes = True
    material.use_backface_culling = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader = nodes["Principled BSDF"]
    shader.inputs["Roughness"].default_value = roughness
    colour_node, normal_node = nodes.new("ShaderNodeTexImage"), nodes.new("ShaderNodeTexImage")
    colour_node.image = bpy.data.images.load(str(colour))
    normal_node.image = bpy.data.images.load(str(normal))
    normal_node.image.colorspace_settings.name = "Non-Color"
    decode = nodes.new("ShaderNodeNormalMap")
    links.new(colour_node.outputs["Color"], shader.inputs["Base Color"])
    links.new(normal_node.outputs["Color"], decode.inputs["Color"])
    links.new(decode.outputs["Normal"], shader.inputs["Normal"])
    body.data.materials.append(material)


def set_glow(body: bpy.types.Object, image: Path) -> None:
    tree = body.data.materials[0].node_tree
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.load(str(image))
    tree.links.new(node.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Emission"])


def export(path: Path) -> None:
    bpy.ops.export_scene.gltf(
        filepath=str(path), export_format="GLB", export_tangents=True, export_force_sampling=False
    )
