"""The demon's clips. Keys are in seconds.

Beside the controls that `kit.puppet` lists, each tail bone has one: lift, swing right.
"""

from typing import Sequence

import numpy as np
from mathutils import Euler

from kit.clips import Clip, Keys, added, alternating, both_sides, flinch, keyed
from kit.clips import looped, pose, stride, wave
from kit.puppet import Pose, Puppet, Rotations

from .skeleton import TAIL

IDLE_SECONDS = 3.0
WALK_SECONDS = 1.3
WALK_SPEED = 1.2  # metres a second
ATTACK_SECONDS = 1.3
HIT_SECONDS = 0.4
DEATH_SECONDS = 1.6
TAIL_LAG = 0.11  # of a cycle, from each bone to the next


class TailedPuppet(Puppet):
    def solve(self, pose: Pose) -> Rotations:
        tail = {name: Euler(np.radians(pose[name])).to_quaternion() for name in TAIL}
        return super().solve(pose) | tail


def _swishing_tail(phase: float, swing: float) -> dict[str, Sequence[float]]:
    return {
        name: (wave(phase, 3, link * TAIL_LAG, 2), wave(phase, swing + 3 * link, link * TAIL_LAG))
        for link, name in enumerate(TAIL)
    }


def _tail_keys(keys: Keys, lag: float) -> dict[str, Keys]:
    """The same keys for every tail bone, each `lag` seconds after the one before."""
    return {
        name: {time + link * lag: values for time, values in keys.items()}
        for link, name in enumerate(TAIL)
    }


STANCE = pose(
    {
        "hips": (0, -0.06, -0.02),
        "pelvis": (5, -6),
        "spine": (4, 2),
        "chest": (6, 2),
        "neck": (-2, 1),
        "head": (-7, 1),
        "jaw": (-7,),
        "step.L": (0.02, 0, 0.1),
        "step.R": (0.03, 0, -0.1),
        "foot.L": (0, 10, 4),
        "foot.R": (0, 20, 4),
    }
    | both_sides({"shoulder": (5, -3), "arm": (10, 28, 18), "elbow": (30, 15), "wrist": (6,)})
    | both_sides({"claw": (5, 12, 18)})
)


def idle(time: float) -> Pose:
    """Heaves for breath, flexes its claws and swishes its tail."""
    phase = time / IDLE_SECONDS
    breath = wave(phase, 1, 0.25, 2)
    offsets = {
        "hips": (wave(phase, 0.02, 0.3), 0.008 * breath),
        "spine": (-1.2 * breath, wave(phase, 2, 0.35)),
        "chest": (-2.5 * breath, wave(phase, 2, 0.42)),
        "neck": (wave(phase, 2, 0.3, 2), wave(phase, 4, 0.7)),
        "head": (wave(phase, 2, 0.33, 2), wave(phase, 8, 0.72), wave(phase, 3, 0.5)),
        "jaw": (wave(phase, 5, 0.42, 2),),
    }
    arms = {
        "shoulder": (0, wave(phase, 2.5, 0.27, 2)),
        "arm": (0, wave(phase, 1.5, 0.32, 2)),
        "elbow": (wave(phase, 4, 0.35, 2),),
        "claw": (0, wave(phase, 14, 0.5), wave(phase, 16, 0.56)),
    }
    return added(STANCE, pose(offsets | both_sides(arms))) | pose(_swishing_tail(phase, 8))


def _stomping_limbs(phase: float) -> dict[str, Sequence[float]]:
    """The foot lands at phase 0."""
    lift = looped({0: (), 0.62: (), 0.76: (0.12,), 0.9: (0.08,)}, phase)[0]
    roll = {0: (-8, 10), 0.07: (0, 10), 0.36: (0, 10), 0.64: (42, 10), 0.85: (8, 10)}
    return {
        "step": (-0.06, lift, stride(phase, WALK_SPEED * WALK_SECONDS, 0.62) - 0.04),
        "foot": looped(roll, phase),
        "shoulder": (5 + wave(phase, 6, 0.52), -3 - wave(phase, 2, 0.16, 2)),
        "arm": (12 + wave(phase, 20, 0.54), 28, 18),
        "elbow": (32 + wave(phase, 14, 0.62), 15),
        "wrist": (6 + wave(phase, 8, 0.75),),
        "claw": (5, 14 + wave(phase, 8, 0.7), 20 + wave(phase, 8, 0.75)),
    }


def walk(time: float) -> Pose:
    phase = time / WALK_SECONDS
    trunk = {
        "hips": (wave(phase, 0.05, 0.28), -0.085 + wave(phase, 0.032, 0.31, 2)),
        "pelvis": (7, wave(phase, -9), wave(phase, 3, 0.22)),
        "spine": (4 + wave(phase, 1.5, 0.1, 2), wave(phase, 7, 0.03), wave(phase, -3, 0.26)),
        "chest": (6 + wave(phase, 2, 0.14, 2), wave(phase, 11, 0.06), wave(phase, -3, 0.3)),
        "neck": (-3, wave(phase, -4, 0.08)),
        "head": (-9 + wave(phase, 2, 0.2, 2), wave(phase, -5, 0.08), wave(phase, 3, 0.3)),
        "jaw": (-5 + wave(phase, 4, 0.22, 2),),
    }
    return pose(trunk | _swishing_tail(phase - 0.1, 10)) | alternating(_stomping_limbs, phase)


START = idle(0)

# Rears up roaring, steps in, and rakes down with the right claws at 0.57 s.
ATTACK: dict[str, Keys] = {
    "hips": {0.34: (-0.05, -0.05, -0.1), 0.57: (0.04, -0.2, 0.25), 0.76: (0.04, -0.21, 0.26)}
    | {1.06: (0, -0.1, 0.04)},
    "pelvis": {0.32: (-2, -24), 0.55: (12, 10), 0.76: (14, 14)},
    "spine": {0.35: (-4, -10, -4), 0.58: (9, 12, 2), 0.76: (10, 14)},
    "chest": {0.38: (-8, -16, -8), 0.61: (12, 20, 6), 0.78: (12, 22, 5)},
    "neck": {0.38: (2, 16), 0.6: (-8, -16), 0.78: (-8, -16)},
    "head": {0.38: (0, 24), 0.62: (-16, -20), 0.8: (-14, -22)},
    "jaw": {0.3: (14,), 0.6: (16,), 0.9: (-10,)},
    "shoulder.R": {0.38: (-12, 22), 0.6: (20, 4), 0.8: (18, -2)},
    "arm.R": {0.38: (95, 62, -25), 0.49: (135, 42, 0), 0.6: (84, 14, 30), 0.74: (48, 6, 45)},
    "elbow.R": {0.4: (66, 40), 0.56: (10, 45), 0.74: (32, 40)},
    "wrist.R": {0.44: (-30,), 0.55: (-14,), 0.68: (30,)},
    "claw.R": {0.36: (-14, -14, -12), 0.55: (5, 14, 16), 0.72: (24, 48, 52)},
    "arm.L": {0.36: (48, 40, 20), 0.64: (-6, 42, 10), 0.84: (-4, 38, 10)},
    "elbow.L": {0.36: (40, 35), 0.66: (62, 20)},
    "step.L": {0.26: (0.02, 0, 0.1), 0.41: (0.02, 0.14, 0.32), 0.54: (0.02, 0, 0.56)}
    | {0.88: (0.02, 0, 0.56), 1.05: (0.02, 0.08, 0.32), 1.22: (0.02, 0, 0.1)},
    "foot.L": {0.26: (6, 10), 0.48: (-10, 6), 0.56: (0, 6, 6), 0.88: (0, 6, 6), 1.05: (14, 10)},
    "foot.R": {0.36: (0, 20), 0.58: (28, 16, -6), 0.8: (30, 16, -6), 1.1: (0, 20)},
} | _tail_keys({0.3: (6, 18), 0.6: (12, -22), 0.9: (0, 6)}, 0.05)

# Offsets from the starting pose.
HIT: dict[str, Keys] = {
    "hips": {0.1: (0, -0.015, -0.05), 0.22: (0, -0.025, -0.03)},
    "spine": {0.07: (-5, -4), 0.26: (2, 1)},
    "chest": {0.067: (-9, -9, 3), 0.27: (3, 2)},
    "neck": {0.05: (5,), 0.14: (-5, -3)},
    "head": {0.05: (8,), 0.15: (-10, -10, -6), 0.31: (4, 2)},
    "jaw": {0.12: (20,)},
    "shoulder.L": {0.1: (4, 8)},
    "shoulder.R": {0.08: (-12, 8)},
    "arm.L": {0.13: (12, 10)},
    "arm.R": {0.12: (-6, 16, -12)},
    "elbow.L": {0.16: (24,)},
    "elbow.R": {0.15: (22,)},
    "claw.L": {0.12: (-12, -20, -26)},
    "claw.R": {0.12: (-12, -20, -26)},
} | _tail_keys({0.1: (12, -6)}, 0.03)

# Howls at the sky, drops on its knees at 0.83 s, and lands on its chest at 1.3 s.
DEATH: dict[str, Keys] = {
    "hips": {0.2: (0, -0.05, -0.13), 0.44: (-0.02, -0.08, -0.25), 0.64: (0, -0.22, -0.2)}
    | {0.83: (0, -0.51, 0), 0.95: (0, -0.48, 0.12), 1.07: (0, -0.51, 0.3), 1.19: (0, -0.68, 0.5)}
    | {1.29: (0, -0.87, 0.57), 1.38: (0, -0.845, 0.57), 1.48: (0, -0.88, 0.57)},
    "pelvis": {0.2: (-4, -8), 0.46: (-2, -2, -3), 0.83: (6, 3, 2), 1.07: (32, 4), 1.29: (82,)}
    | {1.5: (84,)},
    "spine": {0.16: (-7, -4), 0.5: (-6, 3), 0.92: (12, 2), 1.18: (2,), 1.33: (4,), 1.5: (2,)},
    "chest": {0.18: (-12, -8, 4), 0.52: (-10, 6), 0.96: (15, 3), 1.2: (-4,), 1.33: (3,), 1.5: (1,)},
    "neck": {0.06: (6,), 0.26: (-12,), 0.6: (-10,), 1.0: (10, 4), 1.24: (-20, 8), 1.5: (-12, 12)},
    "head": {0.06: (2,), 0.3: (-28, -8), 0.62: (-24, 10, 8), 1.02: (10, 8), 1.26: (-36, 14)}
    | {1.38: (-24, 18), 1.6: (-28, 20)},
    "jaw": {0.22: (18,), 0.66: (15,), 0.92: (-8,), 1.2: (4,), 1.32: (-14,), 1.6: (-8, 4)},
    "shoulder.L": {0.2: (-10, 12), 0.95: (10, -6), 1.25: (0, 10), 1.5: (12, 10)},
    "shoulder.R": {0.18: (-12, 12), 0.95: (10, -6), 1.25: (0, 0), 1.5: (9, 0)},
    "arm.L": {0.28: (14, 58, -10), 0.62: (12, 46, 0), 0.98: (24, 32, 0), 1.17: (34, 66, -50)}
    | {1.32: (14, 78, -68), 1.42: (6, 80, -76), 1.56: (10, 78, -78)},
    "arm.R": {0.26: (8, 62, -10), 0.62: (10, 42, 0), 1.0: (22, 28, 25), 1.22: (0, 34, 55)}
    | {1.36: (7, 34, 72), 1.45: (1, 35, 72), 1.58: (3, 35, 76)},
    "elbow.L": {0.3: (72, 10), 0.66: (52, 15), 1.0: (24, 35), 1.24: (62, 40), 1.5: (54, 35)},
    "elbow.R": {0.28: (76, 10), 0.66: (48, 15), 1.05: (10, 25), 1.5: (16, 30)},
    "wrist.L": {0.24: (-25,), 0.8: (20,), 1.25: (-32,), 1.6: (-28,)},
    "wrist.R": {0.22: (-25,), 0.8: (20,), 1.6: (4,)},
    "claw.L": {0.2: (-10, -12, -10), 0.6: (20, 44, 50), 1.3: (-30, -22, -20), 1.6: (-30, -14, -12)},
    "claw.R": {0.2: (-10, -12, -10), 0.6: (20, 44, 50), 1.3: (5, 8, 14), 1.6: (12, 22, 30)},
    "step.L": {0.08: (0.02, 0, 0.1), 0.22: (0.02, 0.09, -0.13), 0.36: (0.02, 0, -0.38)}
    | {0.62: (0.02, 0, -0.38), 0.86: (0.02, 0.12, -0.5), 1.08: (0.03, 0.155, -0.55)}
    | {1.25: (0.03, 0.17, -0.68), 1.36: (0.03, 0.2, -0.7), 1.52: (0.04, 0.11, -0.705)},
    "step.R": {0.36: (0.03, 0, -0.1), 0.48: (0.03, 0.06, -0.27), 0.6: (0.02, 0, -0.42)}
    | {0.64: (0.02, 0, -0.42), 0.86: (0.02, 0.12, -0.5), 1.08: (0.02, 0.155, -0.55)}
    | {1.25: (0.01, 0.17, -0.68), 1.4: (0, 0.18, -0.705), 1.58: (0, 0.12, -0.715)},
    "foot.L": {0.08: (0, 10), 0.3: (24, 8), 0.48: (8, 8), 0.64: (28, 6), 0.86: (88, 0, 6)}
    | {1.08: (108, 0, 6), 1.45: (142, -10, 20)},
    "foot.R": {0.34: (0, 20), 0.58: (26, 12), 0.86: (86, 4), 1.08: (106,), 1.5: (138, 0, 6)},
    "tail_1": {0.25: (18, 10), 0.85: (26, -8), 1.2: (-10, 4), 1.45: (-39, 10)},
    "tail_2": {0.3: (14, 14), 0.9: (18, -12), 1.28: (14, 4), 1.5: (-12, 8)},
    "tail_3": {0.35: (12, 16), 0.95: (4, -14), 1.34: (12, 4), 1.55: (-19, 6)},
    "tail_4": {0.4: (12, 18), 1.0: (-8, -16), 1.4: (10, 4), 1.6: (-19, 6)},
}

CLIPS = [
    Clip("idle", IDLE_SECONDS, idle),
    Clip("walk", WALK_SECONDS, walk),
    Clip("attack", ATTACK_SECONDS, lambda time: keyed(START, ATTACK, time, ATTACK_SECONDS)),
    Clip("hit", HIT_SECONDS, lambda time: flinch(START, HIT, HIT_SECONDS, time)),
    Clip("death", DEATH_SECONDS, lambda time: keyed(START, DEATH, time)),
]
