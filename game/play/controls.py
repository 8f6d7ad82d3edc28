"""What the player's hands ask for, whichever keys they use."""

import math
from enum import StrEnum, auto
from typing import NamedTuple

DOUBLE_TAP_SECONDS = 0.35


class Action(StrEnum):
    FORWARD = auto()
    BACK = auto()
    LEFT = auto()
    RIGHT = auto()
    JUMP = auto()
    SNEAK = auto()
    SPRINT = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    TURN_UP = auto()
    TURN_DOWN = auto()
    BREAK = auto()
    PLACE = auto()
    PICK = auto()
    NEXT_SLOT = auto()
    PREVIOUS_SLOT = auto()
    SLOT_1 = auto()
    SLOT_2 = auto()
    SLOT_3 = auto()
    SLOT_4 = auto()
    SLOT_5 = auto()
    SLOT_6 = auto()
    SLOT_7 = auto()
    SLOT_8 = auto()
    SLOT_9 = auto()
    INVENTORY = auto()
    MAP = auto()
    COMMAND_LINE = auto()
    COMMAND = auto()
    UNDO = auto()
    REDO = auto()
    SELECT = auto()
    COPY = auto()
    PASTE = auto()
    ROTATE = auto()
    MIRROR = auto()
    HIDE_INTERFACE = auto()
    SCREENSHOT = auto()
    DEBUG = auto()
    FULLSCREEN = auto()


SLOT_ACTIONS = tuple(action for action in Action if action.startswith("slot_"))


class Intent(NamedTuple):
    """The controls during one step of physics."""

    forward: int = 0
    right: int = 0
    jump: bool = False
    sneak: bool = False
    sprint: bool = False
    toggle_flight: bool = False


class Controls:
    def __init__(self) -> None:
        self._held: set[Action] = set()
        # Kept until physics has seen them, so that a tap within one frame still counts.
        self._tapped: set[Action] = set()
        self._double_tapped: set[Action] = set()
        self._pressed_at: dict[Action, float] = {}

    def press(self, action: Action, now: float) -> None:
        self._held.add(action)
        self._tapped.add(action)
        if now - self._pressed_at.pop(action, -math.inf) <= DOUBLE_TAP_SECONDS:
            self._double_tapped.add(action)
        else:
            self._pressed_at[action] = now

    def release(self, action: Action) -> None:
        self._held.discard(action)

    def release_all(self) -> None:
        for remembered in (self._held, self._tapped, self._double_tapped, self._pressed_at):
            remembered.clear()

    def is_held(self, action: Action) -> bool:
        return action in self._held

    def axis(self, positive: Action, negative: Action) -> int:
        return self._is_on(positive) - self._is_on(negative)

    def take_intent(self) -> Intent:
        intent = Intent(
            forward=self.axis(Action.FORWARD, Action.BACK),
            right=self.axis(Action.RIGHT, Action.LEFT),
            jump=self._is_on(Action.JUMP),
            sneak=self._is_on(Action.SNEAK),
            sprint=self._is_on(Action.SPRINT) or Action.FORWARD in self._double_tapped,
            toggle_flight=Action.JUMP in self._double_tapped,
        )
        self._tapped.clear()
        self._double_tapped.clear()
        return intent

    def _is_on(self, action: Action) -> bool:
        return action in self._held or action in self._tapped
