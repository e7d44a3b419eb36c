"""What flies: a grenade and a bullet, each in millimetres from its middle."""

import numpy as np

from .parts import Assembly

SEGMENT_ROWS = ((-42, 17), (-25, 27.5), (-6, 31), (13, 29.5), (29, 22))  # y, radius
SEGMENTS_AROUND = 10
CALIBRE = 7.82
BULLET_LENGTH = 32


def _segment(weapon: Assembly, rows: tuple, turn: float) -> None:
    """One raised tile of the casing, between two rows."""
    (low, low_radius), (high, high_radius) = rows
    rings = []
    for lift, inset in ((-2, 0), (1.8, 0.1), (2.8, 0.24)):
        ring = []
        for across, up in (
            (inset, inset),
            (1 - inset, inset),
            (1 - inset, 1 - inset),
            (inset, 1 - inset),
        ):
            angle = turn + across * 2 * np.pi / SEGMENTS_AROUND
            radius = low_radius + up * (high_radius - low_radius) + lift
            ring.append((radius * np.cos(angle), low + up * (high - low), radius * np.sin(angle)))
        rings.append(ring)
    weapon.loft("olive", rings)


def grenade(weapon: Assembly) -> None:
    middle = (0, 0, 0)
    core = [(y, radius - 1.5) for y, radius in SEGMENT_ROWS]
    weapon.turned("polymer", [(-46, 10), *core], middle, SEGMENTS_AROUND, "y")
    for rows in zip(SEGMENT_ROWS, SEGMENT_ROWS[1:]):
        for index in range(SEGMENTS_AROUND):
            _segment(weapon, rows, index * 2 * np.pi / SEGMENTS_AROUND)
    weapon.turned("yellow", [(28, 22), (34, 18), (37, 12)], middle, 16, "y")
    weapon.turned("worn", [(36, 11), (42, 11), (43, 8.5), (50, 8.5)], middle, 12, "y")
    weapon.block("steel", 16, (-12, 13), (47, 61), 1.4)
    lever = [(14, 61), (-16, 61), (-32, 32), (-35, -4), (-31, -26)]
    weapon.slab("worn", 12, lever + [(z - 2, y + 2.5) for z, y in lever[::-1]], 0.6)
    weapon.pin("bright", 26, -3, 54, 1.6)
    around, section = np.linspace(0, 2 * np.pi, 15), np.linspace(0, 2 * np.pi, 6)[:-1]
    ring = [
        [
            (13 + 1.2 * np.sin(s) + 5 * (1 - np.cos(a)), 44 + r * np.cos(a), -3 + r * np.sin(a))
            for s, r in zip(section, 11 + 1.2 * np.cos(section))
        ]
        for a in around
    ]
    weapon.loft("bright", ring)


def bullet(weapon: Assembly) -> None:
    radius, tip, middle = CALIBRE / 2, BULLET_LENGTH / 2, (0, 0, 0)
    nose = [
        (share * tip, 0.25 + (radius - 0.25) * (1 - share**2)) for share in np.linspace(0, 1, 10)
    ]
    tail = [(0.3 - tip, 2.2), (-tip, 2.4), (-tip, 2.9), (0.4 - tip, 3.2), (-11.5, radius)]
    crimp = [(-3.2, radius), (-2.9, radius - 0.2), (-2, radius - 0.2), (-1.7, radius)]
    weapon.turned("copper", tail + crimp + nose, middle, 24)
    weapon.turned("steel", [(0.15 - tip, 2.3), (1 - tip, 2.3)], middle)
    # The barrel's rifling leaves these marks, which show the spin.
    for turn in np.linspace(0, 2 * np.pi, 7)[:-1]:
        section = ((0, radius + 0.04), (0.1, radius + 0.04), (0.05, radius - 0.5))
        rings = [
            [(r * np.cos(turn + a + z / 40), r * np.sin(turn + a + z / 40), z) for a, r in section]
            for z in (-11.4, -7.4, -3.4)
        ]
        weapon.loft("wood", rings)
