"""A solid made of named layers, each painted where it is outermost, from sculpt to material."""

from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import bpy
import numpy as np

from . import bake, blender
from .arrays import Array, Point, folded, ramp, smooth_min
from .canvas import Canvas
from .decimate import decimate
from .mesh import Mesh, require_solid, untangle
from .shapes import Field
from .unwrap import unwrap
from .volume import Volume

EDGE_SOFTNESS = 0.3  # cells over which one layer's paint gives way to the next
RIDGE_CONTRAST = 0.3  # ridges are painted in, so that they read under flat light
RIDGE_RADIUS = 4  # cells
DARKEST_SHADE = 0.35  # brightness left where no sky is seen
JPEG_QUALITY = 84

Painters = dict[str, Callable[[Canvas], None]]


def mirrored(field: Field) -> Field:
    """The field's left side, on both sides."""
    return lambda points: field(folded(points))


@dataclass(frozen=True)
class Figure:
    name: str
    layers: dict[str, Field]
    low: Point
    high: Point
    cell: float  # metres between samples of the sculpt
    has_openings: bool = False  # as a vest has, for the arms

    def __call__(self, points: Array) -> Array:
        first, *others = (layer(points) for layer in self.layers.values())
        for other in others:
            first = smooth_min(first, other, self.cell)
        return first

    def outermost(self, points: Array) -> Array:
        """The name of the layer that shows at each point."""
        distances = [layer(np.float32(points)) for layer in self.layers.values()]
        return np.array(list(self.layers))[np.argmin(distances, axis=0)]


class Model:
    """A figure's game mesh. `detail` is as for `decimate`; nothing dips below `floor`."""

    def __init__(self, figure: Figure, triangles: int, detail: Field, floor: float = -np.inf):
        self.figure = figure
        self.volume = Volume(figure, figure.low, figure.high, figure.cell)
        self.mesh = decimate(self.volume.surface, triangles, detail)
        self.mesh.points[:, 1] = self.mesh.points[:, 1].clip(floor)
        untangle(self.mesh)
        require_solid(self.mesh, figure.has_openings)
        litres = self.mesh.volume() * 1000
        print(f"{figure.name}: {len(self.mesh.triangles)} triangles, {litres:.1f} litres")

    def _paint(self, texels: bake.Texels, painters: Painters) -> Canvas:
        canvas = Canvas(texels.points, texels.openness)
        layers = {name: layer(texels.points) for name, layer in self.figure.layers.items()}
        on_top = np.min(list(layers.values()), axis=0)
        for index, (name, distance) in enumerate(layers.items()):
            opacity = ramp(distance - on_top, EDGE_SOFTNESS * self.figure.cell, 0)
            canvas.paint(painters[name], opacity if index else np.ceil(opacity))
        shaded = 1 - canvas.glow
        ridges = np.tanh(texels.convexity * RIDGE_RADIUS * self.figure.cell)
        canvas.brighten(RIDGE_CONTRAST * ridges * shaded)
        canvas.brighten((DARKEST_SHADE - 1) * (1 - texels.openness) * shaded)
        return canvas

    def textured(
        self,
        charts: tuple[Array, Array],
        painters: Painters,
        size: int,
        roughness: float,
        scratch: Path,
    ) -> bpy.types.Object:
        name = self.figure.name
        body = blender.mesh_object(name, self.mesh)
        unwrap(body, self.mesh, *charts)
        texels = bake.survey(body, self.mesh, self.figure, self.volume, size)
        canvas = self._paint(texels, painters)
        colour, normal = scratch / f"{name}_colour.jpg", scratch / f"{name}_normal.jpg"
        bake.save_colour(texels, canvas.colours, colour, JPEG_QUALITY)
        bake.save_normals(texels, canvas.relief, normal, JPEG_QUALITY)
        blender.set_material(body, colour, normal, roughness)
        return body


def centres(mesh: Mesh) -> Array:
    return np.float32(mesh.points[mesh.triangles].mean(axis=1))


def facing_charts(mesh: Mesh, smoothing: int) -> Array:
    """For each triangle, which of the six axis directions (0 to 5) its surroundings face."""
    normals = mesh.blurred(mesh.normals(), smoothing)[mesh.triangles].sum(axis=1)
    return np.hstack([normals, -normals]).argmax(axis=1)


def build_gear(
    gear: Figure, triangles: int, painters: Painters, size: int, roughness: float, scratch: Path
) -> tuple[Mesh, bpy.types.Object]:
    """Something worn, whose triangles and texels are spread evenly."""
    model = Model(gear, triangles, lambda points: np.ones(len(points)))
    charts = facing_charts(model.mesh, 2), np.ones(len(model.mesh.triangles))
    return model.mesh, model.textured(charts, painters, size, roughness, scratch)
