"""Synthesises every sound: `python -m tools.sounds`."""

import wave
import zlib
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.paths import ASSETS

RATE = 22_050
Signal: TypeAlias = NDArray[np.float64]
Dice: TypeAlias = np.random.RandomState


class Timbre(NamedTuple):
    """A burst of noise, some ringing, and a scatter of small echoes of both."""

    # The middle of the noise in Hz, its width in octaves, and the seconds in which it dies away.
    noise: tuple[float, float, float]
    # Each is a frequency, a strength and a time to die away.
    rings: tuple[tuple[float, float, float], ...] = ()
    grains: int = 0
    # How much the rings rise in a tenth of a second, as a bubble's does.
    glide: float = 0.0


MATERIALS = {
    "stone": Timbre(
        (1900, 1.2, 0.012), ((170, 0.8, 0.02), (620, 0.5, 0.012), (1370, 0.3, 0.01)), 4
    ),
    "wood": Timbre((900, 1.0, 0.008), ((185, 1.4, 0.035), (395, 1.0, 0.026), (730, 0.5, 0.016)), 2),
    "soil": Timbre((750, 1.3, 0.014), ((95, 0.7, 0.03),), 16),
    "sand": Timbre((2900, 1.1, 0.035), ((110, 0.25, 0.03),), 30),
    "snow": Timbre((1250, 0.5, 0.007), ((120, 0.3, 0.03),), 40),
    "leaves": Timbre((3600, 1.0, 0.016), ((105, 0.45, 0.025),), 22),
    "glass": Timbre(
        (5200, 0.8, 0.006), ((2350, 0.6, 0.05), (3870, 0.5, 0.04), (5630, 0.3, 0.03)), 7
    ),
    "cloth": Timbre((380, 0.9, 0.035), ((90, 0.6, 0.04),), 3),
    "water": Timbre((1500, 1.3, 0.05), ((480, 1.2, 0.04),), 12, glide=0.9),
}
# Each use: its loudness, the seconds over which its grains fall, and its pitch.
USES = {"step": (0.3, 0.07, 1.0), "place": (0.7, 0.04, 0.85), "break": (0.8, 0.2, 1.1)}
OTHERS = {
    "splash": (MATERIALS["water"]._replace(noise=(2100, 1.5, 0.16), grains=30), 0.8, 0.5, 0.9),
    "door": (MATERIALS["wood"]._replace(grains=5), 0.7, 0.16, 0.7),
    "click": (Timbre((2400, 0.8, 0.003), ((1050, 1.0, 0.012),)), 0.3, 0.0, 1.0),
}


def _strike(dice: Dice, timbre: Timbre, pitch: float, times: Signal) -> Signal:
    middle, octaves, decay = timbre.noise
    away = np.log2(np.maximum(np.fft.rfftfreq(len(times), 1 / RATE), 1) / (middle * pitch))
    spectrum = np.fft.rfft(dice.standard_normal(len(times))) * np.exp(-((away / octaves) ** 2))
    noise = np.fft.irfft(spectrum, len(times))
    sound: Signal = 0.6 * noise / noise.std() * np.exp(-times / decay)
    for frequency, strength, ringing in timbre.rings:
        phase = 2 * np.pi * frequency * pitch * times * (1 + 5 * timbre.glide * times)
        sound += strength * np.sin(phase) * np.exp(-times / ringing)
    # A rise of two milliseconds, so that it does not pop.
    return sound * np.minimum(times / 0.002, 1)


def synthesise(name: str, timbre: Timbre, loudness: float, scatter: float, pitch: float) -> Signal:
    dice = np.random.RandomState(zlib.crc32(name.encode()))
    tail = 5 * max(timbre.noise[2], *(ring[2] for ring in timbre.rings))
    times = np.arange(round((scatter + tail) * RATE)) / RATE
    sound = _strike(dice, timbre, pitch, times)
    for share in dice.random_sample(round(timbre.grains * (0.5 + 6 * scatter))):
        start = round(share * scatter * RATE)
        grain = _strike(dice, timbre, pitch * dice.uniform(0.75, 1.5), times[: len(times) - start])
        sound[start:] += grain * dice.uniform(0.15, 0.6) * (1 - 0.8 * share)
    sound *= np.minimum((times[-1] - times) / 0.02, 1)
    scaled: Signal = sound * loudness / np.abs(sound).max()
    return scaled


def sounds() -> dict[str, Signal]:
    recipes = {
        f"{material}_{use}": (timbre, *how)
        for material, timbre in MATERIALS.items()
        for use, how in USES.items()
    }
    return {name: synthesise(name, *recipe) for name, recipe in (recipes | OTHERS).items()}


def main() -> None:
    for name, sound in sounds().items():
        with wave.open(str(ASSETS / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.round(sound * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    main()
