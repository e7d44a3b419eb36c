"""Gunfire, explosions and things that move through the air."""

import numpy as np

from .synthesis import RATE, Take, Wave, band, peak, resonate, saturate

START = 0.002  # seconds of silence before an attack
ACTION_MODES = (1450, 2300, 3700, 5600)  # of a gun's moving parts


def _report(take: Take, weight: float) -> Wave:
    """The muzzle blast and the roar of gas behind it; a `weight` of 1 is a rifle."""
    dry = 1.6 * take.blast(START, 0.0011 * weight)
    dry += 0.9 * take.burst(START, 1800, 11000, 0.011 * weight, 1e-4)
    dry += 1.5 * take.burst(START, 300 / weight, 2400, 0.027 * weight)
    dry += 0.8 * take.burst(START, 80, 420, 0.05 * weight)
    dry += 0.55 * take.thump(START, 190 / weight**0.5, 58, 0.04 * weight)
    dry = saturate(dry, 3.6)
    for delay, level in ((0.085, 0.13), (0.17, 0.06)):
        gap = np.searchsorted(take.time, take.near(delay, 0.2))
        dry[gap:] += level * band(dry, 150, 2200)[:-gap]
    return dry


def shot(take: Take) -> Wave:
    action = 0.08 * take.modes(take.near(0.06), ACTION_MODES, 0.012)
    return take.room(_report(take, 1) + action, 0.15, 0.42)


def shotgun(take: Take) -> Wave:
    return take.room(_report(take, 1.9), 0.2, 0.5)


def explosion(take: Take) -> Wave:
    billows = 1 + 0.5 * take.wander(22)
    wave = 1.8 * take.blast(START, 0.007) + take.burst(START, 900, 9000, 0.035)
    wave += billows * (
        1.2 * take.burst(START, 150, 1500, 0.16) + 1.4 * take.burst(START, 35, 220, 0.38)
    )
    wave += 0.7 * take.thump(START, 105, 36, 0.22)
    debris = take.crackle(220, take.strike(0.15, 0.2, 0.35), (700, 5000))
    return take.room(saturate(wave, 4) + 0.16 * debris, 0.36, 0.45)


def ricochet(take: Take) -> Wave:
    """A bent bullet tumbles as it leaves, so its whine flutters and falls."""
    pitch = take.near(1500) + take.near(2700, 0.2) * np.exp(-take.time / take.near(0.17, 0.3))
    tumble = take.tone(pitch / 34)
    whine = take.tone(pitch * (1 + 0.02 * tumble)) + 0.2 * take.tone(2 * pitch)
    whine += 1.3 * peak(resonate(take.noise(500, 9000), pitch / take.size, 260))
    wave = 0.3 * whine * (1 + 0.4 * tumble) * take.strike(0.008, 0.015, 0.11)
    wave += take.burst(START, 1200, 11000, 0.007, 1e-4) + 0.4 * take.modes(
        START, ACTION_MODES, 0.02
    )
    wave += 0.2 * take.crackle(25, take.strike(START, 0.005, 0.05), (2000, 7000))
    return take.room(wave, 0.09, 0.25)


def swing(take: Take) -> Wave:
    """A blade sheds vortices at a pitch that follows its speed, which grows toward the tip."""
    fastest = take.near(0.13)
    speed = take.curve({0: 0.15, fastest: 1, fastest + 0.09: 0.5, 0.32: 0.15})
    wave = 0.35 * take.noise(100, 500) + 0.1 * take.noise(2000, 7000) * speed**2
    for pitch, level in ((520, 0.8), (950, 1), (1700, 0.55)):
        wave += level * peak(resonate(take.noise(80, 8000), pitch / take.size * speed, pitch / 5))
    return wave * speed**3


def whoosh(take: Take) -> Wave:
    """A spinning bullet passes in slow motion, and its pitch drops as it goes by."""
    past = (take.time - take.near(0.48)) / 0.2
    nearness = 1 / np.hypot(1, past)
    doppler = 1 / (1 + 0.38 * past * nearness)
    wave = take.noise(40, 190) + 0.22 * take.tone(85 * doppler)
    wave += 0.22 * take.noise(1500, 6000) * nearness**3
    for pitch, level in ((330, 1.2), (780, 0.8)):
        wave += level * peak(resonate(take.noise(60, 6000), pitch / take.size * doppler, pitch / 3))
    wave *= (1 + 0.35 * take.tone(19 * doppler)) * nearness**2 * take.curve({0: 0, 0.2: 1})
    return take.room(wave, 0.16, 0.35)


def saw(take: Take) -> Wave:
    """A two-stroke engine at full throttle, and its chain. Cues overlap into one long roar."""
    firing = take.near(150, 0.03) * (1 + 0.05 * take.wander(9))
    cycle = np.cumsum(firing) / RATE % 1
    exhaust = np.exp(-7 * cycle) * (1 + 0.5 * take.noise(300, 3000))
    engine = peak(band(exhaust, 110, 4200, 2)) + 0.7 * peak(resonate(exhaust, 880, 260))
    chain = take.noise(2500, 8000) * (0.6 + 0.4 * take.tone(firing * 4.5))
    return saturate(engine + 0.3 * chain, 2.2) * take.curve({0: 0, 0.05: 1})
