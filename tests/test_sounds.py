import wave
from typing import get_args

import numpy as np

from game.blocks.types import Material
from game.paths import ASSETS
from tools.sounds import sounds


def test_the_sounds_are_what_the_tool_makes_and_cover_every_material():
    made, files = sounds(), {path.stem: path for path in (ASSETS / "sounds").glob("*.wav")}
    assert set(files) == set(made)
    uses = ("step", "break", "place")
    assert {f"{material}_{use}" for material in get_args(Material) for use in uses} <= set(made)
    for name, path in files.items():
        with wave.open(str(path)) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32767
        assert np.abs(samples - made[name]).max() < 1e-3
        assert 0.2 < np.abs(samples).max() < 0.9
        assert np.abs(samples[[0, -1]]).max() < 0.01, "no pop at either end"
