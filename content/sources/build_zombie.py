"""Builds content/models/zombie.glb. Run it in Blender, as content/README.md shows."""

import sys
import tempfile
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from kit import bake, blender, clips, rig
from kit.decimate import decimate
from kit.mesh import require_solid, untangle
from kit.puppet import Puppet
from kit.unwrap import unwrap
from kit.volume import Volume
from zombie import actions, figure, loops, skeleton
from zombie.paint import paint
from zombie.weights import skin_weights

TRIANGLES = 5900
CELL = 0.0025  # metres between samples of the sculpt
TEXTURE_SIZE = 2048
ROUGHNESS = 0.8


def build(output: Path, scratch: Path) -> None:
    blender.clear()
    sculpt = figure.Figure()
    volume = Volume(sculpt, figure.LOW, figure.HIGH, CELL)
    mesh = decimate(volume.surface, TRIANGLES, figure.mesh_detail)
    mesh.points[:, 1] = mesh.points[:, 1].clip(0)
    untangle(mesh)
    require_solid(mesh)
    weights = skin_weights(mesh)

    body = blender.mesh_object("zombie", mesh)
    unwrap(body, mesh, *figure.charts(mesh, weights))
    texels = bake.survey(body, mesh, sculpt, volume, TEXTURE_SIZE)
    canvas = paint(sculpt, texels)
    colour, normal = scratch / "zombie_colour.jpg", scratch / "zombie_normal.jpg"
    bake.save_colour(texels, canvas.colours, colour)
    bake.save_normals(texels, canvas.relief, normal)
    blender.set_material(body, colour, normal, ROUGHNESS)

    armature = rig.armature("zombie_rig", skeleton.BONES)
    rig.bind(body, armature, weights)
    puppet = Puppet(skeleton.BONES, palm_normal=skeleton.HAND.axes[0])
    for clip in loops.CLIPS + actions.CLIPS:
        clips.record(armature, puppet, clip)
    blender.export(output)
    print(f"{output}: {len(mesh.triangles)} triangles, {mesh.volume() * 1000:.1f} litres")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(SOURCES.parent / "models" / "zombie.glb", Path(folder))
