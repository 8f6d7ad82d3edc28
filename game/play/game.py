"""One stay in a world: time, movement and building."""

from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np

from game.blocks.registry import AIR
from game.play.aiming import REACH, Hit, cast_ray
from game.play.autosave import Autosave
from game.play.block_updates import BlockUpdates
from game.play.body import WIDTH
from game.play.building import Builder, Happening
from game.play.controls import SLOT_ACTIONS, Action, Controls
from game.play.footsteps import Footsteps
from game.play.hotbar import Hotbar
from game.play.looking import Look
from game.play.player import HIGHEST_FLIGHT, STEP_SECONDS, Player
from game.play.saved_game import SavedGame, SavedPlayer, load_game
from game.play.surroundings import Surroundings, cell_of
from game.play.turns import Turns
from game.space import CHUNK, EDGE, Point, chunk_of
from game.world.boxes import Box
from game.world.open_world import OpenWorld

# A held mouse button breaks or places this often.
REPEAT_SECONDS = 0.25
# After a stall, the game catches up by no more than this.
LONGEST_FRAME_SECONDS = 0.25
KEY_TURN_DEGREES_PER_SECOND = 110.0


class Game:
    def __init__(self, world: OpenWorld) -> None:
        saved = load_game(world)
        was = saved.player
        self.world, world.plays_past_damage = world, True
        self.surroundings = Surroundings(world)
        self.player = Player(self.surroundings, was.feet, Look(was.yaw, was.pitch), was.flying)
        self.player.speed = was.speed
        self.hotbar = Hotbar([world.registry.id_of(name) for name in was.hotbar], was.selected)
        self.clock, self.marks = saved.time, saved.marks
        self.controls = Controls()
        self.updates = BlockUpdates(world, saved.unsettled)
        self.footsteps = Footsteps(self.player, self.surroundings)
        self.autosave = Autosave(world, self._describe)
        # For the screen to take. With no screen, the oldest are dropped.
        self.happenings: deque[Happening] = deque(maxlen=32)
        # Whoever changes the game holds it, unless no script can be running.
        self.turns = Turns()
        # For scripts: it is told of each right click on a block, and says whether that is all.
        self.on_hit: Callable[[Hit], bool] = lambda hit: False
        self.is_immutable = False
        self._builder = Builder(world, self.surroundings, self.player, self.updates)
        self._unsimulated = self._since_use = 0.0
        self._previous_eye = self.player.eye

    @property
    def eye(self) -> Point:
        """Between the last two steps of physics, so that motion is smooth at any frame rate."""
        share = self._unsimulated / STEP_SECONDS
        x, y, z = (
            before + (now - before) * share
            for before, now in zip(self._previous_eye, self.player.eye, strict=True)
        )
        return x, y, z

    def advance(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_FRAME_SECONDS)
        turn = KEY_TURN_DEGREES_PER_SECOND * seconds
        self.turn(
            turn * self.controls.axis(Action.TURN_RIGHT, Action.TURN_LEFT),
            turn * self.controls.axis(Action.TURN_DOWN, Action.TURN_UP),
        )
        self._unsimulated += seconds
        self.player.climb_out_of_blocks()
        while self._unsimulated >= STEP_SECONDS:
            self._unsimulated -= STEP_SECONDS
            self._previous_eye = self.player.eye
            self.player.step(self.controls.take_intent())
            self._note(self.footsteps.listen())
        for action in (Action.BREAK, Action.PLACE):
            if self._since_use >= REPEAT_SECONDS and self.controls.is_held(action):
                self._use(action)
        # Counted afterward, so that one slow frame cannot turn a click into two.
        self._since_use += min(seconds, REPEAT_SECONDS / 3)
        self.clock.advance(seconds)
        self.updates.advance(seconds)

    def turn(self, right: float, down: float) -> None:
        self.player.look = self.player.look.turned(right, down)

    def press(self, action: Action, now: float) -> None:
        self.controls.press(action, now)
        if action is Action.NEXT_SLOT:
            self.hotbar.select(self.hotbar.selected + 1)
        elif action is Action.PREVIOUS_SLOT:
            self.hotbar.select(self.hotbar.selected - 1)
        elif action in SLOT_ACTIONS:
            self.hotbar.select(SLOT_ACTIONS.index(action))
        elif action in (Action.BREAK, Action.PLACE, Action.PICK):
            self._use(action)

    def aim(self, at_sources: bool = False, reach: float = REACH) -> Hit | None:
        boxes_in = partial(self.surroundings.aimed_boxes, with_sources=at_sources)
        return cast_ray(boxes_in, self.eye, self.player.look.forward, reach)

    def top_of(self, x: int, z: int) -> Point:
        """Where feet stand on the highest ground, or water, of a column."""
        column = self.world.chunks.get(chunk_of(x, z))[x % CHUNK, z % CHUNK]
        properties = self.world.registry.properties[column]
        filled = np.flatnonzero(properties["solid"] | (properties["fluid"] > 0))
        return x + 0.5, filled.max(initial=-1).item() + 1.0, z + 0.5

    def teleport(self, feet: Point) -> None:
        """To the nearest place at which a player can be."""
        x, z = (min(max(along, WIDTH / 2 - EDGE), EDGE - WIDTH / 2) for along in feet[::2])
        feet = (x, min(max(feet[1], 0), HIGHEST_FLIGHT), z)
        self.player.body.feet, self.player.body.velocity = feet, [0.0, 0.0, 0.0]
        for key in Box.of_cell(cell_of(feet)).chunks(margin=1):
            self.world.chunks.get(key)
        self.player.climb_out_of_blocks()
        self._previous_eye = self.player.eye

    def _use(self, action: Action) -> None:
        self._since_use = 0.0
        holds_fluid = self.world.registry.states[self.hotbar.held].shape == "fluid"
        if (hit := self.aim(at_sources=holds_fluid and action is Action.BREAK)) is None:
            return
        is_door = "open" in self.surroundings.state(hit.cell).settings
        if action is Action.PICK:
            self.hotbar.pick(self.world.registry.item_of(self.surroundings.block(*hit.cell) or AIR))
        elif action is Action.PLACE and self.on_hit(hit):
            self.controls.release(action)
        elif action is Action.PLACE and is_door and not self.controls.is_held(Action.SNEAK):
            self._note(self._builder.swing_door(hit.cell))
            self.controls.release(action)  # or it would flap
        elif self.is_immutable:
            return
        elif action is Action.BREAK:
            self._note(self._builder.demolish(hit.cell))
        else:
            self._note(self._builder.place(self.hotbar.held, hit))

    def _note(self, happening: Happening | None) -> None:
        if happening is not None:
            self.happenings.append(happening)

    def _describe(self) -> SavedGame:
        player = SavedPlayer(
            feet=self.player.body.feet,
            yaw=self.player.look.yaw,
            pitch=self.player.look.pitch,
            flying=self.player.flying,
            speed=self.player.speed,
            hotbar=[self.world.registry.names[block] for block in self.hotbar.blocks],
            selected=self.hotbar.selected,
        )
        # Not validated again: that would cost a frame's time after a large fill.
        return SavedGame.model_construct(
            player=player,
            time=self.clock.model_copy(),
            marks=dict(self.marks),
            unsettled=self.updates.unsettled,
        )
