"""Ground, hills and what grows on them."""

import math

import numpy as np
from scipy import ndimage

from . import surfaces
from .scenery import UP, Scenery, linear, unit

HORIZON = 1400  # metres
BARK = ("planks", "6b5a48")
_FIELD = surfaces.noise(200, 2, 30)


def rolling(x: np.ndarray, z: np.ndarray, span: float) -> np.ndarray:
    """Noise over the land, which repeats after `span` metres."""
    places = np.array([x, z]) * surfaces.SIZE / span
    return ndimage.map_coordinates(_FIELD, places, order=1, mode="grid-wrap")


def blend(base: np.ndarray, colour: str, share: np.ndarray) -> np.ndarray:
    return base + (linear(colour) - base) * share.clip(0, 1)[..., None]


def _stations(half: float, spacing: float) -> np.ndarray:
    """Evenly spaced out to `half`, and ever wider from there to the horizon."""
    outward, gap = list(np.arange(0, half + 0.1, spacing)), spacing
    while outward[-1] < HORIZON:
        gap = min(gap * 1.4, 75)
        outward.append(outward[-1] + gap)
    return np.array([-place for place in outward[:0:-1]] + outward)


def terrain(
    half_width: float, half_length: float, flat: tuple[float, float]
) -> tuple[np.ndarray, np.ndarray]:
    """Points and colours: level within `flat` metres across and along, and hilly beyond."""
    x, z = np.meshgrid(_stations(half_width, 2), _stations(half_length, 5))
    beyond = np.hypot((abs(x) - flat[0]).clip(0), (abs(z) - flat[1]).clip(0))
    ridges = 2.2 - 0.7 * abs(rolling(x, z, 9000)) + 0.12 * rolling(z, x, 2500)
    y = (beyond / 600).clip(0, 1) ** 1.4 * 48 * ridges.clip(0.2)
    colours = blend(linear("c2a884"), "8c9055", 0.35 + 0.4 * rolling(x, z, 260))
    colours = blend(colours, "9c8568", 0.5 * rolling(z, x, 110))
    colours = blend(colours, "56643f", (y / 25).clip(0, 1) * (0.6 + 0.4 * rolling(z, x, 2100)))
    colours = blend(colours, "9a948c", (y - 95) / 30)
    return np.dstack([x, y, z]), colours


def _crown(scenery: Scenery, middle: np.ndarray, radius: float, cards: int) -> None:
    """Cards of leaves, which are lit as a ball is."""
    green = linear(scenery.random.choice(["6f8440", "5c7438", "85884a"]))
    for _ in range(cards):
        offset = unit(scenery.random.normal(size=3)) * (1, 0.7, 1) * radius * 0.55
        across = unit(scenery.random.normal(size=3))
        up = unit(np.cross(across, scenery.random.normal(size=3)))
        corners = (
            offset + np.array([-across - up, across - up, across + up, up - across]) * radius * 0.7
        )
        normals = [unit(corner + UP * radius) for corner in corners]
        scenery.card("leaves", green * (0.9 + 0.5 * offset[1] / radius), middle + corners, normals)


def tree(scenery: Scenery, x: float, z: float) -> None:
    height = scenery.random.uniform(6, 10)
    with scenery.at(x, z, scenery.random.uniform(0, 360)):
        fork = np.array([0.2, height * 0.35, 0])
        scenery.rod(BARK, (0, -0.1, 0), fork, (0.28, 0.18), 5)
        for way in ((0.2, 0.27, 0.05), (-0.14, 0.25, 0.15), (-0.04, 0.45, -0.1)):
            tip = fork + np.array(way) * height
            scenery.rod(BARK, fork, tip, (0.14, 0.04), 3)
            _crown(scenery, tip, height * 0.29, 8)


def bush(scenery: Scenery, x: float, z: float) -> None:
    radius = scenery.random.uniform(0.6, 1.3)
    _crown(scenery, np.array([x, radius * 0.45, z]), radius, 6)


def tuft(scenery: Scenery, x: float, z: float) -> None:
    size, turn = scenery.random.uniform(0.25, 0.6), scenery.random.uniform(0, math.pi)
    colour = blend(linear("c9b672"), "87964c", np.array(scenery.random.random()))
    for angle in (turn, turn + math.pi / 2):
        across = np.array([math.cos(angle), 0, math.sin(angle)]) * size * 0.8
        corners = np.array([-across, across, across + UP * size, UP * size - across])
        scenery.card("grass", colour, corners + (x, 0, z), np.tile(UP, (4, 1)))
