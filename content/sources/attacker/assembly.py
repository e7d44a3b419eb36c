"""From sculpted pieces to textured, skinned meshes that share one atlas."""

from dataclasses import dataclass, fields
from pathlib import Path

import bpy
import numpy as np

from kit import bake, blender, rig
from kit.arrays import Array, Frame, unit
from kit.canvas import Canvas
from kit.decimate import decimate
from kit.mesh import Mesh
from kit.sculpt import MILLIMETRE
from kit.unwrap import unwrap
from kit.volume import Volume

from . import finishes, skeleton
from .piece import Piece

TEXTURE_SIZE = 1024
ROUGHNESS = 0.55
ROUGH_CUT = 5  # times the final triangle count, that the quick decimator leaves


@dataclass
class Shell:
    """A piece's game mesh, in metres in the piece's own space."""

    piece: Piece
    volume: Volume
    mesh: Mesh
    uvs: Array | None = None


def extract(piece: Piece) -> Shell:
    low, high = np.float32([piece.low, piece.high]) * MILLIMETRE
    volume = Volume(piece, low, high, piece.cell * MILLIMETRE)
    rough = blender.decimated(volume.surface, ROUGH_CUT * piece.triangles)
    mesh = decimate(rough, piece.triangles, lambda points: piece.detail(points / MILLIMETRE))
    return Shell(piece, volume, mesh)


def joined(shells: list[Shell]) -> Mesh:
    starts = np.cumsum([0] + [len(shell.mesh.points) for shell in shells])
    return Mesh(
        np.concatenate([shell.mesh.points for shell in shells]),
        np.concatenate([shell.mesh.triangles + start for shell, start in zip(shells, starts)]),
    )


def textured_object(name: str, mesh: Mesh, uvs: Array) -> bpy.types.Object:
    body = blender.mesh_object(name, mesh)
    body.data.uv_layers.new().data.foreach_set("uv", uvs.ravel())
    return body


def share_atlas(shells: list[Shell]) -> None:
    charts, densities = [], []
    for index, shell in enumerate(shells):
        mesh = shell.mesh
        normals = unit(mesh.blurred(mesh.normals(), 2)[mesh.triangles].sum(axis=1))
        centres = np.float32(mesh.points[mesh.triangles].mean(axis=1) / MILLIMETRE)
        chart, density = shell.piece.charts(centres, normals)
        charts.append(chart + 100 * index)
        densities.append(density)
    whole = joined(shells)
    body = blender.mesh_object("atlas", whole)
    unwrap(body, whole, np.concatenate(charts), np.concatenate(densities))
    uvs = blender.read(body.data.uv_layers[0].data, "uv", 2).reshape(-1, 3, 2)
    for shell, own in zip(shells, np.split(uvs, np.cumsum([len(chart) for chart in charts]))):
        shell.uvs = own
    bpy.data.meshes.remove(body.data)


def paint(shell: Shell) -> tuple[bake.Texels, Canvas]:
    body = textured_object("painted", shell.mesh, shell.uvs)
    texels = bake.survey(body, shell.mesh, shell.piece, shell.volume, TEXTURE_SIZE)
    bpy.data.meshes.remove(body.data)
    canvas = Canvas(np.float32(texels.points / MILLIMETRE), texels.openness)
    shown = finishes.coverage(shell.piece.layers(canvas.points))
    finishes.base_coat(canvas, shown)
    shell.piece.decorate(canvas, shown)
    finishes.weather(canvas, shown, texels)
    return texels, canvas


def save_textures(shells: list[Shell], colour: Path, normal: Path) -> None:
    surveys, canvases = zip(*map(paint, shells))
    places = np.concatenate([np.flatnonzero(survey.covered) for survey in surveys])
    order = np.unique(places, return_index=True)[1]

    def merged(parts: tuple, name: str) -> Array:
        return np.concatenate([getattr(part, name) for part in parts])[order]

    covered = np.any([survey.covered for survey in surveys], axis=0)
    texels = bake.Texels(covered, *(merged(surveys, row.name) for row in fields(bake.Texels)[1:]))
    bake.save_colour(texels, merged(canvases, "colours"), colour)
    bake.save_normals(texels, merged(canvases, "relief"), normal)


def skinned(
    name: str, shells: list[Shell], frame: Frame, side: str, armature: bpy.types.Object
) -> bpy.types.Object:
    """Stands the shells in `frame`, mirrored if that is on the other side, and binds them."""
    mesh, uvs = joined(shells), np.concatenate([shell.uvs for shell in shells])
    mesh.points = frame.world(mesh.points / MILLIMETRE)
    mesh.points[:, 1] = mesh.points[:, 1].clip(0)
    if side == (".R" if frame.origin[0] > 0 else ".L"):
        mesh, uvs = Mesh(mesh.points * skeleton.MIRROR, mesh.triangles[:, ::-1]), uvs[:, ::-1]
    weights = {bone.name: np.zeros(len(mesh.points)) for bone in armature.data.bones}
    start = 0
    for shell in shells:
        for bone, column in shell.piece.weights(shell.mesh.points / MILLIMETRE).items():
            weights[bone + side][start : start + len(column)] = column
        start += len(shell.mesh.points)
    body = textured_object(name, mesh, uvs)
    rig.bind(body, armature, weights)
    return body


def dress(name: str, bodies: list[bpy.types.Object], shells: list[Shell], scratch: Path) -> None:
    """Paints the atlas, and gives all the bodies one material with it."""
    colour, normal = scratch / f"{name}_colour.jpg", scratch / f"{name}_normal.jpg"
    save_textures(shells, colour, normal)
    first, *others = bodies
    blender.set_material(first, colour, normal, ROUGHNESS)
    first.data.materials[0].name = name
    for other in others:
        other.data.materials.append(first.data.materials[0])
