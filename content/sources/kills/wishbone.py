"""From behind: a kick folds the knees, and a boot in the back takes both arms off."""

from kit.clips import Keys, both_sides
from soldier.skeleton import ELBOW, WRIST

from .stage import Hold, Kill

GRIP = (30, 70, 75)
KICK_AT, KNEELS_AT, CAUGHT_AT, TORN_AT = 0.3, 0.62, 0.95, 1.55

HERO: dict[str, Keys] = {
    "hips": {0.16: (0.06, -0.05, 0.1), KICK_AT: (0.06, -0.1, 0.2), 0.55: (0, -0.1, 0.42)}
    | {CAUGHT_AT: (0.03, -0.16, 0.68), 1.2: (0.08, -0.08, 0.62), 1.48: (0.08, -0.13, 0.55)}
    | {1.66: (0.06, -0.08, 0.56), 1.95: (0, -0.08, 0.68), 2.5: (0, -0.03, 0.72)},
    "pelvis": {KICK_AT: (-12, 12), 0.55: (6, 4), CAUGHT_AT: (22,), 1.2: (2, 8), 1.48: (-6, 8)}
    | {1.66: (-16, 8), 1.95: (0,), 2.5: (1,)},
    "spine": {KICK_AT: (8,), CAUGHT_AT: (12,), 1.2: (14,), 1.48: (12,), 1.66: (-4,), 2.5: ()},
    "chest": {KICK_AT: (8, -8), CAUGHT_AT: (8,), 1.2: (10, -6), 1.48: (6, -6), 1.66: (-10, -6)}
    | {1.95: (-6,), 2.5: (1,)},
    "head": {KICK_AT: (18,), CAUGHT_AT: (-8,), 1.48: (6,), 1.7: (-8,), 2.1: (8,), 2.5: (12,)},
    "step.L": {0.52: (0, 0, 0.07), 0.68: (0, 0.08, 0.36), 0.84: (-0.03, 0, 0.62)},
    "step.R": {0.16: (0, 0.34, 0.26), KICK_AT: (-0.03, 0.42, 0.78), 0.4: (0, 0.25, 0.8)}
    | {0.52: (0.02, 0, 0.66), 0.98: (0.02, 0, 0.66), 1.1: (-0.04, 0.5, 0.85)}
    | {1.22: (-0.12, 0.72, 1.24), 1.5: (-0.12, 0.72, 1.27), 1.66: (-0.12, 0.66, 1.33)}
    | {1.95: (0.02, 0, 0.92)},
    "foot.L": {0.3: (0, 10), 0.54: (30, 6), 0.72: (-6, 6), 0.84: (0, 12)},
    "foot.R": {0.16: (-10, 10), KICK_AT: (-45, 15), 0.52: (0, 10), 1: (0, 10), 1.22: (-72, 0)}
    | {1.66: (-60, 0), 1.95: (0, 12)},
} | both_sides(
    {
        "arm": {KICK_AT: (20, 35, 10), 0.7: (30, 28, 10), 2.1: (-5, 40, 10), 2.5: (2, 17, 14)},
        "elbow": {KICK_AT: (90, 10), 0.7: (50, 10), 2.1: (30, 10), 2.5: (22, 5)},
        "shoulder": {CAUGHT_AT: (12, 0), 1.48: (14, 4), 1.7: (-12, 6), 2.5: (2, -4)},
        "claw": {0.2: GRIP, 0.75: (), CAUGHT_AT: GRIP, 2.08: GRIP, 2.18: (), 2.5: (10, 45, 58)},
    }
)

VICTIM: dict[str, Keys] = {
    "hips": {KICK_AT: (0, -0.03, 0), 0.44: (0, -0.2, 0.24), KNEELS_AT: (0, -0.47, 0.42)}
    | {0.8: (0, -0.49, 0.38), 1.22: (0, -0.48, 0.42), TORN_AT: (0, -0.48, 0.46)}
    | {1.7: (0, -0.5, 0.6)},
    "pelvis": {
        KICK_AT: (1,),
        0.44: (-12,),
        KNEELS_AT: (4,),
        0.8: (12,),
        1.22: (12,),
        TORN_AT: (16,),
    }
    | {1.7: (42,)},
    "spine": {KICK_AT: (), 0.46: (-10,), 0.74: (8,), 1.22: (-2,), TORN_AT: (-8,), 1.7: (4,)},
    "chest": {KICK_AT: (), 0.48: (-10,), 0.76: (8,), 1.22: (-6,), TORN_AT: (-14,), 1.7: (2,)},
    "neck": {KICK_AT: (5,), 0.5: (-14,), 0.78: (14,), 1.22: (0,), TORN_AT: (-16,)},
    "head": {KICK_AT: (), 0.5: (-20,), 0.78: (12,), 1.22: (-8, 20), 1.38: (-16, -14)}
    | {TORN_AT: (-26,)},
    "jaw": {KICK_AT: (), 0.45: (14,), 0.9: (6,), 1.4: (20,)},
} | both_sides(
    {
        "step": {KICK_AT: (0.01, 0, -0.08)},
        "foot": {KICK_AT: (0, 8), KNEELS_AT: (75, 0)},
        "arm": {KICK_AT: (0, 17, 14), 0.5: (20, 55), 0.75: (-20, 30), CAUGHT_AT: (-48, 26)}
        | {1.22: (-72, 24), TORN_AT: (-92, 22)},
        "elbow": {0.5: (45,), 0.75: (20,), CAUGHT_AT: (4,), 1.22: (-8,)},
        "shoulder": {CAUGHT_AT: (-6, 0), TORN_AT: (-22, 6)},
    }
)


def _hold(side: str, x: float) -> Hold:
    """On the outside of the forearm, just above the wrist."""
    mirror = (x, 1, 1)
    along, outward = (WRIST - ELBOW) * mirror, (x * 0.7, 0.7, 0)
    palm = WRIST * mirror - along * 0.2 + [0.045 * way for way in outward]
    spread = {TORN_AT: (), 1.72: (x * 0.2, 0.16, -0.3), 1.98: (x * 0.22, 0.1, -0.2)}
    spread |= {2.18: (x * 0.36, -0.1, -0.25)}
    fingers = (-x * 0.35, 0.35, 1)
    weight = {0.7: (0,), CAUGHT_AT: (1,), 2.14: (1,), 2.45: (0,)}
    into = [-way for way in outward]
    return Hold(side, f"forearm.{side}", palm, fingers, into, weight, TORN_AT, spread)


KILL = Kill(
    "wishbone",
    2.5,
    HERO,
    VICTIM,
    victim_ahead=1.0,
    victim_facing=0,
    holds=[_hold("L", 1), _hold("R", -1)],
    camera={0: (-2.7, 1.4, 0), 0.9: (-2.4, 1, 1.5), TORN_AT: (-1.7, 0.8, 2.8), 2.5: (-1.7, 1, 3.3)},
    camera_target={0: (0, 1.1, 0.6), 0.9: (0, 0.95, 1.05), 2.5: (0, 0.95, 1.1)},
    markers=[
        (0.2, "sound swing"),
        (KICK_AT, "sound bone_crack"),
        (KICK_AT, "shake 3"),
        (KNEELS_AT, "sound body_fall"),
        (CAUGHT_AT, "grab left left_forearm"),
        (CAUGHT_AT, "grab right right_forearm"),
        (1.22, "sound punch"),
        (1.5, "slow 0.3 0.35"),
        (TORN_AT, "sever left_upper_arm"),
        (TORN_AT, "sever right_upper_arm"),
        (1.66, "drop"),
        (2.1, "release both"),
    ],
)
