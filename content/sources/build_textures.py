"""Builds content/textures/. It needs NumPy, SciPy and Pillow, but not Blender."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

FLAME_COLUMNS, FLAME_ROWS = 8, 3
FLAME_WIDTH, FLAME_HEIGHT = 96, 144  # pixels in a frame
DECAL_SIDE = 256
# From the coolest gas to the hottest, in sRGB.
FLAME_COLOURS = ((200, 70, 12), (235, 105, 22), (255, 150, 45), (255, 195, 95), (255, 235, 175))


def fractal(seed: int, *coordinates: np.ndarray, octaves: int = 4) -> np.ndarray:
    """Smooth noise of about -1 to 1, with features of size 1."""
    lattice = np.random.default_rng(seed).uniform(-1, 1, (32,) * len(coordinates))
    places = np.array(np.broadcast_arrays(*coordinates))
    return sum(
        ndimage.map_coordinates(lattice, places * 2**octave + 5 * octave, mode="grid-wrap")
        / 2**octave
        for octave in range(octaves)
    )


def smooth(low: float, high: float, value: np.ndarray) -> np.ndarray:
    share = ((value - low) / (high - low)).clip(0, 1)
    return share * share * (3 - 2 * share)


def swirls() -> np.ndarray:
    """Curl noise: a flow with no divergence, as two components on a grid of 4 by 4 units."""
    y, x = np.meshgrid(*[np.linspace(0, 4, 512)] * 2, indexing="ij")
    down, across = np.gradient(fractal(1, 5.5 * x, 3.2 * y, octaves=3), 4 / 512)
    return np.array([down, -across])


def flame_frame(age: float, flow: np.ndarray) -> np.ndarray:
    """Fuel that rises through swirls and cools. Each pixel traces its gas back to where it lit."""
    y, x = np.meshgrid(
        np.linspace(1, 0, FLAME_HEIGHT), np.linspace(-1 / 3, 1 / 3, FLAME_WIDTH), indexing="ij"
    )
    frame = smooth(1 / 3, 0.25, np.abs(x)) * smooth(1, 0.8, y) * smooth(0, 0.3, y)
    heat, step = np.zeros_like(x), 0.02
    for ago in np.arange(0, 0.8, step):
        time = 1.15 * age - ago
        place = np.array([y - 0.75 * time + 1.5, x + 2 + 0.1 * time]) * 128
        sway, lift = (ndimage.map_coordinates(part, place, order=1) for part in flow)
        fuel = smooth(0.3, 0.03, np.hypot(x, 1.5 * (y - 0.2))) * smooth(0.95, 0.45, time)
        heat = np.maximum(heat, fuel * (1 - ago / 0.8) * (0.85 + 0.035 * lift))
        stir = 0.025 + 0.08 * y
        x = x - step * (stir * sway - 1.1 * x)
        y = y - step * (stir * lift + 0.65 + 0.6 * y)
    stops = np.linspace(0.1, 1, len(FLAME_COLOURS))
    colour = [np.interp(heat, stops, channel) for channel in zip(*FLAME_COLOURS)]
    return np.dstack([*colour, 255 * smooth(0.16, 0.6, heat) * frame])


def flame() -> np.ndarray:
    flow = swirls()
    frames = [flame_frame(age, flow) for age in np.linspace(0, 1, FLAME_COLUMNS * FLAME_ROWS)]
    rows = [frames[row * FLAME_COLUMNS : (row + 1) * FLAME_COLUMNS] for row in range(FLAME_ROWS)]
    return np.vstack([np.hstack(row) for row in rows])


def _disc() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    y, x = np.meshgrid(*[np.linspace(-1, 1, DECAL_SIDE)] * 2, indexing="ij")
    return x, y, np.hypot(x, y)


def scorch() -> np.ndarray:
    x, y, radius = _disc()
    rays = fractal(3, 3 * x / (radius + 0.05), 3 * y / (radius + 0.05), radius)
    edge = radius * (1 + 0.18 * rays + 0.25 * fractal(4, 3 * x, 3 * y, octaves=5))
    soot = smooth(0.9, 0.15, edge) * smooth(1, 0.85, radius)
    grey = 14 + 45 * smooth(0.5, 1.1, fractal(5, 12 * x, 12 * y)) * soot + 22 * (1 - soot)
    return np.dstack([1.15 * grey, grey, 0.85 * grey, 240 * soot])


def rime() -> np.ndarray:
    """Feathers of frost that branch at sixty degrees, over a thin bloom."""
    random, side = np.random.default_rng(6), 2 * DECAL_SIDE
    canvas = Image.new("L", (side, side))
    pen = ImageDraw.Draw(canvas)

    def feather(root: complex, way: complex, depth: int) -> None:
        tip = root + way
        pen.line((root.real, root.imag, tip.real, tip.imag), 110 + 35 * depth, 1 + (depth > 1))
        for share in random.uniform(0.2, 0.95, 7 * (depth > 0)):
            turn = np.exp(1j * np.pi / 3 * random.choice((-1, 1)))
            feather(root + way * share, way * turn * 0.5 * (1.1 - share), depth - 1)

    for turn in random.uniform(0, 2 * np.pi, 150):
        root = side * (0.5 + 0.5j + random.uniform(0.03, 0.33) * np.exp(1j * turn))
        feather(root, side * random.uniform(0.06, 0.14) * np.exp(1j * random.normal(turn, 0.5)), 2)
    crystals = np.array(canvas.filter(ImageFilter.SMOOTH).reduce(2)) / 255
    x, y, radius = _disc()
    bloom = smooth(0.85, 0.1, radius * (1 + 0.3 * fractal(7, 4 * x, 4 * y)))
    cover = (0.55 * bloom + 0.75 * crystals).clip(0, 1) * smooth(1, 0.8, radius)
    return np.dstack([200 + 50 * crystals, 225 + 28 * crystals, 255 + 0 * x, 255 * cover])


def build(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for design in (flame, scorch, rime):
        pixels = design().clip(0, 255).round().astype(np.uint8)
        Image.fromarray(pixels).save(folder / f"{design.__name__}.png", optimize=True)


if __name__ == "__main__":
    build(Path(__file__).resolve().parent.parent / "textures")
