"""Things that somebody made: doors, ladders, lamps, cloth and glass."""

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from tools.textures.brushes import (
    COLUMNS,
    ROWS,
    SIZE,
    Dice,
    Pixels,
    clouds,
    over,
    paint,
    shaded,
    with_alpha,
)
from tools.textures.materials import RING, Painter

# How far a column is from the middle, 0 to 7.
ASIDE = np.abs(COLUMNS - 7.5).astype(int)
IRON = ("#2c2e36", "#555a68")


def around(colour: str, spread: float) -> tuple[str, str]:
    """A darker and a lighter shade. Some of the spread is added, so that black has a grain too."""
    middle = np.array(ImageColor.getrgb(colour))
    dark, light = (np.clip(middle + sign * spread * (middle + 60), 0, 255) for sign in (-1, 1))
    return f"#{bytes(dark.astype(np.uint8)).hex()}", f"#{bytes(light.astype(np.uint8)).hex()}"


def wool(colour: str) -> Painter:
    def painter(dice: Dice) -> Pixels:
        stitches = (ROWS + np.abs(COLUMNS % 4 - 1.5).astype(int)) % 2
        return paint(0.45 * stitches + 0.55 * clouds(dice, 1, 0), *around(colour, 0.08))

    return painter


def glass(colour: str, alpha: int) -> Painter:
    def painter(dice: Dice) -> Pixels:
        glints = np.isin(ROWS + COLUMNS, (7, 10)) & (RING < 6) & (np.abs(ROWS - COLUMNS) < 5)
        glints |= (ROWS + COLUMNS == 24) & (RING < 6)
        pixels = shaded(paint(clouds(dice, 2, 2), *around(colour, 0.03)), glints, 1.2)
        return with_alpha(
            with_alpha(with_alpha(pixels, RING < 7, alpha), glints, 170), RING == 7, 225
        )

    return painter


def door(dark: str, light: str, upper: bool, window_bars: int = 0) -> Painter:
    """The same from both sides, so that it suits either hinge."""

    def painter(dice: Dice) -> Pixels:
        pixels = paint(clouds(dice, 0, 6, 0.3), dark, light)
        from_end = ROWS if upper else SIZE - 1 - ROWS
        panel = (ASIDE < 5) & (from_end > 2) & (from_end < 12)
        pixels = shaded(shaded(pixels, panel, 0.86), panel & ~np.roll(panel, 1, 0), 0.8)
        pixels = shaded(pixels, (ASIDE == 7) | (from_end == 0), 0.72)
        if not upper:
            return pixels
        pixels = over(pixels, IRON[1], (ASIDE < 2) & (from_end == 14))
        bars = (ASIDE == 0) & (window_bars > 0) | (ROWS == 7) & (window_bars > 1)
        return with_alpha(pixels, panel & ~bars, 0)

    return painter


def ladder(dice: Dice) -> Pixels:
    rails, rungs = np.isin(ASIDE, (4, 5)), np.isin(ROWS % 4, (1, 2)) & (ASIDE < 7)
    pixels = paint(clouds(dice, 2, 0), "#7c5c30", "#b48e54")
    pixels = shaded(pixels, np.where(rungs, ROWS % 4 == 2, rails), 0.76)
    return with_alpha(pixels, ~(rails | rungs), 0)


def bars(dice: Dice) -> Pixels:
    shape = np.isin(ASIDE, (0, 4)) | np.isin(ROWS, (2, 13))
    return with_alpha(paint(clouds(dice, 0, 3), "#6c7078", "#b4b8be"), ~shape, 0)


def torch(dice: Dice) -> Pixels:
    pixels = shaded(paint(clouds(dice, 0, 2), "#6b4a26", "#9c7440"), COLUMNS > 7, 0.8)
    for rows, colour in ((ROWS < 10, "#f08a1c"), (ROWS < 9, "#ffd84a"), (ROWS < 8, "#fff8cf")):
        pixels = over(pixels, colour, rows)
    return with_alpha(pixels, (ASIDE > 0) | (ROWS < 6), 0)


def lantern(dice: Dice) -> Pixels:
    flame = paint(1 - np.hypot(ROWS - 12.5, COLUMNS - 7.5) / 3, "#f59a2a", "#fff6c0")
    pixels = over(paint(clouds(dice), *IRON), flame, (ASIDE < 2) & (ROWS > 9) & (ROWS < 15))
    return with_alpha(pixels, (ROWS < 7) | (np.where(ROWS < 9, 1, 2) < ASIDE), 0)


def shelves(planks: Painter) -> Painter:
    def painter(dice: Dice) -> Pixels:
        pixels = over(planks(dice), "#2c2114", (ASIDE < 7) & (ROWS % 8 > 0) & (ROWS % 8 < 7))
        covers = ["#a8362e", "#35579c", "#3f7c3c", "#c8a23c", "#7c4a8c", "#d8d0b8"]
        for shelf in (0, 8):
            for left in range(1, SIZE - 1, 2):
                top = shelf + dice.randint(1, 4)
                book = np.isin(COLUMNS, (left, left + 1)) & np.isin(ROWS, range(top, shelf + 7))
                pixels = over(pixels, str(dice.choice(covers)), book)
                pixels = shaded(pixels, book & (left < COLUMNS), 0.78)
        return pixels

    return painter


def banded(ground: Painter, colour: str) -> Painter:
    return lambda dice: over(ground(dice), colour, np.isin(ROWS, (3, 12)))


def fluted(dark: str, light: str) -> Painter:
    return lambda dice: paint(0.7 * (ASIDE % 3 > 0) + 0.3 * clouds(dice, 0, 4), dark, light)


def radiant(dark: str, light: str) -> Painter:
    return lambda dice: paint(1.1 - RING / 8 - 0.25 * clouds(dice), dark, light)


def _sketch(top: int, *rows: str) -> NDArray[np.bool_]:
    """Rows of # and spaces, centred, from the row `top` down."""
    marks = np.zeros((SIZE, SIZE), np.bool_)
    marks[top : top + len(rows)] = [[mark == "#" for mark in row.center(SIZE)] for row in rows]
    return marks


STALK = RING < 2
GRID = (RING < 6) & ((RING == 5) | np.isin(ROWS, (6, 9)) | np.isin(COLUMNS, (6, 9)))
LID, LATCH = ROWS == 5, _sketch(4, *["##"] * 4)
LABEL = (ROWS > 4) & (ROWS < 11)
TNT = _sketch(6, "### #  # ###", " #  ## #  # ", " #  # ##  # ", " #  #  #  # ")
GRIN = _sketch(
    4, " #      # ", "###    ###", "###    ###", "", "", "#  ####  #", "#" * 10, "## ## ##"
)
HEARTH = _sketch(3, "#" * 8, "#" * 8, "", "", "", "#" * 6, *["#" * 10] * 4)
TOOLS = _sketch(4, "#####   # ", "#####  ###", *["  #    ###"] * 3, "  #     ##", "  #      #")


def marked(ground: Painter, marks: NDArray[np.bool_], colour: str) -> Painter:
    return lambda dice: over(ground(dice), colour, marks)


def furrowed(ground: Painter) -> Painter:
    return lambda dice: shaded(ground(dice), ROWS % 4 == 0, 0.7)
