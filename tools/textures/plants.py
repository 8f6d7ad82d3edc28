"""Plants: small drawings on a clear ground."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from tools.textures.brushes import (
    COLUMNS,
    ROWS,
    SIZE,
    Dice,
    Pixels,
    clouds,
    over,
    paint,
    with_alpha,
)
from tools.textures.materials import Painter

GROUND, MIDDLE = SIZE - 1, SIZE // 2
STEM = ("#2f6e22", "#5ca238")


class Pen:
    """Pillow's lines fall on other pixels from one version to the next. Points are (x, y)."""

    def __init__(self) -> None:
        self.marked = np.zeros((SIZE, SIZE), np.bool_)

    def rectangle(self, corners: Sequence[tuple[float, float]]) -> None:
        (left, top), (right, bottom) = corners
        self.marked |= (left <= COLUMNS) & (right >= COLUMNS) & (top <= ROWS) & (bottom >= ROWS)

    def line(self, points: Sequence[tuple[float, float]], width: int = 1) -> None:
        for start, end in pairwise(points):
            steps = int(np.abs(np.subtract(end, start)).max()) + 1
            for x, y in np.floor(np.linspace(start, end, steps) + 0.5).tolist():
                self.rectangle([(x, y), (x, y + width - 1)])


def _drawn(dark: str, light: str, draw: Callable[[Pen, Dice], None]) -> Painter:
    """Lighter toward the tips. Clear pixels keep the colour, so that mipmaps get no dark rim."""

    def painter(dice: Dice) -> Pixels:
        pen = Pen()
        draw(pen, dice)
        pixels = paint(0.6 * (1 - ROWS / SIZE) + 0.5 * clouds(dice, 0, 1), dark, light)
        return with_alpha(pixels, ~pen.marked, 0)

    return painter


def blades(dark: str, light: str, count: int, tallest: int) -> Painter:
    def draw(pen: Pen, dice: Dice) -> None:
        for root in np.linspace(2, SIZE - 3, count).round().tolist():
            height = dice.randint(tallest // 2, tallest + 1) - abs(root - MIDDLE) // 2
            tip = root + (root - MIDDLE) // 3 + dice.randint(-1, 2)
            pen.line([(root, GROUND), (root, GROUND - height // 2), (tip, GROUND - height)])

    return _drawn(dark, light, draw)


def branching(dark: str, light: str, tallest: int, forks: int) -> Painter:
    def draw(pen: Pen, dice: Dice) -> None:
        pen.line([(MIDDLE, GROUND), (MIDDLE, GROUND - tallest)])
        for fork in range(forks):
            side, start = (-1) ** fork, GROUND - 1 - fork * (tallest - 3) // forks
            reach = side * (dice.randint(5, 8) - fork // 2)
            elbow = (MIDDLE + reach, start - 3)
            pen.line([(MIDDLE, start), elbow, (elbow[0], elbow[1] - dice.randint(0, 4))])

    return _drawn(dark, light, draw)


def canes(dark: str, light: str, places: tuple[int, ...], leaf: int = 2) -> Painter:
    """They run from edge to edge, so that they stack."""

    def draw(pen: Pen, dice: Dice) -> None:
        for x in places:
            pen.rectangle([(x, 0), (x + 1, GROUND)])
            for index, y in enumerate(range(3 + dice.randint(2), SIZE, 12 // leaf + 1)):
                tip = x + 1 + leaf if index % 2 else x - leaf
                pen.line([(x, y), (tip, y - 3)], width=1 + leaf // 4)

    return _drawn(dark, light, draw)


def flower(petals: str, heart: str, height: int) -> Painter:
    def draw(pen: Pen, _: Dice) -> None:
        pen.line([(MIDDLE, GROUND), (MIDDLE, GROUND - height)])
        pen.line([(MIDDLE - 3, GROUND - 4), (MIDDLE, GROUND - 1), (MIDDLE + 2, GROUND - 3)])

    def painter(dice: Dice) -> Pixels:
        from_heart = np.hypot(ROWS - GROUND + height, COLUMNS - MIDDLE)
        head = over(_drawn(*STEM, draw)(dice), petals, from_heart < 2.4)
        return over(head, heart, from_heart < 1.1)

    return painter


def mushroom(colour: str, spots: str) -> Painter:
    stalk = _drawn("#cfc2a4", "#f0e8d2", lambda pen, _: pen.rectangle([(7, 11), (8, GROUND)]))
    cap = (np.hypot(ROWS - 11, COLUMNS - 7.5) < 4.3) & (ROWS <= 11)
    spotted = cap & ((ROWS + 2 * COLUMNS) % 7 == 0)
    return lambda dice: over(over(stalk(dice), colour, cap), spots, spotted)


def cobweb(dice: Dice) -> Pixels:
    def draw(pen: Pen, _: Dice) -> None:
        for end in ((0, 0), (MIDDLE, 0), (GROUND, 0), (0, MIDDLE)):
            pen.line([end, (GROUND - end[0], GROUND - end[1])])
        pen.marked |= np.isin(np.hypot(ROWS - 7.5, COLUMNS - 7.5).round(), (3, 6))

    return _drawn("#c9ced4", "#ffffff", draw)(dice)
