"""Tiling pictures. Most are nearly grey, so that a vertex colour can paint them."""

from pathlib import Path
from typing import Callable

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy.spatial import cKDTree

SIZE = 512
V, U = np.mgrid[0:SIZE, 0:SIZE] / SIZE
Field = np.ndarray


def noise(seed: int, low: float, high: float, stretch: float = 1) -> Field:
    """Spectral synthesis, between two frequencies, with a deviation of 1. It tiles."""
    steps = np.fft.fftfreq(SIZE) * SIZE
    frequency = np.hypot(steps[None, :], stretch * steps[:, None]).clip(1e-6)
    gain = (frequency >= low) * np.exp(-frequency / high) / frequency
    white = np.random.default_rng(seed).normal(size=(SIZE, SIZE))
    field = np.fft.ifft2(np.fft.fft2(white) * gain).real
    return field / field.std()


def step(field: Field, low: float, high: float) -> Field:
    return ((field - low) / (high - low)).clip(0, 1)


def cells(seed: int, count: int, warp: float) -> tuple[Field, Field]:
    """Worley noise: the distances to the nearest two of some scattered points."""
    tree = cKDTree(np.random.default_rng(seed).random((count, 2)), boxsize=1)
    places = np.dstack([U + warp * noise(seed + 1, 4, 40), V + warp * noise(seed + 2, 4, 40)])
    distances, _ = tree.query(places % 1 % 1, 2)
    return distances[..., 0], distances[..., 1]


def cracks(seed: int, count: int) -> Field:
    first, second = cells(seed, count, 0.008)
    return step(second - first, 0.006, 0.001) * step(noise(seed + 3, 1, 4), -0.3, 0.8)


def lit(height: Field) -> Field:
    """The shading of a relief under light from above."""
    return np.roll(height, -1, 0) - np.roll(height, 1, 0)


def grey(value: Field) -> Field:
    return np.dstack([value] * 3)


def stained(picture: Field, colour: tuple[float, float, float], share: Field) -> Field:
    return picture + (np.array(colour) - picture) * share[..., None]


def rusted(value: Field, seed: int) -> Field:
    rust = step(noise(seed, 3, 60, 3) + 0.5 * noise(seed + 1, 20, 200), 1, 2.2)
    return stained(grey(value), (0.52, 0.3, 0.17), 0.8 * rust)


def dirt() -> Field:
    stones = step(cells(1, 2500, 0.002)[0], 0.007, 0.003) * step(noise(4, 3, 90), 0, 1)
    value = 0.8 + 0.04 * noise(5, 3, 60) + 0.035 * noise(6, 60, 900) + 0.17 * lit(stones)
    value += 0.03 * lit(noise(7, 8, 70)) - 0.1 * cracks(8, 70)
    return stained(grey(value), (0.55, 0.58, 0.42), 0.45 * step(noise(12, 5, 300), 0.6, 1.8))


def asphalt() -> Field:
    value = 0.76 + 0.025 * noise(20, 2, 30) + 0.06 * noise(21, 110, 2000)
    return grey(value - 0.33 * cracks(22, 16) - 0.08 * step(noise(26, 3, 25), 1.4, 2))


def concrete() -> Field:
    value = 0.82 + 0.035 * noise(30, 2, 50) + 0.03 * noise(31, 70, 900)
    return grey(value - 0.1 * step(noise(32, 6, 60, 9), 0.3, 2) - 0.18 * cracks(33, 8))


def courses(columns: int, rows: int, seed: int) -> tuple[Field, Field, Field]:
    """A running bond: the place across and down each unit, and a random number for the unit."""
    row = (V * rows).astype(int)
    along = U * columns + row % 2 / 2
    tones = np.random.default_rng(seed).normal(size=(rows, columns))
    return along % 1, V * rows % 1, tones[row, along.astype(int) % columns]


def brick() -> Field:
    across, down, tone = courses(12, 36, 40)
    clay = (1 + 0.1 * tone + 0.06 * noise(41, 2, 400))[..., None] * (0.62, 0.45, 0.37)
    return stained(clay, (0.68, 0.64, 0.58), 1.0 * ((across < 0.05) | (down < 0.15)))


def plaster() -> Field:
    """It has fallen away in places, to the brick."""
    gone = step(noise(50, 1, 5) + 0.1 * noise(51, 12, 200), 1.75, 1.8)
    value = 0.9 + 0.02 * noise(52, 2, 300) - 0.09 * step(noise(53, 5, 50, 10), 0.4, 2)
    coat = grey(value - 0.15 * cracks(54, 12))
    return coat + (brick() - coat) * 0.75 * gone[..., None] - grey(0.25 * lit(gone))


def roof_tiles() -> Field:
    across, down, tone = courses(14, 10, 60)
    value = (0.62 + 0.3 * np.sin(np.pi * across)) * (0.6 + 0.4 * step(down, 0, 0.35))
    return grey(value * (1 + 0.09 * tone + 0.05 * noise(61, 2, 80)))


def planks() -> Field:
    tone = np.random.default_rng(70).normal(size=10)[(V * 10).astype(int)]
    value = 0.78 + 0.05 * tone + 0.06 * noise(71, 8, 200, 14).T
    return grey(value * np.where(V * 10 % 1 < 0.06, 0.45, 1))


def sheet_metal() -> Field:
    ribs = (2 * np.sin(2 * np.pi * 12 * U)).clip(-1, 1)
    return rusted(0.84 + 0.03 * noise(80, 2, 40), 81) * grey(1 + 0.05 * ribs + 0.3 * lit(ribs.T).T)


def paint() -> Field:
    return rusted(0.88 + 0.025 * noise(90, 2, 90), 91)


def _cutout(image: Image.Image) -> Image.Image:
    """Shrinks a drawing, with its colours spread under the clear pixels so that no fringe shows."""
    alpha = image.getchannel("A")
    colours = image.convert("RGB").filter(ImageFilter.MaxFilter(15))
    colours.paste(image.convert("RGB"), mask=alpha)
    pixels = np.array(colours)
    pixels[pixels.sum(axis=2) == 0] = 190
    merged = Image.merge("LA", (Image.fromarray(pixels).convert("L"), alpha))
    return merged.resize((SIZE // 2, SIZE // 2), Image.LANCZOS).convert("RGBA")


def leaves() -> Image.Image:
    image, random = Image.new("RGBA", (SIZE, SIZE)), np.random.default_rng(100)
    pen = ImageDraw.Draw(image)
    for twig in SIZE / 2 + random.normal(0, 85, (46, 2)).clip(-180, 180):
        for x, y in twig + random.normal(0, 22, (34, 2)):
            (along, across), tone = random.normal(0, 8, 2), int(random.uniform(140, 255))
            outline = [(x - along, y - across), (x + across / 2, y - along / 2)]
            outline += [(x + along, y + across), (x - across / 2, y + along / 2)]
            pen.polygon(outline, (tone, tone, tone, 255))
    return _cutout(image)


def grass() -> Image.Image:
    image, random = Image.new("RGBA", (SIZE, SIZE)), np.random.default_rng(110)
    pen = ImageDraw.Draw(image)
    for root in random.normal(0, 55, 110):
        lean, height = root * 0.7 + random.normal(0, 50), random.uniform(150, 490)
        tone = int(random.uniform(170, 255))
        spine = [
            (256 + root + lean * t * t, SIZE - height * t, 5 * (1 - t)) for t in (0, 0.4, 0.7, 1)
        ]
        outline = [(x - w, y) for x, y, w in spine] + [(x + w, y) for x, y, w in spine[::-1]]
        pen.polygon(outline, (tone, tone, tone, 255))
    return _cutout(image)


# Each with the metres that it spans, and its roughness.
TILING: dict[str, tuple[Callable[[], Field], float, float]] = {
    "dirt": (dirt, 4, 0.95),
    "asphalt": (asphalt, 7, 0.85),
    "concrete": (concrete, 3, 0.9),
    "brick": (brick, 3, 0.9),
    "plaster": (plaster, 4.5, 0.9),
    "roof_tiles": (roof_tiles, 3, 0.8),
    "planks": (planks, 1.6, 0.85),
    "sheet_metal": (sheet_metal, 3.2, 0.6),
    "paint": (paint, 2.5, 0.5),
}
CUTOUTS = {"leaves": leaves, "grass": grass}


def save_all(folder: Path) -> None:
    for name, (draw, _, _) in TILING.items():
        pixels = np.uint8(draw().clip(0, 1) * 255)
        Image.fromarray(pixels).save(folder / f"{name}.jpg", quality=80)
    for name, cut in CUTOUTS.items():
        cut().save(folder / f"{name}.png", optimize=True)
