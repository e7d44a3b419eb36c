"""Builds content/models/soldier.glb. Run it in Blender, as content/README.md shows."""

import sys
import tempfile
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from kit import blender, clips, rig
from kit.layered import Model, build_gear
from kit.puppet import Puppet
from soldier import figure, head, motion, skeleton
from soldier.paint import HELMET_PAINTERS, PAINTERS, VEST_PAINTERS

TRIANGLES = 4800
TEXTURE_SIZE = 1024
HELMET_TRIANGLES = 600
HELMET_TEXTURE_SIZE = 384
VEST_TRIANGLES = 1300
VEST_TEXTURE_SIZE = 640
ROUGHNESS = 0.85
KNUCKLE_SHARE = 0.85  # he makes fists


def build(output: Path, scratch: Path) -> None:
    blender.clear()
    _, helmet = build_gear(
        head.HELMET, HELMET_TRIANGLES, HELMET_PAINTERS, HELMET_TEXTURE_SIZE, ROUGHNESS, scratch
    )
    vest_mesh, vest = build_gear(
        figure.VEST, VEST_TRIANGLES, VEST_PAINTERS, VEST_TEXTURE_SIZE, ROUGHNESS, scratch
    )
    model = Model(figure.FIGURE, TRIANGLES, figure.mesh_detail, floor=0)
    weights = figure.skin_weights(model.mesh)
    charts = figure.charts(model.mesh, weights)
    body = model.textured(charts, PAINTERS, TEXTURE_SIZE, ROUGHNESS, scratch)
    armature = rig.armature("soldier_rig", skeleton.BONES)
    rig.bind(body, armature, weights)
    rig.bind(vest, armature, figure.vest_weights(vest_mesh, model.mesh, weights))
    rig.attach(helmet, armature, "head")
    puppet = Puppet(skeleton.BONES, skeleton.HAND.axes[0], KNUCKLE_SHARE)
    for clip in motion.CLIPS:
        clips.record(armature, puppet, clip)
    blender.export(output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(SOURCES.parent / "models" / "soldier.glb", Path(folder))
