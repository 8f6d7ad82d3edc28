"""Plays with no window."""

from game.play.controls import Action
from game.play.game import Game
from game.play.looking import Look
from game.space import chunk_of, chunks_around
from tests.support.worlds import eventually

FRAME_RATES = (5, 30, 60, 144, 240)


def game_at(world, feet, yaw=0, pitch=0, flying=False, loaded=True):
    game = Game(world)
    game.player.body.feet, game.player.look, game.player.flying = feet, Look(yaw, pitch), flying
    if loaded:
        for key in chunks_around(chunk_of(feet[0], feet[2]), 4):
            world.chunks.get(key)
        play(game, 0.05)
    return game


def play(game, seconds, *actions, rate=60, watch=None):
    """Holds the keys for that long. Returns the feet, or `watch()`, after each step of physics."""
    trail, step = [], game.player.step

    def watched(intent):
        step(intent)
        trail.append(watch() if watch else game.player.body.feet)

    game.player.step = watched
    game.controls.release_all()
    for action in actions:
        game.press(Action[action], now=0)
    for _ in range(round(seconds * rate)):
        game.advance(1 / rate)
    game.controls.release_all()
    del game.player.step
    return trail


class Screenless:
    """A display that only remembers."""

    def __init__(self):
        self.meshes, self.order, self.tiles = {}, [], {}

    def show(self, key, mesh):
        self.meshes[key] = mesh
        self.order.append(key)

    def hide(self, key):
        del self.meshes[key]

    def show_tile(self, tile, mesh):
        self.tiles[tile] = mesh

    def hide_tile(self, tile):
        del self.tiles[tile]


def settle(streamer, position, heading=(0, 1)):
    eventually(lambda: streamer.update(position, heading) or streamer.is_complete)
    for _ in range(len(streamer.shown)):
        streamer.update(position, heading)
