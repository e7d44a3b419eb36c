"""Parts that several guns share. Every grip and trigger is where the one hand pose expects it."""

import numpy as np

from .parts import Assembly, Span

RAIL_PITCH = 16  # millimetres


def grip(gun: Assembly, finish: str) -> None:
    gun.slab(finish, 31, [(-38, -62), (12, -66), (30, 50), (-42, 50), (-24, 30), (-27, 0)], 6)
    gun.slab("polymer", 33, [(-40, -70), (16, -74), (15, -64), (-40, -60)], 2)
    guard = [(20, 11), (80, 11), (92, 26), (92, 50), (87, 50), (87, 28), (78, 15), (20, 15)]
    gun.slab("polymer", 11, guard, 0)
    gun.slab("bright", 7, [(45, 50), (45, 32), (56, 18), (51, 33), (53, 50)], 0)


def rail(gun: Assembly, z: Span, y: float) -> None:
    gun.block("polymer", 15, z, (y - 2, y + 4))
    for start in np.arange(z[0], z[1] - 8, RAIL_PITCH):
        gun.block("steel", 20, (start, start + 9), (y + 3, y + 7))


def slots(
    gun: Assembly, width: float, starts: range, size: float, y: Span, lean: float = 0
) -> None:
    """Dark cuts that show on both sides of a part just narrower than `width`."""
    for z in starts:
        outline = [(z, y[0]), (z + size, y[0]), (z + size + lean, y[1]), (z + lean, y[1])]
        gun.slab("recess", width, outline, 0)


def bore(gun: Assembly, z: float, y: float, radius: float) -> None:
    gun.turned("recess", [(z - 1, radius), (z + 0.3, radius)], (0, y, 0), 8)


def notch_sight(gun: Assembly, z: float, y: float) -> None:
    for x in (-5.5, 5.5):
        gun.slab("polymer", 6, [(z, y - 1), (z + 14, y - 1), (z + 6, y + 7), (z, y + 7)], 0, x)
        gun.block("dot", 2.2, (z - 0.3, z + 1), (y + 3, y + 5.2), x=x)


def post_sight(gun: Assembly, z: float, y: Span) -> None:
    gun.slab("polymer", 4, [(z, y[0]), (z + 16, y[0]), (z + 8, y[1]), (z, y[1])], 0)
    gun.block("dot", 2.4, (z - 0.3, z + 1), (y[1] - 3.4, y[1] - 1))
