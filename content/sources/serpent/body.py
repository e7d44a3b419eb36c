"""The left half of the serpent. The head is in its own frame, with the jaw open."""

import numpy as np
from scipy.interpolate import PchipInterpolator

from kit.arrays import Array, Frame, vector
from kit.sculpt import Sculpt
from kit.shapes import box, ellipsoid, tube, web

from .skeleton import AXIS_HEIGHT, FIN_ROOT, GAPE, HEAD, JAW_HINGE, on_spine

EYE = vector(103, 72, 238)
# The jaw is drawn shut, then swung open by this frame.
JAW = Frame(JAW_HINGE, y=(0, np.cos(np.radians(GAPE)), np.sin(np.radians(GAPE))))
FIN_RADIUS = 0.008  # metres: half a membrane's thickness
HEAD_FIN_TIPS = [(255, 150, -150), (345, 55, -165), (330, -60, -140), (235, -145, -95)]
DORSAL_LINKS = np.arange(0.9, 17.5, 1.25)
TAIL_FIN_TIPS = [(0.25, 20.0), (0.13, 20.8), (0.0, 21.2), (-0.11, 20.6), (-0.17, 19.8)]

girth = PchipInterpolator((-1, 1.5, 6, 10, 15, 19, 21), (0.14, 0.13, 0.17, 0.16, 0.1, 0.04, 0.012))


def on_jaw(x: float, y: float, z: float, *radius: float) -> Array:
    return vector(*JAW.world(vector(x, y, z) - JAW_HINGE), *radius)


def _skull() -> Sculpt:
    clay = Sculpt(HEAD)
    clay.add(ellipsoid((0, 25, 100), (135, 108, 160)), 1)
    clay.add(tube((52, 22, 200, 66), (40, 8, 350, 48), (28, 6, 455, 43)), 30)
    clay.add(tube((0, 85, 150, 45), (0, 48, 330, 30), (0, 34, 470, 26), (0, 0, 500, 20)), 24)
    clay.carve(box(Frame((0, -130, 420)), (200, 100, 250), 30), 10)
    clay.add(tube((128, -12, 110, 26), (104, -16, 240, 16), (66, -18, 450, 14), pieces=4), 14)
    clay.add(ellipsoid((100, -20, 70), (55, 70, 85)), 16)
    clay.carve(ellipsoid(EYE + (22, 0, 12), (30, 24, 46)), 14)
    clay.add(tube((52, 66, 325, 13), (94, 104, 240, 22), (112, 122, 150, 24), pieces=4), 14)
    clay.add(tube((22, 44, 470, 14), (52, 44, 432, 15), (48, 42, 390, 8)), 10)
    clay.carve(ellipsoid((46, 30, 476), (13, 11, 20)), 6)
    return clay


def _jaw() -> Sculpt:
    clay = Sculpt(HEAD)
    ramus = [(88, -72, 70, 48), (66, -68, 230, 32), (34, -62, 380, 24), (8, -64, 450, 26)]
    clay.add(tube(*[on_jaw(*knot) for knot in ramus], pieces=6), 1)
    clay.add(ellipsoid(on_jaw(0, -84, 210), (66, 36, 220), JAW.axes[1]), 24)
    clay.add(tube(on_jaw(0, -52, 100, 30), on_jaw(0, -50, 320, 14)), 8)
    return clay


def hide() -> Sculpt:
    clay = Sculpt()
    for link in np.arange(0, 20.5, 0.5):
        ends = [(*on_spine(end), girth(end)) for end in (link, link + 0.5)]
        clay.add(tube(*ends), 1e-4)
    clay.add(_skull().shape(), 0.03)
    clay.add(_jaw().shape(), 0.015)
    return clay


def eyes() -> Sculpt:
    clay = Sculpt(HEAD)
    clay.add(ellipsoid(EYE - (12, 0, 0), (24, 25, 36)), 1)
    return clay


def horns() -> Sculpt:
    clay = Sculpt(HEAD)
    main = [(82, 105, 150, 40), (116, 175, 20, 35), (146, 215, -140, 24), (140, 300, -300, 5)]
    clay.add(tube(*main, pieces=10), 1)
    clay.add(tube((0, 50, 440, 24), (0, 100, 440, 14), (0, 145, 405, 5), pieces=4), 1)
    clay.add(tube((0, 110, 180, 26), (0, 175, 115, 6)), 1)
    clay.add(tube(on_jaw(0, -75, 410, 20), on_jaw(0, -150, 350, 5)), 1)
    return clay


def fangs() -> Sculpt:
    clay = Sculpt(HEAD)
    clay.add(tube((54, -15, 440, 17), (58, -80, 446, 13), (56, -150, 415, 4.5), pieces=5), 1)
    for x, z, size in ((74, 372, 52), (86, 312, 44), (97, 255, 34)):
        clay.add(tube((x, -18, z, 13), (x, -22 - size, z - 10, 4.5)), 1)
    for x, z, size in ((22, 445, 58), (42, 345, 36), (56, 280, 30)):
        clay.add(tube(on_jaw(x, -52, z, 12), on_jaw(x, -42 + size, z - 8, 4.5)), 1)
    return clay


def _fan(clay: Sculpt, root: Array, tips: list[Array], ray_radius: float) -> None:
    """Rays from the root, joined by a membrane that sags between their tips."""
    for tip in tips:
        clay.add(tube((*root, ray_radius), (*tip, FIN_RADIUS)), 0.004)
    for first, second in zip(tips, tips[1:]):
        sag = root + 0.76 * ((first + second) / 2 - root)
        for tip in (first, second):
            clay.add(web(root, tip, sag, FIN_RADIUS), 1e-4)


def head_fins() -> Sculpt:
    clay = Sculpt()
    _fan(clay, HEAD.world(FIN_ROOT), [HEAD.world(tip) for tip in HEAD_FIN_TIPS], 0.022)
    return clay


def dorsal_height(link: Array) -> Array:
    """Metres from the back to a fin's tip."""
    return np.interp(link, (0, 5, 18), (0.17, 0.19, 0.1))


def back_fins() -> Sculpt:
    clay = Sculpt()
    for link in DORSAL_LINKS:
        front, back = (on_spine(end) + (0, girth(end) - 0.02, 0) for end in (link, link + 1.05))
        tip = on_spine(link + 1.15) + (0, girth(link + 1) + dorsal_height(link), 0)
        clay.add(web(front, tip, back + (0, 0, 0.04), FIN_RADIUS), 1e-4)
        clay.add(tube((*front, 0.026), (*tip, FIN_RADIUS)), 0.006)
    tips = [vector(0, AXIS_HEIGHT + rise, on_spine(link)[2]) for rise, link in TAIL_FIN_TIPS]
    _fan(clay, on_spine(18.6), tips, 0.018)
    return clay
