"""The joints of the left side in the A-pose, and the bones between them."""

from kit.arrays import Frame, vector
from kit.humanoid import Joints, chain, finger_bones, main_bones
from kit.rig import Bone
from kit.sculpt import MILLIMETRE

SHOULDER = vector(0.37, 1.79, -0.03)
ELBOW = vector(0.68, 1.5, -0.06)
WRIST = vector(0.96, 1.22, 0.03)
HIP = vector(0.145, 1.07, 0.0)
KNEE = vector(0.21, 0.61, 0.05)
ANKLE = vector(0.25, 0.14, -0.05)
BALL = vector(0.262, 0.04, 0.14)
TAIL = ("tail_1", "tail_2", "tail_3", "tail_4")
TAIL_JOINTS = [
    (0, 1.09, -0.15),
    (0, 0.92, -0.38),
    (0, 0.68, -0.54),
    (0, 0.5, -0.74),
    (0, 0.44, -1.04),
]

# The head's origin is between the ears, at eye level. On a limb, y runs down it, z points forward
# and x toward the body.
WORLD = Frame((0, 0, 0), scale=MILLIMETRE)
HEAD = Frame((0, 2.015, 0.14), scale=1.55 * MILLIMETRE)
UPPER_ARM = Frame(SHOULDER, ELBOW - SHOULDER, scale=MILLIMETRE)
FOREARM = Frame(ELBOW, WRIST - ELBOW, scale=MILLIMETRE)
HAND = Frame(WRIST, WRIST - ELBOW, scale=1.75 * MILLIMETRE)
JAW_HINGE = vector(0, -28, 8)
GAPE = 20  # degrees that the jaw is open in the bind pose

# Three fingers and a thumb. Each one's last stretch is its claw.
DIGITS = {
    "thumb": [(6, 24, 22, 19), (20, 54, 54, 15), (30, 80, 72, 12), (52, 124, 80, 2.6)],
    "index": [(-2, 94, 31, 15), (4, 136, 45, 13), (16, 163, 52, 11), (54, 206, 58, 2.6)],
    "middle": [(-4, 99, 0, 15), (2, 144, 1, 13.5), (15, 173, 2, 11), (54, 218, 3, 2.6)],
    "ring": [(-1, 92, -30, 14), (5, 131, -43, 12.5), (17, 156, -50, 10.5), (53, 197, -56, 2.6)],
}

JOINTS = Joints(
    trunk=[(0, 1.1, 0), (0, 1.25, 0), (0, 1.46, -0.01)]
    + [(0, 1.85, -0.02), (0, 1.96, 0.09), (0, 2.16, 0.13)],
    arm=[(0.06, 1.8, 0.0), SHOULDER, ELBOW, WRIST],
    leg=[HIP, KNEE, ANKLE, BALL, (0.266, 0.03, 0.27)],
    hand=HAND,
)
MAIN_BONES = main_bones(JOINTS) + chain(TAIL, "pelvis", TAIL_JOINTS)
BONES = [
    *MAIN_BONES,
    Bone("jaw", "head", HEAD.world(JAW_HINGE), HEAD.world((0, -135, 75))),
    *finger_bones(HAND, DIGITS),
]
