"""What each command does."""

import gc
import sys
from argparse import Namespace
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from game.cli.progress import compile_kernels, progress_bar, show_progress
from game.errors import InvalidValueError, unknown_name
from game.paths import SETTINGS
from game.seeds import resolve_seed
from game.space import chunks_around
from game.streaming.distances import DEFAULT_HORIZON, split_distance
from game.world.saves import saved_worlds, world_path

if TYPE_CHECKING:
    from game.scripting.pi.port import ScriptingPort
    from game.ui.app import App
    from game.world.choice import WorldChoice

# The side of a planet's picture in pixels, and of a face of its cube in points.
PLANET_PIXELS, PLANET_POINTS = 1024, 511


def chosen_world(options: Namespace, must_exist: bool = False) -> "WorldChoice":
    from game.world.choice import WorldChoice

    path = None if options.name is None else world_path(options.saves, options.name)
    if must_exist and path is not None and not path.exists():
        raise unknown_name(
            "world", path.stem, [world.name for world in saved_worlds(options.saves)]
        )
    choice = WorldChoice(path, options.seed, options.recipe)
    choice.check()
    return choice


def _app(options: Namespace, port: "ScriptingPort | None" = None) -> "App":
    gc.disable()  # imports leave no garbage to look for. `App` turns it on again
    from game.ui.app import App
    from game.ui.settings import SettingsFile
    from game.view.window import Window

    overrides: dict[str, object] = {**split_distance(options.distance)} if options.distance else {}
    if options.pack is not None:
        from game.exchange.resource_pack import load_pack

        load_pack(options.pack, print)  # a mistake is told before a window opens
        overrides["resource_pack"] = str(options.pack.resolve())
    settings = SettingsFile(SETTINGS, **overrides)
    return App(Window(vsync=settings.now.vsync), options.saves, settings, port)


def menu(options: Namespace) -> None:
    app = _app(options)
    app.show_menu()
    app.run()


def play(options: Namespace) -> None:
    from game.scripting.pi.port import ScriptingPort

    choice, port = chosen_world(options), ScriptingPort(options.port)
    if options.scripting or options.port is not None:
        port.open()
    app = _app(options, port)
    app.enter(choice)
    app.run()


def studio(options: Namespace) -> None:
    from game.blocks.registry import Registry
    from game.terrain.recipes import load_recipe

    if options.recipe is not None:
        load_recipe(options.recipe, Registry())  # a mistake is told before a window opens
    app = _app(options)
    app.open_studio(options.recipe, options.seed)
    app.run()


def worlds(options: Namespace) -> None:
    found = saved_worlds(options.saves)
    if not found:
        print(f"There are no worlds in {options.saves}.")
    width = min(max((len(world.name) for world in found), default=0), 32)
    for world in found:
        seed = world.fault or f"{world.kind}, seed {world.seed}"
        print(f"{world.name:{width}}  {world.played:%Y-%m-%d %H:%M}  {seed}")


def generate(options: Namespace) -> None:
    choice = chosen_world(options)
    compile_kernels()
    from game.world.pregenerate import pregenerate

    keys = chunks_around((0, 0), options.radius)
    with closing(choice.open()) as world, progress_bar("Generating", len(keys)) as bar:
        for done in pregenerate(world, keys, options.threads):
            bar.update(done)
    print(f"{choice.path} holds the {len(keys):,} chunks around the origin. Seed {world.seed}.")


def shot(options: Namespace) -> None:
    from game.exchange.resource_pack import load_pack
    from game.view.block_art import block_art
    from game.view.window import Window

    choice = chosen_world(options, must_exist=True)
    pack = load_pack(options.pack, print)
    window = Window(offscreen=True)
    block_art().use(pack)
    compile_kernels()
    from game.play.looking import Look
    from game.play.player import EYES
    from game.play.saved_game import load_game
    from game.view.photograph import photograph

    with closing(choice.open(read_only=True)) as world, progress_bar("Building the view") as bar:
        report = partial(show_progress, bar)
        saved = load_game(world)
        player = saved.player
        x, y, z = options.at or player.feet
        look = Look(*(options.look or (player.yaw, player.pitch)))
        hour = saved.time.hour if options.time is None else options.time
        distance = options.distance or DEFAULT_HORIZON
        picture = photograph(window, world, (x, y + EYES, z), look, hour, distance, report)
    picture.save(options.output)
    print(f"Saved {options.output}. Seed {world.seed}.")


def recipe(options: Namespace) -> None:
    from game.blocks.registry import Registry
    from game.terrain.recipe_text import commented_toml
    from game.terrain.recipes import load_design

    # As bytes: TOML is UTF-8, whatever the terminal's encoding.
    sys.stdout.buffer.write(commented_toml(*load_design(options.recipe, Registry())).encode())


def draw_map(options: Namespace) -> None:
    choice = chosen_world(options, must_exist=True)
    compile_kernels()
    from game.exchange import maps

    with (
        closing(choice.open(read_only=True)) as world,
        progress_bar("Mapping", unit=" parts") as bar,
    ):
        generator = world.generator
        view = maps.MapView(
            options.size or generator.map_size, options.layer or generator.map_layer
        )
        report = partial(show_progress, bar)
        picture = maps.draw_map(
            generator, world.registry, view, maps.built_blocks(world, view, report), report
        )
    picture.save(options.output)
    print(f"Saved {options.output}: {view.size:,} blocks across. Seed {world.seed}.")


def planet(options: Namespace) -> None:
    from game.blocks.registry import Registry
    from game.terrain.planet.schema import PlanetRecipe
    from game.terrain.recipes import PLANETS, load_design

    recipe, own_seed = load_design(options.recipe, Registry())
    if not isinstance(recipe, PlanetRecipe):
        raise InvalidValueError(f"{options.recipe} is no planet. These are: {', '.join(PLANETS)}.")
    seed = resolve_seed(options.seed, own_seed)
    compile_kernels()
    from game.terrain.planet.globe import build_globe

    if options.output.suffix.lower() == ".glb":
        from game.exchange.planet_mesh import planet_glb

        options.output.write_bytes(planet_glb(build_globe(recipe, seed)))
    else:
        from game.view.photograph import photograph_globe
        from game.view.window import Window

        window = Window((PLANET_PIXELS, PLANET_PIXELS), offscreen=True)
        photograph_globe(window, build_globe(recipe, seed, PLANET_POINTS)).save(options.output)
    print(f"Saved {options.output}. Seed {seed}.")
