"""Builds content/sounds/. It needs NumPy and SciPy, but not Blender."""

import zlib
from pathlib import Path

import numpy as np
from scipy import signal
from scipy.io import wavfile

from sounds import ballistics, elements, impacts, substances, voices
from sounds.synthesis import RATE, Take, Wave, peak

SIZES = (1.0, 0.91, 1.1)  # of the source in each variation
LOWEST_PITCH = 28  # hertz
FADE_IN = 0.001  # seconds
FADE_OUT_SHARE = 0.25

# Recipe, seconds, and peak in decibels below full scale, which balances the set at equal gain.
SOUNDS = {
    "shot": (ballistics.shot, 0.62, -1.5),
    "shotgun": (ballistics.shotgun, 0.85, -1),
    "explosion": (ballistics.explosion, 1.75, -1),
    "ricochet": (ballistics.ricochet, 0.5, -7),
    "swing": (ballistics.swing, 0.32, -7),
    "whoosh": (ballistics.whoosh, 1.15, -5),
    "saw": (ballistics.saw, 0.36, -8),
    "flesh_hit": (impacts.flesh_hit, 0.27, -4),
    "punch": (impacts.punch, 0.24, -3),
    "clang": (impacts.clang, 0.36, -5),
    "bone_crack": (impacts.bone_crack, 0.3, -2),
    "slice": (impacts.slice_through, 0.42, -4),
    "splat": (impacts.splat, 0.55, -3),
    "body_fall": (impacts.body_fall, 0.58, -4),
    "pain_grunt": (voices.pain_grunt, 0.4, -7),
    "death_rattle": (voices.death_rattle, 1.3, -8),
    "hiss": (voices.hiss, 0.88, -9),
    "ignite": (elements.ignite, 0.7, -5),
    "zap": (elements.zap, 0.5, -3),
    "freeze": (elements.freeze, 1.0, -5),
    "bolt_shot": (elements.bolt_shot, 0.45, -3),
    "bolt_pin": (elements.bolt_pin, 0.6, -2),
    "metal_hit": (substances.metal_hit, 0.32, -6),
    "metal_break": (substances.metal_break, 0.55, -4),
    "power_down": (substances.power_down, 0.9, -12),
    "stone_hit": (substances.stone_hit, 0.22, -5),
    "crumble": (substances.crumble, 0.7, -4),
    "shatter": (substances.shatter, 0.65, -4),
    "clatter": (substances.clatter, 0.42, -6),
}
# These have one variation, whose end runs into its start.
LOOPS = {
    "burning": (elements.burning, 2.0, -7),
    "flame_jet": (elements.flame_jet, 1.2, -8),
    "arcing": (elements.arcing, 1.0, -9),
    "frost_jet": (elements.frost_jet, 1.0, -12),
}
LOOP_OVERLAP = 0.2  # seconds


def master_loop(wave: Wave, decibels: float) -> Wave:
    """Fades its last LOOP_OVERLAP into its first, at equal power."""
    count = round(LOOP_OVERLAP * RATE)
    turn = np.linspace(0, np.pi / 2, count)
    start = wave[:count] * np.sin(turn) + wave[-count:] * np.cos(turn)
    wave = np.concatenate((start, wave[count:-count]))
    return np.round(peak(wave - wave.mean()) * 10 ** (decibels / 20) * 32767).astype(np.int16)


def master(wave: Wave, decibels: float) -> Wave:
    """16-bit samples that start and end at zero and have no offset."""
    wave = signal.sosfilt(signal.butter(2, LOWEST_PITCH, "highpass", fs=RATE, output="sos"), wave)
    time = np.arange(len(wave)) / RATE
    left = (1 - time / time[-1]) / FADE_OUT_SHARE
    fades = np.sin(np.pi / 2 * np.minimum(time / FADE_IN, left).clip(0, 1)) ** 2
    wave = fades * (wave - np.average(wave, weights=fades))
    return np.round(peak(wave) * 10 ** (decibels / 20) * 32767).astype(np.int16)


def build(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, (recipe, seconds, decibels) in SOUNDS.items():
        for number, size in enumerate(SIZES, 1):
            take = Take(seconds, (zlib.crc32(name.encode()), number), size)
            wavfile.write(folder / f"{name}_{number}.wav", RATE, master(recipe(take), decibels))
    for name, (recipe, seconds, decibels) in LOOPS.items():
        take = Take(seconds + LOOP_OVERLAP, (zlib.crc32(name.encode()),), 1)
        wavfile.write(folder / f"{name}.wav", RATE, master_loop(recipe(take), decibels))


if __name__ == "__main__":
    build(Path(__file__).resolve().parent.parent / "sounds")
