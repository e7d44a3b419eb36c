"""A fighting knife, in millimetres from the middle of the grip. Its edge is at -Y."""

from .parts import Assembly

# z, then the heights of the edge, the grind line and the spine, and half the thickness.
BLADE = (
    (72, -17, -15, 17, 3),
    (88, -22, -4, 17, 3),
    (205, -22, -2, 17, 3),
    (245, -18, 0, 11, 2.4),
    (280, -7, 4, 8, 1.5),
    (300, 7.4, 7.7, 8, 0.2),
)


def knife(weapon: Assembly) -> None:
    edge = [[(0, low, z), (half, mid, z), (-half, mid, z)] for z, low, mid, _, half in BLADE]
    weapon.loft("blade", edge)
    flat = [
        [(half, mid, z), (half, top, z), (-half, top, z), (-half, mid, z)]
        for z, _, mid, top, half in BLADE
    ]
    weapon.loft("worn", flat)
    for z in range(100, 180, 11):
        weapon.slab("worn", 4, [(z, 16), (z + 9, 16), (z + 1, 22)], 0)
    guard = [(62, -34), (70, -38), (73, -30), (73, 26), (77, 33), (68, 32), (62, 22)]
    weapon.slab("steel", 20, guard, 1.5)
    rings = [(z + step, r) for z in range(-58, 56, 15) for step, r in ((0, 14), (7, 16.5))]
    weapon.turned("polymer", [*rings, (63, 14)], (0, 0, 0), 10)
    weapon.turned("steel", [(-80, 6), (-72, 16), (-62, 18), (-57, 14)], (0, 0, 0), 10)
