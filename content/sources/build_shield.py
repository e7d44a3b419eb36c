"""Builds content/models/weapons/shield.glb, which faces +Z with its origin at the grip."""

from pathlib import Path

from build_truck import Solids

HALF_WIDTH, BOTTOM, TOP, THICKNESS = 0.27, -0.55, 0.4, 0.02
STRIPS = 6


def add_band(shield: Solids, finish: str, reach: int, y: tuple[float, float], proud: float) -> None:
    """A band that follows the shield's curve, for `reach` strips on each side of the middle."""
    for strip in range(-reach, reach):
        ends = []
        for x in (2 * HALF_WIDTH * (strip + step) / STRIPS for step in (0, 1)):
            back = 0.05 - 0.9 * x * x - proud
            front = back + THICKNESS + 2 * proud
            ends.append([(x, y[0], back), (x, y[1], back), (x, y[1], front), (x, y[0], front)])
        shield.loft(finish, ends)


if __name__ == "__main__":
    shield = Solids()
    add_band(shield, "steel", 3, (BOTTOM, TOP), 0)
    for edge in (BOTTOM - 0.01, TOP - 0.02):
        add_band(shield, "rubber", 3, (edge, edge + 0.03), 0.005)
    add_band(shield, "paint", 3, (-0.1, 0), 0.001)
    add_band(shield, "chrome", 2, (0.2, 0.32), 0.004)
    add_band(shield, "glass", 2, (0.215, 0.305), 0.006)
    shield.turned("rubber", (0, 0, 0), 1, [(-0.08, 0.016), (0.08, 0.016)])
    for y in (-0.09, 0.07):
        shield.block("chrome", (-0.012, 0.012), (y, y + 0.02), (-0.015, 0.052))
    shield.save(Path(__file__).resolve().parent.parent / "models" / "weapons" / "shield.glb")
