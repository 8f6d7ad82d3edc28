"""Plays the sounds in assets/sounds. With no sound device, Panda3D plays nothing."""

import random

from panda3d.core import Filename

from game.paths import ASSETS
from game.view.window import Window

# No two steps sound quite alike.
PITCHES = (0.88, 1.12)


class Speaker:
    def __init__(self, window: Window) -> None:
        # From 0 to 1.
        self.volume = 1.0
        self._manager = window.app.sfxManagerList[0]

    def play(self, name: str) -> None:
        sound = self._manager.get_sound(
            Filename.from_os_specific(str(ASSETS / "sounds" / f"{name}.wav"))
        )
        # Squared, because that is how ears take a slider.
        sound.set_volume(self.volume**2)
        sound.set_play_rate(random.uniform(*PITCHES))
        sound.play()
