"""The looping clips. `kit.puppet` lists what each control's numbers mean."""

from kit.clips import Clip, added, looped, pose, stride, wave
from kit.puppet import Pose

IDLE_SECONDS = 4.0
WALK_SECONDS = 1.4
WALK_SPEED = 0.8  # metres a second

STANCE = pose(
    {
        "hips": (0, -0.05, -0.02),
        "pelvis": (5, -8, 3),
        "spine": (9, 3, -2),
        "chest": (15, 4, -6),
        "neck": (12, 0, 4),
        "head": (-33, 2, 11),
        "jaw": (-3,),
        "shoulder.L": (12, -6),
        "shoulder.R": (10, 5),
        "arm.L": (30, 28, 22),
        "arm.R": (30, 10, 18),
        "elbow.L": (10, 25),
        "elbow.R": (42, 45),
        "wrist.L": (10,),
        "wrist.R": (22,),
        "claw.L": (8, 12, 24),
        "claw.R": (15, 25, 40),
        "step.L": (0.0, 0, 0.08),
        "step.R": (0.03, 0, -0.12),
        "foot.L": (0, -4, -2),
        "foot.R": (0, 20, -8),
    }
)


def idle(time: float) -> Pose:
    """Sways from foot to foot, each link trailing the one below; the head lolls and snaps back."""
    phase = time / IDLE_SECONDS
    breath = wave(phase, 1, 0.2, 2)
    loll = {0: (), 0.3: (7, -9, 9), 0.5: (11, -12, 13), 0.56: (-7, 10, -12), 0.62: (-3, 6, -7)}
    gnash = {0: (), 0.3: (5, 3), 0.5: (7, 4), 0.56: (-10,), 0.63: (3,), 0.69: (-10,), 0.82: (2, -2)}
    twitch = {0: (), 0.5: (-3, -8, -8), 0.57: (14, 24, 20), 0.68: (4, 2, 10)}
    offsets = {
        "hips": (wave(phase, 0.035, 0.25), wave(phase, 0.006, 0.05, 2), wave(phase, 0.015, 0.1)),
        "pelvis": (0, wave(phase, 3, 0.3), wave(phase, 2.5, 0.25)),
        "spine": (-breath, wave(phase, 2, 0.38), wave(phase, -3, 0.33)),
        "chest": (-2.2 * breath, wave(phase, 3, 0.45), wave(phase, -2.5, 0.42)),
        "neck": looped(loll, phase + 0.015) * 0.45,
        "head": looped(loll, phase),
        "jaw": looped(gnash, phase),
        "shoulder.L": (0, 1.5 * breath),
        "shoulder.R": (0, 2 * breath + looped(twitch, phase + 0.02)[0] * 0.4),
        "arm.L": (wave(phase, 4, 0.3, 2), wave(phase, 5, 0.48)),
        "arm.R": (wave(phase, 3, 0.34, 2), wave(phase, -4, 0.5)),
        "elbow.L": (wave(phase, 4, 0.37, 2),),
        "elbow.R": (wave(phase, 4, 0.42, 2) + looped(twitch, phase)[0] * 0.7,),
        "wrist.L": (wave(phase, 6, 0.6),),
        "wrist.R": (-looped(twitch, phase - 0.02)[1],),
        "claw.L": (0, wave(phase, 8, 0.1, 2), wave(phase, 8, 0.15, 2)),
        "claw.R": looped(twitch, phase - 0.01),
    }
    return added(STANCE, pose(offsets))


def _walking_feet(phase: float) -> Pose:
    """The bare left foot stamps down at phase 0; the booted right is hauled after it."""
    length = WALK_SPEED * WALK_SECONDS
    lame = phase - 0.54
    left_lift = looped({0: (), 0.68: (), 0.8: (0.07,), 0.92: (0.045,)}, phase)[0]
    right_lift = looped({0: (), 0.56: (), 0.68: (0, 0.022), 0.85: (0.06, 0.016)}, lame)
    left_roll = {0: (-12, 2), 0.08: (0, 2), 0.42: (0, 2), 0.68: (44, 2), 0.84: (14, 4)}
    right_roll = {0: (10, 22, -12), 0.1: (0, 22, -16), 0.3: (0, 22, -14), 0.56: (34, 22, -12)}
    right_roll |= {0.68: (44, 36, -12), 0.88: (24, 40, -10)}
    return pose(
        {
            "step.L": (-0.035, left_lift, stride(phase, length, 0.68) - 0.01),
            "step.R": (*right_lift[:2] - (0.01, 0), stride(lame, length, 0.56) - 0.07),
            "foot.L": looped(left_roll, phase),
            "foot.R": looped(right_roll, lame),
        }
    )


def walk(time: float) -> Pose:
    phase = time / WALK_SECONDS
    rise = {0: (0, -0.085, 0.02), 0.1: (0.025, -0.105, 0.035), 0.34: (0.055, -0.035, -0.005)}
    rise |= {0.54: (0.015, -0.062, -0.03), 0.72: (-0.045, -0.07, -0.02), 0.86: (-0.04, -0.056)}
    # The weight of each footfall, which reaches the chest, head and hands one after another.
    jolt = {0: (-0.3,), 0.13: (1,), 0.38: (-0.8,), 0.66: (0.45,), 0.87: (-0.6,)}

    def thud(delay: float) -> float:
        return looped(jolt, phase - delay)[0]

    controls = {
        "hips": looped(rise, phase),
        "pelvis": (7 + 2 * thud(0), -6 + wave(phase, -11, 0.02), wave(phase, -5, 0.32)),
        "spine": (8 + 3 * thud(0.03), 4 + wave(phase, 6, 0.07), wave(phase, 1.5, 0.45)),
        "chest": (11 + 3.5 * thud(0.06), 8 + wave(phase, 7, 0.13), -4 + wave(phase, -3, 0.45)),
        "neck": (10 + 3 * thud(0.1), -3, 4 + wave(phase, 3, 0.35)),
        "head": (-31 + 5 * thud(0.15), -3 + wave(phase, -5, 0.2), 9 + wave(phase, 7, 0.5)),
        "jaw": (-1 + 5 * thud(0.19), wave(phase, 2, 0.6)),
        "shoulder.L": (10, -5 - 3 * thud(0.07)),
        "shoulder.R": (16, 10 - 3 * thud(0.07)),
        "arm.L": (48 + wave(phase, 17, 0.62), 28 + wave(phase, 5, 0.45), 20),
        "arm.R": (92 - 5 * thud(0.12), 20 + wave(phase, 6, 0.2), 25),
        "elbow.L": (28 + wave(phase, 15, 0.74), 45),
        "elbow.R": (14 - 7 * thud(0.18), 55),
        "wrist.L": (20 + wave(phase, -12, 0.85),),
        "wrist.R": (6 + 12 * thud(0.24),),
        "claw.L": (10, 15 + 6 * thud(0.25), 28 + 6 * thud(0.28)),
        "claw.R": (8, 14 + wave(phase, 18, 0.45), 24 + wave(phase, 20, 0.52)),
    }
    return pose(controls) | _walking_feet(phase)


CLIPS = [Clip("idle", IDLE_SECONDS, idle), Clip("walk", WALK_SECONDS, walk)]
