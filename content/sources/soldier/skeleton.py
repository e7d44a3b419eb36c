"""The joints of the left side in the A-pose, and the bones between them."""

from kit.arrays import Frame, vector
from kit.humanoid import Joints, finger_bones, main_bones
from kit.rig import Bone
from kit.sculpt import MILLIMETRE

SHOULDER = vector(0.205, 1.48, -0.02)
ELBOW = vector(0.42, 1.262, -0.04)
WRIST = vector(0.608, 1.07, 0.022)
HIP = vector(0.098, 0.96, 0.0)
KNEE = vector(0.128, 0.53, 0.018)
ANKLE = vector(0.148, 0.095, -0.03)
BALL = vector(0.156, 0.025, 0.115)

# All in millimetres. The head's origin is between the ears, at eye level. On a limb, y runs down
# it, z points forward and x toward the body.
WORLD = Frame((0, 0, 0), scale=MILLIMETRE)
HEAD = Frame((0, 1.704, 0.015), scale=1.06 * MILLIMETRE)
UPPER_ARM = Frame(SHOULDER, ELBOW - SHOULDER, scale=MILLIMETRE)
FOREARM = Frame(ELBOW, WRIST - ELBOW, scale=MILLIMETRE)
HAND = Frame(WRIST, WRIST - ELBOW, scale=1.08 * MILLIMETRE)

DIGITS = {
    "thumb": [(6, 22, 18, 17), (16, 50, 46, 14), (20, 74, 62, 12.5), (23, 96, 68, 10.5)],
    "index": [(-2, 94, 31, 12), (3, 134, 43, 11), (11, 156, 49, 10), (20, 174, 53, 9)],
    "middle": [(-4, 98, 9, 12), (1, 141, 12, 11), (10, 165, 14, 10), (20, 184, 15, 9)],
    "ring": [(-2, 94, -13, 11.5), (3, 135, -18, 10.5), (12, 157, -21, 9.5), (22, 175, -23, 8.5)],
    "little": [(0, 90, -33, 11), (4, 129, -43, 9.5), (12, 146, -48, 9), (21, 160, -51, 8)],
}

JOINTS = Joints(
    trunk=[(0, 0.98, 0), (0, 1.1, -0.005), (0, 1.27, -0.012)]
    + [(0, 1.535, -0.025), (0, 1.66, 0.002), (0, 1.82, 0.012)],
    arm=[(0.03, 1.5, 0.0), SHOULDER, ELBOW, WRIST],
    leg=[HIP, KNEE, ANKLE, BALL, (0.158, 0.02, 0.19)],
    hand=HAND,
)
MAIN_BONES = main_bones(JOINTS)
BONES = [
    *MAIN_BONES,
    Bone("jaw", "head", HEAD.world((0, -24, 8)), HEAD.world((0, -112, 85))),
    *finger_bones(HAND, DIGITS),
]
