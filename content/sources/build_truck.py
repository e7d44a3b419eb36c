"""Builds content/models/truck.glb and truck_wheel.glb. It needs only Python.

Lengths are in metres. The truck stands on its origin and faces +Z; a wheel turns about X.
"""

import json
import math
import struct
from pathlib import Path
from typing import Any, Sequence

Point = tuple[float, float, float]
Span = tuple[float, float]

# sRGB colour, metallic, roughness, glow
FINISHES = {
    "paint": ("8f6a2a", 0.1, 0.45, 0),
    "steel": ("3d4043", 0.4, 0.5, 0),
    "chrome": ("b4b8bd", 0.6, 0.3, 0),
    "rubber": ("1b1b1c", 0, 0.85, 0),
    "glass": ("1a2833", 0.5, 0.12, 0),
    "wood": ("7a5f40", 0, 0.8, 0),
    "drum": ("3f6a6e", 0.2, 0.5, 0),
    "headlamp": ("fff1cf", 0, 0.3, 1),
    "amber": ("ff9a1f", 0, 0.3, 1),
    "tail_lamp": ("e0180f", 0, 0.3, 1),
}
FRONT_AXLE, REAR_AXLE, WHEEL_RADIUS = 2.1, -1.9, 0.52
FLOAT = 5126  # glTF's component type


def _normal(face: Sequence[Point]) -> list[float]:
    """Newell's method."""
    edges = list(zip(face, [*face[1:], face[0]]))
    sums = [
        sum((a[i] - b[i]) * (a[j] + b[j]) for a, b in edges) for i, j in ((1, 2), (2, 0), (0, 1))
    ]
    return [value / math.hypot(*sums) for value in sums]


class Solids:
    """Flat-shaded convex solids, grouped by finish."""

    def __init__(self) -> None:
        self.corners: dict[str, list[list[float]]] = {}

    def loft(self, finish: str, rings: Sequence[Sequence[Point]]) -> None:
        points = [point for ring in rings for point in ring]
        middle = [sum(axis) / len(points) for axis in zip(*points)]
        faces = [list(rings[0]), list(rings[-1])]
        for near, far in zip(rings, rings[1:]):
            faces += [[near[i - 1], near[i], far[i], far[i - 1]] for i in range(len(near))]
        for face in faces:
            if sum(n * (p - m) for n, p, m in zip(_normal(face), face[0], middle)) < 0:
                face.reverse()
            for i in range(2, len(face)):
                triangle = (face[0], face[i - 1], face[i])
                self.corners.setdefault(finish, []).extend([*p, *_normal(face)] for p in triangle)

    def slab(self, finish: str, x: Span, outline: Sequence[Span], bevel: float = 0) -> None:
        """A (z, y) outline, as seen from the side. One that is off the middle is mirrored."""
        middle = [sum(axis) / len(outline) for axis in zip(*outline)]
        inner = [[v - math.copysign(bevel, v - m) for v, m in zip(p, middle)] for p in outline]
        stations = [(x[0] + bevel, outline), (x[1] - bevel, outline)]
        if bevel:
            stations = [(x[0], inner), *stations, (x[1], inner)]
        for side in (1, -1) if x[0] > 0 else (1,):
            self.loft(finish, [[(side * at, y, z) for z, y in ring] for at, ring in stations])

    def block(self, finish: str, x: Span, y: Span, z: Span, bevel: float = 0) -> None:
        self.slab(finish, x, [(z[0], y[0]), (z[1], y[0]), (z[1], y[1]), (z[0], y[1])], bevel)

    def turned(self, finish: str, at: Point, axis: int, profile: Sequence[Span]) -> None:
        """Revolves (distance along the axis, radius) pairs about a line through `at`."""
        turns = [step * math.pi / 8 for step in range(16)]
        rings = []
        for along, radius in profile:
            ring = [(along, radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]
            rings.append([tuple(at[i] + point[i - axis] for i in range(3)) for point in ring])
        self.loft(finish, rings)

    def save(self, path: Path) -> None:
        data, accessors, primitives, materials = b"", [], [], []
        for index, (finish, corners) in enumerate(self.corners.items()):
            for column in (0, 3):
                values = [corner[column : column + 3] for corner in corners]
                accessors.append(_accessor(values, len(data)))
                data += b"".join(struct.pack("<3f", *value) for value in values)
            attributes = {"POSITION": 2 * index, "NORMAL": 2 * index + 1}
            primitives.append({"attributes": attributes, "material": index})
            materials.append(_material(finish))
        document = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": path.stem, "mesh": 0}],
            "meshes": [{"primitives": primitives}],
            "materials": materials,
            "accessors": accessors,
            "bufferViews": [{"buffer": 0, "byteLength": len(data), "byteStride": 12}],
            "buffers": [{"byteLength": len(data)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(data), b"BIN") + data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def _accessor(values: Sequence[Sequence[float]], offset: int) -> dict[str, Any]:
    return {
        "bufferView": 0,
        "byteOffset": offset,
        "componentType": FLOAT,
        "count": len(values),
        "type": "VEC3",
        "min": [min(axis) for axis in zip(*values)],
        "max": [max(axis) for axis in zip(*values)],
    }


def _material(finish: str) -> dict[str, Any]:
    colour, metallic, roughness, glow = FINISHES[finish]
    linear = [round((channel / 255) ** 2.2, 4) for channel in bytes.fromhex(colour)]
    return {
        "name": finish,
        "emissiveFactor": [channel * glow for channel in linear],
        "pbrMetallicRoughness": {
            "baseColorFactor": [*linear, 1],
            "metallicFactor": metallic,
            "roughnessFactor": roughness,
        },
    }


def add_front(truck: Solids) -> None:
    truck.block("paint", (-0.8, 0.8), (0.6, 1.5), (1.4, 3), 0.05)
    truck.block("chrome", (-0.6, 0.6), (0.85, 1.42), (3, 3.02))
    for slat in range(6):
        truck.block("rubber", (-0.55, 0.55), (0.9 + slat * 0.085, 0.95 + slat * 0.085), (3, 3.03))
    wing = [(1.4, 1.08), (2.98, 1.08), (2.98, 1.16), (2.75, 1.28), (1.6, 1.28)]
    truck.slab("paint", (0.78, 1.18), wing, 0.03)
    truck.block("paint", (0.78, 1.18), (0.8, 1.1), (2.72, 2.98), 0.03)
    truck.block("steel", (-1.22, 1.22), (0.52, 0.88), (2.95, 3.3), 0.04)
    for stripe in range(4):
        truck.block("paint", (0.08 + stripe * 0.3, 0.22 + stripe * 0.3), (0.56, 0.84), (3.2, 3.303))
    truck.block("steel", (0.62, 0.7), (0.8, 1.36), (3.06, 3.14))
    truck.block("steel", (-0.7, 0.7), (1.3, 1.38), (3.06, 3.14))
    for side in (-1, 1):
        truck.turned("chrome", (side * 0.97, 1.02, 2.96), 2, [(0, 0.12), (0.06, 0.15)])
        truck.turned("headlamp", (side * 0.97, 1.02, 3), 2, [(0, 0.125), (0.04, 0.11)])


def add_cab(truck: Solids) -> None:
    truck.block("paint", (-1.1, 1.1), (0.6, 1.55), (-0.1, 1.45), 0.03)
    truck.block("glass", (-1.06, 1.06), (1.55, 2.2), (-0.07, 1.42))
    truck.block("paint", (-1.1, 1.1), (2.2, 2.35), (-0.1, 1.45), 0.04)
    for z in ((-0.1, 0.3), (1.33, 1.45)):
        truck.block("paint", (0.92 if z[0] > 0 else 0.6, 1.1), (1.5, 2.25), z)
    truck.block("paint", (-0.03, 0.03), (1.5, 2.25), (1.4, 1.45))
    truck.block("steel", (1.1, 1.25), (0.5, 0.56), (0.1, 1.35))
    truck.block("chrome", (1.1, 1.12), (1.36, 1.4), (0.35, 0.53))
    truck.block("steel", (1.1, 1.32), (1.8, 1.83), (1.33, 1.36))
    truck.block("steel", (1.28, 1.44), (1.66, 2.02), (1.3, 1.37), 0.02)
    for lamp in range(3):
        truck.block("amber", (0.1 + lamp * 0.33, 0.24 + lamp * 0.33), (2.35, 2.41), (1.2, 1.34))
    for side in (-1, 1):
        truck.turned("chrome", (side * 0.95, 0, -0.22), 1, [(0.9, 0.08), (2.7, 0.07)])
        truck.turned("chrome", (side * 0.9, 0.68, 0), 2, [(-1.2, 0.24), (-0.25, 0.24)])


def add_bed(truck: Solids) -> None:
    truck.block("steel", (-0.6, 0.6), (0.45, 1.1), (-3.2, 2.95))
    truck.block("wood", (-1.15, 1.15), (1.1, 1.25), (-3.28, -0.35))
    truck.block("paint", (1.12, 1.2), (1.1, 1.65), (-3.3, -0.35), 0.015)
    for z in ((-3.3, -3.24), (-0.41, -0.35)):
        truck.block("paint", (-1.15, 1.15), (1.1, 1.65), z)
    for rib in range(5):
        truck.block("steel", (1.2, 1.23), (1.08, 1.67), (-3.3 + rib * 0.72, -3.23 + rib * 0.72))
    truck.block("steel", (-1.15, 1.15), (0.7, 0.9), (-3.32, -3.15), 0.02)
    truck.block("tail_lamp", (0.8, 1.1), (0.93, 1.07), (-3.32, -3.2))
    truck.block("rubber", (0.75, 1.18), (0.3, 1.1), (REAR_AXLE - 0.7, REAR_AXLE - 0.67))
    for x in (-0.75, -0.1):
        truck.turned("drum", (x, 1.25, -0.8), 1, [(0, 0.29), (0.85, 0.29), (0.88, 0.27)])
    for axle in (FRONT_AXLE, REAR_AXLE):
        truck.turned("steel", (0, WHEEL_RADIUS, axle), 0, [(-0.9, 0.09), (0.9, 0.09)])


def add_wheel(wheel: Solids) -> None:
    shoulder, middle = WHEEL_RADIUS - 0.07, (0, 0, 0)
    tread = [(-0.2, shoulder), (-0.14, WHEEL_RADIUS), (0.14, WHEEL_RADIUS), (0.2, shoulder)]
    wheel.turned("rubber", middle, 0, tread)
    wheel.turned("chrome", middle, 0, [(-0.21, 0.29), (0.21, 0.29)])
    wheel.turned("steel", middle, 0, [(-0.26, 0.09), (0.26, 0.09)])
    for hole in range(5):
        turn = hole * 2 * math.pi / 5
        at = (0, 0.19 * math.cos(turn), 0.19 * math.sin(turn))
        wheel.turned("rubber", at, 0, [(-0.213, 0.05), (0.213, 0.05)])


def build(models: Path) -> None:
    for name, parts in (("truck", (add_front, add_cab, add_bed)), ("truck_wheel", (add_wheel,))):
        solids = Solids()
        for add in parts:
            add(solids)
        solids.save(models / f"{name}.glb")


if __name__ == "__main__":
    build(Path(__file__).resolve().parent.parent / "models")
