"""Draws a world against magenta, with and without what is hidden. Prints the pixels at fault."""

import json
import random
import sys
import time
from contextlib import closing

import numpy as np

from game.play.looking import Look
from game.play.surroundings import Surroundings
from game.streaming.streamer import Streamer
from game.view import mesh_store
from game.view.scene import Scene, Viewpoint
from game.view.window import Window
from game.world.open_world import OpenWorld

MAGENTA = (255, 0, 255)
lowest_seen = mesh_store.lowest_seen


def hiding_nothing(meshes, *others):
    """With no solid ground to block it, every fan reaches the bottom of every mesh."""
    hollow = meshes.copy()
    hollow["solids"] = 0
    lowest_seen(hollow, *others)


def compare(window, scene, view):
    pictures = []
    for mesh_store.lowest_seen in (hiding_nothing, lowest_seen):
        scene.show(view, 0)
        pictures.append(np.asarray(window.picture()))
    whole, culled = pictures
    is_gap = (culled == MAGENTA).all(axis=2)
    return {"wrong": int((whole != culled).any(axis=2).sum()), "gaps": int(is_gap.sum())}, culled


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
