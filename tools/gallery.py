"""Takes the manual's pictures with the game itself: `python -m tools.gallery`."""

import math
from collections.abc import Iterable
from contextlib import closing
from itertools import product, takewhile
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw, ImageFont, ImageOps

from game.blocks.registry import Registry
from game.cli.progress import compile_kernels
from game.exchange.map_colours import block_colours
from game.exchange.maps import MapView, draw_map
from game.paths import ASSETS
from game.play.looking import Look
from game.space import Cell, Point
from game.terrain.planet.globe import build_globe
from game.terrain.planet.schema import PlanetRecipe
from game.terrain.recipes import PLANETS, WORLD_TYPES, load_recipe
from game.view.photograph import photograph, photograph_globe
from game.view.window import Window
from game.world.boxes import Box
from game.world.open_world import OpenWorld

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SEED, HOUR, DISTANCE = 3, 9.5, 224
TILE = (480, 270)
SEARCH_STEP, SEARCH_SIZE = 48, 160
# Blocks from the camera to the heart of a biome.
STAND_BACK = 72
# Each with its seed, eye, direction, hour and distance.
POSTERS = {
    PICTURES / "horizon.jpg": (918, (120, 196, -150), Look(68, 9), 15.8, 4096),
    PICTURES / "screenshot.jpg": (22, (-150, 112, -530), Look(10, -2), 16.3, 512),
    ASSETS / "pictures" / "menu.jpg": (23, (-1095, 120, 1027), Look(-93, 3), 15.5, 512),
}


def view_of(world: OpenWorld, biome: str) -> tuple[Point, Look]:
    """From the lowest ground near the heart of the biome, toward that heart."""
    generator, corner = world.generator, -SEARCH_STEP * SEARCH_SIZE // 2
    biomes = generator.surface((corner, corner), SEARCH_STEP, SEARCH_SIZE)["biome"]
    score = sliding_window_view(biomes == generator.biome_names.index(biome), (7, 7)).sum((2, 3))
    x, z = (
        corner + (int(i) + 3) * SEARCH_STEP for i in np.unravel_index(score.argmax(), score.shape)
    )

    def skyline(yaw: int) -> float:
        dx, dz = Look(yaw).heading
        near = generator.surface(
            (int(x - 0.8 * STAND_BACK * dx) - 24, int(z - 0.8 * STAND_BACK * dz) - 24), 4, 13
        )
        return float((near["height"] + near["water"]).max())

    yaw = min(range(90, 271, 30), key=skyline)
    (dx, dz), heart = Look(yaw).heading, generator.surface((x - 48, z - 48), 8, 13)
    ground = float(np.median(heart["height"] + heart["water"]))
    y = skyline(yaw) + (8 if heart["water"].all() else 28)
    pitch = math.degrees(math.atan2(y - ground, STAND_BACK))
    return (x - STAND_BACK * dx, y, z - STAND_BACK * dz), Look(yaw, min(max(pitch, 5), 24))


def save_sheet(
    name: str,
    pictures: Iterable[tuple[str, Image.Image]],
    size: tuple[int, int] = TILE,
    columns: int = 3,
) -> None:
    tiles = list(pictures)
    sheet = Image.new("RGB", (columns * size[0], math.ceil(len(tiles) / columns) * size[1]))
    for index, (label, picture) in enumerate(tiles):
        at = (index % columns * size[0], index // columns * size[1])
        sheet.paste(picture.resize(size, Image.Resampling.LANCZOS), at)
        font, place = ImageFont.load_default(20), (at[0] + 8, at[1] + 6)
        ImageDraw.Draw(sheet).text(place, label, "white", font, stroke_width=2, stroke_fill="black")
    sheet.save(PICTURES / f"{name}.jpg", quality=82)


def cross_section(world: OpenWorld, x: int, z: int, length: int) -> Image.Image:
    blocks = world.read(Box((x, 0, z), (x + length, 256, z + 1)))[:, ::-1, 0]
    colours = block_colours(blocks, np.ones_like(blocks), world.generator, world.registry)
    colours[blocks == 0] = (196, 222, 250)
    picture = Image.fromarray(colours.astype(np.uint8).transpose(1, 0, 2))
    return picture.resize((2 * length, 512), Image.Resampling.NEAREST)


def longest_view(world: OpenWorld, places: Iterable[Cell]) -> tuple[Point, Look]:
    """Indoors: the place and direction with the most open space ahead."""

    def openness(view: tuple[Cell, Look]) -> int:
        (x, y, z), look = view
        rays = (look.turned(turn, 0).heading for turn in (-35, -15, 0, 15, 35))
        ahead = [
            [(round(x + dx * n), y + 2, round(z + dz * n)) for n in range(30)] for dx, dz in rays
        ]
        return sum(
            len(list(takewhile(lambda cell: not world.read(Box.of_cell(cell)).any(), ray)))
            for ray in ahead
        )

    (x, y, z), look = max(product(places, (Look(yaw) for yaw in range(0, 360, 45))), key=openness)
    return (x + 0.5, y + 1.62, z + 0.5), look


def overworld_pictures(window: Window, world: OpenWorld) -> None:
    def shot(eye: Point, look: Look) -> Image.Image:
        return photograph(window, world, eye, look, HOUR, DISTANCE)

    for band, name in enumerate(("seas", "lowlands", "mountains")):
        biomes = world.generator.biome_names[band::3]
        save_sheet(name, ((biome, shot(*view_of(world, biome))) for biome in biomes))

    maps = (
        (layer, draw_map(world.generator, world.registry, MapView(2048, layer)))
        for layer in ("biomes", "terrain", "structures")
    )
    save_sheet(
        "maps", ((layer, picture.crop((0, 0, 1024, 1024))) for layer, picture in maps), (480, 480)
    )
    cross_section(world, -360, 40, 720).save(PICTURES / "cross_section.png", optimize=True)

    plans = {plan.kind: plan for plan in world.generator.structures((-600, -600), 1200)}
    views = {
        "maze": ("maze", (-8, 18, -14), Look(-15, 32)),
        "ruin": ("dungeon", (-11, 6, -5), Look(-65, 20)),
    }
    shots = []
    for label, (kind, offset, look) in views.items():
        x, y, z = np.add(plans[kind].entrance, offset).tolist()  # type: ignore[index]
        shots.append((label, shot((x, y, z), look)))
    for cell in plans["cavern"].places:
        world.write(Box.of_cell(cell), world.registry.id_of("torch"))
    shots.append(("cavern, with torches", shot(*longest_view(world, plans["cavern"].places))))
    save_sheet("structures", shots)


def world_type_picture(window: Window, recipe: str) -> Image.Image:
    with closing(OpenWorld.create(None, SEED, recipe)) as world:
        x, y, z = world.spawn
        view = (x, y + (14.0 if recipe in ("maze", "flat") else 40.0), z), Look(-40, 18)
        if recipe in ("dungeon", "caverns"):
            (plan,) = world.generator.structures((0, 0), 1)
            return photograph(window, world, *longest_view(world, plan.places), HOUR, DISTANCE)
        return photograph(window, world, *view, HOUR, 2 * DISTANCE)


def planet_picture(window: Window, name: str) -> Image.Image:
    recipe = load_recipe(name, Registry())
    assert isinstance(recipe, PlanetRecipe)
    return ImageOps.fit(photograph_globe(window, build_globe(recipe, SEED, 511)), (1080, 1080))


def main() -> None:
    compile_kernels()
    window = Window((1920, 1080), offscreen=True)
    for path, (seed, eye, look, hour, distance) in POSTERS.items():
        with closing(OpenWorld.create(None, seed, "overworld")) as world:
            photograph(window, world, eye, look, hour, distance).save(path, quality=80)
    with closing(OpenWorld.create(None, SEED, "overworld")) as world:
        overworld_pictures(window, world)
    flat_worlds = [name for name in WORLD_TYPES if name != "planet"]
    save_sheet("planets", ((name, planet_picture(window, name)) for name in PLANETS), (360, 360), 4)
    save_sheet("world_types", ((name, world_type_picture(window, name)) for name in flat_worlds))


if __name__ == "__main__":
    main()
