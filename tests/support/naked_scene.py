"""Draws a world against magenta, with and without what is hidden. Prints the pixels at fault."""

import json
import random
import sys
import time
from contextlib import closing
from copy import copy

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.play.looking import Look
from game.play.surroundings import Surroundings
from game.sight.views import views_of
from game.streaming.streamer import Streamer
from game.view import draw_list
from game.view.scene import Scene, Viewpoint
from game.view.window import Window
from game.world.open_world import OpenWorld

MAGENTA = (255, 0, 255)


def hiding_nothing(table, camera):
    """With no solid ground to block it, every fan reaches the bottom of every mesh."""
    hollow = copy(table)
    hollow.contents = table.contents.copy()
    hollow.contents["solids"] = 0
    return views_of(hollow, camera)


def drawn(window, scene, view, find_views, drawing_seconds):
    """The picture, and how many quads it took."""
    draw_list.views_of, window.drawing_seconds = find_views, drawing_seconds
    scene.show(view, 0)
    return np.asarray(window.picture()), scene.chunks.quads_drawn


def compare(window, scene, view):
    whole, _ = drawn(window, scene, view, hiding_nothing, 0)
    culled, quads = drawn(window, scene, view, views_of, 0)
    sifted, fewer = drawn(window, scene, view, views_of, 60)
    changed = (culled != sifted).any(axis=2)
    found = {
        "wrong": (whole != culled).any(axis=2),
        "wrong_when_sifted": changed,
        "wrong_patches_when_sifted": sliding_window_view(changed, (2, 2)).all(axis=(2, 3)),
        "gaps": (culled == MAGENTA).all(axis=2),
        "gaps_when_sifted": (sifted == MAGENTA).all(axis=2),
        "quads": quads,
        "quads_when_sifted": fewer,
    }
    return {name: int(np.sum(count)) for name, count in found.items()}, sifted


def views(window, seed, recipe, distance, horizon):
    dice = random.Random(seed)
    with (
        closing(OpenWorld.create(None, seed, recipe)) as world,
        closing(Scene(window)) as scene,
        closing(Streamer(world, scene.chunks, distance, horizon)) as streamer,
    ):
        scene.root.find("sky").hide()
        scene.has_clouds = False
        x, y, z = world.spawn
        # It moves between the views, so that lingering meshes take part.
        for height, pitch in (
            (y + 1.6, 0),
            (y + 25, 10),
            (30.5, 0),
            (250, 50),
            (250, 90),
            (900, 60),
        ):
            x, z = x + dice.uniform(-70, 70), z + dice.uniform(-70, 70)
            eye, look = (x, height, z), Look(dice.uniform(0, 360), pitch)
            while streamer.update(eye, look.heading) or not streamer.is_complete:
                time.sleep(0.002)
            if not Surroundings(world).obstacles(
                (x - 1, height - 1, z - 1, x + 1, height + 1, z + 1)
            ):
                found, picture = compare(window, scene, Viewpoint(eye, look, horizon or distance))
                yield found | {"pitch": pitch, "height": height}, picture


if __name__ == "__main__":
    opened = Window((640, 360), offscreen=True)
    opened.output.set_clear_color((1, 0, 1, 1))
    seed, recipe, distance, horizon = sys.argv[1:]
    print(
        json.dumps(
            [found for found, _ in views(opened, int(seed), recipe, int(distance), int(horizon))]
        )
    )
