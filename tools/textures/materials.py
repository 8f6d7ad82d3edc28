"""One function for each kind of surface."""

from collections.abc import Callable

import numpy as np

from tools.textures.brushes import (
    COLUMNS,
    ROWS,
    SIZE,
    UNTINTED,
    Dice,
    Pixels,
    cells,
    clouds,
    over,
    paint,
    shaded,
    with_alpha,
)

Painter = Callable[[Dice], Pixels]
RING = np.maximum(np.abs(ROWS - 7.5), np.abs(COLUMNS - 7.5)).astype(int)


def mottled(dark: str, light: str, across: int = 1, down: int = 1, grain: float = 0.6) -> Painter:
    return lambda dice: paint(clouds(dice, across, down, grain), dark, light)


def flecked(ground: Painter, colour: str, share: float) -> Painter:
    """Small stones or crystals, each with a shadow below it."""

    def painter(dice: Dice) -> Pixels:
        pixels, flecks = ground(dice), dice.random_sample((SIZE, SIZE)) < share
        return over(shaded(pixels, np.roll(flecks, 1, 0), 0.88), colour, flecks)

    return painter


def patched(
    ground: Painter, cover: Painter, share: float, across: int = 2, down: int = 1
) -> Painter:
    return lambda dice: over(ground(dice), cover(dice), clouds(dice, across, down) < share)


def framed(ground: Painter) -> Painter:
    return lambda dice: shaded(ground(dice), RING == 7, 0.82)


def plate(dark: str, light: str) -> Painter:
    return framed(frozen(dark, light))


def cobbles(dark: str, light: str, crack: str, per_side: int = 3) -> Painter:
    def painter(dice: Dice) -> Pixels:
        stones, cracks, lit = cells(dice, per_side)
        pixels = paint(0.5 * stones + 0.3 * clouds(dice) + 0.25 * lit, dark, light)
        return over(pixels, shaded(over(pixels, crack, cracks), clouds(dice) < 0.4, 0.9), cracks)

    return painter


def turf_side(soil: Painter, turf: Painter, tinted: bool = False) -> Painter:
    """Soil with a ragged fringe of turf hanging over its top."""

    def painter(dice: Dice) -> Pixels:
        pixels = soil(dice)
        fringe = dice.choice([5, 6, 6, 7, 8], SIZE) > ROWS
        pixels = over(shaded(pixels, np.roll(fringe, 1, 0), 0.74), turf(dice), fringe)
        return with_alpha(pixels, ~fringe, UNTINTED) if tinted else pixels

    return painter


def layered(dark: str, light: str) -> Painter:
    def painter(dice: Dice) -> Pixels:
        beds = dice.random_sample(SIZE)[ROWS // 2]
        return paint(0.55 * beds + 0.45 * clouds(dice, 4, 0), dark, light)

    return painter


def courses(dark: str, light: str, joint: str, height: int, length: int, grain: int = 1) -> Painter:
    """Bricks or boards, each course shifted against the one above."""

    def painter(dice: Dice) -> Pixels:
        course = ROWS // height
        along = (COLUMNS + course * (length // 2) + course // 2 * (length // 16) * 3) % SIZE
        own_shade = dice.random_sample((SIZE, SIZE))[course, along // length]
        pixels = paint(0.35 * own_shade + 0.65 * clouds(dice, grain, 0), dark, light)
        pixels = shaded(pixels, ROWS % height == 0, 1.08)
        return over(pixels, joint, (ROWS % height == height - 1) | (along % length == length - 1))

    return painter


def bark(dark: str, light: str) -> Painter:
    return mottled(dark, light, across=0, down=7, grain=0.2)


def log_end(dark: str, light: str, rind: Painter) -> Painter:
    def painter(dice: Dice) -> Pixels:
        wood = paint(0.6 * (RING % 2) + 0.4 * clouds(dice), dark, light)
        return over(wood, rind(dice), RING == 7)

    return painter


def leaves(dark: str = "#8a8a8a", light: str = "#ffffff", holes: float = 0.14) -> Painter:
    def painter(dice: Dice) -> Pixels:
        clumps = clouds(dice, 1, 1, 0.7)
        lit_from_above = 0.5 + 0.9 * (np.roll(clumps, -1, 0) - clumps)
        pixels = paint(0.55 * clumps + 0.45 * lit_from_above, dark, light)
        return with_alpha(pixels, clouds(dice, 0, 0) + 0.6 * clumps < 0.28 + holes, 0)

    return painter


def frozen(dark: str, light: str) -> Painter:
    def painter(dice: Dice) -> Pixels:
        glints = ((ROWS + COLUMNS) % 8 == 3) & (clouds(dice, 2, 2) > 0.55)
        return shaded(paint(clouds(dice, 3, 3, 0.15), dark, light), glints, 1.09)

    return painter


def chequered(_: Dice) -> Pixels:
    return paint((ROWS // 4 + COLUMNS // 4) % 2 * 1.0, "#241c2b", "#d23fd6")
