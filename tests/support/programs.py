"""The real program, run as a separate process."""

import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
from PIL import ImageGrab

from game.ui.pause import BUTTON_SPACING, FIRST_BUTTON_Y
from game.world.store import Store
from tests.support.worlds import eventually

ROOT = Path(__file__).parents[2]
OVERHANG = (sys.executable, ROOT / "main.py")
RESUME, SETTINGS, SCRIPTING, SAVE, SAVE_AND_QUIT = (
    (0, FIRST_BUTTON_Y - n * BUTTON_SPACING) for n in range(5)
)


def overhang(*arguments, program=OVERHANG, cwd=None, **environment):
    return subprocess.run(
        [*program, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"} | environment,
    )


def edge_share(picture):
    """Sky and fog are smooth, so only terrain and widgets have sharp edges."""
    return (np.abs(np.diff(np.asarray(picture.convert("L"), int), axis=0)) > 4).mean()


def changed_share(one, other):
    difference = np.abs(np.asarray(one, int) - np.asarray(other, int)).max(axis=2)
    return (difference > 12).mean()


class RunningGame:
    """The game in a real window, driven as a player would. Places are in the interface's units."""

    def __init__(self, display, saves, *arguments, program=OVERHANG, cwd=None, **environment):
        self.saves, self._display = saves, display
        self._environment = os.environ | {"DISPLAY": display} | environment
        self.process = subprocess.Popen(
            [*program, *arguments, "--saves", saves, "--distance", "48"],
            env=self._environment,
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.window = eventually(self.find_window)
        self.xdotool("windowactivate", "--sync", self.window)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        print(self.process.communicate()[0])

    def find_window(self):
        assert self.process.poll() is None, self.process.stdout.read()
        return self.xdotool("search", "--onlyvisible", "--name", "^Overhang").strip()

    def run(self, *command):
        command = list(map(str, command))
        return subprocess.run(command, env=self._environment, capture_output=True, text=True).stdout

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def wait_for_title(self, *details):
        title = " - ".join(["Overhang", *details])
        eventually(lambda: self.xdotool("getwindowname", self.window).strip() == title, 90)
        time.sleep(0.5)  # the pointer is captured or freed over the next frames

    def bounds(self):
        words = self.run("xwininfo", "-id", self.window).split()
        return [int(words[words.index(name) + 1]) for name in ("X:", "Y:", "Width:", "Height:")]

    def picture(self):
        x, y, width, height = self.bounds()
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self._display)

    def wait_for_picture(self):
        eventually(lambda: edge_share(self.picture()) > 0.02)

    def point_at(self, place):
        x, y, width, height = self.bounds()
        x, y = x + width / 2 + place[0] * height, y + height / 2 - place[1] * height
        self.xdotool("mousemove", round(x), round(y))

    def click_at(self, place, button=1):
        self.point_at(place)
        # The pointer is read once a frame, so it has to stay for one.
        self.xdotool("click", button, "sleep", 0.3)

    def command(self, line):
        self.xdotool("key", "t")
        self.xdotool("type", "--", line)
        self.xdotool("key", "Return", "sleep", 0.4)

    def busy_share(self, seconds=3):
        """Of one core."""
        return psutil.Process(self.process.pid).cpu_percent(seconds) / 100

    def hold(self, *keys, seconds):
        self.xdotool("keydown", *keys, "sleep", seconds, "keyup", *keys)

    def saved(self, name, key="player"):
        with closing(Store.open(self.saves / f"{name}.world", read_only=True)) as store:
            return store.meta(key)

    def finish(self):
        """Waits for the end, which must be a clean one."""
        output = self.process.communicate(timeout=60)[0]
        assert self.process.returncode == 0, output
        assert "Traceback" not in output
        assert "(error)" not in output


def saved_now(game, name="stage"):
    """Pauses, saves from the pause menu, and resumes with a click."""
    game.xdotool("key", "Escape")
    game.wait_for_title(name, "paused")
    game.click_at(SAVE)
    time.sleep(0.5)
    game.click_at(RESUME)
    game.wait_for_title(name)
    return game.saved(name)
