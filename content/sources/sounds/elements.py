"""Fire, electricity, ice and the bolt gun."""

import numpy as np

from .synthesis import Take, Wave, band, peak, resonate, saturate

START = 0.002  # seconds of silence before an attack
MAINS = 100  # hertz: an arc strikes twice in each cycle


def _steady(take: Take) -> Wave:
    return np.ones_like(take.time)


def burning(take: Take) -> Wave:
    flutter = take.noise(45, 420) * (1 + 0.6 * take.wander(11))
    sizzle = 0.1 * take.noise(2500, 9000) * (1 + 0.7 * take.wander(7))
    return 0.6 * flutter + sizzle + take.crackle(70, _steady(take), (900, 6000))


def flame_jet(take: Take) -> Wave:
    roar = take.noise(50, 700) * (1 + 0.45 * take.wander(26))
    return saturate(roar + 0.28 * take.noise(900, 5000), 1.8)


def ignite(take: Take) -> Wave:
    """A cloud of vapour catches: a soft thump, and a rush that rises."""
    rush = resonate(take.noise(60, 6000), take.curve({0: 130, 0.18: 620, 0.7: 260}), 380)
    return peak(rush) * take.strike(START, 0.06, 0.2) + 0.6 * take.thump(0.02, 110, 48, 0.1)


def arcing(take: Take) -> Wave:
    strikes = np.abs(np.sin(np.pi * MAINS * take.time)) ** 14
    buzz = take.noise(500, 11000) * strikes * (1 + 0.8 * take.wander(30))
    hum = band(strikes, 80, 900)
    return saturate(buzz + 0.9 * hum + take.crackle(60, _steady(take), (1500, 9000)), 2)


def zap(take: Take) -> Wave:
    snap = 1.5 * take.blast(START, 0.0004) + take.burst(START, 1500, 13000, 0.012, 1e-4)
    whine = take.tone(300 + 4200 * np.exp(-take.time / 0.04)) * take.strike(START, 0.001, 0.06)
    tail = arcing(take) * take.strike(START, 0.004, 0.13)
    return take.room(saturate(snap + 0.35 * whine + tail, 2.5), 0.1, 0.3)


def frost_jet(take: Take) -> Wave:
    whistle = peak(resonate(take.noise(500, 9000), 3100 + 150 * take.wander(5), 220))
    gas = take.noise(1200, 10000) + 0.35 * take.noise(150, 900)
    return gas + 0.35 * whistle + 0.5 * take.crackle(90, _steady(take), (4000, 11000))


def freeze(take: Take) -> Wave:
    """Ice ticks ever faster as it forms, and creaks as it tightens."""
    growth = take.curve({0: 0.1, 0.5: 1, 1.0: 0.1})
    creak = resonate(take.crackle(260, growth, (500, 3000)), take.curve({0: 500, 0.9: 1700}), 90)
    ping = take.modes(take.near(0.55), (2300, 3900, 6100), 0.08)
    return take.crackle(420, growth, (2500, 11000)) + 0.8 * peak(creak) + 0.4 * ping


def bolt_shot(take: Take) -> Wave:
    twang = take.modes(0.008, (95, 190, 290, 480), 0.09)
    latch = 0.5 * take.modes(START, (1300, 2400, 4100), 0.01)
    flight = 0.4 * take.burst(0.01, 900, 5000, 0.08, 0.02)
    return take.room(
        saturate(twang + latch + flight + take.thump(0.008, 220, 70, 0.04), 2), 0.1, 0.3
    )


def bolt_pin(take: Take) -> Wave:
    """The head bites into the wall, and the shaft quivers."""
    quiver = take.modes(0.01, (170, 470, 920), 0.2) * (1 + 0.8 * take.tone(27 * _steady(take)))
    bite = take.burst(START, 600, 8000, 0.012) + take.thump(START, 240, 75, 0.045)
    grit = 0.2 * take.crackle(40, take.strike(0.02, 0.02, 0.12), (1500, 7000))
    return take.room(saturate(bite + 0.22 * quiver + grit, 2.2), 0.1, 0.3)
