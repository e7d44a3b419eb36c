"""The joints of the left side in the A-pose, and the bones between them."""

from kit.arrays import Frame, vector
from kit.humanoid import Joints, finger_bones, main_bones
from kit.rig import Bone
from kit.sculpt import MILLIMETRE

SHOULDER = vector(0.182, 1.452, -0.02)
ELBOW = vector(0.392, 1.238, -0.04)
WRIST = vector(0.578, 1.048, 0.022)
HIP = vector(0.092, 0.94, 0.0)
KNEE = vector(0.118, 0.515, 0.018)
ANKLE = vector(0.138, 0.085, -0.03)
BALL = vector(0.15, 0.025, 0.105)

# Millimetres from between the ears, at eye level.
HEAD = Frame((0, 1.679, 0.018), scale=1.05 * MILLIMETRE)
JAW_HINGE = vector(0, -24, 8)
MOUTH = vector(0, -83, 84)

# Millimetres: y runs down the limb, z points forward and x toward the body.
UPPER_ARM = Frame(SHOULDER, ELBOW - SHOULDER, scale=MILLIMETRE)
FOREARM = Frame(ELBOW, WRIST - ELBOW, scale=MILLIMETRE)
HAND = Frame(WRIST, WRIST - ELBOW, scale=1.05 * MILLIMETRE)

# In the hand's frame, knuckle to tip: x (toward the palm), y, z (toward the thumb), radius.
DIGITS = {
    "thumb": [(6, 22, 18, 15), (20, 55, 47, 12), (29, 82, 63, 10.5), (39, 108, 69, 7.5)],
    "index": [(-2, 94, 29, 11), (5, 138, 42, 9.8), (17, 163, 48, 8.3), (31, 184, 52, 6.2)],
    "middle": [(-4, 98, 8, 11), (3, 147, 12, 10), (17, 175, 14, 8.5), (32, 196, 15, 6.2)],
    "ring": [(-2, 94, -12, 10.5), (6, 139, -17, 9.5), (20, 164, -20, 8), (35, 184, -22, 6)],
    "little": [(2, 85, -30, 10), (9, 119, -43, 8.6), (20, 138, -50, 7.5), (33, 155, -54, 5.8)],
}

JOINTS = Joints(
    trunk=[(0, 0.96, 0), (0, 1.08, -0.005), (0, 1.25, -0.012)]
    + [(0, 1.5, -0.025), (0, 1.635, 0.005), (0, 1.79, 0.015)],
    arm=[(0.03, 1.47, 0.0), SHOULDER, ELBOW, WRIST],
    leg=[HIP, KNEE, ANKLE, BALL, (0.153, 0.02, 0.17)],
    hand=HAND,
)
MAIN_BONES = main_bones(JOINTS)
BONES = [
    *MAIN_BONES,
    Bone("jaw", "head", HEAD.world(JAW_HINGE), HEAD.world((0, -132, 62))),
    *finger_bones(HAND, DIGITS),
]
