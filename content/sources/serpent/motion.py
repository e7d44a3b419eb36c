"""The serpent's controls and clips. Angles are in degrees and keys in seconds.

    place     left, up and forward, in metres, of the middle of the body
    head      bow, turn left: in the world, whatever the neck does
    jaw       open from shut
    fins      flare forward, ripple of the tendril
    rear      how far (0 to 1) the body is drawn into an S
    curl      how far (0 to 1) the front and the back are wound up
    swim      the phase (0 to 1) of the waves that run down the body, and their strength (0 to 1)
    stretch   the share by which every link is longer
"""

import numpy as np
from mathutils import Euler, Quaternion, Vector

from kit.arrays import Array, ramp
from kit.clips import Clip, Keys, Shifts, keyed, pose, wave
from kit.puppet import Pose, Rotations

from .skeleton import COIL, COIL_RADIUS, GAPE, LINK_LENGTH, LINKS, SPINE, coil_outward

IDLE_SECONDS = 2.0
ATTACK_SECONDS = 1.2
CURL_SECONDS = 1.2
SWIM_SWAY = 14
SQUASH = 0.06  # the share by which a passing wave changes a link's length
CURL_PER_LINK = 27
CURL_SLOPE = 9
CURLED_COIL_RADIUS = 0.24  # the tendril tightens, to fit between the turns of the body
# By link, the S's slope up toward the head, and its sway.
REAR_SLOPE = ((0, 1.5, 3, 5, 7, 9, 11, 14, 17, 20), (0, 10, 75, 128, 95, 20, -28, -12, 18, 30))
REAR_SWAY = ((0, 6, 10, 14, 18, 20), (0, 0, 30, -45, 35, 45))

_LINKS = np.arange(LINKS + 1)


def _attitudes(controls: Pose) -> list[Quaternion]:
    """How the head and each link are turned in the world."""
    phase, strength, _ = controls["swim"]
    rear = controls["rear"][0]
    curl = np.interp(_LINKS, (0, LINKS), controls["curl"][:2])
    wound = np.cumsum(curl * CURL_PER_LINK * (1 + _LINKS / 60) * ramp(_LINKS, 0, 4))
    sway = strength * ramp(_LINKS, 0, 6) * wave(phase, SWIM_SWAY, _LINKS / 13)
    turns = sway + rear * np.interp(_LINKS, *REAR_SWAY) + wound
    slopes = rear * np.interp(_LINKS, *REAR_SLOPE) + curl * (CURL_SLOPE + 45 * ramp(_LINKS, 6, 2))
    bows = -slopes
    bows[0], turns[0] = controls["head"][:2]
    bows[1] = (bows[0] + bows[2]) / 2
    return [
        Euler(np.radians((bow, turn, 0)), "XYZ").to_quaternion() for bow, turn in zip(bows, turns)
    ]


def _lengthenings(controls: Pose) -> Array:
    """Metres added to the link that ends at each spine bone."""
    phase, strength, _ = controls["swim"]
    return LINK_LENGTH * (controls["stretch"][0] + strength * wave(phase, SQUASH, _LINKS[1:] / 10))


class Serpent:
    def solve(self, controls: Pose) -> Rotations:
        world = _attitudes(controls)
        flare, ripple, _ = np.radians(controls["fins"])
        rotations = {
            "head": world[0],
            "jaw": Quaternion((1, 0, 0), np.radians(controls["jaw"][0] - GAPE)),
            "fin.L": Quaternion((0, 1, 0), -flare),
            "fin.R": Quaternion((0, 1, 0), flare),
        }
        for link, (name, coil) in enumerate(zip(SPINE, COIL), 1):
            rotations[name] = world[link - 1].inverted() @ world[link]
            flutter = wave(controls["swim"][0], ripple, link / 10, 2)
            rotations[coil] = Quaternion(np.cross(coil_outward(link), (0, 0, 1)), flutter)
        return rotations

    def shifts(self, controls: Pose) -> Shifts:
        extra = _lengthenings(controls)
        spans = [
            turn @ Vector((0, 0, -LINK_LENGTH - more))
            for turn, more in zip(_attitudes(controls), extra)
        ]
        middle = np.cumsum(spans, axis=0).mean(axis=0)
        straight_middle = np.float64([0, 0, -LINK_LENGTH * (LINKS + 1) / 2])
        shifts = {"head": controls["place"] + straight_middle - middle}
        curl = np.interp(_LINKS, (0, LINKS), controls["curl"][:2])
        for link, (name, coil) in enumerate(zip(SPINE, COIL), 1):
            shifts[name] = np.float64([0, 0, -extra[link - 1]])
            shifts[coil] = coil_outward(link) * (CURLED_COIL_RADIUS - COIL_RADIUS) * curl[link]
        return shifts


def idle(time: float) -> Pose:
    phase = time / IDLE_SECONDS
    return pose(
        {
            "place": (0, wave(phase, 0.03, 0.25)),
            "head": (wave(phase, 3, 0.4), wave(phase, 3, 0.75)),
            "jaw": (13 + wave(phase, 7, 0.45) + wave(phase, 2, 0, 3),),
            "fins": (wave(phase, 13, 0.25, 2), 12),
            "rear": (),
            "curl": (),
            "swim": (phase, 1),
            "stretch": (),
        }
    )


START = idle(0)

# Is fully reared at 0.45 s; the jaws shut at full reach at 0.67 s.
ATTACK: dict[str, Keys] = {
    "place": {0.42: (0, 0.3, -0.1), 0.48: (0, 0.3, -0.08), 0.63: (0, 0, 1.27), 0.74: (0, 0, 1.3)},
    "head": {0.3: (14,), 0.47: (-4,), 0.58: (-16,), 0.68: (8,), 0.8: (4, 10), 0.92: (2, -6)},
    "jaw": {0.25: (24,), 0.47: (48,), 0.6: (72,), 0.67: (1,), 0.88: (2,)},
    "fins": {0.35: (42, 22), 0.5: (46, 22), 0.62: (-24, 5), 0.85: (-10, 12)},
    "rear": {0.4: (0.96,), 0.48: (1,), 0.63: (0,), 0.72: (-0.05,), 0.95: (0.2,)},
    "swim": {0.45: (0.3, 0.3), 0.64: (0.5, 0.15), ATTACK_SECONDS: (1, 1)},
    "stretch": {0.46: (-0.08,), 0.63: (0.09,), 0.74: (0.06,), 0.95: (-0.03,)},
}
DESPAWN: dict[str, Keys] = {
    "place": {CURL_SECONDS: (0, 0.35)},
    "head": {0.3: (-18,), CURL_SECONDS: (22,)},
    "jaw": {0.3: (44,), 0.9: (1,)},
    "fins": {0.3: (36, 20), CURL_SECONDS: (-26, 0)},
    "curl": {0.5: (0.2, 0.6), 0.95: (0.85, 1), CURL_SECONDS: (1, 1)},
    "swim": {0.8: (0.4, 0)},
    "stretch": {CURL_SECONDS: (-0.06,)},
}

CLIPS = [
    Clip("idle", IDLE_SECONDS, idle),
    Clip(
        "attack",
        ATTACK_SECONDS,
        lambda time: keyed(START, ATTACK, time, ATTACK_SECONDS)
        | keyed({"swim": START["swim"]}, {"swim": ATTACK["swim"]}, time),
    ),
    Clip("spawn", CURL_SECONDS, lambda time: keyed(START, DESPAWN, CURL_SECONDS - time)),
    Clip("despawn", CURL_SECONDS, lambda time: keyed(START, DESPAWN, time)),
]
