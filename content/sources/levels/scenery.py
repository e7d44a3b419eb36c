"""Collects painted polygons by surface, and writes them as one GLB."""

import json
import math
import struct
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator, Sequence

import numpy as np

from .surfaces import CUTOUTS, TILING

Point = Sequence[float]
Span = tuple[float, float]
Finish = tuple[str, str]  # a surface, "glass" or "plain"; and an sRGB colour
UP = np.array([0.0, 1, 0])
GRIME_HEIGHT, GRIME = 1.2, 0.35  # walls darken by this share towards the ground
COMPONENTS = {"float32": 5126, "uint8": 5121, "uint16": 5123}


def linear(colour: str) -> np.ndarray:
    return (np.array(list(bytes.fromhex(colour))) / 255) ** 2.2


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.linalg.norm(vector)


class Scenery:
    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.vertices: dict[str, list[list[float]]] = {}
        self.indices: dict[str, list[int]] = {}
        self.turn, self.origin = np.eye(3), np.zeros(3)

    @contextmanager
    def at(self, x: float, z: float, yaw: float = 0, y: float = 0) -> Iterator[None]:
        """What is added meanwhile is turned by `yaw` degrees, and moved there."""
        before = self.turn, self.origin
        cosine, sine = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
        self.origin = self.origin + self.turn @ (x, y, z)
        self.turn = self.turn @ np.array([[cosine, 0, sine], [0, 1, 0], [-sine, 0, cosine]])
        yield
        self.turn, self.origin = before

    def add(self, surface: str, rows: np.ndarray, triangles: Sequence[int]) -> None:
        """Each row is a position and a normal, in the present frame; a uv; and a linear colour."""
        vertices = self.vertices.setdefault(surface, [])
        self.indices.setdefault(surface, []).extend(len(vertices) + index for index in triangles)
        placed = [rows[:, :3] @ self.turn.T + self.origin, rows[:, 3:6] @ self.turn.T, rows[:, 6:]]
        vertices += np.hstack(placed).tolist()

    def face(self, finish: Finish, corners: Sequence[Point], normals: Any = None) -> None:
        """A convex polygon, counter-clockwise, with its picture upright and to scale."""
        points = np.array(corners, float)
        normal = unit(np.cross(points - points[0], np.roll(points, -1, 0) - points[0]).sum(axis=0))
        is_level = abs(normal[1]) > 0.99
        across = np.array([1.0, 0, 0]) if is_level else unit(np.cross(UP, normal))
        span = TILING[finish[0]][1] if finish[0] in TILING else 1
        shifted = points + self.origin * (1, 0, 1)
        uv = shifted @ np.array([across, np.cross(across, normal)]).T / span
        grime = (1 - (points[:, 1:2] + self.origin[1]) / GRIME_HEIGHT).clip(0, 1)
        colours = linear(finish[1]) * (1 - GRIME * grime * (not is_level))
        normals = np.tile(normal, (len(points), 1)) if normals is None else normals
        fan = [index for last in range(2, len(points)) for index in (0, last - 1, last)]
        self.add(finish[0], np.hstack([points, normals, uv, colours]), fan)

    def loft(self, finish: Finish, rings: Sequence[Sequence[Point]], smooth: bool = False) -> None:
        """A closed solid through convex rings. A face that lies on the ground is left out."""
        points = np.array(rings, float)
        middles = points.mean(axis=1)
        faces = [(points[0], middles[1], False), (points[-1], middles[-2], False)]
        for ring in range(len(points) - 1):
            near, far, inside = (
                points[ring],
                points[ring + 1],
                middles[ring : ring + 2].mean(axis=0),
            )
            for i in range(len(near)):
                faces.append((np.array([near[i - 1], near[i], far[i], far[i - 1]]), inside, smooth))
        axis = unit(middles[-1] - middles[0])
        for corners, inside, is_round in faces:
            if (corners[:, 1] + self.origin[1]).max() <= 0:
                continue
            outward = corners - inside
            if (
                np.cross(corners[1] - corners[0], corners[2] - corners[0]) @ outward.mean(axis=0)
                < 0
            ):
                corners, outward = corners[::-1], outward[::-1]
            radial = [unit(way - 0.8 * axis * (way @ axis)) for way in outward]
            self.face(finish, corners, np.array(radial) if is_round else None)

    def box(self, finish: Finish, x: Span, y: Span, z: Span) -> None:
        outline = [(x[0], z[0]), (x[1], z[0]), (x[1], z[1]), (x[0], z[1])]
        self.loft(finish, [[(across, up, along) for across, along in outline] for up in y])

    def extrude(self, finish: Finish, outline: Sequence[Span], z: Span) -> None:
        self.loft(finish, [[(x, y, along) for x, y in outline] for along in z])

    def rod(self, finish: Finish, start: Point, end: Point, radii: Span, sides: int = 6) -> None:
        axis = unit(np.subtract(end, start))
        across = unit(np.cross(axis, (1, 0, 0) if abs(axis[1]) > 0.9 else UP))
        turns = (np.arange(sides) + 0.5) * 2 * math.pi / sides
        ring = np.outer(np.cos(turns), across) + np.outer(np.sin(turns), np.cross(axis, across))
        self.loft(finish, [start + ring * radii[0], end + ring * radii[1]], sides > 4)

    def card(self, surface: str, colour: np.ndarray, corners: np.ndarray, normals: Any) -> None:
        """A cut-out picture, from its bottom left. Both sides have the same normals."""
        uv = [(0, 1), (1, 1), (1, 0), (0, 0)]
        rows = np.hstack([corners, normals, uv, np.tile(colour, (4, 1))])
        self.add(surface, rows, (0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2))

    def sheet(self, surface: str, points: np.ndarray, colours: np.ndarray) -> None:
        """A smooth height field, whose rows go along +Z and whose columns go along +X."""
        normals = np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1))
        normals /= np.linalg.norm(normals, axis=2, keepdims=True)
        rows = np.dstack([points, normals, points[..., ::2] / TILING[surface][1], colours])
        width = points.shape[1]
        firsts = np.arange(points.shape[0] * width).reshape(-1, width)[:-1, :-1].reshape(-1, 1)
        quads = firsts + (0, width, width + 1, 0, width + 1, 1)
        self.add(surface, rows.reshape(-1, 11), quads.ravel().tolist())

    def save(self, path: Path) -> None:
        document: dict[str, Any] = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": path.stem, "mesh": 0}],
            "meshes": [{"primitives": []}],
            **{key: [] for key in ("materials", "textures", "images", "accessors", "bufferViews")},
        }
        data = bytearray()
        for surface, vertices in self.vertices.items():
            rows = np.float32(vertices)
            colours = np.hstack([rows[:, 8:].clip(0, 1), np.ones((len(rows), 1))])
            columns = {"POSITION": rows[:, :3], "NORMAL": rows[:, 3:6], "TEXCOORD_0": rows[:, 6:8]}
            columns["COLOR_0"] = np.uint8(np.round(colours * 255))
            primitive = {
                "attributes": {key: _store(document, data, it) for key, it in columns.items()},
                "indices": _store(document, data, np.uint16(self.indices[surface])[:, None]),
                "material": len(document["materials"]),
            }
            document["meshes"][0]["primitives"].append(primitive)
            document["materials"].append(_material(document, surface))
        document["buffers"] = [{"byteLength": len(data)}]
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(data), b"BIN") + data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
        print(f"{path.name}: {sum(map(len, self.indices.values())) // 3} triangles")


def _store(document: dict[str, Any], data: bytearray, values: np.ndarray) -> int:
    view = {"buffer": 0, "byteOffset": len(data), "byteLength": values.nbytes}
    data += values.tobytes() + bytes(-values.nbytes % 4)
    accessor = {
        "bufferView": len(document["bufferViews"]),
        "componentType": COMPONENTS[values.dtype.name],
        "normalized": values.dtype.name == "uint8",
        "count": len(values),
        "type": "SCALAR" if values.shape[1] == 1 else f"VEC{values.shape[1]}",
        "min": values.min(axis=0).tolist(),
        "max": values.max(axis=0).tolist(),
    }
    document["bufferViews"].append(view)
    document["accessors"].append(accessor)
    return len(document["accessors"]) - 1


def _material(document: dict[str, Any], surface: str) -> dict[str, Any]:
    roughness = TILING[surface][2] if surface in TILING else 0.15 if surface == "glass" else 0.95
    shading: dict[str, Any] = {"metallicFactor": 0, "roughnessFactor": roughness}
    material: dict[str, Any] = {"name": surface, "pbrMetallicRoughness": shading}
    if surface in TILING or surface in CUTOUTS:
        shading["baseColorTexture"] = {"index": len(document["textures"])}
        document["textures"].append({"source": len(document["images"])})
        document["images"].append({"uri": surface + (".jpg" if surface in TILING else ".png")})
    if surface in CUTOUTS:
        material.update(alphaMode="MASK", alphaCutoff=0.35)
    return material
