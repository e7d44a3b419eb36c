"""Paints each layer of the figure where it is outermost, then shades the whole."""

import numpy as np

from kit.arrays import ramp
from kit.bake import Texels
from kit.canvas import Canvas

from . import paint_clothes, paint_face
from .figure import Figure
from .paint_skin import paint_skin

PAINTERS = {
    "eyes": paint_face.paint_eyes,
    "gums": paint_face.paint_gums,
    "teeth": paint_face.paint_teeth,
    "trousers": paint_clothes.paint_trousers,
    "boot": paint_clothes.paint_boot,
    "belt": paint_clothes.paint_belt,
    "buckle": paint_clothes.paint_buckle,
    "shirt": paint_clothes.paint_shirt,
    "collar": paint_clothes.paint_collar,
}
EDGE_SOFTNESS = 0.0006  # metres over which one layer's paint gives way to the next
COLLAR_HEIGHT = 1.49
RIDGE_CONTRAST = 0.3  # ribs and folds are painted in, so that they read under flat light
RIDGE_RADIUS = 0.01  # metres
DARKEST_SHADE = 0.35  # brightness left where no sky is seen


def paint(figure: Figure, texels: Texels) -> Canvas:
    canvas = Canvas(texels.points, texels.openness)
    layers = figure.layers(texels.points)
    on_top = np.min(list(layers.values()), axis=0)
    bare = layers["skin"] < on_top + EDGE_SOFTNESS
    canvas.paint(paint_skin, np.float32(bare))
    canvas.paint(paint_face.paint_face, np.float32(bare & (texels.points[:, 1] > COLLAR_HEIGHT)))
    for name, painter in PAINTERS.items():
        canvas.paint(painter, ramp(layers[name] - on_top, EDGE_SOFTNESS, 0))
    canvas.brighten(RIDGE_CONTRAST * np.tanh(texels.convexity * RIDGE_RADIUS))
    canvas.brighten((DARKEST_SHADE - 1) * (1 - texels.openness))
    return canvas
