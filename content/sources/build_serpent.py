"""Builds content/models/serpent.glb. Run it in Blender, as content/README.md shows."""

import sys
import tempfile
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from kit import blender, clips, rig
from kit.layered import Model
from serpent import coil, figure, motion, skeleton
from serpent.paint import PAINTERS

TRIANGLES = 5000  # without the tendril
TEXTURE_SIZE = 1024
ROUGHNESS = 0.5


def build(output: Path, scratch: Path) -> None:
    blender.clear()
    model = Model(figure.FIGURE, TRIANGLES, figure.mesh_detail)
    body = model.textured(figure.charts(model.mesh), PAINTERS, TEXTURE_SIZE, ROUGHNESS, scratch)
    tendril, tendril_weights = coil.build(scratch)
    armature = rig.armature("serpent_rig", skeleton.BONES)
    rig.bind(body, armature, figure.skin_weights(model.mesh))
    rig.bind(tendril, armature, tendril_weights)
    for clip in motion.CLIPS:
        clips.record(armature, motion.Serpent(), clip)
    blender.export(output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(SOURCES.parent / "models" / "serpent.glb", Path(folder))
