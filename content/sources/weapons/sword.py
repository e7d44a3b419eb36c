"""A two-edged longsword, in millimetres from the middle of the grip."""

from .parts import Assembly

# z, half width, half thickness, and the depth of the fuller.
BLADE = (
    (120, 29, 4.5, 0),
    (150, 28, 4.5, 3),
    (720, 23, 3.8, 2.4),
    (790, 22, 3.6, 0),
    (950, 18, 3, 0),
    (1010, 11, 2.2, 0),
    (1050, 0.3, 0.2, 0),
)
GUARD = ((0, 92, 30, 28), (34, 92, 24, 24), (48, 94, 14, 15), (98, 106, 12, 12))
QUILLON = ((116, 116, 20, 17), (128, 124, 6, 6))  # as GUARD: y, z, depth, width


def _blade(weapon: Assembly) -> None:
    # Each face is a solid of its own, so that the ridges and the fuller shade crisply.
    for way in (-1, 1):
        rings = [
            [(0, way * half, z), (thick, way * half * 0.36, z), (-thick, way * half * 0.36, z)]
            for z, half, thick, _ in BLADE
        ]
        weapon.loft("blade", rings)
    rings = []
    for z, half, thick, fuller in BLADE:
        face = [(thick, -half * 0.36), (thick - fuller, 0), (thick, half * 0.36)]
        rings.append([(x, y, z) for x, y in face] + [(-x, y, z) for x, y in face[::-1]])
    weapon.loft("blade", rings)


def sword(weapon: Assembly) -> None:
    _blade(weapon)
    half = GUARD + QUILLON
    rings = [
        [(i * width / 2, y, z + j * depth / 2) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        for y, z, depth, width in [(-y, *rest) for y, *rest in half[:0:-1]] + list(half)
    ]
    weapon.loft("steel", rings, 1.8)
    weapon.slab("brass", 15, [(100, -31), (124, -31), (146, 0), (124, 31), (100, 31)], 1.5)
    weapon.turned("brass", [(-17, 8), (-14, 12), (14, 12), (17, 8)], (0, 0, 93), 12, "x")
    weapon.turned("red", [(-20, 3), (-17, 7), (17, 7), (20, 3)], (0, 0, 93), 8, "x")
    wrap = [(z + step, r) for z in range(-104, 64, 14) for step, r in ((0, 15), (7, 17))]
    weapon.turned("wood", [*wrap, (66, 15)], (0, 0, 0), 10)
    for z in (-114, 64):
        weapon.turned("brass", [(z, 15), (z + 3, 19), (z + 11, 19), (z + 14, 15)], (0, 0, 0))
    weapon.turned("steel", [(-14, 16), (-8, 27), (8, 27), (14, 16)], (0, 0, -136), 12, "x")
    weapon.pin("brass", 31, -136, 0, 9)
