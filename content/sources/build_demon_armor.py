"""Builds content/models/demon_armor.glb, in the demon's own space. Run it in Blender."""

import sys
import tempfile
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from demon import armor
from kit import blender
from kit.layered import build_gear

ROUGHNESS = 0.45


def build(output: Path, scratch: Path) -> None:
    blender.clear()
    for figure, triangles, texture_size in armor.PIECES:
        _, piece = build_gear(figure, triangles, armor.PAINTERS, texture_size, ROUGHNESS, scratch)
        blender.center_origin(piece)
    blender.export(output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(SOURCES.parent / "models" / "demon_armor.glb", Path(folder))
