"""Builds content/models/weapons/. Run it in Blender, as weapons/README.md shows."""

import sys
import tempfile
from pathlib import Path

import bpy

SOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCES))

from kit import blender
from weapons import chainsaw, club, elemental, guns, hand, knife, ordnance, sword
from weapons.parts import Assembly

WEAPONS = {
    "pistol": (guns.pistol, hand.TRIGGER),
    "rifle": (guns.rifle, hand.TRIGGER),
    "shotgun": (guns.shotgun, hand.TRIGGER),
    "sniper_rifle": (guns.sniper_rifle, hand.TRIGGER),
    "cutter": (guns.cutter, hand.TRIGGER),
    "acid_gun": (elemental.acid_gun, hand.TRIGGER),
    "flamethrower": (elemental.flamethrower, hand.TRIGGER),
    "arc_gun": (elemental.arc_gun, hand.TRIGGER),
    "frost_gun": (elemental.frost_gun, hand.TRIGGER),
    "bolt_gun": (elemental.bolt_gun, hand.TRIGGER),
    "bolt": (elemental.bolt, None),
    "sword": (sword.sword, hand.HILT),
    "club": (club.club, hand.HILT),
    "knife": (knife.knife, hand.HILT),
    "chainsaw": (chainsaw.chainsaw, hand.TRIGGER),
    "grenade": (ordnance.grenade, None),
    "grenade_held": (ordnance.grenade, hand.BALL),
    "bullet": (ordnance.bullet, None),
}


def build(models: Path, scratch: Path, names: list[str]) -> None:
    (models / "weapons").mkdir(exist_ok=True)
    for name in names:
        design, hold = WEAPONS[name]
        blender.clear()
        if hold:
            hand.add_hand(models / "attacker.glb", hold, scratch)
        assembly = Assembly()
        design(assembly)
        assembly.finish(name)
        bpy.ops.export_scene.gltf(filepath=str(models / "weapons" / f"{name}.glb"))


if __name__ == "__main__":
    chosen = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else list(WEAPONS)
    with tempfile.TemporaryDirectory() as folder:
        build(SOURCES.parent / "models", Path(folder), chosen)
