"""The commands and their options."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from game.cli import commands, exchanging, finding, repairs
from game.cli.bench import PARTS, run_benchmarks
from game.cli.values import any_path, cell, folder, names, number, numbers, output_file, pack_path
from game.exchange.kinds import EXPORTS, IMPORTS, MAP_LAYERS
from game.paths import SAVES
from game.seeds import typed_seed
from game.space import EDGE
from game.streaming.distances import DISTANCES, HORIZONS

MOST_RADIUS = 512
PICTURES = (".png", ".jpg")
MAP_SIZES = (16, 65_536)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _add_pack_option(command: ArgumentParser) -> None:
    command.add_argument(
        "--pack",
        type=pack_path,
        default=SUPPRESS,
        metavar="PACK",
        help="a Minecraft resource pack, as a zip file or a folder, for the blocks' textures",
    )


def _shared_options() -> tuple[_Parser, _Parser, _Parser]:
    # No defaults here: a command's would replace a value given before the command's name.
    saves, view, world = (_Parser(add_help=False) for _ in range(3))
    saves.add_argument(
        "--saves", type=folder, default=SUPPRESS, metavar="DIR", help="the folder of saved worlds"
    )
    view.add_argument(
        "--distance",
        type=number(int, DISTANCES[0], HORIZONS[-1]),
        default=SUPPRESS,
        metavar="BLOCKS",
        help=f"how far you see: up to {DISTANCES[1]} all in full detail, or at most {HORIZONS[-1]}",
    )
    _add_pack_option(view)
    world.add_argument(
        "--seed", type=typed_seed, metavar="S", help="a number or any text (default: random)"
    )
    world.add_argument(
        "--recipe", metavar="R", help="a built-in recipe's name or a TOML file (default: overworld)"
    )
    return saves, view, world


def _add_picture_options(command: ArgumentParser) -> None:
    command.add_argument(
        "name", nargs="?", metavar="NAME", help="a saved world (default: a new one)"
    )
    command.add_argument(
        "-o", "--output", type=output_file(*PICTURES), required=True, metavar="F.png"
    )


def _add_shot_options(shot: ArgumentParser) -> None:
    _add_picture_options(shot)
    shot.add_argument(
        "--at",
        type=numbers((-EDGE, EDGE), (0, 4096), (-EDGE, EDGE)),
        metavar="X,Y,Z",
        help="the feet (default: where the player is); write --at=-5,90,0 for a negative x",
    )
    shot.add_argument(
        "--look",
        type=numbers((-3600, 3600), (-90, 90)),
        metavar="YAW,PITCH",
        help="yaw 0 looks south and 90 west; pitch 90 looks down",
    )
    shot.add_argument(
        "--time", type=number(float, 0, 24), metavar="HOUR", help="(default: the world's own)"
    )


def _add_import_options(command: ArgumentParser) -> None:
    command.add_argument("name", metavar="NAME", help="a world, which is created if it is new")
    command.add_argument("file", type=any_path, metavar="FILE", help=", ".join(IMPORTS))
    command.add_argument(
        "--at",
        type=cell,
        required=True,
        metavar="X,Y,Z",
        help="its lowest corner; write --at=-5,90,0 for a negative x",
    )
    command.add_argument(
        "--rotate", type=int, choices=(0, 90, 180, 270), default=0, help="clockwise, from above"
    )
    command.add_argument(
        "--skip-air", action="store_true", help="its empty cells leave the world as it is"
    )


def _add_export_options(command: ArgumentParser) -> None:
    command.add_argument("name", metavar="NAME")
    for option, name in (("--from", "first"), ("--to", "last")):
        command.add_argument(
            option, dest=name, type=cell, required=True, metavar="X,Y,Z", help="a corner, included"
        )
    command.add_argument(
        "-o", "--output", type=output_file(*EXPORTS), required=True, metavar="F.schem|F.glb"
    )
    _add_pack_option(command)


def _add_find_options(find: ArgumentParser) -> None:
    find.add_argument(
        "--near",
        type=names,
        required=True,
        metavar="NAME[,NAME...]",
        help="biomes, or dungeon, maze or cavern",
    )
    for option, limits, default, metavar, meaning in (
        ("--within", (16, 4096), 500, "BLOCKS", "of the spawn"),
        ("--count", (1, 100), 12, "N", "how many to find"),
        ("--tries", (1, 10**12), 100_000, "N", "how many seeds to try at most"),
    ):
        kind, told = number(int, *limits), f"{meaning} (default: {default:,})"
        find.add_argument(option, type=kind, default=default, metavar=metavar, help=told)
    find.add_argument(
        "--start", type=typed_seed, metavar="S", help="the first seed to try (default: random)"
    )
    find.add_argument("--recipe", default="overworld", metavar="R", help="(default: overworld)")
    find.add_argument(
        "-o",
        "--output",
        type=output_file(*PICTURES),
        metavar="F.png",
        help="the sheet of maps (default: seeds.png, or seeds 2.png if that exists)",
    )


def build_parser() -> ArgumentParser:
    saves, view, world = _shared_options()
    parser = _Parser(
        prog="overhang",
        description="A voxel sandbox game. With no command, it opens the start menu.",
        parents=[saves, view],
    )
    parser.set_defaults(run=commands.menu)
    add = parser.add_subparsers(title="commands", metavar="COMMAND").add_parser

    play = add("play", parents=[world, saves, view], help="enter a world, creating it if new")
    play.add_argument("name", metavar="NAME")
    play.add_argument(
        "--scripting", action="store_true", help="let Minecraft Pi scripts on this machine connect"
    )
    play.add_argument(
        "--port", type=number(int, 0, 65_535), metavar="N", help="for scripting (default: 4711)"
    )
    play.set_defaults(run=commands.play)

    add("worlds", parents=[saves], help="list saved worlds").set_defaults(run=commands.worlds)

    check = add("check", parents=[saves], help="say whether a world is sound, or what is damaged")
    check.add_argument("name", metavar="NAME")
    check.set_defaults(run=repairs.check)

    restore = add("restore", parents=[saves], help="go back to a backup, and keep the present file")
    restore.add_argument("name", metavar="NAME")
    restore.add_argument(
        "--backup", type=number(int, 1, 10**9), metavar="N", help="(default: the newest sound one)"
    )
    restore.set_defaults(run=repairs.restore)

    generate = add("generate", parents=[world, saves], help="build and store chunks ahead of time")
    generate.add_argument("name", metavar="NAME")
    generate.add_argument(
        "--radius",
        type=number(int, 0, MOST_RADIUS),
        required=True,
        metavar="CHUNKS",
        help="builds the square of (2 * CHUNKS + 1)^2 chunks around the origin",
    )
    generate.add_argument(
        "--threads", type=number(int, 1, 256), default=os.cpu_count() or 1, metavar="N"
    )
    generate.set_defaults(run=commands.generate)

    shot = add("shot", parents=[world, saves, view], help="save the game's own picture of a place")
    _add_shot_options(shot)
    shot.set_defaults(run=commands.shot)

    bring = add("import", parents=[world, saves], help="put a build from a file into a world")
    _add_import_options(bring)
    bring.set_defaults(run=exchanging.import_build)

    export = add("export", parents=[saves], help="save a box of a world as .schem or .glb")
    _add_export_options(export)
    export.set_defaults(run=exchanging.export_build, seed=None, recipe=None)

    find = add("find", help="search for seeds with some biomes or structures near the spawn")
    _add_find_options(find)
    find.set_defaults(run=finding.find)

    recipe = add("recipe", help="print a recipe as commented TOML, to copy and edit")
    recipe.add_argument("recipe", metavar="R", help="a built-in recipe's name or a TOML file")
    recipe.set_defaults(run=commands.recipe)

    draw = add("map", parents=[world, saves], help="draw a map from above, north up")
    _add_picture_options(draw)
    draw.add_argument(
        "--size",
        type=number(int, *MAP_SIZES),
        metavar="BLOCKS",
        help="the side of the map, around the origin (default: what suits the world type)",
    )
    draw.add_argument(
        "--layer", type=str.lower, choices=MAP_LAYERS, help="(default: what suits the world type)"
    )
    draw.set_defaults(run=commands.draw_map)

    studio = add("studio", parents=[saves, view], help="shape a world or a planet with sliders")
    studio.add_argument(
        "recipe", nargs="?", metavar="R", help="a recipe's name or file (default: your last one)"
    )
    studio.add_argument("--seed", type=typed_seed, metavar="S", help="(default: the recipe's)")
    studio.set_defaults(run=commands.studio)

    planet = add("planet", help="save a planet as a picture or as a mesh")
    planet.add_argument("--seed", type=typed_seed, metavar="S", help="(default: random)")
    planet.add_argument(
        "--recipe",
        default="earth-like",
        metavar="R",
        help="earth-like (the default), archipelago, desert, moon, or a planet's TOML file",
    )
    planet.add_argument(
        "-o", "--output", type=output_file(*PICTURES, ".glb"), required=True, metavar="F.png|F.glb"
    )
    planet.set_defaults(run=commands.planet)

    bench = add("bench", help="measure the game on this machine")
    bench.add_argument("part", nargs="?", choices=PARTS, help="(default: all)")
    bench.add_argument("--seed", type=typed_seed, metavar="S", help="(default: random)")
    bench.add_argument(
        "--seconds", type=number(float, 1, 3600), default=30, help="of flight (default: 30)"
    )
    bench.add_argument("--json", action="store_true", help="print the figures as JSON")
    bench.set_defaults(run=run_benchmarks)
    return parser


def parse(arguments: Sequence[str] | None) -> Namespace:
    return build_parser().parse_args(arguments, Namespace(saves=SAVES, distance=None, pack=None))
