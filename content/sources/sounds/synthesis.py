"""Noise, filters, resonators and rooms. Times are in seconds and frequencies in hertz."""

from typing import Callable, Sequence

import numpy as np
from scipy import signal
from scipy.interpolate import PchipInterpolator

RATE = 32000
GLIDE_BLOCK = 32  # samples between changes of a gliding filter

Wave = np.ndarray
Curve = Wave | float
Span = tuple[float, float]


def band(wave: Wave, low: float, high: float, order: int = 2) -> Wave:
    edges = (low, min(high, 0.47 * RATE))
    return signal.sosfilt(signal.butter(order, edges, "bandpass", fs=RATE, output="sos"), wave)


def peak(wave: Wave) -> Wave:
    return wave / np.abs(wave).max()


def saturate(wave: Wave, drive: float) -> Wave:
    """Rounds peaks off as an overloaded microphone does, oversampled against aliasing."""
    return signal.resample_poly(np.tanh(drive * peak(signal.resample_poly(wave, 4, 1))), 1, 4)


def resonate(wave: Wave, frequency: Curve, width: Curve) -> Wave:
    """A resonance with a gain of 1 at its centre, which may glide."""
    frequency, width = np.broadcast_to(frequency, wave.shape), np.broadcast_to(width, wave.shape)
    result, state = np.empty_like(wave), np.zeros(2)
    for start in range(0, len(wave), GLIDE_BLOCK):
        run = slice(start, start + GLIDE_BLOCK)
        radius = np.exp(-np.pi * width[start] / RATE)
        poles = (1, -2 * radius * np.cos(2 * np.pi * frequency[start] / RATE), radius**2)
        gain = (1 - radius**2) / 2
        result[run], state = signal.lfilter((gain, 0, -gain), poles, wave[run], zi=state)
    return result


class Take:
    """One variation of a sound: its length, its random choices, and layers of that length."""

    def __init__(self, seconds: float, seed: Sequence[int], size: float):
        self.time = np.arange(round(seconds * RATE)) / RATE
        self.random = np.random.default_rng(seed)
        self.size = size  # of the source, about 1: larger is lower

    def near(self, value: float, spread: float = 0.12) -> float:
        return value * self.random.uniform(1 - spread, 1 + spread)

    def curve(self, keys: dict[float, float]) -> Wave:
        """A smooth curve through values by time, level before and after."""
        times = list(keys)
        return PchipInterpolator(times, list(keys.values()))(self.time.clip(times[0], times[-1]))

    def strike(self, at: float, attack: float, decay: float) -> Wave:
        age = (self.time - at).clip(0)
        return peak(-np.expm1(-age / attack) * np.exp(-age / decay))

    def noise(self, low: float, high: float, order: int = 2) -> Wave:
        """Noise in a band, with peaks of about 1."""
        white = self.random.standard_normal(len(self.time))
        wave = band(white, low / self.size, high / self.size, order)
        return wave / (3 * wave.std())

    def wander(self, rate: float) -> Wave:
        """A smooth random curve between -1 and 1 that turns about `rate` times a second."""
        times = np.arange(self.time[-1] * rate + 2) / rate
        return PchipInterpolator(times, self.random.uniform(-1, 1, len(times)))(self.time)

    def burst(self, at: float, low: float, high: float, decay: float, attack: float = 4e-4) -> Wave:
        return self.noise(low, high) * self.strike(at, attack, decay)

    def tone(self, frequency: Wave) -> Wave:
        return np.sin(2 * np.pi * np.cumsum(frequency) / (RATE * self.size))

    def thump(self, at: float, high: float, low: float, decay: float) -> Wave:
        """A soft mass that is struck: its pitch falls as it relaxes."""
        pitch = low + (high - low) * np.exp(-(self.time - at).clip(0) / (0.4 * decay))
        return self.tone(pitch * (self.time >= at)) * self.strike(at, 0.001, decay)

    def modes(self, at: float, frequencies: Sequence[float], decay: float) -> Wave:
        """A hard thing that rings; higher modes die sooner."""
        age, total = (self.time - at).clip(0), 0
        for frequency in frequencies:
            ring = np.sin(2 * np.pi * self.near(frequency, 0.06) / self.size * age)
            total += (
                self.near(1, 0.5)
                * ring
                * np.exp(-age / decay * np.sqrt(frequency / frequencies[0]))
            )
        return peak(total)

    def blast(self, at: float, duration: float) -> Wave:
        """Friedlander's wave: a shock, then a longer suction."""
        age = (self.time - at).clip(0) / (duration * self.size)
        return (age > 0) * (1 - age) * np.exp(-age)

    def scatter(self, count: int, density: Wave, grain: Callable[[], Wave]) -> Wave:
        """Grains at random times, likelier and louder where `density` is high."""
        total, density = np.zeros_like(self.time), density.clip(0)
        for start in self.random.choice(len(total), count, p=density / density.sum()):
            wave = grain()[: len(total) - start]
            loudness = self.random.lognormal(0, 0.55) * np.sqrt(density[start])
            total[start : start + len(wave)] += loudness * wave
        return peak(total)

    def _pitch_in(self, span: Span) -> float:
        return np.exp(self.random.uniform(*np.log(span))) / self.size

    def bubbles(self, count: int, density: Wave, pitches: Span) -> Wave:
        """Bubbles in a thick liquid: each rings for a few cycles, rising as it surfaces."""

        def bubble() -> Wave:
            pitch, cycles = self._pitch_in(pitches), self.random.uniform(1.5, 4.5)
            age = np.arange(0, 7, pitch / (cycles * RATE))
            return np.sin(2 * np.pi * cycles * age * (1 + 0.07 * age)) * np.exp(-age)

        return self.scatter(count, density, bubble)

    def crackle(self, count: int, density: Wave, pitches: Span) -> Wave:
        """Tiny fractures, or grit that lands."""

        def tick() -> Wave:
            age = np.arange(0, 7, self._pitch_in(pitches) / (1.2 * RATE))
            return (np.sin(7.5 * age) + 0.3 * self.random.standard_normal(len(age))) * np.exp(-age)

        return peak(band(self.scatter(count, density, tick), pitches[0] / 2, pitches[1], 3))

    def room(self, wave: Wave, decay: float, share: float) -> Wave:
        """Adds reflections with `share` of the wave's level; the air takes the highs first."""
        response = sum(
            weight * self.burst(0.012, low, high, decay * life, 0.008)
            for low, high, life, weight in (
                (80, 600, 1, 0.6),
                (600, 2500, 0.7, 1),
                (2500, 9000, 0.35, 0.8),
            )
        )
        echo = signal.fftconvolve(wave, response)[: len(wave)]
        return wave + share * echo * wave.std() / echo.std()
