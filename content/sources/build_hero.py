"""Builds content/models/hero.glb. Run it in Blender, as attacker/README.md shows."""

import sys
import tempfile
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from attacker import skeleton
from attacker.arm import Arm
from attacker.assembly import dress, extract, share_atlas, skinned
from attacker.glove import Glove
from attacker.helmet import Helmet
from attacker.leg import Leg
from attacker.trunk import Trunk
from kit import blender, rig


def build(output: Path, scratch: Path) -> None:
    blender.clear()
    shells = [extract(piece) for piece in (Glove(), Arm(), Leg(), Trunk(), Helmet())]
    glove, arm, leg, trunk, helmet = shells
    share_atlas(shells)
    armature = rig.armature("hero_rig", skeleton.whole_body())
    bodies = [
        skinned("trunk", [trunk, helmet], skeleton.BODY, "", armature),
        skinned("left_arm", [glove, arm], skeleton.HAND, ".L", armature),
        skinned("right_arm", [glove, arm], skeleton.HAND, ".R", armature),
        skinned("left_leg", [leg], skeleton.LEG, ".L", armature),
        skinned("right_leg", [leg], skeleton.LEG, ".R", armature),
    ]
    dress("hero", bodies, shells, scratch)
    blender.export(output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(SOURCES.parent / "models" / "hero.glb", Path(folder))
