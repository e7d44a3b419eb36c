"""Builds content/models/attacker.glb. Run it in Blender, as attacker/README.md shows."""

import sys
import tempfile
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from attacker import digits, skeleton
from attacker.arm import Arm
from attacker.assembly import dress, extract, share_atlas, skinned
from attacker.glove import Glove
from attacker.leg import Leg
from kit import blender, rig


def build(output: Path, scratch: Path) -> None:
    blender.clear()
    glove, arm, leg = shells = [extract(piece) for piece in (Glove(), Arm(), Leg())]
    share_atlas(shells)
    armature = rig.armature("attacker_rig", skeleton.BONES)
    limbs = [
        skinned("left_arm", [glove, arm], skeleton.HAND, ".L", armature),
        skinned("right_arm", [glove, arm], skeleton.HAND, ".R", armature),
        skinned("right_leg", [leg], skeleton.LEG, ".R", armature),
    ]
    dress("attacker", limbs, shells, scratch)
    for name, pose in digits.POSES.items():
        skeleton.record(armature, name, pose)
    blender.export(output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(SOURCES.parent / "models" / "attacker.glb", Path(folder))
