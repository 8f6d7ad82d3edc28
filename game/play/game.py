"""One stay in a world: time, movement, building and autosave."""

from concurrent.futures import Future

from game.blocks.registry import AIR, BlockType
from game.play.aiming import Hit, cast_ray
from game.play.collision import overlaps_any
from game.play.controls import Action, Controls
from game.play.hotbar import Hotbar
from game.play.looking import Look
from game.play.player import STEP_SECONDS, Player
from game.play.saved_player import META_KEY, SavedPlayer, load_player
from game.play.surroundings import Surroundings
from game.space import Cell, Point, in_world
from game.world.boxes import Box
from game.world.open_world import OpenWorld

AUTOSAVE_SECONDS = 3.0
# A held mouse button breaks or places this often.
REPEAT_SECONDS = 0.25
# After a stall, the game catches up by no more than this.
LONGEST_FRAME_SECONDS = 0.25
KEY_TURN_DEGREES_PER_SECOND = 110.0


class Game:
    def __init__(self, world: OpenWorld) -> None:
        saved = load_player(world)
        self.world = world
        self.surroundings = Surroundings(world)
        self.player = Player(
            self.surroundings, saved.feet, Look(saved.yaw, saved.pitch), saved.flying
        )
        self.hotbar = Hotbar([world.registry.id_of(name) for name in saved.hotbar], saved.selected)
        self.controls = Controls()
        # Why the last save failed, until one succeeds.
        self.save_error: BaseException | None = None
        self._unsimulated = 0.0
        self._previous_eye = self.player.eye
        self._since_save = self._since_use = 0.0
        self._saving: Future[None] | None = None
        self._saved_player: SavedPlayer | None = None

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
        while self._unsimulated >= STEP_SECONDS:
            self._unsimulated -= STEP_SECONDS
            self._previous_eye = self.player.eye
            self.player.step(self.controls.take_intent())
        for action in (Action.BREAK, Action.PLACE):
            if self._since_use >= REPEAT_SECONDS and self.controls.is_held(action):
                self._use(action)
        # Counted afterward, so that one slow frame cannot turn a click into two.
        self._since_use += min(seconds, REPEAT_SECONDS / 3)

    def turn(self, right: float, down: float) -> None:
        self.player.look = self.player.look.turned(right, down)

    def press(self, action: Action, now: float) -> None:
        self.controls.press(action, now)
        if action is Action.NEXT_SLOT:
            self.hotbar.select(self.hotbar.selected + 1)
        elif action is Action.PREVIOUS_SLOT:
            self.hotbar.select(self.hotbar.selected - 1)
        elif action in (Action.BREAK, Action.PLACE, Action.PICK):
            self._use(action)

    def _use(self, action: Action) -> None:
        self._since_use = 0.0
        if hit := self.aim():
            if action is Action.BREAK:
                self._break(hit.cell)
            elif action is Action.PLACE:
                self._place(hit)
            else:
                block = self.surroundings.block(*hit.cell) or AIR
                self.hotbar.pick(self.world.registry.turned_to(block, "y"))

    def aim(self) -> Hit | None:
        return cast_ray(self._can_be_aimed_at, self.eye, self.player.look.forward)

    def _can_be_aimed_at(self, cell: Cell) -> bool:
        block = self.surroundings.block(*cell)
        return block is not None and (self.world.registry.solid[block] or self._is_plant(cell))

    def _type_at(self, cell: Cell) -> BlockType:
        return self.world.registry.states[self.surroundings.block(*cell) or AIR].type

    def _is_plant(self, cell: Cell) -> bool:
        return self._type_at(cell).look == "plant"

    def _break(self, cell: Cell) -> None:
        """Plants that stood on the block go with it."""
        while not (broken := self._type_at(cell)).fixed:
            left = self.world.registry.id_of("water") if broken.liquid else AIR
            self.world.write(Box.of_cell(cell), left)
            cell = (cell[0], cell[1] + 1, cell[2])
            if not self._is_plant(cell):
                return

    def _place(self, hit: Hit) -> None:
        cell = hit.cell if self._is_plant(hit.cell) else hit.before
        box = Box.of_cell(cell)
        if not in_world(*cell) or self.surroundings.block(*cell) is None:
            return
        if not overlaps_any(self.player.body.bounds, [(*box.start, *box.stop)]):
            self.world.write(box, self.world.registry.turned_to(self.hotbar.held, "xyz"[hit.axis]))

    def autosave(self, seconds: float) -> None:
        """Once a frame, paused or not. Saves in the background if anything has changed."""
        self._since_save += seconds
        if self._saving is not None and self._saving.done():
            self.save_error, self._saving = self._saving.exception(), None
        if self._saving is None and self._since_save >= AUTOSAVE_SECONDS:
            self._since_save = 0.0
            moved = self._describe_player() != self._saved_player
            if moved or self.world.chunks.unsaved_count or self.save_error:
                self.save()

    def save(self) -> Future[None]:
        """Starts a save of the blocks and the player as they are now."""
        self._saved_player = self._describe_player()
        self._saving = self.world.save_later({META_KEY: self._saved_player.model_dump()})
        return self._saving

    def _describe_player(self) -> SavedPlayer:
        return SavedPlayer(
            feet=self.player.body.feet,
            yaw=self.player.look.yaw,
            pitch=self.player.look.pitch,
            flying=self.player.flying,
            hotbar=[self.world.registry.names[block] for block in self.hotbar.blocks],
            selected=self.hotbar.selected,
        )
