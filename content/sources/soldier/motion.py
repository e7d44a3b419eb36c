"""The soldier's clips. `kit.puppet` lists what each control's numbers mean; keys are in seconds."""

from typing import Sequence

from kit.clips import Clip, Keys, added, alternating, both_sides, flinch, keyed
from kit.clips import looped, pose, stride, wave
from kit.puppet import Pose

IDLE_SECONDS = 3.0
WALK_SECONDS = 1.1
WALK_SPEED = 1.3  # metres a second
ATTACK_SECONDS = 0.9
HIT_SECONDS = 0.4
DEATH_SECONDS = 1.4
FIST = (20, 98, 100)

STANCE = pose(
    {
        "hips": (0, -0.022, 0),
        "pelvis": (1, -8),
        "spine": (0, 2),
        "chest": (1, 2),
        "neck": (5, 2),
        "head": (-3, 2),
        "jaw": (),
        "step.L": (0, 0, 0.07),
        "step.R": (0.01, 0, -0.08),
        "foot.L": (0, 4),
        "foot.R": (0, 18),
    }
    | both_sides({"shoulder": (2, -4), "arm": (0, 17, 14), "elbow": (16, 5), "wrist": (4,)})
    | both_sides({"claw": (10, 45, 58)})
)


def idle(time: float) -> Pose:
    """Breathes, shifts his weight and scans from side to side."""
    phase = time / IDLE_SECONDS
    breath = wave(phase, 1, 0.25)
    scan = {0: (), 0.12: (), 0.24: (1, 20), 0.42: (0, 22), 0.58: (1, -18), 0.78: (0, -20), 0.92: ()}
    offsets = {
        "hips": (wave(phase, 0.014, 0.3), wave(phase, 0.003, 0.1, 2)),
        "pelvis": (0, 0, wave(phase, 1.2, 0.3)),
        "spine": (-0.6 * breath, 0, wave(phase, -1.2, 0.35)),
        "chest": (-1.2 * breath, 0.15 * looped(scan, phase - 0.04)[1]),
        "neck": 0.4 * looped(scan, phase - 0.01),
        "head": 0.8 * looped(scan, phase),
    }
    arms = {"shoulder": (0, 1.3 * breath), "elbow": (wave(phase, 2.5, 0.4),)}
    return added(STANCE, pose(offsets | both_sides(arms)))


def _marching_limbs(phase: float) -> dict[str, Sequence[float]]:
    """The heel lands at phase 0."""
    lift = looped({0: (), 0.6: (), 0.72: (0.055,), 0.88: (0.03,)}, phase)[0]
    roll = {0: (-18, 5), 0.1: (0, 5), 0.34: (0, 5), 0.5: (20, 5), 0.64: (50, 5), 0.84: (6, 5)}
    return {
        "step": (-0.05, lift, stride(phase, WALK_SPEED * WALK_SECONDS, 0.6) - 0.055),
        "foot": looped(roll, phase),
        "shoulder": (2 + wave(phase, 4, 0.5), -4),
        "arm": (wave(phase, 21, 0.52), 16, 12),
        "elbow": (20 + wave(phase, 14, 0.58), 5),
        "wrist": (4 + wave(phase, 4, 0.7),),
        "claw": (16, 62, 72),
    }


def walk(time: float) -> Pose:
    phase = time / WALK_SECONDS
    trunk = {
        "hips": (wave(phase, 0.02, 0.28), -0.038 + wave(phase, 0.021, 0.27, 2)),
        "pelvis": (3, wave(phase, -7), wave(phase, 2.5, 0.2)),
        "spine": (1, wave(phase, 5, 0.02), wave(phase, -2, 0.22)),
        "chest": (1 + wave(phase, 1, 0.1, 2), wave(phase, 7, 0.04), wave(phase, -1, 0.25)),
        "neck": (4, wave(phase, -2.5, 0.05)),
        "head": (-6 + wave(phase, -1, 0.12, 2), wave(phase, -2.5, 0.05)),
        "jaw": (),
    }
    return pose(trunk) | alternating(_marching_limbs, phase)


START = idle(0)

# Raises his guard, steps in, and lands a right cross at 0.4 s.
ATTACK: dict[str, Keys] = {
    "hips": {0.22: (-0.02, -0.06, -0.03), 0.39: (0.02, -0.1, 0.17), 0.52: (0.02, -0.1, 0.16)}
    | {0.74: (0, -0.05, 0.02)},
    "pelvis": {0.22: (2, -26), 0.37: (7, 14), 0.52: (6, 12)},
    "spine": {0.24: (2, -8), 0.39: (5, 12), 0.52: (4, 10)},
    "chest": {0.26: (3, -12), 0.4: (4, 18, -3), 0.52: (4, 13)},
    "neck": {0.24: (6, 20), 0.4: (0, -19), 0.52: (2, -16)},
    "head": {0.24: (-2, 23), 0.4: (-8, -22), 0.52: (-7, -18)},
    "shoulder.R": {0.26: (-10, 4), 0.4: (16, 8), 0.5: (12, 6)},
    "arm.R": {0.25: (8, 26, 8), 0.4: (104, 46, 55), 0.48: (100, 44, 55), 0.66: (28, 22, 18)},
    "elbow.R": {0.2: (104, 15), 0.3: (108, 20), 0.4: (-8, 30), 0.48: (-2, 30), 0.66: (92, 15)},
    "wrist.R": {0.4: (0, -6)},
    "claw.R": {0.16: FIST, 0.7: FIST},
    "arm.L": {0.22: (52, 14, 18), 0.42: (22, 20, 16), 0.62: (26, 18, 16)},
    "elbow.L": {0.22: (84, 15), 0.42: (112, 10), 0.62: (96, 10)},
    "claw.L": {0.16: FIST, 0.7: FIST},
    "step.L": {0.16: (0, 0, 0.07), 0.26: (0, 0.06, 0.22), 0.36: (0, 0, 0.38), 0.6: (0, 0, 0.38)}
    | {0.72: (0, 0.05, 0.22), 0.85: (0, 0, 0.07)},
    "foot.L": {0.16: (6, 4), 0.32: (-10, 0), 0.39: (0, 0), 0.6: (0, 0), 0.73: (12, 4)},
    "foot.R": {0.24: (0, 18), 0.4: (32, 2, -6), 0.54: (28, 2, -6), 0.76: (0, 18)},
}

# Offsets from the starting pose.
HIT: dict[str, Keys] = {
    "hips": {0.1: (0, -0.02, -0.05), 0.22: (0, -0.03, -0.035)},
    "pelvis": {0.08: (-3, -4)},
    "spine": {0.07: (-6, -4), 0.26: (3, 1)},
    "chest": {0.067: (-9, -9, 3), 0.27: (4, 2)},
    "neck": {0.05: (8,), 0.14: (-5, -3), 0.3: (3,)},
    "head": {0.05: (12,), 0.15: (-9, -8, -5), 0.31: (4, 2)},
    "shoulder.L": {0.1: (4, 9)},
    "shoulder.R": {0.08: (-10, 9)},
    "arm.L": {0.13: (20, 10)},
    "arm.R": {0.12: (10, 18, -10)},
    "elbow.L": {0.16: (44,)},
    "elbow.R": {0.15: (36,)},
    "claw.L": {0.12: (-15, -32, -40)},
    "claw.R": {0.12: (-15, -32, -40)},
}

# Staggers back a step, buckles, and lands on his seat at 0.83 s and his back at 1.0 s.
DEATH: dict[str, Keys] = {
    "hips": {0.15: (0, -0.035, -0.11), 0.36: (-0.02, -0.1, -0.34), 0.54: (-0.01, -0.26, -0.6)}
    | {0.7: (0, -0.54, -0.83), 0.83: (0, -0.82, -0.96), 0.92: (0, -0.79, -1.0)}
    | {1.04: (0, -0.818, -1.03)},
    "pelvis": {0.15: (-6, -12), 0.4: (-10, -4, 3), 0.65: (-26, 4), 0.83: (-54, 3), 1.0: (-80,)},
    "spine": {0.12: (-7, -5), 0.45: (2,), 0.8: (12,), 1.0: (-1,), 1.1: (3,), 1.25: (0,)},
    "chest": {
        0.12: (-10, -10, 4),
        0.45: (3, 5),
        0.84: (12, 2),
        1.02: (-3,),
        1.12: (2,),
        1.3: (-2,),
    },
    "neck": {0.05: (12,), 0.2: (-10,), 0.55: (6,), 0.9: (18,), 1.08: (-18, 6), 1.17: (-10, 10)}
    | {1.32: (-20, 14)},
    "head": {0.05: (8,), 0.22: (-22, -10, -6), 0.6: (-6,), 0.92: (14,), 1.1: (-14, 12)}
    | {1.2: (-4, 24), 1.4: (-10, 34, 6)},
    "jaw": {0.2: (3,)},
    "shoulder.L": {0.15: (-6, 10), 0.8: (10, 6), 1.1: (-6, 6)},
    "shoulder.R": {0.15: (-10, 10), 0.8: (10, 6), 1.1: (-6, 0)},
    "arm.L": {0.22: (36, 34, 10), 0.6: (66, 40, 0), 0.88: (58, 58, -25), 1.1: (-10, 72, -70)}
    | {1.2: (-2, 74, -66), 1.34: (-8, 74, -80)},
    "arm.R": {0.2: (22, 42, 0), 0.6: (52, 34, 10), 0.86: (44, 40, 0), 1.06: (-10, 40, -20)}
    | {1.16: (-3, 42, -30), 1.3: (-9, 42, -45)},
    "elbow.L": {0.25: (62,), 0.62: (26,), 0.95: (50,), 1.3: (48,)},
    "elbow.R": {0.22: (56,), 0.62: (22,), 1.0: (40,), 1.3: (6,)},
    "wrist.L": {0.2: (-25,), 0.9: (22,), 1.3: (-8,)},
    "wrist.R": {0.2: (-25,), 0.9: (22,), 1.3: (-8,)},
    "claw.L": {0.18: (0, 2, 6), 1.0: (5, 12, 18), 1.4: (12, 26, 36)},
    "claw.R": {0.18: (0, 2, 6), 1.0: (5, 12, 18), 1.4: (12, 26, 36)},
    "step.L": {0.08: (0, 0, 0.07), 0.22: (0, 0.07, -0.16), 0.36: (0.01, 0, -0.38)}
    | {0.76: (0.01, 0, -0.38), 0.98: (0.04, 0.12, -0.17), 1.2: (0.08, 0.015, -0.06)},
    "step.R": {0.32: (0.01, 0, -0.08), 0.46: (0.01, 0.05, -0.18), 0.6: (0.01, 0, -0.28)}
    | {
        0.8: (0.01, 0, -0.28),
        0.98: (0, 0.06, -0.25),
        1.14: (0, 0, -0.24),
        1.4: (0.02, 0.012, -0.12),
    },
    "foot.L": {0.08: (0, 4), 0.28: (20, 6), 0.44: (0, 8), 0.68: (0, 8), 0.98: (-50, 10)}
    | {1.3: (-62, 26, 14)},
    "foot.R": {0.2: (0, 18), 0.36: (-14, 14), 0.6: (-4, 12), 0.9: (-32, 12), 1.4: (-48, 22, 26)},
}

CLIPS = [
    Clip("idle", IDLE_SECONDS, idle),
    Clip("walk", WALK_SECONDS, walk),
    Clip("attack", ATTACK_SECONDS, lambda time: keyed(START, ATTACK, time, ATTACK_SECONDS)),
    Clip("hit", HIT_SECONDS, lambda time: flinch(START, HIT, HIT_SECONDS, time)),
    Clip("death", DEATH_SECONDS, lambda time: keyed(START, DEATH, time)),
]
