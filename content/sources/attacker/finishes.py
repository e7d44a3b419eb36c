"""Paints materials, seams and wear. A canvas's points are in millimetres, its relief in metres."""

from dataclasses import dataclass

import numpy as np

from kit.arrays import Array, bell, ramp
from kit.bake import Texels
from kit.canvas import Canvas
from kit.noise import Noise


@dataclass(frozen=True)
class Finish:
    colour: str
    blotch: str
    worn: str  # what shows where edges are rubbed
    wear: float
    grain: float  # metres of relief


FINISHES = {
    "leather": Finish("665747", "54473a", "98866b", 0.5, 0.00007),
    "armour": Finish("5f6553", "505647", "b0b2ab", 1.0, 0.00001),
    "steel": Finish("5d6166", "4a4d52", "b9bcc0", 0.65, 0.00001),
    "rubber": Finish("2f3032", "28282a", "5a5a5a", 0.5, 0.00003),
    "webbing": Finish("35362f", "2b2c27", "636253", 0.5, 0.0001),
    "cloth": Finish("535945", "373d32", "767a62", 0.4, 0.0001),
    "visor": Finish("c9782a", "b0641f", "e8b070", 0.3, 0),
    "skin": Finish("9c7f68", "8d705b", "a58a74", 0.1, 0.00003),
}
EDGE_CURVATURE = (50, 210)  # 1/m: where wear starts, and where it is complete


def groove(canvas: Canvas, away: Array, mask: Array, width: float) -> None:
    line = bell(away, width) * mask
    canvas.relief -= 0.0005 * width * line
    canvas.stain("484440", line)


def stitch(canvas: Canvas, away: Array, along: Array, mask: Array) -> None:
    """A seam where `away` is zero, with dashes of thread beside it."""
    groove(canvas, away, 0.7 * mask, 0.7)
    canvas.coat("b09c78", 0.75 * mask * bell(away - 1.4, 0.55) * ramp(np.sin(along * 1.7), -0.6, 0))


def rivet(canvas: Canvas, away: Array, mask: Array) -> None:
    groove(canvas, away - 2.6, mask, 0.7)
    canvas.coat("a4a6a6", mask * ramp(away, 2.3, 1.8))
    canvas.relief += 0.0006 * mask * bell(away, 1.8)


def coverage(layers: dict[str, Array]) -> dict[str, Array]:
    """How much of each layer is on top at each point; they sum to 1."""
    table = np.stack(list(layers.values()))
    shares = np.exp((table.min(axis=0) - table) / 0.15)
    return dict(zip(layers, shares / shares.sum(axis=0)))


def base_coat(canvas: Canvas, shown: dict[str, Array]) -> None:
    noise = Noise(21)
    blotches, grain = ramp(noise(canvas.points, 22, 3), -0.15, 0.3), noise(canvas.points, 1.1)
    for name, share in shown.items():
        finish = FINISHES[name]
        canvas.coat(finish.colour, ramp(share, 0, 0.6))
        canvas.coat(finish.blotch, share * blotches * 0.8)
        canvas.relief += finish.grain * share * grain
    canvas.brighten(0.06 * grain)
    if "leather" in shown:
        canvas.relief += 0.0003 * shown["leather"] * noise.ridges(canvas.points, (22, 7, 22))


def weather(canvas: Canvas, shown: dict[str, Array], texels: Texels) -> None:
    noise = Noise(22)
    chips = noise(canvas.points, 3.5, 2)
    edges = ramp(texels.convexity * (1 + 0.8 * chips), *EDGE_CURVATURE)
    scratches = ramp(noise(canvas.points, (1.1, 14, 9)) + 0.3 * chips, 0.78, 0.95)
    for name, share in shown.items():
        finish = FINISHES[name]
        canvas.coat(finish.worn, share * finish.wear * (0.8 * edges + 0.4 * scratches))
    canvas.stain("5a544e", 0.7 * ramp(texels.convexity, -30, -220))
    canvas.stain("66625e", 0.8 * ramp(texels.openness, 0.9, 0.25))
