"""A wooden club with iron bands and studs, in millimetres from the middle of the grip."""

from .parts import Assembly

# z and radius.
SHAFT = ((-132, 14), (-126, 25), (-112, 25), (-102, 15), (120, 16), (380, 27), (600, 41))
HEAD = ((740, 45), (785, 40), (800, 26))
BANDS = ((520, 38), (630, 44), (735, 47))


def club(weapon: Assembly) -> None:
    weapon.turned("wood", SHAFT + HEAD, (0, 0, 0), 12)
    wrap = [(z + step, r) for z in range(-100, 100, 20) for step, r in ((0, 16), (10, 18))]
    weapon.turned("tan", [*wrap, (104, 16)], (0, 0, 0), 10)
    for z, radius in BANDS:
        band = [(z - 20, radius - 3), (z - 16, radius), (z + 16, radius + 1), (z + 20, radius - 2)]
        weapon.turned("steel", band, (0, 0, 0), 12)
        studs = [(-radius - 11, 4), (-radius, 11), (radius, 11), (radius + 11, 4)]
        for axis in "xy":
            weapon.turned("worn", studs, (0, 0, z), 6, axis)
