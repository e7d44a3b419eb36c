"""Blows to flesh and bone."""

from .synthesis import Take, Wave, peak, resonate, saturate

START = 0.002  # seconds of silence before an attack
BONE_MODES = (620, 1350, 2300, 3600, 5200)
PLATE_MODES = (540, 1130, 1790, 2650, 3900, 5400)
GEAR_MODES = (900, 1700, 2900)


def _squelch(take: Take, at: float, decay: float) -> Wave:
    """Air and liquid squeezed through a cavity that keeps changing size."""
    swell = take.strike(at, 0.008, decay)
    spurts = take.noise(200, 8000) * (0.5 + 0.5 * take.wander(110)) ** 2
    cavity = take.curve({at: 550, at + decay: 1300, at + 3 * decay: 800}) * 1.5 ** take.wander(28)
    gush = resonate(spurts, cavity, 260) + 0.7 * resonate(spurts, 2.4 * cavity, 520)
    wave = peak(gush * swell) + 0.7 * take.bubbles(round(500 * decay), swell, (260, 2200))
    return peak(wave + 0.4 * take.crackle(round(900 * decay), swell, (2200, 8000)))


def flesh_hit(take: Take) -> Wave:
    wave = take.burst(START, 900, 5500, 0.007) + 1.1 * take.burst(START, 160, 900, 0.02)
    wave += 0.65 * take.thump(START, 230, 85, 0.028)
    return saturate(wave + 0.6 * _squelch(take, 0.008, 0.05), 2)


def punch(take: Take) -> Wave:
    wave = 1.1 * take.burst(START, 700, 4200, 0.009) + 1.4 * take.burst(START, 130, 700, 0.028)
    wave += 0.9 * take.thump(START, 175, 62, 0.04)
    wave += 0.5 * take.burst(take.near(0.014, 0.3), 500, 2800, 0.012)
    return take.room(saturate(wave, 2.8), 0.04, 0.15)


def clang(take: Take) -> Wave:
    """A steel plate rings, and the body behind it soon damps that."""
    wave = take.modes(START, PLATE_MODES, 0.07) + 0.9 * take.burst(START, 1500, 11000, 0.005, 1e-4)
    wave += 0.5 * take.thump(START, 210, 90, 0.025)
    return take.room(saturate(wave, 1.6), 0.06, 0.2)


def bone_crack(take: Take) -> Wave:
    """Fibres give way, the shaft snaps in stages, and the ends grind."""
    snap = take.near(0.028, 0.25)
    wave = 0.25 * take.crackle(9, take.curve({0: 0, snap: 1, snap + 0.002: 0}), (1200, 4000))
    for delay, level in ((0, 1), (0.017, 0.6), (0.048, 0.7), (0.085, 0.25)):
        at = snap + take.near(delay, 0.3)
        wave += level * (
            take.modes(at, BONE_MODES, 0.008) + take.burst(at, 1500, 10000, 0.003, 1e-4)
        )
    wave += 0.45 * take.crackle(70, take.strike(snap, 0.005, 0.05), (600, 5000))
    wave += 0.3 * take.thump(snap, 240, 110, 0.022) + 0.15 * _squelch(take, snap, 0.05)
    return take.room(saturate(wave, 2.2), 0.035, 0.15)


def slice_through(take: Take) -> Wave:
    draw = take.curve({0: 0, 0.012: 1, take.near(0.08): 0.7, 0.19: 0})
    edge = resonate(take.noise(800, 12000), take.curve({0: 2600, 0.16: 6200}) / take.size, 1900)
    wave = 0.8 * peak(edge) * draw * (1 + 0.5 * take.wander(260))
    wave += 0.45 * take.crackle(130, draw, (1200, 6000)) + 0.35 * take.thump(START, 260, 120, 0.018)
    wave += 0.07 * take.modes(0.01, (2900, 4700, 7100), 0.11)
    return saturate(wave + 0.75 * _squelch(take, 0.045, 0.075), 1.5)


def splat(take: Take) -> Wave:
    wave = take.burst(START, 500, 6500, 0.022) + 0.55 * take.thump(START, 170, 70, 0.035)
    wave += 1.1 * _squelch(take, START, 0.08) + 0.45 * _squelch(take, take.near(0.11, 0.3), 0.05)
    drops = take.strike(0.1, 0.06, 0.13)
    wave += 0.22 * take.bubbles(24, drops, (700, 3400)) + 0.16 * take.crackle(
        40, drops, (1500, 6000)
    )
    return take.room(saturate(wave, 1.9), 0.05, 0.15)


def body_fall(take: Take) -> Wave:
    """The hips land, then the trunk, the head and a limb."""
    wave = 0.04 * take.noise(900, 5000) * take.strike(START, 0.05, 0.13) * (1 + take.wander(35))
    for delay, level, pitch in (
        (START, 0.6, 140),
        (0.1, 1, 115),
        (0.2, 0.4, 220),
        (0.33, 0.2, 180),
    ):
        at = take.near(delay, 0.18)
        thud = 0.7 * take.thump(at, pitch, 0.48 * pitch, 0.04)
        thud += 1.2 * take.burst(at, 90, 620, 0.036, 0.002) + 0.3 * take.burst(at, 600, 3000, 0.016)
        wave += level * (thud + 0.06 * take.modes(at + 0.012, GEAR_MODES, 0.012))
    return take.room(saturate(wave, 1.7), 0.06, 0.2)
