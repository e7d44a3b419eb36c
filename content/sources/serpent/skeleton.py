"""A straight spine from the head at +Z to the tail, and a helix of bones around it."""

import numpy as np

from kit.arrays import Array, Frame, vector
from kit.rig import Bone, with_right_side
from kit.sculpt import MILLIMETRE

LINKS = 20
LINK_LENGTH = 0.215
AXIS_HEIGHT = 0.17
HEAD_Z = 1.95
COIL_RADIUS = 0.42
COIL_TURN = np.radians(45)  # from one link to the next

# Millimetres from where the skull meets the spine.
HEAD = Frame((0, AXIS_HEIGHT, HEAD_Z), scale=1.2 * MILLIMETRE)
JAW_HINGE = vector(0, -45, 70)
GAPE = 26  # degrees that the jaw is open in the bind pose
FIN_ROOT = vector(120, 10, 30)

SPINE = [f"spine_{link:02}" for link in range(1, LINKS + 1)]
COIL = [f"coil_{link:02}" for link in range(1, LINKS + 1)]


def on_spine(link: float) -> Array:
    """The head is link 0."""
    return vector(0, AXIS_HEIGHT, HEAD_Z - link * LINK_LENGTH)


def coil_outward(link: float) -> Array:
    angle = (link - 1) * COIL_TURN
    return vector(np.sin(angle), -np.cos(angle), 0)


def on_coil(link: float) -> Array:
    return on_spine(link) + COIL_RADIUS * coil_outward(link)


def _bones() -> list[Bone]:
    bones = [
        Bone("head", None, HEAD.origin, HEAD.world((0, 0, 480))),
        Bone("jaw", "head", HEAD.world(JAW_HINGE), HEAD.world((0, -220, 420))),
        Bone("fin.L", "head", HEAD.world(FIN_ROOT), HEAD.world((330, 30, -140))),
    ]
    for link, (name, parent, coil) in enumerate(zip(SPINE, ["head", *SPINE], COIL), 1):
        bones.append(Bone(name, parent, on_spine(link), on_spine(link + 1)))
        bones.append(Bone(coil, name, on_coil(link), on_coil(link + 1)))
    return with_right_side(bones)


BONES = _bones()
