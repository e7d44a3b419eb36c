"""Blows to metal, stone, ice and dry bone."""

from .impacts import BONE_MODES, START
from .synthesis import Take, Wave, peak, saturate

PLATE_MODES = (410, 1020, 1730, 2650, 3900, 5600)
ICE_MODES = (2900, 4300, 6100, 8200)


def metal_hit(take: Take) -> Wave:
    wave = take.modes(START, PLATE_MODES, 0.07) + 0.8 * take.burst(START, 1500, 9000, 0.004)
    return saturate(wave + 0.4 * take.thump(START, 260, 130, 0.02), 1.6)


def metal_break(take: Take) -> Wave:
    """A strut snaps, wires spit, and the pieces ring."""
    wave = take.burst(START, 500, 9000, 0.012) + 0.6 * take.thump(START, 190, 70, 0.04)
    for delay, level, pitch in ((START, 1, 0.7), (0.05, 0.6, 1.3), (0.14, 0.35, 1.9)):
        wave += level * take.modes(take.near(delay, 0.3), [pitch * m for m in PLATE_MODES], 0.07)
    wave += 0.5 * take.crackle(160, take.strike(0.02, 0.02, 0.14), (2500, 9000))
    return take.room(saturate(wave, 2), 0.05, 0.15)


def power_down(take: Take) -> Wave:
    pitch = take.curve({0: 620, 0.25: 310, 0.9: 45})
    whine = take.tone(pitch) + 0.4 * take.tone(2.01 * pitch) + 0.25 * take.tone(5.02 * pitch)
    wave = saturate(whine, 2.5) * take.curve({0: 0, 0.02: 1, 0.5: 0.6, 0.9: 0})
    return wave + 0.3 * take.crackle(50, take.strike(START, 0.01, 0.2), (2500, 9000))


def stone_hit(take: Take) -> Wave:
    wave = take.burst(START, 900, 7000, 0.006) + 0.6 * take.modes(START, (830, 1900, 3100), 0.008)
    wave += 0.6 * take.thump(START, 210, 110, 0.018)
    return saturate(wave + 0.25 * take.crackle(50, take.strike(0.01, 0.01, 0.06), (1500, 7000)), 2)


def crumble(take: Take) -> Wave:
    fall = take.strike(START, 0.01, 0.2)
    wave = take.burst(START, 200, 4000, 0.025) + 0.8 * take.thump(START, 130, 50, 0.06)
    wave += 0.8 * take.crackle(90, fall, (250, 1400)) + 0.45 * take.crackle(400, fall, (1200, 6000))
    return take.room(saturate(wave, 1.8), 0.06, 0.2)


def shatter(take: Take) -> Wave:
    wave = take.burst(START, 1500, 12000, 0.02) + 0.4 * take.thump(START, 240, 100, 0.025)
    for at in take.random.exponential(0.11, 22):
        pitch = take.near(1, 0.4)
        wave += (
            0.5
            * 0.02**at
            * take.modes(START + min(at, 0.5), [pitch * m for m in ICE_MODES], 0.025)
        )
    wave += 0.5 * take.crackle(260, take.strike(START, 0.003, 0.1), (2500, 10000))
    return take.room(saturate(peak(wave), 1.6), 0.05, 0.2)


def clatter(take: Take) -> Wave:
    wave = 0.3 * take.thump(START, 300, 160, 0.012)
    for at in (0, *take.random.uniform(0.02, 0.28, 8)):
        pitch = take.near(1, 0.35)
        wave += 0.01**at * take.modes(START + at, [pitch * m for m in BONE_MODES], 0.011)
    return take.room(saturate(peak(wave), 1.5), 0.03, 0.15)
