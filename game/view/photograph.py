"""One picture of a world, once everything in view is there."""

import time
from collections.abc import Callable
from contextlib import closing

from PIL import Image

from game.play.looking import Look
from game.play.surroundings import Surroundings
from game.space import Point
from game.streaming.distances import DEFAULT_DISTANCE, split_distance
from game.streaming.streamer import Streamer
from game.terrain.planet.globe import Globe
from game.view.camera import Orbit
from game.view.globe import WHOLE_DISTANCE, GlobeScene, bulk_of, look_at
from game.view.scene import Scene, Viewpoint
from game.view.window import Window
from game.world.open_world import OpenWorld

# Long enough for the eyes to get used to a cave, and for all glass to be sorted.
SETTLING_SECONDS = 60.0


def photograph(
    window: Window,
    world: OpenWorld,
    eye: Point,
    look: Look,
    hour: float,
    distance: int,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Image.Image:
    """`distance` is how far one sees."""
    seen = split_distance(distance)
    chunks = seen.get("view_distance", DEFAULT_DISTANCE)
    with (
        closing(Scene(window)) as scene,
        closing(Streamer(world, scene.chunks, chunks, seen["horizon"])) as streamer,
    ):
        streamer.update(eye, look.heading)
        while not streamer.is_complete:
            time.sleep(0.005)
            streamer.update(eye, look.heading)
            done = len(streamer.shown) + len(streamer.horizon.shown)
            report(done, done + len(streamer.pending) + len(streamer.horizon.pending))
        view = Viewpoint(eye, look, distance, Surroundings(world).medium(eye), hour)
        scene.show(view, SETTLING_SECONDS)
        return window.picture()


def photograph_globe(window: Window, globe: Globe) -> Image.Image:
    """With its landing spot in the middle."""
    planet = globe.planet
    distance = WHOLE_DISTANCE * planet.radius * bulk_of(globe)
    with closing(GlobeScene(window)) as scene:
        scene.show(globe)
        scene.look_from(Orbit((0, 0, 0), look_at(planet.landing), distance))
        return window.picture()
