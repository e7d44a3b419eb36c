"""Builds what is inside a machine, and the scrap that flies from it. Run it in Blender.

Each part is one mesh of closed solids, in millimetres, upright and facing +Z.
"""

import sys
from pathlib import Path
from typing import Callable, Sequence

import bpy
import numpy as np

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from kit import blender
from kit.arrays import Point
from weapons.parts import Assembly

MIDDLE = (0, 0, 0)


def _gear(part: Assembly, finish: str, at: Point, radius: float, teeth: int, depth: float) -> None:
    turns = np.arange(4 * teeth) * np.pi / (2 * teeth)
    radii = radius * np.tile((0.8, 1, 1, 0.8), teeth)
    outline = np.stack((radii * np.cos(turns), radii * np.sin(turns)), axis=1)
    rings = [[np.add((x, y, z), at) for x, y in outline] for z in (-depth / 2, depth / 2)]
    part.loft(finish, rings)
    part.turned("steel", [(-0.8 * depth, 0.3 * radius), (0.8 * depth, 0.3 * radius)], at, 6)


def core(part: Assembly) -> None:
    part.turned("plasma", [(-34, 24), (0, 28), (34, 24)], MIDDLE, 10, "y")
    for side in (-1, 1):
        cap = [(side * 30, 38), (side * 44, 38), (side * 50, 22), (side * 58, 12)]
        part.turned("worn", cap, MIDDLE, 10, "y")
    for turn in np.arange(5) * 2 * np.pi / 5:
        at = (32 * np.sin(turn), 0, 32 * np.cos(turn))
        part.turned("copper", [(-32, 4), (32, 4)], at, 4, "y")


def processor(part: Assembly) -> None:
    part.block("steel", 100, (-65, 65), (-35, 5), 4)
    part.block("dot", 104, (-40, 40), (-20, -12))
    for x in range(-40, 41, 20):
        part.block("copper", 7, (-55, 55), (3, 38), x=x)


def lens(part: Assembly) -> None:
    part.turned("steel", [(-12, 8), (-6, 12), (8, 12)], MIDDLE, 8)
    part.turned("plasma", [(6, 8), (12, 5)], MIDDLE, 8)


def tank(part: Assembly) -> None:
    part.turned("yellow", [(-95, 20), (-80, 40), (65, 40), (82, 18)], MIDDLE, 10, "y")
    part.turned("brass", [(80, 9), (96, 9), (96, 16), (104, 16)], MIDDLE, 6, "y")
    for y in (-50, 35):
        part.turned("steel", [(y - 8, 43), (y + 8, 43)], MIDDLE, 10, "y")


def motor(part: Assembly) -> None:
    part.turned("copper", [(-35, 30), (35, 30)], MIDDLE, 10, "x")
    part.turned("bright", [(-78, 6), (78, 6)], MIDDLE, 6, "x")
    for side in (-1, 1):
        part.turned("red", [(side * 22, 38), (side * 50, 38), (side * 58, 24)], MIDDLE, 10, "x")


def gearbox(part: Assembly) -> None:
    part.block("steel", 150, (-35, -10), (-60, 60), 4)
    _gear(part, "brass", (-30, 10, 5), 52, 12, 22)
    _gear(part, "bright", (45, -20, 5), 36, 9, 22)
    _gear(part, "copper", (45, 38, 5), 26, 7, 22)


def battery(part: Assembly) -> None:
    part.turned("red", [(-42, 18), (38, 18)], MIDDLE, 8, "y")
    part.turned("bright", [(20, 19), (40, 19), (40, 7), (47, 7)], MIDDLE, 8, "y")


def cog(part: Assembly) -> None:
    _gear(part, "brass", MIDDLE, 30, 9, 7)


def bolt(part: Assembly) -> None:
    part.turned("bright", [(-25, 5), (18, 5), (18, 11), (26, 11)], MIDDLE, 6)


def spring(part: Assembly) -> None:
    section = np.arange(3) * 2 * np.pi / 3
    part.loft(
        "worn",
        [
            [
                (r * np.cos(turn), r * np.sin(turn), 2.2 * turn - 27 + 2.5 * np.sin(angle))
                for angle, r in zip(section, 11 + 2.5 * np.cos(section))
            ]
            for turn in np.linspace(0, 8 * np.pi, 29)
        ],
    )


def plate(part: Assembly) -> None:
    part.slab("worn", 3, [(-28, -18), (8, -24), (14, -8), (30, 2), (6, 22), (-22, 14)], 0)


def build(path: Path, designs: Sequence[Callable[[Assembly], None]]) -> None:
    blender.clear()
    for design in designs:
        assembly = Assembly()
        design(assembly)
        assembly.finish(design.__name__)
    bpy.ops.export_scene.gltf(filepath=str(path))


if __name__ == "__main__":
    models = SOURCES.parent / "models"
    build(models / "machine_parts.glb", (core, processor, lens, tank, motor, gearbox, battery))
    build(models / "scrap.glb", (cog, bolt, spring, plate))
