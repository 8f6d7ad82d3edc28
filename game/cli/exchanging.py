"""`import` and `export`."""

from argparse import Namespace
from contextlib import closing
from functools import partial

from game.cli.commands import chosen_world
from game.cli.progress import compile_kernels, progress_bar, show_progress
from game.world.boxes import Box, told_size


def import_build(options: Namespace) -> None:
    from game.blocks.registry import Registry
    from game.exchange.build import Build

    choice, build = chosen_world(options), Build.load(options.file)
    build = build.rotated(options.rotate)
    build.brush(Registry(), options.at)  # one that sticks out is refused before a world is made
    compile_kernels()
    from game.world.rewrite import Rewrite

    with closing(choice.open()) as world, progress_bar("Importing") as bar:
        brush = build.brush(world.registry, options.at, not options.skip_air)
        Rewrite(world, brush, partial(show_progress, bar)).commit()
        world.save_later().result()
    print("Imported {} blocks at {} {} {}.".format(told_size(build.shape), *options.at))
    for replacement in build.replaced:
        print(f"Replaced {replacement}")


def export_build(options: Namespace) -> None:
    from game.exchange.build import Build

    choice, box = chosen_world(options, must_exist=True), Box.between(options.first, options.last)
    compile_kernels()
    with closing(choice.open(read_only=True)) as world, progress_bar("Reading") as bar:
        build = Build.cut_from(world, box, partial(show_progress, bar))
    build.save(options.output, options.pack)
    print(f"Saved {options.output}: {told_size(build.shape)} blocks.")
