"""Builds content/models/demon.glb. Run it in Blender, as content/README.md shows."""

import sys
import tempfile
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from demon import figure, motion, skeleton
from demon.paint import PAINTERS
from kit import blender, clips, rig
from kit.layered import Model

TRIANGLES = 6000
TEXTURE_SIZE = 1024
ROUGHNESS = 0.7


def build(output: Path, scratch: Path) -> None:
    blender.clear()
    model = Model(figure.FIGURE, TRIANGLES, figure.mesh_detail, floor=0)
    weights = figure.skin_weights(model.mesh)
    charts = figure.charts(model.mesh, weights)
    body = model.textured(charts, PAINTERS, TEXTURE_SIZE, ROUGHNESS, scratch)
    armature = rig.armature("demon_rig", skeleton.BONES)
    rig.bind(body, armature, weights)
    puppet = motion.TailedPuppet(skeleton.BONES, skeleton.HAND.axes[0])
    for clip in motion.CLIPS:
        clips.record(armature, puppet, clip)
    blender.export(output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(SOURCES.parent / "models" / "demon.glb", Path(folder))
