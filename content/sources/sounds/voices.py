"""Throats: glottal pulses and breath, shaped by formants."""

import numpy as np
from scipy import signal

from .synthesis import RATE, Curve, Take, Wave, band, peak, resonate, saturate

# A man's first four formants, in hertz.
UH, AH, SCHWA = (620, 1150, 2450, 3400), (740, 1180, 2550, 3500), (460, 1250, 2350, 3300)
FORMANT_WIDTHS = (100, 120, 190, 260)
FORMANT_LEVELS = (1, -0.85, 0.5, -0.3)  # signs alternate so that the valleys do not cancel
OVERSAMPLING = 4


def _glottis(take: Take, pitch: Wave, roughness: Curve) -> tuple[Wave, Wave]:
    """The pressure that the vocal folds radiate, and how far they are open."""
    pitch = pitch / take.size * (1 + 0.02 * take.wander(25) + 0.09 * roughness * take.wander(140))
    cycles = np.cumsum(np.repeat(pitch, OVERSAMPLING)) / (RATE * OVERSAMPLING)
    # Rosenberg's pulse, with the short open phase of a strained voice.
    rising, falling = (cycles % 1 / 0.38).clip(0, 1), ((cycles % 1 - 0.38) / 0.1).clip(0, 1)
    flow = np.sin(np.pi / 2 * rising) ** 2 * np.cos(np.pi / 2 * falling)
    # A rough voice weakens every other pulse, and others by chance.
    index = cycles.astype(int)
    lapses = 0.5 * (index % 2) + take.random.uniform(0, 0.45, index[-1] + 1)[index]
    flow *= 1 - lapses * np.repeat(roughness + 0 * pitch, OVERSAMPLING)
    flow = signal.resample_poly(flow, 1, OVERSAMPLING)
    return peak(np.gradient(flow)), flow


def _mouth(take: Take, source: Wave, vowels: dict[float, tuple[int, ...]]) -> Wave:
    wave = 0.1 * band(source, 80, 350)
    for index, (width, level) in enumerate(zip(FORMANT_WIDTHS, FORMANT_LEVELS)):
        track = take.curve({at: take.near(vowel[index], 0.05) for at, vowel in vowels.items()})
        wave += level * resonate(source, track / take.size, width)
    return peak(wave)


def pain_grunt(take: Take) -> Wave:
    end, top = take.near(0.26, 0.15), take.near(160)
    pitch = take.curve({0: 0.75 * top, 0.05: top, 0.6 * end: 0.8 * top, end: 0.45 * top})
    pulses, flow = _glottis(take, pitch, take.curve({0: 0.7, 0.06: 0.35, end: 1}))
    voiced = take.curve({0: 0, 0.018: 1, 0.55 * end: 0.75, end: 0})
    breath = take.curve({0: 0, 0.008: 0.2, 0.05: 0.06, end: 0.2, 0.38: 0})
    source = (pulses + 0.3 * flow * take.noise(400, 6000)) * voiced + breath * take.noise(300, 6000)
    wave = _mouth(take, source, {0: UH, 0.07: AH, end: SCHWA})
    return take.room(saturate(wave, 1.8), 0.035, 0.12)


def death_rattle(take: Take) -> Wave:
    """A groan slows to single pulses, while the last breath bubbles through liquid."""
    failing = take.near(0.42, 0.2)
    pitch = take.curve({0: 105, 0.1: take.near(118), failing: 62, 0.8: 27, 1.2: 14})
    pulses, flow = _glottis(take, pitch, take.curve({0: 0.5, failing: 1}))
    effort = take.curve({0: 0, 0.06: 1, failing: 0.8, 0.85: 0.6, 1.25: 0})
    gurgle = 0.65 + 0.35 * take.wander(32)
    # Slow pulses are weak, so the folds' closing is heard as knocks instead.
    knocks = peak(np.diff(pulses, prepend=0).clip(0) / pitch)
    source = (pulses + 1.5 * knocks + (0.07 + 0.3 * flow) * take.noise(300, 5500)) * effort * gurgle
    wave = _mouth(take, source, {0: UH, 0.2: AH, 0.7: UH, 1.2: SCHWA})
    wet = take.curve({0: 0, failing: 0.6, 0.85: 1, 1.2: 0})
    wave += 0.3 * take.bubbles(60, wet, (220, 1300)) + 0.08 * take.crackle(50, wet, (1500, 4500))
    return take.room(saturate(wave, 1.6), 0.04, 0.12)


def hiss(take: Take) -> Wave:
    """Breath forced through a narrow glottis, brightening as the jaws part."""
    force = take.curve({0: 0, take.near(0.09): 0.8, take.near(0.28): 1, 0.6: 0.65, 0.86: 0})
    gape = (0.78 + 0.22 * force + 0.02 * take.wander(12)) / take.size
    wave = 0.3 * take.noise(3000, 12000)
    for pitch, width, level in (
        (1700, 400, 0.25),
        (3600, 700, 0.7),
        (5600, 1100, 1),
        (8200, 1800, 0.6),
    ):
        wave += level * peak(resonate(take.noise(600, 14000), take.near(pitch) * gape, width))
    wave *= force * (1 + 0.22 * take.wander(70))
    return wave + 0.25 * take.crackle(30, force, (2500, 7000))
