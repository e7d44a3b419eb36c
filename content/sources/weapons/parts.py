"""Bevelled machine parts, in millimetres. Outlines are (z, y): as seen from the side."""

from dataclasses import dataclass
from typing import Sequence

import bmesh
import bpy
import numpy as np

from kit import blender
from kit.arrays import Array, Point
from kit.canvas import colour
from kit.sculpt import MILLIMETRE

Span = tuple[float, float]
CREASE = np.radians(52)  # sharper edges are shaded hard


@dataclass(frozen=True)
class Finish:
    colour: str
    metallic: float
    roughness: float
    glow: float = 0
    edge: str | None = None  # the finish that shows on bevels


FINISHES = {
    "steel": Finish("515356", 0.5, 0.42, edge="worn"),
    "worn": Finish("7d8085", 0.55, 0.38),
    "bright": Finish("a9acb0", 0.6, 0.32),
    "blade": Finish("b4bac2", 0.6, 0.28),
    "polymer": Finish("303134", 0, 0.6),
    "recess": Finish("101011", 0, 0.9),
    "tan": Finish("766c5a", 0, 0.6),
    "olive": Finish("505545", 0.1, 0.55),
    "wood": Finish("4d392c", 0, 0.45),
    "brass": Finish("a58f5e", 0.6, 0.35),
    "copper": Finish("b58467", 0.6, 0.25),
    "yellow": Finish("ab8a3c", 0.1, 0.5, edge="worn"),
    "red": Finish("7c2e27", 0, 0.45),
    "lens": Finish("16324a", 0.6, 0.12),
    "dot": Finish("70ff80", 0, 0.5, glow=0.8),
    "plasma": Finish("48c8ff", 0, 0.5, glow=1),
    "enamel": Finish("c9ccc8", 0, 0.35),
    "arc": Finish("9a8cff", 0, 0.5, glow=1),
    "ice": Finish("7fc4e8", 0, 0.15, glow=0.45),
    "acid": Finish("6cc41a", 0, 0.15, glow=0.5),
    "ember": Finish("ff7a28", 0, 0.5, glow=1),
}


def _material(name: str) -> bpy.types.Material:
    finish, material = FINISHES[name], bpy.data.materials.new(name)
    material.use_nodes = material.use_backface_culling = True
    linear = colour(finish.colour) ** 2.2
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*linear, 1)
    inputs["Emission"].default_value = (*linear * finish.glow, 1)
    inputs["Metallic"].default_value = finish.metallic
    inputs["Roughness"].default_value = finish.roughness
    return material


class Assembly:
    def __init__(self) -> None:
        self.mesh = bmesh.new()
        self.finishes: list[str] = []

    def _paint(self, faces: Sequence[bmesh.types.BMFace], finish: str) -> None:
        if finish not in self.finishes:
            self.finishes.append(finish)
        for face in faces:
            face.material_index = self.finishes.index(finish)

    def loft(self, finish: str, rings: Sequence[Sequence[Point]], bevel: float = 0) -> None:
        """A closed solid through rings of equally many (x, y, z) points."""
        rows = [[self.mesh.verts.new(point) for point in ring] for ring in rings]
        faces = [self.mesh.faces.new(rows[0]), self.mesh.faces.new(rows[-1])]
        for near, far in zip(rows, rows[1:]):
            for i in range(len(near)):
                faces.append(self.mesh.faces.new((near[i - 1], near[i], far[i], far[i - 1])))
        bmesh.ops.recalc_face_normals(self.mesh, faces=faces)
        self._paint(faces, finish)
        if bevel:
            edges = dict.fromkeys(edge for face in faces for edge in face.edges)
            sharp = [edge for edge in edges if edge.calc_face_angle() > CREASE]
            made = bmesh.ops.bevel(
                self.mesh, geom=sharp, offset=bevel, affect="EDGES", profile=0.5, segments=1
            )
            self._paint(made["faces"], (bevel < 2 and FINISHES[finish].edge) or finish)

    def slab(
        self, finish: str, width: float, outline: Sequence[Span], bevel: float = 1.2, x: float = 0
    ) -> None:
        sides = (x - width / 2, x + width / 2)
        self.loft(finish, [[(side, y, z) for z, y in outline] for side in sides], bevel)

    def block(
        self, finish: str, width: float, z: Span, y: Span, bevel: float = 0, x: float = 0
    ) -> None:
        self.slab(finish, width, [(z[0], y[0]), (z[1], y[0]), (z[1], y[1]), (z[0], y[1])], bevel, x)

    def beam(self, finish: str, stations: Sequence[Point], bevel: float = 0) -> None:
        """An eight-sided bar along Z, through (z, bottom, top, width, chamfer) stations."""
        rings = []
        for z, bottom, top, width, cut in stations:
            half = width / 2
            side = [
                (half - cut, bottom),
                (half, bottom + cut),
                (half, top - cut),
                (half - cut, top),
            ]
            rings.append([(x, y, z) for x, y in side] + [(-x, y, z) for x, y in side[::-1]])
        self.loft(finish, rings, bevel)

    def turned(
        self, finish: str, profile: Sequence[Span], at: Point, sides: int = 12, axis: str = "z"
    ) -> None:
        """Revolves (distance along the axis, radius) pairs about a line through `at`."""
        turns = (np.arange(sides) + 0.5) * 2 * np.pi / sides
        rings: Array = np.array(
            [[(r * np.cos(t), r * np.sin(t), along) for t in turns] for along, r in profile]
        )
        self.loft(finish, np.roll(rings, "zxy".index(axis), axis=2) + at)

    def pin(self, finish: str, width: float, z: float, y: float, radius: float = 2.5) -> None:
        self.turned(finish, [(-width / 2, radius), (width / 2, radius)], (0, y, z), 8, "x")

    def finish(self, name: str) -> bpy.types.Object:
        for vertex in self.mesh.verts:
            vertex.co = blender.TO_BLENDER @ vertex.co * MILLIMETRE
        for face in self.mesh.faces:
            face.smooth = True
        data = bpy.data.meshes.new(name)
        self.mesh.to_mesh(data)
        data.use_auto_smooth, data.auto_smooth_angle = True, CREASE
        for finish in self.finishes:
            data.materials.append(_material(finish))
        body = blender.new_object(name, data)
        # Broad faces stay flat, and the light turns on the bevels.
        normals = body.modifiers.new("normals", "WEIGHTED_NORMAL")
        normals.keep_sharp = True
        bpy.ops.object.modifier_apply(modifier=normals.name)
        return body
